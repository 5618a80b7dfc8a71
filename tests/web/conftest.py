import datetime
import json
import shutil

import pytest

from regicide import Game, Limit
from regicide.web.site import write_site
from tests.browsing import MARKUP, PATIENCE, PHONE, needs_web_solver, type_move
from tests.web.hosts import served
from tests.web.tabletop import UNHURRIED

DAYS = ["2027-01-04", "2027-01-05", "2027-01-06"]
TODAY = DAYS[1]
QUICK = {"limit": Limit(nodes=20_000), "workers": 1}


def puzzle_in(site, kind, day=TODAY):
    return json.loads((site / kind / f"{day}.json").read_text())


def solve_endgame(page, site, day=TODAY):
    page.wait_for_selector("#restart")
    for move in puzzle_in(site, "endgame", day)["line"]:
        type_move(page, move)
    assert "Solved!" in page.inner_text("#feedback")


def stored(site, day, text, kind="endgame"):
    """A script that puts a record in storage as 4a7ecbb did, unless one is there."""
    key = json.dumps(f"regicide:{puzzle_in(site, kind)['series']}:{day}")
    return f"if (location.host) localStorage[{key}] ??= {json.dumps(text)};"


def offline_is(page, *states):
    page.wait_for_selector(", ".join(f"[data-offline={it}]" for it in states), state="attached")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    needs_web_solver()
    folder = tmp_path_factory.mktemp("host") / "games"
    write_site(folder, DAYS[0], len(DAYS), title=MARKUP, **QUICK)
    return folder


@pytest.fixture
def copy(site, tmp_path):
    return shutil.copytree(site, tmp_path / "copy")


@pytest.fixture(scope="session")
def address(site):
    with served(site) as found:
        yield found


@pytest.fixture
def visit(browser, address):
    """Opens a page of the site at noon of TODAY. A script error or another host fails the test.

    Without `solver`, the solver never finishes loading, which spares the time that it takes.
    """
    contexts, faults = [], []

    def opened(route="", *, solver=True, at=f"{TODAY}T12:00Z", before="", host=address, **options):
        path = options.pop("path", "")
        usual = {"timezone_id": "UTC", "reduced_motion": "reduce", "service_workers": "block"}
        contexts.append(context := browser.new_context(**{**usual, **options}))
        context.set_default_timeout(PATIENCE)
        context.clock.set_system_time(datetime.datetime.fromisoformat(at))
        context.add_init_script(before)
        if not solver:
            context.route("**/worker.js?*", lambda route: route.fulfill(**_SILENT))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda sent: sent.url.startswith(host) or faults.append(sent.url))
        page = context.new_page()
        page.goto(f"{host}{path}#/{route}")
        page.wait_for_selector("#unstarted", state="hidden")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(visit):
    """Like `visit`, on the smallest phone, for a visitor who never taps twice by accident."""

    def opened(route="", before="", **options):
        small = {**PHONE, "viewport": {"width": 320, "height": 568}}
        return visit(route, before=UNHURRIED + before, **small, **options)

    return opened


def saved_game(page):
    """As the command would read the file that the page saves."""
    page.tap("#open-options")
    with page.expect_download() as download:
        page.tap("#save-game")
    page.keyboard.press("Escape")
    return Game.load(download.value.path())


_SILENT = {
    "body": "onmessage = () => { postMessage({progress: 0.5}); postMessage({hasArrived: true}); }",
    "content_type": "text/javascript",
}
