"""`spades stats`."""

from spades_cli.cli.options import AsJson, Plain


def stats(as_json: AsJson = False, plain: Plain = False) -> None:
    """Your results, your rating, and what to work on. Imported matches are left out."""
    import json

    from spades_cli.coach.background import review_in_background
    from spades_cli.coach.progress import Progress, accuracy_by_match
    from spades_cli.frontends.render.reports import progress_json
    from spades_cli.frontends.render.stats import stats_shown
    from spades_cli.frontends.render.text import console
    from spades_cli.store.history import summaries
    from spades_cli.store.log import Log
    from spades_cli.store.stats import stats_of

    matches, progress = summaries(log := Log()), Progress.of(log)
    if as_json:
        accuracy = {"accuracy": accuracy_by_match(matches)}
        print(json.dumps(stats_of(matches).json() | accuracy | progress_json(progress)))
    else:
        console(plain).print(stats_shown(stats_of(matches), progress))
    if progress.pending:
        review_in_background()
