"""This module lists what a drill can be about.

An idea is a technique or a kind of counting question, and a theme is a named set of ideas.
"""

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain.technique_pages import chapter, technique
from spades_cli.game.english import suggestion
from spades_cli.learn.counting_puzzles import QUESTIONS
from spades_cli.records.notation import squeezed
from spades_cli.techniques.playbook import FAMILIES
from spades_cli.techniques.technique import Family

IDEAS = FAMILIES | dict.fromkeys(QUESTIONS, Family.COUNTING)
"""This maps the id of every idea to its family."""


def _of(family: Family, *others: str) -> tuple[str, ...]:
    """Return the ids of a family's ideas, followed by any others that are given."""
    return (*(idea for idea in IDEAS if IDEAS[idea] is family), *others)


THEMES = {str(family): _of(family) for family in Family} | {
    "bidding": _of(Family.BIDDING, "nil-checklist"),
    "covering a nil": _of(Family.COVERING),
    "setting a nil": _of(Family.ATTACKING),
    "ducking bags": _of(Family.BAGS, "duck-when-safe"),
    "bidding at the end": ("bid-to-the-score", "when-to-go-blind"),
    "counting cards": tuple(QUESTIONS),
}
"""This maps each theme to the ideas that it covers. Any single idea can be drilled too."""


def idea_title(idea: str) -> str:
    return QUESTIONS[idea].title if idea in QUESTIONS else technique(idea).title


def idea_brief(idea: str) -> str:
    """Return the sentence or two that sum up an idea."""
    return QUESTIONS[idea].brief if idea in QUESTIONS else technique(idea).brief


def theme_named(typed: str) -> tuple[str, ...]:
    """Return the ideas of the theme that has this name or title, or raise `SpadesError`."""
    known = THEMES | {idea: (idea,) for idea in IDEAS}
    titles = {chapter(family).title: THEMES[family] for family in Family}
    titles |= {idea_title(idea): (idea,) for idea in IDEAS}
    for name, ideas in (known | titles).items():
        if squeezed(typed) == squeezed(name):
            return ideas
    raise SpadesError(
        f"There is no theme {typed!r}.{suggestion(typed, known)}", Button("See the list", "themes")
    )
