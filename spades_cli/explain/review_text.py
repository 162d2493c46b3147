"""This module words the start of a review: the result, and the hand on which the match turned."""

from collections.abc import Sequence

from spades_cli.coach.review import Swing
from spades_cli.explain.names import whose
from spades_cli.game.english import counted, listed
from spades_cli.game.match import Match
from spades_cli.game.seats import SEATS, Seat, Team


def _side(team: Team, you: Seat | None) -> str:
    if you is None:
        return team.label
    return "you" if team == you.team else "they"


def result_text(ends: Sequence[Match], seat: Seat, you: Seat | None) -> str:
    """Return a sentence on the match's result, such as "You won, 512 to 340, in 9 hands".

    For an unfinished match, it says whether the side was ahead or behind.
    """
    end, us = ends[-1], seat.team
    ours, theirs = (end.standing.score[team] for team in (us, us.other))
    side, score = _side(us, you), f"{ours} to {theirs}"
    side = side[0].upper() + side[1:]
    if end.winner is not None:
        result = "won" if end.winner == us else "lost"
        return f"{side} {result}, {score}, in {counted(end.number, 'hand')}."
    state = "level" if ours == theirs else "ahead" if ours > theirs else "behind"
    return f"{side} were {state} after hand {end.number}, {score}."


def totals_text(ends: Sequence[Match], seat: Seat, you: Seat | None) -> str:
    """Return a sentence on hands that were each scored from 0-0, with what they add up to."""
    ours, theirs = (
        sum(end.standing.score[t] for end in ends) for t in (seat.team, seat.team.other)
    )
    return f"In {counted(len(ends), 'hand')}, {_side(seat.team, you)} scored {ours} to {theirs}."


def turning_point_text(swing: Swing, seat: Seat, you: Seat | None) -> str:
    """Return what happened in the hand that most changed a side's chance to win."""
    end, us = swing.end, seat.team
    table, facts = end.table, []
    for nil in filter(table.on_nil, SEATS):
        facts.append(f"{whose(nil, you)} nil {'came home' if table.nil_alive(nil) else 'was bust'}")
    for team in (us, us.other):
        if table.need(team) > 0:
            facts.append(f"{_side(team, you)} were set")
        if end.standing.bags[team] < table.standing.bags[team]:
            facts.append(f"{_side(team, you)} paid the bag penalty")
    ours, theirs = (end.standing.score[t] - table.standing.score[t] for t in (us, us.other))
    what = listed(facts) if facts else f"{_side(us, you)} scored {ours} to {theirs}"
    chance = "Your chance" if you else f"{us.label}'s chance"
    return (
        f"The turning point was hand {end.number}, when {what}. "
        f"{chance} to win went from {swing.before:.0%} to {swing.after:.0%}."
    )
