"""What each style of player makes of a position, with no search."""

import numpy as np

from spades_cli.engine.bidder import LOOK, Asked, outputs
from spades_cli.engine.features import Inputs, card_features, inputs_of
from spades_cli.engine.network import Network
from spades_cli.engine.simulator import Array, Batch, Playable, best_of
from spades_cli.engine.styles import (
    CALL_DOUBT,
    INSIGHT,
    STRAYS,
    WILDNESS,
    WILDNESS_ODDS,
    Style,
    card_doubt,
)
from spades_cli.game.seating import Levels

# A bid that is made on a whim is still a guess at the hand's tricks.
_NEARBY = 0.25 ** np.abs(np.subtract.outer(range(LOOK), range(LOOK)))
_NEARBY /= _NEARBY.sum(0)


def for_the_book(seen: Inputs, style: Array) -> Inputs:
    return seen.knowing((style == Style.BEGINNER)[None])


def card_scores(net: Network, tables: Batch, choices: Playable, style: Array) -> Array:
    """Each mover's logits. The networks are spared the tables at which the card is forced."""
    has_choice, scores = np.bincount(choices.table) > 1, np.zeros(len(choices.table), np.float32)
    by_book = style != Style.NETWORK
    for name, wanted in (("play", has_choice & ~by_book), ("book.play", has_choice & by_book)):
        if wanted.any():
            (index, theirs), some = choices.at(wanted), tables.pick(wanted.nonzero()[0])
            seen, cards = inputs_of(some), card_features(some, theirs)
            seen = seen if name == "play" else for_the_book(seen, style[wanted])
            scores[index] = net.numbers(net.card_scores(name, seen, cards, theirs))
    return scores


def call_scores(net: Network, asked: Asked) -> Array:
    """[call, table] hundreds of points for the network, and logits for the book."""
    by_book, scores = asked.style != Style.NETWORK, np.zeros(asked.legal.shape)
    if not by_book.all():
        scores = net.numbers(outputs(net, asked.seen)[0]).T
    if by_book.any():
        book = net.numbers(net.head("book.bid", for_the_book(asked.seen, asked.style))).T
        scores = np.where(by_book, book, scores)
    return np.where(np.where(by_book, asked.legal, asked.sound), scores, -np.inf)


def _softened(scores: Array, choices: Playable, slack: Array) -> Array:
    scores = scores / slack[choices.table]
    totals = np.logaddexp.reduceat(scores, choices.starts())
    return np.asarray(np.exp(scores - totals[choices.table]))


def card_chances(
    net: Network,
    levels: Levels,
    tables: Batch,
    choices: Playable,
    wildness: Array = WILDNESS_ODDS @ WILDNESS,
) -> Array:
    """Of each choice being made by the real player. None is zero."""
    slack, whim = (by_seat[tables.turn] for by_seat in card_doubt(levels))
    chances = _softened(card_scores(net, tables, choices, style := tables.style), choices, slack)
    if (people := style == Style.PERSON).any():
        (index, theirs), some = choices.at(people), tables.pick(people.nonzero()[0])
        scores = card_scores(net, some, theirs, np.full(len(some), Style.NETWORK))
        chances[index] += INSIGHT * (_softened(scores, theirs, np.ones(len(some))) - chances[index])
    whim = whim[choices.table] * wildness
    return np.asarray((1 - whim) * chances + whim / np.bincount(choices.table)[choices.table])


def call_chances(net: Network, asked: Asked) -> Array:
    """[bid, table] for seats that have looked at their cards."""
    slack, whim = (by_style[asked.style] for by_style in CALL_DOUBT)
    scores = call_scores(net, asked)[:LOOK] / slack
    odds = np.exp(scores - np.logaddexp.reduce(scores))
    return np.asarray((1 - whim) * odds + whim * (_NEARBY @ odds))


class Habits:
    """Each seat's usual choice. Tables with the same `twin` stray at the same turns, so that
    luck does not tell two moves apart."""

    def __init__(self, net: Network, rng: np.random.Generator | None, twin: Array) -> None:
        self.net, self.rng, self.twin = net, rng, twin

    def call(self, index: Array, tables: Batch, asked: Asked) -> Array:
        style, strays = self._moods(index, tables)
        scores = call_scores(self.net, asked._replace(style=style))
        first, second = np.argsort(-scores, 0, kind="stable")[:2]
        may = (asked.legal.sum(0) > 1) & ~asked.legal[LOOK]  # nobody strays into going blind
        return np.asarray(np.where(strays & may, second, first))

    def card(self, index: Array, tables: Batch, choices: Playable) -> Array:
        style, strays = self._moods(index, tables)
        best = best_of(scores := card_scores(self.net, tables, choices, style), choices)
        if not strays.any():
            return best
        scores[best[strays]] = -np.inf
        return best_of(scores, choices)

    def _moods(self, index: Array, tables: Batch) -> tuple[Array, Array]:
        """The style in which each mover makes this choice, and whether they stray."""
        people = tables.style == Style.PERSON
        if self.rng is None or not people.any():
            return tables.style, np.zeros(len(index), bool)
        luck = self.rng.random(self.twin.max() + 1)[self.twin[index]]
        style = np.where(people & (luck > 1 - INSIGHT), Style.NETWORK, tables.style)
        return style, people & (luck < STRAYS)
