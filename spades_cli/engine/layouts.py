"""Where the unseen cards may lie, and how likely each layout is.

A layout gives each of a view's unseen cards a holder: 1 (on the left), 2 (partner) or 3; or 0,
while the seat's own cards lie face down.
"""

from itertools import product

import numpy as np

from spades_cli.engine.features import reader_inputs
from spades_cli.engine.network import PLACES, shipped
from spades_cli.engine.positions import batch_at, spots_at
from spades_cli.engine.simulator import Array
from spades_cli.errors import SpadesError
from spades_cli.game.cards import SPADES, SUITS, Card, Suit
from spades_cli.game.knowledge import hand_sizes, holders, others, spades_held
from spades_cli.game.seats import Seat
from spades_cli.game.table import TRICKS, View

IMPOSSIBLE = "No deal fits these bids and plays."
DOUBT = 0.02  # people do unlikely things, so no holder is ruled out unless the rules say so
HIGH_CARDS, OPEN_QUESTION, LEAST_CORRELATION = 3, 0.1, 0.17


def allowed(view: View) -> Array:
    """[card, holder] whether what the seat knows leaves it possible."""
    return np.array([[seat in may for seat in others(view)] for may in holders(view).values()])


def _known(view: View) -> tuple[list[int], list[int | None]]:
    """By holder: how many cards, and how many spades if the bids tell."""
    spades = spades_held(view)
    return list(hand_sizes(view).values()), [spades.get(seat) for seat in others(view)]


def suspicions(view: View) -> Array:
    """[card, holder] the network's guess, from the bids and plays so far and who made them."""
    if not view.table.playing:
        return np.ones((len(view.unseen), 3)) if view.face_down else allowed(view) / 3
    net, where = shipped(), spots_at(view.table)
    scores = net.holder_scores(reader_inputs(batch_at(view)))[:, 0]
    suit, place = np.array([where[card] for card in view.unseen]).T
    odds = np.exp(scores[suit, np.minimum(place, PLACES - 1)].clip(-20, 20).astype(float))
    return np.asarray((odds / odds.sum(1, keepdims=True) + DOUBT) * allowed(view))


def sample(view: View, odds: Array, count: int, rng: np.random.Generator) -> Array:
    """Layouts that fit the hand sizes, each as likely as the product of its cards' odds."""
    if view.face_down:
        return rng.permuted(np.tile(np.arange(len(odds), dtype=np.int8) % 4, (count, 1)), axis=1)
    (sizes, spade_counts), spades = (
        _known(view),
        len(view.table.rules.deck.of_suit(view.unseen, SPADES)),
    )
    # ways[i, a, b]: the weight of all ways to place cards i on, when the first two hold a and b.
    ways = np.zeros((len(odds) + 1, TRICKS + 2, TRICKS + 2))
    ways[-1, sizes[0], sizes[1]] = 1
    first, second = np.indices(ways.shape[1:])
    for i in reversed(range(len(odds) + 1)):
        if i < len(odds):
            ways[i] = odds[i, 2] * ways[i + 1]
            ways[i, :-1] += odds[i, 0] * ways[i + 1, 1:]
            ways[i, :, :-1] += odds[i, 1] * ways[i + 1, :, 1:]
        if i == spades:  # spades come first, so here the counts so far are the counts of spades
            for so_far, known in zip(
                (first, second, i - first - second), spade_counts, strict=True
            ):
                ways[i] *= known is None or so_far == known
    if not ways[0, 0, 0]:
        raise SpadesError(IMPOSSIBLE)
    layouts, (a, b) = np.empty((count, len(odds)), np.int8), np.zeros((2, count), int)
    for i, after in enumerate(ways[1:]):
        reach = np.cumsum(odds[i, :, None] * [after[a + 1, b], after[a, b + 1], after[a, b]], 0)
        holder = (rng.random(count) * reach[2] >= reach[:2]).sum(0)
        layouts[:, i], a, b = holder + 1, a + (holder == 0), b + (holder == 1)
    return layouts


def every_layout(view: View) -> Array:
    """All that fit what is known. There are at most 1,680 with three tricks to go."""
    possible, deck = allowed(view), view.table.rules.deck
    layouts = np.array(list(product(*(np.flatnonzero(row) + 1 for row in possible))), np.int8)
    layouts = layouts.reshape(-1, len(possible))
    is_spade = np.array([deck.suit[card] == SPADES for card in view.unseen])
    for holder, size, spades in zip((1, 2, 3), *_known(view), strict=True):
        holds = layouts == holder
        layouts = layouts[
            (holds.sum(1) == size) & (spades is None or (holds & is_spade).sum(1) == spades)
        ]
    if not len(layouts):
        raise SpadesError(IMPOSSIBLE)
    return layouts


def product_of(odds: Array, layouts: Array) -> Array:
    return np.asarray(odds[np.arange(len(odds)), layouts - 1].prod(1))


def key_holding(
    view: View, layouts: Array, weights: Array, gaps: Array
) -> tuple[Seat, Suit, Card, Array] | None:
    """Of the high cards and voids that a player might think of, the one that goes with large gaps.

    Gives its holder, suit and card (empty for a void), and the layouts in which it is so.
    """
    deck, unseen, share = view.table.rules.deck, view.unseen, weights / weights.sum()
    lies = []
    for (holder, seat), suit in product(enumerate(others(view), 1), SUITS):
        out = deck.of_suit(unseen, suit)
        holds = layouts[:, [unseen.index(card) for card in out]] == holder
        lies += [(seat, suit, card, holds[:, n]) for n, card in enumerate(out[:HIGH_CARDS])]
        lies.append((seat, suit, "", ~holds.any(1)))

    def clarity(holds: Array) -> float:
        """How far the gap rises where it holds, scaled like a correlation."""
        chance = share @ holds
        if not OPEN_QUESTION < chance < 1 - OPEN_QUESTION:
            return 0
        return float(share @ (holds * (gaps - share @ gaps)) / (chance * (1 - chance)) ** 0.5)

    best = max(lies, key=lambda lie: clarity(lie[3]))
    spread = (share @ (gaps - share @ gaps) ** 2) ** 0.5
    return best if clarity(best[3]) > LEAST_CORRELATION * spread > 0 else None
