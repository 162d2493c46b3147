"""This module finds a deal that shows why one card is a better play than another.

The deal is played out twice, once after each card, so that the user can see the difference.
"""

from statistics import median_low
from typing import NamedTuple

from spades_cli import engine
from spades_cli.coach.findings import Comparison, Mechanism
from spades_cli.coach.happenings import Happenings
from spades_cli.coach.mechanisms import with_card_played
from spades_cli.engine import Playout
from spades_cli.game.actions import Action
from spades_cli.game.dealing import keyed_random
from spades_cli.game.match import Match
from spades_cli.game.table import View
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.techniques.equal_cards import lowest_equal

LAYOUTS = 120
Pair = tuple[Playout, Playout]
"""A pair is one deal simulated to its end twice: after the better card, and after the worse."""


class Demonstration(NamedTuple):
    """A demonstration holds how one deal goes after the better card, and after the worse."""

    better: Playout
    worse: Playout
    parting: int
    """This is how many tricks must be shown before the viewer sees why one card was better."""
    is_real: bool
    """This is true for the cards that were really dealt, and false for an invented deal."""


def demonstrate(
    view: View, comparison: Comparison[Action], mechanism: Mechanism | None, real: Match | None
) -> Demonstration | None:
    """Return a deal that shows why one card is better than another, or None if none is found.

    The real deal is used if it is given and shows the advantage. Otherwise deals are invented to
    fit what the player can see, and one in which the advantage is of typical size is chosen.
    """
    moves, goal = (comparison.better.action, comparison.worse.action), comparison.decisive
    events = Happenings(view, *comparison.cards, goal) if goal else None

    def gain(pair: Pair) -> float:
        goals = [goal] if goal else list(pair[0].worth)
        return sum(pair[0].worth[each] - pair[1].worth[each] for each in goals)

    def trick_of_mechanism(pair: Pair) -> int | None:
        return events.parting(mechanism.happening, *pair) if events and mechanism else None

    def shows_the_point(pair: Pair) -> bool:
        in_all = sum(pair[0].worth.values()) - sum(pair[1].worth.values())
        is_by_the_mechanism = not mechanism or trick_of_mechanism(pair) is not None
        return (
            gain(pair) > 0 and is_by_the_mechanism and (in_all > 0 or bool(comparison.better.win))
        )

    is_real = bool(real and shows_the_point(pair := _on_the_real_cards(real, moves)))
    if not is_real:
        if not (pairs := list(filter(shows_the_point, _on_guesses(view, moves)))):
            return None
        typical = median_low(map(gain, pairs))
        pair = max((each for each in pairs if gain(each) == typical), key=lambda p: p[0].weight)
    trick = trick_of_mechanism(pair)
    return Demonstration(*pair, len(pair[0].tricks) if trick is None else trick + 1, is_real)


def _on_the_real_cards(match: Match, moves: tuple[Action, Action]) -> Pair:
    def played_out(move: Action) -> Playout:
        playout = engine.on_the_real_cards(match, lowest_equal(match.mover, move))
        return with_card_played([playout], move)[0]

    better, worse = map(played_out, moves)
    return better, worse


def _on_guesses(view: View, moves: tuple[Action, Action]) -> list[Pair]:
    tried = [lowest_equal(view, move) for move in moves]
    analysis = engine.analyse(view, LAYOUTS, tried, keyed_random("show", write_position(view)))
    better, worse = (
        with_card_played(analysis.playouts(each), move)
        for each, move in zip(tried, moves, strict=True)
    )
    return list(zip(better, worse, strict=True))
