"""Hunts against exhaustive searches and published hunter numbers."""

import json


def replays(quod, hunt, graph, output, *options):
    return quod("hunt", "check", hunt, graph, "-", *options, stdin=output).stdout.startswith(
        "Yes\n"
    )


def test_fewest_bombs(quod, table):
    for row in table("bombs.tsv"):
        graph, options = row["graph"], ("--hits", row["hits"])
        for method in ("closed-form", "branching"):
            output = quod("hunt", "bomb", graph, *options, "--method", method).stdout
            assert output.split()[0] == row["bombs"], (row, method)
            assert replays(quod, "bomb", graph, output, *options), (row, method)


def fewest_hunters(quod, graph, shortest):
    """The time grows until the number of hunters is proven, so that load cannot fail the test."""
    line = ("hunt", "rabbit", graph, "--hunters", "min", "--json")
    for seconds in () if shortest else (1, 8, 64):
        done = quod(*line, "--timeout", seconds, codes=(0, 3))
        if done.stdout and "hunters_lower" not in json.loads(done.stdout):
            return done
    return quod(*line)


def test_fewest_hunters_and_rounds(quod, table):
    for row in table("hunts.tsv"):
        graph, hunters = row["graph"], int(row["hunters"])
        # Where no rounds are published, a plan without a proof of its length will do.
        done = fewest_hunters(quod, graph, shortest=bool(row["rounds"]))
        found = json.loads(done.stdout)
        assert found["hunters"] == row["hunters"] and "hunters_lower" not in found, row
        assert not row["rounds"] or found["answer"] == row["rounds"], row
        assert replays(quod, "rabbit", graph, done.stdout, "--hunters", hunters), row
        if hunters > 1:
            assert quod("hunt", "rabbit", graph, "--hunters", hunters - 1).stdout == "No\n", row


def test_search_alone_finds_the_same(quod, table):
    for row in table("hunts.tsv"):
        if row["rounds"]:
            method = ("--method", "search")
            lines = quod("hunt", "rabbit", row["graph"], "--hunters", "min", *method).stdout
            assert lines.startswith(f"{row['rounds']}\n"), row
            assert lines.endswith(f"hunters: {row['hunters']}\n"), row


def test_the_number_of_hunters_alone(quod, table):
    for row in table("hunts.tsv"):
        output = quod("hunt", "hunters", row["graph"]).stdout
        assert output.startswith(f"{row['hunters']}\n"), row
        assert replays(quod, "rabbit", row["graph"], output), row
