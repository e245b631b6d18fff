"""Explanations, which are those of the command line."""

from __future__ import annotations

import json
import pickle

import pytest
import quod
from support import command


def explained_by_command(words, stdin=""):
    return json.loads(command(*words.split(), "--explain", "--json", stdin=stdin).stdout)[
        "explanation"
    ]


@pytest.mark.parametrize(
    ("call", "words", "stdin"),
    [
        (lambda: quod.heap_game("kayles", [5, 9]), "game heaps kayles 5 9", ""),
        (lambda: quod.grid_game([[0, 2, 5], [3, 0, 1]]), "game grid -", "0 2 5\n3 0 1"),
        (lambda: quod.grundy_period("kayles"), "game period kayles", ""),
        (lambda: quod.agree(["000", "111", "110"]), "agree -", "000\n111\n110"),
        (lambda: quod.closest_string(["abc", "abb"]), "agree - --best", "abc\nabb"),
        (lambda: quod.apply_reversals([1, 4, 2, 3]), "reverse apply 1 4 2 3", ""),
        (lambda: quod.sort_by_reversals([3, -1, 2]), "reverse sort 3 -1 2", ""),
        (lambda: quod.hunt_bombs([(1, 2), (2, 3), (3, 4)]), "hunt bomb -", "1 2\n2 3\n3 4"),
        (lambda: quod.hunt_rabbit([(1, 2), (2, 3), (3, 4)]), "hunt rabbit -", "1 2\n2 3\n3 4"),
    ],
)
def test_a_result_explains_itself_as_the_command_does(call, words, stdin):
    result = call()
    assert result.explain() == explained_by_command(words, stdin)
    assert pickle.loads(pickle.dumps(result)).explain() == result.explain()


def test_a_count_is_explained_by_a_function():
    assert quod.explain_place("bishop", 4, 3) == explained_by_command("place bishop 4 3")


def test_checks_explain_themselves():
    assert "2 pieces" in quod.check_placement("rook", 3, [(0, 0), (0, 2)]).explain()
    assert "[3 2]" in quod.check_reversals([1, 3, 2], [(1, 2)]).explain()
    assert "1 position" in quod.check_agreement(["01", "11"], "00").explain()
    assert "target" in quod.check_bombs(3, [1]).explain()
