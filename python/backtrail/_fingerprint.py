"""Telling one Python problem from another, with the same result in every process."""

from __future__ import annotations

import io
import pickle
import random
from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .problem import Problem

SAMPLED_STATES = 300
DEEPEST_SAMPLE = 60


def in_order(items: Iterable[Any]) -> list[Any]:
    """The items of a set, in an order that is the same in every process."""

    def key(item: Any) -> tuple[int, int, str]:
        if type(item) is int:
            return 0, item, ""
        return 1, 0, repr(in_order(item) if isinstance(item, frozenset) else item)

    return sorted(items, key=key)


class Steady(pickle.Pickler):
    """Leaves out what differs between processes: the order of sets, and the main module's name."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=4)
        # Without a memo, equal values give equal bytes however they share their parts.
        self.fast = True
        self.met: dict[int, tuple[int, Any]] = {}

    def persistent_id(self, value: Any) -> Any:
        if isinstance(value, set | frozenset):
            return in_order(value)
        if isinstance(value, type | FunctionType):
            return value.__qualname__
        if id(value) in self.met:
            return self.met[id(value)][0]
        if hasattr(value, "__dict__") and not isinstance(value, tuple):
            # Objects may refer to each other in a ring.
            self.met[id(value)] = len(self.met), value
        return None


def attributes(problem: Problem, inherited: tuple[type, ...]) -> list[tuple[str, Any]]:
    own = [kind for kind in type(problem).__mro__ if kind not in inherited]
    names = {*getattr(problem, "__dict__", ()), *(name for kind in own for name in vars(kind))}
    names = {name for name in names if not name.startswith(("__", "_abc"))}
    values = ((name, getattr(problem, name, None)) for name in sorted(names))
    return [(name, value) for name, value in values if not callable(value)]


def sample(problem: Problem, scored: bool) -> Iterator[Any]:
    """What some seeded descents meet. That shows most changes to the code, or to its globals."""
    chance, state, depth = random.Random(0), problem.root(), 0
    for _ in range(SAMPLED_STATES):
        viable = []
        if problem.is_solution(state):
            yield problem.score(state) if scored else "solution"
        else:
            offered = problem.choices(state)
            choices = in_order(offered) if isinstance(offered, set | frozenset) else offered
            yield (viable := [choice for choice in choices if not problem.reject(state, choice)])
        if viable and depth < DEEPEST_SAMPLE:
            choice = viable[int(chance.random() * len(viable))]
            state, depth = problem.choose(state, choice), depth + 1
        else:
            state, depth = problem.root(), 0


def fingerprint(problem: Problem, inherited: tuple[type, ...], scored: bool) -> bytes:
    kind = type(problem)
    parts = [kind, attributes(problem, inherited), *sample(problem, scored)]
    try:
        Steady(pickled := io.BytesIO()).dump(parts)
    except (pickle.PicklingError, TypeError, ValueError, RecursionError) as error:
        raise TypeError(
            f"the attributes or choices of {kind.__name__} cannot be fingerprinted ({error}); "
            "define fingerprint(), to return bytes that tell this problem from others"
        ) from None
    return pickled.getvalue()
