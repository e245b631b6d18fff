"""What users have, as plain values. NumPy and NetworkX are recognised, but never imported."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import partial
from typing import Any, SupportsIndex, TypedDict, Union

from . import _quod

GraphLike = Union[SupportsIndex, str, bytes, Iterable[Any]]


class Limits(TypedDict, total=False):
    """The keywords that every solver takes."""

    threads: int | None
    timeout: float | None
    max_memory: int | str | None


def plain(values: Any) -> Any:
    """An array as nested lists, and anything else as it is."""
    return values.tolist() if hasattr(values, "tolist") else values


def listed(values: Any, what: str) -> list[Any]:
    """A new list. A string is refused, since its letters are seldom what was meant."""
    if type(values) is list:
        return values.copy()
    if isinstance(values, (str, bytes)) or not hasattr(values, "__iter__"):
        raise TypeError(f"{what} must be a list, not {type(values).__name__}")
    return list(plain(values))


def ordered(values: Any, what: str) -> list[Any]:
    """Like `listed`, where order and repeats matter, so that a set or a dict is a mistake."""
    if type(values) is not list and isinstance(values, (AbstractSet, Mapping)):
        raise TypeError(f"{what} must be a list, not {type(values).__name__}")
    return listed(values, what)


class Graph:
    """A graph in the library's numbers, and the way to and from the user's own labels.

    `directed` is how to read edges that do not say so themselves. `oriented` gives a built-in
    form directions.
    """

    def __init__(self, graph: Any, *, directed: bool, oriented: bool = False) -> None:
        self.labels: Sequence[Any]
        self._build: Callable[[], _quod.Graph]
        self._numbers: dict[Hashable, int] | None = None
        if isinstance(graph, (str, bytes)) or not hasattr(graph, "__iter__"):
            form = graph.decode("latin-1") if isinstance(graph, bytes) else graph
            self._build = partial(_oriented if oriented else _quod.Graph.built_in, form)
            self.labels = range(self.native().vertices)
            return
        vertices: Iterable[Hashable]
        edges: Iterable[Any]
        if hasattr(graph, "nodes") and hasattr(graph, "is_directed"):
            vertices, edges, directed = graph.nodes, graph.edges(), graph.is_directed()
        # A NetworkX view of edges is a mapping too, but also a set.
        elif isinstance(graph, Mapping) and not isinstance(graph, AbstractSet):
            vertices = graph
            edges = ((u, v) for u in graph for v in listed(graph[u], "a vertex's neighbours"))
        else:
            vertices, edges = (), map(_edge, plain(graph))
        numbers = {vertex: number for number, vertex in enumerate(vertices)}
        number = numbers.setdefault
        pairs = [(number(u, len(numbers)), number(v, len(numbers))) for u, v in edges]
        self.labels, self._numbers = list(numbers), numbers
        self._build = partial(_quod.Graph, [str(label) for label in numbers], pairs, directed)

    def native(self) -> _quod.Graph:
        """It is built when needed, so that a result which keeps this graph can be pickled."""
        return self._build()

    def numbers(self, labels: Iterable[Any], what: str) -> list[int]:
        return [self._number(label) for label in listed(labels, what)]

    def named(self, numbers: Iterable[int]) -> list[Any]:
        return list(numbers if self._numbers is None else map(self.labels.__getitem__, numbers))

    def _number(self, label: Any) -> int:
        if self._numbers is not None:
            if label in self._numbers:
                return self._numbers[label]
        elif 0 <= operator.index(label) < len(self.labels):
            return operator.index(label)
        raise ValueError(f"the graph has no vertex {label!r}")


def _oriented(form: Any) -> _quod.Graph:
    return _quod.Graph.built_in(form).oriented()


def _edge(edge: Any) -> list[Any]:
    ends = listed(edge, "an edge")
    if len(ends) != 2:
        raise ValueError(f"an edge has two ends, but one has {len(ends)}; give a list of pairs")
    return ends
