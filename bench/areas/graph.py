"""A random graph of ten million edges, beside the pathfinding crate and SciPy."""

import sys
from collections.abc import Iterator

from areas.maze import best, checked, hops, pathfinding, solve
from harness import SCRATCH, Row, agree, backtrail, output, searched, wall

PEERS = ["numpy", "scipy"]
VERTICES, EDGES = 2**20, 10**7
FROM_TEXT = """
import sys, numpy
from scipy import sparse
tails, heads = numpy.loadtxt(sys.argv[1], numpy.int32, unpack=True)
size = max(tails.max(), heads.max()) + 1
graph = sparse.csr_array((numpy.ones(len(tails)), (tails, heads)), shape=(size, size))
before = sparse.csgraph.breadth_first_order(graph, 0, directed=False)[1]
path = [size - 1]
while path[-1] != 0:
    path.append(before[path[-1]])
print(len(path) - 1)
"""


def distance_to_last(*arguments: object) -> float:
    lines = output(*backtrail(*arguments))
    return float(lines.partition(f"\n{VERTICES - 1}\t")[2].split("\t", 1)[0])


def rows() -> Iterator[Row]:
    import numpy
    from scipy import sparse

    random, last = numpy.random.default_rng(1), VERTICES - 1
    edges = random.integers(VERTICES, size=(EDGES, 2), dtype=numpy.int32)
    file, raw = SCRATCH / "edges.txt", SCRATCH / "edges.bytes"
    file.write_text("".join(map("{}\t{}\n".format, *edges.T.tolist())))
    edges.tofile(raw)
    every: tuple[object, ...] = ("graph", file, "--from", 0)
    right = solve(*every, "--to", last)
    ours = best(lambda: searched(*every, "--to", last), 2)
    theirs = min(pathfinding(right, "graph", raw, 0, last) for _ in range(3))
    yield Row("path, 10 million edges", "pathfinding", theirs, ours, 2)

    agree(distance_to_last(*every), right)
    graph = sparse.csr_array((numpy.ones(EDGES), edges.T), shape=(VERTICES, VERTICES))
    graph = (graph + graph.T).tocsr()
    theirs = checked(
        lambda: sparse.csgraph.breadth_first_order(graph, 0), lambda r: hops(r[1], last), right
    )
    ours = best(lambda: searched(*every), 1)
    yield Row("distances, 10 million edges", "SciPy, order only", theirs, ours, 2)

    peer = (sys.executable, "-c", FROM_TEXT, file)
    agree(right, float(output(*peer)))
    ours = best(lambda: wall(*backtrail(*every, "--to", last)), 1)
    theirs = best(lambda: wall(*peer), 2)
    yield Row("whole process, path, 10 million edges", "NumPy and SciPy", theirs, ours, 4)

    # SciPy would add up the weights of a repeated edge, so there is none.
    arcs = sparse.coo_array(graph)
    kept = random.random(arcs.nnz) < 0.25
    ends, weights = (arcs.row[kept], arcs.col[kept]), random.integers(1, 1000, kept.sum())
    file.write_text("".join(map("{} {} {}\n".format, *(c.tolist() for c in (*ends, weights)))))
    graph = sparse.csr_array((weights.astype(float), ends), shape=(VERTICES, VERTICES))
    every = (*every, "--directed", "--weighted")
    theirs = checked(
        lambda: sparse.csgraph.dijkstra(graph, indices=0, return_predecessors=True),
        lambda found: found[0][last],
        distance_to_last(*every),
    )
    yield Row("distances, 5 million weighted arcs", "SciPy", theirs, searched(*every), 2)
    agree(solve(*every, "--to", last), distance_to_last(*every))
    ours = searched(*every, "--to", last)
    yield Row("path, 5 million weighted arcs", "SciPy, every distance", theirs, ours, 2)
