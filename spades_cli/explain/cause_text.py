"""This module words why a move is best: what it gains, how, and the evidence for that.

Every sentence speaks to the player whose move it is.
"""

from spades_cli.coach.findings import Clue, ClueKind, Comparison, Happening, Mechanism, Reading
from spades_cli.explain.bidding_text import bags_to_penalty
from spades_cli.explain.names import action_text, bid_text
from spades_cli.explain.technique_text import holder, owner
from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.cards import SPADES, SUIT_NAMES, Card, show
from spades_cli.game.english import counted, listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.techniques.purposes import DUCKING, Aim, Way, aim_of

NOTICEABLE_ODDS, NOTICEABLE_BAGS = 0.03, 0.25
"""The coach compares two moves' odds, or their bags, only if they differ by at least this much."""
NEAR_THE_PENALTY = 3  # bags
NEARLY_NEVER, NEARLY_ALWAYS = 0.015, 0.985

_AIMS = {
    Aim.CONTRACT: "to make your bid",
    Aim.SET: "to set them",
    Aim.MORE_TRICKS: "to take more tricks",
    Aim.FEWER_BAGS: "to avoid bags",
    Aim.THEIR_BAGS: "to give them bags",
    Aim.OWN_NIL: "to protect your nil",
    Aim.PARTNERS_NIL: "to protect partner's nil",
    Aim.THEIR_NIL: "to bust {nil} nil",
}
_HAPPENINGS = {
    Way.THIS_TRICK: "your side takes this trick",
    Way.PARTNERS_TRICK: "partner's card takes this trick",
    Way.PLAYED_CARD: "{card} wins a trick",
    Way.KEPT_CARD: "your {card} wins a later trick",
    Way.YOU_TRUMP: "you trump a {suit} later",
    Way.PARTNER_TRUMPS: "partner trumps a {suit}",
    Way.THEY_TRUMP: "they trump a {suit}",
    Way.THEIR_CARD: "they win a trick with {card}",
    Way.SUIT: "your side wins a trick with a {suit}",
    Way.BUST_NOW: "{nil} nil takes this trick",
    Way.BUST_IN_SUIT: "{nil} nil is bust later in {suit}s",
    Way.BUST_BY_CARD: "your {card} gets under {nil} nil later",
    Way.FREE_THROW: "{nil} nil is out of the suit and gets a free throw",
    Way.KEEPS_LEAD: "you win the lead, and so choose the suit that the nil must face next,",
    Way.COVER: "your {card} is there to cover partner later",
}


def aim_text(view: View, goal: Goal) -> str:
    """Return a phrase for the purpose of a move, such as "to set them"."""
    return _AIMS[aim_of(view, goal)].format(nil=_nil_owner(view, goal))


def _nil_owner(view: View, goal: Goal) -> str:
    return "" if goal.seat is None else owner(view, goal.seat)


def need_text(view: View, goal: Goal) -> str:
    """Return a clause on why a contract or bags matter now, or "" if there is nothing to say.

    An example is "they need 2 more tricks, with 3 left".
    """
    table, us, aim = view.table, view.seat.team, aim_of(view, goal)
    ours, theirs, left = table.need(us), table.need(us.other), table.tricks_left
    if aim in (Aim.CONTRACT, Aim.SET):
        side, need = ("your side needs", ours) if aim == Aim.CONTRACT else ("they need", theirs)
        return f"{side} {counted(need, 'more trick')}, with {left} left"
    if aim not in DUCKING:
        return ""
    spare = left - max(ours, 0) - max(theirs, 0)
    if 0 < (room := bags_to_penalty(table, goal.team)) <= max(spare, NEAR_THE_PENALTY):
        side = "you" if goal.team == us else "them"
        return f"{counted(room, 'more bag')} would cost {side} {table.rules.bag_penalty} points"
    if ours <= 0:
        return "your side needs no more tricks"
    if ours > left:
        return "your side is set already"
    return f"{spare} tricks are spare, beyond what both sides need" if spare >= 2 else ""


def mechanism_text(view: View, comparison: Comparison[Action], mechanism: Mechanism) -> str:
    """Return a clause on why one card is better, such as "if you keep K♥, it wins a trick later".

    The clause usually includes the odds. It is "" if it would state the obvious, such as that the
    card wins this trick.
    """
    (way, subject), after_better, after_worse = mechanism
    better, worse, goal = comparison
    assert goal and isinstance(better.action, Play) and isinstance(worse.action, Play)
    other = show(worse.action.card)
    if way == Way.THIS_TRICK and abs(after_better - after_worse) >= NEARLY_ALWAYS:
        return ""
    is_ducking, move = aim_of(view, goal) in DUCKING, show(better.action.card)
    if way == Way.PLAYED_CARD:
        return _now_or_later(move, after_better, after_worse, is_ducking)
    if way == Way.KEPT_CARD and subject == worse.action.card:
        return _now_or_later(other, after_worse, after_better, is_ducking)
    if way == Way.PARTNERS_TRICK:
        anyway = f"partner's card takes this trick without help {how_often(max(mechanism[1:]))}"
        if after_better > after_worse:
            return f"{anyway}, so {other} is better kept for another"
        return f"{anyway}, so {move} can go without winning an extra one"
    if way == Way.SUIT:
        tricks = f"{after_better:.1f} tricks in {SUIT_NAMES[subject]}s"
        return f"by keeping {other}, your side takes {tricks}, against {after_worse:.1f}"
    happens = happening_text(view, goal, mechanism.happening)
    if subject in (better.action.card, worse.action.card):
        does = happens.removeprefix(f"your {show(subject)} ")
        return f"if you keep {show(subject)}, it {does} {how_often(max(mechanism[1:]))}"
    if way == Way.BUST_NOW and after_worse >= NEARLY_ALWAYS:
        return f"with {other}, {happens}"
    odds = f"{happens} {how_often(after_better)}, against {after_worse:.0%}"
    if link := _link(view, goal, mechanism.happening, better.action.card, worse.action.card):
        return f"{link}, so {odds} {'otherwise' if other in link else f'with {other}'}"
    if after_better < after_worse:
        return f"with {other}, {happens} {how_often(after_worse)}, against {after_better:.0%}"
    return f"{odds} with {other}"


def _link(view: View, goal: Goal, happening: Happening, better: Card, worse: Card) -> str:
    """Return a clause that links the choice of card to a later event in the hand.

    An example is "a spade lead draws their trumps". Return "" if the link needs no explaining.
    """
    way, subject = happening
    suit = SUIT_NAMES.get(subject, "")
    match way:
        case Way.THEY_TRUMP if view.table.rules.deck.suit[better] == SPADES:
            return "a spade lead draws their trumps"
        case Way.YOU_TRUMP:
            return f"you run out of {suit}s sooner"
        case Way.KEPT_CARD:
            return (
                f"you leave {SUIT_NAMES[view.table.rules.deck.suit[worse]]}s for the others to lead"
            )
        case Way.THEIR_CARD:
            return f"{show(worse)} is kept to catch an honour"
        case Way.BUST_IN_SUIT if goal.seat == view.seat:
            return f"your {suit}s are then safer"
        case Way.BUST_IN_SUIT:
            use = "cover" if goal.team == view.seat.team else "attack"
            return f"{show(worse)} is kept to {use} with"
    return ""


def _now_or_later(card: str, now: float, kept: float, is_ducking: bool) -> str:
    """Return a clause on a card's chance to win if it is played now, and if it is kept."""
    trick = "an unwanted trick" if is_ducking else "a trick"
    if now < NEARLY_NEVER:
        return f"if you keep {card}, it wins {trick} later {how_often(kept)}"
    here, later = how_often(now), how_often(kept)
    if is_ducking and kept < now:
        return f"played now, {card} wins {trick} {here}, but later it can often lose one instead"
    if kept > now:
        return f"played now, {card} wins only {here}, but kept back it wins {trick} {later}"
    later = f"wins only {later}" if kept >= NEARLY_NEVER else "hardly ever wins"
    return f"played now, {card} wins {here}, but kept back it {later}"


def happening_text(view: View, goal: Goal, happening: Happening) -> str:
    """Return a clause for something that can happen in the play, such as "they trump a heart"."""
    way, subject = happening
    sentence = _HAPPENINGS[way]
    if way == Way.BUST_BY_CARD and goal.seat == view.seat:
        sentence = "your {card} is forced to win a later trick"
    is_card = subject in view.table.rules.deck.suit
    card, suit = (show(subject), "") if is_card else ("", SUIT_NAMES.get(subject, ""))
    return sentence.format(card=card, suit=suit, nil=_nil_owner(view, goal))


def how_often(chance: float) -> str:
    return f"{chance:.0%} of the time"


def figure_text(view: View, comparison: Comparison[Action]) -> str:
    """Return a clause that compares two moves' odds or bags, or "" if they hardly differ.

    An example is "they are set 40% of the time, against 25% with 5♥".
    """
    better, worse, goal = comparison
    ours, theirs = dict(better.figures), dict(worse.figures)
    other = action_text(view.table, worse.action)
    instead = f"for a bid of {other}" if isinstance(worse.action, Bid) else f"with {other}"
    if better.win and worse.win is not None and better.win - worse.win >= NOTICEABLE_ODDS:
        return f"you win the match {how_often(better.win)}, against {worse.win:.0%} {instead}"
    if not goal:
        return ""
    is_ours, is_bags = goal.team == view.seat.team, goal.rule == Rule.BAGS
    gap = ours[goal] - theirs[goal] if is_ours != is_bags else theirs[goal] - ours[goal]
    if gap < (NOTICEABLE_BAGS if is_bags else NOTICEABLE_ODDS):
        return ""
    if is_bags:
        bags = f"{'your side takes' if is_ours else 'they take'} {ours[goal]:.1f} bags on average"
        return f"{bags}, against {theirs[goal]:.1f} {instead}"
    if goal.seat is None:
        what = "your side makes its bid" if is_ours else "they are set"
    else:
        what = f"{_nil_owner(view, goal)} nil {'comes home' if is_ours else 'is bust'}"
    good, bad = (each[goal] if is_ours else 1 - each[goal] for each in (ours, theirs))
    return f"{what} {how_often(good)}, against {bad:.0%} {instead}"


def known_fact_text(view: View, mechanism: Mechanism) -> str:
    """Return a clause such as "West is out of hearts" if that supports the advice, or else ""."""
    way, suit = mechanism.happening
    table, me = view.table, view.seat
    if way in (Way.PLAYED_CARD, Way.KEPT_CARD):
        suit, way = table.rules.deck.suit[suit], Way.THEY_TRUMP
    seats = {Way.THEY_TRUMP: me.team.other.seats, Way.PARTNER_TRUMPS: (me.partner,)}.get(way, ())
    voids = table.voids()
    out = [holder(view, s) for s in seats if suit in voids[s] and SPADES not in voids[s]]
    if not out or not table.rules.deck.of_suit(view.unseen, SPADES):
        return ""
    return f"{listed(out)} {'is' if len(out) == 1 else 'are'} out of {SUIT_NAMES[suit]}s"


def reading_text(view: View, reading: Reading) -> str:
    """Return a clause such as "East probably has A♠, since East bid 6 and West bid nil"."""
    has = "has" if reading.is_sure else "probably has"
    clues = listed(_clue_text(view, reading, clue) for clue in reading.clues)
    return f"{holder(view, reading.holder)} {has} {show(reading.card)}, since {clues}"


def _clue_text(view: View, reading: Reading, clue: Clue) -> str:
    who, table = holder(view, clue.seat), view.table
    match clue.kind:
        case ClueKind.BID:
            bid = table.bids[clue.seat] or 0
            only = "only " if clue.seat != reading.holder and not table.on_nil(clue.seat) else ""
            return f"{who} bid {only}{bid_text(table, bid)}"
        case ClueKind.VOID:
            return f"{who} is out of {SUIT_NAMES[table.rules.deck.suit[reading.card]]}s"
        case ClueKind.DID_NOT_BEAT:
            return f"{who} did not beat {show(clue.under)}"
        case ClueKind.NIL_WENT_LOW:
            return f"{who}, on nil, dropped only {show(clue.played)} under {show(clue.under)}"
        case ClueKind.WAS_PASSED:
            return "you passed it"
