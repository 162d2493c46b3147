"""Counting a hand, and bidding it."""

from typing import NamedTuple

from spades_cli.game.actions import Bid
from spades_cli.game.cards import SPADES, Card
from spades_cli.game.legality import legal_bids
from spades_cli.game.scoring import is_nil
from spades_cli.game.table import TRICKS, View

A_TRICK, A_SPADE = 3, 2  # points
USUAL_BID = 3
LEAST_USUAL = 2  # tricks that a player who has yet to bid is likely to take at least
_HONOURS = {14: 3, 13: 2, 12: 1}
_SPADE_HONOURS = {14: 4, 13: 3, 12: 2, 11: 1}


class Count(NamedTuple):
    honours: dict[Card, int]
    spades: int
    allowance: int
    """What is taken off: an ordinary holding of trumps wins less than it counts."""

    @property
    def points(self) -> int:
        return sum(self.honours.values()) + A_SPADE * self.spades

    @property
    def tricks(self) -> int:
        return max(0, self.points - self.allowance) // A_TRICK

    @property
    def over(self) -> int:
        """The points that are left after the last whole trick."""
        return max(0, self.points - self.allowance) % A_TRICK


def count(view: View) -> Count:
    """A king needs one card beside it, and a queen two. Under `jokers` the top trump is the ace."""
    deck, honours = view.table.rules.deck, {}
    for card in view.cards:
        suit, rank = deck.suit[card], deck.rank[card]
        guarded = suit == SPADES or len(deck.of_suit(view.cards, suit)) > 14 - rank
        if guarded and (points := (_SPADE_HONOURS if suit == SPADES else _HONOURS).get(rank)):
            honours[card] = points
    extra_trumps = len(deck.of_suit(deck.cards, SPADES)) - 13
    return Count(honours, len(deck.of_suit(view.cards, SPADES)), 4 + extra_trumps // 2)


def possible_bids(view: View) -> list[int]:
    """The legal ones, less a nil that must fail and a contract past 13, where there is a choice."""
    table, deck = view.table, view.table.rules.deck
    room, bids = TRICKS - (table.bids[view.seat.partner] or 0), list(legal_bids(view))
    if deck.cards[0] in view.cards and not table.after_bid(0).pass_size(view.seat.team):
        bids = [bid for bid in bids if not is_nil(table.rules, bid)] or bids
    return [bid for bid in bids if bid <= room] or bids


def nearest_bid(view: View, tricks: int) -> Bid:
    """Of the possible ones. It is nil only if any other would be far too high."""

    def distance(bid: int) -> float:
        return tricks + 1.5 if is_nil(view.table.rules, bid) else abs(bid - max(tricks, 1))

    return Bid(view.seat, min(possible_bids(view), key=distance))


def count_your_tricks(view: View) -> Bid:
    return nearest_bid(view, count(view).tricks)


def close_count(view: View) -> Bid | None:
    """The other bid, when the count only just reaches a trick or only just misses the next."""
    counted = count(view)
    bid = counted.tricks + counted.over - 1
    close = bid not in (0, counted.tricks) and not view.face_down and bid in possible_bids(view)
    return Bid(view.seat, bid) if close else None


def table_total(view: View) -> int:
    """What the four bids come to if this seat bids its count."""
    so_far = sum(bid or 0 for bid in view.table.bids)
    return so_far + count(view).tricks + LEAST_USUAL * len(view.table.to_bid[1:])


def read_the_table(view: View) -> Bid | None:
    """Bidding third or last: one fewer if tricks are scarce, and one more if they go spare."""
    counted, total, to_come = count(view), table_total(view), len(view.table.to_bid[1:])
    tricks, over = counted.tricks, counted.over
    if to_come > 1 or count_your_tricks(view).tricks != tricks:
        return None
    if total >= TRICKS or (total == 12 and not over):
        bid = nearest_bid(view, tricks - 1)
    elif total <= 10 and over and not to_come:
        bid = nearest_bid(view, tricks + 1)
    else:
        return None
    return bid if bid.tricks and abs(bid.tricks - tricks) == 1 else None
