"""This module lays out a review: its summary, the things to learn, and then the moves."""

from collections import Counter
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.app.messages import Reader, Report
from spades_cli.coach.findings import Grade
from spades_cli.coach.rating import ENOUGH
from spades_cli.coach.review import Decision, Review
from spades_cli.explain.names import action_text
from spades_cli.explain.technique_pages import technique
from spades_cli.frontends.render.coaching import decision_shown, graded, when
from spades_cli.frontends.render.plot import Line, Plot
from spades_cli.frontends.render.text import styled
from spades_cli.game.english import counted

LESSONS = 3


def review_shown(report: Report, reader: Reader) -> RenderableType:
    review, every_move = report
    parts = [*_summary(review), *_lessons(review, reader)]
    if chances := review.chances():
        line = Line({hand: 100 * chance for hand, chance in enumerate(chances)}, "green")
        marks = {share: f"{share}%" for share in (0, 50, 100)}
        parts += [Text(), Plot("Chance to win, after each hand", [line], marks)]
    if moves := [d for d in review.decisions if every_move or d.verdict.grade != Grade.GOOD]:
        parts += [Text("\nEvery decision" if every_move else "\nEvery error", "bold"), _list(moves)]
    return Group(*parts)


def _summary(review: Review) -> Iterator[RenderableType]:
    judged, moves = review.progress
    if judged < moves:
        yield Text(f"So far: the coach has judged {judged} of {moves} moves.", "italic")
    accuracy = (f"{k} {'-' if v is None else f'{v:.0f}%'}" for k, v in review.accuracy().items())
    rating = review.rating()
    rated = f". Rating {rating.mean} ± {rating.margin}" if rating and rating.hands >= ENOUGH else ""
    yield Text(f"Accuracy: {', '.join(accuracy)}{rated}", "bold")
    grades = Counter(verdict.grade for _, verdict in review.own_verdicts())
    yield Text("Decisions: " + ", ".join(f"{grade} {grades[grade]}" for grade in Grade))
    if uncounted := sum(not each.counts for each in review.decisions):
        yield Text(f"Not counted: {uncounted}. Only a first try counts, unaided, on a fresh deal.")
    if review.chances():
        net, choices, luck = review.result()
        result = (
            f"Points difference, allowing for bags: {net:+}. Choices {choices:+}, luck {luck:+}."
        )
        if any(each.verdict.chance_lost for each in review.decisions):
            result += " Near the end, 1% of the chance to win counts as 3 points."
        yield Text(result)


def _lessons(review: Review, reader: Reader) -> Iterator[RenderableType]:
    for number, errors in enumerate(review.lessons(LESSONS), 1):
        name, cost = errors[0].verdict.technique, sum(each.verdict.loss for each in errors)
        title = technique(name).title if name else "An exception to the playbook"
        heading = "\nTo learn\n" if number == 1 else "\n"
        figures = f" ({counted(len(errors), 'error')}, {cost:.0f} points)"
        yield Text.assemble((f"{heading}{number}. {title}", "bold"), figures)
        yield decision_shown(errors[0], reader)


def _list(decisions: list[Decision]) -> Grid:
    grid = Grid.grid(padding=(0, 2))
    for each in decisions:
        table, verdict = each.turn.step.before.table, each.verdict
        remarks = ["Aided."] if each.aided else []
        if verdict.grade != Grade.GOOD:
            remarks.append(f"Better: {action_text(table, verdict.best)}.")
        grid.add_row(when(each), graded(table, verdict), styled(" ".join(remarks)))
    return grid
