"""The rulebook's pages, and lists of words."""

from collections.abc import Mapping

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.frontends.render.text import link, rule_names, sheet, styled
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.store.settings import SETTINGS, Settings, values_of
from spades_cli.tutor import rulebook


def rule_page(page: rulebook.Page) -> RenderableType:
    return Group(
        styled(page.text),
        Text("\nFor example", "bold"),
        Padding(styled("\n".join(page.example)), (0, 0, 1, 2), expand=False),
        styled(f"See it played: `spades replay {page.hand}`"),
    )


def listing(rows: Mapping[str, str]) -> RenderableType:
    grid = Grid.grid(padding=(0, 2))
    for word, meaning in rows.items():
        grid.add_row(styled(word, "bold"), styled(meaning))
    return grid


def topic_list(rules: RuleSet) -> RenderableType:
    grid = Grid.grid(padding=(0, 2))
    for rule in Rule:
        aside = "" if rulebook.in_force(rule, rules) else " (not in this rule set)"
        grid.add_row(Text(rulebook.title(rule) + aside, link(rule)), Text(f"explain {rule}", "dim"))
    return grid


def house_rules(rules: RuleSet, full_screen: bool) -> RenderableType:
    parts = []
    for setting, meaning, rule in rulebook.differences(rules):
        parts.append(Text.assemble(styled(meaning), " ", rule_names([rule], full_screen)))
        parts.append(styled(f"  {setting}", "dim"))
    return Group(*parts) if parts else Text("These are the standard rules.")


def settings_sheet(settings: Settings) -> RenderableType:
    grid = sheet("Setting", "Value", "Meaning", "Values", words=4)
    for key, current in settings.items():
        values = styled(", ".join(values_of(key)), "dim")
        grid.add_row(key, styled(current, "bold"), Text(SETTINGS[key].meaning), values)
    return Group(grid, styled("Change one with `spades config KEY VALUE`."))
