"""The easy and medium players show what they would do, for a network to copy."""

import random
from collections.abc import Callable

import numpy as np

from spades_cli.engine.bidder import Asked, Question
from spades_cli.engine.features import card_features, inputs_of
from spades_cli.engine.network import Network
from spades_cli.engine.policy import for_the_book
from spades_cli.engine.positions import spots_at
from spades_cli.engine.simulator import Array, Batch, Playable
from spades_cli.engine.training.examples import CallExamples, CardExamples, Examples, joined, picked
from spades_cli.engine.training.hands import Hands
from spades_cli.game.actions import Action, Bid, Pass, Play
from spades_cli.game.cards import Card
from spades_cli.game.dealing import Deal
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match, step
from spades_cli.game.seating import Level, Levels
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Table, View
from spades_cli.techniques.holdings import natural
from spades_cli.techniques.playbook import as_a_beginner, by_the_playbook

WANDERS = 0.06  # the share of moves that differ from the one taught, as other players' would
_TEACHERS: dict[Level | None, Callable[[View], Action]] = {
    Level.EASY: as_a_beginner,
    Level.MEDIUM: lambda view: by_the_playbook(view).action,
}


def imitation(net: Network, rng: np.random.Generator, count: int, done: float) -> Examples:
    hands = Hands(net, rng, count, _seated)
    hands.play(teachers := Teachers(hands))
    return {"book.play": joined(teachers.cards), "book.bid": joined(teachers.calls)}


def _seated(dice: random.Random) -> Levels:
    return tuple(dice.choices((Level.MEDIUM, Level.EASY), (3, 1), k=4))


def _dealt(table: Table, holders: Array) -> Match:
    cards = np.array(table.rules.deck.cards)
    deal = Deal(table.dealer, tuple(tuple(cards[holders == seat].tolist()) for seat in SEATS))
    return step(Match.new(table.rules, table.standing, table.levels), deal).after


class Teachers:
    """They follow each of the simulator's hands on the rules core, where the book can read it."""

    def __init__(self, hands: Hands) -> None:
        self.dice, self.matches = hands.dice, list(map(_dealt, hands.tables, hands.holders))
        self.to_pass: dict[int, list[Card]] = {}
        self.calls: list[CallExamples] = []
        self.cards: list[CardExamples] = []

    def _move(self, number: int) -> tuple[Action, Action]:
        """What the seat would do, and what it is made to."""
        match = self.matches[number]
        view, legal = match.mover, legal_actions(match.mover)
        teacher = _TEACHERS[view.table.levels[view.seat]]
        taught = made = teacher(view) if legal[1:] else legal[0]
        if self.dice.random() < WANDERS and not isinstance(taught, Pass):
            near = legal.index(taught)
            made = self.dice.choice(
                legal[max(near - 2, 0) : near + 2] if isinstance(taught, Bid) else legal
            )
        self.matches[number] = step(match, natural(view, made)).after
        return taught, made

    def call(self, index: Array, tables: Batch, asked: Asked) -> Array:
        calls = []
        for number in index.tolist():
            view = self.matches[number].mover
            calls.append([*map(Question(view.table, view.face_down).call, self._move(number))])
        taught, made = np.array(calls).T
        seen = for_the_book(asked.seen, asked.style)
        self.calls.append(CallExamples(seen, asked.legal, taught, *np.zeros((2, len(index)))))
        return np.asarray(made)

    def card(self, index: Array, tables: Batch, choices: Playable) -> Array:
        spots = np.array([self._spots(number) for number in index.tolist()])
        taught, made = (tables.standing_for(choices, *each) for each in spots.transpose(1, 2, 0))
        seen, cards = for_the_book(inputs_of(tables), tables.style), card_features(tables, choices)
        one_hot = np.isin(np.arange(len(choices.table)), taught)
        every = CardExamples(seen, cards, choices, one_hot, *np.zeros((2, len(index))))
        self.cards.append(picked(every, np.flatnonzero(np.bincount(choices.table) > 1)))
        return made

    def _spots(self, number: int) -> list[tuple[int, int]]:
        where = spots_at(self.matches[number].table)
        if not self.to_pass.get(number):
            taught, made = self._move(number)
            if isinstance(taught, Play) and isinstance(made, Play):
                return [where[taught.card], where[made.card]]
            assert isinstance(taught, Pass)
            self.to_pass[number] = list(taught.cards)
        return [where[self.to_pass[number].pop(0)]] * 2
