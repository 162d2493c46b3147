"""This module makes the worked example on a rule's page, by running the game's real rules."""

from dataclasses import replace
from typing import Any

from spades_cli.explain.commentary import commentary
from spades_cli.explain.names import Names, action_text, bid_text
from spades_cli.explain.pad_text import bids_text, line_text, tricks_text
from spades_cli.explain.rule_notes import action_note, deal_note, ending_note, score_line_text
from spades_cli.game.actions import Bid, BlindNil, Play
from spades_cli.game.bidding import BIDS, refuse_bid
from spades_cli.game.legality import refuse
from spades_cli.game.match import Step
from spades_cli.game.pad import Pad
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, score_hand, zero_standing_with_bids
from spades_cli.game.seats import SEATS, Seat, Team
from spades_cli.game.table import Table
from spades_cli.records.hand_files import bundled_hands, read_file
from spades_cli.records.presets import preset_name


def worked_example(rule: Rule, rules: RuleSet, written: dict[str, Any]) -> list[str]:
    """Return the lines of text of the example on the help page for a rule.

    `written` is the contents of the page's TOML file. The numbers come from the rule set `rules`,
    and the cards from the example hand that the file names.
    """
    table = Table(rules, zero_standing_with_bids(rules), Seat.W, Seat.N).with_next_bidder()
    if "tricks" in written:
        return _scored(table, written)
    if "bids" in written:
        return _bid(table, written["bids"])
    if rule in (Rule.MATCH_WIN, Rule.SUDDEN_LOSS):
        if rule == Rule.MATCH_WIN:
            score = (rules.target + 12, rules.target - 1)
        else:
            score = (0, rules.floor - 30)
        note = ending_note(table, Standing(score), Names())
        return [note.text] if note else []
    if rule in (Rule.DEAL, Rule.REMOVED_CARDS):
        return [deal_note(table, Names()).text]
    deals, _, pad = read_file(bundled_hands()[written["hand"]])
    if pad:
        return _on_a_pad(rule, replace(pad, rules=replace(pad.rules, renege=rules.renege)))
    record = deals[1]
    if "notes" in written:
        return _told(rule, record.steps)
    lines = _played(rule, [step for step in record.steps if step.move is not None])
    if record.rules.deck is not rules.deck:
        lines.insert(0, f"With the {preset_name(record.rules)} deck:")
    return lines


def _bid(table: Table, bids: list[int | str]) -> list[str]:
    """Return a sentence or two on each bid in an example round of bidding.

    A bid that these rules forbid is replaced by the nearest legal one. Where the rules tie the bid
    to the number of spades held, the player is assumed to hold the right number.
    """
    lines = []
    for wanted in bids:
        partner = table.bids[table.turn.partner]
        legal = [bid for bid in BIDS if not refuse_bid(table.rules, bid, partner, spades=bid)]
        bid = 0 if isinstance(wanted, str) else min(legal, key=lambda each: abs(each - int(wanted)))
        blind = wanted == "blind nil"
        action = BlindNil(table.turn) if blind else Bid(table.turn, bid)
        lines.append(action_note(table, action, Names()).text)
        table = table.after_bid(bid, blind)
    return lines


def _scored(table: Table, written: dict[str, Any]) -> list[str]:
    """Return lines that show how North and South score for the bids and tricks of an example.

    If the example sets `near_limit`, they start one bag short of the penalty.
    """
    north, south = written["bids"]
    north_took, south_took = written["tricks"]
    bags = table.rules.bag_limit - 1 if written.get("near_limit") else 0
    table = table._replace(
        standing=table.standing._replace(bags=(bags, 0)),
        bids=(north, 1, south, 1),
        taken=(north_took, 0, south_took, 0),
    )
    lines, after = score_hand(table.rules, table.standing, table.bid_results)
    warning = []
    if refuse_bid(table.rules, south, north, spades=south):
        warning.append("These rules forbid such bids, but score others in the same way.")
    return [
        *warning,
        f"North bids {bid_text(table, north)} and takes {north_took}. "
        f"South bids {bid_text(table, south)} and takes {south_took}."
        + (f" Bags before the hand: {bags}." if bags else ""),
        *(
            f"{line.points:+5}  {score_line_text(table, line, Names())}"
            for line in lines
            if line.team == Team.NS
        ),
        f"{after.score[Team.NS]:+5}  in all. Bags after the hand: {after.bags[Team.NS]}.",
    ]


def _on_a_pad(rule: Rule, pad: Pad) -> list[str]:
    """Return the first hand of a score pad, and the score of the side to which the rule applies."""
    hand, names = pad.scored[0], Names(None, dict(zip(SEATS, pad.players, strict=True)))
    teams = {line.team for line in hand.lines if line.rule is rule}
    lines = [line for line in hand.lines if line.team in teams]
    return [
        bids_text(pad, hand.written, names),
        tricks_text(hand.written, names),
        *(f"{line.points:+5}  {line_text(hand, line, names)}" for line in lines),
    ]


def _told(rule: Rule, steps: list[Step]) -> list[str]:
    """Return the explanations and score lines from an example hand that involve the rule."""
    lines = []
    for said in (commentary(step, None, SEATS) for step in steps):
        scored = said.scored.lines if said.scored else ()
        teams = {line.team for line in scored if line.rule is rule}
        lines += [note.text for note in said.notes if rule in note.rules]
        lines += [
            f"{line.points:+5}  {line.team.label}. {score_line_text(said.table, line, said.names)}"
            for line in scored
            if line.team in teams
        ]
    return lines


def _played(rule: Rule, moves: list[Step]) -> list[str]:
    """Describe the first trick or bid of an example hand to which the rule applies.

    If the rule would have forbidden some other move in the hand, that move is shown too, with the
    reason. The hand's bids are skipped unless the rule is about bidding.
    """
    bidding = rule in (Rule.MIRROR, Rule.WHIZ)
    first = next(
        n for n, step in enumerate(moves) if rule in commentary(step).rules and (bidding or n >= 4)
    )
    shown = moves[first : first + 1] if bidding else moves[first - first % 4 :][:4]
    lines = [note.text for step in shown for note in commentary(step).notes[:2]]
    for view in (step.before.mover for step in moves):
        bids = [Bid(view.seat, bid) for bid in BIDS[1:]]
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
