"""This module formats the help pages on rules and techniques, and the index of those pages."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from spades_cli.button import Button
from spades_cli.explain import rulebook, topics
from spades_cli.explain.technique_pages import chapter
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.present.notes import topic_links
from spades_cli.present.panels import (
    GAP,
    Block,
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
        others = (Button(topics.title(each), f"explain {each}") for each in page.see_also)
        parts.append([paragraph("These may answer it too", role="strong"), *others])
    return Panel([block for part in parts for block in (GAP, *part)][1:], page.title, Place.PAGE)


def topics_panel(rules: RuleSet) -> Panel:
    sections: dict[str, Sequence[str]] = {"Guides": topics.GUIDES, "Rules": list(Rule)}
    for each in map(chapter, Family):
        sections[f"Techniques: {each.title.lower()}"] = each.techniques
    rows = []
    for heading, names in sections.items():
        rows.append(row(heading, "", role="strong"))
        for name in names:
            off = isinstance(name, Rule) and not rulebook.in_force(name, rules)
            title = f"  {topics.title(name)}{' (not in this rule set)' if off else ''}"
            rows.append(row(title, prose(f"explain {name}", role="quiet"), words=f"explain {name}"))
    terms = Paragraph(prose(", ".join(topics.terms())), indented=True)
    return Panel([Grid(rows), paragraph("Terms", role="strong"), terms], "Topics", Place.PAGE)


def house_rules_panel(rules: RuleSet, title: str) -> Panel:
    """Return a help page that lists how these rules differ from the standard ones."""
    blocks: list[Block] = []
    for (meaning, rule), alike in groupby(rulebook.differences(rules), lambda each: each[1:]):
        blocks.append(paragraph(meaning, topic_links([rule])))
        blocks += [Paragraph(prose(each.setting, role="quiet"), indented=True) for each in alike]
    return Panel(blocks or [paragraph("These are the standard rules.")], title, Place.PAGE)
