"""This module puts the coach's findings into English."""

from spades_cli import engine
from spades_cli.coach.findings import LEAST_LOSS, Choice, Comparison, Grade, Reason, Verdict
from spades_cli.explain import bidding_text, technique_text
from spades_cli.explain.bid_advice import bid_advice, count_text
from spades_cli.explain.cause_text import (
    aim_text,
    figure_text,
    need_text,
    penalty_text,
    reading_text,
)
from spades_cli.explain.mechanism_text import MechanismText
from spades_cli.explain.names import action_text, whose
from spades_cli.explain.technique_pages import technique
from spades_cli.game.actions import Action, Bid, BlindBid, Decline, Look, Play
from spades_cli.game.cards import show
from spades_cli.game.english import counted, listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View
from spades_cli.techniques.bidding import count_your_tricks
from spades_cli.techniques.equal_cards import equals
from spades_cli.techniques.playbook import by_the_playbook
from spades_cli.techniques.projected_score import contract_wins, must_set
from spades_cli.techniques.purposes import Aim, aim_of
from spades_cli.techniques.technique import Tip, id_of

MARKS = {Grade.BLUNDER: "??", Grade.MISTAKE: "?", Grade.INACCURACY: "?!", Grade.GOOD: ""}
"""These are the marks that follow a move of each grade, as in chess notation."""


def verdict_text(view: View, verdict: Verdict[Action]) -> str:
    """Return the coach's comment on a move that was played, which says why the best move is best.

    If the move was a well-known error, such as trumping partner's winner, that is said too.
    """
    reason = verdict.reason
    if verdict.grade == Grade.GOOD and verdict.loss:
        return f"A little better: {reason_text(view, reason)}"
    is_explained = reason.comparison or reason.forced or view.face_down
    if verdict.grade == Grade.GOOD and isinstance(verdict.action, Bid):
        if reason.action == verdict.action:
            return reason_text(view, reason)
        made, best = (action_text(view.table, each) for each in (verdict.action, reason.action))
        return f"{count_text(view)} It is a close choice between {best} and {made}."
    if verdict.grade == Grade.GOOD and not is_explained:
        return "Little was at stake here."
    return reason_text(view, reason, slip_text(view, verdict))


def slip_text(view: View, verdict: Verdict[Action]) -> str:
    """Return a sentence that names a well-known error, such as "5♠ trumps partner's winner".

    Return "" if the move was no such error.
    """
    if verdict.slip is None:
        return ""
    slip = technique_text.slip_said(view, verdict.action, verdict.slip)
    return technique_text.capitalised(f"{slip}.")


def drawback_text(view: View, verdict: Verdict[Action]) -> str:
    """Return a sentence on what goes wrong after an error, without naming the better move."""
    comparison, mechanism = verdict.reason.comparison, verdict.reason.mechanism
    if not (comparison and verdict.loss) or view.face_down:
        return ""
    how = MechanismText(view, comparison, mechanism).drawback() if mechanism else ""
    if not how and (figure := figure_text(view, comparison)):
        how = f"with the best move, {figure}"
    return how and technique_text.capitalised(f"{how}.")


def remark_text(view: View, verdict: Verdict[Action]) -> str:
    """Return the coach's praise for a move just made, or its advice after an error."""
    name = verdict.technique
    if name and verdict.grade == Grade.GOOD:
        idea = "That is what the hand is worth." if name == id_of(count_your_tricks) else ""
        return f"Good. {idea or technique(name).brief}"
    fault = f"{action_text(view.table, verdict.action)} cost about {cost_text(verdict)}"
    if verdict.slip:
        fault = technique_text.slip_said(view, verdict.action, verdict.slip)
    return f"For next time: {fault}. {reason_text(view, verdict.reason)}"


def reason_text(view: View, reason: Reason[Action], slip: str = "") -> str:
    """Return the sentences that say why a move is best, spoken to the player whose move it is.

    They give the move, what it gains and how, and the match score if that matters. `slip` is an
    optional opening sentence that names the player's error.
    """
    move, *others = (action_text(view.table, each) for each in (reason.action, *reason.equals))
    if reason.forced and others:
        return f"{listed([move, *others])} are as good as each other: no card ranks between them."
    if reason.forced:
        return f"{move} is the only legal move."
    is_for_the_score = reason.by_the_score and view.table.bidding
    bid = reason.action
    after = view._replace(table=view.table.after_bid(bid.tricks)) if isinstance(bid, Bid) else view
    score = bidding_text.going_out_said(after) if is_for_the_score else ""
    if view.face_down:
        sentences = [score, *_blind_advice(view, reason)]
    elif isinstance(reason.action, Bid):
        sentences = [slip, *bid_advice(view, reason, score)]
    else:
        sentences = [slip, *_card_advice(view, reason), _decider_text(view, reason)]
    return technique_text.capitalised(" ".join(filter(None, sentences)))


def _card_advice(view: View, reason: Reason[Action]) -> list[str]:
    table, comparison, mechanism = view.table, reason.comparison, reason.mechanism
    move = f"{_verb(table, reason.action)} {action_text(table, reason.action)}"
    tip = reason.technique and Tip(reason.technique, reason.action)
    if not comparison:
        return (
            [technique_text.saying(view, tip)]
            if tip
            else [f"{move}.", _little_at_stake(view, reason)]
        )
    goal, text = comparison.decisive, mechanism and MechanismText(view, comparison, mechanism)
    how = text.how(odds_only=bool(tip)) if text and not text.is_obvious else ""
    gain = how or figure_text(view, comparison) or _points_text(view, comparison)
    if tip:
        helps = f"That helps {aim_text(view, goal)}: " if how and goal and goal.seat is None else ""
        penalty = penalty_text(view, goal) if goal else ""
        # The mechanism names the card that is really worth keeping.
        return [
            technique_text.saying(view, tip, says_what_to_keep=not how),
            f"{helps}{gain}.",
            penalty and f"{penalty}.",
        ]
    if not goal:
        takes_more = comparison.better.bags > comparison.worse.bags and reason.by_the_score
        why = ", for an extra trick: each scores a point, and that may decide the match"
        return [f"{move}{why * takes_more}.", f"{gain}."]
    if mechanism and not how:
        takes = mechanism.after_better > mechanism.after_worse
        is_own = table.would_be_winning(comparison.cards[0])
        if is_own or not takes:
            move = f"{'take' if takes else 'lose'} this trick with {show(comparison.cards[0])}"
    need = need_text(view, goal, comparison.better) if table.playing else ""
    rests_on = text.known_fact() if text else ""
    if reason.rests_on:
        rests_on = reading_text(view, reason.rests_on)
    opening = f"{move}, {aim_text(view, goal)}" + (f": {need}." if need else ".")
    return [opening, f"{gain}.", rests_on and f"{rests_on}."]


def _little_at_stake(view: View, reason: Reason[Action]) -> str:
    """Return a sentence that says little is at stake in this choice, and what else would do."""
    usual = by_the_playbook(view).action
    if usual not in equals(view, reason.action):
        return f"It is a close call with the usual {action_text(view.table, usual)}."
    if not reason.equals:
        return "Little is at stake here."
    return f"Little is at stake here: {action_text(view.table, reason.equals[0])} would do as well."


def _verb(table: Table, action: Action) -> str:
    if not isinstance(action, Play):
        return "pass"
    if not table.trick:
        return "lead"
    if table.rules.deck.suit[action.card] == table.led:
        return "play"
    return "trump with" if table.would_be_winning(action.card) else "throw"


def _decider_text(view: View, reason: Reason[Action]) -> str:
    """Return a sentence that says the match depends on making or setting a bid, or else "".

    It is given only if that bid is the reason for the advised card.
    """
    goal = reason.comparison.decisive if reason.comparison else None
    aim, table, us = goal and aim_of(view, goal), view.table, view.seat.team
    if aim == Aim.SET and must_set(table, us):
        return "If they make their bid, they win the match."
    if aim == Aim.CONTRACT and contract_wins(table, us):
        return "Making your bid can win the match."
    return ""


def _points_text(view: View, comparison: Comparison[Action]) -> str:
    better, worse, _ = comparison
    other = action_text(view.table, worse.action)
    gain = round(better.points - worse.points)
    if gain >= LEAST_LOSS[Grade.INACCURACY]:
        return f"that scores {gain} more points, on average, than {other}"
    return f"it is only a little better than {other}"


def _blind_advice(view: View, reason: Reason[Action]) -> list[str]:
    if reason.technique:
        advice = technique_text.saying(view, Tip(reason.technique, reason.action))
    elif isinstance(reason.action, Look | Decline):
        advice = "Look at your cards: an ordinary hand offers more."
    else:
        advice = f"Bid {action_text(view.table, reason.action)}: an ordinary hand offers less."
    close = "It is a close call." if reason.equals else ""
    return [advice, _blind_figure(view, reason.action), close]


def _blind_figure(view: View, action: Action) -> str:
    """Return a sentence on how often the blind bid that the player could make succeeds."""
    table = view.table
    if not table.offering:
        return f"A blind nil comes home {engine.blind_odds(table, action):.0%} of the time."
    bid = action if isinstance(action, BlindBid) else BlindBid(view.seat, table.rules.blind_bids[0])
    return f"A blind {bid.tricks} is made {engine.blind_odds(table, bid):.0%} of the time."


def odds_by_label(choice: Choice[Action], you: Seat | None) -> dict[str, float]:
    """Return a move's odds for each contract, nil and the match, under labels such as "We make"."""
    odds = {_label(goal, you): figure for goal, figure in choice.figures if goal.rule != Rule.BAGS}
    return odds if choice.win is None else odds | {"Win match": choice.win}


def _label(goal: Goal, you: Seat | None) -> str:
    if goal.seat is not None:
        return f"{whose(goal.seat, you)} nil".capitalize()
    if you is None:
        return f"{goal.team.name} make"
    return "We make" if goal.team == you.team else "They make"


def cost_text(verdict: Verdict[Action]) -> str:
    """Return what a move cost, in points or, where the match is at stake, in the chance to win."""
    if verdict.chance_lost is not None:
        return f"{verdict.chance_lost:.0%} of a match"
    return f"{verdict.loss:.0f} points"


def margin_text(net: float) -> str:
    """Return how a side came out of a hand, such as "12 points ahead"."""
    points = round(net)
    return (
        f"{counted(abs(points), 'point')} {'ahead' if points > 0 else 'behind'}"
        if points
        else "level"
    )


def moment_text(hand: int, table: Table) -> str:
    """Return when a decision came, such as "hand 2, trick 5" or "hand 2, bid"."""
    before_play = "pass" if table.passing else "bid"
    return f"hand {hand}, " + (f"trick {len(table.tricks) + 1}" if table.playing else before_play)
