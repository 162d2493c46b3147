"""This module infers who holds the unseen cards from the bids and plays, as a good player does.

The odds come from the engine's simulated deals. A conclusion is reported only if there is a clue to
it that the player could have noticed, such as a high bid or a failure to follow suit.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from spades_cli.coach.findings import Clue, ClueKind, Reading
from spades_cli.engine import Playout
from spades_cli.game.cards import SPADES, SUITS, Card
from spades_cli.game.knowledge import holders
from spades_cli.game.seats import Seat
from spades_cli.game.table import View

LIKELY = 0.7
"""The coach says that a player "probably has" a card only if the odds are at least this high.

The user is told that "probably" is right two times in three. The gap allows for players who do not
play as the engine expects.
"""
TOP_CARDS = 2
"""The coach tries to say who holds only this many of the highest unseen cards in each suit."""
STRONG_BID, WEAK_BID = 4, 1


def readings(view: View, guesses: Sequence[Playout]) -> list[Reading]:
    """Return who surely or probably holds each of the top unseen cards, where there is a clue."""
    deck, may_hold = view.table.rules.deck, holders(view)
    found = []
    for card in (c for suit in SUITS for c in deck.of_suit(view.unseen, suit)[:TOP_CARDS]):
        chances = defaultdict[Seat, float](float)
        for guess in guesses:
            chances[guess.holders[card]] += guess.weight
        holder = max(chances, key=chances.__getitem__)
        clues = tuple(_clues(view, card, holder))
        if clues and chances[holder] >= LIKELY:
            found.append(Reading(holder, card, may_hold[card] == {holder}, clues))
    return found


def _clues(view: View, card: Card, holder: Seat) -> Iterator[Clue]:
    """Yield the evidence that a certain player holds a card, with at most one clue per player.

    For example, that player bid high, or another player has shown that they are out of the suit.
    """
    table = view.table
    if card in view.with_partner:
        yield Clue(ClueKind.WAS_PASSED, holder)
        return
    suit = table.rules.deck.suit[card]
    rivals = [seat for seat in view.others if seat != holder]
    voids = [seat for seat in rivals if suit in table.voids()[seat]]
    yield from (Clue(ClueKind.VOID, seat) for seat in voids)
    if len(voids) == len(rivals):
        return
    # A bid tells of aces, kings and high spades, and not of whatever is now top of its suit.
    of_suit = table.rules.deck.of_suit(table.rules.deck.cards, suit)
    was_counted = card in of_suit[: 4 if suit == SPADES else 2]
    for seat in (each for each in rivals if each not in voids):
        bid = None if seat in table.blind else table.bids[seat]
        if clue := _passed_over(view, card, seat):
            yield clue
        elif was_counted and bid is not None and bid <= WEAK_BID and not table.bids_itself:
            yield Clue(ClueKind.BID, seat)
    bid = table.bids[holder] or 0
    if was_counted and bid >= STRONG_BID and holder not in table.blind:
        yield Clue(ClueKind.BID, holder)


def _passed_over(view: View, card: Card, seat: Seat) -> Clue | None:
    """Return a clue that a player lacks a card, or None if there is no such clue.

    The clue is the latest trick in which they played a lower card, where they would have played
    this one if they had held it.
    """
    table, deck = view.table, view.table.rules.deck
    for trick in reversed([*table.tricks, table.trick]):
        for place, (player, played) in enumerate(trick):
            follows = deck.suit[played] == deck.suit[card] == deck.suit[trick[0].card]
            if not (player == seat and place and follows and deck.beats(card, played)):
                continue
            top = table.winning(trick[:place])
            if table.on_nil(seat) and deck.beats(top.card, card):
                return Clue(ClueKind.NIL_WENT_LOW, seat, played, top.card)
            is_partners = top.seat == table.form.partner_of(seat)
            wanted_it = place > 1 and not is_partners and not table.on_nil(seat)
            if wanted_it and deck.beats(card, top.card) and deck.beats(top.card, played):
                return Clue(ClueKind.DID_NOT_BEAT, seat, played, top.card)
    return None


def spade_lengths(view: View, guesses: Sequence[Playout]) -> dict[Seat, float]:
    """Return how many spades each of the other players can be expected to hold."""
    lengths = dict.fromkeys(view.others, 0.0)
    spades = view.table.rules.deck.of_suit(view.unseen, SPADES)
    for guess in guesses:
        for card in spades:
            lengths[guess.holders[card]] += guess.weight
    return lengths
