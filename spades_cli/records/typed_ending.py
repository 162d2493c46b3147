"""These functions set up the rest of a hand from what the user typed of its middle.

The user gives the cards that remain, the bids and the tricks taken, but not how the play went.
"""

import re
from itertools import combinations
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Play
from spades_cli.game.cards import SUIT_NAMES, Card, Cards, Suit, show
from spades_cli.game.english import counted, listed
from spades_cli.game.form import Form
from spades_cli.game.knowledge import hand_sizes, holders
from spades_cli.game.legality import refuse
from spades_cli.game.match import IllegalMove
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table, Unrecorded, View
from spades_cli.records.notation import SUIT_SPELLINGS, tidy
from spades_cli.records.partial_hand import PartialHand, check_cards
from spades_cli.records.typed_position import ASKER, add_typed_bids


class TypedEnding(NamedTuple):
    """This is what the user has told us of a hand as it stood between two tricks, and since."""

    cards: Cards
    """South held these cards."""
    out: Cards
    """The others held these cards between them. Any that are in `plays` may be left out."""
    bids: list[str]
    taken: str
    """This is the typed number of tricks that each seat had won, in the order of the bids."""
    voids: str
    """This is the typed list of who is known to be out of which suits, like "W:H N:C"."""
    plays: Cards
    """These cards have been played since."""


def ending_position(dealt: Table, told: TypedEnding) -> View:
    """Return what South can see, given a newly dealt table. Raise an error unless South is next."""
    add_typed_bids(partial := PartialHand(dealt, {}), told.bids)
    table, deck = partial.table, dealt.rules.deck
    if table.bidding:
        raise SpadesError(f"{table.turn.label}'s bid is missing. Give all the --bids.")
    taken = _tricks_taken(table, told.taken)
    out = (*told.out, *(card for card in told.plays if card not in (*told.out, *told.cards)))
    check_cards(table.rules, told.cards + out)
    left = table.form.tricks - sum(taken)
    since = f"With {counted(sum(taken), 'trick')} taken"
    if len(told.cards) != left:
        raise SpadesError(f"{since}, you hold {counted(left, 'card')}, not {len(told.cards)}.")
    players = len(table.form.seats)
    if len(out) != (theirs := (players - 1) * left):
        raise SpadesError(f"{since}, the others hold {theirs} cards, not {len(out)}.")
    gone = tuple(card for card in deck.cards if card not in (*told.cards, *out))
    own = [place for place, card in enumerate(told.plays[:players]) if card in told.cards]
    leader = table.form.clockwise(ASKER, -min(own, default=len(told.plays)))
    table = table.skipping(Unrecorded(gone, taken, _voids(table.form, told.voids)), leader)
    view = View(table, ASKER, deck.sorted(told.cards))
    for card in told.plays:
        view = _after(view, card)
    if view.table.finished:
        raise SpadesError("The hand is over, so there is nothing left to advise on.")
    if not view.to_move:
        turn = view.table.turn.label
        raise SpadesError(f"It is {turn}'s turn. Give --plays up to yours; you are South.")
    _check_voids(view)
    return view


def _check_voids(view: View) -> None:
    """Raise an error if the suits that some players are out of leave them too few cards to hold."""
    may_hold, sizes = holders(view), hand_sizes(view)
    for number in range(1, len(sizes) + 1):
        for seats in combinations(sizes, number):
            room = sum(sizes[seat] for seat in seats)
            cards = sum(not may.isdisjoint(seats) for may in may_hold.values())
            if cards < room:
                who = listed(seat.label for seat in seats)
                raise SpadesError(
                    f"{who} must hold {counted(room, 'card')}, but only {cards} of those that are "
                    "out are in suits that they can still have."
                )


def _tricks_taken(table: Table, typed: str) -> tuple[int, ...]:
    """Return the tricks that each seat has won, indexed by seat."""
    numbers = re.split(r"[\s,;:/-]+", tidy(typed))
    order = ", ".join(seat.label for seat in table.bid_order)
    players = len(table.bid_order)
    if len(numbers) != players or not all(re.fullmatch("[0-9]{1,2}", n) for n in numbers):
        like = '"2 1 3 0"' if players == len(SEATS) else '"2 1 3"'
        raise SpadesError(f"Give --taken as a number each, like {like}, for {order}.")
    taken = dict(zip(table.bid_order, map(int, numbers), strict=True))
    if not 0 < (total := sum(taken.values())) < table.form.tricks:
        raise SpadesError(
            f"The tricks taken add up to {total}, but must be from 1 to {table.form.tricks - 1}."
        )
    return tuple(taken.get(seat, 0) for seat in SEATS)


def _voids(form: Form, typed: str) -> frozenset[tuple[Seat, Suit]]:
    """Read text like "W:H N:CD" or "west hearts" as pairs of a seat and a suit."""
    others = {name.lower(): s for s in form.clockwise_from(ASKER)[1:] for name in (s.name, s.label)}
    others |= {"partner": form.opposite(ASKER)} if form.has_partners else {}
    words, seat, voids = re.findall(r"[^\W_]+|[♠♥♦♣]", tidy(typed)), None, set()
    for word in words:
        names = [word] if word in SUIT_SPELLINGS else list(word)
        if word in others:
            seat = others[word]
        elif seat is not None and all(name in SUIT_SPELLINGS for name in names):
            voids |= {(seat, SUIT_SPELLINGS[name]) for name in names}
        else:
            break
    else:
        if not words or words[-1] not in others:
            return frozenset(voids)
    raise SpadesError('Give --void as other players and their suits, like "W:H E:C".')


def _after(view: View, card: Card) -> View:
    """Return what South sees once the next player has played this card, if they can have."""
    table, seat, suit = view.table, view.table.turn, view.table.rules.deck.suit[card]
    if card in table.gone:
        raise SpadesError(f"{show(card)} is played twice.")
    if seat == ASKER:
        if refusal := refuse(view, Play(seat, card)):
            raise IllegalMove(refusal)
    elif card in view.cards:
        raise SpadesError(f"{show(card)} is yours, but it is {seat.label}'s turn.")
    elif suit in table.voids()[seat]:
        raise SpadesError(
            f"{seat.label} cannot play {show(card)}, being out of {SUIT_NAMES[suit]}s."
        )
    held = tuple(each for each in view.cards if each != card)
    return View(table.after_card(card), ASKER, held)
