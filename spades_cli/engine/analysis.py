"""An analysis holds the result of a search, and compares the actions that were tried."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spades_cli.engine.card_reading import Guesses, systematic_resample
from spades_cli.engine.certainty import Secured
from spades_cli.engine.gain import Gain
from spades_cli.engine.objective import MATCH_POINTS
from spades_cli.engine.outlook import Outlook, Playout
from spades_cli.engine.playouts import Playouts, as_cards, play_out
from spades_cli.engine.posterior import Posterior, certain, posterior
from spades_cli.engine.priors import Prior
from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import stakes_at
from spades_cli.engine.tally import (
    NOT_WON,
    POINTS,
    WORTH,
    WORTH_UNSET,
    figure_rows,
    open_goals,
    points_rows,
)
from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.table import Table, View

ENDGAME_EXAMPLES = 200
"""This many hands are simulated to show why a move is best in the last few tricks."""
ROUNDING = 1e-9


class PlayedLayouts(NamedTuple):
    """This holds the guesses at the unseen cards that a search used, and the results in each.

    Each guess is called a layout, and has a weight that says how likely it is.
    """

    guesses: Guesses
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
    """These actions were tried. Of two that are level, the earlier is ranked first."""
    exact: bool
    """This is true in the last tricks, where every way the cards may lie is tried, not a sample."""
    _played: PlayedLayouts
    _play_more: Callable[[Sequence[Action], int], PlayedLayouts]
    _priors: Mapping[Action, Prior]
    _secured: Mapping[Action, Secured]

    def worth(self, action: Action) -> float:
        """Return the best estimate of the action's worth, in points.

        The average of a few hundred simulated hands is noisy, so it is weighed against the
        networks' own estimate. The ranking, the gains and the figures shown all come from this.
        """
        return float(self._posterior.worth[self.actions.index(action)])

    def gain(self, action: Action, over: Action) -> Gain:
        """Return the points by which `action` beats `over`, with the standard error."""
        one, other = self.actions.index(action), self.actions.index(over)
        worth, covariance, _ = self._posterior
        variance = covariance[one, one] + covariance[other, other] - 2 * covariance[one, other]
        return Gain(float(worth[one] - worth[other]), max(float(variance), 0) ** 0.5)

    def ranked(self) -> list[Action]:
        """Return the actions, best first, but put last any that throw away a certain result."""
        return sorted(self.actions, key=lambda a: (a not in self.sound, -round(self.worth(a), 6)))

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
        table = self.view.table
        form = table.form
        means = (self._in_worth(self._figures(action)) @ self._posterior.shares).round(12).tolist()
        goals = open_goals(_after(table, action), self.view.side)
        figures, worth = (
            {goal: means[rows[goal]] for goal in goals}
            for rows in (figure_rows(form), points_rows(form))
        )
        stakes = stakes_at(table)
        if stakes.nearness < 1:
            return Outlook(self.worth(action), None, figures, worth)
        before = float(stakes.chances_before[form.sides.index(self.view.side), 0])
        win = min(max(before + self.worth(action) / MATCH_POINTS, 0), 1)
        return Outlook(means[POINTS], win, figures, worth)

    def playouts(self, action: Action) -> list[Playout]:
        """Return the hands that were simulated after the action, trick by trick.

        Every action's list has the same guesses at the unseen cards, in the same order.
        """
        (layouts, shares, _), playouts = self._simulated
        playouts = playouts._replace(figures=self._in_worth(playouts.figures))
        return as_cards(self.view, layouts, shares, playouts, self.actions.index(action))

    def _in_worth(self, figures: Array) -> Array:
        """Return a copy of a tally, with the points from each goal converted to worth."""
        converted = figures.copy()
        converted.T[..., self._goal_rows] *= self._worth_of_a_point
        return converted

    @property
    def _goal_rows(self) -> list[int]:
        return list(points_rows(self.view.table.form).values())

    @cached_property
    def _worth_of_a_point(self) -> Array:
        """This is what a point from each contract, nil and side's bags is worth.

        It is 1 early in a match. As the chance to win takes over, a set may come to be worth the
        match and a bag nothing. It is found by a least-squares fit, of how the choice of action
        changes the worth of a hand to how it changes each goal's points.
        """
        if not stakes_at(self.view.table).nearness:
            return np.ones(len(self._goal_rows))
        figures = self._played.playouts.figures
        changes = (figures - figures.mean(1, keepdims=True)) * np.sqrt(self._shares)
        changes = changes.reshape(len(figures), -1)
        # Where two goals' points move in step, the cut-off shares the worth between them.
        return np.asarray(np.linalg.lstsq(changes[self._goal_rows].T, changes[WORTH], 1e-4)[0])

    @cached_property
    def _simulated(self) -> PlayedLayouts:
        """These are the simulated hands, with weights that add up to 1.

        An exact search has none, so some are made for it.
        """
        guesses, playouts = self._played
        if not self.exact:
            return PlayedLayouts(guesses._replace(weights=self._posterior.shares), playouts)
        rng = np.random.default_rng(0)
        layouts, copies = systematic_resample(*guesses[:2], ENDGAME_EXAMPLES, rng)
        shares = np.full(ENDGAME_EXAMPLES, 1 / ENDGAME_EXAMPLES)
        guesses = guesses._replace(layouts=layouts.repeat(copies.astype(int), 0), weights=shares)
        return PlayedLayouts(guesses, play_out(self.view, self.actions, guesses, rng))

    @cached_property
    def _posterior(self) -> Posterior:
        worth = self._played.playouts.figures[WORTH]
        if self.exact:
            return certain(worth, self._shares)
        return posterior([self._priors[each] for each in self.actions], worth, self._shares)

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
        layouts = np.vstack([old.guesses.layouts, new.guesses.layouts])
        weights = np.r_[old.guesses.weights, new.guesses.weights]
        guesses = new.guesses._replace(layouts=layouts, weights=weights)
        return replace(self, _played=PlayedLayouts(guesses, playouts))

    @cached_property
    def _shares(self) -> Array:
        """These are the probabilities of the guesses at the unseen cards, which add up to 1."""
        weights = self._played.guesses.weights
        return np.asarray(weights / weights.sum())

    def _figures(self, action: Action) -> Array:
        """Return the action's results, with a column for each guess at the unseen cards.

        Each row is one statistic, such as the points scored. `tally.py` lists them.
        """
        return self._played.playouts.figures[:, self.actions.index(action)]

    @property
    def _their_contract_row(self) -> int:
        """This is the row of a tally that says if the chief rival made their contract."""
        return figure_rows(self.view.table.form)[Goal(Rule.CONTRACT_MADE, self.view.rival)]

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
        for goal, row in figure_rows(self.view.table.form).items():
            gap = own[row] - others[row]
            if goal.rule != Rule.BAGS and (gap if goal.side == self.view.side else -gap) > ROUNDING:
                return False
        return bool(own[WORTH_UNSET] <= others[WORTH] * own[self._their_contract_row])


def _after(table: Table, action: Action) -> Table:
    """Return the table with this action's bid, if it is one."""
    if isinstance(action, Bid | BlindBid):
        return table.after_bid(action.tricks, blind=isinstance(action, BlindBid))
    return table.after_bid(0, blind=True) if isinstance(action, BlindNil) else table
