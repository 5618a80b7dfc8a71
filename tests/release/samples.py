"""One value of each public type. A release pickles them, and later ones must read them back."""

from pathlib import Path

import regicide
from regicide import Game, Limit
from regicide.games import hero, origin

ENDGAME = "jesters: 0\nhand: 2D 10H 5C 5S\ntavern: 9C\ncastle: JS\ndiscard: rest\nheal 0: 3C"
REAL_TABLE = "hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?\nmoves: play 10C reveal JH"
GAMES = ("game", "typed game", "real table", "pool game", "house rules", "origin", "solo origin")


def caught(function, *arguments):
    try:
        function(*arguments)
    except regicide.RegicideError as error:
        return error
    raise AssertionError("nothing was raised")


def inputs():
    """Values that every release makes alike, so they must come back equal."""
    game = Game.from_seed(42, players=2, yielding="free").play("yield")
    pool = Game.from_seed(7, rules="pool", deck_out="lose")
    move = pool.state.legal_moves()[0]
    trick = Game.from_seed(2, players=3, rules="origin", hand_size=3)
    trick = trick.play(trick.state.legal_moves()[0])
    cards = hero.CardSet.load(Path(__file__).parent / "4a7ecbb/cards.toml")
    enums = "Goal MoveKind PaymentMethod PuzzleKind Status Step Suit Verdict Yielding"
    return {
        "game": game,
        "typed game": Game.parse(ENDGAME),
        "real table": Game.parse(REAL_TABLE),
        "pool game": pool.play(move),
        "state": game.state,
        "view": game.view(),
        "options": game.state.options,
        "move": game.moves[0],
        "card": game.state.enemy,
        "pool state": pool.state,
        "pool move": move,
        "pool actions": move.actions,
        "house rules": Game.from_seed(3, combo_limit=20, companion_limit=5, yielding="consecutive"),
        "origin": trick,
        "solo origin": Game.from_seed(2, players=1, rules="origin", leader=3),
        "round": trick.state,
        "cards": cards,
        "duel": hero.Duel.start(cards, {"heroes": ["Giant"]}, {"heroes": ["Scout"]}),
        "limit": Limit(1000, 2.5, 64),
        "enums": [list(getattr(regicide, name)) for name in enums.split()],
    }


def answers():
    """Values that a later release may improve on, so they must come back as they were written."""
    game = Game.parse(ENDGAME).play("2D")
    trick, start = inputs()["origin"], inputs()["origin"].undo()
    return {
        "solution": regicide.solve(game.state, count=2, reshuffles=1),
        "hint": regicide.hint(game.state, all_moves=True),
        "fair hint": regicide.hint(game.view()),
        "review": regicide.review(game),
        "fair review": regicide.review(Game.parse(REAL_TABLE)),
        "discards": regicide.discard(game.state, then="play 9C"),
        "graph": regicide.win_graph(game.state),
        "puzzle": regicide.daily("2026-01-05", "endgame"),
        "edition 2": regicide.daily("2027-01-04", "endgame", edition=2),
        "mistakes": regicide.review(Game.from_seed(42).play("flip"), fair=True),
        "correction": regicide.fix_card(Game.parse(REAL_TABLE), "2C", "2D"),
        "verification": regicide.verify(game),
        "value": regicide.solve(trick),
        "value hint": regicide.hint(trick),
        "value review": regicide.review(trick),
        "choice": origin.choose(start),
        "comparison": regicide.compare(range(2), hand_size=[8, 7], workers=1),
    }


def errors():
    return [
        caught(Game.from_seed, ""),
        caught(Game.parse, "{"),
        caught(Game.parse, "sead: 1"),
        caught(regicide.Card, "1X"),
        caught(regicide.Move, "dance"),
        caught(Game.from_seed(1).play, "yield"),
        caught(regicide.solve, 42),
        regicide.GraphLimitError("too large"),
        regicide.NoPuzzleError("none"),
    ]
