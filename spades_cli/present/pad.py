"""This module lays out a score pad: the score, the hand in progress, the sheet and the chart."""

from collections.abc import Sequence

from spades_cli.explain.names import Names
from spades_cli.explain.pad_text import (
    bid_figure,
    entry_note,
    hand_text,
    line_text,
    pad_notes,
    tricks_figure,
)
from spades_cli.game.english import counted, listed
from spades_cli.game.pad import Pad, PadHand, ScoredHand
from spades_cli.game.seats import Side
from spades_cli.present.charts import chart_from_zero
from spades_cli.present.notes import topic_links
from spades_cli.present.panels import (
    Block,
    Grid,
    Panel,
    Paragraph,
    Place,
    Prose,
    Series,
    literal_names,
    panel,
    paragraph,
    prose,
    row,
    verbatim,
)
from spades_cli.present.scores import score_blocks, sheet_grid
from spades_cli.store.pad_timeline import PadStep


def names_on(pad: Pad) -> Names:
    return Names(None, literal_names(pad.names))


def side_name(pad: Pad, side: Side) -> str:
    """Return the names of a side's players, for a place in which no text is ever styled."""
    return listed(pad.players[seat] for seat in side.seats)


def score_panel(pad: Pad) -> Panel:
    """Return each side's score and bags."""
    score, bags, limit = pad.standing.score, pad.standing.bags, pad.rules.bag_limit
    rows = [
        row(
            prose(verbatim(side_name(pad, side)), role="strong"),
            prose(str(score[side]), role="title"),
            f"{bags[side]}/{limit} bags" if limit else counted(bags[side], "bag"),
        )
        for side in pad.form.sides
    ]
    return panel(Grid(rows, figures=(1, 2)))


def notes_panels(pad: Pad) -> list[Panel]:
    """Return whatever the players should know now, such as that a side is near the bag penalty."""
    notes = [paragraph(n.text, topic_links(n.rules)) for n in pad_notes(pad, names_on(pad))]
    return [panel(*notes)] if notes else []


def entries_panel(pad: Pad, number: int, hand: PadHand, heading: str = "Hand") -> Panel:
    """Return what is written so far of a hand, under the players' names, and whose deal it is."""
    bids = ["Bid", *(bid_figure(pad, hand, seat) for seat in pad.names)]
    took = ["Took", *(tricks_figure(hand, seat) for seat in pad.names)]
    grid = Grid([row(*bids), row(*took)], ["", *pad.names.values()], figures=(1, 2, 3, 4))
    return panel(grid, title=f"{heading} {number} · {pad.players[pad.dealer(number)]} deals")


def scored_panel(pad: Pad, hand: ScoredHand, place: Place = Place.ASIDE) -> Panel:
    """Return the breakdown of a hand's score, with a link to the rule behind each line."""
    names = names_on(pad)
    lines = [(line, line_text(hand, line, names)) for line in hand.lines]
    blocks = score_blocks({side: names.side(side) for side in pad.form.sides}, lines, hand.standing)
    if place is Place.PAGE:  # where nothing else says what was written
        blocks.insert(0, paragraph(hand_text(pad, hand.written, names), role="quiet"))
    return Panel(blocks, f"Score for hand {hand.number}", place)


def corrections(steps: Sequence[PadStep], number: int) -> list[Paragraph]:
    """Return a sentence on each correction of a hand, with the entry that it replaced."""
    fixes = (each for each in steps if (each.event.entry, each.event.number) == ("fix", number))
    notes = (entry_note(each.before, each.event, names_on(each.before)) for each in fixes)
    return [paragraph(note.text, role="quiet") for note in notes]


def sheet_panels(pad: Pad, narrow: bool, words: str = "") -> list[Panel]:
    """Return the score sheet and its chart, or nothing until a hand is scored.

    If there are `words`, choosing a hand on the sheet sends them, with its number.
    """
    if not pad.scored:
        return []
    sides = [side_name(pad, side) for side in pad.form.sides]
    hands = {
        hand.number: [_figures(pad, hand, side) for side in pad.form.sides] for hand in pad.scored
    }
    standings = [pad.start, *(hand.standing for hand in pad.scored)]
    series = [
        Series(
            [(number, each.score[side]) for number, each in enumerate(standings)],
            side_name(pad, side),
        )
        for side in pad.form.sides
    ]
    blocks: list[Block] = [
        sheet_grid(sides, hands, narrow or len("".join(sides)) > 24, words),
        chart_from_zero("The score, hand by hand", series),
    ]
    return [Panel(blocks, "Score sheet")]


def _figures(pad: Pad, hand: ScoredHand, side: Side) -> list[str | Prose]:
    bids = (bid_figure(pad, hand.written, seat) for seat in side.seats)
    tricks = (tricks_figure(hand.written, seat) for seat in side.seats)
    return [
        "+".join(filter(None, bids)) or "-",
        "+".join(filter(None, tricks)),
        prose(str(hand.standing.score[side]), role="strong"),
        str(hand.standing.bags[side]),
    ]


def step_panels(step: PadStep, number: int | None = None) -> list[Panel]:
    """Return what an entry wrote, and the score of its hand if that is finished.

    If the entry has a `number`, that is shown with it.
    """
    before, event, after = step
    note = entry_note(before, event, names_on(before))
    lead = prose(f"{number:>3} " if number else "", role="quiet")
    said = panel(paragraph(lead, note.text, topic_links(() if note.routine else note.rules)))
    if event.number > len(after.scored):
        return [said]
    return [said, scored_panel(after, after.scored[event.number - 1])]
