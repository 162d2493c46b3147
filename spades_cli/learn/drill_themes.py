"""This module lists the topics on which the user can ask for practice puzzles.

An "idea" is one technique, one kind of card-counting question or one challenge for a whole hand. A
"theme" is a named set of ideas, such as "bidding".
"""

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain.technique_pages import chapter, technique
from spades_cli.game.english import suggestion
from spades_cli.learn.counting_puzzles import QUESTIONS
from spades_cli.learn.whole_hands import CHALLENGES
from spades_cli.records.notation import squeezed
from spades_cli.techniques.playbook import IN_THE_COURSE
from spades_cli.techniques.technique import COURSE_FAMILIES, Family

IDEAS = {
    **IN_THE_COURSE,
    **dict.fromkeys(QUESTIONS, Family.COUNTING),
    **{idea: challenge.family for idea, challenge in CHALLENGES.items()},
}
"""This maps each technique, kind of card-counting question and challenge, by id, to its group."""


def _of(family: Family, *others: str) -> tuple[str, ...]:
    """Return the ids of the puzzle topics in one group, such as bidding, followed by `others`."""
    return (*(idea for idea in IDEAS if IDEAS[idea] is family), *others)


THEMES = {str(family): _of(family) for family in COURSE_FAMILIES} | {
    "bidding": _of(Family.BIDDING, "nil-checklist"),
    "covering a nil": _of(Family.COVERING),
    "setting a nil": _of(Family.ATTACKING),
    "ducking bags": _of(Family.BAGS, "duck-when-safe"),
    "bidding at the end": ("bid-to-the-score", "when-to-go-blind"),
    "counting cards": tuple(QUESTIONS),
    "whole hands": tuple(CHALLENGES),
}
"""This maps each theme that a user can practise, such as "bidding", to the ids of its topics.

Each of those topics can be practised alone too.
"""


def idea_title(idea: str) -> str:
    return (QUESTIONS.get(idea) or CHALLENGES.get(idea) or technique(idea)).title


def idea_brief(idea: str) -> str:
    """Return a sentence or two that sum up what a kind of puzzle practises."""
    return (QUESTIONS.get(idea) or CHALLENGES.get(idea) or technique(idea)).brief


def theme_named(typed: str) -> tuple[str, ...]:
    """Return the ids of the puzzle topics that a typed theme, such as "bidding", covers.

    A single topic's id or title is accepted too. Raise `SpadesError` if nothing matches.
    """
    known = THEMES | {idea: (idea,) for idea in IDEAS}
    titles = {chapter(family).title: THEMES[family] for family in COURSE_FAMILIES}
    titles |= {idea_title(idea): (idea,) for idea in IDEAS}
    for name, ideas in (known | titles).items():
        if squeezed(typed) == squeezed(name):
            return ideas
    raise SpadesError(
        f"There is no theme {typed!r}.{suggestion(typed, known)}", Button("See the list", "themes")
    )
