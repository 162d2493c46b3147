"""This module formats the list of the user's matches, score pads and daily deals."""

from datetime import datetime
from typing import NamedTuple

from spades_cli.button import Button
from spades_cli.explain.status_text import readers_first
from spades_cli.game.english import listed
from spades_cli.present.pad import side_name
from spades_cli.present.panels import GAP, Block, Grid, Panel, Row, panel, paragraph, row, verbatim
from spades_cli.records.hand_files import bundled_titles
from spades_cli.store.codec import standing_of
from spades_cli.store.history import RECENT, RECENT_IMPORTS, Summary, summaries
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.pads import PadSummary, pad_summaries

_HEADERS = ["Match", "Started", "Result", "Hands", "Rules", "Against"]


class Listing(NamedTuple):
    """This is what the list says of one match, whichever kind it is."""

    id: int
    started: datetime
    outcome: str
    score: tuple[int, ...]
    """The user's side's score comes first or, on a pad, the first player's."""
    hands: int
    preset: str
    against: str
    """This is the opponents' level, or else a word in brackets, like "(hosted)"."""
    title: str
    goes_on: bool
    """This is true if choosing the match should go on with it, and not replay it."""

    @classmethod
    def of(cls, match: Summary | PadSummary) -> "Listing":
        return cls._of_pad(match) if isinstance(match, PadSummary) else cls._of_match(match)

    @classmethod
    def _of_pad(cls, match: PadSummary) -> "Listing":
        pad = match.pad
        sides = " v ".join(side_name(pad, side) for side in pad.form.sides)
        return cls(
            match.id,
            match.started,
            "finished" if pad.over else "unfinished",
            tuple(pad.standing.scores),
            len(pad.scored),
            match.start.preset,
            "(pad)",
            f"{pad.title}: {sides}" if pad.title else sides,
            goes_on=not pad.over,
        )

    @classmethod
    def _of_match(cls, match: Summary) -> "Listing":
        start, us = match.start, match.side
        outcome = {None: "unfinished", us: "won"}.get(match.winner, "lost")
        # Each hand of a daily deal is scored by itself, so its totals are their sums.
        standings = list(map(standing_of, match.hands)) if start.day else [match.standing]
        sides = readers_first(match.standing, match.owner)
        is_own = not start.hosted and start.origin != "imported"
        return cls(
            match.id,
            match.started,
            "finished" if start.day and match.is_finished else outcome,
            tuple(sum(each.score[side] for each in standings) for side in sides),
            len(match.hands),
            start.preset,
            start.level if is_own else "(hosted)" if start.hosted else "(imported)",
            start.title,
            goes_on=is_own and not match.is_finished,
        )

    @property
    def result(self) -> str:
        """This says how the match ended or stands, such as "Won, 512 to 340"."""
        first, *others = map(str, self.score)
        return f"{self.outcome.capitalize()}, {first} to {listed(others)}"

    def facts(self, is_archived: bool) -> str:
        """Return a line that tells the match from the others: its number, date, rules and so on."""
        day = self.started.astimezone()
        kinds = {"(hosted)": "with friends", "(imported)": "imported", "(pad)": "score pad"}
        facts = (
            f"Match {self.id}",
            f"{day.day} {day:%b %Y}",
            f"{self.preset} rules",
            kinds.get(self.against, f"against {self.against}"),
            "archived" if is_archived else "",
            self.title,
        )
        return " · ".join(filter(None, facts))

    def row(self, is_archived: bool) -> Row:
        first, *others = self.score
        cells = (
            str(self.id),
            self.started.astimezone().strftime("%Y-%m-%d %H:%M"),
            self.outcome,
            f"{first} to {max(others):<4}",
            str(self.hands),
            self.preset,
            self.against,
        )
        return Row(
            [verbatim(cell) for cell in cells],
            f"{'match' if self.goes_on else 'replay'} {self.id}",
            detail=f"{'(archived)' if is_archived else ''} {self.title}".strip(),
        )


def history_panel(log: Log, every: bool) -> Panel:
    """Return a list of the user's matches, and of the example hands supplied with the program.

    Unless `every` is true, old and archived matches are left out.
    """
    (matches, archived), bundled = _listed(log, every), bundled_titles()
    blocks: list[str | Block] = []
    if rows := [m.row(m.id in archived) for m in matches if isinstance(m, Listing)]:
        has_teams = all(len(m.score) == 2 for m in matches if isinstance(m, Listing))
        headers = [*_HEADERS[:3], "Us    Them" if has_teams else "Own   Best", *_HEADERS[3:]]
        blocks.append(Grid(rows, headers, figures=(0, 3, 4)))
    blocks += [paragraph(verbatim(str(each))) for each in matches if isinstance(each, DamagedMatch)]
    blocks += _the_rest(log, len(matches))
    hands = [row(f"  {name}", title, words=f"replay {name}") for name, title in bundled.items()]
    return panel(*blocks, GAP, "Bundled hands", Grid(hands), Button("Replay one", hands[0].words))


def history_buttons(log: Log, every: bool) -> list[Panel]:
    """Return the same list as a page shows it: newest first, with a button for each match."""
    matches, archived = _listed(log, every)
    blocks: list[str | Block] = []
    for match in reversed(matches):
        if isinstance(match, Listing):
            about = match.facts(match.id in archived)
            blocks.append(Button(match.result, f"details {match.id}", detail=about))
        else:
            blocks.append(Button(f"Match {match.id} is damaged", f"details {match.id}"))
    hands: list[Block] = [Button(title, f"replay {n}") for n, title in bundled_titles().items()]
    return [
        panel(*blocks, *_the_rest(log, len(matches)), Button("Import hands", "import", icon="add")),
        Panel(hands, "Example hands", folded=True),
    ]


def _listed(log: Log, every: bool) -> tuple[list[Listing | DamagedMatch], set[int]]:
    """Return the matches to list, oldest first, and the ids of all the archived ones."""
    pads = pad_summaries(log, None if every else log.recent(RECENT, RECENT_IMPORTS))
    found = sorted([*summaries(log, only_recent=not every), *pads], key=lambda match: match.id)
    return [m if isinstance(m, DamagedMatch) else Listing.of(m) for m in found], log.archived()


def _the_rest(log: Log, shown: int) -> list[str | Block]:
    if left_out := log.count() - shown:
        return [Button(f"List {left_out:,} more", "history all")]
    return [] if shown else ["No matches yet.", Button("Start one", "match")]
