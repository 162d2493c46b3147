"""A frame is all that a front end is given. The page gets exactly this, as JSON."""

from msgspec import Struct

from spades_cli.button import Button
from spades_cli.present.panels import Block, Panel, Prose, Row
from spades_cli.present.scene import Scene


class Frame(Struct):
    """A frame is everything to show at one moment, as plain data, with all hiding already done.

    A screen fills in the fields down to `progress`, and needs only a title. The driver adds the
    rest. A front end paints the frame, and sends back the words of whatever the user chooses.
    """

    title: str
    panels: list[Panel] = []
    """These fill the screen or, if there is a scene, stand beside it in place of the notes."""
    prompt: Prose = []
    buttons: list[Button] = []
    """These are the answers to the prompt, other than cards."""
    takes_text: bool = False
    """This is true if the answer may have to be typed, so that a browser must show a text box."""
    scene: Scene | None = None
    notes: list[Block] = []
    """These are the running notes on the play, in short."""
    tracker: Panel | None = None
    """This lists the cards still out, and stays in sight above the notes."""
    moves: list[Row] = []
    """This is the move list of a replay."""
    your_turn: bool = False
    """This is true if a match is waiting for the user."""
    progress: tuple[int, int] | None = None
    """During long work, this is the number of steps done and the number in all."""

    messages: list[Panel] = []
    """These have been said since the last frame, and are shown once."""
    menu: list[Button] = []
    """These are the keywords on offer, for a menu or for shortcut keys."""
    felt: str = ""
    card_style: str = ""
    screen: int = 0
    """This number tells one screen from another. A screen keeps it when the user comes back."""
    stamp: str = ""
    """This is a name for the position on show.

    The front end sends it back with the user's input, so that a move that comes late is refused.
    """
    busy: bool = False
    """This is true if another frame will follow without the user doing anything."""
    answered: str | None = None
    """If the frame is the reply to something that the user typed, this is what they typed."""
    mistimed: bool = False
    """This is true if what the user typed came too early or too late, and so did nothing."""
    done: bool = False
    """This is true for the program's last frame, of which only the messages are shown."""
