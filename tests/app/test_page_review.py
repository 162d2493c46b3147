"""A review on a page, with the coach at its full strength so that it finds the errors."""

from tests.app.test_page_screens import at_home
from tests.support import act, begin, play_on


def test_a_review_marks_an_error_on_the_felt_and_a_tap_on_it_offers_another_try(log):
    session = begin(log, 2)
    session.commit(act(0))
    play_on(session, 13 + 14 + 13)
    (user := at_home(log)).say("review 1", "error")
    for _ in range(3):  # to pass over the errors in bidding
        if not user.frame.scene.trick:
            user.say("error")
    (error,) = (each for each in user.frame.scene.trick if each.mark)
    assert error.player == 0
    user.say("next trick")
    assert "Try again" in user.say(error.words)
    user.say("retry")
    assert error.card.code in [card.code for card in user.frame.scene.players[0].cards]
