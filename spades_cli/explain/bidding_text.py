"""This module words the arithmetic behind a bid.

That covers counting a hand's tricks, checking whether it is safe for nil, and the match score.
"""

from functools import partial

from spades_cli.explain.names import bid_text
from spades_cli.explain.side_words import does
from spades_cli.explain.status_text import bag_count
from spades_cli.game.cards import SPADES
from spades_cli.game.english import cards_listed, counted, listed, some
from spades_cli.game.scoring import bag_share
from spades_cli.game.seats import Side
from spades_cli.game.table import Table, View
from spades_cli.techniques import alone, bidding, nil, score
from spades_cli.techniques.projected_score import (
    best_rival_score,
    goes_out,
    is_last_hand,
    score_if_made,
    set_loses,
)
from spades_cli.techniques.technique import id_of


def count_said(view: View, with_shape: bool = False) -> str:
    """Return sentences that show how to estimate a hand's tricks for a bid.

    They add up points for the honours and spades, and then convert those points to tricks.
    """
    count = bidding.count_with_shape(view) if with_shape else bidding.count(view)
    parts = []
    for points in sorted(set(count.honours.values()), reverse=True):
        cards = [card for card, its in count.honours.items() if its == points]
        parts.append(f"{points} {'each ' if len(cards) > 1 else ''}for {cards_listed(cards)}")
    if count.spades:
        parts.append(f"{count.for_spades} for {counted(count.spades, 'spade')}")
    if count.for_short_suits:
        parts.append(f"{count.for_short_suits} for short suits")
    if not parts:
        return "With no spade and no honour that counts, your count is 0."
    less = f"take off {count.allowance} and " if count.allowance else ""
    return (
        f"Count {'; '.join(parts)}. That is {counted(count.points, 'point')}: "
        f"{less}divide by {count.scale.per_trick}, for {counted(count.tricks, 'trick')}."
    )


def checklist_said(view: View) -> str:
    """Return a clause on whether a hand's spades and lowest cards are low enough to bid nil."""
    spades = len(view.table.rules.deck.of_suit(nil.would_keep(view), SPADES))
    risk = nil.nil_risk(view)
    too_high = (
        f"{counted(risk, 'rank')} too high in all, where {nil.risk_allowed(view)} are allowed"
    )
    low = too_high if risk else "all low enough"
    passed = nil.would_pass(view)
    hold = f"once you pass {cards_listed(passed)} you keep" if passed else "you hold"
    return f"{hold} {some(spades, 'spade')}, and your lowest cards are {low}"


def bid_said(view: View, technique: str, bid: int) -> str:
    """Return the advice to make a bid, with the reasoning of the technique that gives it."""
    table = view.table
    tricks = bidding.count(view).tricks
    said = bid_text(table, bid)
    after = table.after_bid(bid)
    if technique == id_of(nil.nil_checklist):
        return f"Bid nil. It passes the checklist: {checklist_said(view)}."
    if technique == id_of(alone.nil_alone):
        risk = alone.uncovered_risk(view)
        how = f"only {counted(risk, 'rank')} too high in all" if risk else "all low enough"
        return f"Bid nil. Even with nobody to cover you, your lowest cards are {how}."
    if technique == id_of(alone.bid_just_enough):
        usual = bid_text(table, bidding.usual_bid(view).tricks)
        return f"Bid {said}, not the usual {usual}: it is enough to win the match, and safer."
    if technique == id_of(alone.count_alone):
        return f"{count_said(view, with_shape=True)} Bid {said}."
    if technique == id_of(bidding.read_the_table):
        way = (
            "Tricks are scarce, so bid one fewer" if bid < tricks else "Many are spare, so round up"
        )
        return f"{count_said(view)} {_total_said(view)} {way}: {said}."
    if (
        technique == id_of(score.bid_to_the_score)
        and 0 < bid < bidding.count_your_tricks(view).tricks
    ):
        return f"{count_said(view)} Being set now loses the match, so bid a safe {said}."
    if technique == id_of(score.bid_to_the_score):
        ours, theirs = score_if_made(after, view.side), best_rival_score(after, view.side)
        usual = bid_text(table, bidding.count_your_tricks(view).tricks)
        result = f"if all the bids so far are made, you win the match {ours} to {theirs}"
        return f"Bid {said}, not the usual {usual}: {result}."
    if bid == tricks and not after.on_nil(view.seat):
        return f"{count_said(view)} Bid {said}."
    if not tricks and bid == 1:
        return f"{count_said(view)} Short of a nil, bid at least 1."
    fills_the_hand = tricks > bid == table.form.tricks - (table.partners_bid(view.seat) or 0)
    limit = f"{table.form.tricks} tricks" if fills_the_hand else "these rules"
    return f"{count_said(view)} Bid {said}, the nearest that {limit} allow."


def _total_said(view: View) -> str:
    later = view.table.to_bid[1:]
    opening = f"With {bidding.LEAST_USUAL} for {later[0].label}, the" if later else "The"
    return f"{opening} bids would total {bidding.table_total(view)}."


def going_out_said(view: View) -> str:
    """Return sentences on which side could win the match by making its bid, or else ""."""
    table = view.table
    us = view.side
    if table.bids_itself or (is_last_hand(table) and set(view.opponents) & set(table.to_bid)):
        return ""
    rival = max(table.standing.rivals(us), key=partial(score_if_made, table))
    ours, theirs = _reaching(view, us), _reaching(view, rival)
    if theirs and score_if_made(table, rival) > score_if_made(table, us):
        ways = ["set them"] if table.need(rival) > 0 else []
        if any(map(table.nil_alive, rival.seats)):
            ways.append("bust the nil")
        if 0 < (room := bags_to_penalty(table, rival)) <= table.tricks_left // 3 + 1:
            ways.append(f"give them {counted(room, 'more bag')}")
        return f"{theirs} and win, so you must {listed([*ways, 'outscore them'], 'or')}."
    if ours and theirs:
        return f"{ours}. {theirs}. The higher score wins."
    return f"{ours}, and {end_said(view)}." if ours else ""


def bags_to_penalty(table: Table, side: Side) -> int:
    """Return how many more bags would bring the side a penalty, or 0 if none is to come."""
    if table.bids_itself or not bag_share(table.rules):
        return 0
    return max(0, table.rules.bag_limit - bag_count(table, side))


def end_said(view: View) -> str:
    """Return a clause on what will end the match, such as "the target is 500"."""
    table = view.table
    us = view.side
    if is_last_hand(table):
        return "this is the last hand"
    for side, loser in ((us, "you"), (view.rival, "they")):
        if set_loses(table, side):
            return f"{loser} lose the match if set"
    return f"the target is {table.rules.target}"


def _reaching(view: View, side: Side) -> str:
    """Return a clause such as "If they make 5 they reach 512".

    Return "" if the side's bids cannot end the match in this hand.
    """
    table = view.table
    reach = score_if_made(table, side)
    need = table.need(side)
    if not goes_out(table, reach) or need > table.tricks_left:
        return ""
    bids = [str(table.contract(side))] if need > 0 else []
    if any(map(table.nil_alive, side.seats)):
        bids.append("the nil")
    then = "you" if side == view.side else "they"
    if bids:
        return f"If {does(view, side, 'make')} {listed(bids)} {then} reach {reach}"
    subject = "" if side.is_team or side == view.side else f" for {side.label},"
    return f"As things stand{subject} {then} reach {reach}"
