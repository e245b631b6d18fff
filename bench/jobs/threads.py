"""All cores against one."""

from __future__ import annotations

import os
import random
from collections.abc import Sequence
from dataclasses import replace

from harness import Job, Row, Run, Word, input_file, quod, take_turns, versus

from jobs import lines

CORES = len(os.sched_getaffinity(0))


def scaling(command: str, *more: Word, efficiency: float | None = None) -> Row:
    """`efficiency` is the share of a perfect gain to aim for."""
    words = [*command.split(), *more]
    one, every = take_turns([[quod(), *words, "--threads", count] for count in (1, CORES)])
    gain = CORES * efficiency if efficiency else 1
    row = versus(f"`{command}`", every, "one thread", one, gain, answer=lambda run: run.answer)
    ratio = f"{row.ratio}, serial share {serial_share(every):.1%}"
    return replace(row, job=f"{row.job}, {CORES} threads", ratio=ratio)


def serial_share(run: Run) -> float:
    """The share of the work that one thread does alone, if all are busy for the rest.

    It comes from the cores' idle time, so a thread that spins while it waits counts as busy.
    """
    idle = CORES * run.seconds - run.cpu_seconds
    return max(0, idle / max(1, CORES - 1) / run.cpu_seconds)


def searches() -> Sequence[Row]:
    return [
        scaling("place queen 18 n", efficiency=0.75),
        scaling("place bishop 40000 n", efficiency=0.75),
        scaling("place queen 12 8 --method search"),
        scaling("place knight 9 14 --method halves"),
        scaling("place king 15 total --wrap torus"),
        scaling("place queen+rider:1,5 19 n"),
        scaling("dominate queen 8 total"),
    ]


def sweeps() -> Sequence[Row]:
    return [
        scaling("place king 30 total", efficiency=0.5),
        scaling("place knight 15 total", efficiency=0.5),
        scaling("place king 21"),
        scaling("dominate king 18 total"),
    ]


def tables() -> Sequence[Row]:
    chance = random.Random(0)
    strings = "\n".join("".join(chance.choices("01", k=32)) for _ in range(1000))
    return [
        scaling("place bishop 2e7 n --mod 998244353"),
        scaling("place bishop 1e6 n --mod 1e9"),
        scaling("place rook+leaper:2,3 18 n"),
        scaling("place rook", lines.half_full(26)),
        scaling("game values officers 3e6 --summary"),
        scaling("game values 0.007 2e5 --summary"),
        scaling("game values take:squares 3e6 --summary"),
        scaling("agree --at-least 9 --count", input_file("agree.txt", strings)),
    ]


JOBS: list[Job] = [searches, sweeps, tables]
