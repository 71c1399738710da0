"""Listing anagrams beside Debian's `an` and `wordplay`, and each question on two threads."""

import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import ROOT, SCRATCH, Row, agree, backtrail, output, race, wall

PEERS: list[str] = []

# The phrase, the fewest letters in a word, and the most words.
JOBS = [
    ("florence nightingale", 3, 9),
    ("statue of liberty", 1, 9),
    ("marie sklodowska", 1, 9),
    ("northern lighthouse", 2, 4),
    ("the great wall of china", 4, 9),
    ("a midsummer nights dream", 1, 3),
]

SENTENCE = (
    "It is a truth universally acknowledged, that a single man in possession of a good fortune,"
    " must be in want of a wife."
)
THREADED: dict[str, list[object]] = {
    "list 42 million lines": ["charles lutwidge dodgson", "--all", "--min-length", 4],
    "count 32 letters": ["how vexingly daft zebras jump on trees", "--count"],
    "rank 92 letters": [SENTENCE, "--top", 20],
}


def word_list() -> Path:
    """The built-in dictionary's words, as far as the peers can read them."""
    lines = (ROOT / "crates/backtrail/data/english.tsv").read_text("utf-8").splitlines()
    words = sorted({line.split("\t")[0].lower() for line in lines if line.isascii()})
    SCRATCH.mkdir(parents=True, exist_ok=True)
    path = SCRATCH / "words.txt"
    path.write_text("\n".join(words) + "\n")
    return path


def collections(*command: object) -> tuple[int, int]:
    """The number of lines, and a digest of them that no order of lines or words changes."""
    lines = output(*command).lower().splitlines()
    return len(lines), sum(hash(tuple(sorted(line.split()))) for line in lines)


def checksum(*command: object) -> int:
    """Of an output that is too long to hold."""
    total = 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        while process.stdout and (block := process.stdout.read(1 << 20)):
            total = zlib.crc32(block, total)
    agree(process.returncode, 0)
    return total


def peers(phrase: str, least: int, most: int, words: Path) -> Iterator[tuple[str, list[object]]]:
    commands: dict[str, list[object]] = {
        "an": ["-d", words, "-m", least, "-l", most, phrase],
        "wordplay": [phrase, "-siav", f"-n{least}", f"-d{most}", "-f", words],
    }
    for name, arguments in commands.items():
        if program := shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/games"):
            yield name, [program, *arguments]
        else:
            print(f"  {name} is not installed: apt-get install {name}", file=sys.stderr)


def rows() -> Iterator[Row]:
    words = word_list()
    for phrase, least, most in JOBS:
        limits = ["--min-length", least, "--max-words", most]
        ours = backtrail("anagram", phrase, "--dict", words, "--all", *limits)
        answer = collections(*ours)
        for name, theirs in peers(phrase, least, most, words):
            agree(answer, collections(*theirs))
            their_time = wall(*theirs)
            our_time = min(wall(*ours) for _ in range(10))
            case = f"{phrase}, {answer[0]:,} lines"
            yield Row(case, name, their_time, our_time, 30 if their_time > 0.5 else None)

    for case, question in THREADED.items():
        one, two = (backtrail("anagram", *question, threads=threads) for threads in (1, 2))
        agree(checksum(*two), checksum(*one))
        times = race(partial(wall, *one), partial(wall, *two))
        yield Row(f"{case}, two threads", "one thread", *times, 1.9)
