"""The actions in the order that the hard player's networks like them."""

from typing import NamedTuple

import numpy as np

from spades_cli.engine.bidder import LOOK, Asked, Question, asked, outputs
from spades_cli.engine.network import shipped
from spades_cli.engine.policy import card_scores
from spades_cli.engine.positions import batch_at, cards_of
from spades_cli.engine.simulator import Array, listed
from spades_cli.engine.stakes import margins_at
from spades_cli.engine.styles import Style
from spades_cli.game.actions import Action, BlindBid, Pass, Play
from spades_cli.game.cards import Card
from spades_cli.game.scoring import near_end
from spades_cli.game.table import Table, View

BID_SPREAD = 2.5  # points by which a bid is worse, for its liking to fall by a factor of e
BID_DOUBT, WIDE_DOUBT = 3.5, 10  # points; the second for blind bids, and near the end of a match
# Measured against long searches, in units of the hand's margins.
A_LOGIT, CARD_DOUBT = 0.0055, 0.03
PASSES = 6


class Prior(NamedTuple):
    action: Action
    points: float
    """What it is expected to be worth, beside the others. For a blind bid, looking is zero."""
    doubt: float
    """The points by which the network misjudges two actions that it finds close."""
    liking: float
    """How often the network would choose it, were it a little careless."""
    sound: bool = True
    """False for a bid that cannot be made, or is under the sure tricks."""


def ranked_priors(view: View) -> list[Prior]:
    """Best first. Touching cards count as their lowest."""
    if view.table.bidding:
        return sorted(_calls(view), key=lambda each: (not each.sound, -each.points))
    if not view.table.passing:
        return [Prior(Play(view.seat, card), *rest) for card, rest in _cards(view, 0)]
    # Cards are chosen one by one, and the passes on offer differ in the last.
    for left in range(view.table.pass_size(view.seat.team), 1, -1):
        card = _cards(view, left)[0][0]
        kept = tuple(each for each in view.cards if each != card)
        view = view._replace(cards=kept, passed=(*view.passed, card))
    deck = view.table.rules.deck
    return [
        Prior(Pass(view.seat, deck.sorted((*view.passed, card))), *rest)
        for card, rest in _cards(view, 1)[:PASSES]
    ]


def blind_odds(table: Table, action: Action) -> float:
    """The chance to make a blind contract, or else a blind nil, as measured in training."""
    logits = outputs(shipped(), _asked(View(table, table.turn, ())).seen)[1][0]
    return float(1 / (1 + np.exp(-logits[action.tricks if isinstance(action, BlindBid) else 0])))


def _asked(view: View) -> Asked:
    return asked([Question(view.table, view.face_down)], np.zeros(1, int), batch_at(view))


def _calls(view: View) -> list[Prior]:
    question, (seen, _, legal, sound) = Question(view.table, view.face_down), _asked(view)
    values, calls = 100 * outputs(shipped(), seen)[0][0], legal.nonzero()[0]
    points = values[calls] - values[LOOK] * view.face_down
    liking = _shares(np.where(sound[calls, 0], points / BID_SPREAD, -np.inf))
    wide = view.face_down or near_end(view.table.rules, view.table.standing)
    doubt = WIDE_DOUBT if wide else BID_DOUBT
    rows = zip(calls.tolist(), points.tolist(), liking, sound[calls, 0].tolist(), strict=True)
    return [
        Prior(question.action(call), worth, doubt, share, ok) for call, worth, share, ok in rows
    ]


def _cards(view: View, to_give: int) -> list[tuple[Card, tuple[float, float, float]]]:
    """Best first, each with its points, doubt and liking."""
    tables, unit = batch_at(view), margins_at(view.table).unit
    tables.to_give[:] = to_give
    choices = listed(tables.hands[0]) if to_give else tables.playable()
    scores = card_scores(shipped(), tables, choices, np.array([Style.NETWORK]))
    points = ((scores - scores.max()) * A_LOGIT * unit).tolist()
    rows = zip(cards_of(view, choices), points, _shares(scores), strict=True)
    found = [(card, (worth, CARD_DOUBT * unit, liking)) for card, worth, liking in rows]
    return sorted(found, key=lambda each: -each[1][0])


def _shares(scores: Array) -> list[float]:
    odds = np.exp(scores - scores.max())
    return list((odds / odds.sum()).tolist())
