"""The site in Chromium: days, storage, and what fails around it."""

import json
import shutil

import pytest

from regicide import Game
from regicide.web.site import write_site
from tests.browsing import MARKUP, PHONE, cards_in, violations
from tests.web.conftest import DAYS, QUICK, TODAY, puzzle_in, solve_endgame, stored
from tests.web.hosts import served


def test_the_deal_is_drawn_while_the_solver_loads(visit, site):
    page = visit("deal", solver=False)
    page.wait_for_selector("#loading[value='0.45']")
    state = Game.from_dict(puzzle_in(site, "deal")["game"]).state
    page.wait_for_selector(".pick")
    assert cards_in(page, "#hand") == list(state.hand)
    page.click("#hint")
    assert "still loading" in page.inner_text("#feedback")


def test_every_page_leads_to_the_others_and_passes_axe(visit):
    page = visit(solver=False, **PHONE)
    assert (page.inner_text("h1"), page.title()) == (MARKUP, MARKUP)
    for name in ("deal", "endgame", "seed", "companion", "analysis", "rules", "home"):
        page.tap(f"#nav-{name}")
        shown = {"deal": "#undo", "endgame": "#restart", "home": ".fan [data-card]"}
        shown["analysis"] = "#opener"
        page.wait_for_selector(shown.get(name, f"#{name}"))
        assert page.get_attribute(f"#nav-{name}", "aria-current") == "page"
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert violations(page) == []
    assert page.evaluate("window.hit") is None


@pytest.mark.parametrize(
    ("zone", "at", "day"),
    [
        ("Pacific/Auckland", f"{TODAY}T12:00Z", DAYS[2]),
        ("America/Los_Angeles", f"{TODAY}T03:00Z", DAYS[0]),
        ("UTC", "2027-03-01T12:00Z", DAYS[2]),
    ],
)
def test_today_is_the_visitors_own_day_or_the_latest(visit, zone, at, day):
    page = visit(solver=False, timezone_id=zone, at=at)
    assert page.get_attribute(".tile", "href") == f"#/deal/{day}"
    assert page.locator("#calendar a").count() == 2 * (DAYS.index(day) + 1)
    assert page.locator("#home-note").is_visible() == (zone == "UTC")


def test_a_publisher_can_choose_utc(visit, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "copy")
    write_site(copy, TODAY, today="utc")
    with served(copy) as host:
        page = visit(solver=False, host=host, timezone_id="Pacific/Auckland")
        assert page.get_attribute(".tile", "href") == f"#/deal/{TODAY}"


@pytest.mark.parametrize(("won_on", "streak"), [(DAYS[0], "2"), (TODAY, "1")])
def test_a_streak_counts_puzzles_won_on_their_day(visit, site, won_on, streak):
    # A record of version 1, as visitors have them.
    record = json.dumps({"version": 1, "best": "gold", "wonOn": won_on})
    page = visit("endgame", solver=False, before=stored(site, DAYS[0], record, "deal"))
    solve_endgame(page, site)
    page.click("#nav-home")
    page.wait_for_selector("#home")
    assert page.locator("#tally dd").all_inner_texts() == [streak, streak, "1", "1"]
    assert page.locator("#calendar :is(.gold, .won)").all_inner_texts() == ["D G", "E ✓"]


def test_two_tabs_keep_one_game(visit, site):
    page = visit("endgame", solver=False)
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("#restart")
    solve_endgame(page, site)
    other.get_by_text("Solved!").first.wait_for()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})", "refuses"),
        (
            "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError')}",
            "is full",
        ),
        ("{", "damaged"),
        ('{"version": 1, "moves": 7}', "damaged"),
        ('{"version": 2}', "newer version"),
    ],
)
def test_the_page_tells_of_bad_storage_and_plays_on(visit, site, script, message):
    before = stored(site, TODAY, script) if script[0] == "{" else script
    page = visit("endgame", solver=False, before=before)
    solve_endgame(page, site)
    assert message in page.inner_text("#notices")
    assert ("damaged" in page.input_value("#result")) == (message == "damaged")
    if script[0] == "{":
        assert script in page.evaluate("Object.values(localStorage)")


@pytest.mark.parametrize("name", ["worker.js", "library.bin", "pyodide.asm.wasm"])
def test_without_its_solver_the_page_says_so_and_the_endgame_works(visit, site, tmp_path, name):
    copy = shutil.copytree(site, tmp_path / "copy")
    broken = copy / "solver" / name
    broken.write_bytes(bytes(broken.stat().st_size)) if "wasm" in name else broken.unlink()
    with served(copy) as host:
        page = visit("deal", host=host)
        page.get_by_text("The solver could not load").wait_for()
        page.click("#hint")
        page.get_by_text("That needs the solver").wait_for()
        page.click("#nav-endgame")
        solve_endgame(page, site)


@pytest.mark.parametrize(
    "route", ["deal/2031-01-01", "endgame/__proto__", "nowhere", "x" * 30_000], ids=len
)
def test_a_bad_link_gets_a_message_and_the_first_page(visit, route):
    page = visit(route, solver=False)
    assert page.inner_text("#notices span")
    assert page.locator(".tile").count() == 2


def test_an_open_page_picks_up_new_days_when_it_is_online_again(visit, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "copy")
    with served(copy) as host:
        page = visit(solver=False, host=host, at="2027-01-07T12:00Z")
        page.context.set_offline(True)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.get_by_text("Today's puzzles could not be fetched.").wait_for()
        write_site(copy, "2027-01-07", **QUICK)
        page.context.set_offline(False)
        page.wait_for_selector(".tile[href='#/deal/2027-01-07']")
