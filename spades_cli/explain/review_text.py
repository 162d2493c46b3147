"""This module words the start of a review: the result, and the hand on which the match turned."""

from collections.abc import Sequence

from spades_cli.coach.review import Swing
from spades_cli.explain.names import singular, whose
from spades_cli.game.english import counted, listed
from spades_cli.game.match import Match
from spades_cli.game.seats import Seat, Side


def _side(side: Side, you: Seat | None) -> str:
    if you in side.seats:
        return "you"
    return "they" if side.is_team and you is not None else side.label


def _were(side: Side, you: Seat | None) -> str:
    is_plural = side.is_team or you in side.seats
    return f"{_side(side, you)} {'were' if is_plural else singular('were')}"


def _against(us: Side, points: dict[Side, int]) -> str:
    """Return a side's points against the best of the others', such as "90 to 70"."""
    rival = max((side for side in points if side != us), key=points.__getitem__)
    whose_they_are = "" if rival.is_team else f"{rival.label}'s "
    return f"{points[us]} to {whose_they_are}{points[rival]}"


def result_text(ends: Sequence[Match], seat: Seat, you: Seat | None) -> str:
    """Return a sentence on the match's result, such as "You won, 512 to 340, in 9 hands".

    For an unfinished match, it says whether the side was ahead or behind.
    """
    end = ends[-1]
    us, standing = end.table.side_of(seat), end.standing
    score = _against(us, {side: standing.score[side] for side in standing.sides})
    if end.winner is not None:
        result = "won" if end.winner == us else "lost"
        text = f"{_side(us, you)} {result}, {score}, in {counted(end.number, 'hand')}."
    else:
        behind = standing.behind(us)
        state = "level" if not behind else "behind" if behind > 0 else "ahead"
        text = f"{_were(us, you)} {state} after hand {end.number}, {score}."
    return text[0].upper() + text[1:]


def totals_text(ends: Sequence[Match], seat: Seat, you: Seat | None) -> str:
    """Return a sentence on hands that were each scored from 0-0, with what they add up to."""
    form = ends[0].rules.form
    us = form.side_of(seat)
    totals = {side: sum(end.standing.score[side] for end in ends) for side in form.sides}
    return f"In {counted(len(ends), 'hand')}, {_side(us, you)} scored {_against(us, totals)}."


def turning_point_text(swing: Swing, seat: Seat, you: Seat | None) -> str:
    """Return what happened in the hand that most changed a side's chance to win."""
    end, table = swing.end, swing.end.table
    us, facts = table.side_of(seat), []
    sides = us, *end.standing.rivals(us)
    for nil in filter(table.on_nil, table.form.seats):
        facts.append(f"{whose(nil, you)} nil {'came home' if table.nil_alive(nil) else 'was bust'}")
    for side in sides:
        if table.need(side) > 0:
            facts.append(f"{_were(side, you)} set")
        if end.standing.bags[side] < table.standing.bags[side]:
            facts.append(f"{_side(side, you)} paid the bag penalty")
    scored = {side: end.standing.score[side] - table.standing.score[side] for side in sides}
    what = listed(facts) if facts else f"{_side(us, you)} scored {_against(us, scored)}"
    chance = "Your chance" if you is not None else f"{us.label}'s chance"
    return (
        f"The turning point was hand {end.number}, when {what}. "
        f"{chance} to win went from {swing.before:.0%} to {swing.after:.0%}."
    )
