"""This module builds the help page for each rule, filling in the numbers of the rules in use."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from spades_cli.button import Button
from spades_cli.explain.page_files import unwrapped, written
from spades_cli.explain.rule_examples import worked_example
from spades_cli.game.english import cards_listed, counted, listed, players_in_words, some
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import OPTIONS, STANDARD, RuleSet
from spades_cli.game.scoring import bag_share
from spades_cli.records.presets import load_rules

_SET_SCORE = {
    "minus-bid": "loses 10 points for every trick {it} bid, however near {it} came",
    "minus-short": "loses 10 points for each trick that {it} fell short by",
    "zero": "scores nothing for {its} bid",
}
_FAILED_NIL_TRICKS = {
    "bags": "do not help the partner's bid, and each one is a bag",
    "help": "count toward the team's contract like any others",
    "ignored": "count for nothing: they neither help the contract nor become bags",
}


_DUCKING = (
    " Once your contract is safe, it is usually right to lose tricks on purpose, which is called "
    "ducking."
)
_BID_EXACTLY = " So the best result is to bid exactly what you then take."


class Page(NamedTuple):
    """A page explains one topic: a rule, a technique, a guide or a term."""

    topic: str
    """This is the id by which `spades explain` finds the page."""
    title: str
    text: str
    rows: tuple[tuple[str, str], ...] = ()
    """These are the rows of a two-column table that follows the text."""
    example: tuple[str, ...] = ()
    """These are the lines of a worked example."""
    button: Button | None = None
    """This is a follow-up command offered with the page, such as a drill to practise it."""
    see_also: tuple[str, ...] = ()
    """If the page was found by a question, these other topics may answer it too."""


def source(rule: Rule) -> dict[str, Any]:
    """Return the contents of a rule's page file, before any numbers are filled in."""
    return written("pages", f"{rule}.toml")


def in_form(page: dict[str, Any], rules: RuleSet) -> dict[str, Any]:
    """Return a page's contents, with the parts of its table `alone` if there are no partners."""
    return page if rules.partners else page | page.get("alone", {})


def in_force(rule: Rule, rules: RuleSet) -> bool:
    """Return whether a rule plays any part under this rule set."""
    applies: dict[Rule, object] = {
        **dict.fromkeys((Rule.NIL, Rule.NIL_MADE, Rule.NIL_FAILED), rules.nil),
        **dict.fromkeys((Rule.SPADES_BROKEN, Rule.ONLY_SPADES), rules.spade_leads == "after-break"),
        **{style: rules.bidding == style for style in (Rule.MIRROR, Rule.WHIZ, Rule.SUICIDE)},
        Rule.BLIND_NIL: rules.has_blind_nil,
        Rule.BAG_PENALTY: rules.bag_limit,
        Rule.SUDDEN_LOSS: rules.floor,
        Rule.TOP_TRUMPS: rules.top_trumps,
        Rule.REMOVED_CARDS: rules.removed,
        Rule.BOARD: rules.minimum_team_bid,
        Rule.TEN_FOR_200: rules.ten_for_200,
        Rule.PASSING: rules.nil_pass or rules.blind_nil_pass,
        Rule.BLIND_BID: rules.blind_bid,
        Rule.BIDS_ITSELF: rules.first_hand_bids_itself,
        Rule.BY_TEAM: rules.bid_order == "by-team",
        Rule.CLUB_LEAD: rules.lowest_club_leads,
        Rule.LOW_CLUBS: rules.first_trick == "low-clubs",
        Rule.NO_SPADES: rules.first_trick == "no-spades",
        Rule.UNEVEN_BIDS: rules.uneven_bids,
        Rule.NO_PARTNERS: not rules.partners,
        Rule.THREE_HANDED: rules.players != STANDARD.players,
        Rule.MISDEAL: rules.misdeal != "never",
        Rule.BOSTON: rules.boston_wins,
        Rule.SETS_RUNNING: rules.sets_to_lose,
        Rule.HAND_LIMIT: rules.hand_limit,
    }
    return bool(applies.get(rule, True))


def wording(rules: RuleSet) -> dict[str, object]:
    """Return the words and numbers that fill the placeholders in pages, under this rule set."""
    top = cards_listed(rules.top_trumps) if rules.top_trumps else ""
    it, its = ("it", "its") if rules.partners else ("they", "their")
    penalty = f"When a team's count reaches {rules.bag_limit}, it loses {rules.bag_penalty} points."
    failed_nil_tricks = _FAILED_NIL_TRICKS[rules.failed_nil_tricks]
    trailing = "your team trails"
    if not rules.partners:
        penalty = f"When your count reaches {rules.bag_limit}, you lose {rules.bag_penalty} points."
        is_ignored = rules.failed_nil_tricks == "ignored"
        failed_nil_tricks = "count for nothing" if is_ignored else "are each a bag"
        trailing = "you trail the leader"
    above_the_ace = f" In this game {top} rank above the ace of spades, and count as spades."
    return rules.options() | {
        "top_trumps": top,
        "removed": cards_listed(rules.removed) if rules.removed else "",
        "above_the_ace": above_the_ace if top else "",
        "set_score": _SET_SCORE[rules.set_score].format(it=it, its=its),
        "failed_nil_tricks": failed_nil_tricks,
        "tricks": rules.form.tricks,
        "players": players_in_words(rules.form),
        "side": "team" if rules.partners else "player",
        "bag_worth": counted(rules.bag_points, "point"),
        "ducking": _DUCKING if bag_share(rules) > rules.bag_points else "",
        "bid_exactly": _BID_EXACTLY if rules.bag_points - bag_share(rules) < 10 else "",
        "blind_set": "double too"
        if rules.blind_set_double
        else "only what an ordinary contract would",
        "when_blind": f"while {trailing} by {rules.blind_nil_behind} or more"
        if rules.blind_nil_behind
        else "at any score",
        "bag_warning": penalty if rules.bag_limit else "Under these rules bags carry no penalty.",
        "after_penalty": "any extra bags carry over"
        if rules.bags_carry_over
        else "the count returns to 0",
        "spade_leads": "may be a spade only once spades are broken"
        if rules.spade_leads == "after-break"
        else "may be any card",
        "nil_passes": some(rules.nil_pass, "card"),
        "blind_nil_passes": some(rules.blind_nil_pass, "card"),
        "least_blind": max(rules.blind_bid, rules.minimum_team_bid),
        "sets_running": "once"
        if rules.sets_to_lose == 1
        else f"in {rules.sets_to_lose} hands running",
        "renege": "its contract is set, whatever it takes"
        if rules.renege == "set"
        else "it needs three more tricks for its contract, and those three score nothing",
        "hands": counted(rules.hand_limit, "hand"),
        "zero_bid": "is nil, which has its own page" if rules.nil else "is an ordinary bid",
    }


def rule_page(rule: Rule, rules: RuleSet) -> Page:
    """Return the help page for a rule.

    If the current rules lack that rule, the page says so and describes a rule set that has it.
    """
    page = source(rule)
    warning = ""
    if not in_force(rule, rules):
        preset = page.get("preset", "standard")
        changes = page.get("set", ())
        rules = load_rules(preset, changes)
        how = f"This is how `{preset}` has it."
        if changes:
            how = f"This is how it goes with {listed(changes)}."
        warning = f"This rule is not in the rule set in force. {how}\n\n"
    page = in_form(page, rules)
    return Page(
        rule,
        page["title"],
        warning + unwrapped(page["text"].format_map(wording(rules))),
        example=tuple(worked_example(rule, rules, page)),
        button=Button("See it played", f"replay {page['hand']}"),
    )


class Option(NamedTuple):
    """An option describes, for a player, one setting of a rule set."""

    title: str
    meaning: str
    usual: list[Any]
    """These are the values that people commonly choose."""
    page: str = ""
    """This is the id of the rule whose help page explains the option.

    If it is "", the option's own value is that id, as in `bidding = "whiz"`.
    """
    names: Mapping[str, str] = {}
    """These are plain words for those of the usual values that need them."""


def option(key: str) -> Option:
    """Return the description of a rule set's option, from `rules/options.toml`."""
    return Option(**written("options.toml")[key])


class Difference(NamedTuple):
    """This describes one setting that differs from the standard rules, and names its help page."""

    setting: str
    meaning: str
    rule: Rule


def differences(rules: RuleSet) -> list[Difference]:
    """Return a description of each setting in which a rule set differs from the standard rules."""
    found = []
    for key, value in rules.differences().items():
        rule = Rule(option(key).page or value)
        meaning = (
            in_form(source(rule), rules)["brief"].format_map(wording(rules))
            if in_force(rule, rules)
            else source(rule)["off"]
        )
        setting = f"{key} = {json.dumps(value)} (standard: {json.dumps(OPTIONS[key])})"
        found.append(Difference(setting, meaning, rule))
    return found
