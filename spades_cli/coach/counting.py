"""A hand counted for a bid, by the tricks that each suit brought in the playouts."""

from spades_cli.coach.findings import Fact, Point
from spades_cli.engine import Outlook
from spades_cli.game.cards import Card, Deck
from spades_cli.game.legality import legal_bids
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, is_nil
from spades_cli.game.table import View

LIKELY, UNLIKELY, RISKY = 0.65, 0.45, 0.03
SPARE = 1.2  # tricks beyond the bid that call for an explanation


def bid_facts(view: View, bid: int, outlook: Outlook) -> list[Fact]:
    odds, deck = outlook.suit_tricks, view.table.rules.deck
    if is_nil(view.table.rules, bid):
        made = outlook.figures[Goal(Rule.NIL_MADE, view.seat.team, view.seat)]
        risk = max(odds, key=odds.__getitem__)
        risks = [Fact(Point.NIL_RISK, suit=deck.suit[risk])] if odds[risk] >= RISKY else []
        return [Fact(Point.NIL_COMES_HOME, figure=made), *risks]
    likely = tuple(card for card in view.cards if odds[card] >= LIKELY)
    rest = sum(chance for card, chance in odds.items() if card not in likely)
    if not likely:
        return [Fact(Point.NO_LIKELY_TRICK, figure=rest)]
    facts = [Fact(Point.LIKELY_TRICKS, likely)]
    if doubtful := [c for c in view.cards if odds[c] < UNLIKELY and is_honour(deck, c)]:
        facts.append(Fact(Point.DOUBTFUL_HONOUR, (doubtful[0],)))
    if rest >= 0.5:
        facts.append(Fact(Point.OTHER_TRICKS, figure=rest))
    if sum(odds.values()) >= bid + SPARE and len(legal_bids(view)) > 2:
        facts.append(Fact(Point.MARGIN))
    return facts


def is_honour(deck: Deck, card: Card) -> bool:
    """One of the three top cards of its suit."""
    return card in deck.of_suit(deck.cards, deck.suit[card])[:3]
