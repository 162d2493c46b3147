import pytest

from spades_cli.tutor.lessons import course
from tests.support import spades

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


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
def test_each_lesson_can_be_failed_and_solved(lesson):
    wrong, reason, right = ANSWERS[lesson.name]
    assert not lesson.mark(wrong).right
    assert reason in lesson.mark(wrong).reason
    assert lesson.mark(right).right


def test_the_course_in_line_mode_keeps_its_progress():
    lines = [f"{wrong}\n{right}\n" for wrong, _, right in ANSWERS.values()]
    first = spades("explain", typed="".join(lines[:5])).out
    assert (first.count("Try again"), first.count("Right.")) == (5, 5)
    second = spades("explain", typed="".join(lines[5:])).out
    assert "Lesson 5" not in second
    assert "That is the whole game" in second
