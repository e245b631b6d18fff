"""Placements of identical pieces that do not attack each other."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, Union, overload

from . import _quod
from ._boards import Board, Options, read_board
from ._inputs import Limits
from ._results import Check, proven

if TYPE_CHECKING:
    from typing_extensions import Unpack

Pieces = Union[SupportsIndex, Literal["total", "most", "max"]]
Squares = Iterable[Any]
Wrap = Literal["torus", "cylinder"]


class Placement(tuple[Any, ...]):
    """The `(row, column)` or the vertex of each piece, in order: a tuple that can draw itself."""

    _problem: _quod.Problem
    _squares: list[Any]

    def svg(self) -> str:
        """A picture of the board with its attacked squares, as SVG text."""
        return self._problem.drawing(self._squares).svg()

    def explain(self) -> str:
        """How the placement is checked."""
        return self._problem.drawing(self._squares).explain()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


class _Posed:
    """A problem for the library, and the way back to the user's own squares or vertices."""

    def __init__(
        self,
        piece: str,
        board: Board,
        k: SupportsIndex | str | None,
        options: Options,
        *,
        wrap: Wrap | None,
        required: Squares,
        mod: SupportsIndex | None = None,
        distinct: bool = False,
        method: str | None = None,
        domination: tuple[bool, bool] | None = None,
    ) -> None:
        self.shape = read_board(piece, board, options)
        squares = self.shape.squares(required, "required")
        self.problem = _quod.Problem(
            piece, self.shape, k, mod, wrap, distinct, squares, method, domination
        )

    def placement(self, squares: list[Any]) -> Placement:
        placement = Placement(self.shape.named(squares))
        placement._problem, placement._squares = self.problem, squares
        return placement

    def answer(self, limits: Limits) -> int | list[int] | None:
        if not self.problem.asks_size:
            return self.problem.answer(limits)
        pieces, squares, ending = self.problem.size(limits)
        proven(self.placement(squares), ending)
        return pieces

    def find(self, limits: Limits) -> Placement | None:
        squares, ending = self.problem.find(limits)
        return proven(None if squares is None else self.placement(squares), ending)

    def check(self, squares: Squares, limits: Limits) -> Check:
        coordinates = self.shape.squares(squares, "the squares")
        reason, witness = self.problem.conflict(coordinates, limits) or (None, None)
        if reason is not None and witness is not None:
            witness = self.shape.named(witness)
            reason = reason.format(*map(repr, witness))
        return Check(self.problem.drawing(coordinates), reason is None, reason, witness)


@overload
def place(
    piece: str,
    board: Board,
    k: Pieces,
    *,
    mod: SupportsIndex | None = None,
    wrap: Wrap | None = None,
    distinct: bool = False,
    required: Squares = (),
    method: str | None = None,
    **options: Unpack[Options],
) -> int: ...


@overload
def place(
    piece: str,
    board: Board,
    k: None = None,
    *,
    mod: SupportsIndex | None = None,
    wrap: Wrap | None = None,
    distinct: bool = False,
    required: Squares = (),
    method: str | None = None,
    **options: Unpack[Options],
) -> list[int]: ...


def place(
    piece: str,
    board: Board,
    k: Pieces | None = None,
    *,
    mod: SupportsIndex | None = None,
    wrap: Wrap | None = None,
    distinct: bool = False,
    required: Squares = (),
    method: str | None = None,
    **options: Unpack[Options],
) -> int | list[int]:
    """Counts the ways to place `k` pieces so that none attacks another.

    `piece` is a name such as "queen", "leaper:1,3" or "rook+knight". `board` is a side, a tuple
    `(rows, columns)`, "ferrers:1,2,4", or rows of squares: 1 or "." is free, 0 or "x" is a hole,
    and "#" is a wall. `k` is a number, "total" for any number, "most" for how many fit, "max" for
    the ways to fit that many, or None for a list of the counts of 0, 1, 2, … pieces.

    `mod` reduces the counts, `wrap` joins edges of the board, `distinct` counts symmetric
    placements once, and each `required` square must hold a piece.

    Other boards are a tuple of three sides, "triangle:5", "hexagon:3", and a drawing as in a file.
    `without` lists holes, and `free`, `holes`, `walls` and `pieces` name further marks. The piece
    "graph" takes any graph, counts its independent sets, or with `complement` its cliques, and
    has vertices for squares.

    >>> place("king", (2, 3))
    [1, 6, 4]
    """
    posed = _Posed(
        piece,
        board,
        k,
        options,
        wrap=wrap,
        required=required,
        mod=mod,
        distinct=distinct,
        method=method,
    )
    answer = posed.answer(options)
    assert answer is not None, "some number of pieces always fits"
    return answer


def explain_place(
    piece: str,
    board: Board,
    k: Pieces | None = None,
    *,
    mod: SupportsIndex | None = None,
    wrap: Wrap | None = None,
    distinct: bool = False,
    required: Squares = (),
    method: str | None = None,
    **options: Unpack[Options],
) -> str:
    """The reasoning behind the count of `place`, which is made again for it."""
    posed = _Posed(
        piece,
        board,
        k,
        options,
        wrap=wrap,
        required=required,
        mod=mod,
        distinct=distinct,
        method=method,
    )
    return posed.problem.explain(options)


def find_placement(
    piece: str,
    board: Board,
    k: Pieces = "max",
    *,
    wrap: Wrap | None = None,
    required: Squares = (),
    **options: Unpack[Options],
) -> Placement | None:
    """One checked placement of `k` pieces, or None if there is none. Nothing is counted.

    Where `k` is no number, the placement has as many pieces as fit.

    >>> find_placement("queen", 4, 4, required=[(0, 1)])
    ((0, 1), (1, 3), (2, 0), (3, 2))
    """
    return _Posed(piece, board, k, options, wrap=wrap, required=required).find(options)


def placements(
    piece: str,
    board: Board,
    k: Pieces | None = None,
    *,
    wrap: Wrap | None = None,
    distinct: bool = False,
    required: Squares = (),
    **options: Unpack[Options],
) -> Iterator[Placement]:
    """The placements that `place` counts, each found when it is asked for.

    >>> next(placements("queen", 4, 4))
    ((0, 1), (1, 3), (2, 0), (3, 2))
    """
    posed = _Posed(piece, board, k, options, wrap=wrap, required=required, distinct=distinct)
    return (posed.placement(squares) for squares in posed.problem.placements(options))


def random_placements(
    piece: str,
    board: Board,
    k: Pieces | None = None,
    *,
    samples: SupportsIndex = 1,
    seed: SupportsIndex | None = None,
    wrap: Wrap | None = None,
    distinct: bool = False,
    required: Squares = (),
    **options: Unpack[Options],
) -> Iterator[Placement]:
    """Independent, exactly uniform draws from the placements that `place` counts.

    A `seed` gives the same draws on every platform, and on the command line.
    """
    posed = _Posed(piece, board, k, options, wrap=wrap, required=required, distinct=distinct)
    if seed is None:
        seed = int.from_bytes(os.urandom(8), "little")
    return (posed.placement(squares) for squares in posed.problem.samples(samples, seed, options))


def check_placement(
    piece: str,
    board: Board,
    squares: Squares,
    *,
    wrap: Wrap | None = None,
    required: Squares = (),
    **options: Unpack[Options],
) -> Check:
    """Whether pieces on these squares are a non-attacking placement that takes the `required` ones.

    >>> check_placement("rook", 3, [(0, 0), (0, 2)]).witness
    [(0, 0), (0, 2)]
    """
    return _Posed(piece, board, None, options, wrap=wrap, required=required).check(squares, options)


def placement_formula(
    piece: str,
    k: SupportsIndex,
    *,
    rows: SupportsIndex | None = None,
    columns: SupportsIndex | None = None,
    wrap: Wrap | None = None,
    **limits: Unpack[Limits],
) -> _quod.Formula:
    """The count of `k` pieces as a proven formula in n. A side that is left out is n.

    >>> placement_formula("rook", 2)(8)
    1568
    """
    return _quod.Formula._derive(piece, k, (rows, columns), wrap, limits)


def _restore_formula(text: str) -> _quod.Formula:
    return _quod.Formula._restore(text)
