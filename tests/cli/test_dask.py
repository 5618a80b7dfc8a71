"""A real scheduler and two worker processes, on loopback."""

import json
import sys
from contextlib import ExitStack
from subprocess import DEVNULL

import pytest

from regicide.engine.errors import OptionError
from regicide.solver.parallel.cluster import _run_checked
from tests.cli.running import answer, records_in, refusal, regicide, started, wait_until
from tests.cli.test_survey_proofs import PROVE

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
SURVEY = ["survey", "--seeds", "0..799", "--nodes", 2_000, "--json"]


def dask(role, *arguments, folder):
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}"]
    return started(*arguments, *LOOPBACK, command=command, cwd=folder, stderr=DEVNULL)


def test_a_cluster_that_loses_a_worker_gives_the_same_records(tmp_path):
    contact = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        stack.enter_context(
            dask("scheduler", "--port", 0, "--scheduler-file", contact, folder=tmp_path)
        )
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        flags = [address, "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path]
        workers = [stack.enter_context(dask("worker", *flags, folder=tmp_path)) for _ in range(2)]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        line = ["compare", "--seeds", "0..5", "--players", "2,3", "--nodes", 20_000]
        assert answer(*line, "--scheduler", address) == answer(*line, "--workers", 1)
        line = ["survey", "--seeds", "0..5", *PROVE, "--json"]
        proofs = records_in(regicide(*line, "--scheduler", address).out)
        proofs.sort(key=lambda record: record["seed"])
        assert proofs == records_in(regicide(*line, "--workers", 1).out)
        process = stack.enter_context(started(*SURVEY, "--scheduler", address))
        begun = [process.stdout.readline() for _ in range(20)]
        # The pipe holds far fewer than 800 records, so the survey cannot have finished.
        workers[0].kill()
        found = "".join(begun) + process.stdout.read()
        assert process.wait() == 0, process.stderr.read()
    assert records_in(found) == records_in(regicide(*SURVEY, "--workers", 1).out)


def test_a_worker_of_another_version_is_refused():
    with pytest.raises(OptionError, match="same version"):
        _run_checked("0.0.0", str, 0, [1])


def test_an_empty_address_starts_no_cluster():
    assert "must be an address" in refusal(*SURVEY, "--scheduler", "")
