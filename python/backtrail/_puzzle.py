"""The questions that every puzzle takes."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, get_args

from . import _native
from ._notebook import View

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import Unpack

    from ._controls import Controls

Solution = TypeVar("Solution")
Question = Literal["count", "all", "best"]

# Folded subtrees are still counted, which for a huge search would never end.
PATIENCE = 10


def checked_limit(limit: int | None) -> int | None:
    if isinstance(limit, str | PathLike):
        raise TypeError("limit is a number of solutions; to write a view, call its save(file)")
    if limit is not None and not 0 < operator.index(limit) < 2**63:
        raise ValueError(f"limit must be at least 1 and below 2**63, not {limit}")
    return limit


def checked_question(question: Question) -> Question:
    if question not in get_args(Question):
        raise ValueError(f"question must be one of {get_args(Question)}, not {question!r}")
    return question


def view(
    watched: _native.Watched, page: bool, title: str, limit: int | None, controls: Controls
) -> View:
    return View(
        *watched.view(page, title, checked_limit(limit), {"time_limit": PATIENCE, **controls})
    )


class Puzzle(ABC, Generic[Solution]):
    """Something with solutions to find, list, count and watch."""

    @abstractmethod
    def _job(self) -> _native.Job: ...

    @abstractmethod
    def _watched(self) -> _native.Watched: ...

    def _present(self) -> Callable[[Any], Solution] | None:
        """What turns the native module's solutions into the user's, if anything must."""
        return None

    def _title(self) -> str:
        return type(self).__name__

    def first(self, **controls: Unpack[Controls]) -> Solution | None:
        """One solution, or None if there is none."""
        found, present = self._job().first(controls), self._present()
        return present(found) if present and found is not None else found

    def solutions(
        self,
        limit: int | None = None,
        *,
        executor: Executor | None = None,
        shards: int | None = None,
        **controls: Unpack[Controls],
    ) -> Iterator[Solution]:
        """Every solution, or the first `limit`, in an order that never changes.

        They are found as they are asked for. An `executor` finds all first, as `shards` tasks.
        """
        found: Iterator[Any]
        if executor is None and shards is None:
            if controls.get("checkpoint") is not None:
                raise ValueError("a lazy iterator has no checkpoint; give an executor too")
            found = self._job().solutions(checked_limit(limit), controls)
        else:
            found = self._spread("all", checked_limit(limit), executor, shards, controls)[1]
        present = self._present()
        return map(present, found) if present else found

    def count(
        self,
        *,
        executor: Executor | None = None,
        shards: int | None = None,
        **controls: Unpack[Controls],
    ) -> int:
        """How many solutions there are, exactly.

        Any `concurrent.futures.Executor` can share the work, as `shards` single-threaded tasks.
        """
        if executor is None and shards is None:
            return self._job().count(controls)
        return self._spread("count", None, executor, shards, controls)[0]

    def shard(
        self,
        index: int,
        count: int,
        *,
        question: Question = "count",
        limit: int | None = None,
        **controls: Unpack[Controls],
    ) -> bytes:
        """The result of the `index`-th of `count` parts of a job, from 1, for `merge`."""
        if not 1 <= index <= count <= 1_000_000:
            raise ValueError(f"there is no shard {index}/{count}")
        return self._job().shard(
            checked_question(question), checked_limit(limit), (index, count), controls
        )

    def merge(
        self,
        results: Iterable[bytes],
        *,
        question: Question = "count",
        limit: int | None = None,
        **controls: Unpack[Controls],
    ) -> Any:
        """The count, the solutions or the best, from what `shard` gave with the same arguments."""
        from ._executors import merge

        count, found = merge(
            self._job(), results, checked_question(question), checked_limit(limit), controls
        )
        if question == "count":
            return count
        present = self._present()
        found = map(present, found) if present else found
        return found if question == "all" else next(found, None)

    def trace(self, limit: int | None = None, **controls: Unpack[Controls]) -> str:
        """The textbook search as indented text: all of it, or up to its `limit`-th solution."""
        return self._watched().text(checked_limit(limit), controls)

    def tree(
        self, limit: int | None = None, *, title: str | None = None, **controls: Unpack[Controls]
    ) -> View:
        """That search's decision tree, as a picture."""
        return view(self._watched(), False, title or self._title(), limit, controls)

    def explore(
        self, limit: int | None = None, *, title: str | None = None, **controls: Unpack[Controls]
    ) -> View:
        """That search as a page to step through. It shows itself in a notebook."""
        return view(self._watched(), True, title or self._title(), limit, controls)

    def _best(self, executor: Executor | None, shards: int | None, controls: Controls) -> Any:
        if executor is None and shards is None:
            return self._job().best(controls)
        return next(self._spread("best", None, executor, shards, controls)[1], None)

    def _spread(
        self,
        question: str,
        limit: int | None,
        executor: Executor | None,
        shards: int | None,
        controls: Controls,
    ) -> tuple[int, Iterator[Any]]:
        from ._executors import spread

        if executor is None:
            raise ValueError("shards are tasks for an executor; give one")
        if isinstance(executor, type) or not hasattr(executor, "submit"):
            raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
        return spread(self, question, limit, executor, shards, controls)


class Paths(Puzzle[Solution]):
    """The simple paths between two ends, from `Maze.paths` or `Graph.paths`.

    `first()` is the one that depth-first search finds.
    """

    def __init__(self, owner: Any, *arguments: Any) -> None:
        self._recipe = (owner, *arguments)
        self._parts: tuple[_native.Job, _native.Watched] = owner._paths(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return Paths, self._recipe

    def _job(self) -> _native.Job:
        return self._parts[0]

    def _watched(self) -> _native.Watched:
        return self._parts[1]

    def _present(self) -> Callable[[Any], Solution] | None:
        return getattr(self._recipe[0], "_path", None)
