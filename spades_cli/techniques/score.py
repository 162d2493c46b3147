"""These techniques are for the end of a match, when winning it is all that counts."""

from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Decline, Look
from spades_cli.game.cards import Card
from spades_cli.game.legality import legal_actions
from spades_cli.game.seats import SEATS
from spades_cli.game.table import View
from spades_cli.techniques.bidding import USUAL_BID, possible_bids, usual_bid
from spades_cli.techniques.nil import may_try_nil, nil_risk
from spades_cli.techniques.projected_score import (
    best_rival_score,
    contract_wins,
    goes_out,
    must_set,
    score_if_made,
    set_loses,
)
from spades_cli.techniques.situation import Situation

DESPERATE_RISK = 12
"""When the match is otherwise lost, nil is worth bidding up to this risk score from `nil_risk`."""
FAIR_BLIND = 6
"""This blind contract is a fair risk: a side takes this many tricks on two deals in three."""
BLIND_STRETCH = 2
"""A blind contract is worth trying up to this many tricks over a side's share of them all."""


def fair_blind_bid(view: View) -> Action | None:
    """Return a blind bid that is worth making at any score, or None if the rules offer none."""
    table = view.table
    seat = view.seat
    if table.offering:
        is_fair = view.side.is_team and not (
            table.rules.blind_set_double or set_loses(table, view.side)
        )
        fair = is_fair and BlindBid(seat, FAIR_BLIND) in legal_actions(view)
        return BlindBid(seat, FAIR_BLIND) if fair else None
    helped = table.rules.blind_nil_pass >= 2 and table.partners_bid(seat) != 0
    return BlindNil(seat) if helped else None


def when_to_go_blind(view: View) -> Action:
    """Bid blind when it is a fair risk, or when only that would overtake a side about to win.

    Otherwise turn the blind bid down. This always applies while the cards are face down.
    """
    table = view.table
    seat = view.seat
    us = view.side
    fair = fair_blind_bid(view)
    usual = tuple(USUAL_BID if s in table.to_bid and s != seat else table.bids[s] for s in SEATS)
    likely = table._replace(bids=usual)
    theirs, ours = best_rival_score(likely, us), score_if_made(likely, us)
    if table.offering:
        score = table.standing.score[us]
        most = table.form.tricks // len(table.form.sides) + BLIND_STRETCH
        offered = (each.tricks for each in legal_actions(view) if isinstance(each, BlindBid))
        enough = [bid for bid in offered if bid <= most and score + 20 * bid > theirs]
        needed = goes_out(table, theirs) and ours + 10 * USUAL_BID <= theirs
        if needed and enough:
            return BlindBid(seat, enough[0])
        return fair or Decline(seat)
    needed = goes_out(table, theirs) and ours + table.rules.nil <= theirs
    has_cover = view.partner is not None  # Without it, a blind nil is all but hopeless.
    if needed and has_cover and ours + table.rules.blind_nil > theirs:
        return BlindNil(seat)
    return fair or Look(seat)


def bid_to_the_score(view: View) -> Bid | None:
    """Change the usual bid when this hand could decide the match.

    If the usual bid would not win the match but a slightly higher one would, bid the least that
    wins. When the match is otherwise lost, try a risky nil too. If being set would lose the match,
    bid one fewer than usual instead. All this applies only once any partner has bid.
    """
    table = view.table
    us = view.side
    usual = usual_bid(view).tricks
    if view.partner is not None and table.bids[view.partner] is None:
        return None
    desperate = must_set(table.after_bid(usual), us)
    possible = possible_bids(view)
    if set_loses(table, us) and not desperate:
        return Bid(view.seat, usual - 1) if usual > 1 and usual - 1 in possible else None
    if contract_wins(table.after_bid(usual), us):
        return None
    spare = table.form.tricks - sum(bid or 0 for bid in table.after_bid(usual).bids)
    # One more is a fair risk when tricks are spare; when the match is otherwise lost, more is.
    if desperate:
        reach = 2
    elif len(table.to_bid) <= 1 and spare >= 2:
        reach = 1
    else:
        reach = 0
    bids = [bid for bid in possible if usual < bid <= usual + min(reach, spare + 1)]
    if desperate and may_try_nil(view) and nil_risk(view) <= DESPERATE_RISK:
        bids.append(0)
    return next((Bid(view.seat, b) for b in bids if contract_wins(table.after_bid(b), us)), None)


def play_to_the_score(now: Situation) -> Card | None:
    """Take every sure trick when either side's contract decides the match."""
    by_their_nil = now.must_set and now.their_nil is not None
    decides = (now.contract_wins and now.tricks_to_find > 0) or (
        now.must_set and not (by_their_nil or now.rival_is_beaten)
    )
    return now.sure_winner() if decides else None
