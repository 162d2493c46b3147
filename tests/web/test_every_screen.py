"""Each screen's main job, in Chromium: at three sizes, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from spades_cli.game.seats import Seat
from spades_cli.records.hand_files import read_file
from spades_cli.store.practice import DRILL, LESSON, attempts
from spades_cli.store.settings import load_settings, save_setting
from tests.support import act, begin, play_on, spades
from tests.web.browser import LAPTOP, PHONE, SIDEWAYS, Screen

pytestmark = [pytest.mark.slow, pytest.mark.hasty_coach]
DEVICES = {"phone": PHONE, "sideways": SIDEWAYS, "laptop": LAPTOP}


@pytest.fixture(params=[f"{size}, {how}" for size in DEVICES for how in ("touch", "keys")])
def visit(request, browser, tables):
    size, how = request.param.split(", ")
    for key in ("level", "partner"):
        save_setting(key, "easy")

    def opened():
        link = tables.web("--bind", "127.0.0.1", "--port", 0).link
        return Screen(browser, link, DEVICES[size], by_keys=how == "keys", reduced_motion="reduce")

    return opened


def test_a_newcomer_learns_plays_and_asks(visit, log):
    you = visit()
    you.check()
    you.say("learn rules")
    you.shows("Welcome to Spades", "#sheet")
    you.close_sheet()
    you.say("west")
    you.shows("Try again", "#reply")
    you.check()
    you.say("north", "next")
    you.shows("Lesson 2", "#heading")
    assert [each.right for each in attempts(log, LESSON)] == [False, True]

    you.choose("home")
    you.say("courses")
    you.shows("1 of 12 lessons done")
    you.say("explain")
    you.check()
    you.write("Ask a question", "who leads first")
    you.shows("Leading a trick", "#sheet-title")
    you.press("#sheet-back")
    you.shows("Rules and techniques", "#sheet-title")
    you.close_sheet()

    you.press("#back")
    you.say("setup", "setup rules quick")
    you.press('summary:text("Choose the cards")')
    you.write("Seed", "4")
    you.check()
    you.say("setup start")
    you.shows("North, opposite, is your partner")
    you.check()
    you.say("3")
    you.shows("Your card", "#prompt")
    you.say("hint")
    you.shows("Hint")
    assert len(you.trick()) == 2
    you.check()
    you.move()
    timeline = log.timeline(1)
    assert (timeline.start.preset, len(timeline.match.hands[Seat.S])) == ("quick", 12)

    you.press("#open-menu")
    you.check()
    you.say("settings", "settings felt light", "settings cards four-colour")
    you.check()
    assert (load_settings()["felt"], you("body").get_attribute("data-felt")) == ("light", "light")

    you.choose("home")
    you.say("analyse", "pick AS", "pick KS")
    you.check()
    you.write("Or type them", "73.K4.Q952.J86")
    you.say("South", "3", "3", "3", "4")
    you.check()
    you.say("pick 2H", "pick 3H", "pick AH", "hint")
    you.shows("4♥")


def test_a_player_reviews_a_match_solves_a_puzzle_and_sees_their_progress(visit, log):
    session = begin(log, 2)
    session.commit(act(0))
    play_on(session, 13 + 14 + 13)
    spades("stats", "--review")
    save_setting("auto_review", "off")
    you = visit()
    you.say("match")
    you.move()
    you.shows("Score for hand 3")
    assert len(you.trick()) == 4
    you.check()
    you.choose("score")
    you.shows("nil", "#sheet")
    you.check()
    you.close_sheet()

    you.press("#back")
    you.say("history")
    you.check()
    you.say("details 1")
    you.check()
    you.say("download")
    with you.page.expect_download() as download:
        you.press("a[download]")
    assert read_file(download.value.path()).deals[1].end.standing == log.timeline(1).match.standing
    you.close_sheet()
    you.say("review 1")
    you.shows("One thing to learn", "#sheet")
    you.check()
    you.say("error")
    you.check()
    you.say("error")
    you.press(".played button:has(.mark)")
    you.check()
    you.say("retry")
    you.shows("Find a better move")
    you.press("#back")
    you.press('#moves button:has-text("Trick 2")')
    you.press("#hand button")
    expect(you("#reply .panel, #panels :text('What if')")).to_be_visible()

    you.choose("home")
    you.say("stats")
    expect(you(".chart")).to_have_count(2)
    you.check()
    you.press("#back")
    you.say("themes")
    you.press('summary:text("Trumping")')
    you.check()
    you.say("drill trump-low")
    you.check()
    you.move()
    you.shows("Trump low")
    assert len(attempts(log, DRILL)) == 1
