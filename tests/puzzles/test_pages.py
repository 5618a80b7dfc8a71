"""The pages, in Chromium."""

import pytest

from regicide import Game, Limit, daily, solve
from regicide.puzzles.edition1.endgames import winning_lines
from regicide.puzzles.pages.replays import review_page, solution_page
from regicide.puzzles.publishing import Site, days_from
from regicide.puzzles.series import day_of, series_of
from regicide.solver.analysis.fair_review import fair_review
from regicide.solver.analysis.review import review
from tests.puzzles.conftest import QUICK

MARKUP = "</title></script><img src=x onerror=\"window.hit=1\"><b id='hit'>[8D]{{7*7}}"


def cards_in(page, selector):
    return page.eval_on_selector_all(
        f"{selector} .rg-card", "cards => cards.map(card => card.dataset.card)"
    )


def click_move(page, move):
    for card in move.cards:
        page.click(f"#board .pick[value='{card}']")
    page.locator("#choices button").nth((move.next_seat or 1) - 1).click()


def test_an_endgame_is_solved_by_clicking(open_page, endgame):
    page, state = open_page(endgame.to_html()), endgame.game.state
    assert cards_in(page, "#board") == [*state.castle, *state.hand, *state.tavern, *state.discard]
    for move in endgame.line:
        assert page.locator("#finish").is_hidden()
        assert cards_in(page, "#board .rg-turn") == list(state.hand)
        click_move(page, move)
        state = state.apply(move)
        assert " holds: " in page.inner_text("#feedback")
    assert "Solved!" in page.inner_text("#feedback")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#share")
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == (
        "Regicide daily endgame 2027-01-03 ★★★★★\n"
        f"Solved with 0 wrong moves and 0 hints\n{'✓' * len(endgame.line)}"
    )


def test_a_team_endgame_takes_any_of_its_wins(open_page):
    puzzle = daily("2027-03-01", "endgame", players=4, difficulty=4)
    assert {"jester", "yield"} <= set(puzzle.themes)
    page = open_page(puzzle.to_html())
    for move in winning_lines(puzzle.game.state, puzzle.turns)[-1]:
        click_move(page, move)
    assert "Solved!" in page.inner_text("#feedback")


def test_a_wrong_move_is_told_at_once_and_not_made(open_page, endgame):
    page, state = open_page(endgame.to_html()), endgame.game.state
    before = cards_in(page, "#board")
    click_move(page, next(move for move in state.legal_moves() if move != endgame.line[0]))
    assert "does not hold" in page.inner_text("#feedback")
    assert cards_in(page, "#board") == before
    for card in state.hand:
        page.click(f"#board .pick[value='{card}']")
    assert page.inner_text("#choices") == "Not a legal play"


def test_hints_and_the_keyboard_alone_solve_an_endgame(open_page, endgame):
    page, state = open_page(endgame.to_html(line=False)), endgame.game.state
    assert page.locator("#reveal").count() == 0
    for card in endgame.line[0].cards:
        page.keyboard.press(str(state.hand.index(card) + 1))
    page.keyboard.press("Enter")
    for _ in endgame.line[1:]:
        page.keyboard.press("h")
        page.keyboard.press("h")
        page.keyboard.press("Enter")
    assert f"0 wrong moves and {2 * len(endgame.line) - 2} hints" in page.input_value("#result")
    page.click("#restart")
    assert cards_in(page, "#board .rg-turn") == list(state.hand)


@pytest.mark.parametrize("kind", ["deal", "endgame"])
def test_a_solution_is_hidden_until_it_is_asked_for(open_page, request, kind):
    puzzle = request.getfixturevalue(kind)
    page = open_page(puzzle.to_html())
    page.keyboard.press("ArrowRight")
    assert not any(move in page.inner_text("body") for move in puzzle.line)
    page.click("#reveal")
    page.click("summary")
    assert page.locator("#moves button").all_inner_texts() == list(puzzle.line)
    assert page.inner_text("#caption").startswith("The start")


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
        assert cards_in(page, "#replay-board .rg-turn") == list(states[step].hand) * (step > 0)
    page.keyboard.press("ArrowRight")
    assert f"Move {len(solution.line)} of {len(solution.line)}" in page.inner_text("#caption")
    page.keyboard.press("Home")
    assert cards_in(page, "#replay-board .rg-turn") == list(states[0].hand)


def test_a_lost_game_has_a_page(open_page):
    game = Game.from_seed(1, jesters=0, hand_size=1, attack_bonus=20)
    page = open_page(solution_page(game, solve(game.state)))
    assert "Unwinnable. The best line found defeats 0 of 12." in page.inner_text("main")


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
    days = days_from(day_of(None), 2)
    series = series_of("endgame", 2, "", 1, "official", {"players": 4})
    Site(tmp_path, series, True, MARKUP).publish(days, QUICK, workers=1)
    page = open_page(tmp_path / "index.html")
    assert page.inner_text("h1") == MARKUP
    assert page.locator(".month a").count() == 2
    page.click("#today a")
    assert page.url.endswith(tuple(f"{day}.html" for day in days))
    assert page.locator("#board .pick").count() > 0 or page.inner_text("#choices") == "Yield"


def test_a_review_marks_the_losing_move(open_page):
    game = Game.parse("jesters: 0\nhand: 2S 10C\ntavern:\ncastle: JH\ndiscard: rest").play("2S")
    page = open_page(review_page(game, review(game)))
    assert "At the start: winnable with gold. Move 1 lost the game." in page.inner_text("main")
    page.click("#next")
    assert "This lost the game. Now unwinnable. Better: play 10♣" in page.inner_text("#caption")


def test_a_review_at_a_real_table_keeps_unseen_cards_face_down(open_page):
    text = "hand 1: AC 2C 5H 7S 8D 9H 10C\nhand 2: ?x7\nenemy: JS\ntavern: ?"
    game = Game.parse(text).play("7S", "pay 10C", "play 4D draw 3C 6C")
    page = open_page(review_page(game, fair_review(game, Limit(nodes=1))))
    page.click("#next")
    assert "Chance of a win: " in page.inner_text("#caption")
    page.click("#last")
    assert cards_in(page, "#replay-board .rg-turn") == [None] * 7
    assert "3C" in cards_in(page, "#replay-board .rg-hand")
