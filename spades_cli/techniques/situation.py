"""This module works out the facts that a player considers before choosing a card."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property

from spades_cli.game.cards import SPADES, SUITS, Card, Suit
from spades_cli.game.knowledge import holders
from spades_cli.game.legality import legal_cards
from spades_cli.game.scoring import helps_contract
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.techniques.projected_score import contract_wins, set_loses, side_to_set
from spades_cli.techniques.sure_tricks import may_win, sure_tricks_after

JACK, QUEEN, KING = 11, 12, 13
LAST_TRICKS = 6
"""With this many tricks left or fewer, the techniques plan from exactly which cards remain."""


class Plan(Enum):
    """A plan is a side's aim for now: to make its bid, to set the other side, or to avoid bags."""

    MAKE = auto()
    SET = auto()
    DUCK = auto()


def lowest(cards: Sequence[Card]) -> Card | None:
    """Return the first card of a list that is sorted from low to high, or None if it is empty."""
    return cards[0] if cards else None


def highest(cards: Sequence[Card]) -> Card | None:
    """Return the last card of a list that is sorted from low to high, or None if it is empty."""
    return cards[-1] if cards else None


def all_greatest(cards: Sequence[Card], measure: Callable[[Card], float]) -> list[Card]:
    """Return all the cards that tie for the highest value of `measure`, in the order given."""
    top = max(map(measure, cards), default=0)
    return [card for card in cards if measure(card) == top]


class Situation:
    """A situation holds the facts that a player can work out before choosing a card to play.

    Every card technique takes one, by convention named `now`, so that the facts are worked out once
    and each technique can be a few lines long. It uses nothing that the player cannot see.

    Every list of cards runs from least to most valuable: other suits before spades, and low ranks
    before high. A card is "out" while one of the other players holds it. A "boss" is a card
    that no card of its suit in the other hands can beat.
    """

    def __init__(self, view: View) -> None:
        table = view.table
        deck = table.rules.deck
        self.view = view
        self.table = table
        self.suit = deck.suit
        """This maps each card to its suit under these rules, in which a joker is a spade."""
        self.rank = deck.rank
        """This maps each card to its rank. The top card of every suit is 14."""
        self.seat, self.side, self.partner = view.seat, view.side, view.partner
        self.left, self.right = table.form.left_of(self.seat), table.form.right_of(self.seat)
        self.opponents = view.opponents

        self.held: dict[Suit, list[Card]] = {suit: [] for suit in SUITS}
        """These are the seat's own cards, by suit."""
        self.out: dict[Suit, list[Card]] = {suit: [] for suit in SUITS}
        """These are the cards that the others hold between them, by suit."""
        for cards, by_suit in ((view.cards, self.held), (view.unseen, self.out)):
            for card in reversed(cards):
                by_suit[deck.suit[card]].append(card)
        self.spades_held = len(self.held[SPADES])
        self.spades_out = len(self.out[SPADES])
        self.legal = sorted(legal_cards(view), key=lambda c: (self.is_spade(c), self.rank[c]))
        self.side_cards = [card for card in self.legal if not self.is_spade(card)]
        """These are the legal cards that are not spades."""

        self.place = len(table.trick) + 1
        """This is the seat's place in the trick: 1 when it leads, 2 when it is next, and so on."""
        self.is_last = self.place == len(table.form.seats)
        self.partner_plays_last = self.partner is not None and self.place == 2
        self.partner_led = bool(table.trick) and table.trick[0].seat == self.partner
        self.led = table.led or ""
        """This is the suit that was led. It is empty when the seat is to lead."""
        best = table.winning(table.trick) if table.trick else None
        self.winning_seat = best.seat if best else None
        """This is the player who is winning the trick so far. It is None before the lead."""
        self.partner_is_winning = best is not None and best.seat == self.partner
        self.winning_card = best.card if best else ""
        """This card is winning the trick so far. It is empty before the lead."""
        self.winners = [
            card for card in self.legal if self.winning_card and deck.beats(card, self.winning_card)
        ]
        """These legal cards beat every card in the trick so far. There are none when leading."""
        self.losers = [
            card for card in self.legal if self.winning_card and card not in self.winners
        ]
        """These legal cards lose to a card already in the trick. There are none when leading."""
        self.is_void = bool(self.led) and not self.held[self.led]
        """This is true if the seat holds no card of the suit that was led."""

        self.on_nil = table.nil_alive(self.seat)
        """This is true if the seat bid nil and has taken no trick yet."""
        self.covering = self.partner is not None and table.nil_alive(self.partner)
        """This is true if partner bid nil and has taken no trick yet."""
        self.their_nil = next(filter(table.nil_alive, self.opponents), None)
        """This is an opponent who bid nil and has taken no trick yet, or None."""

        self.tricks_left = table.tricks_left
        self.need = table.need(self.side)
        """The seat's side needs this many more tricks. It is negative once the side has bags."""
        self.rival = side_to_set(view)
        """This is the other side or, where there are several, the one most worth setting."""
        self.their_need = table.need(self.rival)
        """That side needs this many more tricks. It is negative once they have bags."""
        self.spare = self.tricks_left - sum(max(table.need(each), 0) for each in table.form.sides)
        """This many of the tricks left are needed by no side."""
        bosses = filter(self.is_boss, self.held[SPADES])
        self.sure_tricks = sum(
            not self.winning_card or deck.beats(card, self.winning_card) for card in bosses
        )
        """The player holds this many unbeatable spades, each of which must take a trick."""
        self.helps_contract = helps_contract(table.rules, table.bids[self.seat])
        """This is true if the player's tricks count toward the side's contract.

        Under some rules, a nil bidder's tricks do not.
        """
        in_reach = self.helps_contract and 0 < self.need <= self.tricks_left
        self.tricks_to_find = self.need - self.sure_tricks if in_reach else 0
        """The contract needs this many more tricks than the player's unbeatable spades will take.

        It is 0 if the contract is made or lost already, or if the player's tricks do not count
        toward it.
        """
        self.contract_wins = in_reach and contract_wins(table, self.side)
        """This is true if the seat can still help to make a contract that wins the match."""
        self.must_set = 0 < self.their_need <= self.tricks_left and contract_wins(table, self.rival)
        """This is true if the opponents can still make a contract that wins them the match."""
        self.clincher = self._clincher() if self.covering and in_reach else None
        """This card would win the current trick and so guarantee the side's contract.

        It is None if there is no such card. It is looked for only while partner's nil is unbroken.
        """
        self.plan = self._plan()

    @cached_property
    def voids(self) -> list[set[Suit]]:
        """These are the suits that each player has shown to be out of, indexed by seat."""
        return self.table.voids()

    @property
    def rival_is_beaten(self) -> bool:
        """This is true if a third side has already taken this trick from the side to be set."""
        losers = {play.seat for play in self.table.trick} - {self.winning_seat}
        return losers.issuperset(self.rival.seats) and not self.partner_is_winning

    @property
    def partners_voids(self) -> set[Suit]:
        return set() if self.partner is None else self.voids[self.partner]

    def _clincher(self) -> Card | None:
        """Return the lowest card that guarantees the contract by winning this trick, or None.

        It is also None early in the hand, or if the contract can be guaranteed without this trick.
        """
        if self.tricks_left > LAST_TRICKS:  # Until then, covering is likely to bring the tricks.
            return None
        view = self.view
        may_hold = holders(view)
        unseen = view.unseen
        wins = {card: may_win(view, card, may_hold) == {self.seat} for card in self.legal}
        enough = [
            c
            for c in self.legal
            if wins[c] + sure_tricks_after(view, c, unseen, wins[c]) >= self.need
        ]
        return lowest(enough) if all(wins[card] for card in enough) else None

    def _plan(self) -> Plan:
        if self.clincher:
            return Plan.MAKE
        at_ease = (
            self.spare >= 3
            and self.tricks_to_find * 3 <= self.tricks_left
            and not self.contract_wins
        )
        if self.tricks_to_find > 0 and not at_ease:
            return Plan.MAKE
        if self.is_setting:
            return Plan.SET
        return Plan.DUCK if self.table.bags_cost else Plan.MAKE

    @property
    def is_setting(self) -> bool:
        """This is true if setting the other side is worth the bags that it may cost."""
        close = self.spare <= (1 if self.covering else 2) or set_loses(self.table, self.rival)
        return self.must_set or (
            close and 0 < self.their_need <= self.tricks_left - self.sure_tricks
        )

    @property
    def partner_helps_contract(self) -> bool:
        """This is true if partner's tricks count toward the contract, and would break no nil."""
        bid = self.table.partners_bid(self.seat)
        return helps_contract(self.table.rules, bid) and not self.covering

    @property
    def is_pressed(self) -> bool:
        """This is true if losing this trick would put the side's contract in serious danger."""
        if (
            self.covering
            and self.helps_contract
            and (self.clincher or self.need == self.tricks_left)
        ):
            return True
        return self.tricks_to_find * 2 > self.tricks_left

    def is_spade(self, card: Card) -> bool:
        return self.suit[card] == SPADES

    def count_above(self, card: Card) -> int:
        """Return how many higher cards of the card's suit the others hold."""
        return sum(self.rank[other] > self.rank[card] for other in self.out[self.suit[card]])

    def is_boss(self, card: Card) -> bool:
        """Return whether the card is higher than all that the others hold in its suit."""
        out = self.out[self.suit[card]]
        return not out or self.rank[out[-1]] < self.rank[card]

    def nil_cards_above(self, nil: Seat, card: Card) -> int:
        """Return how many higher cards of this card's suit the nil bidder might still hold.

        A nil bidder is assumed always to play their highest card that loses, so their earlier plays
        rule some cards out. The answer is 0 if the nil bidder is partner, and still holds a lower
        card of the suit that this player passed to them.
        """
        suit, beats = self.suit[card], self.table.rules.deck.beats
        cards = [] if suit in self.voids[nil] else [c for c in self.out[suit] if beats(c, card)]
        passed = [each for each in self.view.with_partner if self.suit[each] == suit]
        if nil == self.partner and any(beats(card, each) for each in passed):
            return 0  # Partner can duck with the card that we gave them.
        cards = [each for each in cards if nil == self.partner or each not in passed]
        for trick in self.table.tricks:
            for place, (seat, played) in enumerate(trick[1:], 1):
                if seat == nil and self.suit[played] == suit:
                    top = self.table.winning(trick[:place]).card
                    cards = [c for c in cards if beats(played, c) or beats(c, top)]
        return len(cards)

    def length(self, card: Card) -> int:
        """Return how many cards of the card's suit the seat holds."""
        return len(self.held[self.suit[card]])

    def count_out(self, card: Card) -> int:
        """Return how many cards of the card's suit the others hold."""
        return len(self.out[self.suit[card]])

    def best_in_suit(self, card: Card) -> Card:
        """Return the seat's highest card in the card's suit."""
        return self.held[self.suit[card]][-1]

    def in_shortest_suits(self, cards: Sequence[Card]) -> list[Card]:
        """Keep only those of the given cards that are in the player's shortest suit among them."""
        return all_greatest(cards, lambda card: -self.length(card))

    def in_weakest_suits(self, cards: Sequence[Card]) -> list[Card]:
        """Keep only those of the given cards that are in the player's weakest suit among them.

        The weakest suit is the one in which the others hold most cards above the player's highest.
        """
        return all_greatest(cards, lambda card: self.count_above(self.best_in_suit(card)))

    def in_live_suits(self, cards: Sequence[Card]) -> list[Card]:
        """Keep only those of the given cards that are in a suit that another player still holds."""
        return [card for card in cards if self.count_out(card)]

    def in_bossless_suits(self, cards: Sequence[Card]) -> list[Card]:
        """Keep only the given cards in suits whose top unplayed card is in another hand."""
        return [card for card in cards if not self.is_boss(self.best_in_suit(card))]

    def safe_side_cards(self) -> list[Card]:
        """Return the legal cards, other than spades, that an opponent is not likely to trump."""
        armed = [self.voids[s] for s in self.opponents if SPADES not in self.voids[s]]

        def is_safe(card: Card) -> bool:
            return self.count_out(card) >= 2 and not any(self.suit[card] in each for each in armed)

        return [card for card in self.side_cards if not self.spades_out or is_safe(card)]

    def cheapest(self) -> Card:
        """Return the legal card that is least useful to keep.

        If possible, that is a low card that is neither a spade nor the best left in its suit. While
        the player has spades, it comes from the shortest suit, so that they can trump sooner.
        """
        cards = [card for card in self.side_cards if not self.is_boss(card)] or self.side_cards
        if self.spades_held:
            cards = self.in_shortest_suits(cards)
        return (cards or self.legal)[0]

    def best_to_shed(self) -> Card | None:
        """Of the cards that lose this trick, return the likeliest to win an unwanted one later.

        Return None if no legal card loses this trick.
        """

        def danger(card: Card) -> float:
            return -self.count_above(self.held[self.suit[card]][0]) / self.count_out(card)

        if self.is_void and all(card in self.side_cards for card in self.losers):
            return highest(all_greatest(self.in_live_suits(self.losers), danger) or self.losers)
        return highest(self.losers)

    def sure_winner(self) -> Card | None:
        """Return the lowest card that takes the trick from an opponent, if it is sure to win.

        Return None if there is no such card, or if a later player might beat it.
        """
        card = lowest(self.winners)
        if not card or self.partner_is_winning:
            return None
        return card if self.is_last or (self.is_spade(card) and self.is_boss(card)) else None
