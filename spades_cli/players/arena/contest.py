"""In a contest, every deal or match is played with the first contestant on each side in turn."""

from collections import Counter
from collections.abc import Generator
from functools import partial
from time import perf_counter
from typing import NamedTuple

from spades_cli.game.dealing import keyed_random
from spades_cli.game.events import HandScored
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import zero_standing_with_bids
from spades_cli.game.seating import Level
from spades_cli.game.seats import Seat, Side
from spades_cli.players.arena import workers
from spades_cli.players.arena.external_bot import ExternalBot
from spades_cli.players.levels import PLAYERS, Player, action_of
from spades_cli.records.files import at
from spades_cli.records.notation import spelled

EXEC = "exec:"
"""A player's name that begins with this is the command line of an outside program."""
LONGEST_MATCH = 200
"""A match is cut off after this many hands, as two very bad sides might never reach the target."""
_LEVELS = {str(level): level for level in Level}


class Contest(NamedTuple):
    """A contest is one comparison of computer players: the two contestants, and the rules."""

    contestants: tuple[tuple[str, ...], tuple[str, ...]]
    """Each has the name of a player for each seat of a side."""
    rules: RuleSet
    seed: int
    whole_matches: bool
    """This says whether they play whole matches, and not single deals."""
    timeout: float
    """An outside program has this many seconds for each reply."""
    environment: dict[str, str]
    """Outside programs are started with these environment variables."""


class DuplicateResult(NamedTuple):
    """This is the result of one deal or match, played with the first contestant on each side."""

    counts: tuple[Counter[str], Counter[str]]
    """These count each contestant's hands, points, wins, bags, contracts and nils.

    A hand counts once for each side that the contestant played in it.
    """
    seconds: tuple[list[float], list[float]]
    """These are the times that each contestant took over each of its moves."""
    net: float
    """This is the first contestant's points less the mean of the other sides', over all the hands.

    Each bag is charged its share of the bag penalty.
    """


_external_bots: dict[str, ExternalBot] = {}


def _player_named(name: str, contest: Contest) -> Player:
    """Return the player with this name. An outside program is started once in each process."""
    if not name.startswith(EXEC):
        return PLAYERS[name]
    if name not in _external_bots:
        with workers.exit_lock:
            command = name.removeprefix(EXEC)
            _external_bots[name] = ExternalBot(command, contest.timeout, contest.environment)
            workers.exit_hooks.append(_external_bots[name].stop)
    return _external_bots[name]


def play_from_each_side(contest: Contest, number: int) -> DuplicateResult:
    """Play the deal or match with this number from each side in turn, and return the result."""
    result = DuplicateResult((Counter(), Counter()), ([], []), 0)
    seed = keyed_random(contest.seed, "arena", number)
    net = 0.0
    form = contest.rules.form
    for first_side in form.sides:
        start = None if contest.whole_matches else zero_standing_with_bids(contest.rules)
        levels = (_LEVELS.get(_name_in(contest, seat, first_side)) for seat in form.seats)
        match = Match.new(contest.rules, start, form.by_seat(levels, None))
        while not match.over and match.number < (LONGEST_MATCH if contest.whole_matches else 1):
            match = step(match, match.next_deal(seed)).after
            match = _play_hand(contest, match, seed, first_side, result)
            net += match.net(first_side)
        if contest.whole_matches and match.winner is not None:
            result.counts[match.winner != first_side]["wins"] += 1
    return result._replace(net=net)


def _name_in(contest: Contest, seat: Seat, first_side: Side) -> str:
    side = contest.rules.form.side_of(seat)
    return contest.contestants[side != first_side][side.seats.index(seat)]


def _play_hand(
    contest: Contest, match: Match, seed: int, first_side: Side, result: DuplicateResult
) -> Match:
    """Play a dealt hand, add its counts and times to `result`, and return the match after it.

    `first_side` is the side that the first contestant plays.
    """
    while match.in_play:
        seat = match.table.turn
        name = _name_in(contest, seat, first_side)
        with at(f"The player {name} failed"):
            play = _player_named(name, contest)
            began = perf_counter()
            action = action_of(play, match, seed)
            result.seconds[seat not in first_side.seats].append(perf_counter() - began)
            with at(f"It played {spelled(action)} illegally"):
                taken = step(match, action)
        match = taken.after
    (scored,) = (event for event in taken.events if isinstance(event, HandScored))
    for side in contest.rules.form.sides:
        result.counts[side != first_side]["hands"] += 1
    for line in scored.lines:
        counts = result.counts[line.side != first_side]
        counts["points"] += line.points
        counts[line.rule] += line.bags or 1
    return match


def results(
    contest: Contest, count: int, jobs: int | None
) -> Generator[DuplicateResult, None, None]:
    """Play `count` deals or matches from each side, and yield their results.

    The work is shared among `jobs` processes. Results come as they finish, so that a failure is
    reported at once.
    """
    return workers.run_in_workers(partial(play_from_each_side, contest), count, jobs)
