//// *
// checker INPUT OUTPUT ANSWER: exits with 0 if the output is right, and with 1 if not.
// It replays the output from the statement, and takes only the best score from the answer.
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

FILE *input, *output, *answer;

void require(bool holds, const char* fault) {
    if (!holds) printf("WRONG\nreason: %s\n", fault), exit(1);
}

// Empty at the end of the file.
std::string word(FILE* file) {
    std::string word;
    int next = getc(file);
    while (isspace(next)) next = getc(file);
    for (; next != EOF && !isspace(next); next = getc(file)) word += char(next);
    return word;
}

long long number(FILE* file, long long least = 0, long long most = 1LL << 60) {
    std::string digits = word(file);
    long long value = atoll(digits.substr(0, 18).c_str());
    require(digits == std::to_string(value) && least <= value && value <= most, "a number is missing, or out of its range");
    return value;
}

void check();

int main(int count, char** paths) {
    if (count < 4 || !(input = fopen(paths[1], "r")) || !(output = fopen(paths[2], "r")) || !(answer = fopen(paths[3], "r")))
        return fputs("give the files of the input, the output and the answer\n", stderr), 3;
    check();
    require(word(output).empty(), "more follows the end of the answer");
    puts("OK");
}

//// arc219-a kattis-distinctivecharacter
// The fewest and the most positions in which the next word of `file` equals a given string.
std::pair<size_t, size_t> agreements(FILE* file) {
    rewind(input);
    size_t count = number(input), length = number(input), fewest = length, most = 0;
    std::string own = word(file);
    require(own.size() == length && own.find_first_not_of("01") == own.npos, "expected a binary string of the given length");
    while (count-- > 0) {
        std::string given = word(input);
        size_t equal = 0;
        for (size_t index = 0; index < length; index++) equal += own[index] == given[index];
        fewest = std::min(fewest, equal), most = std::max(most, equal);
    }
    return {fewest, most};
}

//// arc219-a
void check() {
    std::string verdict = word(answer);
    require(word(output) == verdict, verdict == "Yes" ? "the answer is Yes" : "the answer is No");
    if (verdict == "Yes") require(agreements(output).first > 0, "the string differs from a given one in every position");
}

//// kattis-distinctivecharacter
void check() { require(agreements(output).second <= agreements(answer).second, "another string has a smaller greatest agreement"); }

//// cf-877c
void check() {
    long long buildings = number(input), bombs = number(output);
    require(bombs <= number(answer), "fewer bombs are enough");
    std::vector<long long> first(buildings + 1), last(buildings + 1);
    for (long long time = 1; time <= bombs; time++) {
        long long building = number(output, 1, buildings);
        last[building] = time;
        if (first[building] == 0) first[building] = time;
    }
    for (long long start = 1; start <= buildings; start++)
        for (long long refuge : {start - 1, start + 1})
            if (1 <= refuge && refuge <= buildings) require(first[start] > 0 && last[refuge] > first[start], "a target survives");
}

//// ceoi2021-newspapers
void check() {
    std::string verdict = word(answer);
    require(word(output) == verdict, verdict == "YES" ? "the answer is YES" : "the answer is NO");
    if (verdict == "NO") return;
    long long vertices = number(input), rounds = number(output);
    require(rounds <= number(answer), "fewer rounds are enough");
    std::vector<long long> ends(2 * number(input));
    for (long long& end : ends) end = number(input) - 1;
    std::vector<char> places(vertices, 1);
    while (rounds-- > 0) {
        places[number(output, 1, vertices) - 1] = 0;
        std::vector<char> after(vertices);
        for (size_t index = 0; index < ends.size(); index++) after[ends[index]] |= places[ends[index ^ 1]];
        places.swap(after);
    }
    require(std::count(places.begin(), places.end(), 1) == 0, "the runner may never be found");
}
