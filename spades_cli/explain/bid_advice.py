"""This module words the coach's advice on a bid: the bid itself, then the tricks in each suit."""

from math import ceil

from spades_cli.coach.findings import Comparison, Reason
from spades_cli.explain.cause_text import NOTICEABLE_ODDS, figure_text, how_often
from spades_cli.explain.names import action_text
from spades_cli.game.actions import Action, Bid
from spades_cli.game.cards import SPADES, SUIT_NAMES, SUITS, show
from spades_cli.game.english import counted, listed
from spades_cli.game.legality import legal_actions
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, is_nil
from spades_cli.game.table import TRICKS, View
from spades_cli.techniques.situation import QUEEN


def bid_advice(view: View, reason: Reason[Action], score: str) -> list[str]:
    """Return the sentences of advice on a bid.

    `score` is a sentence to include on how the match score affects the bid, or "".
    """
    bid, table = reason.action, view.table
    assert isinstance(bid, Bid)
    why = _against_another(view, reason.comparison) if reason.comparison else ""
    if is_nil(table.rules, bid.tricks):
        about_the_hand = _nil_danger(view, reason.suit_tricks)
    else:
        about_the_hand, total = _count(view, reason.suit_tricks)
        toward_the_count = Bid(bid.seat, bid.tricks + (1 if total >= bid.tricks else -1))
        if toward_the_count in reason.equals:
            other = action_text(table, toward_the_count)
            why = f"it is a close choice between {bid.tricks} and {other}"
        score = score or _why_not_the_count(view, bid.tricks, total)
    return [f"Bid {action_text(table, bid)}.", about_the_hand, score, why and f"{why}."]


def _why_not_the_count(view: View, bid: int, worth: float) -> str:
    """Return a sentence on why to bid less than the hand's expected tricks.

    Return "" if the bid is less than a whole trick below them.
    """
    if worth - bid < 1 or Bid(view.seat, bid + 1) not in legal_actions(view):
        return ""
    if (others := sum(each or 0 for each in view.table.bids)) + worth >= TRICKS - 1:
        return f"But the others have bid {others}, so tricks are scarce."
    return "But one of those may fail, and a set costs far more than a bag."


def in_halves(tricks: float) -> str:
    """Return a number of tricks to the nearest half, such as "2½"."""
    whole, half = divmod(round(2 * tricks), 2)
    return f"{whole or ''}½" if half else str(whole)


def _count(view: View, suit_tricks: tuple[float, ...]) -> tuple[str, float]:
    """Return a sentence on the tricks that each suit should win, and the total as a number.

    Each suit's tricks are rounded to a half. A side suit with no ace, king or queen is left out.
    """
    deck, parts, total = view.table.rules.deck, [], 0.0
    for suit, expected in zip(SUITS, suit_tricks, strict=False):
        held, tricks = deck.of_suit(view.cards, suit), round(2 * expected) / 2
        if tricks and held and (suit == SPADES or deck.rank[held[0]] >= QUEEN):
            cards = " ".join(map(show, held[: ceil(tricks)]))
            if suit == SPADES and len(held) > ceil(tricks):
                cards = f"your {counted(len(held), 'spade')}"
            parts.append(f"{in_halves(tricks)} for {cards}")
            total += tricks
    if not parts:
        return "No card of yours is likely to win a trick." if suit_tricks else "", total
    tricks_in_all = f"{in_halves(total)} {'tricks' if total > 1 else 'trick'}"
    return f"The hand is worth about {tricks_in_all}: {listed(parts)}.", total


def _nil_danger(view: View, suit_tricks: tuple[float, ...]) -> str:
    """Return a sentence that names the suit most likely to bust the player's nil.

    If the hand's high cards all have low cards to duck with, a sentence on that comes first.
    """
    if not any(suit_tricks):
        return ""
    deck, suit = view.table.rules.deck, SUITS[suit_tricks.index(max(suit_tricks))]
    holdings = (deck.of_suit(view.cards, each) for each in SUITS)
    high = [cards for cards in holdings if cards and deck.rank[cards[0]] >= QUEEN]
    can_hide = high and all(len(cards) >= 3 and deck.suit[cards[0]] != SPADES for cards in high)
    hiding = "Your high cards have low ones under them, so you can duck. " if can_hide else ""
    held = " ".join(map(show, deck.of_suit(view.cards, suit)))
    return f"{hiding}Your main danger is in {SUIT_NAMES[suit]}s" + (
        f", with {held}." if held else "."
    )


def _against_another(view: View, comparison: Comparison[Action]) -> str:
    """Return a clause on why the advised bid beats another, or "" if the odds hardly differ."""
    better, worse, _ = comparison
    assert isinstance(better.action, Bid) and isinstance(worse.action, Bid)
    ours, theirs = dict(better.figures), dict(worse.figures)
    table, seat = view.table, view.seat
    nil, contract = Goal(Rule.NIL_MADE, seat.team, seat), Goal(Rule.CONTRACT_MADE, seat.team)
    for_the_match = figure_text(view, comparison._replace(decisive=None))
    if nil in ours:
        odds = f"a nil comes home {how_often(ours[nil])}"
        return f"{odds}, and {for_the_match or f'is worth {table.rules.nil} points'}"
    if nil in theirs and not for_the_match:
        return f"a nil would come home only {how_often(theirs[nil])}"
    if for_the_match:
        return for_the_match
    if contract not in ours or contract not in theirs:
        return ""
    other, made = worse.action.tricks, ours[contract]
    if other < better.action.tricks:
        bags = " for more bags" if table.bags_cost else ""
        loses = f"a bid of {other} would only give up points{bags}"
        return f"your side makes that {how_often(made)}, so {loses}"
    if made - theirs[contract] < NOTICEABLE_ODDS:
        return ""
    sets = f"{how_often(1 - theirs[contract])}, against {1 - made:.0%}"
    return f"with a bid of {other}, your side would be set {sets}"
