"""This module formats the standings: as tables to read, and as CSV for a spreadsheet."""

import csv
import io
import re
from typing import Any

from spades_cli.button import Button
from spades_cli.game.english import listed
from spades_cli.game.form import PARTNERSHIP, TITLES
from spades_cli.present.panels import Grid, Panel, Row, panel, paragraph, row, verbatim
from spades_cli.store.standings import COUNTS, Standings

_HEADERS = ["", "Won", "Contracts", "Nils", "Bags"]
_TITLES = {"players": "Players", "partnerships": "Partnerships"} | TITLES
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(rf"[\W\d]|(true|false|{_MONTH}\W*\d[\W\d]*)$", re.IGNORECASE)
"""A spreadsheet would take a cell that matches this for a formula, a number, a truth or a date."""


def standings_panels(standings: Standings) -> list[Panel]:
    damaged = [panel(paragraph(verbatim(str(each)))) for each in standings.damaged]
    if not standings.tables:
        how = "They cover score pads, and hosted matches in which people gave their names."
        return [panel(f"There are no standings yet. {how}", Button("Start a pad", "pad")), *damaged]
    key = "Contracts and nils are those made, of those bid. Bags are the side's, for each hand."
    return [
        *(
            panel(Grid(list(map(_row, rows)), _HEADERS, figures=(1, 2, 3, 4)), title=_TITLES[name])
            for name, rows in standings.tables.items()
        ),
        panel(paragraph(key, role="quiet")),
        *damaged,
    ]


def _row(totals: dict[str, Any]) -> Row:
    pairs = (("won", "matches"), ("contracts_made", "contracts"), ("nils_made", "nils"))
    return row(
        verbatim(listed(totals["names"])),
        *(f"{totals[part]}/{totals[whole]}" if totals[whole] else "-" for part, whole in pairs),
        f"{totals['bags'] / totals['hands']:.1f}" if totals["hands"] else "-",
    )


def standings_csv(standings: Standings) -> bytes:
    """Return a row for each player, in each form of the game, and one for each partnership."""
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["player", "partner", *COUNTS, "form"])
    for table, rows in standings.tables.items():
        form = table if table in TITLES else PARTNERSHIP.name
        for totals in rows:
            names = [f"'{name}" if _NOT_TEXT.match(name) else name for name in totals["names"]]
            writer.writerow([*[*names, ""][:2], *(totals[key] for key in COUNTS), form])
    # Excel reads a file as UTF-8 only if it starts with a byte order mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")
