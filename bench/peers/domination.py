"""Domination with general tools: domination.py TOOL PIECE SIDE [independent]."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable

ATTACKS: dict[str, Callable[[int, int], bool]] = {
    "wazir": lambda down, across: down + across == 1,
    "king": lambda down, across: max(down, across) == 1,
    "knight": lambda down, across: down * across == 2,
    "queen": lambda down, across: down * across == 0 or down == across,
}


def dominators(piece: str, side: int) -> dict[int, list[int]]:
    """Each square with its attackers and itself. The squares are numbered row by row from 1."""
    squares = dict(enumerate(((row, column) for row in range(side) for column in range(side)), 1))
    return {
        one: [
            other
            for other, there in squares.items()
            if other == one or ATTACKS[piece](abs(row - there[0]), abs(column - there[1]))
        ]
        for one, (row, column) in squares.items()
    }


def graphillion(board: dict[int, list[int]], independent: bool) -> int:
    """Built from the last square up. A set goes once a square can no longer be dominated."""
    setset = importlib.import_module("graphillion").setset
    setset.set_universe(list(board))
    placements = setset([set()])
    for square in reversed(board):
        allowed = placements
        if independent:
            later = [{other} for other in board[square] if other > square]
            allowed = placements.non_supersets(setset(later))
        placements |= allowed.join(setset([{square}]))
        for decided in (target for target in board[square] if board[target][0] == square):
            placements = placements.supersets(setset([{other} for other in board[decided]]))
    return int(placements.len())


def ganak(board: dict[int, list[int]], independent: bool) -> int:
    counter = importlib.import_module("pyganak").Counter()
    counter.add_clauses(list(board.values()))
    if independent:
        counter.add_clauses(
            [[-one, -other] for one in board for other in board[one] if one < other]
        )
    return int(counter.count())


def cpsat(board: dict[int, list[int]], _: bool) -> int:
    """The fewest pieces, with the two subsolvers that prove it soonest."""
    cp_model = importlib.import_module("ortools.sat.python.cp_model")
    model = cp_model.CpModel()
    taken = {square: model.new_bool_var(str(square)) for square in board}
    for squares in board.values():
        model.add_bool_or(taken[square] for square in squares)
    model.minimize(sum(taken.values()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 2
    solver.parameters.num_full_subsolvers = 2
    solver.parameters.subsolvers.extend(["max_lp", "core"])
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit("no proof")
    fewest: int = round(solver.objective_value)
    return fewest


if __name__ == "__main__":
    tool = {"graphillion": graphillion, "ganak": ganak, "cpsat": cpsat}[sys.argv[1]]
    print(tool(dominators(sys.argv[2], int(sys.argv[3])), len(sys.argv) > 4))
