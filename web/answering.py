"""What a worker calls, with JSON text in and out: `ask` for apps, and `job` for the site."""

import json
from collections.abc import Callable
from importlib import import_module

from ..engine.errors import RegicideError
from ..engine.refusals import Reason, reason_of
from ..puzzles.pages.scenes import as_refusal
from . import playing  # noqa: F401  A deal's first jobs then fetch no further part.

JOBS = {
    job: module
    for module, jobs in {
        "playing": "scene hint prospect review replay refutation habit",
        "companion": "position advice entries entered debrief",
        "setups": "arranged",
        "analysis": "opened board verdicts chances best_line tried",
    }.items()
    for job in jobs.split()
}
"""The module of each. web/app/jobs.d.ts is made from their annotations."""


def ask(request: str) -> str:
    from ..api import requests  # The site starts sooner without it.

    return json.dumps(requests.ask(request))


def job(text: str) -> str:
    name, arguments = json.loads(text)
    try:
        return json.dumps({"answer": function_of(name)(**arguments)})
    except RegicideError as error:
        reason = reason_of(error) or Reason("bad_input", str(error))
        return json.dumps({"refusal": as_refusal(reason)})


def function_of(name: str) -> Callable[..., object]:
    function: Callable[..., object] = getattr(import_module(f".{JOBS[name]}", __package__), name)
    return function
