"""This module has the commands `spades history` and `spades archive`."""

from typing import Annotated

import typer

from spades_cli.cli.options import AsJson, Plain


def history(
    every: Annotated[
        bool,
        typer.Option("--all", help="Every match: the older and the archived too."),
    ] = False,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """List past matches with their ids, and the bundled hands."""
    from spades_cli.store.log import Log

    if as_json:
        import json

        from spades_cli.cli.json_output import history_json

        print(json.dumps(history_json(Log(), every)))
    else:
        from spades_cli.frontends.terminal.printer import Printer
        from spades_cli.present.history import history_panel

        Printer(plain).panels([history_panel(Log(), every)])


def archive(
    ids: Annotated[list[int], typer.Argument(metavar="ID...", help="From `spades history`.")],
    undo: Annotated[bool, typer.Option("--undo", help="Bring them back.")] = False,
    plain: Plain = False,
) -> None:
    """Take matches out of `history`. Nothing is deleted, and their results still count."""
    from spades_cli.game.english import listed
    from spades_cli.store.log import Log

    ids = sorted(set(ids))
    Log().archive(ids, not undo)
    which = f"Matches {listed(map(str, ids))} are" if len(ids) > 1 else f"Match {ids[0]} is"
    if undo:
        print(f"{which} back in `spades history`.")
    else:
        print(f"{which} archived. `spades archive --undo {' '.join(map(str, ids))}` undoes that.")
