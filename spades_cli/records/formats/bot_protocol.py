"""This module writes all that one player can see as a line of JSON, and reads it back.

That line is the request that is sent to an outside bot to ask for its move. It also identifies a
puzzle, and is part of the key under which the coach's judgement of a move is cached.
"""

import json
from typing import Annotated, Any

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, BlindBid, Pass
from spades_cli.game.bidding import refuse_bid_at, refuse_blind_bid, refuse_blind_nil
from spades_cli.game.cards import CLUBS, Cards, show
from spades_cli.game.english import listed
from spades_cli.game.form import indexed_by_side
from spades_cli.game.legality import legal_actions
from spades_cli.game.scoring import Standing, bids_itself
from spades_cli.game.seating import Level
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.game.table import Table, View
from spades_cli.records.notation import by_side, parse_card, parse_cards, parse_seat, spelled
from spades_cli.records.presets import rules_from

_Score = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]


class _BySide(msgspec.Struct):
    """This holds one number for each side: for both teams, or else for each player."""

    NS: _Score | None = None
    EW: _Score | None = None
    N: _Score | None = None
    E: _Score | None = None
    S: _Score | None = None
    W: _Score | None = None

    def indexed(self, sides: tuple[Side, ...]) -> tuple[int, ...]:
        figures = {side: getattr(self, side.name) for side in sides}
        if None in figures.values():
            names = listed(side.name for side in sides)
            raise SpadesError(f"The request is malformed: scores and bags each need {names}.")
        return indexed_by_side(figures)


class _Request(msgspec.Struct):
    """These are the fields of the JSON that asks a bot for a move, not yet checked for legality."""

    seat: str
    ask: str
    dealer: str
    hand: list[str] | str
    bids: dict[str, int | None]
    plays: list[tuple[str, str]]
    scores: _BySide
    bags: _BySide
    rules: dict[str, Any] | None = None
    blind: list[str] | None = None
    passed: list[str] | str = ""
    received: list[str] | str = ""
    sets: _BySide | None = None
    played: _Score = 0
    levels: dict[str, Level] | None = None


def reply_to(action: Action) -> int | str | Cards:
    """Return the action in the form that a bot gives as its reply."""
    if isinstance(action, Pass):
        return action.cards
    return action.tricks if isinstance(action, BlindBid) else spelled(action)


def _kind_of_move(view: View) -> str:
    """Return the word that tells a bot what kind of move is due, like "bid" or "card"."""
    table = view.table
    if table.offering:
        return "blind-bid"
    if table.bidding:
        return "blind" if view.face_down else "bid"
    return "pass" if table.passing else "card"


def request(view: View) -> dict[str, Any]:
    """Return the message that asks a bot for its move, as a dictionary to be sent as JSON."""
    table = view.table
    standing, sides = table.standing, table.form.sides
    bidders = [seat for seat in table.bid_order if table.bids[seat] is not None]
    # Each of these is sent only if it has something to say.
    extras = {
        "count": table.pass_size(view.side) if table.passing else None,
        "passed": view.passed,
        "received": view.received,
        "sets": by_side(sides, standing.sets) if any(standing.sets) else None,
        "played": standing.played,
        "levels": {seat.name: table.levels[seat] for seat in SEATS if table.levels[seat]},
    }
    return {
        "ask": _kind_of_move(view),
        "seat": view.seat.name,
        "dealer": table.dealer.name,
        "hand": view.cards,
        "bids": {seat.name: table.bids[seat] for seat in bidders},
        "plays": [(play.seat.name, play.card) for play in table.plays],
        "scores": by_side(sides, standing.score),
        "bags": by_side(sides, standing.bags),
        "legal": view.cards if table.passing else [*map(reply_to, legal_actions(view))],
        "rules": table.rules.differences(),
        "blind": [seat.name for seat in SEATS if seat in table.blind],
        **{key: value for key, value in extras.items() if value},
    }


def write_position(view: View) -> str:
    """Return all that one player can see as a line of JSON, which `read_position` reads back."""
    return json.dumps(request(view))


def read_position(line: str) -> View:
    """Read a line of JSON that describes what one player can see. Raise an error if it is bad."""
    try:
        return _view_from(msgspec.json.decode(line, type=_Request, strict=False))
    except (msgspec.DecodeError, RecursionError) as error:
        raise SpadesError(f"The request is malformed: {error}.") from error


def _view_from(asked: _Request) -> View:
    table = _after_bids(asked)
    seat = parse_seat(asked.seat, table.form)
    deck = table.rules.deck
    hand = parse_cards(asked.hand)
    played = tuple(parse_card(card) for _, card in asked.plays)
    if len(set(hand + played) & set(deck.cards)) != len(hand + played):
        raise SpadesError("A card in the request appears twice, or is not in the deck.")
    while table.passing and not (asked.ask == "pass" and table.turn == seat):
        table = table.after_pass()
    if table.playing and table.rules.lowest_club_leads:
        table = table._replace(turn=parse_seat(asked.plays[0][0], table.form) if played else seat)
        if (lowest := deck.of_suit(deck.cards, CLUBS)[-1]) not in (played[:1] or hand):
            raise SpadesError(f"The first trick must be led by whoever holds {show(lowest)}.")
    for (name, _), card in zip(asked.plays, played, strict=True):
        if not table.playing or parse_seat(name) != table.turn:
            raise SpadesError(f"{name} plays {card} out of turn.")
        table = table.after_card(card)
    _check_voids(table, seat, hand)
    view = View(table, seat, deck.sorted(hand), *_passed_and_received(asked, table, seat))
    if asked.ask in ("pass", "blind-bid") and asked.ask != _kind_of_move(view):
        raise SpadesError(f"Under these rules and bids, no {asked.ask} is due.")
    if not view.to_move:
        raise SpadesError(f"It is not {seat.label}'s turn.")
    held = table.tricks_left + len(view.received) - len(view.passed)
    if len(hand) != (0 if asked.ask in ("blind", "blind-bid") and table.bidding else held):
        raise SpadesError(f"{seat.label} cannot hold {len(hand)} cards here.")
    if view.face_down and not table.offering and (refusal := refuse_blind_nil(table, seat)):
        raise SpadesError(str(refusal))
    return view


def _passed_and_received(asked: _Request, table: Table, seat: Seat) -> tuple[Cards, Cards]:
    """Return the cards that the seat passed and those that it received, after checking both."""
    deck = table.rules.deck
    passed = parse_cards(asked.passed)
    received = parse_cards(asked.received)
    partner = table.form.partner_of(seat)
    for key, cards, passer in (("passed", passed, seat), ("received", received, partner)):
        size = table.pass_size(table.side_of(seat)) if passer in table.have_passed else 0
        if not len(cards) == len(set(cards) & set(deck.cards)) == size:
            raise SpadesError(f"Here {key} must list {size} of the deck's cards.")
    return deck.sorted(passed), deck.sorted(received)


def _after_bids(asked: _Request) -> Table:
    """Return the state of the hand after the bids in a bot's request, which must be legal."""
    rules = rules_from(asked.rules or {})
    blind = asked.blind or ()
    sides = rules.form.sides
    is_bid = asked.ask != "card" or any(bid is not None for bid in asked.bids.values())
    score, bags = asked.scores.indexed(sides), asked.bags.indexed(sides)
    running = asked.sets.indexed(sides) if asked.sets else Standing.opening(rules).sets
    # A hand with bidding cannot be a first hand that bids itself, so count one as played.
    played = max(asked.played, int(is_bid and bids_itself(rules, Standing(score))))
    if min(bags + running) < 0:
        raise SpadesError("A count of bags or sets cannot be negative.")
    levels = tuple((asked.levels or {}).get(seat.name) for seat in SEATS)
    standing = Standing(score, bags, running, played, sides)
    table = Table.dealt(rules, standing, parse_seat(asked.dealer, rules.form), levels)
    while table.bidding:
        seat = table.turn
        bid = asked.bids.get(seat.name)
        if table.offering and not (bid and seat.name in blind):
            if asked.ask == "blind-bid" and seat == parse_seat(asked.seat):
                break
            table = table.after_declining()
            continue
        if bid is None:
            break
        if bid and seat.name in blind:
            refusal = refuse_blind_bid(table, seat, bid)
        else:
            # Only the bidder knows the spades that a mirror or whiz bid must match, so trust it.
            refusal = refuse_bid_at(table, seat, bid, spades=bid)
        if refusal:
            raise SpadesError(f"{seat.label} cannot have bid {bid}: {refusal}")
        table = table.after_bid(bid, seat.name in blind)
    return table


def _check_voids(table: Table, seat: Seat, hand: Cards) -> None:
    """Raise an error if anyone turns up with a suit that their play had shown them to be out of."""
    suit = table.rules.deck.suit
    tricks = (*table.tricks, table.trick)
    for number in range(1, len(tricks) + 1):
        voids = table._replace(tricks=tricks[:number], trick=()).voids()
        later = [*(play for trick in tricks[number:] for play in trick), *((seat, c) for c in hand)]
        for holder, card in later:
            if suit[card] in voids[holder]:
                raise SpadesError(
                    f"{holder.label} had {card}, so their play in trick {number} was illegal."
                )
