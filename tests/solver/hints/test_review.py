from random import Random

import pytest
from hypothesis import given, settings

from regicide import Game, IllegalMoveError, Limit, OptionError, hint, review
from regicide.puzzles.pages.replays import review_page
from tests.games import Walk, least_costs, random_maze
from tests.solver.hints.test_hint import best_result
from tests.strategies import endgames, seeds

MEDALS = ["gold", "silver", "bronze"]


def random_game(state, seed):
    game, random = Game.from_state(state), Random(seed)
    while moves := game.state.legal_moves():
        game = game.play(random.choice(moves))
    return game


def fewest_flips(state):
    """In the whole game; 9 where nothing wins."""
    enemies, flips, _ = best_result(state)
    return 9 if enemies else state.flips + flips


@settings(max_examples=80)
@given(endgames, seeds)
def test_every_verdict_and_mistake_is_the_models(state, seed):
    game = random_game(state, seed)
    flips = [fewest_flips(position) for position in game.states]
    found = review(game)
    assert found.verdict == ("winnable" if flips[0] < 9 else "unwinnable")
    assert found.losing_move == (flips.index(9) if flips[0] < 9 == flips[-1] else None)
    for place, played in enumerate(found.moves):
        before, after = flips[place : place + 2]
        assert played.verdict == ("winnable" if after < 9 else "unwinnable")
        assert played.medal == (MEDALS[after] if after < 9 and state.players == 1 else None)
        if before == after:
            assert (played.lost, played.better, played.why) == (None, None, "")
        else:
            assert played.lost == ("win" if after == 9 else MEDALS[before])
            assert fewest_flips(game.states[place].apply(played.better)) == before


@pytest.mark.parametrize("table", [{}, {"players": 2}, {"rules": "pool"}])
def test_answers_do_not_depend_on_what_else_was_asked(table):
    game = random_game(Game.from_seed(5, **table).state, 5)
    whole = review(game)
    mistake = whole.moves[whole.losing_move - 1]
    assert hint(game.states[whole.losing_move - 1]).move == mistake.better
    shorter = review(game.undo(len(game.moves) - whole.losing_move))
    assert shorter.moves == whole.moves[: whole.losing_move]
    assert review(game) == whole


@given(seeds)
def test_any_game(seed):
    random, rooms, moves = Random(seed), [random_maze(seed)], []
    while len(moves) < 15 and rooms[-1].status == "playing" and rooms[-1].legal_moves():
        moves.append(random.choice(rooms[-1].legal_moves()))
        rooms.append(rooms[-1].apply(moves[-1]))
    wins = [least_costs(maze.exits)[maze.room] < float("inf") for maze in rooms]
    found = review(rooms[0], moves=moves)
    assert [step.verdict == "winnable" for step in (found, *found.moves)] == wins
    assert found.losing_move == (wins.index(False) if wins[0] and not wins[-1] else None)


def test_thousands_of_moves_given_as_text():
    assert len(review(Walk(3001), moves=["1"] * 3000).moves) == 3000


def test_a_limit_blames_no_move():
    game = random_game(Game.from_seed(5).state, 5)
    found = review(game, Limit(nodes=1))
    assert (found.verdict, found.losing_move) == ("unknown", None)
    assert not any(played.better for played in found.moves)
    assert (found.complete, review(game).complete) == (False, True)
    assert "before it settled whether a move lost the game" in review_page(game, found)
    assert "may have missed a mistake" not in review_page(game, review(game))


def test_bad_arguments():
    with pytest.raises(IllegalMoveError, match="move 2: '5' is not a legal move"):
        review(Walk(3), moves=[1, 5])
    with pytest.raises(OptionError, match="moves="):
        review(Walk(3))
    with pytest.raises(OptionError, match="moves="):
        review(Walk(3), [1, 1])
