"""The screens as a page gets them: what to tap, what stays in sight, and where they reopen."""

import re
import sqlite3
from threading import Event

import pytest

from spades_cli.app.driver import Driver
from spades_cli.app.home import HomeScreen
from spades_cli.app.play.session import Session
from spades_cli.errors import SpadesError
from spades_cli.game.events import Aided
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level
from spades_cli.game.seats import Seat
from spades_cli.learn.rules_course import rules_course
from spades_cli.present.panels import Copyable, Download, Form
from spades_cli.records.formats.hand_code import write_code
from spades_cli.records.person_name import checked_name
from spades_cli.records.rule_options import rule_set
from spades_cli.store.settings import load_settings
from tests.app.test_room import open_room, page_at
from tests.app.user import User, context, text_of
from tests.records.test_pbn import DEAL
from tests.support import SOUTH, act, begin, eventually, play_on, spades

pytestmark = pytest.mark.hasty_coach
HAND = "AK73.K4.Q952.J86"


def at_home(log, **settings):
    return User(HomeScreen(context(log, **settings)._replace(at_terminal=False)))


def blocks(panels, kind):
    return [block for panel in panels for block in panel.blocks if isinstance(block, kind)]


def test_a_first_visit_offers_the_rules_and_the_first_hand_says_what_a_bid_is(log):
    user = at_home(log)
    assert user.frame.panels[0].blocks[0].words == "learn rules"
    user.say("match")
    assert re.match(r"North, opposite, is your partner\. A bid is", text_of(user.frame.panels))
    play_on(user.screen.session, 14)
    user.say("setup start")
    assert (log.ids(), user.frame.panels) == ([2, 1], [])


def test_the_last_trick_and_the_score_stay_until_the_user_goes_on(log):
    play_on(begin(log, 4), 13)
    (user := at_home(log)).say("match", "auto")
    for words in ("score", "why AS"):
        user.say(words)
        assert (len(user.frame.scene.trick), user.frame.scene.trick_stays) == (4, None)
        assert user.frame.panels[-1].title == "Score for hand 1"
    (user := at_home(log)).say("match")  # as after a restart
    assert (len(user.frame.scene.trick), user.frame.panels[0].title) == (4, "Score for hand 1")
    assert (log.timeline(1).match.number, user.answers) == (1, ["next hand"])
    user.say("next hand")
    assert (user.frame.title, user.frame.panels) == ("Hand 2 · to 500", [])


def test_at_a_shared_table_each_page_looks_at_the_score_for_as_long_as_it_likes(log):
    room = open_room(log)
    room.give_name(SOUTH, "Sam")
    play_on(room.session, 27)
    north, south = page_at(room, Seat.N), page_at(room, SOUTH)
    play_on(room.session, 1)
    assert south.look().prompt == "The table is waiting for you."
    north.look().send("next hand")
    assert [len(each.look().frame.scene.players[0].cards) for each in (north, south)] == [13, 0]


def test_the_score_sheet_marks_a_blind_nil_and_a_hands_score_is_no_match_score(log):
    session = begin(log, 4, rule_set({"blind_nil_behind": 0}), Standing((60, 0)))
    session.commit(act("blind nil"))
    play_on(session, 12)
    (user := at_home(log)).say("match", "auto")
    score = log.timeline(1).match.standing.score[0]
    assert f"Us: {score - 60:+}, now {score}, " in text_of(user.frame.panels)
    assert "+blind nil" in user.say("score")


def test_nothing_on_a_page_asks_for_typing(log):
    user, shown = at_home(log), []
    user.say("learn rules")
    for _ in rules_course().exercises[1:]:
        shown += [user.frame.prompt, user.frame.panels, user.said]
        user.say("skip")
    for words in ("lessons", "explain", "explain all", "themes", "drill", "history", "setup"):
        user.say(words)
        shown += [user.frame.prompt, user.frame.panels, user.said]
    assert re.findall(r"(?i).{20}\b(?:type|enter|explain \w+-)\b.{20}", text_of(shown)) == []


def test_a_command_in_a_hint_is_a_link_but_on_a_rules_page_it_is_only_named(log):
    (user := at_home(log)).say("match", "hint")
    assert [(s.text, s.words) for s in user.frame.panels[0].blocks[-1].prose if s.words] == [
        ("Figures", "figures")
    ]
    user.say("explain resign")
    first, *_ = user.said[0].blocks[0].prose
    assert (first.text, first.words) == ("Resign", "")


MIDDLE = [
    *("analyse", "middle", "pick AS", "pick 2H", "middle marking out"),
    *(f"pick {card}" for card in ("KS", "3H", "4H", "5H", "6C")),
    *("middle marking played", "pick AH", "middle void west s", "middle took north 11"),
]


@pytest.mark.parametrize(
    "way",
    [
        ["match 2"],
        ["match 2", "settings"],
        ["match 1", "review", "trick 3", "next"],
        ["history all", "details 1", "review 1", "seat west", "30"],
        ["replay tenth-bag", "17"],
        ["courses", "learn strategy", "chapter 2", "skip"],
        ["setup", "setup preset jokers", "setup target 425", "setup partner hard", "setup seed 7"],
        ["analyse", "with rules casual", "with our score -40", "pick AS", "pick 2H"],
        ["analyse", HAND, "west", "3", "nil", "4", "3", "pick 2H"],
        MIDDLE,
        [*MIDDLE, "middle ask"],
        ["match 3", "setup", "setup target 200", "setup level hard"],
        ["history", "import", "with jokers"],
        ["stats"],
        ["themes", "drill bags"],
        ["drill", "skip", "skip", "skip"],
        ["drill whole hands", "skip", "play"],
    ],
    ids=" ".join,
)
def test_a_restart_returns_to_the_same_place_and_changes_nothing(log, way):
    play_on(begin(log), 15), begin(log, 2), begin(log, rules=rule_set({"target": 300}))
    before, after = at_home(log), at_home(log)
    for words in way:
        assert before.driver.handle(words), text_of(before.look().said)
        before.wait()
    changes = log.db.conn.total_changes
    after.driver.go_to(before.driver.stack.place())
    was, now = before.frame, after.wait().frame
    assert (now.title, now.scene, now.prompt, now.depth) == (
        was.title,
        was.scene,
        was.prompt,
        was.depth,
    )
    assert now.scene or now.panels == was.panels
    assert log.db.conn.total_changes == changes


def test_a_place_that_has_gone_is_not_taken_for_a_move(log):
    begin(log, 4)
    (user := at_home(log)).driver.go_to(["match 1", "review 9", "3"])
    assert (user.look().frame.depth, log.timeline(1).match.table.bids[SOUTH]) == (1, None)


def test_home_stays_at_the_bottom_however_one_gets_about(log):
    (user := at_home(log)).say("courses", "learn rules", "match")
    assert user.frame.depth == 1
    user.say("settings", "home")
    assert (user.frame.depth, user.frame.is_home) == (0, True)


def test_the_middle_of_a_hand_gets_the_advice_that_the_command_gives(log):
    (user := at_home(log)).say(*MIDDLE, "middle took north 10")
    assert "you hold 3 cards, not 2" in user.say("middle ask")
    user.say("middle took north 11", "middle ask")
    told = ("--bids", "3 3 3 3", "--taken", "0 0 11 0", "--out", "K.543..6", "--plays", "AH")
    assert spades("analyse", "A.2..", *told, "--json").json["best"] == "2H"
    assert "2♥ is the only legal move" in text_of(user.frame.panels)


def test_a_new_match_takes_a_seed_or_a_deal_but_no_path(log, tmp_path):
    (path := tmp_path / "deal.pbn").write_text(f'[Deal "{DEAL}"]')
    (user := at_home(log)).say("setup")
    assert not user.driver.handle(f"setup deal {path}")
    assert not user.driver.handle(f"setup rules {path}")
    user.say(f"setup deal {DEAL}", "setup seed 12", "setup start")
    spades("play", "--deal", DEAL)
    one, other = log.timeline(1), log.timeline(2)
    assert (one.start.seed, one.start.origin, one.deals[1]) == (12, "chosen", other.deals[1])


def test_a_match_is_saved_shared_archived_and_imported_again(log):
    session = play_on(begin(log, rules=rule_set({"hand_limit": 1})))
    (user := at_home(log)).say("history", "details 1", "download")
    (file,) = blocks(user.said, Download)
    assert file.text == spades("export", 1).out
    user.say("archive", "return")
    assert "Match 1" not in text_of(user.frame.panels)
    user.say("replay 1", "code")
    assert blocks(user.said, Copyable)[0].text == write_code(session.timeline.record(SOUTH))
    assert "Imported as match 2" in user.say(f"import {blocks(user.said, Copyable)[0].text}")
    for encoding in ("utf-8-sig", "utf-16"):
        user.say("import")
        user.driver.send_file("hands.txt", file.text.replace("\n", "\r\n").encode(encoding))
        user.driver.inbox.popleft()()
        user.look()
    assert [log.timeline(n).match.standing for n in (2, 3, 4)] == [session.match.standing] * 3


def test_a_replay_rewinds_or_reveals_the_users_own_match(log):
    play_on(begin(log, 4), 3)
    (user := at_home(log)).say("replay 1", "6")
    assert [len(each.cards) for each in user.frame.scene.players[1:]] == [0, 0, 0]
    user.say("reveal")
    assert all(each.cards for each in user.frame.scene.players)
    assert Aided("reveal", SOUTH) in log.timeline(1).notices.values()
    user.say("rewind here")
    assert (log.timeline(1).match.table.moves_made, user.prompt) == (6, "Your card.")


def test_a_reveal_in_a_review_does_not_cost_the_next_move(log):
    play_on(begin(log, 4), 14)
    (user := at_home(log)).say("match", "review", "hand 2", "reveal", "return")
    assert "You bid" in user.say("auto")


def test_a_restart_begins_a_scratch_line_again(log):
    play_on(begin(log), 14)
    (before := at_home(log)).say("replay 1", "bid 7", "auto")
    (after := at_home(log)).driver.go_to(before.driver.stack.place())
    assert (after.wait().frame.depth, after.frame.scene.players[0].status) == (2, "0 of 7")


def test_a_failure_names_no_folder_on_a_page(log, home):
    (user := at_home(log)).say("match")
    log.wait_at_most(0)
    with sqlite3.connect(log.path, isolation_level=None) as other:
        other.execute("BEGIN IMMEDIATE")
        assert user.send("3").startswith("Cannot use the log spades.db: another program")
    other.close()
    (home / "settings.toml").write_text("felt = ")
    assert user.send("settings pace slow").startswith("settings.toml: This is not valid")


def test_the_user_is_answered_while_a_computer_thinks(log, monkeypatch):
    is_thinking, may_move, next_command = Event(), Event(), Session.next_command

    def slowly(session):
        is_thinking.set()
        assert may_move.wait(60)
        return next_command(session)

    begin(log, 4)
    (user := at_home(log)).say("match")
    monkeypatch.setattr(Session, "next_command", slowly)
    driver, frames = Driver(user.screen), []
    with driver.running(frames.append):
        driver.send("3", driver.frame().stamp)
        assert is_thinking.wait(60)
        driver.send("score", "")
        eventually(lambda: frames and frames[-1].answered == "score")
        assert frames[-1].busy
        may_move.set()
        eventually(lambda: frames[-1].your_turn)


# With friends


def test_the_notes_call_people_by_name(log):
    room = open_room(log)
    south = page_at(room, SOUTH)
    assert blocks(south.frame.panels, Form)[0].fields[0].words == "name"
    south.send("name Sam")
    play_on(room.session, 28)
    said = text_of([south.look().frame.notes, south.frame.panels]).removeprefix("Match 1: standard")
    assert ("Ann bid" in said, "Ann and Sam's contract is" in said) == (True, True)
    assert "North" not in said


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "श्रीमती लक्ष्मी प्रियदर्शिनी",
        "👩\u200d👩\u200d👧 Li",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U0001fae8 Zoë",  # which is newer than Python 3.11's table of characters
        "ＪＯ ǅ 李",
    ],
)
def test_a_name_in_any_script_is_kept_whole_and_can_be_corrected(log, name):
    north = page_at(room := open_room(log), Seat.N)
    north.send(f"name {name}")
    assert log.timeline(1).people.names[Seat.N] == name
    assert page_at(room, SOUTH).frame.scene.players[2].name == name


def test_a_name_that_is_empty_too_long_or_taken_is_refused(log):
    for name in ("\u200d\u0301", "a" * 21, "a" + "\u0301" * 200):
        with pytest.raises(SpadesError, match="1 to 20"):
            checked_name(name)
    assert "has that name" in page_at(open_room(log), SOUTH).send("name ANN")


def test_someone_with_a_stand_in_neither_blocks_a_vote_nor_takes_the_seat_back_by_a_name(log):
    room = open_room(log)
    north, south = page_at(room, Seat.N), page_at(room, SOUTH)
    with north.driver.attended():
        south.send("computer north"), north.look().send("name Anne"), south.look().send("resign")
        assert (north.look().answers, "A computer has your seat" in north.send("no")) == ([], True)
        south.look().send("yes")
    assert (room.session.match.over, room.session.timeline.seating.occupants[0]) == (
        True,
        Level.EASY,
    )


def test_replacing_a_link_asks_first_and_the_question_outlasts_a_move(log):
    room = open_room(log)
    south, link = page_at(room, SOUTH), room.link(Seat.N)
    for answer, is_kept in (("no", True), ("yes", False)):
        south.send("new link ann")
        room.give_name(SOUTH, answer)
        assert south.look().prompt.startswith("Replace the link of Ann (North)?")
        south.send(answer)
        assert (room.link(Seat.N) == link) == is_kept


def test_a_guests_settings_are_their_own(log):
    room = open_room(log)
    (north := page_at(room, Seat.N)).say("settings felt red", "settings sort low-first")
    assert "no setting 'rules'" in north.send("settings rules kitchen")
    again, south = page_at(room, Seat.N).frame, page_at(room, SOUTH).frame
    assert (again.felt, south.felt, load_settings()["felt"]) == ("red", "green", "green")
    assert again.scene.players[0].cards[-1].code[0] in "TJQKA"


def test_a_guest_steps_through_the_finished_hands_and_can_change_nothing_there(log):
    room = open_room(log)
    room.links.hints = True
    play_on(room.session, 29)
    (north := page_at(room, Seat.N)).say("review", "end")
    assert (north.frame.title, north.frame.scene.players[0].seat) == ("Hand 1 · Match 1", "North")
    changes = log.db.conn.total_changes
    for words in ("play", "reveal", "rewind here", "line 1", "seat south", "hand 2", "replay 1"):
        assert not north.driver.handle(words), words
    north.look().say("1", "bid 5", "finish")
    assert (north.answers, north.driver.handle("keep")) == (["return", "undo"], False)
    assert log.db.conn.total_changes == changes
    while room.session.awaited != Seat.N:
        play_on(room.session, 1)
    assert north.look().prompt.startswith("The table is waiting for you.")
