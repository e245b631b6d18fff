"""Closest strings against the values and bounds that HiGHS found."""

import json


def test_closest_strings(quod, table, data, slow):
    for row in table("closest-strings.tsv"):
        lower, upper = int(row["best_found"]), int(row["upper_bound"])
        file = data / row["file"]
        options = ("--best",) if lower == upper else ("--at-least", lower)
        result = json.loads(quod("agree", file, "--json", *options).stdout)
        strings = file.read_text().split()
        agreement = min(sum(map(str.__eq__, result["string"], given)) for given in strings)
        assert len(result["string"]) == len(strings[0]), row
        assert lower <= agreement <= upper, row
        if "--best" in options:
            assert agreement == int(result["answer"]), row
        elif slow:
            # How far this search gets depends on the machine; that its bounds hold does not.
            done = quod("agree", file, "--json", "--best", "--timeout", 10, codes=(0, 3))
            best = json.loads(done.stdout)
            assert int(best["answer"] or best["lower"]) <= upper, row
            assert int(best["answer"] or best["upper"]) >= lower, row
