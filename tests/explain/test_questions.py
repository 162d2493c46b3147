"""`explain` answers a question in a person's own words."""

import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from spades_cli.errors import SpadesError
from spades_cli.explain.page_files import RULES, written
from spades_cli.explain.topics import GUIDES, find_topics, page_on
from spades_cli.game.ruleset import STANDARD
from spades_cli.techniques.playbook import FAMILIES
from tests.support import spades

QUESTIONS = tomllib.loads(Path(__file__).with_name("questions.toml").read_text("utf-8"))


def is_answered(question, topics):
    """Whether the page that is shown is one of these or, if there are none, no page is shown."""
    with suppress(SpadesError):
        shown = page_on(find_topics(question)[0], STANDARD).topic
        return shown in [page_on(each, STANDARD).topic for each in topics]
    return not topics


@pytest.mark.parametrize(("question", "topics"), QUESTIONS["seen"].items())
def test_a_question_gets_its_page(question, topics):
    assert is_answered(question, topics)


def test_so_do_most_questions_that_the_search_was_not_tuned_on():
    assert sum(is_answered(*pair) for pair in QUESTIONS["unseen"].items()) >= 24


def test_every_page_has_ways_to_ask_for_it():
    assert set(written("questions.toml")["asks"]) == {*RULES, *FAMILIES, *GUIDES}


@pytest.mark.parametrize(
    "typed", [["when should I bid nil?"], ["WHEN", "should", "i", "bid", "nil"]]
)
def test_the_best_page_is_shown_and_the_runners_up_are_named(typed):
    out = spades("explain", *typed).flat
    assert out.startswith("The nil checklist")
    assert "`spades explain when-to-go-blind`" in out.split("These may answer it too")[1]


@pytest.mark.parametrize(
    "typed", ['"', "a OR", "NEAR(x y)", "text: *", "the of and", "💥", "z " * 400]
)
def test_the_words_of_a_question_are_never_search_syntax(typed):
    with pytest.raises(SpadesError, match="There is no page on"):
        find_topics(typed)
