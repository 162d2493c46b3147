"""Cards that any person would rule out, and a network only nearly learns to."""

from itertools import pairwise

from spades_cli.engine.stakes import side, stakes_of
from spades_cli.game.cards import Card
from spades_cli.game.scoring import match_result
from spades_cli.game.seats import SEATS, TEAMS
from spades_cli.game.table import Table, View
from spades_cli.techniques.holdings import cheapest_first


def plain_sense(view: View, cards: list[Card]) -> list[Card]:
    """The cards left once those that a partner would wince at are struck out."""
    return (_sensible_follows if view.table.trick else _sensible_leads)(view, cards) or cards


def _sensible_leads(view: View, cards: list[Card]) -> list[Card]:
    """With a safe lead in hand, nothing low into partner's nil."""
    table, deck, partner = view.table, view.table.rules.deck, view.seat.partner
    if not table.nil_alive(partner) or table.nil_alive(view.seat):
        return cards
    out_of, unseen = table.voids()[partner], view.unseen

    def exposure(card: Card) -> float:
        out = () if deck.suit[card] in out_of else deck.of_suit(unseen, deck.suit[card])
        if any(deck.beats(card, passed) for passed in view.with_partner if passed in out):
            return 0
        return sum(deck.beats(other, card) for other in out) / max(len(out), 1)

    safe = any(exposure(card) == 0 for card in cards)
    return [card for card in cards if not safe or exposure(card) <= 0.5]


def _sensible_follows(view: View, cards: list[Card]) -> list[Card]:
    table, seat = view.table, view.seat
    winners = [card for card in cheapest_first(view, tuple(cards)) if table.would_lead_trick(card)]
    losers = [card for card in cards if card not in winners]
    ahead, need = table.winning(table.trick).seat, table.need(seat.team)
    ours = ahead == seat.partner
    if table.nil_alive(seat) or (table.nil_alive(ahead) and not ours and need <= 0):
        return losers
    if len(table.trick) < 3:  # only the last to play can be sure of the rest
        return cards
    wanting = 1 < need <= table.tricks_left
    thrifty = winners[:1] if wanting else winners
    if ours and table.nil_alive(ahead):
        return thrifty
    if ours and wanting and not table.on_nil(ahead):
        return losers
    if not ours and (worth := _worth_of_a_spare_trick(table)):
        return winners if worth > 0 else losers
    # Beside a nil the contract is all up to us. With tricks to spare, though, cover comes first.
    pressed = wanting and table.nil_alive(seat.partner) and 2 * need > table.tricks_left
    if not ours and 0 < need <= table.tricks_left and (pressed or _contract_wins_match(table)):
        return thrifty
    return losers + thrifty


def _contract_wins_match(table: Table) -> bool:
    """Even if the other side gets all that it bid for."""
    kept = [each._replace(tricks=each.bid or each.tricks) for each in table.promises]
    result = match_result(table.rules, stakes_of(table.rules, table.standing).after(kept))
    return result is not None and result[0] == table.turn.team


def _worth_of_a_spare_trick(table: Table) -> float:
    """With only bags left to play for: 1 if every trick gains, -1 if every one costs, else 0."""
    seat, promises = table.turn, table.promises
    if any(map(table.on_nil, SEATS)) or any(table.need(team) > 0 for team in TEAMS):
        return 0
    stakes, worth = stakes_of(table.rules, table.standing), []
    for ours in range(table.tricks_left + 1):
        extra = {seat: ours, seat.left: table.tricks_left - ours}
        final = [
            p._replace(tricks=p.tricks + extra.get(s, 0))
            for s, p in zip(SEATS, promises, strict=True)
        ]
        worth.append(stakes.worth(final) * side(seat))
    steps = [after - before for before, after in pairwise(worth)]
    return 1 if min(steps) > 0 else -1 if max(steps) < 0 else 0
