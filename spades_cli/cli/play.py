"""`spades play` and `spades rewind`."""

from typing import TYPE_CHECKING, Annotated

import typer

from spades_cli.cli.options import Changes, MatchId, Plain, Rules, rules_asked
from spades_cli.errors import SpadesError
from spades_cli.game.seating import Level

if TYPE_CHECKING:
    from spades_cli.game.events import Event
    from spades_cli.store.settings import Settings


def play(
    new: Annotated[bool, typer.Option("--new", help="Start a new match.")] = False,
    match: MatchId = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Choose the deals. The match counts as aided.")
    ] = None,
    rules: Rules = None,
    changes: Changes = None,
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="The opponents. Default: medium.")
    ] = None,
    partner: Annotated[
        Level | None,
        typer.Option(case_sensitive=False, help="Default: expert, or hard against easy."),
    ] = None,
    deal: Annotated[
        str | None,
        typer.Option(metavar="DEAL_OR_FILE", help="The first deal: a PBN deal string, or a file."),
    ] = None,
    teach: Annotated[
        bool | None, typer.Option("--teach/--no-teach", help="Explain every move. Default: on.")
    ] = None,
    plain: Plain = False,
) -> None:
    """Resume the unfinished match, or start one.

    --seed, --rules, --set, --level, --partner and --deal start a new match; the old one stays
    resumable.
    """
    from spades_cli.app.playing import Playing
    from spades_cli.app.session import Session
    from spades_cli.cli.front import run
    from spades_cli.store.log import Damaged, Log
    from spades_cli.store.practice import LESSON, attempts
    from spades_cli.store.settings import load_settings

    new = new or any(option is not None for option in (seed, rules, changes, level, partner, deal))
    if new and match is not None:
        raise typer.BadParameter(
            "It resumes a match, so it cannot go with options that start one.", param_hint="--match"
        )
    chosen = {
        "level": level,
        "partner": partner,
        "teach": None if teach is None else "on" if teach else "off",
    }
    settings = load_settings() | {key: str(value) for key, value in chosen.items() if value}
    log = Log()
    unfinished = log.resumable() if match is None else match
    if new or unfinished is None:
        events, remarks = _first_events(settings, seed, rules, changes, deal)
        if unfinished is not None and log.as_written(unfinished):
            remarks.append(
                f"Match {unfinished} stays resumable: `spades play --match {unfinished}`."
            )
        session = Session.begin(log, events)
        if session.id == 1 and not attempts(log, LESSON):
            remarks.append("New to Spades? `spades explain` teaches it in ten minutes.")
        run(Playing(session, settings, "Started new", remarks), plain)
        return
    try:
        session = Session(log, unfinished)
    except Damaged as damage:
        raise SpadesError(f"{damage} `spades play --new` starts another.") from damage
    run(Playing(session, settings), plain)


def _first_events(
    settings: "Settings",
    seed: int | None,
    name: str | None,
    changes: list[str] | None,
    deal: str | None,
) -> tuple[list["Event"], list[str]]:
    """The events that open a new match, and anything that the user should be told."""
    from spades_cli.app.session import events_from, new_match, seating_from
    from spades_cli.records.presets import presets
    from spades_cli.records.reading import first_deal

    asked = rules_asked(name, changes)._replace(usual=settings["rules"])
    rules, preset = asked.load(), (name or settings["rules"]).lower()
    record, remarks = first_deal(deal, asked) if deal is not None else (None, [])
    as_named = preset in presets() and not changes and (not record or record.rules == rules)
    start = new_match(
        record.rules if record else rules,
        seating_from(settings),
        seed,
        preset if as_named else None,
    )
    return events_from(record, start, "chosen") if record else [start], remarks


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
    from spades_cli.app.scene import Scene
    from spades_cli.app.session import Session, parse_rewind
    from spades_cli.frontends.plain.position import position
    from spades_cli.frontends.render.text import console, styled
    from spades_cli.store.log import Log
    from spades_cli.store.settings import load_settings

    if how_far and to is not None:
        raise typer.BadParameter("Give either a distance or --to.")
    try:
        count, unit = parse_rewind(how_far or [])
    except SpadesError as error:
        raise typer.BadParameter(str(error)) from error
    sort, log = load_settings()["sort"], Log()
    session = Session(log, log.latest() if match is None else match)
    if match is None and session.timeline.start.origin == "imported":
        session = Session(log, log.resumable() or session.id)  # as a bare `play` would choose
    if to is None:
        session.rewind(session.timeline.owner, count, unit)
    else:
        session.rewind_to(to)
    out, lines = console(plain), session.timeline.steps.abandoned
    heading = f"Match {session.id} · hand {session.match.number}"
    out.print(position(Scene.of(session.match, session.timeline.owner, heading), sort))
    out.print(styled(f"Rewound. Go on with `spades play --match {session.id}`."))
    out.print(styled(f"The abandoned line is kept: `spades replay {session.id} --line {lines}`."))
