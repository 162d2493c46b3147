"""What the bidding network's outputs mean, and which bids a batch of tables may make."""

from functools import cache

import numpy as np

from spades_cli.engine.features import Inputs, count
from spades_cli.engine.network import Network, Tensor
from spades_cli.engine.simulator import NO_BID, Array, Batch
from spades_cli.game.bidding import BIDS, refuse_bid
from spades_cli.game.ruleset import RuleSet

OUTCOMES = (14, 2, 2)
"""Our team's tricks, whether a nil of ours fails, whether one of theirs does."""
_PRIOR = -0.15 * np.abs(np.array(BIDS, np.float32) - 3)  # so that an untried bid looks poor


def bid_values(net: Network, seen: Inputs) -> Tensor:
    """Each bid's worth in hundreds of points, over what the hand is worth anyway."""
    return net.head("bid", seen)[:, : len(BIDS)] + net.given(_PRIOR[:, None])


def forecast(net: Network, seen: Inputs) -> Tensor:
    """Logits over OUTCOMES, once all four have bid."""
    return net.head("bid", seen)[:, len(BIDS) :]


@cache
def bid_table(rules: RuleSet) -> Array:
    """[partner's bid, spades held, bid] legality, filled by the rules core. NO_BID indexes last."""
    partner_bids = [*BIDS, None]
    assert partner_bids[NO_BID] is None
    return np.array(
        [
            [[not refuse_bid(rules, bid, p, spades) for bid in BIDS] for spades in BIDS]
            for p in partner_bids
        ]
    )


def situation(tables: Batch) -> tuple[Array, Array]:
    """The first two indices into `bid_table`."""
    return tables.bids[2], count(tables.hands[0, 0])
