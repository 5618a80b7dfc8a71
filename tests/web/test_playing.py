"""The site in Chromium, with its solver."""

import re
from urllib.parse import quote

from regicide import Game, hint
from tests.browsing import (
    MAIN,
    MARKUP,
    PHONE,
    cards_in,
    double_tap,
    go,
    is_in_view,
    make_move,
    pick,
    press,
    settle,
    switch_on,
    type_move,
    violations,
)
from tests.web.conftest import TODAY, puzzle_in


def test_todays_deal_from_the_first_card_to_the_review(visit, site, address):
    puzzle = puzzle_in(site, "deal")
    game = Game.from_dict(puzzle["game"]).play(*puzzle["line"])
    page = visit(**PHONE)
    page.tap(".tile")
    page.wait_for_selector(".pick")
    assert set(cards_in(page, "#board")) == {game.start.enemy, None}

    pick(page, game.moves[0].cards, "tap")
    double_tap(page, MAIN if game.moves[0].cards else "#flip")
    assert cards_in(page, "#hand") == list(game.states[1].hand)
    page.tap("#undo")
    settle(page)
    page.tap("#hint")
    settle(page)
    advice = hint(game.undo(len(game.moves)).view())
    assert cards_in(page, ".advised") == list(advice.move.cards)
    assert len(page.inner_text("#feedback")) >= len(advice.why)
    assert is_in_view(page, ".pick, #bar button, #feedback")
    assert violations(page) == []

    for number, (state, move) in enumerate(zip(game.states, game.moves, strict=False)):
        if number == 9:
            page.reload()
            page.wait_for_selector("#undo[aria-disabled=false]")
        assert cards_in(page, "#hand") == list(state.hand)
        make_move(page, move, "tap") if number < 4 else type_move(page, move)
    medal, par = ["gold", "silver", "bronze"][puzzle["flips"]], puzzle["par"]
    result = page.input_value("#result")
    assert result.splitlines()[1:] == [
        "Solo, official rules, Tavern hidden",
        f"Won with {medal} in {par} turns (par {par}, {medal})",
        "1 undo, 1 hint, 0 retries",
        f"{address}#/deal/{TODAY}",
    ]
    assert violations(page) == []

    page.tap("#review")
    page.wait_for_selector("#replay")
    assert page.locator("#moves button").count() == len(game.moves)
    assert violations(page) == []
    page.tap("#leave-replay")
    assert page.input_value("#result") == result
    press(page, "u")
    type_move(page, game.moves[-1])
    assert "2 undos, 1 hint, 0 retries, after a review" in page.input_value("#result")
    assert int(page.get_attribute("body", "data-heap")) < 100e6

    page.tap("#nav-home")
    assert page.inner_text(f".day[aria-current] .{medal}") == f"D {medal[0].upper()}"
    assert page.locator("#tally dd").all_inner_texts() == ["1", "1", "1", "0"]


def test_a_wrong_move_in_the_endgame_is_shown_failing(visit, site):
    puzzle = puzzle_in(site, "endgame")
    *right, wrong = *puzzle["tempting"]["after"], puzzle["tempting"]["move"]
    state = Game.from_dict(puzzle["game"]).play(*right).state
    page = visit("endgame")
    page.wait_for_selector(".pick")
    for move in right:
        type_move(page, move)
    make_move(page, wrong)
    page.get_by_text(re.compile("The turns run out|is worth only|is empty, against")).wait_for()
    assert cards_in(page, "#hand") == list(state.apply(wrong).hand)
    assert violations(page) == []
    while page.get_attribute("#later", "aria-disabled") == "false":
        page.click("#later")
    assert re.match(r"(\d+) of \1\.", page.inner_text("#pick-note"))
    page.click("#again")
    type_move(page, puzzle["line"][len(right)])
    page.click("#restart")
    page.reload()
    page.wait_for_selector(".pick")
    press(page, "h")
    for move in puzzle["line"]:
        type_move(page, move)
    marks = f"{'✓' * len(right)}✗✓↺?✓"
    assert f"Solved with 1 wrong move, 1 hint, 1 retry\n{marks}" in page.input_value("#result")
    assert puzzle["tempting"]["why"][:9] in page.inner_text("#feedback")


def test_a_typed_seed_is_played_with_partners_and_linked_to(visit):
    page = visit("seed")
    page.fill("[name=seed]", MARKUP)
    page.check("#seed-players [value='3']")
    page.keyboard.press("Enter")
    page.wait_for_selector(".pick")
    game = Game.from_seed(MARKUP, players=3)
    assert cards_in(page, "#hand") == list(game.state.hand)
    assert MARKUP[:40] in page.inner_text("h1")
    assert page.evaluate("[window.hit, document.images.length]") == [None, 1]

    # The fair player takes the other seats, and Undo goes back to the visitor's own move.
    page.dblclick("#yield")
    settle(page)
    game = game.play("yield")
    type_move(page, payment := game.state.legal_moves()[0])
    game = game.play(payment)
    while game.state.seat != 1:
        game = game.play(hint(game.view()).move)
    assert cards_in(page, "#hand") == list(game.state.hand)
    assert "Seat 2, " in page.inner_text("#feedback")
    page.click("#open-options")
    assert violations(page) == []
    page.evaluate("() => { navigator.clipboard.writeText = () => new Promise(() => {}); }")
    page.click("#copy-position")
    link = page.input_value("#deal-link").partition("#/")[2]
    assert "moves=yield" in link
    page.keyboard.press("Escape")
    press(page, "u")
    assert "Now pay" in page.inner_text("#feedback")
    go(page, link)
    assert cards_in(page, "#hand") == list(game.state.hand)


def test_warnings_and_open_cards(visit):
    page = visit()
    go(page, "seed?seed=42")
    switch_on(page, "#warn-me")
    assert "Gold is in reach" in page.inner_text("#facts")
    press(page, "f")
    assert "⚠ Gold has gone" in page.inner_text("#feedback")
    switch_on(page, "#show-cards")
    state = Game.from_seed(42).play("flip").state
    assert cards_in(page, "#board") == [*state.castle, *state.tavern, *state.discard]

    go(page, "seed?seed=1&jesters=0&hand_size=1&attack_bonus=20")
    switch_on(page, "#warn-me")
    assert "can no longer be won" in page.inner_text("#feedback")
    switch_on(page, "#show-cards")
    while page.locator("#finish").is_hidden():
        press(page, "1")
        press(page, "Enter")
    assert re.search(
        "hand size 1, attack bonus 20, cards open\nLost, .*\n.*with warnings\n.*hand_size=1",
        page.input_value("#result"),
    )


def test_a_bad_link_says_what_is_wrong_with_it(visit):
    page = visit()
    for query, message in [
        ("seed=", "Seed must not be empty"),
        ("seed=1&players=9", "from 1 to 4"),
        ("seed=1&rules=pool", "official rules only"),
        (f"seed=1&{quote(MARKUP, safe='')}=1", "</title></script>"),
        (f"seed={'x' * 5000}", "4,000"),
    ]:
        go(page, f"seed?{query}")
        assert re.match(f"This link gives no deal. .*{message}", page.inner_text("#feedback"))
    go(page, f"seed?seed=42&moves=9D;{quote('<img src=x>')}")
    assert "The link has a bad move. '<img src=x>' is no move." in page.inner_text("#notices")
    assert cards_in(page, "#hand") == list(Game.from_seed(42).play("9D").state.hand)
    assert page.evaluate("[window.hit, document.images.length]") == [None, 1]
