"""This module lists the events in a simulated hand that could explain a choice of card.

Examples are "your K♥ wins a trick" and "partner's nil is bust in clubs".
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from spades_cli.coach.findings import Happening
from spades_cli.engine import Playout
from spades_cli.game.actions import Play
from spades_cli.game.cards import SPADES, Card, Suit
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.game.table import Trick, View
from spades_cli.techniques.purposes import DUCKING, Aim, Way, aim_of
from spades_cli.techniques.situation import JACK

MIDDLE_RANK = 8
LONG_RUN = 3  # cards
_AGAINST_US = {Way.THEY_TRUMP, Way.THEIR_CARD, Way.RIVALS_TRICK}
_SAFER_FOR_A_NIL = {Way.COVER, Way.FREE_THROW, Way.SAFE_DROP}
_TO_BAGS = {
    Way.THIS_TRICK,
    Way.PARTNERS_TRICK,
    Way.RIVALS_TRICK,
    Way.PLAYED_CARD,
    Way.KEPT_CARD,
    Way.SUIT,
    Way.YOU_TRUMP,
}


class Link(Enum):
    """These are the ways in which the card played now can decide a nil later in the hand."""

    KEEPS_A_CARD = auto()
    """The other card is kept, to duck, cover or attack with."""
    SHEDS_A_CARD = auto()
    """The card played would have been in the way later."""
    ROOM_UNDER_THE_LEAD = auto()
    """A high lead lets partner's nil get rid of a high card."""
    NO_ROOM_UNDER_THE_LEAD = auto()
    """Leading the other card would let an opponent's nil get rid of a high card."""
    WEARS_DOWN = auto()
    """The lead uses up an opponent's low cards of the suit."""
    RUNS_OUT = auto()
    """The player gets nearer to being out of the suit, and so to covering it with a trump."""


class Happenings:
    """This finds the events that bear on a choice between two cards, for one goal."""

    def __init__(self, view: View, better: Card, worse: Card, goal: Goal) -> None:
        self.view, self.better, self.worse, self.goal = view, better, worse, goal
        self.aim, self.deck = aim_of(view, goal), view.table.rules.deck
        self.is_lead = not view.table.trick
        self.catchable = {
            card
            for card in self.deck.of_suit(view.unseen, self.deck.suit[worse])
            if self.deck.rank[card] >= JACK and self.deck.beats(worse, card)
        }
        """These are the unseen honours that the worse card could beat later, if it were kept."""

    def by_trick(self, playout: Playout) -> Iterator[tuple[int, Happening]]:
        """Yield each event in a simulated hand, with the number of its trick.

        The trick now being played is number 0.
        """
        if self.goal.seat is None:
            return self._to_tricks(playout)
        return self._to_a_nil(playout, self.goal.seat)

    def amounts(self, playout: Playout) -> Counter[Happening]:
        """Return the events in a simulated hand, each with a count.

        The count is 1, except that for winning tricks in a suit it is the number of tricks.
        """
        counts = Counter(each for _, each in self.by_trick(playout))
        return Counter({each: n if each.way == Way.SUIT else 1 for each, n in counts.items()})

    def _to_tricks(self, playout: Playout) -> Iterator[tuple[int, Happening]]:
        me, suit_of = self.view.seat, self.deck.suit
        partner = self.view.partner
        for number, (seat, card) in enumerate(playout.winners):
            led = suit_of[playout.tricks[number][0].card]
            trumps = led != SPADES == suit_of[card]
            is_on_the_table = number == 0 and Play(seat, card) in self.view.table.trick
            if seat != me and seat != partner:
                if number == 0 and self.goal.side.seats == (seat,):
                    yield number, Happening(Way.RIVALS_TRICK)
                if trumps and not is_on_the_table:
                    yield number, Happening(Way.THEY_TRUMP, led)
                elif card in self.catchable:
                    yield number, Happening(Way.THEIR_CARD, card)
                continue
            yield number, Happening(Way.SUIT, suit_of[card])
            if number == 0:
                yield number, Happening(Way.THIS_TRICK)
            if number == 0 and seat == partner:
                yield number, Happening(Way.PARTNERS_TRICK if is_on_the_table else Way.PARTNER_WINS)
            if seat == me:
                way = Way.PLAYED_CARD if card == self.better else Way.KEPT_CARD
                yield number, Happening(way, card)
            if trumps and (number or seat == partner):
                yield number, Happening(Way.YOU_TRUMP if seat == me else Way.PARTNER_TRUMPS, led)

    def _to_a_nil(self, playout: Playout, nil: Seat) -> Iterator[tuple[int, Happening]]:
        me, table, suit_of = self.view.seat, self.view.table, self.deck.suit
        for number, (trick, winner) in enumerate(zip(playout.tricks, playout.winners, strict=True)):
            own = dict(trick)[me]
            if number == 0:
                yield from ((0, each) for each in self._for_later_tricks(trick, winner, nil))
            if winner.seat == nil and number == 0:
                yield number, Happening(Way.BUST_NOW)
            elif winner.seat == nil:
                yield number, Happening(Way.BUST_IN_SUIT, suit_of[trick[0].card])
                plays_under = nil != self.view.partner and suit_of[own] == suit_of[winner.card]
                if nil == me or plays_under:
                    yield number, Happening(Way.BUST_BY_CARD, own)
            elif number and winner.seat == me != trick[0].seat:
                others = tuple(play for play in trick if play.seat != me)
                if table.winning(others).seat == nil:
                    yield number, Happening(Way.COVER, own)
            if winner.seat == nil:
                return

    def _for_later_tricks(self, trick: Trick, winner: Play, nil: Seat) -> Iterator[Happening]:
        """Yield the events in the current trick that affect a nil's later chances.

        The nil bidder may get rid of a dangerous card, or their opponent may win the lead.
        """
        me, suit_of = self.view.seat, self.deck.suit
        card, is_our_lead = dict(trick)[nil], trick[0].seat == me != nil
        if is_our_lead and winner.seat != nil:
            if suit_of[card] != suit_of[trick[0].card]:
                yield Happening(Way.FREE_THROW)
            elif self.deck.rank[card] >= MIDDLE_RANK:
                yield Happening(Way.SAFE_DROP)
        if winner.seat == me and self.aim == Aim.THEIR_NIL:
            yield Happening(Way.KEEPS_LEAD)

    def can_be_a_cause(self, happening: Happening) -> bool:
        """Return whether a player could see a link between the choice of card and this event.

        For example, playing a heart now plainly helps to trump hearts later, but not to trump
        clubs. `explain.link_text` puts each of these links into words.
        """
        way, subject = happening
        is_ducking = self.aim in DUCKING
        if is_ducking and way not in _TO_BAGS:
            return False
        suit_of, is_lead = self.deck.suit, self.is_lead
        played, spared = suit_of[self.better], suit_of[self.worse]
        takes_or_throws = self._wins_now(self.better) and not self._wins_now(self.worse)
        is_a_discard = takes_or_throws and played != spared and not is_ducking
        match way:
            case Way.KEPT_CARD | Way.SUIT if is_a_discard:  # The trick is the point.
                return False
            case Way.PLAYED_CARD | Way.KEPT_CARD if self._is_lost_in_a_run(subject):
                return False
            case Way.YOU_TRUMP:  # by running out of the suit, or when ducking by not doing so
                return subject == (spared if is_ducking else played) and played != spared
            case Way.PARTNER_TRUMPS:
                return is_lead and subject == played
            case Way.THEY_TRUMP:  # by drawing trumps
                draws = is_lead and played == SPADES != spared and self._can_draw_trumps()
                return draws and self._has_a_winner_in(subject)
            case Way.SUIT if played == spared:
                plays_higher = self.deck.beats(self.better, self.worse)
                drives_out = is_lead and plays_higher and bool(self.out_above(self.better))
                return subject == played and (plays_higher == is_ducking or drives_out)
            case Way.SUIT:
                return subject == spared or (subject == played and is_ducking)
            case Way.KEPT_CARD if subject != self.worse:  # by guarding it, or by setting it up
                in_suit = suit_of[subject]
                sets_it_up = in_suit == played and is_lead and bool(self.out_above(self.better))
                is_linked = in_suit == spared or sets_it_up
                return is_linked and played != spared and not is_ducking
            case Way.BUST_BY_CARD | Way.COVER:
                return subject in (self.better, self.worse)
            case Way.BUST_IN_SUIT:
                return self.link_to_a_later_bust(subject) is not None
        return True

    def _wins_now(self, card: Card) -> bool:
        return self.view.table.would_be_winning(card)

    def _is_lost_in_a_run(self, card: Card) -> bool:
        """Return whether a card is one of many equals, such as 7 6 5, any of which might win."""
        above = self.out_above(card)
        held = self.deck.of_suit(self.view.cards, self.deck.suit[card])
        return bool(above) and sum(self.out_above(each) == above for each in held) >= LONG_RUN

    def out_above(self, card: Card) -> list[Card]:
        """Return the higher cards of this card's suit that the other players hold."""
        out = self.deck.of_suit(self.view.unseen, self.deck.suit[card])
        return [each for each in out if self.deck.beats(each, card)]

    def _can_draw_trumps(self) -> bool:
        """Return whether the player has at least an even share of the unplayed spades."""
        view = self.view
        held, out = (len(self.deck.of_suit(cards, SPADES)) for cards in (view.cards, view.unseen))
        return len(view.others) * held >= out

    def _has_a_winner_in(self, suit: Suit) -> bool:
        """Return whether the player holds the suit's top card, or a second that beats several."""
        held, out = (
            self.deck.of_suit(cards, suit) for cards in (self.view.cards, self.view.unseen)
        )
        return bool(held) and len(self.out_above(held[0])) <= (len(out) > 2)

    def link_to_a_later_bust(self, suit: Suit) -> Link | None:
        """Return how the choice of card can change a nil's fate in a suit, or None if it cannot."""
        deck, aim, is_lead = self.deck, self.aim, self.is_lead
        is_played, is_spared = suit == deck.suit[self.better], suit == deck.suit[self.worse]
        plays_high, keeps_high = (deck.rank[c] >= MIDDLE_RANK for c in (self.better, self.worse))
        if is_played and is_spared:
            plays_high = deck.beats(self.better, self.worse)
            keeps_high = not plays_high
        if is_spared and keeps_high == (aim == Aim.PARTNERS_NIL):
            return Link.KEEPS_A_CARD
        if aim == Aim.PARTNERS_NIL and is_played and is_lead:
            return Link.ROOM_UNDER_THE_LEAD if plays_high else None
        if aim == Aim.PARTNERS_NIL:
            return Link.RUNS_OUT if is_played and not is_spared and suit != SPADES else None
        if aim == Aim.THEIR_NIL and is_lead and is_spared:
            return Link.NO_ROOM_UNDER_THE_LEAD
        if aim == Aim.THEIR_NIL and is_lead:
            return Link.WEARS_DOWN if is_played else None
        return Link.SHEDS_A_CARD if is_played and not is_spared else None

    def is_wanted(self, way: Way) -> bool:
        """Return whether this kind of event, such as partner trumping, is good for the player."""
        if self.goal.seat is not None:
            return (way in _SAFER_FOR_A_NIL) != (self.aim == Aim.THEIR_NIL)
        return (way in _AGAINST_US) == (self.aim in DUCKING)

    def parting(self, happening: Happening, better: Playout, worse: Playout) -> int | None:
        """Return the trick that shows how the better card changed an event, such as "K♥ wins".

        One deal is compared as simulated after each card, and the current trick is number 0. Return
        None if the better card did not change the event in the player's favour.
        """
        good, bad = (
            [trick for trick, each in self.by_trick(playout) if each == happening]
            for playout in (better, worse)
        )
        more, fewer = (good, bad) if self.is_wanted(happening.way) else (bad, good)
        if len(more) <= len(fewer):
            return None
        if happening.way not in (Way.PLAYED_CARD, Way.KEPT_CARD):
            return more[-1]
        # A card that wins in one line must be seen to lose in the other.
        card = Play(self.view.seat, happening.subject)
        return max(n for each in (better, worse) for n, t in enumerate(each.tricks) if card in t)
