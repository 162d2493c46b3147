"""This module builds the course that teaches strategy, in which the coach judges each answer."""

from collections.abc import Iterator
from functools import partial

from spades_cli.button import Button
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Grade
from spades_cli.errors import SpadesError
from spades_cli.explain.advice_text import cost_text, drawback_text, slip_text, verdict_text
from spades_cli.explain.names import action_text
from spades_cli.explain.rulebook import Page
from spades_cli.explain.status_text import question
from spades_cli.explain.technique_pages import TechniquePage, chapter, positions, technique
from spades_cli.explain.technique_text import saying
from spades_cli.game.legality import refuse
from spades_cli.game.match import IllegalMove, Match, step
from spades_cli.learn.course import Course, Exercise, Feedback
from spades_cli.learn.whole_hands import NOT_BEGUN, chapter_hand
from spades_cli.records.typed_move import read_action
from spades_cli.techniques.equal_cards import equals
from spades_cli.techniques.playbook import by_the_playbook
from spades_cli.techniques.technique import COURSE_FAMILIES, Family

_SUMMARY = (Button("The method on one screen", "explain strategy"),)
_GRADUATION = (
    "You have now met every technique that the medium computer uses.",
    Button("Take on the hard one", "match hard"),
    *_SUMMARY,
)
UNNAMED_EXERCISES = 2
_UNNAMED = "Which of this chapter's ideas fits here?"


def strategy_course() -> Course:
    """Return the strategy course, with a chapter for each group of techniques, such as bidding."""
    exercises = [each for number, f in enumerate(COURSE_FAMILIES) for each in _exercises(number, f)]
    titles = [chapter(family).title for family in COURSE_FAMILIES]
    sequel = "a match against `hard`"
    return Course(
        "strategy", "chapter", titles, exercises, _SUMMARY, _GRADUATION, sequel, {"level": "hard"}
    )


def _exercises(number: int, family: Family) -> Iterator[Exercise]:
    """Yield the exercises for one chapter of the strategy course.

    Each technique gets one exercise that names it. A few more do not, so that the learner has to
    recognise which technique applies. The chapter ends with a whole hand.
    """
    title, _, opening, names = chapter(family)
    named = [(name, 0) for name in names]
    unnamed = [(name, 2) for name in (*names[1::2], *names[::2])[:UNNAMED_EXERCISES]]
    for name, place in (*named, *unnamed):
        page = technique(name)
        match = positions(name)[place].after
        view = match.mover
        is_named = (name, place) in named
        preface = None
        if place == 0:
            preface = _preface(page, opening if name == names[0] else "")
        yield Exercise(
            f"{name} {place + 1}",
            number,
            page.title if is_named else title,
            page.brief if is_named else _UNNAMED,
            match,
            question(view),
            partial(_mark, match, "" if is_named else f"Think of this: {page.brief}"),
            saying(view, by_the_playbook(view)),
            preface=preface,
            shows_cards_out=bool(view.table.tricks),
        )
    yield _whole_hand(number, family)


def _whole_hand(number: int, family: Family) -> Exercise:
    hand, (_, brief, _, _) = chapter_hand(family), chapter(family)
    text = f"Now play a whole hand, with the coach's plan and `hint` to help. {brief}"

    def mark(_: str) -> Feedback:
        raise SpadesError(NOT_BEGUN)

    return Exercise(
        f"{family} hand",
        number,
        "A whole hand",
        text,
        hand.end,
        "",
        mark,
        brief,
        whole_hand=hand,
    )


def _preface(page: TechniquePage, opening: str) -> Page:
    paragraphs = opening, page.brief, page.text, page.maxim
    return Page(page.id, page.title, "\n\n".join(filter(None, paragraphs)))


def _mark(match: Match, nudge: str, typed: str) -> Feedback:
    """Return whether the move that the learner typed is right, and why.

    It is right if it is what the techniques recommend, or if the coach grades it as good.
    """
    view = match.mover
    action = read_action(view, typed)
    if refusal := refuse(view, action):
        raise IllegalMove(refusal)
    tip = by_the_playbook(view)
    move = action_text(view.table, action)
    verdict = judge(view, action)
    after = step(match, action).after
    if action in equals(view, tip.action):
        is_the_idea = verdict.technique == tip.technique and view.table.playing
        return Feedback(
            True, verdict_text(view, verdict) if is_the_idea else saying(view, tip), after
        )
    if verdict.grade == Grade.GOOD and not view.face_down:
        return Feedback(
            True, f"{move} costs little here, but the idea is this. {saying(view, tip)}", after
        )
    cost = f"That costs about {cost_text(verdict)}." if verdict.loss else ""
    said = (
        slip_text(view, verdict),
        cost,
        drawback_text(view, verdict),
        nudge or "`hint` shows the way.",
    )
    return Feedback(False, " ".join(filter(None, said)))
