"""`quod place` on hexagons, solids and one colour, against the rows of boards.tsv."""

# With --slow the rows that were only copied get this long, and only a wrong answer fails.
SLOW_SECONDS = 10
OVER_LIMIT = 3


def test_no_row_is_wrong_and_the_recomputed_ones_are_answered(table, quod, slow):
    rows = [row for row in table("boards.tsv") if row["command"].startswith("place ")]
    assert rows
    outgrown = set()
    for row in rows:
        if row["recomputed"] == "yes":
            done = quod(*row["command"].split())
        elif slow and row["source"] not in outgrown:
            done = quod(*row["command"].split(), "--timeout", SLOW_SECONDS, codes=(0, OVER_LIMIT))
        else:
            continue
        if done.returncode == OVER_LIMIT:
            outgrown.add(row["source"])
            print(f"{row['source']} is not answered from `{row['command']}` on")
        else:
            assert done.stdout.partition("\n")[0] == row["answer"], row
