"""Bidding nil, and bringing it home."""

from spades_cli.game.actions import Bid
from spades_cli.game.cards import SPADES, SUITS, Card
from spades_cli.game.legality import legal_bids
from spades_cli.game.table import View
from spades_cli.techniques.bidding import USUAL_BID, count
from spades_cli.techniques.situation import Situation, highest, lowest

MOST_SPADES, SAFE_SPADE, SAFE_SIDE_CARDS = 3, 7, (5, 7, 10)


def nil_risk(view: View) -> int:
    """The ranks by which the lowest cards of each suit are too high."""
    deck, risk = view.table.rules.deck, 0
    for suit in SUITS:
        ranks = sorted(deck.rank[card] for card in deck.of_suit(view.cards, suit))
        limits = [SAFE_SPADE] * len(ranks) if suit == SPADES else SAFE_SIDE_CARDS
        risk += sum(max(0, rank - limit) for rank, limit in zip(ranks, limits, strict=False))
    return risk


def risk_allowed(view: View) -> int:
    """A strong partner can cover more, and a strong hand has more to give up."""
    partners = view.table.bids[view.seat.partner]
    return min(USUAL_BID if partners is None else partners, 6) + 3 - count(view).tricks


def may_try_nil(view: View) -> bool:
    table, deck = view.table, view.table.rules.deck
    spades = deck.of_suit(view.cards, SPADES)
    allowed = (
        bool(table.rules.nil) and 0 in legal_bids(view) and not table.on_nil(view.seat.partner)
    )
    return allowed and len(spades) <= MOST_SPADES and deck.cards[0] not in spades


def nil_checklist(view: View) -> Bid | None:
    return Bid(view.seat, 0) if may_try_nil(view) and nil_risk(view) <= risk_allowed(view) else None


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
