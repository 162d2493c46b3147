"""This module words the `show` command, which plays a deal out after each of two cards."""

from spades_cli.coach.findings import Reason
from spades_cli.coach.happenings import Happenings
from spades_cli.engine import Playout
from spades_cli.explain.mechanism_text import happening_text
from spades_cli.explain.names import Names
from spades_cli.explain.side_words import does, makes_its_bid
from spades_cli.explain.status_text import readers_first, trick_text
from spades_cli.explain.technique_text import capitalised, owner
from spades_cli.game.actions import Action
from spades_cli.game.cards import SUIT_NAMES, show
from spades_cli.game.english import counted, listed
from spades_cli.game.scoring import new_bags
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.game.table import Table, View
from spades_cli.techniques.purposes import Way


def deal_text(is_real: bool, real_was_tried: bool) -> str:
    """Return a note that says whether the hands shown are the real ones or an invented deal."""
    if is_real:
        return "These are the real cards. The computer plays all four hands."
    guess = "This is only a guess at the other hands, from the bids and the cards played."
    return f"On the real cards, it made no such difference. {guess}" if real_was_tried else guess


def trick_line(table: Table, you: Seat | None) -> str:
    """Return a line of text that gives the trick just played, with its number."""
    return f"Trick {len(table.tricks)}: {trick_text(table, table.tricks[-1], Names(you))}."


def point_text(view: View, reason: Reason[Action], line: Playout) -> str:
    """Return a sentence such as "This way, your K♥ wins a trick." about one simulated hand, or "".

    It reports the event that the coach gave as its reason for preferring a card.
    """
    comparison, mechanism = reason.comparison, reason.mechanism
    if not (comparison and comparison.decisive and mechanism):
        return ""
    happening = mechanism.happening
    times = Happenings(view, *comparison.cards, comparison.decisive).amounts(line)[happening]
    if happening.way == Way.SUIT:
        suit = SUIT_NAMES[happening.subject]
        return f"This way, {does(view, view.side, 'take')} {counted(times, 'trick')} in {suit}s."
    if happening.way in (Way.PLAYED_CARD, Way.KEPT_CARD):
        return f"This way, your {show(happening.subject)} {'wins a' if times else 'wins no'} trick."
    if not times:
        return ""
    return f"This way, {happening_text(view, comparison.decisive, happening)}."


def ending_text(end: Table, seat: Seat) -> str:
    """Say how each contract and nil turns out, once a hand has been played to its end."""
    view = View(end, seat, ())
    results = [
        f"{owner(view, nil)} nil {'comes home' if end.nil_alive(nil) else 'is bust'}"
        for nil in filter(end.on_nil, SEATS)
    ]
    results += [_side_result(view, side) for side in readers_first(end.standing, seat)]
    return capitalised(f"played to the end, {listed(filter(None, results))}.")


def _side_result(view: View, side: Side) -> str:
    end, is_ours = view.table, side == view.side
    if end.bids_itself:
        taken = sum(end.taken[each] for each in side.seats)
        return f"{'you take' if is_ours else does(view, side, 'take')} {counted(taken, 'trick')}"
    if not end.contract(side):
        return ""
    if end.need(side) > 0:
        return f"{does(view, side, 'are')} set"
    made = makes_its_bid(view, side) if is_ours else f"{does(view, side, 'make')} theirs"
    bags = new_bags(end.rules, end.bid_results_of(side))
    return f"{made} with {counted(bags, 'bag')}" if bags else made
