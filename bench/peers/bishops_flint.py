"""n bishops on n×n, n even, as [z^n] F² e^(-2z) with F = Σ (i(i+1))^(n/2) z^i / i!.

Usage: bishops_flint.py N [MODULUS]. Either way the work is one squaring in FLINT.
"""

import importlib
import itertools
import math
import os
import sys
from typing import Any

import flint  # type: ignore[import-not-found,import-untyped,unused-ignore]


def exact(n: int) -> object:
    """Scaled by n! throughout, so that every coefficient is an integer."""
    weights = [flint.fmpz(1)] * (n + 1)
    for i in range(n, 0, -1):
        weights[i - 1] = weights[i] * i
    series = flint.fmpz_poly(
        [flint.fmpz(i * (i + 1)) ** (n // 2) * w for i, w in enumerate(weights)]
    )
    square = series.pow_trunc(2, n + 1)
    total = flint.fmpz(0)
    for i in range(n, -1, -1):
        total = square[n - i] * weights[i] - 2 * total
    return total // weights[0] ** 3


def modular(n: int, modulus: int) -> int:
    """For a modulus below 2^32. NumPy makes the coefficients, so no loop in Python is n long."""
    numpy = importlib.import_module("numpy")

    def times(one: Any, other: Any) -> Any:
        product = one * other
        # NumPy divides by a constant far faster than it takes a remainder.
        return product - product // modulus * modulus

    def running_products(factors: Any) -> Any:
        side = math.isqrt(len(factors)) + 1
        blocks = numpy.resize(factors, (side, side)).T.copy()
        for row in range(1, side):
            blocks[row] = times(blocks[row], blocks[row - 1])
        before = itertools.accumulate(blocks[-1, :-1].tolist(), lambda a, b: a * b % modulus)
        return times(blocks, numpy.array([1, *before], numpy.uint64)).T.ravel()[: len(factors)]

    def power(bases: Any) -> Any:
        result = bases
        for bit in f"{n // 2:b}"[1:]:
            result = times(result, result)
            result = times(result, bases) if bit == "1" else result
        return result

    numbers = numpy.arange(n + 2, dtype=numpy.uint64)
    one = numbers[1:2]
    # Slices that fit the cache keep the many passes of a power quick.
    powers = numpy.concatenate([power(part) for part in numpy.array_split(numbers, n // 8192 + 1)])
    weights = running_products(numpy.concatenate([one, numbers[n:0:-1]]))[::-1]
    twos = running_products(numpy.concatenate([one, numpy.full(n, modulus - 2, numpy.uint64)]))
    series = flint.nmod_poly(times(times(powers[:-1], powers[1:]), weights).tolist(), modulus)
    square = numpy.fromiter(map(int, series.mul_low(series, n + 1).coeffs()), numpy.uint64)
    total = times(square, times(twos, weights)[::-1][: len(square)]).sum()
    return int(total) * pow(int(weights[0]), -3, modulus) % modulus


if __name__ == "__main__":
    flint.ctx.threads = os.cpu_count() or 1
    side = int(sys.argv[1])
    print(modular(side, int(sys.argv[2])) if len(sys.argv) > 2 else exact(side))
