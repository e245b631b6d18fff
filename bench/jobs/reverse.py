"""Reversals."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

from harness import Job, Row, Run, Word, input_file, measure, quod, within

# The time of a search varies much, so its row shows the slowest of this many permutations.
SEEDS = 10
STACKS = 11


def reverse(command: str, values: Sequence[int], *options: Word) -> Run:
    file = input_file("reverse.txt", " ".join(map(str, values)))
    return measure(quod(), "reverse", command, "--file", file, *options)


def shuffled(length: int, seed: int = 0) -> list[int]:
    return random.Random(seed).sample(range(1, length + 1), length)


def signed(length: int) -> list[int]:
    chance = random.Random(length)
    return [chance.choice((value, -value)) for value in shuffled(length)]


def scaled(job: str, run: Callable[[int], Run], length: int, seconds: float) -> Row:
    return within(f"{job}, N = {length:,}", run(length), seconds, run(length // 10))


def steps() -> Sequence[Row]:
    def apply(length: int) -> Run:
        return reverse("apply", shuffled(length), "--steps", "10^18")

    def preimages(length: int) -> Run:
        options = ("--steps", str(length - 10), "--mod", "998244353")
        return reverse("preimages", range(1, length + 1), *options)

    return [
        scaled("apply, until sorted", apply, 500_000, 1),
        scaled("preimages under N - 10 steps, modulo 998244353", preimages, 500_000, 1),
    ]


def with_signs() -> Sequence[Row]:
    def hurdles(length: int) -> Run:
        values = [start + step for start in range(0, length - 2, 3) for step in (2, 1, 3)]
        return reverse("sort", [*values, *range(len(values) + 1, length + 1)], "--signed")

    return [
        scaled("signed distance", lambda n: reverse("sort", signed(n), "--distance"), 10**6, 1),
        scaled("signed reversals", lambda n: reverse("sort", signed(n)), 10_000, 2),
        scaled("signed reversals, N/3 hurdles", hurdles, 10_000, 2),
    ]


def without_signs() -> Sequence[Row]:
    def slowest(length: int) -> Run:
        runs = [reverse("sort", shuffled(length, seed)) for seed in range(SEEDS)]
        return max(runs, key=lambda run: run.seconds)

    job = f"unsigned, the slowest of {SEEDS}"
    return [scaled(job, slowest, 40, 1), scaled(job, slowest, 50, 10)]


def pancakes() -> Sequence[Row]:
    def median(height: int, signs: Sequence[int], *options: Word) -> Run:
        runs = []
        for seed in range(STACKS):
            chance = random.Random(-seed - 1)
            stack = [value * chance.choice(signs) for value in shuffled(height, seed)]
            runs.append(reverse("sort", stack, "--prefix", *options))
        return sorted(runs, key=lambda run: run.seconds)[STACKS // 2]

    return [
        within(f"50 pancakes, the median of {STACKS}", median(50, [1]), 1),
        within(f"18 burnt pancakes, the median of {STACKS}", median(18, [1, -1], "--signed"), 1),
    ]


JOBS: list[Job] = [steps, with_signs, without_signs, pancakes]
