"""Asking the site's jobs as its pages do, without a browser."""

import json
from typing import get_origin, get_type_hints

from regicide.web import answering
from regicide.web.companion import Table

BLANK = {name: (get_origin(kind) or kind) for name, kind in get_type_hints(Table).items()}
BLANK = {name: kind() if kind in (list, str, bool) else {} for name, kind in BLANK.items()}
BLANK |= {"seat": 1, "mover": 1}
SOLO = {**BLANK, "hand": ["AC", "2C", "3S", "5H", "7S", "8D", "9H", "10C"], "enemy": "JS"}
PAIR = {**SOLO, "options": {"players": 2}, "hand": ["AC", "2C", "5S", "6S", "6D", "8D", "9H"]}
NO_TASK = {"turns": None, "defeat": None}


def job(name, **given):
    return json.loads(answering.job(json.dumps([name, given])))


def answer(name, **given):
    found = job(name, **given)
    assert "answer" in found, found
    return found["answer"]


def draft(kind, at=0, given="", **taps):
    return {"kind": kind, "at": at, "given": given, "taps": taps, "done": list(taps)}


def entered(table, *purpose, **taps):
    """The new table, or else the next question."""
    found = answer("entered", table=table, draft=draft(*purpose, **taps))
    return found["table"] or found["question"]
