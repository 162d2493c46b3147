"""This module gives the words for seats, sides, bids and cards.

Throughout, `you` is the seat of the user who will read the text, or None for a spectator.
"""

from collections.abc import Mapping
from typing import NamedTuple

from spades_cli.game.actions import Action, Bid, Pass, Play
from spades_cli.game.cards import JOKERS, RANK_NAMES, SUIT_NAMES, SUITS, Cards, show
from spades_cli.game.english import counted, listed
from spades_cli.game.scoring import is_nil
from spades_cli.game.seats import Seat, Side
from spades_cli.game.table import Table
from spades_cli.records.notation import spelled

_SINGULAR = {"have": "has", "are": "is", "were": "was", "reach": "reaches"}
_JOKER_NAMES = dict(zip(JOKERS, ("the big joker", "the little joker"), strict=True))


def singular(verb: str) -> str:
    """Return a plural verb as it follows one player's name, such as "has" for "have"."""
    return _SINGULAR.get(verb, f"{verb}s")


class Names(NamedTuple):
    """These are the names by which one reader knows the players.

    >>> names = Names(Seat.S, {Seat.N: "Ann"})
    >>> names.subject(Seat.S), names.whose(Seat.N), names.side(Side.NS), names.side(Side.EW)
    ('You', "Ann's", 'Ann and South', 'East-West')
    """

    you: Seat | None = None
    people: Mapping[Seat, str] = {}
    """These are the names that people have given. Anyone else goes by the name of their seat."""

    def called(self, seat: Seat) -> str:
        """Return the player's name, even if they are the reader."""
        return self.people.get(seat) or seat.label

    def subject(self, seat: Seat) -> str:
        """Return the player's name as it starts a sentence, which for the reader is "You"."""
        return "You" if seat == self.you else self.called(seat)

    def within(self, seat: Seat) -> str:
        """Return the player's name as it stands within a sentence, where the reader is "you"."""
        return "you" if seat == self.you else self.called(seat)

    def whose(self, seat: Seat) -> str:
        return "your" if seat == self.you else f"{self.called(seat)}'s"

    def side(self, side: Side) -> str:
        """Return the side's name as it starts a sentence."""
        if not side.is_team:
            return self.subject(*side.seats)
        is_named = any(map(self.people.get, side.seats))
        return listed(map(self.called, side.seats)) if is_named else side.label

    def side_within(self, side: Side) -> str:
        """Return the side's name as it stands within a sentence."""
        return self.side(side) if side.is_team else self.within(*side.seats)

    def agreeing(self, side: Side, verb: str) -> str:
        """Return a plural verb as it must follow the side's name, such as "have" or "has"."""
        is_plural = side.is_team or self.you in side.seats
        return verb if is_plural else singular(verb)

    def does(self, side: Side, verb: str) -> str:
        """Return the start of a sentence on a side, such as "West needs" or "You need"."""
        return f"{self.side(side)} {self.agreeing(side, verb)}"

    def they(self, side: Side) -> tuple[str, str, str]:
        """Return "they", "them" and "their" or, for the reader alone, "you", "you" and "your"."""
        return ("you", "you", "your") if side.seats == (self.you,) else ("they", "them", "their")


def name(seat: Seat, you: Seat | None) -> str:
    """Return "You" for the user's own seat, and a name such as "West" for any other."""
    return Names(you).subject(seat)


def whose(seat: Seat, you: Seat | None) -> str:
    """Return "your" for the user's own seat, and a possessive such as "West's" for any other."""
    return Names(you).whose(seat)


def side_label(side: Side, names: Names) -> str:
    """Return "Us", "Them" or "NS" for a team, and for any other side its player's name."""
    if not side.is_team:
        return names.side(side)
    if names.you is None:
        return side.name
    return "Us" if names.you in side.seats else "Them"


def bid_text(table: Table, bid: int) -> str:
    return "nil" if is_nil(table.rules, bid) else str(bid)


def action_text(table: Table, action: Action) -> str:
    """Return a move in a word or two, such as "A♠", "nil" or, for a hidden pass, "2 cards"."""
    match action:
        case Play(card=card):
            return show(card)
        case Pass(cards=cards):
            return " ".join(map(show, cards)) or counted(
                table.pass_size(table.side_of(action.seat)), "card"
            )
        case Bid(tricks=tricks):
            return bid_text(table, tricks)
    return str(spelled(action))


def cards_in_words(cards: Cards) -> str:
    """Return the cards in full words, such as "the jack or ten of clubs; the two of hearts"."""
    groups = [_JOKER_NAMES[card] for card in cards if card in JOKERS]
    for suit in sorted({card[1] for card in cards} & set(SUITS), key=SUITS.index):
        ranks = [RANK_NAMES[card[0]] for card in cards if card[1] == suit]
        groups.append(f"the {listed(ranks, 'or')} of {SUIT_NAMES[suit]}s")
    return "; ".join(groups)


def move_with_verb(table: Table, action: Action) -> str:
    """Return a move with its verb, such as "bid 4" or "passed A♠". A played card has no verb."""
    move = action_text(table, action)
    if isinstance(action, Play):
        return move
    return f"passed {move}" if isinstance(action, Pass) else f"bid {move}"
