"""Problems written in Python, limits, signals and notebooks."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import traceback
from pathlib import Path

import backtrail as bt
import nbclient
import nbformat
import pytest

ROOT = Path(__file__).resolve().parent.parent


class Bits(bt.Problem):
    """Strings of bits with no two ones in a row."""

    def __init__(self, length):
        self.length = length

    def root(self):
        return ""

    def is_solution(self, bits):
        return len(bits) == self.length

    def choices(self, bits):
        return "01"

    def choose(self, bits, bit):
        return bits + bit

    def reject(self, bits, bit):
        return (bits + bit).endswith("11") and "two ones"

    def score(self, bits):
        return bits.count("1")


def test_a_subclass_gets_every_question():
    assert list(Bits(3).solutions()) == ["000", "001", "010", "100", "101"]
    assert (Bits(15).count(), Bits(3).first(), Bits(4).best()) == (1597, "000", "0101")
    assert Bits(3).watch_best(tree=True).text.count("<ellipse") == 3
    assert "1--dead end (two ones)" in Bits(2).trace()
    assert "two ones" in Bits(2).explore().text and Bits(2).tree().text.count("<ellipse") == 3


class Faulty(Bits):
    def choose(self, bits, bit):
        return bits + bit if bits != "0101" else 1 / 0


@pytest.mark.parametrize("ask", ["count", "best", "trace", "explore"])
def test_an_exception_arrives_with_its_traceback(ask):
    with pytest.raises(ZeroDivisionError) as raised:
        getattr(Faulty(8), ask)()
    assert traceback.extract_tb(raised.tb)[-1].name == "choose"


def test_a_failed_search_never_passes_for_a_finished_one(tmp_path):
    solutions = Faulty(6).solutions()
    with pytest.raises(ZeroDivisionError):
        list(solutions)
    with pytest.raises(RuntimeError, match="incomplete"):
        next(solutions)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            Faulty(8).count(checkpoint=tmp_path / "saved")


def test_a_stopped_or_interrupted_list_does_not_look_complete():
    class Stopping(Bits):
        def reject(self, bits, bit):
            return bits == "1" and next(iter([]))

    with pytest.raises(RuntimeError, match="StopIteration"):
        list(Stopping(3).solutions())
    solutions = bt.Queens(30).solutions(5, time_limit=0)
    with pytest.raises(bt.Stopped):
        next(solutions)
    with pytest.raises(RuntimeError, match="incomplete"):
        list(solutions)


def test_a_search_without_a_bottom_is_refused():
    with pytest.raises(RecursionError, match="10000 choices deep"):
        Bits(-1).first()


class Colours(bt.Problem):
    __slots__ = ("size",)
    names = ("red", "green", "blue", "black", "white")

    def root(self):
        return ()

    def is_solution(self, used):
        return len(used) == self.size

    def choices(self, used):
        return set(self.names) - set(used)


def test_a_fingerprint_sees_slots_and_class_attributes_but_not_a_sets_order():
    two, three, other = Colours(), Colours(), type("Colours", (Colours,), {"spare": 1})()
    two.size, three.size, other.size = 2, 3, 2
    assert len({problem.fingerprint() for problem in (two, three, other)}) == 3
    assert list(two.solutions()) == sorted(two.solutions())


def test_a_daemon_threads_search_lets_python_exit():
    script = (
        "import threading, time; from test_searches import Bits;"
        "threading.Thread(target=Bits(99).count, daemon=True).start(); time.sleep(0.2)"
    )
    for _ in range(5):
        assert subprocess.run([sys.executable, "-c", script], cwd=ROOT / "tests").returncode == 0


def test_a_choose_that_returns_nothing_is_explained():
    class InPlace(Bits):
        def choose(self, bits, bit):
            pass

    with pytest.raises(TypeError, match="must return the new state"):
        InPlace(2).first()


def test_a_limit_raises_with_what_is_known():
    with pytest.raises(bt.Stopped, match="time limit") as raised:
        bt.Queens(20).count(time_limit=0.2)
    assert raised.value.reason == "time" and 0 < raised.value.at_least < 39029188884
    with pytest.raises(bt.Stopped) as raised:
        Bits(200).best(time_limit=0.2)
    assert len(raised.value.best) == 200 and raised.value.bound >= 100
    assert not bt.Queens(20).explore(time_limit=0.05).complete


def test_a_checkpoint_goes_on(tmp_path):
    with pytest.raises(bt.Stopped):
        Bits(18).count(checkpoint=tmp_path / "saved", time_limit=0)
    assert Bits(18).count(checkpoint=tmp_path / "saved") == 6765
    with pytest.raises(ValueError, match="another job"):
        Bits(17).count(checkpoint=tmp_path / "saved")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: bt.Queens(26).count(threads=8),
        lambda: bt.Graph.complete(40).paths(0, 1).count(),
        lambda: Bits(99).count(),
    ],
)
def test_ctrl_c_stops_a_search_while_other_threads_run(endless):
    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can send the signal only if the search lets go of the GIL.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_a_progress_callback_can_end_a_search():
    def enough(progress):
        if progress.solutions:
            raise OverflowError(f"{progress.share} {progress}")

    with pytest.raises(OverflowError, match="found"):
        bt.Queens(20).count(progress=enough)


def count_twelve():
    return bt.Queens(12).count(threads=2, plain=True)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_searches_work_after_a_fork():
    assert count_twelve() == 14200
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_twelve).get(60) == 14200


def test_the_example_notebook_runs_and_shows_its_answers():
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    long_search = "try:\n    bt.Queens(24).count(time_limit=1.6)\nexcept bt.Stopped:\n    pass"
    notebook.cells.append(nbformat.v4.new_code_cell(long_search))
    nbclient.NotebookClient(notebook, timeout=120).execute()
    *tour, progress = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    shown = [output.get("data", {}) for outputs in tour for output in outputs]
    kinds = [kind for data in shown for kind in data if kind != "text/plain"]
    assert kinds == ["image/svg+xml", "text/html", "image/png", "text/html"]
    assert shown[-2]["text/plain"] == "((1, 4, 6, 7), (2, 3, 5, 8))"
    assert [output.output_type for output in progress] == ["display_data"]


def test_a_choose_that_changes_its_state_is_refused():
    class InPlace(Bits):
        def root(self):
            return []

        def reject(self, bits, bit):
            return False

        def choose(self, bits, bit):
            bits.append(bit)
            return bits

    with pytest.raises(TypeError, match="leave the old one"):
        InPlace(2).count()


def test_a_bound_may_be_a_fraction_but_not_too_low():
    def bounded(bound):
        return type("Bounded", (Bits,), {"bound": lambda self, bits: bound(bits)})(5)

    for bound in lambda bits: bits.count("1") + (6 - len(bits)) / 2, lambda bits: float("inf"):
        assert bounded(bound).best() == "10101"
    with pytest.raises(ValueError, match="bound is 0, but a solution below it scores 1"):
        bounded(lambda bits: 0 if not bits else 1).best()


def test_a_checkpoint_sees_a_change_outside_the_problem(tmp_path):
    class Capped(Bits):
        def reject(self, bits, bit):
            return (bits + bit).count("1") > cap

    cap = 3
    assert Capped(8).best(checkpoint=tmp_path / "saved") == "00000111"
    cap = 4
    with pytest.raises(ValueError, match="another job"):
        Capped(8).best(checkpoint=tmp_path / "saved")


SCRIPT = """
import dataclasses, enum, multiprocessing
from concurrent.futures import ProcessPoolExecutor
from test_searches import Bits

class Side(enum.Enum):
    LEFT = 1

@dataclasses.dataclass
class Node:
    near: list

if __name__ == "__main__":
    bits = Bits(6)
    bits.ring, bits.side, bits.sets = Node([]), Side.LEFT, {"a": {"b", "c", "d", "e", "f"}}
    bits.ring.near.append(Node([bits.ring]))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        print(bits.count(executor=pool, shards=2, checkpoint="saved"))
"""


def test_a_fingerprint_is_the_same_in_every_process(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    for seed in "12":
        environment = {**os.environ, "PYTHONPATH": str(ROOT / "tests"), "PYTHONHASHSEED": seed}
        command = [sys.executable, "script.py"]
        assert subprocess.check_output(command, cwd=tmp_path, env=environment) == b"21\n"
    with pytest.raises(ValueError, match="executor"):
        Bits(6).count(checkpoint=tmp_path / "saved")


def test_saving_keeps_pipes_links_and_modes(tmp_path):
    view, (pipe, link, file) = Bits(2).tree(), (tmp_path / name for name in ("p", "l", "f"))
    os.mkfifo(pipe)
    with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE) as reader:
        view.save(pipe)
        assert reader.stdout.read().decode() == view.text and pipe.is_fifo()
    file.touch(0o600)
    link.symlink_to(file)
    view.save(link)
    assert (file.read_text(), file.stat().st_mode & 0o777) == (view.text, 0o600)
    with pytest.raises(FileNotFoundError, match="absent"):
        view.save(tmp_path / "absent/tree.svg")
    with pytest.raises(ValueError, match="svg"):
        view.save(tmp_path / "tree.png")


def test_reading_ahead_loses_no_solution_and_shares_no_list():
    maze = bt.Maze([[0] * 5] * 5, (0, 0), (4, 4))
    escape = bt.Universe.random((5, 5), bombs=0.05, seed=2).escape(gold=2, silver=3)
    for puzzle in bt.Queens(12, unique=True), bt.Anagrams("clint eastwood", max_words=3), escape:
        assert len({str(solution) for solution in puzzle.solutions()}) == puzzle.count() > 100
    paths = list(maze.paths().solutions())
    assert len(set(map(tuple, paths))) == 8512 and not any(map(maze.check_path, paths))
    assert list(maze.paths().solutions(777)) == paths[:777]
