"""This module runs a match: it checks each deal or move, and works out the state after it.

`decide` turns a deal or move into events, such as "card played" and "trick won", and `evolve`
applies an event to the match. This is the decider pattern of event sourcing. Both are pure
functions, so a match can be rebuilt from its events alone. Most callers want `step`, which does
both.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple, assert_never

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.actions import (
    Action,
    Bid,
    BlindBid,
    BlindNil,
    Claim,
    Decline,
    Look,
    Pass,
    Play,
    Resign,
)
from spades_cli.game.bidding import refuse_blind_nil
from spades_cli.game.cards import CLUBS, Card, Cards
from spades_cli.game.claims import refuse_claim
from spades_cli.game.dealing import Deal, refuse_deal, refuse_empty_seat, shuffled_until_playable
from spades_cli.game.legality import refuse
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, match_result, net_points, score_hand
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.game.table import Phase, Table, View

Command = Deal | Action | Claim | Resign
"""A command is an attempt to deal, make a move, claim or resign, which the rules may refuse."""
_NOT_MOVES = (Deal, Look, Decline, Claim, Resign)


class Match(NamedTuple):
    """A match is the whole state of the game at one moment, hidden cards included.

    It never changes: `step` gives the next one. A player, human or computer, is given only a `View`
    of it, so that nobody can see another's cards.

    >>> match = Match.new(RuleSet())
    >>> match.in_play
    False
    >>> match = step(match, match.next_deal(seed=4)).after
    >>> match.number, [len(hand) for hand in match.hands]
    (1, [13, 13, 13, 13])
    >>> match.table.turn == match.table.form.left_of(match.table.dealer)
    True
    """

    table: Table
    standing: Standing
    """This holds the score and the bags, including the current hand once it is scored.

    `table.standing`, by contrast, always holds those from before the hand.
    """
    number: int = 0
    """The current hand has this number, counting from 1. It is 0 before the first deal."""
    hands: tuple[Cards, ...] = ((),) * 4
    """The cards that each player still holds are indexed by seat."""
    looked: frozenset[Seat] = frozenset()
    """These seats have picked up their cards instead of bidding blind nil."""
    winner: Side | None = None
    passes: tuple[Cards, ...] = ((),) * 4
    """The cards that each player passed in the current hand are indexed by seat."""

    @classmethod
    def new(
        cls, rules: RuleSet, standing: Standing | None = None, levels: Levels = PEOPLE
    ) -> "Match":
        """Return a match that starts from this score, or from 0, and awaits its first deal."""
        standing, (dealer, turn, *_) = standing or Standing.opening(rules), rules.form.seats
        return cls(Table(rules, standing, dealer, turn, Phase.DEALING, levels=levels), standing)

    @property
    def rules(self) -> RuleSet:
        return self.table.rules

    @property
    def in_play(self) -> bool:
        """This is true while a hand is under way and nobody has won the match."""
        return self.table.in_play and self.winner is None

    @property
    def over(self) -> bool:
        return self.winner is not None

    def face_down(self, seat: Seat) -> bool:
        """Return whether the seat's cards are still face down, as a blind bid is open to it."""
        table = self.table
        if table.offering and not set(table.side_of(seat).seats).isdisjoint(table.waiting):
            return True
        undecided = table.bidding and seat not in self.looked and seat in table.to_bid
        return undecided and not refuse_blind_nil(table, seat)

    def view(self, seat: Seat) -> View:
        """Return all that this seat may know."""
        cards = () if self.face_down(seat) else self.hands[seat]
        partner = self.table.form.partner_of(seat)
        received = () if partner is None else self.passes[partner]
        return View(self.table, seat, cards, self.passes[seat], received)

    def net(self, side: Side) -> float:
        """Return the side's points less the others' for the hand that was just scored.

        Each new bag is charged its share of the bag penalty.
        """
        return net_points(self.rules, self.table.standing, self.standing, side)

    def next_deal(self, seed: int) -> Deal:
        """Return the deal that this seed gives for the next hand."""
        dealer = self.table.form.left_of(self.table.dealer) if self.number else None
        return shuffled_until_playable(self.rules, seed, self.number + 1, dealer)

    @property
    def mover(self) -> View:
        """This is all that the player whose turn it is can see."""
        return self.view(self.table.turn)


def decide(match: Match, command: Command) -> list[ev.GameEvent] | Refusal:
    """Return the events that a deal or move would cause, or the reason why it is illegal.

    The match is left as it was. Here West deals, so North must bid first:

    >>> start = Match.new(RuleSet())
    >>> deal = shuffled_until_playable(start.rules, seed=1, number=1, dealer=Seat.W)
    >>> match = step(start, deal).after
    >>> decide(match, Bid(Seat.N, 3))
    [BidMade(seat=<Seat.N: 0>, bid=3, blind=False)]
    >>> decide(match, Bid(Seat.E, 3)).reason
    "It is North's turn, not East's."
    """
    if match.over:
        return Refusal(Rule.MATCH_WIN, "The match is already over.")
    if isinstance(command, Deal):
        return _decide_deal(match, command)
    if command.seat not in match.rules.form.seats:
        return refuse_empty_seat(command.seat)
    if isinstance(command, Claim):
        if refusal := refuse_claim(match.view(command.seat)):
            return refusal
        return [ev.Claimed(command.seat)]
    if isinstance(command, Resign):
        if not match.in_play:
            return Refusal(Rule.RESIGN, "No hand is being played.")
        winner = match.view(command.seat).rival
        return [ev.Resigned(command.seat), ev.MatchEnded(winner, Rule.RESIGN)]
    if refusal := refuse(match.view(command.seat), command):
        return refusal
    match command:
        case Play(card=card):
            return _events_of_card(match.table, card)
        case Bid(seat, tricks):
            return [ev.BidMade(seat, tricks)]
        case BlindNil(seat):
            return [ev.BidMade(seat, 0, blind=True)]
        case Look(seat):
            return [ev.BlindNilDeclined(seat)]
        case BlindBid(seat, tricks):
            return [ev.BidMade(seat, tricks, blind=True)]
        case Decline(seat):
            return [ev.BlindBidDeclined(seat)]
        case Pass(seat, cards):
            return [ev.CardsPassed(seat, match.rules.deck.sorted(cards))]
        case _:
            assert_never(command)


def _decide_deal(match: Match, deal: Deal) -> list[ev.GameEvent] | Refusal:
    if match.in_play:
        return Refusal(Rule.DEAL, "The hand before this one is not finished.")
    due = match.rules.form.left_of(match.table.dealer)
    if match.number and deal.dealer != due:
        return Refusal(Rule.DEAL, f"The deal moves clockwise, so {due.label} deals.")
    if refusal := refuse_deal(match.rules, deal):
        return refusal
    hands = tuple(map(match.rules.deck.sorted, deal.hands))
    return [ev.HandDealt(deal.dealer, hands, deal.thrown_in, deal.from_zero)]


def _events_of_card(table: Table, card: Card) -> list[ev.GameEvent]:
    """Return the events of a legal card, which may also end the trick, the hand and the match."""
    events: list[ev.GameEvent] = [ev.CardPlayed(table.turn, card)]
    if len(table.trick) + 1 < len(table.form.seats):
        return events
    table = table.after_card(card)
    events.append(ev.TrickWon(table.turn))
    if table.finished:
        lines, standing = score_hand(table.rules, table.standing, table.bid_results)
        events.append(ev.HandScored(tuple(table.bid_results), lines, standing))
        if result := match_result(table.rules, standing, table.bid_results):
            events.append(ev.MatchEnded(*result))
    return events


def evolve(match: Match, event: ev.GameEvent) -> Match:
    """Return the match after this event. Nothing is checked, since `decide` has done that."""
    match event:
        case ev.CardPlayed(seat=seat, card=card):
            hands = list(match.hands)
            hands[seat] = tuple([held for held in hands[seat] if held != card])
            return match._replace(table=match.table.after_card(card), hands=tuple(hands))
        case ev.TrickWon() | ev.Resigned():
            # The last card has already gathered the trick, and MatchEnded follows a resignation.
            return match
        case ev.BidMade(bid=bid, blind=blind):
            return _with_first_leader(match._replace(table=match.table.after_bid(bid, blind)))
        case ev.BlindBidDeclined():
            return _with_first_leader(match._replace(table=match.table.after_declining()))
        case ev.CardsPassed(seat=seat, cards=cards):
            return _with_first_leader(_after_pass(match, seat, cards))
        case ev.Claimed():
            return match._replace(table=match.table._replace(claimed=True))
        case ev.BlindNilDeclined(seat=seat):
            return match._replace(looked=match.looked | {seat})
        case ev.HandDealt(dealer=dealer, hands=dealt):
            standing = Standing.opening(match.rules) if event.from_zero else match.standing
            table = Table.dealt(match.rules, standing, dealer, match.table.levels)
            return _with_first_leader(Match(table, standing, match.number + 1, dealt))
        case ev.HandScored(standing=standing):
            return match._replace(standing=standing)
        case ev.MatchEnded(winner=winner):
            return match._replace(winner=winner)
        case _:
            assert_never(event)


def _after_pass(match: Match, seat: Seat, cards: Cards) -> Match:
    hands = list(match.hands)
    hands[seat] = tuple([card for card in hands[seat] if card not in cards])
    partner = match.rules.form.opposite(seat)
    hands[partner] = match.rules.deck.sorted(hands[partner] + cards)
    passes = list(match.passes)
    passes[seat] = cards
    return match._replace(table=match.table.after_pass(), hands=tuple(hands), passes=tuple(passes))


def _with_first_leader(match: Match) -> Match:
    """Give the first lead to the holder of the lowest club, if the rules say so and play is due.

    The table cannot do this itself, because it does not know the hidden cards.
    """
    table = match.table
    deck = match.rules.deck
    if not table.playing or not match.rules.lowest_club_leads:
        return match
    lowest = deck.of_suit(deck.cards, CLUBS)[-1]
    leader = next(seat for seat in SEATS if lowest in match.hands[seat])
    return match._replace(table=table._replace(turn=leader))


def command_behind(event: ev.Event) -> Command | None:
    """Return the deal or move that this event records.

    Return None for an event that is only a result, such as a trick being won, or that is no part of
    the play, such as a hint.
    """
    match event:
        case ev.CardPlayed(seat, card):
            return Play(seat, card)
        case ev.BidMade(seat, bid, blind=True):
            return BlindBid(seat, bid) if bid else BlindNil(seat)
        case ev.BidMade(seat, bid):
            return Bid(seat, bid)
        case ev.BlindBidDeclined(seat):
            return Decline(seat)
        case ev.CardsPassed(seat, cards):
            return Pass(seat, cards)
        case ev.Claimed(seat):
            return Claim(seat)
        case ev.Resigned(seat):
            return Resign(seat)
        case ev.BlindNilDeclined(seat):
            return Look(seat)
        case ev.HandDealt(dealer, hands, thrown_in, from_zero):
            return Deal(dealer, hands, thrown_in, from_zero)
    return None


class Step(NamedTuple):
    """A step is one legal deal or move, with its events and the match before and after it."""

    before: Match
    command: Command
    events: list[ev.GameEvent]
    after: Match

    @property
    def seat(self) -> Seat:
        """This is the seat that resigned, or else the seat whose turn it was."""
        return self.command.seat if isinstance(self.command, Resign) else self.before.table.turn

    @property
    def move(self) -> Action | None:
        """This is the bid made, the cards passed or the card played, or None for anything else.

        Only these count when a hand's moves are numbered; a deal or a claim, for example, does not.
        """
        return None if isinstance(self.command, _NOT_MOVES) else self.command


class IllegalMove(SpadesError):
    """A move or deal broke the rules. The error says why, and has a button to show the rule."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal, Button("See the rule", f"explain {refusal.rule}"))
        self.refusal = refusal


def step(match: Match, command: Command) -> Step:
    """Carry out one deal or move, and return its events with the match before and after it.

    Raise `IllegalMove` if it breaks the rules.

    >>> start = Match.new(RuleSet())
    >>> deal = shuffled_until_playable(start.rules, seed=1, number=1, dealer=Seat.W)
    >>> match = step(start, deal).after
    >>> match = step(match, Bid(Seat.N, 3)).after
    >>> match.table.bids, match.table.turn.label
    ((3, None, None, None), 'East')
    >>> try:
    ...     step(match, Bid(Seat.E, 14))
    ... except IllegalMove as error:
    ...     print(error, error.refusal.rule)
    A hand has 13 tricks, so a bid is from 0 to 13. bidding
    """
    events = decide(match, command)
    if isinstance(events, Refusal):
        raise IllegalMove(events)
    if isinstance(command, Pass):
        # A pass is the same move in whatever order its cards are named.
        command = Pass(command.seat, match.rules.deck.sorted(command.cards))
    return Step(match, command, events, reduce(evolve, events, match))


def steps(match: Match, commands: Iterable[Command]) -> Iterator[Step]:
    """Carry out deals and moves in order, and yield each with the match before and after it.

    Files do not record that a player picked up their cards instead of bidding blind nil. So that
    move, `Look`, is added before a bid by a player whose cards are still face down.
    """
    for command in commands:
        if isinstance(command, Bid) and match.in_play and match.face_down(command.seat):
            look = step(match, Look(command.seat))
            yield look
            match = look.after
        taken = step(match, command)
        yield taken
        match = taken.after
