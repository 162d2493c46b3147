import re

import pytest

from spades_cli.app.lesson import LessonScreen
from spades_cli.coach.advice import hint
from spades_cli.explain.advice_text import reason_text
from spades_cli.explain.technique_pages import positions
from spades_cli.game.actions import Bid
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.learn.rules_course import rules_course
from spades_cli.learn.strategy_course import strategy_course
from spades_cli.players.levels import medium
from spades_cli.records.notation import parse_card, spelled
from spades_cli.store.practice import LESSON, attempts
from spades_cli.techniques.equal_cards import lowest_equal
from spades_cli.techniques.playbook import IN_THE_COURSE, by_the_playbook
from tests.app.user import User, context
from tests.coach.checker import faults
from tests.learn.printed_rules import gives_the_answer
from tests.learn.test_drills import play_out
from tests.support import SOUTH, spades

# Each lesson has a wrong answer, a piece of the reason that it gets, and the right answer.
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


def test_the_lowest_trump_would_have_done_as_well():
    assert "8♠ would have done as well" in LESSONS["trump"].mark("js").reason
    assert "would have" not in LESSONS["trump"].mark("8s").reason


@pytest.mark.parametrize("name", ["follow-suit", "trump", "bags", "making-nil", "covering"])
def test_what_a_lesson_says_of_any_card_is_what_the_rules_give(name):
    lesson = LESSONS[name]
    view, wants_to_win = lesson.match.mover, name in ("follow-suit", "trump", "covering")

    def wins(card):
        return view.table.after_card(card).turn == SOUTH

    for card in view.cards:
        mark = lesson.mark(card)
        assert mark.right == (card in legal_cards(view) and wins(card) == wants_to_win)
        for other in re.findall(r"(\w+[♠♥♦♣]) (?:would have done as well|was better)", mark.reason):
            assert lesson.mark(other).right
            assert parse_card(other)[1] == card[1]
        for who, winner in re.findall(r"(\w+) won with (\w+[♠♥♦♣])", mark.reason):
            seat = (after := view.table.after_card(card)).turn
            assert who == ("You" if seat == SOUTH else seat.label)
            assert (seat, parse_card(winner)) in after.tricks[-1]


@pytest.mark.parametrize("name", IN_THE_COURSE)
def test_the_rule_printed_with_a_question_gives_its_answer(name):
    assert all(gives_the_answer(last.after.mover) for last in positions(name))


def questions_of(chapter):
    exercises = strategy_course().exercises
    return [each for each in exercises if each.lesson == chapter and not each.whole_hand]


@pytest.mark.parametrize("chapter", range(11))
def test_a_chapter_is_a_few_questions_and_then_a_whole_hand(chapter):
    *questions, last = (each for each in strategy_course().exercises if each.lesson == chapter)
    assert 4 <= len(questions) <= 7
    assert not any(each.whole_hand for each in questions)
    assert not last.whole_hand.end.table.plays


@pytest.mark.hasty_coach
def test_a_chapters_hand_goes_from_the_plan_to_the_score(log):
    user = User(LessonScreen(context(log), "strategy"))
    for _ in questions_of(0):
        user.say("skip")
    user.say("")
    said = play_out(user, medium)
    parts = "Your side needs", "Score for hand 1", "That ends the chapter"
    assert sorted(parts, key=said.index) == list(parts)
    user.say("")
    assert user.frame.title == "Chapter 2 of 11 · 1/8"
    assert [each.name for each in attempts(log, LESSON)] == ["bidding hand"]


@pytest.mark.slow
@pytest.mark.parametrize("chapter", range(11))
def test_what_the_strategy_course_says_of_any_answer_is_true(chapter):
    for exercise in questions_of(chapter):
        view, usual = exercise.match.mover, by_the_playbook(exercise.match.mover).action
        answers = {lowest_equal(view, each) for each in legal_actions(view)}
        if isinstance(usual, Bid):  # No wilder bid is accepted, and each takes a search.
            answers = {each for each in answers if abs(each.tricks - usual.tricks) <= 2}
        for action in answers:
            # A mark opens with the answer, or gives its cost, in words that state no fact.
            said = re.sub(
                r"^.* costs little here, |That costs about.*|Think of this.*",
                "",
                exercise.mark(str(spelled(action))).reason,
            )
            assert faults(view, usual, said) == [], (exercise.name, action, said)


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
    assert "Chapter 1 of 11 · 1/5" in spades("explain").out
    assert "Lesson 1 of 12" in spades("explain", "--course", "rules").out
    assert "New to Spades?" not in spades("play").out


def test_only_someone_who_has_not_met_the_course_is_told_of_it():
    assert "New to Spades?" in spades("play").out
    assert "New to Spades?" not in spades("play", "--new").out


@pytest.mark.parametrize("name", IN_THE_COURSE)
def test_each_technique_is_met_in_three_positions(name):
    """If this fails, `make playbook` finds new ones."""
    views = {last.after.mover for last in positions(name)}
    assert [(view.seat, by_the_playbook(view).technique) for view in views] == [(SOUTH, name)] * 3


def playbook_answers(exercises):
    return "".join(f"{spelled(by_the_playbook(each.match.mover).action)}\n" for each in exercises)


def test_a_strategy_exercise_can_be_failed_hinted_and_solved():
    exercises = [each for each in strategy_course().exercises if each.lesson == 1][:2]
    view = exercises[0].match.mover
    wrong = next(a for a in legal_actions(view) if not exercises[0].mark(spelled(a)).right)
    typed = f"chapter 2\n{spelled(wrong)}\nhint\n{playbook_answers(exercises)}"
    out = spades("explain", "--course", "strategy", typed=typed).flat
    assert out.index("That costs about") < out.index(exercises[0].hint) < out.index("Right.")
    assert "Chapter 2 of 11 · 3/8" in spades("explain").out


def test_the_strategy_course_ends_ready_for_hard(log):
    last = questions_of(10)
    typed = f"chapter 11\n{playbook_answers(last)}play\n" + "auto\n" * 14 + "next\nmatch\n"
    out = spades("explain", "--course", "strategy", typed=typed).out
    assert out.count("Right.") == len(last) == 5
    assert out.index("That ends the chapter") < out.index("hard opponents")


def test_the_rules_course_and_a_hint_count_a_hand_in_the_same_way():
    lesson = LESSONS["bidding"]
    counted = "The hand counts 3 tricks: 1 for K♠, 1 for A♦ and 1 for A♣"
    view = lesson.match.mover
    assert counted in lesson.mark("3").reason
    assert reason_text(view, hint(view).reason).startswith(f"Bid 3. {counted}")
