"""This module words the coach's advice on a bid: the bid itself, then the tricks in each suit."""

from math import ceil

from spades_cli.coach.findings import Comparison, Reason
from spades_cli.coach.hand_reading import STRONG_BID
from spades_cli.explain.bidding_text import end_said
from spades_cli.explain.cause_text import NOTICEABLE_ODDS, figure_text, how_often
from spades_cli.explain.names import action_text
from spades_cli.explain.side_words import does, who
from spades_cli.game.actions import Action, Bid
from spades_cli.game.cards import SPADES, SUIT_NAMES, SUITS, Cards, show
from spades_cli.game.english import listed
from spades_cli.game.legality import legal_actions
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, is_nil
from spades_cli.game.table import View
from spades_cli.techniques.bidding import USUAL_BID, read_the_table
from spades_cli.techniques.projected_score import contract_wins, score_if_made
from spades_cli.techniques.situation import KING, QUEEN
from spades_cli.techniques.technique import id_of
from spades_cli.techniques.trick_count import by_winning_suit, count_tricks, total_of

LOW_CARD = 6  # the highest rank that usually loses a trick


def bid_advice(view: View, reason: Reason[Action], score: str) -> list[str]:
    """Return the sentences of advice on a bid.

    `score` is a sentence to include on how the match score affects the bid, or "".
    """
    bid, table = reason.action, view.table
    assert isinstance(bid, Bid)
    why = _against_another(view, reason.comparison) if reason.comparison else ""
    if is_nil(table.rules, bid.tricks):
        about_the_hand = _nil_danger(view, reason.suit_tricks)
        if reason.equals and not why:
            why = f"it is a close choice between nil and {action_text(table, reason.equals[0])}"
    else:
        about_the_hand, total = count_text(view), total_of(count_tricks(view))
        toward_the_count = Bid(bid.seat, bid.tricks + (1 if total >= bid.tricks else -1))
        if toward_the_count in reason.equals:
            other = action_text(table, toward_the_count)
            why = f"it is a close choice between {bid.tricks} and {other}"
        is_the_count = bid.tricks == int(total)
        if bid.tricks < int(total) and contract_wins(table.after_bid(bid.tricks), view.side):
            score = f"{score} That is enough, so take no more risk."
        score = score or ("" if is_the_count else _why_not_the_count(view, reason, bid.tricks))
    return [f"Bid {action_text(table, bid)}.", about_the_hand, score, why and f"{why}."]


def _why_not_the_count(view: View, reason: Reason[Action], bid: int) -> str:
    """Return a sentence on why to bid more or less than the hand's count, rounded down, or ""."""
    table, counts = view.table, count_tricks(view)
    total = total_of(counts)
    way = 1 if bid > total else -1
    if Bid(view.seat, bid - way) not in legal_actions(view):
        return "These rules allow no nearer bid."
    if bid == 1 and way > 0:
        return "That is little, but your cards are too high for a nil."
    if reason.by_the_score:
        return _for_the_match(view, bid)
    if way > 0 and view.partner is not None and table.on_nil(view.partner):
        return "You will take more than that, as you must play high to cover partner's nil."
    bids = [each for each in table.bids if each is not None]
    excess = sum(bids) - table.form.tricks // len(table.form.seats) * len(bids)
    if way < 0 and excess >= 1:
        return f"But the bids so far are high, at {sum(bids)}, so tricks are scarce."
    if way > 0 and excess <= -2:
        return f"The bids so far are low, at {sum(bids)}, so there are tricks to spare."
    if way < 0 and reason.technique == id_of(read_the_table):
        return "But the four bids would then claim nearly every trick, so one may well fail."
    counted = by_winning_suit(counts)
    played = counted | dict(zip(SUITS, reason.suit_tricks, strict=False))
    suit = max(SUITS, key=lambda each: way * (played[each] - counted[each]))
    holds_it = bool(table.rules.deck.of_suit(view.cards, suit))
    if holds_it and way * (played[suit] - counted[suit]) >= 0.5:
        tricks = f"{in_halves(played[suit])}, not {in_halves(counted[suit])}"
        return f"But in play your {SUIT_NAMES[suit]}s bring about {tricks}."
    return "But one of those may fail, and a set costs far more than a bag." if way < 0 else ""


def _for_the_match(view: View, bid: int) -> str:
    """Return a sentence on why the end of the match calls for a bid that is not the count."""
    table, us = view.table, view.side
    short = table.rules.target - score_if_made(table.after_bid(bid), us)
    if view.partner in table.to_bid and 0 < (partners := ceil(short / 10)) <= USUAL_BID:
        return f"But then {partners} from partner is enough to reach {table.rules.target}."
    return f"But {end_said(view)}, and winning the match matters more than points."


def in_halves(tricks: float) -> str:
    """Return a number of tricks to the nearest half, such as "2½"."""
    whole, half = divmod(round(2 * tricks), 2)
    return f"{whole or ''}½" if half else str(whole)


def count_text(view: View) -> str:
    """Return a sentence that counts the hand's likely tricks, suit by suit."""
    parts = []
    for each in (counts := count_tricks(view)):
        if each.honours:
            parts.append(f"{in_halves(each.honour_tricks)} for {' '.join(map(show, each.honours))}")
        if each.length_tricks:
            source = f"trumping {SUIT_NAMES[each.suit]}s"
            if each.suit == SPADES:
                source = f"holding {len(view.table.rules.deck.of_suit(view.cards, SPADES))} spades"
            parts.append(f"{in_halves(each.length_tricks)} for {source}")
    deck, honours = view.table.rules.deck, [card for each in counts for card in each.honours]
    for king in (card for card in view.cards if deck.rank[card] == KING and card not in honours):
        is_bare = len(deck.of_suit(view.cards, deck.suit[king])) == 1
        parts.append(f"nothing for {show(king)} {'on its own' if is_bare else 'in so long a suit'}")
    if not (total := total_of(counts)):
        return "No card of yours counts as a trick."
    return f"The hand counts {in_halves(total)} trick{'s' * (total > 1)}: {listed(parts)}."


def _nil_danger(view: View, suit_tricks: tuple[float, ...]) -> str:
    """Return a sentence that names the suit most likely to bust the player's nil.

    A sentence on what makes this a hand for nil comes first.
    """
    if not any(suit_tricks):
        return ""
    deck, suit = view.table.rules.deck, SUITS[suit_tricks.index(max(suit_tricks))]
    held = " ".join(map(show, deck.of_suit(view.cards, suit)))
    return f"{_nil_merits(view)}Your main danger is in {SUIT_NAMES[suit]}s" + (
        f", with {held}." if held else "."
    )


def _nil_merits(view: View) -> str:
    """Return a sentence and a space on what suits this hand to a nil, or "" if nothing does."""
    deck, merits = view.table.rules.deck, []
    holdings = [cards for suit in SUITS if (cards := deck.of_suit(view.cards, suit))]
    high = [cards for cards in holdings if deck.rank[cards[0]] >= QUEEN]

    def is_a_side_suit(cards: Cards) -> bool:
        return deck.suit[cards[0]] != SPADES

    def ends_low(cards: Cards) -> bool:
        return deck.rank[cards[-1]] <= LOW_CARD

    if not high:
        merits.append("you have no card above a jack")
    elif all(len(cards) >= 3 and is_a_side_suit(cards) and ends_low(cards) for cards in high):
        merits.append("your high cards have low ones under them to duck with")
    elif all(map(ends_low, filter(is_a_side_suit, holdings))):
        merits.append("you have a low card in each side suit that you hold")
    if (partners := view.table.partners_bid(view.seat) or 0) >= STRONG_BID:
        merits.append(f"partner bid {partners}, so can cover you")
    return f"{', and '.join(merits)}. " if merits else ""


def _against_another(view: View, comparison: Comparison[Action]) -> str:
    """Return a clause on why the advised bid beats another, or "" if the odds hardly differ."""
    better, worse, _ = comparison
    assert isinstance(better.action, Bid) and isinstance(worse.action, Bid)
    ours, theirs = dict(better.figures), dict(worse.figures)
    table, seat = view.table, view.seat
    nil, contract = Goal(Rule.NIL_MADE, view.side, seat), Goal(Rule.CONTRACT_MADE, view.side)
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
        bags = ", with more bags" if table.bags_cost else ""
        loses = f"a bid of {other} would score less{bags}"
        return (
            f"{does(view, view.side, 'make')} that {how_often(made)}, and {loses}"
            if better.win is None
            else ""
        )
    if made - theirs[contract] < NOTICEABLE_ODDS:
        return ""
    sets = f"{how_often(1 - theirs[contract])}, against {1 - made:.0%}"
    return f"with a bid of {other}, {who(view, view.side)} would be set {sets}"
