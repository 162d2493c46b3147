"""This module defines `Frame`, the data from which a terminal or a browser draws the display.

A browser is sent exactly this data, as JSON.
"""

from msgspec import Struct

from spades_cli.button import Button
from spades_cli.present.panels import Block, Panel, Prose, Row
from spades_cli.present.scene import Scene


class Frame(Struct):
    """A frame is everything to display at one moment, as plain data with no hidden cards in it.

    A `Screen` fills in the fields down to `progress`, of which only the title is required, and
    `Driver` adds the rest. A terminal or a browser draws the frame. When the user clicks something,
    it sends back the command text that the clicked item carries.
    """

    title: str
    panels: list[Panel] = []
    """These are the sections of text, tables and forms to display.

    They fill the screen or, if a card table is shown, replace the commentary beside it.
    """
    prompt: Prose = []
    buttons: list[Button] = []
    """These are buttons for the possible answers to the prompt, such as bids, but not cards."""
    is_home: bool = False
    """This is true of the home screen, whose last panel a page lays out as tiles."""
    scene: Scene | None = None
    notes: list[Block] = []
    """This is the running commentary on the play, in the short form shown beside the table."""
    tracker: Panel | None = None
    """This is the list of cards that the user has not yet seen, shown above the commentary."""
    moves: list[Row] = []
    """These are the rows of the list of hands, tricks and moves that a replay shows."""
    your_turn: bool = False
    """This is true if a match is waiting for the user."""
    progress: tuple[int, int] | None = None
    """This is the progress of a long task such as a review, as (items done, items in all)."""

    messages: list[Panel] = []
    """These are new messages for the user, such as a hint or an error, each sent only once."""
    menu: list[Button] = []
    """These are the commands that the user can give now, as menu buttons with any shortcut keys."""
    tools: list[Button] = []
    """These are the commands that are used most, which a page keeps in reach beside the prompt."""
    felt: str = ""
    card_style: str = ""
    pace: str = ""
    sound: bool = False
    depth: int = 0
    """This is how many open screens lie beneath this one."""
    screen: int = 0
    """This is a number that identifies the open screen, such as a match or the settings.

    A screen has the same number when the user comes back to it.
    """
    stamp: str = ""
    """This is an identifier for the game position on display.

    The terminal or browser sends it back with the user's input, so that a move can be refused if
    the game has moved on in the meantime.
    """
    busy: bool = False
    """This is true if the display will be updated again without the user doing anything."""
    answered: str | None = None
    """This is the user's input to which this update of the display responds, or None."""
    mistimed: bool = False
    """This is true if what the user typed came too early or too late, and so did nothing."""
    done: bool = False
    """This is true for the last update before the program ends, when only `messages` is shown."""
