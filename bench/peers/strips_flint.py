"""Totals along a strip from its row transfer matrix, with python-flint.

strips_flint.py PIECE WIDTH MODULUS far LENGTH   one term, by the matrix's minimal polynomial
strips_flint.py PIECE WIDTH MODULUS range LAST   the terms from 1 to LAST
"""

from __future__ import annotations

import sys

from flint import (  # type: ignore[import-not-found,import-untyped,unused-ignore]
    nmod_mat,
    nmod_poly,
)


def transfer(piece: str, width: int) -> list[list[int]]:
    """State 0 is the empty one. A knight's state is two rows."""
    if piece == "knight":
        rows = range(1 << width)
        pairs = [(a, b) for a in rows for b in rows if not (a << 2 | a >> 2) & b]
        return [[int(b == c and not (a << 1 | a >> 1) & d) for c, d in pairs] for a, b in pairs]
    masks = [row for row in range(1 << width) if not row & row << 1]
    spread = 1 if piece == "king" else 0
    return [[int(not (a | a << spread | a >> spread) & b) for b in masks] for a in masks]


def terms(matrix: nmod_mat, last: int) -> list[int]:
    size, modulus = matrix.nrows(), matrix.modulus()
    vector = nmod_mat(size, 1, [1] * size, modulus)
    found = [1]
    for _ in range(last):
        vector = matrix * vector
        found.append(int(vector[0, 0]))
    return found


def main() -> None:
    piece, width, modulus, job, length = sys.argv[1:]
    matrix = nmod_mat(transfer(piece, int(width)), int(modulus))
    if job == "range":
        print("\n".join(f"{n} {term}" for n, term in enumerate(terms(matrix, int(length))) if n))
        return
    polynomial = matrix.minpoly()
    power = nmod_poly([0, 1], int(modulus)).pow_mod(int(length), polynomial)
    first = terms(matrix, polynomial.degree())
    print(sum(int(c) * term for c, term in zip(power.coeffs(), first)) % int(modulus))


if __name__ == "__main__":
    main()
