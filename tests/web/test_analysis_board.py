"""The analysis board in Chromium, by touch on a small phone."""

from urllib.parse import urlencode

from regicide import Game, solve, verify
from tests.browsing import MARKUP, cards_in, go, press, type_move, violations
from tests.web.conftest import puzzle_in, saved_game
from tests.web.tabletop import Player

VALUED = "#values[aria-busy=false]"


def values(page):
    page.wait_for_selector(VALUED)
    if page.locator("#all-values").count():
        page.tap("#all-values")
    rows = "all => all.map((row) => [row.value, row.querySelector('b').textContent])"
    return dict(page.eval_on_selector_all("#values li button", rows))


def shows(page, state):
    hand = """cards => `${[...document.querySelectorAll("#analysis #hand .pick")]
        .map((it) => it.value)}` === cards"""
    page.wait_for_function(hand, arg=",".join(state.hand))


def test_a_linked_game_is_stepped_through_varied_and_solved(phone):
    game = Game.from_seed(42).play("play 9D", "pay 10H")
    page = phone(f"analysis?{urlencode({'seed': 42, 'moves': ';'.join(game.moves)})}")
    shows(page, game.state)
    found = values(page)
    assert set(found) == set(game.state.legal_moves())
    assert (found["play 9C"], found["flip"]) == ("wins gold", "wins silver")
    assert violations(page) == []

    page.tap("#previous")
    shows(page, game.states[1])
    page.tap(".pick[value='10D']")
    page.tap("#values [value='pay 10D']")
    tried = game.undo().play("pay 10D")
    shows(page, tried.state)
    page.reload()
    shows(page, tried.state)
    assert saved_game(page) == tried
    page.tap("#rejoin")
    press(page, "End")
    shows(page, game.state)
    page.tap("#show-cards")
    page.wait_for_selector("#values .chance")
    assert set(cards_in(page, "#analysis-piles")) == {"9D", "10H", None}

    go(page, "analysis?seed=1&players=4")
    page.tap("#solve")
    page.wait_for_selector("#best-line")
    page.tap("#solve:text-is('Stop')")
    page.get_by_text("You stopped the search.").wait_for()
    assert "A shorter line may exist, but any win takes at least" in page.inner_text("#verdict")
    page.tap("#follow-line")
    page.wait_for_selector("#analysis-line .tried")
    assert verify(saved_game(page)).status == "won"
    assert "wins" in values(page).values()


def test_a_bad_game_is_marked_and_loses_nothing_that_was_typed(phone, tmp_path):
    page = phone("analysis")
    typed = f"title: {MARKUP}\nseed: 42\nmoves:\nplay 9D\n{MARKUP}"
    page.fill("#game-text", typed)
    page.tap("#opener-form .main")
    assert page.inner_text("#opener-fault mark") == MARKUP
    assert page.inner_text("#opener-fault p").startswith("Line 5: move 2: ")
    page.tap("#show-line")
    selected = "(box) => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert (page.eval_on_selector("#game-text", selected), violations(page)) == (MARKUP, [])

    go(page, f"analysis?{urlencode({'game': 'seed: 42' + chr(10) + 'sheild: 4'})}")
    page.get_by_text("did you mean 'shield'?").wait_for()
    assert page.inner_text("#opener-fault mark") == "sheild: 4"
    assert page.input_value("#game-text") == typed

    (path := tmp_path / "game.txt").write_text(typed.rpartition("\n")[0], "utf-16")
    page.set_input_files("#game-file", path)
    shows(page, Game.load(path).state)
    assert MARKUP[:40] in page.inner_text("#facts")
    assert page.evaluate("[window.hit, document.images.length]") == [None, 1]


def test_a_position_is_set_up_with_its_cards_hidden_and_then_open(phone):
    page = phone("analysis")
    player = Player(page)
    player.tap("#set-up")
    for pile, cards in (("hand", ["2D", "10C"]), ("enemy", ["KS"]), ("castle", [])):
        player.tap(f"#pile-{pile}")
        player.name(cards)
    for box, text in (("damage", "20"), ("shield", "0"), ("flips", "2"), ("tavern-size", "1")):
        page.fill(f"#{box}", text)
    player.tap("#editor-form .main")
    assert values(page)["play 10C"] == "win over 99%"
    player.tap("#values [value='play 2D']")
    player.name(["5H"])
    page.wait_for_selector(".pick[value='5H']")

    for selector in ("#first", "#open-options", "#edit-position", "#pile-tavern"):
        page.wait_for_selector(".pick[value='2D']" if selector == "#open-options" else selector)
        player.tap(selector)
    player.name(["3C"])
    for selector in ("#ordered", "#editor-form .main"):
        player.tap(selector)
    page.wait_for_selector("#solve")
    assert values(page) == {"play 10C": "wins bronze", "play 2D": "loses"}
    assert "assumed order of heals" in page.inner_text("#values")


def test_the_puzzles_lead_to_the_board_and_count_it_as_help(phone, site):
    page = phone()
    for kind in ("endgame", "deal"):
        puzzle = puzzle_in(site, kind)
        game = Game.from_dict(puzzle["game"]).play(puzzle["line"][0])
        go(page, kind)
        page.wait_for_selector(".pick")
        type_move(page, game.moves[0])
        assert saved_game(page) == game
        page.tap("#open-options")
        page.tap("#analyse")
        shows(page, game.state)
        assert ("win" if kind == "deal" else "wins") in values(page)[puzzle["line"][1]]
        page.go_back()
        page.wait_for_selector("#dock .pick")
        for move in solve(game.state, "win").line if kind == "deal" else puzzle["line"][1:]:
            type_move(page, move)
        assert "with the analysis board" in page.input_value("#result")


def test_the_seed_page_offers_the_house_rules_that_the_rules_page_explains(phone):
    page = phone("seed?players=2&overpay=true", solver=False)
    page.tap("#seed-rules summary")
    page.select_option("[name=hand_size]", "6")
    page.fill("[name=seed]", "7")
    labels = page.eval_on_selector_all("select", "all => all.map((it) => it.name)")
    assert page.inner_text("#facts").split("\n") == ["2 players", "overpay", "hand size 6"]
    assert violations(page) == []
    page.tap("#seed-form .main")
    page.wait_for_url("**/#/seed?seed=7&players=2&overpay=true&hand_size=6")
    go(page, "rules")
    explained = page.locator(".rules dt").all_inner_texts()
    assert [it.lower().replace(" ", "_") for it in explained] == labels
    assert len(labels) == 8
