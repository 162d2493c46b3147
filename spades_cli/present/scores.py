"""This module formats the score of one hand, and the score sheet of a whole match."""

from collections.abc import Mapping, Sequence
from itertools import chain

from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import bid_text, team_name
from spades_cli.explain.rule_notes import score_line_text
from spades_cli.game.english import counted
from spades_cli.game.match import Match
from spades_cli.game.scoring import ScoreLine, Standing
from spades_cli.game.seats import TEAMS, Seat, Team
from spades_cli.present.notes import topic_links
from spades_cli.present.panels import (
    Block,
    Grid,
    Panel,
    Place,
    Prose,
    paragraph,
    prose,
    row,
    verbatim,
)


def _ours_first(you: Seat | None) -> tuple[Team, ...]:
    return TEAMS if you is None else (you.team, you.team.other)


def hand_score_panel(last: Commentary) -> Panel:
    """Return the breakdown of a finished hand's score, with a link to the rule behind each item.

    `last` is the commentary on the move that ended the hand.
    """
    assert last.scored
    table, you = last.table, last.names.you
    sides = {team: team_name(team, you) for team in _ours_first(you)}
    lines = [(line, score_line_text(table, line, last.names)) for line in last.scored.lines]
    blocks = score_blocks(sides, lines, last.scored.standing)
    if ending := last.ending:
        blocks.append(paragraph(prose(ending.text, role="strong"), topic_links(ending.rules)))
    return Panel(blocks, f"Score for hand {last.hand}", Place.RESULT)


def score_blocks(
    sides: Mapping[Team, str], lines: Sequence[tuple[ScoreLine, str]], after: Standing
) -> list[Block]:
    """Return each named side's score for a hand, given the score lines with their wording."""
    blocks = list[Block]()
    for team, side in sides.items():
        own = [(line, text) for line, text in lines if line.team == team]
        change = sum(line.points for line, _ in own)
        total = f"now {after.score[team]}, {counted(after.bags[team], 'bag')}"
        rows = [
            row(prose(f"{line.points:+5}", role="strong"), prose(text, topic_links([line.rule])))
            for line, text in own
        ]
        blocks += [paragraph(f"{side}: {change:+}, {total}", role="strong"), Grid(rows, [], (0,))]
    return blocks


def score_sheet_panel(hand_ends: Sequence[Match], you: Seat | None, narrow: bool = False) -> Panel:
    """Return the score sheet, given the match as it stood after each finished hand.

    If it is to be `narrow`, the two sides are on separate rows.
    """
    teams = _ours_first(you)
    hands = {end.number: [_figures(end, team) for team in teams] for end in hand_ends}
    sheet = sheet_grid([team_name(team, you) for team in teams], hands, narrow)
    played = f"After {counted(len(hand_ends), 'hand')}, playing to {hand_ends[0].rules.target}."
    return Panel([sheet, paragraph(played, role="quiet")], "Score sheet", Place.PAGE)


def sheet_grid(
    sides: Sequence[str],
    hands: Mapping[int, Sequence[Sequence[str | Prose]]],
    narrow: bool,
    words: str = "",
) -> Grid:
    """Return a score sheet, given each side's bid, tricks, score and bags in each numbered hand.

    If there are `words`, choosing a row sends them, with the number of its hand.
    """
    rows = []
    for number, figures in hands.items():
        chosen = words and f"{words} {number}"
        if narrow:
            rows += [
                row("" if place else str(number), verbatim(side), *figures[place], words=chosen)
                for place, side in enumerate(sides)
            ]
        else:
            rows.append(row(str(number), *chain(*figures), words=chosen))
    wide = chain(*((f"{side} bid", "took", "score", "bags") for side in sides))
    headers = ["Hand", *(("Side", "Bid", "Took", "Total", "Bags") if narrow else wide)]
    return Grid(rows, headers, figures=tuple(range(1 + narrow, len(headers))))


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
