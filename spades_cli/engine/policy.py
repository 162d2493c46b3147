"""What the networks make of a position, with no search."""

from collections.abc import Iterable

import numpy as np

from spades_cli.engine.bidder import bid_values
from spades_cli.engine.features import bidding_inputs, card_features, inputs_of, rule_features
from spades_cli.engine.network import shipped
from spades_cli.engine.positions import batch_at, cards_of
from spades_cli.engine.simulator import Array, Batch, Playable
from spades_cli.game.cards import Card
from spades_cli.game.legality import legal_bids
from spades_cli.game.table import TRICKS, View
from spades_cli.techniques.nil import cards_to_pass, would_keep


def scores_for(tables: Batch, choices: Playable) -> Array:
    """The policy's logits. The network is spared the tables at which the card is forced."""
    has_choice = np.bincount(choices.table) > 1
    scores, asked = np.zeros(len(choices.table), np.float32), has_choice[choices.table]
    if asked.any():
        table, suit, place = choices.pick(asked)
        renumbered = Playable(has_choice.cumsum()[table] - 1, suit, place)
        net, some = shipped(), tables.pick(has_choice.nonzero()[0])
        trunk = net.trunk("play", inputs_of(some))
        scores[asked] = net.card_scores(trunk, card_features(some, renumbered), renumbered)
    return scores


def card_scores(view: View) -> dict[Card, float]:
    """The policy's logit for each distinct card; touching cards count as their lowest."""
    tables = batch_at(view)
    choices = tables.playable()
    return dict(zip(cards_of(view, choices), scores_for(tables, choices).tolist(), strict=True))


def bid_points(view: View) -> dict[int, float]:
    """Each legal bid's net points, over what the hand is worth anyway."""
    points = _bid_points(view)
    if view.table.rules.nil_pass and view.table.rules.nil and 0 in points and len(points) > 1:
        # A nil is judged on the hand that the pass should leave.
        deck, kept = view.table.rules.deck, would_keep(view)
        low = cards_to_pass(deck, view.unseen[1::3], TRICKS - len(kept), on_nil=False)
        nil, *others = _bid_points(view._replace(cards=deck.sorted(kept + low)), points).values()
        points[0] = max(points[bid] for bid in points if bid) + nil - max(others)
    return points


def _bid_points(view: View, bids: Iterable[int] = ()) -> dict[int, float]:
    seen = bidding_inputs(batch_at(view), rule_features(view.table.rules)[:, None])
    values = bid_values(shipped(), seen)[0]
    return {bid: 100 * float(values[bid]) for bid in bids or legal_bids(view)}
