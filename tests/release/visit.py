"""A visit to a pinned site: what it leaves in the browser, and what the pages then show."""

import datetime
import json
from contextlib import contextmanager

from tests.browsing import MAIN, PATIENCE, cards_in, pick, settle, type_move
from tests.web.hosts import served

DAY = "2027-01-04"
SITE = ("site", "--salt", "pinned", "--date", DAY, "--nodes", "20000", "--workers", "1")
SEED = "seed?seed=42&players=1&hand_size=6"
ROUTES = (f"deal/{DAY}", f"endgame/{DAY}", SEED, f"{SEED}&moves=flip;flip", "companion")


@contextmanager
def opened(browser, folder, storage=None):
    """The first page, and the way to follow a link."""
    options = {"timezone_id": "UTC", "reduced_motion": "reduce", "service_workers": "block"}
    with served(folder) as address, browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE)
        context.clock.set_system_time(datetime.datetime.fromisoformat(f"{DAY}T12:00Z"))
        page = context.new_page()
        page.goto(f"{address}site.json")
        page.evaluate("(stored) => { Object.assign(localStorage, stored); }", storage or {})
        page.goto(address)
        page.wait_for_selector(".tile")
        yield page


def play(page, folder):
    """Leave a record of every kind. Returns the browser's storage."""
    deal, endgame = (
        json.loads((folder / kind / f"{DAY}.json").read_text())["line"]
        for kind in ("deal", "endgame")
    )
    for route, moves in ((ROUTES[0], deal[:3]), (ROUTES[1], endgame), (SEED, ["flip"])):
        follow(page, route)
        page.keyboard.press("h")
        settle(page)
        page.keyboard.press("Escape")
        for move in moves:
            type_move(page, move)
    follow(page, "companion", "#companion-form .main")
    page.press("#companion-form .main", "Enter")
    for card in ("AC", "2C", "3S", "5H", "7S", "8D", "9H", "10C"):
        page.press(f"#pad[open] .key[value='{card}']:enabled", "Space")
    page.press("#pad[open] .key[value='JS']:enabled", "Space")
    page.wait_for_selector(".advised")
    pick(page, ["2C"])
    page.click(MAIN)
    settle(page)
    return page.evaluate("({...localStorage})")


def shown(page):
    """By route, the hand and the rest of the board; and the first page's tally."""
    found = {}
    for route in ROUTES:
        follow(page, route)
        found[route] = {
            "hand": cards_in(page, "#hand"),
            "board": sorted(filter(None, cards_in(page, "#board"))),
        }
        assert page.inner_text("#notices") == "", route
    follow(page, "", ".tile")
    return found | {"tally": page.locator("#tally dd").all_inner_texts()}


def follow(page, route, shows="#bar button"):
    page.evaluate("(route) => { location.hash = `/${route}`; }", route)
    page.reload()
    page.wait_for_selector(shows)
    settle(page)
