"""The Python package beside plain recursion, beside Python's own path finders, and on Dask."""

import functools
import timeit
from collections.abc import Callable, Iterator
from typing import Any

from areas.maze import walls_of
from harness import ROOT, Row, agree, race, timed

PEERS = [f"{ROOT}[dask]", "scipy", "pyastar2d", "dijkstra3d"]


def own_problem() -> Row:
    """The same methods, called by the engine and by a recursion written for them."""
    import backtrail as bt

    class Queens(bt.Problem):
        def root(self) -> Any:
            return 0, 0, 0

        def is_solution(self, state: Any) -> bool:
            return bool(state[0] == 1023)

        def choices(self, state: Any) -> list[int]:
            attacked = state[0] | state[1] | state[2]
            return [bit for bit in (1, 2, 4, 8, 16, 32, 64, 128, 256, 512) if not attacked & bit]

        def choose(self, state: Any, bit: int) -> Any:
            return state[0] | bit, (state[1] | bit) << 1, (state[2] | bit) >> 1

    def below(state: Any) -> int:
        if queens.is_solution(state):
            return 1
        total = 0
        for choice in queens.choices(state):
            total += below(queens.choose(state, choice))
        return total

    queens = Queens()
    times = race(
        lambda: timed(lambda: agree(below(queens.root()), 724)),
        lambda: timed(lambda: agree(queens.count(), 724)),
    )
    return Row("count 10 queens written in Python", "recursion", *times, goal=1)


def tiny() -> Iterator[Row]:
    import backtrail as bt

    maze, graph, queens = bt.Maze([[0] * 4] * 4), bt.Graph.cycle(8), bt.Queens(4)
    cells = [[bt.EMPTY, bt.GOLD], [bt.BOMB, bt.ESCAPE]]
    universe = bt.Universe(2, (2, 2), cells)
    queries: dict[str, Callable[[], object]] = {
        "a path in a 4 × 4 maze": lambda: maze.shortest_path((0, 0), (3, 3)),
        "a path in a graph of 8": lambda: graph.shortest_path(0, 4),
        "the first board of 4 queens": queens.first,
        "a way out of a 2 × 2 universe": lambda: universe.find_escape_path((0, 0), 1, 0),
    }
    for case, query in queries.items():
        yield Row(case, "5 µs", 5e-6, min(timeit.repeat(query, number=2000)) / 2000, goal=1)


def from_array(name: str, share: float | None) -> Row:
    """Everything from the same array of walls, conversions included."""
    import backtrail as bt
    import dijkstra3d
    import numpy
    import pyastar2d

    walls, start, target = walls_of((2001, 2001), share), (1, 1), (1999, 1999)
    right = len(bt.Maze(walls).shortest_path(start, target) or ())

    def weights() -> Any:
        return numpy.where(walls, numpy.float32("inf"), numpy.float32(1))

    def measure(solve: Callable[[], Any]) -> float:
        return timed(lambda: agree(right, len(solve())))

    peers: dict[str, Callable[[], Any]] = {
        "pyastar2d": lambda: pyastar2d.astar_path(weights(), start, target),
        "dijkstra3d": lambda: dijkstra3d.binary_dijkstra(
            ~walls, start, target, connectivity=4, background_color=0
        ),
    }
    ours = functools.partial(
        measure, lambda: bt.Maze(walls).shortest_path(start, target, threads=1)
    )
    races = {
        peer: race(functools.partial(measure, solve), ours, 1) for peer, solve in peers.items()
    }
    peer = min(races, key=races.__getitem__)
    return Row(f"from an array: {name} 2001²", peer, *races[peer], goal=2)


def on_dask(workers: int) -> float:
    import backtrail as bt
    from distributed import Client, LocalCluster

    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, **settings) as cluster, Client(cluster) as client:
        executor = client.get_executor()
        bt.Queens(12).count(executor=executor, shards=8)
        return timed(lambda: agree(bt.Queens(20).count(executor=executor), 39029188884))


def rows() -> Iterator[Row]:
    yield own_problem()
    yield from tiny()
    for name, share in ("open", 0), ("25% walls", 0.25), ("perfect", None):
        yield from_array(name, share)
    yield Row("count 20 queens on two Dask workers", "one", on_dask(1), on_dask(2), goal=1.8)
