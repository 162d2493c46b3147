"""Trying other moves in a past hand."""

import re

import pytest

from spades_cli.app.replay.screen import ReplayScreen
from spades_cli.app.replay.source import Source
from spades_cli.cli.find_match import open_source
from spades_cli.game.actions import Play
from spades_cli.game.cards import show
from spades_cli.game.legality import legal_cards
from spades_cli.game.seats import Seat
from tests.app.user import User, context
from tests.support import SOUTH, begin, play_on, refused, spades


def replaying(name="first-hand"):
    user = User(replay := ReplayScreen(context(), open_source(name)))
    return user, replay


def stepped(*lines, source="first-hand"):
    return spades("replay", source, "--step", typed="\n".join(lines)).flat


@pytest.mark.hasty_coach
def test_another_card_is_weighed_and_played_on_and_nothing_is_kept(log):
    user, replay = replaying()
    user.say("trick 3")
    stop = replay.stop
    view, made = stop.step.before.mover, show(stop.step.move.card)
    card = next(each for each in legal_cards(view) if each != stop.step.move.card)
    assert re.search(f"played {show(card)}\\?{show(card)}: .*In the hand, {made}: ", user.say(card))
    table = user.screen.position().table
    assert (table.plays[8], table.turn) == (Play(view.seat, card), view.seat)
    assert (len(table.tricks), user.frame.panels[0].title[:7]) == (3, "What if")
    assert "The real hand ended" in user.say("finish")
    user.say("return")
    assert (user.screen, replay.stop, log.ids()) == (replay, stop, [])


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
    user, replay = replaying()
    user.say("trick 3")
    view = replay.stop.step.before.mover
    user.say(next(each for each in legal_cards(view) if each != replay.stop.step.move.card))
    assert user.say("undo") == "Took back 1 move."
    assert user.screen.position().table.plays == view.table.plays
    assert "The scratch line starts after that" in user.say("undo")
    assert user.screen.position().table.plays == view.table.plays


@pytest.mark.hasty_coach
def test_a_number_is_still_a_jump_and_a_bid_is_the_one_at_the_cursor():
    user, replay = replaying()
    user.say("1")
    bidder = replay.stop.step.seat
    assert (user.screen, bidder != SOUTH) == (replay, True)
    user.say("try 7")
    assert (user.screen.seat, user.screen.position().table.bids[bidder]) == (bidder, 7)


def test_a_retry_shows_only_the_users_own_cards_and_grades_the_new_move(careless, log):
    def open_hands():
        return [each.name for each in user.frame.scene.players if each.cards]

    review = ReplayScreen(context(log), Source.of_match(careless, SOUTH), review=True)
    (user := User(review).wait()).say("error")
    assert (user.answers[0], len(open_hands())) == ("retry", 4)
    user.say("retry")
    assert (open_hands(), user.screen.position().table.bids[SOUTH]) == (["You"], None)
    best = review.review.decisions[0].verdict.best.tricks
    assert f"{best}: good.In the hand, 9: blunder" in user.say(str(best))
    assert open_hands() == ["You"]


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
    assert "List 2 more: `spades history --all`" in spades("history").out
    assert "(archived)" in spades("history", "--all").out
    spades("archive", "--undo", 1)
    assert listed() == [1]
    assert "Resumed match 1" in spades("play").out


@pytest.mark.hasty_coach
def test_an_ordinary_bid_in_place_of_a_blind_one_starts_with_a_look():
    out = stepped("1", "bid 3", "look", "look", "3", source="blind-six")
    assert ("Try `look`" in out, out.count("What if"), "You bid 3" in out) == (True, 1, True)
