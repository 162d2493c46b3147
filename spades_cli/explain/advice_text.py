"""This module puts the coach's findings into English."""

from spades_cli.coach.findings import Choice, Grade, Reason, Verdict, grade_of
from spades_cli.explain import bidding_text, technique_text
from spades_cli.explain.bid_advice import bid_advice, count_text
from spades_cli.explain.card_advice import card_advice
from spades_cli.explain.cause_text import figure_text, how_often
from spades_cli.explain.mechanism_text import MechanismText
from spades_cli.explain.names import Names, action_text, whose
from spades_cli.explain.technique_pages import technique
from spades_cli.game.actions import Action, Bid, BlindBid, Decline, Look
from spades_cli.game.english import counted, listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View
from spades_cli.techniques.bidding import count_your_tricks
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
        sentences = [slip, *card_advice(view, reason)]
    return technique_text.capitalised(" ".join(filter(None, sentences)))


def _blind_advice(view: View, reason: Reason[Action]) -> list[str]:
    if reason.technique:
        advice = technique_text.saying(view, Tip(reason.technique, reason.action))
    elif isinstance(reason.action, Look | Decline):
        advice = "Look at your cards: an ordinary hand offers more."
    else:
        advice = f"Bid {action_text(view.table, reason.action)}: an ordinary hand offers less."
    # The moves are named because this may follow a verdict on another, which was far from close.
    moves = (
        "looking" if isinstance(move, Look | Decline) else action_text(view.table, move)
        for move in (reason.action, *reason.equals)
    )
    close = f"It is a close call between {listed(moves)}." if reason.equals else ""
    return [advice, _blind_figure(view, reason.blind) if reason.blind else "", close]


def _blind_figure(view: View, blind: Choice[Action]) -> str:
    """Return a sentence on how often the blind bid that the player could make succeeds."""
    odds = dict(blind.figures)
    if isinstance(bid := blind.action, BlindBid):
        return (
            f"A blind {bid.tricks} is made {how_often(odds[Goal(Rule.CONTRACT_MADE, view.side)])}."
        )
    return f"A blind nil comes home {how_often(odds[Goal(Rule.NIL_MADE, view.side, view.seat)])}."


def odds_by_label(choice: Choice[Action], you: Seat | None) -> dict[str, float]:
    """Return a move's odds for each contract, nil and the match, under labels such as "We make"."""
    odds = {_label(goal, you): figure for goal, figure in choice.figures if goal.rule != Rule.BAGS}
    return odds if choice.win is None else odds | {"Win match": choice.win}


def _label(goal: Goal, you: Seat | None) -> str:
    if goal.seat is not None:
        return f"{whose(goal.seat, you)} nil".capitalize()
    if not goal.side.is_team:
        return Names(you).does(goal.side, "make")
    if you is None:
        return f"{goal.side.name} make"
    return "We make" if you in goal.side.seats else "They make"


def cost_text(verdict: Verdict[Action]) -> str:
    """Return what a move cost, in points or, where the match is at stake, in the chance to win."""
    if verdict.chance_lost is not None:
        return f"{verdict.chance_lost:.0%} of a match"
    points = round(verdict.loss)
    # Rounding up must not give an inaccuracy the cost of a mistake.
    return counted(points if grade_of(points) == verdict.grade else points - 1, "point")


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
