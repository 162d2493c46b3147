"""The coach's findings in English. Nothing is worked out from what this writes."""

from collections import Counter

from spades_cli.coach.counting import is_honour
from spades_cli.coach.findings import Choice, Comparison, Fact, Grade, Point, Reason, Verdict
from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.cards import SUIT_NAMES, Card, Cards, show
from spades_cli.game.english import counted, listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View
from spades_cli.tutor.naming import action_text, whose

MARKS = {Grade.BLUNDER: "??", Grade.MISTAKE: "?", Grade.INACCURACY: "?!", Grade.GOOD: ""}
_GUARDS = ("with no guard", "with one guard", "with two guards", "with three guards")
_BLIND_ODDS = "a blind nil comes home about {figure:.0%} of the time"
_BLIND = {
    Point.BLIND_IS_BETTER: f"Bid blind nil: {_BLIND_ODDS}, but at {{score}} looking offers less.",
    Point.BLIND_IS_CLOSE: f"It is close: {_BLIND_ODDS}, and at {{score}} looking offers as much.",
    Point.LOOKING_IS_BETTER: f"Look: {_BLIND_ODDS}, and at {{score}} looking offers more.",
}
_CLAUSES = {
    Point.NIL_COMES_HOME: "it comes home {figure:.0%} of the time",
    Point.NIL_RISK: "the main risk is in {suit}s",
    Point.NO_LIKELY_TRICK: "no one card is a likely trick; together they bring about {figure:.1f}",
    Point.OTHER_TRICKS: "the rest of the hand brings about {figure:.1f}",
    Point.MARGIN: "bidding under that leaves a margin against a set",
    Point.PARTNER_CAN_THROW: "partner, on nil, is out of {suit}s and can throw a dangerous card",
    Point.PARTNER_MAY_TRUMP: "partner is out of {suit}s and may trump it",
    Point.BOSS: "no {suit} out against it is higher",
    Point.COVERS: "it covers {whose} nil",
    Point.HARD_TO_DUCK: "with {lower} out, it is hard for {whose} nil to duck",
    Point.EASY_TO_DUCK: "with {higher} out, {whose} nil can probably go under it",
    Point.LOW_LEAD: "it is a low lead, with {higher} out",
    Point.HIGH_LEAD: "it is a high lead, with {higher} out",
    Point.BEATS: "it beats {whose} {card}",
    Point.TRUMPS: "it trumps {whose} {card}",
    Point.WINS: "it wins the trick",
    Point.MAY_WIN: "it may hold the trick",
    Point.WINS_SO_OFTEN: "it wins the trick {figure:.0%} of the time",
    Point.WINS_AS_SURELY: "it wins the trick as surely as {card}",
    Point.WILL_BE_BEATEN: "it will probably be beaten",
    Point.TRICKS_NEEDED: "the contract still needs {tricks}",
    Point.LOSES_ON_NIL: "it loses to {whose} {card}, as a nil must",
    Point.LEAVES_NIL_ON_TOP: "it leaves {whose} {card} on top, against that player's nil",
    Point.DUCKS: "it ducks {whose} {card}",
    Point.CONTRACT_IS_MADE: "the contract is made already",
    Point.CANNOT_WIN: "nothing playable beats {whose} {card}",
    Point.KEEPS: "it keeps {card}",
    Point.KEEPS_COVER: "it keeps {card} to cover {whose} nil",
    Point.KEEPS_WINNER: "it keeps {card}, which wins a later trick {figure:.0%} of the time",
    Point.SHEDS: "it gets rid of a higher card than {card}",
    Point.FREES_DISCARDS: "it is the hand's last {suit}, which frees discards later",
    Point.FREES_TRUMPING: "it is the hand's last {suit}, so the next can be trumped",
}


def reason_text(view: View, reason: Reason[Action], you: Seat | None) -> str:
    table, first = view.table, reason.facts[0]
    move, *level = (action_text(table, each) for each in (reason.action, *reason.equals))
    if first.point in _BLIND:
        score, team = table.standing.score, view.seat.team
        at = f"{score[team]} to {score[team.other]}"
        return _BLIND[first.point].format(figure=first.figure, score=at)
    if first.point is Point.FORCED and level:
        return f"{listed([move, *level])} are as good as each other: no card ranks between them."
    if first.point is Point.FORCED:
        return f"{move} is the only legal move."
    verb = "Play" if isinstance(reason.action, Play) else "Bid"
    sentences = [f"{verb} {move}: {'; '.join(_clause(view, f, you) for f in reason.facts)}."]
    if reason.comparison:
        sentences.append(_evidence(view, reason.comparison, you))
        if not reason.comparison.sure:
            sentences.append("That gap is within the sampling error.")
    if level:
        names = f"Bidding {listed(level)}" if table.bidding else listed(level)
        hedge = "" if reason.exact else ", as far as the playouts can tell"
        sentences.append(f"{names} {'are' if level[1:] else 'is'} as good{hedge}.")
    return " ".join(sentences)


def _clause(view: View, fact: Fact, you: Seat | None) -> str:
    if fact.point is Point.LIKELY_TRICKS:
        verb = "are likely tricks" if fact.cards[1:] else "is a likely trick"
        return f"{_named(view, fact.cards)} {verb}"
    if fact.point is Point.DOUBTFUL_HONOUR:
        return f"{show(fact.cards[0])} {_guarding(view, fact.cards[0])} is not"
    suit, count = SUIT_NAMES.get(fact.suit, ""), int(fact.figure)
    return _CLAUSES[fact.point].format(
        card="".join(map(show, fact.cards)),
        whose="" if fact.seat is None else whose(fact.seat, you),
        suit=suit,
        figure=fact.figure,
        lower=counted(count, f"lower {suit}"),
        higher=counted(count, f"higher {suit}"),
        tricks=counted(count, "trick"),
    )


def _named(view: View, cards: Cards) -> str:
    """Honours by name. A lower card wins by length or by trumping, so any of its suit would do."""
    deck = view.table.rules.deck
    lower = Counter(deck.suit[card] for card in cards if not is_honour(deck, card))
    honours = [show(card) for card in cards if is_honour(deck, card)]
    return listed([*honours, *(counted(n, f"lower {SUIT_NAMES[s]}") for s, n in lower.items())])


def _guarding(view: View, card: Card) -> str:
    deck = view.table.rules.deck
    held = deck.of_suit(view.cards, deck.suit[card])
    if len(held) > len(_GUARDS):
        return "in a long suit"
    return _GUARDS[len(held) - 1] if card == held[0] else f"behind {show(held[0])}"


def _evidence(view: View, comparison: Comparison[Action], you: Seat | None) -> str:
    better, worse, goal, _ = comparison
    ours, theirs, seat = dict(better.figures), dict(worse.figures), view.seat
    other, bidding = action_text(view.table, worse.action), isinstance(worse.action, Bid)
    instead = f"for a bid of {other}" if bidding else f"after {other}"
    if round(100 * (better.win or 0)) > round(100 * (worse.win or 0)):
        return (
            f"The chance to win the match is {better.win:.0%}, against {worse.win:.0%} {instead}."
        )
    gain = better.points - worse.points
    ahead = f"{gain:.0f} points better" if gain >= 1.5 else "a little better"
    nil, contract = Goal(Rule.NIL_MADE, seat.team, seat), Goal(Rule.CONTRACT_MADE, seat.team)
    if bidding and nil in theirs:
        return f"That is {ahead} than nil, which would come home {theirs[nil]:.0%} of the time."
    if bidding and nil in ours:
        return f"That is {ahead} than a bid of {other}."
    if goal:
        bags = goal.rule == Rule.BAGS
        said = [f"{x[goal]:.1f}" if bags else f"{x[goal]:.0%}" for x in (ours, theirs)]
        # A higher bid can gain on the contract while making it less often.
        if said[0] != said[1] and (ours[goal] > theirs[goal]) == ((goal.team == seat.team) != bags):
            return f"{_claim(goal, said[0], you)}, against {said[1]} {instead}."
    if bidding and contract in ours:
        made = ours[contract]
        return f"The contract is made {made:.0%} of the time: {ahead} than a bid of {other}."
    return f"That is {ahead} than {other}."


def _claim(goal: Goal, figure: str, you: Seat | None) -> str:
    if goal.seat is not None:
        return f"{whose(goal.seat, you).capitalize()} nil survives {figure} of the time"
    ours = you is not None and goal.team == you.team
    team = goal.team.label if you is None else "We" if ours else "They"
    if goal.rule == Rule.BAGS:
        return f"{team} take {figure} bags on average"
    return f"{team} make {'our' if ours else 'their'} contract {figure} of the time"


def odds_by_label(choice: Choice[Action], you: Seat | None) -> dict[str, float]:
    odds = {_label(goal, you): figure for goal, figure in choice.figures if goal.rule != Rule.BAGS}
    return odds if choice.win is None else odds | {"Win match": choice.win}


def _label(goal: Goal, you: Seat | None) -> str:
    if goal.seat is not None:
        return f"{whose(goal.seat, you)} nil".capitalize()
    if you is None:
        return f"{goal.team.name} make"
    return "We make" if goal.team == you.team else "They make"


def cost_text(verdict: Verdict[Action]) -> str:
    if verdict.chance_lost is not None:
        return f"{verdict.chance_lost:.0%} of a match"
    return f"{verdict.loss:.0f} points"


def moment_text(hand: int, table: Table) -> str:
    return f"hand {hand}, " + ("bid" if table.bidding else f"trick {len(table.tricks) + 1}")
