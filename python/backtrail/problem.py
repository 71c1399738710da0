"""Problems of your own."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._fingerprint import fingerprint
from ._puzzle import Puzzle, view

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import Unpack

    from ._controls import Controls
    from ._notebook import View


class Problem(Puzzle[Any]):
    """Subclass this, and your puzzle can be solved, counted, traced and explored.

    A state is any value but None. `choose` returns a new one and leaves the old one as it is, and
    the choices of a state must be the same every time; a set of them is sorted.
    Solutions are states.

    >>> class Stairs(Problem):
    ...     def root(self): return ()
    ...     def is_solution(self, steps): return sum(steps) == 4
    ...     def choices(self, steps): return [1, 2]
    ...     def reject(self, steps, step): return sum(steps) + step > 4 and "too far"
    >>> Stairs().first(), Stairs().count()
    ((1, 1, 1, 1), 5)
    """

    @abstractmethod
    def root(self) -> Any:
        """The state before any choice."""

    @abstractmethod
    def is_solution(self, state: Any) -> bool:
        """Whether `state` is a solution. The search does not look below one."""

    @abstractmethod
    def choices(self, state: Any) -> Iterable[Any]:
        """What can be tried in `state`, in order."""

    def choose(self, state: Any, choice: Any) -> Any:
        """The state after `choice`. By default, a tuple of the choices so far."""
        return (*state, choice)

    def reject(self, state: Any, choice: Any) -> str | bool | None:
        """Why `choice` fails in `state`, if it does. Traces show the reason."""
        return None

    def describe(self, state: Any) -> str:
        """A few words on a state, for traces."""
        return str(state)

    def label(self, state: Any, choice: Any) -> str:
        """A few words on a choice, for traces."""
        return str(choice)

    def show(self, state: Any) -> str:
        """A solution as text, on one line or several."""
        return self.describe(state)

    def draw(self, state: Any) -> Iterable[Iterable[Any]] | None:
        """Rows of cells for the explorer, as many in every state. None, "." and " " are empty."""
        return None

    def score(self, state: Any) -> int:
        """A solution's score for `best`, as a whole number. Higher is better."""
        raise TypeError(f"{type(self).__name__} needs a score() method to have a best solution")

    def bound(self, state: Any) -> float | None:
        """A score that no solution below `state` exceeds, if one is known."""
        return None

    def fingerprint(self) -> bytes:
        """What tells this problem from others, for checkpoints and executors.

        By default: its class's name, its attributes, and the choices and scores of 300 states along
        seeded branches. A change to the code that shows in none of those goes unseen.
        """
        return fingerprint(self, Problem.__mro__, type(self).score is not Problem.score)

    def best(
        self,
        *,
        executor: Executor | None = None,
        shards: int | None = None,
        **controls: Unpack[Controls],
    ) -> Any:
        """The solution with the highest `score`; of several, the first. None if there is none."""
        return self._best(executor, shards, controls)

    def watch_best(
        self, *, tree: bool = False, title: str | None = None, **controls: Unpack[Controls]
    ) -> View:
        """The search for the best solution, as a page or else as a picture of its tree."""
        return view(self._parts()[2], not tree, title or self._title(), None, controls)

    def _drawing(self, state: Any) -> list[list[str]]:
        rows = self.draw(state)
        rows = [] if rows is None else rows.splitlines() if isinstance(rows, str) else list(rows)
        if not all(isinstance(row, Iterable) for row in rows):
            raise TypeError("draw() must return rows of cells, such as a list of lists")
        texts = [[str(cell) for cell in row] for row in rows]
        width = max(map(len, texts), default=0)
        empty = {"None", ".", " "}
        return [
            ["" if text in empty else text for text in row] + [""] * (width - len(row))
            for row in texts
        ]

    def _parts(self) -> tuple[_native.Job, _native.Watched, _native.Watched]:
        return _native.problem_job(self, type(self).reject is not Problem.reject)

    def _job(self) -> _native.Job:
        return self._parts()[0]

    def _watched(self) -> _native.Watched:
        return self._parts()[1]
