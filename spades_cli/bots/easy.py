"""The easy player: rules of thumb, and no memory beyond which cards are gone."""

from spades_cli.game.cards import SPADES, SUITS, Card, Cards
from spades_cli.game.moves import LOOK, Move, legal_bids, legal_cards
from spades_cli.game.table import View


def easy(view: View, seed: int = 0) -> Move:
    if view.face_down:
        return LOOK
    if view.table.bidding:
        return _bid(view)
    return _follow(view) if view.table.trick else _lead(view)


def _holdings(view: View) -> dict[str, list[int]]:
    """For each suit, how many cards of the deck outrank each card held: 0 is the ace."""
    deck = view.table.rules.deck
    return {
        suit: [
            place for place, card in enumerate(deck.of_suit(deck.cards, suit)) if card in view.cards
        ]
        for suit in SUITS
    }


def count_tricks(view: View) -> float:
    sides = _holdings(view)
    spades = sides.pop(SPADES)
    deck = view.table.rules.deck
    trumps = len(deck.of_suit(deck.cards, SPADES))
    # An honour needs as many guards as there are cards above it.
    honours = sum(place < min(len(spades), 3) for place in spades)
    length = max(0, len(spades) - max(trumps // 4, honours))
    ruffs = sum((1, 0.7, 0.25)[len(held)] for held in sides.values() if len(held) < 3)
    tricks = honours + length + min(ruffs, 0.7 * (len(spades) - honours - length))
    for held in sides.values():
        tricks += (0 in held) + 0.7 * (1 in held and 2 <= len(held) <= 5)
        tricks += 0.3 * (2 in held and 3 <= len(held) <= 4)
    # With more trumps in the deck, every other winner is the likelier to be trumped.
    return tricks - (tricks - honours) * max(0, 1 - 13 / trumps)


def fit_for_nil(view: View) -> bool:
    """Few and low spades, and in each side suit low cards to duck with."""
    sides = _holdings(view)
    spades = sides.pop(SPADES)
    guarded = all(
        place >= least
        for held in sides.values()
        for place, least in zip(held[::-1], (6, 4, 2), strict=False)
    )
    return guarded and len(spades) <= 3 and all(place >= 4 for place in spades)


def _bid(view: View) -> int:
    table, legal, tricks = view.table, legal_bids(view), count_tricks(view)
    partner_bid = table.bids[view.seat.partner]
    # Under whiz and suicide, the only other bid may be worse than a doubtful nil.
    forced_high = min((bid for bid in legal if bid), default=0) > tricks + 2
    if table.rules.nil and 0 in legal and partner_bid != 0 and (fit_for_nil(view) or forced_high):
        return 0
    return min(legal, key=lambda bid: (bid == 0, abs(bid - tricks)))


def by_height(view: View, cards: Cards) -> list[Card]:
    """Cheapest first: side suits by rank, then spades."""
    deck = view.table.rules.deck

    def cost(card: Card) -> tuple[bool, int]:
        suit = deck.suit[card]
        return suit == SPADES, -deck.of_suit(deck.cards, suit).index(card)

    return sorted(cards, key=cost)


def is_master(view: View, card: Card) -> bool:
    """Whether no higher card of its suit is still out against it."""
    deck = view.table.rules.deck
    return not any(deck.beats(other, card) for other in deck.of_suit(view.unseen, deck.suit[card]))


def _wants_tricks(view: View) -> bool:
    return 0 < view.table.need(view.seat.team) <= view.table.tricks_left


def _lead(view: View) -> Card:
    table, cards = view.table, by_height(view, legal_cards(view))
    if table.nil_alive(view.seat):
        return cards[0]
    masters = [card for card in cards if is_master(view, card)]
    if table.nil_alive(view.seat.partner):
        return masters[0] if masters else cards[-1]
    attacking = any(map(table.nil_alive, view.seat.team.other.seats))
    return masters[0] if masters and _wants_tricks(view) and not attacking else cards[0]


def _follow(view: View) -> Card:
    table, seat = view.table, view.seat
    cards = by_height(view, legal_cards(view))
    winners = [card for card in cards if table.would_lead_trick(card)]
    losers = [card for card in cards if card not in winners]
    ahead, last = table.winning(table.trick), len(table.trick) == 3
    duck = losers[-1] if losers else cards[-1 if last else 0]
    if table.nil_alive(seat):
        return duck
    if table.nil_alive(seat.partner) and (ahead.seat == seat.partner or len(table.trick) == 1):
        trumps = [card for card in winners if table.is_trumping(card)]
        return cards[0] if not winners else winners[0 if last or trumps else -1]
    if table.nil_alive(ahead.seat) or not _wants_tricks(view):
        return duck
    if not winners or (ahead.seat == seat.partner and (last or is_master(view, ahead.card))):
        return cards[0]
    if last or table.is_trumping(winners[0]):
        return winners[0]
    masters = [card for card in winners if is_master(view, card)]
    return masters[0] if masters else winners[-1] if len(table.trick) == 2 else cards[0]
