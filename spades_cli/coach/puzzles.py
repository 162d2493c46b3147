"""Which puzzles to set: those that are due, the user's own mistakes, then generated ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import cycle
from typing import NamedTuple

from spades_cli.coach.review import Review
from spades_cli.coach.themes import THEMES, generated
from spades_cli.errors import SpadesError
from spades_cli.game.seating import PEOPLE
from spades_cli.game.table import View
from spades_cli.records.positions import read_position, write_position
from spades_cli.store.cache import HANDS, ReviewedHand, recall, recall_all
from spades_cli.store.history import Summary, summaries
from spades_cli.store.log import Damaged, Log
from spades_cli.store.practice import DRILL, Attempt, attempts

FRESH_HANDS = 3  # unreviewed hands that a drill goes through before it starts
SECOND_PASS = timedelta(days=1)


class Puzzle(NamedTuple):
    """It is on a `theme`, or from a `hand` of the user's, or else it was missed before."""

    position: str
    """Just what the seat could see. It also names the puzzle."""
    theme: str | None = None
    hand: ReviewedHand | None = None

    @property
    def view(self) -> View:
        return read_position(self.position)


def fresh_reviews(log: Log) -> list[Review]:
    """Of the newest hands that the user has played and the coach has not seen."""
    unseen = [
        (match.id, number)
        for match in summaries(log, only_recent=True)
        if isinstance(match, Summary)
        for number, key in enumerate(match.hand_keys(), 1)
        if number > match.given_hands and recall(key, ReviewedHand) is None
    ]
    reviews = []
    for match_id, number in unseen[::-1][:FRESH_HANDS]:
        with suppress(Damaged):
            timeline = log.timeline(match_id)
            reviews.append(
                Review(timeline.record(timeline.owner), timeline.owner, number, timeline)
            )
    return reviews


def is_due(tries: list[Attempt], now: datetime) -> bool:
    """A missed puzzle comes back until it is solved, and then once more, a day later."""
    if not tries[-1].right:
        return True
    return len(tries) > 1 and not tries[-2].right and now - tries[-1].at >= SECOND_PASS


def _hidden_hands(log: Log) -> set[frozenset[str]]:
    """The user's cards in each deal that a rewind has hidden again."""
    hands = set()
    for match in summaries(log):
        if isinstance(match, Summary) and match.rewinds and match.winner is None:
            with suppress(Damaged):
                timeline = log.timeline(match.id)
                hands |= {frozenset(timeline.deals[n].hands[match.owner]) for n in timeline.hidden}
    return hands


def _whoever_plays(position: str) -> View | None:
    """A puzzle is the same one, whatever its name says of the levels at the table."""
    with suppress(SpadesError):
        view = read_position(position)
        return view._replace(table=view.table._replace(levels=PEOPLE))
    return None


def _as_dealt(view: View) -> frozenset[str]:
    cards = Counter([*view.cards, *(card for seat, card in view.table.plays if seat == view.seat)])
    return frozenset(cards + Counter(view.passed) - Counter(view.received))


def puzzles(log: Log, theme: str | None = None, fresh: Sequence[Review] = ()) -> Iterator[Puzzle]:
    """Without end. `fresh` are asked beside the cache, in case that cannot be written."""
    tries: dict[str, list[Attempt]] = {}
    for attempt in attempts(log, DRILL):
        tries.setdefault(attempt.name, []).append(attempt)
    if theme is None:
        now, hidden = datetime.now(UTC), _hidden_hands(log)
        reviewed = [hand for review in fresh for hand in review.reviewed_hands().values()]
        reviewed += reversed(recall_all(HANDS, ReviewedHand).values())
        mistakes = {position: hand for hand in reviewed for position in hand.mistakes}
        own = [Puzzle(name) for name in tries if is_due(tries[name], now)]
        met = set(map(_whoever_plays, tries))
        own += [
            Puzzle(p, hand=hand) for p, hand in mistakes.items() if _whoever_plays(p) not in met
        ]
        for puzzle in own:
            with suppress(SpadesError):  # a damaged attempt names no position
                if _as_dealt(puzzle.view) not in hidden:
                    yield puzzle
    for seed, each in enumerate(cycle([theme] if theme else THEMES), len(tries)):
        yield Puzzle(write_position(generated(each, seed)), each)
