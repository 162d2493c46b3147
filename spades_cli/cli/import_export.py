"""This module has the commands `spades export` and `spades import`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from spades_cli.cli.options import (
    Changes,
    Hand,
    Line,
    Plain,
    Reveal,
    Rules,
    SourceName,
    rules_asked,
)
from spades_cli.errors import SpadesError


def export(
    name: SourceName = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the output file if it exists.")
    ] = False,
    code: Annotated[
        bool, typer.Option("--code", help="One hand, by default the last, as a line to paste.")
    ] = False,
    hand: Hand = None,
    line: Line = 0,
    reveal: Reveal = False,
    rules: Rules = None,
    changes: Changes = None,
    plain: Plain = False,
) -> None:
    """Write a match as a saved-hand file."""
    import sys

    from spades_cli.app.replay.source import Source
    from spades_cli.atomic_write import write_whole
    from spades_cli.cli.find_match import open_source
    from spades_cli.paths import is_program_file
    from spades_cli.records.formats.hand_code import write_code
    from spades_cli.records.formats.saved_hand import write_saved
    from spades_cli.records.formats.saved_pad import write_pad

    if output and is_program_file(output):
        raise SpadesError(f"{output} is one of the program's own files. Choose another name.")
    if output and os.path.exists(output) and not force:
        raise SpadesError(f"{output} already exists. Add --force to replace it.")
    source = open_source(name, rules_asked(rules, changes), hand, line, reveal)
    if isinstance(source, Source):
        record = source.finished_hands(last_only=code)
        data = (f"{write_code(record)}\n" if code else write_saved(record)).encode()
    elif code:
        raise SpadesError(
            "A code holds a hand's cards, and a score pad has none. Leave out --code."
        )
    else:
        data = write_pad(source.to_export()).encode()
    if output is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        write_whole(output, data)
    if isinstance(source, Source) and source.notice:
        print(source.notice, file=sys.stderr)


def import_(
    file: Annotated[str, typer.Argument(help="A saved-hand, PTN or PBN file, or a code.")],
    rules: Rules = None,
    changes: Changes = None,
    plain: Plain = False,
) -> None:
    """Put the hands of a file into the log, all or nothing."""
    from spades_cli.app.play.session import import_records
    from spades_cli.frontends.terminal.printer import tracked
    from spades_cli.frontends.terminal.safe_text import one_line
    from spades_cli.records.hand_files import read_named
    from spades_cli.store.log import Log
    from spades_cli.store.settings import load_settings

    settings = load_settings()
    deals, remarks, pad = read_named(
        file,
        rules_asked(rules, changes),
        lambda games: tracked(games, len(games), "Reading", plain),
    )
    if pad:
        from spades_cli.app.pad.session import import_pad

        match_id = import_pad(Log(), pad)
        print(f"Imported match {match_id}, a score pad. Try `spades pad --match {match_id}`.")
        return
    records = list(deals.values())
    ids = import_records(Log(), tracked(records, len(records), "Importing", plain), settings)
    which = (
        f"match {ids[0]}"
        if len(ids) == 1
        else f"{len(ids)} deals, as matches {ids[0]} to {ids[-1]}"
    )
    command = f"replay {ids[0]}" if len(records[0].steps) > 1 else f"play --match {ids[0]}"
    print(f"Imported {which}. Try `spades {command}`.")
    for remark in remarks:
        print(one_line(remark))
