"""What the networks learn from. The last axis of every array is the example."""

from typing import Any, NamedTuple

import numpy as np

from spades_cli.engine.features import Inputs
from spades_cli.engine.simulator import Array, Playable


class CardExamples(NamedTuple):
    """One for each real choice of card."""

    seen: Inputs
    cards: Array
    choices: Playable
    chosen: Array  # among the choices, one-hot
    log_chance: Array
    advantage: Array  # zero for a careless seat


class CallExamples(NamedTuple):
    seen: Inputs
    legal: Array
    call: Array
    advantage: Array
    tricks: Array  # that the caller took, or for a blind contract its team


class Labelled(NamedTuple):
    seen: Inputs | Array
    label: Array


Examples = dict[str, Any]
"""By the name of the network that they teach."""


def size_of(examples: Any) -> int:
    return int(examples[-1].shape[-1])


def joined(parts: list[Any]) -> Any:
    """Arrays, or named tuples of them, end to end."""
    if isinstance(parts[0], CardExamples):
        offsets = np.cumsum([0, *map(size_of, parts)])
        parts = [
            each._replace(choices=each.choices._replace(table=each.choices.table + offset))
            for each, offset in zip(parts, offsets, strict=False)
        ]
    if isinstance(parts[0], tuple):
        return type(parts[0])(*(joined(list(field)) for field in zip(*parts, strict=True)))
    return np.concatenate(parts, -1)


def picked(whole: Any, index: Array) -> Any:
    """`index` must be in rising order."""
    if isinstance(whole, CardExamples):
        kept, choices = whole.choices.at(np.isin(np.arange(size_of(whole)), index, kind="table"))
        seen, log_chance, advantage = (picked(each, index) for each in (whole.seen, *whole[-2:]))
        cards, chosen = picked(whole.cards, kept), whole.chosen[kept]
        return CardExamples(seen, cards, choices, chosen, log_chance, advantage)
    if isinstance(whole, tuple):
        return type(whole)(*(picked(field, index) for field in whole))
    return whole.take(index, -1)


def minibatches(examples: Examples, parts: int, rng: np.random.Generator) -> list[Examples]:
    batches: list[Examples] = [{} for _ in range(parts)]
    for name, whole in examples.items():
        splits = np.array_split(rng.permutation(size_of(whole)), parts)
        for batch, index in zip(batches, splits, strict=True):
            batch[name] = picked(whole, np.sort(index))
    return batches
