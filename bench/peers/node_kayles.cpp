// The Grundy value of placing kings or queens on up to 11x11 squares, with a table of components.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <unordered_map>

using Squares = unsigned __int128;

struct Hash {
    size_t operator()(Squares set) const {
        return (uint64_t(set) ^ uint64_t(set >> 64) * 0xC2B2AE3D27D4EB4F) * 0x9E3779B97F4A7C15 >> 7;
    }
};

Squares covered[121];
std::unordered_map<Squares, int, Hash> known;

int first(Squares set) {
    return uint64_t(set) ? __builtin_ctzll(uint64_t(set)) : 64 + __builtin_ctzll(uint64_t(set >> 64));
}

int value(Squares open);

int component_value(Squares part) {
    if (auto found = known.find(part); found != known.end()) return found->second;
    uint64_t reached = 0;
    for (Squares rest = part; rest; rest &= rest - 1)
        reached |= uint64_t(1) << value(part & ~covered[first(rest)]);
    return known[part] = __builtin_ctzll(~reached);
}

int value(Squares open) {
    int sum = 0;
    while (open) {
        Squares part = open & -open;
        for (Squares todo = part; todo;) {
            Squares more = covered[first(todo)] & open & ~part;
            todo = (todo & (todo - 1)) | more;
            part |= more;
        }
        sum ^= component_value(part);
        open &= ~part;
    }
    return sum;
}

int main(int, char** words) {
    bool is_king = words[1][0] == 'k';
    int side = std::atoi(words[2]);
    for (int a = 0; a < side * side; a++)
        for (int b = 0; b < side * side; b++) {
            int down = std::abs(a / side - b / side), across = std::abs(a % side - b % side);
            if (is_king ? down < 2 && across < 2 : !down || !across || down == across)
                covered[a] |= Squares(1) << b;
        }
    std::printf("value: %d\n", value((Squares(1) << side * side) - 1));
}
