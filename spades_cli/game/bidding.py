"""These checks say whether a bid is legal, and if not, why not."""

from collections.abc import Collection

from spades_cli.game.english import counted
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table


def refuse_bid(rules: RuleSet, bid: int, partner_bid: int | None, spades: int) -> Refusal | None:
    """Return why a player who holds this many spades may not make this bid, or None if they may.

    `partner_bid` is None if there is no partner, or the partner has yet to bid.
    """
    tricks = rules.form.tricks
    if bid not in rules.form.bids:
        return Refusal(Rule.BIDDING, f"A hand has {tricks} tricks, so a bid is from 0 to {tricks}.")
    if rules.bidding == "mirror" and bid != spades:
        return Refusal(
            Rule.MIRROR, f"You hold {counted(spades, 'spade')}, so you must bid {spades}."
        )
    if rules.bidding == "whiz" and bid not in (0, spades):
        allowed = f"{spades} or nil" if spades else "nil"
        return Refusal(
            Rule.WHIZ, f"You hold {counted(spades, 'spade')}, so you must bid {allowed}."
        )
    board = rules.minimum_team_bid
    if not rules.form.has_partners:
        reason = f"The board is {board}, so bid {board} or more."
        return Refusal(Rule.BOARD, reason) if bid < board else None
    if rules.bidding == "suicide":
        if partner_bid and bid:
            return Refusal(Rule.SUICIDE, f"Your partner bid {partner_bid}, so you must bid nil.")
        if partner_bid == bid == 0:
            least = max(board, 1)
            return Refusal(Rule.SUICIDE, f"Your partner bid nil, so you must bid {least} or more.")
    # Under suicide, a bid above nil forces a partner who has yet to bid to bid nil.
    partner_most = 0 if rules.bidding == "suicide" and bid else tricks
    least = board - (partner_most if partner_bid is None else partner_bid)
    if bid >= least:
        return None
    partner = f"can add at most {partner_most}" if partner_bid is None else f"bid {partner_bid}"
    or_nil = ", or nil" if rules.bidding == "suicide" and partner_bid is None else ""
    return Refusal(
        Rule.BOARD,
        f"A team must bid at least {board} and your partner {partner}, "
        f"so bid {least} or more{or_nil}.",
    )


def refuse_bid_at(table: Table, seat: Seat, bid: int, spades: int) -> Refusal | None:
    """Return why this seat, with this many spades, may not bid so after the bids at the table."""
    refusal = refuse_bid(table.rules, bid, table.partners_bid(seat), spades)
    return refusal or _refuse_even_total(table, bid, [seat])


def bid_that_evens(table: Table, bidders: Collection[Seat]) -> int | None:
    """Return the bid that these seats may not make, as it would be the last and even the total.

    Return None if the rules allow that, or if someone else has yet to bid.
    """
    if not (table.rules.uneven_bids and table.to_bid and set(table.to_bid) <= set(bidders)):
        return None
    return table.form.tricks - sum(filter(None, table.bids))


def _refuse_even_total(table: Table, bid: int, bidders: Collection[Seat]) -> Refusal | None:
    if bid != bid_that_evens(table, bidders):
        return None
    total = f"The last bid may not make the bids add up to {table.form.tricks}"
    return Refusal(Rule.UNEVEN_BIDS, f"{total}, so bid anything but {bid}.")


def _when_trailing(rules: RuleSet) -> str:
    who = "a team that trails" if rules.form.has_partners else "a player who trails the leader"
    return f"{who} by {rules.blind_nil_behind} or more"


def refuse_blind_nil(table: Table, seat: Seat) -> Refusal | None:
    """Return why this seat may not bid blind nil, whatever cards it holds, or None if it may."""
    rules = table.rules
    if not rules.has_blind_nil:
        reason = "These rules have no blind nil."
    elif not table.trails(table.side_of(seat)):
        reason = f"Blind nil is only for {_when_trailing(rules)}."
    elif refuse_bid_at(table, seat, 0, spades=0):
        reason = "Nil is not a legal bid here, so neither is blind nil."
    else:
        return None
    return Refusal(Rule.BLIND_NIL, reason)


def refuse_blind_bid(table: Table, seat: Seat, tricks: int) -> Refusal | None:
    """Return why this player may not now bid this contract blind, or None if they may."""
    rules = table.rules
    if not rules.blind_bids:
        reason = "These rules have no blind contract."
    elif not table.trails(table.side_of(seat)):
        reason = f"A blind contract is for {_when_trailing(rules)}."
    elif table.blind_contract(table.side_of(seat)) and table.bids[seat] is None:
        reason = "Only one partner names a blind contract."
    elif not (table.offering and seat in table.waiting):
        reason = "A blind contract is named before anyone bids, and that moment has passed."
    elif tricks not in rules.blind_bids:
        reason = f"A blind contract is from {rules.blind_bids[0]} to {rules.form.tricks} tricks."
    else:
        return _refuse_even_total(table, tricks, table.side_of(seat).seats)
    return Refusal(Rule.BLIND_BID, reason)
