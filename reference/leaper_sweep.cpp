// Counts non-attacking leapers on n×n modulo 2^61 - 1, independently of quod: a sorted list of the
// patterns on the squares that still attack something, with no tables and no mirror.
// Usage: leaper_sweep king|A,B N none|cylinder|torus total|n|max [distinct]
// With `distinct` it prints the sum over the eight symmetries, which is 8 times the count.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <random>
#include <set>
#include <string>
#include <vector>

using std::vector;
const uint64_t PRIME = (1ull << 61) - 1;
// A pattern keeps its number of pieces above these bits, where that is asked for.
const int SLOTS = 56;
std::string question;
int n;

struct Graph {
    vector<std::set<int>> attacks;
    vector<int> weight, order;
};
struct Value {
    uint64_t ways;
    int most;
};
struct State {
    uint64_t key;
    Value value;
};

Value plus(Value a, Value b) {
    if (a.most != b.most) return a.most > b.most ? a : b;
    const uint64_t sum = a.ways + b.ways;
    return {sum >= PRIME ? sum - PRIME : sum, a.most};
}

// Merges the states that `stays` accepts with those that `moves` changes. Both are in order.
template <class Stays, class Moves>
void step(vector<State>& states, Stays stays, Moves moves) {
    static vector<State> next;
    next.clear();
    auto push = [&](State state) {
        if (next.empty() || next.back().key != state.key) next.push_back(state);
        else next.back().value = plus(next.back().value, state.value);
    };
    auto old = states.begin();
    for (State moved : states) {
        if (!moves(moved)) continue;
        for (; old != states.end() && old->key <= moved.key; ++old)
            if (stays(*old)) push(*old);
        push(moved);
    }
    for (; old != states.end(); ++old)
        if (stays(*old)) push(*old);
    states.swap(next);
}

// The placements on the vertices of the order, with this many pieces down already.
Value sweep(const Graph& graph, uint64_t pieces) {
    vector<State> states = {{question == "n" ? pieces << SLOTS : 0, {1, 0}}};
    vector<uint64_t> bit(graph.weight.size());
    std::set<int> waiting(graph.order.begin(), graph.order.end()), held;
    uint64_t used = 0;
    for (int vertex : graph.order) {
        uint64_t attackers = 0;
        for (int other : graph.attacks[vertex]) attackers |= bit[other];
        used |= bit[vertex] = ~used & (used + 1);
        if (used >> SLOTS) throw "the window is too wide";
        const uint64_t weight = graph.weight[vertex];
        const uint64_t gain = bit[vertex] + (question == "n" ? weight << SLOTS : 0);
        const int more = question == "max" ? weight : 0;
        step(states, [](State) { return true; }, [&](State& state) {
            state = {state.key + gain, {state.value.ways, state.value.most + more}};
            return !(state.key & attackers) && state.key >> SLOTS <= uint64_t(n);
        });
        waiting.erase(vertex);
        held.insert(vertex);
        for (int old : std::set<int>(held)) {
            const auto& near = graph.attacks[old];
            if (std::any_of(near.begin(), near.end(), [&](int v) { return waiting.count(v); })) continue;
            const uint64_t gone = bit[old];
            step(states, [&](State state) { return !(state.key & gone); },
                 [&](State& state) { return !((state.key ^= gone) & gone); });
            used ^= gone, bit[old] = 0, held.erase(old);
        }
    }
    const bool reached = question != "n" || states.back().key >> SLOTS == uint64_t(n);
    return reached ? states.back().value : Value{0, 0};
}

// Long leaps make rows a poor order. Annealing finds one that holds few squares at a time.
void anneal(Graph& graph) {
    auto cost = [&] {
        vector<int> place(graph.weight.size()), change(graph.order.size() + 1);
        for (size_t at = 0; at < graph.order.size(); at++) place[graph.order[at]] = at;
        for (int vertex : graph.order) {
            int last = place[vertex];
            for (int other : graph.attacks[vertex]) last = std::max(last, place[other]);
            change[place[vertex]]++, change[last]--;
        }
        double sum = 0, held = 0;
        for (int by : change) held += by, sum += held * held * held * held;
        return sum;
    };
    std::mt19937 random(1);
    const int rounds = 400000;
    double now = cost();
    for (int round = 0; round < rounds; round++) {
        const vector<int> before = graph.order;
        const int from = random() % before.size(), to = random() % before.size();
        graph.order.erase(graph.order.begin() + from);
        graph.order.insert(graph.order.begin() + to, before[from]);
        const double next = cost();
        if (next <= now * (1 + 0.02 * (rounds - round) / rounds)) now = next;
        else graph.order = before;
    }
}

// The orbits of one symmetry that are at peace, each named by its first square.
Graph quotient(const Graph& whole, int symmetry) {
    auto image = [&](int square) {
        int row = square / n, column = square % n;
        if (symmetry & 4) std::swap(row, column);
        return (symmetry & 2 ? n - 1 - row : row) * n + (symmetry & 1 ? n - 1 - column : column);
    };
    Graph graph{vector<std::set<int>>(n * n), vector<int>(n * n), {}};
    vector<int> first(n * n);
    for (int square = 0; square < n * n; square++) {
        first[square] = square;
        for (int at = image(square); at != square; at = image(at)) first[square] = std::min(first[square], at);
        graph.weight[first[square]]++;
    }
    for (int square = 0; square < n * n; square++)
        for (int other : whole.attacks[square]) graph.attacks[first[square]].insert(first[other]);
    for (int square : whole.order)
        if (first[square] == square && !graph.attacks[square].count(square)) graph.order.push_back(square);
    return graph;
}

// Fills the first row in every way, once for all its shifts by `stride`, and sweeps the rest.
uint64_t round_the_torus(const Graph& whole, int stride) {
    uint64_t sum = 0;
    for (uint32_t row = 0; row < 1u << n; row++) {
        std::set<uint32_t> shifts;
        for (int by = 0; by < n; by += stride) shifts.insert((row << by | row >> (n - by)) & ((1u << n) - 1));
        if (*shifts.begin() != row) continue;
        std::set<int> attacked;
        bool fits = true;
        for (int column = 0; column < n; column++)
            if (row >> column & 1) attacked.insert(whole.attacks[column].begin(), whole.attacks[column].end());
        for (int column = 0; column < n; column++)
            fits &= !(row >> column & 1) || (column % stride == 0 && !attacked.count(column));
        if (!fits) continue;
        Graph rest = whole;
        std::erase_if(rest.order, [&](int square) { return square < n || attacked.count(square); });
        sum = (sum + __uint128_t(sweep(rest, __builtin_popcount(row)).ways) * shifts.size()) % PRIME;
    }
    return sum;
}

int main(int count, char** words) {
    const std::string piece = words[1], wrap = words[3];
    n = std::stoi(words[2]), question = words[4];
    const int a = piece == "king" ? 1 : piece[0] - '0', b = piece == "king" ? 1 : piece[2] - '0';
    Graph graph{vector<std::set<int>>(n * n), vector<int>(n * n, 1), {}};
    for (int square = 0; square < n * n; square++)
        for (int down = -b; down <= b; down++)
            for (int right = -b; right <= b; right++) {
                if (std::max(abs(down), abs(right)) != b) continue;
                if (piece != "king" && std::min(abs(down), abs(right)) != a) continue;
                int row = square / n + down, column = square % n + right;
                if (wrap == "torus") row = (row + n) % n;
                if (wrap != "none") column = (column + n) % n;
                if (0 <= std::min(row, column) && std::max(row, column) < n)
                    graph.attacks[square].insert(row * n + column);
            }
    // A ferz keeps its colour, unless an odd side is joined. On an even torus the two are alike.
    const bool coloured = piece == "1,1" && (wrap == "none" || n % 2 == 0);
    const bool squared = coloured && wrap == "torus";
    for (int colour = 0; colour < (squared ? 1 : 2); colour++)
        for (int square = 0; square < n * n; square++)
            if ((coloured ? (square / n + square % n) % 2 : 0) == colour) graph.order.push_back(square);
    if (b > 2) anneal(graph);

    uint64_t sum = 0;
    if (wrap == "torus") {
        sum = round_the_torus(graph, squared ? 2 : 1);
        if (squared) sum = __uint128_t(sum) * sum % PRIME;
    } else {
        Value total = sweep(graph, 0);
        for (int symmetry = 1; symmetry < (count > 5 ? 8 : 1); symmetry++)
            total = plus(total, sweep(quotient(graph, symmetry), 0));
        sum = total.ways;
    }
    std::cout << sum << "\n";
}
