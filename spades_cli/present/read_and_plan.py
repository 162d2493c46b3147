"""This module formats the coach's answers to the commands `read` and `plan`.

`read` says what the other players probably hold, and `plan` says where the user's side should win
its tricks. Both use only what one player can see.
"""

from spades_cli.coach.advice import guesses_at
from spades_cli.coach.hand_reading import readings, spade_lengths
from spades_cli.coach.planning import plan_for
from spades_cli.errors import SpadesError
from spades_cli.explain.plan_text import plan_lines, read_lines
from spades_cli.game.table import View
from spades_cli.present.panels import Panel, panel, paragraph


def read_panel(view: View) -> Panel:
    """Return what the bids and plays suggest about each of the other hands, and the evidence."""
    if view.face_down:
        raise SpadesError("Your cards are face down, so there is nothing to read yet.")
    guesses = guesses_at(view)
    found = readings(view, guesses)
    blocks = list(map(paragraph, read_lines(view, found, spade_lengths(view, guesses))))
    if not all(each.is_sure for each in found):
        blocks.append(paragraph('"Probably" is right at least two times in three.', role="quiet"))
    return panel(*blocks, title="The other hands")


def plan_panel(view: View) -> Panel:
    """Return the coach's plan for the hand, for display.

    It says where the side's tricks should come from, and whether to try to set the opponents.
    """
    if not view.table.playing:
        raise SpadesError("A plan needs all the bids. For now, `hint` counts your tricks.")
    return panel(*plan_lines(view, plan_for(view)), title="The plan")
