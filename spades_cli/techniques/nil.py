"""These techniques decide when to bid nil, and then avoid taking a trick."""

from spades_cli.game.actions import Bid, Pass
from spades_cli.game.cards import CLUBS, SPADES, SUITS, Card, Cards, Deck
from spades_cli.game.legality import legal_bids
from spades_cli.game.table import View
from spades_cli.techniques.bidding import USUAL_BID, count
from spades_cli.techniques.situation import Situation, highest, lowest

MOST_SPADES = 3
"""The nil techniques never bid nil on a hand that would keep more spades than this."""
SAFE_SPADE = 7
"""A spade of this rank or lower adds no risk to a nil."""
SAFE_SIDE_CARDS = (5, 7, 10)
"""A suit other than spades is safe for a nil if its three lowest cards are at most these ranks."""
MOST_CLUBS_BELOW = 2  # With three, each of the others may have one to play under yours.


def _ranks_too_high(deck: Deck, cards: Cards) -> int:
    """Return how risky the cards are for a nil, by adding up how far each is above a safe rank.

    For example, the 9 of spades adds 2, since spades up to the 7 count as safe.
    """
    risk = 0
    for suit in SUITS:
        ranks = sorted(deck.rank[card] for card in deck.of_suit(cards, suit))
        limits = [SAFE_SPADE] * len(ranks) if suit == SPADES else SAFE_SIDE_CARDS
        risk += sum(max(0, rank - limit) for rank, limit in zip(ranks, limits, strict=False))
    return risk


def cards_to_pass(deck: Deck, cards: Cards, size: int, on_nil: bool) -> Cards:
    """Return the cards to pass to partner, under rules that let a nil bidder exchange cards.

    The nil bidder passes the cards most likely to win a trick. Their partner passes low cards,
    avoiding spades.
    """
    kept = cards

    def danger(card: Card) -> tuple[int, int]:
        rest = tuple(each for each in kept if each != card)
        suit = deck.suit[card]
        spades = deck.of_suit(rest, SPADES)
        length = len(deck.of_suit(kept, suit))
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
    """Return the cards that the player would pass to partner after bidding nil.

    Most rule sets have no such exchange, and then there are none.
    """
    rules = view.table.rules
    return cards_to_pass(rules.deck, view.cards, rules.nil_pass, on_nil=True)


def would_keep(view: View) -> Cards:
    """Return the cards that the seat would keep if it bid nil and passed what the rules allow."""
    passed = would_pass(view)
    return tuple(card for card in view.cards if card not in passed)


def nil_risk(view: View) -> int:
    """Return a score for how risky a nil would be with this hand, where 0 is safest.

    It adds up how far each card is above a safe rank, leaving out any that would go to partner.
    """
    return _ranks_too_high(view.table.rules.deck, would_keep(view))


def risk_allowed(view: View) -> int:
    """Return the highest risk score, from `nil_risk`, at which nil is still worth bidding.

    The limit is higher if partner bid high and so can protect the nil, or if cards may be passed.
    It is lower for a strong hand, which gives up more by bidding nil.
    """
    partners_bid = view.table.partners_bid(view.seat)
    if partners_bid is None:
        partners_bid = USUAL_BID
    for_passing = 5 if view.table.rules.nil_pass else 0
    return min(partners_bid, 6) + 3 + for_passing - count(view).tricks


def low_club_may_win(view: View) -> bool:
    """Return whether the player's lowest club could well win the first trick and so break a nil.

    This matters only under the rule that everyone must play their lowest club to that trick.
    """
    rules = view.table.rules
    clubs = rules.deck.of_suit(would_keep(view), CLUBS)
    if rules.first_trick != "low-clubs" or not clubs:
        return False
    below = [c for c in rules.deck.of_suit(view.unseen, CLUBS) if rules.deck.beats(clubs[-1], c)]
    return len(below) > MOST_CLUBS_BELOW


def may_try_nil(view: View) -> bool:
    """Return whether a nil is legal and not plainly doomed, and partner has not bid one."""
    table = view.table
    deck = table.rules.deck
    spades = deck.of_suit(would_keep(view), SPADES)
    allowed = bool(table.rules.nil) and 0 in legal_bids(view) and table.partners_bid(view.seat) != 0
    safe_spades = len(spades) <= MOST_SPADES and deck.cards[0] not in spades
    return allowed and safe_spades and not low_club_may_win(view)


def nil_checklist(view: View) -> Bid | None:
    """Bid nil when the hand has few spades, and low enough cards at the bottom of every suit."""
    has_cover = view.partner is not None and may_try_nil(view)
    return Bid(view.seat, 0) if has_cover and nil_risk(view) <= risk_allowed(view) else None


def pass_your_danger(view: View) -> Pass:
    """Choose the cards to exchange with partner after a nil bid. This always applies.

    The nil bidder passes the cards most likely to win a trick, and their partner passes low ones.
    """
    table = view.table
    seat = view.seat
    size = table.pass_size(view.side)
    return Pass(seat, cards_to_pass(table.rules.deck, view.cards, size, table.on_nil(seat)))


def nil_discard(now: Situation) -> Card | None:
    """Get rid of a dangerous card when the player has bid nil and cannot follow suit.

    That is the highest spade that would lose this trick, or else the top card of a short suit that
    might win a trick later.
    """
    if not (now.on_nil and now.is_void):
        return None
    spades = [card for card in now.losers if now.is_spade(card)]
    side = now.in_live_suits(now.side_cards)
    risky = [c for c in side if now.count_out(c) - now.count_above(now.best_in_suit(c)) > 1]
    return highest(
        spades or now.in_shortest_suits([c for c in risky if now.length(c) <= 3] or side)
    )


def highest_loser(now: Situation) -> Card | None:
    """After bidding nil, play the highest card that loses, or lead low from the weakest suit.

    If every legal card would be winning, play low and hope that a later player beats it. When last
    to play, the nil fails anyway, so play high.
    """
    if not now.on_nil:
        return None
    if now.place == 1:
        return lowest(now.in_weakest_suits(now.in_live_suits(now.legal) or now.legal))
    if now.losers:
        return highest(now.losers)
    return now.legal[-1] if now.is_last else now.legal[0]
