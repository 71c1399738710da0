"""Answers that show themselves in a notebook. They are plain lists everywhere else."""

from __future__ import annotations

import html
import pathlib
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from ._controls import File
    from .maze import Maze


class Board(list[int]):
    """A solution of the queens: the row of the queen in each column."""

    __slots__ = ()

    def draw(self) -> str:
        """The board as text."""
        text = _native.Queens.draw(self)
        if text is None:
            raise ValueError("a queen is off the board")
        return text

    def _repr_svg_(self) -> str | None:
        n = len(self)
        if n > 60:
            return None
        dark = "".join(f"M{x} {y}h1v1h-1z" for y in range(n) for x in range(1 - y % 2, n, 2))
        queens = "".join(f'<text x="{x}.5" y="{int(y)}.8">♛</text>' for x, y in enumerate(self))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{min(36 * n, 600)}" '
            f'viewBox="0 0 {n} {n}" '
            f'font-size="0.85" text-anchor="middle"><path d="M0 0h{n}v{n}H0z" fill="#f2f4f7"/>'
            f'<path d="{dark}" fill="#c5cfdd"/>{queens}</svg>'
        )


class Path(list[tuple[int, ...]]):
    """A path through a maze: the coordinates of its cells, from the start."""

    __slots__ = ("_maze",)
    _maze: Maze

    def _repr_png_(self) -> bytes | None:
        return self._maze._preview(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


@dataclass(frozen=True)
class View:
    """The explorer's page, or the picture of a decision tree.

    text: the HTML or the SVG.
    complete: False if the search was stopped, in which case the view says so too.
    """

    text: str = field(repr=False)
    complete: bool

    def save(self, file: File) -> None:
        """Write it to a file, which needs nothing else to be shown."""
        endings = (".svg",) if self._repr_svg_() else (".html", ".htm")
        if pathlib.Path(file).suffix.lower() not in ("", *endings):
            raise ValueError(f"this view is saved as {endings[0]}; end the file's name in that")
        _native.save(file, self.text.encode())

    def _repr_svg_(self) -> str | None:
        return self.text if self.text.startswith("<svg") else None

    def _repr_html_(self) -> str | None:
        if self._repr_svg_():
            return None
        return (
            f'<iframe srcdoc="{html.escape(self.text)}" sandbox="allow-scripts allow-downloads" '
            'style="width:100%;height:620px;border:1px solid #888"></iframe>'
        )


class ProgressBar:
    """Shows a long search's progress, if this is a notebook. It goes when the search does."""

    def __init__(self) -> None:
        self.handle: Any = None
        self.told = 0.0
        ipython: Any = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            self.handle = ipython.display.display({"text/plain": ""}, raw=True, display_id=True)

    def __call__(self, progress: _native.Progress) -> None:
        if progress.elapsed >= self.told + 0.25:
            self.told = progress.elapsed
            self.show(progress.share, str(progress))

    def show(self, share: float | None, words: str) -> None:
        if self.handle:
            bar = "<progress>" if share is None else f'<progress value="{share:.3f}">'
            bundle = {"text/plain": words, "text/html": f"{bar}</progress> {html.escape(words)}"}
            self.handle.update(bundle, raw=True)

    def __del__(self) -> None:
        with suppress(Exception):
            self.handle.update({"text/plain": ""}, raw=True)
