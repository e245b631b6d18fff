"""Kings, wazirs and knights."""

from __future__ import annotations

from harness import PEERS, Job, Row, Run, measure, python_with, quod, require_equal, versus

PEER = PEERS / "leapers.py"
TIMED_OUT = 124
# Graphillion's time swings several-fold with how quickly the system hands it fresh memory.
GRAPHILLION_RUNS = 3


def graphillion(*words: str | int) -> Run:
    command = (python_with("graphillion"), PEER, "graphillion", *words)
    return min((measure(*command) for _ in range(GRAPHILLION_RUNS)), key=lambda run: run.seconds)


def total(piece: str, side: int, faster: float) -> Row:
    """Against the faster of two counters; Ganak gets as long as Graphillion took."""
    job, python = f"`total` for {piece}s on {side}×{side}", python_with("graphillion", "pyganak")
    name, best = "Graphillion", graphillion(piece, side, "total")
    limited = ("timeout", f"{best.seconds:.1f}", python, PEER, "ganak", piece, side)
    ganak = measure(*limited, codes=(0, TIMED_OUT))
    if ganak.answer:
        require_equal(job, ganak.answer, best.answer)
        name, best = "Ganak", ganak
    return versus(
        job, measure(quod(), "place", piece, side, "total"), name, best, faster, leaner=10
    )


def every(piece: str, side: int, faster: float) -> Row:
    theirs = graphillion(piece, side)
    ours = measure(quod(), "place", piece, side)
    return versus(f"every K for {piece}s on {side}×{side}", ours, "Graphillion", theirs, faster)


def totals() -> list[Row]:
    return [total("king", 22, 100), total("wazir", 22, 100), total("knight", 12, 40)]


def tables() -> list[Row]:
    return [every("king", 16, 300), every("knight", 10, 100)]


JOBS: list[Job] = [totals, tables]
