"""These functions convert between the `game` package's objects and the simulator's arrays."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from spades_cli.engine.margins import Margins, margins_of, no_margins
from spades_cli.engine.simulator import (
    BLIND,
    EXCHANGED,
    NO_BID,
    VOID,
    Array,
    CardChoices,
    TableBatch,
    rotate_seats,
)
from spades_cli.game.cards import SUITS, Card, Cards, Deck
from spades_cli.game.form import Form
from spades_cli.game.match import Match
from spades_cli.game.seats import Seat
from spades_cli.game.table import Phase, Table, View

CardSlot = tuple[int, int]
"""This is how the simulator names a card: by its suit, and its rank among the unplayed cards.

Both are numbers. Rank 0 is the highest card of the suit that has yet to be played.
"""
_LOW_CLUBS = {"free": 0, "club-lead": 1, "low-clubs": 4, "no-spades": 0}
MarginsOf = Callable[[Sequence[Table]], list[Margins]]
"""Such a function returns the margins at each of some tables whose bidding is over."""


def seat_number(form: Form, seat: Seat) -> int:
    return form.seats.index(seat)


def seats_from(view: View, seat: Seat) -> int:
    """Return how many places clockwise from the viewer this seat is."""
    return view.table.form.clockwise_from(view.seat).index(seat)


def card_slots(deck: Deck, out: Cards) -> dict[Card, CardSlot]:
    """Return each card's suit number, and how many unplayed cards of that suit are above it.

    `out` holds all the unplayed cards, in the deck's order.
    """
    found = {}
    sizes = [0] * 4
    for card in out:
        suit = SUITS.index(deck.suit[card])
        found[card] = suit, sizes[suit]
        sizes[suit] += 1
    return found


def card_slots_at(table: Table) -> dict[Card, CardSlot]:
    """Return each unplayed card's suit number, and how many unplayed cards of the suit beat it."""
    gone = table.gone
    deck = table.rules.deck
    return card_slots(deck, tuple([card for card in deck.cards if card not in gone]))


def masks(where: list[CardSlot], holders: Array, seats: int) -> Array:
    """Return the hands as bit masks, indexed by seat, suit and table.

    `where` gives each card's suit number and bit number. `holders` gives the seat that has it, and
    is indexed by table and card.
    """
    suit, place = np.array(where).T
    bit = np.zeros((4, len(where)))
    bit[suit, np.arange(len(where))] = 1 << place
    return np.asarray(bit @ (np.arange(seats)[:, None, None] == holders.T), np.int32)


def mask_of(where: dict[Card, CardSlot], cards: Cards) -> Array:
    """Return a bit mask for each suit, in an array of shape (4, 1), of these cards if unplayed."""
    mask = np.zeros((4, 1), np.int32)
    for suit, place in (where[card] for card in cards if card in where):
        mask[suit] |= 1 << place
    return mask


def _row(table: Table) -> list[int]:
    """Return what the simulator needs from a table before the first card, as a list of integers.

    They are each seat's bid, and its BLIND and EXCHANGED flags, then whose turn it is, and five
    rules that affect the play.
    """
    rules = table.rules
    seats = rules.form.seats
    have_passed = table.have_passed
    to_bid = table.waiting if table.phase is Phase.BIDDING else table.to_bid
    bids = [NO_BID if (bid := table.bids[seat]) is None else bid for seat in seats]
    return [
        *bids,
        *(
            BLIND * (seat in table.blind or (bid == NO_BID and seat not in to_bid))
            + EXCHANGED * (seat in have_passed)
            for seat, bid in zip(seats, bids, strict=True)
        ),
        seats.index(table.turn),
        rules.spade_leads == "any-time",
        rules.nil > 0,
        rules.failed_nil_tricks == "help",
        _LOW_CLUBS[rules.first_trick],
        rules.first_trick == "no-spades",
    ]


def batch_before_play(
    tables: Sequence[Table], at: Array, margins: MarginsOf = margins_of
) -> TableBatch:
    """Return the simulator's arrays for many hands in which no card has been played yet.

    The seats are given no cards. `at` says, for each hand, which of `tables` it is a copy of.
    Either all of them are still bidding, or none is.
    """
    rows = np.array([_row(table) for table in tables], np.int8).T.take(at, 1)
    form = tables[0].form
    seats = len(form.seats)
    found = [no_margins(form)] * len(tables) if tables[0].bidding else margins(tables)
    bids, marks = rows[: 2 * seats].reshape(2, seats, -1)
    turn, may_lead_spades, has_nil, nil_helps, low_clubs, no_first_spades = rows[2 * seats :]
    hands, given, let_go, under = np.zeros((4, seats, 4, len(at)), np.int32)
    return TableBatch(
        form,
        hands,
        given,
        let_go,
        under,
        marks=rotate_seats(marks, turn)[:, None].repeat(4, 1),
        bids=rotate_seats(bids, turn),
        taken=np.zeros_like(bids),
        beats=np.zeros_like(hands[0]),
        led=np.zeros((4, len(at)), bool),
        winner=np.zeros_like(turn),
        turn=turn,
        may_lead_spades=may_lead_spades > 0,
        has_nil=has_nil > 0,
        nil_helps=nil_helps > 0,
        low_clubs=low_clubs,
        no_first_spades=no_first_spades > 0,
        to_give=np.zeros_like(turn),
        margins_index=at,
        margins=np.array([each.scaled for each in found]),
    )


def batch_at(view: View, layouts: Array | None = None) -> TableBatch:
    """Return the position in the simulator's form, once for each guess at the unseen cards.

    Each row of `layouts` is a guess: it gives each card of `view.unseen` a seat, counted clockwise
    from the player to move. Without guesses there is one copy, in which one seat has all the unseen
    cards. That is enough for a network, which never sees how they are split.
    """
    table = view.table
    unseen = view.unseen
    if layouts is None:
        layouts = np.ones((1, len(unseen)), np.int8)
    where = card_slots_at(table)
    holders = np.concatenate([np.zeros((len(layouts), len(view.cards)), np.int8), layouts], 1)
    seen = public_position(before_play(table), tuple([play.card for play in table.plays]))
    tables = seen.pick(np.zeros(len(layouts), int))
    if view.partner is not None:
        tables.given[0] = mask_of(where, view.passed)
        tables.given[seats_from(view, view.partner)] = mask_of(where, view.received)
    slots = [where[card] for card in view.cards + unseen]
    return replace(tables, hands=masks(slots, holders, tables.seats))


def true_layout(match: Match) -> Array:
    """Return who really holds each card that the player to move cannot see.

    This is for judging a move afterwards. A computer player that used it would be cheating.
    """
    view = match.mover
    seats = view.table.form.clockwise_from(view.seat)
    holder = {card: n for n, seat in enumerate(seats) for card in match.hands[seat]}
    return np.array([[holder[card] for card in view.unseen]], np.int8)


def before_play(table: Table) -> Table:
    """Return the table as it was before the first recorded card."""
    return table.skipping(table.unrecorded, table.plays[0].seat) if table.plays else table


def _batch_at_the_start(start: Table) -> TableBatch:
    """Return the simulator's form of a table that has no recorded card, with no cards in hand."""
    tables = batch_before_play([start], np.zeros(1, int))
    tables.played = len(start.unrecorded.cards)
    tables.may_lead_spades[:] = not start.spades_barred
    seats = start.form.clockwise_from(start.turn)
    tables.taken[:, 0] = [start.taken[seat] for seat in seats]
    for seat, suit in start.unrecorded.voids:
        tables.marks[seats.index(seat), SUITS.index(suit)] |= VOID
    return tables


@lru_cache(maxsize=256)
def public_position(start: Table, played: Cards) -> TableBatch:
    """Return the simulator's form of the position after these cards, with no cards in the hands.

    Results are cached, so each new card costs one step and not a replay of the whole hand.
    """
    if not played:
        return _batch_at_the_start(start)
    deck = start.rules.deck
    *gone, card = played
    tables = public_position(start, played[:-1]).pick(np.zeros(1, int))
    above = deck.of_suit(deck.cards[: deck.cards.index(card)], deck.suit[card])
    place = len(set(above).difference(gone, start.unrecorded.cards))
    tables.play(np.array([SUITS.index(deck.suit[card])]), np.array([place], np.int32))
    return tables


def cards_of(view: View, choices: CardChoices) -> Cards:
    """Return the game's cards for the simulator's choices, which are suit and bit numbers."""
    card_at = {slot: card for card, slot in card_slots_at(view.table).items()}
    return tuple(
        card_at[slot] for slot in zip(choices.suit.tolist(), choices.place.tolist(), strict=True)
    )
