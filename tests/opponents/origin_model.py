"""A second, plain statement of a round of Origin Story. A card is (value, suit, is extra)."""

from copy import deepcopy

MASK = 2**64 - 1


def numbers(state):
    while True:
        z = state = (state + 0x9E3779B97F4A7C15) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        yield z ^ z >> 31


def shuffled_cards(count, generator):
    items = list(range(count))
    for i in reversed(range(1, count)):
        j = next(generator) % (i + 1)
        items[i], items[j] = items[j], items[i]
    return [(n % 13 + 1, "BMSL"[n // 13], False) for n in items if n < 52]


def name(card):
    return f"{'+' * card[2]}{card[0]}{card[1]}"


def lowest(cards):
    return min(cards, key=lambda card: card[0])


def winning(trick):
    """The place of the best card."""
    suit = "L" if any(card[1] == "L" for card in trick) else trick[0][1]
    return max((n for n, card in enumerate(trick) if card[1] == suit), key=lambda n: trick[n][0])


class Model:
    def __init__(self, seed, players, alignment, leader, hand_size, bonus=None):
        generator = numbers(seed)
        self.deck, self.key = shuffled_cards(52, generator), next(generator)
        self.players, self.villain = players, alignment == "villain"
        self.seats = {1: 3, 2: 4}.get(players, players)
        self.hands = [[self.deck.pop(0) for _ in range(hand_size)] for _ in range(self.seats)]
        self.discards, self.shuffles, self.trick = [], 0, []
        self.seat, self.taken, self.tricks_left = leader - 1, 0, hand_size
        for hand in self.hands[1:] if bonus else ():
            self.give_bonus(hand, bonus.rpartition(" ")[0], int(bonus.split()[-1]))
        self.let_vancardians_play()

    def give_bonus(self, hand, kind, amount):
        if kind == "add love":
            self.discard(hand, 1)
            hand.insert(0, (amount, "L", True))
        elif kind == "move love" and any(card[1] == "L" for card in hand):
            for _ in range(amount):
                hand.insert(0, hand.pop(max(n for n, card in enumerate(hand) if card[1] == "L")))
        else:
            count = min(amount, len(hand))
            self.discard(hand, count)
            hand += [self.draw() for _ in range(count)]

    def discard(self, hand, count):
        for _ in range(min(count, len(hand))):
            if not (card := hand.pop())[2]:
                self.discards.append(card)

    def draw(self):
        if not self.deck:
            order = shuffled_cards(54, numbers(next(numbers((self.key + self.shuffles) & MASK))))
            self.deck, self.discards = [card for card in order if card in self.discards], []
            self.shuffles += 1
        return self.deck.pop(0)

    def legal(self):
        hand = self.hands[self.seat] if self.tricks_left else []
        hand = hand[:2] if self.players == 2 and self.seat in (1, 3) else hand
        return [card for card in hand if self.trick and card[1] == self.trick[0][1]] or hand

    def put(self, card):
        self.hands[self.seat].remove(card)
        self.trick.append(card)
        self.seat = (self.seat + 1) % self.seats
        if len(self.trick) == self.seats:
            self.seat = (self.seat + winning(self.trick)) % self.seats
            self.taken += self.seat == 0
            self.trick, self.tricks_left = [], self.tricks_left - 1
            if self.players == 2:
                self.seat = {1: 2, 3: 0}.get(self.seat, self.seat)

    def let_vancardians_play(self):
        while self.players == 1 and self.seat and self.tricks_left:
            hand, hiding = self.hands[self.seat], self.villain and not self.taken
            if not self.trick:
                self.put(lowest(hand) if hiding else max(hand, key=lambda card: card[0]))
                continue
            kept = []
            for _ in range(2):
                card = self.draw()
                (kept if card[1] in [held[1] for held in hand] else self.discards).append(card)
            self.discard(hand, len(kept))
            hand += kept
            legal = self.legal()
            if hiding:
                legal = [card for card in legal if card[1] != "L"] or legal
            elif legal[0][1] == self.trick[0][1] and len({card[1] for card in legal}) == 1:
                legal = [c for c in legal if winning([*self.trick, c]) == len(self.trick)] or legal
            self.put(lowest(legal))

    def after(self, card):
        child = deepcopy(self)
        child.put(card)
        child.let_vancardians_play()
        return child

    def score(self):
        return 4 * (not self.taken) if self.villain else self.taken

    def chooses_for_seat_1(self):
        return self.seat == 0 or (self.players, self.seat) == (2, 3)
