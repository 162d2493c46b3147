"""This module puts the coach's findings into English."""

from spades_cli import engine
from spades_cli.coach.findings import Choice, Comparison, Grade, Reason, Verdict, Yield
from spades_cli.explain import bidding_text, technique_text
from spades_cli.explain.names import action_text, whose
from spades_cli.explain.technique_pages import technique
from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Decline, Look
from spades_cli.game.cards import SUIT_NAMES, show
from spades_cli.game.english import counted, listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, is_nil, near_end
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View
from spades_cli.techniques.bidding import count, count_your_tricks
from spades_cli.techniques.nil import nil_checklist
from spades_cli.techniques.technique import Tip, id_of

MARKS = {Grade.BLUNDER: "??", Grade.MISTAKE: "?", Grade.INACCURACY: "?!", Grade.GOOD: ""}
"""These are the marks that follow a move of each grade, as in chess notation."""
NOTICEABLE = 0.3
"""A suit is given as the reason for a bid only if it differs from its count by this many tricks."""


def verdict_text(view: View, verdict: Verdict[Action]) -> str:
    """Return the coach's words on a move: any slip that it was, and why the best move is best."""
    return reason_text(view, verdict.reason, slip_text(view, verdict))


def slip_text(view: View, verdict: Verdict[Action]) -> str:
    """Return a sentence that names the move's slip, or "" if it was not one."""
    if verdict.slip is None:
        return ""
    slip = technique_text.slip_said(view, verdict.action, verdict.slip)
    return technique_text.capitalised(f"{slip}.")


def remark_text(view: View, verdict: Verdict[Action]) -> str:
    """Return the coach's praise for a move just made, or its advice after an error."""
    name = verdict.technique
    if name and verdict.grade == Grade.GOOD:
        is_the_count = name == id_of(count_your_tricks)
        return f"Good. {'That is what the count gives.' if is_the_count else technique(name).brief}"
    fault = f"{action_text(view.table, verdict.action)} cost about {cost_text(verdict)}"
    if verdict.slip:
        fault = technique_text.slip_said(view, verdict.action, verdict.slip)
    return f"For next time: {fault}. {reason_text(view, verdict.reason)}"


def reason_text(view: View, reason: Reason[Action], slip: str = "") -> str:
    """Return the sentences that say why a move is best.

    They give the score if it decides, then `slip`, the technique or the exception to it, one
    figure, and any moves that are as good. "We" are the side of the view's seat.
    """
    move, *equals = (action_text(view.table, each) for each in (reason.action, *reason.equals))
    if reason.forced and equals:
        return f"{listed([move, *equals])} are as good as each other: no card ranks between them."
    if reason.forced:
        return f"{move} is the only legal move."
    sentences = [_score_text(view, reason) if reason.by_the_score else "", slip]
    if reason.technique:
        sentences.append(technique_text.saying(view, Tip(reason.technique, reason.action)))
    else:
        sentences.append(_exception(view, reason))
    if view.face_down:
        sentences.append(_blind_figure(view, reason.action))
    elif reason.comparison and not reason.hinge:  # A hinge comes with a figure of its own.
        sentences.append(_figure(view, reason.comparison))
    if equals and view.face_down:
        sentences.append("It is a close call.")
    elif equals:
        verb = "bidding " if isinstance(reason.action, Bid) else ""
        sentences.append(f"Here {verb}{listed(equals, 'or')} is as good.")
    return technique_text.capitalised(" ".join(filter(None, sentences)))


def _blind_figure(view: View, action: Action) -> str:
    """Return a sentence on how often the blind bid on offer succeeds."""
    table = view.table
    if not table.offering:
        return f"A blind nil comes home {engine.blind_odds(table, action):.0%} of the time."
    bid = action if isinstance(action, BlindBid) else BlindBid(view.seat, table.rules.blind_bids[0])
    return f"A blind {bid.tricks} is made {engine.blind_odds(table, bid):.0%} of the time."


def _score_text(view: View, reason: Reason[Action]) -> str:
    """Return a sentence on how the score bears on the move, or "" if there is nothing to say."""
    if said := bidding_text.going_out_said(view):
        return said
    ours, theirs = (view.table.standing.score[t] for t in (view.seat.team, view.seat.team.other))
    for_the_match = reason.exception_to and (view.table.bidding or _gives_up_points(reason))
    if not (for_the_match and near_end(view.table.rules, view.table.standing)):
        return ""
    standing = f"The score is {ours} to {theirs}, and {bidding_text.end_said(view)}"
    return f"{standing}, so play for the match rather than for points."


def _gives_up_points(reason: Reason[Action]) -> bool:
    return bool(
        reason.comparison and reason.comparison.better.points < reason.comparison.worse.points
    )


def _exception(view: View, reason: Reason[Action]) -> str:
    """Return the advice for a best move that no technique gives."""
    match reason.action:
        case BlindNil() | BlindBid():
            blind = action_text(view.table, reason.action)
            return f"This is an exception: bid {blind}, as an ordinary hand offers less."
        case Look() | Decline():
            return "This is an exception: look at your cards, as an ordinary hand offers more."
        case Bid(tricks=tricks):
            assert reason.brings
            return _other_bid(view, tricks, reason.brings, reason.by_the_score)
    assert reason.exception_to
    usual = technique(reason.exception_to).title
    verb = "pass" if view.table.passing else "play"
    opening = f'This is an exception to "{usual}": {verb} {action_text(view.table, reason.action)}'
    if not reason.comparison:
        return f"{opening}."
    if not (hinge := reason.hinge):
        return f"{opening}, {_aim(view, reason.comparison)}."
    who = technique_text.holder(view, hinge.holder)
    other = action_text(view.table, reason.comparison.worse.action)
    layout = f"has {show(hinge.card)}" if hinge.card else f"is out of {SUIT_NAMES[hinge.suit]}s"
    outcome = _outcome(view, hinge.goal, hinge.ours, hinge.theirs)
    return f"{opening}. If {who} {layout}, {outcome} with {other}."


def _aim(view: View, comparison: Comparison[Action]) -> str:
    """Return a phrase for what the better move plays for, such as "to set them"."""
    if (goal := comparison.decisive) is None:
        return "to take more tricks" if view.table.bids_itself else "to win the match"
    ours = goal.team == view.seat.team
    if goal.seat is not None:
        return f"to {'protect' if ours else 'bust'} {technique_text.owner(view, goal.seat)} nil"
    if goal.rule == Rule.BAGS:
        if not view.table.bags_cost:
            return "to take more tricks"
        return "to avoid bags" if ours else "to give them bags"
    return "to make your contract" if ours else "to set them"


def _other_bid(view: View, bid: int, brings: Yield, by_the_score: bool) -> str:
    """Return the advice for a bid that is not the playbook's, with the reason for it."""
    suit = f"{SUIT_NAMES[brings.suit]}s"
    counted = count(view).tricks
    if is_nil(view.table.rules, bid):
        risk = f" Its main danger is in {suit}." if brings.tricks else ""
        return f"This is an exception: bid nil, though the checklist does not allow it.{risk}"
    more = bid > counted
    gap = brings.tricks - brings.counted
    is_the_count = bid == max(counted, 1)
    if is_the_count and nil_checklist(view):
        why = "the nil is too risky, though it passes the checklist"
    elif is_the_count:
        why = "keep to it"
    elif (gap if more else -gap) >= NOTICEABLE:
        why = f"the {suit} win about {brings.tricks:.1f} tricks, but count {brings.counted:.1f}"
    elif by_the_score:
        why = "the score calls for " + ("a risk" if more else "safety")
    elif more:
        why = "one more is worth its risk"
    else:
        why = "the last of those is too doubtful to risk a set"
    return f"{bidding_text.count_said(view)} But this hand is an exception: {why}. Bid {bid}."


def _outcome(view: View, goal: Goal, ours: float, theirs: float) -> str:
    """Return a clause such as "we make our bid 81% of the time, against 55%".

    `ours` is the goal's figure after the advised move, and `theirs` is its figure after the other.
    """
    own = goal.team == view.seat.team
    if goal.rule == Rule.BAGS:
        return f"{'we' if own else 'they'} take {ours:.1f} bags on average, against {theirs:.1f}"
    if goal.seat is not None:
        what = f"{technique_text.owner(view, goal.seat)} nil {'comes home' if own else 'is bust'}"
    else:
        what = "we make our bid" if own else "they are set"
    if not own:
        ours, theirs = 1 - ours, 1 - theirs
    return f"{what} {ours:.0%} of the time, against {theirs:.0%}"


def _figure(view: View, comparison: Comparison[Action]) -> str:
    """Return a sentence with the figure that best shows why a move is better, or else ""."""
    better, worse, goal = comparison
    ours, theirs = dict(better.figures), dict(worse.figures)
    seat = view.seat
    other = action_text(view.table, worse.action)
    instead = f"for a bid of {other}" if isinstance(worse.action, Bid) else f"with {other}"
    if (better.win or 0) - (worse.win or 0) >= 0.02:
        return f"We win the match {better.win:.0%} of the time, against {worse.win:.0%} {instead}."
    nil = Goal(Rule.NIL_MADE, seat.team, seat)
    if (nil in ours) != (nil in theirs):
        tense = "comes" if nil in ours else "would come"
        return f"A nil {tense} home {(ours | theirs)[nil]:.0%} of the time."
    if goal:
        bags = goal.rule == Rule.BAGS
        more_is_better = goal.team != seat.team if bags else goal.team == seat.team
        gap = ours[goal] - theirs[goal] if more_is_better else theirs[goal] - ours[goal]
        # A higher bid can gain on the contract while making it less often.
        if gap >= (0.1 if bags else 0.01):
            return f"{_outcome(view, goal, ours[goal], theirs[goal])} {instead}."
    gain = round(better.points - worse.points)
    return f"That scores {gain} more points, on average, than {other}." if gain > 1 else ""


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
