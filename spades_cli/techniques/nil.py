"""Bidding nil, and bringing it home."""

from spades_cli.game.actions import Bid, Pass
from spades_cli.game.cards import CLUBS, SPADES, SUITS, Card, Cards, Deck
from spades_cli.game.legality import legal_bids
from spades_cli.game.table import View
from spades_cli.techniques.bidding import USUAL_BID, count
from spades_cli.techniques.situation import Situation, highest, lowest

MOST_SPADES, SAFE_SPADE, SAFE_SIDE_CARDS = 3, 7, (5, 7, 10)
MOST_CLUBS_BELOW = 2  # With three, each of the others may have one to play under yours.


def _ranks_too_high(deck: Deck, cards: Cards) -> int:
    risk = 0
    for suit in SUITS:
        ranks = sorted(deck.rank[card] for card in deck.of_suit(cards, suit))
        limits = [SAFE_SPADE] * len(ranks) if suit == SPADES else SAFE_SIDE_CARDS
        risk += sum(max(0, rank - limit) for rank, limit in zip(ranks, limits, strict=False))
    return risk


def cards_to_pass(deck: Deck, cards: Cards, size: int, on_nil: bool) -> Cards:
    """A nil gives what is most likely to win a trick, and its partner what is least."""
    kept = cards

    def danger(card: Card) -> tuple[int, int]:
        rest, suit = tuple(each for each in kept if each != card), deck.suit[card]
        spades, length = deck.of_suit(rest, SPADES), len(deck.of_suit(kept, suit))
        if not on_nil:
            return -deck.rank[card] - 13 * (suit == SPADES), -length
        # Spades count twice, since a nil that is out of a suit may be forced to trump.
        in_spades = _ranks_too_high(deck, spades) + 3 * max(0, len(spades) - 2)
        return -_ranks_too_high(deck, rest) - in_spades, deck.rank[card] - 2 * length

    for _ in range(size):
        chosen = max(kept, key=danger)
        kept = tuple(card for card in kept if card != chosen)
    return tuple(card for card in cards if card not in kept)


def would_pass(view: View) -> Cards:
    """If this hand bid nil."""
    rules = view.table.rules
    return cards_to_pass(rules.deck, view.cards, rules.nil_pass, on_nil=True)


def would_keep(view: View) -> Cards:
    passed = would_pass(view)
    return tuple(card for card in view.cards if card not in passed)


def nil_risk(view: View) -> int:
    """The ranks by which the lowest cards of each suit are too high."""
    return _ranks_too_high(view.table.rules.deck, would_keep(view))


def risk_allowed(view: View) -> int:
    """A strong partner covers more, as does one passed a card. A strong hand has more to lose."""
    partners, passing = view.table.bids[view.seat.partner], 5 if view.table.rules.nil_pass else 0
    return min(USUAL_BID if partners is None else partners, 6) + 3 + passing - count(view).tricks


def low_club_may_win(view: View) -> bool:
    """Return whether the seat's lowest club, which that rule forces out, may well win trick 1."""
    rules = view.table.rules
    clubs = rules.deck.of_suit(would_keep(view), CLUBS)
    if rules.first_trick != "low-clubs" or not clubs:
        return False
    below = [c for c in rules.deck.of_suit(view.unseen, CLUBS) if rules.deck.beats(clubs[-1], c)]
    return len(below) > MOST_CLUBS_BELOW


def may_try_nil(view: View) -> bool:
    table, deck = view.table, view.table.rules.deck
    spades = deck.of_suit(would_keep(view), SPADES)
    allowed = (
        bool(table.rules.nil) and 0 in legal_bids(view) and not table.on_nil(view.seat.partner)
    )
    safe_spades = len(spades) <= MOST_SPADES and deck.cards[0] not in spades
    return allowed and safe_spades and not low_club_may_win(view)


def nil_checklist(view: View) -> Bid | None:
    return Bid(view.seat, 0) if may_try_nil(view) and nil_risk(view) <= risk_allowed(view) else None


def pass_your_danger(view: View) -> Pass:
    table, seat = view.table, view.seat
    size = table.pass_size(seat.team)
    return Pass(seat, cards_to_pass(table.rules.deck, view.cards, size, table.on_nil(seat)))


def nil_discard(now: Situation) -> Card | None:
    """Void: a spade that loses, or else the top of a short suit that could win a trick."""
    if not (now.on_nil and now.is_void):
        return None
    spades, side = [c for c in now.losers if now.is_spade(c)], now.live(now.side)
    risky = [c for c in side if now.still_out(c) - now.higher(now.best_with(c)) > 1]
    return highest(spades or now.shortest([c for c in risky if now.length(c) <= 3] or side))


def highest_loser(now: Situation) -> Card | None:
    """With no loser, play low and hope; on lead, from the weakest suit."""
    if not now.on_nil:
        return None
    if now.place == 1:
        return lowest(now.weakest(now.live(now.legal) or now.legal))
    return highest(now.losers) or now.legal[-1 if now.place == 4 else 0]
