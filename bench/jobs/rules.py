"""Written rules, misère quotients and placing games."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from harness import PEERS, Job, Row, Run, compiled, measure, quod, require_equal, versus, within

from .game import summary
from .python import python

LOOPS = PEERS / "grundy_loops.py"
# A slower peer is stopped here, and its time is then a lower bound.
PEER_SECONDS = 20
TIMED_OUT = 124


def first_line(run: Run) -> str:
    return run.answer


def value_line(run: Run) -> str:
    return next(line for line in run.output.splitlines() if line.startswith("value:"))


def written() -> Sequence[Row]:
    job, last = "a written rule with `gcd` to heap 5,000", 5000
    ours = summary("n -> [a, n-a] for a in 1..n-1 if gcd(a,n) == 1", last)
    loops = measure(sys.executable, LOOPS, "coprime", last)
    native = measure(compiled("coprime_splits.cpp", "-std=c++17"), last)
    return [
        versus(job, ours, "plain Python", loops, 10, answer=first_line),
        versus(job, ours, "C++", native, 0.25, answer=first_line),
    ]


def hexadecimal() -> Sequence[Row]:
    job, last, peer = "0.3F to heap 3,000", 3000, "plain Python with sets"
    ours, command = summary("0.3F", last), (sys.executable, LOOPS, "hexadecimal")
    theirs = measure("timeout", PEER_SECONDS, *command, last, codes=(0, TIMED_OUT))
    if theirs.answer:
        return [versus(job, ours, peer, theirs, 50, answer=first_line)]
    require_equal(job, summary("0.3F", 500).answer, measure(*command, 500, enough=0.01).answer)
    ratio = PEER_SECONDS / ours.seconds
    stopped = f"{peer}: over {PEER_SECONDS} s"
    return [Row(job, str(ours), stopped, f"over {ratio:.0f}×", "50×", ratio >= 50)]


def quotients() -> Sequence[Row]:
    """The orders are MisereSolver's."""
    rows = []
    for rule, order, seconds in (
        ("kayles", 40, 0.05),
        ("0.644", 172, 1),
        ("0.07 --up-to 33", 638, 5),
    ):
        run = measure(quod(), "game", "quotient", *rule.split())
        require_equal(rule, run.answer, str(order))
        rows.append(within(f"`game quotient {rule}`", run, seconds))
    return rows


def placing() -> Sequence[Row]:
    rows, peer = [], compiled("node_kayles.cpp", "-std=c++17")
    for piece, side, faster in ("queen", 10, 20), ("king", 8, 10):
        ours, theirs = measure(quod(), "game", "place", piece, side), measure(peer, piece, side)
        job = f"`game place {piece} {side}`"
        rows.append(versus(job, ours, "C++ with components", theirs, faster, answer=value_line))
    twelve = measure(quod(), "game", "place", "queen", 12)
    # OEIS A344227.
    require_equal("queen 12", value_line(twelve), "value: 0")
    return [*rows, within("`game place queen 12`", twelve, 60)]


def function() -> Sequence[Row]:
    ours, theirs = (
        measure(python(), LOOPS, mode, 5000) for mode in ("function_in_quod", "function")
    )
    return [versus("a Python function as the rule, to heap 5,000", ours, "plain Python", theirs, 1)]


JOBS: list[Job] = [written, hexadecimal, quotients, placing, function]
