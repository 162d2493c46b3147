"""What a player reads from the table before choosing a card. Cards are listed cheapest first."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property

from spades_cli.game.cards import SPADES, SUITS, Card, Suit
from spades_cli.game.knowledge import holders
from spades_cli.game.legality import legal_cards
from spades_cli.game.scoring import helps_contract
from spades_cli.game.seats import Seat, clockwise_from
from spades_cli.game.table import View
from spades_cli.techniques.outcome import contract_wins, must_set, set_loses
from spades_cli.techniques.sure_tricks import may_win, sure_later

JACK, QUEEN, KING = 11, 12, 13
LAST_TRICKS = 6


class Plan(Enum):
    MAKE = auto()
    SET = auto()
    DUCK = auto()


def lowest(cards: Sequence[Card]) -> Card | None:
    return cards[0] if cards else None


def highest(cards: Sequence[Card]) -> Card | None:
    return cards[-1] if cards else None


def most(cards: Sequence[Card], measure: Callable[[Card], float]) -> list[Card]:
    top = max(map(measure, cards), default=0)
    return [card for card in cards if measure(card) == top]


class Situation:
    def __init__(self, view: View) -> None:
        table, deck = view.table, view.table.rules.deck
        self.view, self.table, self.suit, self.rank = view, table, deck.suit, deck.rank
        self.seat, self.left, self.partner, self.right = clockwise_from(view.seat)
        self.held: dict[Suit, list[Card]] = {suit: [] for suit in SUITS}
        self.out: dict[Suit, list[Card]] = {suit: [] for suit in SUITS}
        """Held by the other three."""
        for cards, by_suit in ((view.cards, self.held), (view.unseen, self.out)):
            for card in reversed(cards):
                by_suit[deck.suit[card]].append(card)
        self.spades, self.trumps = len(self.held[SPADES]), len(self.out[SPADES])

        self.legal = sorted(legal_cards(view), key=lambda c: (self.is_spade(c), self.rank[c]))
        self.side = [card for card in self.legal if not self.is_spade(card)]
        self.place, self.led = len(table.trick) + 1, table.led or ""
        """Of this card in the trick, from 1."""
        best = table.winning(table.trick) if table.trick else None
        self.ahead = best.seat if best else None
        self.top = best.card if best else ""
        self.winners = [card for card in self.legal if self.top and deck.beats(card, self.top)]
        self.losers = [card for card in self.legal if self.top and card not in self.winners]
        self.is_void = bool(self.led) and not self.held[self.led]

        self.on_nil, self.covering = table.nil_alive(self.seat), table.nil_alive(self.partner)
        self.their_nil = next(filter(table.nil_alive, (self.left, self.right)), None)
        self.tricks_left = table.tricks_left
        self.need, self.theirs = table.need(self.seat.team), table.need(self.left.team)
        self.spare = self.tricks_left - max(self.need, 0) - max(self.theirs, 0)
        """Tricks that neither side needs."""
        bosses = filter(self.is_boss, self.held[SPADES])
        self.sure = sum(not self.top or deck.beats(card, self.top) for card in bosses)
        """Boss spades, each of which must take a trick."""
        self.counts = helps_contract(table.rules, table.bids[self.seat])
        """Whether this seat's tricks go toward the contract."""
        in_reach = self.counts and 0 < self.need <= self.tricks_left
        self.lack = self.need - self.sure if in_reach else 0
        """Tricks that the contract needs of this seat beyond those, while it can be made."""
        self.contract_wins = in_reach and contract_wins(table, self.seat.team)
        self.must_set = 0 < self.theirs <= self.tricks_left and must_set(table, self.seat.team)
        self.clincher = self._clincher() if self.covering and in_reach else None
        """Beside partner's nil, the card that must win this trick for the contract to be sure."""
        self.plan = self._plan()
        self.stretched = False
        """On a second look, an idea may be used beyond the limits that the playbook gives it."""

    @cached_property
    def voids(self) -> list[set[Suit]]:
        return self.table.voids()

    def _clincher(self) -> Card | None:
        if self.tricks_left > LAST_TRICKS:  # Until then, covering is likely to bring the tricks.
            return None
        view, may_hold, unseen = self.view, holders(self.view), self.view.unseen
        wins = {card: may_win(view, card, may_hold) == {self.seat} for card in self.legal}
        sure = [
            c for c in self.legal if wins[c] + sure_later(view, c, unseen, wins[c]) >= self.need
        ]
        return lowest(sure) if all(wins[card] for card in sure) else None

    def _plan(self) -> Plan:
        if self.clincher:
            return Plan.MAKE
        at_ease = self.spare >= 3 and self.lack * 3 <= self.tricks_left and not self.contract_wins
        if self.lack > 0 and not at_ease:
            return Plan.MAKE
        if self.is_setting:
            return Plan.SET
        return Plan.DUCK if self.table.bags_cost else Plan.MAKE

    @property
    def is_setting(self) -> bool:
        """Whether their contract is worth the bags that it may cost to beat."""
        close = self.spare <= (1 if self.covering else 2) or set_loses(self.table, self.left.team)
        return self.must_set or (close and 0 < self.theirs <= self.tricks_left - self.sure)

    @property
    def partner_counts(self) -> bool:
        """Whether a trick of partner's is as good as one of this seat's."""
        return helps_contract(self.table.rules, self.table.bids[self.partner]) and not self.covering

    @property
    def could_duck(self) -> bool:
        return self.lack <= 0 and self.table.bags_cost and not self.on_nil

    @property
    def is_pressed(self) -> bool:
        """Whether the contract cannot afford to let this trick go."""
        if self.covering and self.counts and (self.clincher or self.need == self.tricks_left):
            return True
        return self.lack * 2 > self.tricks_left

    def is_spade(self, card: Card) -> bool:
        return self.suit[card] == SPADES

    def higher(self, card: Card) -> int:
        """How many cards of its suit are out above it."""
        return sum(self.rank[other] > self.rank[card] for other in self.out[self.suit[card]])

    def is_boss(self, card: Card) -> bool:
        out = self.out[self.suit[card]]
        return not out or self.rank[out[-1]] < self.rank[card]

    def nil_may_beat(self, nil: Seat, card: Card) -> int:
        """With how many cards of its suit. A nil plays its highest loser, so it lacks any above."""
        suit, beats = self.suit[card], self.table.rules.deck.beats
        cards = [] if suit in self.voids[nil] else [c for c in self.out[suit] if beats(c, card)]
        passed = [each for each in self.view.with_partner if self.suit[each] == suit]
        if nil == self.partner and any(beats(card, each) for each in passed):
            return 0  # partner can duck with the card that we gave them
        cards = [each for each in cards if nil == self.partner or each not in passed]
        for trick in self.table.tricks:
            for place, (seat, played) in enumerate(trick[1:], 1):
                if seat == nil and self.suit[played] == suit:
                    top = self.table.winning(trick[:place]).card
                    cards = [c for c in cards if beats(played, c) or beats(c, top)]
        return len(cards)

    def length(self, card: Card) -> int:
        return len(self.held[self.suit[card]])

    def still_out(self, card: Card) -> int:
        return len(self.out[self.suit[card]])

    def best_with(self, card: Card) -> Card:
        """The highest card held in its suit."""
        return self.held[self.suit[card]][-1]

    def shortest(self, cards: Sequence[Card]) -> list[Card]:
        return most(cards, lambda card: -self.length(card))

    def weakest(self, cards: Sequence[Card]) -> list[Card]:
        return most(cards, lambda card: self.higher(self.best_with(card)))

    def live(self, cards: Sequence[Card]) -> list[Card]:
        """Those whose suit somebody else still holds."""
        return [card for card in cards if self.still_out(card)]

    def bossless(self, cards: Sequence[Card]) -> list[Card]:
        return [card for card in cards if not self.is_boss(self.best_with(card))]

    def safe(self) -> list[Card]:
        """The legal cards of side suits that an opponent is not likely to trump."""
        armed = [self.voids[s] for s in (self.left, self.right) if SPADES not in self.voids[s]]

        def is_safe(card: Card) -> bool:
            return self.still_out(card) >= 2 and not any(self.suit[card] in each for each in armed)

        return [card for card in self.side if not self.trumps or is_safe(card)]

    def cheapest(self) -> Card:
        """The card that is least missed."""
        cards = [card for card in self.side if not self.is_boss(card)] or self.side
        return ((self.shortest(cards) if self.spades else cards) or self.legal)[0]

    def best_to_shed(self) -> Card | None:
        """The loser that is most likely to win an unwanted trick later."""

        def danger(card: Card) -> float:
            return -self.higher(self.held[self.suit[card]][0]) / self.still_out(card)

        if self.is_void and all(card in self.side for card in self.losers):
            return highest(most(self.live(self.losers), danger) or self.losers)
        return highest(self.losers)

    def sure_take(self) -> Card | None:
        """The lowest winner of an opponent's trick, if nobody can beat it."""
        card = lowest(self.winners)
        if not card or self.ahead == self.partner:
            return None
        return card if self.place == 4 or (self.is_spade(card) and self.is_boss(card)) else None
