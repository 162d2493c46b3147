"""A `Table` is what everyone can see of a hand, and a `View` adds one seat's own cards."""

from enum import Enum, auto
from typing import NamedTuple

from spades_cli.game.actions import Play
from spades_cli.game.cards import SPADES, SUITS, Card, Cards, Suit
from spades_cli.game.form import Form
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import (
    BidResult,
    Standing,
    bag_share,
    bids_itself,
    helps_contract,
    is_nil,
)
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.seats import SEATS, Seat, Side


class Phase(Enum):
    """A phase is a stage of a hand. They come in this order, though a hand may skip some."""

    DEALING = auto()
    OFFERING = auto()
    """Before the ordinary bidding, players are asked whether to bid their side's contract blind."""
    BIDDING = auto()
    PASSING = auto()
    PLAYING = auto()
    FINISHED = auto()


Trick = tuple[Play, ...]
"""A trick is its plays in order, starting with the lead."""


class Unrecorded(NamedTuple):
    """This sums up a hand's first tricks, when nobody knows who played what to them.

    It lets the coach advise on a hand that a person describes from its middle.
    """

    cards: Cards = ()
    """These cards were played to those tricks."""
    taken: tuple[int, ...] = (0,) * 4
    """The numbers of those tricks that were won are indexed by seat."""
    voids: frozenset[tuple[Seat, Suit]] = frozenset()
    """Each pair is a seat and a suit that it is known to be out of."""


class Table(NamedTuple):
    """A table holds all that is public about one hand: the bids, the cards played, and the turn.

    It holds no hidden card and never changes. Each `after_` method returns the table after a move
    by the seat whose turn it is, without checking that the move is legal.
    """

    rules: RuleSet
    standing: Standing
    """This holds the score and the bags from before this hand."""
    dealer: Seat
    turn: Seat
    phase: Phase = Phase.BIDDING
    bids: tuple[int | None, ...] = (None,) * 4
    """The bids are indexed by seat. A seat that has not bid has None."""
    blind: frozenset[Seat] = frozenset()
    """These seats made their bids without seeing their cards."""
    tricks: tuple[Trick, ...] = ()
    """These are the completed tricks, in the order of play."""
    trick: Trick = ()
    """This is the trick in progress. It is empty between tricks."""
    taken: tuple[int, ...] = (0,) * 4
    """The numbers of tricks won are indexed by seat."""
    broken: bool = False
    """Spades are broken once one has been played on a lead of another suit."""
    waiting: tuple[Seat, ...] = ()
    """These seats have yet to take their turn at bidding or passing cards, in this order."""
    claimed: bool = False
    """This is true once a player has claimed the remaining tricks."""
    levels: Levels = PEOPLE
    """For each seat, this is the strength of its computer player, or None for a person."""
    unrecorded: Unrecorded = Unrecorded()
    """Any tricks here came before those in `tricks`. A match that is played out has none."""

    @classmethod
    def dealt(
        cls, rules: RuleSet, standing: Standing, dealer: Seat, levels: Levels = PEOPLE
    ) -> "Table":
        """Return the public state of a hand that has just been dealt."""
        table = cls(rules, standing, dealer, rules.form.left_of(dealer), levels=levels)
        if table.bids_itself:
            return table._to_passes(())
        asked = [
            seat
            for seat in table.bid_order
            if rules.blind_bids and table.trails(table.side_of(seat))
        ]
        return table._to_offers(tuple(asked))

    def _to_offers(self, seats: tuple[Seat, ...]) -> "Table":
        """Ask these seats whether they will bid their side's whole contract blind.

        If there is no seat to ask, go on to the ordinary bidding.
        """
        return self._waiting_for(Phase.OFFERING, seats) if seats else self.with_next_bidder()

    def with_next_bidder(self) -> "Table":
        """Return the table with the turn given to the next bidder.

        If everyone has bid, the hand goes on to the passing of cards or to the play.
        """
        if seats := self.to_bid:
            return self._waiting_for(Phase.BIDDING, seats)
        return self._to_passes(self.passers)

    def _to_passes(self, seats: tuple[Seat, ...]) -> "Table":
        """Ask these seats to pass cards, or go on to the play if there are none."""
        if seats:
            return self._waiting_for(Phase.PASSING, seats)
        return self._replace(phase=Phase.PLAYING, turn=self.form.left_of(self.dealer), waiting=())

    def _waiting_for(self, phase: Phase, seats: tuple[Seat, ...]) -> "Table":
        return self._replace(phase=phase, turn=seats[0], waiting=seats)

    def skipping(self, unrecorded: Unrecorded, leader: Seat) -> "Table":
        """Return the table with no card recorded, but with these tricks over and a lead due."""
        return self._replace(
            phase=Phase.PLAYING,
            turn=leader,
            tricks=(),
            trick=(),
            taken=unrecorded.taken,
            broken=bool(self.rules.deck.of_suit(unrecorded.cards, SPADES)),
            unrecorded=unrecorded,
        )

    def after_declining(self) -> "Table":
        """Return the table after the current player declines to bid the side's contract blind."""
        return self._to_offers(self.waiting[1:])

    def after_bid(self, bid: int, blind: bool = False) -> "Table":
        """Return the table after this bid. A blind bid above nil is the whole side's contract."""
        seat = self.turn
        table = self._replace(
            bids=(*self.bids[:seat], bid, *self.bids[seat + 1 :]),
            blind=self.blind | {seat} if blind else self.blind,
        )
        if self.offering:
            return table._to_offers(
                tuple(each for each in self.waiting if each not in self.side_of(seat).seats)
            )
        return table.with_next_bidder()

    def after_pass(self) -> "Table":
        return self._to_passes(self.waiting[1:])

    def after_card(self, card: Card) -> "Table":
        """Return the table after this card. The last of a trick also gives it to its winner."""
        trick = (*self.trick, Play(self.turn, card))
        broken = self.broken or self.is_trumping(card)
        form = self.rules.form
        if len(trick) < len(form.seats):
            return self._replace(turn=form.left_of(self.turn), trick=trick, broken=broken)
        winner = self.winning(trick).seat
        taken = (*self.taken[:winner], self.taken[winner] + 1, *self.taken[winner + 1 :])
        return self._replace(
            phase=Phase.PLAYING if self.tricks_left > 1 else Phase.FINISHED,
            turn=winner,
            tricks=(*self.tricks, trick),
            trick=(),
            taken=taken,
            broken=broken,
        )

    @property
    def form(self) -> Form:
        return self.rules.form

    def side_of(self, seat: Seat) -> Side:
        return self.rules.form.side_of(seat)

    def partners_bid(self, seat: Seat) -> int | None:
        """Return the bid of the seat's partner, or None if there is no partner or no bid yet."""
        partner = self.form.partner_of(seat)
        return None if partner is None else self.bids[partner]

    @property
    def bidding(self) -> bool:
        """This is true during the bidding, including any chance to bid a side's contract blind."""
        return self.phase is Phase.BIDDING or self.phase is Phase.OFFERING

    @property
    def offering(self) -> bool:
        """This is true while players are asked if they will bid their side's contract blind."""
        return self.phase is Phase.OFFERING

    @property
    def passing(self) -> bool:
        return self.phase is Phase.PASSING

    @property
    def playing(self) -> bool:
        return self.phase is Phase.PLAYING

    @property
    def bids_itself(self) -> bool:
        """This is true of a first hand that has no bids, and scores 10 a trick."""
        return bids_itself(self.rules, self.standing)

    @property
    def bags_cost(self) -> bool:
        """This is true if an extra trick in this hand costs more in the end than it scores."""
        return bag_share(self.rules) > self.rules.bag_points and not self.bids_itself

    @property
    def bid_order(self) -> tuple[Seat, ...]:
        seats = self.form.clockwise_from(self.form.left_of(self.dealer))
        return seats[::2] + seats[1::2] if self.rules.bid_order == "by-team" else seats

    @property
    def to_bid(self) -> tuple[Seat, ...]:
        """These seats have yet to bid, in this order.

        A player whose partner bid the side's whole contract blind does not bid.
        """
        if not self.bidding:
            return ()
        unbid = (seat for seat in self.bid_order if self.bids[seat] is None)
        return tuple([seat for seat in unbid if not self.blind_contract(self.side_of(seat))])

    def trails(self, side: Side) -> bool:
        """Return whether the side is far enough behind to be offered a blind bid."""
        least = self.rules.blind_nil_behind
        return not least or self.standing.behind(side) >= least

    def blind_contract(self, side: Side) -> bool:
        """Return whether one partner bid the side's whole contract without seeing their cards."""
        return any(self.bids[seat] for seat in self.blind if seat in side.seats)

    def pass_size(self, side: Side) -> int:
        """Return how many cards each of the side's partners passes to the other."""
        sizes = [
            self.rules.blind_nil_pass if seat in self.blind else self.rules.nil_pass
            for seat in side.seats
            if self.on_nil(seat)
        ]
        return max(sizes, default=0)

    @property
    def passers(self) -> tuple[Seat, ...]:
        """Once the bidding is over, these are the seats that pass cards, in the order they do."""
        nils = [s for s in self.bid_order if self.on_nil(s) and self.pass_size(self.side_of(s))]
        return tuple(dict.fromkeys(each for s in nils for each in (s, self.form.opposite(s))))

    @property
    def have_passed(self) -> tuple[Seat, ...]:
        return () if self.bidding else tuple(s for s in self.passers if s not in self.waiting)

    @property
    def between_tricks(self) -> bool:
        """This is true between tricks, and also just before the first and after the last."""
        return self.phase in (Phase.PLAYING, Phase.FINISHED) and not self.trick

    @property
    def tricks_left(self) -> int:
        form = self.rules.form
        return form.tricks - len(self.tricks) - len(self.unrecorded.cards) // len(form.seats)

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def in_play(self) -> bool:
        """This is true while the hand is under way, so that someone is to move."""
        return self.phase not in (Phase.DEALING, Phase.FINISHED)

    @property
    def plays(self) -> tuple[Play, ...]:
        """These are all the cards played in this hand so far, in order, each with its seat."""
        return tuple([play for trick in (*self.tricks, self.trick) for play in trick])

    @property
    def gone(self) -> set[Card]:
        """These are all the cards that have been played in this hand, recorded or not."""
        return {*self.unrecorded.cards, *[play.card for play in self.plays]}

    @property
    def moves_made(self) -> int:
        """This counts the bids, passes and cards of this hand so far."""
        before_play = len(SEATS) - self.bids.count(None) + len(self.have_passed)
        return before_play + len(self.form.seats) * len(self.tricks) + len(self.trick)

    @property
    def led(self) -> Suit | None:
        """This is the suit that was led to the trick in progress, or None between tricks."""
        return self.rules.deck.suit[self.trick[0].card] if self.trick else None

    @property
    def spades_barred(self) -> bool:
        """This is true while a spade may be led only by a player who holds nothing else."""
        return not self.broken and self.rules.spade_leads == "after-break"

    def is_trumping(self, card: Card) -> bool:
        """Return whether this card, played now, would be a spade on a lead of another suit."""
        return self.rules.deck.suit[card] == SPADES and self.led not in (None, SPADES)

    def winning(self, trick: Trick) -> Play:
        """Return the play that wins this trick, or that is winning it so far."""
        best = trick[0]
        for play in trick[1:]:
            if self.rules.deck.beats(play.card, best.card):
                best = play
        return best

    def would_be_winning(self, card: Card) -> bool:
        """Return whether this card, played now, would be winning the trick so far."""
        return not self.trick or self.rules.deck.beats(card, self.winning(self.trick).card)

    def on_nil(self, seat: Seat) -> bool:
        """Return whether the seat bid nil, even if it has since taken a trick."""
        return is_nil(self.rules, self.bids[seat])

    def nil_alive(self, seat: Seat) -> bool:
        """Return whether the seat bid nil and has taken no trick yet."""
        return self.on_nil(seat) and not self.taken[seat]

    @property
    def bid_results(self) -> list[BidResult]:
        return [BidResult(self.bids[s], self.taken[s], s in self.blind) for s in SEATS]

    def bid_results_of(self, side: Side) -> list[BidResult]:
        return [BidResult(self.bids[s], self.taken[s], s in self.blind) for s in side.seats]

    def contract(self, side: Side) -> int:
        return sum([self.bids[seat] or 0 for seat in side.seats])

    def taken_by(self, side: Side) -> int:
        return sum([self.taken[seat] for seat in side.seats])

    def need(self, side: Side) -> int:
        """Return how many more tricks the side needs for its contract, or minus its overtricks."""
        short = 0
        for seat in side.seats:
            bid = self.bids[seat]
            short += (bid or 0) - (self.taken[seat] if helps_contract(self.rules, bid) else 0)
        return short

    def voids(self) -> list[set[Suit]]:
        """Return, for each seat, the suits that its play has shown it to be out of."""
        suit_of = self.rules.deck.suit
        voids: list[set[Suit]] = [set() for _ in SEATS]
        for seat, suit in self.unrecorded.voids:
            voids[seat].add(suit)
        was_broken = self.rules.deck.of_suit(self.unrecorded.cards, SPADES)
        barred = self.rules.spade_leads == "after-break" and not was_broken
        for (leader, lead), *others in filter(None, (*self.tricks, self.trick)):
            # Only a player who holds nothing else may lead a spade before they are broken.
            if barred and suit_of[lead] == SPADES:
                voids[leader].update(SUITS.replace(SPADES, ""))
            for seat, card in others:
                if suit_of[card] != suit_of[lead]:
                    voids[seat].add(suit_of[lead])
                    if suit_of[card] == SPADES:
                        barred = False
        # The same goes for a spade on a first trick from which they are barred.
        for seat, card in self.low_clubs or self._spadeless_trick:
            if suit_of[card] == SPADES:
                voids[seat].update(SUITS.replace(SPADES, ""))
        return voids

    @property
    def _spadeless_trick(self) -> Trick:
        """These are the first trick's cards, if the rule that bars spades from it bound them."""
        if self.rules.first_trick != "no-spades" or self.unrecorded.cards:
            return ()
        trick = self.plays[: len(self.form.seats)]
        return trick[:1] if trick and self.rules.deck.suit[trick[0].card] == SPADES else trick

    @property
    def low_clubs(self) -> Trick:
        """These are the first trick's cards, under the rule that all must play their lowest club.

        Without that rule, this is empty.
        """
        is_forced = self.rules.first_trick == "low-clubs" and not self.unrecorded.cards
        return self.plays[: len(self.form.seats)] if is_forced else ()


class View(NamedTuple):
    """A view holds all that one seat may know: the public table, and the seat's own cards.

    Computer players and the coach decide from a view, so they cannot use a hidden card. Here South
    holds all the spades, and North is first to bid:

    >>> rules = RuleSet()
    >>> table = Table.dealt(rules, Standing(), dealer=Seat.W)
    >>> view = View(table, Seat.S, rules.deck.of_suit(rules.deck.cards, SPADES))
    >>> len(view.unseen), view.unseen[:3]
    (39, ('AH', 'KH', 'QH'))
    >>> view.to_move
    False
    >>> view._replace(table=table.after_bid(3).after_bid(2)).to_move
    True
    """

    table: Table
    seat: Seat
    cards: Cards
    """The seat still holds these cards, in deck order. It is empty while they lie face down."""
    passed: Cards = ()
    """The seat passed these cards to its partner."""
    received: Cards = ()
    """The seat received these cards from its partner."""

    @property
    def side(self) -> Side:
        return self.table.rules.form.side_of(self.seat)

    @property
    def partner(self) -> Seat | None:
        return self.table.rules.form.partner_of(self.seat)

    @property
    def others(self) -> tuple[Seat, ...]:
        """These are the other players, clockwise from this seat's left."""
        return self.table.rules.form.clockwise_from(self.seat)[1:]

    @property
    def opponents(self) -> tuple[Seat, ...]:
        """These are the players on other sides, clockwise from this seat's left."""
        return tuple([seat for seat in self.others if seat != self.partner])

    @property
    def rival(self) -> Side:
        """This is the other side or, where there are several, the one with the highest score."""
        return self.table.standing.chief_rival(self.side)

    @property
    def face_down(self) -> bool:
        """This is true while the seat has not looked at its cards, and so may still bid blind."""
        return not self.cards and self.table.bidding

    @property
    def to_move(self) -> bool:
        """This is true when it is this seat's turn."""
        return self.table.in_play and self.table.turn == self.seat

    @property
    def with_partner(self) -> Cards:
        """These are the cards that this seat passed and that its partner still holds."""
        return tuple([card for card in self.passed if card in self.unseen])

    @property
    def unseen(self) -> Cards:
        """These are the cards that are neither in `cards` nor played, in deck order.

        Once the seat has seen its hand, they are the cards that the others hold between them.
        """
        known = self.table.gone.union(self.cards)
        return tuple([card for card in self.table.rules.deck.cards if card not in known])
