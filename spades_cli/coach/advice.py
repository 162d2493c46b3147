"""Hints and grades. Both come from a seat's view alone, and are the same on every run."""

from spades_cli import engine
from spades_cli.coach.counting import bid_facts
from spades_cli.coach.findings import (
    Choice,
    Comparison,
    Fact,
    Grade,
    Hint,
    Point,
    Reason,
    Verdict,
    grade_of,
)
from spades_cli.coach.tactics import Tactics
from spades_cli.game.actions import Action, Bid, BlindNil, Look, Play
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.records.positions import write_position
from spades_cli.techniques.holdings import equals, has_choice, natural

FIRST_LOOK, SECOND_LOOK = 40, 216  # layouts
RECOUNTS = (192, 384)  # fresh layouts, on which a suspected error is measured
SHOWN, BIDS_TRIED = 3, 4


def hint(view: View) -> Hint:
    if view.face_down:
        return Hint([], _judge_blind(view).reason)
    study = _Study(_analysed(view, []))
    ranked = study.analysis.ranked()
    reason = study.advice(ranked[0]) if has_choice(view) else _no_choice(view)
    return Hint([study.choice(action) for action in ranked[:SHOWN]], reason)


def judge(view: View, action: Action) -> Verdict[Action]:
    """What a legal bid or card cost, given what the seat could know."""
    if isinstance(action, BlindNil):
        return _judge_blind(view)
    if not has_choice(view):
        return Verdict(action, _no_choice(view))
    made = equals(view, action)[-1]  # which stands for them all
    analysis = _analysed(view, [made])
    if analysis.is_dominated(made):
        # A card that can only lose is not excused by a guess at where the others lie.
        analysis = max(
            analysis, analysis.evenly(), key=lambda a: a.gain(a.ranked()[0], made).points
        )
    best = analysis.ranked()[0]
    if not analysis.gain(best, made).is_trifle and not analysis.exact:
        # The best of several noisy figures flatters itself, so the pair is measured afresh.
        analysis = analysis.only([best, made]).afresh(RECOUNTS[0])
        loss = analysis.gain(best, made)
        if grade_of(loss.at_least) != grade_of(loss.hoped):
            analysis = analysis.deepened(RECOUNTS[1])
    study, loss = _Study(analysis, action), analysis.gain(best, made)
    if not loss.is_sure:
        shown = [made, *(each for each in analysis.ranked() if each != made)][:SHOWN]
        return Verdict(action, study.advice(made), tuple(map(study.choice, shown)))
    better, worse = study.choice(best), study.choice(made)
    points_lost = max(0, better.points - worse.points)
    return Verdict(action, study.reason(best, made, []), (better, worse), loss.points, points_lost)


def _analysed(view: View, made: list[Action]) -> "engine.Analysis":
    liked = [hunch.action for hunch in engine.instinct(view)]
    actions = list(dict.fromkeys((liked[:BIDS_TRIED] if view.table.bidding else liked) + made))
    seed = keyed_random("coach", write_position(view))
    first = engine.analyse(view, FIRST_LOOK, actions, seed).steadied()
    kept = first.actions if first.exact else list(dict.fromkeys(first.finalists(SHOWN) + made))
    return first.only(kept).deepened(SECOND_LOOK)


class _Study:
    """An analysis, retold as findings."""

    def __init__(self, analysis: "engine.Analysis", made: Action | None = None) -> None:
        self.analysis, self.view, self.made = analysis, analysis.view, made
        self.outlooks = {action: analysis.outlook(action) for action in analysis.actions}

    def as_played(self, action: Action) -> Action:
        """Of a run of touching cards, the one that was played, or else that a person would play."""
        played = self.made and self.made in equals(self.view, action)
        return self.made if self.made and played else natural(self.view, action)

    def choice(self, action: Action) -> Choice[Action]:
        outlook, table = self.outlooks[action], self.view.table
        win = outlook.win if engine.near_end(table.rules, table.standing) else None
        return Choice(self.as_played(action), outlook.points, list(outlook.figures.items()), win)

    def advice(self, action: Action) -> Reason[Action]:
        """For `action`, against the best of those that are clearly worse, or else that seem so."""
        ranked = self.analysis.ranked()
        gains = {each: self.analysis.gain(action, each) for each in ranked if each != action}
        worse = [each for each, gain in gains.items() if gain.is_sure]
        worse += [each for each, gain in gains.items() if grade_of(gain.points) != Grade.GOOD]
        return self.reason(action, next(iter(worse), None), [e for e in gains if e not in worse])

    def reason(self, action: Action, over: Action | None, level: list[Action]) -> Reason[Action]:
        comparison, rival = None, over and self.as_played(over)
        if over:
            sure = self.analysis.gain(action, over).is_sure
            goal = self._decisive(action, over)
            comparison = Comparison(self.choice(action), self.choice(over), goal, sure)
        played, outlook = self.as_played(action), self.outlooks[action]
        if isinstance(action, Bid):
            facts = bid_facts(self.view, action.tricks, outlook)
        else:
            assert isinstance(action, Play)
            other = rival.card if isinstance(rival, Play) else None
            decisive = comparison and comparison.decisive
            facts = Tactics(self.view, action.card, other, outlook, decisive).facts()
        equal = tuple(map(self.as_played, level))
        return Reason(played, facts, comparison, equal, self.analysis.exact)

    def _decisive(self, action: Action, over: Action) -> Goal | None:
        ours, theirs = self.outlooks[action].worth, self.outlooks[over].worth
        gains = {goal: ours[goal] - theirs[goal] for goal in ours if goal in theirs}
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else None


def _no_choice(view: View) -> Reason[Action]:
    first, *others = legal_actions(view)
    return Reason(first, [Fact(Point.FORCED)], equals=tuple(others))


def _judge_blind(view: View) -> Verdict[Action]:
    blind, look = BlindNil(view.seat), Look(view.seat)
    hunches = {hunch.action: hunch for hunch in engine.instinct(view)}
    if not hunches[blind].sensible:
        loss = hunches[look].points - hunches[blind].points
        facts = [Fact(Point.LOOKING_IS_BETTER, figure=engine.BLIND_NIL_MADE)]
        return Verdict(blind, Reason(look, facts), (), loss, loss)
    point = Point.BLIND_IS_CLOSE if hunches[look].sensible else Point.BLIND_IS_BETTER
    return Verdict(blind, Reason(blind, [Fact(point, figure=engine.BLIND_NIL_MADE)]))
