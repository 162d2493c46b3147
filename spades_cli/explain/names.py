"""This module gives the words for seats, teams, bids and cards.

Throughout, `you` is the seat of the user who will read the text, or None for a spectator.
"""

from spades_cli.game.actions import Action, Bid, Pass, Play
from spades_cli.game.cards import JOKERS, RANK_NAMES, SUIT_NAMES, SUITS, Cards, show
from spades_cli.game.english import counted, listed
from spades_cli.game.scoring import is_nil
from spades_cli.game.seats import Seat, Team
from spades_cli.game.table import Table
from spades_cli.records.notation import spelled

_JOKER_NAMES = dict(zip(JOKERS, ("the big joker", "the little joker"), strict=True))


def name(seat: Seat, you: Seat | None) -> str:
    """Return "You" for the user's own seat, and a name such as "West" for any other."""
    return "You" if seat == you else seat.label


def whose(seat: Seat, you: Seat | None) -> str:
    """Return "your" for the user's own seat, and a possessive such as "West's" for any other."""
    return "your" if seat == you else f"{seat.label}'s"


def team_name(team: Team, you: Seat | None) -> str:
    """Return "Us" or "Them" as the user would call the team, or "NS" or "EW" for a spectator."""
    if you is None:
        return team.name
    return "Us" if team == you.team else "Them"


def bid_text(table: Table, bid: int) -> str:
    return "nil" if is_nil(table.rules, bid) else str(bid)


def action_text(table: Table, action: Action) -> str:
    """Return a move in a word or two, such as "A♠", "nil" or, for a hidden pass, "2 cards"."""
    match action:
        case Play(card=card):
            return show(card)
        case Pass(cards=cards):
            return " ".join(map(show, cards)) or counted(table.pass_size(action.seat.team), "card")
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
