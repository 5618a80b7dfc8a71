"""What a worker calls, with JSON text in and out: `ask` for apps, and `job` for the site."""

import json
from collections.abc import Callable

from ..engine.errors import RegicideError
from . import companion, playing

_JOBS: tuple[Callable[..., object], ...] = (
    *(playing.scene, playing.hint, playing.outlook, playing.review, playing.replay),
    *(playing.refutation, companion.opening, companion.position, companion.advice),
    *(companion.uncovered, companion.mended, companion.debrief),
)


def ask(request: str) -> str:
    from ..api import requests  # The site starts sooner without it.

    return json.dumps(requests.ask(request))


def job(text: str) -> str:
    name, arguments = json.loads(text)
    work = next(function for function in _JOBS if function.__name__ == name)
    try:
        return json.dumps({"answer": work(**arguments)})
    except RegicideError as error:
        return json.dumps({"error": str(error)})
