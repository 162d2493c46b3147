"""The rulebook's pages, and lists of words."""

from collections.abc import Mapping

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.teach import rulebook
from spades_cli.ui.scene import Kind, Message
from spades_cli.ui.text import styled


def rule_page(rule: Rule, rules: RuleSet) -> Message:
    page = rulebook.page(rule, rules)
    body = Group(
        styled(page.text),
        Text("\nFor example", "bold"),
        Padding(styled("\n".join(page.example)), (0, 0, 1, 2), expand=False),
        styled(f"See it played: `spades replay {page.hand}`"),
    )
    return Message(Kind.PAGE, body, f"{page.title} [{rule}]")


def glossary(entries: Mapping[str, str]) -> RenderableType:
    grid = Grid.grid(padding=(0, 2))
    for word, meaning in entries.items():
        grid.add_row(styled(word, "bold"), styled(meaning))
    return grid


def topic_list(rules: RuleSet) -> Message:
    def title(rule: Rule) -> str:
        aside = "" if rulebook.in_force(rule, rules) else " (not in this rule set)"
        return f"{rulebook.source(rule)['title']}{aside}"

    return Message(Kind.PAGE, glossary({rule: title(rule) for rule in Rule}), "Topics")


def differences_page(name: str, rules: RuleSet) -> Message:
    parts: list[RenderableType] = []
    for setting, meaning, rule in rulebook.differences(rules):
        parts += [styled(f"{meaning} [{rule}]"), styled(f"  {setting}", "dim")]
    body = Group(*parts) if parts else Text("These are the standard rules.")
    return Message(Kind.PAGE, body, f"How {name} differs from standard")
