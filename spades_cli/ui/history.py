"""The list of matches. It is padded by hand, since a Rich table would slow the command."""

from collections.abc import Iterator
from datetime import datetime

from spades_cli.game.seats import USER
from spades_cli.store.history import Summary
from spades_cli.store.log import Damaged
from spades_cli.ui.streams import one_line


def history_lines(matches: list[Summary | Damaged], bundled: dict[str, str]) -> Iterator[str]:
    if not matches:
        yield "No matches yet. Start one with `spades play`."
    else:
        yield "Match  Started           Result       Us    Them Hands  Rules     Against"
    if matches and matches[-1].id > len(matches):
        yield f"       (--all lists {matches[-1].id - len(matches):,} more)"
    for match in matches:
        yield one_line(_row(match) if isinstance(match, Summary) else str(match))
        if isinstance(match, Summary) and match.title:
            yield f"       {one_line(match.title)}"
    yield "\nBundled hands, for `spades replay NAME`:"
    yield from (f"  {name:<13} {title}" for name, title in bundled.items())


def _row(match: Summary) -> str:
    result = (
        "unfinished"
        if match.winner is None
        else "won"
        if match.winner == USER.team.name
        else "lost"
    )
    against = "(imported)" if match.origin == "imported" else match.level
    when = datetime.fromisoformat(match.started).astimezone().strftime("%Y-%m-%d %H:%M")
    score = "{:>4} to {:<4}".format(*match.standing.score)
    outcome = f"{result:<10} {score} {len(match.hands):>5}"
    return f"{match.id:>5}  {when}  {outcome}  {match.preset:<9} {against}"
