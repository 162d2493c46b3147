"""The thread that deals, and makes the computers' moves, at a shared table."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from spades_cli.app.pace import PACES, moves_to_wait
from spades_cli.app.room import Room
from spades_cli.store.log import Overtaken

LISTEN = 0.25  # seconds between looks for what another terminal has written
BREATH = 0.05  # seconds in which every screen gets a move, before a computer starts to think
BETWEEN_HANDS = 3  # times the pause after a trick


@contextmanager
def computers_playing(room: Room) -> Iterator[None]:
    """If they fail, the room closes, and the failure is raised here."""
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(_play, room)
        try:
            yield
        finally:
            with room.lock:
                room.open = False
                room.lock.notify_all()
    playing.result()


def _play(room: Room) -> None:
    try:
        while room.open:
            _move_when_due(room)
    finally:
        room.open = False


def _move_when_due(room: Room) -> None:
    with room.alone():
        room.session.catch_up()
    with room.lock:
        stamp, due = room.stamp, room.computers_turn
        seconds = _pause(room) if due else LISTEN
        if room.lock.wait_for(lambda: room.stamp != stamp or not room.open, seconds) or not due:
            return
    command = room.session.next_command()  # without the lock, as it may take thought
    with room.alone(), suppress(Overtaken):
        if room.stamp == stamp:
            room.session.commit(command)


def _pause(room: Room) -> float:
    table = room.session.match.table
    moves = moves_to_wait(table) * (BETWEEN_HANDS if table.finished else 1)
    return max(BREATH, PACES[room.settings["pace"]] * moves)
