"""A shared table, in this process: consent, and what happens when a move cannot be saved."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from spades_cli.app.play import computers
from spades_cli.app.play import room as room_module
from spades_cli.app.play.computers import computers_playing
from spades_cli.app.play.room import Room
from spades_cli.app.play.session import Session, new_match
from spades_cli.app.shared_table import seat_at, seat_on_a_page
from spades_cli.explain.undone_moves import undone_text
from spades_cli.game.cards import show
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat
from spades_cli.records.presets import load_rules
from spades_cli.store.invite_links import Links
from spades_cli.store.sqlite_helpers import StorageError
from tests.app.test_seats import FRIENDS
from tests.app.user import User, context, text_of
from tests.support import EASY, EASY_SEATS, SOUTH, act, begin, eventually, play_on, wait_for_turn


def open_room(log, seating=FRIENDS, **settings):
    """With seed 4 West deals, so North bids first."""
    hosted = len(seating.people) > 1
    start = replace(new_match(STANDARD, seating), seed=4, hosted=hosted)
    links = Links([1], {seat.name: seat.name * 24 for seat in seating.people})
    room = Room(
        Session.begin(log, [start]),
        EASY | settings,
        links if hosted else None,
        "http://127.0.0.1:7777",
    )
    wait_for_turn(room.session)
    return room


def page_at(room, seat):
    return User(seat_on_a_page(room, seat))


def hosts_terminal(room):
    return User(seat_at(context(line_mode=True), room, room.owner))


def test_the_question_says_what_a_take_back_undoes_and_the_notes_then_drop_it(log):
    room = open_room(log)
    play_on(room.session, 26)
    north, south = page_at(room, Seat.N), page_at(room, SOUTH)
    session = play_on(room.session, 3)  # which ends the hand; East and then South bid in the next
    last = session.timeline.hand_ends()[0].table.tricks[-1]
    cards = last[[play.seat for play in last].index(Seat.N) :]
    assert "Hand 2" in text_of(south.look().frame.notes)

    north.look(), north.send("undo")
    named = ", ".join(f"{seat.label}'s {show(card)}" for seat, card in cards).replace(
        "North", "Ann"
    )
    played = named if len(cards) <= 2 else f"{len(cards)} cards played"
    effect = f"That undoes {played}, the score of hand 1, East's bid, South's bid and West's bid."
    assert south.look().prompt == f"Ann (North) wants to take back 1 move. {effect} Do you agree?"
    assert north.prompt.startswith(f"You asked to take back 1 move. {effect}")

    south.send("yes")
    for page in (north, south):
        notes = text_of(page.look().frame.notes)
        assert ("Hand 2" in notes, show(cards[0].card) in notes) == (False, False)
        assert ("Hand 1" in notes, notes.endswith("The play was taken back.")) == (True, True)


def test_a_long_take_back_is_summed_up(log):
    session = play_on(begin(log, rules=load_rules("classic")), 14 * 3 + 1)
    steps = [node.item for node in session.timeline.steps.live]
    # A hand has a deal, four bids and 52 cards.
    assert undone_text(steps[5 : 3 * 57 + 5]) == (
        "52 cards played, the score of hand 1, all of hands 2 to 3 and all four bids"
    )


def test_a_vote_on_an_old_question_is_no_answer_to_a_new_one(log):
    room = open_room(log)
    north, terminal = page_at(room, Seat.N), hosts_terminal(room)
    north.send("3"), north.send("undo")
    south = page_at(room, SOUTH)
    terminal.look()
    north.send("no"), north.send("resign")
    assert "moved on" in south.send("yes")
    assert "moved on" in terminal.send("yes")
    assert (room.session.match.over, room.proposal.agreed) == (False, {Seat.N})


@pytest.mark.parametrize("moves", [0, 13])
@pytest.mark.parametrize("seating", [EASY_SEATS, FRIENDS], ids=["alone", "all others away"])
def test_resigning_while_the_computers_move_asks_first_and_holds_them_up(log, seating, moves):
    room = open_room(log, seating)
    if room.is_hosted:
        room.stand_in(Seat.N, wanted=True)
    session, page = play_on(room.session, moves), page_at(room, SOUTH)
    session.commit(act(session.match.hands[SOUTH][0] if moves else 3))
    while moves and session.match.in_play:
        session.commit(session.next_command())
    assert room.computers_turn

    page.send("resign")  # from a position that is no longer the latest
    assert (page.answers, page.frame.busy, "esign" in page.prompt) == (["no", "yes"], False, True)
    page.send("yes")
    assert log.timeline(1).match.winner == PARTNERSHIP.side_of(Seat.E)


def test_a_warning_offers_the_yes_that_it_asks_for(log):
    page = page_at(open_room(log, EASY_SEATS, warn="on"), SOUTH)
    assert "Answer yes" in page.send("13")
    assert (page.prompt, page.answers) == ("Bid 13 anyway?", ["no", "yes"])
    page.send("no")
    assert "3" in page.answers
    page.send("13"), page.send("yes")
    assert log.timeline(1).match.table.bids[SOUTH] == 13


@pytest.fixture
def lock(log, monkeypatch):
    """Another program's hold on the log, from `BEGIN IMMEDIATE` until `rollback`."""
    monkeypatch.setattr(room_module, "PATIENCE", 0.01)
    monkeypatch.setattr(computers, "RETRY", 0.01)
    with closing(sqlite3.connect(log.path, isolation_level=None)) as other:
        yield other


def test_if_a_computers_move_cannot_be_saved_everyone_is_told_and_play_goes_on_later(log, lock):
    room = open_room(log)
    north, south = page_at(room, Seat.N), page_at(room, SOUTH)
    north.send("3")
    lock.execute("BEGIN IMMEDIATE")
    with computers_playing(room):
        eventually(lambda: "cannot save the next move" in north.look().prompt)
        assert "cannot save the next move" in south.look().prompt
        assert "has it locked" in text_of(south.frame.notes)
        assert str(log.path) not in str(north.frame)
        lock.rollback()
        eventually(lambda: south.look().prompt.startswith("Your bid"))


def test_a_table_that_closes_while_it_is_stuck_says_why(log, lock):
    (room := open_room(log)).session.commit(act(3, Seat.N))
    lock.execute("BEGIN IMMEDIATE")
    with pytest.raises(StorageError, match="locked"), computers_playing(room):
        eventually(lambda: room.failure)


def test_a_persons_move_or_vote_that_cannot_be_saved_is_refused_and_closes_nothing(log, lock):
    room = open_room(log)
    north, terminal = page_at(room, Seat.N), hosts_terminal(room)
    lock.execute("BEGIN IMMEDIATE")
    assert north.send("3") == "The host's computer could not save that."
    assert "has it locked" in terminal.send("computer north")
    north.send("resign"), terminal.look(), terminal.send("yes")
    assert "could not save that" in text_of(north.look().frame.notes)
    lock.rollback()
    north.send("3")
    assert log.timeline(1).match.table.bids[Seat.N] == 3
