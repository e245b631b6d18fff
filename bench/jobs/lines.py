"""Bishops, rooks and queens."""

from __future__ import annotations

import random
from dataclasses import replace
from functools import reduce
from pathlib import Path

from harness import (
    PEERS,
    Row,
    Run,
    compiled,
    growth,
    input_file,
    measure,
    python_with,
    quod,
    require_equal,
    versus,
    within,
)


def bishops(side: int, *options: str | int) -> Run:
    return measure(quod(), "place", "bishop", side, side, *options)


def flint(*words: int) -> Run:
    return measure(python_with("python-flint", "numpy"), PEERS / "bishops_flint.py", *words)


def exact_bishops() -> list[Row]:
    job, ours = "10,000 bishops, exact", bishops(10_000)
    gmp = measure(compiled("bishops_gmp.cpp", "-lgmpxx", "-lgmp"), 10_000, 10_000)
    row = versus(job, ours, "C++ with GMP", gmp, 50)
    return [
        replace(row, target=f"{row.target}, under 100 MB", met=row.met and ours.megabytes < 100),
        versus(job, ours, "python-flint", flint(10_000), 20),
    ]


def modular_bishops() -> list[Row]:
    return [
        versus(
            f"10^6 bishops modulo {modulus}",
            bishops(10**6, "--mod", modulus),
            "python-flint",
            flint(10**6, modulus),
            faster,
        )
        for modulus, faster in [(998_244_353, 30), (1_000_000_007, 20)]
    ]


def larger_bishops() -> list[Row]:
    composite = ("--mod", "1e9")
    return [
        growth("30,000 bishops, exact", bishops(30_000), bishops(3_000), 200),
        growth(
            "100,000 bishops modulo 10^9",
            bishops(100_000, *composite),
            bishops(10_000, *composite),
            120,
        ),
    ]


def largest_bishops() -> list[Row]:
    job, ours, prime = "100,000 bishops, exact", bishops(100_000), 998_244_353
    residue = reduce(lambda high, digit: (10 * high + int(digit)) % prime, ours.answer, 0)
    require_equal(job, str(residue), bishops(100_000, "--mod", prime).answer)
    return [within(job, ours, 60)]


def queens() -> list[Row]:
    theirs = measure(compiled("queens.c", "-O3", "-march=native"), 16)
    return [
        versus(
            "16 queens",
            measure(quod(), "place", "queen", 16, 16),
            "bitmask search in C",
            theirs,
            10,
        )
    ]


def half_full(side: int) -> Path:
    squares = list("01" * (side * side // 2))
    random.Random(side).shuffle(squares)
    rows = ("".join(squares[row * side : (row + 1) * side]) for row in range(side))
    return input_file(f"half-full-{side}.txt", "\n".join(rows))


def rook_polynomial() -> list[Row]:
    board = half_full(18)
    python = python_with("passagemath-modules", "passagemath-flint")
    # This is Sage's default algorithm for the job.
    sage = measure(python, PEERS / "rooks_sage.py", board, "ButeraPernici")
    return [
        versus(
            "rooks on a half-full 18×18, every K",
            measure(quod(), "place", "rook", board),
            "Sage",
            sage,
            200,
        )
    ]


def large_rook_polynomial() -> list[Row]:
    job, ours = (
        "rooks on a half-full 28×28, every K",
        measure(quod(), "place", "rook", half_full(28)),
    )
    three = measure(quod(), "place", "rook", half_full(28), 3, "--method", "search")
    require_equal(job, ours.output.splitlines()[3], f"3 {three.answer}")
    return [within(job, ours, 60)]


JOBS = [
    exact_bishops,
    modular_bishops,
    larger_bishops,
    largest_bishops,
    queens,
    rook_polynomial,
    large_rook_polynomial,
]
