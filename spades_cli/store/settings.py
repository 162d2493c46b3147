"""The user's settings, in a TOML file."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.words import listed, suggestion
from spades_cli.home import home
from spades_cli.levels import Level
from spades_cli.records.files import at, parse_toml, plain_key, read_bytes, table_of
from spades_cli.records.notation import tidy
from spades_cli.records.presets import presets

_SWITCH = ("on", "off")
_ALSO_SPELLED = {
    "true": "on",
    "yes": "on",
    "false": "off",
    "no": "off",
    "four-color": "four-colour",
    "letters-only": "letters",
    "gray": "grey",
}


class Setting(NamedTuple):
    values: tuple[str, ...]
    """The first is the default."""
    meaning: str


SETTINGS = {
    "felt": Setting(("green", "blue", "red", "grey", "light"), "colour of the table"),
    "cards": Setting(("full", "compact", "four-colour", "letters"), "how cards are drawn"),
    "sort": Setting(("high-first", "low-first"), "order within each suit"),
    "pace": Setting(("normal", "slow", "fast", "instant"), "speed of computer moves"),
    "teach": Setting(_SWITCH, "explain every move"),
    "warn": Setting(_SWITCH[::-1], "ask before a blunder"),
    "play_forced": Setting(_SWITCH[::-1], "play forced cards for me"),
    "rules": Setting(("standard",), "rule set of a new match"),
    "level": Setting(tuple(dict.fromkeys([Level.MEDIUM, *Level])), "opponents in a new match"),
    "partner": Setting(("auto", *Level), "partner in a new match"),
}
Settings = dict[str, str]
DEFAULTS: Settings = {key: setting.values[0] for key, setting in SETTINGS.items()}


def settings_path() -> Path:
    return home("config") / "settings.toml"


def values_of(key: str) -> tuple[str, ...]:
    return tuple(presets()) if key == "rules" else SETTINGS[key].values


def setting_named(typed: str) -> str:
    key = plain_key(typed)
    if key not in SETTINGS:
        advice = suggestion(key, SETTINGS) or f" The settings are {listed(SETTINGS)}."
        raise SpadesError(f"There is no setting {typed!r}.{advice}")
    return key


def _checked(key: str, value: object) -> str:
    word = tidy(str(value))
    for spelling in (word, word.replace(" ", "-").replace("_", "-")):
        if (spelling := _ALSO_SPELLED.get(spelling, spelling)) in values_of(key):
            return spelling
    raise SpadesError(f"The setting {key} must be {listed(values_of(key), 'or')}, not {value!r}.")


def _stored(besides: str | None = None) -> Settings:
    path = settings_path()
    if not os.path.exists(path):
        return {}
    with at(path):
        stored = table_of(parse_toml(read_bytes(path)), SETTINGS)
        stored.pop(besides or "", None)
        # A preset may be gone by now. That matters only to a new match, which will say so.
        return {k: tidy(str(v)) if k == "rules" else _checked(k, v) for k, v in stored.items()}


def load_settings() -> Settings:
    return DEFAULTS | _stored()


def save_setting(key: str, value: str) -> str:
    """Change one setting, even if its old value is bad, and return the value as stored."""
    settings = _stored(besides=key) | {key: _checked(key, value)}
    path = settings_path().resolve()
    draft = path.with_name(f".settings-{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        text = "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in settings.items())
        draft.write_text(text, "utf-8")
        draft.replace(path)  # so that a full disk cannot leave half a file
    except OSError as error:
        raise SpadesError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error
    return settings[key]
