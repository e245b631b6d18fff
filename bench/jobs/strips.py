"""Strips, and boards of hexagons and cubes."""

from __future__ import annotations

import csv

from harness import (
    DATA,
    PEERS,
    Job,
    Row,
    Run,
    measure,
    python_with,
    quod,
    require_equal,
    take_turns,
)

PRIME = 10**9 + 7
FAR = 10**18
WIDEST = [("king", 12), ("wazir", 12), ("knight", 6)]


def flint(*words: str | int) -> Run:
    return measure(python_with("python-flint"), PEERS / "strips_flint.py", *words)


def within(job: str, ours: Run, seconds: float, peer: Run | None = None) -> Row:
    compared = f"python-flint: {peer}" if peer else ""
    ratio = f"{peer.seconds / ours.seconds:.0f}×" if peer else ""
    return Row(job, str(ours), compared, ratio, f"{seconds:g} s", ours.seconds < seconds)


def far() -> list[Row]:
    rows = []
    for piece, width in WIDEST:
        job = f"`total` for {piece}s on {width}×10^18"
        words = (quod(), "place", piece, f"{width}x{FAR}", "total", "--mod")
        ours, theirs = measure(*words, PRIME), flint(piece, width, PRIME, "far", FAR)
        require_equal(job, ours.answer, theirs.answer)
        rows.append(within(f"{job}, modulo a prime", ours, 1, theirs))
        rows.append(within(f"{job}, modulo 2^63", measure(*words, "2^63"), 1))
    return rows


def ranges() -> list[Row]:
    rows = []
    for width, last in [(4, 4000), (12, 4000), (20, 200)]:
        job = f"`total` for kings on {width}×1..{last}, modulo a prime"
        boards = [f"{width}x{side}" for side in (f"1..{last}", last)]
        whole, one = take_turns(
            [[quod(), "place", "king", board, "total", "--mod", PRIME] for board in boards]
        )
        require_equal(job, whole.output.split()[-1], one.answer)
        ratio, peer = whole.seconds / one.seconds, f"its last term: {one}"
        rows.append(Row(job, str(whole), peer, f"{ratio:.1f}× the time", "3×", ratio <= 3))
    return rows


def recurrences() -> list[Row]:
    rows = []
    for width, order in [(8, 30), (10, 76)]:
        job = f"`--recurrence` for wazirs on {width}×n"
        ours = measure(quod(), "place", "wazir", f"{width}xn", "total", "--recurrence")
        require_equal(job, ours.answer, str(order))
        rows.append(within(job, ours, 1))
    return rows


def lattices() -> list[Row]:
    """The slowest of the published values that a small program can confirm."""
    with (DATA / "boards.tsv").open(newline="") as file:
        table = list(csv.DictReader(file, delimiter="\t"))
    runs = {}
    for row in table:
        if row["command"].startswith("place ") and row["recomputed"] == "yes":
            runs[row["command"]] = measure(quod(), *row["command"].split(), enough=0)
            require_equal(row["command"], runs[row["command"]].answer, row["answer"])
    slowest = max(runs, key=lambda command: runs[command].seconds)
    return [within(f"`{slowest}`, the slowest of {len(runs)} such rows", runs[slowest], 10)]


JOBS: list[Job] = [far, ranges, recurrences, lattices]
