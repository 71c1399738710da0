"""Mazes."""

from __future__ import annotations

import json
import os
import pathlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import save
from ._notebook import Path
from ._puzzle import Paths, view
from .graph import Graph

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._controls import Controls, File
    from ._notebook import View

Position = Sequence[int]
Targets = Position | Sequence[Position]


class Maze:
    """A grid of walls and open cells, in any number of dimensions.

    In `walls`, True or 1 is a wall; for other values, `wall` names those that are. `start` and
    `target` are coordinates, and of several targets the nearest counts. With `diagonal`, a flat
    maze allows diagonal moves, which cost √2 and cut no corner.

    >>> Maze([[0, 1], [0, 0]]).shortest_path((0, 0), (1, 1))
    [(0, 0), (1, 0), (1, 1)]
    """

    def __init__(
        self,
        walls: ArrayLike,
        start: Position | None = None,
        target: Targets | None = None,
        *,
        diagonal: bool = False,
        wall: Any = None,
    ) -> None:
        self._build(_native.Maze(as_bytes(walls, wall)), None, start, target, diagonal)

    @classmethod
    def read(
        cls,
        file: File,
        start: Position | str | None = None,
        target: Targets | str | None = None,
        *,
        diagonal: bool = False,
        wall: str | None = None,
        threshold: int | None = None,
    ) -> Maze:
        """A maze as text, a line drawing, a picture, a Moving AI map or a `.npy` array.

        `start` and `target` may be a mark's character. `wall` names the walls' characters, and in a
        picture, grey below `threshold` is wall.
        """
        if threshold is not None and not 0 <= threshold <= 255:
            raise ValueError(f"threshold is a grey from 0 to 255, not {threshold}")
        marks = [end if isinstance(end, str) else None for end in (start, target)]
        source = ("read", pathlib.Path(file).read_bytes(), os.fspath(file), wall, threshold, marks)
        return revived(source, None if marks[0] else start, None if marks[1] else target, diagonal)

    @classmethod
    def parse(cls, text: str, *, diagonal: bool = False, wall: str | None = None) -> Maze:
        """A maze from its text."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {text!r}")
        return revived(
            ("read", text.encode(), "the maze", wall, None, [None, None]), None, None, diagonal
        )

    @classmethod
    def generate(
        cls,
        rows: int,
        columns: int | None = None,
        *,
        loops: float | None = None,
        walls: float | None = None,
        seed: int = 1,
    ) -> Maze:
        """A perfect maze; or one with a share of `loops`; or a share of scattered `walls`."""
        size = rows, rows if columns is None else columns
        return revived(("generate", size, loops, walls, seed), None, None, False)

    @classmethod
    def from_graph(cls, graph: Graph) -> Maze:
        """The maze whose open cells are the graph's vertices, with its outer wall restored."""
        graph = graph if isinstance(graph, Graph) else Graph(graph)
        self = cls.__new__(cls)
        self._build(_native.Maze.from_graph(graph._graph), None, None, None, False)
        return self

    @property
    def shape(self) -> tuple[int, ...]:
        """The size along each axis."""
        return self._maze.shape()

    @property
    def walls(self) -> NDArray[Any]:
        """A new array, True at each wall."""
        return self._maze.walls()

    @property
    def start(self) -> tuple[int, ...] | None:
        """Where paths begin, if the maze says."""
        return next(iter(self._maze.ends()[0]), None)

    @property
    def targets(self) -> list[tuple[int, ...]]:
        """Where paths may end."""
        return self._maze.ends()[1]

    def shortest_path(
        self,
        start: Position | None = None,
        target: Targets | None = None,
        **controls: Unpack[Controls],
    ) -> Path | None:
        """The cells of a shortest path to the nearest target, or None if there is no path."""
        targets = several(target)
        if start is not None and targets is not None and len(targets) == 1:
            cells = self._maze.route(start, targets[0], controls)
        else:
            cells = self._between(start, target).shortest_path(controls)
        return None if cells is None else self._path(cells)

    def distances(
        self, start: Position | None = None, **controls: Unpack[Controls]
    ) -> NDArray[Any]:
        """The distance from the start to every cell; -1 at walls and where it is unreachable."""
        return self._between(start, None).distances(controls)

    def prepare(self, **controls: Unpack[Controls]) -> Maze:
        """Build tables that make later shortest paths much quicker to find. Returns this maze."""
        self._maze: _native.Maze = self._maze.prepared(controls)
        return self

    def scenarios(
        self, queries: File | Iterable[tuple[Position, Position]], **controls: Unpack[Controls]
    ) -> list[float | None]:
        """A shortest path's length, or None, for each start and target; on every core.

        `queries` may be a file: lines of `r,c,r,c`, or a Moving AI `.scen`, which allows diagonals.
        """
        maze, ends = self._maze, list[Any]()
        if isinstance(queries, str | os.PathLike):
            ends, diagonal = maze.queries(pathlib.Path(queries).read_bytes(), os.fspath(queries))
            maze = maze.with_diagonals() if diagonal and not self._diagonal else maze
        else:
            ends = [end for start, target in queries for end in (start, target)]
        lengths: list[float | None] = json.loads(
            b"[%s]" % b",".join(maze.lengths(ends, controls).split())
        )
        return lengths

    def paths(
        self,
        start: Position | None = None,
        target: Targets | None = None,
        *,
        shortest: bool = False,
    ) -> Paths[Path]:
        """The simple paths from start to target, or only the shortest: to list, count or watch."""
        return Paths(self, start, target, shortest)

    def length(self, path: Iterable[Position]) -> float:
        """The length of a path, which is not checked: that is for `check_path`."""
        return self._maze.length(path)

    def check_path(
        self, path: Sequence[Position], start: Position | None = None, target: Targets | None = None
    ) -> str | None:
        """None for a simple path from the start to a target, or else the first rule broken."""
        return self._between(start, target).check(path)

    def draw(self, path: Sequence[Position] | None = None) -> str:
        """The maze as text, with `path` in O. A maze without ends takes the path's."""
        cells = [] if path is None else list(path)
        return self._marked(cells).draw(cells)

    def save(
        self, file: File, path: Sequence[Position] | None = None, *, scale: int | None = None
    ) -> None:
        """Write the maze with `path` on it: as `.png` (`scale` pixels a cell), `.svg` or `.txt`."""
        cells, ending = [] if path is None else list(path), pathlib.Path(file).suffix.lower()
        drawn = ending in (".png", ".svg")
        if scale is not None and (ending != ".png" or not 1 <= scale <= 255):
            raise ValueError("scale is from 1 to 255, and only for a .png")
        if not drawn and ending not in (".txt", ""):
            raise ValueError(f"a maze is saved as .png, .svg or .txt, not {ending}")
        save(
            file,
            self._marked(cells).picture(cells, ending == ".svg", scale)
            if drawn
            else self.draw(cells).encode(),
        )

    def save_heat_map(
        self, file: File, start: Position | None = None, **controls: Unpack[Controls]
    ) -> None:
        """Write the distances from the start as a `.png` or `.svg` picture."""
        ending = pathlib.Path(file).suffix.lower()
        if ending not in (".png", ".svg"):
            raise ValueError(f"a heat map is a .png or an .svg, not {os.fspath(file)!r}")
        save(file, self._between(start, None).heat_map(ending == ".svg", controls))

    def to_graph(self) -> tuple[Graph, tuple[int, ...] | None, tuple[int, ...] | None]:
        """The graph of its open cells, the start, and the first target."""
        return Graph._of(self._maze.to_graph()), self.start, next(iter(self.targets), None)

    def trace(
        self,
        start: Position | None = None,
        target: Targets | None = None,
        **controls: Unpack[Controls],
    ) -> str:
        """The search for a shortest path as text. `paths().trace(1)` shows backtracking."""
        return self._between(start, target).watched().text(None, controls)

    def tree(
        self,
        start: Position | None = None,
        target: Targets | None = None,
        *,
        title: str | None = None,
        **controls: Unpack[Controls],
    ) -> View:
        """That search's tree, as a picture."""
        return self._view(False, start, target, title, controls)

    def explore(
        self,
        start: Position | None = None,
        target: Targets | None = None,
        *,
        title: str | None = None,
        **controls: Unpack[Controls],
    ) -> View:
        """That search as a page to step through."""
        return self._view(True, start, target, title, controls)

    def __str__(self) -> str:
        return self.draw() if len(self.shape) == 2 else repr(self)

    def __repr__(self) -> str:
        return f"<Maze of {' × '.join(map(str, self.shape))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        source = self._source or ("walls", self.walls)
        return revived, (source, self.start, self.targets or None, self._diagonal)

    def _repr_png_(self) -> bytes | None:
        return self._preview([])

    def _preview(self, path: Sequence[Position]) -> bytes | None:
        if len(self.shape) != 2 or max(self.shape) > 4096:
            return None
        return self._marked(path).picture(path, False, max(1, min(24, 600 // max(self.shape))))

    def _build(
        self, maze: _native.Maze, source: Any, start: Any, target: Any, diagonal: bool
    ) -> None:
        self._maze = maze.with_diagonals() if diagonal else maze
        self._maze, self._source, self._diagonal = self._between(start, target), source, diagonal

    def _between(self, start: Position | None, target: Targets | None) -> _native.Maze:
        return (
            self._maze
            if start is None and target is None
            else self._maze.with_ends(start, several(target))
        )

    def _view(
        self,
        page: bool,
        start: Position | None,
        target: Targets | None,
        title: str | None,
        controls: Controls,
    ) -> View:
        return view(
            self._between(start, target).watched(), page, title or "A shortest path", None, controls
        )

    def _marked(self, path: Sequence[Position]) -> _native.Maze:
        return self._between(path[0], path[-1]) if path and self.start is None else self._maze

    def _paths(
        self, start: Any, target: Any, shortest: bool
    ) -> tuple[_native.Job, _native.Watched]:
        return self._between(start, target).paths(shortest)

    def _path(self, cells: list[tuple[int, ...]]) -> Path:
        path = Path(cells)
        path._maze = self
        return path


def revived(source: Any, start: Any, target: Any, diagonal: bool) -> Maze:
    maker, *arguments = source
    if maker == "walls":
        return Maze(arguments[0], start, target, diagonal=diagonal)
    maze = Maze.__new__(Maze)
    maze._build(getattr(_native.Maze, maker)(*arguments), source, start, target, diagonal)
    return maze


def several(target: Any) -> Sequence[Position] | None:
    """One target or many, as many."""
    if target is None:
        return None
    if isinstance(target, dict) or not hasattr(target, "__getitem__") or not len(target):
        raise TypeError(f"target is coordinates, or a list of them, not {target!r}")
    return target if hasattr(target[0], "__len__") else [target]


def as_bytes(walls: ArrayLike, wall: Any) -> NDArray[Any]:
    """An array of any layout and type, as bytes of 0 and 1 in C order."""
    import numpy

    array = numpy.asarray(walls)
    if array.ndim == 0:
        raise TypeError("walls must be an array; for a file use Maze.read, and for text Maze.parse")
    if wall is not None:
        array = numpy.isin(array, wall)
    elif array.dtype != bool:
        ones = array == 1
        if not numpy.all(ones | (array == 0)):
            raise ValueError(
                "the array holds values other than 0 and 1; say which are walls with wall="
            )
        array = ones
    return numpy.ascontiguousarray(array).view("u1")
