"""What became of each action over the layouts of the unseen cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spades_cli.engine.certainty import Secured
from spades_cli.engine.layouts import key_holding
from spades_cli.engine.outlook import Hinge, Outlook
from spades_cli.engine.playouts import Playouts
from spades_cli.engine.priors import Prior
from spades_cli.engine.simulator import Array
from spades_cli.engine.tally import FIGURE, GOALS, NOT_WON, WORTH, WORTH_UNSET, outlook_of
from spades_cli.game.actions import Action, Bid
from spades_cli.game.cards import SUITS, Card
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import SEATS
from spades_cli.game.table import View

SURE = 2.0  # standard errors
TRIFLE = 0.5  # points
NOTICEABLE = 0.1  # a difference in odds or bags
DOUBT_GROWS = 0.7  # with each point by which the network parts two actions; measured
# The error that a seat of unknown level leaves in a gain, however many the playouts, as a share of
# that gain's spread over the layouts; measured.
STRANGERS_ERROR = 0.07
ROUNDING = 1e-9


class Gain(NamedTuple):
    """By how much one action beats another, and the standard error of that."""

    points: float
    error: float

    @property
    def at_least(self) -> float:
        return self.points - SURE * self.error

    @property
    def at_most(self) -> float:
        return self.points + SURE * self.error

    @property
    def is_trifle(self) -> bool:
        return self.points <= TRIFLE

    @property
    def is_sure(self) -> bool:
        return self.at_least > 0 and not self.is_trifle


class Trial(NamedTuple):
    layouts: Array
    weights: Array
    playouts: Playouts


@dataclass(frozen=True)
class Analysis:
    """`actions[0]` is the one to beat. Every action met the same layouts."""

    view: View
    actions: list[Action]
    exact: bool
    _trial: Trial
    _try: Callable[[Sequence[Action], int], Trial]
    _hunches: Mapping[Action, Prior]
    _secured: Mapping[Action, Secured]
    _strangers: int = 0

    def gain(self, action: Action, over: Action) -> Gain:
        """A few hundred playouts are noisy, so the network's opinion counts beside them."""
        gaps = self._figures(action)[WORTH] - self._figures(over)[WORTH]
        gain = float(gaps @ self._shares)
        if self.exact or action == over:
            return Gain(gain, 0)
        expected = self._hunches[action].points - self._hunches[over].points
        doubt = (self._hunches[action].doubt + DOUBT_GROWS * abs(expected)) ** 2
        scatter = np.square(gaps - gain)
        # Layouts that all agree may yet have missed a rare one that does not.
        noise = float(np.square(self._shares) @ (scatter + doubt))
        noise += self._strangers * STRANGERS_ERROR**2 * float(self._shares @ scatter)
        # The network is doubted the more, the further the playouts put it beyond their own noise.
        doubt = max(doubt, (gain - expected) ** 2 - SURE**2 * noise)
        trust = doubt / (doubt + noise)
        return Gain(trust * gain + (1 - trust) * expected, (noise * trust) ** 0.5)

    def ranked(self) -> list[Action]:
        """Best first, and the sound before the others."""

        def demerit(action: Action) -> tuple[bool, float]:
            return action not in self.sound, -round(self.gain(action, self.actions[0]).points, 6)

        return sorted(self.actions, key=demerit)

    def contenders(self, most: int, by: float = 0) -> list[Action]:
        """The best so far, and those that may yet beat it by this many points."""
        best, *others = self.ranked()
        hopes = {each: self.gain(each, best).at_most for each in others if each in self.sound}
        hopeful = sorted((each for each in hopes if hopes[each] > by), key=lambda a: -hopes[a])
        return [best, *hopeful][:most]

    @cached_property
    def sound(self) -> list[Action]:
        """Those that give up no certainty: the sure tricks, a won match or a sure set."""
        kept = [each for each in self.actions if self._hunches[each].sound] or self.actions
        kept = [each for each in kept if self._secures(each).match] or kept
        sets = [each for each in kept if self._secures(each).set]
        return [
            each
            for each in kept
            if each in sets or not any(self._only_risks_the_set(each, other) for other in sets)
        ]

    def outlook(self, action: Action) -> Outlook:
        outlook, first = self._outlook(action, self._shares), self.actions[0]
        if self.exact:
            return outlook
        if outlook.win is None:  # in step with the ranking
            points = self._outlook(first, self._shares).points + self.gain(action, first).points
            outlook = outlook._replace(points=points)
        cards, deck = self.view.cards, self.view.table.rules.deck
        winners = self._trial.playouts.winners[:, self.actions.index(action)]
        by_suit: dict[Card, float] = {}
        for held in (deck.of_suit(cards, suit) for suit in SUITS):
            tricks = winners[[cards.index(card) for card in held]].sum(0)
            by_suit |= {card: float((tricks > n) @ self._shares) for n, card in enumerate(held)}
        return outlook._replace(suit_tricks=by_suit)

    def hinge(self, action: Action, over: Action, goal: Goal) -> Hinge | None:
        """The card or void that does most to explain why `action` serves the goal better."""
        gaps = self._figures(action)[WORTH] - self._figures(over)[WORTH]
        if not (found := key_holding(self.view, self._trial.layouts, self._shares, gaps)):
            return None
        given = self._shares * found[3] / (self._shares @ found[3])
        ours, theirs = self._outlook(action, given), self._outlook(over, given)
        gains = ours.worth[goal] > theirs.worth[goal]
        differs = abs(ours.figures[goal] - theirs.figures[goal]) >= NOTICEABLE
        hinge = Hinge(*found[:3], goal, ours.figures[goal], theirs.figures[goal])
        return hinge if gains and differs else None

    def wary_of_strangers(self) -> "Analysis":
        """Allowing that the other seats of unknown level may not play as club players do."""
        levels, mover = self.view.table.levels, self.view.seat
        return replace(self, _strangers=sum(levels[s] is None for s in SEATS if s != mover))

    def only(self, actions: Sequence[Action]) -> "Analysis":
        actions = list(dict.fromkeys(actions))
        index = [self.actions.index(action) for action in actions]
        playouts = Playouts(*(each.take(index, -2) for each in self._trial.playouts))
        return replace(self, actions=actions, _trial=self._trial._replace(playouts=playouts))

    def deepened(self, limit: int) -> "Analysis":
        """On these layouts and some more."""
        if self.exact:
            return self
        old, new = self._trial, self._try(self.actions, limit)
        pairs = zip(old.playouts, new.playouts, strict=True)
        playouts = Playouts(*(np.concatenate(pair, -1) for pair in pairs))
        layouts, weights = np.vstack([old.layouts, new.layouts]), np.r_[old.weights, new.weights]
        return replace(self, _trial=Trial(layouts, weights, playouts))

    @cached_property
    def _shares(self) -> Array:
        return np.asarray(self._trial.weights / self._trial.weights.sum())

    def _figures(self, action: Action) -> Array:
        return self._trial.playouts.figures[:, self.actions.index(action)]

    def _outlook(self, action: Action, shares: Array) -> Outlook:
        table = self.view.table
        after = table.after_bid(action.tricks) if isinstance(action, Bid) else table
        return outlook_of(after, action.seat.team, self._figures(action) @ shares)

    @property
    def _they_make(self) -> int:
        return FIGURE[Goal(Rule.CONTRACT_MADE, self.view.seat.team.other)]

    def _secures(self, action: Action) -> Secured:
        counted, figures = self._secured[action], self._figures(action)
        won, sets = (self.exact and not figures[row].any() for row in (NOT_WON, self._they_make))
        return Secured(counted.match or won, counted.set or sets)

    def _only_risks_the_set(self, action: Action, sure: Action) -> bool:
        """Whether it helps no contract or nil, and loses by it whenever the set gets away."""
        own, others = self._figures(action) @ self._shares, self._figures(sure) @ self._shares
        for goal in (each for each in GOALS if each.rule != Rule.BAGS):
            gap = own[FIGURE[goal]] - others[FIGURE[goal]]
            if (gap if goal.team == action.seat.team else -gap) > ROUNDING:
                return False
        return bool(own[WORTH_UNSET] <= others[WORTH] * own[self._they_make])
