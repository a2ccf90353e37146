"""A limit means the same on a busy machine as on an idle one."""

import sys

import pytest

from tests.grader.classroom import solution
from tests.grader.running import class_of, scores

MASTER = [solution("def f(): return 1"), "# check f\nassert f() == 1"]


def test_waiting_for_a_core_is_free_and_sleeping_is_not(tmp_path):
    works = """import time
def f():
    until = time.process_time() + 0.5
    while time.process_time() < until: pass
    return 1"""
    students = {f"s{number}": [works] for number in range(10)}
    students["asleep"] = ["import time\ndef f(): time.sleep(1000)"]
    rows = class_of(tmp_path, MASTER, students, "--timeout", 1.5, "--jobs", 11)
    assert scores(rows) == {name: name != "asleep" for name in students}
    assert rows["asleep"]["note"] == "check f was stopped after 1.5 seconds"


@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers share an array")
def test_memory_that_workers_share_counts_once(tmp_path):
    shares = """import multiprocessing, time, numpy as np
big = np.ones(15_000_000)
def total(_):
    time.sleep(0.3)
    return big.sum()
def f():
    with multiprocessing.get_context("fork").Pool(6) as pool:
        return len(set(pool.map(total, range(6))))"""
    assert scores(class_of(tmp_path, MASTER, {"a": [shares]}, "--memory", 400)) == {"a": 1}


@pytest.mark.slow
def test_a_limit_on_memory_that_nobody_set_decides_nothing(tmp_path):
    large = "def f(): return int(len(b'x' * 2_300_000_000) > 0)"
    rows = class_of(tmp_path, MASTER, {"a": [large]})
    assert scores(rows) == {"a": None} and "no --memory was set" in rows["a"]["note"]
