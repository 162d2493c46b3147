"""This module analyses a position, advises a move, and judges the move that a player made.

Hints, grades and remarks all start from the same analysis, so they agree. The analysis uses only
what the player can see, and is the same on every run.
"""

from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from spades_cli import engine
from spades_cli.coach.findings import Grade, Hint, Reason, Verdict, grade_of
from spades_cli.coach.reasons import ReasonFinder, is_error
from spades_cli.coach.shortlist import SHOWN, Shortlist, playbook_moves, shortlist
from spades_cli.game.actions import Action, BlindBid, BlindNil, Pass
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.table import View
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.techniques.equal_cards import has_choice, lowest_equal
from spades_cli.techniques.playbook import by_the_playbook
from spades_cli.techniques.slips import find_slip

FIRST_LOOK = 112  # layouts
SECOND_LOOK = 1800  # layouts times tricks left, if the advice is then in doubt
DOUBT = 7  # points by which another move may yet beat the advised one, for that to be so
CLOSER_LOOKS = (1200, 1800, 3600, 3600, 3600)  # layouts times tricks left, until a grade settles
POSITIONS_KEPT = 32


class Opinion(NamedTuple):
    """An opinion pairs the simulated results of a position's best few moves with the hint."""

    analysis: "engine.Analysis"
    hint: Hint
    shortlist: Shortlist
    """These are the moves that were simulated, and what the networks alone say of the position."""


class _Slot:
    """This is a cache entry for the coach's analysis of one position, with a lock.

    If two threads ask about the position at once, the second waits for the first one's answer.
    """

    def __init__(self) -> None:
        self.lock = Lock()
        self.opinion: Opinion | None = None


@lru_cache(maxsize=POSITIONS_KEPT)
def _slot_for(view: View) -> _Slot:
    return _Slot()


def opinion_on(view: View) -> Opinion:
    """Return the coach's analysis and hint for a position. Recent positions are remembered."""
    slot = _slot_for(view)
    with slot.lock:
        slot.opinion = slot.opinion or form_opinion(view)
        return slot.opinion


def form_opinion(view: View) -> Opinion:
    """Work out the coach's analysis and hint for a position.

    The networks pick the moves that are worth a search, which are simulated on random deals of the
    cards that the player cannot see. More deals follow if the advice could be an error. No later
    grade may call it one, so that has to be settled here.
    """
    listed = shortlist(view)
    seed = keyed_random("coach", 1, write_position(view))
    analysis = engine.analyse(view, FIRST_LOOK, listed.moves, seed)
    if not view.face_down and _is_in_doubt(analysis):
        analysis = analysis.deepened(SECOND_LOOK // view.table.tricks_left)
    return Opinion(analysis, hint_from(analysis), listed)


def _is_in_doubt(analysis: "engine.Analysis") -> bool:
    advised = ReasonFinder(analysis).advised
    return any(analysis.gain(each, advised).at_most >= DOUBT for each in analysis.sound)


def hint_from(analysis: "engine.Analysis") -> Hint:
    """Return the best few moves of an analysed position, and the reason for the first."""
    view = analysis.view
    if view.face_down:
        return Hint([], _blind_reason(analysis))
    reasons = ReasonFinder(analysis)
    reason = reasons.advice(reasons.advised) if has_choice(view) else _no_choice(view)
    return Hint(list(map(reasons.choice, reasons.led_by(reasons.advised)[:SHOWN])), reason)


def hint(view: View) -> Hint:
    """Return the best few moves for the player whose turn it is, and the reason for the first."""
    return opinion_on(view).hint


def guesses_at(view: View) -> list["engine.Playout"]:
    """Return the simulated hands that the coach used to analyse a position.

    Each has one possible deal of the cards that the player cannot see.
    """
    analysis = opinion_on(view).analysis
    return analysis.playouts(analysis.actions[0])


def advised(view: View) -> Action:
    """Return the move that `hint` would advise."""
    return (hint(view).reason if has_choice(view) else _no_choice(view)).action


def judge(view: View, action: Action) -> Verdict[Action]:
    """Return the coach's verdict on a legal move, judged only by what the player could know.

    A move that the hint advises, or calls equally good, is never an error. Any other move may be
    simulated further to measure its cost, but that never changes the hint.
    """
    if not (view.face_down or has_choice(view)):
        return Verdict(action, _no_choice(view))
    if isinstance(action, Pass):
        action = Pass(action.seat, view.table.rules.deck.sorted(action.cards))
    analysis, advice, (_, club_move, worst_loss) = opinion_on(view)
    made, best = lowest_equal(view, action), analysis.ranked()[0]
    advised = lowest_equal(view, advice.reason.action)
    is_approved = made in (advised, *(lowest_equal(view, each) for each in advice.reason.equals))
    if not (is_approved or (made in analysis.actions and _is_clear(analysis.gain(best, made)))):
        analysis = closer_look(view, (best, advised, club_move, made))
    shortfall, par = (max(0, analysis.gain(best, each).points) for each in (made, club_move))
    verdict = Verdict(action, advice.reason, shortfall=shortfall, par=par, worst_loss=worst_loss)
    # The advised move stands for the best, unless the best alone shows up the error.
    better = advised if is_error(analysis.gain(advised, made)) else best
    loss = analysis.gain(better, made)
    if view.face_down:
        cost = loss.points if is_error(loss) and not is_approved else 0
        return verdict._replace(loss=cost, points_lost=cost)
    reasons = ReasonFinder(analysis, action, advised)
    is_minor = made == playbook_moves(view)[0] and grade_of(loss.points) == Grade.GOOD
    if is_approved or is_minor or not loss.is_sure:
        shown = tuple(map(reasons.choice, reasons.led_by(made)[:SHOWN]))
        is_the_hint = action == advice.reason.action
        reason = advice.reason if is_the_hint else reasons.approval(made)
        return verdict._replace(reason=reason, choices=shown)
    choices = reasons.choice(better), reasons.choice(made)
    return verdict._replace(
        reason=reasons.reason(better, made),
        choices=choices,
        loss=loss.points,
        points_lost=max(0, choices[0].points - choices[1].points),
        slip=None if grade_of(loss.points) == Grade.GOOD else find_slip(view, action),
    )


def closer_look(view: View, actions: tuple[Action, ...]) -> "engine.Analysis":
    """Simulate the played move and its rivals on new deals, to settle how bad the move was.

    More deals are added, up to a limit, while the move's grade is in doubt. The best move comes
    first in `actions`, and the played one last.
    """
    best, made = actions[0], actions[-1]
    first, *later = (look // view.table.tricks_left for look in CLOSER_LOOKS)
    seed = keyed_random("closer", write_position(view))
    analysis = engine.analyse(view, max(first, 2), list(dict.fromkeys(actions)), seed)
    analysis = analysis.pooled_with(opinion_on(view).analysis)
    for layouts in later:
        if not _is_settled(analysis.gain(best, made)):
            analysis = analysis.deepened(layouts)
    return analysis


def _is_clear(loss: "engine.Gain") -> bool:
    return grade_of(loss.at_least) == grade_of(loss.at_most)


def _is_settled(loss: "engine.Gain") -> bool:
    """Return whether more layouts are unlikely to change the grade that this loss is given.

    This asks less than `_is_clear` does, to keep the time for the losses that are hardest to grade.
    """
    low, high = grade_of(loss.points - loss.error), grade_of(loss.points + loss.error)
    return low == high and (low == Grade.GOOD or loss.is_sure)


def _no_choice(view: View) -> Reason[Action]:
    action = by_the_playbook(view).action
    others = tuple(each for each in legal_actions(view) if each != action)
    return Reason(action, equals=others, forced=True)


def _blind_reason(analysis: "engine.Analysis") -> Reason[Action]:
    tip, ranked = by_the_playbook(analysis.view), analysis.ranked()
    good = [each for each in ranked if not is_error(analysis.gain(ranked[0], each))]
    is_blind = (each for each in ranked if isinstance(each, BlindBid | BlindNil))
    reason = Reason(good[0], by_the_score=True)
    if tip.action in good:
        others = tuple(each for each in good if each != tip.action)[:1]
        reason = Reason(tip.action, tip.technique, equals=others, by_the_score=True)
    blind = (
        reason.action if isinstance(reason.action, BlindBid | BlindNil) else next(is_blind, None)
    )
    return reason._replace(blind=ReasonFinder(analysis).choice(blind) if blind else None)
