"""This module words the coach's advice on a card or a pass: the move, what it gains, and how."""

from spades_cli.coach.findings import LEAST_LOSS, Comparison, Grade, Reason
from spades_cli.explain import technique_text
from spades_cli.explain.cause_text import (
    aim_text,
    figure_text,
    need_text,
    own_nil_text,
    penalty_text,
    reading_text,
)
from spades_cli.explain.link_text import known_fact_text
from spades_cli.explain.mechanism_text import MechanismText
from spades_cli.explain.names import action_text
from spades_cli.explain.side_words import makes_its_bid
from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import show
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Table, View
from spades_cli.techniques.equal_cards import equals
from spades_cli.techniques.playbook import by_the_playbook
from spades_cli.techniques.projected_score import contract_wins
from spades_cli.techniques.purposes import DUCKING, Aim, aim_of
from spades_cli.techniques.technique import Tip


def card_advice(view: View, reason: Reason[Action]) -> list[str]:
    """Return the sentences of advice on a card or a pass. Some may be empty."""
    comparison, mechanism = reason.comparison, reason.mechanism
    tip = Tip(reason.technique, reason.action) if reason.technique else None
    if not comparison and tip:
        return [technique_text.saying(view, tip)]
    if not comparison:
        return [f"{_move(view, reason.action)}.", _little_at_stake(view, reason)]
    text = MechanismText(view, comparison, mechanism) if mechanism else None
    how = text.how(odds_only=bool(tip)) if text and not text.is_obvious else ""
    gain = how or figure_text(view, comparison) or _points_text(view, comparison)
    goal = comparison.decisive
    if tip:
        helps = f"That helps {aim_text(view, goal)}: " if how and goal and goal.seat is None else ""
        # A mechanism names the card that is really worth keeping.
        opening = technique_text.saying(view, tip, says_what_to_keep=not how)
        gain, support = helps + gain, penalty_text(view, goal) if goal else ""
    else:
        opening = _opening(view, reason, comparison, bool(text and text.is_obvious))
        support = known_fact_text(text.events, text.mechanism) if text else ""
        support = reading_text(view, reason.rests_on) if reason.rests_on else support
    support = own_nil_text(view, comparison) or support
    return [opening, f"{gain}.", support and f"{support}.", _decider_text(view, reason)]


def _opening(
    view: View, reason: Reason[Action], comparison: Comparison[Action], decides_the_trick: bool
) -> str:
    """Return a sentence that gives the move and what it is for, when no technique explains it."""
    better, worse, goal = comparison
    move = _move(view, reason.action)
    if not goal and reason.by_the_score and better.bags > worse.bags:
        return f"{move}, for an extra trick: each scores a point, and that may decide the match."
    if not goal:
        return f"{move}."
    if decides_the_trick and aim_of(view, goal) in DUCKING:
        move = f"lose this trick with {show(comparison.cards[0])}"
    elif decides_the_trick and view.table.would_be_winning(comparison.cards[0]):
        move = f"take this trick with {show(comparison.cards[0])}"
    need = need_text(view, goal, better) if view.table.playing else ""
    return f"{move}, {aim_text(view, goal)}" + (f": {need}." if need else ".")


def _move(view: View, action: Action) -> str:
    return f"{_verb(view.table, action)} {action_text(view.table, action)}"


def _little_at_stake(view: View, reason: Reason[Action]) -> str:
    """Return a sentence that says little is at stake in this choice."""
    usual = by_the_playbook(view).action
    if usual not in equals(view, reason.action):
        return f"It is a close call with the usual {action_text(view.table, usual)}."
    if any(map(view.table.nil_alive, SEATS)):  # Against other cards, the habit would matter.
        return "As the cards seem to lie, little is at stake here."
    return "Little is at stake here."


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
    aim, table, us = goal and aim_of(view, goal), view.table, view.side
    if goal and aim == Aim.SET and contract_wins(table, goal.side):
        return f"If {makes_its_bid(view, goal.side)}, they win the match."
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
