"""Prints the size of a largest independent set of a PACE graph, then the solver's own seconds.

One worker with the full linear relaxation is CP-SAT's best setting on these graphs.
"""

import sys
from pathlib import Path

from ortools.sat.python import cp_model  # type: ignore[import-not-found,unused-ignore]

size, *edges = (line.split() for line in Path(sys.argv[1]).read_text().splitlines())
model = cp_model.CpModel()
chosen = [model.new_bool_var(str(vertex)) for vertex in range(int(size[2]))]
for one, other in edges:
    model.add_at_most_one(chosen[int(one) - 1], chosen[int(other) - 1])
model.maximize(sum(chosen))
solver = cp_model.CpSolver()
solver.parameters.num_workers = 1
solver.parameters.linearization_level = 2
if solver.solve(model) != cp_model.OPTIMAL:
    sys.exit("no proof")
print(round(solver.objective_value))
print(solver.wall_time)
