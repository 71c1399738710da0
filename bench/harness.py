"""Timing side by side. Every benchmark checks the answers that it times."""

import json
import os
import subprocess
import sys
import time
import venv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
SCRATCH = BUILT.parent / "bench"


@dataclass
class Row:
    """One comparison. The goal is the least ratio of `theirs` to `ours` that we aim for."""

    case: str
    peer: str
    theirs: float
    ours: float
    goal: float | None = None


def enter_environment() -> None:
    """Builds the programs, and starts this script again in a Python environment of its own."""
    environment = SCRATCH / "environment"
    if Path(sys.prefix).resolve() != environment.resolve():
        packages = ["--package=backtrail-cli", "--package=backtrail-bench"]
        subprocess.run(["cargo", "build", "-q", "--release", *packages], cwd=ROOT, check=True)
        if not (environment / "bin/pip").exists():
            venv.create(environment, with_pip=True)
        sys.exit(subprocess.call([environment / "bin/python", *sys.argv]))


def install(packages: list[str]) -> None:
    if packages:
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", *packages], check=True)


def output(*command: object, to: int = subprocess.PIPE) -> str:
    """What a command prints. Status 1, no solution, is an answer too."""
    done = subprocess.run(
        list(map(str, command)), stdout=to, stderr=subprocess.PIPE, text=True, check=False
    )
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{command} ended with {done.returncode}: {done.stderr}")
    return done.stdout


def wall(*command: object) -> float:
    """Seconds for a whole process, its output thrown away."""
    return timed(lambda: output(*command, to=subprocess.DEVNULL))


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def backtrail(*arguments: object, threads: int = 1) -> list[object]:
    """The command line for a question."""
    return [BUILT / "backtrail", *arguments, "--threads", threads]


def searched(*arguments: object, threads: int = 1) -> float:
    """The command's own search time, without reading and printing."""
    closing = output(*backtrail(*arguments, "--json", threads=threads)).splitlines()[-1]
    return float(json.loads(closing)["search_seconds"])


def race(
    theirs: Callable[[], float], ours: Callable[[], float], seconds: float = 2
) -> tuple[float, float]:
    """The best time of each, from runs that alternate for about `seconds`."""
    pairs: list[tuple[float, float]] = []
    began = time.perf_counter()
    while not pairs or (len(pairs) < 30 and time.perf_counter() - began < seconds):
        pairs.append((theirs(), ours()))
    return min(pair[0] for pair in pairs), min(pair[1] for pair in pairs)


def agree(ours: object, theirs: object) -> None:
    if ours != theirs:
        raise AssertionError(f"backtrail answered {ours!r:.200}, the peer {theirs!r:.200}")
