"""This module has the commands and messages that exist only when friends share a table."""

from collections.abc import Callable

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.room import Room
from spades_cli.app.screen import Handler, Screen
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.english import listed
from spades_cli.game.seating import Person
from spades_cli.game.seats import Seat
from spades_cli.present.pages import listing
from spades_cli.present.panels import Field, Form, Panel, Place, literal, panel
from spades_cli.present.sharing import link_panel
from spades_cli.records.notation import tidy

Confirm = Callable[[str, Callable[[], object]], None]
"""This function asks the user a question, and takes the given action if they say yes."""
_AIDS = {
    "hint": "took a hint",
    "auto": "had the coach make a move",
    "warning": "was warned of a blunder",
    "reveal": "looked at the hidden cards",
}


def hosted_keywords(
    screen: Screen, room: Room, seat: Seat, confirm: Confirm
) -> dict[Keyword, Handler]:
    """Return the extra commands, such as `rematch`, that a player has in a match with friends."""

    def rematch(_: str) -> None:
        if not room.session.match.over:
            raise SpadesError("A rematch has to wait until this match is over.")
        room.propose(seat, "play a rematch", room.rematch)

    def seats(_: str) -> None:
        screen.say(panel(listing(_who_is_here(room)), title="At the table", place=Place.PAGE))

    def name(typed: str) -> None:
        if typed or screen.context.at_terminal:
            room.give_name(seat, typed)
        else:
            screen.say(panel(_name_form(room.name(seat)), title="Your name", place=Place.PAGE))

    def show_link(whose: Seat) -> None:
        screen.say(link_panel(room.link(whose), room.called(whose)))

    def replace_link(whose: Seat) -> None:
        room.replace_link(whose)
        show_link(whose)

    def ask_to_replace_link(typed: str) -> None:
        called = literal(room.called(whose := _person_named(room, typed)))
        question = f"Replace the link of {called}? The old one will stop working."
        confirm(question, lambda: replace_link(whose))

    keywords: dict[Keyword, Handler] = {
        Keyword.REMATCH: rematch,
        Keyword.SEATS: seats,
        Keyword.NAME: name,
    }
    if room.policy(seat).is_host:
        keywords |= {
            Keyword.LINK: lambda who: show_link(_person_named(room, who)),
            Keyword.NEW_LINK: ask_to_replace_link,
            Keyword.STAND_IN: lambda who: room.stand_in(_person_named(room, who), wanted=True),
            Keyword.GIVE_BACK: lambda who: room.stand_in(_person_named(room, who), wanted=False),
        }
    return keywords


def _name_form(name: str) -> Form:
    return Form([Field("What shall we call you?", "name", name, takes_text=True)])


def welcome(room: Room, seat: Seat) -> Panel:
    """Return the form on which someone who has come to the table gives their name."""
    partner = room.session.match.rules.form.partner_of(seat)
    also = (
        "play for yourself"
        if partner is None
        else f"your partner is {literal(room.called(partner))}"
    )
    about = f"This is a game of Spades. You sit {seat.label}, and {also}."
    return panel(about, _name_form(""), title="Welcome to the table")


def reminders(room: Room) -> list[Panel]:
    """Return what the host should see to: friends who have yet to come, or who have come back."""
    buttons = []
    for seat, friend in room.friends().items():
        if friend.stand_in and friend.connected:
            label = f"{room.called(seat)} is here: give the seat back"
            buttons.append(Button(label, f"give back {seat.label}", icon="people"))
        elif not (friend.name or friend.connected or friend.stand_in or seat == room.owner):
            label, how = f"Invite {seat.label}", "Each friend needs their own link."
            buttons.append(Button(label, f"link {seat.label}", detail=how, icon="people"))
    return [panel(*buttons)] if buttons else []


def hosts_menu(room: Room) -> list[Button]:
    buttons = []
    for seat, friend in room.friends().items():
        if seat == room.owner:
            continue
        who = seat.label
        if friend.stand_in:
            choices = {"Give the seat back": f"give back {who}"}
        else:
            choices = {"Hand it to a computer": f"computer {who}"}
        choices |= {"Show the link": f"link {who}", "Replace the link": f"new link {who}"}
        buttons += [Button(*choice, section=room.called(seat)) for choice in choices.items()]
    return buttons


def vote_question(room: Room, seat: Seat, on_page: bool) -> tuple[str, tuple[str, ...]]:
    """Return the prompt that a player sees during a vote, and the answers that they may give."""
    proposal, undecided = room.proposal, room.undecided()
    assert proposal
    what = literal(proposal.what)
    if room.friends()[seat].stand_in:
        return f"The others are deciding whether to {what}.", ()
    if seat not in undecided:
        asked = [f"You asked to {what}.", proposal.effect] if seat == proposal.by else []
        waiting = f"Waiting for {literal(listed(map(room.called, undecided)))} to agree."
        sentences = [*asked, waiting, "" if on_page else "Say no to call it off."]
    elif seat == proposal.by:
        sentences = [f"Do you really want to {what}?", proposal.effect]
    else:
        wish = f"{literal(room.called(proposal.by))} wants to {what}."
        sentences = [wish, proposal.effect, "Do you agree?"]
    return " ".join(filter(None, sentences)), ("no", "yes") if seat in undecided else ("no",)


def _person_named(room: Room, typed: str) -> Seat:
    """Return the seat of the person whom the text names, as in "north" or "Ann".

    If there is only one guest, empty text means that guest.
    """
    people, word = room.friends(), tidy(typed)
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
            return f"{room.called(seat)} {_AIDS[kind]}."
        case ev.SeatTaken(seat, Person(name)):
            return f"{name} sits {seat.label}." if name else ""
    return f"A computer is playing for {room.called(notice.seat)}."


def terms(room: Room) -> str:
    """Return text on anything unusual about a match with friends, such as hints being allowed."""
    if not room.links:
        return ""
    timeline, said = room.session.timeline, []
    if room.policy(room.owner).may_hint:
        said.append("Hints are allowed.")
    if timeline.start.origin == "chosen":
        said.append("The host chose the seed or the deal.")
    said += [f"{room.called(seat)} has {_AIDS['reveal']}." for seat in timeline.revealed]
    return " ".join(said)


def _who_is_here(room: Room) -> list[tuple[str, str]]:
    friends, rows = room.friends(), []
    for seat in room.session.match.rules.form.seats:
        friend, facts = friends.get(seat), []
        if not friend or friend.stand_in:
            facts.append(f"{room.session.timeline.seating.occupants[seat]} computer")
        if friend:
            facts.append("connected" if friend.connected else "away")
        if room.session.awaited == seat:
            facts.append("awaited")
        rows.append((literal(room.called(seat)), ", ".join(facts)))
    return rows
