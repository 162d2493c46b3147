"""This module lists the stages of training, in the order that they are run.

Within each, the learning rate falls, and self-play tries fewer random moves.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from spades_cli.engine.network import Network
from spades_cli.engine.training.examples import Examples
from spades_cli.engine.training.imitation import imitation
from spades_cli.engine.training.mixed_tables import survey
from spades_cli.engine.training.selfplay import SelfPlay


class Stage(NamedTuple):
    """A stage of training says how its examples are made, how many, and at what learning rate."""

    play: Callable[[Network, np.random.Generator, int, float], Examples]
    """This function plays a batch of hands, and returns training examples from them.

    It takes the networks, a random generator, the number of hands, and how far the stage has got,
    from 0 to 1.
    """
    rounds: int
    hands: int
    """This many hands are played in each round."""
    hands_a_step: int
    """Each step of the optimiser learns from the examples of this many hands."""
    learning_rate: float
    passes: int = 1
    """The optimiser goes through each batch of examples this many times."""


# Left to themselves, two networks come to bid in a code that no person could read.
_IN_COMPANY = SelfPlay(
    forced_nils=0, obvious_studied=0.1, trace=0.82, home_rules=0.3, playbook_bidders=0.35, tens=0.4
)
STAGES = (
    Stage(SelfPlay(forced_nils=0.25, obvious_studied=1, trace=0.88), 3000, 1024, 160, 4e-3),
    # By now most cards are obvious, and skipping them halves the cost of a hand.
    Stage(SelfPlay(forced_nils=0, obvious_studied=0.1, trace=0.82), 2600, 4096, 512, 2.5e-3),
    Stage(imitation, 200, 512, 32, 4e-3, passes=2),
    Stage(_IN_COMPANY, 1000, 4096, 512, 1.2e-3),
    Stage(survey, 400, 1024, 128, 4e-3),
)
