"""The stack of screens, the small screens on it, and what a context lets them reach."""

import re
import shlex

import pytest

from spades_cli.app.driver import Driver
from spades_cli.app.home import HomeScreen
from spades_cli.app.keywords import Keyword
from spades_cli.app.lesson import LessonScreen
from spades_cli.app.navigation import owners_context
from spades_cli.app.shared_table import seat_at, seat_on_a_page
from spades_cli.button import Button
from spades_cli.explain.topics import GUIDES, page_on, terms
from spades_cli.frontends.terminal.shell import worded
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat
from spades_cli.learn.rules_course import rules_course
from spades_cli.learn.strategy_course import strategy_course
from spades_cli.records.formats.hand_code import write_code
from spades_cli.records.presets import load_rules
from spades_cli.store.settings import load_settings
from tests.app.test_room import open_room
from tests.app.user import User, context, playing, text_of
from tests.support import EASY, EASY_FLAGS, SOUTH, begin, eventually, play_on, spades

pytestmark = pytest.mark.hasty_coach


def test_every_button_at_home_opens_a_screen_and_return_comes_back(log):
    user = User(HomeScreen(context(log)))
    (rules, match), others = (each.blocks for each in user.frame.panels)
    screens = set()
    for button in (rules, *others):
        assert button.works_here
        user.say(button.words)
        screens.add(type(user.screen))
        user.say("return")
        assert user.frame.title == "Home"
    assert len(screens - {HomeScreen}) == 1 + len(others)
    assert "Started new match 2" in user.say(match.words)  # The first is the daily deal.
    user.say("return")
    assert Keyword.RETURN not in user.driver.keywords()
    assert text_of(user.frame.panels[0]).startswith("Go on with your matchUs 0, them 0 · hand 1")


def test_a_row_of_the_history_replays_a_finished_match_and_resumes_an_unfinished_one(log):
    play_on(begin(log)), begin(log, 2)
    user = User(HomeScreen(context(log)))
    user.say("history")
    finished, unfinished = user.frame.panels[0].blocks[0].rows
    user.say(finished.words)
    assert user.frame.title == "Hand 1 · Match 1"
    assert "Resumed match 2" in user.say("return", unfinished.words)


def test_the_statistics_review_pending_hands_when_asked(careless, log):
    user = User(HomeScreen(context(log)))
    user.say("stats")
    (review,) = (each for each in user.frame.panels[1].blocks if isinstance(each, Button))
    user.send(review.words)
    user.driver.work()  # One step judges one move, so that keys are heard between them.
    assert user.look().frame.progress == (0, 1)
    assert "pending" not in text_of(user.wait().frame.panels)
    user.say("return")
    assert user.frame.title == "Home"


def test_a_match_keeps_its_notes_and_waits_while_another_screen_is_open(log):
    user = User(playing(session := begin(log, 4)))
    user.send("3")
    seq = session.timeline.seq
    user.say("home", "stats")
    assert session.timeline.seq == seq
    user.say("return", "return")
    assert (text_of(user.frame.notes).count("You bid 3"), user.prompt) == (1, "Your card.")


def test_a_second_tap_on_a_screen_that_has_gone_does_nothing(log):
    user = User(playing(begin(log)))
    user.say("new")
    for _ in range(2):
        user.driver.handle("setup start", user.frame.stamp)
    stale = user.frame.stamp
    assert (log.ids(), "moved on" in text_of(user.look().said)) == ([2, 1], False)
    user.driver.handle("resign", stale)
    assert user.look().frame.mistimed


def test_in_line_mode_a_script_goes_on_at_the_table_after_the_settings_or_the_setup(log):
    typed = "settings\nsettings pace slow\nsetup\nsetup target 300\n3\nsetup start"
    spades("play", "--seed", 4, *EASY_FLAGS, typed=typed)
    assert (log.timeline(1).match.table.bids[SOUTH], load_settings()["pace"]) == (3, "slow")
    assert log.timeline(2).start.rules.target == 300


def test_the_first_lessons_frame_does_not_give_its_answer_away(log):
    scene = User(LessonScreen(context(log))).frame.scene
    assert [each.won for each in scene.trick] == [False] * 4
    assert (scene.last_trick, scene.scores, scene.needs) == ([], [], "")
    assert {(each.to_move, each.status, each.remark) for each in scene.players} == {(False, "", "")}
    assert "won" not in str(scene.described)


def test_a_guest_is_offered_no_button_that_leads_away_from_the_table(log):
    room = open_room(log)
    assert "See it played" not in User(seat_on_a_page(room, Seat.N)).send("explain trump")
    assert "See it played" in User(playing(begin(log))).send("explain trump")


def test_a_page_can_name_no_file_and_cannot_end_the_program(log, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    spades("export", "first-hand", "-o", "hand.toml")
    user = User(HomeScreen(owners_context(dict(EASY), at_terminal=False, log=log)))
    assert "no match or bundled hand" in user.say("replay hand.toml")
    assert "not for here" in user.say("quit")
    user.say("analyse", "AK73.K4.Q952.J86", "west", "3", "save")
    assert ([path.name for path in tmp_path.glob("*.toml")], user.frame.done) == (
        ["hand.toml"],
        False,
    )


def test_the_computers_wait_until_a_hands_score_has_been_read(log):
    session = play_on(begin(log, 4), 13)
    driver, frames = Driver(playing(session)), []
    with driver.running(frames.append):
        driver.send("auto", driver.frame().stamp)
        eventually(lambda: "Score for hand 1" in text_of([each.messages for each in frames]))
        driver.send("last", frames[-1].stamp)
        eventually(lambda: frames[-1].answered == "last")
        assert session.match.number == 1
        driver.hold(False)
        assert driver.wait_until_asked()
    assert session.match.number == 2


def test_a_long_hand_code_can_be_replayed(log):
    session = play_on(begin(log, rules=load_rules("kitchen", ["hand_limit=1"])))
    code = write_code(session.timeline.record(SOUTH))
    user = User(HomeScreen(context(log)))
    user.say(f"replay {code}")
    assert (len(code) > 200, user.frame.title) == (True, "Hand 1 · A shared hand")


def test_a_host_in_the_settings_sees_a_vote_and_answers_only_the_one_on_show(log):
    room = open_room(log)
    host, guest = User(seat_at(context(), room, room.owner)), User(seat_on_a_page(room, Seat.N))
    host.send("settings")
    guest.send("3"), guest.send("undo")
    assert "wants to take back 1 move" in host.look().prompt
    guest.send("no"), guest.send("resign")
    assert "moved on" in host.send("yes")
    host.send("no")
    assert (room.proposal, room.session.match.over) == (None, False)


def test_a_guests_name_is_never_read_as_markup(log):
    room, name = open_room(log), "`Al` K♥"
    host, guest = (User(seat_on_a_page(room, seat)) for seat in (SOUTH, Seat.N))
    room.give_name(Seat.N, name)
    guest.look().send("resign")
    assert name in host.look().prompt
    assert text_of(host.frame.notes).count(name) == 3
    assert name in host.send("seats")


def test_the_greeting_comes_before_the_notes_on_a_hand_under_way(log):
    user = User(playing(play_on(begin(log), 2)))
    assert text_of(user.frame.notes).startswith("Resumed match 1")


def buttons():
    pages = [page_on(topic, STANDARD) for topic in (*GUIDES, "trump", "trump-low", *terms())]
    found = [page.button for page in pages]
    for course in (rules_course(), strategy_course()):
        found += [*course.summary, *course.graduation]
    found += [Button("", words) for words in ("history all", "stats review", "themes", "match 1")]
    return sorted(
        {each.words for each in found if isinstance(each, Button)} | {"settings felt red"}
    )


@pytest.mark.parametrize("words", buttons())
def test_a_button_works_both_as_words_and_as_the_command_that_a_terminal_prints(log, words):
    user = User(playing(begin(log)))
    user.say("home")
    assert not re.search("nothing here|not for here|There is no", user.say(words))
    _, *arguments = shlex.split(worded(Button("", words)).split("`")[1])
    assert spades(*arguments).code == 0
