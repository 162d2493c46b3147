"""This module has the host's own words at a hosted table, and what everyone is told."""

from spades_cli.app.activity import Handler
from spades_cli.app.messages import Invitation, Message, Place
from spades_cli.app.room import Room
from spades_cli.app.words import Word
from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.english import listed
from spades_cli.game.seating import Person
from spades_cli.game.seats import SEATS, Seat
from spades_cli.records.notation import tidy

_AIDS = {
    "hint": "took a hint",
    "auto": "had the coach make a move",
    "warning": "was warned of a blunder",
    "reveal": "looked at the hidden cards",
}


def hosts_words(room: Room) -> dict[Word, Handler]:
    def show(typed: str) -> list[Message]:
        seat = _person_named(room, typed)
        return [Message(Place.PAGE, Invitation(room.link(seat)), f"Link for {room.called(seat)}")]

    def renew(typed: str) -> list[Message]:
        room.replace_link(seat := _person_named(room, typed))
        return show(seat.label)

    def stand_in(typed: str, wanted: bool = True) -> list[Message]:
        room.stand_in(_person_named(room, typed), wanted)
        return []

    return {
        Word.LINK: show,
        Word.NEW_LINK: renew,
        Word.STAND_IN: stand_in,
        Word.GIVE_BACK: lambda typed: stand_in(typed, wanted=False),
    }


def _person_named(room: Room, typed: str) -> Seat:
    """Return the seat that is named, or whose person is. With one guest, no name is needed."""
    people, word = room.company(), tidy(typed)
    guests = [seat for seat in people if seat != room.owner]
    by_seat = [seat for seat in people if word in (seat.name.lower(), seat.label.lower())]
    by_name = [seat for seat in people if word == tidy(room.name(seat))] if word else guests
    if len(found := by_seat or by_name) != 1:
        raise SpadesError(f"Which seat: {listed((seat.label for seat in people), 'or')}?")
    return found[0]


def notice_text(room: Room, notice: ev.Notice) -> str:
    match notice:
        case ev.Rewound():
            return "The play was taken back."
        case ev.Aided(kind, seat):
            return f"{room.called(seat)} {_AIDS[kind]}." if room.hosted else ""
        case ev.SeatTaken(seat, Person(name)):
            return f"{name} sits {seat.label}." if name else ""
    return f"A computer is playing for {room.called(notice.seat)}."


def terms(room: Room) -> str:
    """Say whatever makes this other than a fair table with no help for anyone."""
    timeline, said = room.session.timeline, []
    if room.links.hints:
        said.append("Hints are allowed.")
    if timeline.start.origin == "chosen":
        said.append("The host chose the seed or the deal.")
    said += [f"{room.called(seat)} has {_AIDS['reveal']}." for seat in timeline.revealed]
    return " ".join(said) if room.hosted else ""


def who_is_here(room: Room) -> dict[str, str]:
    company, rows = room.company(), {}
    for seat in SEATS:
        facts = [f"{room.session.timeline.seating.occupants[seat]} computer"]
        if friend := company.get(seat):
            facts = [
                *(facts if friend.stand_in else ()),
                "connected" if friend.connected else "away",
            ]
        rows[room.called(seat)] = ", ".join(
            [*facts, *(["awaited"] if room.session.awaited == seat else [])]
        )
    return rows
