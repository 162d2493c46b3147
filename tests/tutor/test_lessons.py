import re

import pytest

from spades_cli.coach.chapters import strategy_course
from spades_cli.game.legality import legal_actions
from spades_cli.records.notation import spelled
from spades_cli.techniques.book import FAMILIES, by_the_book
from spades_cli.tutor.lessons import rules_course
from spades_cli.tutor.strategy import positions
from tests.support import SOUTH, spades

# A wrong answer, a piece of the reason that it gets, and the right answer.
ANSWERS = {
    "tricks": ("east", "7♥ is not of the suit that was led", "north"),
    "follow-suit": ("ac", "Hearts were led", "ah"),
    "trump": ("qh", "West won with K♦", "8s"),
    "breaking-spades": ("3h", "That is legal", "as"),
    "bidding": ("6", "too many", "3"),
    "scoring": ("80", "Bid 6, took 8", "62"),
    "bags": ("9s", "bag number 10", "5s"),
    "nil": ("2", "can lose every trick", "nil"),
    "making-nil": ("ac", "busts your nil", "jc"),
    "covering": ("3d", "busts North's nil", "jd"),
    "blind-nil": ("look", "unlikely to save", "blind"),
    "the-end": ("nobody", "522 to 521", "us"),
}
LESSONS = {each.name: each for each in rules_course().exercises}
EVERY_ANSWER = [f"{wrong}\n{right}\n" for wrong, _, right in ANSWERS.values()]


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_can_be_failed_and_solved(name):
    (wrong, reason, right), mark = ANSWERS[name], LESSONS[name].mark
    assert not mark(wrong).right
    assert reason in mark(wrong).reason
    assert mark(right).right


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(
            ("tricks", typed)
            for typed in ("5c", "the five of clubs", "partner", "My partner.", "N")
        ),
        *(("the-end", typed) for typed in ("we", "We won!", "north-south")),
        ("scoring", "+62 points"),
    ],
)
def test_answers_as_people_give_them(name, typed):
    assert LESSONS[name].mark(typed).right


def test_a_weaker_card_is_right_but_gets_a_remark():
    mark = LESSONS["making-nil"].mark
    assert mark("3c").right
    assert "J♣ was better" in mark("3c").reason
    assert "better" not in mark("jc").reason


def test_the_course_opens_with_the_game_and_uses_no_word_before_its_lesson():
    out = spades("explain", typed="hint\n" + "".join(EVERY_ANSWER)).flat
    for first in ("52 cards in four suits", "clockwise", "The goal", "Look only at the suit"):
        assert out.index(first) < out.index("Follow suit")
    for word, title in (
        ("broken", "Breaking spades"),
        (r"\bbid", "Count your tricks and bid"),
        (r"\w+ \d of \d\b", "Score the hand"),
        (r"\bbag", "Duck the tenth bag"),
        (r"\bnil", "Bid nil"),
    ):
        assert re.search(word, out).start() >= out.index(title), word


def test_explain_goes_on_from_where_it_was_left_and_then_to_strategy():
    first = spades("explain", typed="".join(EVERY_ANSWER[:5])).out
    assert (first.count("Try again"), first.count("Right.")) == (5, 5)
    second = spades("explain", typed="".join(EVERY_ANSWER[5:])).out
    assert "Lesson 5" not in second
    assert "Those are the rules" in second
    assert "Chapter 1 of 11 · 1/6" in spades("explain").out
    assert "Lesson 1 of 12" in spades("explain", "--course", "rules").out
    assert "New to Spades?" not in spades("play").out


def test_only_someone_who_has_not_met_the_course_is_told_of_it():
    assert "New to Spades?" in spades("play").out
    assert "New to Spades?" not in spades("play", "--new").out


@pytest.mark.parametrize("name", FAMILIES)
def test_each_technique_is_met_in_three_positions(name):
    """If this fails, `make book` finds new ones."""
    views = {last.after.mover for last in positions(name)}
    assert [(view.seat, by_the_book(view).technique) for view in views] == [(SOUTH, name)] * 3


def book_answers(exercises):
    return "".join(f"{spelled(by_the_book(each.match.mover).action)}\n" for each in exercises)


def test_a_strategy_exercise_can_be_failed_hinted_and_solved():
    exercises = [each for each in strategy_course().exercises if each.lesson == 1][:2]
    view = exercises[0].match.mover
    wrong = next(a for a in legal_actions(view) if not exercises[0].mark(spelled(a)).right)
    typed = f"chapter 2\n{spelled(wrong)}\nhint\n{book_answers(exercises)}"
    out = spades("explain", "--course", "strategy", typed=typed).flat
    assert out.index("That costs about") < out.index(exercises[0].hint) < out.index("Right.")
    assert "Chapter 2 of 11 · 3/15" in spades("explain").out


def test_the_strategy_course_ends_ready_for_hard(log):
    last = [each for each in strategy_course().exercises if each.lesson == 10]
    out = spades("explain", "--course", "strategy", typed=f"chapter 11\n{book_answers(last)}").out
    assert out.count("Right.") == len(last) == 9
    assert "hard opponents" in spades("explain", typed="match").out
