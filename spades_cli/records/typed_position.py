"""A position given in words: South's cards, and the moves up to South's turn."""

import re
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.actions import BlindBid
from spades_cli.game.cards import Cards
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Levels
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table, View
from spades_cli.records.files import at
from spades_cli.records.notation import parse_bid, tidy
from spades_cli.records.partial_hand import PartialHand

ASKER = Seat.S


class Setting(NamedTuple):
    rules: RuleSet
    standing: Standing
    levels: Levels

    def dealt_by(self, dealer: Seat) -> Table:
        return Table.dealt(self.rules, self.standing, dealer, self.levels)


class Told(NamedTuple):
    cards: Cards
    bids: list[str]
    passed: Cards
    received: Cards
    plays: Cards


def read_bids(typed: str) -> list[str]:
    return re.findall(r"blind[ -]?[^\s,;]*|[^\s,;]+", tidy(typed))


def position(setting: Setting, told: Told, dealer: Seat | None) -> View:
    """With no dealer named, it is the one who leaves South to move."""
    if dealer is not None:
        return _followed(setting.dealt_by(dealer), told)
    tables, made = list(map(setting.dealt_by, SEATS)), len(told.bids)
    if made < len(SEATS) and not tables[0].offering:
        tables = [table for table in tables if table.bid_order[made] == ASKER]
    found, faults = [], dict[str, None]()
    for table in tables:
        try:
            found.append(_followed(table, told))
        except _NotSouthsTurn:
            pass
        except SpadesError as error:
            faults[str(error)] = None
    if len(found) == 1:
        return found[0]
    if not found and len(faults) == 1:
        raise SpadesError(*faults)
    raise SpadesError("Say who dealt, like --dealer W: these moves do not settle it.")


class _NotSouthsTurn(SpadesError):
    pass


def _followed(table: Table, told: Told) -> View:
    sketch, seats = PartialHand(table, {ASKER: told.cards}), list(table.bid_order)
    blind, bids = {}, []
    for written in told.bids:
        bid = parse_bid(written, seats.pop(0)) if seats else None
        if isinstance(bid, BlindBid):
            blind[bid.seat], seats = (
                bid.tricks,
                [each for each in seats if each != bid.seat.partner],
            )
        else:
            bids.append(written)
    sketch.add_blind_bids(blind)
    sketch.add_bids(bids)
    sketch.decline_offers()
    passes = {ASKER: told.passed, ASKER.partner: told.received}
    sketch.add_passes({seat: cards for seat, cards in passes.items() if cards})
    if sketch.lacks_leader and set(told.cards).isdisjoint(told.plays[:4]):
        sketch.leader = ASKER.clockwise(-len(told.plays))
    for start in range(0, len(told.plays), 4):
        with at(f"trick {start // 4 + 1}"):
            sketch.add_trick(told.plays[start : start + 4])
    view = sketch.view(ASKER)
    if view.table.finished:
        raise SpadesError("The hand is over, so there is nothing left to advise on.")
    if not view.to_move:
        option = "bids" if view.table.bidding else "received" if view.table.passing else "plays"
        raise _NotSouthsTurn(
            f"It is {view.table.turn.label}'s turn. Give --{option} up to yours; you are South."
        )
    return view
