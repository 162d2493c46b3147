"""This module words what a score pad has to say: its entries, its score lines and its warnings."""

from collections.abc import Callable, Iterator
from functools import partial

from spades_cli.engine import near_end
from spades_cli.explain.names import Names
from spades_cli.explain.rule_notes import Note, ending_note, score_line_text
from spades_cli.game.bidding import refuse_blind_nil
from spades_cli.game.english import counted, listed
from spades_cli.game.events import PadEntered
from spades_cli.game.pad import Pad, PadHand, ScoredHand
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import (
    RENEGE_TRICKS,
    BidResult,
    ScoreLine,
    Standing,
    score_side,
)
from spades_cli.game.seats import Seat, Side
from spades_cli.game.table import Table
from spades_cli.records.formats.saved_pad import bid_written

NEAR_THE_PENALTY = 3  # bags


def bid_figure(pad: Pad, hand: PadHand, seat: Seat) -> str:
    """Return a player's bid as the pad shows it, or "" if they have none of their own."""
    return str(bid_written(pad, hand, seat)) if hand.bids and hand.bids[seat] is not None else ""


def tricks_figure(hand: PadHand, seat: Seat) -> str:
    return str(hand.took[seat]) if hand.took and hand.took[seat] is not None else ""


def _figures_text(pad: Pad, figure_of: Callable[[Seat], str], names: Names) -> str:
    """Return figures with whose they are, like "Ann and Cy 7, Bo 4, Di nil"."""

    def whose(seat: Seat) -> str:
        side = pad.form.side_of(seat)
        return names.called(seat) if all(map(figure_of, side.seats)) else names.side(side)

    return ", ".join(f"{whose(s)} {figure_of(s)}" for s in pad.form.seats if figure_of(s))


def bids_text(pad: Pad, hand: PadHand, names: Names) -> str:
    return f"Bids: {_figures_text(pad, partial(bid_figure, pad, hand), names)}."


def tricks_text(pad: Pad, hand: PadHand, names: Names) -> str:
    return f"Tricks: {_figures_text(pad, partial(tricks_figure, hand), names)}."


def hand_text(pad: Pad, hand: PadHand, names: Names) -> str:
    """Return a hand's bids and its tricks, as far as they are written."""
    bids = [bids_text(pad, hand, names)] if hand.bids else []
    return " ".join([*bids, tricks_text(pad, hand, names)] if hand.took else bids)


def entry_note(before: Pad, event: PadEntered, names: Names) -> Note:
    """Return a sentence or two that say what an entry wrote on the pad."""
    was, hand, number = before.hand(event.number), event.hand, event.number
    match event.entry:
        case "bids":
            return Note((Rule.BIDDING,), bids_text(before, hand, names), routine=True)
        case "took":
            return Note((Rule.TRICK_WINNER,), tricks_text(before, hand, names), routine=True)
        case "renege":
            who = listed(map(names.called, hand.reneges[len(was.reneges) :]))
            return Note((Rule.RENEGE,), f"{who} reneged in hand {number}.")
        case "adjust":
            old, new = dict(was.adjustments), dict(hand.adjustments)
            changes = {side: new.get(side, 0) - old.get(side, 0) for side in before.form.sides}
            said = (f"{n:+} to {names.side(side)}" for side, n in changes.items() if n)
            return Note((Rule.ADJUSTMENT,), f"An adjustment in hand {number}: {listed(said)}.")
    if (was.bids, was.blind, was.took) == (hand.bids, hand.blind, hand.took):
        return Note((), f"The reneges and adjustments of hand {number} were struck out.")
    old_entry = hand_text(before, was, names)
    return Note((), f"Hand {number} was corrected. The old entry was: {old_entry}")


def line_text(scored: ScoredHand, line: ScoreLine, names: Names) -> str:
    """Return what one line of a pad's hand is for, such as "Bid 6, took 8: made"."""
    if line.rule is Rule.ADJUSTMENT:
        return "Agreed by the table"
    if line.seat is None and any(seat in scored.written.reneges for seat in line.side.seats):
        return score_line_text(scored.table, line, names).replace(":", ", less the renege:")
    if line.rule is not Rule.RENEGE:
        return score_line_text(scored.table, line, names)
    assert line.seat is not None
    is_set = scored.table.rules.renege == "set"
    price = "no trick counts" if is_set else f"{RENEGE_TRICKS} tricks do not count"
    return f"{names.called(line.seat)} reneged, so {price}"


def pad_notes(pad: Pad, names: Names) -> Iterator[Note]:
    """Yield what the players should know now: who has won, or else what to watch in this hand."""
    if pad.scored and (ending := ending_note(pad.scored[-1].table, pad.scored[-1].standing, names)):
        yield ending
    if pad.over:
        if left_out := len(pad.hands) - len(pad.scored):
            later = f"The pad keeps {counted(left_out, 'later hand')}, which the score leaves out."
            yield Note((), later)
        return
    table, hand = pad.table_before(pad.number), pad.hand(pad.number)
    if table.bids_itself:
        yield Note((Rule.BIDS_ITSELF,), "The first hand has no bids. Each trick scores 10.")
        return
    for seat in hand.reneges:
        yield Note((Rule.RENEGE,), f"{names.called(seat)} has reneged in this hand.")
    for side in pad.form.sides:
        yield from () if hand.bids else _blind_notes(table, side, names)
        yield from _bag_notes(pad.rules, pad.standing, side, names)
    yield from _end_notes(pad.rules, pad.standing, names)


def _blind_notes(table: Table, side: Side, names: Names) -> Iterator[Note]:
    rules, offers = table.rules, dict[Rule, str]()
    if not refuse_blind_nil(table, side.seats[0]):
        offers[Rule.BLIND_NIL] = "blind nil"
    if rules.blind_bids and table.trails(side):
        offers[Rule.BLIND_BID] = f"a blind contract of {rules.blind_bids[0]} or more"
    if offers:
        yield Note(tuple(offers), f"{names.side(side)} may bid {listed(offers.values(), 'or')}.")


def _bag_notes(rules: RuleSet, standing: Standing, side: Side, names: Names) -> Iterator[Note]:
    bags = standing.bags[side]
    if bags and rules.bag_penalty and 0 < (room := rules.bag_limit - bags) <= NEAR_THE_PENALTY:
        cost = f"{room} more will cost {rules.bag_penalty}"
        text = f"{names.does(side, 'have')} {counted(bags, 'bag')}: {cost}."
        yield Note((Rule.BAG_PENALTY,), text)


def _end_notes(rules: RuleSet, standing: Standing, names: Names) -> Iterator[Note]:
    """Yield what each side needs, once the match could soon end."""
    if not near_end(rules, standing):
        return
    score = standing.score
    is_near_target = any(_least_contract(rules, s, rules.target - score[s]) for s in standing.sides)
    for side in standing.sides:
        gap = rules.target - score[side]
        if is_near_target and gap > 0:
            contract = _least_contract(rules, side, gap)
            how = f": a contract of {contract}" if contract else ""
            text = f"{names.does(side, 'need')} {gap} to reach {rules.target}{how}."
            yield Note((Rule.MATCH_WIN,), text)
        if rules.floor and 0 < (room := score[side] - rules.floor) <= 10 * rules.form.tricks:
            text = f"{names.does(side, 'are')} {room} above {rules.floor}, where the match is lost."
            yield Note((Rule.SUDDEN_LOSS,), text)
    if 0 < rules.hand_limit == standing.played + 1:
        leader = "leaders" if rules.form.has_partners else "leader"
        behind = (
            f" {names.side(side)} must gain {standing.behind(side) + 1} on the {leader} to win."
            for side in standing.sides
            if standing.behind(side) > 0
        )
        yield Note((Rule.HAND_LIMIT,), "This is the last hand." + "".join(behind))


def _least_contract(rules: RuleSet, side: Side, points: int) -> int | None:
    """Return the lowest legal contract that scores this much when made exactly, or None."""
    for contract in range(max(1, rules.minimum_team_bid), rules.form.tricks + 1):
        own = [BidResult(contract, contract), *(BidResult(None, 0) for _ in side.seats[1:])]
        lines, _ = score_side(rules, side, own, 0)
        if sum(line.points for line in lines) >= points:
            return contract
    return None
