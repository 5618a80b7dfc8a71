"""Entering one move of a game at a real table: its cards, its draws and the next enemy."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..engine.cards import JESTERS, ROYALS, Card, from_mask, worth
from ..engine.errors import IllegalMoveError
from ..engine.game import positions_of
from ..engine.hidden.information_set import CASTLE, DISCARD
from ..engine.hidden.jesters import each_reading, readings_after, spellings
from ..engine.hidden.real_table import RealTable
from ..engine.hidden.reveal import Reveal
from ..engine.hidden.slots import union
from ..engine.hidden.table_moves import TableMove
from ..engine.official.moves import Move
from ..engine.official.validation import cards_in_game
from ..engine.refusals import Reason, refusal
from ..engine.text import capitalized, counted
from ..puzzles.pages.scenes import cardless_at
from .questions import Answers, Asked, Fix, Greyed, Word, asking
from .records import Record


class Entering:
    """The move after those of `record`, as told by the writer in the `own` seat."""

    def __init__(self, record: Record, own: int, answers: Answers) -> None:
        self._record, self._own, self._answers = record, own, answers
        self._tables: list[RealTable] = [positions_of(game)[-1] for game in record.readings]
        self._table = self._tables[0]
        self._deck = cards_in_game(self._table.options)

    def move(self, given: str = "", old: TableMove | None = None, is_past: bool = False) -> str:
        """`given` is the move if it is chosen already. `old`, which it replaces, is offered."""
        made = given or self._chosen(old, is_past)
        move, reveal = self._uncoverings(made)[0]
        drawn: list[str] = []
        if count := len(reveal.draws_to_name):
            known = reveal.known_draws
            note = f"You also draw {' '.join(known)}, which is known." * bool(known)
            note += " Tap them in the order of drawing." * (len({*reveal.draws_to_name}) > 1)
            title = f"Tap the {counted(count, 'card')} you {'drew' if is_past else 'draw'}"
            named = old.drawn if old else ()
            asked = self._asking(title, self.drawable(made), count=count, note=note, named=named)
            drawn = self._answers.to("drawn", asked, lambda cards: self._check_draws(made, cards))
            # What one reading takes as known, another may need to be told.
            drawn = [*drawn, *known] if len(self._tables) > 1 else drawn
        enemy = None
        if reveal.must_reveal:
            title = f"Who {'was' if is_past else 'is'} the next enemy?"
            asked = self.asking_enemy(title, reveal.possible_enemies)
            [enemy] = map(Card, self._answers.to("enemy", asked))
        return str(TableMove(move, list(map(Card, drawn)), enemy))

    def last_cards(self) -> str:
        """The payment that shows that a partner cannot pay."""
        view = self._table.view()
        held = len(view.hands[view.to_move - 1])

        def check(cards: list[str]) -> None:
            if (total := worth(map(Card, cards))) >= view.attack:
                text = f"these are worth {total}, so they do cover the attack of {view.attack}"
                raise refusal("the seat can pay", Reason("can_pay", text))
            readings_after(self._record.readings, f"pay {' '.join(cards)}")

        title = f"Tap the {counted(held, 'card')} that seat {view.to_move} has left"
        cards = self._answers.to("cards", self._asking(title, self._held(), count=held), check)
        return str(Move(f"pay {' '.join(cards)}"))

    def drawable(self, made: str) -> list[Card]:
        return [card for _, reveal in self._uncoverings(made) for card in reveal.possible_draws]

    def asking_card(self, title: str, possible: Sequence[str]) -> Asked:
        return self._asking(title, possible, count=1)

    def asking_enemy(self, title: str, possible: Sequence[Card]) -> Asked:
        keys = [card for card in ROYALS if card.rank in {it.rank for it in possible}]
        return asking(title, keys, possible, self._whereabouts, count=1)

    def _chosen(self, old: TableMove | None, is_past: bool) -> str:
        table, step = self._table, self._table.knowledge.step
        who = "you" if table.seat == self._own else f"seat {table.seat}"
        does = "did" if is_past else "do" if who == "you" else "does"
        title = f"What {does} {who} {step}?"
        title = f"Move {len(self._record.game.moves) + 1}: {title}" if is_past else title
        words: list[Word] = [
            {"label": capitalized(kind), "word": kind}
            for kind in cardless_at(table.options)
            if (kind, step) != ("yield", "pay")
        ]

        def spelt(answer: list[str], seat: str = "1") -> str:
            if answer[0] in ("yield", "flip"):
                return answer[0]
            names_a_seat = step == "play" and len(answer) == 1 and answer[0] in JESTERS
            return f"{step} {' '.join(answer)}" + f" next {seat}" * names_a_seat

        named = old.move.cards if old else ()
        asked = self._asking(title, self._held(), named=named, words=words)
        answer = self._answers.to("cards", asked, lambda it: self._uncoverings(spelt(it)))
        if " next " not in spelt(answer):
            return spelt(answer)
        seats = range(1, table.options.players + 1)
        words = [{"label": f"Seat {seat}", "word": str(seat)} for seat in seats]
        asked = asking("Whom does the Jester name?", (), (), self._whereabouts, words=words)
        return spelt(answer, *self._answers.to("seat", asked))

    def _held(self) -> tuple[Card, ...]:
        hands = (table.knowledge.pile(DISCARD + table.seat) for table in self._tables)
        return from_mask(union(map(union, hands)))

    def _uncoverings(self, made: str) -> list[tuple[Move, Reveal]]:
        """In each reading that allows it; first the one that knows least. Raises if none does."""

        def uncovered(table: RealTable, spelling: str) -> tuple[Move, Reveal]:
            move = table.parse_move(spelling).move
            return move, table.uncovering(move)

        found = each_reading(self._tables, made, uncovered)
        return sorted(found, key=lambda it: -len(it[1].draws_to_name))

    def _check_draws(self, made: str, cards: list[str]) -> None:
        """Unlike `each_reading`, it stops at the first that fits: it runs at every tap."""
        errors = []
        for spelling in spellings(" ".join(cards)):
            for _, reveal in self._uncoverings(made):  # New ones, since drawing changes them.
                try:
                    return reveal.draw(list(map(Card, spelling.split())), complete=False)
                except IllegalMoveError as error:
                    errors.append(error)
        raise errors[0]

    def _asking(self, title: str, possible: Sequence[str], **details: Any) -> Asked:
        return asking(title, self._deck, possible, self._whereabouts, **details)

    def _whereabouts(self, card: Card) -> Greyed:
        names = {DISCARD + seat: f"the hand of seat {seat}" for seat in range(1, 5)}
        place = self._table.knowledge.whereabouts(card, names | {DISCARD + self._own: "your hand"})
        fixes, said = list[Fix](), list[str]()
        for deed, fix in self._sightings(card):
            said.append(deed)
            fixes.append(fix)
        since = f" {capitalized(', and '.join(reversed(said)))}." if said else ""
        return {"text": f"{card} is thought to be {place}.{since}", "fixes": fixes}

    def _sightings(self, card: Card) -> Iterator[tuple[str, Fix]]:
        """Where the record last spends the card, and how it had come into view. Latest first."""
        game, is_spent = self._record.game, False
        moves: Sequence[Any] = game.moves
        tables: Sequence[RealTable] = positions_of(game)
        not_so = f"It was not {card}"
        for number in range(len(moves), 0, -1):
            move, seat = moves[number - 1], tables[number - 1].seat
            if card in move.uncovered:
                deed = "it was turned up" if card == move.revealed else "you drew it"
                yield f"{deed} in move {number}", _fix("card", number, not_so, card)
                return
            if card in move.move.cards:
                if is_spent:
                    return
                who = "you" if seat == self._own else f"seat {seat}"
                deed = f"{who} {'paid' if move.move.kind == 'pay' else 'played'} it"
                yield f"{deed} in move {number}", _fix("change", number, f"Change move {number}")
                if seat != self._own:
                    return
                is_spent, not_so = True, f"I never had {card}"
        start = tables[0].knowledge
        if 1 << card.number in start.pile(DISCARD + self._own):
            yield "you held it at the start", _fix("card", 0, not_so, card)
        elif start.pile(CASTLE)[:1] == (1 << card.number,):
            yield "it was the first enemy", _fix("card", 0, not_so, card)


def _fix(kind: Any, at: int, label: str, given: str = "") -> Fix:
    return {"kind": kind, "at": at, "given": given, "label": label}
