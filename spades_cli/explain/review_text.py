"""This module words the start of a review: the result, and the hand on which the match turned."""

from collections.abc import Sequence

from spades_cli.coach.review import Swing
from spades_cli.explain.names import whose
from spades_cli.game.english import counted, listed
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.match import Match
from spades_cli.game.seats import SEATS, Seat, Side, other_team


def _side(side: Side, you: Seat | None) -> str:
    if you is None:
        return side.label
    return "you" if you in side.seats else "they"


def result_text(ends: Sequence[Match], seat: Seat, you: Seat | None) -> str:
    """Return a sentence on the match's result, such as "You won, 512 to 340, in 9 hands".

    For an unfinished match, it says whether the side was ahead or behind.
    """
    end, us = ends[-1], PARTNERSHIP.side_of(seat)
    ours, theirs = (end.standing.score[side] for side in (us, other_team(us)))
    who, score = _side(us, you), f"{ours} to {theirs}"
    who = who[0].upper() + who[1:]
    if end.winner is not None:
        result = "won" if end.winner == us else "lost"
        return f"{who} {result}, {score}, in {counted(end.number, 'hand')}."
    state = "level" if ours == theirs else "ahead" if ours > theirs else "behind"
    return f"{who} were {state} after hand {end.number}, {score}."


def totals_text(ends: Sequence[Match], seat: Seat, you: Seat | None) -> str:
    """Return a sentence on hands that were each scored from 0-0, with what they add up to."""
    us = PARTNERSHIP.side_of(seat)
    ours, theirs = (sum(end.standing.score[each] for end in ends) for each in (us, other_team(us)))
    return f"In {counted(len(ends), 'hand')}, {_side(us, you)} scored {ours} to {theirs}."


def turning_point_text(swing: Swing, seat: Seat, you: Seat | None) -> str:
    """Return what happened in the hand that most changed a side's chance to win."""
    end, us = swing.end, PARTNERSHIP.side_of(seat)
    table, facts = end.table, []
    for nil in filter(table.on_nil, SEATS):
        facts.append(f"{whose(nil, you)} nil {'came home' if table.nil_alive(nil) else 'was bust'}")
    for side in (us, other_team(us)):
        if table.need(side) > 0:
            facts.append(f"{_side(side, you)} were set")
        if end.standing.bags[side] < table.standing.bags[side]:
            facts.append(f"{_side(side, you)} paid the bag penalty")
    ours, theirs = (end.standing.score[t] - table.standing.score[t] for t in (us, other_team(us)))
    what = listed(facts) if facts else f"{_side(us, you)} scored {ours} to {theirs}"
    chance = "Your chance" if you else f"{us.label}'s chance"
    return (
        f"The turning point was hand {end.number}, when {what}. "
        f"{chance} to win went from {swing.before:.0%} to {swing.after:.0%}."
    )
