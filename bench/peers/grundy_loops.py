"""Grundy values by plain loops. Each mode prints the value of the last heap."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable
from math import gcd


def mex(reached: set[int]) -> int:
    value = 0
    while value in reached:
        value += 1
    return value


def coprime(last: int) -> int:
    """A move splits a heap into two coprime parts."""
    values: list[int] = []
    for n in range(last + 1):
        values.append(mex({values[a] ^ values[n - a] for a in range(1, n) if gcd(a, n) == 1}))
    return values[last]


def hexadecimal(last: int) -> int:
    """The code 0.3F, with the set of two-part values of each total."""
    values = [0, 1]
    pairs: list[set[int]] = [set(), set()]
    for n in range(2, last + 1):
        pairs.append({values[a] ^ values[n - a] for a in range(1, n // 2 + 1)})
        reached = {values[n - 1], values[n - 2]} | pairs[n - 2]
        for a in range(1, (n - 2) // 3 + 1):
            small = values[a]
            reached.update([small ^ pair for pair in pairs[n - 2 - a]])
        values.append(mex(reached))
    return values[last]


def unequal_parts(heap: int) -> list[tuple[int, int]]:
    return [(a, heap - a) for a in range(1, (heap + 1) // 2)]


def function(last: int) -> int:
    values: list[int] = []
    for heap in range(last + 1):
        values.append(mex({values[a] ^ values[b] for a, b in unequal_parts(heap)}))
    return values[last]


def function_in_quod(last: int) -> int:
    return int(importlib.import_module("quod").grundy_values(unequal_parts, last)[last])


if __name__ == "__main__":
    modes: list[Callable[[int], int]] = [coprime, hexadecimal, function, function_in_quod]
    print(next(mode for mode in modes if mode.__name__ == sys.argv[1])(int(sys.argv[2])))
