"""This module predicts the bids and cards of each kind of player, from the networks alone."""

import numpy as np

from spades_cli.engine.bid_inputs import CALLS, LOOK, CallBatch
from spades_cli.engine.features import card_features, inputs_of
from spades_cli.engine.network import Inputs, Network
from spades_cli.engine.simulator import Array, CardChoices, TableBatch, best_of
from spades_cli.engine.styles import OFF_BID_SHARE, PURE_STYLES, Habits, Style

# Even a bid that is off is a guess at the hand's tricks, so it falls near the expected one.
_NEARBY = 0.25 ** np.abs(np.subtract.outer(range(LOOK), range(LOOK)))
_NEARBY /= _NEARBY.sum(0)
_OUTPUT_OF_STYLE = [each if each in PURE_STYLES else Style.PLAYBOOK for each in Style]
"""Each style takes this output of the quick card network. A person takes the playbook's."""


def imitation_inputs(seen: Inputs, style: Array) -> Inputs:
    """Return the inputs for a network that imitates the `easy` and `medium` players.

    They are the usual inputs, plus one that says which of the two to imitate.
    """
    return seen.with_extra((style == Style.BEGINNER)[None])


def card_scores(net: Network, tables: TableBatch, choices: CardChoices, style: Array) -> Array:
    """Return a score for each card on offer, from the full network for the player choosing.

    A card that is the only choice scores zero, and no network is run for it.
    """
    has_choice = np.bincount(choices.table) > 1
    is_strong = style == Style.NETWORK
    scores = np.zeros(len(choices.table), np.float32)
    for name, asked in (("play", has_choice & is_strong), ("book.play", has_choice & ~is_strong)):
        if asked.any():
            index, theirs = choices.at(asked)
            some = tables.pick(asked.nonzero()[0])
            seen = inputs_of(some)
            if name == "book.play":
                seen = imitation_inputs(seen, style[asked])
            outputs = net.card_outputs(name, seen, card_features(some, theirs), theirs)
            scores[index] = net.to_array(outputs)[:, 0]
    return scores


def quick_scores(net: Network, tables: TableBatch, choices: CardChoices) -> Array:
    """Return the logit of each card on offer, indexed by `Style` and card.

    One small network gives them all, since a search spends most of its time here.
    """
    has_choice = np.bincount(choices.table) > 1
    scores = np.zeros((len(choices.table), len(PURE_STYLES)), np.float32)
    if has_choice.any():
        index, choices = choices.at(has_choice)
        tables = tables.pick(has_choice.nonzero()[0])
        inputs = inputs_of(tables), card_features(tables, choices), choices
        scores[index] = net.to_array(net.card_outputs("quick.play", *inputs))
    return scores.T[_OUTPUT_OF_STYLE]


def call_scores(net: Network, asked: CallBatch, style: Array, in_full: bool = False) -> Array:
    """Return a logit for each bidding choice, from the network that models the bidder.

    The result is indexed by choice and table. A choice that is ruled out scores minus infinity.
    With `in_full`, a strong player's scores are the value network's own, and not its imitation's.
    """
    by_playbook = style != Style.NETWORK
    scores = np.zeros(asked.legal.shape)
    if not by_playbook.all():
        scores = net.to_array(net.head("bid" if in_full else "quick.bid", asked.seen)).T[:CALLS]
    if by_playbook.any():
        imitated = net.to_array(net.head("book.bid", imitation_inputs(asked.seen, style))).T
        scores = np.where(by_playbook, imitated, scores)
    return np.where(np.where(by_playbook, asked.legal, asked.sound), scores, -np.inf)


def softmax(scores: Array, choices: CardChoices) -> Array:
    """Return the softmax of each table's scores, whose last axis is the card."""
    starts = choices.starts()
    odds = np.exp(scores - np.maximum.reduceat(scores, starts, -1).take(choices.table, -1))
    return np.asarray(odds / np.add.reduceat(odds, starts, -1).take(choices.table, -1))


def in_style(by_style: Array, choices: CardChoices, style: Array) -> Array:
    """Return each card's figure in the style of its table, given its figure in every style."""
    return np.asarray(by_style[style[choices.table], np.arange(len(choices.table))])


def card_chances(
    net: Network, tables: TableBatch, choices: CardChoices, style: Array, habits: Habits
) -> Array:
    """Return the chance that the player chooses each card on offer. No chance is zero.

    The last axis of the shares in `habits` is the table, and that of the result is the card.
    """
    by_style = softmax(quick_scores(net, tables, choices), choices).astype(float)
    chances, as_network = in_style(by_style, choices, style), by_style[Style.NETWORK]
    network_share, random_share = (each.take(choices.table, -1) for each in habits[1:])
    chances = chances + network_share * (as_network - chances)
    at_random = 1 / np.bincount(choices.table)[choices.table]
    return np.asarray(chances + random_share * (at_random - chances))


def call_chances(net: Network, asked: CallBatch, style: Style) -> Array:
    """Return the chance of each bid by a seat that has seen its cards, indexed by bid and table."""
    scores = call_scores(net, asked, np.full(asked.legal.shape[1], style))[:LOOK]
    odds = np.exp(scores - np.logaddexp.reduce(scores))
    return np.asarray(odds + OFF_BID_SHARE[style] * (_NEARBY @ odds - odds))


class StyledPlayers:
    """This chooses the moves in many simulated hands, as each seat's kind of player usually would.

    `styles` and `network_shares` are indexed by seat number and group. Each hand is in a group,
    which `group` gives. A person makes that share of their moves as the network would, and the
    rest as the playbook does. The hands of a group do so at the same turns, so that the moves being
    compared get the same luck. With no `rng`, a person always follows the playbook. With `in_full`,
    the players move by the full networks, and not by the quick imitations of those.
    """

    def __init__(
        self,
        net: Network,
        styles: Array,
        network_shares: Array,
        group: Array,
        rng: np.random.Generator | None,
        in_full: bool = False,
    ) -> None:
        self.net = net
        self.styles = styles
        self.network_shares = network_shares
        self.group = group
        self.rng = rng
        self.in_full = in_full

    def call(self, index: Array, tables: TableBatch, asked: CallBatch) -> Array:
        style = self._style(index, tables)
        return np.asarray(call_scores(self.net, asked, style, self.in_full).argmax(0))

    def card(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        style = self._style(index, tables)
        if self.in_full:
            return best_of(card_scores(self.net, tables, choices, style), choices)
        return best_of(in_style(quick_scores(self.net, tables, choices), choices, style), choices)

    def _style(self, index: Array, tables: TableBatch) -> Array:
        """Return the style in which this move is made at each table."""
        group = self.group[index]
        style = self.styles[tables.turn, group]
        if self.rng is None:
            return np.asarray(style)
        luck = self.rng.random(len(self.styles.T))[group]
        return np.where(luck < self.network_shares[tables.turn, group], Style.NETWORK, style)
