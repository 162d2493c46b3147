"""This module gives the neural network's quick estimate of each move, without any simulation."""

from typing import NamedTuple

import numpy as np

from spades_cli.engine.bid_inputs import LOOK, CallBatch, CallTurn, call_batch, call_outputs
from spades_cli.engine.conversion import batch_at, cards_of
from spades_cli.engine.network import shipped_network
from spades_cli.engine.policy import call_scores, card_scores
from spades_cli.engine.simulator import Array, list_cards
from spades_cli.engine.stakes import margins_at
from spades_cli.engine.styles import Style
from spades_cli.game.actions import Action, BlindBid, Pass, Play
from spades_cli.game.cards import Card
from spades_cli.game.scoring import near_end
from spades_cli.game.table import Table, View

BID_TEMPERATURE = 2.5
"""This sets how fast a bid's probability falls as its expected points fall.

A bid that is this many points worse than another is e (about 2.7) times less probable.
"""
BID_ERROR = 3.5
"""This is the neural network's typical error, in points, when it values an ordinary bid."""
WIDE_BID_ERROR = 10
"""This is the network's typical error in points for a blind bid, or a bid late in a match."""
WORTH_PER_LOGIT = 0.0055
"""This converts the network's score for a card, which is a logit, into points.

The product is also multiplied by `Margins.unit`, which measures how many points are at stake in the
hand. The figure was measured against long searches.
"""
CARD_ERROR = 0.03
"""This is the network's typical error in valuing a card, relative to what the hand has at stake.

Multiply it by `Margins.unit` to get points. The figure was measured against long searches.
"""
PASSES_OFFERED = 6


class Prior(NamedTuple):
    """A prior is the neural network's estimate of how good one move is, before any simulation."""

    action: Action
    points: float
    """This is the move's estimated value in points, useful only for comparing it with other moves.

    When the player may bid blind, the choice to look at the cards instead is valued at zero.
    """
    error: float
    """This is the network's typical error, in points, in comparing two moves of similar value."""
    probability: float
    """This is how strongly the network prefers this move, as a probability from 0 to 1.

    It is a softmax of the scores of all the moves, so a better move has a higher probability.
    """
    sound: bool = True
    """This is false for a bid that the hand cannot make, or that is below its certain tricks."""


def ranked_priors(view: View) -> list[Prior]:
    """Return the neural network's estimate of how good each move is, best first.

    Of equivalent cards, such as the 8 and 7 of a suit, only the lowest is listed. When cards are to
    be passed, only a few good passes are listed.
    """
    if view.table.bidding:
        return sorted(_call_priors(view), key=lambda each: (not each.sound, -each.points))
    return _play_or_pass_priors(view, Style.NETWORK)


def club_move(view: View) -> Action:
    """Return the move that the network expects of an ordinary club player.

    It learned this by imitating the `medium` level, and does not change when a technique is edited.
    """
    if not view.table.bidding:
        return _play_or_pass_priors(view, Style.PLAYBOOK)[0].action
    asked = _call_batch_at(view)._replace(style=np.array([Style.PLAYBOOK]))
    call = int(call_scores(shipped_network(), asked).argmax())
    return CallTurn(view.table, view.face_down).action(call)


def _play_or_pass_priors(view: View, style: Style) -> list[Prior]:
    if not view.table.passing:
        return [Prior(Play(view.seat, card), *rest) for card, rest in _card_priors(view, 0, style)]
    # Cards are chosen one by one, and the passes on offer differ in the last.
    for left in range(view.table.pass_size(view.side), 1, -1):
        card = _card_priors(view, left, style)[0][0]
        kept = tuple(each for each in view.cards if each != card)
        view = view._replace(cards=kept, passed=(*view.passed, card))
    deck = view.table.rules.deck
    return [
        Prior(Pass(view.seat, deck.sorted((*view.passed, card))), *rest)
        for card, rest in _card_priors(view, 1, style)[:PASSES_OFFERED]
    ]


def blind_odds(table: Table, action: Action) -> float:
    """Return the neural network's estimate of the chance that a blind bid or blind nil is made."""
    logits = call_outputs(shipped_network(), _call_batch_at(View(table, table.turn, ())).seen)[1][0]
    return float(1 / (1 + np.exp(-logits[action.tricks if isinstance(action, BlindBid) else 0])))


def _call_batch_at(view: View) -> CallBatch:
    return call_batch([CallTurn(view.table, view.face_down)], np.zeros(1, int), batch_at(view))


def _call_priors(view: View) -> list[Prior]:
    """Return the network's estimate of each legal choice in the bidding, in no particular order."""
    call_turn = CallTurn(view.table, view.face_down)
    seen, _, legal, sound = _call_batch_at(view)
    values = 100 * call_outputs(shipped_network(), seen)[0][0]
    calls = legal.nonzero()[0]
    points = values[calls] - values[LOOK] * view.face_down
    probability = _softmax(np.where(sound[calls, 0], points / BID_TEMPERATURE, -np.inf))
    wide = view.face_down or near_end(view.table.rules, view.table.standing)
    error = WIDE_BID_ERROR if wide else BID_ERROR
    rows = zip(calls.tolist(), points.tolist(), probability, sound[calls, 0].tolist(), strict=True)
    return [
        Prior(call_turn.action(call), worth, error, share, ok) for call, worth, share, ok in rows
    ]


def _card_priors(
    view: View, to_give: int, style: Style
) -> list[tuple[Card, tuple[float, float, float]]]:
    """Return the cards that the player can choose, best first, with the network's estimates.

    Each card has a value in points, the typical error of that value, and a probability. `to_give`
    is the number of cards still to be passed to partner, or 0 when choosing a card to play.
    """
    tables = batch_at(view)
    unit = margins_at(view.table).unit
    tables.to_give[:] = to_give
    choices = list_cards(tables.hands[0]) if to_give else tables.playable()
    scores = card_scores(shipped_network(), tables, choices, np.array([style]))
    points = ((scores - scores.max()) * WORTH_PER_LOGIT * unit).tolist()
    rows = zip(cards_of(view, choices), points, _softmax(scores), strict=True)
    found = [(card, (worth, CARD_ERROR * unit, probability)) for card, worth, probability in rows]
    return sorted(found, key=lambda each: -each[1][0])


def _softmax(scores: Array) -> list[float]:
    odds = np.exp(scores - scores.max())
    return list((odds / odds.sum()).tolist())
