"""Graphs from the forms that Python programs keep them in."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

from . import _native
from ._fingerprint import in_order


def from_any(
    edges: Any, vertices: Iterable[Hashable], directed: bool | None, weight: str | None
) -> _native.Graph:
    if isinstance(edges, str | os.PathLike):
        raise TypeError("edges must be a list of pairs; for a file, use Graph.read")
    if hasattr(edges, "tocoo"):
        return from_matrix(edges, tuple(vertices), directed, weight is not None)
    if hasattr(edges, "is_directed"):
        network, vertices = edges, [*vertices, *edges.nodes]
        directed = network.is_directed() if directed is None else directed
        edges = (
            edge if edge[2] is not None else edge[:2]
            for edge in network.edges(data=weight or "", default=None)
        )
        if directed and not network.is_directed():
            edges = [way for edge in edges for way in (edge, (edge[1], edge[0], *edge[2:]))]
    elif isinstance(edges, Mapping) and all(map(is_neighbors, edges.values())):
        vertices, edges = [*vertices, *edges], from_neighbors(edges)
    elif hasattr(edges, "tolist"):
        if edges.ndim == 2 and edges.shape[0] == edges.shape[1] > 0:
            raise ValueError(
                "a square array could be edges or a matrix; "
                "pass array.tolist() or scipy.sparse.csr_array(array)"
            )
        edges = edges.tolist()
    if weight is None:
        edges = (edge[:2] for edge in edges)
    return _native.Graph(edges, vertices, bool(directed))


def is_neighbors(value: Any) -> bool:
    return isinstance(value, list | tuple | set | frozenset | Mapping)


def from_neighbors(lists: Mapping[Any, Any]) -> Iterator[tuple[Any, ...]]:
    for vertex, near in lists.items():
        if isinstance(near, Mapping):
            yield from ((vertex, other, weight) for other, weight in near.items())
        else:
            ordered = in_order(near) if isinstance(near, set | frozenset) else near
            yield from ((vertex, other) for other in ordered)


def from_matrix(
    matrix: Any, vertices: tuple[Any, ...], directed: bool | None, weighted: bool
) -> _native.Graph:
    import numpy

    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"a graph's matrix is square, not {matrix.shape}")
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"a graph's matrix holds real numbers, not {matrix.dtype}")
    if vertices and not len(vertices) == len(set(vertices)) == matrix.shape[0]:
        raise ValueError(f"the matrix needs {matrix.shape[0]} different vertices")
    rows = matrix.tocsr()
    # As in SciPy's own graph routines, a stored zero is an edge.
    stored = type(rows)((numpy.ones(rows.nnz), rows.indices, rows.indptr), rows.shape)
    symmetric = not directed and (rows != rows.T).nnz == (stored != stored.T).nnz == 0
    entries = rows.tocoo()
    kept = entries.row <= entries.col if symmetric else slice(None)
    ends = numpy.stack([entries.row[kept], entries.col[kept]], axis=1).astype("u4")
    weights = entries.data[kept].astype("f8") if weighted and (entries.data != 1).any() else None
    directed = not symmetric if directed is None else directed
    return _native.Graph.from_arrays(
        vertices or tuple(range(matrix.shape[0])), ends, weights, directed
    )
