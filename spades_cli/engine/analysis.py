"""An analysis holds the result of a search, and compares the actions that were tried."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spades_cli.engine.card_reading import systematic_resample
from spades_cli.engine.certainty import Secured
from spades_cli.engine.outlook import Outlook, Playout
from spades_cli.engine.playouts import Playouts, as_cards, play_out
from spades_cli.engine.priors import Prior
from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import MATCH_POINTS
from spades_cli.engine.tally import (
    FIGURE_ROW,
    GOALS,
    NOT_WON,
    POINTS_ROW,
    WORTH,
    WORTH_UNSET,
    outlook_of,
)
from spades_cli.game.actions import Action, Bid
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, near_end
from spades_cli.game.seats import SEATS
from spades_cli.game.table import View

STANDARD_ERRORS = 2.0
"""One action's lead over another is trusted to within this many standard errors either way."""
TRIFLE = 0.5
"""A gain of this many points or fewer does not matter."""
ENDGAME_EXAMPLES = 200
"""This many hands are simulated to show why a move is best in the last few tricks."""
PRIOR_ERROR_GROWTH = 0.7
"""The network misjudges the gap between two actions by more, the wider it thinks the gap is.

Each point of the gap adds this many points of error. The figure was measured.
"""
STRANGERS_ERROR = 0.07
"""This is the error that comes of not knowing how a person or an outside program plays.

Each such seat adds it to the estimate of one action's lead over another, and no amount of
simulation removes it. It is a share of that lead's standard deviation over the simulated deals. The
figure was measured.
"""
ROUNDING = 1e-9
_GOAL_ROWS = list(POINTS_ROW.values())


class Gain(NamedTuple):
    """A gain is the points by which one action beats another, with their standard error."""

    points: float
    error: float

    @property
    def at_least(self) -> float:
        """This is the lower confidence bound of the gain."""
        return self.points - STANDARD_ERRORS * self.error

    @property
    def at_most(self) -> float:
        """This is the upper confidence bound of the gain."""
        return self.points + STANDARD_ERRORS * self.error

    @property
    def is_trifle(self) -> bool:
        """The gain is too small to matter."""
        return self.points <= TRIFLE

    @property
    def is_sure(self) -> bool:
        """The gain is large enough to matter, and too large to be sampling noise."""
        return self.at_least > 0 and not self.is_trifle


class PlayedLayouts(NamedTuple):
    """This holds the guesses at the unseen cards that a search used, and the results in each.

    Each guess is called a layout, and has a weight that says how likely it is.
    """

    layouts: Array
    weights: Array
    playouts: Playouts


@dataclass(frozen=True)
class Analysis:
    """An analysis compares actions by how the hand went when it was played out after each.

    Get one from `analyse`. Every action was played out in the same layouts, which are guesses at
    who holds the unseen cards. So the difference between two actions is known better than the value
    of either. An analysis never changes: `only` and `deepened` return new ones.
    """

    view: View
    actions: list[Action]
    """These actions were tried. The first is the baseline against which the others are ranked."""
    exact: bool
    """This is true in the last tricks, where every way the cards may lie is tried, not a sample."""
    _played: PlayedLayouts
    _play_more: Callable[[Sequence[Action], int], PlayedLayouts]
    _priors: Mapping[Action, Prior]
    _secured: Mapping[Action, Secured]
    _strangers: int = 0

    def gain(self, action: Action, over: Action) -> Gain:
        """Return the points by which `action` beats `over`, with the standard error.

        The average of a few hundred simulated hands is noisy, so it is blended with the network's
        own estimate. Each of the two is weighted by the inverse of its variance.
        """
        gaps = self._figures(action)[WORTH] - self._figures(over)[WORTH]
        gain = float(gaps @ self._shares)
        if self.exact or action == over:
            return Gain(gain, 0)
        expected = self._priors[action].points - self._priors[over].points
        prior_variance = (self._priors[action].error + PRIOR_ERROR_GROWTH * abs(expected)) ** 2
        squared_deviations = np.square(gaps - gain)
        # Layouts that all agree may yet have missed a rare one that does not.
        sample_variance = float(np.square(self._shares) @ (squared_deviations + prior_variance))
        sample_variance += (
            self._strangers * STRANGERS_ERROR**2 * float(self._shares @ squared_deviations)
        )
        # The more the playouts contradict the prior, beyond their own noise, the less it counts.
        prior_variance = max(
            prior_variance, (gain - expected) ** 2 - STANDARD_ERRORS**2 * sample_variance
        )
        trust = prior_variance / (prior_variance + sample_variance)
        return Gain(trust * gain + (1 - trust) * expected, (sample_variance * trust) ** 0.5)

    def ranked(self) -> list[Action]:
        """Return the actions, best first, but put last any that throw away a certain result."""

        def rank_key(action: Action) -> tuple[bool, float]:
            return action not in self.sound, -round(self.gain(action, self.actions[0]).points, 6)

        return sorted(self.actions, key=rank_key)

    def contenders(self, most: int, by: float = 0) -> list[Action]:
        """Return the best action so far, then those that may yet beat it by over `by` points.

        The list has at most `most` actions, with the most promising rival first. An action that
        throws away a certain result, such as a won match, is never a rival.
        """
        best, *others = self.ranked()
        upper_bounds = {
            each: self.gain(each, best).at_most for each in others if each in self.sound
        }
        hopeful = sorted(
            (each for each in upper_bounds if upper_bounds[each] > by),
            key=lambda a: -upper_bounds[a],
        )
        return [best, *hopeful][:most]

    @cached_property
    def sound(self) -> list[Action]:
        """These are the actions that do not throw away a certain result.

        Left out are bids that must fail or are below the hand's sure tricks, cards that risk a
        match which another card is sure to win, and cards that needlessly risk a sure set.
        """
        kept = [each for each in self.actions if self._priors[each].sound] or self.actions
        kept = [each for each in kept if self._secures(each).match] or kept
        sets = [each for each in kept if self._secures(each).set]
        return [
            each
            for each in kept
            if each in sets or not any(self._only_risks_the_set(each, other) for other in sets)
        ]

    def outlook(self, action: Action) -> Outlook:
        """Return the average result of the action: its points, contracts, nils and bags."""
        outlook = self._outlook(action, self._shares)
        if self.exact:
            return outlook
        # The figures are set by the shrunk gain, so that they agree with the ranking.
        baseline = self.actions[0]
        first, gain = self._outlook(baseline, self._shares), self.gain(action, baseline).points
        if first.win is None:
            return outlook._replace(points=first.points + gain)
        return outlook._replace(win=min(max(first.win + gain / MATCH_POINTS, 0), 1))

    def playouts(self, action: Action) -> list[Playout]:
        """Return the hands that were simulated after the action, trick by trick.

        Every action's list has the same guesses at the unseen cards, in the same order.
        """
        layouts, weights, playouts = self._simulated
        figures = playouts.figures.copy()
        figures[_GOAL_ROWS] *= self._worth_of_a_point[:, None, None]
        shares, place = weights / weights.sum(), self.actions.index(action)
        return as_cards(self.view, layouts, shares, playouts._replace(figures=figures), place)

    @cached_property
    def _worth_of_a_point(self) -> Array:
        """This is what a point from each contract, nil and side's bags is worth, in `GOALS` order.

        It is 1 until the match nears its end. From then on only the chance to win matters, so a set
        may be worth the match and a bag nothing. It is found by a least-squares fit, of how the
        choice of action changes the worth of a hand to how it changes each goal's points.
        """
        table = self.view.table
        if not near_end(table.rules, table.standing):
            return np.ones(len(GOALS))
        _, weights, (figures, _) = self._played
        changes = (figures - figures.mean(1, keepdims=True)) * np.sqrt(weights)
        changes = changes.reshape(len(figures), -1)
        return np.asarray(np.linalg.lstsq(changes[_GOAL_ROWS].T, changes[WORTH], rcond=None)[0])

    @cached_property
    def _simulated(self) -> PlayedLayouts:
        """These are the simulated hands. An exact search has none, so some are made for it."""
        if not self.exact:
            return self._played
        rng = np.random.default_rng(0)
        layouts, copies = systematic_resample(*self._played[:2], ENDGAME_EXAMPLES, rng)
        layouts, weights = layouts.repeat(copies.astype(int), 0), np.ones(ENDGAME_EXAMPLES)
        return PlayedLayouts(layouts, weights, play_out(self.view, self.actions, layouts, rng))

    def wary_of_strangers(self) -> "Analysis":
        """Return a copy that allows more error for each other seat whose skill is unknown.

        Such a seat is a person or an outside program. The search assumes that it plays like a
        typical club player, which may be wrong.
        """
        levels = self.view.table.levels
        mover = self.view.seat
        return replace(self, _strangers=sum(levels[s] is None for s in SEATS if s != mover))

    def only(self, actions: Sequence[Action]) -> "Analysis":
        """Return a copy that has only these actions, in this order."""
        actions = list(dict.fromkeys(actions))
        index = [self.actions.index(action) for action in actions]
        playouts = Playouts(*(each.take(index, -2) for each in self._played.playouts))
        return replace(self, actions=actions, _played=self._played._replace(playouts=playouts))

    def deepened(self, limit: int) -> "Analysis":
        """Return a copy that has also tried up to `limit` more guesses at the unseen cards.

        An analysis that has already tried every possibility is returned as it is.
        """
        return self if self.exact else self._with(self._play_more(self.actions, limit))

    def pooled_with(self, other: "Analysis") -> "Analysis":
        """Return a copy that also has the results of a separate search of the same position.

        If that search did not try all of these actions, this analysis is returned as it is.
        """
        if self.exact or not set(self.actions) <= set(other.actions):
            return self
        return self._with(other.only(self.actions)._played)

    def _with(self, new: PlayedLayouts) -> "Analysis":
        old = self._played
        pairs = zip(old.playouts, new.playouts, strict=True)
        playouts = Playouts(*(np.concatenate(pair, -1) for pair in pairs))
        layouts = np.vstack([old.layouts, new.layouts])
        weights = np.r_[old.weights, new.weights]
        return replace(self, _played=PlayedLayouts(layouts, weights, playouts))

    @cached_property
    def _shares(self) -> Array:
        """These are the probabilities of the guesses at the unseen cards, which add up to 1."""
        return np.asarray(self._played.weights / self._played.weights.sum())

    def _figures(self, action: Action) -> Array:
        """Return the action's results, with a column for each guess at the unseen cards.

        Each row is one statistic, such as the points scored. `tally.py` lists them.
        """
        return self._played.playouts.figures[:, self.actions.index(action)]

    def _outlook(self, action: Action, shares: Array) -> Outlook:
        table = self.view.table
        after = table.after_bid(action.tricks) if isinstance(action, Bid) else table
        means = self._figures(action) @ shares
        means[_GOAL_ROWS] *= self._worth_of_a_point
        return outlook_of(after, PARTNERSHIP.side_of(action.seat), means)

    @property
    def _their_contract_row(self) -> int:
        """This is the row of the results array that says if the opponents made their contract."""
        return FIGURE_ROW[Goal(Rule.CONTRACT_MADE, self.view.rival)]

    def _secures(self, action: Action) -> Secured:
        """Return whether the action is certain to win the match, and to set the opponents.

        The proof comes from counting sure tricks, or from trying every way to play the last tricks.
        """
        counted = self._secured[action]
        figures = self._figures(action)
        won, sets = (
            self.exact and not figures[row].any() for row in (NOT_WON, self._their_contract_row)
        )
        return Secured(counted.match or won, counted.set or sets)

    def _only_risks_the_set(self, action: Action, sure: Action) -> bool:
        """Return whether `action` gives up a certain set of the opponents and gains nothing.

        `sure` is another action, which is certain to set them. `action` gains nothing if it does no
        better for any contract or nil, and if the hands in which the opponents then make their
        contract score no better for us, on average, than `sure` does.
        """
        own = self._figures(action) @ self._shares
        others = self._figures(sure) @ self._shares
        for goal in (each for each in GOALS if each.rule != Rule.BAGS):
            gap = own[FIGURE_ROW[goal]] - others[FIGURE_ROW[goal]]
            if (gap if action.seat in goal.side.seats else -gap) > ROUNDING:
                return False
        return bool(own[WORTH_UNSET] <= others[WORTH] * own[self._their_contract_row])
