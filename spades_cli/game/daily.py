"""The daily deal is four hands that are the same for everyone on a date, at one fixed table.

Friends compare results across releases, so a date's cards and the table must never change.
"""

from collections.abc import Iterable
from datetime import date

from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.cards import Card
from spades_cli.game.dealing import Deal, keyed_random, shuffled
from spades_cli.game.match import Match, Step, step
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seating import Level, Seating
from spades_cli.game.seats import TEAMS

HANDS = 4
RULES = RuleSet(floor=False)  # so that no one hand can end the day
SEATING = Seating.alone(Level.HARD, Level.HARD)
US, THEM = TEAMS
PAR_LEVEL = Level.EXPERT
Moves = tuple[int | Card, ...]
"""This type is a hand's four bids and then its cards, in the order of play."""


def seed_of(day: date) -> int:
    return keyed_random("daily", day.isoformat()) >> 11  # 53 bits, as any other seed has


def deal_of(day: date, number: int) -> Deal:
    """Return the deal of a day's hand. The deal moves on, so the user bids once from each place."""
    seed = seed_of(day)
    dealer = RULES.form.clockwise(shuffled(RULES, seed, 1).dealer, number - 1)
    return shuffled(RULES, seed, number, dealer)._replace(from_zero=True)


def dealt(day: date, number: int) -> Step:
    """Return the step in which a day's hand is dealt. Earlier hands make no difference to it."""
    deal, match = deal_of(day, number), Match.new(RULES, levels=SEATING.levels)
    table = match.table._replace(dealer=RULES.form.right_of(deal.dealer))
    return step(match._replace(table=table, number=number - 1), deal)


def action_for(match: Match, move: int | Card) -> Action:
    """Return a bid or a card as an action of the seat whose turn it is."""
    return Bid(match.table.turn, move) if isinstance(move, int) else Play(match.table.turn, move)


def played_out(day: date, number: int, moves: Moves) -> list[Step]:
    """Return the deal of a day's hand, and a step for each of these moves."""
    steps = [dealt(day, number)]
    for move in moves:
        steps.append(step(steps[-1].after, action_for(steps[-1].after, move)))
    return steps


def moves_in(steps: Iterable[Step]) -> Moves:
    made = (each.command for each in steps if isinstance(each.command, Bid | Play))
    return tuple(each.tricks if isinstance(each, Bid) else each.card for each in made)


def margin(points: tuple[int, ...]) -> int:
    """Return the user's side's points for a hand, less the opponents'."""
    return points[US] - points[THEM]


def first_parting(one: Iterable[Step], other: Iterable[Step]) -> tuple[Step, Step] | None:
    """Return the first moves in which two ways of playing a deal differ, or None if none do."""
    pairs = zip(*([each for each in line if each.move] for line in (one, other)), strict=True)
    return next((pair for pair in pairs if pair[0].move != pair[1].move), None)
