"""This module lays out the rulebook's pages, and lists of words and settings."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.app import setup
from spades_cli.explain import rulebook, topics
from spades_cli.explain.technique_pages import chapter
from spades_cli.frontends.render.text import link, sheet, styled, topic_names
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.store.settings import SETTINGS, Settings, values_of
from spades_cli.techniques.technique import Family


def page_shown(page: rulebook.Page) -> RenderableType:
    parts: list[RenderableType] = [styled(page.text)] if page.text else []
    if page.rows:
        parts.append(listing(dict(page.rows)))
    if page.example:
        example = Padding(styled("\n".join(page.example)), (0, 0, 0, 2), expand=False)
        parts.append(Group(Text("For example", "bold"), example))
    if page.footer:
        parts.append(styled(page.footer))
    return Group(*[each for part in parts for each in (Text(), part)][1:])


def listing(rows: Mapping[str, str]) -> RenderableType:
    grid = Grid.grid(padding=(0, 2))
    for word, meaning in rows.items():
        grid.add_row(styled(word, "bold"), styled(meaning))
    return grid


def topic_list(rules: RuleSet) -> RenderableType:
    grid = Grid.grid(padding=(0, 2))
    sections: dict[str, Sequence[str]] = {"Guides": topics.GUIDES, "Rules": list(Rule)}
    for each in map(chapter, Family):
        sections[f"Techniques: {each.title.lower()}"] = each.techniques
    for heading, names in sections.items():
        grid.add_row(Text(heading, "bold"))
        for name in names:
            off = isinstance(name, Rule) and not rulebook.in_force(name, rules)
            title = topics.title(name) + (" (not in this rule set)" if off else "")
            grid.add_row(Text.assemble("  ", (title, link(name))), Text(f"explain {name}", "dim"))
    terms = Padding(Text(", ".join(topics.terms())), (0, 0, 0, 2), expand=False)
    return Group(grid, Text("Terms", "bold"), terms)


def house_rules(rules: RuleSet, full_screen: bool) -> RenderableType:
    parts = []
    for (meaning, rule), alike in groupby(rulebook.differences(rules), lambda each: each[1:]):
        parts.append(Text.assemble(styled(meaning), " ", topic_names([rule], full_screen)))
        parts += [styled(f"  {each.setting}", "dim") for each in alike]
    return Group(*parts) if parts else Text("These are the standard rules.")


def settings_sheet(settings: Settings) -> RenderableType:
    grid = sheet("Setting", "Value", "Meaning", "Values", words=4)
    for key, current in settings.items():
        values = styled(", ".join(values_of(key)), "dim")
        grid.add_row(key, styled(current, "bold"), Text(SETTINGS[key].meaning), values)
    return Group(grid, styled("Change one with `spades config KEY VALUE`."))


def setup_sheet(chosen: setup.Setup) -> RenderableType:
    grid = sheet("Option", "Value", "Meaning", words=3)
    for key in setup.KEYS:
        grid.add_row(key, styled(chosen.shown(key), "bold"), Text(setup.meaning(key)))
    words = (
        "Type, say, `setup rules kitchen`, `setup target 300`, `setup save gran`, `setup start`."
    )
    return Group(grid, styled(words))
