"""Domination, and `quod place` on hexagons, solids and one colour, against boards.tsv."""

import pytest

# With --slow the rows that were only copied get this long too, and only a wrong answer fails.
SECONDS = 10
OVER_LIMIT = 3


@pytest.mark.parametrize(("family", "least_share"), [("place", 0), ("dominate", 0.75)])
def test_no_row_is_wrong_and_the_recomputed_ones_are_answered(
    table, quod, slow, family, least_share
):
    rows = [row for row in table("boards.tsv") if row["command"].split()[0] == family]
    assert rows
    outgrown, answered = set(), 0
    for row in rows:
        words = (*row["command"].split(), "--timeout", SECONDS)
        if row["recomputed"] == "yes":
            done = quod(*words)
        elif slow and row["source"] not in outgrown:
            done = quod(*words, codes=(0, OVER_LIMIT))
        else:
            continue
        if done.returncode == OVER_LIMIT:
            outgrown.add(row["source"])
            print(f"{row['source']} is not answered from `{row['command']}` on")
        else:
            assert done.stdout.partition("\n")[0] == row["answer"], row
            answered += 1
    assert not slow or answered >= least_share * len(rows)
