"""A scene is the table as one person may see it. Whatever is hidden from them is not in it."""

from msgspec import Struct


class CardFace(Struct):
    """This is a card that lies face up."""

    code: str
    """This is the card as it is typed, such as "TH"."""
    label: str
    """This is the card as it is read, such as "10♥"."""
    spoken: str
    """This is the card in words, such as "ten of hearts"."""
    suit: str
    """This is the symbol of the suit that it counts as, which for a top trump is spades."""
    is_top_trump: bool
    playable: bool = False


class PlayedCard(Struct):
    """This is a card in a trick."""

    card: CardFace
    player: int
    """This is the index in `Scene.players` of whoever played it."""
    won: bool


class Player(Struct):
    """This is what is shown at one seat."""

    seat: str
    name: str
    """This is "You", a friend's name, or else the name of the seat."""
    level: str
    """This is the computer's level, or is empty for a person."""
    absence: str
    """For a friend who is not playing, this is "away", or "computer" if one stands in."""
    status: str
    """This gives the bid and the tricks taken, such as "2 of 4"."""
    short_status: str
    remark: str
    """This says that the seat dealt, or which suits it is known to be out of."""
    to_move: bool
    cards: list[CardFace]
    """These are the seat's cards in order, if they may be shown."""
    face_down: int
    """This is the number of cards that the seat holds, if they may not."""


class Score(Struct):
    """This is how one side stands in the match."""

    side: str
    points: int
    bags: int | None
    """This is None in a lesson that comes before the one on bags."""
    bag_limit: int
    sets: str
    """This tells of a run of sets, where the rules count those."""


class Scene(Struct):
    """A scene has everything that is drawn on and around the felt. Any text may be empty."""

    players: list[Player]
    """These go clockwise from the bottom of the screen."""
    scores: list[Score]
    trick: list[PlayedCard]
    """This is the trick being played or, between tricks, the one just finished."""
    last_trick: list[PlayedCard]
    caption: str
    """This goes in the middle of the trick."""
    needs: str
    """This says what each side still needs, or how many tricks have been bid."""
    spades: str
    """This says whether spades are broken."""
    to_pass: int
    """The person is to choose this many cards, and send them after the word `pass`."""
    terms: str
    """At a table with friends, this says what is out of the ordinary, such as hints being on."""
    described: dict[str, str]
    """This is the whole scene as labelled lines that read well aloud."""
    trick_stays: float | None = None
    """A finished trick is gathered up after this many seconds. With None it stays."""
