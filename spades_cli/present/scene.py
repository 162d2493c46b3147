"""This module defines `Scene`, the data from which the card table is drawn for one person.

Cards that are hidden from that person are not in the data at all.
"""

from msgspec import Struct

BOTTOM, LEFT, TOP, RIGHT = range(4)
"""These are the places round the felt at which a player may be drawn."""


class CardFace(Struct):
    """This is a card that lies face up."""

    code: str
    """This is the card as it is typed, such as "TH"."""
    label: str
    """This is the card as it is displayed, such as "10♥"."""
    spoken: str
    """This is the card in words, such as "ten of hearts"."""
    suit: str
    """This is the symbol of the suit that the card counts as in play.

    That is ♠ for any card that the rules make a top trump, such as a joker.
    """
    is_top_trump: bool
    playable: bool = False


class PlayedCard(Struct):
    """This is a card in a trick."""

    card: CardFace
    player: int
    """This is the index in `Scene.players` of whoever played it."""
    won: bool
    mark: str = ""
    """This is the coach's mark on the card, such as "??", if a review found it to be an error."""
    words: str = ""
    """This is the command to run when the card is tapped, or is empty if it cannot be."""


class Player(Struct):
    """This is what is displayed for one of the players: their name, bid, cards and so on."""

    seat: str
    name: str
    """This is "You", a friend's name, or else the name of the seat."""
    place: int
    """This is where the player is drawn: BOTTOM, LEFT, TOP or RIGHT."""
    is_partner: bool
    """This is true if the player is the user's partner."""
    level: str
    """This is a computer player's skill level, such as "hard", or is empty for a person."""
    absence: str
    """This says why a person is not playing, and is empty if they are.

    It is "away" if they are disconnected, and "computer" if a computer is playing for them.
    """
    status: str
    """This is text that gives the player's bid and how many tricks they have taken."""
    short_status: str
    remark: str
    """This is a short label for the player: "dealer" in the bidding, or known voids like "no ♥"."""
    to_move: bool
    cards: list[CardFace]
    """These are the player's cards in display order, or are empty if the cards are hidden."""
    face_down: int
    """This is how many card backs to draw for the player, or 0 if their cards are face up."""


class Score(Struct):
    """This is one side's score in the match, as it is displayed."""

    side: str
    points: int
    bags: int | None
    """This is the side's count of bags, or None to hide it until a lesson has taught bags."""
    bag_limit: int
    sets: str
    """This is text that says how many hands in a row the side has been set (missed its bid).

    "set 1 of 2" means once so far, where twice in a row loses the match. The text is empty if the
    side was not just set, or if the rules have no such limit.
    """


class Scene(Struct):
    """A scene is everything drawn on and around the card table: players, cards, scores and status.

    Any of its text fields may be empty.
    """

    players: list[Player]
    """These are the players, in clockwise order from the bottom of the screen."""
    scores: list[Score]
    trick: list[PlayedCard]
    """This is the trick being played or, between tricks, the one just finished."""
    last_trick: list[PlayedCard]
    caption: str
    """This is a short label, such as "W led", drawn in the middle of the trick's cards."""
    needs: str
    """This is text that says how many tricks each side still needs, or how many have been bid."""
    spades: str
    """This says whether spades are broken."""
    to_pass: int
    """This is how many cards the user must now choose to pass to their partner, or 0.

    The chosen cards are sent as one command, like `pass AS KH`.
    """
    terms: str
    """This is text on anything unusual about a match with friends, such as hints being allowed."""
    described: dict[str, str]
    """This describes the whole table in words, for screen readers and plain text output.

    It maps each label, such as "Score", to a line of text.
    """
    trick_stays: float | None = None
    """This is how many seconds a finished trick stays on the table, or None to leave it there."""
