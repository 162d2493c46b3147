"""Whether a blind bid is worth it: a sum over how hands usually go, since no card is known."""

from itertools import product

from spades_cli.engine.stakes import normal_cdf, side, stakes_of
from spades_cli.game.actions import Action, BlindBid, BlindNil
from spades_cli.game.scoring import Promise
from spades_cli.game.seats import SEATS
from spades_cli.game.table import TRICKS, Table

# How often the hard player brings home a nil on a hand dealt at random, by the cards it may pass.
_BLIND_NILS_MADE = (0.18, 0.54, 0.75, 0.88, 0.94)
TRICKS_SPREAD = 2.0  # the standard deviation of a team's tricks
USUAL_BID = 3
PRUDENCE = 6  # points by which a blind nil must be better, since this sum is rough
# The chance of each bid, once the cards are seen, and of a nil coming home when it was chosen.
SEEN_BIDS = {0: 0.1, 1: 0.12, 2: 0.21, 3: 0.25, 4: 0.19, 5: 0.09, 6: 0.04}
SEEN_NIL_MADE = 0.77
OVER_PAR = {-2: 0.08, -1: 0.22, 0: 0.4, 1: 0.22, 2: 0.08}


def blind_odds(table: Table, action: Action) -> float:
    """The chance to make a blind contract, or else a blind nil."""
    if isinstance(action, BlindBid):
        return _at_least(action.tricks)
    return _BLIND_NILS_MADE[0 if table.on_nil(table.turn.partner) else table.rules.blind_nil_pass]


def blind_edge(table: Table, action: Action) -> float:
    """What the action gains over looking, for the seat that is asked."""
    if isinstance(action, BlindBid):
        return _contract_worth(table, action.tricks) - _contract_worth(table, None)
    if isinstance(action, BlindNil):
        looking = sum(chance * _worth(table, bid, blind=False) for bid, chance in SEEN_BIDS.items())
        return _worth(table, 0, blind=True) - looking
    return 0


def _at_least(tricks: int) -> float:
    return normal_cdf((TRICKS / 2 + 0.5 - tricks) / TRICKS_SPREAD)


def _contract_worth(table: Table, blind_bid: int | None) -> float:
    """A team that looks bids one under its tricks, give or take."""
    us, stakes, worth = table.turn.team, stakes_of(table.rules, table.standing), 0.0
    named = {us: blind_bid, us.other: table.contract(us.other)}
    for ours, (luck, chance) in product(range(TRICKS + 1), OVER_PAR.items()):
        promises = [Promise(None, 0)] * 4
        for team, tricks, slip in ((us, ours, luck), (us.other, TRICKS - ours, -luck)):
            seen = max(tricks - 1 + slip, table.rules.minimum_team_bid, 2)
            promises[team] = Promise(named[team] or seen, tricks, bool(named[team]))
        worth += (_at_least(ours) - _at_least(ours + 1)) * chance * stakes.worth(promises)
    return worth * side(us)


def _worth(table: Table, bid: int, blind: bool) -> float:
    seat, stakes = table.turn, stakes_of(table.rules, table.standing)
    bids = [USUAL_BID if each in table.to_bid else table.bids[each] or 0 for each in SEATS]
    bids[seat] = bid
    made = blind_odds(table, BlindNil(seat)) if blind else SEEN_NIL_MADE if bid == 0 else 1
    # Each team takes its bid and half of the tricks that nobody bid, give or take.
    spare = max(TRICKS - sum(bids), 2) // 2
    worth = 0.0
    for (luck, chance), (stray, odds) in product(OVER_PAR.items(), ((0, made), (1, 1 - made))):
        taken = list(bids)
        taken[seat] += stray
        for team, extra in ((seat.team, spare + luck), (seat.team.other, spare - luck)):
            leader = max(team.seats, key=lambda each: (bids[each], each != seat))
            taken[leader] = max(0, taken[leader] + extra * bool(bids[leader]))
        promises = [each._replace(tricks=t) for each, t in zip(table.promises, taken, strict=True)]
        for each in table.to_bid:
            promises[each] = Promise(bids[each], taken[each], blind and each == seat)
        worth += chance * odds * stakes.worth(promises)
    return worth * side(seat)
