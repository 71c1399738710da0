"""Graphs."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._edges import from_any
from ._puzzle import Paths, view

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._controls import Controls, File
    from ._notebook import View


class Graph:
    """Vertices of any hashable kind, and edges between them.

    `edges` holds pairs of vertices, or pairs with a weight. It may also be a dict from each vertex
    to its neighbours (or to a dict of their weights), a networkx graph, whose attribute called
    `weight` is read, or a SciPy sparse matrix, whose entries are the weights.
    `weight=None` ignores weights. `vertices` adds isolated ones and sets the order. A graph is
    undirected unless `directed` says otherwise, or it comes from a directed graph or an asymmetric
    matrix.

    >>> Graph([("a", "b"), ("b", "c")]).shortest_path("a", "c")
    ['a', 'b', 'c']
    """

    def __init__(
        self,
        edges: Any = (),
        vertices: Iterable[Hashable] = (),
        *,
        directed: bool | None = None,
        weight: str | None = "weight",
    ) -> None:
        self._graph = from_any(edges, vertices, directed, weight)

    @classmethod
    def read(cls, file: File, *, directed: bool = False, weighted: bool | None = None) -> Graph:
        """An edge list, or a CSV, DIMACS or Matrix Market file. Vertices are strings.

        `weighted` settles what an unlabelled third column is, or ignores the weights.
        """
        return cls._of(
            _native.Graph.read(pathlib.Path(file).read_bytes(), os.fspath(file), directed, weighted)
        )

    @classmethod
    def complete(cls, n: int) -> Graph:
        """The vertices 0 to n - 1, with every two joined."""
        return cls._of(_native.Graph.generate("complete", n, 0, 0))

    @classmethod
    def path(cls, n: int) -> Graph:
        """The vertices 0 to n - 1, each joined to the next."""
        return cls._of(_native.Graph.generate("path", n, 0, 0))

    @classmethod
    def cycle(cls, n: int) -> Graph:
        """A path whose last vertex is joined to its first."""
        return cls._of(_native.Graph.generate("cycle", n, 0, 0))

    @classmethod
    def random(cls, n: int, p: float, seed: int = 1) -> Graph:
        """Every two vertices are joined with probability `p`. A seed always gives one graph."""
        return cls._of(_native.Graph.generate("random", n, p, seed))

    @property
    def vertices(self) -> list[Any]:
        """The vertices, in order."""
        return list(self._graph.vertices)

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """Each edge's two ends, and its weight if the graph has weights."""
        (ends, weights), named = self._graph.arrays(), self._graph.vertices.__getitem__
        columns = [map(named, ends[side::2].tolist()) for side in (0, 1)]
        return list(zip(*columns, *([] if weights is None else [weights.tolist()]), strict=True))

    @property
    def directed(self) -> bool:
        """Whether edges lead one way."""
        return self._graph.is_directed()

    def neighbors(self, vertex: Hashable) -> list[Any]:
        """Where the edges from `vertex` lead."""
        return self._graph.neighbors(self._number(vertex))

    def bfs(self, start: Hashable, **controls: Unpack[Controls]) -> SearchTree:
        """Every vertex's predecessor and distance from `start`, in edges whatever they weigh."""
        return self._unweighted.distances(start, **controls)

    def distances(self, start: Hashable, **controls: Unpack[Controls]) -> SearchTree:
        """The same by weight, if the graph has weights."""
        return SearchTree(self, self._graph.distances(self._number(start), controls))

    def shortest_path(
        self, start: Hashable, target: Hashable, **controls: Unpack[Controls]
    ) -> list[Any] | None:
        """The vertices of a path of the least weight, or None if there is no path."""
        return self._graph.shortest_path(self._number(start), self._number(target), controls)

    def paths(
        self, start: Hashable, target: Hashable, *, shortest: bool = False
    ) -> Paths[list[Any]]:
        """The simple paths between two vertices, or only the shortest: to list, count or watch."""
        return Paths(self, self._number(start), self._number(target), shortest)

    def check_path(self, path: Sequence[Hashable], start: Hashable, target: Hashable) -> str | None:
        """None for a simple path from `start` to `target`, or else the first rule broken."""
        for vertex in path:
            if vertex not in self._numbers:
                return f"there is no vertex {vertex!r}"
        return self._graph.check(
            [*map(self._number, path)], self._number(start), self._number(target)
        )

    def trace(
        self, start: Hashable, target: Hashable | None = None, **controls: Unpack[Controls]
    ) -> str:
        """The search for a shortest path, or for every distance, as text."""
        return self._watched(start, target).text(None, controls)

    def tree(
        self,
        start: Hashable,
        target: Hashable | None = None,
        *,
        title: str | None = None,
        **controls: Unpack[Controls],
    ) -> View:
        """That search's tree, as a picture."""
        return self._view(False, start, target, title, controls)

    def explore(
        self,
        start: Hashable,
        target: Hashable | None = None,
        *,
        title: str | None = None,
        **controls: Unpack[Controls],
    ) -> View:
        """That search as a page to step through."""
        return self._view(True, start, target, title, controls)

    def __len__(self) -> int:
        return len(self._graph.vertices)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._graph.vertices)

    def __contains__(self, vertex: Hashable) -> bool:
        return vertex in self._numbers

    def __str__(self) -> str:
        lines = (
            f"{vertex}: {', '.join(map(str, self.neighbors(vertex)))}"
            for vertex in self._graph.vertices
        )
        return "\n".join(line.rstrip() for line in lines)

    def __repr__(self) -> str:
        return f"<{'directed ' if self.directed else ''}Graph of {len(self)} vertices>"

    def __getstate__(self) -> Any:
        ends, weights = self._graph.arrays()
        return self._graph.vertices, ends.reshape(-1, 2), weights, self.directed

    def __setstate__(self, state: Any) -> None:
        self._graph = _native.Graph.from_arrays(*state)

    @classmethod
    def _of(cls, native: _native.Graph) -> Graph:
        self = cls.__new__(cls)
        self._graph = native
        return self

    @cached_property
    def _numbers(self) -> dict[Any, int]:
        return dict(zip(self._graph.vertices, range(len(self)), strict=True))

    def _number(self, vertex: Hashable) -> int:
        # Where vertices are their own numbers, a query needs no table of them.
        vertices = self._graph.vertices
        if type(vertex) is int and 0 <= vertex < len(vertices) and vertices[vertex] == vertex:
            return vertex
        try:
            return self._numbers[vertex]
        except KeyError:
            raise ValueError(f"there is no vertex {vertex!r}") from None

    @cached_property
    def _unweighted(self) -> Graph:
        if not self._graph.is_weighted():
            return self._of(self._graph)
        vertices, ends, _, directed = self.__getstate__()
        return self._of(_native.Graph.from_arrays(vertices, ends, None, directed))

    def _paths(
        self, start: int, target: int, shortest: bool
    ) -> tuple[_native.Job, _native.Watched]:
        return self._graph.paths(start, target, shortest)

    def _view(
        self,
        page: bool,
        start: Hashable,
        target: Hashable | None,
        title: str | None,
        controls: Controls,
    ) -> View:
        return view(
            self._watched(start, target),
            page,
            title or f"Shortest paths from {start}",
            None,
            controls,
        )

    def _watched(self, start: Hashable, target: Hashable | None) -> _native.Watched:
        return self._graph.watched(
            self._number(start), None if target is None else self._number(target)
        )


class ByVertex(Mapping[Any, Any]):
    """A mapping whose values are looked up when they are wanted."""

    def __init__(self, graph: Graph, value: Callable[[int], Any]) -> None:
        self._graph, self._value = graph, value

    def __getitem__(self, vertex: Hashable) -> Any:
        try:
            return self._value(self._graph._number(vertex))
        except ValueError:
            raise KeyError(vertex) from None

    def __iter__(self) -> Iterator[Any]:
        return iter(self._graph)

    def __len__(self) -> int:
        return len(self._graph)

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class SearchTree:
    """The shortest paths from one vertex.

    distances, predecessors: mappings by vertex, with None where there is no such thing.
    """

    def __init__(self, graph: Graph, found: _native.Distances) -> None:
        vertices, weighted = graph._graph.vertices, graph._graph.is_weighted()

        def distance(vertex: int) -> float | None:
            length = found.distance(vertex)
            return length if weighted or length is None else int(length)

        def predecessor(vertex: int) -> Any:
            before = found.predecessor(vertex)
            return None if before is None else vertices[before]

        self._array, self._weighted = found.array, weighted
        self.distances: Mapping[Any, float | None] = ByVertex(graph, distance)
        self.predecessors: Mapping[Any, Any] = ByVertex(graph, predecessor)

    def array(self) -> NDArray[Any]:
        """The distances in the order of the graph's vertices, with -1 where unreachable."""
        return self._array().astype("f8" if self._weighted else "i4")

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_array": self._array().copy}
