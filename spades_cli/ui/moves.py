"""Moves with their notes, and the score of a hand."""

from collections.abc import Iterable

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.game.match import Match, Step
from spades_cli.game.scoring import ScoreLine
from spades_cli.game.seats import TEAMS, Seat
from spades_cli.game.table import Table
from spades_cli.game.words import counted
from spades_cli.teach.commentary import commentary
from spades_cli.teach.notes import Note, line_text, move_text, name
from spades_cli.ui.position import team_name
from spades_cli.ui.scene import Kind, Message
from spades_cli.ui.text import styled


def move_label(step: Step, you: Seat | None) -> str:
    assert step.move is not None
    table = step.before.table
    return f"{name(step.seat, you):<5} {'bid ' * table.bidding}{move_text(table, step.move)}"


def _noted(lead: str, note: Note, narrow: bool = False) -> Text:
    tags = "" if narrow and note.routine else f" [{', '.join(note.rules)}]"
    return Text.assemble(
        styled(lead), styled(note.text, "" if note.routine else "bold"), (tags, "dim")
    )


def told(
    step: Step, you: Seat | None, teach: bool = True, hindsight: bool = False, narrow: bool = False
) -> list[Message]:
    """All that is said about one step. In a `narrow` column, routine notes drop their ids."""
    said, lines = commentary(step, you, hindsight), []
    if said.note and step.move is None:
        lines.append(
            _noted(f"Hand {step.after.number}. ", said.note)
            if teach
            else Text(f"Hand {step.after.number}.")
        )
    elif said.note:
        label = move_label(step, you) + " (forced)" * said.forced
        lines.append(_noted(f"{label:<9}  ", said.note, narrow) if teach else styled(label))
    if teach:
        lines += [_noted("", note, narrow) for note in said.trick]
    elif said.trick:
        lines.append(Text(f"{name(step.after.table.turn, you)} won the trick."))
    if narrow and (said.trick or step.after.table.moves_made == 4):
        lines.append(Text())
    messages = [Message(Kind.NOTE, line) for line in lines]
    if said.lines is not None:
        ending = [Text(), _noted("", said.ending)] if said.ending else []
        sheet = Group(hand_score(step.after.table, said.lines, step.after, you), *ending)
        messages.append(Message(Kind.PAGE, sheet, f"Score for hand {step.after.number}"))
    return messages


def sheet(*headers: str, words: int = 1) -> Grid:
    """A table whose first `words` columns are text and the rest figures."""
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, header in enumerate(headers):
        grid.add_column(Text(header), justify="left" if column < words else "right")
    return grid


def hand_score(table: Table, lines: tuple[ScoreLine, ...], after: Match, you: Seat | None) -> Text:
    """Padded by hand: a replay prints many of these, and Rich's tables are slow."""
    text = Text()

    def row(label: str, rule: str, figures: Iterable[object], style: str = "") -> None:
        columns = "".join(f"{figure:>7}" for figure in figures)
        text.append(f"{label:<35}{rule:<14}{columns}".rstrip() + "\n", style)

    row("", "Rule", (team_name(team, you) for team in TEAMS), "dim")
    row("Score before", "", table.standing.score)
    for line in lines:
        points = (f"{line.points:+}" if team == line.team else "" for team in TEAMS)
        row(line_text(table, line, you), line.rule, points)
    row("Score now", "", after.standing.score, "bold")
    row("Bags", "", after.standing.bags)
    text.rstrip()
    return text


def score_page(steps: list[Step], you: Seat | None) -> Message:
    return Message(Kind.PAGE, _score_sheet(steps, you), "Score sheet")


def _score_sheet(steps: list[Step], you: Seat | None) -> RenderableType:
    """One row for each finished hand."""
    ends = [step.after for step in steps if step.move is not None and step.after.table.finished]
    if not ends:
        score = steps[-1].after.standing.score
        return Text(f"No hand is finished yet. The score is {score[0]} to {score[1]}.")
    grid = sheet(
        "Hand", *(h for t in TEAMS for h in (f"{team_name(t, you)} bid", "took", "score", "bags"))
    )
    for end in ends:
        table, cells = end.table, []
        for team in TEAMS:
            bids = "+".join(move_text(table, table.bids[seat] or 0) for seat in team.seats)
            took = "+".join(str(table.taken[seat]) for seat in team.seats)
            cells += [
                Text(bids),
                Text(took),
                Text(str(end.standing.score[team]), "bold"),
                Text(str(end.standing.bags[team])),
            ]
        grid.add_row(str(end.number), *cells)
    return Group(
        grid, Text(f"After {counted(len(ends), 'hand')}, playing to {ends[0].rules.target}.", "dim")
    )
