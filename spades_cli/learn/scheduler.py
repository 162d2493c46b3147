"""This module chooses the puzzles of a drill, by spaced repetition and by what costs most."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count, takewhile

from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import points_lost
from spades_cli.errors import SpadesError
from spades_cli.game.table import View
from spades_cli.learn.counting_puzzles import QUESTIONS
from spades_cli.learn.puzzles import Puzzle, identity, stock
from spades_cli.learn.themes import IDEAS
from spades_cli.records.formats.bot_protocol import read_position
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.practice import DRILL, Attempt, attempts

INTERVALS = (0, 1, 3, 7, 21)
"""A missed puzzle returns after this many days, indexed by how often it has been solved since."""
COUNTING_EVERY = 5
"""One new puzzle in this many is a counting question, since no review can price counting."""
VARIETY = 0.02
"""Every idea is taken to cost at least this share of all the points lost, so each gets a turn."""
Hidden = set[frozenset[str]]
"""This holds the user's cards in each deal that a rewind has hidden again."""


def is_due(tries: list[Attempt], now: datetime) -> bool:
    """Return whether a puzzle with these attempts was once missed and should now come back."""
    solved = len(list(takewhile(lambda each: each.right, reversed(tries))))
    if solved == len(tries) or solved >= len(INTERVALS):
        return False
    return not solved or now - tries[-1].at >= timedelta(INTERVALS[solved])


def puzzles(log: Log, ideas: Collection[str] = IDEAS) -> Iterator[Puzzle]:
    """Yield puzzles on these ideas without end. Misses that are due alternate with new ones."""
    tries: dict[str, list[Attempt]] = {}
    for attempt in attempts(log, DRILL):
        tries.setdefault(attempt.name, []).append(attempt)
    hidden = _hidden_hands(log)
    new = _new(log, ideas, set(map(identity, tries)), hidden)
    for puzzle in _due(tries, hidden):
        if puzzle.idea in ideas:
            yield puzzle
            yield next(new)
    yield from new


def _due(tries: Mapping[str, list[Attempt]], hidden: Hidden) -> Iterator[Puzzle]:
    """Yield the missed puzzles that are due, except any that would show a hidden deal."""
    now = datetime.now(UTC)
    names = [name for name in tries if is_due(tries[name], now)]
    for name in names:
        with suppress(SpadesError):  # A damaged attempt names no position.
            puzzle = Puzzle.named(name)
            if _as_dealt(puzzle.view) not in hidden:
                yield puzzle._replace(missed_before=True)


def _hidden_hands(log: Log) -> Hidden:
    hands = set()
    for match_id in log.rewound_and_unfinished():
        with suppress(DamagedMatch):
            timeline = log.timeline(match_id)
            hands |= {frozenset(timeline.deals[n].hands[timeline.owner]) for n in timeline.hidden}
    return hands


def _as_dealt(view: View) -> frozenset[str]:
    """Return the cards that the seat was dealt, before it passed or played any."""
    cards = Counter([*view.cards, *(card for seat, card in view.table.plays if seat == view.seat)])
    return frozenset(cards + Counter(view.passed) - Counter(view.received))


def _new(log: Log, ideas: Collection[str], met: set[object], hidden: Hidden) -> Iterator[Puzzle]:
    """Yield new puzzles without end, adding each to `met`.

    Each family, and each idea in it, gets a share of the puzzles in proportion to the points that
    it costs the user. Within a family, the user's own mistakes come before the stock.
    """
    rng = random.Random(len(met))
    had = Counter[str]()
    questions = [idea for idea in ideas if idea in QUESTIONS]
    for number in count(1):
        progress = Progress.of(log)  # It is read each time, as it grows when hands are reviewed.
        lost = {idea: each.points_lost for idea, each in progress.techniques().items()}
        least = VARIETY * (sum(lost.values()) or 1)
        among = questions if questions and number % COUNTING_EVERY == 0 else ideas
        families = {
            IDEAS[i]: sum(lost.get(j, 0) for j in among if IDEAS[j] is IDEAS[i]) for i in among
        }
        costs = {str(f): cost + least * rng.uniform(1, 2) for f, cost in families.items()}
        family = _most_owed(costs, had)
        costs = {i: lost.get(i, 0) + least * rng.uniform(1, 2) for i in among if IDEAS[i] == family}
        own = _own_mistake(progress, costs, met, hidden)
        puzzle = own or _from_stock(_most_owed(costs, had), met, rng)
        met.add(identity(puzzle.name))
        yield puzzle


def _most_owed(costs: Mapping[str, float], had: Counter[str]) -> str:
    """Return the family or idea whose turn it is, and count that turn in `had`.

    This is the D'Hondt method, which shares out turns in proportion to the costs.
    """
    chosen = max(costs, key=lambda each: costs[each] / (1 + had[each]))
    had[chosen] += 1
    return chosen


def _own_mistake(
    progress: Progress, ideas: Collection[str], met: set[object], hidden: Hidden
) -> Puzzle | None:
    """Return the user's worst mistake in these ideas that has not been set yet, or None."""
    tries = [(each, hand) for hand in progress.reviewed for each in hand.tries if each.puzzle]
    for each, hand in sorted(tries, key=lambda pair: -points_lost(pair[0])):
        if each.technique and each.technique in ideas and identity(each.puzzle) not in met:
            view = read_position(each.puzzle)
            if _as_dealt(view) not in hidden:
                return Puzzle(each.puzzle, view, each.technique, hand=hand)
    return None


def _from_stock(idea: str, met: set[object], rng: random.Random) -> Puzzle:
    """Return a stock puzzle that the user has not met, or a random one if they have met all."""
    old = []
    for puzzle in stock(idea, len(met)):
        if identity(puzzle.name) not in met:
            return puzzle
        old.append(puzzle)
    return rng.choice(old)
