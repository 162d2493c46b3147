"""These techniques estimate how many tricks a hand will take, and choose a bid from that."""

from typing import NamedTuple

from spades_cli.game.actions import Bid
from spades_cli.game.cards import SPADES, Card
from spades_cli.game.legality import legal_bids
from spades_cli.game.scoring import is_nil
from spades_cli.game.table import View

POINTS_PER_TRICK = 3
"""A hand is valued in points for its high cards and spades, and this many make one trick."""
POINTS_PER_SPADE = 2
"""When a hand is valued for bidding, each spade in it is worth this many points."""
USUAL_BID = 3
"""This bid is assumed for a player who has yet to bid."""
LEAST_USUAL = 2
"""A player who has yet to bid is likely to take at least this many tricks."""
_HONOURS = {14: 3, 13: 2, 12: 1}
_SPADE_HONOURS = {14: 4, 13: 3, 12: 2, 11: 1}


class HandValue(NamedTuple):
    """This values a hand in points, for its honours and its spades, to estimate its tricks."""

    honours: dict[Card, int]
    """This maps each high card that adds to the hand's value to the points that it adds."""
    spades: int
    """The hand holds this many spades."""
    allowance: int
    """These points are subtracted from the hand's value before it is converted to tricks.

    They correct for the points given to spades, which overrate an ordinary number of them.
    """

    @property
    def points(self) -> int:
        return sum(self.honours.values()) + POINTS_PER_SPADE * self.spades

    @property
    def tricks(self) -> int:
        return max(0, self.points - self.allowance) // POINTS_PER_TRICK

    @property
    def over(self) -> int:
        """This is the remainder, in points, when the hand's value is divided into whole tricks."""
        return max(0, self.points - self.allowance) % POINTS_PER_TRICK


def count(view: View) -> HandValue:
    """Value the player's hand in points for its high cards and spades, to estimate its tricks.

    Outside spades, a king counts only with another card of its suit, and a queen only with two.
    When jokers are in the deck, the top trump is valued as the ace of spades would be.
    """
    deck = view.table.rules.deck
    honours = {}
    for card in view.cards:
        suit, rank = deck.suit[card], deck.rank[card]
        guarded = suit == SPADES or len(deck.of_suit(view.cards, suit)) > 14 - rank
        points_by_rank = _SPADE_HONOURS if suit == SPADES else _HONOURS
        if guarded and rank in points_by_rank:
            honours[card] = points_by_rank[rank]
    extra_trumps = len(deck.of_suit(deck.cards, SPADES)) - 13
    return HandValue(honours, len(deck.of_suit(view.cards, SPADES)), 4 + extra_trumps // 2)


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


def table_total(view: View) -> int:
    """Return a low estimate of the total of all the bids, if this player bids the hand's value."""
    so_far = sum(bid or 0 for bid in view.table.bids)
    return so_far + count(view).tricks + LEAST_USUAL * len(view.table.to_bid[1:])


def read_the_table(view: View) -> Bid | None:
    """Adjust the usual bid by one trick, in the light of what the other players have bid.

    Bid one fewer if the bids would claim nearly all the tricks, or one more if they would
    leave many over. Only the third and last bidders know enough to lower a bid, and only the last
    to raise one.
    """
    counted = count(view)
    total = table_total(view)
    to_come = len(view.table.to_bid[1:])
    tricks = counted.tricks
    if to_come > 1 or count_your_tricks(view).tricks != tricks:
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
