"""Streaks, results and saved progress tell the truth, and can be taken elsewhere."""

import datetime
import json
import shutil

import pytest

from regicide import publish
from regicide.web.site import write_site
from tests.browsing import PHONE, cards_in, go, press, settle, switch_on, type_move, violations
from tests.web.conftest import DAYS, QUICK, TODAY, puzzle_in, solve_endgame, stored
from tests.web.hosts import served
from tests.web.tabletop import UNHURRIED

LOST = "seed?seed=1&jesters=0&hand_size=1&attack_bonus=20"


def tally(page):
    page.click("#nav-home")
    page.wait_for_selector("#home")
    return page.locator("#tally dd").all_inner_texts()


def set_clock(page, time):
    page.clock.set_system_time(datetime.datetime.fromisoformat(time))


def won_on(day):
    return {"version": 1, "best": "won", "wonOn": day}


def test_a_puzzle_begun_before_midnight_counts_and_is_no_longer_todays(visit, site):
    before = stored(site, DAYS[0], json.dumps(won_on(DAYS[0])))
    page = visit("endgame", solver=False, at=f"{TODAY}T23:58Z", before=before)
    first, *rest = puzzle_in(site, "endgame")["line"]
    page.wait_for_selector(".pick")
    type_move(page, first)
    assert page.inner_text("h1") == "Today's endgame, 5 Jan"
    set_clock(page, f"{DAYS[2]}T00:01Z")
    for move in rest:
        type_move(page, move)
    assert page.inner_text("h1") == "Daily endgame, 5 Jan"
    assert "late" not in page.input_value("#result")
    assert (tally(page)[0], page.locator(".late").count()) == ("2", 0)


def test_an_early_win_counts_on_its_day_and_a_late_one_looks_different(visit, site):
    page = visit(f"endgame/{DAYS[2]}", solver=False)
    solve_endgame(page, site, DAYS[2])
    go(page, f"endgame/{DAYS[0]}")
    solve_endgame(page, site, DAYS[0])
    assert page.input_value("#result").splitlines()[0].endswith(", played late")
    assert tally(page) == ["0", "0", "0", "2"]
    looks = """all => all.map((it) =>
        [it.ariaLabel.split(", ").at(-1), getComputedStyle(it).outlineStyle])"""
    assert page.eval_on_selector_all(".won", looks) == [["played late", "dashed"], ["won", "none"]]
    assert violations(page) == []
    set_clock(page, f"{DAYS[2]}T12:00Z")
    page.clock.fast_forward(61_000)
    page.wait_for_selector("#tally dd:text-is('1')")
    assert page.inner_text("#tally dd") == "1"


def test_restart_asks_first_and_another_tabs_calendar_keeps_up(visit, site):
    page = visit("endgame", solver=False)
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    other.wait_for_selector(".tile")
    solve_endgame(page, site)
    other.wait_for_selector("#calendar .won")
    result = page.input_value("#result")
    page.click("#restart")  # The question is dismissed.
    page.click("#reveal")
    page.go_back()
    assert page.input_value("#result") == result
    page.once("dialog", lambda question: question.accept())
    page.click("#restart")
    assert tally(page) == ["1", "1", "0", "1"]
    page.click("#nav-endgame")
    solve_endgame(page, site)
    assert "1 retry, after seeing the solution" in page.input_value("#result")


def lose(page):
    while page.locator("#finish").is_hidden():
        press(page, "1")
        press(page, "Enter")
    return page.input_value("#result")


def restart(page):
    page.click("#open-options")
    page.click("#restart-deal")
    settle(page)


def test_a_result_says_what_was_seen_and_where_the_game_began(visit):
    page = visit()
    go(page, LOST)
    assert "Tavern hidden" in lose(page)
    switch_on(page, "#show-cards")
    page.click("#open-options")
    page.uncheck("#show-cards")
    page.keyboard.press("Escape")
    assert "Tavern hidden" in page.input_value("#result")
    restart(page)
    assert "cards open" in lose(page)

    for seed, rewind in ((1, restart), (2, lambda page: press(page, "u"))):
        go(page, f"seed?seed={seed}&jesters=1&hand_size=1&attack_bonus=20&moves=flip")
        assert "from move 2 of a link" in lose(page)
        while page.get_attribute("#undo", "aria-disabled") == "false":
            rewind(page)
        press(page, "f")
        assert "link" not in lose(page)


def test_back_closes_a_review_and_restart_does_too(visit):
    page = visit(before=UNHURRIED)
    go(page, LOST)
    lose(page)
    for leave in (page.go_back, lambda: page.click("#leave-replay"), lambda: restart(page)):
        page.click("#review")
        page.wait_for_selector("#replay")
        leave()
        page.wait_for_selector("#game")
        page.wait_for_function("!history.state")
    assert len(cards_in(page, "#hand")) == 1
    page.go_forward()
    assert page.locator("#replay").count() == 0
    page.go_back()
    page.go_back()
    page.wait_for_selector("#home")

    # It says why a move is forced.
    go(page, "seed?seed=1&hand_size=2&attack_bonus=20")
    press(page, "1")
    press(page, "Enter")
    assert "to pay, so you must flip." in page.inner_text("#feedback")
    assert page.get_attribute("#flip", "class") == "main"


def test_two_sites_on_one_host_keep_their_own_progress(visit, site, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(site, tmp_path / "host" / name)
    write_site(tmp_path / "host/two", TODAY, title="Regicide Daily", **QUICK)
    with served(tmp_path / "host") as host:
        page = visit("endgame", solver=False, host=host, path="one/")
        solve_endgame(page, site)
        page.goto(f"{host}two/#/endgame")
        solve_endgame(page, site)
        assert page.input_value("#result").startswith(f"Regicide Daily endgame {TODAY}")
        page.once("dialog", lambda question: question.accept())
        page.click("#restart")
        page.goto(f"{host}one/index.html#/endgame")
        assert "0 retries" in page.input_value("#result")


def test_single_pages_link_to_an_index_that_marks_solved_days(browser, tmp_path):
    publish(tmp_path / "daily", TODAY, 2, "endgame", difficulty=1, **QUICK)
    line = json.loads((tmp_path / f"daily/{TODAY}.json").read_text())["line"]
    with served(tmp_path / "daily") as host, browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(f"{host}{TODAY}.html")
        for move in line:
            type_move(page, move)
        page.tap("#to-index")
        page.wait_for_selector(".solved")
        assert page.locator(".month a").all_inner_texts() == ["5\n✓", "6\n1★"]
        assert violations(page) == []


def test_progress_is_exported_and_imported_whole(visit, site):
    hand = ["AC", "2C", "3S", "5H", "7S", "8D", "9H", "10C"]
    table = {"version": 1, "options": {"players": 1}, "hand": hand, "enemy": "JS"}
    old = stored(site, DAYS[0], json.dumps(won_on(DAYS[0])))
    old += f"if (location.host) localStorage['regicide:companion'] = {json.dumps(table)!r};"
    page = visit("endgame", solver=False, before=old, **PHONE)
    solve_endgame(page, site)
    result, counts = page.input_value("#result"), tally(page)
    page.tap("#to-progress")
    with page.expect_download() as download:
        page.tap("#export")
    assert violations(page) == []

    other = visit("progress")
    other.set_input_files("#import", download.value.path())
    other.get_by_text("Imported 2 deals and endgames").wait_for()
    assert tally(other) == counts == ["2", "2", "0", "2"]
    go(other, "endgame")
    assert other.input_value("#result") == result
    go(other, "companion")
    assert cards_in(other, "#hand") == hand


def test_an_imported_win_shows_and_a_bad_file_is_named(visit, site, tmp_path):
    key = f"{puzzle_in(site, 'endgame')['series']}:{TODAY}"
    text = json.dumps({"kind": "regicide progress", "format": 1, "records": {key: won_on(TODAY)}})
    page = visit("progress", solver=False)
    for name, content, told in [
        ("torn.json", text[:-9].encode(), "torn.json: it is cut short"),
        ("large.json", text.encode().ljust(11 << 20), "over 10 MB"),
        ("notepad.json", text.encode("utf-16"), "Imported 1 deal or endgame"),
    ]:
        (tmp_path / name).write_bytes(content)
        page.set_input_files("#import", tmp_path / name)
        page.wait_for_function("(told) => transfer.textContent.includes(told)", arg=told)
    assert tally(page) == ["1", "1", "0", "1"]


@pytest.mark.parametrize("is_old", [False, True])
def test_an_old_browser_is_told_so(visit, is_old):
    page = visit(solver=False, before="delete window.DecompressionStream" * is_old)
    assert page.locator("#too-old").is_visible() == is_old
