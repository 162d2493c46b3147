"""The match as a decider: `decide` turns a command into events, `evolve` folds them in."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple, assert_never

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
from spades_cli.game.dealing import Deal, fair_deal, refuse_deal
from spades_cli.game.legality import refuse
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, match_result, net_points, score_hand
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.seats import SEATS, Seat, Team
from spades_cli.game.table import Phase, Table, View

Command = Deal | Action | Claim | Resign
_NOT_MOVES = (Deal, Look, Decline, Claim, Resign)


class Match(NamedTuple):
    """A match at one moment, hidden cards included. `hands` and `passes` are by seat."""

    table: Table
    standing: Standing
    number: int = 0
    """Of the hand on the table, from 1; 0 before the first deal."""
    hands: tuple[Cards, ...] = ((),) * 4
    looked: frozenset[Seat] = frozenset()
    winner: Team | None = None
    passes: tuple[Cards, ...] = ((),) * 4

    @classmethod
    def new(
        cls, rules: RuleSet, standing: Standing = Standing(), levels: Levels = PEOPLE
    ) -> "Match":
        return cls(Table(rules, standing, Seat.N, Seat.E, Phase.DEALING, levels=levels), standing)

    @property
    def rules(self) -> RuleSet:
        return self.table.rules

    @property
    def in_play(self) -> bool:
        return self.table.in_play and self.winner is None

    @property
    def over(self) -> bool:
        return self.winner is not None

    def face_down(self, seat: Seat) -> bool:
        table = self.table
        if table.offering and {seat, seat.partner}.intersection(table.waiting):
            return True
        undecided = table.bidding and seat not in self.looked and seat in table.to_bid
        return undecided and not refuse_blind_nil(table, seat)

    def view(self, seat: Seat) -> View:
        cards = () if self.face_down(seat) else self.hands[seat]
        return View(self.table, seat, cards, self.passes[seat], self.passes[seat.partner])

    def net(self, team: Team) -> float:
        """Of the hand on the table, once it is scored."""
        return net_points(self.rules, self.table.standing, self.standing, team)

    def next_deal(self, seed: int) -> Deal:
        dealer = self.table.dealer.left if self.number else None
        return fair_deal(self.rules, seed, self.number + 1, dealer)

    @property
    def mover(self) -> View:
        return self.view(self.table.turn)


def decide(match: Match, command: Command) -> list[ev.GameEvent] | Refusal:
    if match.over:
        return Refusal(Rule.MATCH_WIN, "The match is already over.")
    if isinstance(command, Deal):
        return _deal(match, command)
    if isinstance(command, Claim):
        return refuse_claim(match.view(command.seat)) or [ev.Claimed(command.seat)]
    if isinstance(command, Resign):
        if not match.in_play:
            return Refusal(Rule.RESIGN, "No hand is being played.")
        return [ev.Resigned(command.seat), ev.MatchEnded(command.seat.team.other, Rule.RESIGN)]
    if refusal := refuse(match.view(command.seat), command):
        return refusal
    match command:
        case Play(card=card):
            return _play(match.table, card)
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


def _deal(match: Match, deal: Deal) -> list[ev.GameEvent] | Refusal:
    if match.in_play:
        return Refusal(Rule.DEAL, "The hand before this one is not finished.")
    due = match.table.dealer.left
    if match.number and deal.dealer != due:
        return Refusal(Rule.DEAL, f"The deal moves clockwise, so {due.label} deals.")
    return refuse_deal(match.rules, deal) or [
        ev.HandDealt(deal.dealer, tuple(map(match.rules.deck.sorted, deal.hands)), deal.thrown_in)
    ]


def _play(table: Table, card: Card) -> list[ev.GameEvent]:
    events: list[ev.GameEvent] = [ev.CardPlayed(table.turn, card)]
    if len(table.trick) < 3:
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
    match event:
        case ev.CardPlayed(seat=seat, card=card):
            hands = list(match.hands)
            hands[seat] = tuple([held for held in hands[seat] if held != card])
            return match._replace(table=match.table.after_card(card), hands=tuple(hands))
        case ev.TrickWon() | ev.Resigned():
            return match  # the fourth card has gathered the trick, and the match is about to end
        case ev.BidMade(bid=bid, blind=blind):
            return _with_leader(match._replace(table=match.table.after_bid(bid, blind)))
        case ev.BlindBidDeclined():
            return _with_leader(match._replace(table=match.table.after_declining()))
        case ev.CardsPassed(seat=seat, cards=cards):
            return _with_leader(_passed(match, seat, cards))
        case ev.Claimed():
            return match._replace(table=match.table._replace(claimed=True))
        case ev.BlindNilDeclined(seat=seat):
            return match._replace(looked=match.looked | {seat})
        case ev.HandDealt(dealer=dealer, hands=dealt):
            table = Table.dealt(match.rules, match.standing, dealer, match.table.levels)
            return _with_leader(Match(table, match.standing, match.number + 1, dealt))
        case ev.HandScored(standing=standing):
            return match._replace(standing=standing)
        case ev.MatchEnded(winner=winner):
            return match._replace(winner=winner)
        case _:
            assert_never(event)


def _passed(match: Match, seat: Seat, cards: Cards) -> Match:
    hands, passes = list(match.hands), list(match.passes)
    hands[seat] = tuple([card for card in hands[seat] if card not in cards])
    hands[seat.partner], passes[seat] = match.rules.deck.sorted(hands[seat.partner] + cards), cards
    return match._replace(table=match.table.after_pass(), hands=tuple(hands), passes=tuple(passes))


def _with_leader(match: Match) -> Match:
    """Under the club lead, it takes the hidden cards to tell who opens the play."""
    table, deck = match.table, match.rules.deck
    if not table.playing or match.rules.first_trick == "free":
        return match
    lowest = deck.of_suit(deck.cards, CLUBS)[-1]
    leader = next(seat for seat in SEATS if lowest in match.hands[seat])
    return match._replace(table=table._replace(turn=leader))


def command_behind(event: ev.Event) -> Command | None:
    """The command that gave rise to this event; None for one that follows from another."""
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
        case ev.HandDealt(dealer, hands, thrown_in):
            return Deal(dealer, hands, thrown_in)
    return None


class Step(NamedTuple):
    """One accepted command, with the match on either side of it."""

    before: Match
    command: Command
    events: list[ev.GameEvent]
    after: Match

    @property
    def seat(self) -> Seat:
        return self.command.seat if isinstance(self.command, Resign) else self.before.table.turn

    @property
    def move(self) -> Action | None:
        """The bid, pass or card. Only these are numbered."""
        return None if isinstance(self.command, _NOT_MOVES) else self.command


class IllegalMove(SpadesError):
    """The rules refuse the command; the text is the reason and its rule id."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return str(self.refusal)


def step(match: Match, command: Command) -> Step:
    """Decide and evolve in one go."""
    events = decide(match, command)
    if isinstance(events, Refusal):
        raise IllegalMove(events)
    if isinstance(command, Pass):  # which is the same in whatever order its cards are named
        command = Pass(command.seat, match.rules.deck.sorted(command.cards))
    return Step(match, command, events, reduce(evolve, events, match))


def steps(match: Match, commands: Iterable[Command]) -> Iterator[Step]:
    """Follow a written record, in which a bid implies a look at one's cards."""
    for command in commands:
        if isinstance(command, Bid) and match.in_play and match.face_down(command.seat):
            yield (look := step(match, Look(command.seat)))
            match = look.after
        yield (taken := step(match, command))
        match = taken.after
