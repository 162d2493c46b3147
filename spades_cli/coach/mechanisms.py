"""This module finds why one card is a better play than another, by simulating the hand after each.

Both cards are tried on the same possible deals of the unseen cards. Events such as "your K♥ wins a
trick" are counted in each simulation. The explanation is the event that best tracks the difference
in points between the two cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt

from spades_cli.coach.findings import Happening, Mechanism
from spades_cli.engine import Playout
from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import SPADES, Card
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.game.table import Trick, View
from spades_cli.techniques.purposes import DUCKING, Aim, Way, aim_of
from spades_cli.techniques.situation import JACK

LEAST_CHANGE = 0.1
"""An event, such as "K♥ wins", can explain a move only if the move shifts its odds this much."""
_LEAST = {Way.SUIT: 0.25, Way.BUST_NOW: 0.03, Way.BUST_BY_CARD: 0.04, Way.BUST_IN_SUIT: 0.05}
"""This replaces `LEAST_CHANGE`, the smallest shift that can explain a move, for certain events.

The figure for a suit is in tricks. Those for busting a nil are low because a nil is worth so much.
"""
MIDDLE_RANK = 8
STANDARD_ERRORS = 2
ONE_WAY = 0.3
"""An event can explain a card's advantage only if the card mostly shifts it in one direction.

Take the deals in which the choice of card changes the event. The share in which the better card
helps must exceed the share in which it hurts by at least this much.
"""
NEARLY_AS_CLOSE = 0.7
"""An explanation of a move is kept if it scores at least this fraction of the best one's score."""
_VAGUE = {
    Way.SUIT: 0.5,
    Way.THEIR_CARD: 0.6,
    Way.BUST_IN_SUIT: 0.8,
    Way.THIS_TRICK: 0.8,
    Way.KEEPS_LEAD: 0.5,
}
"""These kinds of event make vague explanations, so their scores are multiplied by these factors."""
_AGAINST_US = {Way.THEY_TRUMP, Way.THEIR_CARD}
_TO_BAGS = {Way.THIS_TRICK, Way.PARTNERS_TRICK, Way.PLAYED_CARD, Way.KEPT_CARD, Way.SUIT}


@dataclass
class _Sums:
    """These are running totals for one event, such as "K♥ wins", over many simulated deals.

    They are used to score how well the event explains why one card is better than another.
    """

    after_better: float = 0
    after_worse: float = 0
    squared_changes: float = 0
    changes_times_gains: float = 0


class MechanismFinder:
    """This finds what makes one card better than another for a contract, a nil or a side's bags."""

    def __init__(self, view: View, better: Card, worse: Card, goal: Goal) -> None:
        self.view, self.better, self.worse, self.goal = view, better, worse, goal
        self.aim, self.deck = aim_of(view, goal), view.table.rules.deck
        self.catchable = {
            card
            for card in self.deck.of_suit(view.unseen, self.deck.suit[worse])
            if self.deck.rank[card] >= JACK and self.deck.beats(worse, card)
        }
        """These are the unseen honours that the worse card could beat later, if it were kept."""

    def happenings(self, playout: Playout) -> Iterator[tuple[int, Happening]]:
        """Yield each event in a simulated hand, such as "K♥ wins", with the number of its trick.

        The trick now being played is number 0.
        """
        if self.goal.seat is None:
            return self._to_tricks(playout)
        return self._to_a_nil(playout, self.goal.seat)

    def _to_tricks(self, playout: Playout) -> Iterator[tuple[int, Happening]]:
        me, suit_of = self.view.seat, self.deck.suit
        partner = me.partner
        for number, (seat, card) in enumerate(playout.winners):
            led = suit_of[playout.tricks[number][0].card]
            trumps = led != SPADES == suit_of[card]
            if seat != me and seat != partner:
                if trumps and Play(seat, card) not in self.view.table.trick:
                    yield number, Happening(Way.THEY_TRUMP, led)
                elif card in self.catchable:
                    yield number, Happening(Way.THEIR_CARD, card)
                continue
            yield number, Happening(Way.SUIT, suit_of[card])
            if number == 0:
                yield number, Happening(Way.THIS_TRICK)
            if number == 0 and Play(seat, card) in self.view.table.trick:
                yield number, Happening(Way.PARTNERS_TRICK)
            if seat == me:
                way = Way.PLAYED_CARD if card == self.better else Way.KEPT_CARD
                yield number, Happening(way, card)
            if trumps and (number or seat == partner):
                yield number, Happening(Way.YOU_TRUMP if seat == me else Way.PARTNER_TRUMPS, led)

    def _to_a_nil(self, playout: Playout, nil: Seat) -> Iterator[tuple[int, Happening]]:
        me, table = self.view.seat, self.view.table
        for number, (trick, winner) in enumerate(zip(playout.tricks, playout.winners, strict=True)):
            own = next(card for seat, card in trick if seat == me)
            if number == 0:
                yield from ((0, each) for each in self._for_later_tricks(trick, winner, nil))
            if winner.seat == nil and number == 0:
                yield number, Happening(Way.BUST_NOW)
            elif winner.seat == nil:
                yield number, Happening(Way.BUST_IN_SUIT, self.deck.suit[trick[0].card])
                if nil == me or (nil != me.partner and self._ducks(own, winner.card)):
                    yield number, Happening(Way.BUST_BY_CARD, own)
            elif number and winner.seat == me == nil.partner:
                others = tuple(play for play in trick if play.seat != me)
                if trick[0].seat != me and table.winning(others).seat == nil:
                    yield number, Happening(Way.COVER, own)
            if winner.seat == nil:
                return

    def _for_later_tricks(self, trick: Trick, winner: Play, nil: Seat) -> Iterator[Happening]:
        """Yield the events in the current trick that affect a nil's later chances.

        The nil bidder may get to throw away a card, or their opponent may win the lead.
        """
        me, suit_of = self.view.seat, self.deck.suit
        is_void = suit_of[dict(trick)[nil]] != suit_of[trick[0].card]
        if trick[0].seat == me and is_void and winner.seat != nil:
            yield Happening(Way.FREE_THROW)
        if winner.seat == me and self.aim == Aim.THEIR_NIL:
            yield Happening(Way.KEEPS_LEAD)

    def _ducks(self, own: Card, winner: Card) -> bool:
        return self.deck.suit[own] == self.deck.suit[winner]

    def _can_be_a_cause(self, happening: Happening) -> bool:
        """Return whether a player could see a link between the choice of card and this event.

        For example, playing a heart now plainly helps to trump hearts later, but not to trump
        clubs.
        """
        way, subject = happening
        if self.aim in DUCKING and way not in _TO_BAGS:
            return False
        suit_of, is_lead = self.deck.suit, not self.view.table.trick
        played, spared = suit_of[self.better], suit_of[self.worse]
        match way:
            case Way.YOU_TRUMP:  # by running out of the suit
                return subject == played != spared
            case Way.PARTNER_TRUMPS:
                return is_lead and subject == played
            case Way.THEY_TRUMP:  # by not leading the suit, or by drawing trumps
                return is_lead and (subject == spared or played == SPADES != spared)
            case Way.SUIT:
                return subject == spared != played
            case Way.KEPT_CARD:  # Leading from a suit can cost any of its cards a trick.
                is_guarded = is_lead and self.aim not in DUCKING and suit_of[subject] == spared
                return subject == self.worse or (is_guarded and spared != played)
            case Way.BUST_BY_CARD | Way.COVER:
                return subject in (self.better, self.worse)
            case Way.BUST_IN_SUIT if self.aim == Aim.OWN_NIL:
                return subject == played
            case Way.BUST_IN_SUIT:  # by keeping a low card to attack with, or a high one to cover
                is_low = self.deck.rank[self.worse] < MIDDLE_RANK
                return subject == spared and is_low == (self.aim == Aim.THEIR_NIL)
        return True

    def _is_wanted(self, way: Way) -> bool:
        """Return whether this kind of event, such as partner trumping, is good for the player."""
        if self.goal.seat is not None:
            return (way in (Way.COVER, Way.FREE_THROW)) != (self.aim == Aim.THEIR_NIL)
        return (way in _AGAINST_US) == (self.aim in DUCKING)

    def amounts(self, playout: Playout) -> Counter[Happening]:
        """Return the events in a simulated hand, such as "K♥ wins", each with a count.

        The count is 1, except that for winning tricks in a suit it is the number of tricks.
        """
        counts = Counter(each for _, each in self.happenings(playout))
        return Counter({each: n if each.way == Way.SUIT else 1 for each, n in counts.items()})

    def parting(self, happening: Happening, better: Playout, worse: Playout) -> int | None:
        """Return the trick that shows how the better card changed an event, such as "K♥ wins".

        One deal is compared as simulated after each card, and the current trick is number 0. Return
        None if the better card did not change the event in the player's favour.
        """
        good, bad = (
            [trick for trick, each in self.happenings(playout) if each == happening]
            for playout in (better, worse)
        )
        more, fewer = (good, bad) if self._is_wanted(happening.way) else (bad, good)
        if len(more) <= len(fewer):
            return None
        if happening.way not in (Way.PLAYED_CARD, Way.KEPT_CARD):
            return more[-1]
        # A card that wins in one line must be seen to lose in the other.
        card = Play(self.view.seat, happening.subject)
        return max(n for each in (better, worse) for n, t in enumerate(each.tricks) if card in t)

    def gain_is_sure(self, better: Sequence[Playout], worse: Sequence[Playout]) -> bool:
        """Return whether the better card's gain on the goal is too large to be sampling noise."""
        pairs = zip(better, worse, strict=True)
        gains = [(good.weight, good.worth[self.goal] - bad.worth[self.goal]) for good, bad in pairs]
        mean = sum(weight * gain for weight, gain in gains)
        variance = sum((weight * (gain - mean)) ** 2 for weight, gain in gains)
        return mean > STANDARD_ERRORS * sqrt(variance)

    def mechanisms(self, better: Sequence[Playout], worse: Sequence[Playout]) -> list[Mechanism]:
        """Return the events, such as "K♥ wins", that make one card better, clearest first."""
        sums = defaultdict[Happening, _Sums](_Sums)
        for good, bad in zip(better, worse, strict=True):
            gain, weight = good.worth[self.goal] - bad.worth[self.goal], good.weight
            with_good, with_bad = self.amounts(good), self.amounts(bad)
            for each in {**with_good, **with_bad}:
                own, change = sums[each], with_good[each] - with_bad[each]
                own.after_better += weight * with_good[each]
                own.after_worse += weight * with_bad[each]
                own.squared_changes += weight * change**2
                own.changes_times_gains += weight * change * gain
        scores = {
            Mechanism(each, own.after_better, own.after_worse): score
            for each, own in sums.items()
            if self._can_be_a_cause(each) and (score := self._score(each.way, own)) > 0
        }
        bar = NEARLY_AS_CLOSE * max(scores.values(), default=0)
        return sorted((each for each in scores if scores[each] >= bar), key=lambda m: -scores[m])

    def _score(self, way: Way, sums: _Sums) -> float:
        """Return how well an event explains the better card's gain, or 0 if its odds hardly change.

        Deal by deal, the choice of card changes both the event and the points. The score is the
        cosine similarity of those two changes. It is scaled down if the event changes in both
        directions, which suggests luck.
        """
        sign = 1 if self._is_wanted(way) else -1
        change = sign * (sums.after_better - sums.after_worse)
        if change < _LEAST.get(way, LEAST_CHANGE):
            return 0
        similarity = sign * sums.changes_times_gains / sqrt(sums.squared_changes)
        one_way = change / sums.squared_changes
        return similarity * sqrt(one_way) * _VAGUE.get(way, 1) if one_way >= ONE_WAY else 0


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
