import os
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import psutil
import pytest
from faulty import double, double_unless_helping, hang_beside_a_program, report_then_wait
from hypothesis import given, settings
from hypothesis import strategies as st
from printing import pdf

from nazeer import processes
from nazeer.errors import NazeerError
from nazeer.processes import Child, ChildLost, Team, map_batches


def doubled(batches, **options):
    def blame(item, error):
        return [f"{item}: {error}"]

    return map_batches(double, batches, on_lost=blame, setup=int, processes=2, **options)


def assert_ends(pid):
    deadline = time.monotonic() + 60
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_a_call_returns_or_raises_and_what_it_prints_is_dropped():
    with Child() as child:
        assert child.call(print, "noise" * 10_000) is None
        with pytest.raises(ZeroDivisionError):
            child.call(divmod, 1, 0)
        assert child.call(str, "caf\udce9") == "caf\udce9"
        assert child.call(bytes, bytes(5_000_000)) == bytes(5_000_000)


def test_an_interrupt_lets_the_call_finish_its_work():
    with Child() as child:
        assert child.call(report_then_wait, progress=lambda *_: child.interrupt()) == "saved"


def test_a_kill_takes_the_programs_that_the_child_started():
    pids = []

    def kill(stage, pid, total):
        pids.append(pid)
        child.kill()

    with Child() as child, pytest.raises(ChildLost, match="crashed"):
        child.call(hang_beside_a_program, progress=kill)
    assert_ends(pids[0])


def test_a_busy_child_does_not_outlive_its_parent():
    script = (
        "import os, faulty; from nazeer.processes import Child\n"
        "die = lambda stage, pid, total: (print(pid, flush=True), os._exit(0))\n"
        "Child().call(faulty.report_then_wait, progress=die)"
    )
    command = [sys.executable, "-c", f"import sys; sys.path = {sys.path!r}\n{script}"]
    assert_ends(int(subprocess.check_output(command)))


@settings(max_examples=6)
@given(st.lists(st.lists(st.sampled_from([1, 2, 3, 4, 5, "crash"]), min_size=1), max_size=4))
def test_results_keep_their_order_and_a_crash_costs_one_item(batches):
    expected = ["crash: crashed" if n == "crash" else 2 * n for batch in batches for n in batch]
    assert [each for result in doubled(batches) for each in result] == expected


def test_a_hang_costs_one_item():
    results = doubled([[1, "hang", 2]], timeout=lambda batch: 1 if "hang" in batch else None)
    assert list(results) == [[2], ["hang: was still at work after 1 seconds"], [4]]


def test_stopping_early_leaves_no_process_or_thread():
    before = set(psutil.Process().children()), set(threading.enumerate())
    with closing(doubled([[1], ["hang"], ["hang", "hang"], ["hang"]])) as results:
        assert next(results) == [2]
    assert set(psutil.Process().children()) <= before[0]
    assert all(each.daemon for each in set(threading.enumerate()) - before[1])


def test_a_worker_that_cannot_start_blames_no_item(monkeypatch):
    monkeypatch.setattr(processes, "COMMAND", (sys.executable, "-c", "pass"))
    with pytest.raises(NazeerError, match="Could not start a worker"):
        list(doubled([[1]]))


def test_a_script_that_adds_needs_no_main_guard(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf("The rent was unpaid."))
    (tmp_path / "script.py").write_text(
        "from nazeer import Collection\n"
        "print('ran', file=open('runs', 'a'), flush=True)\n"
        "assert Collection('c').add('a.pdf').added == 1"
    )
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True)
    assert (tmp_path / "runs").read_text() == "ran\n"


@pytest.mark.parametrize(("helpers", "count"), [(0, 9000), (2, 0), (2, 10), (2, 9001)])
def test_a_team_keeps_the_order_and_starts_helpers_only_for_much_work(helpers, count):
    before = len(psutil.Process().children())
    with Team(helpers) as team:
        pieces = team.split(range(count))
        assert (len(pieces) > 1) == (count == 9001)
        assert list(team.map(double, pieces)) == list(range(0, 2 * count, 2))
    assert len(psutil.Process().children()) == before


def test_a_team_does_the_work_of_a_helper_that_crashed():
    before = len(psutil.Process().children())
    with Team(1) as team:
        results = team.map(double_unless_helping, [(os.getpid(), [n]) for n in range(4)])
        while len(psutil.Process().children()) == before:
            time.sleep(0.01)
        assert list(results) == [0, 2, 4, 6]


def test_a_team_that_is_interrupted_does_not_wait_for_its_helpers():
    before = set(psutil.Process().children())
    with pytest.raises(KeyboardInterrupt), Team(1) as team:
        team.map(double, [["hang"], []])
        while not (started := set(psutil.Process().children()) - before):
            time.sleep(0.01)
        raise KeyboardInterrupt
    assert_ends(started.pop().pid)
