"""Everything about a hand that all four players can see."""

from enum import Enum, auto
from typing import NamedTuple

from spades_cli.game.actions import Play
from spades_cli.game.cards import SPADES, SUITS, Card, Cards, Suit
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Promise, Standing, contract_tricks, is_nil
from spades_cli.game.seats import SEATS, Seat, Team

TRICKS = 13


class Phase(Enum):
    DEALING = auto()
    BIDDING = auto()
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

    @classmethod
    def dealt(cls, rules: RuleSet, standing: Standing, dealer: Seat) -> "Table":
        return cls(rules, standing, dealer, dealer.left)

    def after_bid(self, bid: int, blind: bool = False) -> "Table":
        seat = self.turn
        return self._replace(
            turn=seat.left,
            phase=Phase.PLAYING if seat == self.dealer else Phase.BIDDING,
            bids=(*self.bids[:seat], bid, *self.bids[seat + 1 :]),
            blind=self.blind | {seat} if blind else self.blind,
        )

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
        return self.phase is Phase.BIDDING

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
        return 4 - self.bids.count(None) + 4 * len(self.tricks) + len(self.trick)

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
    def promises(self) -> list[Promise]:
        return [Promise(self.bids[s] or 0, self.taken[s], s in self.blind) for s in SEATS]

    def promises_of(self, team: Team) -> list[Promise]:
        return [Promise(self.bids[s] or 0, self.taken[s], s in self.blind) for s in team.seats]

    def contract(self, team: Team) -> int:
        return sum(bid or 0 for bid in self.bids[team::2])

    def need(self, team: Team) -> int:
        """Tricks still wanted for the contract; negative once it is exceeded."""
        return self.contract(team) - contract_tricks(self.rules, self.promises_of(team))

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
        return voids


class View(NamedTuple):
    """All that one seat may know. `cards` is empty while they lie face down."""

    table: Table
    seat: Seat
    cards: Cards

    @property
    def face_down(self) -> bool:
        return not self.cards and self.table.bidding

    @property
    def to_move(self) -> bool:
        return self.table.in_play and self.table.turn == self.seat

    @property
    def unseen(self) -> Cards:
        """The cards that the other three hold between them, in deck order."""
        known = {*self.cards, *(play.card for play in self.table.plays)}
        return tuple([card for card in self.table.rules.deck.cards if card not in known])
