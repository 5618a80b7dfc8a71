"""A real table, simulated: the true record of a game, and a player who taps it in with slips."""

import json
import random
import re
from typing import NamedTuple

from regicide import Card, Game, Move, solve
from tests.browsing import MAIN, cards_in, settle

# Counts the taps. Each seems to come long after the last, so none is half of a double tap.
UNHURRIED = """addEventListener("click", (tap) => {
    window.taps = (window.taps ?? 0) + 1;
    Object.defineProperty(tap, "timeStamp", { value: 1000 * window.taps });
}, true);"""


class Seen(NamedTuple):
    """A move as one seat sees it."""

    seat: int
    move: Move
    drawn: list
    enemy: str | None


def seen_from(seat, game):
    for before, move, after in zip(game.states, game.moves, game.states[1:], strict=False):
        drawn = [card for card in after.hands[seat - 1] if card not in before.hands[seat - 1]]
        yield Seen(before.seat, move, drawn, after.enemy if after.enemy != before.enemy else None)


def won_game(seed, **table):
    game = Game.from_seed(seed, **table)
    return game.play(*solve(game.state, "win").line)


def random_game(rng, **table):
    game = Game.from_seed(rng.randrange(10**6), **table)
    while moves := game.state.legal_moves():
        jests = [move for move in moves if move.next_seat]
        game = game.play(rng.choice(jests or moves))
    return game


def alike(text):
    return re.sub("X[12]", "X", text)


class Player:
    """Uses the companion by touch. `upset` is the chance of a reload or Back at each key."""

    def __init__(self, page, seat=1, rng=None, upset=0):
        self.page, self.seat, self.rng, self.upset = page, seat, rng or random.Random(0), upset
        self.upsets = self.offers_taken = self.fixes = 0
        self.mistaken = None

    def tap(self, selector):
        self.page.locator(selector).first.tap()
        settle(self.page)

    def kept(self):
        key = "`regicide:${location.pathname} companion`"
        return json.loads(self.page.evaluate(f"localStorage[{key}]"))

    def question(self):
        return self.page.evaluate("document.querySelector('#pad[open] h2')?.textContent ?? ''")

    def keys(self, which):
        return self.page.eval_on_selector_all(f"#pad .key{which}", "all => all.map(it => it.value)")

    def name(self, cards):
        """Leaves just these pressed, and goes on. Returns a card that is greyed, if one is."""
        title, pressed = self.question(), self.keys("[aria-pressed=true]")
        is_single = "enemy" in title.lower() or re.search("the 1 card|really", title)
        wrong, lacking = (
            [it for it in a if it not in b] for a, b in ((pressed, cards), (cards, pressed))
        )
        for card in cards if is_single else wrong + lacking:
            self._maybe_upset()
            if card in self.keys(".greyed"):
                return card
            self.tap(f"#pad .key[value='{card}']")
        if self.question() == title and self.page.locator("#pad-done").count():
            self.tap("#pad-done")
        return None

    def deal(self, start):
        self.tap("#companion-form .main")
        self.name(start.hands[self.seat - 1])
        self.name([start.enemy])

    def follow_advice(self, game):
        self.deal(game.start)
        while game.state.legal_moves():
            advice = self.page.inner_text("#feedback").removeprefix("Advice: ")
            game = game.play(advice.partition(".")[0])
            assert self.enter([*seen_from(1, game)][-1])
        return game

    def enter(self, seen):
        """The next move. False if the page will not take it, with its pad left open."""
        move, page = seen.move, self.page
        if seen.seat == self.seat:
            hand = cards_in(page, "#hand")
            held = [it for it in hand if alike(it) in map(alike, move.cards)][: len(move.cards)]
            if len(held) < len(move.cards) or page.locator("#partner, #finish").count():
                return False
            if held != cards_in(page, ".advised") or move.next_seat:
                for card in held:
                    self.tap(f".pick[value='{card}']")
            button = f"{MAIN}:nth-child({move.next_seat or 1})" if held else f"#{move.kind}"
        else:
            button = "#partner" if move.cards else "#yield"
        label = page.locator(f"{button}[aria-disabled=false]").all_inner_texts()
        step = f"Seat {seen.seat} is to {'pay' if move.kind == 'pay' else 'play'}"
        if seen.seat != self.seat and step not in page.inner_text("#feedback"):
            return False
        pays = seen.seat == self.seat and move.kind == "pay"
        if not label or label[0].startswith("Pay") != pays:
            return False
        self.tap(button)
        return self.answer(seen)

    def answer(self, seen):
        """The pad's questions about a move."""
        asked = None
        while title := self.question():
            if title == asked:
                return False
            asked, cards = title, [seen.enemy]
            if "Jester" in title or ("What" in title and not seen.move.cards):
                word = f"Seat {seen.move.next_seat}" if seen.move.cards else seen.move.capitalize()
                self.tap(f"#pad-words button:text-is('{word}')")
                continue
            if "What" in title:
                cards = seen.move.cards
            elif count := re.match(r"Tap the (\d+)", title):
                told = self.page.inner_text("#pad-note").partition("You also draw")[2]
                known = re.findall(r"(10|\w)([♣♦♥♠])", told)
                known = [rank + "CDHS"["♣♦♥♠".index(pip)] for rank, pip in known]
                cards = [card for card in seen.drawn if card not in known]
                if len(cards) != int(count[1]):
                    return False
            if None in cards or not {*cards} <= {*self.keys("")}:
                return False
            if greyed := self.name(cards):
                self.tap(f"#pad .key[value='{greyed}']")
                assert "is thought to be" in self.page.inner_text("#pad-note")
                return False
            if self.is_done(title):
                break
        return True

    def is_done(self, title):
        """After a fix, the pad may go straight back to the move that it interrupted."""
        drafts = self.kept()["drafts"]
        return bool(re.search(r"Move \d|drew|was", title)) and '"change"' not in "".join(drafts)

    def mend(self, number, truth):
        """Change the move of that number, and then any that no longer fit."""
        change = f"#pad-fixes button:text-is('Change move {number}')"
        swap = "#pad-fixes button:has-text('It was not')"
        if self.page.locator(change).count():
            self.tap(change)
            self.offers_taken += 1
            assert self.answer(truth[number - 1])
        elif self.page.locator(swap).count():
            assert f"You drew it in move {number}." in self.page.inner_text("#pad-note")
            self.tap(swap)
            self.offers_taken += 1
            assert not self.name([self.mistaken])
        else:
            self.cancel()
            self.tap("#open-slips")
            self.tap(f"#history li[value='{number}'] .move")
            self.tap("#change-move")
            assert self.answer(truth[number - 1])
        while not self.question() and self.page.locator("#change").count():
            said = self.page.inner_text("#feedback")
            number = int(re.search(r"Move (\d+), .*, no longer fits", said)[1])
            self.tap("#change")
            assert self.answer(truth[number - 1])
        self.cancel()
        self.fixes += 1

    def cancel(self):
        if self.question():
            self.tap("#pad-cancel")

    def slipped(self, seen, later):
        """The move with one card mistaken for another, if it can be for one that soon turns up."""
        soon = [card for it in later for card in it.drawn if card[0].isdigit()]
        unseen = [*soon, *(f"{rank}{suit}" for rank in range(2, 11) for suit in "CDHS")]
        cards = seen.move.cards
        if seen.move.kind == "pay":
            own = cards_in(self.page, "#hand") if seen.seat == self.seat else unseen
            others = [
                it for it in map(Card, own) if it not in cards and it.value == cards[-1].value
            ]
            if others:
                return seen._replace(move=Move(f"pay {' '.join(cards[:-1])} {others[0]}"))
        spent = {card for it in later for card in it.move.cards}
        kept = [card for card in seen.drawn if card not in spent and card[0].isdigit()]
        if kept and (others := [it for it in unseen if it not in seen.drawn]):
            self.mistaken = kept[0]
            return seen._replace(drawn=[others[0] if it == kept[0] else it for it in seen.drawn])
        return None

    def play(self, truth, slips=0):
        """A slip is noticed when it gets in the way, or else five moves later."""
        slip = 0
        for number, seen in enumerate(truth, 1):
            if slip and number > slip + 5:
                self.mend(slip, truth)
                slip = 0
            may_slip = not slip and self.rng.random() < slips
            if may_slip and (wrong := self.slipped(seen, truth[number : number + 5])):
                if self.enter(wrong):
                    slip = number
                    continue
                self._start_over()
            if not self.enter(seen):
                assert slip, (number, seen, self.question())
                self.mend(slip, truth)
                slip = 0
                self._start_over()
                assert self.enter(seen)
            assert len(self.kept()["moves"]) == number
        if slip:
            self.mend(slip, truth)

    def _start_over(self):
        self.cancel()
        for card in cards_in(self.page, ".pick[aria-pressed=true]"):
            self.tap(f".pick[value='{card}']")

    def _maybe_upset(self):
        if self.rng.random() >= self.upset:
            return
        before = self.question(), self.keys("[aria-pressed=true]")
        if self.upsets % 2:
            self.page.reload()
        else:
            self.page.evaluate("location.hash = '/rules'")
            self.page.wait_for_selector("#rules")
            self.page.go_back()
        self.page.wait_for_selector("#pad[open]")
        assert (self.question(), self.keys("[aria-pressed=true]")) == before
        self.upsets += 1
