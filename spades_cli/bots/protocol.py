"""The bot protocol: one JSON request a line in, one reply a line out."""

import json
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.bidding import BIDS, refuse_bid, refuse_blind_nil
from spades_cli.game.cards import Cards
from spades_cli.game.moves import LOOK, Move, legal_moves
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, TEAMS, Seat, clockwise_from
from spades_cli.game.table import TRICKS, Table, View
from spades_cli.records.notation import parse_bid, parse_card, parse_cards, parse_seat, tidy
from spades_cli.records.presets import rules_from

LARGEST_SCORE = 10**9


def request(view: View) -> dict[str, Any]:
    table = view.table
    return {
        "ask": "blind" if view.face_down else "bid" if table.bidding else "card",
        "seat": view.seat.name,
        "dealer": table.dealer.name,
        "hand": view.cards,
        "bids": {
            s.name: table.bids[s]
            for s in clockwise_from(table.dealer.left)
            if table.bids[s] is not None
        },
        "plays": [(play.seat.name, play.card) for play in table.plays],
        "scores": {team.name: table.standing.score[team] for team in TEAMS},
        "bags": {team.name: table.standing.bags[team] for team in TEAMS},
        "legal": legal_moves(view),
        "rules": table.rules.differences(),
        "blind": [seat.name for seat in SEATS if seat in table.blind],
    }


def read_request(line: str) -> View:
    try:
        return _view(json.loads(line))
    except KeyError as error:
        raise SpadesError(f"The request lacks {error}.") from error
    except (TypeError, ValueError, AttributeError, RecursionError, OverflowError) as error:
        raise SpadesError(f"The request is malformed: {error}.") from error


def _view(asked: dict[str, Any]) -> View:
    rules, seat = rules_from(asked.get("rules") or {}), parse_seat(asked["seat"])
    score, bags = ((int(asked[key]["NS"]), int(asked[key]["EW"])) for key in ("scores", "bags"))
    if max(map(abs, score + bags)) > LARGEST_SCORE or min(bags) < 0:
        raise SpadesError("The scores or bags are out of range.")
    table = Table.dealt(rules, Standing(score, bags), parse_seat(asked["dealer"]))
    while table.bidding and (bid := asked["bids"].get(table.turn.name)) is not None:
        if bid not in BIDS:
            raise SpadesError(f"{bid!r} is not a bid.")
        # Only its bidder knows the spades that a mirror or whiz bid must match.
        if refusal := refuse_bid(rules, bid, table.bids[table.turn.partner], spades=bid):
            raise SpadesError(f"{table.turn.label} cannot have bid {bid}: {refusal}")
        table = table.after_bid(int(bid), table.turn.name in (asked.get("blind") or ()))
    hand, played = parse_cards(asked["hand"]), tuple(parse_card(card) for _, card in asked["plays"])
    if len(set(hand + played) & set(rules.deck.cards)) != len(hand + played):
        raise SpadesError("A card in the request appears twice, or is not in the deck.")
    for (name, _), card in zip(asked["plays"], played, strict=True):
        if table.bidding or parse_seat(name) != table.turn:
            raise SpadesError(f"{name} plays {card} out of turn.")
        table = table.after_card(card)
    _check_voids(table, seat, hand)
    view = View(table, seat, rules.deck.sorted(hand))
    if table.turn != seat or table.finished:
        raise SpadesError(f"It is not {seat.label}'s turn.")
    if len(hand) != (
        0 if asked["ask"] == "blind" and table.bidding else TRICKS - len(table.tricks)
    ):
        raise SpadesError(f"{seat.label} cannot hold {len(hand)} cards here.")
    if view.face_down and (refusal := refuse_blind_nil(table, seat)):
        raise SpadesError(str(refusal))
    return view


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


def read_reply(line: str, view: View) -> Move:
    try:
        move = json.loads(line)["move"]
        if not isinstance(move, int | str):
            raise TypeError(type(move))
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise SpadesError(f'{line.strip()[:80]!r} is not a reply like {{"move": "2C"}}.') from error
    if tidy(str(move)) == LOOK:
        return LOOK
    return parse_bid(move) if view.table.bidding else parse_card(move)
