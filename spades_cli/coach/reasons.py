"""This module finds the reason for a move: what it gains, how, and by which technique."""

from spades_cli import engine
from spades_cli.coach.findings import (
    Choice,
    Comparison,
    Grade,
    Mechanism,
    Reading,
    Reason,
    grade_of,
)
from spades_cli.coach.hand_reading import readings
from spades_cli.coach.mechanisms import MechanismFinder, with_card_played
from spades_cli.engine import Playout
from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.cards import SUITS
from spades_cli.game.scoring import Goal
from spades_cli.techniques.equal_cards import equals, lowest_equal, natural
from spades_cli.techniques.playbook import FAMILIES, tips
from spades_cli.techniques.purposes import PURPOSES, Way
from spades_cli.techniques.technique import Family, Tip

AS_GOOD = 1.5
"""A move within this many points of the best move is treated as equally good."""


class ReasonFinder:
    """This chooses the move to advise from an analysis, and finds the reason for any move."""

    def __init__(
        self, analysis: "engine.Analysis", made: Action | None = None, advised: Action | None = None
    ) -> None:
        """Take the simulated results of the moves in a position.

        When grading a move, also pass the move that was `made` and the one that the hint `advised`.
        """
        self.analysis, self.view, self.made = analysis, analysis.view, made
        self.outlooks = {action: analysis.outlook(action) for action in analysis.actions}
        self.tips: dict[Action, list[Tip]] = {}
        """This maps each analysed move to the techniques that suggest it, top priority first."""
        for tip in tips(self.view):
            if (action := lowest_equal(self.view, tip.action)) in self.outlooks:
                self.tips.setdefault(action, []).append(tip)
        self.ranked = [each for each in analysis.ranked() if each in analysis.sound]
        as_good = (each for each in self.tips if self.is_as_good(each))
        self.advised = advised or next(as_good, self.ranked[0])
        """This is the move that the coach advises.

        It is the best move, unless a taught technique suggests one that is equally good.
        """

    def is_as_good(self, action: Action) -> bool:
        """Return whether a move scores within `AS_GOOD` points of the best in the simulations."""
        baseline = self.analysis.actions[0]
        best, own = (self.analysis.gain(each, baseline).points for each in (self.ranked[0], action))
        return action in self.ranked and best - own <= AS_GOOD

    def led_by(self, first: Action) -> list[Action]:
        """Return the given move, followed by the other analysed moves from best to worst.

        A move that throws away a certain result, such as a sure set, is left out unless it also
        scores clearly worse. The simulations can miss such a loss, and would make the move look
        better than it is.
        """
        others = (each for each in self.analysis.ranked() if each != first)
        gain = self.analysis.gain
        return [first, *(a for a in others if a in self.ranked or gain(first, a).points > AS_GOOD)]

    def as_played(self, action: Action) -> Action:
        """Return which of some equivalent cards, such as K♥ and Q♥, the coach should mention.

        It is the one that was played, or else the one that a technique or a person would choose.
        """
        if self.made and self.made in equals(self.view, action):
            return self.made
        return self.tips[action][0].action if action in self.tips else natural(self.view, action)

    def choice(self, action: Action) -> Choice[Action]:
        points, win, figures, _ = self.outlooks[action]
        return Choice(self.as_played(action), points, list(figures.items()), win)

    def advice(self, action: Action) -> Reason[Action]:
        """Return the reason for a good move, contrasting it with the most tempting worse move."""
        others = self.led_by(action)[1:]
        level = [each for each in others if self.is_as_good(each)]
        rival = self._rival(action, [each for each in others if each not in level])
        reason = self.reason(action, rival)
        if any(self._cancels(action, each) for each in level):
            reason = reason._replace(technique=None)
        is_minor = rival and not is_error(self.analysis.gain(action, rival))
        if is_minor and isinstance(action, Play) and not reason.technique:
            reason = self.reason(action, None)  # A small gain is worth words only as a lesson.
        return reason._replace(equals=tuple(map(self.as_played, level[:2])))

    def approval(self, made: Action) -> Reason[Action]:
        """Return the explanation for a move that was played and was not an error.

        If the move is not among the best, the result just lists it as an equal of the advised move.
        """
        if self.is_as_good(made) or made == self.advised:
            return self.advice(made)
        return self.reason(self.advised, None)._replace(equals=(self.as_played(made),))

    def _rival(self, action: Action, worse: list[Action]) -> Action | None:
        """Return the most tempting of some worse moves, or None if none is surely worse."""
        if isinstance(action, Bid) and action.tricks:  # A player asks why they should not bid more.
            more, fewer = (Bid(action.seat, action.tricks + change) for change in (1, -1))
            tempting = [more] if more in self.outlooks else [fewer, Bid(action.seat, 0)]
            return next((each for each in tempting if each in worse), None)
        gains = {each: self.analysis.gain(action, each) for each in worse}
        worse = [each for each in worse if gains[each].is_sure and gains[each].points > AS_GOOD]
        errors = [each for each in worse if is_error(gains[each])]
        usual = next(iter(self.tips), None)
        return usual if usual in errors else next(iter(errors or worse), None)

    def _cancels(self, action: Action, equal: Action) -> bool:
        """Return whether, of two equally good cards, just one would take the lead in this trick.

        If so, winning or ducking the trick cannot be the reason to play either card.
        """
        if not (isinstance(action, Play) and isinstance(equal, Play)):
            return False
        wins = self.view.table.would_be_winning
        return wins(action.card) != wins(equal.card)

    def reason(self, action: Action, over: Action | None) -> Reason[Action]:
        """Return why one move is better than another: what it gains, and how."""
        goal = self._decisive(action, over) if over else None
        comparison = Comparison(self.choice(action), self.choice(over), goal) if over else None
        reason = Reason(self.as_played(action), comparison=comparison)
        if not isinstance(action, Play):
            technique = self.tips[action][0].technique if action in self.tips else None
            tricks = self._suit_tricks(action) if isinstance(action, Bid) else ()
            reason = reason._replace(technique=technique, suit_tricks=tricks)
        elif over and goal:
            reason = self._with_cause(reason, action, over, goal)
        is_for_the_score = FAMILIES.get(reason.technique or "") is Family.SCORE
        is_near_the_end = self.choice(action).win is not None
        return reason._replace(by_the_score=is_for_the_score or is_near_the_end)

    def _with_cause(
        self, reason: Reason[Action], action: Play, over: Action, goal: Goal
    ) -> Reason[Action]:
        """Return the reason for a card, with the event that explains its gain, such as "K♥ wins".

        A taught technique is named too, if it suggests this card for that same reason.
        """
        other = self.as_played(over)
        assert isinstance(reason.action, Play) and isinstance(other, Play)
        better, worse = (self._playouts(each) for each in (action, over))
        finder = MechanismFinder(self.view, reason.action.card, other.card, goal)
        mechanisms = finder.mechanisms(better, worse)
        is_sure = self.analysis.exact or finder.gain_is_sure(better, worse)
        for tip in self.tips.get(action, ()) if is_sure else ():
            aims, ways = PURPOSES[tip.technique]
            own = [each for each in mechanisms if each.happening.way in ways]
            # A technique's sentence is true of its own card, and maybe not of an equal one.
            if tip.action == reason.action and finder.aim in aims and (own or not mechanisms):
                return reason._replace(technique=tip.technique, mechanism=next(iter(own), None))
        if not mechanisms:
            return reason
        rests_on = self._key_reading(mechanisms[0], goal, better, worse)
        return reason._replace(mechanism=mechanisms[0], rests_on=rests_on)

    def _playouts(self, action: Action) -> list[Playout]:
        return with_card_played(self.analysis.playouts(action), self.as_played(action))

    def _key_reading(
        self, mechanism: Mechanism, goal: Goal, better: list[Playout], worse: list[Playout]
    ) -> Reading | None:
        """Return who probably holds the unseen card that a move's advantage depends on, or None."""
        deck, (way, subject) = self.view.table.rules.deck, mechanism.happening
        if way not in (Way.PLAYED_CARD, Way.KEPT_CARD, Way.THEIR_CARD):
            return None
        for reading in readings(self.view, better):
            gains, weights = [0.0, 0.0], [0.0, 0.0]
            for good, bad in zip(better, worse, strict=True):
                holds = good.holders[reading.card] == reading.holder
                gains[holds] += good.weight * (good.worth[goal] - bad.worth[goal])
                weights[holds] += good.weight
            matters = weights[False] > 0.05 and gains[False] / weights[False] < sum(gains) / 3
            in_the_suit = deck.suit[reading.card] == deck.suit[subject]
            if matters and in_the_suit and not deck.beats(subject, reading.card):
                return reading
        return None

    def _decisive(self, action: Action, over: Action) -> Goal | None:
        """Return the contract, nil or bags on which one move gains most over another, or None.

        An extra trick affects both sides' contracts and both sides' bags. So the two contracts are
        first compared as one total, and so are the two sides' bags. The larger part of the winning
        total is then returned.
        """
        ours, theirs = self.outlooks[action].worth, self.outlooks[over].worth
        gains = {goal: ours[goal] - theirs[goal] for goal in ours if goal in theirs}

        def with_its_pair(goal: Goal) -> float:
            return sum(gains[g] for g in gains if (g.rule, g.seat) == (goal.rule, goal.seat))

        best = max(gains, key=lambda goal: (with_its_pair(goal), gains[goal]))
        return best if with_its_pair(best) > 0 else None

    def _suit_tricks(self, bid: Bid) -> tuple[float, ...]:
        tricks, suit_of = dict.fromkeys(SUITS, 0.0), self.view.table.rules.deck.suit
        for playout in self.analysis.playouts(bid):
            for card in (card for seat, card in playout.winners if seat == bid.seat):
                tricks[suit_of[card]] += playout.weight
        return tuple(round(each, 2) for each in tricks.values())


def is_error(loss: "engine.Gain") -> bool:
    """Return whether a loss of points is big enough to call an error, and is not just chance."""
    return loss.is_sure and grade_of(loss.points) != Grade.GOOD
