"""Seeds, rewinds and blind nil, through the session."""

import pytest

from spades_cli.app.play.session import Session
from spades_cli.errors import SpadesError
from spades_cli.records.rule_options import rule_set
from spades_cli.store.log import WriteConflict
from tests.support import SOUTH, act, begin, play_on, wait_for_turn

ALWAYS_BLIND = rule_set({"blind_nil_behind": 0})
SHORT = rule_set({"target": 100})


def test_the_same_seed_and_moves_give_the_same_match(log):
    first, second, other = (play_on(begin(log, seed), 20) for seed in (5, 5, 6))
    assert (
        first.timeline.record(SOUTH)
        == second.timeline.record(SOUTH)
        != other.timeline.record(SOUTH)
    )


@pytest.mark.parametrize(
    ("moves", "count", "unit", "hand", "tricks", "bidding"),
    [
        (4, 1, "move", 1, 2, False),
        (4, 4, "move", 1, 0, True),
        (4, 2, "trick", 1, 1, False),
        (4, 1, "hand", 1, 0, True),
        (14, 1, "move", 1, 12, False),
        (15, 1, "trick", 1, 12, False),
        (16, 1, "hand", 2, 0, True),
        (16, 2, "hand", 1, 0, True),
    ],
)
def test_where_a_rewind_lands(log, moves, count, unit, hand, tricks, bidding):
    session = play_on(begin(log), moves)
    session.rewind(SOUTH, count, unit)
    table = session.match.table
    assert (session.match.number, len(table.tricks), table.bidding) == (hand, tricks, bidding)
    assert {"move": table.turn == SOUTH, "trick": not table.trick, "hand": not table.moves_made}[
        unit
    ]


def test_a_rewind_appends_deals_the_same_cards_and_keeps_the_old_line(log):
    session = play_on(begin(log, rules=SHORT))
    finished, rows = session.timeline.record(SOUTH), log.rows(session.id)
    session.rewind_to(0)
    assert not session.match.over
    assert log.rows(session.id)[:-1] == rows
    assert (
        play_on(session).timeline.record(SOUTH)
        == finished
        == session.timeline.record(SOUTH, line=1)
    )


def test_rewinding_too_far_changes_nothing(log):
    session = play_on(begin(log), 2)
    with pytest.raises(SpadesError, match="only 2 moves"):
        session.rewind(SOUTH, 3)
    assert log.timeline(session.id).steps.abandoned == 0


@pytest.mark.parametrize("answer", ["look", "blind nil"])
def test_blind_nil_is_not_offered_again_on_cards_that_were_shown(log, answer):
    session = begin(log, rules=ALWAYS_BLIND)
    assert session.match.view(SOUTH).face_down
    assert (
        wait_for_turn(Session(log, session.id)).match.view(SOUTH).face_down
    )  # quitting shows nothing
    session.commit(act(answer))
    play_on(session, 2).rewind(SOUTH, 1, "hand")
    assert len(wait_for_turn(Session(log, session.id)).match.view(SOUTH).cards) == 13


def test_a_reveal_forfeits_blind_nil(log):
    session = begin(log, rules=ALWAYS_BLIND)
    session.reveal(SOUTH)
    assert len(wait_for_turn(session).match.view(SOUTH).cards) == 13


def test_the_slower_of_two_sessions_is_told_and_caught_up(log):
    fast = begin(log)
    slow = Session(log, fast.id)
    fast.commit(act(3))
    with pytest.raises(WriteConflict):
        slow.commit(act(4))
    assert slow.match.table.bids[SOUTH] == 3
