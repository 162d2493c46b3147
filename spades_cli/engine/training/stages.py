"""This module lists the stages of training, in the order that they are run."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from spades_cli.engine.network import Network
from spades_cli.engine.training.calibration import calibration
from spades_cli.engine.training.examples import Examples
from spades_cli.engine.training.imitation import imitation
from spades_cli.engine.training.mixed_tables import survey
from spades_cli.engine.training.selfplay import self_play


class Stage(NamedTuple):
    """A stage of training says how its examples are made, how many, and at what learning rate."""

    play: Callable[[Network, str, np.random.Generator, int], Examples]
    """This function plays a batch of hands, and returns training examples from them.

    It takes the networks, the name of the form, a random generator and the number of hands.
    """
    rounds: int
    hands: int
    """This many hands are played in each round."""
    steps: int
    """A round's examples are split among this many steps of the optimiser."""
    learning_rate: float
    """The rate starts at this, and falls to zero in the course of the stage."""
    passes: int = 1
    """The optimiser goes through each round's examples this many times."""
    frozen: tuple[str, ...] = ()
    """These networks do not learn in this stage."""


class Effort(NamedTuple):
    """This says how long and how fast one form of the game is trained."""

    self_play_rounds: int
    learning_rate: float
    survey_rounds: int
    bold_share: float = 0
    """At this share of the tables in imitation and the survey, weak hands bid nil.

    With three players hardly any computer player does, so a nil would never be seen hunted.
    """


_EFFORT = {
    "partnership": Effort(self_play_rounds=900, learning_rate=7e-4, survey_rounds=300),
    "solo": Effort(self_play_rounds=600, learning_rate=2e-3, survey_rounds=150),
    "three": Effort(self_play_rounds=250, learning_rate=2e-3, survey_rounds=120, bold_share=0.4),
}


def stages_for(form_name: str) -> list[Stage]:
    """Return the stages of one form's training."""
    effort = _EFFORT[form_name]
    return [
        Stage(partial(imitation, bold_share=effort.bold_share), 50, 512, 16, 4e-3, passes=2),
        # The critic is not shipped, so it must catch up with any weights that a run starts from.
        Stage(self_play, 60, 2048, 8, 2e-3, frozen=("play", "bid", "match")),
        Stage(self_play, effort.self_play_rounds, 2048, 8, effort.learning_rate),
        Stage(partial(survey, bold_share=effort.bold_share), effort.survey_rounds, 1024, 24, 5e-3),
        Stage(calibration, 20, 32, 8, 3e-2, passes=4),
    ]
