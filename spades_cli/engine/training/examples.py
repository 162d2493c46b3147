"""Examples are what the networks learn from. Arrays have the example on their last axis."""

from typing import Any, NamedTuple

import numpy as np

from spades_cli.engine.features import Inputs
from spades_cli.engine.simulator import Array, CardChoices


class CardExamples(NamedTuple):
    """These are positions in which there was a choice of card, with the card that was chosen.

    `cards`, `choices` and `chosen` have an entry for each card on offer. The other fields have one
    for each position.
    """

    seen: Inputs
    cards: Array
    choices: CardChoices
    chosen: Array
    """This is true for the chosen card among each position's choices."""
    log_chance: Array
    """This is the log of the chance that the network gave to the chosen card."""
    advantage: Array
    """This is how much better the hand went than the critic, a network that predicts it, expected.

    It is zero for a seat that was made to play badly on purpose, so that its cards teach nothing.
    """


class CallExamples(NamedTuple):
    """These are training examples of bidding: a position, the choice made, and its result."""

    seen: Inputs
    legal: Array
    call: Array
    advantage: Array
    tricks: Array
    """These are the tricks that the bidder took, or that its side took after a blind team bid."""


class LabelledExamples(NamedTuple):
    """These are inputs, each with the answer that a network should learn to give."""

    seen: Inputs | Array
    label: Array


Examples = dict[str, Any]
"""This maps the name of each network to the training examples for it."""


def size_of(examples: Any) -> int:
    """Return the number of examples."""
    return int(examples[-1].shape[-1])


def joined(parts: list[Any]) -> Any:
    """Return the parts joined end to end. They may be arrays, or named tuples of arrays."""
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
    """Return only the examples in `index`, which must be in rising order."""
    if isinstance(whole, CardExamples):
        kept, choices = whole.choices.at(np.isin(np.arange(size_of(whole)), index, kind="table"))
        seen, log_chance, advantage = (picked(each, index) for each in (whole.seen, *whole[-2:]))
        cards = picked(whole.cards, kept)
        chosen = whole.chosen[kept]
        return CardExamples(seen, cards, choices, chosen, log_chance, advantage)
    if isinstance(whole, tuple):
        return type(whole)(*(picked(field, index) for field in whole))
    return whole.take(index, -1)


def minibatches(examples: Examples, parts: int, rng: np.random.Generator) -> list[Examples]:
    """Split each network's examples at random, and return `parts` minibatches."""
    batches: list[Examples] = [{} for _ in range(parts)]
    for name, whole in examples.items():
        splits = np.array_split(rng.permutation(size_of(whole)), parts)
        for batch, index in zip(batches, splits, strict=True):
            batch[name] = picked(whole, np.sort(index))
    return batches
