"""This module supplies the hands that a learner plays to the end, in the course and in drills."""

from collections.abc import Callable
from typing import NamedTuple

from spades_cli.explain.page_files import written
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.seating import Level, Seating
from spades_cli.game.seats import TEAMS
from spades_cli.game.table import Table
from spades_cli.learn.course import LEARNER
from spades_cli.paths import bundled
from spades_cli.records.formats.hand_code import read_code
from spades_cli.records.formats.saved_hand import read_saved
from spades_cli.records.record import Record
from spades_cli.techniques.technique import Family

WHOLE_HANDS = bundled("rules") / "strategy" / "hands.toml"
"""This file holds the hands' codes, by challenge and by chapter. `make playbook` writes it."""
NOT_BEGUN = "The hand has not begun. Choose `play` first."
SEATING = Seating.alone(Level.MEDIUM, Level.HARD, LEARNER)
"""These levels use no luck, so a hand goes the same way whenever the learner plays it the same."""
_US, _THEM = TEAMS  # The learner sits South.


class Challenge(NamedTuple):
    """A challenge is something to achieve in a hand whose bids have been made."""

    title: str
    brief: str
    family: Family
    """This is the group of techniques that the challenge practises most."""
    is_met: Callable[[Table], bool]
    """This says whether a finished hand met the challenge."""


CHALLENGES = {
    "make-the-contract": Challenge(
        "Make this contract",
        "Your side's bid is a close thing. Find the tricks for it.",
        Family.PLAN,
        lambda end: end.need(_US) <= 0,
    ),
    "set-the-contract": Challenge(
        "Set this contract",
        "Their bid can be beaten. Leave them a trick short.",
        Family.PLAN,
        lambda end: end.need(_THEM) > 0,
    ),
    "bust-the-nil": Challenge(
        "Bust this nil",
        "An opponent has bid nil. Make them win a trick.",
        Family.ATTACKING,
        lambda end: not any(map(end.nil_alive, _THEM.seats)),
    ),
    "bring-the-nil-home": Challenge(
        "Bring this nil home",
        "You have bid nil. Lose every trick.",
        Family.NIL,
        lambda end: end.nil_alive(LEARNER),
    ),
    "cover-the-nil": Challenge(
        "Cover this nil",
        "Partner has bid nil. See that they win no trick.",
        Family.COVERING,
        lambda end: end.nil_alive(PARTNERSHIP.opposite(LEARNER)),
    ),
}
"""This maps the id of each kind of whole-hand puzzle to what it asks."""


def hand_from(code: str) -> Record:
    """Return the deal and the moves that have been made before the learner takes over."""
    return read_saved(read_code(code))


def challenge_codes(challenge: str) -> list[str]:
    """Return the codes of the ready-made hands for a challenge."""
    return list(written("strategy", WHOLE_HANDS.name)["challenges"][challenge])


def chapter_hand(family: Family) -> Record:
    """Return the hand with which the strategy course ends its chapter on a group of techniques."""
    return hand_from(written("strategy", WHOLE_HANDS.name)["chapters"][family])
