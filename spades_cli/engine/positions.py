"""From the rules core's positions to the simulator's, and back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from spades_cli.engine.features import scaled_margins
from spades_cli.engine.simulator import FIRST_TRICKS, NO_BID, Array, Batch, Playable
from spades_cli.engine.stakes import stakes_of
from spades_cli.game.cards import SUITS, Card, Cards, Deck
from spades_cli.game.match import Match
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Promise
from spades_cli.game.seats import SEATS, TEAMS, clockwise_from
from spades_cli.game.table import TRICKS, Phase, Table, View

Spot = tuple[int, int]
"""A card's suit, and its place among that suit's cards still out."""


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


def rule_flags(rules: RuleSet, count: int) -> dict[str, Array]:
    flags = {
        "may_lead_spades": rules.spade_leads == "any-time",
        "has_nil": rules.nil > 0,
        "nil_helps": rules.failed_nil_tricks == "help",
        "first_trick": np.int8(FIRST_TRICKS.index(rules.first_trick)),
    }
    return {name: np.full(count, value) for name, value in flags.items()}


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
    public = _public(opening(table), tuple([play.card for play in table.plays]))
    tables = public.pick(np.zeros(len(layouts), int))
    return replace(tables, hands=masks([where[card] for card in view.cards + unseen], holders))


def true_layout(match: Match) -> Array:
    """Where the mover's unseen cards really are. For hindsight; no player may use it."""
    view = match.mover
    holder = {card: (seat - view.seat) % 4 for seat in SEATS for card in match.hands[seat]}
    return np.array([[holder[card] for card in view.unseen]], np.int8)


def opening(table: Table) -> Table:
    """The table as it was before the first card."""
    if not table.plays:
        return table
    leader, none = table.plays[0].seat, (0, 0, 0, 0)
    return table._replace(
        phase=Phase.PLAYING, turn=leader, tricks=(), trick=(), taken=none, broken=False
    )


def shown_bids(table: Table) -> list[int]:
    """The network knows only hands with four bids, so a team's one figure is shared out."""
    bids = [NO_BID if bid is None else bid for bid in table.bids]
    for team in TEAMS:
        if table.bids_itself or table.blind_contract(team):
            aim = table.contract(team) or TRICKS // 2 + 1
            bids[team::2] = (aim + 1) // 2, max(aim // 2, 1)
    return bids


def promises_at(table: Table, bids: Sequence[int], taken: Sequence[int]) -> list[Promise]:
    """The real ones, from the `shown_bids` of a table that has played on from this one."""
    shared_out = [table.bids_itself or table.blind_contract(team) for team in TEAMS] * 2
    return [
        Promise(
            table.bids[seat] if shared_out[seat] else bids[seat], taken[seat], seat in table.blind
        )
        for seat in SEATS
    ]


@lru_cache(maxsize=4096)
def margins_at(table: Table, bids: tuple[int, ...]) -> Array:
    return scaled_margins(stakes_of(table.rules, table.standing), promises_at(table, bids, bids))[0]


@lru_cache(maxsize=128)
def _public(start: Table, played: Cards) -> Batch:
    """One table with empty hands. The cache makes each new card cost one step, not a replay."""
    deck = start.rules.deck
    if played:
        tables = _public(start, played[:-1]).pick(np.zeros(1, int))
        *gone, card = played
        above = deck.of_suit(deck.cards[: deck.cards.index(card)], deck.suit[card])
        place = len(set(above).difference(gone))
        tables.play(np.array([SUITS.index(deck.suit[card])]), np.array([place], np.int32))
        return tables
    empty = np.zeros((4, 4, 1), np.int32)
    tables = Batch.dealt(empty, np.array([start.turn]), **rule_flags(start.rules, 1))
    bids = shown_bids(start)
    tables.bids[:, 0] = [bids[seat] for seat in clockwise_from(start.turn)]
    if not start.bidding:
        tables.margins[..., 0] = margins_at(start, tuple(bids))
    return tables


def cards_of(view: View, choices: Playable) -> Cards:
    card_at = {spot: card for card, spot in spots_at(view.table).items()}
    return tuple(
        card_at[spot] for spot in zip(choices.suit.tolist(), choices.place.tolist(), strict=True)
    )
