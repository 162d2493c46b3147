"""This module formats the score of one hand, and the score sheet of a whole match."""

from collections.abc import Mapping, Sequence
from itertools import chain

from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import Names, bid_text, side_label
from spades_cli.explain.rule_notes import score_line_text
from spades_cli.explain.status_text import readers_first
from spades_cli.game.english import counted
from spades_cli.game.match import Match
from spades_cli.game.scoring import ScoreLine, Standing
from spades_cli.game.seats import Side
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


def hand_score_panel(last: Commentary) -> Panel:
    """Return the breakdown of a finished hand's score, with a link to the rule behind each item.

    `last` is the commentary on the move that ended the hand.
    """
    assert last.scored
    table, names = last.table, last.names
    sides = {side: side_label(side, names) for side in readers_first(table.standing, names.you)}
    lines = [(line, score_line_text(table, line, last.names)) for line in last.scored.lines]
    blocks = score_blocks(sides, lines, last.scored.standing)
    if ending := last.ending:
        blocks.append(paragraph(prose(ending.text, role="strong"), topic_links(ending.rules)))
    return Panel(blocks, f"Score for hand {last.hand}", Place.RESULT)


def score_blocks(
    sides: Mapping[Side, str], lines: Sequence[tuple[ScoreLine, str]], after: Standing
) -> list[Block]:
    """Return each named side's score for a hand, given the score lines with their wording."""
    blocks = list[Block]()
    for side, label in sides.items():
        own = [(line, text) for line, text in lines if line.side == side]
        change = sum(line.points for line, _ in own)
        total = f"now {after.score[side]}, {counted(after.bags[side], 'bag')}"
        rows = [
            row(prose(f"{line.points:+5}", role="strong"), prose(text, topic_links([line.rule])))
            for line, text in own
        ]
        blocks += [paragraph(f"{label}: {change:+}, {total}", role="strong"), Grid(rows, [], (0,))]
    return blocks


def score_sheet_panel(hand_ends: Sequence[Match], names: Names, narrow: bool = False) -> Panel:
    """Return the score sheet, given the match as it stood after each finished hand.

    If it is to be `narrow`, the sides are on separate rows.
    """
    sides = readers_first(hand_ends[0].standing, names.you)
    hands = {end.number: [_figures(end, side) for side in sides] for end in hand_ends}
    sheet = sheet_grid([side_label(side, names) for side in sides], hands, narrow)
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
    rows, narrow = [], narrow or len(sides) > 2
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


def _figures(end: Match, side: Side) -> list[str | Prose]:
    """Return what one side bid and took in a finished hand, and its score and bags afterwards."""
    table = end.table
    bids = (
        ("blind " if seat in table.blind else "") + bid_text(table, bid)
        for seat in side.seats
        if (bid := table.bids[seat]) is not None
    )
    return [
        "+".join(bids) or "-",
        "+".join(str(table.taken[seat]) for seat in side.seats),
        prose(str(end.standing.score[side]), role="strong"),
        str(end.standing.bags[side]),
    ]
