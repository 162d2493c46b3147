"""This module picks the moves that the coach will simulate, by the networks' values alone."""

from typing import NamedTuple

from spades_cli import engine
from spades_cli.coach.reasons import AS_GOOD, differ_on_the_trick, is_error
from spades_cli.engine import Gain
from spades_cli.game.actions import Action
from spades_cli.game.table import View
from spades_cli.techniques.equal_cards import lowest_equal
from spades_cli.techniques.playbook import tips

SHOWN = 3
"""A hint shows this many moves, so at least as many are simulated."""
MOVE_BUDGET = 30
"""Divided by the tricks left, this is how many of the most promising moves are simulated.

Late in a hand a simulation is quick, and it overrules the networks most often.
"""
TIPS_TRIED = 2
"""Besides the playbook's first choice, at most this many of its others are simulated."""

Losses = dict[Action, Gain]
"""This gives what each move is expected to lose against the networks' favourite, best first."""


class Shortlist(NamedTuple):
    """A shortlist holds the moves that are worth simulating, with the networks' favourite first."""

    moves: list[Action]
    club_move: Action
    """This is the move that an ordinary club player would make. It is on the list."""
    worst_loss: float
    """This is how many points the worst move that a player might think of would lose."""


def shortlist(view: View) -> Shortlist:
    """Return the most promising moves, those that a player would think of, and one that is bad."""
    by_the_book, club_move = playbook_moves(view), engine.club_move(view)
    priors = engine.priors_of(view, [*engine.candidates(view), *by_the_book, club_move])
    best, *others = priors
    losses = {each.action: best.gain_over(each) for each in others}
    promising = sorted(losses, key=lambda each: losses[each].at_least)
    if not engine.may_miss_a_certainty(view, best.action):
        del promising[max(SHOWN, MOVE_BUDGET // view.table.tricks_left) - 1 :]
    usual, *other_tips = by_the_book
    hopeful = [each for each in other_tips if each == best.action or not losses[each].is_sure]
    moves = [best.action, *promising, usual, *hopeful[:TIPS_TRIED], club_move]
    moves += _foil(view, best.action, losses, moves)
    worst_loss = best.points - min(each.points for each in priors)
    return Shortlist(list(dict.fromkeys(moves)), club_move, worst_loss)


def playbook_moves(view: View) -> list[Action]:
    """Return the moves that the taught techniques suggest, with the top priority first."""
    return list(dict.fromkeys(lowest_equal(view, tip.action) for tip in tips(view)))


def _foil(view: View, best: Action, losses: Losses, listed: list[Action]) -> list[Action]:
    """Return a list of at most one bad move, for the coach to contrast with the move it advises.

    It is the mildest clear error or, failing that, the worst move if that seems to lose enough to
    matter. An error about whether to take the trick comes before others. The list is empty if such
    a move is listed already.
    """
    errors = [each for each in losses if is_error(losses[each])]
    errors = [each for each in errors if differ_on_the_trick(view, best, each)] or errors
    doubtful = [each for each in list(losses)[-1:] if losses[each].points > AS_GOOD]
    return [] if set(errors) & set(listed) else errors[:1] or doubtful
