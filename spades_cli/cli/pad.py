"""This module has the command `spades pad`."""

import sys
from typing import Annotated

import typer

from spades_cli.cli.options import AsJson, Changes, MatchId, Plain, Rules, rules_asked


def pad(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...", help="Clockwise. Any partners are the first and third."
        ),
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Start a new pad, and ask for names.")] = False,
    match: MatchId = None,
    rules: Rules = None,
    changes: Changes = None,
    standings: Annotated[
        bool, typer.Option("--standings", help="See the results, by player and by partnership.")
    ] = False,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write CSV.")] = False,
    bind: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="For `share`. Default: yours on the home network."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="For `share`. Default: 7777.")
    ] = None,
    url: Annotated[
        str | None, typer.Option(metavar="BASE", help="Of a tunnel or proxy, for `share`.")
    ] = None,
    plain: Plain = False,
) -> None:
    """Keep the score of a match with real cards.

    With no names, it goes on with the last pad, or asks for some.
    """
    is_new = bool(names or new or rules or changes)
    if standings and (is_new or match is not None or (as_json and as_csv)):
        raise typer.BadParameter("--standings goes alone, or with one of --json and --csv.")
    if (as_json or as_csv) and not standings:
        raise typer.BadParameter("--json and --csv go with --standings.")
    if is_new and match is not None:
        advice = "It goes on with a pad, so it cannot go with names or options that start one."
        raise typer.BadParameter(advice, param_hint="--match")
    if standings:
        _print_standings(as_json, as_csv, plain)
        return

    from spades_cli.app.pad.screen import PadScreen, last_pad, new_pad, pad_to_go_on_with
    from spades_cli.app.pad.session import PadSession
    from spades_cli.app.play.setup import Setup
    from spades_cli.app.screen import Screen
    from spades_cli.cli.run_screen import run, terminal_context
    from spades_cli.game.pad import Pad
    from spades_cli.records.person_name import checked_players, split_names
    from spades_cli.store.invite_links import Links
    from spades_cli.store.settings import load_settings

    settings = load_settings()
    context = terminal_context(settings, plain, reach=Links(bind=bind, port=port, url=url))
    asked = rules_asked(rules, changes)._replace(usual=settings["rules"])
    screen: Screen
    if names:
        typed = split_names(" ".join(names)) if len(names) == 1 or "," in "".join(names) else names
        blank = Pad.new(ruled := asked.load(), checked_players(typed, ruled.form))
        screen = PadScreen(context, PadSession.begin(context.log(), blank, asked.preset()))
    elif is_new:
        screen = form = new_pad(context, last_pad(context))
        if rules or changes:
            form.setup = Setup.of_rules(settings, asked.load(), asked.preset())
    elif match is not None:
        screen = PadScreen(context, PadSession(context.log(), match))
    else:
        screen = pad_to_go_on_with(context)
    run(screen, plain)


def _print_standings(as_json: bool, as_csv: bool, plain: bool) -> None:
    from spades_cli.present.standings import standings_csv, standings_panels
    from spades_cli.store.log import Log
    from spades_cli.store.standings import standings_of

    standings = standings_of(Log())
    if as_json:
        import json

        print(json.dumps(standings._asdict() | {"damaged": list(map(str, standings.damaged))}))
    elif as_csv:
        sys.stdout.buffer.write(standings_csv(standings))
        sys.stdout.buffer.flush()
        for damage in standings.damaged:
            print(damage, file=sys.stderr)
    else:
        from spades_cli.frontends.terminal.printer import Printer

        Printer(plain).panels(standings_panels(standings))
