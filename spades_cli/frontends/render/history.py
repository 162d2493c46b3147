"""The list of matches is padded by hand, since a Rich table would slow the command."""

from collections.abc import Iterator

from spades_cli.frontends.render.streams import one_line
from spades_cli.store.history import Summary
from spades_cli.store.log import Damaged


def history_lines(
    matches: list[Summary | Damaged], left_out: int, archived: set[int], bundled: dict[str, str]
) -> Iterator[str]:
    if matches or left_out:
        yield "Match  Started           Result       Us    Them Hands  Rules     Against"
    else:
        yield "No matches yet. Start one with `spades play`."
    if left_out:
        yield f"       (--all lists {left_out:,} more)"
    for match in matches:
        yield one_line(_row(match) if isinstance(match, Summary) else str(match))
        title = match.start.title if isinstance(match, Summary) else ""
        if below := f"{'(archived)' if match.id in archived else ''} {title}".strip():
            yield f"       {one_line(below)}"
    yield "\nBundled hands, for `spades replay NAME`:"
    yield from (f"  {name:<13} {title}" for name, title in bundled.items())


def _row(match: Summary) -> str:
    start, us = match.start, match.owner.team
    result = {None: "unfinished", us: "won", us.other: "lost"}[match.winner]
    against = "(imported)" if start.origin == "imported" else start.level
    against = "(hosted)" if start.hosted else against
    when = match.started.astimezone().strftime("%Y-%m-%d %H:%M")
    score = f"{match.standing.score[us]:>4} to {match.standing.score[us.other]:<4}"
    outcome = f"{result:<10} {score} {len(match.hands):>5}"
    return f"{match.id:>5}  {when}  {outcome}  {start.preset:<9} {against}"
