"""This module deals and makes the computer players' moves in a match hosted for friends.

The work is done on a background thread, so that it depends on no one person's screen.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from spades_cli.app.play.room import Room
from spades_cli.store.log import WriteConflict

LISTEN = 0.25  # seconds between looks for what another terminal has written
BREATH = 0.05  # seconds in which every screen gets a move, before a computer starts to think
BETWEEN_HANDS = 3  # times the pause after a trick
RETRY = 1.0  # seconds until a move that failed is tried again


@contextmanager
def computers_playing(room: Room) -> Iterator[None]:
    """Deal and make the computer players' moves on a thread while the `with` block runs.

    A move that fails is retried. If it is still failing when the block ends, its error is raised.
    """
    thread = Thread(target=_play, args=(room,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        with room.lock:
            room.is_open = False
            room.lock.notify_all()
        thread.join()
    if room.failure:
        raise room.failure


def _play(room: Room) -> None:
    while room.is_open:
        try:
            _move_when_due(room)
        except Exception as error:  # Whatever it is, the people at the table must be told.
            with room.locked():
                room.failure = error
        if room.failure:
            with room.lock:
                room.lock.wait_for(lambda: not room.is_open, RETRY)


def _move_when_due(room: Room) -> None:
    with room.locked():
        room.session.catch_up()
        if not room.computers_turn:
            room.failure = None
    with room.lock:
        stamp, due = room.stamp, room.computers_turn
        seconds = _pause(room) if due else LISTEN
        if room.lock.wait_for(lambda: room.stamp != stamp or not room.is_open, seconds) or not due:
            return
    command = room.session.next_command()  # without the lock, as it may take thought
    with room.locked(), suppress(WriteConflict):
        if room.stamp == stamp:
            room.session.commit(command)
            room.failure = None


def _pause(room: Room) -> float:
    return max(BREATH, room.pause * (BETWEEN_HANDS if room.session.match.table.finished else 1))
