"""The hands, the Tavern and the team's health as a Python object. Cards are numbers or masks."""

cimport cython


def doublable_cards(u64 played):
    return doublable(played)


def team_health_after(int health, u64 played, int attack):
    return health_after(health, played, attack)


@cython.final
cdef class Team:
    """Immutable. It trusts its arguments; `PoolState` checks them."""

    def __init__(self, options, hands, tavern, int seat, int health):
        self.deal.tavern_size = len(tavern)
        self.deal.hand_size = options.hand_size
        self.deal.seats = len(hands)
        self.deal.deck_out_loses = options.deck_out == "lose"
        for place, card in enumerate(tavern):
            self.deal.tavern[place] = card
        for place, hand in enumerate(hands):
            self.holdings.hands[place] = hand
        self.holdings.seat = seat
        self.holdings.health = health

    cdef Team copy(self):
        cdef Team other = Team.__new__(Team)
        other.deal = self.deal
        other.holdings = self.holdings
        return other

    def after(self, u64 played, int mills, int attack):
        """After a play that leaves a royal to attack."""
        cdef Team other = self.copy()
        finish_turn(&other.deal, &other.holdings, played, mills, attack)
        return other

    def without(self, u64 played):
        """After the play that wins."""
        cdef Team other = self.copy()
        other.holdings.hands[other.holdings.seat] &= ~played
        return other

    def with_health(self, int health):
        cdef Team other = self.copy()
        other.holdings.health = health
        return other

    def identity(self):
        return self.hands, self.tavern, self.holdings.seat, self.holdings.health

    @property
    def hands(self):
        return tuple([self.holdings.hands[seat] for seat in range(self.deal.seats)])

    @property
    def hand(self):
        return self.holdings.hands[self.holdings.seat]

    @property
    def tavern(self):
        return (<char *>self.deal.tavern)[self.holdings.taken:self.deal.tavern_size]

    @property
    def seat(self):
        return self.holdings.seat

    @property
    def health(self):
        return self.holdings.health

    @property
    def lost(self):
        return is_lost(&self.deal, &self.holdings)
