"""This module seats people at a hosted table, and says how little each of them may reach."""

from collections.abc import Callable
from contextlib import ExitStack
from threading import Lock

from spades_cli.app.driver import Driver
from spades_cli.app.navigation import confined
from spades_cli.app.play.computers import computers_playing
from spades_cli.app.play.room import Room
from spades_cli.app.play.screen import PlayScreen
from spades_cli.app.play.session import Session
from spades_cli.app.replay.screen import ReplayScreen
from spades_cli.app.replay.source import Source
from spades_cli.app.screen import Context, Navigation, Push, Switch
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game.seats import Seat
from spades_cli.store.invite_links import Links, SeatPage
from spades_cli.store.log import Log
from spades_cli.store.settings import DEFAULTS, GUESTS_SETTINGS


def seat_at(context: Context, room: Room, seat: Seat) -> PlayScreen:
    """Return the screen of someone who may reach only their seat, and its finished hands."""

    def open_review(context: Context, _: str) -> Navigation:
        # The review gets a copy of the match, which holds still while the others play on.
        source = Source.of_match(Session(room.session.log, room.session.id), seat)
        source = source._replace(record=source.finished_hands(), words="")
        return Push(ReplayScreen(context, source, review=True))

    return PlayScreen(confined(context)._replace(open_review=open_review), room, seat)


def seat_on_a_page(room: Room, seat: Seat) -> PlayScreen:
    """Return the screen that a seat's link opens. Its settings are kept with that link."""
    is_owner, page = seat == room.owner, _page_of(room, seat)

    def save_setting(key: str, value: str) -> None:
        page.settings[key] = value
        _save(room)

    usual = room.settings if is_owner else DEFAULTS | {"teach": room.settings["teach"]}
    context = Context(
        usual | page.settings,
        is_owner=is_owner,
        own_settings=GUESTS_SETTINGS,
        save_setting=save_setting,
    )
    return seat_at(context, room, seat)


def driver_for_key(room: Room, key: str) -> Callable[[], Driver] | None:
    """Return the way to open a seat's page, given the end of its link, or None for a wrong key."""
    assert room.links
    if (seat := room.links.seat_of(key)) is None:
        return None

    def new_driver() -> Driver:
        page = _page_of(room, seat)

        def keep_place(place: list[str]) -> None:
            page.place = place
            _save(room)

        driver = Driver(seat_on_a_page(room, seat), keep_place)
        place, page.place = page.place, []  # If going there fails, it is not tried twice.
        driver.go_to(place)
        return driver

    return new_driver


def _page_of(room: Room, seat: Seat) -> SeatPage:
    return room.links.pages.setdefault(seat.name, SeatPage()) if room.links else SeatPage()


def _save(room: Room) -> None:
    with room.lock:  # or else an older copy might land last, and bring back a replaced link
        if room.links:
            room.links.save()


class OpenTables(ExitStack):
    """These are the tables that the user has opened from their page. They stay open until exit."""

    def __init__(self, address_for: Callable[[Links], str]) -> None:
        """`address_for` sees that friends can reach a table, and returns how their links begin."""
        super().__init__()
        self.address_for, self.rooms = address_for, list[Room]()
        self._opening = Lock()

    def driver_for_key(self, key: str) -> Callable[[], Driver] | None:
        return next(filter(None, (driver_for_key(room, key) for room in self.rooms)), None)

    def sit_down(self, context: Context, which: str) -> Navigation:
        """Carry out the command `host`: open a hosted match's table if need be, and go to it."""
        if not which.isdecimal():
            raise SpadesError("Give a match's number, like `host 12`.")
        with self._opening:
            found = (room for room in self.rooms if room.links and int(which) in room.links.matches)
            room = next(found, None) or self._open(context, int(which))
        return Switch(PlayScreen(context, room))

    def _open(self, context: Context, match_id: int) -> Room:
        log = Log()  # The table's threads must not share a connection with the user's screens.
        if not log.timeline(match_id).start.hosted:
            raise SpadesError(
                f"Match {match_id} was not hosted.", Button("Go on", f"match {match_id}")
            )
        links = Links.of_match(match_id)
        with ExitStack() as opened:
            opened.enter_context(links.held())
            address = self.address_for(links)
            room = Room.hosted(Session(log, links.matches[-1]), context.settings, links, address)
            opened.enter_context(computers_playing(room))
            self.push(opened.pop_all())
        self.rooms.append(room)
        return room
