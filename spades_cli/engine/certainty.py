"""What a card makes sure of, wherever the unseen cards lie and whatever anyone plays."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from spades_cli.engine.stakes import ending, stakes_at
from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import SPADES, SUITS, Card, Cards, Deck
from spades_cli.game.knowledge import holders
from spades_cli.game.scoring import helps_contract, near_end
from spades_cli.game.seats import SEATS, Seat, clockwise_from
from spades_cli.game.table import Table, View
from spades_cli.techniques.bidding import sure_spades


class Secured(NamedTuple):
    match: bool
    set: bool


def secured(view: View, actions: Sequence[Action]) -> dict[Action, Secured]:
    """By each card, counting only this trick and the seat's own sure winners."""
    table, them, may_hold = view.table, view.seat.team.other, holders(view)
    found = dict.fromkeys(actions, Secured(False, False))
    for play in (each for each in actions if isinstance(each, Play)):
        winners = _may_win(view, play.card, may_hold)
        sure = _sure_later(view, play.card, tuple(may_hold), on_lead=winners == {view.seat})
        theirs = any(s.team == them and helps_contract(table.rules, table.bids[s]) for s in winners)
        sets = table.tricks_left - 1 - sure + theirs < table.need(them)
        wins = near_end(table.rules, table.standing) and all(_won(table, s, sure) for s in winners)
        found[play] = Secured(wins, sets)
    return found


def _may_win(view: View, card: Card, may_hold: dict[Card, set[Seat]]) -> set[Seat]:
    table, deck = view.table, view.table.rules.deck
    ahead, top = (view.seat, card) if table.would_lead_trick(card) else table.winning(table.trick)
    later = clockwise_from(view.seat)[1 : 4 - len(table.trick)]
    beaters = (seats for each, seats in may_hold.items() if deck.beats(each, top))
    return {ahead} | {seat for seats in beaters for seat in seats if seat in later}


def _sure_later(view: View, card: Card, unseen: Cards, on_lead: bool) -> int:
    """Spades that must win and, once they have drawn the others, the top cards of side suits."""
    table, deck = view.table, view.table.rules.deck
    kept, trumps = tuple(each for each in view.cards if each != card), deck.of_suit(unseen, SPADES)
    sure = sure_spades(deck, kept, unseen)
    may_draw = not table.spades_barred or table.is_trumping(card)
    if on_lead and len(trumps) <= may_draw * _bosses(deck, kept, unseen, SPADES):
        sure += sum(_bosses(deck, kept, unseen, suit) for suit in SUITS if suit != SPADES)
    return sure


def _bosses(deck: Deck, cards: Cards, unseen: Cards, suit: str) -> int:
    rival = deck.of_suit(unseen, suit)[:1]
    return sum(all(deck.beats(card, r) for r in rival) for card in deck.of_suit(cards, suit))


@lru_cache(maxsize=64)
def _won(table: Table, winner: Seat, sure: int) -> bool:
    """However the tricks that are left over fall."""
    seat, stakes, left_over = table.turn, stakes_at(table), table.tricks_left - 1 - sure
    for others in combinations_with_replacement(clockwise_from(seat.left), left_over):
        takers = (winner, *[seat] * sure, *others)
        taken = [table.taken[each] + takers.count(each) for each in SEATS]
        if stakes.winner(ending(table, taken)) != seat.team:
            return False
    return True
