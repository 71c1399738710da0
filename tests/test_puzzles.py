"""Each puzzle through its Python names."""

import doctest
import importlib
import inspect
import pickle
import pkgutil
import subprocess
import sys
from pathlib import Path

import backtrail as bt
import networkx
import numpy
import pytest
import scipy.sparse
from backtrail import BOMB, EMPTY, ESCAPE, GOLD, SILVER, Universe

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
CELLS = [[ESCAPE, BOMB, EMPTY], [BOMB, EMPTY, GOLD], [EMPTY, SILVER, ESCAPE]]
FIBONACCI_201 = 453973694165307953197296969697410619233826
WORDS = ["bee", "go", "gush", "shrug"]


def test_the_examples_in_the_docs_are_true(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = [module.name for module in pkgutil.iter_modules(bt.__path__, "backtrail.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["backtrail", *names]]
    for page in "docs/python.md", "README.md":
        results.append(doctest.testfile(page, module_relative=False, encoding="utf-8"))
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 25


def test_every_public_name_has_a_docstring():
    for thing in filter(inspect.isclass, (getattr(bt, name) for name in bt.__all__)):
        assert thing.__doc__, thing
        public = [name for name in vars(thing) if not name.startswith("_") and name != "start"]
        assert [name for name in public if not inspect.getdoc(getattr(thing, name))] == [], thing


def test_the_wheel_holds_the_command(tmp_path):
    command = [Path(sys.executable).with_name("backtrail"), "queens"]
    done = subprocess.run([*command, "4"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, (EXAMPLES / "queens-4.first").read_text())
    assert subprocess.run([*command, "3"], capture_output=True).returncode == 1


def test_a_graph_may_be_a_dict_of_neighbours():
    assert str(bt.Graph({"a": {"c", "b"}, "d": []})) == "a: b, c\nd:\nb: a\nc: a"
    assert bt.Graph({0: {1: 5, 2: 1}, 2: {1: 1}}, directed=True).shortest_path(0, 1) == [0, 2, 1]


def test_queens():
    assert list(bt.Queens(4).solutions()) == [[1, 3, 0, 2], [2, 0, 3, 1]]
    assert bt.Queens(4).first().draw() == (EXAMPLES / "queens-4.first").read_text()
    assert bt.Queens(4).trace() == (EXAMPLES / "queens-4.trace").read_text()
    assert (bt.Queens(3).first(), bt.Queens(8, unique=True).count()) == (None, 12)
    assert len(list(bt.Queens(20).solutions(limit=3))) == 3
    assert bt.Queens(board="Q.\n.Q").clash() == ((0, 0), (1, 1))
    assert "diagonal" in bt.Queens(4).check([0, 1, 2, 3])
    assert bt.Queens(numpy.int64(6)).check(numpy.array(bt.Queens(6).first())) is None


def test_anagrams(tmp_path):
    ordered = bt.Anagrams("George Bush", words=WORDS, ordered=True)
    assert (ordered.count(), ordered.first()) == (6, ["bee", "go", "shrug"])
    assert ordered.trace() == (EXAMPLES / "george-bush.trace").read_text()
    both = bt.Dictionary(["bee"]) + bt.Dictionary.read(EXAMPLES / "four-words.txt")
    assert bt.Anagrams("George Bush", both, include="huge", exclude=["go"]).count() == 0
    assert bt.Anagrams("tea", {"eat": 1, "ate": 9}).best() == [["ate"], ["eat"]]
    assert bt.Anagrams("a" * 200, ["a", "aa"], ordered=True).count() == FIBONACCI_201
    assert ordered.check(["bee", "go"]) is not None
    with pytest.raises(ValueError, match=r"lacks \[x\]"):
        bt.LetterInventory("bee") - bt.LetterInventory("ex")


@pytest.mark.parametrize("dtype", [bool, "u1", ">i4", float, object])
def test_a_maze_comes_from_any_array(dtype):
    walls = numpy.array([[0, 1, 0], [0, 1, 0], [0, 0, 0], [1, 1, 0]]).astype(dtype)
    spread = numpy.repeat(walls, 2, axis=1)[:, ::2]
    for array in walls, numpy.asfortranarray(walls), spread, walls.tolist():
        maze = bt.Maze(array, start=(0, 0))
        assert maze.distances().tolist() == [[0, -1, 6], [1, -1, 5], [2, 3, 4], [-1, -1, 5]]


def test_mazes(tmp_path):
    maze = bt.Maze.read(EXAMPLES / "maze.txt")
    path = maze.shortest_path()
    assert maze.draw(path) == (EXAMPLES / "maze.solved").read_text()
    assert maze.check_path(path) is None and maze.check_path(path[1:]) is not None
    assert maze.paths(shortest=True).first() == path
    assert maze.check_path(maze.paths().first()) is None
    assert len(maze.shortest_path(target=[(6, 6), (1, 9)])) == 3
    assert len(maze.prepare().shortest_path((1, 11), (6, 6))) == 25
    assert maze.scenarios([((1, 11), (6, 6)), ((1, 1), (1, 1))]) == [24, 0]
    assert "walk back" in maze.trace()
    assert "A title" in maze.tree(title="A title").text
    maze.save(tmp_path / "maze.png", path, scale=4)
    maze.save_heat_map(tmp_path / "heat.svg")
    assert (tmp_path / "maze.png").read_bytes().startswith(b"\x89PNG")

    cube = bt.Maze(numpy.zeros((2, 2, 2)), (0, 0, 0), (1, 1, 1))
    assert (len(cube.shortest_path()), cube.paths().count()) == (4, 18)
    assert bt.Maze([[0, 7, 0]], wall=7).shortest_path((0, 0), (0, 2)) is None
    open_square = bt.Maze(numpy.zeros((3, 3)), (0, 0), diagonal=True)
    assert open_square.distances()[2, 2] == pytest.approx(8**0.5)


def test_graphs_take_any_hashable_vertices():
    g = bt.Graph([(1, "1"), ("1", (2, 3)), ((2, 3), None)], vertices=["alone"])
    assert g.vertices == ["alone", 1, "1", (2, 3), None]
    assert g.neighbors("1") == [1, (2, 3)]
    assert g.bfs(1).distances == {"alone": None, 1: 0, "1": 1, (2, 3): 2, None: 3}
    assert g.bfs(1).predecessors[(2, 3)] == "1" and "stranger" not in g.bfs(1).distances
    assert g.shortest_path(1, "alone") is None
    assert pickle.loads(pickle.dumps(g.bfs(1))).array().tolist() == [-1, 0, 1, 2, 3]
    stored_zero = scipy.sparse.csr_array(([0.0], ([1], [0])), shape=(2, 2))
    assert bt.Graph(stored_zero).edges == [(1, 0, 0)]
    assert str(bt.Graph.path(3)) == "0: 1\n1: 0, 2\n2: 1"
    assert bt.Graph.complete(9).paths(0, 1).count() == 13700
    assert bt.Graph.random(30, 0.2, seed=1).edges == bt.Graph.random(30, 0.2, seed=1).edges


@pytest.mark.parametrize("directed", [False, True])
def test_graphs_agree_with_networkx_and_scipy(directed):
    network = networkx.gnp_random_graph(14, 0.22, seed=3, directed=directed)
    for a, b in network.edges:
        network.edges[a, b]["weight"] = 1 + (a * b) % 5
    weights = networkx.single_source_dijkstra_path_length(network, 0)
    hops = networkx.single_source_shortest_path_length(network, 0)
    matrix = networkx.to_scipy_sparse_array(network)
    for g in bt.Graph(network), bt.Graph(matrix), pickle.loads(pickle.dumps(bt.Graph(matrix))):
        assert g.directed == directed
        assert g.distances(0).array().tolist() == [weights.get(v, -1) for v in network]
        assert g.bfs(0).distances == {v: hops.get(v) for v in network}
        assert sorted(g.paths(0, 5).solutions()) == sorted(networkx.all_simple_paths(network, 0, 5))


@pytest.mark.parametrize("cells", [CELLS, numpy.array(CELLS), numpy.array(CELLS, "u1", order="F")])
def test_the_universe(cells):
    u = Universe(2, (3, 3), cells)
    assert (u.n, u.dimensions) == (2, (3, 3)) and u.universe is cells
    assert u.does_escape_exist(start=(1, 1), gold=1, silver=0) is True
    assert u.find_escape_path((1, 1), 0, 1) == [(1, 1), (2, 1), (2, 2)]
    assert (u.find_escape_path((1, 1), 0, 0), u.max_gold_obtainable((1, 1), 0, 0)) == (None, -1)
    assert (u.max_gold_obtainable((1, 1), 3, 2), u.min_bars_required((1, 1))) == (4, 1)
    assert u.min_bars_required((0, 2)) == 1
    assert "no better than" in u.escape((1, 1), 3, 2).watch_max_gold(tree=True).text
    assert "walk back" in u.escape((1, 1)).watch_min_bars().text
    assert "bomb" in u.check_path([(1, 1), (0, 1), (0, 0)], (1, 1), 1, 0)
    assert u.escape((1, 1), 0, 2).max_gold()[:4] == ([(1, 1), (2, 1), (2, 2)], [2], 1, 0)
    assert (u.escape((1, 1), 1, 1).count(), u.escape((1, 1), 1, 1).obstacle()) == (2, None)


def test_the_universe_follows_its_attributes():
    u = Universe(1, (3,), [EMPTY, BOMB, ESCAPE])
    assert u.min_bars_required((0,)) == -1
    u.universe[1] = GOLD
    assert u.min_bars_required((0,)) == 1
    u.n, u.dimensions, u.universe = 2, (1, 2), [[EMPTY, ESCAPE]]
    assert u.find_escape_path((0, 0), 0, 0) == [(0, 0), (0, 1)]
    read = Universe.read(EXAMPLES / "universe-1.txt")
    assert (read.universe.tolist(), read.start) == (CELLS, (1, 1))


def test_puzzles_pickle():
    maze = bt.Maze.generate(7, loops=0.5)
    for puzzle in [
        bt.Queens(8, unique=True),
        bt.Queens.read(EXAMPLES / "board.txt"),
        bt.Anagrams("George Bush", bt.Dictionary() + bt.Dictionary(WORDS), max_words=2),
        maze.paths(),
        bt.Maze(maze.walls, maze.start, maze.targets, diagonal=True).paths(shortest=True),
        bt.Graph.cycle(5).paths(0, 2),
        Universe(2, (3, 3), CELLS).escape((1, 1), 1, 1),
    ]:
        solutions = list(puzzle.solutions())
        assert solutions and list(pickle.loads(pickle.dumps(puzzle)).solutions()) == solutions
    assert pickle.loads(pickle.dumps(bt.LetterInventory("Straße"))) == bt.LetterInventory("strasse")


OPEN = bt.Maze([[0, 0], [0, 1]])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: bt.Queens(-1), ValueError, "n cannot be -1"),
        (lambda: bt.Queens(2**80), ValueError, "n cannot be"),
        (lambda: bt.Queens("8"), TypeError, "n cannot be"),
        (lambda: bt.Queens(99).count(), ValueError, "limit is 32"),
        (lambda: bt.Queens(8).count(threads=0), ValueError, "threads"),
        (lambda: bt.Queens(8).count(time_limit=float("nan")), ValueError, "time_limit"),
        (lambda: bt.Queens(8).count(thread=1), TypeError, "thread"),
        (lambda: bt.Queens(8).solutions(limit=0), ValueError, "limit"),
        (lambda: bt.Anagrams("123"), ValueError, "letter"),
        (lambda: bt.Anagrams("tea", words="eat"), TypeError, "Dictionary.read"),
        (lambda: bt.Anagrams("tea", words=[1]), TypeError, "a word"),
        (lambda: bt.Anagrams("tea", max_words=-2), ValueError, "max_words"),
        (lambda: bt.Anagrams("tea").count(checkpoint="x"), ValueError, "plain=True"),
        (lambda: bt.Maze([[0, 2]]), ValueError, "wall="),
        (lambda: bt.Maze([]), ValueError, "no cells"),
        (lambda: bt.Maze("maze.txt"), TypeError, "Maze.read"),
        (lambda: OPEN.shortest_path(), ValueError, "start"),
        (lambda: OPEN.shortest_path((0, 0), (1, 1)), ValueError, "wall"),
        (lambda: OPEN.shortest_path((0, -1), (0, 0)), ValueError, "start"),
        (lambda: OPEN.draw([(0, 0), (5, 5)]), ValueError, "5"),
        (lambda: bt.Graph([(1, 2, -1)]), ValueError, "negative"),
        (lambda: bt.Graph(numpy.ones((3, 3), int)), ValueError, "edges or a matrix"),
        (lambda: bt.Queens(8).count(executor=3), TypeError, "executor"),
        (lambda: bt.Queens(8).explore("x.html"), TypeError, "save"),
        (lambda: bt.Graph("edges.txt"), TypeError, "Graph.read"),
        (lambda: bt.Graph.cycle(10**12), ValueError, "out of range"),
        (lambda: bt.Graph([(1,)]), ValueError, "edge"),
        (lambda: bt.Graph([([], 1)]), TypeError, "unhashable"),
        (lambda: bt.Graph(scipy.sparse.csr_array((2, 3))), ValueError, "square"),
        (lambda: bt.Graph.path(2).bfs(7), ValueError, "no vertex 7"),
        (lambda: bt.Graph.complete(10**9), ValueError, "limit"),
        (lambda: Universe(1, (2,), [EMPTY, 7]), ValueError, r"\[1\] is 7"),
        (lambda: Universe(1, (2,), [EMPTY, "E"]), ValueError, "'E'"),
        (lambda: Universe(1, (2,), numpy.array([0, 257])), ValueError, "257"),
        (lambda: Universe(2, (2,), [EMPTY, EMPTY]), ValueError, "dimensions"),
        (lambda: Universe(2, (2, 2), [[EMPTY] * 2, [EMPTY]]), ValueError, "1 items, not 2"),
        (lambda: Universe(2, (3, 3), CELLS).does_escape_exist((0, 1), 0, 0), ValueError, "bomb"),
        (lambda: Universe(2, (3, 3), CELLS).does_escape_exist((1, 1), -1, 0), ValueError, "gold"),
    ],
)
def test_bad_arguments_name_their_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
