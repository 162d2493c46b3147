"""From the rules core's positions to the simulator's, and back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from spades_cli.engine.simulator import EXCHANGED, NO_BID, UNBID, Array, Batch, Playable, turned
from spades_cli.engine.stakes import Margins, margins_at, shown_bids
from spades_cli.engine.styles import styles_of
from spades_cli.game.cards import SUITS, Card, Cards, Deck
from spades_cli.game.match import Match
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Phase, Table, View

Spot = tuple[int, int]
"""A card's suit, and its place among that suit's cards still out."""
_LOW_CLUBS = {"free": 0, "club-lead": 1, "low-clubs": 4}
_NO_MARGINS = np.zeros((2, 7), np.float32)


def spots(deck: Deck, out: Cards) -> dict[Card, Spot]:
    """For the cards still out, given in deck order."""
    found, sizes = {}, [0] * 4
    for card in out:
        suit = SUITS.index(deck.suit[card])
        found[card] = suit, sizes[suit]
        sizes[suit] += 1
    return found


def spots_at(table: Table) -> dict[Card, Spot]:
    gone = {play.card for play in table.plays}
    deck = table.rules.deck
    return spots(deck, tuple([card for card in deck.cards if card not in gone]))


def masks(where: list[Spot], holders: Array) -> Array:
    """[seat, suit, table] masks, from the seat that holds each card at each table."""
    suit, place = np.array(where).T
    bit = np.zeros((4, len(where)))
    bit[suit, np.arange(len(where))] = 1 << place
    return np.asarray(bit @ (np.arange(4)[:, None, None] == holders.T), np.int32)


def mask_of(where: dict[Card, Spot], cards: Cards) -> Array:
    """[suit, 1], of those that are still out."""
    mask = np.zeros((4, 1), np.int32)
    for suit, place in (where[card] for card in cards if card in where):
        mask[suit] |= 1 << place
    return mask


def _row(table: Table) -> list[int]:
    rules, have_passed = table.rules, table.have_passed
    unbid = [table.bids_itself or table.blind_contract(seat.team) for seat in SEATS[:2]] * 2
    return [
        *(NO_BID if bid is None else bid for bid in shown_bids(table)),
        *(UNBID * unbid[seat] + EXCHANGED * (seat in have_passed) for seat in SEATS),
        *styles_of(table.levels),
        table.turn,
        rules.spade_leads == "any-time",
        rules.nil > 0,
        rules.failed_nil_tricks == "help",
        _LOW_CLUBS[rules.first_trick],
    ]


def unplayed(
    tables: Sequence[Table], at: Array, margins: Callable[[Table], Margins] = margins_at
) -> Batch:
    """Positions from before the first card, with empty hands. `at` indexes `tables`."""
    rows = np.array([_row(table) for table in tables], np.int8).T.take(at, 1)
    scaled = [_NO_MARGINS if table.bidding else margins(table).scaled for table in tables]
    bids, marks, styles = rows[:12].reshape(3, 4, -1)
    turn, may_lead_spades, has_nil, nil_helps, low_clubs = rows[12:]
    hands, given, let_go, under = np.zeros((4, 4, 4, len(at)), np.int32)
    return Batch(
        hands,
        given,
        let_go,
        under,
        marks=turned(marks, turn)[:, None].repeat(4, 1),
        bids=turned(bids, turn),
        taken=np.zeros_like(bids),
        beats=np.zeros_like(hands[0]),
        led=np.zeros(bids.shape, bool),
        winner=np.zeros_like(turn),
        turn=turn,
        may_lead_spades=may_lead_spades > 0,
        has_nil=has_nil > 0,
        nil_helps=nil_helps > 0,
        low_clubs=low_clubs,
        to_give=np.zeros_like(turn),
        styles=styles,
        margins=np.stack(scaled, -1).take(at, -1),
    )


def batch_at(view: View, layouts: Array | None = None) -> Batch:
    """The position of the seat to move, once for each layout.

    A layout gives each of `view.unseen` a holder, counted from this seat. With none, the unseen
    cards lie in one heap, which is all that the network needs.
    """
    table, unseen = view.table, view.unseen
    if layouts is None:
        layouts = np.ones((1, len(unseen)), np.int8)
    where = spots_at(table)
    holders = np.concatenate([np.zeros((len(layouts), len(view.cards)), np.int8), layouts], 1)
    seen = public(before_play(table), tuple([play.card for play in table.plays]))
    tables = seen.pick(np.zeros(len(layouts), int))
    tables.given[0], tables.given[2] = mask_of(where, view.passed), mask_of(where, view.received)
    return replace(tables, hands=masks([where[card] for card in view.cards + unseen], holders))


def true_layout(match: Match) -> Array:
    """Where the mover's unseen cards really are. For hindsight; no player may use it."""
    view = match.mover
    holder = {card: (seat - view.seat) % 4 for seat in SEATS for card in match.hands[seat]}
    return np.array([[holder[card] for card in view.unseen]], np.int8)


def before_play(table: Table) -> Table:
    """The table as it was before the first card."""
    if not table.plays:
        return table
    leader, none = table.plays[0].seat, (0, 0, 0, 0)
    return table._replace(
        phase=Phase.PLAYING, turn=leader, tricks=(), trick=(), taken=none, broken=False
    )


@lru_cache(maxsize=256)
def public(start: Table, played: Cards) -> Batch:
    """One table with empty hands. The cache makes each new card cost one step, not a replay."""
    if not played:
        return unplayed([start], np.zeros(1, int))
    deck, (*gone, card) = start.rules.deck, played
    tables = public(start, played[:-1]).pick(np.zeros(1, int))
    above = deck.of_suit(deck.cards[: deck.cards.index(card)], deck.suit[card])
    place = len(set(above).difference(gone))
    tables.play(np.array([SUITS.index(deck.suit[card])]), np.array([place], np.int32))
    return tables


def cards_of(view: View, choices: Playable) -> Cards:
    card_at = {spot: card for card, spot in spots_at(view.table).items()}
    return tuple(
        card_at[spot] for spot in zip(choices.suit.tolist(), choices.place.tolist(), strict=True)
    )
