"""The companion in Chromium, by touch on a small phone."""

import json
import random

import pytest

from regicide import Game, Move, hint
from tests.browsing import MARKUP, cards_in, go, is_in_view, settle, violations
from tests.web.conftest import saved_game
from tests.web.tabletop import Player, Seen, alike, seen_from, won_game

HAND = ["AC", "2C", "3S", "5H", "7S", "8D", "9H", "10C"]
PAIR = {"options": {"players": 2}, "hand": ["AC", "2C", "5S", "6S", "6D", "8D", "9H"]}


def kept(**fields):
    """A script that stores a game as the first companion did."""
    record = {"options": {"players": 1}, "seat": 1, "hand": HAND, "enemy": "JS", "moves": []}
    text = json.dumps(json.dumps({**record, **fields, "version": 1}))
    return f"if (location.host) localStorage['regicide:companion'] ??= {text};"


def player_at(phone, route="companion", shows="#bar button", **given):
    page = phone(route, **given)
    page.wait_for_selector(shows)
    settle(page)
    return page, Player(page)


def own(move, *drawn, enemy=None):
    return Seen(1, Move(move), list(drawn), enemy)


def test_a_faultless_game_takes_a_tap_for_each_move_and_card_and_ends_with_its_medal(phone):
    page, player = player_at(phone, "companion?health_bonus=-15", "#companion-form")
    game = player.follow_advice(Game.from_seed(42, health_bonus=-15))
    named = sum(len(move.drawn) + bool(move.revealed) for move in saved_game(page).moves)
    opening, saving = 1 + len(HAND) + 1, 2
    assert page.evaluate("window.taps") == opening + len(game.moves) + named + saving
    assert page.inner_text("#feedback") == "The game is won with gold."
    assert (page.inner_text("#trophy"), violations(page)) == ("Gold!", [])


@pytest.mark.parametrize(("players", "seat"), [(1, 1), (4, 2)])
def test_a_table_that_slips_and_reloads_is_followed_to_the_end(phone, players, seat):
    game = won_game(8, players=players, health_bonus=-14)
    page = phone(f"companion?players={players}&seat={seat}&health_bonus=-14")
    player = Player(page, seat, random.Random(players), upset=0.07)
    player.deal(game.start)
    assert "health bonus -14" in page.inner_text("#facts")
    player.play([*seen_from(seat, game)], slips=0.5)
    assert (player.fixes > 1, player.upsets > 1) == (True, True)
    assert player.offers_taken or players > 1  # A seat of a team draws too seldom to be sure of it.
    assert page.inner_text("#feedback").startswith("The game is won")
    made = [alike(move.move) for move in saved_game(page).moves]
    assert made == [alike(move) for move in game.moves]


def test_a_greyed_card_leads_to_the_slip_and_back_with_every_tap(phone):
    moves = ["play 9H", "pay 2C 8D", "play 3S", "pay 7D 4H"]
    page, player = player_at(phone, before=kept(**PAIR, moves=moves))
    assert not player.enter(own("play 6D", "3C", "7D", "9S"))
    assert "discard pile. Seat 2 paid it in move 4." in page.inner_text("#pad-note")
    assert (is_in_view(page, "#pad button"), violations(page)) == (True, [])
    player.tap("#pad-fixes button")
    page.reload()
    page.wait_for_selector("#pad[open]")
    player.name(["4H", "7H"])
    assert player.keys("[aria-pressed=true]") == ["3C"]

    # Cancel keeps the taps too, and so does another tab's Undo.
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("#pad[open]")
    for button in ("#pad-cancel", "#undo"):
        Player(other).tap(button)
    page.wait_for_selector("#redo[aria-disabled=false]")
    other.close()
    assert "7D" in cards_in(page, "#board")
    player.tap("#redo")
    for selector in (".pick[value='6D']", "#choices button"):
        player.tap(selector)
    assert player.keys("[aria-pressed=true]") == ["3C"]
    player.name(["3C", "7D", "9S"])
    assert player.kept()["moves"][3:] == ["pay 4H 7H", "play 6D draw 3C 7D 9S"]


def test_moves_are_removed_inserted_and_changed_with_the_later_ones_kept(phone):
    moves = ["play 9H", "pay 10C", "play 2C", "pay 3S 7S"]
    page, player = player_at(phone, before=kept(moves=moves))
    for selector in ("#open-slips", "#history li[value='1'] .move"):
        player.tap(selector)
    assert violations(page) == []
    player.tap("#remove-move")
    said = page.inner_text("#feedback").replace("\ufe0e", "")
    assert "Move 1, pay 10♣, no longer fits. There is no attack" in said
    assert said.endswith("2 later moves are kept.")
    player.tap("#insert")
    player.name(["5H"])
    for selector in ("#open-slips", "#history .key[value='7S']"):
        player.tap(selector)
    player.name(["7C"])
    game = Game.parse(f"hand: {' '.join(HAND).replace('7S', '7C')}\nenemy: JS\ntavern: ?")
    game = game.play("5H", "10C", "2C", "3S 7C")
    assert saved_game(page) == game
    assert cards_in(page, ".advised") == list(hint(game).move.cards)

    for selector in ("#open-slips", "#change-start", "#editor-rules summary"):
        player.tap(selector)
    page.select_option("[name=attack_bonus]", "1")
    player.tap("#editor-form .main")
    page.get_by_text("Move 2, pay 10").wait_for()
    for _ in range(4):
        player.tap("#undo")
    assert player.kept()["moves"] == moves


def test_a_new_game_keeps_its_first_hand_and_the_last_game(phone):
    page, player = player_at(phone, before=kept(moves=["play 9H"]))
    go(page, f"companion?hand_size=2&jesters=7&{MARKUP.replace('=', '')}=1")
    assert page.locator("#notices span").count() == 2
    assert page.inner_text("#facts").split("\n") == ["solo", "hand size 2"]
    player.tap("#companion-form .main")
    player.name(["4C", "5D"])
    for button in ("#pad-back", "#pad-done", "#pad-cancel", "#companion-form .main"):
        player.tap(button)
    assert player.keys("[aria-pressed=true]") == ["4C", "5D"]
    player.tap("#pad-done")
    page.reload()
    page.wait_for_selector("#pad[open]")
    player.name(["JH"])
    assert cards_in(page, "#hand") == ["4C", "5D"]
    go(page, "companion/new")
    assert violations(page) == []
    player.tap(".open-past")
    assert saved_game(page).moves == ("play 9H",)
    go(page, "companion/new")
    assert "hand size 2, 0 moves" in page.inner_text("#past-games")
    assert page.evaluate("window.hit") is None


def test_a_game_is_joined_and_lost_by_a_partner_who_cannot_pay(phone):
    page, player = player_at(phone, "companion?players=2", "#companion-form")
    player.tap("#companion-join")
    for pile, cards in (("hand", ["2C", "JH"]), ("enemy", ["QH"]), ("castle", ["QS", "KC"])):
        player.tap(f"#pile-{pile}")
        player.name(cards)
    for box, text in (("held-2", "2"), ("damage", "30"), ("tavern-size", "9")):
        page.fill(f"#{box}", text)
    for selector in ("#editor-mover [value='2']", "#paying", "#editor-form .main"):
        player.tap(selector)
    page.get_by_text("has only 30 health").wait_for()
    assert violations(page) == []
    page.reload()
    page.fill("#damage", "12")
    player.tap("#editor-form .main")
    player.tap("#stuck")
    assert "Health 18 of 30" in page.inner_text("#board")
    player.name(["3C", "4D"])
    assert "attacks for 15, and the hand of seat 2 is worth only 7" in page.inner_text("#feedback")
    assert "9 of 12 royals defeated" in page.input_value("#result")
