"""Grundy values and periods against the published tables."""

# Proofs that need more heaps than this are slow; 0.106 needs over 10^12, which no table can hold.
QUICK_HEAPS = 25_000_000
MOST_HEAPS = 10**9


def test_values(quod, table):
    for row in table("grundy-values.tsv"):
        first, values = int(row["first_heap"]), row["values"].split(",")
        printed = quod("game", "values", row["rule"], first + len(values) - 1).stdout
        expected = [f"{heap} {value}" for heap, value in enumerate(values, first)]
        assert printed.splitlines()[first:] == expected, row["rule"]


def test_periods(quod, table, slow):
    proven = 0
    for row in table("periods.tsv"):
        heaps = 2 * (int(row["period"]) + int(row["preperiod"]))
        if heaps <= (MOST_HEAPS if slow else QUICK_HEAPS):
            printed = quod("game", "period", row["rule"], "--up-to", MOST_HEAPS).stdout
            assert printed == f"{row['period']}\npreperiod: {row['preperiod']}\n", row["rule"]
            proven += 1
    assert proven > 50


def test_quotients_sums_periods_and_placings(quod, table):
    for row in table("games.tsv"):
        answer, *details = quod(*row["command"].split()).stdout.splitlines()
        assert answer == row["answer"], row["command"]
        assert set(filter(None, row["details"].split("; "))) <= set(details), row["command"]
