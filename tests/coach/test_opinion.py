"""The coach has one opinion of a position, and works it out while the person thinks."""

import pytest

from spades_cli import engine
from spades_cli.coach import advice
from spades_cli.coach.advice import hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.game.legality import legal_actions
from spades_cli.game.ruleset import STANDARD
from spades_cli.records.notation import spelled
from spades_cli.techniques.equal_cards import equals, has_choice
from tests.app.user import User, playing
from tests.benchmarks.teaching import a_step, contradictions
from tests.support import SOUTH, begin, eventually, play_on, random_hand


@pytest.mark.parametrize("number", range(-12, 0))
def test_the_advice_is_never_an_error_and_is_never_outscored(number):
    assert contradictions(number) == (False, False)


@pytest.mark.hasty_coach
@pytest.mark.parametrize("number", range(-40, 0))
def test_however_noisy_the_search_a_verdict_names_only_a_move_that_the_hint_approves(number):
    view = a_step("noise", number).before.mover
    reason = hint(view).reason
    approved = {a for each in (reason.action, *reason.equals) for a in equals(view, each)}
    for action in legal_actions(view)[:6]:
        verdict = judge(view, action)
        assert verdict.grade == Grade.GOOD or (action not in approved and verdict.best in approved)


@pytest.fixture
def searched(monkeypatch):
    """The positions of which an opinion has been formed, in order."""
    views, form_opinion = [], advice.form_opinion

    def noted(view):
        opinion = form_opinion(view)
        views.append(view)
        return opinion

    monkeypatch.setattr(advice, "form_opinion", noted)
    return views


@pytest.mark.hasty_coach
@pytest.mark.pondering
@pytest.mark.remarks
def test_a_position_is_searched_once_before_anyone_asks_and_that_is_no_aid(log, searched):
    user = User(playing(session := begin(log, 4), warn="on"))
    view, before = session.match.mover, user.frame
    eventually(lambda: searched)
    assert (user.look().frame.scene, user.frame.messages) == (before.scene, [])
    assert not log.timeline(1).helped
    user.send("hint"), user.send(str(spelled(hint(view).reason.action)))
    assert searched.count(view) == 1


@pytest.mark.hasty_coach
@pytest.mark.remarks
@pytest.mark.parametrize("teach", ["on", "off"])
def test_the_review_is_ready_when_the_hand_is(log, teach):
    user = User(playing(session := begin(log, 4), teach=teach))
    while session.match.number == 1:
        user.say(str(spelled(legal_actions(session.match.mover)[1 - session.match.table.playing])))

    def progress():
        return session.review(session.timeline.record(SOUTH), SOUTH).progress

    eventually(lambda: progress()[0] == progress()[1] > 5)


@pytest.mark.hasty_coach
@pytest.mark.remarks
def test_with_teaching_and_reviews_off_no_move_is_judged(log, searched):
    session = play_on(begin(log, 4), 1)
    assert has_choice(session.match.mover)
    User(playing(session, teach="off", auto_review="off")).say("8h")
    assert searched == []


def test_pooling_two_searches_keeps_every_layout_and_narrows_the_error():
    view = random_hand(STANDARD, 3, 8).mover
    moves = engine.candidates(view)[:2]
    one, other = (engine.analyse(view, 80, moves, seed) for seed in (1, 2))
    both = one.pooled_with(other)
    layouts = [len(each.playouts(moves[0])) for each in (one, other, both)]
    assert layouts[0] + layouts[1] == layouts[2]
    assert both.gain(*moves).error < max(one.gain(*moves).error, other.gain(*moves).error)
    assert one.pooled_with(other.only(moves[:1])) is one
