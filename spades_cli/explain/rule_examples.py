"""This module makes the worked example on a rule's page, by running the game's real rules."""

from dataclasses import replace
from typing import Any

from spades_cli.explain.commentary import commentary
from spades_cli.explain.names import Names, action_text, bid_text
from spades_cli.explain.pad_text import bids_text, line_text, tricks_text
from spades_cli.explain.rule_notes import action_note, deal_note, ending_note, score_line_text
from spades_cli.game.actions import Bid, BlindNil, Play
from spades_cli.game.bidding import refuse_bid, refuse_bid_at
from spades_cli.game.form import indexed_by_side
from spades_cli.game.legality import refuse
from spades_cli.game.match import Step
from spades_cli.game.pad import Pad
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import score_hand, zero_standing_with_bids
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table
from spades_cli.records.hand_files import bundled_hands, read_file
from spades_cli.records.presets import preset_name
from spades_cli.records.record import Record

_OF_TEAMS = "From a match between two teams:"
_FORMS = (Rule.NO_PARTNERS, Rule.THREE_HANDED)
"""An example of one of these rules shows everyone's score."""


def worked_example(rule: Rule, rules: RuleSet, written: dict[str, Any]) -> list[str]:
    """Return the lines of text of the example on the help page for a rule.

    `written` is the contents of the page's TOML file. The numbers come from the rule set `rules`,
    and the cards from the example hand that the file names.
    """
    start = zero_standing_with_bids(rules)
    table = Table(rules, start, Seat.W, rules.form.left_of(Seat.W)).with_next_bidder()
    if "tricks" in written:
        return _scored(table, written)
    if "bids" in written:
        return _bid(table, written["bids"])
    if rule in (Rule.MATCH_WIN, Rule.SUDDEN_LOSS):
        first, *others = rules.form.sides
        if rule == Rule.MATCH_WIN:
            score = dict.fromkeys(others, rules.target - 1) | {first: rules.target + 12}
        else:
            score = dict.fromkeys(others, -1) | {first: 0, others[-1]: rules.floor - 30}
        note = ending_note(table, start._replace(score=indexed_by_side(score)), Names())
        return [note.text] if note else []
    if rule in (Rule.DEAL, Rule.REMOVED_CARDS):
        return [deal_note(table, Names()).text]
    deals, _, pad = read_file(bundled_hands()[written["hand"]])
    if pad:
        lines = _on_a_pad(rule, replace(pad, rules=replace(pad.rules, renege=rules.renege)))
        return lines if rules.partners else [_OF_TEAMS, *lines]
    record = _in_this_form(rule, rules) or deals[1]
    if "notes" in written:
        lines = _told(rule, record.steps)
    else:
        lines = _played(rule, [step for step in record.steps if step.move is not None])
    if record.rules.form.name != rules.form.name:
        lines.insert(0, _OF_TEAMS)
    elif record.rules.deck is not rules.deck and "notes" not in written:
        lines.insert(0, f"With the {preset_name(record.rules)} deck:")
    return lines


def _in_this_form(rule: Rule, rules: RuleSet) -> Record | None:
    """Return the example hand that is named for the form of the game, if it shows this rule."""
    if rules.form.name not in bundled_hands():
        return None
    record = read_file(bundled_hands()[rules.form.name])[0][1]
    return record if any(rule in commentary(step).rules for step in record.steps) else None


def _bid(table: Table, bids: list[int | str]) -> list[str]:
    """Return a sentence or two on each bid in an example round of bidding.

    A bid that these rules forbid is replaced by the nearest legal one. Where the rules tie the bid
    to the number of spades held, the player is assumed to hold the right number.
    """
    lines = []
    for wanted in bids[: len(table.form.seats)]:
        legal = [n for n in table.form.bids if not refuse_bid_at(table, table.turn, n, spades=n)]
        bid = 0 if isinstance(wanted, str) else min(legal, key=lambda each: abs(each - int(wanted)))
        blind = wanted == "blind nil"
        action = BlindNil(table.turn) if blind else Bid(table.turn, bid)
        lines.append(action_note(table, action, Names()).text)
        table = table.after_bid(bid, blind)
    return lines


def _scored(table: Table, written: dict[str, Any]) -> list[str]:
    """Return lines that show how one side scores for the bids and tricks of an example.

    The example is of two partners. A player alone gets the first one's nil, or else their totals.
    If the example sets `near_limit`, the side starts one bag short of the penalty.
    """
    rules, side = table.rules, table.form.sides[0]
    bids, tricks = written["bids"], written["tricks"]
    if not side.is_team:
        bids, tricks = ([sum(each)] if bids[0] else each[:1] for each in (bids, tricks))
    bid_of, took = (dict(zip(side.seats, each, strict=True)) for each in (bids, tricks))
    bags = rules.bag_limit - 1 if written.get("near_limit") else 0
    table = table._replace(
        standing=table.standing._replace(bags=(bags,) * len(table.standing.bags)),
        bids=tuple(bid_of.get(seat, 1) for seat in SEATS),
        taken=tuple(took.get(seat, 0) for seat in SEATS),
    )
    lines, after = score_hand(rules, table.standing, table.bid_results)
    warning = []
    if refuse_bid(rules, bids[-1], table.partners_bid(side.seats[-1]), spades=bids[-1]):
        warning.append("These rules forbid such bids, but score others in the same way.")
    facts = [
        f"{s.label} bids {bid_text(table, bid_of[s])} and takes {took[s]}." for s in side.seats
    ]
    return [
        *warning,
        " ".join(facts) + (f" Bags before the hand: {bags}." if bags else ""),
        *(
            f"{line.points:+5}  {score_line_text(table, line, Names())}"
            for line in lines
            if line.side == side
        ),
        f"{after.score[side]:+5}  in all. Bags after the hand: {after.bags[side]}.",
    ]


def _on_a_pad(rule: Rule, pad: Pad) -> list[str]:
    """Return the first hand of a score pad, and the score of the side to which the rule applies."""
    hand, names = pad.scored[0], Names(None, pad.names)
    sides = {line.side for line in hand.lines if line.rule is rule}
    lines = [line for line in hand.lines if line.side in sides]
    return [
        bids_text(pad, hand.written, names),
        tricks_text(pad, hand.written, names),
        *(f"{line.points:+5}  {line_text(hand, line, names)}" for line in lines),
    ]


def _told(rule: Rule, steps: list[Step]) -> list[str]:
    """Return the explanations and score lines from an example hand that involve the rule."""
    lines = []
    for said in (commentary(step, None, SEATS) for step in steps):
        scored = said.scored.lines if said.scored else ()
        sides = {line.side for line in scored if line.rule is rule or rule in _FORMS}
        lines += [note.text for note in said.notes if rule in note.rules]
        lines += [
            f"{line.points:+5}  {line.side.label}. {score_line_text(said.table, line, said.names)}"
            for line in scored
            if line.side in sides
        ]
    return lines


def _played(rule: Rule, moves: list[Step]) -> list[str]:
    """Describe the first trick or bid of an example hand to which the rule applies.

    If the rule would have forbidden some other move in the hand, that move is shown too, with the
    reason. The hand's bids are skipped unless the rule is about bidding.
    """
    bidding = rule in (Rule.MIRROR, Rule.WHIZ)
    players = len(moves[0].after.table.form.seats)
    first = next(
        n
        for n, step in enumerate(moves)
        if rule in commentary(step).rules and (bidding or n >= players)
    )
    shown = moves[first : first + 1] if bidding else moves[first - first % players :][:players]
    lines = [note.text for step in shown for note in commentary(step).notes[:2]]
    for view in (step.before.mover for step in moves):
        bids = [Bid(view.seat, bid) for bid in view.table.form.bids[1:]]
        for action in bids if bidding else [Play(view.seat, card) for card in view.cards]:
            if (refusal := refuse(view, action)) and refusal.rule == rule:
                tried = f"{'bid' if bidding else 'play'} {action_text(view.table, action)}"
                return [
                    *lines,
                    f"If {view.seat.label} tried to {tried} {_when(view.table)}:",
                    f'  "{refusal.reason}"',
                ]
    return lines


def _when(table: Table) -> str:
    return "instead" if table.bidding else f"in trick {len(table.tricks) + 1}"
