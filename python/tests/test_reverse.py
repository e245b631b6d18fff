from __future__ import annotations

import itertools

import numpy as np
import pytest
import quod
from support import drawn_text


def replayed(values, segments, sign):
    values = list(values)
    for first, last in segments:
        values[first : last + 1] = [sign * value for value in reversed(values[first : last + 1])]
    return values


@pytest.mark.parametrize("steps", [1, 2])
def test_preimages_are_what_apply_maps_here(steps):
    goal = [0, 1, 2, 4, 3]
    every = map(list, itertools.permutations(range(5)))
    found = [
        start for start in every if quod.apply_reversals(start, steps=steps).permutation == goal
    ]
    assert sorted(quod.preimages(goal, steps=steps)) == found
    assert quod.count_preimages(goal, steps=steps) == len(found)
    assert quod.count_preimages(goal, steps=steps, mod=7) == len(found) % 7


def test_applied_segments_replay():
    applied = quod.apply_reversals(np.array([3, 5, 1, 4, 2]), steps=2)
    assert replayed([3, 5, 1, 4, 2], applied.segments, 1) == applied.permutation
    assert drawn_text(applied)


@pytest.mark.parametrize(
    ("values", "options", "sign", "goal"),
    [
        ([2, 0, 4, 1, 3], {}, 1, [0, 1, 2, 3, 4]),
        ([1, -5, 4, -3, 2], {}, -1, [1, 2, 3, 4, 5]),
        ([2, 1], {"signed": True}, -1, [1, 2]),
        ([2, 1, 3], {"to": [3, -1, 2]}, -1, [3, -1, 2]),
    ],
)
def test_sortings_replay(values, options, sign, goal):
    sorting = quod.sort_by_reversals(values, **options)
    assert replayed(values, sorting.segments, sign) == sorting.permutation == goal
    assert quod.reversal_distance(values, **options) == len(sorting.segments)
    assert drawn_text(sorting)
    assert quod.check_reversals(values, sorting.segments, **options)
    for wrong in (sorting.segments[1:], [(0, len(values))], [(1, 0)]):
        check = quod.check_reversals(values, wrong, **options)
        assert "reversal" in check.reason
        assert drawn_text(check)


def test_the_picture_of_a_failed_check_says_so():
    assert "Wrong:" in quod.check_reversals([3, 1, 2], [(0, 1)]).svg()
    assert "Wrong:" not in quod.check_reversals([2, 1], [(0, 1)]).svg()


@pytest.mark.parametrize("shape", [{}, {"prefix": True}, {"circular": True}])
def test_named_genes_in_every_shape(shape):
    start, goal = ["c", "-a", "d", "b"], ["a", "b", "c", "d"]
    found = quod.sort_by_reversals(start, to=goal, **shape)
    assert len(found.segments) == quod.reversal_distance([3, -1, 4, 2], **shape)
    assert quod.check_reversals(start, found.segments, to=goal, **shape)
    assert quod.reversal_distance(found.permutation, to=goal, signed=True, **shape) == 0
    assert "−a" in drawn_text(found)


def test_checks_know_rings_and_stacks():
    assert quod.check_reversals([-4, 2, 3, -1], [(3, 0)], circular=True)
    assert not quod.check_reversals([-4, 2, 3, -1], [(3, 0)])
    assert "top" in quod.check_reversals([1, 3, 2], [(1, 2)], prefix=True).reason
    assert quod.sort_by_reversals([30, 20, 10], to=[10, 20, 30]).permutation == [10, 20, 30]
