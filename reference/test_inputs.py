"""Files as people have them, against the right answer for each."""

import shlex


def test_inputs(quod, table, data):
    wrong = []
    for row in table("inputs.tsv"):
        file = data / "inputs" / row["file"]
        words = [file if word == "FILE" else word for word in shlex.split(row["command"])]
        done = quod(*words, codes=(0, 1, 2, 3))
        answer = "refuse" if done.returncode == 2 else done.stdout.split("\n")[0]
        if done.returncode == 3 or answer not in row["right"].split(", or "):
            wrong.append((row["file"], answer, done.stderr))
    assert not wrong
