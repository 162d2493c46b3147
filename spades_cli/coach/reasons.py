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
from spades_cli.coach.gains import decisive_goal, is_beyond_doubt
from spades_cli.coach.hand_reading import readings
from spades_cli.coach.happenings import Happenings
from spades_cli.coach.mechanisms import mechanisms, with_card_played
from spades_cli.engine import Playout
from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.cards import SUITS
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.techniques.alone import choose_whom_to_set
from spades_cli.techniques.equal_cards import equals, lowest_equal, natural
from spades_cli.techniques.playbook import FAMILIES, tips
from spades_cli.techniques.projected_score import side_to_set
from spades_cli.techniques.purposes import DUCKING, PURPOSES, WINNING, Aim, Way, aim_of
from spades_cli.techniques.technique import Family, Tip, id_of
from spades_cli.techniques.trick_count import count_tricks, total_of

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
        as_good = (each for each in self.tips if self.is_as_good(each) or self._may_be_best(each))
        self.advised = advised or next(as_good, self.ranked[0])
        """This is the move that the coach advises.

        It is the best move, unless a taught technique suggests one that may be just as good.
        """

    def _may_be_best(self, action: Action) -> bool:
        """Return whether this is the playbook's first choice, and its small loss may be chance."""
        loss = self.analysis.gain(self.ranked[0], action)
        is_small = grade_of(loss.points) == Grade.GOOD and not loss.is_sure
        return is_small and action == next(iter(self.tips)) and action in self.ranked

    def is_as_good(self, action: Action) -> bool:
        """Return whether a move scores within `AS_GOOD` points of the best in the simulations."""
        gap = self.analysis.worth(self.ranked[0]) - self.analysis.worth(action)
        return action in self.ranked and gap <= AS_GOOD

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
        own = self.analysis.worth(action)
        level = [
            each for each in others if self.is_as_good(each) or self.analysis.worth(each) >= own
        ]
        rival = self._rival(action, [each for each in others if each not in level])
        reason = self.reason(action, rival)
        if any(differ_on_the_trick(self.view, action, each) for each in level):
            # Taking or ducking the trick cannot be the reason, if the opposite is as good.
            reason = reason._replace(technique=None)
        is_minor = rival and not is_error(self.analysis.gain(action, rival))
        has_a_point = reason.technique or reason.mechanism or rival == next(iter(self.tips), None)
        if is_minor and isinstance(action, Play) and not has_a_point:
            reason = self.reason(action, None)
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
        if isinstance(action, Bid) and action.tricks:
            more, fewer = (Bid(action.seat, action.tricks + change) for change in (1, -1))
            # A player asks why not to bid more, unless the bid is already above their count.
            counted = Bid(action.seat, max(1, int(total_of(count_tricks(self.view)))))
            tempting = [more]
            if action.tricks > counted.tricks or more not in self.outlooks:
                tempting = [counted, fewer, Bid(action.seat, 0)]
            return next((each for each in tempting if each in worse), None)
        gains = {each: self.analysis.gain(action, each) for each in worse}
        worse = [each for each in worse if gains[each].is_sure and gains[each].points > AS_GOOD]
        errors = [each for each in worse if is_error(gains[each])]
        if (usual := next(iter(self.tips), None)) in worse:
            return usual
        # Whether to take the trick is the first question, and with which card only the second.
        basic = [each for each in errors if differ_on_the_trick(self.view, action, each)]
        return next(iter(basic or errors or worse), None)

    def reason(self, action: Action, over: Action | None) -> Reason[Action]:
        """Return why one move is better than another: what it gains, and how."""
        reason = Reason(self.as_played(action))
        if not isinstance(action, Play):
            technique = self.tips[action][0].technique if action in self.tips else None
            tricks = self._suit_tricks(action) if isinstance(action, Bid) else ()
            reason = reason._replace(technique=technique, suit_tricks=tricks)
        if over:
            reason = self._compared(reason, action, over)
        is_for_the_score = FAMILIES.get(reason.technique or "") is Family.SCORE
        is_near_the_end = self.choice(action).win is not None
        return reason._replace(by_the_score=is_for_the_score or is_near_the_end)

    def _compared(self, reason: Reason[Action], action: Action, over: Action) -> Reason[Action]:
        """Return the reason, with what its move gains over another and, for a card, how.

        A taught technique is named too, if it suggests this card for that same reason.
        """
        goal = decisive_goal(self.outlooks[action], self.outlooks[over], self.view)
        comparison = Comparison(self.choice(action), self.choice(over), goal)
        reason = reason._replace(comparison=comparison)
        if not (goal and isinstance(action, Play)):
            return reason
        better, worse = (self._playouts(each) for each in (action, over))
        events = Happenings(self.view, *comparison.cards, goal)
        found = mechanisms(events, better, worse)
        # The techniques for ducking speak of one's own bags, which a side that is set cannot take.
        table, us = self.view.table, self.view.side
        is_off_the_book = events.aim in DUCKING and table.need(us) > table.tricks_left
        may_be_named = not is_off_the_book and is_beyond_doubt(goal, better, worse)
        for tip in self.tips.get(action, ()) if may_be_named else ():
            aims, ways = PURPOSES[tip.technique]
            own = [each for each in found if each.happening.way in ways]
            # A technique's sentence is true of its own card, and maybe not of an equal one.
            is_apt = tip.action == reason.action and _is_aimed_at(self.view, tip, goal)
            if is_apt and events.aim in aims and (own or not found):
                return reason._replace(technique=tip.technique, mechanism=next(iter(own), None))
        if not found:
            return reason
        rests_on = self._key_reading(found[0], goal, better, worse)
        return reason._replace(mechanism=found[0], rests_on=rests_on)

    def _playouts(self, action: Action) -> list[Playout]:
        return with_card_played(self.analysis.playouts(action), self.as_played(action))

    def _key_reading(
        self, mechanism: Mechanism, goal: Goal, better: list[Playout], worse: list[Playout]
    ) -> Reading | None:
        """Return who probably holds the unseen card that a move's advantage depends on, or None."""
        deck, (way, subject) = self.view.table.rules.deck, mechanism.happening
        if way == Way.PARTNER_WINS and mechanism.ending:
            held = self.view.partner, mechanism.ending.card
            return next((each for each in readings(self.view, better) if each[:2] == held), None)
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

    def _suit_tricks(self, bid: Bid) -> tuple[float, ...]:
        tricks, suit_of = dict.fromkeys(SUITS, 0.0), self.view.table.rules.deck.suit
        for playout in self.analysis.playouts(bid):
            for card in (card for seat, card in playout.winners if seat == bid.seat):
                tricks[suit_of[card]] += playout.weight
        return tuple(round(each, 2) for each in tricks.values())


def _is_aimed_at(view: View, tip: Tip, goal: Goal) -> bool:
    """Return whether a technique's sentence would speak of the player whom the goal concerns.

    With no partners, a card that is suggested against one player may be good against another.
    """
    aim, table = aim_of(view, goal), view.table
    if aim == Aim.THEIR_NIL and view.partner is None:
        return goal.seat == next(filter(table.nil_alive, view.opponents))
    if aim != Aim.SET or PURPOSES[tip.technique].aims == WINNING:
        return True
    if tip.technique == id_of(choose_whom_to_set):
        return table.winning(table.trick).seat in goal.side.seats
    return goal.side == side_to_set(view)


def differ_on_the_trick(view: View, one: Action, other: Action) -> bool:
    """Return whether just one of two cards would take the lead in the trick on the table."""
    if not (isinstance(one, Play) and isinstance(other, Play)):
        return False
    return view.table.would_be_winning(one.card) != view.table.would_be_winning(other.card)


def is_error(loss: "engine.Gain") -> bool:
    """Return whether a loss of points is big enough to call an error, and is not just chance."""
    return loss.is_sure and grade_of(loss.points) != Grade.GOOD
