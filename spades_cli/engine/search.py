"""Ranking actions by what becomes of them over the layouts of the unseen cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from spades_cli.engine.hunches import instinct
from spades_cli.engine.inference import all_layouts, likely_layouts
from spades_cli.engine.layouts import telling_lie
from spades_cli.engine.outlook import Hinge, Outlook, outlook_of
from spades_cli.engine.playouts import Playouts, outcomes, play_out, solve
from spades_cli.engine.policy import bid_points
from spades_cli.engine.positions import true_layout
from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import near_end
from spades_cli.game.actions import Action, Bid
from spades_cli.game.cards import SUITS, Card
from spades_cli.game.match import Match
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View

__all__ = ["Analysis", "analyse", "hindsight", "instinct"]

EXACT_TRICKS = 3
SURE = 2.0  # standard errors
TRIFLE = 0.5  # points
PRIOR_DOUBT = 3  # points by which the network may misjudge two actions that it finds close
NOTICEABLE = 0.1  # a difference in odds or bags
HABIT = 1  # points that the network's own card is expected to be better by


class Gain(NamedTuple):
    """By how much one action beats another, and the standard error of that."""

    points: float
    error: float

    @property
    def at_least(self) -> float:
        return self.points - SURE * self.error

    @property
    def hoped(self) -> float:
        return self.points + self.error

    @property
    def is_trifle(self) -> bool:
        return self.points <= TRIFLE

    @property
    def is_sure(self) -> bool:
        return self.at_least > 0 and not self.is_trifle


@dataclass(frozen=True)
class Analysis:
    """`actions[0]` is the one to beat. Every action met the same layouts."""

    view: View
    actions: list[Action]
    exact: bool
    _playouts: Playouts
    _layouts: Array
    _weights: Array
    _rng: np.random.Generator
    _prior: Mapping[Action, float] | None = None

    def gain(self, action: Action, over: Action) -> Gain:
        worth, share = self._playouts.worth, self._weights / self._weights.sum()
        gaps = worth[self.actions.index(action)] - worth[self.actions.index(over)]
        gain = self._mean(gaps)
        error = 0.0 if self.exact else float(np.linalg.norm(share * (gaps - gain)))
        if self._prior is None or not error:
            return Gain(gain, error)
        expected = self._prior[action] - self._prior[over]
        # The network is doubted the more, the further the playouts put it beyond their own noise.
        surprise = (gain - expected) ** 2 - (SURE * error) ** 2
        doubt = max((PRIOR_DOUBT + abs(expected) / 4) ** 2, surprise)
        trust = doubt / (doubt + error**2)
        return Gain(trust * gain + (1 - trust) * expected, error * trust**0.5)

    def is_dominated(self, action: Action) -> bool:
        """Whether another action is as good in every possible layout, and better in some."""
        worth = self._playouts.worth
        own = worth[self.actions.index(action)]
        return self.exact and bool(((own <= worth).all(1) & (own < worth).any(1)).any())

    def ranked(self, caution: float = 0) -> list[Action]:
        """Best first. To pass the one to beat, an action must lead it by `caution` errors."""

        def demerit(action: Action) -> tuple[bool, float]:
            gain, error = self.gain(action, self.actions[0])
            return self.is_dominated(action), -round(gain - caution * error, 6)

        return sorted(self.actions, key=demerit)

    def finalists(self, most: int) -> list[Action]:
        """The one to beat, and the actions with the best hope of beating it."""
        first, *others = self.actions
        return [first, *sorted(others, key=lambda each: -self.gain(each, first).hoped)][:most]

    def outlook(self, action: Action) -> Outlook:
        outlook, first = self._outlook(action), self.actions[0]
        if self._prior is not None and action != first:  # in step with the ranking
            points = self._outlook(first).points + self.gain(action, first).points
            outlook = outlook._replace(points=points)
        if self.exact:
            return outlook
        cards, deck = self.view.cards, self.view.table.rules.deck
        won = dict(zip(cards, self._playouts.winners[:, self.actions.index(action)], strict=True))
        by_suit: dict[Card, float] = {}
        for held in (deck.of_suit(cards, suit) for suit in SUITS):
            tricks = np.sum([won[card] for card in held], 0)
            by_suit |= {card: self._mean(tricks > above) for above, card in enumerate(held)}
        return outlook._replace(suit_tricks=by_suit)

    def hinge(self, action: Action, over: Action, goal: Goal) -> Hinge | None:
        """The card or void that does most to explain why `action` serves the goal better."""
        worth = self._playouts.worth
        gaps = worth[self.actions.index(action)] - worth[self.actions.index(over)]
        if not (found := telling_lie(self.view, self._layouts, self._weights, gaps)):
            return None
        given = replace(self, _weights=self._weights * found[3])
        ours, theirs = given._outlook(action), given._outlook(over)
        gains = ours.worth[goal] > theirs.worth[goal]
        differs = abs(ours.figures[goal] - theirs.figures[goal]) >= NOTICEABLE
        hinge = Hinge(*found[:3], goal, ours.figures[goal], theirs.figures[goal])
        return hinge if gains and differs else None

    def only(self, actions: Sequence[Action]) -> "Analysis":
        index = [self.actions.index(action) for action in actions]
        playouts = Playouts(*(each.take(index, -2) for each in self._playouts))
        return replace(self, actions=list(actions), _playouts=playouts)

    def afresh(self, limit: int) -> "Analysis":
        """On new layouts."""
        again = _analysed(self.view, self.actions, limit, self._rng)
        return replace(again, _prior=self._prior)

    def deepened(self, limit: int) -> "Analysis":
        """On these layouts and some more."""
        if self.exact:
            return self
        more = self.afresh(limit)
        pairs = zip(self._playouts, more._playouts, strict=True)
        playouts = Playouts(*(np.concatenate(pair, -1) for pair in pairs))
        weights = np.concatenate([self._weights, more._weights])
        layouts = np.concatenate([self._layouts, more._layouts])
        return replace(self, _playouts=playouts, _layouts=layouts, _weights=weights)

    def steadied(self) -> "Analysis":
        """A few hundred playouts are noisy, so let the network's opinion count beside them."""
        table = self.view.table
        if near_end(table.rules, table.standing):  # where its points are not what is at stake
            return self
        prior: dict[Action, float] = dict.fromkeys(self.actions, 0) | {self.actions[0]: HABIT}
        if table.bidding:
            prior = {Bid(self.view.seat, bid): p for bid, p in bid_points(self.view).items()}
        return replace(self, _prior=prior)

    def evenly(self) -> "Analysis":
        """With every layout counted alike."""
        return replace(self, _weights=np.ones(len(self._weights)))

    def _mean(self, by_layout: Array) -> float:
        return float(by_layout @ self._weights / self._weights.sum())

    def _outlook(self, action: Action) -> Outlook:
        table, at, playouts = self.view.table, self.actions.index(action), self._playouts
        endings, index = outcomes(table, playouts.bids[:, at], playouts.taken[:, at])
        chances = np.bincount(index, self._weights / self._weights.sum()).tolist()
        after = table.after_bid(action.tricks) if isinstance(action, Bid) else table
        return outlook_of(after, action.seat.team, list(zip(endings, chances, strict=True)))


def analyse(view: View, limit: int, among: Sequence[Action] = (), seed: int = 0) -> Analysis:
    """Of a bid, a pass or a card. The last three tricks are solved in every layout."""
    actions = list(among) or [hunch.action for hunch in instinct(view)]
    return _analysed(view, actions, limit, np.random.default_rng(seed))


def _analysed(view: View, actions: list[Action], limit: int, rng: np.random.Generator) -> Analysis:
    exact = view.table.tricks_left <= EXACT_TRICKS
    layouts, weights = all_layouts(view) if exact else likely_layouts(view, limit, rng)
    playouts = (solve if exact else play_out)(view, actions, layouts)
    return Analysis(view, actions, exact, playouts, layouts, weights, rng)


def hindsight(match: Match, action: Action) -> float:
    """Its net points. This sees every card, so no player may use it."""
    view = match.mover
    finish = solve if view.table.tricks_left <= EXACT_TRICKS else play_out
    playouts = finish(view, [action], layout := true_layout(match))
    known = Analysis(view, [action], True, playouts, layout, np.ones(1), np.random.default_rng(0))
    return known.outlook(action).points
