"""A hand counted for a bid, by how often each card took a trick in the playouts."""

from spades_cli.game.cards import Card, show
from spades_cli.game.table import View
from spades_cli.game.words import cards_listed
from spades_cli.teach.coach.prospects import Matter, Prospects

LIKELY, UNLIKELY, RISKY = 0.65, 0.45, 0.03
_GUARDS = ("with no guard", "with one guard", "with two guards", "with three guards")


def bid_clause(prospects: Prospects, bid: int) -> str:
    view = prospects.view
    odds = {card: prospects.takes_trick(card, bid) or 0 for card in view.cards}
    if view.table.after_bid(bid).on_nil(view.seat):
        risk = max(odds, key=odds.__getitem__)
        made = prospects.figure(Matter("nil", view.seat.team, view.seat), bid)
        riskiest = f"; the riskiest card is {show(risk)}" if odds[risk] >= RISKY else ""
        return f"it comes home {made:.0%} of the time{riskiest}"
    likely = [card for card in view.cards if odds[card] >= LIKELY]
    rest = sum(chance for card, chance in odds.items() if card not in likely)
    if not likely:
        return f"no one card is a likely trick; together they bring about {rest:.1f}"
    verb = "are likely tricks" if likely[1:] else "is a likely trick"
    doubtful = [card for card in view.cards if odds[card] < UNLIKELY and _is_honour(view, card)]
    parts = [f"{cards_listed(likely)} {verb}"]
    parts += [f"{show(card)} {_guarding(view, card)} is not" for card in doubtful[:1]]
    if rest >= 0.5:
        parts.append(f"the rest of the hand brings about {rest:.1f}")
    return "; ".join(parts)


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
