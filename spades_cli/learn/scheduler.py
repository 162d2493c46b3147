"""This module chooses which practice puzzles the user gets next.

Missed puzzles come back by spaced repetition. New ones favour the techniques on which the user
loses most points in real play.
"""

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
from spades_cli.learn.drill_themes import IDEAS
from spades_cli.learn.puzzles import Puzzle, disguises, identity, stock
from spades_cli.learn.whole_hands import CHALLENGES
from spades_cli.records.formats.bot_protocol import read_position
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.practice import DRILL, Attempt, attempts

INTERVALS = (0, 1, 3, 7, 21)
"""These are the days to wait before repeating a missed puzzle, after 0, 1, 2... right answers."""
COUNTING_EVERY = 5
"""One new puzzle in this many is a card-counting question.

The share is fixed because the coach cannot measure the points that poor counting loses.
"""
WHOLE_HAND_EVERY = 10
"""One new puzzle in this many is a whole hand to play."""
VARIETY = 0.02
"""This share of the user's total lost points is added to every topic's weight, as a minimum.

So even a topic on which the user loses nothing is sometimes chosen for a puzzle.
"""
Hidden = set[frozenset[str]]
"""These are hands that the user will be dealt again after a rewind, so no puzzle may show them."""


def is_due(tries: list[Attempt], now: datetime) -> bool:
    """Return whether a puzzle with these attempts was once missed and should now come back."""
    solved = len(list(takewhile(lambda each: each.right, reversed(tries))))
    if solved == len(tries) or solved >= len(INTERVALS):
        return False
    return not solved or now - tries[-1].at >= timedelta(INTERVALS[solved])


def puzzles(log: Log, ideas: Collection[str] = IDEAS) -> Iterator[Puzzle]:
    """Yield puzzles without end on the given techniques, kinds of question and challenges.

    Puzzles that the user once missed, and that are due to be repeated, alternate with new ones.
    """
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
    """Yield the puzzles that the user once missed and that are now due to be repeated.

    A puzzle is skipped if it comes from a deal that the user will play again after a rewind.
    """
    now = datetime.now(UTC)
    names = [name for name in tries if is_due(tries[name], now)]
    for name in names:
        with suppress(SpadesError):  # A damaged attempt names no position.
            puzzle = Puzzle.named(name)
            if _as_dealt(puzzle.view) not in hidden:
                yield puzzle._replace(missed_before=True)


def is_hidden(puzzle: Puzzle, log: Log) -> bool:
    """Return whether the puzzle is from a deal that the user will play again after a rewind."""
    return _as_dealt(puzzle.view) in _hidden_hands(log)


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
    """Yield puzzles that the user has not seen, without end, and record each in the set `met`.

    Each group of techniques, and each technique in it, gets a share of the puzzles in proportion to
    the points that it costs the user. Within a group, positions that the user got wrong in real
    play come before the ready-made puzzles.
    """
    rng = random.Random(len(met))
    had = Counter[str]()
    for number in count(1):
        progress = Progress.of(log)  # It is read each time, as it grows when hands are reviewed.
        wanted = _kinds_wanted(ideas, number)
        puzzle = _unseen(progress, wanted, had, met, hidden, rng) or _repeat(wanted, met, rng)
        met.add(identity(puzzle.name))
        yield puzzle


def _kinds_wanted(ideas: Collection[str], number: int) -> list[str]:
    """Return the ideas from which a sitting's puzzle with this number is to be drawn."""
    challenges, questions = ([i for i in ideas if i in kind] for kind in (CHALLENGES, QUESTIONS))
    if challenges and number % WHOLE_HAND_EVERY == 0:
        return challenges
    if questions and number % COUNTING_EVERY == COUNTING_EVERY - 1:
        return questions
    return [idea for idea in ideas if idea not in CHALLENGES] or challenges


def _unseen(
    progress: Progress,
    ideas: list[str],
    had: Counter[str],
    met: set[object],
    hidden: Hidden,
    rng: random.Random,
) -> Puzzle | None:
    """Return a new puzzle on the idea that is most owed one, of those that have any left."""
    lost = {idea: each.points_lost for idea, each in progress.techniques().items()}
    least = VARIETY * (sum(lost.values()) or 1)
    while ideas:
        families = {
            IDEAS[i]: sum(lost.get(j, 0) for j in ideas if IDEAS[j] is IDEAS[i]) for i in ideas
        }
        costs = {str(f): cost + least * rng.uniform(1, 2) for f, cost in families.items()}
        family = _most_owed(costs, had)
        costs = {i: lost.get(i, 0) + least * rng.uniform(1, 2) for i in ideas if IDEAS[i] == family}
        if own := _own_mistake(progress, costs, met, hidden):
            return own
        idea = _most_owed(costs, had)
        if new := next((p for p in stock(idea, len(met)) if identity(p.name) not in met), None):
            return new
        had[family] -= 1
        ideas = [each for each in ideas if each != idea]
    return None


def _most_owed(costs: Mapping[str, float], had: Counter[str]) -> str:
    """Return the topic that should get the next puzzle, and add one to its count in `had`.

    This is the D'Hondt method, which shares out puzzles in proportion to the points that each topic
    costs the user.
    """
    chosen = max(costs, key=lambda each: costs[each] / (1 + had[each]))
    had[chosen] += 1
    return chosen


def _own_mistake(
    progress: Progress, ideas: Collection[str], met: set[object], hidden: Hidden
) -> Puzzle | None:
    """Return a puzzle made from the user's costliest mistake in these techniques, or None.

    Mistakes that have already been used as puzzles are skipped.
    """
    tries = [(each, hand) for hand in progress.reviewed for each in hand.tries if each.puzzle]
    for each, hand in sorted(tries, key=lambda pair: -points_lost(pair[0])):
        if each.technique and each.technique in ideas and identity(each.puzzle) not in met:
            view = read_position(each.puzzle)
            if _as_dealt(view) not in hidden:
                return Puzzle(each.puzzle, view, each.technique, hand=hand)
    return None


def _repeat(ideas: list[str], met: set[object], rng: random.Random) -> Puzzle:
    """Return a puzzle that the user has seen, with its suits exchanged in a new way if possible."""
    forms = disguises(rng.choice(list(stock(rng.choice(ideas), 0))))
    return next((each for each in forms if identity(each.name) not in met), forms[0])
