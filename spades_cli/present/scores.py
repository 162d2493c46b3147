"""This module formats the score of one hand, and the score sheet of a whole match."""

from collections.abc import Sequence

from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import bid_text, team_name
from spades_cli.explain.rule_notes import score_line_text
from spades_cli.game.english import counted
from spades_cli.game.match import Match
from spades_cli.game.seats import TEAMS, Seat, Team
from spades_cli.present.notes import topic_links
from spades_cli.present.panels import Block, Grid, Panel, Place, Prose, paragraph, prose, row


def _ours_first(you: Seat | None) -> tuple[Team, ...]:
    return TEAMS if you is None else (you.team, you.team.other)


def hand_score_panel(last: Commentary, you: Seat | None) -> Panel:
    """Return the breakdown of a finished hand's score, with a link to the rule behind each item.

    `last` is the commentary on the move that ended the hand.
    """
    assert last.scored
    table, after, blocks = last.table, last.scored.standing, list[Block]()
    for team in _ours_first(you):
        change = f"{table.standing.score[team]} to {after.score[team]}"
        bags = counted(after.bags[team], "bag")
        blocks.append(paragraph(f"{team_name(team, you)}: {change}, {bags}", role="strong"))
        rows = [
            row(
                prose(f"{line.points:+5}", role="strong"),
                prose(score_line_text(table, line, you), topic_links([line.rule])),
            )
            for line in last.scored.lines
            if line.team == team
        ]
        blocks.append(Grid(rows, figures=(0,)))
    if ending := last.ending:
        blocks.append(paragraph(prose(ending.text, role="strong"), topic_links(ending.rules)))
    return Panel(blocks, f"Score for hand {last.hand}", Place.RESULT)


def score_sheet_panel(hand_ends: Sequence[Match], you: Seat | None) -> Panel:
    """Return the score sheet, given the match as it stood after each finished hand."""
    headers, rows = ["Hand"], []
    for team in _ours_first(you):
        headers += [f"{team_name(team, you)} bid", "took", "score", "bags"]
    for end in hand_ends:
        table, cells = end.table, list[str | Prose]()
        for team in _ours_first(you):
            made = (bid for bid in table.bids[team::2] if bid is not None)
            bids = "+".join(bid_text(table, bid) for bid in made) or "-"
            cells += [
                f"blind {bids}" if table.blind_contract(team) else bids,
                "+".join(str(table.taken[seat]) for seat in team.seats),
                prose(str(end.standing.score[team]), role="strong"),
                str(end.standing.bags[team]),
            ]
        rows.append(row(str(end.number), *cells))
    sheet = Grid(rows, headers, figures=tuple(range(1, len(headers))))
    played = f"After {counted(len(hand_ends), 'hand')}, playing to {hand_ends[0].rules.target}."
    return Panel([sheet, paragraph(played, role="quiet")], "Score sheet", Place.PAGE)
