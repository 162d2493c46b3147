"""These techniques estimate how many tricks a hand will take, and choose a bid from that."""

from typing import NamedTuple

from spades_cli.game.actions import Bid
from spades_cli.game.cards import SPADES, SUITS, Card
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_bids
from spades_cli.game.scoring import is_nil
from spades_cli.game.table import View

USUAL_BID = 3
"""This bid is assumed for a player who has yet to bid."""
LEAST_USUAL = 2
"""A player who has yet to bid is likely to take at least this many tricks."""


class Scale(NamedTuple):
    """A scale says how many points each thing in a hand is worth, and how many make a trick."""

    honours: tuple[int, ...]
    """These are the points for the ace, the king and so on, outside spades."""
    spade_honours: tuple[int, ...]
    per_spade: int
    allowance: int
    """These points are subtracted from the hand's value before it is converted to tricks.

    They correct for the points given to spades, which overrate an ordinary number of them.
    """
    per_trick: int
    per_long_spade: int = 0
    """Each spade after the third is worth this much more than the others."""
    per_card_short: int = 0
    """This is for each card by which a side suit is short, while there is a spade to trump with."""


USUAL = Scale((3, 2, 1), (4, 3, 2, 1), per_spade=2, allowance=4, per_trick=3)
FOR_THREE = Scale((4, 3, 2, 1), (4, 3, 2, 1), per_spade=3, allowance=6, per_trick=4)
SOLO_SHAPE = Scale(
    (4, 2, 1),
    (4, 3, 2, 1),
    per_spade=1,
    allowance=0,
    per_trick=4,
    per_long_spade=2,
    per_card_short=1,
)
THREE_SHAPE = FOR_THREE._replace(per_card_short=2)


class HandValue(NamedTuple):
    """This values a hand in points, for its honours and its spades, to estimate its tricks."""

    scale: Scale
    honours: dict[Card, int]
    """This maps each high card that adds to the hand's value to the points that it adds."""
    spades: int
    """The hand holds this many spades."""
    for_short_suits: int
    allowance: int

    @property
    def for_spades(self) -> int:
        long_spades = max(0, self.spades - 3)
        return self.scale.per_spade * self.spades + self.scale.per_long_spade * long_spades

    @property
    def points(self) -> int:
        return sum(self.honours.values()) + self.for_spades + self.for_short_suits

    @property
    def tricks(self) -> int:
        return max(0, self.points - self.allowance) // self.scale.per_trick

    @property
    def over(self) -> int:
        """This is the remainder, in points, when the hand's value is divided into whole tricks."""
        return max(0, self.points - self.allowance) % self.scale.per_trick


def is_long(view: View) -> bool:
    """Return whether each player was dealt more than the usual 13 cards."""
    return view.table.form.tricks > PARTNERSHIP.tricks


def count(view: View) -> HandValue:
    """Value the player's hand in points for its high cards and spades, to estimate its tricks."""
    return _value(view, FOR_THREE if is_long(view) else USUAL)


def count_with_shape(view: View) -> HandValue:
    """Value the hand for its long spades and short suits too, as one with no partner should."""
    return _value(view, THREE_SHAPE if is_long(view) else SOLO_SHAPE)


def _value(view: View, scale: Scale) -> HandValue:
    """Value the player's hand on a scale.

    Outside spades, a king counts only with another card of its suit, a queen only with two, and a
    jack with three. When jokers are in the deck, the top trump is valued as the ace would be.
    """
    deck = view.table.rules.deck
    length = {suit: len(deck.of_suit(view.cards, suit)) for suit in SUITS}
    honours = {}
    for card in view.cards:
        suit, cards_above = deck.suit[card], 14 - deck.rank[card]
        points = scale.spade_honours if suit == SPADES else scale.honours
        if cards_above < len(points) and (suit == SPADES or length[suit] > cards_above):
            honours[card] = points[cards_above]

    spades, ordinary_length = length.pop(SPADES), 3 if is_long(view) else 2
    short = min(sum(max(0, ordinary_length - n) for n in length.values()), max(0, spades - 1))
    extra_trumps = len(deck.of_suit(deck.cards, SPADES)) - 13
    allowance = scale.allowance + extra_trumps // 2
    return HandValue(scale, honours, spades, scale.per_card_short * short, allowance)


def possible_bids(view: View) -> list[int]:
    """Return the legal bids, leaving out hopeless ones unless no other is left.

    A nil is hopeless if the player holds the top trump and cannot pass it to partner. So is a bid
    that takes the side's contract above the number of tricks.
    """
    table = view.table
    deck = table.rules.deck
    room = table.form.tricks - (table.partners_bid(view.seat) or 0)
    bids = list(legal_bids(view))
    if deck.cards[0] in view.cards and not table.after_bid(0).pass_size(view.side):
        bids = [bid for bid in bids if not is_nil(table.rules, bid)] or bids
    return [bid for bid in bids if bid <= room] or bids


def nearest_bid(view: View, tricks: int) -> Bid:
    """Return the possible bid that is nearest to a number of tricks.

    It is nil only if any other bid would be far too high.
    """

    def distance(bid: int) -> float:
        return tricks + 1.5 if is_nil(view.table.rules, bid) else abs(bid - max(tricks, 1))

    return Bid(view.seat, min(possible_bids(view), key=distance))


def count_your_tricks(view: View) -> Bid:
    """Bid the number of tricks that the hand's high cards and spades are estimated to take.

    If the rules forbid that bid, make the nearest one that they allow. This always applies.
    """
    return nearest_bid(view, count(view).tricks)


def usual_bid(view: View) -> Bid:
    """Return the bid that the best count for this form of the game gives."""
    return nearest_bid(view, (count_with_shape if view.partner is None else count)(view).tricks)


def table_total(view: View) -> int:
    """Return a low estimate of the total of all the bids, if this player bids the hand's value."""
    so_far = sum(bid or 0 for bid in view.table.bids)
    return so_far + count(view).tricks + LEAST_USUAL * len(view.table.to_bid[1:])


def read_the_table(view: View) -> Bid | None:
    """Adjust the usual bid by one trick, in the light of what the other players have bid.

    Bid one fewer if the bids would claim nearly all the tricks, or one more if they would
    leave many over. Only the third and last bidders know enough to lower a bid, and only the last
    to raise one. With no partner, it gains nothing.
    """
    counted = count(view)
    total = table_total(view)
    to_come = len(view.table.to_bid[1:])
    tricks = counted.tricks
    if view.partner is None or to_come > 1 or count_your_tricks(view).tricks != tricks:
        return None
    if total >= view.table.form.tricks or (
        total == view.table.form.tricks - 1 and not counted.over
    ):
        bid = nearest_bid(view, tricks - 1)
    elif total <= view.table.form.tricks - 3 and counted.over and not to_come:
        bid = nearest_bid(view, tricks + 1)
    else:
        return None
    return bid if bid.tricks and abs(bid.tricks - tricks) == 1 else None
