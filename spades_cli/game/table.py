"""Everything about a hand that all four players can see."""

from enum import Enum, auto
from typing import NamedTuple

from spades_cli.game.actions import Play
from spades_cli.game.cards import SPADES, SUITS, Card, Cards, Suit
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, Standing, bids_itself, helps_contract, is_nil
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.seats import SEATS, Seat, Team, clockwise_from

TRICKS = 13


class Phase(Enum):
    DEALING = auto()
    OFFERING = auto()
    """A blind contract."""
    BIDDING = auto()
    PASSING = auto()
    PLAYING = auto()
    FINISHED = auto()


Trick = tuple[Play, ...]


class Table(NamedTuple):
    """The public side of a hand. `bids` and `taken` are indexed by seat."""

    rules: RuleSet
    standing: Standing
    dealer: Seat
    turn: Seat
    phase: Phase = Phase.BIDDING
    bids: tuple[int | None, ...] = (None,) * 4
    blind: frozenset[Seat] = frozenset()
    tricks: tuple[Trick, ...] = ()
    trick: Trick = ()
    taken: tuple[int, ...] = (0,) * 4
    broken: bool = False
    waiting: tuple[Seat, ...] = ()
    """Before the play: those yet to be asked in this phase, in order."""
    claimed: bool = False
    levels: Levels = PEOPLE

    @classmethod
    def dealt(
        cls, rules: RuleSet, standing: Standing, dealer: Seat, levels: Levels = PEOPLE
    ) -> "Table":
        table = cls(rules, standing, dealer, dealer.left, levels=levels)
        if table.bids_itself:
            return table._passing(())
        asked = [seat for seat in table.bid_order if rules.blind_bids and table.trails(seat.team)]
        return table._offering(tuple(asked))

    def _offering(self, seats: tuple[Seat, ...]) -> "Table":
        return self._asking(Phase.OFFERING, seats) if seats else self.at_the_bidding()

    def at_the_bidding(self) -> "Table":
        """With the next seat to bid, if any is left."""
        if seats := self.to_bid:
            return self._asking(Phase.BIDDING, seats)
        return self._passing(self.passers)

    def _passing(self, seats: tuple[Seat, ...]) -> "Table":
        if seats:
            return self._asking(Phase.PASSING, seats)
        return self._replace(phase=Phase.PLAYING, turn=self.dealer.left, waiting=())

    def _asking(self, phase: Phase, seats: tuple[Seat, ...]) -> "Table":
        return self._replace(phase=phase, turn=seats[0], waiting=seats)

    def after_declining(self) -> "Table":
        return self._offering(self.waiting[1:])

    def after_bid(self, bid: int, blind: bool = False) -> "Table":
        """A blind bid of more than nil is a blind contract."""
        seat = self.turn
        table = self._replace(
            bids=(*self.bids[:seat], bid, *self.bids[seat + 1 :]),
            blind=self.blind | {seat} if blind else self.blind,
        )
        if self.offering:
            return table._offering(tuple(each for each in self.waiting if each.team != seat.team))
        return table.at_the_bidding()

    def after_pass(self) -> "Table":
        return self._passing(self.waiting[1:])

    def after_card(self, card: Card) -> "Table":
        trick = (*self.trick, Play(self.turn, card))
        broken = self.broken or self.is_trumping(card)
        if len(trick) < 4:
            return self._replace(turn=self.turn.left, trick=trick, broken=broken)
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
    def bidding(self) -> bool:
        """The offer of a blind contract is part of it."""
        return self.phase is Phase.BIDDING or self.phase is Phase.OFFERING

    @property
    def offering(self) -> bool:
        return self.phase is Phase.OFFERING

    @property
    def passing(self) -> bool:
        return self.phase is Phase.PASSING

    @property
    def playing(self) -> bool:
        return self.phase is Phase.PLAYING

    @property
    def bids_itself(self) -> bool:
        return bids_itself(self.rules, self.standing)

    @property
    def bags_cost(self) -> bool:
        return bool(self.rules.bag_limit and self.rules.bag_penalty) and not self.bids_itself

    @property
    def bid_order(self) -> tuple[Seat, ...]:
        first, second, third, last = clockwise_from(self.dealer.left)
        by_team = self.rules.bid_order == "by-team"
        return (first, third, second, last) if by_team else (first, second, third, last)

    @property
    def to_bid(self) -> tuple[Seat, ...]:
        unbid = (seat for seat in self.bid_order if self.bids[seat] is None and self.bidding)
        return tuple([seat for seat in unbid if not self.blind_contract(seat.team)])

    def trails(self, team: Team) -> bool:
        """By enough to be offered a blind bid."""
        behind = self.standing.score[team.other] - self.standing.score[team]
        return not self.rules.blind_nil_behind or behind >= self.rules.blind_nil_behind

    def blind_contract(self, team: Team) -> bool:
        return any(self.bids[seat] for seat in self.blind if seat.team == team)

    def pass_size(self, team: Team) -> int:
        """How many cards its partners exchange."""
        rules, nils = self.rules, filter(self.on_nil, team.seats)
        return max(
            [rules.blind_nil_pass if s in self.blind else rules.nil_pass for s in nils] or [0]
        )

    @property
    def passers(self) -> tuple[Seat, ...]:
        """In order, once the bidding is over."""
        nils = [seat for seat in self.bid_order if self.on_nil(seat) and self.pass_size(seat.team)]
        return tuple(dict.fromkeys(each for seat in nils for each in (seat, seat.partner)))

    @property
    def have_passed(self) -> tuple[Seat, ...]:
        return () if self.bidding else tuple(s for s in self.passers if s not in self.waiting)

    @property
    def between_tricks(self) -> bool:
        """Or just before the first, or after the last."""
        return self.phase in (Phase.PLAYING, Phase.FINISHED) and not self.trick

    @property
    def tricks_left(self) -> int:
        return TRICKS - len(self.tricks)

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def in_play(self) -> bool:
        """Whether the hand is under way, so that someone is to move."""
        return self.phase not in (Phase.DEALING, Phase.FINISHED)

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple([play for trick in (*self.tricks, self.trick) for play in trick])

    @property
    def moves_made(self) -> int:
        before_play = 4 - self.bids.count(None) + len(self.have_passed)
        return before_play + 4 * len(self.tricks) + len(self.trick)

    @property
    def led(self) -> Suit | None:
        return self.rules.deck.suit[self.trick[0].card] if self.trick else None

    @property
    def spades_barred(self) -> bool:
        """Whether a spade may be led only by a player who holds nothing else."""
        return not self.broken and self.rules.spade_leads == "after-break"

    def is_trumping(self, card: Card) -> bool:
        return self.rules.deck.suit[card] == SPADES and self.led not in (None, SPADES)

    def winning(self, trick: Trick) -> Play:
        best = trick[0]
        for play in trick[1:]:
            if self.rules.deck.beats(play.card, best.card):
                best = play
        return best

    def would_lead_trick(self, card: Card) -> bool:
        """Whether this card, played now, would be the best in the trick so far."""
        return not self.trick or self.rules.deck.beats(card, self.winning(self.trick).card)

    def on_nil(self, seat: Seat) -> bool:
        return is_nil(self.rules, self.bids[seat])

    def nil_alive(self, seat: Seat) -> bool:
        return self.on_nil(seat) and not self.taken[seat]

    @property
    def bid_results(self) -> list[BidResult]:
        return [BidResult(self.bids[s], self.taken[s], s in self.blind) for s in SEATS]

    def bid_results_of(self, team: Team) -> list[BidResult]:
        return [BidResult(self.bids[s], self.taken[s], s in self.blind) for s in team.seats]

    def contract(self, team: Team) -> int:
        return sum(bid or 0 for bid in self.bids[team::2])

    def need(self, team: Team) -> int:
        """Tricks still wanted for the contract; negative once it is exceeded."""
        short = 0
        for bid, taken in zip(self.bids[team::2], self.taken[team::2], strict=True):
            short += (bid or 0) - (taken if helps_contract(self.rules, bid) else 0)
        return short

    def voids(self) -> list[set[Suit]]:
        """For each seat, the suits that its play has shown it to be out of."""
        suit_of = self.rules.deck.suit
        voids: list[set[Suit]] = [set() for _ in SEATS]
        barred = self.rules.spade_leads == "after-break"
        for (leader, lead), *others in filter(None, (*self.tricks, self.trick)):
            if barred and suit_of[lead] == SPADES:
                voids[leader].update(SUITS.replace(SPADES, ""))
            for seat, card in others:
                if suit_of[card] != suit_of[lead]:
                    voids[seat].add(suit_of[lead])
                    barred = barred and suit_of[card] != SPADES
        for seat, card in self.low_clubs:
            if suit_of[card] == SPADES:
                voids[seat].update(SUITS.replace(SPADES, ""))
        return voids

    @property
    def low_clubs(self) -> Trick:
        """The cards that were played under that rule."""
        return self.plays[:4] if self.rules.first_trick == "low-clubs" else ()


class View(NamedTuple):
    """All that one seat may know. `cards` is empty while they lie face down."""

    table: Table
    seat: Seat
    cards: Cards
    passed: Cards = ()
    received: Cards = ()

    @property
    def face_down(self) -> bool:
        return not self.cards and self.table.bidding

    @property
    def to_move(self) -> bool:
        return self.table.in_play and self.table.turn == self.seat

    @property
    def with_partner(self) -> Cards:
        """The cards that this seat passed, and partner still holds."""
        return tuple([card for card in self.passed if card in self.unseen])

    @property
    def unseen(self) -> Cards:
        """The cards that the other three hold between them, in deck order."""
        known = {*self.cards, *[play.card for play in self.table.plays]}
        return tuple([card for card in self.table.rules.deck.cards if card not in known])
