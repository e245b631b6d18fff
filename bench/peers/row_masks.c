/* Placements of a piece that contains a rook, with a mask of open squares for each row, and the
   first piece halved by the mirror. Usage: row_masks SIDE n|total A,B …, one pair for each ride. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int side, any_number;
/* What a piece in a column attacks so many rows further down. */
static uint32_t attacks[32][32];

static uint64_t count(const uint32_t *open, int rows);

static uint64_t place(const uint32_t *open, int rows, int column) {
    uint32_t rest[32];
    for (int down = 1; down < rows; down++) {
        rest[down - 1] = open[down] & ~attacks[column][down];
        if (!rest[down - 1] && !any_number) return 0;
    }
    return count(rest, rows - 1);
}

static uint64_t count(const uint32_t *open, int rows) {
    if (rows == 1) return __builtin_popcount(*open) + any_number;
    uint64_t found = any_number ? count(open + 1, rows - 1) : 0;
    for (uint32_t left = *open; left; left &= left - 1) found += place(open, rows, __builtin_ctz(left));
    return found;
}

static void ride(int down, int right) {
    for (int column = 0; column < side; column++)
        for (int steps = 1; down && steps * down < side; steps++)
            for (int to = column - steps * right, turn = 0; turn < 2; turn++, to += 2 * steps * right)
                if (0 <= to && to < side) attacks[column][steps * down] |= 1u << to;
}

int main(int words, char **word) {
    side = atoi(word[1]), any_number = word[2][0] == 't';
    for (int at = 3, a, b; at < words && sscanf(word[at], "%d,%d", &a, &b) == 2; at++)
        ride(a, b), ride(b, a);
    uint32_t open[32];
    for (int row = 0; row < side; row++) open[row] = (1u << side) - 1;
    uint64_t found = any_number ? side + 1 : 0;
    for (int rows = side; rows >= (any_number ? 2 : side); rows--)
        for (int column = 0; 2 * column < side; column++)
            found += (2 * column + 1 == side ? 1 : 2) * place(open, rows, column);
    printf("%llu\n", (unsigned long long)found);
}
