"""Multi-word anagrams."""

from __future__ import annotations

import functools
import os
import pathlib
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._puzzle import Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._controls import Controls, File


class Dictionary:
    """Words prepared once, for any number of phrases. Dictionaries add up with `+`.

    `words` is an iterable of them, or a mapping from each to its frequency. Without it, this is
    the built-in English.
    """

    def __init__(self, words: Iterable[str] | Mapping[str, float] | None = None) -> None:
        if isinstance(words, str | bytes | os.PathLike):
            raise TypeError("words must be a list of words; for a file, use Dictionary.read")
        if words is None:
            self.__setstate__(("english",))
        elif isinstance(words, Mapping):
            self.__setstate__(("from_frequencies", list(words.items())))
        else:
            self.__setstate__(("from_words", list(words)))

    @classmethod
    def read(cls, file: File) -> Dictionary:
        """A file with an entry on each line, perhaps followed by a frequency or a definition."""
        self = cls._made("read", pathlib.Path(file).read_bytes(), os.fspath(file))
        if self._dictionary.has_unexpanded_affixes():
            warnings.warn(f"{file}: hunspell's affixes are not expanded", stacklevel=2)
        if title := self._dictionary.possible_title():
            advice = "is taken for a word; if it is a title, put # before it"
            warnings.warn(f"{file}: {title!r} {advice}", stacklevel=2)
        return self

    def __add__(self, other: Dictionary) -> Dictionary:
        if not isinstance(other, Dictionary):
            return NotImplemented
        return self._made("join", self, other)

    @classmethod
    def _made(cls, *recipe: Any) -> Dictionary:
        self = cls.__new__(cls)
        self.__setstate__(recipe)
        return self

    def __getstate__(self) -> Any:
        return self._recipe

    def __setstate__(self, recipe: Any) -> None:
        self._recipe, (maker, *arguments) = recipe, recipe
        if maker == "join":
            arguments = [[part._dictionary for part in arguments]]
        self._dictionary: _native.Dictionary = getattr(_native.Dictionary, maker)(*arguments)


english = functools.cache(Dictionary)


class Anagrams(Puzzle[list[str]]):
    """The ways to use up the letters of `phrase` with words.

    words: a `Dictionary`, or what makes one; by default, the built-in English.
    ordered: each order of the same words is a solution of its own.
    max_words, min_length, max_length: limits on how many words there are, and on their letters.
    include, exclude: words that every anagram holds, and that none does.
    no_repeats: a word may appear only once.
    keep_accents, language: what counts as the same letter; "tr" gives Turkish casing.

    >>> Anagrams("dormitory").best(1)
    [['dirty', 'room']]
    """

    def __init__(
        self,
        phrase: str,
        words: Dictionary | Iterable[str] | Mapping[str, float] | None = None,
        *,
        ordered: bool = False,
        max_words: int | None = None,
        min_length: int = 1,
        max_length: int | None = None,
        include: str | Iterable[str] = (),
        exclude: str | Iterable[str] = (),
        no_repeats: bool = False,
        keep_accents: bool = False,
        language: str | None = None,
    ) -> None:
        if not isinstance(words, Dictionary):
            words = english() if words is None else Dictionary(words)
        rules = {
            "ordered": ordered,
            "max_words": max_words,
            "min_length": min_length,
            "max_length": max_length,
            "include": [include] if isinstance(include, str) else list(include),
            "exclude": [exclude] if isinstance(exclude, str) else list(exclude),
            "no_repeats": no_repeats,
            "keep_accents": keep_accents,
            "language": language,
        }
        self.__setstate__((phrase, words, rules))

    def best(self, k: int = 20, **controls: Unpack[Controls]) -> list[list[str]]:
        """The `k` anagrams of the commonest words, best first, other than the phrase itself.

        For more than a sentence give a `time_limit`: `Stopped` then carries the best so far.
        """
        return self._anagrams.best(k, controls)

    def words(self) -> list[str]:
        """The words that fit the phrase, the longest first."""
        return self._anagrams.words()

    def check(self, words: Sequence[str]) -> str | None:
        """None for a legal anagram, or else the first rule that it breaks."""
        return self._anagrams.check(words)

    def __getstate__(self) -> Any:
        return self._recipe

    def __setstate__(self, recipe: Any) -> None:
        self._recipe, (phrase, dictionary, rules) = recipe, recipe
        self._anagrams = _native.Anagrams(phrase, dictionary._dictionary, rules)

    def _job(self) -> _native.Job:
        return self._anagrams.job()

    def _watched(self) -> _native.Watched:
        return self._anagrams.watched()

    def _title(self) -> str:
        return f"Anagrams of {self._recipe[0]}"
