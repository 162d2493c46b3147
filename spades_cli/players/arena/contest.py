"""Duplicate play between two sides: every deal or match twice, with the teams swapped."""

from collections import Counter
from collections.abc import Generator
from functools import partial
from time import perf_counter
from typing import NamedTuple

from spades_cli.game.dealing import keyed_random
from spades_cli.game.events import HandScored
from spades_cli.game.match import Match, step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, level_start
from spades_cli.game.seating import Level
from spades_cli.game.seats import SEATS, TEAMS, Team
from spades_cli.players.arena import workers
from spades_cli.players.arena.external_bot import ExternalBot
from spades_cli.players.levels import PLAYERS, Player, action_of
from spades_cli.records.files import at
from spades_cli.records.notation import spelled

EXEC = "exec:"
LONGEST_MATCH = 200  # hands; two hopeless sides with no floor would never finish
_LEVELS = {str(level): level for level in Level}


class Contest(NamedTuple):
    sides: tuple[tuple[str, str], tuple[str, str]]
    """Each side's two players by name."""
    rules: RuleSet
    seed: int
    whole_matches: bool
    timeout: float
    environment: dict[str, str]
    """Of outside programs."""


class Result(NamedTuple):
    """Of one deal or match, played both ways round. Each field is indexed by side."""

    counts: tuple[Counter[str], Counter[str]]
    seconds: tuple[list[float], list[float]]
    net: float
    """The first side's net points, over all the hands."""


_outsiders: dict[str, ExternalBot] = {}


def _seated(name: str, contest: Contest) -> Player:
    if not name.startswith(EXEC):
        return PLAYERS[name]
    if name not in _outsiders:
        with workers.leaving:
            command = name.removeprefix(EXEC)
            _outsiders[name] = ExternalBot(command, contest.timeout, contest.environment)
            workers.on_leaving.append(_outsiders[name].stop)
    return _outsiders[name]


def play_both_ways(contest: Contest, number: int) -> Result:
    result, seed = (
        Result((Counter(), Counter()), ([], []), 0),
        keyed_random(contest.seed, "arena", number),
    )
    net = 0.0
    for first_side in TEAMS:
        start = Standing() if contest.whole_matches else level_start(contest.rules)
        names = (contest.sides[seat.team != first_side][seat // 2] for seat in SEATS)
        match = Match.new(contest.rules, start, tuple(map(_LEVELS.get, names)))
        while not match.over and match.number < (LONGEST_MATCH if contest.whole_matches else 1):
            match = step(match, match.next_deal(seed)).after
            match = _play_hand(contest, match, seed, first_side, result)
            net += match.net(first_side)
        if contest.whole_matches and match.winner is not None:
            result.counts[match.winner != first_side]["wins"] += 1
    return result._replace(net=net)


def _play_hand(
    contest: Contest, match: Match, seed: int, first_side: Team, result: Result
) -> Match:
    while match.in_play:
        seat = match.table.turn
        side = seat.team != first_side
        name = contest.sides[side][seat // 2]
        with at(f"The player {name} failed"):
            play = _seated(name, contest)
            began = perf_counter()
            action = action_of(play, match, seed)
            result.seconds[side].append(perf_counter() - began)
            with at(f"It played {spelled(action)} illegally"):
                taken = step(match, action)
        match = taken.after
    (scored,) = (event for event in taken.events if isinstance(event, HandScored))
    for counts in result.counts:
        counts["hands"] += 1
    for line in scored.lines:
        counts = result.counts[line.team != first_side]
        counts["points"] += line.points
        counts[line.rule] += line.points if line.rule == Rule.BAGS else 1
    return match


def results(contest: Contest, count: int, jobs: int | None) -> Generator[Result, None, None]:
    """In any order, so that a failure is heard of at once."""
    return workers.shared_out(partial(play_both_ways, contest), count, jobs)
