"""This module has the command `spades host`."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from spades_cli.cli.match_options import (
    FirstDeal,
    MatchOptions,
    New,
    Opponents,
    Partner,
    Seed,
    Teach,
)
from spades_cli.cli.options import Changes, MatchId, Plain, Rules
from spades_cli.errors import SpadesError
from spades_cli.game.seating import Person
from spades_cli.game.seats import Seat

if TYPE_CHECKING:
    from spades_cli.store.invite_links import Links


def host(
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEAT]...",
            help="Your friends': N, E or W. Default: N, your partner; of three, E.",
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
    name: Annotated[str | None, typer.Option(help="Yours, in a new match.")] = None,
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
    no_url: Annotated[
        bool, typer.Option("--no-url", help="With --match: leave the tunnel that it last had.")
    ] = False,
    serve_only: Annotated[
        bool, typer.Option("--serve-only", help="Show no table here; play by your own link.")
    ] = False,
    plain: Plain = False,
) -> None:
    """Open a table for friends, who play in their browsers. You sit South."""
    from spades_cli.app.play.room import Room
    from spades_cli.app.play.session import Session
    from spades_cli.cli.friends_servers import where_to_listen
    from spades_cli.cli.serving import open_table
    from spades_cli.frontends.web import address
    from spades_cli.records.person_name import checked_name
    from spades_cli.store.invite_links import Links
    from spades_cli.store.log import Log

    asked_for = MatchOptions(
        new or bool(seats), match, seed, rules, changes, level, partner, deal, teach
    )
    asked_for.starts_afresh()
    if url and no_url:
        raise typer.BadParameter("Give either --url or --no-url.")
    log = Log()
    if match is not None and not log.timeline(match).start.hosted:
        raise SpadesError(f"Match {match} was not hosted. Try `spades play --match {match}`.")
    links = Links(level=level, partner=partner) if match is None else Links.of_match(match)
    settings = asked_for._replace(level=links.level, partner=links.partner).settings()
    remarks: list[str] = []
    if match is None:
        friends, own = _friends(seats) if seats else [], "" if name is None else checked_name(name)
        events, remarks = asked_for.first_events(settings, Person(own), friends)
    links.url = address.checked_url(url) if url else None if no_url else links.url
    links.bind, links.hints = bind or links.bind, links.hints if hints is None else hints
    with ExitStack() as stack:
        if match is not None:
            stack.enter_context(links.held())
        # Before the match is begun, so that a refusal leaves none behind.
        here = where_to_listen(links)
        listener = stack.enter_context(address.listen(here, links.port if port is None else port))
        if match is None:
            links.matches = log.start([events])
            stack.enter_context(links.held())
        session, links.port = Session(log, links.matches[-1]), listener.getsockname()[1]
        remarks += _on_the_address(links, here, url_is_new=bool(url))
        room = Room.hosted(session, settings, links, links.url or address.address_of(listener))
        open_table(room, listener, remarks, serve_only, plain)


def _on_the_address(links: "Links", here: str, url_is_new: bool) -> list[str]:
    """Return warnings about the server's address, for when friends may be unable to reach it.

    There are none if the host chose the address with `--bind`, or has just given `--url`.
    """
    from spades_cli.frontends.web import address
    from spades_cli.game.english import listed

    if links.url and not url_is_new:
        return [
            "These links use the tunnel's address from last time. If it has been restarted they "
            "are dead: give its new address with --url, or leave it with --no-url."
        ]
    if links.url or links.bind:
        return []
    others = [each for each in address.candidates() if each.address != here]
    remarks = []
    if here == address.LOOPBACK:
        remarks.append("No home network was found, so only this machine can open the links.")
    if others:
        choices = listed((f"--bind {each.address} ({each.adapter})" for each in others), "or")
        remarks.append(f"If friends cannot connect, try {choices}.")
    return remarks


def _friends(typed: list[str]) -> list[Seat]:
    from spades_cli.records.notation import parse_seat

    try:
        seats = [parse_seat(word) for each in typed for word in each.replace(",", " ").split()]
    except SpadesError as error:
        raise typer.BadParameter(str(error)) from error
    if Seat.S in seats or not seats:
        raise typer.BadParameter("You sit South, so your friends take N, E or W.")
    return seats
