import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import ninefold

CLASSIC = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ANSWER = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CLASHING = "11" + "." * 79
ROOT = Path(__file__).parents[2]


def array(text):
    return np.array([int(cell) for cell in text.replace(".", "0")]).reshape(9, 9)


def test_a_solution_has_the_form_of_its_puzzle():
    puzzle, answer = array(CLASSIC), array(ANSWER)
    assert ninefold.solve(CLASSIC).solution == ANSWER
    assert ninefold.solve(puzzle.tolist()).solution == answer.tolist()
    assert ninefold.solve(tuple(puzzle.ravel())).solution == answer.ravel().tolist()
    assert np.array_equal(ninefold.solve(puzzle).solution, answer)
    assert ninefold.solve([[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]]).solution[0] == [
        1,
        2,
        3,
        4,
    ]


def test_statuses_and_counts():
    results = [ninefold.solve(puzzle) for puzzle in (CLASSIC, "." * 81, CLASHING)]
    assert [result.status for result in results] == ["solved", "multiple", "unsolvable"]
    assert results[2].solution is None
    assert [ninefold.count(puzzle, 500) for puzzle in (CLASSIC, "." * 81, CLASHING)] == [1, 500, 0]
    batch = ninefold.solve_many([CLASSIC, "." * 81, CLASHING])
    assert (batch.counts.tolist(), batch.solutions[0], batch.solutions[2]) == ([1, 2, 0], ANSWER, None)
    assert ninefold.solve((ROOT / "puzzles/killer.txt").read_text()).status == "solved"
    with pytest.raises(TimeoutError):
        ninefold.count("." * 81, 10**15, timeout=0.01)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "u4", "i4", ">u8", "i8", "q"])
def test_every_integer_type_and_memory_order(dtype):
    puzzles = ninefold.generate(5000, seed=1)
    expected = ninefold.solve_many(puzzles, threads=1).solutions
    typed = puzzles.astype(dtype)
    if typed.dtype.kind == "i":
        typed[typed == 0] = -1
    for view in (typed, np.asfortranarray(typed), np.repeat(typed, 2, axis=0)[::2], typed.reshape(-1, 81)):
        batch = ninefold.solve_many(view)
        assert batch.solutions.shape == view.shape
        assert np.array_equal(batch.solutions.reshape(-1, 9, 9), expected)
        assert (batch.counts == 1).all()


@pytest.mark.parametrize("value", [10, -2, 255, 256, 261, -255, 2**40 + 5])
def test_a_bad_value_is_named_and_never_wrapped_round(value):
    puzzles = np.zeros((9000, 9, 9), dtype=np.int64)
    puzzles[8500, 0, 0] = puzzles[4100, 2, 3] = value
    for call in (ninefold.solve_many, ninefold.canonical, ninefold.shuffle, ninefold.rate):
        with pytest.raises(ValueError, match=re.escape(f"puzzles[4100][2][3] is {value},")):
            call(puzzles)
    with pytest.raises(ValueError, match=re.escape(f"puzzle[2][3] is {value},")):
        ninefold.solve(puzzles[4100].tolist())


@pytest.mark.parametrize(
    ("puzzles", "message"),
    [
        (np.zeros((3, 80), dtype=int), "shape [3, 80]"),
        (np.zeros((3, 81)), "float64"),
        ([[0] * 81, [0] * 80], "puzzles[1] has 80 items, not 81"),
        ([[0] * 81, [0] * 80 + [2**70]], "puzzles[1][80] is 1180591620717411303424"),
        ([[0] * 81, [0.5] * 81], "puzzles[1][0] is 0.5"),
        ([[0] * 81, 7], "puzzles[1] is 7, not a list"),
        ([CLASSIC, CLASSIC[1:]], "puzzles[1]: line 1: this puzzle has 80 cells"),
        ([CLASSIC, None], "puzzles[1] is not a string"),
        (CLASSIC, "one puzzle"),
    ],
)
def test_a_bad_shape_is_named(puzzles, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        ninefold.solve_many(puzzles)


def test_no_puzzles_give_no_results():
    assert ninefold.solve_many([]).counts.shape == (0,)
    assert ninefold.canonical(np.zeros((0, 81), dtype=int)).shape == (0, 81)
    assert ninefold.generate(0).shape == (0, 9, 9)


def test_disguises_keep_solution_and_form_at_any_thread_count():
    puzzles = ninefold.generate(9000, seed=2)
    solutions = ninefold.solve_many(puzzles).solutions
    shuffled, answers = ninefold.shuffle(puzzles, solutions, seed=3, threads=3)
    assert np.array_equal(shuffled, ninefold.shuffle(puzzles, seed=3, threads=1))
    assert (shuffled != puzzles).any(axis=(1, 2)).all()
    assert np.array_equal(ninefold.solve_many(shuffled).solutions, answers)
    assert np.array_equal(ninefold.canonical(shuffled), ninefold.canonical(puzzles))
    assert ninefold.canonical(ninefold.shuffle(CLASSIC)) == ninefold.canonical([CLASSIC])[0]
    with pytest.raises(ValueError, match=re.escape("puzzles[1]: 1 is twice")):
        ninefold.canonical([CLASSIC, CLASHING])


def test_generating_rating_and_explaining():
    puzzles = ninefold.generate(20, seed=1, difficulty="hard")
    assert (puzzles.shape, puzzles.dtype) == ((20, 9, 9), np.uint8)
    assert all(2.8 < rating <= 4.4 for rating in ninefold.rate(puzzles))
    assert ninefold.rate(CLASSIC) == 1.2
    assert np.isnan(ninefold.rate([CLASHING])).all()
    steps = ninefold.explain(CLASSIC)
    assert (len(steps), steps[0].placed, steps[0].technique) == (51, (0, 5, 8), "hidden single in a box")
    with pytest.raises(ValueError, match="not one of easy"):
        ninefold.generate(difficulty="tricky")


def test_reading_a_file(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(f"id,quiz,answer\n1,{CLASSIC},{ANSWER}\n2,{CLASSIC},\n")
    puzzles, solutions = ninefold.read(path, solutions=True)
    assert np.array_equal(puzzles, [array(CLASSIC)] * 2)
    assert np.array_equal(solutions, [array(ANSWER), np.zeros((9, 9))])
    path.write_text(f"{CLASSIC}\n{CLASSIC[1:]}\n")
    with pytest.raises(ValueError, match="set.csv:2: this puzzle has 80 cells"):
        ninefold.read(path)
    with pytest.raises(FileNotFoundError):
        ninefold.read(tmp_path / "none.txt")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a Unix signal")
@pytest.mark.parametrize("call", ["count('.' * 81, 10**15)", "generate(10**6, difficulty='expert')"])
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(call):
    script = f"import ninefold, numpy, threading; threading.Timer(0.3, print).start(); ninefold.{call}"
    with subprocess.Popen(
        [sys.executable, "-uc", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        watchdog = threading.Timer(20, child.kill)
        watchdog.start()
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        error = child.stderr.read()
        watchdog.cancel()
    assert b"KeyboardInterrupt" in error


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})  # noqa: S102
