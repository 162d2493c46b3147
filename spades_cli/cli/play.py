"""This module has the commands `spades play` and `spades rewind`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from spades_cli.button import Button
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

if TYPE_CHECKING:
    from spades_cli.app.screen import Context, Screen
    from spades_cli.store.log import Log
    from spades_cli.store.settings import Settings


def play(
    new: New = False,
    match: MatchId = None,
    seed: Seed = None,
    rules: Rules = None,
    changes: Changes = None,
    level: Opponents = None,
    partner: Partner = None,
    deal: FirstDeal = None,
    teach: Teach = None,
    browser: Annotated[
        bool, typer.Option("--browser", help="Play in this machine's web browser.")
    ] = False,
    plain: Plain = False,
) -> None:
    """Resume the unfinished match, or start one.

    --seed, --rules, --set, --level, --partner and --deal start a new match; the old one stays
    resumable.
    """
    from spades_cli.app.navigation import screen_of_match
    from spades_cli.app.play.room import Room
    from spades_cli.app.play.screen import PlayScreen
    from spades_cli.app.play.session import Session
    from spades_cli.store.log import DAILY, PAD, DamagedMatch, Log
    from spades_cli.store.practice import LESSON, attempts

    asked_for = MatchOptions(new, match, seed, rules, changes, level, partner, deal, teach)
    new, settings, log = asked_for.starts_afresh(), asked_for.settings(), Log()
    if match is not None and log.origin(match) in (PAD, DAILY):
        _open(match, partial(screen_of_match, match_id=match), settings, log, browser, plain)
        return
    unfinished = log.resumable() if match is None else match
    if new or unfinished is None:
        events, on_the_deal = asked_for.first_events(settings)
        remarks: list[str | Button] = [*on_the_deal]
        if unfinished is not None and log.as_written(unfinished):
            remarks.append(Button(f"Match {unfinished} stays resumable", f"match {unfinished}"))
        session, greeting = Session.begin(log, events), "Started new"
        if session.id == 1 and not attempts(log, LESSON):
            remarks.append(Button("New to Spades? Learn it in ten minutes", "learn"))
    else:
        try:
            session = Session(log, unfinished)
        except DamagedMatch as damage:
            raise SpadesError(f"{damage} `spades play --new` starts another.") from damage
        session.refuse_if_hosted()
        greeting, remarks = "Resumed", []

    def screen(context: "Context") -> PlayScreen:
        return PlayScreen(context, Room(session, settings), greeting=greeting, remarks=remarks)

    _open(session.id, screen, settings, log, browser, plain)


def _open(
    match_id: int,
    screen: "Callable[[Context], Screen]",
    settings: "Settings",
    log: "Log",
    browser: bool,
    plain: bool,
) -> None:
    """Show a match's screen, in the terminal or in a browser."""
    from spades_cli.app.background_reviews import reviewing_meanwhile
    from spades_cli.cli.run_screen import run, terminal_context

    if browser:
        from spades_cli.cli.owners_site import AtMatch, Reach, serve_the_program

        serve_the_program(settings, Reach(), plain, AtMatch(match_id, screen))
    else:
        with reviewing_meanwhile(settings):
            run(screen(terminal_context(settings, plain, log)), plain)


def rewind(
    how_far: Annotated[
        list[str] | None, typer.Argument(metavar="[N] [move|trick|hand]", show_default=False)
    ] = None,
    match: MatchId = None,
    to: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="MOVE_NUMBER", help="Keep this many moves, as replay numbers them."
        ),
    ] = None,
    plain: Plain = False,
) -> None:
    """Take the match back, by default to before your last move.

    Nothing is deleted: the same cards are dealt again, and the abandoned line can be replayed.
    """
    from spades_cli.app.play.session import Session, parse_rewind
    from spades_cli.frontends.terminal.printer import Printer
    from spades_cli.present.position import Position
    from spades_cli.store.log import PAD, Log
    from spades_cli.store.settings import load_settings

    if how_far and to is not None:
        raise typer.BadParameter("Give either a distance or --to.")
    try:
        count, unit = parse_rewind(how_far or [])
    except SpadesError as error:
        raise typer.BadParameter(str(error)) from error
    sort, log = load_settings()["sort"], Log()
    match_id = log.latest() if match is None else match
    if log.origin(match_id) == PAD:
        _rewind_pad(log, match_id, (count, unit) if to is None else to, plain)
        return
    session = Session(log, match_id)
    if match is None and session.timeline.start.origin == "imported":
        session = Session(log, log.resumable() or session.id)  # as a bare `play` would choose
    if to is None:
        session.rewind(session.timeline.owner, count, unit)
    else:
        session.rewind_to(to)
    printer, line = Printer(plain), session.timeline.steps.abandoned
    title = f"Match {session.id} · hand {session.match.number}"
    position = Position.of(session.match, session.timeline.owner, title)
    printer.position(title, position.scene(sort).described)
    printer.lines(
        f"Rewound. Go on with `spades play --match {session.id}`.",
        f"The abandoned line is kept: `spades replay {session.id} --line {line}`.",
    )


def _rewind_pad(log: "Log", match_id: int, how_far: tuple[int, str] | int, plain: bool) -> None:
    """Take back a number of a pad's entries or hands, or else all after the numbered entry."""
    from spades_cli.app.pad.session import PadSession
    from spades_cli.frontends.terminal.printer import Printer
    from spades_cli.game.english import counted
    from spades_cli.present.pad import score_panel

    session = PadSession(log, match_id)
    undone = session.rewind_to(how_far) if isinstance(how_far, int) else session.rewind(*how_far)
    printer, line = Printer(plain), session.timeline.steps.abandoned
    printer.panels([score_panel(session.pad)])
    printer.lines(
        f"Took back {counted(len(undone), 'entry')}. Go on with `spades pad --match {match_id}`.",
        f"The abandoned line is kept: `spades replay {match_id} --line {line}`.",
    )
