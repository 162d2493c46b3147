"""`spades history` and `spades stats`."""

from typing import Annotated

import typer

from spades_cli.cli.options import AsJson, Plain


def history(
    every: Annotated[
        bool,
        typer.Option("--all", help="Every match, not just the recent ones."),
    ] = False,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Past matches with their ids, and the bundled hands."""
    import json

    from spades_cli.records.reading import bundled_hands, title_of
    from spades_cli.store.history import Summary, summaries
    from spades_cli.store.log import Log

    found = summaries(Log(), only_recent=not (every or as_json))
    titles = {name: title_of(path) for name, path in bundled_hands().items()}
    if as_json:
        matches = [match.json() for match in found if isinstance(match, Summary)]
        damaged = [str(match) for match in found if not isinstance(match, Summary)]
        bundled = [{"name": name, "title": title} for name, title in titles.items()]
        print(json.dumps({"matches": matches, "damaged": damaged, "bundled": bundled}))
        return
    from spades_cli.frontends.render.history import history_lines

    print(*history_lines(found, titles), sep="\n")


def stats(as_json: AsJson = False, plain: Plain = False) -> None:
    """Your statistics. Imported matches are left out, and aided ones counted apart."""
    import json

    from spades_cli.frontends.render.stats import stats_shown
    from spades_cli.frontends.render.text import console
    from spades_cli.store.history import summaries
    from spades_cli.store.log import Log
    from spades_cli.store.stats import stats_of

    found = stats_of(summaries(Log()))
    if as_json:
        print(json.dumps(found.json()))
    else:
        console(plain).print(stats_shown(found))
