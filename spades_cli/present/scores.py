"""This module formats the score of one hand, and the score sheet of a whole match."""

from collections.abc import Sequence
from itertools import chain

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


def hand_score_panel(last: Commentary) -> Panel:
    """Return the breakdown of a finished hand's score, with a link to the rule behind each item.

    `last` is the commentary on the move that ended the hand.
    """
    assert last.scored
    table, after, blocks = last.table, last.scored.standing, list[Block]()
    for team in _ours_first(you := last.names.you):
        change = after.score[team] - table.standing.score[team]
        total = f"now {after.score[team]}, {counted(after.bags[team], 'bag')}"
        blocks.append(paragraph(f"{team_name(team, you)}: {change:+}, {total}", role="strong"))
        rows = [
            row(
                prose(f"{line.points:+5}", role="strong"),
                prose(score_line_text(table, line, last.names), topic_links([line.rule])),
            )
            for line in last.scored.lines
            if line.team == team
        ]
        blocks.append(Grid(rows, figures=(0,)))
    if ending := last.ending:
        blocks.append(paragraph(prose(ending.text, role="strong"), topic_links(ending.rules)))
    return Panel(blocks, f"Score for hand {last.hand}", Place.RESULT)


def score_sheet_panel(hand_ends: Sequence[Match], you: Seat | None, narrow: bool = False) -> Panel:
    """Return the score sheet, given the match as it stood after each finished hand.

    If it is to be `narrow`, the two sides are on separate rows.
    """
    sides = {team: team_name(team, you) for team in _ours_first(you)}
    if narrow:
        headers = ["Hand", "Side", "Bid", "Took", "Total", "Bags"]
        rows = [
            row("" if place else str(end.number), side, *_figures(end, team))
            for end in hand_ends
            for place, (team, side) in enumerate(sides.items())
        ]
    else:
        columns = ((f"{side} bid", "took", "score", "bags") for side in sides.values())
        headers = ["Hand", *chain(*columns)]
        rows = [
            row(str(end.number), *chain(*(_figures(end, t) for t in sides))) for end in hand_ends
        ]
    sheet = Grid(rows, headers, figures=tuple(range(1 + narrow, len(headers))))
    played = f"After {counted(len(hand_ends), 'hand')}, playing to {hand_ends[0].rules.target}."
    return Panel([sheet, paragraph(played, role="quiet")], "Score sheet", Place.PAGE)


def _figures(end: Match, team: Team) -> list[str | Prose]:
    """Return what one side bid and took in a finished hand, and its score and bags afterwards."""
    table = end.table
    bids = (
        ("blind " if seat in table.blind else "") + bid_text(table, bid)
        for seat in team.seats
        if (bid := table.bids[seat]) is not None
    )
    return [
        "+".join(bids) or "-",
        "+".join(str(table.taken[seat]) for seat in team.seats),
        prose(str(end.standing.score[team]), role="strong"),
        str(end.standing.bags[team]),
    ]
