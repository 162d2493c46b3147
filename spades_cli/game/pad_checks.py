"""These checks say whether a hand may be written on a score pad, and if not, why not.

What cannot be known without the cards is taken on trust. An argument named `called` has each seat's
name, as a refusal is to give it.
"""

from collections.abc import Collection, Iterator, Sequence

from spades_cli.game.bidding import refuse_bid, refuse_blind_bid, refuse_blind_nil
from spades_cli.game.cards import SPADES
from spades_cli.game.english import counted, listed
from spades_cli.game.pad import MOST_HANDS, Pad, PadHand
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.ruleset import MOST_POINTS
from spades_cli.game.scoring import Standing, is_nil
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.game.table import Table

LABELS = tuple(seat.label for seat in SEATS)


def refuse_hand(
    pad: Pad, number: int, hand: PadHand, called: Sequence[str] = LABELS
) -> Refusal | None:
    """Return why the hand with this number could not read so, whatever the score, or None."""
    if number > MOST_HANDS:
        return Refusal(Rule.HAND_LIMIT, f"A pad holds at most {MOST_HANDS} hands.")
    if number < 1 or (number > 1 and not pad.hand(number - 1).took):
        return Refusal(Rule.DEAL, "The hand before this one is not finished.")
    if any(abs(points) > MOST_POINTS for _, points in hand.adjustments):
        return Refusal(Rule.ADJUSTMENT, f"An adjustment is at most {MOST_POINTS:,} points.")
    standing = pad.start if number == 1 else Standing.opening(pad.rules)._replace(played=number - 1)
    table = Table.dealt(pad.rules, standing, pad.dealer(number))
    if hand.bids and (refusal := refuse_bids(table, hand, called)):
        return refusal
    return next(_faults_in_tricks(table, hand, called), None) if hand.took else None


def refuse_bids(
    table: Table, hand: PadHand, called: Sequence[str], to_come: Collection[Seat] = ()
) -> Refusal | None:
    """Return why the rules forbid these bids, or None. The seats in `to_come` have yet to bid."""
    if table.bids_itself:
        reason = "The first hand bids itself, so it has no bids. Give only the tricks."
        return Refusal(Rule.BIDS_ITSELF, reason)
    earlier: dict[Seat | None, int] = {}
    for seat in table.bid_order:
        bid, side, partner = hand.bids[seat], table.side_of(seat), table.form.partner_of(seat)
        if all(hand.bids[each] is None and each not in to_come for each in side.seats):
            return Refusal(Rule.BIDDING, f"{_has(side, called)} no bid.")
        is_for_both = partner is not None and hand.bids[partner] is None and partner not in to_come
        if bid is None:
            continue
        if is_for_both:
            who, refusal = _side(side, called), _refuse_sides_bid(table, bid)
        elif bid and seat in hand.blind and side.is_team:
            reason = "A blind contract is the side's one bid, so their partner gives none."
            who, refusal = called[seat], Refusal(Rule.BLIND_BID, reason)
        else:
            # A player is taken to hold as many spades as they say.
            who, refusal = called[seat], refuse_bid(table.rules, bid, earlier.get(partner), bid)
        if refusal:
            return refusal._replace(reason=f"{who}: {refusal.reason}")
        earlier[seat] = bid
    if to_come:
        return None
    if table.rules.uneven_bids and sum(earlier.values()) == table.form.tricks:
        return Refusal(Rule.UNEVEN_BIDS, f"The bids may not add up to {table.form.tricks}.")
    return _refuse_spades_shown(table, list(earlier.values()))


def _refuse_sides_bid(table: Table, contract: int) -> Refusal | None:
    rules = table.rules
    if is_nil(rules, contract) or rules.bidding == "suicide":
        rule = Rule.SUICIDE if contract else Rule.NIL
        return Refusal(rule, "A side that has a nil needs a bid for each partner.")
    if not 0 <= contract <= (most := 2 * rules.form.tricks):
        return Refusal(Rule.BIDDING, f"Two partners bid from 0 to {most} between them.")
    if contract < rules.minimum_team_bid:
        return Refusal(Rule.BOARD, f"A team must bid at least {rules.minimum_team_bid}.")
    return None


def _refuse_spades_shown(table: Table, bids: list[int]) -> Refusal | None:
    """Return why these bids cannot all be numbers of spades held, where the rules ask for that."""
    rules, shown = table.rules, sum(bids)
    if rules.bidding not in ("mirror", "whiz"):
        return None
    spades = len(rules.deck.of_suit(rules.deck.cards, SPADES))
    if shown == spades or (shown < spades and rules.bidding == "whiz" and 0 in bids):
        return None
    reason = f"Those bids show {counted(shown, 'spade')}, but the deck has {spades}."
    return Refusal(Rule(rules.bidding), reason)


def refuse_blind_bids(table: Table, hand: PadHand, called: Sequence[str]) -> Refusal | None:
    """Return why a blind bid in this hand was not on offer at this table's score, or None.

    It is checked only as it is bid, since a later correction may change the score before it.
    """
    for seat in sorted(hand.blind):
        bid = hand.bids[seat]
        if refusal := refuse_blind_bid(table, seat, bid) if bid else refuse_blind_nil(table, seat):
            return refusal._replace(reason=f"{called[seat]}: {refusal.reason}")
    return None


def _faults_in_tricks(table: Table, hand: PadHand, called: Sequence[str]) -> Iterator[Refusal]:
    if not (hand.bids or table.bids_itself):
        yield Refusal(Rule.BIDDING, "This hand has no bids yet. Give those first.")
    for side in table.form.sides:
        given = [seat for seat in side.seats if hand.took[seat] is not None]
        if not given:
            yield Refusal(Rule.TRICK_WINNER, f"{_has(side, called)} no figure.")
        if given and len(given) < len(side.seats) and has_nil(table, hand, side):
            reason = f"{_side(side, called)} have a nil, so give each partner's tricks."
            yield Refusal(Rule.NIL, reason)
    figures = [each for each in hand.took if each is not None]
    if min(figures) < 0:
        yield Refusal(Rule.TRICK_WINNER, "Nobody can take fewer than no tricks.")
    if sum(figures) != table.form.tricks:
        reason = f"Those tricks add up to {sum(figures)}, but a hand has {table.form.tricks}."
        yield Refusal(Rule.TRICK_WINNER, reason)


def has_nil(table: Table, hand: PadHand, side: Side) -> bool:
    return bool(hand.bids) and any(is_nil(table.rules, hand.bids[seat]) for seat in side.seats)


def _side(side: Side, called: Sequence[str]) -> str:
    return listed(called[seat] for seat in side.seats)


def _has(side: Side, called: Sequence[str]) -> str:
    return f"{_side(side, called)} {'have' if side.is_team else 'has'}"
