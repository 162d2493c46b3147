"""The simulator plays many hands at once with NumPy, one card in every hand at each step.

A player's cards in a suit are a bit mask over that suit's unplayed cards. Bit 0 is the highest.
When a card is played its bit is removed, and the lower cards move up. So any deck fits, and a king
whose ace has gone looks just like an ace. A card's *place* is the number of its bit.

Each hand is at a table of its own, and the last axis of every array is the table. Seats are counted
clockwise from the mover, who is the player to move and is seat 0. A *seat number* is instead a
seat's fixed place in `Form.seats`. Counted either way, seat `n` is on side `n % len(form.sides)`.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spades_cli.game.form import Form

Array = NDArray[Any]

NO_BID = -1
# These are the flags in `TableBatch.marks`.
VOID = 1
LED = 2
DISCARDED = 4
BLIND = 8
EXCHANGED = 16
_SUITS = np.arange(4, dtype=np.int8)[:, None]
IS_SPADES = _SUITS == 0
IS_CLUBS = _SUITS == 3
_CLUES = ("given", "let_go", "under", "marks")
_BY_SEAT = ("hands", *_CLUES, "bids", "taken")
_SHARED = ("form", "margins", "played")


class CardChoices(NamedTuple):
    """This lists the cards that may be chosen at each of many simulated tables, table by table.

    The three arrays have one entry for each card. `place` is the card's rank among the unplayed
    cards of its suit, where 0 is the highest.
    """

    table: Array
    suit: Array
    place: Array

    def pick(self, index: Array) -> "CardChoices":
        """Return a list of only the cards at these indices."""
        return CardChoices(self.table[index], self.suit[index], self.place[index])

    def at(self, wanted: Array) -> tuple[Array, "CardChoices"]:
        """Return the indices of the cards at the wanted tables, and a new list of just those.

        In the new list, the wanted tables are renumbered 0, 1, 2 and so on.
        """
        index = np.flatnonzero(wanted[self.table])
        table, suit, place = self.pick(index)
        return index, CardChoices(wanted.cumsum()[table] - 1, suit, place)

    def as_masks(self) -> Array:
        """Return each card as a bit mask for each suit, indexed by suit and card."""
        return np.asarray((self.suit == _SUITS) * (np.int32(1) << self.place))

    def starts(self) -> Array:
        """Return the index at which each table's cards begin in this list."""
        first = np.ones(len(self.table), bool)
        np.not_equal(self.table[1:], self.table[:-1], out=first[1:])
        return first.nonzero()[0]


def list_cards(masks: Array) -> CardChoices:
    """Return a list of every card in these bit masks, which are indexed by suit and table."""
    words = np.ascontiguousarray(masks.T, "<u2" if masks.max() < 1 << 16 else "<u4")
    found = np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little").view(bool))
    word, place = np.divmod(found, 8 * words.itemsize)
    return CardChoices(word >> 2, word & 3, place.astype(np.int32))


def best_of(scores: Array, choices: CardChoices) -> Array:
    """Return, for each table, the index in `choices` of its card with the highest score."""
    top = np.maximum.reduceat(scores, choices.starts())
    winners = np.flatnonzero(scores == top[choices.table])
    return winners[choices.pick(winners).starts()]


@dataclass
class TableBatch:
    """A table batch holds many hands in progress, all with the same number of cards played.

    It is the engine's fast copy of the rules of card play, and it changes in place. Every array has
    a last axis for the table, which the notes on the fields leave out. The arrays that are indexed
    by seat are rotated after each card, so that the player to move is always seat 0.
    """

    form: Form
    hands: Array
    """These are the cards held, as a bit mask for each seat and suit."""
    given: Array
    """These are the cards that each seat passed to its partner, as bit masks by seat and suit."""
    let_go: Array
    """These cards would have beaten a trick on which the seat played a losing card.

    So the seat probably does not hold them. They are bit masks by seat and suit.
    """
    under: Array
    """These are the unplayed cards below the last one that a seat played in each suit.

    They are bit masks by seat and suit, and a clue to what the seat still holds.
    """
    marks: Array
    """These bit flags record what is publicly known of each seat, indexed by seat and suit.

    VOID, LED and DISCARDED say that the seat has failed to follow the suit, has led it, or has
    played it on another suit's trick. BLIND (it made no bid on its cards) and EXCHANGED (it has
    passed cards) are the same in every suit.
    """
    bids: Array
    """The bids are indexed by seat. A blind contract stands against the seat that named it."""
    taken: Array
    """The tricks taken are indexed by seat."""
    beats: Array
    """These are the cards that would beat the trick so far, as a bit mask for each suit."""
    led: Array
    """This is indexed by suit, and is true for the suit that was led."""
    winner: Array
    """This is the position in the trick of its best card so far."""
    turn: Array
    """This is the seat number of the player to move."""
    may_lead_spades: Array
    has_nil: Array
    """This says whether a bid of zero is a nil."""
    nil_helps: Array
    """This says whether a failed nil's tricks count toward the contract."""
    low_clubs: Array
    """This many players must play their lowest club to the first trick: none, one or all."""
    no_first_spades: Array
    """This says whether spades are barred from the first trick."""
    to_give: Array
    """The player to move has yet to pass this many cards to its partner."""
    margins_index: Array
    """This says which row of `margins` is the table's."""
    margins: Array
    """All the tables share these rows, each of which is a `Margins.scaled`."""
    played: int = 0
    """This many cards have been played at each table."""

    def __len__(self) -> int:
        return len(self.turn)

    def pick(self, index: Array) -> "TableBatch":
        """Return a copy of the tables in `index`, which may name a table more than once."""
        own = {name: each for name, each in vars(self).items() if name not in _SHARED}
        arrays = {name: each.take(index, -1) for name, each in own.items()}
        return TableBatch(self.form, **arrays, margins=self.margins, played=self.played)

    def without_clues(self) -> "TableBatch":
        """Return tables that are quicker to play on, but that no network can read."""
        return replace(self, **{name: getattr(self, name)[:0] for name in _CLUES})

    @property
    def seats(self) -> int:
        return len(self.bids)

    @property
    def position(self) -> int:
        """This many cards have been played to the trick in progress."""
        return self.played % self.seats

    @property
    def tricks_left(self) -> int:
        return self.form.tricks - self.played // self.seats

    @property
    def on_last_trick(self) -> bool:
        """This is true when everyone has one card left, so that there is nothing more to choose."""
        return self.tricks_left == 1 and self.position == 0

    def by_seat_number(self, array: Array) -> Array:
        """Reorder an array whose seat 0 is the mover, so that it is indexed by seat number."""
        return rotate_seats(array, -self.turn % self.seats)

    def by_side(self, by_seat: Array) -> Array:
        """Add up a figure over each side's seats. The side to move comes first."""
        by_partner = by_seat.reshape(-1, len(self.form.sides), len(self))
        return np.asarray(by_partner.sum(0, by_seat.dtype))

    def legal(self) -> Array:
        """Return the legal cards of the player to move, as a bit mask for each suit."""
        mine = self.hands[0]
        wanted = mine * (self.led if self.position else ~IS_SPADES | self.may_lead_spades)
        if self.played < self.seats and self.low_clubs.any():
            forced = np.where(mine[3] > 0, _lowest(mine[3]) * IS_CLUBS, mine * ~IS_SPADES)
            wanted = np.where(self.low_clubs > self.played, forced, wanted)
        if self.played < self.seats and self.no_first_spades.any():
            is_free = self.no_first_spades & ~(wanted.any(0) & (self.played > 0))
            wanted = np.where(is_free, mine * ~IS_SPADES, wanted)
        return np.asarray(np.where(wanted.any(0), wanted, mine))

    def playable(self) -> CardChoices:
        """Return the legal cards, listing only the lowest of equivalent ones such as an 8 and 7."""
        legal = self.legal()
        return list_cards(legal & ~self._touching(legal))

    def _touching(self, legal: Array) -> Array:
        """Return bit masks of the legal cards that are equivalent to the next lower card held."""
        return np.asarray(legal & (legal >> 1) & ~(self.beats ^ (self.beats >> 1)))

    def play_as_people_do(self, suit: Array, place: Array) -> Array:
        """Play the given card at each table, or the equivalent card that a person would play.

        From a run such as K-Q-J, people play the top card when they lead or are trying for nil.
        Return the rank of each card played among its suit's unplayed cards, 0 being the highest.
        """
        on_nil = (self.bids[0] == 0) & (self.taken[0] == 0) & self.has_nil
        if (top := on_nil | (self.position == 0)).any():
            run = self._touching(self.legal())[suit, np.arange(len(self))]
            place = np.where(top, np.frexp(~run & ((np.int32(1) << place) - 1))[1], place)
        self.play(suit, place)
        return place

    def lowest_equal(self, choices: CardChoices, suit: Array | int, place: Array | int) -> Array:
        """Return, for each table, the index in `choices` of this card or its equivalent.

        Of a run of equivalent cards, such as K-Q-J, `choices` lists only the lowest.
        """
        suits, places = (np.broadcast_to(each, len(self))[choices.table] for each in (suit, place))
        below = np.flatnonzero((choices.suit == suits) & (choices.place >= places))
        return np.asarray(below[choices.pick(below).starts()])

    def open_play(self) -> None:
        """Give the turn to the holder of the lowest club, at the tables where it must be led."""
        holder = self.turn + self.hands[:, 3].argmax(0)  # The lowest club is the highest bit.
        self.turn_to(np.where(self.low_clubs > 0, holder, self.turn))

    def turn_to(self, seat: Array | int) -> None:
        """Give the turn to this seat number, and rotate the arrays so that it comes first."""
        steps = ((seat - self.turn) % self.seats).astype(np.int8)
        for name in _BY_SEAT:
            setattr(self, name, rotate_seats(getattr(self, name), steps))
        self.turn = (self.turn + steps) % self.seats

    def play(self, suit: Array, place: Array) -> None:
        """Play one card at every table."""
        position = self.position
        in_suit = suit == _SUITS
        bit = (np.int32(1) << place) * in_suit
        above = bit - 1  # This is all ones in the other suits, which are thus left as they are.
        if position == 0:
            self.led = in_suit
        wins = (bit & self.beats).any(0) | (position == 0)
        if len(self.marks):
            self._record_clues(in_suit, above, wins)
        self.beats = np.where(wins, above * (in_suit | IS_SPADES), self.beats)
        self.winner = np.where(wins, np.int8(position), self.winner)
        self.may_lead_spades = self.may_lead_spades | (in_suit[0] & ~self.led[0])
        self.hands, self.given, self.let_go, self.under = (
            (masks & above) | ((masks >> 1) & ~above)
            for masks in (self.hands, self.given, self.let_go, self.under)
        )
        self.played += 1
        if position < self.seats - 1:
            self.pass_turn()
        else:
            self._finish_trick()

    def taken_after_last_trick(self) -> Array:
        """Return each seat's tricks at the end of the hand, when everyone has one card left.

        There is nothing to choose, so the last trick need not be played.
        """
        led = self.hands[0] != 0
        spades = self.hands[:, 0]
        followers = (self.hands * led).sum(1)
        contenders = np.where(spades.any(0), spades, followers)
        return np.asarray(self.taken + (contenders == 1))  # Bit 0 is its suit's highest card.

    def _record_clues(self, in_suit: Array, above: Array, wins: Array) -> None:
        """Record what the card being played reveals about its player's hand, such as a void."""
        if self.position:
            off_suit = (self.led & ~in_suit) * np.int8(VOID)
            self.marks[0] |= off_suit | (in_suit & ~self.led) * np.int8(DISCARDED)
            could_play = self.led | (IS_SPADES & off_suit.any(0))
            self.let_go[0] |= self.beats * (could_play & ~wins)
        else:
            self.marks[0] |= in_suit * np.int8(LED)
        self.under[0] = np.where(in_suit, ~above, self.under[0])

    def pass_turn(self) -> None:
        """Give the turn to the next seat on the left."""
        for name in _BY_SEAT:
            array = getattr(self, name)
            setattr(self, name, np.concatenate([array[1:], array[:1]]))
        self.turn = (self.turn + 1) % self.seats

    def _finish_trick(self) -> None:
        """Give the finished trick and the next lead to the trick's winner."""
        self.turn_to(self.turn + 1 + self.winner)  # The leader is on the last player's left.
        self.taken[0] += 1
        self.beats = np.zeros_like(self.beats)
        self.led = np.zeros_like(self.led)


def _lowest(masks: Array) -> Array:
    """Return the bit masks with every card removed but the lowest."""
    return np.asarray((np.int32(1) << np.frexp(masks)[1]) >> 1)


def rotate_seats(by_seat: Array, steps: Array) -> Array:
    """Rotate an array indexed by seat, so that at each table the seat `steps` comes first."""
    for shift in (1, 2):
        moved = np.concatenate([by_seat[shift:], by_seat[:shift]])
        by_seat = by_seat + (moved - by_seat) * (steps & shift != 0)
    return by_seat


def side_of(form: Form, seat_number: Array) -> Array:
    """Return the place in `Form.sides` of each seat number's side."""
    return np.asarray(seat_number % len(form.sides))
