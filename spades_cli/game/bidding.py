"""These checks say whether a bid is legal, and if not, why not."""

from spades_cli.game.english import counted
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import Seat
from spades_cli.game.table import TRICKS, Table

BIDS = range(TRICKS + 1)


def refuse_bid(rules: RuleSet, bid: int, partner_bid: int | None, spades: int) -> Refusal | None:
    """Return why a player who holds this many spades may not make this bid, or None if they may.

    `partner_bid` is None while the partner has yet to bid.
    """
    if bid not in BIDS:
        return Refusal(Rule.BIDDING, "A hand has 13 tricks, so a bid is from 0 to 13.")
    if rules.bidding == "mirror" and bid != spades:
        return Refusal(
            Rule.MIRROR, f"You hold {counted(spades, 'spade')}, so you must bid {spades}."
        )
    if rules.bidding == "whiz" and bid not in (0, spades):
        allowed = f"{spades} or nil" if spades else "nil"
        return Refusal(
            Rule.WHIZ, f"You hold {counted(spades, 'spade')}, so you must bid {allowed}."
        )
    team_minimum = rules.minimum_team_bid
    if rules.bidding == "suicide":
        if partner_bid and bid:
            return Refusal(Rule.SUICIDE, f"Your partner bid {partner_bid}, so you must bid nil.")
        if partner_bid == bid == 0:
            least = max(team_minimum, 1)
            return Refusal(Rule.SUICIDE, f"Your partner bid nil, so you must bid {least} or more.")
    # Under suicide, a bid above nil forces a partner who has yet to bid to bid nil.
    partner_most = 0 if rules.bidding == "suicide" and bid else TRICKS
    least = team_minimum - (partner_most if partner_bid is None else partner_bid)
    if bid >= least:
        return None
    partner = f"can add at most {partner_most}" if partner_bid is None else f"bid {partner_bid}"
    or_nil = ", or nil" if rules.bidding == "suicide" and partner_bid is None else ""
    return Refusal(
        Rule.BOARD,
        f"A team must bid at least {team_minimum} and your partner {partner}, "
        f"so bid {least} or more{or_nil}.",
    )


def refuse_blind_nil(table: Table, seat: Seat) -> Refusal | None:
    """Return why this seat may not bid blind nil, whatever cards it holds, or None if it may."""
    rules = table.rules
    if not rules.has_blind_nil:
        reason = "These rules have no blind nil."
    elif not table.trails(seat.team):
        reason = f"Blind nil is only for a team that trails by {rules.blind_nil_behind} or more."
    elif refuse_bid(rules, 0, table.bids[seat.partner], spades=0):
        reason = "Nil is not a legal bid here, so neither is blind nil."
    else:
        return None
    return Refusal(Rule.BLIND_NIL, reason)


def refuse_blind_bid(table: Table, seat: Seat, tricks: int) -> Refusal | None:
    """Return why this player may not now bid this team contract blind, or None if they may."""
    rules = table.rules
    if not rules.blind_bids:
        reason = "These rules have no blind contract."
    elif not table.trails(seat.team):
        reason = f"A blind contract is for a team that trails by {rules.blind_nil_behind} or more."
    elif table.blind_contract(seat.team):
        reason = "Only one partner names a blind contract."
    elif not (table.offering and seat in table.waiting):
        reason = "A blind contract is named before anyone bids, and that moment has passed."
    elif tricks not in rules.blind_bids:
        reason = f"A blind contract is from {rules.blind_bids[0]} to 13 tricks."
    else:
        return None
    return Refusal(Rule.BLIND_BID, reason)
