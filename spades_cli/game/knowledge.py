"""These functions work out what one seat can be certain of about the other hands."""

from spades_cli.game.cards import CLUBS, SPADES, Card
from spades_cli.game.seats import Seat
from spades_cli.game.table import View


def hand_sizes(view: View) -> dict[Seat, int]:
    """Return how many cards each of the other players still holds."""
    table = view.table
    in_the_trick = [play.seat for play in table.trick]
    sizes = {seat: table.tricks_left - (seat in in_the_trick) for seat in view.others}
    if view.partner is not None:
        sizes[view.partner] += len(view.passed) - len(view.received)
    return sizes


def spades_held(view: View) -> dict[Seat, int]:
    """Return how many spades each other seat still holds, where its bid gives that away.

    In the mirror and whiz variants, a bid other than a whiz nil is the number of spades dealt to
    the bidder. A seat whose count cannot be known is left out.
    """
    table = view.table
    style = table.rules.bidding
    deck = table.rules.deck
    counts = {}
    for seat in () if table.unrecorded.cards else view.others:
        bid = table.bids[seat]
        if bid is None or not (style == "mirror" or (style == "whiz" and bid)):
            continue
        left = bid - len(deck.of_suit([p.card for p in table.plays if p.seat == seat], SPADES))
        if seat == view.partner:
            gained = len(deck.of_suit(view.passed, SPADES))
            lost = len(deck.of_suit(view.received, SPADES))
            counts[seat] = left + gained - lost
        elif seat not in table.have_passed:
            counts[seat] = left
    return counts


def holders(view: View) -> dict[Card, set[Seat]]:
    """Return, for each unseen card, the seats that could be holding it."""
    table = view.table
    deck = table.rules.deck
    voids = table.voids()
    for seat, spades in spades_held(view).items():
        if spades == 0:
            voids[seat].add(SPADES)
    found = {c: {s for s in view.others if deck.suit[c] not in voids[s]} for c in view.unseen}
    # Whoever had to play their lowest club holds no lower one.
    for seat, lowest in table.low_clubs:
        for card in deck.of_suit(found, CLUBS):
            if deck.beats(lowest, card):
                found[card].discard(seat)
    return found | {card: {table.form.opposite(view.seat)} for card in view.with_partner}
