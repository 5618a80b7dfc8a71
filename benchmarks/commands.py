"""What the command adds to a search: start-up, Ctrl-C, batch requests and survey workers.

    python -m benchmarks.commands [startup] [interrupt] [batch] [workers] [memory]
    python -m benchmarks.commands --baseline PYTHON

The second times `hint` against an interpreter that has an earlier release.
It needs Linux. `workers` means something only when two cores are idle.
"""

import json
import os
import signal
import statistics
import subprocess
import sys
import time

import psutil

REGICIDE = [sys.executable, "-m", "regicide"]
GOLD = ["survey", "--jesters", "0", "--nodes", "1000000", "--json"]


def seconds(*commands: list[str]) -> tuple[float, float]:
    """The time on the clock and on the processor, of commands that run side by side."""
    began, processor = time.perf_counter(), 0.0
    for process in [subprocess.Popen(line, stdout=subprocess.DEVNULL) for line in commands]:
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        processor += usage.ru_utime + usage.ru_stime
    return time.perf_counter() - began, processor


def megabytes(process: subprocess.Popen[str]) -> str:
    return f"{psutil.Process(process.pid).memory_info().rss / 1e6:.1f} MB"


def startup() -> None:
    solve = [*REGICIDE, "solve", "--seed", "42", "--goal", "win"]
    pairs = [
        (seconds(solve)[1], seconds([sys.executable, "-c", "import numpy"])[1]) for _ in range(15)
    ]
    ours, numpy = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(
        f"solve --goal win: {ours:.3f} s of CPU; import numpy: {numpy:.3f} s; {ours / numpy:.2f}x"
    )


def hint_against(baseline: str) -> None:
    hint = ["-m", "regicide", "hint", "--seed", "42"]
    lines = [sys.executable, *hint], [baseline, "-E", *hint]
    pairs = [[seconds(line)[1] for line in lines] for _ in range(61)]
    ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(f"hint: {ours:.3f} s of CPU; the baseline: {theirs:.3f} s; {ours / theirs:.2f}x")


def interrupt() -> None:
    delays = []
    for seed in range(5):
        line = [*REGICIDE, "solve", "--seed", str(seed), "--time", "60"]
        process = subprocess.Popen(line, stdout=subprocess.DEVNULL)
        time.sleep(1.5)
        began = time.perf_counter()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        delays.append(time.perf_counter() - began)
    print(f"Ctrl-C to exit, with the answer printed: at most {max(delays):.3f} s")


def batch(count: int = 100_000) -> None:
    kinds = [
        {"command": "show"},
        {"command": "verify", "moves": "flip; flip"},
        {"command": "solve", "goal": "win", "nodes": 2_000},
        {"command": "perft", "depth": 99},
    ]
    pipe = subprocess.PIPE
    with subprocess.Popen([*REGICIDE, "batch"], stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout  # noqa: PT018
        for number in range(1, count + 1):
            request = {"id": number, "game": {"seed": number}, **kinds[number % len(kinds)]}
            print(json.dumps(request), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == number
            if number in (count // 10, count // 2, count):
                each = sum(psutil.Process(process.pid).cpu_times()[:2]) / number
                print(f"batch, {number:,} requests: {megabytes(process)}, {each * 1e3:.2f} ms each")


def workers() -> None:
    def survey(count: int) -> list[str]:
        return [*REGICIDE, *GOLD, "--seeds", "0..19999", "--workers", str(count)]

    one, one_cpu = seconds(survey(1))
    two, two_cpu = seconds(survey(2))
    plain, _ = seconds(survey(1), survey(1))
    print(f"survey: 1 worker {one:.1f} s; 2 workers {two:.1f} s, {one / two:.2f}x as fast")
    print(f"two plain processes do {2 * one / plain:.2f}x the work of one")
    print(f"2 workers use {two_cpu / one_cpu:.2f}x the CPU of 1, which uses {one_cpu:.1f} s")


def memory(count: int = 100_000) -> None:
    line = [
        *REGICIDE,
        "survey",
        "--seeds",
        "0..999999999",
        "--nodes",
        "1",
        "--workers",
        "2",
        "--json",
    ]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        for number in range(1, count + 1):
            process.stdout.readline()
            if number in (count // 10, count // 2, count):
                print(f"survey, {number:,} deals: {megabytes(process)} in the process that writes")
        process.stdout.close()


if __name__ == "__main__":
    topics = {topic.__name__: topic for topic in (startup, interrupt, batch, workers, memory)}
    if sys.argv[1:2] == ["--baseline"]:
        hint_against(sys.argv[2])
    else:
        for name in sys.argv[1:] or topics:
            topics[name]()
