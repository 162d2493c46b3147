"""In imitation learning, the easy and medium players show their moves for a network to copy."""

import random
from collections.abc import Callable

import numpy as np

from spades_cli.engine.bid_inputs import CALLS, CallBatch, CallTurn
from spades_cli.engine.conversion import card_slots_at
from spades_cli.engine.features import card_features, inputs_of
from spades_cli.engine.network import Network
from spades_cli.engine.policy import imitation_inputs
from spades_cli.engine.simulator import Array, CardChoices, TableBatch
from spades_cli.engine.training.examples import (
    Examples,
    LabelledCalls,
    LabelledCards,
    joined,
    picked,
)
from spades_cli.engine.training.hands import TrainingHands
from spades_cli.game.actions import Action, Bid, Pass, Play
from spades_cli.game.cards import Card
from spades_cli.game.dealing import Deal
from spades_cli.game.form import Form
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match, step
from spades_cli.game.seating import Level, Levels
from spades_cli.game.table import Table, View
from spades_cli.techniques.equal_cards import natural
from spades_cli.techniques.playbook import as_a_beginner, by_the_playbook

RANDOM_MOVE_SHARE = 0.06
"""This share of the moves is made at random, and not as the player being imitated would choose.

The network then also learns the positions that other players would reach.
"""
_TEACHERS: dict[Level | None, Callable[[View], Action]] = {
    Level.EASY: as_a_beginner,
    Level.MEDIUM: lambda view: by_the_playbook(view).action,
}


def imitation(
    net: Network, form_name: str, rng: np.random.Generator, count: int, bold_share: float
) -> Examples:
    """Have the easy and medium players play `count` hands, and return their moves as examples."""
    hands = TrainingHands(form_name, rng, count, _random_levels, bold_share)
    teachers = Teachers(hands)
    hands.play(teachers)
    return {"book.play": joined(teachers.cards), "book.bid": joined(teachers.calls)}


def _random_levels(py_rng: random.Random, form: Form) -> Levels:
    return form.by_seat(py_rng.choices((Level.MEDIUM, Level.EASY), (3, 1), k=len(form.seats)), None)


def dealt_match(table: Table, holders: Array) -> Match:
    """Return a match at this table, in which each card has been dealt to its holder."""
    cards = np.array(table.rules.deck.cards)
    hands = (tuple(cards[holders == n].tolist()) for n in range(len(table.form.seats)))
    deal = Deal(table.dealer, table.form.by_seat(hands, ()))
    return step(Match.new(table.rules, table.standing, table.levels), deal).after


class Teachers:
    """This plays many training hands as `easy` and `medium` would, and records their moves.

    It keeps a `Match` in step with each simulated hand, because those two players cannot read the
    simulator's arrays.
    """

    def __init__(self, hands: TrainingHands) -> None:
        self.py_rng = hands.py_rng
        self.dares_nil = hands.dares_nil
        starts = [hands.starts[n] for n in hands.start_of]
        self.matches = list(map(dealt_match, starts, hands.holders))
        self.styles = hands.styles.take(hands.start_of, 1)
        self.to_pass: dict[int, list[Card]] = {}
        self.calls: list[LabelledCalls] = []
        self.cards: list[LabelledCards] = []

    def _move(self, number: int) -> tuple[Action, Action]:
        """Make one move in a match, and return the move the player chose and the one really made.

        The network learns the first. The second differs when a random move or a bold nil is made
        for variety.
        """
        match = self.matches[number]
        view = match.mover
        legal = legal_actions(match.mover)
        teacher = _TEACHERS[view.table.levels[view.seat]]
        taught = made = teacher(view) if len(legal) > 1 else legal[0]
        if self.py_rng.random() < RANDOM_MOVE_SHARE and not isinstance(taught, Pass):
            near = legal.index(taught)
            made = self.py_rng.choice(
                legal[max(near - 2, 0) : near + 2] if isinstance(taught, Bid) else legal
            )
        if isinstance(made, Bid) and self.dares_nil(number, made.tricks):
            made = nil if (nil := Bid(view.seat, 0)) in legal else made
        self.matches[number] = step(match, natural(view, made)).after
        return taught, made

    def call(self, index: Array, tables: TableBatch, asked: CallBatch) -> Array:
        calls = []
        for number in index.tolist():
            view = self.matches[number].mover
            calls.append([*map(CallTurn(view.table, view.face_down).call, self._move(number))])
        taught, made = np.array(calls).T
        seen = imitation_inputs(asked.seen, self.styles[tables.turn, index])
        self.calls.append(LabelledCalls(seen, asked.legal, np.arange(CALLS)[:, None] == taught))
        return np.asarray(made)

    def card(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        slots = np.array([self._next_slots(number) for number in index.tolist()])
        taught, made = (tables.lowest_equal(choices, *each) for each in slots.transpose(1, 2, 0))
        seen = imitation_inputs(inputs_of(tables), self.styles[tables.turn, index])
        cards = card_features(tables, choices)
        one_hot = np.isin(np.arange(len(choices.table)), taught)
        every = LabelledCards(seen, cards, choices, one_hot[None])
        self.cards.append(picked(every, np.flatnonzero(np.bincount(choices.table) > 1)))
        return made

    def _next_slots(self, number: int) -> list[tuple[int, int]]:
        """Return the next card for the network to learn, and the card really played or passed.

        Each is given as its suit number and its rank among the suit's unplayed cards. The cards of
        a pass are chosen together, and then returned one in each call.
        """
        where = card_slots_at(self.matches[number].table)
        if not self.to_pass.get(number):
            taught, made = self._move(number)
            if isinstance(taught, Play) and isinstance(made, Play):
                return [where[taught.card], where[made.card]]
            assert isinstance(taught, Pass)
            self.to_pass[number] = list(taught.cards)
        return [where[self.to_pass[number].pop(0)]] * 2
