"""A layout is one way in which the unseen cards may lie, also known as a determinisation.

It gives each card that a player cannot see a number for its holder, counted clockwise from the
player, so that 1 is on its left. The number is 0 for the player itself, while its own cards lie
face down. An array of layouts is indexed by layout and card.
"""

from itertools import product

import numpy as np

from spades_cli.engine.conversion import batch_at, before_play, card_slots_at
from spades_cli.engine.features import reader_inputs
from spades_cli.engine.network import PLACES, network_for
from spades_cli.engine.simulator import Array
from spades_cli.engine.styles import styles_of
from spades_cli.errors import SpadesError
from spades_cli.game.cards import SPADES
from spades_cli.game.knowledge import hand_sizes, holders, spades_held
from spades_cli.game.table import View

IMPOSSIBLE = "No deal fits these bids and plays."
SMOOTHING = 0.02
"""This is added to the network's estimate of the chance that a seat holds an unseen card.

People do unlikely things, so no seat is ruled out unless the rules say so.
"""


def possible_holders(view: View) -> Array:
    """Return who may hold each unseen card, as booleans indexed by card and holder."""
    return np.array([[seat in may for seat in view.others] for may in holders(view).values()])


def _known_counts(view: View) -> tuple[list[int], list[int | None]]:
    """Return how many cards each of the other seats holds, and how many spades.

    A number of spades is None unless the rules make the seat's bid reveal it.
    """
    spades = spades_held(view)
    return list(hand_sizes(view).values()), [spades.get(seat) for seat in view.others]


def holder_odds(view: View) -> Array:
    """Return the network's guess at who holds each unseen card, indexed by card and holder.

    It goes by the bids and plays so far, and by who made them. Before the play, every possible
    holder is equally likely.
    """
    table = view.table
    if view.face_down:
        return np.ones((len(view.unseen), len(view.others)))
    if not table.playing:
        return possible_holders(view) / len(view.others)
    where = card_slots_at(table)
    styles = np.array(styles_of(table.form, table.levels))[:, None]
    scores = network_for(table.form).holder_scores(reader_inputs(batch_at(view), styles))[:, 0]
    suit, place = np.array([where[card] for card in view.unseen]).T
    odds = np.exp(scores[suit, np.minimum(place, PLACES - 1)].clip(-20, 20).astype(float))
    return np.asarray((odds / odds.sum(1, keepdims=True) + SMOOTHING) * possible_holders(view))


def odds_from_the_bids(view: View) -> Array:
    """Return the guess at who holds each unseen card that the network made before any was played.

    It is indexed by card and holder.
    """
    table = view.table
    if not table.plays:
        return holder_odds(view)
    played = tuple([card for seat, card in table.plays if seat == view.seat])
    at_first = view._replace(
        table=before_play(table)._replace(turn=view.seat),
        cards=table.rules.deck.sorted(view.cards + played),
    )
    return np.asarray(holder_odds(at_first)[np.isin(at_first.unseen, view.unseen)])


def sample_layouts(view: View, odds: Array, count: int, rng: np.random.Generator) -> Array:
    """Deal the unseen cards at random `count` times, and return who gets each card each time.

    Every deal fits the hand sizes, and the numbers of spades if they are known. Its chance is in
    proportion to the product of `odds` for each card and its holder. Dynamic programming makes the
    draw exact, so that no deal is rejected.
    """
    if view.face_down:
        in_turn = np.arange(len(odds), dtype=np.int8) % len(view.table.form.seats)
        return rng.permuted(np.tile(in_turn, (count, 1)), axis=1)
    sizes, spade_counts = _known_counts(view)
    # With three players, there is a third holder who can hold no card.
    odds = np.pad(odds, [(0, 0), (0, 3 - len(sizes))])
    spades = len(view.table.rules.deck.of_suit(view.unseen, SPADES))
    # ways[i, a, b] is the total weight of the ways to place card i and those after it, when the
    # first two holders already have a and b cards.
    ways = np.zeros((len(odds) + 1, sizes[0] + 2, sizes[1] + 2))
    ways[-1, sizes[0], sizes[1]] = 1
    first, second = np.indices(ways.shape[1:])
    for i in reversed(range(len(odds) + 1)):
        if i < len(odds):
            ways[i] = odds[i, 2] * ways[i + 1]
            ways[i, :-1] += odds[i, 0] * ways[i + 1, 1:]
            ways[i, :, :-1] += odds[i, 1] * ways[i + 1, :, 1:]
        if i == spades:  # Spades come first, so here the counts so far are the counts of spades.
            for so_far, known in zip(
                (first, second, i - first - second), spade_counts, strict=False
            ):
                ways[i] *= known is None or so_far == known
    if not ways[0, 0, 0]:
        raise SpadesError(IMPOSSIBLE)
    layouts = np.empty((count, len(odds)), np.int8)
    a, b = np.zeros((2, count), int)
    for i, after in enumerate(ways[1:]):
        reach = np.cumsum(odds[i, :, None] * [after[a + 1, b], after[a, b + 1], after[a, b]], 0)
        holder = (rng.random(count) * reach[2] >= reach[:2]).sum(0)
        layouts[:, i] = holder + 1
        a = a + (holder == 0)
        b = b + (holder == 1)
    return layouts


def every_layout(view: View) -> Array:
    """Return every way that the unseen cards may lie: at most 1,680 with three tricks to go."""
    possible = possible_holders(view)
    deck = view.table.rules.deck
    layouts = np.array(list(product(*(np.flatnonzero(row) + 1 for row in possible))), np.int8)
    layouts = layouts.reshape(-1, len(possible))
    is_spade = np.array([deck.suit[card] == SPADES for card in view.unseen])
    for holder, (size, spades) in enumerate(zip(*_known_counts(view), strict=True), 1):
        holds = layouts == holder
        layouts = layouts[
            (holds.sum(1) == size) & (spades is None or (holds & is_spade).sum(1) == spades)
        ]
    if not len(layouts):
        raise SpadesError(IMPOSSIBLE)
    return layouts


def proposal_weights(odds: Array, layouts: Array) -> Array:
    """Return the relative chance that `sample_layouts` draws each of these deals."""
    return np.asarray(odds[np.arange(len(odds)), layouts - 1].prod(1))
