"""Recurrences along a strip."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, SupportsIndex

from . import _quod
from ._boards import Shape
from ._inputs import Limits

if TYPE_CHECKING:
    from collections.abc import Sequence

    from typing_extensions import Unpack

    from ._place import Wrap


@dataclass(frozen=True)
class Recurrence:
    """a(n) = coefficients[0]·a(n - 1) + coefficients[1]·a(n - 2) + …, for n >= `holds_from`.

    `first_terms` are the counts below that n, and `series` is the generating function.
    """

    coefficients: list[int]
    first_terms: list[int]
    series: str
    _explanation: str = field(repr=False, compare=False)

    @property
    def order(self) -> int:
        """How many coefficients there are. No recurrence has fewer."""
        return len(self.coefficients)

    @property
    def holds_from(self) -> int:
        """The least n from which it holds."""
        return len(self.first_terms)

    def explain(self) -> str:
        """Why it holds for every later n."""
        return self._explanation


def strip(sides: Sequence[SupportsIndex | None]) -> tuple[Shape, int]:
    """One row of the strip, and the axis along which it grows."""
    varying = [axis for axis, side in enumerate(sides) if side is None]
    if len(varying) != 1 or len(sides) not in (2, 3):
        raise ValueError("a strip has one side None, which is n, as in (3, None)")
    return Shape(tuple(1 if side is None else side for side in sides)), varying[0]


def recurrence_of(problem: _quod.Problem, axis: int, limits: Limits) -> Recurrence:
    signed, first_terms, series, explanation = problem.recurrence(axis, limits)
    coefficients = [-size if is_negative else size for is_negative, size in signed]
    return Recurrence(coefficients, first_terms, series, explanation)


def placement_recurrence(
    piece: str,
    sides: Sequence[SupportsIndex | None],
    k: SupportsIndex | Literal["total"] = "total",
    *,
    wrap: Wrap | None = None,
    **limits: Unpack[Limits],
) -> Recurrence:
    """The least linear recurrence of the counts on a strip, proven. The side that is None is n.

    >>> placement_recurrence("king", (2, None)).coefficients
    [1, 2]
    """
    shape, axis = strip(sides)
    return recurrence_of(_quod.Problem(piece, shape, k, None, wrap, False, (), None), axis, limits)
