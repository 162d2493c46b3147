"""Hints and grades come from a seat's view alone, and are the same on every run."""

from collections.abc import Sequence
from math import inf

from spades_cli import engine
from spades_cli.coach.findings import Grade, Hint, Reason, Verdict, grade_of
from spades_cli.coach.reasons import Study
from spades_cli.game.actions import Action, Pass
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.table import View
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.techniques.holdings import has_choice, lowest_equal
from spades_cli.techniques.playbook import by_the_playbook, tips
from spades_cli.techniques.slips import find_slip

FIRST_LOOK, SECOND_LOOK = 40, 216  # layouts
LOOKS = (900, 1800, 1800)  # layouts times tricks left, while a grade is in doubt
SHOWN, TIPS_TRIED = 3, 2


def hint(view: View) -> Hint:
    """Return the best few moves for the seat to move, and the reason for the first."""
    first = _first_look(view, [], 1)
    kept = [*first.contenders(SHOWN, by=-inf), *_contenders(first, first.ranked()[0])]
    analysis = first if first.exact else first.only(kept).deepened(SECOND_LOOK)
    if view.face_down:
        return Hint([], _blind_reason(analysis))
    study = Study(analysis)
    advised = study.advised()
    reason = study.advice(advised) if has_choice(view) else _no_choice(view)
    return Hint([study.choice(action) for action in study.led_by(advised)[:SHOWN]], reason)


def advised(view: View) -> Action:
    """Return the move that `hint` would advise."""
    return (hint(view).reason if has_choice(view) else _no_choice(view)).action


def judge(view: View, action: Action) -> Verdict[Action]:
    """Return what a legal action cost, given what the seat could know."""
    if view.face_down:
        return _judge_blind(view, action)
    if not has_choice(view):
        return Verdict(action, _no_choice(view))
    if isinstance(action, Pass):
        action = Pass(action.seat, view.table.rules.deck.sorted(action.cards))
    made = lowest_equal(view, action)
    analysis = weighed(view, made)
    best = analysis.ranked()[0]
    study = Study(analysis, action)
    # The playbook's move stands for the best, unless the best alone shows up the error.
    better = study.advised(best)
    if not _is_error(analysis.gain(better, made)):
        better = best
    loss = analysis.gain(better, made)
    shortfall, par = _shortfalls(analysis, made)
    if not loss.is_sure or (study.is_playbook(made) and grade_of(loss.points) == Grade.GOOD):
        shown = tuple(map(study.choice, study.led_by(made)[:SHOWN]))
        return Verdict(action, study.approval(made), shown, shortfall=shortfall, par=par)
    choices = study.choice(better), study.choice(made)
    points_lost = max(0, choices[0].points - choices[1].points)
    reason = study.reason(better, made)
    slip = None if grade_of(loss.points) == Grade.GOOD else find_slip(view, action)
    return Verdict(action, reason, choices, loss.points, points_lost, slip, shortfall, par)


def _shortfalls(analysis: "engine.Analysis", made: Action) -> tuple[float, float]:
    """Return how far this move falls short of the best, and how far the playbook's does."""
    best, book = analysis.ranked()[0], _playbook_moves(analysis.view)[0]
    return max(0, analysis.gain(best, made).points), max(0, analysis.gain(best, book).points)


def _playbook_moves(view: View) -> list[Action]:
    return list(dict.fromkeys(lowest_equal(view, tip.action) for tip in tips(view)))


def _contenders(analysis: "engine.Analysis", best: Action) -> list[Action]:
    """Return the playbook's move, and other techniques' moves that may yet prove best."""
    first, *others = (each for each in _playbook_moves(analysis.view) if each in analysis.actions)
    hopeful = [each for each in others if not analysis.gain(best, each).is_sure]
    return [first, *hopeful[:TIPS_TRIED]]


def _first_look(view: View, made: Sequence[Action], budget: int) -> "engine.Analysis":
    actions = list(dict.fromkeys([*engine.candidates(view), *_playbook_moves(view), *made]))
    seed = keyed_random("coach", budget, write_position(view))
    return engine.analyse(view, budget * FIRST_LOOK, actions, seed)


def weighed(view: View, made: Action, budget: int = 1) -> "engine.Analysis":
    """Search the position until the move's grade is clear, or the budget of layouts runs out."""
    analysis = _first_look(view, [made], budget)
    for look in LOOKS:
        rivals = analysis.contenders(SHOWN)
        loss = max(analysis.gain(each, made).at_most for each in rivals)
        least = analysis.gain(rivals[0], made).at_least
        if analysis.exact or (look != LOOKS[0] and grade_of(least) == grade_of(loss)):
            break
        kept = [*rivals, *_contenders(analysis, rivals[0]), made]
        analysis = analysis.only(kept).deepened(budget * look // view.table.tricks_left)
    return analysis


def _is_error(loss: "engine.Gain") -> bool:
    return loss.is_sure and grade_of(loss.points) != Grade.GOOD


def _no_choice(view: View) -> Reason[Action]:
    action = by_the_playbook(view).action
    others = tuple(each for each in legal_actions(view) if each != action)
    return Reason(action, equals=others, forced=True)


def _blind_reason(analysis: "engine.Analysis") -> Reason[Action]:
    tip, ranked = by_the_playbook(analysis.view), analysis.ranked()
    good = [each for each in ranked if not _is_error(analysis.gain(ranked[0], each))]
    if tip.action not in good:
        return Reason(good[0], exception_to=tip.technique, by_the_score=True)
    others = tuple(each for each in good if each != tip.action)[:1]
    return Reason(tip.action, tip.technique, equals=others, by_the_score=True)


def _judge_blind(view: View, action: Action) -> Verdict[Action]:
    analysis = weighed(view, action)
    gain = analysis.gain(analysis.ranked()[0], action)
    loss = gain.points if _is_error(gain) else 0
    return Verdict(
        action, _blind_reason(analysis), (), loss, loss, None, *_shortfalls(analysis, action)
    )
