"""This module lays out the score of a hand, and of a match hand by hand."""

from rich.console import Group, RenderableType
from rich.text import Text

from spades_cli.app.messages import Reader, ScoreSheet
from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import bid_text, team_name
from spades_cli.explain.notes import score_line_text
from spades_cli.frontends.render.text import sheet, styled, topic_names
from spades_cli.game.english import counted
from spades_cli.game.seats import TEAMS, Team


def _ours_first(reader: Reader) -> tuple[Team, ...]:
    return TEAMS if reader.you is None else (reader.you.team, reader.you.team.other)


def hand_score(last: Commentary, reader: Reader) -> Text:
    """Lay out a hand's score. A replay prints many, so it avoids Rich's slow tables."""
    assert last.scored
    table, after, beside = last.table, last.scored.standing, reader.full_screen
    width, rows = 21 if beside else 32, []
    for team in _ours_first(reader):
        change = f"{table.standing.score[team]} to {after.score[team]}"
        bags = counted(after.bags[team], "bag")
        rows.append(Text(f"{team_name(team, reader.you)}: {change}, {bags}", "bold"))
        for line in (line for line in last.scored.lines if line.team == team):
            label = f"{score_line_text(table, line, reader.you):<{width}}"
            points, name = f"{line.points:+5}", topic_names([line.rule], beside)
            if beside:
                rows.append(Text.assemble((points, "bold"), f" {label.rstrip()}\n      ", name))
            else:
                rows.append(Text.assemble(f"  {label}{points}  ", name))
    if last.ending:
        names = topic_names(last.ending.rules, beside)
        rows.append(Text.assemble(styled(last.ending.text, "bold"), " ", names))
    return Text("\n").join(rows)


def score_sheet(scores: ScoreSheet, reader: Reader) -> RenderableType:
    teams = _ours_first(reader)
    headers = ((f"{team_name(t, reader.you)} bid", "took", "score", "bags") for t in teams)
    grid = sheet("Hand", *(header for each in headers for header in each))
    for number, table, after in scores.hands:
        cells = []
        for team in teams:
            made = (bid for bid in table.bids[team::2] if bid is not None)
            bids = "+".join(bid_text(table, bid) for bid in made) or "-"
            bids = f"blind {bids}" if table.blind_contract(team) else bids
            took = "+".join(str(table.taken[seat]) for seat in team.seats)
            score = Text(str(after.score[team]), "bold")
            cells += [Text(bids), Text(took), score, Text(str(after.bags[team]))]
        grid.add_row(str(number), *cells)
    played = counted(len(scores.hands), "hand")
    return Group(grid, Text(f"After {played}, playing to {table.rules.target}.", "dim"))
