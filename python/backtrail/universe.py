"""The escape from a universe of bombs and trolls."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._puzzle import Puzzle, view

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import Unpack

    from ._controls import Controls, File
    from ._notebook import View

EMPTY, ESCAPE, GOLD, SILVER, BOMB = range(5)

Position = tuple[int, ...]


class Journey(NamedTuple):
    """A way out: its cells, the bars paid to each troll in turn, and the purse at each end."""

    path: list[Position]
    payments: list[int]
    gold: int
    silver: int
    start_gold: int
    start_silver: int


class Universe:
    """A grid of `n` dimensions, whose cells are EMPTY, ESCAPE, GOLD, SILVER or BOMB.

    A move changes one coordinate by one. No cell is entered twice and no bomb ever, and the first
    escape ends the journey. A troll takes one bar of its own metal, or two and gives back one of
    the other. `universe` is nested lists or a NumPy array. The three attributes may be changed
    between calls.

    >>> cells = [[ESCAPE, BOMB, EMPTY], [BOMB, EMPTY, GOLD], [EMPTY, SILVER, ESCAPE]]
    >>> u = Universe(2, (3, 3), cells)
    >>> u.find_escape_path((1, 1), 1, 0)
    [(1, 1), (1, 2), (2, 2)]
    """

    start: Position | None = None
    """For a universe that was read or generated, the start that came with it."""

    def __init__(self, n: int, dimensions: Sequence[int], universe: Any) -> None:
        self.n, self.dimensions, self.universe = n, dimensions, universe
        self._snapshot()

    @classmethod
    def read(cls, file: File) -> Universe:
        """The universe in a file, as an array."""
        return cls._of(_native.Universe.read(pathlib.Path(file).read_bytes(), os.fspath(file)))

    @classmethod
    def random(
        cls,
        dimensions: Sequence[int],
        *,
        bombs: float = 0.2,
        gold: float = 0.15,
        silver: float = 0.15,
        escapes: int = 1,
        seed: int = 0,
    ) -> Universe:
        """A universe with these shares of bombs and trolls. The same seed gives the same one."""
        return cls._of(_native.Universe.random(dimensions, (bombs, gold, silver), escapes, seed))

    def does_escape_exist(
        self, start: Sequence[int], gold: int, silver: int, **controls: Unpack[Controls]
    ) -> bool:
        """Whether there is a way out with this purse."""
        return self.find_escape_path(start, gold, silver, **controls) is not None

    def find_escape_path(
        self, start: Sequence[int], gold: int, silver: int, **controls: Unpack[Controls]
    ) -> list[Position] | None:
        """The cells of a way out with this purse, or None."""
        journey = self.escape(start, gold, silver).first(**controls)
        return None if journey is None else journey.path

    def max_gold_obtainable(
        self, start: Sequence[int], gold: int, silver: int, **controls: Unpack[Controls]
    ) -> int:
        """The most gold that can be carried out, or -1 if there is no way out."""
        journey = self.escape(start, gold, silver).max_gold(**controls)
        return -1 if journey is None else journey.gold

    def min_bars_required(self, start: Sequence[int], **controls: Unpack[Controls]) -> int:
        """The fewest bars, of both metals together, for a way out; or -1."""
        journey = self.escape(start).min_bars(**controls)
        return -1 if journey is None else journey.start_gold + journey.start_silver

    def check_path(
        self,
        path: Sequence[Sequence[int]],
        start: Sequence[int],
        gold: int,
        silver: int,
        payments: Sequence[int] | None = None,
    ) -> str | None:
        """None for a legal way out, or else the first rule that it breaks."""
        return self.escape(start, gold, silver)._escape.check(path, payments)

    def escape(self, start: Sequence[int] | None = None, gold: int = 0, silver: int = 0) -> Escape:
        """A traveller in the universe as it is now: for journeys, lists, counts and traces."""
        start = self.start if start is None else start
        if start is None:
            raise TypeError("this universe has no start of its own; give one")
        return Escape(self._snapshot(), start, gold, silver)

    def __str__(self) -> str:
        return str(self._snapshot())

    def __repr__(self) -> str:
        return f"<Universe of {' × '.join(map(str, self.dimensions))}>"

    def _snapshot(self) -> _native.Universe:
        if self.n != len(self.dimensions):
            raise ValueError(f"n is {self.n!r}, but there are {len(self.dimensions)} dimensions")
        cells = self.universe
        if getattr(getattr(cells, "dtype", None), "kind", None) in ("i", "u"):
            if cells.shape != tuple(self.dimensions):
                raise ValueError(
                    f"the array's shape is {cells.shape}, not {tuple(self.dimensions)}"
                )
            # An array with a value that no byte holds goes the slow way, which names the cell.
            if cells.itemsize == 1 or (cells.size and 0 <= cells.min() <= cells.max() <= 255):
                cells = cells.astype("u1", copy=False).tobytes()
        return _native.Universe(self.dimensions, cells)

    @classmethod
    def _of(cls, native: _native.Universe) -> Universe:
        import numpy

        sizes, cells, start = native.parts()
        self = cls(
            len(sizes), tuple(sizes), numpy.frombuffer(bytearray(cells), "u1").reshape(sizes)
        )
        self.start = None if start is None else tuple(start)
        return self


def revived(sizes: list[int], cells: bytes, *traveller: Any) -> Escape:
    return Escape(_native.Universe(sizes, cells), *traveller)


class Escape(Puzzle[Journey]):
    """A traveller with a purse, from `Universe.escape`. Its solutions are the affordable paths."""

    def __init__(
        self, universe: _native.Universe, start: Sequence[int], gold: int, silver: int
    ) -> None:
        self._universe, self._traveller = universe, (start, gold, silver)
        self._escape = _native.Escape(universe, start, gold, silver)

    def max_gold(
        self,
        *,
        executor: Executor | None = None,
        shards: int | None = None,
        **controls: Unpack[Controls],
    ) -> Journey | None:
        """The journey that leaves with the most gold. An executor needs `plain=True`."""
        best: Journey | None = self._best(executor, shards, controls)
        return best

    def min_bars(self, **controls: Unpack[Controls]) -> Journey | None:
        """A journey that sets off with the fewest bars, whatever this traveller's purse."""
        return self._escape.min_bars(controls)

    def obstacle(self, **controls: Unpack[Controls]) -> str | None:
        """Why there is no way out, or None if there is one."""
        return None if self.first(**controls) else self._escape.obstacle(controls)

    def watch_max_gold(
        self, *, tree: bool = False, title: str = "The most gold", **controls: Unpack[Controls]
    ) -> View:
        """Branch and bound for the most gold, as a page or else as a picture of its tree."""
        return view(self._escape.watched("max_gold"), not tree, title, None, controls)

    def watch_min_bars(
        self, *, tree: bool = False, title: str = "The fewest bars", **controls: Unpack[Controls]
    ) -> View:
        """The search for the fewest bars, as a page or else as a picture of its tree."""
        return view(self._escape.watched("min_bars"), not tree, title, None, controls)

    def __reduce__(self) -> tuple[Any, ...]:
        return revived, (*self._universe.parts()[:2], *self._traveller)

    def _job(self) -> _native.Job:
        return self._escape.job()

    def _watched(self) -> _native.Watched:
        return self._escape.watched("escape")
