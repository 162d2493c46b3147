"""A preset is a rule set with a name. These functions load, change and save rule sets."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from spades_cli.atomic_write import write_whole
from spades_cli.errors import SpadesError
from spades_cli.game.english import listed, suggestion
from spades_cli.game.ruleset import OPTIONS, RuleSet
from spades_cli.paths import bundled, presets_path
from spades_cli.records.files import at, parse_toml, plain_key, read_text, table_of
from spades_cli.records.notation import number_spelled, parse_cards, tidy
from spades_cli.records.rule_options import playable_rule_set, rule_set

LONGEST_CHAIN = 50
"""A named rule set may extend another, which extends another, up to this many times."""
FIXED_NAMES = ("standard", "casual", "classic", "quick", "jokers", "mirror", "whiz", "suicide")
"""These names always mean the built-in rule sets, so the user cannot save one under them."""


def presets() -> dict[str, Path]:
    """Return the file of every named rule set, built in or saved by the user, by its name."""
    ours, theirs = (
        {path.stem.lower(): path for path in sorted(folder.glob("*.toml"))}
        for folder in (bundled("rules") / "presets", presets_path())
    )
    return ours | {name: path for name, path in theirs.items() if name not in FIXED_NAMES}


def preset_path(name: str) -> Path:
    known = presets()
    if tidy(name) not in known:
        raise SpadesError(
            f"There is no rule set {name!r}.{suggestion(tidy(name), known)} "
            f"The presets are {listed(sorted(known))}."
        )
    return known[tidy(name)]


def load_rules(name_or_file: str, changes: Iterable[str] = ()) -> RuleSet:
    """Return the rules of a preset or a rule file, with any `KEY=VALUE` changes made to them."""
    is_file = tidy(name_or_file) not in presets() and os.path.exists(name_or_file)
    path = Path(name_or_file) if is_file else preset_path(name_or_file)
    options = _read_options(path)
    changed = _parse_changes(changes)
    if changed:
        return playable_rule_set(options | changed)
    with at(path):
        return playable_rule_set(options)


def _parse_changes(changes: Iterable[str]) -> dict[str, Any]:
    with at("--set"):
        return _tidy_options(dict(map(_split_change, changes)))


class RequestedRules(NamedTuple):
    """These are the rules that the user asked for, with `--rules` and `--set`."""

    name: str | None = None
    """This is the preset or file that `--rules` names, if it was given."""
    changes: Sequence[str] = ()
    """Each of these is the `KEY=VALUE` of one `--set`."""
    usual: str = "standard"
    """This preset is used when `--rules` names none."""

    def load(self) -> RuleSet:
        return load_rules(self.name or self.usual, self.changes)

    def preset(self) -> str:
        """Return the name under which a match with these rules is to be listed."""
        name = tidy(self.name or self.usual)
        return name if name in presets() and not self.changes else preset_name(self.load())

    def changed(self) -> dict[str, Any]:
        """Return the options that `--set` changes, with their new values."""
        return _parse_changes(self.changes)

    def contradicts(self, rules: RuleSet) -> bool:
        """Return whether the user asked for anything that differs from these rules."""
        if self.name:
            return self.load() != rules
        return bool(self.changes) and rule_set(rules.options() | self.changed()) != rules


def rules_from(table: Any) -> RuleSet:
    """Return the rule set that a TOML table of options describes.

    If the table has `preset = "name"`, its options are changes to the rule set of that name.
    """
    return rule_set(_with_preset(table, ()))


def _read_options(path: Path, within: tuple[Path, ...] = ()) -> dict[str, Any]:
    """Return the options in a rule file, with those of any named rule set that it extends.

    `within` lists the files whose reading led to this one, so that a loop can be caught.
    """
    if path in within:
        raise SpadesError("A preset cannot build on itself.")
    if len(within) > LONGEST_CHAIN:
        raise SpadesError(f"Presets may build on one another only {LONGEST_CHAIN} deep.")
    with at(path):
        return _with_preset(parse_toml(read_text(path)), (*within, path))


def _with_preset(table: Any, within: tuple[Path, ...]) -> dict[str, Any]:
    """Return a TOML table's rule options, on top of those of any rule set named by `preset`."""
    options = table_of(table, [*OPTIONS, "preset"])
    base = (
        _read_options(preset_path(str(options.pop("preset"))), within)
        if "preset" in options
        else {}
    )
    return base | _tidy_options(options)


def _split_change(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise SpadesError(f"Write KEY=VALUE, like target=300, not {text!r}.")
    return plain_key(key), value


def _tidy_options(options: dict[str, Any]) -> dict[str, Any]:
    tidied = {}
    for key, value in table_of(options, OPTIONS).items():
        with at(key):
            tidied[key] = _tidy_value(value, cards=isinstance(OPTIONS[key], tuple))
    return tidied


def _tidy_value(value: Any, cards: bool) -> Any:
    """Convert a rule option's typed value to a number, True or False, a word, or cards."""
    if cards and isinstance(value, str):
        value = value.translate(str.maketrans("", "", "[]\"'"))
    if cards:
        return () if tidy(str(value)) == "none" else parse_cards(value)
    if not isinstance(value, str):
        return value
    word = tidy(value).strip("\"'")
    if word.lstrip("-").isdigit() and (number := number_spelled(word)) is not None:
        return number
    return {"true": True, "false": False}.get(word, word.replace("_", "-").replace(" ", "-"))


def save_preset(name: str, rules: RuleSet) -> None:
    """Save the rules as one of the user's presets. The name must come from `new_preset_name`."""
    presets_path().mkdir(parents=True, exist_ok=True)
    path = presets()[name] if is_own_preset(name) else presets_path() / f"{name}.toml"
    write_whole(path, tomlkit.dumps(rules.differences()).encode())


def new_preset_name(typed: str) -> str:
    """Return the name under which a new preset would be saved. Raise an error if it is unusable."""
    name = tidy(typed).replace(" ", "-")
    if not re.fullmatch(r"\w[\w'-]{0,29}", name):
        raise SpadesError("A preset's name is up to 30 letters, digits and hyphens.")
    if name in (*FIXED_NAMES, "custom"):
        raise SpadesError(f"The name {name} is taken by the program. Choose another.")
    return name


def is_own_preset(name: str) -> bool:
    """Return whether this name means a preset of the user's, and not a bundled one."""
    return name in presets() and presets()[name].parent == presets_path()


@cache
def preset_name(rules: RuleSet) -> str:
    """Return the name of the bundled preset that gives these rules, or "custom" if none does."""
    for path in sorted((bundled("rules") / "presets").glob("*.toml")):
        if not is_own_preset(path.stem) and load_rules(path.stem) == rules:
            return path.stem
    return "custom"
