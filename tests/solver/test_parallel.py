import multiprocessing
import os
import time
from functools import partial
from itertools import islice

import pytest

from regicide.solver.parallel import ordered_map as _parallel
from regicide.solver.parallel.ordered_map import in_order, ordered_map, run_chunk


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
