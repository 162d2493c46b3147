"""A rule set: every option a table may choose, and the checks that keep it playable."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, PACK, Cards, Deck, deck_of
from spades_cli.game.words import listed, suggestion

MOST_POINTS = 1_000_000
MOST_TOP_TRUMPS = 13

CHOICES = {
    "failed_nil_tricks": ("bags", "help", "ignored"),
    "set_score": ("minus-bid", "zero", "minus-short"),
    "spade_leads": ("after-break", "any-time"),
    "bidding": ("free", "mirror", "whiz", "suicide"),
}
_RANGES = {"target": (1, MOST_POINTS), "floor": (-MOST_POINTS, -1), "minimum_team_bid": (0, 26)}


@dataclass(frozen=True)
class RuleSet:
    target: int = 500
    floor: int = -200  # False for none
    nil: int = 100
    blind_nil: int = 200
    blind_nil_behind: int = 100
    failed_nil_tricks: str = "bags"
    set_score: str = "minus-bid"
    bag_limit: int = 10
    bag_penalty: int = 100
    bags_carry_over: bool = True
    spade_leads: str = "after-break"
    top_trumps: Cards = ()
    removed: Cards = ()
    minimum_team_bid: int = 0
    ten_for_200: bool = False
    bidding: str = "free"

    @cached_property
    def deck(self) -> Deck:
        return deck_of(self.top_trumps, self.removed)

    @property
    def has_blind_nil(self) -> bool:
        return bool(self.nil and self.blind_nil) and self.bidding != "mirror"

    def options(self) -> dict[str, Any]:
        return asdict(self)

    def differences(self) -> dict[str, Any]:
        """The options that are not standard."""
        return {key: value for key, value in vars(self).items() if value != OPTIONS.get(key, value)}


STANDARD = RuleSet()
OPTIONS = STANDARD.options()


def rule_set(options: Mapping[str, Any]) -> RuleSet:
    """The standard rules with these options changed, or an error that names the bad one."""
    rules = RuleSet(**{key: _checked(key, value) for key, value in options.items()})
    _check_deck(rules)
    _check_bidding(rules)
    return rules


def _checked(key: str, value: Any) -> Any:
    if key not in OPTIONS:
        raise SpadesError(f"There is no rule option {key!r}.{suggestion(key, OPTIONS)}")
    if key in CHOICES:
        good, wanted = value in CHOICES[key], listed(CHOICES[key], "or")
    elif isinstance(OPTIONS[key], bool):
        good, wanted = isinstance(value, bool), "true or false"
    elif isinstance(OPTIONS[key], tuple):
        good = isinstance(value, list | tuple) and all(card in PACK + JOKERS for card in value)
        wanted = 'a list of cards, like ["BJ", "2D"]'
    else:
        least, most = _RANGES.get(key, (0, MOST_POINTS))
        good = type(value) is int and least <= value <= most
        wanted = f"a whole number from {least:,} to {most:,}"
        if key == "floor":
            good, wanted = good or value is False, f"{wanted}, or false"
    if not good:
        raise SpadesError(f"The rule option {key} must be {wanted}, not {value!r}.")
    return tuple(value) if isinstance(value, list) else value


def _check_deck(rules: RuleSet) -> None:
    named = rules.top_trumps + rules.removed
    for place, card in enumerate(named):
        if card in named[:place]:
            raise SpadesError(f"top_trumps and removed name {card} twice.")
    if len(rules.top_trumps) > MOST_TOP_TRUMPS:
        raise SpadesError(f"top_trumps may name at most {MOST_TOP_TRUMPS} cards.")
    if set(rules.removed) & set(JOKERS):
        raise SpadesError("removed cannot name a joker: only top_trumps puts one in the deck.")
    if len(rules.deck.cards) != len(PACK):
        raise SpadesError(
            f"top_trumps and removed leave {len(rules.deck.cards)} cards, not 52: "
            "remove one card for each joker."
        )


def _check_bidding(rules: RuleSet) -> None:
    board = rules.minimum_team_bid
    if (rules.bidding in ("mirror", "whiz") and board) or (
        rules.bidding == "suicide" and board > 13
    ):
        clash = f"minimum_team_bid = {board}"
    elif rules.bidding in ("whiz", "suicide") and not rules.nil:
        clash = "nil = 0"
    else:
        return
    raise SpadesError(
        f'bidding = "{rules.bidding}" cannot go with {clash}: a player could have no legal bid.'
    )
