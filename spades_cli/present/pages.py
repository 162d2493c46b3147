"""This module formats the help pages on rules and techniques, and the index of those pages."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from spades_cli.button import Button
from spades_cli.explain import page_files, rulebook, topics
from spades_cli.explain.technique_pages import chapter
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.present.notes import topic_links
from spades_cli.present.panels import (
    GAP,
    Block,
    Field,
    Form,
    Grid,
    Panel,
    Paragraph,
    Place,
    paragraph,
    prose,
    row,
)
from spades_cli.techniques.technique import Family


def listing(rows: Iterable[tuple[str, str]]) -> Grid:
    """Return a two-column table of names and their descriptions."""
    return Grid([row(prose(name, role="strong"), meaning) for name, meaning in rows])


def page_panel(page: rulebook.Page) -> Panel:
    parts: list[list[Block]] = [[paragraph(each)] for each in page.text.split("\n\n") if each]
    if page.rows:
        parts.append([listing(page.rows)])
    if page.example:
        example = (Paragraph(prose(line), indented=True) for line in page.example)
        parts.append([paragraph("For example", role="strong"), *example])
    if page.button:
        parts.append([page.button])
    if page.see_also:
        others = (Button(page_files.title(each), f"explain {each}") for each in page.see_also)
        parts.append([paragraph("These may answer it too", role="strong"), *others])
    return Panel([block for part in parts for block in (GAP, *part)][1:], page.title, Place.PAGE)


def _sections() -> dict[str, Sequence[str]]:
    """Return the ids of all the help pages, under their headings."""
    sections: dict[str, Sequence[str]] = {"Guides": topics.GUIDES, "Rules": list(Rule)}
    for each in map(chapter, Family):
        sections[f"Techniques: {each.title.lower()}"] = each.techniques
    return sections


def _is_off(name: str, rules: RuleSet) -> bool:
    return isinstance(name, Rule) and not rulebook.in_force(name, rules)


def topic_buttons(rules: RuleSet) -> list[Panel]:
    """Return the help pages as a browser lists them: a box for a question, and folded sections."""
    sections: dict[str, list[Block]] = {}
    for heading, names in _sections().items():
        for name in names:
            under = "Rules of other tables" if _is_off(name, rules) else heading
            sections.setdefault(under, []).append(Button(page_files.title(name), f"explain {name}"))
    ask = Field("Ask a question", "explain", meaning="Like: who leads first?", takes_text=True)
    first = Panel([Form([ask]), *sections.pop("Guides")], "Rules and techniques", Place.PAGE)
    return [
        first,
        *(Panel(some, title, Place.PAGE, folded=True) for title, some in sections.items()),
    ]


def topics_panel(rules: RuleSet) -> Panel:
    rows = []
    for heading, names in _sections().items():
        rows.append(row(heading, "", role="strong"))
        for name in names:
            off = " (not in this rule set)" if _is_off(name, rules) else ""
            title = f"  {page_files.title(name)}{off}"
            rows.append(row(title, prose(f"explain {name}", role="quiet"), words=f"explain {name}"))
    terms = Paragraph(prose(", ".join(topics.terms())), indented=True)
    return Panel([Grid(rows), paragraph("Terms", role="strong"), terms], "Topics", Place.PAGE)


def house_rules_panel(rules: RuleSet, title: str, with_options: bool = True) -> Panel:
    """Return a help page that lists how these rules differ from the standard ones.

    `with_options` adds each option as it is written in a file of rules.
    """
    blocks: list[Block] = []
    for (meaning, rule), alike in groupby(rulebook.differences(rules), lambda each: each[1:]):
        blocks.append(paragraph(meaning, topic_links([rule])))
        for each in alike if with_options else ():
            blocks.append(Paragraph(prose(each.setting, role="quiet"), indented=True))
    return Panel(blocks or [paragraph("These are the standard rules.")], title, Place.PAGE)
