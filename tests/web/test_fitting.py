"""The table on small, wide and turned screens."""

from urllib.parse import urlencode

import pytest

from regicide import Game, solve
from tests.browsing import go, is_in_view, pick, settle, switch_on

SCREENS = [(320, 568), (375, 553), (667, 375), (1280, 800)]
WHOLE = """(board) => [...board.querySelectorAll(".rg-card, .rg-label")].every((part) =>
    part.getBoundingClientRect().bottom <= board.getBoundingClientRect().bottom)"""
UNCLIPPED = "(all) => all.every((button) => button.scrollWidth <= button.clientWidth)"


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    # The tests' clock replaces requestAnimationFrame, but an observer reports in a real frame.
    page.evaluate("new Promise((done) => new ResizeObserver(() => done()).observe(document.body))")


def link_to(players, is_wanted):
    """To the first position of seat 1, along a win, that is wanted."""
    for seed in range(20):
        game = Game.from_seed(seed, players=players)
        game = game.play(*solve(game.state, "win").line)
        for count, state in enumerate(game.states[:-1]):
            if state.seat == 1 and is_wanted(state):
                moves = ";".join(game.moves[:count])
                return f"seed?{urlencode({'seed': seed, 'players': players, 'moves': moves})}"
    raise AssertionError("no such position")


@pytest.mark.parametrize("players", [1, 4])
def test_every_pile_is_whole_on_every_screen(visit, players):
    page = visit(link_to(players, lambda state: len(state.discard) > 9 and state.table))
    page.wait_for_selector(".pick")
    for is_open in (False, True):
        if is_open:
            switch_on(page, "#show-cards")
        for screen in SCREENS:
            resize(page, *screen)
            assert page.eval_on_selector("#board", WHOLE), (is_open, screen)
            assert is_in_view(page, ".pick, #bar button, #feedback")
    resize(page, 320, 380)
    assert not page.eval_on_selector("#board", WHOLE)
    sign = page.eval_on_selector("#board", "(it) => getComputedStyle(it, '::after').content")
    assert "more" in sign


def test_the_seats_that_a_jester_names_are_not_clipped(visit):
    page = visit()
    go(page, link_to(4, lambda state: "X1" in state.hand and state.step == "play"))
    settle(page)
    pick(page, ["X1"])
    for screen in SCREENS:
        resize(page, *screen)
        assert page.locator("#choices button").count() == 4
        assert is_in_view(page, "#choices button")
        assert page.eval_on_selector_all("#choices button", UNCLIPPED)
        assert page.locator("#choices button").first.bounding_box()["width"] >= 44
