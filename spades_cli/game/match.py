"""The match as a decider: `decide` turns a command into events, `evolve` folds them in."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple, assert_never

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.actions import Action, Bid, BlindNil, Look, Play
from spades_cli.game.bidding import refuse_blind_nil
from spades_cli.game.cards import Card, Cards
from spades_cli.game.dealing import Deal, refuse_deal, shuffled
from spades_cli.game.legality import refuse
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, match_result, score_hand
from spades_cli.game.seats import Seat, Team
from spades_cli.game.table import Phase, Table, View

Command = Deal | Action


class Match(NamedTuple):
    """A match at one moment, hidden cards included. `hands` is indexed by seat."""

    table: Table
    standing: Standing
    number: int = 0
    """Of the hand on the table, from 1; 0 before the first deal."""
    hands: tuple[Cards, ...] = ((),) * 4
    looked: frozenset[Seat] = frozenset()
    winner: Team | None = None

    @classmethod
    def new(cls, rules: RuleSet, standing: Standing = Standing()) -> "Match":
        return cls(Table(rules, standing, Seat.N, Seat.E, Phase.DEALING), standing)

    @property
    def rules(self) -> RuleSet:
        return self.table.rules

    @property
    def in_play(self) -> bool:
        return self.table.in_play

    @property
    def over(self) -> bool:
        return self.winner is not None

    def face_down(self, seat: Seat) -> bool:
        undecided = self.table.bids[seat] is None and seat not in self.looked
        return undecided and not refuse_blind_nil(self.table, seat)

    def view(self, seat: Seat) -> View:
        return View(self.table, seat, () if self.face_down(seat) else self.hands[seat])

    def next_deal(self, seed: int) -> Deal:
        dealer = self.table.dealer.left if self.number else None
        return shuffled(self.rules.deck, seed, self.number + 1, dealer)

    @property
    def mover(self) -> View:
        return self.view(self.table.turn)


def decide(match: Match, command: Command) -> list[ev.GameEvent] | Refusal:
    if match.over:
        return Refusal(Rule.MATCH_WIN, "The match is already over.")
    if isinstance(command, Deal):
        return _deal(match, command)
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
        case _:
            assert_never(command)


def _deal(match: Match, deal: Deal) -> list[ev.GameEvent] | Refusal:
    if match.in_play:
        return Refusal(Rule.DEAL, "The hand before this one is not finished.")
    due = match.table.dealer.left
    if match.number and deal.dealer != due:
        return Refusal(Rule.DEAL, f"The deal moves clockwise, so {due.label} deals.")
    deck = match.rules.deck
    return refuse_deal(deck, deal) or [
        ev.HandDealt(deal.dealer, tuple(map(deck.sorted, deal.hands)))
    ]


def _play(table: Table, card: Card) -> list[ev.GameEvent]:
    events: list[ev.GameEvent] = [ev.CardPlayed(table.turn, card)]
    if len(table.trick) < 3:
        return events
    table = table.after_card(card)
    events.append(ev.TrickWon(table.turn))
    if table.finished:
        lines, standing = score_hand(table.rules, table.standing, table.promises)
        events.append(ev.HandScored(tuple(table.promises), lines, standing))
        if result := match_result(table.rules, standing.score):
            events.append(ev.MatchEnded(*result))
    return events


def evolve(match: Match, event: ev.GameEvent) -> Match:
    match event:
        case ev.CardPlayed(seat=seat, card=card):
            hands = list(match.hands)
            hands[seat] = tuple([held for held in hands[seat] if held != card])
            return match._replace(table=match.table.after_card(card), hands=tuple(hands))
        case ev.TrickWon():
            return match  # its fourth card has already gathered the trick
        case ev.BidMade(bid=bid, blind=blind):
            return match._replace(table=match.table.after_bid(bid, blind))
        case ev.BlindNilDeclined(seat=seat):
            return match._replace(looked=match.looked | {seat})
        case ev.HandDealt(dealer=dealer, hands=dealt):
            table = Table.dealt(match.rules, match.standing, dealer)
            return Match(table, match.standing, match.number + 1, dealt)
        case ev.HandScored(standing=standing):
            return match._replace(standing=standing)
        case ev.MatchEnded(winner=winner):
            return match._replace(winner=winner)
        case _:
            assert_never(event)


def command_behind(event: ev.Event) -> Command | None:
    """The command that gave rise to this event; None for one that follows from another."""
    match event:
        case ev.CardPlayed(seat, card):
            return Play(seat, card)
        case ev.BidMade(seat, bid, blind):
            return BlindNil(seat) if blind else Bid(seat, bid)
        case ev.BlindNilDeclined(seat):
            return Look(seat)
        case ev.HandDealt(dealer=dealer, hands=hands):
            return Deal(dealer, hands)
    return None


class Step(NamedTuple):
    """One accepted command, with the match on either side of it."""

    before: Match
    command: Command
    events: list[ev.GameEvent]
    after: Match

    @property
    def seat(self) -> Seat:
        return self.before.table.turn

    @property
    def move(self) -> Action | None:
        """The bid or card; a deal and a look at one's cards are not moves."""
        return None if isinstance(self.command, Deal | Look) else self.command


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
    return Step(match, command, events, reduce(evolve, events, match))


def steps(match: Match, commands: Iterable[Command]) -> Iterator[Step]:
    """Follow a written record, in which a bid implies a look at one's cards."""
    for command in commands:
        if isinstance(command, Bid) and match.in_play and match.face_down(command.seat):
            yield (look := step(match, Look(command.seat)))
            match = look.after
        yield (taken := step(match, command))
        match = taken.after
