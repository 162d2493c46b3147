"""The actions in the order that the networks like them, with the score in mind."""

from math import exp
from typing import NamedTuple, TypeVar

import numpy as np

from spades_cli.engine.bidder import OUTCOMES, forecast
from spades_cli.engine.blind import PRUDENCE, blind_edge
from spades_cli.engine.exchange import likely_passes
from spades_cli.engine.features import bidding_inputs, rule_features
from spades_cli.engine.network import shipped
from spades_cli.engine.policy import bid_points, card_scores
from spades_cli.engine.positions import batch_at, promises_at
from spades_cli.engine.simulator import NO_BID
from spades_cli.engine.stakes import side, stakes_of
from spades_cli.engine.vetoes import plain_sense
from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.legality import legal_actions
from spades_cli.game.scoring import Promise, is_nil
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import TRICKS, View
from spades_cli.techniques.nil import would_keep

T = TypeVar("T")
BID_SPREAD = 2.5  # points by which a bid is worse, for its liking to fall by a factor of e
FORECAST_NOISE = 4  # points by which a bid must beat the usual one on the forecast
USUAL_TOTAL = 11  # of the four bids


class Hunch(NamedTuple):
    action: Action
    points: float = 0
    """Of a blind bid, over looking. Bids and cards have only their place in the order."""
    sensible: bool = True
    """False if a partner would wince at it."""
    liking: float = 0
    """How often the network would make this bid or play this card, were it a little careless."""


def instinct(view: View) -> list[Hunch]:
    """Best first. Touching cards count as their lowest."""
    seat = view.seat
    if view.face_down:
        return _unseen(view)
    if view.table.passing:
        return [Hunch(each) for each in likely_passes(view)]
    if view.table.bidding:
        values = bid_points(view)
        liking = _shares({bid: value / BID_SPREAD for bid, value in values.items()})
        return [Hunch(Bid(seat, bid), liking=liking[bid]) for bid in _ranked_bids(view, values)]
    scores = card_scores(view)
    sensible = plain_sense(view, list(scores))
    ranked = sorted(scores, key=lambda card: (card not in sensible, -scores[card]))
    shares = _shares(scores)
    return [Hunch(Play(seat, card), 0, card in sensible, shares[card]) for card in ranked]


def _unseen(view: View) -> list[Hunch]:
    """Going blind has to be clearly better than looking."""
    edges = {action: blind_edge(view.table, action) for action in legal_actions(view)}
    best = max(edges.values())
    hunches = [Hunch(action, edge, edge >= best - PRUDENCE) for action, edge in edges.items()]
    return sorted(hunches, key=lambda h: (not (h.sensible and h.points == 0), -h.points))


def _shares(scores: dict[T, float]) -> dict[T, float]:
    top = max(scores.values())
    odds = {key: exp(score - top) for key, score in scores.items()}
    return {key: each / sum(odds.values()) for key, each in odds.items()}


def _ranked_bids(view: View, values: dict[int, float]) -> list[int]:
    table = view.table
    bids = sorted(values, key=lambda bid: -values[bid])
    if table.rules.deck.cards[0] in would_keep(view):  # the highest trump must take a trick
        bids = [bid for bid in bids if not is_nil(table.rules, bid)] or bids
    if (
        stakes_of(table.rules, table.standing).near_end
        and table.bids[view.seat.partner] is not None
    ):
        # The values are in points. With our contract about to be fixed, ask what wins the match.
        usual = next((bid for bid in bids if bid), 0)
        near = [bid for bid in bids if bid in (0, bids[0]) or -1 <= bid - usual <= 3]
        worth = dict(zip(near, _worth_in_the_match(view, near, usual), strict=True))
        worth[bids[0]] += FORECAST_NOISE
        bids.sort(key=lambda bid: -worth.get(bid, -np.inf))
    return bids


def _worth_in_the_match(view: View, bids: list[int], usual: int) -> list[float]:
    table, seat = view.table, view.seat
    tables = batch_at(view).pick(np.zeros(len(bids), int))
    later = 1 + np.flatnonzero(tables.bids[1:, 0] == NO_BID)
    unbid = USUAL_TOTAL - usual - tables.bids[:, 0].clip(0).sum()
    tables.bids[later] = np.clip(round(unbid / max(len(later), 1)), 2, 4)
    tables.bids[0] = bids
    rule_inputs = rule_features(table.rules)[:, None].repeat(len(bids), 1)
    odds = np.exp(forecast(shipped(), bidding_inputs(tables, rule_inputs)))
    stakes, worth = stakes_of(table.rules, table.standing), []
    for final, chances in zip(tables.by_real_seat(tables.bids).T.tolist(), odds, strict=True):
        likely = np.flatnonzero(chances > 0.002 * chances.sum())
        outcomes = np.transpose(np.unravel_index(likely, OUTCOMES)).tolist()
        values = [stakes.worth(_promises(view, final, *outcome)) for outcome in outcomes]
        worth.append(float(np.average(values, weights=chances[likely])) * side(seat))
    return worth


def _promises(
    view: View, bids: list[int], ours: int, we_fail: int, they_fail: int
) -> list[Promise]:
    """A finished hand with this outcome, in which a failed nil takes a single trick."""
    taken: dict[Seat, int] = {}
    team = view.seat.team
    for seats, tricks, fails in (
        (team.seats, ours, we_fail),
        (team.other.seats, TRICKS - ours, they_fail),
    ):
        low, high = sorted(seats, key=bids.__getitem__)
        taken[low] = min(tricks, fails and is_nil(view.table.rules, bids[low]))
        taken[high] = tricks - taken[low]
    return promises_at(view.table, bids, [taken[seat] for seat in SEATS])
