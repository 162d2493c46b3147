"""A table with people in any seats."""

import json

import pytest

from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.match import IllegalMove
from spades_cli.game.seating import Level, Person, Seating
from spades_cli.game.seats import Seat
from spades_cli.records.rule_options import rule_set
from spades_cli.store.redaction import redacted
from tests.app.user import User, playing, text_of
from tests.support import act, begin, play_on, spades, wait_for_turn

FRIENDS = Seating((Person("Ann"), Level.EASY, Person(), Level.EASY), Seat.S)


def test_two_people_play_one_session_and_each_is_told_from_their_own_seat(log):
    session = begin(log, 4, seating=FRIENDS)
    north, south = (User(playing(session, seat)) for seat in (Seat.N, Seat.S))
    assert south.prompt == "Waiting for Ann (North)."
    assert "not your turn" in south.send("3")
    assert north.send("4").startswith("You bid 4.")
    assert text_of(south.look().frame.messages) == "Ann bid 4."
    for user, seat in ((north, Seat.N), (south, Seat.S)):
        own, *others = ({card.code for card in each.cards} for each in user.frame.scene.players)
        assert (own, others) == (set(session.match.hands[seat]), [set()] * 3)
    assert log.timeline(1).start.seating == FRIENDS


def test_an_action_out_of_turn_appends_nothing(log):
    session = begin(log, 4, seating=FRIENDS)
    with pytest.raises(IllegalMove, match="North's turn"):
        session.commit(act(3, Seat.S))
    assert log.timeline(1).seq == 2


def test_aids_and_what_has_been_shown_are_by_seat(log):
    session = begin(log, 4, rule_set({"blind_nil_behind": 0}), seating=FRIENDS)
    session.reveal(Seat.N)
    assert not wait_for_turn(session).match.face_down(Seat.N)
    session.note_hint(Seat.N)
    assert play_on(session, 1).awaited == Seat.S
    assert session.match.face_down(Seat.S)
    assert not spades("history", "--json").json["matches"][0]["aided"]
    for seat, visible in ((Seat.N, ["N"]), (Seat.S, [])):
        hands = json.loads(redacted(session.timeline, log.rows(1), seat)[1].data)["hands"]
        assert [name for name, cards in hands.items() if cards] == visible


def test_a_match_played_from_the_west_counts_for_east_west(log):
    seating = Seating.alone(Level.EASY, Level.EASY, Seat.W)
    session = play_on(begin(log, 4, rule_set({"target": 1}), seating=seating))
    table, stats = session.match.table, spades("stats", "--json").json["unaided"]
    assert (stats["won"], stats["tricks_bid"]) == (
        session.match.winner == PARTNERSHIP.side_of(Seat.W),
        table.bids[3],
    )
    assert "{1:>4} to {0}".format(*session.match.standing.score) in spades("history").out
    assert "West dealt" not in spades("replay").out
