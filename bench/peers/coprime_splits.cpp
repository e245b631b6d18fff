// Grundy values where a move splits a heap into two coprime parts: prints that of the last heap.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

int main(int, char** words) {
    int last = std::atoi(words[1]);
    std::vector<int> value(last + 1), seen(2 * last + 2, -1);
    for (int n = 0; n <= last; n++) {
        for (int a = 1; a < n; a++)
            if (std::gcd(a, n) == 1) seen[value[a] ^ value[n - a]] = n;
        while (seen[value[n]] == n) value[n]++;
    }
    std::printf("%d\n", value[last]);
}
