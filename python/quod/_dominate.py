"""Placements that leave no free square both empty and unattacked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, SupportsIndex, Union, overload

from . import _quod
from ._boards import Board, Options
from ._inputs import Limits
from ._place import Placement, Squares, Wrap, _Posed
from ._results import Check
from ._strips import Recurrence, recurrence_of, strip

if TYPE_CHECKING:
    from typing_extensions import Unpack

Counted = Union[SupportsIndex, Literal["total", "min"]]
Pieces = Union[Counted, Literal["least"]]


class Terms(Options, total=False):
    """The keywords that every question about domination takes."""

    guarded: bool
    independent: bool
    wrap: Wrap | None
    required: Squares


def _pose(
    piece: str,
    board: Board,
    k: Pieces | None,
    terms: Terms,
    mod: SupportsIndex | None = None,
    distinct: bool = False,
    method: str | None = None,
) -> _Posed:
    """It takes its own keywords out of `terms`, and leaves the limits."""
    kind = (terms.pop("guarded", False), terms.pop("independent", False))
    wrap, required = terms.pop("wrap", None), terms.pop("required", ())
    return _Posed(
        piece,
        board,
        k,
        terms,
        wrap=wrap,
        required=required,
        mod=mod,
        distinct=distinct,
        method=method,
        domination=kind,
    )


@overload
def dominate(
    piece: str,
    board: Board,
    k: Counted,
    *,
    mod: SupportsIndex | None = None,
    distinct: bool = False,
    method: str | None = None,
    **terms: Unpack[Terms],
) -> int: ...


@overload
def dominate(
    piece: str,
    board: Board,
    k: Literal["least"],
    *,
    method: str | None = None,
    **terms: Unpack[Terms],
) -> int | None: ...


@overload
def dominate(
    piece: str,
    board: Board,
    k: None = None,
    *,
    mod: SupportsIndex | None = None,
    distinct: bool = False,
    method: str | None = None,
    **terms: Unpack[Terms],
) -> list[int]: ...


def dominate(
    piece: str,
    board: Board,
    k: Pieces | None = None,
    *,
    mod: SupportsIndex | None = None,
    distinct: bool = False,
    method: str | None = None,
    **terms: Unpack[Terms],
) -> int | list[int] | None:
    """Counts the ways to place `k` pieces so that every free square holds one or is attacked.

    `k` is a number, "total" for any number, "least" for how few will do (None if no number will),
    "min" for the ways with that few, or None for a list of the counts of 0, 1, 2, … pieces.

    With `guarded` every piece must be attacked too, and with `independent` none may be. The
    pieces, the boards and the other keywords are those of `place`.

    >>> dominate("queen", 8, "least"), dominate("queen", 8, "min")
    (5, 4860)
    """
    return _pose(piece, board, k, terms, mod, distinct, method).answer(terms)


def explain_dominate(
    piece: str,
    board: Board,
    k: Pieces | None = None,
    *,
    mod: SupportsIndex | None = None,
    distinct: bool = False,
    method: str | None = None,
    **terms: Unpack[Terms],
) -> str:
    """The reasoning behind the answer of `dominate`, which is found again for it."""
    return _pose(piece, board, k, terms, mod, distinct, method).problem.explain(terms)


def find_domination(
    piece: str, board: Board, k: Pieces = "least", **terms: Unpack[Terms]
) -> Placement | None:
    """One dominating placement, by default of the fewest pieces, or None. It counts nothing.

    >>> find_domination("king", 3)
    ((1, 1),)
    """
    return _pose(piece, board, k, terms).find(terms)


def dominations(
    piece: str,
    board: Board,
    k: Counted | None = None,
    *,
    distinct: bool = False,
    **terms: Unpack[Terms],
) -> Iterator[Placement]:
    """The placements that `dominate` counts, each found when it is asked for.

    >>> sorted(dominations("wazir", (1, 3), independent=True))
    [((0, 0), (0, 2)), ((0, 1),)]
    """
    posed = _pose(piece, board, k, terms, distinct=distinct)
    return (posed.placement(squares) for squares in posed.problem.placements(terms))


def check_domination(piece: str, board: Board, squares: Squares, **terms: Unpack[Terms]) -> Check:
    """Whether pieces on these squares dominate the board. If not, the witness shows where.

    >>> check_domination("rook", 3, [(0, 0), (1, 1)]).witness
    [(2, 2)]
    """
    return _pose(piece, board, None, terms).check(squares, terms)


def domination_recurrence(
    piece: str,
    sides: Sequence[SupportsIndex | None],
    k: SupportsIndex | Literal["total"] = "total",
    *,
    guarded: bool = False,
    independent: bool = False,
    wrap: Wrap | None = None,
    **limits: Unpack[Limits],
) -> Recurrence:
    """The least linear recurrence of the counts on a strip, proven. The side that is None is n.

    >>> domination_recurrence("wazir", (1, None)).coefficients
    [1, 1, 1]
    """
    shape, axis = strip(sides)
    problem = _quod.Problem(piece, shape, k, None, wrap, False, (), None, (guarded, independent))
    return recurrence_of(problem, axis, limits)
