"""Each feature as the command and Python ask it, on an input made from a size and a seed."""

import functools
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import ROOT, SCRATCH, backtrail, output

ONE: Any = {"threads": 1}


@dataclass
class Case:
    size: str
    arguments: list[object]
    python: Callable[[], object]
    read: Callable[[Any, Any], object]
    """What `python` should return, from the command's last solution and its closing line."""


def package() -> Any:
    import backtrail

    return backtrail


def generated(name: str, *arguments: object) -> Path:
    output(*backtrail("generate", *arguments, "-o", file := SCRATCH / f"survey-{name}"))
    return file


def counted(size: str, arguments: list[object], puzzle: Any) -> Case:
    def read(_: Any, closing: Any) -> int:
        return int(closing["count"])

    return Case(size, [*arguments, "--count"], lambda: puzzle.count(**ONE), read)


def listed(size: str, arguments: list[object], puzzle: Any, limit: int) -> Case:
    def length(solutions: Iterable[object]) -> int:
        return sum(1 for _ in solutions)

    return Case(
        f"{size}, the first {limit:,}",
        [*arguments, "--all", "--limit", limit],
        lambda: length(puzzle.solutions(limit)),
        lambda _, closing: int(closing.get("count") or closing["at_least"]),
    )


def one_board(size: str, arguments: list[object], queens: Any) -> Case:
    return Case(size, arguments, lambda: queens.first(**ONE), lambda line, _: line["queens"])


def place_queens(n: int, seed: int) -> Case:
    return one_board(f"{n:,}", ["queens", n], package().Queens(n))


def complete_queens(n: int, seed: int) -> Case:
    draw, file = random.Random(seed).random, SCRATCH / "survey-board.txt"
    file.write_text("\n".join("".join(".x"[draw() < 0.2] for _ in range(n)) for _ in range(n)))
    return one_board(
        f"{n}², a fifth blocked", ["queens", "--board", file], package().Queens.read(file)
    )


def count_queens(n: int, seed: int) -> Case:
    return counted(str(n), ["queens", n], package().Queens(n))


def list_queens(limit: int, seed: int) -> Case:
    return listed("15", ["queens", 15], package().Queens(15), limit)


def trace_queens(n: int, seed: int) -> Case:
    page = SCRATCH / "survey.html"
    return Case(
        f"{n} queens",
        ["queens", n, "--all", "--explore", page],
        lambda: package().Queens(n).explore(**ONE).complete,
        lambda _, closing: closing["status"] == "solved",
    )


def phrase(letters: int, seed: int) -> tuple[str, list[object], Any]:
    """Words of the built-in dictionary with this many letters in all."""
    entries = (ROOT / "crates/backtrail/data/english.tsv").read_text().splitlines()
    words = [word for entry in entries if (word := entry.split("\t")[0]).isalpha()]
    sample = functools.partial(random.Random(seed).sample, words, -(-letters // 8))
    text = next(" ".join(words) for words in iter(sample, None) if len("".join(words)) == letters)
    return f"{letters} letters", ["anagram", text], package().Anagrams(text)


def rank_anagrams(letters: int, seed: int) -> Case:
    size, arguments, anagrams = phrase(letters, seed)
    return Case(
        size,
        arguments,
        lambda: anagrams.best(**ONE)[-1:],
        lambda line, _: [line["words"]] if line else [],
    )


def count_anagrams(letters: int, seed: int) -> Case:
    return counted(*phrase(letters, seed))


def list_anagrams(limit: int, seed: int) -> Case:
    return listed(*phrase(22, seed), limit)


def maze(side: int, seed: int, loops: float = 0.05) -> tuple[str, list[object], Any]:
    file = generated("maze.txt", "maze", side, "--loops", loops, "--seed", seed)
    return f"{side}²", ["maze", file], package().Maze.read(file)


def maze_path(side: int, seed: int) -> Case:
    size, arguments, made = maze(side, seed)
    return Case(
        size, arguments, lambda: len(made.shortest_path(**ONE)) - 1, lambda line, _: line["length"]
    )


def maze_distances(side: int, seed: int) -> Case:
    import numpy

    size, arguments, made = maze(side, seed)
    file, corner = SCRATCH / "survey.npy", (side - 2, side - 2)
    return Case(
        size,
        [*arguments, "--distances", "-o", file],
        lambda: made.distances(**ONE)[corner],
        lambda *_: numpy.load(file)[corner],
    )


def maze_queries(count: int, seed: int) -> Case:
    (size, arguments, made), chance = maze(301, seed), random.Random(seed)
    ends = [",".join(str(chance.randrange(1, 301, 2)) for _ in range(4)) for _ in range(count)]
    (file := SCRATCH / "survey-queries.txt").write_text("\n".join(ends))
    return Case(
        f"{count:,} on {size}",
        [*arguments, "--scenarios", file],
        lambda: made.scenarios(file, **ONE)[-1],
        lambda line, _: line["length"],
    )


def count_paths(side: int, seed: int) -> Case:
    size, arguments, made = maze(side, seed, 0.4)
    return counted(size, arguments, made.paths())


def list_paths(limit: int, seed: int) -> Case:
    size, arguments, made = maze(21, seed, 0.4)
    return listed(size, arguments, made.paths(), limit)


def graph(vertices: int, seed: int) -> tuple[str, list[object], Any]:
    chance = min(1, 16 / vertices)
    file = generated("graph.txt", "graph", "random", vertices, "-p", chance, "--seed", seed)
    return f"{vertices:,} vertices", ["graph", file, "--from", 0], package().Graph.read(file)


def graph_path(vertices: int, seed: int) -> Case:
    size, arguments, made = graph(vertices, seed)
    return Case(
        size,
        [*arguments, "--to", 1],
        lambda: made.shortest_path("0", "1", **ONE),
        lambda line, _: line["path"],
    )


def graph_distances(vertices: int, seed: int) -> Case:
    size, arguments, made = graph(vertices, seed)
    last = made.vertices[-1]
    return Case(
        size,
        arguments,
        lambda: made.distances("0", **ONE).distances[last],
        lambda line, _: line["distance"],
    )


def universe(side: int, seed: int, gold: int, silver: int) -> tuple[str, list[object], Any]:
    file = generated("universe.txt", "universe", side, side, "--seed", seed)
    purse = ["--gold", gold, "--silver", silver] if gold else []
    return (
        f"{side}²",
        ["escape", file, *purse],
        package().Universe.read(file).escape(None, gold, silver),
    )


def gold_left(size: str, arguments: list[object], ask: Any) -> Case:
    return Case(
        size,
        arguments,
        lambda: getattr(ask(**ONE), "gold", None),
        lambda line, _: line and line["gold"],
    )


def way_out(side: int, seed: int) -> Case:
    size, arguments, escape = universe(side, seed, side, side)
    return gold_left(size, arguments, escape.first)


def most_gold(side: int, seed: int) -> Case:
    size, arguments, escape = universe(side, seed, 5, side)
    return gold_left(size, [*arguments, "--max-gold"], escape.max_gold)


def fewest_bars(side: int, seed: int) -> Case:
    size, arguments, escape = universe(side, seed, 0, 0)
    return Case(
        size,
        [*arguments, "--min-bars"],
        lambda: sum(escape.min_bars(**ONE)[-2:]),
        lambda line, _: line["bars"],
    )


def list_ways_out(limit: int, seed: int) -> Case:
    return listed(*universe(10, seed, 6, 6), limit)


# Where the job is linear, the last size is ten times the middle one.
FEATURES: dict[str, tuple[Callable[[int, int], Case], list[int]]] = {
    "place queens": (place_queens, [8, 100_000, 1_000_000]),
    "complete queens": (complete_queens, [12, 316, 1000]),
    "count queens": (count_queens, [8, 15, 17]),
    "list queens": (list_queens, [10, 100_000, 1_000_000]),
    "rank anagrams": (rank_anagrams, [8, 20, 40]),
    "count anagrams": (count_anagrams, [8, 20, 28]),
    "list anagrams": (list_anagrams, [10, 100_000, 1_000_000]),
    "a maze's path": (maze_path, [11, 1001, 3163]),
    "a maze's distances": (maze_distances, [11, 1001, 3163]),
    "a maze's queries": (maze_queries, [10, 1000, 10_000]),
    "count paths": (count_paths, [7, 21, 31]),
    "list paths": (list_paths, [10, 10_000, 100_000]),
    "a graph's path": (graph_path, [20, 50_000, 500_000]),
    "a graph's distances": (graph_distances, [20, 50_000, 500_000]),
    "a way out": (way_out, [5, 1000, 3163]),
    "the fewest bars": (fewest_bars, [5, 1000, 3163]),
    "the most gold": (most_gold, [5, 100, 316]),
    "list ways out": (list_ways_out, [10, 10_000, 100_000]),
    "the explorer": (trace_queens, [4, 8, 12]),
}
