"""Which puzzles to set: misses that are due, in turn with whatever costs the user most."""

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
from spades_cli.store.log import Damaged, Log
from spades_cli.store.practice import DRILL, Attempt, attempts

INTERVALS = (0, 1, 3, 7, 21)  # days until a missed puzzle returns, by the times solved since
COUNTING_EVERY = 5  # puzzles, since no review can put a price on counting
VARIETY = 0.02  # the share of all that is lost which any idea is taken to cost
Hidden = set[frozenset[str]]
"""The user's cards in each deal that a rewind has hidden again."""


def is_due(tries: list[Attempt], now: datetime) -> bool:
    solved = len(list(takewhile(lambda each: each.right, reversed(tries))))
    if solved == len(tries) or solved >= len(INTERVALS):
        return False
    return not solved or now - tries[-1].at >= timedelta(INTERVALS[solved])


def puzzles(log: Log, ideas: Collection[str] = IDEAS) -> Iterator[Puzzle]:
    """Without end."""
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
    now = datetime.now(UTC)
    names = [name for name in tries if is_due(tries[name], now)]
    for name in names:
        with suppress(SpadesError):  # a damaged attempt names no position
            if _as_dealt((puzzle := Puzzle.named(name)).view) not in hidden:
                yield puzzle._replace(missed_before=True)


def _hidden_hands(log: Log) -> Hidden:
    hands = set()
    for match_id in log.rewound_and_unfinished():
        with suppress(Damaged):
            timeline = log.timeline(match_id)
            hands |= {frozenset(timeline.deals[n].hands[timeline.owner]) for n in timeline.hidden}
    return hands


def _as_dealt(view: View) -> frozenset[str]:
    cards = Counter([*view.cards, *(card for seat, card in view.table.plays if seat == view.seat)])
    return frozenset(cards + Counter(view.passed) - Counter(view.received))


def _new(log: Log, ideas: Collection[str], met: set[object], hidden: Hidden) -> Iterator[Puzzle]:
    """Each family, and each idea in it, gets a share of the puzzles in step with its cost."""
    rng, had = random.Random(len(met)), Counter[str]()
    questions = [idea for idea in ideas if idea in QUESTIONS]
    for number in count(1):
        progress = Progress.of(log)  # which grows as hands are reviewed
        lost = {idea: each.points_lost for idea, each in progress.techniques().items()}
        least = VARIETY * (sum(lost.values()) or 1)
        among = questions if questions and not number % COUNTING_EVERY else ideas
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
    chosen = max(costs, key=lambda each: costs[each] / (1 + had[each]))
    had[chosen] += 1
    return chosen


def _own_mistake(
    progress: Progress, ideas: Collection[str], met: set[object], hidden: Hidden
) -> Puzzle | None:
    """The worst that has not been set yet."""
    tries = [(each, hand) for hand in progress.reviewed for each in hand.tries if each.puzzle]
    for each, hand in sorted(tries, key=lambda pair: -points_lost(pair[0])):
        if each.technique and each.technique in ideas and identity(each.puzzle) not in met:
            view = read_position(each.puzzle)
            if _as_dealt(view) not in hidden:
                return Puzzle(each.puzzle, view, each.technique, hand=hand)
    return None


def _from_stock(idea: str, met: set[object], rng: random.Random) -> Puzzle:
    """One that the user has not met, while any is left."""
    old = []
    for puzzle in stock(idea, len(met)):
        if identity(puzzle.name) not in met:
            return puzzle
        old.append(puzzle)
    return rng.choice(old)
