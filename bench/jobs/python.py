"""Python and Dask."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from harness import PEERS, ROOT, Job, Row, Word, python_with, quod, require_equal

SMALL_CALLS = [
    'quod.place("bishop", 8, 6)',
    'quod.grundy_values("kayles", 10)',
    'quod.heap_game("nim", [3, 4, 5])',
    "quod.hunt_bombs(3)",
    'quod.agree(["000", "111", "110"])',
    "quod.count_preimages([1, 2, 6, 4, 5, 3])",
]
SMALL_CALL_MICROSECONDS = 20

CLUSTER_ROUNDS = 3
SIDE = 19
# Solutions of the 19 queens problem: OEIS A000170.
SOLUTIONS = 4968057848


@cache
def python() -> Path:
    """`QUOD_PYTHON` names an interpreter that has a release build of the package already."""
    if "QUOD_PYTHON" in os.environ:
        return Path(os.environ["QUOD_PYTHON"])
    return python_with(f"{ROOT}[cluster]")


def timed(*words: Word) -> Any:
    """The interpreter times itself, since its start is no part of a call."""
    line = [str(word) for word in (python(), PEERS / "python_timer.py", *words)]
    return json.loads(subprocess.check_output(line))


def small_calls() -> list[Row]:
    target = SMALL_CALL_MICROSECONDS
    return [
        Row(f"`{call}`", f"{time * 1e6:.1f} µs", "", "", f"under {target} µs", time * 1e6 < target)
        for call, time in zip(SMALL_CALLS, timed("calls", *SMALL_CALLS))
    ]


def cluster() -> list[Row]:
    workers = 2
    job = f"{SIDE} queens on {workers} Dask workers"
    rounds = [timed("cluster", SIDE, workers, quod()) for _ in range(CLUSTER_ROUNDS)]
    require_equal(job, {count for runs in rounds for count, _ in runs.values()}, {SOLUTIONS})
    shared, alone = (min(runs[way][1] for runs in rounds) for way in ("cluster", "command"))
    ratio, peer = shared / alone, f"`--threads {workers}`: {alone:.3g} s"
    return [Row(job, f"{shared:.3g} s", peer, f"{ratio:.2f}× as long", "within 10%", ratio <= 1.1)]


def spread() -> list[Row]:
    """The figures behind the estimate in docs/cluster.md."""
    rows = []
    for side, parts, taken in [(18, 1000, 1000), (22, 100_000, 25)]:
        times: list[float] = timed("shares", side, parts, taken)
        mean, deviation = statistics.mean(times), statistics.stdev(times)
        job = f"{side} queens, {taken:,} of {parts:,} shares"
        ours = f"mean {mean * 1000:.3g} ms of CPU, deviation {deviation / mean:.0%}"
        rows.append(Row(job, ours, "", f"slowest {max(times) / mean:.2f}× the mean", "none", True))
    return rows


JOBS: list[Job] = [small_calls, cluster, spread]
