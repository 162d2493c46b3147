"""This module writes the sentences, called notes, that explain each move by the rules.

A note uses only the move and what everyone can see, so it cannot give a card away. Notes
are in the past tense, which reads the same after "You" as after "West".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spades_cli.explain.names import Names, action_text, bid_text
from spades_cli.explain.status_text import bag_count
from spades_cli.game.actions import Action, Bid, BlindBid, Claim, Pass, Play, Resign
from spades_cli.game.bidding import bid_that_evens
from spades_cli.game.cards import SPADES, SUIT_NAMES, Card, show
from spades_cli.game.english import cards_listed, counted, listed
from spades_cli.game.legality import first_trick_rule
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import ScoreLine, Standing, bag_penalties, is_nil, match_result
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.game.table import Table


class Note(NamedTuple):
    """A note is a sentence or two about something that happened, with the rules that applied."""

    rules: tuple[Rule, ...]
    text: str
    routine: bool = False
    """This is true if the note tells of nothing unusual, so that it may be shortened."""


def deal_note(table: Table, names: Names, thrown_in: Sequence[Seat] = ()) -> Note:
    """Return the note that opens a hand: who dealt, who starts, and anything unusual.

    `thrown_in` lists the seats whose lack of a spade caused a new deal.
    """
    rules = table.rules
    ids = [Rule.DEAL]
    first = table.form.left_of(table.dealer)
    duties = [] if table.bids_itself else ["bid"]
    if not rules.lowest_club_leads:
        duties.append("lead")
    text = f"{names.subject(table.dealer)} dealt."
    if duties:
        does = listed(duties) if first == names.you else listed(f"{duty}s" for duty in duties)
        text = f"{text[:-1]}, so {names.within(first)} {does} first."
    if thrown_in:
        ids.append(Rule.MISDEAL)
        lacked = (
            f"{names.subject(seat)} had no spade, so a deal was thrown in." for seat in thrown_in
        )
        text = " ".join([*lacked, text])
    if table.bids_itself:
        ids.append(Rule.BIDS_ITSELF)
        text += " The first hand bids itself: there are no bids, and each trick scores 10."
    if not rules.partners:
        ids.append(Rule.NO_PARTNERS)
        text += " Everyone plays for themselves."
    if len(table.form.seats) < len(SEATS):
        ids.append(Rule.THREE_HANDED)
        text += f" Each has {table.form.tricks} cards."
    if rules.top_trumps:
        ids.append(Rule.TOP_TRUMPS)
        text += f" The top trumps are {cards_listed(rules.top_trumps)}."
    if rules.removed:
        ids.append(Rule.REMOVED_CARDS)
        text += f" The deck has no {cards_listed(rules.removed, 'or')}."
    return Note(tuple(ids), text, routine=len(ids) == 1)


def action_note(table: Table, action: Action | Claim | Resign, names: Names) -> Note:
    """Return a sentence or two that explain a move, a claim or a resignation.

    `table` is the public state of the hand just before it.
    """
    who = names.subject(action.seat)
    match action:
        case Play(card=card):
            return _card_note(table, card, who)
        case Bid(tricks=tricks):
            return _bid_note(table, tricks, names)
        case BlindBid(seat, tricks):
            side = table.side_of(seat)
            what = f"{names.side(side)}'s whole contract" if side.is_team else "a contract"
            contract = f"{what}, unseen, for double if it is made"
            return Note((Rule.BLIND_BID,), f"{who} bid blind {tricks}: {contract}.")
        case Pass(seat):
            cards = action_text(table, action)
            to = names.within(partner := table.form.opposite(seat))
            back = " back" if partner in table.have_passed else ""
            return Note((Rule.PASSING,), f"{who} passed {cards}{back} to {to}.")
        case Claim():
            rest = counted(table.tricks_left, "trick") if table.tricks_left > 1 else "trick"
            return Note((Rule.CLAIM,), f"{who} claimed the last {rest}, which nobody can stop.")
        case Resign(seat):
            winner = table.standing.chief_rival(table.side_of(seat))
            wins = f"{names.side_within(winner)} {names.agreeing(winner, 'win')}"
            return Note((Rule.RESIGN,), f"{who} resigned, so {wins} the match.")
    promise = f"no tricks, promised without looking, for {table.rules.blind_nil} won or lost"
    return Note((Rule.BLIND_NIL,), f"{who} bid blind nil: {promise}.")


def _bid_note(table: Table, bid: int, names: Names) -> Note:
    who = names.subject(table.turn)
    rules = table.rules
    side, partner_bid = table.side_of(table.turn), table.partners_bid(table.turn)
    is_whole = partner_bid is not None or not side.is_team
    nil = is_nil(rules, bid)
    contract = bid + (partner_bid or 0)
    said = {Rule.BIDDING: f"{who} bid {bid_text(table, bid)}."}
    if nil:
        said = {
            Rule.NIL: f"{who} bid nil: a promise to take no trick, for {rules.nil} won or lost."
        }
    if partner_bid is not None and contract:
        hopeless = ", which cannot be made" if contract > table.form.tricks else ""
        total = f"{names.side(side)}'s contract is {contract}{hopeless}."
        said[Rule.BIDDING] = total if nil else f"{said[Rule.BIDDING]} {total}"
    if rules.bidding == "mirror" or (rules.bidding == "whiz" and bid):
        said[Rule(rules.bidding)] = f"The bid shows {counted(bid, 'spade')}."
    elif rules.bidding == "whiz":
        said[Rule.WHIZ] = "The one other bid was the number of spades held."
    elif rules.bidding == "suicide":
        said[Rule.SUICIDE] = "Exactly one partner bids nil."
    first_side = table.blind_contract(table.standing.chief_rival(side)) or (
        table.bid_order[0] in side.seats
    )
    if rules.bid_order == "by-team" and partner_bid is not None and first_side:
        said[Rule.BY_TEAM] = "Partners bid one after the other."
    if (barred := bid_that_evens(table, [table.turn])) in table.form.bids:
        total = f"which would make the bids add up to {table.form.tricks}"
        said[Rule.UNEVEN_BIDS] = f"The last bid could not be {barred}, {total}."
    if is_whole and rules.minimum_team_bid:
        said[Rule.BOARD] = f"That meets the board of {rules.minimum_team_bid}."
    if is_whole and rules.ten_for_200 and 10 <= contract <= table.form.tricks:
        said[Rule.TEN_FOR_200] = "Ten or more is worth 200."
    return Note(tuple(said), " ".join(said.values()), routine=list(said) == [Rule.BIDDING])


def _card_note(table: Table, card: Card, who: str) -> Note:
    rules = table.rules
    led = table.led
    played = show(card)
    suit = rules.deck.suit[card]
    first = first_trick_rule(table)
    if first is Rule.CLUB_LEAD:
        note = Note((first,), f"{who} held the lowest club, {played}, and had to lead it.")
    elif first is Rule.LOW_CLUBS and suit == led:
        note = Note((first,), f"{who} had to play the lowest club held, {played}.")
    elif led is None and suit == SPADES and table.spades_barred:
        text = f"{who} held only spades, and so could lead {played}. That does not break them."
        note = Note((Rule.ONLY_SPADES,), text)
    elif led is None:
        note = Note((Rule.LEAD,), f"{who} led {played}.", routine=True)
    elif suit == led:
        note = Note((Rule.FOLLOW_SUIT,), f"{who} followed suit with {played}.", routine=True)
    elif suit != SPADES:
        text = f"{who} had no {SUIT_NAMES[led]}s, and discarded {played}."
        note = Note((Rule.DISCARD,), text, routine=True)
    else:
        note = _trump_note(table, card, f"{who} had no {SUIT_NAMES[led]}s")
    if first is Rule.NO_SPADES and suit != led and suit != SPADES:
        note = Note((*note.rules, first), f"{note.text} The first trick may have no spade.")
    if card not in rules.top_trumps:
        return note
    why = "is a top trump, above A♠" if card[1] == SPADES else "counts as a spade here, above A♠"
    return Note((*note.rules, Rule.TOP_TRUMPS), f"{note.text} {played} {why}.")


def _trump_note(table: Table, card: Card, void: str) -> Note:
    """Return the explanation of a spade played when another suit was led.

    `void` is the start of the sentence, such as "West had no hearts".
    """
    best = table.winning(table.trick).card
    played = show(card)
    if table.spades_barred:
        text = f"{void}, and trumped with {played}. Spades are now broken, and may be led."
        return Note((Rule.TRUMP, Rule.SPADES_BROKEN), text)
    if not table.would_be_winning(card):
        return Note((Rule.TRUMP,), f"{void}, and played {played} under {show(best)}.")
    verb = "overtrumped" if table.rules.deck.suit[best] == SPADES else "trumped"
    return Note((Rule.TRUMP,), f"{void}, and {verb} {show(best)} with {played}.", routine=True)


def trick_notes(before: Table, after: Table, names: Names) -> list[Note]:
    """Return sentences on who won the trick just finished, and any nil, set or bag it settled."""
    trick = after.tricks[-1]
    deck = after.rules.deck
    seat, card = after.winning(trick)
    suit = deck.suit[card]
    best = "only" if len(deck.of_suit([play.card for play in trick], suit)) == 1 else "highest"
    won = f"{names.subject(seat)} won with {show(card)}, the {best} {SUIT_NAMES[suit]}."
    return [Note((Rule.TRICK_WINNER,), won, routine=True), *_decided(before, after, seat, names)]


def _decided(before: Table, after: Table, winner: Seat, names: Names) -> Iterator[Note]:
    """Yield a note on each nil, contract or bag that the trick has just settled."""
    rules = after.rules
    side = after.side_of(winner)
    if before.nil_alive(winner):
        cost = rules.blind_nil if winner in after.blind else rules.nil
        yield Note(
            (Rule.NIL_FAILED,), f"That busts {names.whose(winner)} nil, at a cost of {cost}."
        )
    if before.need(side) > 0 and after.need(side) == 0:
        yield Note(
            (Rule.CONTRACT_MADE,),
            f"{names.does(side, 'have')} made {names.they(side)[2]} contract of "
            f"{after.contract(side)}.",
        )
    yield from _bag_notes(before, after, side, names)
    for each in after.form.sides:
        if _in_reach(before, each) and not _in_reach(after, each):
            why = f"{names.they(each)[0]} can no longer take {after.contract(each)}"
            yield Note((Rule.CONTRACT_SET,), f"{names.does(each, 'are')} set: {why}.")
    for seat in after.form.seats:
        if after.finished and after.nil_alive(seat):
            yield Note((Rule.NIL_MADE,), f"{names.subject(seat)} took no trick: the nil is made.")


def _in_reach(table: Table, side: Side) -> bool:
    return table.need(side) <= table.tricks_left


def _bag_notes(before: Table, after: Table, side: Side, names: Names) -> Iterator[Note]:
    rules = after.rules
    had, has, who = bag_count(before, side), bag_count(after, side), names.side_within(side)
    if bag_penalties(rules, has)[0] > bag_penalties(rules, had)[0]:
        cost = f"costs {names.they(side)[1]} {rules.bag_penalty} points"
        text = f"That is bag number {has} for {who}, and {cost}."
        yield Note((Rule.BAGS, Rule.BAG_PENALTY), text)
    elif has > had:
        then = ". You" if who == "you" else ", who"
        text = f"A bag for {who}{then} now {names.agreeing(side, 'have')} {has}."
        yield Note((Rule.BAGS,), text, routine=True)


def score_line_text(table: Table, line: ScoreLine, names: Names) -> str:
    """Return what one line of a finished hand's score is for, such as "Bid 6, took 8: made"."""
    if line.seat is not None:
        nil = f"{names.whose(line.seat)} {'blind nil' if line.seat in table.blind else 'nil'}"
        took = table.taken[line.seat]
        return nil[0].upper() + nil[1:] + (f" failed: took {took}" if took else " made")
    contract = table.contract(line.side)
    if line.rule == Rule.BIDS_ITSELF:
        return f"No bids, took {table.taken_by(line.side)}"
    if line.rule == Rule.BLIND_BID:
        return "Blind, so doubled"
    if line.rule == Rule.BAGS:
        return counted(line.bags, "bag")
    if line.rule == Rule.BAG_PENALTY:
        return f"Reached {counted(table.rules.bag_limit, 'bag')}"
    took = contract - table.need(line.side)
    return f"Bid {contract}, took {took}: {'set' if line.rule == Rule.CONTRACT_SET else 'made'}"


def ending_note(table: Table, after: Standing, names: Names) -> Note | None:
    """Return a note on the end of the match after this hand, or None if there is nothing to say.

    It says why the match is over, why it goes on although it looks over, or that one more set would
    lose it.
    """
    rules = table.rules
    if result := match_result(rules, after, table.bid_results):
        return _win_note(table, after, *result, names)
    scores = after.scores
    due = {
        Rule.MATCH_WIN: max(scores) >= rules.target or (rules.floor and min(scores) <= rules.floor),
        Rule.SETS_RUNNING: 0 < rules.sets_to_lose <= min(after.sets),
        Rule.HAND_LIMIT: 0 < rules.hand_limit <= after.played,
    }
    level = "Level" if after.leaders == after.sides else "The lead is shared"
    for rule, is_due in due.items():
        if is_due:
            return Note((rule,), f"{level} at {max(scores)}, so another hand is played.")
    brink = [
        _set_running(after, side, names)
        for side in after.sides
        if 0 < after.sets[side] == rules.sets_to_lose - 1
    ]
    if not brink:
        return None
    return Note((Rule.SETS_RUNNING,), f"{listed(brink)}: one more loses the match.")


def _win_note(table: Table, after: Standing, side: Side, rule: Rule, names: Names) -> Note:
    rules, score, second = table.rules, after.score, after.chief_rival(side)
    winners, within = names.side(side), names.side_within(side)
    last = names.side(min(after.rivals(side), key=score.__getitem__))
    ahead = f"{within} {names.agreeing(side, 'are')} ahead"
    why = {
        Rule.MATCH_WIN: f"{winners} reached {rules.target} and",
        Rule.SUDDEN_LOSS: f"{last} fell to {rules.floor} or below, so {within}",
        Rule.BOSTON: f"{winners} took all {table.form.tricks} tricks, a Boston, and",
        Rule.SETS_RUNNING: f"{_set_running(after, second, names)}, so {within}",
        Rule.HAND_LIMIT: f"After {counted(after.played, 'hand')}, {ahead} and",
    }[rule]
    margin = f", {score[side]} to {score[second]}"
    by = margin if score[side] > score[second] else ", whatever the score"
    return Note((rule,), f"{why} {names.agreeing(side, 'win')} the match{by}.")


def _set_running(after: Standing, side: Side, names: Names) -> str:
    sets = after.sets[side]
    return f"{names.side(side)} were set" + (f" {sets} hands running" if sets > 1 else "")
