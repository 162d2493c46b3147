"""Whether a blind nil is worth it: a sum over how hands usually go, since no card is known."""

from itertools import product

from spades_cli.engine.stakes import side, stakes_of
from spades_cli.game.scoring import Promise
from spades_cli.game.seats import SEATS
from spades_cli.game.table import TRICKS, Table

BLIND_NIL_MADE = 0.18  # how often the hard player brings home a nil on a hand dealt at random
USUAL_BID = 3
PRUDENCE = 6  # points by which a blind nil must be better, since this sum is rough
# The chance of each bid, once the cards are seen, and of a nil coming home when it was chosen.
SEEN_BIDS = {0: 0.1, 1: 0.12, 2: 0.21, 3: 0.25, 4: 0.19, 5: 0.09, 6: 0.04}
SEEN_NIL_MADE = 0.77
OVER_PAR = {-2: 0.08, -1: 0.22, 0: 0.4, 1: 0.22, 2: 0.08}


def blind_edge(table: Table) -> float:
    """What a blind nil gains over looking, for the seat that is asked."""
    looking = sum(chance * _worth(table, bid, blind=False) for bid, chance in SEEN_BIDS.items())
    return _worth(table, 0, blind=True) - looking


def _worth(table: Table, bid: int, blind: bool) -> float:
    seat, stakes = table.turn, stakes_of(table.rules, table.standing)
    bids = [USUAL_BID if made is None else made for made in table.bids]
    bids[seat] = bid
    made = BLIND_NIL_MADE if blind else SEEN_NIL_MADE if bid == 0 else 1
    # Each team takes its bid and half of the tricks that nobody bid, give or take.
    spare = max(TRICKS - sum(bids), 2) // 2
    worth = 0.0
    for (luck, chance), (stray, odds) in product(OVER_PAR.items(), ((0, made), (1, 1 - made))):
        taken = list(bids)
        taken[seat] += stray
        for team, extra in ((seat.team, spare + luck), (seat.team.other, spare - luck)):
            leader = max(team.seats, key=lambda each: (bids[each], each != seat))
            taken[leader] = max(0, taken[leader] + extra * bool(bids[leader]))
        promises = [
            Promise(bids[s], taken[s], s in table.blind or (blind and s == seat)) for s in SEATS
        ]
        worth += chance * odds * stakes.worth(promises)
    return worth * side(seat)
