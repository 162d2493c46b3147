"""The stages of training. In each, the learning rate and the exploration fall as it goes."""

from typing import NamedTuple


class Stage(NamedTuple):
    rounds: int
    hands: int  # a round
    hands_a_step: int
    learning_rate: float
    curiosity: float  # the weight of the entropy bonus
    forced_nils: float  # the share of weak hands that must bid nil
    obvious_studied: float  # the share of obvious cards that become examples
    trace: float  # how far an example is judged by what followed, and not by the critic


STAGES = (
    Stage(
        rounds=3300,
        hands=1024,
        hands_a_step=160,
        learning_rate=4e-3,
        curiosity=0.005,
        forced_nils=0.25,
        obvious_studied=1,
        trace=0.88,
    ),
    # By now most cards are obvious, and skipping them halves the cost of a hand.
    Stage(
        rounds=1700,
        hands=4096,
        hands_a_step=512,
        learning_rate=2.5e-3,
        curiosity=0.004,
        forced_nils=0,
        obvious_studied=0.1,
        trace=0.82,
    ),
)
