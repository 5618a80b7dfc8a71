"""The site as a teacher: your move against the hint, a review's chart and habits, and the guide."""

from urllib.parse import quote

from regicide import Game, Limit, hint
from regicide.solver.coach.rules_of_thumb import RULES
from tests.browsing import PHONE, cards_in, go, is_in_view, pick, settle, violations


def test_a_hint_with_cards_picked_compares_them(visit):
    page, view = visit(**PHONE), Game.from_seed(42).view()
    go(page, "seed?seed=42")
    page.wait_for_selector(".pick")
    pick(page, ["10D"], "tap")
    page.tap("#hint")
    settle(page)
    advice = hint(view, versus="play 10D")
    said = page.inner_text("#feedback")
    assert said.startswith("Your 'play 10")
    assert len(said) >= len(advice.why + advice.versus.why)
    assert cards_in(page, ".advised") == list(advice.move.cards)
    assert is_in_view(page, ".pick, #bar button, #feedback")


def test_reviews_draw_the_chances_and_name_a_habit(visit):
    page = visit(**PHONE)
    for seed, is_first in ((42, True), (42, True), (5, False)):
        game = Game.from_seed(seed).play("flip", "flip")
        while game.state.legal_count():
            game = game.play(hint(game.view(), Limit(nodes=1)).moves[-1].move)
        go(page, "rules")
        go(page, f"seed?seed={seed}&moves={quote(';'.join(game.moves))}")
        page.press("#review", "Enter")  # Quick taps on one spot would count as a double tap.
        page.wait_for_selector("#chart")
        assert page.locator("#habit").count() == (not is_first)
    assert page.inner_text("#replay-summary").startswith("The game was lost")
    assert "2 reviewed games, your commonest mistake is flipping too soon" in page.inner_text(
        "#habit"
    )
    bars = page.locator("#chart > div > span")
    assert bars.count() == len(game.moves)
    assert [bars.nth(place).get_attribute("class").split()[0] for place in range(3)] == [
        "for-gold",
        "for-silver",
        "for-win",
    ]
    bars.nth(1).tap()
    page.wait_for_selector("#caption:has-text('Move 2 of')")
    assert violations(page) == []

    page.tap("#habit a")
    page.wait_for_selector("#strategy h2")
    headings = page.locator("#strategy h2").all_inner_texts()
    assert headings[:-1] == [f"{n}. {rule.advice}" for n, rule in enumerate(RULES, 1)]
    page.tap("#strategy summary")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(page) == []
