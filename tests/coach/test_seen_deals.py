"""A deal that the user has played or seen counts toward neither their rating nor their accuracy."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from spades_cli.app.play.session import Session, new_match
from spades_cli.app.replay.source import Source
from spades_cli.coach.progress import Progress
from spades_cli.game.actions import Resign
from spades_cli.game.events import SeatTaken
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_actions
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import Level, Person
from spades_cli.game.seats import Seat
from spades_cli.records.notation import format_deal
from spades_cli.store import coach_cache
from spades_cli.store.history import latest_hands
from spades_cli.store.log import Log
from tests.app.test_seats import FRIENDS
from tests.support import EASY_FLAGS, SOUTH, act, begin, play_on, spades, wait_for_turn

pytestmark = pytest.mark.hasty_coach
NOTHING = {"bidding": None, "play": None}


def started(log, *options):
    spades("play", *options, *EASY_FLAGS)
    return Session(log, log.latest())


def counted(log):
    """The matches that have an accuracy in `stats`, and how many hands are rated."""
    accuracy = spades("stats", "--json", "--review").json["accuracy"]
    return list(map(int, accuracy)), len(Progress.of(log).hands)


def accuracy(match):
    return spades("review", match, "--json").json["accuracy"]


def test_a_chosen_seed_counts_the_first_time_only(log):
    for _ in range(2):
        play_on(started(log, "--seed", 2), 14)
    assert counted(log) == ([1], 1)
    assert accuracy(1) != NOTHING == accuracy(2)
    assert "Not counted" in spades("review", 2).out


def test_its_later_deals_count_if_they_were_never_dealt(log):
    begin(log, 2)
    play_on(started(log, "--seed", 2), 28)
    assert counted(log) == ([2], 1)


def test_a_hand_is_spoilt_by_a_look_at_its_twin_before_it_is_finished(log):
    first = started(log, "--seed", 2)
    started(log, "--seed", 2, "--set", "top_trumps=2S")  # the same cards, in another order
    play_on(first, 14)
    assert (counted(log), accuracy(1)) == (([], 0), NOTHING)


def test_a_deal_that_is_typed_in_has_been_seen_and_so_has_its_seed(log):
    deal = begin(Log(log.path.with_name("a friend's")), 2).timeline.deals[1]
    play_on(started(log, "--deal", format_deal(deal.hands, PARTNERSHIP)), 14)
    play_on(started(log, "--seed", 2), 14)
    assert (counted(log), accuracy(1), accuracy(2)) == (([], 0), NOTHING, NOTHING)


def test_an_imported_deal_that_is_played_here_has_been_seen(log, tmp_path):
    deal = begin(Log(tmp_path / "other.db"), 2).timeline.deals[1]
    (tmp_path / "deal.pbn").write_text(f'[Deal "{format_deal(deal.hands, PARTNERSHIP)}"]')
    spades("import", tmp_path / "deal.pbn")
    play_on(Session(log, 1), 14)
    assert accuracy(1) == NOTHING


def test_resigning_shows_every_card(log):
    session = begin(log, 2)
    session.commit(Resign(SOUTH))
    session.rewind(SOUTH)
    play_on(session, 14)
    assert (counted(log), accuracy(1)) == (([], 0), NOTHING)


def test_a_finished_hand_that_is_played_again_keeps_its_first_accuracy(careless, log):
    first, stats = accuracy(1), spades("stats", "--json").json["accuracy"]
    careless.rewind(SOUTH, 1, "hand")
    play_on(careless, 14)
    assert (accuracy(1), spades("stats", "--json", "--review").json["accuracy"]) == (first, stats)
    assert first["bidding"] < 25  # which is what a loss of 30 points leaves


def test_a_hint_covers_its_trick_on_every_line(log):
    session = play_on(begin(log, 2), 1)
    session.note_hint(SOUTH)
    session.rewind(SOUTH)
    session.commit(act(9))
    play_on(session, 2)
    tries = session.timeline.first_moves(1, SOUTH)
    assert [each.unaided for each in tries] == [True, False, True]


@pytest.mark.parametrize(
    ("other", "link_is_replaced", "is_theirs"),
    [(Level.EASY, False, False), (Person("Bo"), True, False), (Person("Anm"), False, True)],
    ids=["a stand-in", "another person", "a name that is then corrected"],
)
def test_a_friend_is_charged_with_their_own_moves_only(log, other, link_is_replaced, is_theirs):
    start = replace(new_match(STANDARD, FRIENDS), seed=4, hosted=True)
    session = Session.begin(log, [start, SeatTaken(Seat.N, other)])
    session.hosting = True
    while session.match.table.turn != Seat.N or not session.match.in_play:
        session.commit(session.next_command())
    session.commit(legal_actions(session.match.mover)[-1])  # a bid of 13
    if link_is_replaced:
        session.rename(Seat.N, "")
    session.seat(Seat.N, FRIENDS.occupants[Seat.N])
    while not wait_for_turn(session).timeline.hand_ends():
        play_on(session, 1)
    list((review := Source.of_match(session, Seat.N).review(Seat.N)).run())
    assert review.decisions
    assert any(each.turn.step.before.table.bidding for each in review.decisions) == is_theirs
    assert (review.accuracy()["bidding"] is not None) == is_theirs


@pytest.mark.parametrize("kept", ["flattered", "only for the last line"])
def test_a_rewound_hand_that_1_1_reviewed_is_restated_from_its_verdicts(careless, log, home, kept):
    careless.rewind(SOUTH, 1, "hand")
    play_on(careless, 14)
    true = spades("stats", "--json", "--review").json
    (hand,), (review,) = latest_hands(log), Progress.of(log).reviewed
    coach_cache.remember(hand.key, review._replace(accuracy=[100]))
    with closing(sqlite3.connect(home / "reviews.db")) as db, db:
        db.execute("PRAGMA user_version = 1234")  # as that release marked its cache
        if kept != "flattered":
            db.execute("UPDATE results SET key = key || ' again' WHERE key = ?", [hand.key])
    assert spades("stats", "--json").json == true
