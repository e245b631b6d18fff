"""Completes n queens with CP-SAT: completion_cpsat.py SIDE ROW,COLUMN …

It prints the placement, then the seconds of the search alone.
"""

import importlib
import os
import sys

if __name__ == "__main__":
    cp_model = importlib.import_module("ortools.sat.python.cp_model")
    side, model = int(sys.argv[1]), cp_model.CpModel()
    columns = [model.new_int_var(1, side, f"row {row}") for row in range(side)]
    for slope in (-1, 0, 1):
        model.add_all_different(column + slope * row for row, column in enumerate(columns))
    for square in sys.argv[2:]:
        row, column = map(int, square.split(","))
        model.add(columns[row - 1] == column)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = os.cpu_count() or 1
    solver.parameters.max_time_in_seconds = 20
    if solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        print(*(f"{row},{solver.value(column)}" for row, column in enumerate(columns, 1)))
    print(solver.wall_time)
