"""Independent sets, and streams of graphs."""

from __future__ import annotations

import random
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import replace

from harness import (
    DATA,
    PEERS,
    Job,
    Row,
    input_file,
    measure,
    python_with,
    quod,
    require_equal,
    versus,
    within,
)

VERTICES = {"geo500": 500, "geo2000": 2000, "linegraph450": 450}


def independent() -> Sequence[Row]:
    """CP-SAT is charged its solving alone, without starting Python and building the model."""
    rows = []
    for name, vertices in VERTICES.items():
        graph = DATA / "graphs" / f"{name}.gr"
        theirs = measure(python_with("ortools"), PEERS / "independent_cpsat.py", graph)
        theirs = replace(theirs, seconds=float(theirs.output.split()[1]))
        most = measure(quod(), "place", "graph", graph, "most")
        bombs = measure(quod(), "hunt", "bomb", graph)
        # Every vertex takes two bombs, less one in a largest independent set.
        bombs = replace(bombs, output=str(2 * vertices - int(bombs.answer)))
        for job, ours in (("largest independent set", most), ("bombs", bombs)):
            rows.append(
                versus(f"{job}, {name}", ours, "CP-SAT", theirs, 2, answer=lambda run: run.answer)
            )
    return rows


def kings() -> Sequence[Row]:
    chance = random.Random(120)
    lines = ("".join(chance.choices(".x", (199, 1), k=120)) for _ in range(120))
    board = input_file("kings.txt", "\n".join(lines))
    ours = measure(quod(), "place", "king", board, "most")
    return [within("the most kings on 120×120, one square in 200 a hole", ours, 1)]


def each() -> Sequence[Row]:
    geng = shutil.which("nauty-geng") or shutil.which("geng")
    if geng is None:
        raise SystemExit("this job needs nauty's geng")
    graphs = subprocess.run([geng, "-cq", "8"], capture_output=True, text=True, check=True).stdout
    ours = measure(quod(), "hunt", "hunters", input_file("connected8.g6", graphs), "--each")
    job = "fewest hunters, each of the 11,117 connected graphs of 8 vertices"
    require_equal(job, ours.output.split()[::2], graphs.split())
    return [within(job, ours, 0.5)]


JOBS: list[Job] = [independent, kings, each]
