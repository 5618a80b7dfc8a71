"""The pages, in Chromium."""

from itertools import combinations

import pytest

from regicide import Game, IllegalMoveError, Limit, daily, review, solve
from regicide.engine.refusals import reason_of
from regicide.puzzles.edition1.endgames import winning_lines
from regicide.puzzles.pages.endgames import nodes_of
from regicide.puzzles.pages.replays import review_page, solution_page
from regicide.puzzles.pages.scenes import as_refusal, scene_of
from regicide.puzzles.publishing import publish
from tests.browsing import (
    MAIN,
    MARKUP,
    at_one_moment,
    cards_in,
    double_tap,
    is_in_view,
    make_move,
    pick,
    type_move,
    violations,
)
from tests.puzzles.conftest import QUICK, TODAY


@pytest.fixture(scope="module")
def team():
    puzzle = daily("2027-03-01", "endgame", players=4, difficulty=4)
    assert {"jester", "yield"} <= set(puzzle.themes)
    return puzzle


def marks(page):
    return page.evaluate("JSON.parse(Object.values(localStorage)[0]).marks")


def test_the_graph_of_an_endgame_holds_just_the_provers_wins(endgame, team):
    def lines(nodes, at=0):
        rests = ((move, lines(nodes, held["to"])) for move, held in nodes[at]["holds"].items())
        return {(move, *line) for move, found in rests for line in found} or {()}

    for puzzle in (endgame, team):
        wins = set(winning_lines(puzzle.game.state, puzzle.turns))
        assert lines(nodes_of(puzzle.to_dict())) == wins


def reason_against(state, cards):
    """In a page's words, or nothing if the cards are a play."""
    try:
        state.apply(f"play {' '.join(cards)}" + " next 1" * (cards == ("X1",)))
    except IllegalMoveError as error:
        return as_refusal(reason_of(error))["text"]
    return ""


def test_a_scene_has_the_engines_reason_for_every_illegal_pair():
    state = Game.parse(
        "hand 1: AC 2C 2D 6C 6D X1\nhand 2: 3C\njesters: 1\ntavern:\ncastle: JH\ndiscard: rest"
    ).state
    refused = scene_of(state)["no_play"]
    reasons = {pair: reason_against(state, pair) for pair in combinations(state.hand, 2)}
    assert len(set(reasons.values())) >= 3
    for pair, why in reasons.items():
        assert not why or why == next(it["text"] for it in refused if {*it["cards"]} <= {*pair})


def test_an_endgame_is_solved_by_clicking(open_page, endgame):
    page, state = open_page(endgame.to_html()), endgame.game.state
    assert cards_in(page, "#board") == [*state.castle, *state.table, *state.tavern, *state.discard]
    for move in endgame.line:
        assert page.locator("#finish").is_hidden()
        assert cards_in(page, "#hand") == list(state.hand)
        make_move(page, move)
        state = state.apply(move)
    assert "Solved!" in page.inner_text("#feedback")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.reload()
    page.click("#share")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == (
        "Regicide daily endgame 2027-01-03 ★★★★★\nSolo, official rules\n"
        f"Solved with 0 wrong moves, 0 hints, 0 retries\n{'✓' * len(endgame.line)}"
    )


def test_a_double_tap_makes_one_move_and_no_button_shifts(open_page, endgame):
    page = open_page(endgame.to_html())

    def places():
        return [button.bounding_box() for button in page.locator("#bar > *").all()]

    before = places()
    for number, move in enumerate(endgame.line, 1):
        pick(page, move.cards, "tap")
        assert places() == before
        assert is_in_view(page, ".pick, #bar button, #feedback")
        double_tap(page, MAIN)
        assert marks(page) == "✓" * number
    assert page.inner_text("#share") == "Copy result"


def test_a_double_click_in_a_team_makes_one_move(open_page, team):
    page = open_page(team.to_html())
    for number, move in enumerate(winning_lines(team.game.state, team.turns)[-1], 1):
        parsed = team.game.state.parse_move(move)
        pick(page, parsed.cards)
        button = page.locator(MAIN if parsed.cards else "#yield").nth((parsed.next_seat or 1) - 1)
        with at_one_moment(page):
            button.dblclick()
        page.mouse.click(1, 1)  # A visitor's next move comes later, or from elsewhere.
        assert marks(page) == "✓" * number
    assert "Solved!" in page.inner_text("#feedback")


def test_enter_with_a_jester_asks_for_the_seat(open_page, team):
    page = open_page(team.to_html())
    for number, move in enumerate(team.line):
        if move.next_seat:
            assert "X" not in page.inner_text("#hand")
            page.keyboard.press(str(cards_in(page, "#hand").index(move.cards[0]) + 1))
            page.keyboard.press("Enter")
            page.keyboard.press("Enter")
            assert "Who goes next?" in page.inner_text("#pick-note")
            assert page.evaluate("localStorage.length") == 0 or len(marks(page)) == number
            page.keyboard.press(str(move.next_seat))
        else:
            type_move(page, move)
    assert "0 wrong moves" in page.input_value("#result")


def test_enter_on_a_second_card_picks_it(open_page, endgame):
    page = open_page(endgame.to_html())
    page.locator(".pick").first.focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.locator(".pick[aria-pressed=true]").count() == 2
    assert page.evaluate("localStorage.length") == 0


def test_a_wrong_move_is_counted_and_not_kept(open_page, endgame):
    page, state = open_page(endgame.to_html()), endgame.game.state
    before = cards_in(page, "#game")
    make_move(page, next(move for move in state.legal_moves() if move != endgame.line[0]))
    assert f"nothing wins in the {endgame.turns - 1} turns left" in page.inner_text("#feedback")
    page.keyboard.press("Enter")
    assert (cards_in(page, "#game"), marks(page)) == (before, "✗")


def test_an_illegal_pick_gets_its_reason_and_a_payment_its_total(open_page, endgame):
    page, state = open_page(endgame.to_html()), endgame.game.state
    pick(page, state.hand)
    reasons = {reason_against(state, pair) for pair in combinations(state.hand, 2)}
    assert page.inner_text("#pick-note") in reasons - {""}
    pick(page, state.hand)
    for move in endgame.line:
        if move.kind == "pay":
            break
        make_move(page, move)
        state = state.apply(move)
    pick(page, move.cards[:1])
    assert f"{move.cards[0].value} of {state.attack} picked" in page.inner_text("#pick-note")
    pick(page, set(state.hand) - {move.cards[0]})
    assert "fewer of these cards cover the attack" in page.inner_text("#pick-note")


def test_hints_and_the_keyboard_alone_solve_an_endgame(open_page, endgame):
    page, state = open_page(endgame.to_html(line=False)), endgame.game.state
    type_move(page, endgame.line[0])
    for _ in endgame.line[1:]:
        for key in "hhh":
            page.keyboard.press(key)
            assert is_in_view(page, "#feedback, .pick.advised")
        page.keyboard.press("Enter")
    assert f"0 wrong moves, {2 * len(endgame.line) - 2} hints" in page.input_value("#result")
    assert page.locator("#reveal").count() == 0
    page.once("dialog", lambda question: question.accept())
    page.click("#restart")
    assert cards_in(page, "#hand") == list(state.hand)


@pytest.mark.parametrize("kind", ["deal", "endgame"])
def test_a_solution_is_hidden_until_it_is_asked_for(open_page, request, kind):
    puzzle = request.getfixturevalue(kind)
    page = open_page(puzzle.to_html())
    page.keyboard.press("ArrowRight")
    assert page.locator("#moves button").count() == 0
    page.click("#reveal") if kind == "deal" else page.keyboard.type("hhh")
    assert page.locator("#moves button").count() == len(puzzle.line)
    assert page.inner_text("#caption").startswith("Move 1 of")
    assert is_in_view(page, "#next")
    assert cards_in(page, "#replay-board .rg-turn") == list(puzzle.game.state.hand)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation(open_page, deal, endgame, scheme):
    game = Game.parse("jesters: 0\nhand: 2S 10C\ntavern:\ncastle: JH\ndiscard: rest").play("2S")
    for html in (deal.to_html(), endgame.to_html(), review_page(game, review(game))):
        page = open_page(html)
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []
    page.click("#open-rules")
    assert "Clubs double" in page.inner_text("dialog")
    assert violations(page) == []


def test_a_deal_without_its_line_does_not_carry_it(deal):
    assert deal.line[0] in deal.to_html()
    assert not any(move in deal.to_html(line=False) for move in deal.line if move.cards)


@pytest.mark.parametrize("table", [{"players": 3}, {"rules": "pool"}])
def test_a_replay_steps_by_button_and_key(open_page, table):
    game = Game.from_seed(42, **table)
    line = solve(game.state, "win").line
    game = game.play(line[0])
    solution = solve(game.state, "win")
    states = game.play(*solution.line).states[1:]
    page = open_page(solution_page(game, solution))
    for press, step in [("#next", 1), ("ArrowRight", 2), ("#previous", 1), ("End", -1)]:
        page.click(press) if press[0] == "#" else page.keyboard.press(press)
        assert cards_in(page, "#replay-board .rg-turn") == list(states[step].hand)
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#caption") == "The end."
    page.keyboard.press("Home")
    assert cards_in(page, "#replay-board .rg-turn") == list(states[0].hand)


def test_a_lost_game_has_a_page(open_page):
    game = Game.from_seed(1, jesters=0, hand_size=1, attack_bonus=20)
    page = open_page(solution_page(game, solve(game.state)))
    assert "defeats 0 of 12 enemies." in page.inner_text("main")


def test_markup_stays_text(open_page):
    seeded = Game.from_seed(MARKUP)
    titled = Game.parse(f"{MARKUP}\nseed: 1")
    pages = [solution_page(game, solve(game.state, "win")) for game in (seeded, titled)]
    pages.append(daily("2027-01-04", "endgame", salt=MARKUP).to_html(title=MARKUP))
    for page in map(open_page, pages):
        assert MARKUP in page.inner_text("header")
        assert MARKUP in page.title()
        assert page.evaluate("[window.hit, document.images.length]") == [None, 0]


def test_the_index_links_each_day_and_today(open_page, tmp_path):
    publish(tmp_path, TODAY, 2, "endgame", difficulty=2, title=MARKUP, limit=QUICK, workers=1)
    page = open_page(tmp_path / "index.html")
    assert page.inner_text("h1") == MARKUP
    assert page.locator(".month a").count() == 2
    assert page.eval_on_selector(".month .grade", "e => getComputedStyle(e).fontSize") == "14px"
    page.click("#today a")
    page.wait_for_selector(".pick")
    assert page.url.endswith(f"{TODAY}.html")


def test_a_review_links_a_mistake_and_shows_it_where_it_was_made(open_page):
    text = "jesters: 0\nhand: 2S 10C 10S\ntavern:\ncastle: JH JD\ndiscard: rest\ndamage: 10"
    game = Game.parse(text).play("10C")
    found = review(game)
    page = open_page(review_page(game, found))
    assert "At the start: winnable with gold. Move 1 lost the game." in page.inner_text("main")
    page.click("#last")
    page.click("#mistakes button")
    assert "Better: play 10♠" in page.inner_text("#mistakes")
    assert "✗ This lost the game" in page.inner_text("#caption")
    assert cards_in(page, "#replay-board .rg-turn") == list(game.start.hand)
    assert page.get_attribute(".made", "data-card") == "10C"
    assert page.get_attribute(".better", "data-card") == "10S"
    assert page.locator("#moves .mistake").text_content() == "✗ This lost the game. "


def test_a_review_at_a_real_table_keeps_unseen_cards_face_down(open_page):
    text = "hand 1: AC 2C 5H 7S 8D 9H 10C\nhand 2: ?x7\nenemy: JS\ntavern: ?"
    game = Game.parse(text).play("7S", "pay 10C", "play 4D draw 3C 6C")
    page = open_page(review_page(game, review(game, Limit(nodes=1))))
    page.click("#next")
    assert "Chance of a win: " in page.inner_text("#caption")
    page.click("#last")
    assert "3C" in cards_in(page, "#replay-board .rg-turn")
    assert cards_in(page, "#replay-board .rg-hand") == [None]
