"""This module has the commands `spades bot` and `spades arena`."""

from contextlib import closing
from math import ceil
from typing import TYPE_CHECKING, Annotated

import typer

from spades_cli import users_environment
from spades_cli.cli.options import AsJson, Changes, Plain, Rules
from spades_cli.game.seating import Level

if TYPE_CHECKING:
    from spades_cli.game.form import Form

_PLAYER = "A level, random, or exec:COMMAND. Two joined by + are partners, like easy+hard."


def bot(
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Default: the best that can play.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N")] = 0,
    plain: Plain = False,
) -> None:
    """Be a computer player for another program. It reads JSON requests, and writes moves."""
    import json
    import sys

    from spades_cli.game.dealing import keyed_random
    from spades_cli.players.levels import PLAYERS
    from spades_cli.records.files import at
    from spades_cli.records.formats.bot_protocol import read_position, reply_to, write_position

    for number, line in enumerate(sys.stdin, 1):
        if line.strip():
            with at(f"Request {number}"):
                view = read_position(line.removeprefix("\ufeff"))
                player = PLAYERS[level or Level.EXPERT]
                move = player(view, keyed_random(seed, write_position(view)))
            print(json.dumps({"move": reply_to(move)}), flush=True)


def _contestant(typed: str, form: "Form") -> tuple[str, ...]:
    """Return a player for each seat of a side, from text such as "easy+hard".

    A single name stands for both partners. The command line of an outside bot (`exec:...`) may
    itself contain a +, so such a bot cannot be the first of two names.
    """
    built_in = [*Level, "random"]
    first, _, second = typed.partition("+")
    pair = (first, second) if second and first.lower() in built_in else (typed, typed)
    for name in pair:
        if name.lower() not in built_in and not (name.startswith("exec:") and name[5:].strip()):
            raise typer.BadParameter(f"{name!r} is not a player. {_PLAYER}")
    names = tuple(name if name.startswith("exec:") else name.lower() for name in pair)
    if not form.has_partners and typed not in pair:
        raise typer.BadParameter(f"{typed!r} names two partners, and these rules have none.")
    return names[: len(form.sides[0].seats)]


def arena(
    a: Annotated[str, typer.Argument(help=_PLAYER)],
    b: Annotated[str, typer.Argument(help="Its opponent.")],
    deals: Annotated[
        int | None,
        typer.Option(min=1, help="Deals from 0-0, each played from every side. Default: 200."),
    ] = None,
    matches: Annotated[
        int | None, typer.Option(min=1, help="Whole matches instead, in sets on the same cards.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N")] = 0,
    rules: Rules = None,
    changes: Changes = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=61, help="Processes. Default: one a core.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0.01, max=3600, help="Seconds an outside bot has for a move.")
    ] = 10,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Play two computer players against each other, on duplicate deals."""
    import json

    from spades_cli.frontends.terminal.printer import Printer, tracked
    from spades_cli.players.arena.contest import Contest, results
    from spades_cli.players.arena.report import report
    from spades_cli.present.results import arena_panel
    from spades_cli.records.presets import load_rules

    if deals and matches:
        raise typer.BadParameter("Give either --deals or --matches.")
    ruled = load_rules(rules or "standard", changes or ())
    contest = Contest(
        (_contestant(a, ruled.form), _contestant(b, ruled.form)),
        ruled,
        seed,
        bool(matches),
        timeout,
        users_environment(),
    )
    count = ceil(matches / len(ruled.form.sides)) if matches else deals or 200
    with closing(results(contest, count, jobs)) as coming:
        figures = report(contest, list(tracked(coming, count, "Playing", plain)))
    if as_json:
        print(json.dumps(figures))
    else:
        Printer(plain).panels([arena_panel(figures)])
