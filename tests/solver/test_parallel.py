import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial
from itertools import islice
from multiprocessing import connection

import pytest

from regicide.solver.parallel import ordered_map as _parallel
from regicide.solver.parallel.executor import run_chunk
from regicide.solver.parallel.ordered_map import in_order, ordered_map


def dies_once(marker, item):
    if item == 50 and not marker.exists():
        marker.touch()
        os._exit(1)
    return item


def first_waits_for_last(marker, item):
    if item == 499:
        marker.touch()
    deadline = time.monotonic() + 30
    while item == 0 and not marker.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return marker.exists()


def test_a_dead_worker_is_replaced(tmp_path):
    marker = tmp_path / "died"
    assert list(ordered_map(partial(dies_once, marker), range(200), 2)) == list(range(200))
    assert marker.exists()


def test_work_that_always_kills_is_given_up():
    with pytest.raises(ChildProcessError, match="died"):
        list(ordered_map(os._exit, [1, 1], 2))


def test_a_slow_item_does_not_hold_up_the_others(tmp_path):
    assert next(ordered_map(partial(first_waits_for_last, tmp_path / "last"), range(500), 2))


def test_an_error_comes_in_its_turn():
    results = ordered_map(int, [*"1" * 99, "x", *"2" * 99], 2)
    assert list(islice(results, 99)) == [1] * 99
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_closing_ends_workers_that_are_busy():
    results = ordered_map(time.sleep, [0, 600, 600], 2)
    next(results)
    assert multiprocessing.active_children()
    results.close()
    assert not multiprocessing.active_children()


def squares(count):
    return list(ordered_map(partial(pow, exp=2), range(count), 2))


def test_a_worker_of_a_pool_does_the_work_itself():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(squares, [4]) == [0, 1, 4, 9]


def test_no_wait_is_on_more_handles_than_windows_allows(monkeypatch):
    from regicide.solver.parallel.processes import _readable

    usual = connection.wait

    def wait(pipes, timeout):
        assert len(pipes) <= 63
        return usual(pipes, timeout)

    monkeypatch.setattr(connection, "wait", wait)
    pipes = [multiprocessing.Pipe() for _ in range(70)]
    pipes[69][1].send(1)
    assert _readable([ours for ours, _ in pipes], wait=True) == [pipes[69][0]]


# With a second thread, workers are spawned on every system.
SPAWNING = """
import signal, threading
from regicide.solver.parallel.ordered_map import ordered_map
threading.Thread(target=threading.Event().wait, daemon=True).start()
def is_held(_):
    return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, [])
"""


def ran(script, ending):
    script.write_text(SPAWNING + ending)
    return subprocess.run([sys.executable, script], capture_output=True, text=True)


def test_a_script_with_no_guard_is_told_so(tmp_path):
    error = ran(tmp_path / "a.py", "list(ordered_map(abs, [1, 2], 2))").stderr.splitlines()[-1]
    assert "__main__" in error
    assert "memory" not in error


@pytest.mark.skipif(os.name != "posix", reason="needs signal masks")
def test_the_first_spawned_worker_is_safe_from_ctrl_c_too(tmp_path):
    ending = "if __name__ == '__main__': print(list(ordered_map(is_held, [1, 2], 2)))"
    assert ran(tmp_path / "a.py", ending).stdout == "[True, True]\n"


class StuckExecutor:
    """Holds the first chunk back until it is given nothing else to do."""

    chunk_seconds = 1

    def __init__(self):
        self.chunks, self.sent = [], 0

    def capacity(self):
        return 2

    def submit(self, start, items):
        self.chunks.append(run_chunk(str, start, items))
        self.sent += len(items)

    def finished(self, wait):
        return [self.chunks.pop()]

    def close(self):
        pass


def test_only_so_much_waits_behind_a_slow_item():
    executor = StuckExecutor()
    assert next(in_order(executor, range(10**12))) == "0"
    assert 2 * _parallel._WAITING_PER_WORKER <= executor.sent < 3 * _parallel._WAITING_PER_WORKER
