"""Trying other moves in a past hand."""

import pytest

from spades_cli.app.driver import Driver
from spades_cli.app.playing import EXITS
from spades_cli.app.replaying import Replaying
from spades_cli.app.reviewing import Reviewing
from spades_cli.app.source import Source, open_source
from spades_cli.game.actions import Play
from spades_cli.game.legality import legal_cards
from spades_cli.game.seats import SEATS, Seat
from tests.support import EASY, SOUTH, act, begin, play_on, refused, spades


def sit(activity):
    driver = Driver(activity, full_screen=False)

    def say(*lines):
        for line in lines:
            messages = driver.answer(line)
            while driver.activity.busy:
                messages += driver.work()
        return messages

    activity.opening()
    while activity.busy:
        driver.work()
    return driver, say


def stepped(*lines, source="first-hand"):
    return spades("replay", source, "--step", typed="\n".join(lines)).flat


@pytest.mark.hasty_coach
def test_another_card_is_weighed_and_played_on_and_nothing_is_kept(log):
    driver, say = sit(replay := Replaying(open_source("first-hand"), dict(EASY)))
    say("trick 3")
    frame = replay.frame
    view = frame.step.before.mover
    card = next(each for each in legal_cards(view) if each != frame.step.move.card)
    (worth,) = [each.content for each in say(card) if each.title.startswith("What if")]
    assert (worth.verdict.action, worth.really.action) == (Play(view.seat, card), frame.step.move)
    table = driver.activity.scene().table
    assert (table.plays[8], table.turn) == (Play(view.seat, card), view.seat)
    assert len(table.tricks) == 3
    assert "The real hand netted" in say("finish")[-1].content
    say("return")
    assert (driver.activity, replay.frame, log.ids()) == (replay, frame, [])


@pytest.mark.hasty_coach
def test_a_line_enters_the_log_only_if_it_is_kept(careless, log):
    seq = careless.timeline.seq
    out = stepped("bid 2", "hint", "auto", "undo 9", "keep", source=1)
    assert "What if you bid 2? 2: " in out
    assert "In the hand, 9: blunder" in out
    assert (log.ids(), log.timeline(1).seq) == ([2, 1], seq)
    kept = log.timeline(2)
    assert (kept.start.origin, kept.match.table.bids[SOUTH]) == ("continued", 2)


@pytest.mark.hasty_coach
def test_undo_goes_back_to_the_fork_and_no_further():
    driver, say = sit(replay := Replaying(open_source("first-hand"), dict(EASY)))
    say("trick 3")
    view = replay.frame.step.before.mover
    say(next(each for each in legal_cards(view) if each != replay.frame.step.move.card))
    assert say("undo")[0].content == "Took back 1 move."
    assert driver.activity.scene().table.plays == view.table.plays
    assert "The scratch line starts after that" in say("undo")[0].content
    assert driver.activity.scene().table.plays == view.table.plays


@pytest.mark.hasty_coach
def test_a_number_is_still_a_jump_and_a_bid_is_the_one_at_the_cursor():
    driver, say = sit(replay := Replaying(open_source("first-hand"), dict(EASY)))
    say("1")
    bidder = replay.frame.step.seat
    assert (driver.activity, bidder != SOUTH) == (replay, True)
    say("try 7")
    assert (driver.activity.seat, driver.activity.scene().table.bids[bidder]) == (bidder, 7)


def test_a_retry_shows_only_the_users_own_cards_and_grades_the_new_move(careless, log):
    source = Source.of_match(careless, SOUTH)
    driver, say = sit(review := Reviewing(source, dict(EASY), EXITS))
    say("error")
    assert "`retry`" in review.scene().prompt
    assert set(review.scene().hands) == set(SEATS)
    say("retry")
    scene = driver.activity.scene()
    assert (list(scene.hands), scene.table.bids[SOUTH]) == ([SOUTH], None)
    best = review.review.decisions[0].verdict.best
    (worth,) = [each.content for each in say(str(best.tricks)) if each.title.startswith("What if")]
    assert (worth.verdict.grade, worth.really.action) == ("good", act(9))
    assert list(driver.activity.scene().hands) == [SOUTH]


def test_nothing_can_be_tried_or_learnt_in_an_unfinished_hand(log):
    match = play_on(begin(log), 3).match
    for seat in (Seat.W, SOUTH):
        assert "has to wait until this hand is over" in stepped(
            "end", match.hands[seat][0], source=1
        )
    assert log.ids() == [1]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["bid 14"], "13"),
        (["trick 9", "ZZ"], "is not a card"),
        (["try"], "Name the move"),
        (["pass AS"], "no pass here"),
        (["trick 14"], "no trick 14"),
    ],
)
def test_what_cannot_be_tried_is_explained(lines, said):
    out = stepped(*lines)
    assert (said in out, "Scratch" in out) == (True, False)


def test_with_unknown_cards_a_move_is_weighed_but_not_played_on(tmp_path):
    (path := tmp_path / "hand.toml").write_text(
        'format = 1\n[[hands]]\ndealer = "E"\ndeal = "S:AK73.K4.Q952.J86 - - -"\nbids = [9]'
    )
    out = stepped("bid 3", source=path)
    assert ("bid 3?" in out, "cannot be played on" in out, "Scratch" in out) == (True, True, False)


def test_an_archived_match_leaves_history_but_still_counts(careless, log):
    def listed(*options):
        return [each["id"] for each in spades("history", "--json", *options).json["matches"]]

    begin(log, 5)
    refused(spades("archive", 1, 7), "no match 7")
    assert listed() == [1, 2]
    before = spades("stats", "--json").json
    spades("archive", 1, 2)
    assert (listed(), listed("--all"), spades("stats", "--json").json) == ([], [1, 2], before)
    assert "--all lists 2 more" in spades("history").out
    assert "(archived)" in spades("history", "--all").out
    spades("archive", "--undo", 1)
    assert listed() == [1]
    assert "Resumed match 1" in spades("play").out


@pytest.mark.hasty_coach
def test_an_ordinary_bid_in_place_of_a_blind_one_starts_with_a_look():
    out = stepped("1", "bid 3", "look", "look", "3", source="blind-six")
    assert ("Try `look`" in out, out.count("What if"), "You bid 3" in out) == (True, 1, True)
