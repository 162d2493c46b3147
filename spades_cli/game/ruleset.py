"""A rule set holds every option that players may choose, and checks that they fit together."""

import json
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal

from spades_cli.errors import SpadesError
from spades_cli.game.cards import CLUBS, JOKERS, PACK, Cards, Deck, deck_of
from spades_cli.game.english import listed
from spades_cli.game.form import Form, form_of

MOST_POINTS = 1_000_000
MOST_TOP_TRUMPS = 13
MOST_BOARD = 26
PLAYER_COUNTS = (3, 4)
_RANGES = {
    "target": (1, MOST_POINTS),
    "floor": (-MOST_POINTS, -1),
    "minimum_team_bid": (0, MOST_BOARD),
    "nil_pass": (0, 4),
    "blind_nil_pass": (0, 4),
    "blind_bid": (0, 13),
    "players": PLAYER_COUNTS,
    "bag_points": (-100, 100),
}


_DECK_SIZES = {
    4: ((52,), "not 52: remove one card for each joker"),
    3: ((51, 54), "but players = 3 needs 51 or 54: remove one card, or add both jokers"),
}
NEED_PARTNERS = ("nil_pass", "blind_nil_pass", "bid_order", "sets_to_lose")
"""With no partners, these options must have their standard values."""


@dataclass(frozen=True)
class RuleSet:
    """A rule set is one variant of Spades: a value for each rule option.

    The defaults are the standard rules, and `rules/options.toml` says what each option means.
    Making a rule set that cannot be played raises a `SpadesError` that names the option.

    >>> rules = RuleSet(target=300, bag_limit=5)
    >>> rules.nil
    100
    >>> rules.differences()
    {'target': 300, 'bag_limit': 5}
    >>> try:
    ...     RuleSet(nil_pass=5)
    ... except SpadesError as error:
    ...     print(error)
    The rule option nil_pass must be from 0 to 4, not 5.
    """

    target: int = 500
    floor: int | bool = -200  # False means that no score is low enough to lose the match.
    nil: int = 100
    blind_nil: int = 200
    blind_nil_behind: int = 100
    failed_nil_tricks: Literal["bags", "help", "ignored"] = "bags"
    set_score: Literal["minus-bid", "zero", "minus-short"] = "minus-bid"
    bag_limit: int = 10
    bag_penalty: int = 100
    bags_carry_over: bool = True
    spade_leads: Literal["after-break", "any-time"] = "after-break"
    top_trumps: Cards = ()
    removed: Cards = ()
    minimum_team_bid: int = 0
    ten_for_200: bool = False
    bidding: Literal["free", "mirror", "whiz", "suicide"] = "free"
    nil_pass: int = 0
    blind_nil_pass: int = 0
    blind_bid: int = 0
    first_hand_bids_itself: bool = False
    bid_order: Literal["clockwise", "by-team"] = "clockwise"
    first_trick: Literal["free", "club-lead", "low-clubs", "no-spades"] = "free"
    misdeal: Literal["never", "no-spades"] = "never"
    boston_wins: bool = False
    sets_to_lose: int = 0
    hand_limit: int = 0
    renege: Literal["three-tricks", "set"] = "three-tricks"
    partners: bool = True
    players: int = 4
    bag_points: int = 1
    blind_set_double: bool = False
    uneven_bids: bool = False

    def __post_init__(self) -> None:
        _check_numbers(self)
        _check_form(self)
        _check_deck(self)
        _check_bidding(self)

    @cached_property
    def deck(self) -> Deck:
        return deck_of(self.top_trumps, self.removed)

    @cached_property
    def form(self) -> Form:
        return form_of(self.players, self.partners, len(self.deck.cards))

    @property
    def lowest_club_leads(self) -> bool:
        return self.first_trick in ("club-lead", "low-clubs")

    @property
    def has_blind_nil(self) -> bool:
        return bool(self.nil and self.blind_nil) and self.bidding != "mirror"

    @property
    def blind_bids(self) -> range:
        """These are the numbers of tricks that a player may bid blind for the whole side.

        Most rules allow no such bid, and then the range is empty.
        """
        if not self.blind_bid:
            return range(0)
        return range(max(self.blind_bid, self.minimum_team_bid), self.form.tricks + 1)

    def options(self) -> dict[str, Any]:
        """Return the value of every option, by its name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def differences(self) -> dict[str, Any]:
        """Return the options whose values differ from the standard rules, by their names."""
        return {key: value for key, value in self.options().items() if value != OPTIONS[key]}


def _check_numbers(rules: RuleSet) -> None:
    for key, value in rules.options().items():
        least, most = _RANGES.get(key, (0, MOST_POINTS))
        if isinstance(value, int) and value is not False and not least <= value <= most:
            or_none = ", or false" if key == "floor" else ""
            raise SpadesError(
                f"The rule option {key} must be from {least:,} to {most:,}{or_none}, not {value}."
            )


def _check_deck(rules: RuleSet) -> None:
    named = rules.top_trumps + rules.removed
    for place, card in enumerate(named):
        if card not in PACK + JOKERS:
            raise SpadesError(f"top_trumps and removed name {card!r}, which is not a card.")
        if card in named[:place]:
            raise SpadesError(f"top_trumps and removed name {card} twice.")
    if len(rules.top_trumps) > MOST_TOP_TRUMPS:
        raise SpadesError(f"top_trumps may name at most {MOST_TOP_TRUMPS} cards.")
    if set(rules.removed) & set(JOKERS):
        raise SpadesError("removed cannot name a joker: only top_trumps puts one in the deck.")
    sizes, how = _DECK_SIZES[rules.players]
    if len(rules.deck.cards) not in sizes:
        raise SpadesError(f"top_trumps and removed leave {len(rules.deck.cards)} cards, {how}.")
    if rules.lowest_club_leads and not rules.deck.of_suit(rules.deck.cards, CLUBS):
        raise SpadesError(
            f'first_trick = "{rules.first_trick}" needs a club: top_trumps and removed leave none.'
        )


def _setting(rules: RuleSet, key: str) -> str:
    return f"{key} = {json.dumps(getattr(rules, key))}"


def _check_form(rules: RuleSet) -> None:
    if rules.partners:
        if rules.players != 4:
            raise SpadesError(f"{_setting(rules, 'players')} needs partners = false.")
        return
    clashes = [key for key in NEED_PARTNERS if getattr(rules, key) != OPTIONS[key]]
    clashes += ["bidding"] if rules.bidding == "suicide" else []
    if clashes:
        settings = listed((_setting(rules, key) for key in clashes), "or")
        raise SpadesError(f"partners = false cannot go with {settings}.")


def _check_bidding(rules: RuleSet) -> None:
    board = rules.minimum_team_bid
    if not rules.partners and board > rules.form.tricks:
        raise SpadesError(
            f"partners = false cannot go with minimum_team_bid = {board}: "
            f"a hand has only {rules.form.tricks} tricks."
        )
    if rules.uneven_bids and rules.bidding != "free":
        raise SpadesError(
            f"{_setting(rules, 'bidding')} cannot go with uneven_bids = true: "
            "a player could have no legal bid."
        )
    if rules.blind_bid and rules.bidding != "free":
        raise SpadesError(
            f'bidding = "{rules.bidding}" cannot go with blind_bid = {rules.blind_bid}: '
            "a blind contract needs free bidding."
        )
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


def refuse_if_endless(rules: RuleSet) -> None:
    """Raise an error if a match by these rules could never end.

    It is no part of making a rule set, because a match that was saved with such rules must open.
    """
    board = rules.minimum_team_bid
    if board <= rules.form.tricks or rules.boston_wins:
        return
    # Every contract is set, so scores can only fall, and may even stay level.
    is_always_level = not rules.first_hand_bids_itself and (
        rules.set_score == "zero" or (rules.set_score == "minus-bid" and board == MOST_BOARD)
    )
    can_fall_out = rules.floor and rules.set_score != "zero"
    if is_always_level or not (can_fall_out or rules.hand_limit or rules.sets_to_lose):
        other = "set_score" if is_always_level or rules.floor else "floor"
        raise SpadesError(
            f"minimum_team_bid = {board} cannot go with {_setting(rules, other)}: "
            "no contract could be made, and a match would never end."
        )


STANDARD = RuleSet()
OPTIONS = STANDARD.options()
"""This maps the name of every rule option to its standard value."""
