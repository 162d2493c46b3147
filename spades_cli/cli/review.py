"""`spades review`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from spades_cli.cli.options import (
    AsJson,
    Changes,
    Hand,
    Plain,
    Reveal,
    Rules,
    SourceName,
    rules_asked,
)
from spades_cli.errors import SpadesError

if TYPE_CHECKING:
    from spades_cli.teach.coach.review import Review


def review(
    name: SourceName = None,
    seat: Annotated[
        str, typer.Option("--seat", metavar="SEAT", help="Whose decisions: N, E, S or W.")
    ] = "S",
    hand: Hand = None,
    reveal: Reveal = False,
    rules: Rules = None,
    changes: Changes = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """The coach's verdict on each decision, from what the player could know."""
    import json

    from spades_cli.activities.reviewing import Reviewing
    from spades_cli.activities.source import open_source
    from spades_cli.cli.front import has_table, run
    from spades_cli.records.notation import parse_seat
    from spades_cli.store.settings import load_settings
    from spades_cli.ui.coaching import review_report
    from spades_cli.ui.progress import tracked
    from spades_cli.ui.text import console, styled

    try:
        whose = parse_seat(seat)
    except SpadesError as error:
        raise typer.BadParameter(str(error), param_hint="--seat") from error
    settings = load_settings()
    source = open_source(name, rules_asked(rules, changes), hand, reveal=reveal)
    if has_table(plain) and not as_json:
        run(Reviewing(source, settings, whose), plain)
        return
    found = source.review(whose)
    list(tracked(found.run(), len(found.pending), "Reviewing", plain))
    if as_json:
        print(json.dumps(_as_json(found) | {"notice": source.notice}))
        return
    out = console(plain)
    if found.hands:
        out.print(review_report(found))
    if source.notice:
        out.print(styled(source.notice))


def _as_json(found: "Review") -> dict[str, Any]:
    decisions = [
        {
            "hand": each.hand,
            "index": each.position,
            "move": each.verdict.move,
            "best": each.verdict.best,
            "loss": round(each.verdict.loss, 1),
            "points_lost": round(each.verdict.points_lost, 1),
            "chance_lost": each.verdict.chance_lost,
            "aided": each.aided,
            "grade": each.verdict.grade,
            "reason": each.verdict.reason,
            "choices": [choice._asdict() for choice in each.verdict.choices],
            "hindsight": dict(zip(("move", "best"), each.hindsight, strict=False)) or None,
        }
        for each in found.decisions
    ]
    return {
        "seat": found.seat.name,
        "decisions": decisions,
        "accuracy": {
            "bidding": found.accuracy(bidding=True),
            "play": found.accuracy(bidding=False),
        },
        "chance_to_win": found.chances(),
        "result": found.result(),
    }
