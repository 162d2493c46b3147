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
    import json

    from spades_cli.records.hand_files import bundled_hands, title_of
    from spades_cli.store.history import Summary, summaries
    from spades_cli.store.log import Log

    archived = (log := Log()).archived()
    found = summaries(log, only_recent=not (every or as_json))
    found = [match for match in found if every or match.id not in archived]
    titles = {name: title_of(path) for name, path in bundled_hands().items()}
    if as_json:
        sound = (match for match in found if isinstance(match, Summary))
        matches = [match.json() | {"archived": match.id in archived} for match in sound]
        damaged = [str(match) for match in found if not isinstance(match, Summary)]
        bundled = [{"name": name, "title": title} for name, title in titles.items()]
        print(json.dumps({"matches": matches, "damaged": damaged, "bundled": bundled}))
        return
    from spades_cli.frontends.render.history import history_lines

    print(*history_lines(found, log.count() - len(found), archived, titles), sep="\n")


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
