"""This module gives the networks' value for each move, without any simulation."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import erfc, exp, hypot, pi, sqrt
from typing import NamedTuple

import numpy as np

from spades_cli.engine.bid_inputs import CallBatch, CallTurn, call_batch
from spades_cli.engine.conversion import batch_at, cards_of
from spades_cli.engine.features import card_features, inputs_of
from spades_cli.engine.gain import Gain
from spades_cli.engine.margins import margins_at
from spades_cli.engine.network import network_for
from spades_cli.engine.policy import call_scores, card_scores
from spades_cli.engine.simulator import Array, CardChoices, TableBatch, list_cards
from spades_cli.engine.styles import Style, usual_habits
from spades_cli.engine.values import (
    CALL_UNIT,
    CARD_UNIT,
    Values,
    call_values,
    card_values,
    error_inputs,
    log_errors,
    widened,
)
from spades_cli.game.actions import Action, Pass, Play
from spades_cli.game.cards import Cards
from spades_cli.game.table import View

PASSES_OFFERED = 6
RIVALS = 3
"""Only this many of the next best moves are taken to have any chance of being the best."""


class Prior(NamedTuple):
    """A prior is the networks' estimate of one move's worth, in points, before any simulation."""

    action: Action
    points: float
    """This is the move's worth less that of the move which the network values most."""
    error: float
    """This is the standard error of the move's worth."""
    spread: float
    """This says how much the move's worth varies with the lie of the unseen cards."""
    sound: bool = True
    """This is false for a bid that the hand cannot make, or that is below its certain tricks."""

    def gain_over(self, other: "Prior") -> Gain:
        """Return the points by which the networks expect this move to beat another."""
        return Gain(self.points - other.points, hypot(self.error, other.error))


class ValuedMoves(NamedTuple):
    """These are a position's moves, with what a network gives for them in its own units."""

    actions: list[Action]
    sound: list[bool]
    values: Values
    unit: float
    """A value of 1 is this many points."""
    network: str
    error_inputs: Array


@lru_cache(maxsize=8)  # The choice of moves to search, and then the search, both ask.
def ranked_priors(view: View) -> tuple[Prior, ...]:
    """Return the networks' estimate of each move, best first, but with unsound bids last.

    Of equivalent cards, such as the 8 and 7 of a suit, only the lowest is listed. When cards are to
    be passed, only a few good passes are listed.
    """
    actions, sound, values, unit, network, inputs = valued_moves(view)
    net = network_for(view.table.form)
    logs = log_errors(net, network, inputs), values.log_spread
    figures = unit * np.vstack([widened(net, values.score - values.score.max()), np.exp(logs)])
    priors = list(map(Prior, actions, *figures.tolist(), sound))
    priors.sort(key=lambda each: (not each.sound, -each.points))
    return tuple(priors[: PASSES_OFFERED if view.table.passing else None])


def priors_of(view: View, actions: Collection[Action]) -> list[Prior]:
    """Return the networks' estimate of each of these moves, in the order of `ranked_priors`.

    A move that the networks did not think of is taken to be as bad as their least favourite.
    """
    liked = ranked_priors(view)
    known = {each.action: each for each in liked if each.action in actions}
    unknown = {each: liked[-1]._replace(action=each) for each in actions if each not in known}
    return list((known | unknown).values())


def expected_regret(priors: Sequence[Prior]) -> float:
    """Return about how many points the first of these moves loses by the networks' errors.

    That is what a perfect search would gain, on average. Each rival is taken by itself.
    """
    best, *others = priors
    regret = 0.0
    for rival in (each for each in others[:RIVALS] if each.sound):
        lead, error = best.gain_over(rival)
        z = lead / error
        regret += error * (exp(-z * z / 2) / sqrt(2 * pi) - z * erfc(z / sqrt(2)) / 2)
    return regret


def valued_moves(view: View) -> ValuedMoves:
    """Return the legal moves, and what the network for bids or for cards makes of them."""
    table = view.table
    form = table.form
    net = network_for(form)
    if table.bidding:
        seen, legal, is_sound = _call_batch_at(view)
        calls = np.flatnonzero(legal)
        actions = list(map(CallTurn(table, view.face_down).action, calls.tolist()))
        values = Values(*(each[calls, 0] for each in call_values(net, seen)))
        sound, unit, network = is_sound[calls, 0].tolist(), float(CALL_UNIT), "bid"
    else:
        actions, tables, choices = _card_moves(view, Style.NETWORK)
        values = card_values(net, inputs_of(tables), card_features(tables, choices), choices)
        unit = CARD_UNIT * float(margins_at(table).unit[form.sides.index(view.side)])
        sound, network = [True] * len(actions), "play"
    unlike = 1 - float(usual_habits(form, table.levels).network_share.mean())
    inputs = error_inputs(values, table.tricks_left / form.tricks, unlike)
    return ValuedMoves(actions, sound, values, unit, network, inputs)


def club_move(view: View) -> Action:
    """Return the move that the network expects of an ordinary club player.

    It learned this by imitating the `medium` level, and does not change when a technique is edited.
    """
    net = network_for(view.table.form)
    style = np.array([Style.PLAYBOOK])
    if view.table.bidding:
        call = int(call_scores(net, _call_batch_at(view), style).argmax())
        return CallTurn(view.table, view.face_down).action(call)
    actions, tables, choices = _card_moves(view, Style.PLAYBOOK)
    return actions[int(card_scores(net, tables, choices, style).argmax())]


def _call_batch_at(view: View) -> CallBatch:
    return call_batch([CallTurn(view.table, view.face_down)], np.zeros(1, int), batch_at(view))


def _card_moves(view: View, style: Style) -> tuple[list[Action], TableBatch, CardChoices]:
    """Return the plays or passes on offer, with the simulator's table and its card for each.

    The cards of a pass are chosen one by one in this style, and the passes differ in the last.
    """
    table = view.table
    if not table.passing:
        tables = batch_at(view)
        choices = tables.playable()
        return [Play(view.seat, card) for card in cards_of(view, choices)], tables, choices
    net = network_for(table.form)
    chosen: Cards = ()
    for left in range(table.pass_size(view.side), 0, -1):
        kept = tuple(each for each in view.cards if each not in chosen)
        tables = batch_at(view._replace(cards=kept, passed=chosen))
        tables.to_give[:] = left
        choices = list_cards(tables.hands[0])
        cards = cards_of(view, choices)
        passes: list[Action] = [
            Pass(view.seat, table.rules.deck.sorted((*chosen, card))) for card in cards
        ]
        scores = card_scores(net, tables, choices, np.array([style]))
        chosen += (cards[int(scores.argmax())],)
    return passes, tables, choices
