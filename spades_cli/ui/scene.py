"""What a front end is given to show: a scene, and the messages that lead up to it."""

from enum import Enum, auto
from typing import NamedTuple

from rich.console import RenderableType

from spades_cli.game.cards import Cards
from spades_cli.game.match import Match
from spades_cli.game.moves import Move
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, USER, Seat
from spades_cli.game.table import Table, Trick
from spades_cli.ui.text import styled


class Kind(Enum):
    NOTE = auto()
    """One of the running notes on the play."""
    REPLY = auto()
    """A sentence or two in answer to what was typed."""
    ASIDE = auto()
    """To be read beside the table, which must stay in sight."""
    PAGE = auto()
    """To be read before going on."""


class Message(NamedTuple):
    kind: Kind
    body: RenderableType
    title: str = ""


def reply(text: str) -> Message:
    return Message(Kind.REPLY, styled(text))


class MenuItem(NamedTuple):
    label: str
    words: str
    """What choosing it types."""
    current: bool = False


class Scene(NamedTuple):
    heading: str
    table: Table
    standing: Standing
    hands: dict[Seat, Cards]
    """Only those that may be shown. South's is empty while it lies face down."""
    you: Seat | None = USER
    prompt: str = ""
    options: tuple[Move, ...] = ()
    menu: tuple[MenuItem, ...] = ()
    sheet: tuple[tuple[int, int], ...] = ()
    """The score after each finished hand."""
    quiz: bool = False
    """Show only the cards: not who won the trick, nor bids, which are yet to be taught."""

    @property
    def face_down(self) -> bool:
        return self.table.bidding and not self.hands.get(USER)

    @property
    def trick(self) -> Trick:
        """The trick being played or, between tricks, the one just finished."""
        return self.table.trick or (self.table.tricks[-1] if self.table.tricks else ())


def scene_of(match: Match, heading: str, whole: bool = False) -> Scene:
    hands = dict(zip(SEATS, match.hands, strict=True)) if whole else {USER: match.view(USER).cards}
    return Scene(heading, match.table, match.standing, hands)
