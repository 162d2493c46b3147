"""These functions check rule options from a file or the log, and make a rule set of them."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.cards import Cards, deck_of
from spades_cli.game.english import listed, suggestion
from spades_cli.game.form import Form, form_of
from spades_cli.game.ruleset import OPTIONS, PLAYER_COUNTS, STANDARD, RuleSet, refuse_if_endless

_TYPES = get_type_hints(RuleSet)
CHOICES = {key: get_args(kind) for key, kind in _TYPES.items() if get_origin(kind) is Literal}
"""For each rule option that is a choice among words, this lists the words allowed."""
_FORM = ("players", "partners", "top_trumps", "removed")
_WANTED: dict[Any, str] = {
    int: "a whole number",
    int | bool: "a whole number, or false",
    bool: "true or false",
    Cards: 'a list of cards, like ["BJ", "2D"]',
}


def rule_set(options: Mapping[str, Any]) -> RuleSet:
    """Return the standard rules with these options changed. An error names any bad option."""
    return RuleSet(**{key: checked_option(key, value) for key, value in options.items()})


def playable_rule_set(options: Mapping[str, Any]) -> RuleSet:
    """Return such a rule set for a new match, which must be one that can end."""
    refuse_if_endless(rules := rule_set(options))
    return rules


def checked_option(key: str, value: Any) -> Any:
    """Return the value as the type that this option has, or raise an error that says what fits."""
    if key not in _TYPES:
        raise SpadesError(f"There is no rule option {key!r}.{suggestion(key, _TYPES)}")
    try:
        return msgspec.convert(value, _TYPES[key])
    except msgspec.ValidationError as error:
        wanted = _WANTED.get(_TYPES[key]) or listed(CHOICES[key], "or")
        raise SpadesError(f"The rule option {key} must be {wanted}, not {value!r}.") from error


def form_in(options: Mapping[str, Any]) -> Form:
    """Return the form of the game that these options give, without checking all the others."""
    players, partners, top_trumps, removed = (options.get(key, OPTIONS[key]) for key in _FORM)
    if players not in PLAYER_COUNTS:
        raise SpadesError(f"The rule option players must be 3 or 4, not {players!r}.")
    try:
        cards = len(deck_of(tuple(top_trumps), tuple(removed)).cards)
        return form_of(players, partners and players == STANDARD.players, cards)
    except TypeError as error:
        raise SpadesError("Its rules cannot be read.") from error
