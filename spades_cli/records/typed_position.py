"""These functions rebuild a hand in progress from the cards and moves that the user typed.

The user is taken to sit South, and the moves must stop at South's turn.
"""

import re
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.actions import BlindBid
from spades_cli.game.cards import Cards
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, match_result, zero_standing_with_bids
from spades_cli.game.seating import Levels
from spades_cli.game.seats import Seat, Side
from spades_cli.game.table import Table, View
from spades_cli.records.files import at
from spades_cli.records.formats.saved_hand import read_standing
from spades_cli.records.notation import parse_bid, tidy
from spades_cli.records.partial_hand import PartialHand

ASKER = Seat.S
"""A user who types in a hand to get advice on it is taken to sit South."""


def sides_from_asker(rules: RuleSet) -> list[Side]:
    """Return the sides in the order in which the user gives their figures: own first, clockwise."""
    return list(dict.fromkeys(map(rules.form.side_of, rules.form.clockwise_from(ASKER))))


class HandSetup(NamedTuple):
    """This is what is fixed before a hand is dealt: the rules, the score and who is playing."""

    rules: RuleSet
    standing: Standing
    levels: Levels

    @classmethod
    def at_score(
        cls, rules: RuleSet, figures: dict[str, dict[str, int]], levels: Levels
    ) -> "HandSetup":
        """Return the setup of a hand, given each side's "score" and "bags" before it."""
        played = zero_standing_with_bids(rules).played
        standing = read_standing(figures, rules)._replace(played=played)
        if match_result(rules, standing):
            scores = " to ".join(str(standing.score[side]) for side in sides_from_asker(rules))
            raise SpadesError(f"At {scores} the match is over.")
        return cls(rules, standing, levels)

    def dealt_by(self, dealer: Seat) -> Table:
        """Return the public state of a hand just after this seat has dealt it."""
        return Table.dealt(self.rules, self.standing, dealer, self.levels)


class TypedMoves(NamedTuple):
    """This is what the user has told us of a hand: South's cards as dealt, and the moves so far."""

    cards: Cards
    bids: list[str]
    passed: Cards
    received: Cards
    plays: Cards


def read_bids(typed: str) -> list[str]:
    """Split the text into its separate bids, keeping "blind nil" or "blind 7" together as one."""
    return re.findall(r"blind[ -]?[^\s,;]*|[^\s,;]+", tidy(typed))


def position(setup: HandSetup, told: TypedMoves, dealer: Seat | None) -> View:
    """Return what South can see after the bids and cards that the user typed.

    If no dealer is given, try each seat, and take the only one that leaves South to move.
    """
    if dealer is not None:
        return _view_after(setup.dealt_by(dealer), told)
    tables = [setup.dealt_by(seat) for seat in setup.rules.form.seats]
    made = len(told.bids)
    if made < len(tables) and not tables[0].offering:
        tables = [table for table in tables if table.bid_order[made] == ASKER]
    found = []
    faults = {}
    for table in tables:
        try:
            found.append(_view_after(table, told))
        except _NotSouthsTurn:
            pass
        except SpadesError as error:
            faults[str(error)] = error
    if len(found) == 1:
        return found[0]
    if not found and len(faults) == 1:
        raise next(iter(faults.values()))
    raise SpadesError("Say who dealt, like --dealer W: these moves do not settle it.")


def add_typed_bids(partial: PartialHand, typed: list[str]) -> None:
    """Add bids that were typed in the order of bidding, which may include blind contracts."""
    seats = list(partial.table.bid_order)
    blind = {}
    bids = []
    for written in typed:
        bid = parse_bid(written, seats.pop(0)) if seats else None
        if isinstance(bid, BlindBid):
            blind[bid.seat] = bid.tricks
            # The partner of a player who names a blind contract does not bid.
            seats = [each for each in seats if each != partial.form.partner_of(bid.seat)]
        else:
            bids.append(written)
    partial.add_blind_bids(blind)
    partial.add_bids(bids)
    partial.decline_offers()


class _NotSouthsTurn(SpadesError):
    """The moves are legal, but they leave another seat to move."""


def _view_after(table: Table, told: TypedMoves) -> View:
    """Apply the typed moves to a newly dealt hand, and return what South can then see.

    Raise an error unless it is then South's turn.
    """
    partial = PartialHand(table, {ASKER: told.cards})
    add_typed_bids(partial, told.bids)
    form, size = table.form, len(table.form.seats)
    if (told.passed or told.received) and not form.has_partners:
        raise SpadesError("These rules have no partners, so no cards are passed.")
    passes = zip((ASKER, form.clockwise(ASKER, 2)), (told.passed, told.received), strict=True)
    partial.add_passes({seat: cards for seat, cards in passes if cards})
    if partial.lacks_leader and set(told.cards).isdisjoint(told.plays[:size]):
        partial.leader = form.clockwise(ASKER, -len(told.plays))
    for start in range(0, len(told.plays), size):
        with at(f"trick {start // size + 1}"):
            partial.add_trick(told.plays[start : start + size])
    view = partial.view(ASKER)
    if view.table.finished:
        raise SpadesError("The hand is over, so there is nothing left to advise on.")
    if not view.to_move:
        if view.table.bidding:
            option = "bids"
        elif view.table.passing:
            option = "received"
        else:
            option = "plays"
        raise _NotSouthsTurn(
            f"It is {view.table.turn.label}'s turn. Give --{option} up to yours; you are South."
        )
    return view
