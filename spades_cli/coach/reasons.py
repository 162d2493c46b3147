"""This module finds the reason for a move: the technique behind it, or what it plays for."""

from spades_cli import engine
from spades_cli.coach.findings import Choice, Comparison, Grade, Reason, Yield, grade_of
from spades_cli.game.actions import Action, Bid
from spades_cli.game.cards import SPADES, SUITS, Suit
from spades_cli.game.scoring import Goal
from spades_cli.techniques import bidding
from spades_cli.techniques.equal_cards import equals, lowest_equal, natural
from spades_cli.techniques.playbook import FAMILIES, tips
from spades_cli.techniques.technique import Family, Tip

AS_GOOD = 1.5
"""A move within this many points of the best is as good. No other rule says when two are equal."""


class Study:
    """A study sets the engine's analysis of one position beside the playbook's moves there."""

    def __init__(
        self, analysis: "engine.Analysis", made: Action | None = None, advised: Action | None = None
    ) -> None:
        """Study an analysis. One that is a closer look at a move must be given the advice."""
        self.analysis, self.view, self.made = analysis, analysis.view, made
        self.outlooks = {action: analysis.outlook(action) for action in analysis.actions}
        self.tips: dict[Action, Tip] = {}
        """This has the first technique for each analysed action, in the playbook's order."""
        for tip in tips(self.view):
            if (action := lowest_equal(self.view, tip.action)) in self.outlooks:
                self.tips.setdefault(action, tip)
        self.ranked = [each for each in analysis.ranked() if each in analysis.sound]
        as_good = (each for each in self.tips if self.is_as_good(each))
        self.advised = advised or next(as_good, self.ranked[0])
        """This is the best action, or the playbook's if that is as good."""

    def is_playbook(self, action: Action) -> bool:
        return action == next(iter(self.tips))

    def is_as_good(self, action: Action) -> bool:
        """Return whether the action is as good as the best, by the figures that are shown."""
        baseline = self.analysis.actions[0]
        best, own = (self.analysis.gain(each, baseline).points for each in (self.ranked[0], action))
        return action in self.ranked and best - own <= AS_GOOD

    def led_by(self, first: Action) -> list[Action]:
        """Return an action and then the others, best first, less any that seem better but are not.

        Those score well only because the playouts missed a sure trick that they give up.
        """
        others = (each for each in self.analysis.ranked() if each != first)
        gain = self.analysis.gain
        return [first, *(a for a in others if a in self.ranked or gain(first, a).points > AS_GOOD)]

    def as_played(self, action: Action) -> Action:
        """Pick from a run of touching cards: the one played, the playbook's, or a person's."""
        if self.made and self.made in equals(self.view, action):
            return self.made
        return self.tips[action].action if action in self.tips else natural(self.view, action)

    def choice(self, action: Action) -> Choice[Action]:
        points, win, figures, *_ = self.outlooks[action]
        return Choice(self.as_played(action), points, list(figures.items()), win)

    def advice(self, action: Action) -> Reason[Action]:
        """Return the reason for an action, set against the move that best shows its point.

        That is the playbook's move if the action is an exception, and otherwise the best clear
        error.
        """
        gains = {each: self.analysis.gain(action, each) for each in self.led_by(action)[1:]}
        worse = [each for each, gain in gains.items() if gain.is_sure and gain.points > AS_GOOD]
        worse += [each for each, gain in gains.items() if grade_of(gain.points) != Grade.GOOD]
        if action not in self.tips:
            worse.insert(0, next(iter(self.tips)))
        level = [each for each in gains if self.is_as_good(each)]
        worse = [each for each in worse if each not in level]
        reason = self.reason(action, next(iter(worse), None))
        return reason._replace(equals=tuple(map(self.as_played, level[:2])))

    def approval(self, made: Action) -> Reason[Action]:
        """Return a good move's own technique, or else the advice, which it is as good as."""
        own = made in self.tips and self.is_as_good(made)
        reason, played = self.advice(made if own else self.advised), self.as_played(made)
        comparison = reason.comparison
        if comparison and comparison.worse.action == played:  # not so clearly that it is an error
            reason = reason._replace(comparison=None, hinge=None)
        return reason._replace(equals=() if reason.action == played else (played,))

    def reason(self, action: Action, over: Action | None) -> Reason[Action]:
        tip, comparison, hinge = self.tips.get(action), None, None
        if over:
            comparison = Comparison(
                self.choice(action), self.choice(over), self._decisive(action, over)
            )
        by_the_score = self._score_decides(action, comparison)
        if tip:
            return Reason(tip.action, tip.technique, comparison, by_the_score=by_the_score)
        if over and comparison and comparison.decisive and not isinstance(action, Bid):
            hinge = self.analysis.hinge(action, over, comparison.decisive)
        return Reason(
            self.as_played(action),
            comparison=comparison,
            exception_to=next(iter(self.tips.values())).technique,
            hinge=hinge,
            brings=self._yield(action) if isinstance(action, Bid) else None,
            by_the_score=by_the_score,
        )

    def _score_decides(self, action: Action, comparison: Comparison[Action] | None) -> bool:
        if action in self.tips and FAMILIES[self.tips[action].technique] is Family.SCORE:
            return True
        if self.choice(action).win is None:
            return False
        return self.view.table.bidding or comparison is not None

    def _decisive(self, action: Action, over: Action) -> Goal | None:
        ours, theirs = self.outlooks[action].worth, self.outlooks[over].worth
        gains = {goal: ours[goal] - theirs[goal] for goal in ours if goal in theirs}
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else None

    def _yield(self, bid: Bid) -> Yield:
        """Return the suit that does most to take the hand from its count toward this bid."""
        view, count, won = self.view, bidding.count(self.view), self.outlooks[bid].trick_chances
        deck = view.table.rules.deck

        def of(suit: Suit) -> Yield:
            held = deck.of_suit(view.cards, suit)
            points = sum(count.honours.get(card, 0) for card in held)
            if suit == SPADES:
                points += bidding.POINTS_PER_SPADE * len(held) - count.allowance
            return Yield(
                suit, max(points, 0) / bidding.POINTS_PER_TRICK, sum(won[card] for card in held)
            )

        way = 1 if bid.tricks > count.tricks or not bid.tricks else -1
        held = [of(suit) for suit in SUITS if deck.of_suit(view.cards, suit)]
        return max(held, key=lambda each: way * (each.tricks - (each.counted if bid.tricks else 0)))
