// The length of a longest strictly increasing subsequence, with a common slip.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n, value;
    if (scanf("%d", &n) != 1) return 1;
    std::vector<int> tails;
    while (n-- > 0 && scanf("%d", &value) == 1) {
        auto place = std::upper_bound(tails.begin(), tails.end(), value);
        if (place == tails.end()) tails.push_back(value);
        else *place = value;
    }
    printf("%zu\n", tails.size());
}
