"""What a worker calls, with JSON text in and out: `ask` for apps, and `job` for the site."""

import json
from collections.abc import Callable

from ..engine.errors import RegicideError
from ..engine.refusals import Reason, reason_of
from ..puzzles.pages.scenes import as_refusal
from . import companion, playing

JOBS: tuple[Callable[..., object], ...] = (
    *(playing.scene, playing.hint, playing.prospect, playing.review, playing.replay),
    *(playing.refutation, playing.habit, companion.opening, companion.position, companion.advice),
    *(companion.uncovered, companion.entries, companion.mended, companion.debrief),
)
"""web/app/jobs.d.ts is made from their annotations."""


def ask(request: str) -> str:
    from ..api import requests  # The site starts sooner without it.

    return json.dumps(requests.ask(request))


def job(text: str) -> str:
    name, arguments = json.loads(text)
    work = next(function for function in JOBS if function.__name__ == name)
    try:
        return json.dumps({"answer": work(**arguments)})
    except RegicideError as error:
        reason = reason_of(error) or Reason("bad_input", str(error))
        return json.dumps({"refusal": as_refusal(reason)})
