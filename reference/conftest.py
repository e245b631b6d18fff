"""Checks of the release binary against published values, which are kept outside the project."""

import csv
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the rows that take long")


@pytest.fixture(scope="session")
def slow(request):
    return request.config.getoption("--slow")


@pytest.fixture(scope="session")
def data():
    """Only an explicit QUOD_DATA=none lets a run pass without the data."""
    named = os.environ.get("QUOD_DATA")
    if named == "none":
        pytest.skip("QUOD_DATA=none: nothing is checked against published values")
    folder = Path(named or ROOT.parent / "shared" / "data")
    if not folder.is_dir():
        pytest.exit(f"no reference data in {folder}; set QUOD_DATA to its folder, or to none", 1)
    return folder


@pytest.fixture(scope="session")
def table(data):
    """table("bombs.tsv") gives the rows as dictionaries."""

    def read(name):
        with (data / name).open(newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        assert rows
        return rows

    return read


@pytest.fixture(scope="session")
def binary():
    return Path(os.environ.get("QUOD", ROOT / "target" / "release" / "quod"))


@pytest.fixture(scope="session")
def quod(binary):
    """quod("hunt", "bomb", 3) gives the finished process, whose exit code must be in `codes`."""

    def run(*words, stdin="", codes=(0,)):
        command = [str(word) for word in (binary, *words)]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
        assert done.returncode in codes, (command, done.stdout[:500], done.stderr)
        return done

    return run
