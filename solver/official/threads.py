"""Lazy SMP: every thread runs the same search in an order of its own, and they share the tables."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from ..budget import Budget
from ..limit import Limit
from ..prover.problem import Problem
from .worker import Search, Worker

_Result = TypeVar("_Result")

_FEWEST_NODES = 200_000  # Less work than this is not worth starting a thread for.
_POLL_SECONDS = 0.02


def on_every_thread(
    main: Worker, nodes: int, task: Callable[[Worker, Event], _Result]
) -> list[_Result]:
    """What `task` gives on each thread, with `nodes` for each. Setting the event stops them all.

    `main` pays for the work. Its thread only waits, so that it can hear Ctrl-C and the clock.
    """
    shared, budget, finished = main.shared, main.budget, Event()
    nodes_each = min(nodes, budget.nodes_left // shared.threads)
    if shared.threads == 1 or nodes_each < _FEWEST_NODES:
        with budget.at_most(nodes):
            return [task(main, finished)]
        return []
    from concurrent.futures import ThreadPoolExecutor, wait

    _ = shared.table, shared.coarse_table  # Made now, so that no two threads make one each.
    workers = [
        Worker(shared, Budget(Limit(nodes_each), finished), thread=thread)
        for thread in range(shared.threads)
    ]
    with ThreadPoolExecutor(shared.threads) as pool:
        try:
            running = [pool.submit(task, worker, finished) for worker in workers]
            while wait(running, _POLL_SECONDS).not_done and not budget.is_stopped:
                pass
        finally:
            finished.set()
    budget.charge(sum(worker.budget.nodes for worker in workers))
    return [future.result() for future in running]


def search_together(
    main: Worker, problem: Problem, turns: int | None, nodes: int, seed: int = 0
) -> tuple[bool | None, Search | None]:
    """What a complete search's `run` gives, with the search whose line got furthest."""

    def task(worker: Worker, finished: Event) -> tuple[bool | None, Search]:
        search = worker.new_search(problem, turns, seed)
        if (found := search.run(turns)) is not None:
            finished.set()
        return found, search

    results = on_every_thread(main, nodes, task)
    answers = {found for found, _ in results} - {None}
    if len(answers) > 1:
        raise RuntimeError("two threads disagree about a proof; please report this bug")
    searches = (search for _, search in results)
    furthest = min(searches, key=lambda search: search.fewest_enemies, default=None)
    return next(iter(answers), None), furthest
