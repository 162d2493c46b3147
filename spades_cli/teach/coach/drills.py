"""Puzzles: the user's own mistakes, and generated ones by theme."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count, cycle
from typing import NamedTuple

from spades_cli.bots.hard import hard
from spades_cli.bots.protocol import read_request, request
from spades_cli.errors import SpadesError
from spades_cli.game.dealing import draw, shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.moves import legal_cards
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import USER
from spades_cli.game.table import View
from spades_cli.game.words import listed
from spades_cli.records.notation import squeezed
from spades_cli.store.cache import recall, recall_all
from spades_cli.store.history import Summary, summaries
from spades_cli.store.log import Damaged, Log
from spades_cli.store.practice import DRILL, Attempt, attempts
from spades_cli.teach.coach.advice import has_choice, hint, judge
from spades_cli.teach.coach.review import Review

FRESH_HANDS = 3  # unreviewed hands that a drill goes through before it starts
SECOND_PASS = timedelta(days=1)
CLEAR_LEAD = 8  # points by which a generated puzzle's answer beats another choice


class Puzzle(NamedTuple):
    position: str
    """A bot request, which holds just what the user could see. It also names the puzzle."""
    source: str

    @property
    def view(self) -> View:
        return read_request(self.position)


def _may_win_or_lose(view: View) -> bool:
    return len({view.table.would_lead_trick(card) for card in legal_cards(view)}) == 2


THEMES: dict[str, Callable[[View], bool]] = {
    "bidding": lambda view: view.table.bids.count(None) == 1,
    "covering a nil": lambda view: view.table.nil_alive(USER.partner) and _may_win_or_lose(view),
    "setting a nil": lambda view: (
        any(map(view.table.nil_alive, USER.team.other.seats)) and _may_win_or_lose(view)
    ),
    "ducking bags": lambda view: (
        view.table.need(USER.team) <= 0 and _may_win_or_lose(view) and _ducks(view)
    ),
    "trumping": lambda view: any(map(view.table.is_trumping, legal_cards(view))) and _trumps(view),
}


def _ducks(view: View) -> bool:
    return 0 not in view.table.bids and not view.table.would_lead_trick(str(hard(view)))


def _trumps(view: View) -> bool:
    return view.table.need(USER.team) > 0 and view.table.is_trumping(str(hard(view)))


def _positions(theme: str, seed: int) -> Iterator[View]:
    """The user's turns that fit the theme, in hands that four hard players play."""
    for number in count():
        match = step(Match.new(STANDARD), shuffled(STANDARD.deck, draw(theme, seed), number)).after
        while match.in_play:
            view = match.mover
            if not view.table.bidding and (
                theme == "bidding" or ("nil" in theme and 0 not in view.table.bids)
            ):
                break
            in_season = view.table.bidding == (theme == "bidding")
            if view.seat == USER and in_season and has_choice(view) and THEMES[theme](view):
                yield view
            match = step(match, hard(view)).after


def generated(theme: str, seed: int) -> Puzzle:
    def clear(view: View) -> bool:
        choices = hint(view).choices
        return (
            choices[0].points - choices[-1].points >= CLEAR_LEAD
            and judge(view, choices[-1].move).grade != "good"
        )

    return Puzzle(
        json.dumps(request(next(filter(clear, _positions(theme, seed))))), theme.capitalize()
    )


def own_hands(log: Log) -> list[tuple[int, int, str]]:
    """The match, number and cache key of each recent finished hand, newest first."""
    return [
        (match.id, number, key)
        for match in summaries(log, only_recent=True)
        if isinstance(match, Summary)
        for number, key in enumerate(match.hand_keys(), 1)
        if number > match.given_hands
    ][::-1]


def fresh_reviews(log: Log) -> list[Review]:
    unseen = [(match, number) for match, number, key in own_hands(log) if recall(key) is None]
    reviews = []
    for match, number in unseen[:FRESH_HANDS]:
        with suppress(Damaged):
            timeline = log.timeline(match)
            reviews.append(Review(timeline.record(), USER, number, timeline))
    return reviews


def is_due(tries: list[Attempt], now: datetime) -> bool:
    """A missed puzzle comes back until it is solved, and then once more, a day later."""
    if not tries[-1].right:
        return True
    return len(tries) > 1 and not tries[-2].right and now - tries[-1].at >= SECOND_PASS


def _hidden_hands(log: Log) -> set[frozenset[str]]:
    """The user's cards in each deal that a rewind has hidden again."""
    rewound = (m for m in summaries(log) if isinstance(m, Summary) and m.rewinds and not m.winner)
    hands = set()
    for match in rewound:
        with suppress(Damaged):
            timeline = log.timeline(match.id)
            hands |= {frozenset(timeline.deals[number].hands[USER]) for number in timeline.hidden}
    return hands


def _as_dealt(view: View) -> frozenset[str]:
    return frozenset([*view.cards, *(play.card for play in view.table.plays if play.seat == USER)])


def puzzles(log: Log, theme: str | None = None, fresh: Sequence[Review] = ()) -> Iterator[Puzzle]:
    """Those that are due, then new mistakes, then generated ones without end."""
    tries: dict[str, list[Attempt]] = {}
    for attempt in attempts(log, DRILL):
        tries.setdefault(attempt.name, []).append(attempt)
    if theme is None:
        now, hidden = datetime.now(UTC), _hidden_hands(log)
        own = [Puzzle(name, "Missed before") for name in tries if is_due(tries[name], now)]
        # The fresh reviews are asked too, in case the cache cannot be written.
        reviewed = [review.mistakes() for review in fresh]
        reviewed += [hand["mistakes"] for hand in reversed(recall_all("hand ").values())]
        mistakes = dict(each for hand in reviewed for each in hand.items())
        own += [Puzzle(*each) for each in mistakes.items() if each[0] not in tries]
        for puzzle in own:
            with suppress(SpadesError):  # a damaged attempt names no position
                if _as_dealt(puzzle.view) not in hidden:
                    yield puzzle
    for seed, each in enumerate(cycle([theme] if theme else THEMES), len(tries)):
        yield generated(each, seed)


def theme_named(typed: str) -> str:
    for theme in THEMES:
        if squeezed(typed) == squeezed(theme):
            return theme
    raise SpadesError(f"There is no theme {typed!r}. The themes are {listed(THEMES)}.")
