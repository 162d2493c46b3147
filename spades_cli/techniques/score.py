"""Near the end of a match, where winning it is all that counts."""

from spades_cli.game.actions import Bid, BlindNil, Look
from spades_cli.game.cards import Card
from spades_cli.game.legality import legal_bids
from spades_cli.game.table import TRICKS, View
from spades_cli.techniques.bidding import USUAL_BID, count_your_tricks
from spades_cli.techniques.nil import may_try_nil, nil_risk
from spades_cli.techniques.outcome import contract_wins, must_set, score_if_made
from spades_cli.techniques.situation import Situation

DESPERATE_RISK = 12


def blind_nil_last(view: View) -> BlindNil | Look:
    """Only when they are about to go out, and it would take the side past them."""
    table, us = view.table, view.seat.team
    for seat in (*us.other.seats, view.seat.partner):  # those yet to bid are taken to be average
        if table.bids[seat] is None:
            table = table._replace(bids=(*table.bids[:seat], USUAL_BID, *table.bids[seat + 1 :]))
    theirs, ours = score_if_made(table, us.other), score_if_made(table, us)
    nil_would_do = ours + table.rules.nil > theirs
    if theirs >= table.rules.target and ours + table.rules.blind_nil > theirs and not nil_would_do:
        return BlindNil(view.seat)
    return Look(view.seat)


def bid_to_the_score(view: View) -> Bid | None:
    """The least that wins the match, if the count would not and it is within reach."""
    table, us, usual = view.table, view.seat.team, count_your_tricks(view).tricks
    if table.bids[view.seat.partner] is None or contract_wins(table.after_bid(usual), us):
        return None
    desperate = must_set(table.after_bid(usual), us)
    spare = TRICKS - sum(bid or 0 for bid in table.after_bid(usual).bids)
    # One more is a fair risk when tricks are spare; when the match is otherwise lost, more is.
    reach = 2 if desperate else int(view.seat == table.dealer and spare >= 2)
    bids = [bid for bid in legal_bids(view) if usual < bid <= usual + min(reach, spare + 1)]
    if desperate and may_try_nil(view) and nil_risk(view) <= DESPERATE_RISK:
        bids.append(0)
    return next((Bid(view.seat, b) for b in bids if contract_wins(table.after_bid(b), us)), None)


def play_to_the_score(now: Situation) -> Card | None:
    """When one contract or the other decides the match, take every trick that is on offer."""
    by_their_nil = now.must_set and now.their_nil is not None
    decides = (now.contract_wins and now.lack > 0) or (now.must_set and not by_their_nil)
    return now.sure_take() if decides else None
