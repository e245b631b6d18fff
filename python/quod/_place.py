"""Placements of identical pieces that do not attack each other."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, Union, overload

from . import _quod
from ._inputs import Limits, listed, ordered, plain
from ._results import Check, proven

if TYPE_CHECKING:
    from typing_extensions import Unpack

Board = Union[SupportsIndex, str, Iterable[Any]]
Pieces = Union[SupportsIndex, Literal["total", "most", "max"]]
Squares = Iterable[Iterable[SupportsIndex]]
Wrap = Literal["torus", "cylinder"]


class Placement(tuple[tuple[int, int], ...]):
    """The `(row, column)` of each piece, row by row: a tuple that can draw itself."""

    _problem: _quod.Problem

    def svg(self) -> str:
        """A picture of the board with its attacked squares, as SVG text."""
        return self._problem.drawing(self).svg()

    def explain(self) -> str:
        """How the placement is checked."""
        return self._problem.drawing(self).explain()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


def read_board(board: Any) -> Any:
    """A side, two sides, a built-in form, or rows. A drawing becomes its rows."""
    if isinstance(board, str):
        if "\n" not in board and not board.startswith((".", "#")):
            return board
        return ["".join(line.split()) for line in board.splitlines() if line.strip()]
    board = plain(board)
    return board if isinstance(board, tuple) or not hasattr(board, "__iter__") else list(board)


def _placement(problem: _quod.Problem, squares: list[tuple[int, int]]) -> Placement:
    placement = Placement(squares)
    placement._problem = problem
    return placement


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
    **limits: Unpack[Limits],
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
    **limits: Unpack[Limits],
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
    **limits: Unpack[Limits],
) -> int | list[int]:
    """Counts the ways to place `k` pieces so that none attacks another.

    `piece` is a name such as "queen", "leaper:1,3" or "rook+knight". `board` is a side, a tuple
    `(rows, columns)`, "ferrers:1,2,4", or rows of squares: 1 or "." is free, 0 or "x" is a hole,
    and "#" is a wall. `k` is a number, "total" for any number, "most" for how many fit, "max" for
    the ways to fit that many, or None for a list of the counts of 0, 1, 2, … pieces.

    `mod` reduces the counts, `wrap` joins edges of the board, `distinct` counts symmetric
    placements once, and each `required` square must hold a piece.

    >>> place("king", (2, 3))
    [1, 6, 4]
    """
    problem = _quod.Problem(piece, read_board(board), k, mod, wrap, distinct, required, method)
    if problem.asks_most:
        pieces, squares, ending = problem.most(limits)
        proven(_placement(problem, squares or []), ending)
        return pieces
    return problem.answer(limits)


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
    **limits: Unpack[Limits],
) -> str:
    """The reasoning behind the count of `place`, which is made again for it."""
    problem = _quod.Problem(piece, read_board(board), k, mod, wrap, distinct, required, method)
    return problem.explain(limits)


def placements(
    piece: str,
    board: Board,
    k: Pieces | None = None,
    *,
    wrap: Wrap | None = None,
    distinct: bool = False,
    required: Squares = (),
    **limits: Unpack[Limits],
) -> Iterator[Placement]:
    """The placements that `place` counts, each found when it is asked for.

    >>> next(placements("queen", 4, 4))
    ((0, 1), (1, 3), (2, 0), (3, 2))
    """
    problem = _quod.Problem(piece, read_board(board), k, None, wrap, distinct, required, None)
    return (_placement(problem, squares) for squares in problem.placements(limits))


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
    **limits: Unpack[Limits],
) -> Iterator[Placement]:
    """Independent, exactly uniform draws from the placements that `place` counts.

    A `seed` gives the same draws on every platform, and on the command line.
    """
    problem = _quod.Problem(piece, read_board(board), k, None, wrap, distinct, required, None)
    if seed is None:
        seed = int.from_bytes(os.urandom(8), "little")
    return (_placement(problem, squares) for squares in problem.samples(samples, seed, limits))


def check_placement(
    piece: str,
    board: Board,
    squares: Squares,
    *,
    wrap: Wrap | None = None,
    required: Squares = (),
    **limits: Unpack[Limits],
) -> Check:
    """Whether pieces on these squares are a non-attacking placement that takes the `required` ones.

    >>> check_placement("rook", 3, [(0, 0), (0, 2)]).witness
    [(0, 0), (0, 2)]
    """
    problem = _quod.Problem(piece, read_board(board), None, None, wrap, False, required, None)
    pairs = [ordered(square, "a square") for square in listed(squares, "the squares")]
    reason, witness = problem.conflict(pairs, limits) or (None, None)
    return Check(problem.drawing(pairs), reason is None, reason, witness)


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
