"""A seat's view as JSON: the request that a bot is sent, and the name of a puzzle."""

import json
from typing import Annotated, Any

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.bidding import refuse_bid, refuse_blind_nil
from spades_cli.game.cards import Cards
from spades_cli.game.legality import legal_actions
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, Seat, clockwise_from
from spades_cli.game.table import TRICKS, Table, View
from spades_cli.records.notation import by_team, parse_card, parse_cards, parse_seat, spelled
from spades_cli.records.presets import rules_from

_Score = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]


class _Pair(msgspec.Struct):
    NS: _Score
    EW: _Score


class _Request(msgspec.Struct):
    seat: str
    ask: str
    dealer: str
    hand: list[str] | str
    bids: dict[str, int | None]
    plays: list[tuple[str, str]]
    scores: _Pair
    bags: _Pair
    rules: dict[str, Any] | None = None
    blind: list[str] | None = None


def request(view: View) -> dict[str, Any]:
    table = view.table
    bidders = [seat for seat in clockwise_from(table.dealer.left) if table.bids[seat] is not None]
    return {
        "ask": "blind" if view.face_down else "bid" if table.bidding else "card",
        "seat": view.seat.name,
        "dealer": table.dealer.name,
        "hand": view.cards,
        "bids": {seat.name: table.bids[seat] for seat in bidders},
        "plays": [(play.seat.name, play.card) for play in table.plays],
        "scores": by_team(table.standing.score),
        "bags": by_team(table.standing.bags),
        "legal": [spelled(action) for action in legal_actions(view)],
        "rules": table.rules.differences(),
        "blind": [seat.name for seat in SEATS if seat in table.blind],
    }


def write_position(view: View) -> str:
    return json.dumps(request(view))


def read_position(line: str) -> View:
    try:
        return _view(msgspec.json.decode(line, type=_Request, strict=False))
    except (msgspec.DecodeError, RecursionError) as error:
        raise SpadesError(f"The request is malformed: {error}.") from error


def _view(asked: _Request) -> View:
    table, seat = _after_bids(asked), parse_seat(asked.seat)
    deck = table.rules.deck
    hand, played = parse_cards(asked.hand), tuple(parse_card(card) for _, card in asked.plays)
    if len(set(hand + played) & set(deck.cards)) != len(hand + played):
        raise SpadesError("A card in the request appears twice, or is not in the deck.")
    for (name, _), card in zip(asked.plays, played, strict=True):
        if table.bidding or parse_seat(name) != table.turn:
            raise SpadesError(f"{name} plays {card} out of turn.")
        table = table.after_card(card)
    _check_voids(table, seat, hand)
    view = View(table, seat, deck.sorted(hand))
    if not view.to_move:
        raise SpadesError(f"It is not {seat.label}'s turn.")
    if len(hand) != (0 if asked.ask == "blind" and table.bidding else TRICKS - len(table.tricks)):
        raise SpadesError(f"{seat.label} cannot hold {len(hand)} cards here.")
    if view.face_down and (refusal := refuse_blind_nil(table, seat)):
        raise SpadesError(str(refusal))
    return view


def _after_bids(asked: _Request) -> Table:
    standing = Standing((asked.scores.NS, asked.scores.EW), (asked.bags.NS, asked.bags.EW))
    if min(standing.bags) < 0:
        raise SpadesError("A count of bags cannot be negative.")
    table = Table.dealt(rules_from(asked.rules or {}), standing, parse_seat(asked.dealer))
    while table.bidding and (bid := asked.bids.get(table.turn.name)) is not None:
        # Only its bidder knows the spades that a mirror or whiz bid must match.
        if refusal := refuse_bid(table.rules, bid, table.bids[table.turn.partner], spades=bid):
            raise SpadesError(f"{table.turn.label} cannot have bid {bid}: {refusal}")
        table = table.after_bid(bid, table.turn.name in (asked.blind or ()))
    return table


def _check_voids(table: Table, seat: Seat, hand: Cards) -> None:
    """Nobody may turn up with a card of a suit that their play had shown them to be out of."""
    suit, tricks = table.rules.deck.suit, (*table.tricks, table.trick)
    for number in range(1, len(tricks) + 1):
        voids = table._replace(tricks=tricks[:number], trick=()).voids()
        later = [*(play for trick in tricks[number:] for play in trick), *((seat, c) for c in hand)]
        for holder, card in later:
            if suit[card] in voids[holder]:
                raise SpadesError(
                    f"{holder.label} had {card}, so their play in trick {number} was illegal."
                )
