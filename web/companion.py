"""What the site asks the engine about a game with real cards."""

from collections.abc import Sequence
from typing import TypedDict

from ..engine.base import Status
from ..engine.cards import JESTERS, ROYALS, Card, from_mask
from ..engine.errors import OptionError
from ..engine.game import positions_of
from ..engine.hidden.corrections import renamed, with_card_fixed
from ..engine.hidden.information_set import CASTLE
from ..engine.hidden.slots import is_known, union
from ..engine.hidden.table_moves import TableMove, read_table_move
from ..engine.official.moves import MoveKind
from ..engine.official.validation import cards_in_game
from ..engine.official.variant import OFFICIAL
from ..engine.text import counted
from ..puzzles.pages.scenes import Refusal, Scene, TableFacts, as_refusal, named_facts, scene_of
from ..puzzles.pages.steps import Replay
from ..solver.coach.wording import ending
from .entering import Entering
from .playing import Advice, advice_in, review_of
from .questions import Answers, Draft, Greyed, Question, UnansweredError, asking
from .records import Record, record_of
from .setups import Setup, options_of, start_of


class Table(Setup):
    """A game as the visitor's browser keeps it."""

    moves: list[str]
    """After a fix, some may no longer fit. They wait until the first of them does."""


class TableScene(Scene):
    facts: TableFacts
    fitting: int
    """How many moves lead here."""
    misfit: Refusal | None
    """Why the next does not fit, if there is one."""
    ending: str
    medal: str | None
    turns: int
    file: str


class Entry(TypedDict):
    """The start, or a move."""

    move: str
    seat: int
    """Of a team's move that fits, and otherwise 0."""
    drawn: list[str]
    enemy: str | None


class Entered(TypedDict):
    """The next question, or the table with the draft in it; neither while a misfit is before it."""

    question: Question | None
    table: Table | None


def position(table: Table) -> TableScene:
    record = _record(table)
    game, view = record.game, record.game.view(table["seat"])
    some = view.sample(0)
    return {
        **scene_of(view, view.seat),
        "facts": named_facts(game.rules, OFFICIAL.table_of(some)),
        "fitting": len(game.moves),
        "misfit": record.misfit and as_refusal(record.misfit),
        "ending": "" if view.status is Status.PLAYING else ending(record.position),
        "medal": OFFICIAL.medal(some, 0) if view.status is Status.WON else None,
        "turns": sum(move.is_turn for move in game.moves),
        "file": game.to_text(),
    }


def advice(table: Table) -> Advice:
    return advice_in(_record(table).game, fair=True)


def debrief(table: Table) -> Replay:
    return review_of(_record(table).game, fair=True)


def entries(table: Table) -> list[Entry]:
    """The start, and then each move."""
    fitting = positions_of(_record(table).game)[:-1]
    seats = {at: it.seat for at, it in enumerate(fitting) if it.options.players > 1}
    found: list[Entry] = [{"move": "", "seat": 0, "drawn": table["hand"], "enemy": table["enemy"]}]
    for at, move in enumerate(_read(table["moves"])):
        drawn, seat = list(map(str, move.drawn)), seats.get(at, 0)
        found.append({"move": move.move, "seat": seat, "drawn": drawn, "enemy": move.revealed})
    return found


def entered(table: Table, draft: Draft) -> Entered:
    """For a deal, `table` has only its options and seat."""
    try:
        return {"question": None, "table": _with(table, draft, Answers(draft))}
    except UnansweredError as stop:
        return {"question": stop.question, "table": None}


def _with(table: Table, draft: Draft, answers: Answers) -> Table | None:
    kind, moves = draft["kind"], table["moves"]
    if kind == "deal":
        return _dealt(table, answers)
    at = len(moves) + 1 if kind in ("move", "stuck") else draft["at"]
    if kind in ("change", "card") and at > len(moves):
        raise OptionError(f"the game no longer has a move {at}")
    record = record_of(start_of(table), moves[: max(0, at - 1)])
    if record.misfit:
        return None
    entering = Entering(record, table["seat"], answers)
    if kind == "card":
        return _with_card(table, record, at, Card(draft["given"]), entering, answers)
    if record.position.status is not Status.PLAYING:
        raise OptionError(f"the game is already {record.position.status} by then")
    if kind == "stuck":
        return {**table, "moves": [*moves, entering.last_cards()]}
    old = _read(moves[at - 1 : at])[0] if kind == "change" else None
    move = entering.move(draft["given"], old, is_past=kind != "move")
    return {**table, "moves": [*moves[: at - 1], move, *moves[at - (old is None) :]]}


def _dealt(table: Table, answers: Answers) -> Table:
    options = options_of(table["options"])
    deck, count = cards_in_game(options), options.hand_size

    def why_not(card: Card) -> Greyed:
        join = "For a game that is under way, cancel and join it."
        return {"text": f"{card} starts in the castle. {join}", "fixes": []}

    title, dealt = f"Tap the {counted(count, 'card')} you hold", [*{*deck} - {*ROYALS}]
    hand = answers.to("hand", asking(title, deck, dealt, why_not, count=count))
    jacks = ROYALS[:4]
    [enemy] = answers.to("enemy", asking("Who is the enemy?", jacks, jacks, why_not, count=1))
    return {**table, "hand": hand, "enemy": enemy, "moves": []}


def _with_card(
    table: Table, before: Record, at: int, wrong: Card, entering: Entering, answers: Answers
) -> Table:
    """With the card that move `at`, or the start, really turned over."""
    moves, knowledge = _read(table["moves"]), before.position.knowledge
    title, castle = f"Which card was {wrong} really?", union(knowledge.pile(CASTLE))
    if wrong == (moves[at - 1].revealed if at else table["enemy"]):
        left = from_mask(castle if not at else union(knowledge.pile(CASTLE)[1:2]))
        asked = entering.asking_enemy(title, [it for it in (*left, wrong) if it.rank == wrong.rank])
    elif at:
        others = {*moves[at - 1].drawn} - {wrong}
        possible = {wrong, *entering.drawable(moves[at - 1].move)} - others
        asked = entering.asking_card(title, [*possible])
    else:
        unseen = union(mask for mask in knowledge.slots if not is_known(mask)) & ~castle
        asked = entering.asking_card(title, [wrong, *from_mask(unseen)])
    [right] = answers.to("meant", asked)
    if right in JESTERS and right in (moves[at - 1].drawn if at else table["hand"]):
        right = wrong if wrong in JESTERS else JESTERS[right == JESTERS[0]]
    fixed: Table = {**table, "moves": with_card_fixed(moves, at, wrong, right)}
    if not at and wrong == table["enemy"]:
        return {**fixed, "enemy": right, "castle": renamed(table["castle"], right, wrong)}
    return fixed if at else {**fixed, "hand": renamed(table["hand"], wrong, right)}


def _read(moves: Sequence[str]) -> list[TableMove]:
    """Whether they fit or not."""
    return [read_table_move(move, MoveKind.PLAY, JESTERS, JESTERS, False) for move in moves]


def _record(table: Table) -> Record:
    return record_of(start_of(table), table["moves"])
