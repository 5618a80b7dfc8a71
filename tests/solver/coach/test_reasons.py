"""Every effect and reason, held against the plain model."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regicide import Game, Limit, hint
from regicide.solver.coach import reasons
from regicide.solver.coach.facts import effects_as_facts
from regicide.solver.coach.reasons import contrasts
from regicide.solver.fair.common_sense import most_obvious
from tests import model
from tests.views import played_games, with_hidden_cards_shuffled


class Choice:
    """A move in the model."""

    def __init__(self, p, move):
        self.before, self.move, self.after = p, str(move), model.apply(p, move)
        self.hand = p.hands[p.seat - 1]
        self.cards = self.hand if move == "flip" else set(move.split()) & set(model.CARDS)
        self.kept = self.hand - self.cards
        held, now = (set().union(*it.hands) for it in (p, self.after))
        self.drawn = len(now - (held - self.cards))
        self.healed = len(p.discard - self.after.discard)
        self.kills = len(self.after.castle) < len(p.castle)
        self.exact = self.kills and p.castle[0] not in self.after.discard
        self.owed = model.attack(self.after) if self.after.step == "pay" else 0
        doubled = any(card[-1] == "C" != model.immune_to(p) for card in self.cards)
        self.damage = model.worth(self.cards) * (1 + doubled) * move.startswith("play")

    def ends(self):
        """Where the turn can end, paying only with cards that were seen."""
        if not self.owed:
            return [self.after]
        payments = [m for m in model.legal_moves(self.after) if m != "flip"]
        return [model.apply(self.after, m) for m in payments if set(m.split()[1:]) <= self.kept]

    def can_keep(self, *cards):
        seat = self.before.seat - 1
        return set(cards) <= self.kept and any(set(cards) <= p.hands[seat] for p in self.ends())

    def finishers(self, exact):
        plays = (
            Choice(p, move)
            for p in self.ends()
            for move in model.legal_moves(p)
            if move.startswith("play") and set(move.split()[1:]) <= self.kept
        )
        return {play.move for play in plays if (play.exact if exact else play.kills)}

    def cannot_pay(self):
        return self.owed and set(model.legal_moves(self.after)) <= {"flip"}

    def would_draw(self, card):
        mine = self.after._replace(seat=self.before.seat)
        return Choice(mine, f"play {card}").drawn


def saves(suit):
    return lambda a, b, card: card[-1] == suit and card in b.cards and a.can_keep(card)


def sets_up(exact):
    return lambda a, b, play: play in a.finishers(exact) and not b.finishers(exact)


TRUTHS = {
    "saves_flip": lambda a, b: b.move == "flip" != a.move,
    "hand_too_weak": lambda a, b, owed: a.move == "flip" and b.cannot_pay() and b.owed == owed,
    "no_diamond": lambda a, b: a.move == "flip" and not any(card[-1] == "D" for card in a.hand),
    "avoids_ruin": lambda a, b, owed: b.cannot_pay() and b.owed == owed and (a.ends() or a.drawn),
    "exact_kill": lambda a, b, enemy: a.exact and not b.exact and enemy == a.before.castle[0],
    "kills_now": lambda a, b, owed: a.kills and b.owed == owed > 0,
    "keeps_diamond": lambda a, b, card: (
        card[-1] == "D"
        and a.can_keep(card)
        and not any(c[-1] == "D" for p in b.ends() for c in p.hands[a.before.seat - 1])
    ),
    "draws_more": lambda a, b, count, rival_count: a.drawn == count > rival_count == b.drawn,
    "shelters_diamond": lambda a, b, card: (
        card[-1] == "D" and a.can_keep(card) and card in b.kept and not b.can_keep(card)
    ),
    "keeps_spare_diamond": saves("D"),
    "saves_draw": lambda a, b, card, count: (
        saves("D")(a, b, card) and b.drawn == count < model.value(card)
    ),
    "makes_room": lambda a, b, card, count, rival_count: (
        a.would_draw(card) == count > rival_count == b.would_draw(card)
    ),
    "refills_tavern": lambda a, b, count, tavern: (
        a.healed == count > b.healed and tavern == len(a.before.tavern)
    ),
    "sets_up_exact_kill": sets_up(True),
    "sets_up_kill": sets_up(False),
    "ends_immunity": lambda a, b, enemy: (
        model.immune_to(a.before) == enemy[-1] and not model.immune_to(a.after)
    ),
    "shields_more": lambda a, b, owed, rival_owed: (
        a.after.shield > a.before.shield and a.owed == owed < rival_owed == b.owed
    ),
    "saves_power": lambda a, b, card: (
        card in a.kept & b.cards and card[-1] == model.immune_to(a.before)
    ),
    "saves_club": saves("C"),
    "saves_spade": saves("S"),
    "saves_heart": saves("H"),
    "saves_diamond": saves("D"),
    "saves_ace": lambda a, b, card: card[0] == "A" and saves(card[-1])(a, b, card),
    "keeps_combo": lambda a, b, play: (
        model.is_play(a.before.rules, cards := play.split()[1:])
        and a.can_keep(*cards)
        and not b.can_keep(*cards)
    ),
    "spends_less": lambda a, b, amount: model.worth(b.cards) - model.worth(a.cards) == amount > 0,
    "keeps_more_cards": lambda a, b, count: len(a.kept) - len(b.kept) == count > 0,
    "hits_harder": lambda a, b, amount: a.damage == amount > b.damage,
    "pays_blocked_suit": lambda a, b, card: (
        card in a.cards & b.kept and card[-1] == model.immune_to(a.before)
    ),
}
MATTERS = {
    "saves_heart": lambda a, b: len(a.before.tavern) <= 12,
    "refills_tavern": lambda a, b: len(a.before.tavern) <= 12,
    "spends_less": lambda a, b: model.worth(b.cards) - model.worth(a.cards) > 3,
    "draws_more": lambda a, b: a.drawn - b.drawn > 1,
}
TABLES = [{}, {}, {"players": 3}, {"players": 4}, {"hand_size": 6, "yielding": "free"}]


@cache
def positions():
    found = []
    for seed in range(30):
        state, random = Game.from_seed(seed, **TABLES[seed % len(TABLES)]).state, Random(seed)
        while moves := state.legal_moves():
            found.append(state)
            sensible = hint(state.view(), Limit(nodes=1)).move
            state = state.apply(random.choice(moves) if random.random() < 0.1 else sensible)
    return found


def sequel(state, move):
    """As a hint would go on, by the net alone."""
    later = hint(state.apply(move).view(), Limit(nodes=1)).move if move.cards else None
    choice = Choice(model.from_dict(state.to_dict()), move)
    if (
        not later
        or choice.drawn
        or choice.healed
        or choice.kills
        or choice.after.seat != state.seat
    ):
        return ()
    return (later,) if later.is_turn else (later, *sequel(state.apply(move), later))


def all_reasons(state, move, rival):
    return tuple(contrasts(state, move, rival, lambda: sequel(state, move)))


def test_every_kind_of_reason_is_true_in_the_model():
    seen, random = Counter(), Random(0)
    for state in positions():
        p, moves = model.from_dict(state.to_dict()), state.legal_moves()
        for move, rival in [random.sample(moves, 2) for _ in range(3) if len(moves) > 1]:
            for reason in all_reasons(state, move, rival):
                details = reason.details
                mine, theirs = Choice(p, move), Choice(p, rival)
                assert TRUTHS[reason.code](mine, theirs, **details), (state, move, reason)
                assert MATTERS.get(reason.code, lambda *_: True)(mine, theirs), (
                    state,
                    move,
                    reason,
                )
                seen[reason.code] += 1
    assert seen.keys() == TRUTHS.keys()


def test_every_code_is_tested_and_in_the_manual():
    source = Path(reasons.__file__).read_text("utf-8")
    codes = set(re.findall(r'"([a-z]+(?:_[a-z]+)+)",', source))
    assert codes == TRUTHS.keys()
    manual = (Path(__file__).parents[3] / "docs" / "advice.md").read_text("utf-8")
    assert [code for code in codes if f"`{code}`" not in manual] == []


def test_effects_are_those_of_the_model():
    random = Random(1)
    for state in positions():
        move = random.choice(state.legal_moves())
        a = Choice(model.from_dict(state.to_dict()), move)
        said = {effect.code: effect.details for effect in effects_as_facts(state, move)}
        if move.startswith("pay"):
            attack = model.attack(a.before)
            spare = model.worth(a.cards) - attack
            assert said == {"pays": {"attack": attack, "spare": spare, "kept": len(a.kept)}}
        elif move == "flip":
            assert said == {"flips": {"count": len(a.after.hands[0])}}
        else:
            counts = [said.get(code, {}).get("count", 0) for code in ("draws", "heals")]
            amounts = [said.get(code, {}).get("amount", 0) for code in ("damages", "owes")]
            assert [*counts, *amounts] == [a.drawn, a.healed, a.damage, a.owed]
            assert ("kills" in said, "wins" in said) == (a.kills, not a.after.castle)
            assert said.get("kills", {}).get("exact", False) == a.exact


@given(played_games(), st.randoms(use_true_random=False))
def test_reasons_give_no_hidden_card_away(game, rng):
    state = game.state
    if len(moves := state.legal_moves()) > 1:
        move, rival = rng.sample(moves, 2)
        alike = with_hidden_cards_shuffled(state, state.seat, rng)
        assert all_reasons(alike, move, rival) == all_reasons(state, move, rival)
        assert effects_as_facts(alike, move) == effects_as_facts(state, move)
        assert most_obvious(alike, moves) == most_obvious(state, moves)


def test_what_an_open_hint_says_of_its_rival_is_true():
    seen = set()
    for state in [s for s in positions() if s.enemies <= 2 and s.players == 1]:
        found, p = hint(state), model.from_dict(state.to_dict())
        for reason in found.reasons:
            if reason.code.startswith(("rival_", "no_difference")):
                rival, best = reason.details["over"], found.solution
                try:
                    left, flips, turns = model.best_result(model.apply(p, rival), None, 300)
                except model.TooLargeError:
                    continue
                flips, turns = flips + (rival == "flip"), turns + model.is_turn(rival)
                truth = {
                    "no_difference": not left and flips == best.flips,
                    "rival_loses": left,
                    "rival_loses_medal": left or flips > best.flips,
                    "rival_is_slower": left or (flips, turns) > (best.flips, best.turns),
                }
                assert truth[reason.code], (state, reason)
                seen.add(reason.code)
    assert len(seen) >= 2


@pytest.mark.parametrize("fair", [True, False])
def test_the_next_hints_do_what_a_hint_said_it_was_for(fair):
    def advice(game):
        return hint(game.view() if fair else game, Limit(nodes=5_000) if fair else None)

    seen = set()
    for seed in range(1 if fair else 3):
        game, found = Game.from_seed(seed), []
        while game.state.legal_count():
            found.append(advice(game))
            game = game.play(found[-1].move)
        for place, it in enumerate(found):
            payment = [later.move for later in found[place + 1 :][:1] if later.move.kind == "pay"]
            for reason in it.reasons:
                seen.add(reason.code)
                assert reason.details["over"] != "flip" or len(it.moves) <= 2
                if "play" in reason.details:
                    assert reason.details["play"] == found[place + 1 + len(payment)].move
                elif reason.code.startswith("saves_") and "card" in reason.details and payment:
                    assert reason.details["card"] not in payment[0].cards
    assert {"avoid", "no_difference"} <= seen
    assert any(code.startswith(("saves_", "sets_up")) for code in seen)


def test_what_a_fair_hint_says_of_the_trials_fits_its_chances():
    seen = set()
    for state in positions()[:150]:
        found = hint(state.view(), Limit(nodes=5_000))
        rated = {it.move: it for it in found.moves}
        for reason in found.reasons:
            seen.add(reason.code)
            details = reason.details
            assert reason.text in found.why
            if reason.code == "better_odds" and details["measure"] != "silver":
                key = f"{details['measure']}_chance"
                gain = getattr(found, key) - getattr(rated[details["over"]], key)
                assert details["gain"] == pytest.approx(gain, abs=1e-4)
            if reason.code == "safer":
                assert details["stuck"] < details["rival_stuck"] <= details["trials"]
            if reason.code == "only_move":
                assert len(model.legal_moves(model.from_dict(state.to_dict()))) == 1
            if reason.code == "wins":
                assert not model.apply(model.from_dict(state.to_dict()), found.move).castle
    assert seen >= {"better_odds", "no_difference", "avoid", "wins"}


@pytest.mark.parametrize("fair", [True, False])
def test_among_equals_no_needless_card_is_paid(fair):
    text = "hand: 4H 9S KC KD QC\ntavern: 3S 4S\ncastle: KH\nshield: 15\ndamage: 15\nstep: pay\n"
    game = Game.parse(f"{text}table: QS\ndiscard: rest")
    found = hint(game.view() if fair else game)
    assert (found.move, found.reasons[0].code) == ("pay 9S", "no_difference")
