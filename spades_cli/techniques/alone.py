"""These techniques are for a player who has no partner, in solo or three-handed Spades.

A bag then costs its taker alone, while a set helps every other player too. So it pays to make one's
own bid early, to duck after that, and to leave most of the setting to the others.
"""

from spades_cli.game.actions import Bid
from spades_cli.game.cards import SUITS, Card
from spades_cli.game.seats import SEATS
from spades_cli.game.table import View
from spades_cli.techniques import bidding, counting, following, leading, trumping
from spades_cli.techniques.nil import may_try_nil
from spades_cli.techniques.projected_score import (
    best_rival_score,
    contract_wins,
    goes_out,
    score_if_made,
)
from spades_cli.techniques.situation import Plan, Situation, lowest
from spades_cli.techniques.sure_tricks import sure_spades

SAFE_RANKS = (4, 7, 10)
"""With nobody to cover, a suit is safe for a nil if its three lowest cards are at most these."""
NIL_RISK = 6
"""A hand of 13 cards may miss those ranks by this much in all, less the tricks that it counts."""
STRONG_HAND = 3
"""A strong hand takes this many tricks more than its share."""
THEIR_BAGS = 5
"""A lead of more than this many points is safe from the few that another player's bags score."""
SCARCE = 1
"""With this many tricks spare or fewer, one that is taken from a player is likely to set them."""


def count_for_three(view: View) -> Bid | None:
    """With three players, bid by a count in which jacks count, and four points make a trick."""
    return bidding.count_your_tricks(view) if bidding.is_long(view) else None


def count_alone(view: View) -> Bid | None:
    """With no partner to make up for a bad guess, count the shape of the hand too."""
    return bidding.usual_bid(view) if view.partner is None else None


def uncovered_risk(view: View) -> int:
    """Return by how many ranks the hand is too high for a nil. Each lowest card counts twice."""
    deck, risk = view.table.rules.deck, 0
    for suit in SUITS:
        ranks = sorted(deck.rank[card] for card in deck.of_suit(view.cards, suit))
        excess = [max(0, rank - safe) for rank, safe in zip(ranks, SAFE_RANKS, strict=False)]
        risk += sum(excess) + sum(excess[:1])
    return risk


def nil_alone(view: View) -> Bid | None:
    """With nobody to cover it, bid nil only on a hand that has very low cards in every suit.

    With three players there is almost never such a hand. Nor is it worth the risk if the usual bid
    would win the match.
    """
    if view.partner is not None or not may_try_nil(view):
        return None
    if contract_wins(view.table.after_bid(bidding.usual_bid(view).tricks), view.side):
        return None
    allowed = (0 if bidding.is_long(view) else NIL_RISK) - bidding.count_with_shape(view).tricks
    return Bid(view.seat, 0) if uncovered_risk(view) <= allowed else None


def bid_just_enough(view: View) -> Bid | None:
    """Bid less than the hand is worth, if that wins the match even after the bags that it brings.

    Anyone who has yet to bid is taken to make a high bid.
    """
    if view.partner is not None:
        return None
    table, usual = view.table, bidding.usual_bid(view).tricks
    high = table.form.tricks // len(table.form.seats) + STRONG_HAND
    others = [
        high if seat in table.to_bid else bid for seat, bid in zip(SEATS, table.bids, strict=True)
    ]

    def wins(bid: int, tricks: int) -> bool:
        bids = (*others[: view.seat], bid, *others[view.seat + 1 :])
        taken = tuple(tricks * (seat == view.seat) for seat in SEATS)
        after = table._replace(bids=bids, taken=taken)
        own = score_if_made(after, view.side)
        return goes_out(table, own) and own > best_rival_score(after, view.side) + THEIR_BAGS

    lower = (bid for bid in bidding.possible_bids(view) if 0 < bid < usual)
    return next((Bid(view.seat, n) for n in lower if wins(n, n) and wins(n, usual + 1)), None)


def _still_to_find(now: Situation) -> int:
    """Return how many tricks the player needs beyond those that their spades must take."""
    if now.tricks_to_find <= 0:
        return 0
    against = (*now.view.unseen, *[now.winning_card] * bool(now.winning_card))
    return now.need - sure_spades(now.table.rules.deck, now.view.cards, against)


def _is_safe(now: Situation) -> bool:
    """Return whether the player has no partner, and has nothing to gain from more tricks."""
    return now.partner is None and now.table.bags_cost and _still_to_find(now) <= 0


def take_your_own(now: Situation) -> Card | None:
    """Go on playing to win while the bid is not yet safe, however many tricks are spare."""
    if now.partner is not None or now.plan is not Plan.DUCK or _still_to_find(now) <= 0:
        return None
    if now.place > 1:
        return trumping.trump_low(now) or following.win_cheaply(now) or following.play_low(now)
    return (
        counting.draw_the_last_trumps(now)
        or leading.top_of_a_sequence(now)
        or leading.draw_trumps(now)
        or leading.cash_a_boss(now)
        or leading.lead_low(now)
    )


def choose_whom_to_set(now: Situation) -> Card | None:
    """When tricks are scarce, take one away from a player who is winning it and needs it.

    It is worth trying a little sooner against the leader of the match.
    """
    if not _is_safe(now) or now.winning_seat is None:
        return None
    side = now.table.side_of(now.winning_seat)
    is_scarce = now.spare <= SCARCE + (now.table.standing.leaders == (side,))
    is_in_doubt = 0 < now.table.need(side) <= now.tricks_left
    return now.sure_winner() if is_scarce and is_in_doubt else None


def leave_it_to_others(now: Situation) -> Card | None:
    """Once the player's own bid is safe, duck, and let the others take bags to set someone.

    If a contract would win the match, this applies only to a trick that its bidder has lost.
    """
    if not _is_safe(now) or now.plan is Plan.DUCK:
        return None
    if now.must_set and not now.rival_is_beaten:
        return None
    return now.best_to_shed() or lowest(now.legal)


def get_off_lead(now: Situation) -> Card | None:
    """Once the player's own bid is safe, lead the card that is hardest for the others to duck."""

    def chance_to_be_ducked(card: Card) -> tuple[float, int]:
        return 1 - now.count_above(card) / now.count_out(card), now.length(card)

    if not _is_safe(now) or now.must_set:
        return None
    return min(filter(now.count_above, now.legal), key=chance_to_be_ducked, default=None)
