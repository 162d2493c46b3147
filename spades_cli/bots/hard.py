"""The hard player: the networks' first choice, with the score in mind."""

import numpy as np

from spades_cli.bots.bidder import OUTCOMES, bid_values, forecast
from spades_cli.bots.blind import blind_or_look
from spades_cli.bots.features import bidding_sight, card_features, rule_features, sight
from spades_cli.bots.manners import natural_card, plain_sense
from spades_cli.bots.network import shipped
from spades_cli.bots.positions import cards_of, tables_at
from spades_cli.bots.simulator import NO_BID, Array, Choices, Tables
from spades_cli.bots.stakes import side, stakes_of
from spades_cli.game.cards import Card
from spades_cli.game.moves import Move, legal_bids, legal_cards
from spades_cli.game.scoring import Promise, is_nil
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import TRICKS, View

FORECAST_NOISE = 4  # points by which a bid must beat the usual one on the forecast
USUAL_TOTAL = 11  # of the four bids


def hard(view: View, seed: int = 0) -> Move:
    if view.face_down:
        return blind_or_look(view.table)
    if view.table.bidding:
        return ranked_bids(view)[0]
    if len(legal := legal_cards(view)) == 1:
        return legal[0]
    return natural_card(view, ranked_cards(view)[0])


def scores_for(tables: Tables, choices: Choices) -> Array:
    """The policy's logits. The network is spared the tables at which the card is forced."""
    has_choice = np.bincount(choices.table) > 1
    scores, asked = np.zeros(len(choices.table), np.float32), has_choice[choices.table]
    if asked.any():
        table, suit, place = choices.pick(asked)
        renumbered = Choices(has_choice.cumsum()[table] - 1, suit, place)
        net, some = shipped(), tables.pick(has_choice.nonzero()[0])
        trunk = net.trunk("play", sight(some))
        scores[asked] = net.card_scores(trunk, card_features(some, renumbered), renumbered)
    return scores


def card_scores(view: View) -> dict[Card, float]:
    """The policy's logit for each distinct card; touching cards count as their lowest."""
    tables = tables_at(view)
    choices = tables.choices()
    return dict(zip(cards_of(view, choices), scores_for(tables, choices).tolist(), strict=True))


def ranked_cards(view: View) -> list[Card]:
    """The distinct cards, best first."""
    scores = card_scores(view)
    sensible = plain_sense(view, list(scores))
    return sorted(scores, key=lambda card: (card not in sensible, -scores[card]))


def bid_points(view: View) -> dict[int, float]:
    """Each legal bid's net points, over what the hand is worth anyway."""
    seen = bidding_sight(tables_at(view), rule_features(view.table.rules)[:, None])
    values = bid_values(shipped(), seen)[0]
    return {bid: 100 * float(values[bid]) for bid in legal_bids(view)}


def ranked_bids(view: View) -> list[int]:
    """The legal bids, best first."""
    table = view.table
    values = bid_points(view)
    bids = sorted(values, key=lambda bid: -values[bid])
    if table.rules.deck.cards[0] in view.cards:  # the highest trump must take a trick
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
    tables = tables_at(view).pick(np.zeros(len(bids), int))
    later = 1 + np.flatnonzero(tables.bids[1:, 0] == NO_BID)
    unbid = USUAL_TOTAL - usual - tables.bids[:, 0].clip(0).sum()
    tables.bids[later] = np.clip(round(unbid / max(len(later), 1)), 2, 4)
    tables.bids[0] = bids
    told = rule_features(table.rules)[:, None].repeat(len(bids), 1)
    odds = np.exp(forecast(shipped(), bidding_sight(tables, told)))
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
    return [Promise(bids[seat], taken[seat], seat in view.table.blind) for seat in SEATS]
