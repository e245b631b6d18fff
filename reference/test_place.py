"""`quod place` against the OEIS rows of placements.tsv."""

import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

# The most rows of a board that must be answered, for the sequences that outgrow a quick run.
# No clock decides, so a busy machine gives the same verdict.
QUICK_ROWS = {
    "A000170": 15,
    "A000903": 12,
    "A002562": 15,
    "A007705": 17,
    "A018807": 20,
    "A027683": 12,
    "A051223": 17,
    "A051906": 18,
    "A067958": 14,
    "A108792": 18,
    "A137774": 13,
    "A141243": 12,
    "A176186": 14,
    "A178721": 12,
    "A182407": 9,
    "A201540": 12,
    "A252593": 11,
    "A287227": 10,
}
# With --slow the larger boards get this long, and only a wrong answer fails.
SLOW_SECONDS = 10
OVER_LIMIT = 3


def words(row):
    line = ["place", row["piece"], f"{row['rows']}x{row['cols']}", row["k"], "--wrap", row["wrap"]]
    return line + (["--distinct"] if row["distinct"] == "yes" else [])


def test_no_row_is_wrong_and_the_quick_ones_are_answered(table, quod, slow):
    outgrown = set()
    for row in table("placements.tsv"):
        source, rows = row["source"], int(row["rows"])
        if rows <= QUICK_ROWS.get(source, rows):
            done = quod(*words(row))
        elif slow and source not in outgrown:
            done = quod(*words(row), "--timeout", SLOW_SECONDS, codes=(0, OVER_LIMIT))
        else:
            continue
        if done.returncode == OVER_LIMIT:
            outgrown.add(source)
            print(f"{source} is not answered from {rows} rows on")
        else:
            assert done.stdout.partition("\n")[0] == row["count"], row


def test_every_row_of_bishops_on_a_plain_square_is_answered(table, quod):
    plain = ("bishop", "none", "no")
    rows = [r for r in table("placements.tsv") if (r["piece"], r["wrap"], r["distinct"]) == plain]
    assert rows
    for row in rows:
        assert quod(*words(row)).stdout.partition("\n")[0] == row["count"], row


@pytest.mark.parametrize(
    "source", ["A187242", "A177755", "A061996", "A172135", "A172139", "A047659", "A172141"]
)
def test_formulas_give_the_published_terms(table, quod, source):
    from_source = [row for row in table("placements.tsv") if row["source"] == source]
    piece, pieces, wrap = (from_source[0][column] for column in ("piece", "k", "wrap"))
    output = quod("place", piece, "n", pieces, "--formula", "--wrap", wrap).stdout
    formula, start = output.split("\nfrom: ")
    rows = [row for row in from_source if int(row["rows"]) >= int(start)]
    assert len(rows) > 10
    for row in rows:
        value = eval(formula.replace("^", "**"), {"n": Fraction(row["rows"])})
        assert value == int(row["count"]), row


def test_the_torus_agrees_with_a_separate_program(quod, slow, tmp_path):
    source, program = Path(__file__).with_name("torus_trace.cpp"), tmp_path / "torus_trace"
    subprocess.run(["c++", "-O2", source, "-o", program], check=True)
    new_terms = [("king", 17), ("king", 18)] if slow else []
    for piece, side in [("king", 13), ("knight", 7), ("knight", 8), *new_terms]:
        ours = quod("place", piece, side, "total", "--wrap", "torus", "--mod", "1e9+7").stdout
        assert ours == subprocess.check_output([program, piece, str(side)], text=True)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("ferz 12 n --distinct", "1,1 12 none n distinct"),
        ("king 12 max --distinct", "king 12 none max distinct"),
        ("ferz 28 total", "1,1 28 none total"),
        ("knight 10 total --wrap cylinder", "1,2 10 cylinder total"),
        ("wazir 11 n --wrap torus", "0,1 11 torus n"),
        ("ferz 10 total --wrap torus", "1,1 10 torus total"),
    ],
)
def test_leapers_agree_with_a_separate_program(quod, leaper_sweep, ours, theirs):
    count = int(quod("place", *ours.split()).stdout.split()[0]) * (8 if "distinct" in ours else 1)
    assert count % (2**61 - 1) == int(subprocess.check_output([leaper_sweep, *theirs.split()]))


@pytest.fixture(scope="module")
def leaper_sweep(tmp_path_factory):
    program = tmp_path_factory.mktemp("programs") / "leaper_sweep"
    source = Path(__file__).with_name("leaper_sweep.cpp")
    subprocess.run(["c++", "-O2", "-std=c++20", source, "-o", program], check=True)
    return program
