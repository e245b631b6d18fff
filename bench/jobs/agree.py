"""Agreement."""

from __future__ import annotations

import csv
import random
from collections.abc import Sequence

from harness import (
    DATA,
    PEERS,
    Job,
    Row,
    Run,
    Word,
    input_file,
    measure,
    python_with,
    quod,
    require_equal,
    versus,
    within,
)

OPEN_SECONDS = 10


def agree(count: int, length: int, letters: str, *options: Word) -> Run:
    chance = random.Random(count)
    lines = ("".join(chance.choices(letters, k=length)) + "\n" for _ in range(count))
    return measure(quod(), "agree", input_file("agree.txt", "".join(lines)), *options)


def short() -> Sequence[Row]:
    rows = []
    for options in ("", "--count", "--at-least 2", "--at-least 2 --count", "--best"):
        ours, tenth = (agree(count, 20, "01", *options.split()) for count in (100_000, 10_000))
        rows.append(within(f"100,000 binary strings of length 20 {options}", ours, 0.2, tenth))
    return rows


def long() -> Sequence[Row]:
    run = agree(10, 100_000, "ACGT", "--best")
    job = "the closest string to 10 DNA strings of length 100,000"
    return [Row(job, str(run), "", "", "1 s and 100 MB", run.seconds <= 1 and run.megabytes <= 100)]


def planted(length: int, changes: int, seed: int) -> str:
    """20 DNA strings of 600 letters, each with a changed copy of one motif."""
    chance = random.Random(seed)
    motif, lines = chance.choices("ACGT", k=length), []
    for _ in range(20):
        letters, copy = chance.choices("ACGT", k=600), motif.copy()
        for at in chance.sample(range(length), changes):
            copy[at] = chance.choice("ACGT".replace(motif[at], ""))
        start = chance.randrange(600 - length + 1)
        letters[start : start + length] = copy
        lines.append("".join(letters) + "\n")
    return "".join(lines)


def motifs() -> Sequence[Row]:
    job = "a planted motif of 15 with 4 changes, in 20 DNA strings of 600, the slowest of 5"
    runs = []
    for seed in range(5):
        file = input_file("motif.txt", planted(15, 4, seed))
        runs.append(measure(quod(), "agree", file, "--best", "--motif", 15))
        require_equal(job, runs[-1].answer, "11")
    return [within(job, max(runs, key=lambda run: run.seconds), 10)]


def instances(proven: bool) -> list[dict[str, str]]:
    """The reference instances that HiGHS proved, or those that it left open."""
    table = DATA / "closest-strings.tsv"
    if not table.exists():
        raise SystemExit(f"there is no {table}; set QUOD_DATA")
    rows = csv.DictReader(table.read_text().splitlines(), delimiter="\t")
    return [row for row in rows if (row["best_found"] == row["upper_bound"]) == proven]


def closest_proven() -> Sequence[Row]:
    rows = instances(proven=True)
    files = [DATA / row["file"] for row in rows]
    runs = [measure(quod(), "agree", file, "--best") for file in files]
    answers = [run.answer for run in runs]
    job = f"prove the closest string of {len(rows)} instances, in all"
    require_equal(job, answers, [row["best_found"] for row in rows])
    seconds, megabytes = sum(run.seconds for run in runs), max(run.megabytes for run in runs)
    theirs = measure(python_with("highspy"), PEERS / "closest_highs.py", *files)
    ours = Run(seconds, megabytes, "\n".join(answers))
    return [versus(job, ours, "HiGHS, equal columns merged", theirs, 1)]


def closest_open() -> Sequence[Row]:
    rows = []
    for row in instances(proven=False):
        file = DATA / row["file"]
        run = measure(quod(), "agree", file, "--best", "--timeout", OPEN_SECONDS, codes=(0, 3))
        witness = run.output.split()[1]
        found = min(sum(map(str.__eq__, witness, given)) for given in file.read_text().split())
        ours = f"{found}, {'open' if run.answer == 'unknown' else 'proven'}: {run}"
        peer = f"HiGHS, as recorded: {row['best_found']}, open"
        gain = found - int(row["best_found"])
        target = f"as good in {OPEN_SECONDS} s"
        rows.append(Row(f"closest string, {file.stem}", ours, peer, f"{gain:+}", target, gain >= 0))
    return rows


JOBS: list[Job] = [short, long, motifs, closest_proven, closest_open]
