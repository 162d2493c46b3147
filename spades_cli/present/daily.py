"""This module formats a daily deal's results: against par, against a friend, and to paste."""

from collections.abc import Mapping, Sequence
from datetime import date

from spades_cli.button import Button
from spades_cli.explain.names import action_text
from spades_cli.game import daily
from spades_cli.game.english import counted
from spades_cli.game.match import Step
from spades_cli.present.panels import Grid, Panel, Place, Prose, panel, paragraph, prose, row
from spades_cli.present.results import share
from spades_cli.records.formats.daily_code import DailyHand, DailyResult, write_daily_code
from spades_cli.store.days import DailyRecord

AIDED = "*"
_AIDED_MEANS = f"{AIDED} with help, such as a hint or a take-back"
PAR_MEANS = (
    "Par is what the expert scored in your seat, on the same cards. You beat it by coming out "
    "further ahead of your opponents, or less far behind."
)


def day_text(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _points_text(points: tuple[int, ...]) -> str:
    return f"{points[daily.US]} to {points[daily.THEM]}"


def _against_par(points: int, aided: bool = False) -> str:
    return (f"{points:+}" if points else "par") + AIDED * aided


def _graded(points: int, aided: bool = False) -> Prose:
    return prose(_against_par(points, aided), role="good" if points >= 0 else "mistake")


def against_par_text(points: int) -> str:
    if not points:
        return "level with par"
    return f"{abs(points)} {'above' if points > 0 else 'below'} par"


def parting_text(own: Sequence[Step], other: Sequence[Step], whose: str) -> str:
    """Return where the user's play of a hand first parted from another's, who is called `whose`."""
    if not (parting := daily.first_parting(own, other)):
        return f"You and {whose} made the same moves throughout."
    table = parting[0].before.table
    mine, theirs = (action_text(table, step.move) for step in parting if step.move)
    verb = "bid" if table.bidding else "played"
    when = "in the bidding" if table.bidding else f"at trick {len(table.tricks) + 1}"
    if table.turn == daily.SEATING.owner:
        return f"You first parted {when}: you {verb} {mine}, and {whose} {verb} {theirs}."
    computer = f"{table.turn.label} {verb} {mine} with you, and {theirs} with {whose}"
    return f"The play first parted {when}: {computer}."


def par_panel(number: int, hand: DailyHand, par_steps: Sequence[Step]) -> Panel:
    """Return a finished hand's result beside par, and where the two first parted."""
    rows = [
        row("You" + AIDED * hand.aided, _points_text(hand.points)),
        row("Par", _points_text(hand.par)),
    ]
    return panel(
        Grid(rows),
        parting_text(hand.steps, par_steps, "the expert"),
        *([paragraph(_AIDED_MEANS, role="quiet")] if hand.aided else []),
        *([paragraph(PAR_MEANS, role="quiet")] if number == 1 else []),
        Button("Replay the expert's hand", f"par {number}", icon="play"),
        title=f"Hand {number}: {against_par_text(hand.against_par)}",
        place=Place.RESULT,
    )


def day_panel(hands: Mapping[int, DailyHand], title: str, place: Place = Place.ASIDE) -> Panel:
    """Return the user's finished hands of a day, each beside its par."""
    rows = [
        row(
            str(number),
            _points_text(hand.points),
            _points_text(hand.par),
            _graded(hand.against_par, hand.aided),
        )
        for number, hand in hands.items()
    ]
    rows.append(row("All", "", "", _graded(sum(each.against_par for each in hands.values()))))
    notes = [PAR_MEANS, *([_AIDED_MEANS] if any(each.aided for each in hands.values()) else [])]
    return panel(
        Grid(rows, ["Hand", "You", "Par", "Result"], figures=(1, 2, 3)),
        *(paragraph(note, role="quiet") for note in notes),
        title=title,
        place=place,
    )


def lines_to_paste(result: DailyResult) -> list[str]:
    """Return a day's result for a chat. It gives away no card, bid or score."""
    hands = "  ".join(_against_par(hand.against_par, hand.aided) for hand in result.hands)
    helped = f"  ({AIDED} with help)" if any(hand.aided for hand in result.hands) else ""
    return [
        f"Spades daily {result.day.isoformat()}: {against_par_text(result.against_par)}",
        f"Hands: {hands}{helped}",
        write_daily_code(result),
    ]


def comparison_panels(own: DailyResult, theirs: DailyResult) -> list[Panel]:
    """Return two people's results for a day side by side, and then where each hand parted."""
    pairs = dict(enumerate(zip(own.hands, theirs.hands, strict=True), 1))
    gaps = {n: daily.margin(a.points) - daily.margin(b.points) for n, (a, b) in pairs.items()}
    rows = [
        row(
            str(number),
            *(_points_text(hand.points) + AIDED * hand.aided for hand in pair),
            f"{gaps[number]:+}" if gaps[number] else "0",
        )
        for number, pair in pairs.items()
    ]
    total = sum(gaps.values())
    verdict = f"You are {abs(total)} {'ahead' if total > 0 else 'behind'}" if total else "All level"
    is_aided = any(hand.aided for hand in (*own.hands, *theirs.hands))
    table = panel(
        Grid(rows, ["Hand", "You", "Your friend", "Gap"], figures=(1, 2, 3)),
        *([paragraph(_AIDED_MEANS, role="quiet")] if is_aided else []),
        title=verdict,
    )
    partings = (
        panel(
            parting_text(mine.steps, other.steps, "your friend"),
            Button("Replay theirs", f"theirs {number}", icon="play"),
            title=f"Hand {number}",
        )
        for number, (mine, other) in pairs.items()
    )
    return [table, *partings]


def record_panels(record: DailyRecord) -> list[Panel]:
    """Return the streak and the results against par, or nothing if no daily hand is finished."""
    if not (record.unaided or record.aided):
        return []
    kinds = record.unaided, record.aided
    rows = [
        row("Hands", *(str(len(each)) for each in kinds)),
        row("Par or better", *(share(sum(n >= 0 for n in each), len(each)) for each in kinds)),
        row("Against par, a hand", *(f"{sum(k) / len(k):+.1f}" if k else "-" for k in kinds)),
    ]
    streak = (
        f"Your streak is {counted(record.streak, 'day')}, and your best is {record.best_streak}. "
        f"You have finished {counted(record.days, 'day')}."
    )
    return [panel(streak, Grid(rows, ["", "Unaided", "Aided"], (1, 2)), title="The daily deal")]
