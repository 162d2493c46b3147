"""`spades host`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Changes, MatchId, Plain, Rules
from spades_cli.cli.wish import FirstDeal, New, Opponents, Partner, Seed, Teach, Wish
from spades_cli.errors import SpadesError
from spades_cli.game.seating import Person
from spades_cli.game.seats import Seat


def host(
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEAT]...", help="Your friends': N, E or W. Default: N, your partner."
        ),
    ] = None,
    new: New = False,
    match: MatchId = None,
    seed: Seed = None,
    rules: Rules = None,
    changes: Changes = None,
    level: Opponents = None,
    partner: Partner = None,
    deal: FirstDeal = None,
    teach: Teach = None,
    name: Annotated[str, typer.Option(help="Yours, in a new match.")] = "Host",
    hints: Annotated[
        bool | None,
        typer.Option("--hints/--no-hints", help="Allow hints, `auto` and warnings. Default: no."),
    ] = None,
    bind: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Default: this machine's on your home network."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="0 for any. Default: 7777.")
    ] = None,
    url: Annotated[
        str | None, typer.Option(metavar="BASE", help="Of a tunnel or proxy, for the links.")
    ] = None,
    serve_only: Annotated[
        bool, typer.Option("--serve-only", help="Show no table here; play by your own link.")
    ] = False,
    plain: Plain = False,
) -> None:
    """Open a table for friends, who play in their browsers. You sit South."""
    from spades_cli.app.room import Room, checked_name
    from spades_cli.app.session import Session
    from spades_cli.cli.serving import open_table
    from spades_cli.frontends.web import address
    from spades_cli.store.links import Links
    from spades_cli.store.log import Log

    wish = Wish(new or bool(seats), match, seed, rules, changes, level, partner, deal, teach)
    wish.starts_afresh()
    log = Log()
    if match is not None and not log.timeline(match).start.hosted:
        raise SpadesError(f"Match {match} was not hosted. Try `spades play --match {match}`.")
    links = Links(level=level, partner=partner) if match is None else Links.of_match(match)
    settings = wish._replace(level=links.level, partner=links.partner).settings()
    remarks: list[str] = []
    if match is None:
        people = dict.fromkeys(_friends(seats or ["N"]), Person())
        events, remarks = wish.first_events(settings, people | {Seat.S: Person(checked_name(name))})
    links.url = address.checked_url(url) if url else links.url
    links.bind, links.hints = bind or links.bind, links.hints if hints is None else hints
    usual = address.LOOPBACK if links.url else address.home_address()
    # Before the match is begun, so that a refusal leaves none behind.
    with address.listen(links.bind or usual, links.port if port is None else port) as listener:
        session = Session.begin(log, events) if match is None else Session(log, links.matches[-1])
        links.matches, links.port = links.matches or [session.id], listener.getsockname()[1]
        for seat in session.timeline.people.people:
            if seat.name not in links.keys:
                links.renew(seat)
        links.save()
        if not (links.bind or links.url) and usual == address.LOOPBACK:
            remarks.append("No home network was found, so only this machine can open the links.")
        room = Room(session, settings, links, links.url or address.address_of(listener))
        open_table(room, listener, remarks, serve_only, plain)


def _friends(typed: list[str]) -> list[Seat]:
    from spades_cli.records.notation import parse_seat

    try:
        seats = [parse_seat(word) for each in typed for word in each.replace(",", " ").split()]
    except SpadesError as error:
        raise typer.BadParameter(str(error)) from error
    if Seat.S in seats or not seats:
        raise typer.BadParameter("You sit South, so your friends take N, E or W.")
    return seats
