"""These functions convert between the `game` package's objects and the simulator's arrays."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from spades_cli.engine.simulator import (
    EXCHANGED,
    NO_BID,
    UNBID,
    VOID,
    Array,
    CardChoices,
    TableBatch,
    rotate_seats,
)
from spades_cli.engine.stakes import Margins, margins_at, shown_bids
from spades_cli.engine.styles import styles_of
from spades_cli.game.cards import SUITS, Card, Cards, Deck
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.match import Match
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Table, View

CardSlot = tuple[int, int]
"""This is how the simulator names a card: by its suit, and its rank among the unplayed cards.

Both are numbers. Rank 0 is the highest card of the suit that has yet to be played.
"""
_LOW_CLUBS = {"free": 0, "club-lead": 1, "low-clubs": 4, "no-spades": 0}
_NO_MARGINS = np.zeros((2, 7), np.float32)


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


def masks(where: list[CardSlot], holders: Array) -> Array:
    """Return the four hands as bit masks, indexed by seat, suit and table.

    `where` gives each card's suit number and bit number. `holders` gives the seat that has it, and
    is indexed by table and card.
    """
    suit, place = np.array(where).T
    bit = np.zeros((4, len(where)))
    bit[suit, np.arange(len(where))] = 1 << place
    return np.asarray(bit @ (np.arange(4)[:, None, None] == holders.T), np.int32)


def mask_of(where: dict[Card, CardSlot], cards: Cards) -> Array:
    """Return a bit mask for each suit, in an array of shape (4, 1), of these cards if unplayed."""
    mask = np.zeros((4, 1), np.int32)
    for suit, place in (where[card] for card in cards if card in where):
        mask[suit] |= 1 << place
    return mask


def _row(table: Table) -> list[int]:
    """Return what the simulator needs from a table before the first card, as a list of integers.

    They are each seat's bid, its UNBID and EXCHANGED flags and its kind of player, then whose turn
    it is, and five rules that affect the play.
    """
    rules = table.rules
    have_passed = table.have_passed
    unbid = [
        table.bids_itself or table.blind_contract(PARTNERSHIP.side_of(seat)) for seat in SEATS[:2]
    ] * 2
    return [
        *(NO_BID if bid is None else bid for bid in shown_bids(table)),
        *(UNBID * unbid[seat] + EXCHANGED * (seat in have_passed) for seat in SEATS),
        *styles_of(table.levels),
        table.turn,
        rules.spade_leads == "any-time",
        rules.nil > 0,
        rules.failed_nil_tricks == "help",
        _LOW_CLUBS[rules.first_trick],
        rules.first_trick == "no-spades",
    ]


def batch_before_play(
    tables: Sequence[Table], at: Array, margins: Callable[[Table], Margins] = margins_at
) -> TableBatch:
    """Return the simulator's arrays for many hands in which no card has been played yet.

    The seats are given no cards. `at` says, for each hand, which of `tables` it is a copy of.
    """
    rows = np.array([_row(table) for table in tables], np.int8).T.take(at, 1)
    scaled = [_NO_MARGINS if table.bidding else margins(table).scaled for table in tables]
    bids, marks, styles = rows[:12].reshape(3, 4, -1)
    turn, may_lead_spades, has_nil, nil_helps, low_clubs, no_first_spades = rows[12:]
    hands, given, let_go, under = np.zeros((4, 4, 4, len(at)), np.int32)
    return TableBatch(
        hands,
        given,
        let_go,
        under,
        marks=rotate_seats(marks, turn)[:, None].repeat(4, 1),
        bids=rotate_seats(bids, turn),
        taken=np.zeros_like(bids),
        beats=np.zeros_like(hands[0]),
        led=np.zeros(bids.shape, bool),
        winner=np.zeros_like(turn),
        turn=turn,
        may_lead_spades=may_lead_spades > 0,
        has_nil=has_nil > 0,
        nil_helps=nil_helps > 0,
        low_clubs=low_clubs,
        no_first_spades=no_first_spades > 0,
        to_give=np.zeros_like(turn),
        styles=styles,
        margins=np.stack(scaled, -1).take(at, -1),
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
    tables.given[0], tables.given[2] = mask_of(where, view.passed), mask_of(where, view.received)
    return replace(tables, hands=masks([where[card] for card in view.cards + unseen], holders))


def true_layout(match: Match) -> Array:
    """Return who really holds each card that the player to move cannot see.

    This is for judging a move afterwards. A computer player that used it would be cheating.
    """
    view = match.mover
    holder = {card: (seat - view.seat) % 4 for seat in SEATS for card in match.hands[seat]}
    return np.array([[holder[card] for card in view.unseen]], np.int8)


def before_play(table: Table) -> Table:
    """Return the table as it was before the first recorded card."""
    return table.skipping(table.unrecorded, table.plays[0].seat) if table.plays else table


def _batch_at_the_start(start: Table) -> TableBatch:
    """Return the simulator's form of a table that has no recorded card, with no cards in hand."""
    tables = batch_before_play([start], np.zeros(1, int))
    tables.played = len(start.unrecorded.cards)
    tables.may_lead_spades[:] = not start.spades_barred
    tables.taken[:, 0] = np.roll(start.taken, -start.turn)
    for seat, suit in start.unrecorded.voids:
        tables.marks[(seat - start.turn) % 4, SUITS.index(suit)] |= VOID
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
