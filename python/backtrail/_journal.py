"""The finished shards of one job, one after another in a file."""

from __future__ import annotations

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import _native

CLOSING = b'{"backtrail":"shard"'
REMEDY = "name another file, or delete it"
OTHER = "these results are from another job; give merge() the arguments that shard() had"


class Journal:
    def __init__(self, path: Path, job: Any, durable: bool) -> None:
        self.path, self.job, self.durable = path, job, durable
        self.count: int | None = None
        self.finished: dict[int, int] = {}
        if path.exists():
            self.resume()

    @property
    def found(self) -> int:
        return sum(self.finished.values())

    def resume(self) -> None:
        # A driver that was killed while it wrote leaves part of a shard at the end.
        closings, read, end = [], 0, 0
        with self.path.open("rb") as file:
            for line in file:
                read += len(line)
                if line.startswith(CLOSING) and line.endswith(b"\n"):
                    closings.append(line)
                    end = read
        if not closings:
            raise ValueError(f"{self.path} is no executor's checkpoint; {REMEDY}")
        with TemporaryDirectory() as folder:
            sound = self.path
            if end < read:
                sound = Path(shutil.copy(self.path, folder))
                os.truncate(sound, end)
            _native.Merge(sound)
        for closing in closings:
            self.note(
                closing, f"{self.path} is from another job; {REMEDY}" if self.durable else OTHER
            )
        os.truncate(self.path, end)

    def note(self, closing_line: bytes, complaint: str) -> None:
        closing = json.loads(closing_line)
        if closing["job"] != self.job:
            raise ValueError(complaint)
        index, self.count = map(int, closing["shard"].split("/"))
        self.finished[index] = int(closing["partial_count"])

    def add(self, result: bytes, sync: bool) -> None:
        first = not self.finished
        self.note(
            result[result.rindex(CLOSING) :],
            "a worker ran another job: a Problem's fingerprint() differs there, as it does if its "
            "choices are a list made from a set or the search changes its attributes; or the "
            "worker has another release of backtrail",
        )
        if first:
            return _native.save(self.path, result)
        with self.path.open("ab") as file:
            file.write(result)
            if sync and self.durable:
                file.flush()
                os.fsync(file.fileno())
