"""Right and wrong solutions of other problems than the catalogue's, and exported programs."""

import json
import subprocess

import pytest


@pytest.fixture(scope="module")
def problems(data):
    folders = sorted((data / "stress").iterdir())
    assert folders
    return folders


def stress(quod, folder, solution, *flags):
    tolerance = folder / "tolerance.txt"
    if tolerance.exists():
        flags = (*flags, "--tolerance", tolerance.read_text().strip())
    described = ("--input", folder / "format.txt", "--reference", folder / "right.cpp")
    done = quod("judge", "stress", "--json", *described, *flags, "--", solution, codes=(0, 1))
    return json.loads(done.stdout)


def values(text):
    """A character of a string counts as one."""
    return sum(1 if any(c.isdigit() for c in word) else len(word) for word in text.split())


def test_wrong_solutions_are_caught_and_shrunk(quod, problems):
    for folder in problems:
        # With --runs, the machine's load cannot cut the search short.
        found = stress(quod, folder, next(folder.glob("wrong.*")), "--runs", 3000)
        assert (found["answer"], found["reproduced"]) == ("WRONG", found["reruns"]), folder
        quod("judge", "validate", "--input", folder / "format.txt", stdin=found["input"])
        if (smallest := folder / "smallest.txt").exists():
            assert values(found["input"]) <= values(smallest.read_text()), folder


def test_right_solutions_pass(quod, problems, slow):
    for folder in problems:
        # Some references are brute forces, which would time out as solutions.
        flags = ("--runs", 1000 if slow else 60, "--bound", "n=2000")
        assert stress(quod, folder, folder / "right.cpp", *flags)["answer"] == "OK", folder


def test_exported_programs_agree_with_the_catalogue(quod, slow, tmp_path):
    if not slow:
        pytest.skip("it compiles two programs for each problem; give --slow")
    for problem in [line.split()[0] for line in quod("judge", "list").stdout.splitlines()]:
        package = tmp_path / problem
        quod("judge", "export", problem, package)
        for name in ("submissions/accepted/solution", "input_validators/format"):
            subprocess.run(
                ["g++", "-O2", "-o", package / name, package / f"{name}.cpp"], check=True
            )
        for given in package.glob("data/*/*.in"):
            text = given.read_text()
            assert run(package / "input_validators/format", text).returncode == 42, given
            output = run(package / "submissions/accepted/solution", text).stdout
            assert quod("judge", "check", problem, given, "-", stdin=output).stdout == "OK\n"


def run(program, text):
    return subprocess.run([program], input=text, capture_output=True, text=True, check=False)
