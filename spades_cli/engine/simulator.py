"""Many hands played in lock step with NumPy.

A suit is a bit mask over the cards *still out*: bit 0 is the highest, and a played card's bit is
squeezed out. So any deck fits, and positions that differ only in printed rank are one position.
The last axis of every array is the table. Seats are counted from the player to move: 0 is that
player, 1 is on their left, 2 their partner.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

NO_BID = -1
VOID, LED, DISCARDED, UNBID, EXCHANGED = 1, 2, 4, 8, 16
_SUITS = np.arange(4, dtype=np.int8)[:, None]
_IS_SPADES, _IS_CLUBS = _SUITS == 0, _SUITS == 3
_BY_SEAT = ("hands", "given", "let_go", "under", "marks", "bids", "taken")


class Playable(NamedTuple):
    """Cards that can be played, table by table; `place` is the card's bit in its suit."""

    table: Array
    suit: Array
    place: Array

    def pick(self, index: Array) -> "Playable":
        return Playable(self.table[index], self.suit[index], self.place[index])

    def at(self, wanted: Array) -> tuple[Array, "Playable"]:
        """The index of the wanted tables' choices, and those choices as a batch of their own."""
        index = np.flatnonzero(wanted[self.table])
        table, suit, place = self.pick(index)
        return index, Playable(wanted.cumsum()[table] - 1, suit, place)

    def starts(self) -> Array:
        """Where each table's choices begin."""
        first = np.ones(len(self.table), bool)
        np.not_equal(self.table[1:], self.table[:-1], out=first[1:])
        return first.nonzero()[0]


def listed(masks: Array) -> Playable:
    """Each card of a [suit, table] array of masks."""
    words = np.ascontiguousarray(masks.T, "<u2" if masks.max() < 1 << 16 else "<u4")
    found = np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little").view(bool))
    word, place = np.divmod(found, 8 * words.itemsize)
    return Playable(word >> 2, word & 3, place.astype(np.int32))


def best_of(scores: Array, choices: Playable) -> Array:
    """For each table, the index of its highest-scoring choice."""
    top = np.maximum.reduceat(scores, choices.starts())
    winners = np.flatnonzero(scores == top[choices.table])
    return winners[choices.pick(winners).starts()]


@dataclass
class Batch:
    hands: Array  # [seat, suit] mask
    given: Array  # [seat, suit] cards that the seat passed to its partner
    let_go: Array  # [seat, suit] cards that would have won a trick which the seat let go
    under: Array  # [seat, suit] cards below the last one that the seat played
    marks: Array  # [seat, suit] VOID | LED | DISCARDED; in every suit, UNBID | EXCHANGED
    bids: Array  # [seat]
    taken: Array  # [seat]
    beats: Array  # [suit] cards that beat the trick so far
    led: Array  # [suit] one-hot
    winner: Array  # position in the trick of its best card so far
    turn: Array  # the real seat of the player to move
    may_lead_spades: Array
    has_nil: Array  # whether a bid of zero is a nil
    nil_helps: Array  # whether a failed nil's tricks count toward the contract
    low_clubs: Array  # how many cards of the first trick must be their player's lowest club
    to_give: Array  # cards that the mover has yet to pass
    styles: Array  # [real seat] see Style
    margins: Array  # [team, margin] see Stakes.margins
    played: int = 0

    def __len__(self) -> int:
        return len(self.turn)

    def pick(self, index: Array) -> "Batch":
        """A copy of these tables; an index may repeat."""
        arrays = {k: v.take(index, -1) for k, v in vars(self).items() if k != "played"}
        return replace(self, **arrays)

    @property
    def finished(self) -> bool:
        return self.played == 52

    @property
    def style(self) -> Array:
        """The mover's."""
        return self.styles[self.turn, np.arange(len(self))]

    def by_real_seat(self, array: Array) -> Array:
        return turned(array, -self.turn)

    def legal(self) -> Array:
        """The mover's playable cards, as a mask for each suit."""
        mine = self.hands[0]
        wanted = mine * (self.led if self.played % 4 else ~_IS_SPADES | self.may_lead_spades)
        if self.played < 4 and self.low_clubs.any():
            forced = np.where(mine[3] > 0, _lowest(mine[3]) * _IS_CLUBS, mine * ~_IS_SPADES)
            wanted = np.where(self.low_clubs > self.played, forced, wanted)
        return np.asarray(np.where(wanted.any(0), wanted, mine))

    def playable(self) -> Playable:
        """The playable cards; of touching cards, which are worth the same, only the lowest."""
        legal = self.legal()
        return listed(legal & ~self._touching(legal))

    def _touching(self, legal: Array) -> Array:
        """The cards that are worth the same as the next one down."""
        return np.asarray(legal & (legal >> 1) & ~(self.beats ^ (self.beats >> 1)))

    def play_as_people_do(self, suit: Array, place: Array) -> Array:
        """Of a run they lead the top card, or shed it on nil. Gives the places that were played."""
        on_nil = (self.bids[0] == 0) & (self.taken[0] == 0) & self.has_nil
        if (top := on_nil | (self.played % 4 == 0)).any():
            run = self._touching(self.legal())[suit, np.arange(len(self))]
            place = np.where(top, np.frexp(~run & ((np.int32(1) << place) - 1))[1], place)
        self.play(suit, place)
        return place

    def standing_for(self, choices: Playable, suit: Array | int, place: Array | int) -> Array:
        """For each table, the index of the choice that is the lowest of this card's run."""
        suits, places = (np.broadcast_to(each, len(self))[choices.table] for each in (suit, place))
        below = np.flatnonzero((choices.suit == suits) & (choices.place >= places))
        return np.asarray(below[choices.pick(below).starts()])

    def open_play(self) -> None:
        """Where the lowest club must lead, give the turn to its holder."""
        holder = (self.turn + self.hands[:, 3].argmax(0)) & 3  # the lowest club is the highest bit
        self.turn_to(np.where(self.low_clubs > 0, holder, self.turn))

    def turn_to(self, seat: Array | int) -> None:
        steps = ((seat - self.turn) & 3).astype(np.int8)
        for name in _BY_SEAT:
            setattr(self, name, turned(getattr(self, name), steps))
        self.turn = (self.turn + steps) & 3

    def play(self, suit: Array, place: Array) -> None:
        """Play one card at every table."""
        position = self.played % 4
        in_suit = suit == _SUITS
        bit = (np.int32(1) << place) * in_suit
        above = bit - 1  # all ones in the other suits, which are thus left as they are
        if position == 0:
            self.led = in_suit
        wins = (bit & self.beats).any(0) | (position == 0)
        self._remember(in_suit, above, wins)
        self.beats = np.where(wins, above * (in_suit | _IS_SPADES), self.beats)
        self.winner = np.where(wins, np.int8(position), self.winner)
        self.may_lead_spades = self.may_lead_spades | (in_suit[0] & ~self.led[0])
        self.hands, self.given, self.let_go, self.under = (
            (masks & above) | ((masks >> 1) & ~above)
            for masks in (self.hands, self.given, self.let_go, self.under)
        )
        self.played += 1
        if position < 3:
            self.pass_turn()
        else:
            self._gather()

    def taken_after_last_trick(self) -> Array:
        """With one card each there is nothing to choose, so the trick need not be played."""
        led = self.hands[0] != 0
        spades, followers = self.hands[:, 0], (self.hands * led).sum(1)
        contenders = np.where(spades.any(0), spades, followers)
        return np.asarray(self.taken + (contenders == 1))  # bit 0 is the highest card of its suit

    def _remember(self, in_suit: Array, above: Array, wins: Array) -> None:
        """Note what this card tells the others about the mover's hand."""
        if self.played % 4:
            off_suit = (self.led & ~in_suit) * np.int8(VOID)
            self.marks[0] |= off_suit | (in_suit & ~self.led) * np.int8(DISCARDED)
            could_play = self.led | (_IS_SPADES & off_suit.any(0))
            self.let_go[0] |= self.beats * (could_play & ~wins)
        else:
            self.marks[0] |= in_suit * np.int8(LED)
        self.under[0] = np.where(in_suit, ~above, self.under[0])

    def pass_turn(self) -> None:
        for name in _BY_SEAT:
            array = getattr(self, name)
            setattr(self, name, np.concatenate([array[1:], array[:1]]))
        self.turn = (self.turn + 1) & 3

    def _gather(self) -> None:
        self.turn_to(self.turn + 1 + self.winner)  # the leader is on the last player's left
        self.taken[0] += 1
        self.beats = np.zeros_like(self.beats)
        self.led = np.zeros_like(self.led)


def _lowest(masks: Array) -> Array:
    """Each mask's lowest card alone."""
    return np.asarray((np.int32(1) << np.frexp(masks)[1]) >> 1)


def turned(by_seat: Array, steps: Array) -> Array:
    """Seats counted from `steps` places further clockwise, table by table."""
    for shift in (1, 2):
        moved = np.concatenate([by_seat[shift:], by_seat[:shift]])
        by_seat = by_seat + (moved - by_seat) * (steps & shift != 0)
    return by_seat
