"""What a seat can be certain of about the other three hands."""

from spades_cli.game.cards import CLUBS, SPADES, Card
from spades_cli.game.seats import Seat, clockwise_from
from spades_cli.game.table import TRICKS, View


def others(view: View) -> tuple[Seat, ...]:
    return clockwise_from(view.seat)[1:]


def hand_sizes(view: View) -> dict[Seat, int]:
    played = [play.seat for play in view.table.plays]
    sizes = {seat: TRICKS - played.count(seat) for seat in others(view)}
    sizes[view.seat.partner] += len(view.passed) - len(view.received)
    return sizes


def spades_held(view: View) -> dict[Seat, int]:
    """How many each of the others still holds, where a mirror or whiz bid gives it away."""
    table, counts = view.table, {}
    style, deck = table.rules.bidding, table.rules.deck
    for seat in others(view):
        bid = table.bids[seat]
        if bid is None or not (style == "mirror" or (style == "whiz" and bid)):
            continue
        left = bid - len(deck.of_suit([p.card for p in table.plays if p.seat == seat], SPADES))
        if seat == view.seat.partner:
            gained, lost = (len(deck.of_suit(e, SPADES)) for e in (view.passed, view.received))
            counts[seat] = left + gained - lost
        elif seat not in table.have_passed:
            counts[seat] = left
    return counts


def holders(view: View) -> dict[Card, set[Seat]]:
    """For each unseen card, those who may hold it."""
    table, deck, spades = view.table, view.table.rules.deck, spades_held(view)
    voids = table.voids()
    for seat in (seat for seat in spades if not spades[seat]):
        voids[seat].add(SPADES)
    found = {c: {s for s in others(view) if deck.suit[c] not in voids[s]} for c in view.unseen}
    for seat, lowest in table.low_clubs:
        for card in deck.of_suit(found, CLUBS):
            if deck.beats(lowest, card):
                found[card].discard(seat)
    return found | {card: {view.seat.partner} for card in view.with_partner}
