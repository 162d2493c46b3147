"""Examples are what the networks learn from. Arrays have the example on their last axis."""

from typing import Any, NamedTuple

import numpy as np

from spades_cli.engine.network import Inputs
from spades_cli.engine.simulator import Array, CardChoices


class CardExamples(NamedTuple):
    """These are positions from self-play, with the card that was chosen and others that were tried.

    `seen` has an entry for each position, and the other fields have one for each card.
    """

    seen: Inputs
    cards: Array
    choices: CardChoices
    chosen: Array
    """This is true for the chosen card among each position's choices."""
    gain: Array
    """This is how much better the card did than the chosen one, on the same deal."""


class CallExamples(NamedTuple):
    """These are positions in the bidding, with the call that was chosen in each."""

    seen: Inputs
    tried: Array
    """This marks the other calls that were tried."""
    chosen: Array
    gain: Array
    """This is how much better each call did than the chosen one, on the same deal."""


class LabelledCards(NamedTuple):
    """These are choices of card for a network to imitate, with the chance of each card."""

    seen: Inputs
    cards: Array
    choices: CardChoices
    chance: Array
    """This has a row for each of the network's outputs."""


class LabelledCalls(NamedTuple):
    """These are choices in the bidding for a network to imitate, with the chance of each call."""

    seen: Inputs
    offered: Array
    chance: Array


class LabelledExamples(NamedTuple):
    """These are inputs, each with the answer that a network should learn to give."""

    seen: Inputs | Array
    label: Array


Examples = dict[str, Any]
"""This maps the name of each network to the training examples for it."""


def size_of(examples: Any) -> int:
    """Return the number of examples."""
    seen = examples.seen
    return int((seen.table if isinstance(seen, Inputs) else seen).shape[-1])


def joined(parts: list[Any]) -> Any:
    """Return the parts joined end to end. They may be arrays, or named tuples of arrays."""
    if isinstance(parts[0], CardExamples | LabelledCards):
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
    if isinstance(whole, CardExamples | LabelledCards):
        kept, choices = whole.choices.at(np.isin(np.arange(size_of(whole)), index, kind="table"))
        cards, *labels = (picked(each, kept) for each in (whole.cards, *whole[3:]))
        return type(whole)(picked(whole.seen, index), cards, choices, *labels)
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
