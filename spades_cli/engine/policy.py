"""This module predicts the bids and cards of each kind of player, from the networks alone."""

import numpy as np

from spades_cli.engine.bid_inputs import LOOK, CallBatch, call_outputs
from spades_cli.engine.features import Inputs, card_features, inputs_of
from spades_cli.engine.network import Network
from spades_cli.engine.simulator import Array, CardChoices, TableBatch, best_of
from spades_cli.engine.styles import (
    CALL_NOISE,
    NETWORK_SHARE,
    SECOND_CHOICE_SHARE,
    WILDNESS,
    WILDNESS_ODDS,
    Style,
    card_noise,
)
from spades_cli.game.seating import Levels

# Even a random bid is a guess at the hand's tricks, so it falls near the expected one.
_NEARBY = 0.25 ** np.abs(np.subtract.outer(range(LOOK), range(LOOK)))
_NEARBY /= _NEARBY.sum(0)


def imitation_inputs(seen: Inputs, style: Array) -> Inputs:
    """Return the inputs for a network that imitates the `easy` and `medium` players.

    They are the usual inputs, plus one that says which of the two to imitate.
    """
    return seen.with_extra((style == Style.BEGINNER)[None])


def card_scores(net: Network, tables: TableBatch, choices: CardChoices, style: Array) -> Array:
    """Return a logit for each card on offer, from the network that models the player choosing.

    A card that is the only choice scores zero, and no network is run for it.
    """
    has_choice = np.bincount(choices.table) > 1
    scores = np.zeros(len(choices.table), np.float32)
    by_playbook = style != Style.NETWORK
    for name, wanted in (
        ("play", has_choice & ~by_playbook),
        ("book.play", has_choice & by_playbook),
    ):
        if wanted.any():
            index, theirs = choices.at(wanted)
            some = tables.pick(wanted.nonzero()[0])
            seen = inputs_of(some)
            cards = card_features(some, theirs)
            seen = seen if name == "play" else imitation_inputs(seen, style[wanted])
            scores[index] = net.to_array(net.card_scores(name, seen, cards, theirs))
    return scores


def call_scores(net: Network, asked: CallBatch) -> Array:
    """Return a score for each bidding choice, from the network that models the bidder.

    The result is indexed by choice and table. The strong players' network scores in hundreds of
    points, and the one that imitates `easy` and `medium` in logits. A choice that is ruled out
    scores minus infinity.
    """
    by_playbook = asked.style != Style.NETWORK
    scores = np.zeros(asked.legal.shape)
    if not by_playbook.all():
        scores = net.to_array(call_outputs(net, asked.seen)[0]).T
    if by_playbook.any():
        imitated = net.to_array(net.head("book.bid", imitation_inputs(asked.seen, asked.style))).T
        scores = np.where(by_playbook, imitated, scores)
    return np.where(np.where(by_playbook, asked.legal, asked.sound), scores, -np.inf)


def _softmax(scores: Array, choices: CardChoices, temperature: Array) -> Array:
    """Return the softmax of each table's scores, at that table's temperature."""
    scores = scores / temperature[choices.table]
    totals = np.logaddexp.reduceat(scores, choices.starts())
    return np.asarray(np.exp(scores - totals[choices.table]))


def card_chances(
    net: Network,
    levels: Levels,
    tables: TableBatch,
    choices: CardChoices,
    wildness: Array = WILDNESS_ODDS @ WILDNESS,
) -> Array:
    """Return the chance that the player chooses each card on offer, allowing for its mistakes.

    No chance is zero. `wildness` multiplies the share of moves that are made at random. If it is a
    column of several values, the result has a row for each.
    """
    temperature, random_share = (by_seat[tables.turn] for by_seat in card_noise(levels))
    style = tables.style
    chances = _softmax(card_scores(net, tables, choices, style), choices, temperature)
    if (people := style == Style.PERSON).any():
        index, theirs = choices.at(people)
        some = tables.pick(people.nonzero()[0])
        scores = card_scores(net, some, theirs, np.full(len(some), Style.NETWORK))
        chances[index] += NETWORK_SHARE * (
            _softmax(scores, theirs, np.ones(len(some))) - chances[index]
        )
    random_share = random_share[choices.table] * wildness
    return np.asarray(
        (1 - random_share) * chances + random_share / np.bincount(choices.table)[choices.table]
    )


def call_chances(net: Network, asked: CallBatch) -> Array:
    """Return the chance of each bid by a seat that has seen its cards, indexed by bid and table."""
    temperature, random_share = (by_style[asked.style] for by_style in CALL_NOISE)
    scores = call_scores(net, asked)[:LOOK] / temperature
    odds = np.exp(scores - np.logaddexp.reduce(scores))
    return np.asarray((1 - random_share) * odds + random_share * (_NEARBY @ odds))


class StyledPlayers:
    """This chooses the moves in many simulated hands, as each seat's kind of player usually would.

    A human seat is played like the `medium` level. Given an `rng`, it sometimes makes the strong
    network's move instead, and sometimes its own second-best move. Hands with the same number in
    `noise_group` vary at the same turns, so that the moves being compared get the same luck.
    """

    def __init__(self, net: Network, rng: np.random.Generator | None, noise_group: Array) -> None:
        self.net = net
        self.rng = rng
        self.noise_group = noise_group

    def call(self, index: Array, tables: TableBatch, asked: CallBatch) -> Array:
        style, strays = self._styles_and_strays(index, tables)
        scores = call_scores(self.net, asked._replace(style=style))
        first, second = np.argsort(-scores, 0, kind="stable")[:2]
        may_stray = (asked.legal.sum(0) > 1) & ~asked.legal[LOOK]  # Nobody strays into going blind.
        return np.asarray(np.where(strays & may_stray, second, first))

    def card(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        style, strays = self._styles_and_strays(index, tables)
        scores = card_scores(self.net, tables, choices, style)
        best = best_of(scores, choices)
        if not strays.any():
            return best
        scores[best[strays]] = -np.inf
        return best_of(scores, choices)

    def _styles_and_strays(self, index: Array, tables: TableBatch) -> tuple[Array, Array]:
        """Return the kind of player to imitate at each table, and if it makes its second choice.

        Only human seats vary: at random, they make one move as a strong player would, or slip.
        """
        people = tables.style == Style.PERSON
        if self.rng is None or not people.any():
            return tables.style, np.zeros(len(index), bool)
        luck = self.rng.random(self.noise_group.max() + 1)[self.noise_group[index]]
        style = np.where(people & (luck > 1 - NETWORK_SHARE), Style.NETWORK, tables.style)
        return style, people & (luck < SECOND_CHOICE_SHARE)
