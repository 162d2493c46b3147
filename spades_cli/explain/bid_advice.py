"""The coach's advice on a bid gives the bid first, and then counts the hand's tricks by suit."""

from math import ceil

from spades_cli.coach.findings import Comparison, Reason
from spades_cli.explain.cause_text import NOTICEABLE_ODDS, figure_text, how_often
from spades_cli.explain.names import action_text
from spades_cli.game.actions import Action, Bid
from spades_cli.game.cards import SPADES, SUIT_NAMES, SUITS, show
from spades_cli.game.english import counted, listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, is_nil
from spades_cli.game.table import View
from spades_cli.techniques.bidding import count, read_the_table
from spades_cli.techniques.technique import id_of


def bid_advice(view: View, reason: Reason[Action], score: str) -> list[str]:
    """Return the sentences of advice on a bid. `score` says how the score bears on it, or is ""."""
    bid, table = reason.action, view.table
    assert isinstance(bid, Bid)
    describe = _nil_danger if is_nil(table.rules, bid.tricks) else _count
    why = _against_another(view, reason.comparison) if reason.comparison else ""
    if reason.equals and not why:
        both = listed(action_text(table, each) for each in (bid, reason.equals[0]))
        why = f"it is a close choice between {both}"
    others = _other_bids(view, bid) if reason.technique == id_of(read_the_table) else ""
    return [
        f"Bid {action_text(table, bid)}.",
        describe(view, reason.suit_tricks),
        score or others,
        why and f"{why}.",
    ]


def _other_bids(view: View, bid: Bid) -> str:
    total = sum(each or 0 for each in view.table.bids)
    room = "scarce" if bid.tricks < count(view).tricks else "plentiful"
    return f"The others have bid {total}, so tricks are {room}."


def in_halves(tricks: float) -> str:
    """Return a number of tricks to the nearest half, such as "2½"."""
    whole, half = divmod(round(2 * tricks), 2)
    return f"{whole or ''}½" if half else str(whole)


def _count(view: View, suit_tricks: tuple[float, ...]) -> str:
    parts, total = [], 0.0
    for suit, tricks in zip(SUITS, suit_tricks, strict=False):
        held, tricks = view.table.rules.deck.of_suit(view.cards, suit), round(2 * tricks) / 2
        if tricks and held:
            cards = " ".join(map(show, held[: ceil(tricks)]))
            if suit == SPADES and len(held) > ceil(tricks):
                cards = f"your {counted(len(held), 'spade')}"
            parts.append(f"{in_halves(tricks)} for {cards}")
            total += tricks
    if not parts:
        return "No card of yours is likely to win a trick." if suit_tricks else ""
    tricks_in_all = f"{in_halves(total)} {'tricks' if total > 1 else 'trick'}"
    return f"The hand is worth about {tricks_in_all}: {listed(parts)}."


def _nil_danger(view: View, suit_tricks: tuple[float, ...]) -> str:
    if not any(suit_tricks):
        return ""
    suit = SUITS[suit_tricks.index(max(suit_tricks))]
    held = " ".join(map(show, view.table.rules.deck.of_suit(view.cards, suit)))
    return f"Your main danger is in {SUIT_NAMES[suit]}s" + (f", with {held}." if held else ".")


def _against_another(view: View, comparison: Comparison[Action]) -> str:
    """Return a clause on what is wrong with another bid, or "" if no figure shows it."""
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
