"""A hand counted for a bid, by the tricks that each suit brought in the playouts."""

from collections import Counter

from spades_cli.game.cards import SUIT_NAMES, SUITS, Card, show
from spades_cli.game.moves import legal_bids
from spades_cli.game.table import View
from spades_cli.game.words import counted, listed
from spades_cli.teach.coach.prospects import Matter, Prospects

LIKELY, UNLIKELY, RISKY = 0.65, 0.45, 0.03
SPARE = 1.2  # tricks beyond the bid that call for an explanation
_GUARDS = ("with no guard", "with one guard", "with two guards", "with three guards")


def trick_odds(prospects: Prospects, bid: int) -> dict[Card, float]:
    """A suit's tricks are credited from its top card down, as a player counts them."""
    view, analysis = prospects.view, prospects.analysis
    deck, won = view.table.rules.deck, analysis.playouts.winners[:, analysis.moves.index(bid)]
    odds: dict[Card, float] = {}
    for suit in SUITS:
        held = deck.of_suit(view.cards, suit)
        tricks = won[[view.cards.index(card) for card in held]].sum(0)
        odds |= {card: float(analysis.mean(tricks > above)) for above, card in enumerate(held)}
    return odds


def bid_clause(prospects: Prospects, bid: int) -> str:
    view, odds = prospects.view, trick_odds(prospects, bid)
    if view.table.after_bid(bid).on_nil(view.seat):
        risk = max(odds, key=odds.__getitem__)
        suit = SUIT_NAMES[view.table.rules.deck.suit[risk]]
        made = prospects.figure(Matter("nil", view.seat.team, view.seat), bid)
        riskiest = f"; the main risk is in {suit}s" if odds[risk] >= RISKY else ""
        return f"it comes home {made:.0%} of the time{riskiest}"
    likely = [card for card in view.cards if odds[card] >= LIKELY]
    rest = sum(chance for card, chance in odds.items() if card not in likely)
    if not likely:
        return f"no one card is a likely trick; together they bring about {rest:.1f}"
    verb = "are likely tricks" if likely[1:] else "is a likely trick"
    doubtful = [card for card in view.cards if odds[card] < UNLIKELY and _is_honour(view, card)]
    parts = [f"{_named(view, likely)} {verb}"]
    parts += [f"{show(card)} {_guarding(view, card)} is not" for card in doubtful[:1]]
    if rest >= 0.5:
        parts.append(f"the rest of the hand brings about {rest:.1f}")
    if sum(odds.values()) >= bid + SPARE and len(legal_bids(view)) > 2:
        parts.append("bidding under that leaves a margin against a set")
    return "; ".join(parts)


def _named(view: View, cards: list[Card]) -> str:
    """Honours by name. A lower card wins by length or by trumping, so any of its suit would do."""
    suit = view.table.rules.deck.suit
    lower = Counter(suit[card] for card in cards if not _is_honour(view, card))
    honours = [show(card) for card in cards if _is_honour(view, card)]
    return listed([*honours, *(counted(n, f"lower {SUIT_NAMES[s]}") for s, n in lower.items())])


def _is_honour(view: View, card: Card) -> bool:
    """One of the three top cards of its suit."""
    deck = view.table.rules.deck
    return card in deck.of_suit(deck.cards, deck.suit[card])[:3]


def _guarding(view: View, card: Card) -> str:
    deck = view.table.rules.deck
    held = deck.of_suit(view.cards, deck.suit[card])
    if len(held) > len(_GUARDS):
        return "in a long suit"
    return _GUARDS[len(held) - 1] if card == held[0] else f"behind {show(held[0])}"
