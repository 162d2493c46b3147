"""This module defines the options that several commands share, and their shell completion."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from spades_cli.records.presets import RequestedRules


def starting(names: Iterable[str], incomplete: str) -> list[str]:
    return [name for name in names if name.startswith(incomplete)]


def _presets(incomplete: str) -> list[str]:
    from spades_cli.records.presets import presets

    return starting(presets(), incomplete)


def _hands(incomplete: str) -> list[str]:
    from spades_cli.records.hand_files import bundled_hands

    return starting(bundled_hands(), incomplete)


Rules = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="PRESET_OR_FILE", help="The rule set.", autocompletion=_presets
    ),
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one rule. Repeatable."),
]
SourceName = Annotated[
    str | None,
    typer.Argument(
        metavar="[SOURCE]",
        help="A match id, a file, a code or a bundled hand. "
        "Default: the last match played or imported.",
        autocompletion=_hands,
    ),
]
MatchId = Annotated[
    int | None, typer.Option("--match", metavar="ID", help="This match, from `spades history`.")
]
Hand = Annotated[int | None, typer.Option("--hand", min=1, metavar="N", help="Only this hand.")]
Line = Annotated[
    int, typer.Option("--line", min=0, metavar="N", help="An abandoned line; 0 is the live one.")
]
Plain = Annotated[bool, typer.Option("--plain", help="Plain lines, and no full-screen table.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Reveal = Annotated[
    bool, typer.Option("--reveal", help="Show hidden cards. The match then counts as aided.")
]


def rules_asked(name: str | None, changes: list[str] | None) -> "RequestedRules":
    from spades_cli.records.presets import RequestedRules

    return RequestedRules(name, changes or ())
