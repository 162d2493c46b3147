"""This module finds why one card is a better play than another, by simulating the hand after each.

Both cards are tried on the same possible deals of the unseen cards. Events such as "your K♥ wins a
trick" are counted in each simulation. The explanation is the event that best tracks the difference
in points between the two cards.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import TypeVar

from spades_cli.coach.findings import Ending, Fate, Happening, Mechanism
from spades_cli.coach.happenings import Happenings
from spades_cli.engine import Playout
from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import SPADES
from spades_cli.techniques.purposes import DUCKING, Way

T = TypeVar("T")
LEAST_CHANGE, LEAST_FOR_A_NIL, LEAST_TRICKS = 0.1, 0.02, 0.2
"""An event, such as "K♥ wins", can explain a move only if the move shifts its odds this much.

The figure is lower for a nil, which is worth so much. For a suit it is in tricks.
"""
SHARE_OF_A_NIL = 0.3
"""An event that explains a nil must account for this share of the change in the odds of the nil."""
BEYOND_CHANCE = 2  # standard errors, by which an event's odds must shift
NEARLY_AS_CLOSE = 0.7
"""An explanation of a move is kept if it scores at least this fraction of the best one's score."""
USUALLY = 0.55
"""The coach says that a trick "usually" goes one way if it does so at least this often."""
_VAGUE = {
    Way.SUIT: 0.5,
    Way.THEIR_CARD: 0.5,
    Way.BUST_IN_SUIT: 0.8,
    Way.THIS_TRICK: 0.65,
    Way.RIVALS_TRICK: 0.6,
    Way.PARTNER_WINS: 0.9,
    Way.KEEPS_LEAD: 0.5,
}
"""These kinds of event make vague explanations, so their scores are multiplied by these factors."""


@dataclass
class _Sums:
    """These are running totals for one event, such as "K♥ wins", over many simulated deals.

    They are used to score how well the event explains why one card is better than another.
    """

    after_better: float = 0
    after_worse: float = 0
    squared_changes: float = 0
    changes_times_gains: float = 0


def mechanisms(
    events: Happenings, better: Sequence[Playout], worse: Sequence[Playout]
) -> list[Mechanism]:
    """Return the events, such as "K♥ wins", that make one card better, clearest first."""
    sums = defaultdict[Happening, _Sums](_Sums)
    for good, bad in zip(better, worse, strict=True):
        gain, weight = good.worth[events.goal] - bad.worth[events.goal], good.weight
        with_good, with_bad = events.amounts(good), events.amounts(bad)
        for each in {**with_good, **with_bad}:
            own, change = sums[each], with_good[each] - with_bad[each]
            own.after_better += weight * with_good[each]
            own.after_worse += weight * with_bad[each]
            own.squared_changes += weight * change**2
            own.changes_times_gains += weight * change * gain
    busts = (own for each, own in sums.items() if each.way in (Way.BUST_NOW, Way.BUST_IN_SUIT))
    nils_change = abs(sum(own.after_better - own.after_worse for own in busts))
    least_for_a_nil = max(LEAST_FOR_A_NIL, SHARE_OF_A_NIL * nils_change)
    sample_size = 1 / sum(each.weight**2 for each in better)
    scores = {
        each: _score(events, each.way, own, sample_size, least_for_a_nil)
        for each, own in sums.items()
        if events.can_be_a_cause(each)
    }
    bar = NEARLY_AS_CLOSE * max(scores.values(), default=0)
    return [
        Mechanism(
            each,
            sums[each].after_better,
            sums[each].after_worse,
            _usual_ending(events, each, better, worse),
        )
        for each in sorted(scores, key=lambda each: -scores[each])
        if scores[each] > 0 and scores[each] >= bar
    ]


def _score(
    events: Happenings, way: Way, sums: _Sums, sample_size: float, least_for_a_nil: float
) -> float:
    """Return how well an event explains the better card's gain, or 0 if its odds hardly change.

    Deal by deal, the choice of card changes both the event and the points. The score is the cosine
    similarity of those two changes. It is scaled down if the event changes in both directions,
    which suggests luck.
    """
    sign = 1 if events.is_wanted(way) else -1
    change = sign * (sums.after_better - sums.after_worse)
    least = LEAST_TRICKS if way == Way.SUIT else LEAST_CHANGE
    if events.goal.seat is not None and way not in (Way.FREE_THROW, Way.SAFE_DROP, Way.KEEPS_LEAD):
        least = least_for_a_nil
    error = sqrt(max(0, sums.squared_changes - change**2) / sample_size)
    if change < max(least, BEYOND_CHANCE * error):
        return 0
    similarity = sign * sums.changes_times_gains / sqrt(sums.squared_changes)
    return similarity * sqrt(change / sums.squared_changes) * _VAGUE.get(way, 1)


def _usual_ending(
    events: Happenings, happening: Happening, better: Sequence[Playout], worse: Sequence[Playout]
) -> Ending | None:
    """Return what usually takes the trick that an event is about, or None if nothing does.

    For the player's own card, that is the trick which it loses after the worse move.
    """
    me, (way, subject) = events.view.seat, happening
    if events.aim in DUCKING:
        return None
    if way == Way.PARTNER_WINS:
        tricks = [(each, 0) for each in better if each.winners[0].seat == events.view.partner]
    elif way == Way.THIS_TRICK:
        tricks = [(each, 0) for each in worse if each.winners[0].seat not in events.view.side.seats]
    elif way in (Way.PLAYED_CARD, Way.KEPT_CARD):
        card = Play(me, subject)
        losing = (each for each in worse if card not in each.winners)
        tricks = [(each, n) for each in losing for n, t in enumerate(each.tricks) if card in t]
    else:
        return None
    suit_of, fates, winners = events.deck.suit, [], []
    for playout, number in tricks:
        trick, winner = playout.tricks[number], playout.winners[number]
        led, fate = suit_of[trick[0].card], Fate.BEATEN
        if subject and suit_of[subject] not in (led, SPADES):
            fate = Fate.THROWN
        elif led != SPADES == suit_of[winner.card]:
            fate = Fate.TRUMPED
        fates.append((fate, playout.weight))
        winners.append((winner, playout.weight))
    if not (usual := _usual(fates)):
        return None
    by_card = _usual((play.card, weight) for play, weight in winners)
    by_seat = _usual((play.seat, weight) for play, weight in winners)
    return Ending(usual, by_seat, by_card if by_card and usual == Fate.BEATEN else "")


def _usual(weighted: Iterable[tuple[T, float]]) -> T | None:
    """Return the value that has most of the weight, or None if no value has."""
    totals = defaultdict[T, float](float)
    for value, weight in weighted:
        totals[value] += weight
    return next((v for v in totals if totals[v] >= USUALLY * sum(totals.values())), None)


def with_card_played(playouts: list[Playout], move: Action) -> list[Playout]:
    """Return the simulated hands, altered so that the player starts with exactly the given card.

    The engine simulates only one of a run of equivalent cards, such as Q♥ for both K♥ and Q♥. If
    the move is K♥, the two cards are swapped throughout.
    """
    assert isinstance(move, Play)
    first = next(play for play in playouts[0].tricks[0] if play.seat == move.seat)
    if first == move:
        return playouts
    swap = {first: move, move: first}
    return [
        each._replace(
            tricks=[tuple(swap.get(play, play) for play in trick) for trick in each.tricks],
            winners=[swap.get(play, play) for play in each.winners],
        )
        for each in playouts
    ]
