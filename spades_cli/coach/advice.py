"""Hints and grades. Both come from a seat's view alone, and are the same on every run."""

from collections.abc import Sequence

from spades_cli import engine
from spades_cli.coach.findings import Grade, Hint, Reason, Verdict, grade_of
from spades_cli.coach.study import Study
from spades_cli.game.actions import Action, Pass
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.table import View
from spades_cli.records.positions import write_position
from spades_cli.techniques.book import by_the_book, tips
from spades_cli.techniques.holdings import has_choice, standing_for
from spades_cli.techniques.slips import slip_in

FIRST_LOOK, SECOND_LOOK = 40, 216  # layouts
RECOUNTS = (192, 384)  # fresh layouts, on which a suspected error is measured
SHOWN, BIDS_TRIED, TIPS_TRIED = 3, 4, 2


def hint(view: View) -> Hint:
    if view.face_down:
        return Hint([], _blind_reason(view))
    study = Study(_analysed(view, []))
    advised = study.advised()
    reason = study.advice(advised) if has_choice(view) else _no_choice(view)
    return Hint([study.choice(action) for action in study.led_by(advised)[:SHOWN]], reason)


def advised(view: View) -> Action:
    """What `hint` would say to do."""
    return (hint(view).reason if has_choice(view) else _no_choice(view)).action


def judge(view: View, action: Action) -> Verdict[Action]:
    """What a legal action cost, given what the seat could know."""
    if view.face_down:
        return _judge_blind(view, action)
    if not has_choice(view):
        return Verdict(action, _no_choice(view))
    if isinstance(action, Pass):
        action = Pass(action.seat, view.table.rules.deck.sorted(action.cards))
    made = standing_for(view, action)
    analysis = _analysed(view, [made])
    if analysis.is_dominated(made):
        # A card that can only lose is not excused by a guess at where the others lie.
        analysis = max(
            analysis, analysis.evenly(), key=lambda a: a.gain(a.ranked()[0], made).points
        )
    best = analysis.ranked()[0]
    if not analysis.gain(best, made).is_trifle and not analysis.exact:
        analysis = _recounted(analysis, best, made)
    study = Study(analysis, action)
    # The book's move stands for the best, unless the best alone shows up the error.
    better = study.advised(best)
    if not analysis.gain(better, made).is_sure:
        better = best
    loss = analysis.gain(better, made)
    if not loss.is_sure or (study.is_book(made) and grade_of(loss.points) == Grade.GOOD):
        return Verdict(
            action, study.approval(made), tuple(map(study.choice, study.led_by(made)[:SHOWN]))
        )
    choices = study.choice(better), study.choice(made)
    points_lost = max(0, choices[0].points - choices[1].points)
    reason = study.reason(better, made)
    slip = None if grade_of(loss.points) == Grade.GOOD else slip_in(view, action)
    return Verdict(action, reason, choices, loss.points, points_lost, slip)


def _book_moves(view: View) -> list[Action]:
    return list(dict.fromkeys(standing_for(view, tip.action) for tip in tips(view)))


def _contenders(analysis: "engine.Analysis", best: Action) -> list[Action]:
    """The book's own move, and the other techniques' that are still in the running."""
    first, *others = (each for each in _book_moves(analysis.view) if each in analysis.actions)
    hopeful = [each for each in others if not analysis.gain(best, each).is_sure]
    return [first, *hopeful[:TIPS_TRIED]]


def _analysed(view: View, made: Sequence[Action]) -> "engine.Analysis":
    liked = [hunch.action for hunch in engine.instinct(view)]
    liked = liked[:BIDS_TRIED] if view.table.bidding else liked
    actions = list(dict.fromkeys([*liked, *_book_moves(view), *made]))
    seed = keyed_random("coach", write_position(view))
    first = engine.analyse(view, FIRST_LOOK, actions, seed).steadied()
    if first.exact:
        return first
    kept = [*first.finalists(SHOWN), *_contenders(first, first.ranked()[0]), *made]
    return first.only(list(dict.fromkeys(kept))).deepened(SECOND_LOOK)


def _recounted(analysis: "engine.Analysis", best: Action, made: Action) -> "engine.Analysis":
    """The best of several noisy figures flatters itself, so it is measured afresh."""
    actions = dict.fromkeys([best, *_contenders(analysis, best), made])
    analysis = analysis.only(list(actions)).afresh(RECOUNTS[0])
    loss = analysis.gain(best, made)
    in_doubt = grade_of(loss.at_least) != grade_of(loss.hoped)
    return analysis.deepened(RECOUNTS[1]) if in_doubt else analysis


def _no_choice(view: View) -> Reason[Action]:
    action = by_the_book(view).action
    others = tuple(each for each in legal_actions(view) if each != action)
    return Reason(action, equals=others, forced=True)


def _blind_reason(view: View) -> Reason[Action]:
    tip = by_the_book(view)
    sensible = [hunch.action for hunch in engine.instinct(view) if hunch.sensible]
    if tip.action not in sensible:
        return Reason(sensible[0], exception_to=tip.technique, by_the_score=True)
    others = tuple(each for each in sensible if each != tip.action)[:1]
    return Reason(tip.action, tip.technique, equals=others, by_the_score=True)


def _judge_blind(view: View, action: Action) -> Verdict[Action]:
    reason, hunches = _blind_reason(view), {each.action: each for each in engine.instinct(view)}
    edge = max(each.points for each in hunches.values()) - hunches[action].points
    loss = 0 if hunches[action].sensible else edge
    return Verdict(action, reason, (), loss, loss)
