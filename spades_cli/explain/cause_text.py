"""This module words why a move is best: what it gains, and the evidence for that.

Every sentence speaks to the player whose move it is.
"""

from spades_cli.coach.findings import Choice, Clue, ClueKind, Comparison, Reading
from spades_cli.explain.bidding_text import bags_to_penalty
from spades_cli.explain.names import action_text, bid_text
from spades_cli.explain.side_words import does, makes_its_bid, whom
from spades_cli.explain.technique_text import holder, owner
from spades_cli.game.actions import Action, Bid
from spades_cli.game.cards import SUIT_NAMES, show
from spades_cli.game.english import counted, listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.techniques.purposes import DUCKING, Aim, aim_of
from spades_cli.techniques.situation import Situation

NOTICEABLE_ODDS, NOTICEABLE_BAGS = 0.03, 0.25
"""The coach compares two moves' odds, or their bags, only if they differ by at least this much."""
NEAR_THE_PENALTY = 3  # bags
NEARLY_SAFE = 0.85  # the chance to make a contract

_AIMS = {
    Aim.CONTRACT: "to make your bid",
    Aim.SET: "to set {them}",
    Aim.MORE_TRICKS: "to take more tricks",
    Aim.FEWER_BAGS: "to avoid bags",
    Aim.THEIR_BAGS: "to give {them} bags",
    Aim.OWN_NIL: "to protect your nil",
    Aim.PARTNERS_NIL: "to protect partner's nil",
    Aim.THEIR_NIL: "to bust {nil} nil",
}


def aim_text(view: View, goal: Goal) -> str:
    """Return a phrase for the purpose of a move, such as "to set them"."""
    if aim_of(view, goal) == Aim.CONTRACT and view.table.on_nil(view.seat):
        return "to help partner make the bid"
    return _AIMS[aim_of(view, goal)].format(nil=nil_owner(view, goal), them=whom(view, goal.side))


def nil_owner(view: View, goal: Goal) -> str:
    """Return whose nil a goal is, such as "partner's", or "" if it is not a nil."""
    return "" if goal.seat is None else owner(view, goal.seat)


def need_text(view: View, goal: Goal, advised: Choice[Action]) -> str:
    """Return a clause on why a contract or bags matter now, or "" if there is nothing to say.

    An example is "they need 2 more tricks, with 3 left".
    """
    aim, now, us = aim_of(view, goal), Situation(view), view.side
    if aim in (Aim.CONTRACT, Aim.SET):
        need = counted(view.table.need(goal.side), "more trick")
        return f"{does(view, goal.side, 'need')} {need}, with {now.tricks_left} left"
    if aim not in DUCKING:
        return ""
    if near := penalty_text(view, goal):
        return near
    if now.need > now.tricks_left:
        return f"{does(view, us, 'are')} set already"
    if now.need <= 0:
        return f"{does(view, us, 'need')} no more tricks"
    chance = dict(advised.figures)[Goal(Rule.CONTRACT_MADE, view.side)]
    if chance >= NEARLY_SAFE:
        return f"{does(view, us, 'need')} {now.need} more, and should get there anyway"
    if chance <= 1 - NEARLY_SAFE:
        return "your own bid is as good as lost"
    return "the choice matters less to your own bid"


def own_nil_text(view: View, comparison: Comparison[Action]) -> str:
    """Return a clause on how a move bears on the player's own nil, if that is not its purpose."""
    better, worse, goal = comparison
    nil = Goal(Rule.NIL_MADE, view.side, view.seat)
    if goal == nil or not view.table.nil_alive(view.seat):
        return ""
    if dict(worse.figures)[nil] - dict(better.figures)[nil] < NOTICEABLE_ODDS:
        return f"your nil is as safe as with {action_text(view.table, worse.action)}"
    return "that is worth a little more risk to your nil"


def penalty_text(view: View, goal: Goal) -> str:
    """Return a clause such as "2 more bags would cost them 100 points", if that may soon happen."""
    table = view.table
    room = bags_to_penalty(table, goal.side) if goal.rule == Rule.BAGS else 0
    if not 0 < room <= max(Situation(view).spare, NEAR_THE_PENALTY):
        return ""
    cost = f"{whom(view, goal.side)} {table.rules.bag_penalty} points"
    return f"{counted(room, 'more bag')} would cost {cost}"


def how_often(chance: float) -> str:
    return f"{chance:.0%} of the time"


def figure_text(view: View, comparison: Comparison[Action]) -> str:
    """Return a clause that compares two moves' odds or bags, or "" if they hardly differ.

    An example is "they are set 40% of the time, against 25% with 5♥".
    """
    return _goal_figure(view, comparison) or _match_figure(view, comparison)


def _instead(view: View, worse: Choice[Action]) -> str:
    other = action_text(view.table, worse.action)
    return f"for a bid of {other}" if isinstance(worse.action, Bid) else f"with {other}"


def _match_figure(view: View, comparison: Comparison[Action]) -> str:
    better, worse, _ = comparison
    if better.win is None or worse.win is None or better.win - worse.win < NOTICEABLE_ODDS:
        return ""
    odds = f"{how_often(better.win)}, against {worse.win:.0%}"
    return f"you win the match {odds} {_instead(view, worse)}"


def _goal_figure(view: View, comparison: Comparison[Action]) -> str:
    better, worse, goal = comparison
    if not goal:
        return ""
    ours, theirs, instead = dict(better.figures), dict(worse.figures), _instead(view, worse)
    is_ours, is_bags = goal.side == view.side, goal.rule == Rule.BAGS
    gap = ours[goal] - theirs[goal] if is_ours != is_bags else theirs[goal] - ours[goal]
    if gap < (NOTICEABLE_BAGS if is_bags else NOTICEABLE_ODDS):
        return ""
    if is_bags:
        bags = f"{does(view, goal.side, 'take')} {ours[goal]:.1f} bags on average"
        return f"{bags}, against {theirs[goal]:.1f} {instead}"
    if goal.seat is None:
        what = makes_its_bid(view, goal.side) if is_ours else f"{does(view, goal.side, 'are')} set"
    else:
        what = f"{nil_owner(view, goal)} nil {'comes home' if is_ours else 'is bust'}"
    good, bad = (each[goal] if is_ours else 1 - each[goal] for each in (ours, theirs))
    return f"{what} {how_often(good)}, against {bad:.0%} {instead}"


def reading_text(view: View, reading: Reading) -> str:
    """Return a clause such as "East probably has A♠, since East bid 6 and West bid nil"."""
    has = "has" if reading.is_sure else "probably has"
    clues = listed(_clue_text(view, reading, clue) for clue in reading.clues)
    return f"{holder(view, reading.holder)} {has} {show(reading.card)}, since {clues}"


def _clue_text(view: View, reading: Reading, clue: Clue) -> str:
    name, table = holder(view, clue.seat), view.table
    match clue.kind:
        case ClueKind.BID:
            bid = table.bids[clue.seat] or 0
            only = "only " if clue.seat != reading.holder and not table.on_nil(clue.seat) else ""
            return f"{name} bid {only}{bid_text(table, bid)}"
        case ClueKind.VOID:
            return f"{name} is out of {SUIT_NAMES[table.rules.deck.suit[reading.card]]}s"
        case ClueKind.DID_NOT_BEAT:
            return f"{name} did not beat {show(clue.under)}"
        case ClueKind.NIL_WENT_LOW:
            return f"{name}, on nil, dropped only {show(clue.played)} under {show(clue.under)}"
        case ClueKind.WAS_PASSED:
            return "you passed it"
