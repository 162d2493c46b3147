"""The rule pages, filled in with the numbers of the rule set in force."""

import json
from typing import Any, NamedTuple

from spades_cli.game.english import cards_listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import OPTIONS, RuleSet
from spades_cli.records.presets import load_rules
from spades_cli.tutor.examples import worked_example
from spades_cli.tutor.shelf import unwrapped, written

_SET_SCORE = {
    "minus-bid": "loses 10 points for every trick it bid, however near it came",
    "minus-short": "loses 10 points for each trick that it fell short by",
    "zero": "scores nothing for its bid",
}
_FAILED_NIL_TRICKS = {
    "bags": "do not help the partner's bid, and each one is a bag",
    "help": "count toward the team's contract like any others",
    "ignored": "count for nothing: they neither help the contract nor become bags",
}


class Page(NamedTuple):
    topic: str
    title: str
    text: str
    rows: tuple[tuple[str, str], ...] = ()
    example: tuple[str, ...] = ()
    footer: str = ""


def source(rule: Rule) -> dict[str, Any]:
    return written("pages", f"{rule}.toml")


def in_force(rule: Rule, rules: RuleSet) -> bool:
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
    }
    return bool(applies.get(rule, True))


def wording(rules: RuleSet) -> dict[str, object]:
    top = cards_listed(rules.top_trumps) if rules.top_trumps else ""
    penalty = f"When a team's count reaches {rules.bag_limit}, it loses {rules.bag_penalty} points."
    return rules.options() | {
        "top_trumps": top,
        "removed": cards_listed(rules.removed) if rules.removed else "",
        "above_the_ace": top
        and f" In this game {top} rank above the ace of spades, and count as spades.",
        "set_score": _SET_SCORE[rules.set_score],
        "failed_nil_tricks": _FAILED_NIL_TRICKS[rules.failed_nil_tricks],
        "when_blind": f"while your team trails by {rules.blind_nil_behind} or more"
        if rules.blind_nil_behind
        else "at any score",
        "bag_warning": penalty if rules.bag_limit else "Under these rules bags carry no penalty.",
        "after_penalty": "any extra bags carry over"
        if rules.bags_carry_over
        else "the count returns to 0",
        "spade_leads": "may be a spade only once spades are broken"
        if rules.spade_leads == "after-break"
        else "may be any card",
        "zero_bid": "is nil, which has its own page" if rules.nil else "is an ordinary bid",
    }


def rule_page(rule: Rule, rules: RuleSet) -> Page:
    page, warning = source(rule), ""
    if not in_force(rule, rules):
        preset = page.get("preset", "standard")
        rules = load_rules(preset)
        warning = f"This rule is not in the rule set in force. This is how `{preset}` has it.\n\n"
    return Page(
        rule,
        page["title"],
        warning + unwrapped(page["text"].format_map(wording(rules))),
        example=tuple(worked_example(rule, rules, page)),
        footer=f"See it played: `spades replay {page['hand']}`",
    )


_PAGE_FOR = {
    "target": Rule.MATCH_WIN,
    "floor": Rule.SUDDEN_LOSS,
    "nil": Rule.NIL,
    "blind_nil": Rule.BLIND_NIL,
    "blind_nil_behind": Rule.BLIND_NIL,
    "failed_nil_tricks": Rule.NIL_FAILED,
    "set_score": Rule.CONTRACT_SET,
    **dict.fromkeys(("bag_limit", "bag_penalty", "bags_carry_over"), Rule.BAG_PENALTY),
    "spade_leads": Rule.SPADES_BROKEN,
    "top_trumps": Rule.TOP_TRUMPS,
    "removed": Rule.REMOVED_CARDS,
    "minimum_team_bid": Rule.BOARD,
    "ten_for_200": Rule.TEN_FOR_200,
}


class Difference(NamedTuple):
    setting: str
    meaning: str
    rule: Rule


def differences(rules: RuleSet) -> list[Difference]:
    """One for each option that is not standard."""
    found = []
    for key, value in rules.differences().items():
        rule = _PAGE_FOR.get(key) or Rule(value)
        meaning = (
            source(rule)["brief"].format_map(wording(rules))
            if in_force(rule, rules)
            else source(rule)["off"]
        )
        setting = f"{key} = {json.dumps(value)} (standard: {json.dumps(OPTIONS[key])})"
        found.append(Difference(setting, meaning, rule))
    return found
