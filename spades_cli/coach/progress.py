"""This module works out how the user is doing, over their latest hands."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from spades_cli.coach.findings import FirstTry, ReviewedHand
from spades_cli.coach.first_tries import restate_review
from spades_cli.coach.rating import ENOUGH, PLACES, Hands, Rating, points_lost, rated, rating_of
from spades_cli.game.seating import Level
from spades_cli.store.coach_cache import HANDS, recall, recall_all, take_over_from_1_1
from spades_cli.store.history import OwnHand, Summary, latest_hands
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.seen_deals import seen_deals
from spades_cli.techniques.playbook import FAMILIES
from spades_cli.techniques.technique import Family

LATEST = 200  # hands


class Mastery(NamedTuple):
    """Mastery is how the user has fared with one technique, or with a family of them."""

    chances: int
    """This counts the user's turns at which the technique gave the best move."""
    right: int
    points_lost: float

    @classmethod
    def of(cls, tries: list[FirstTry]) -> "Mastery":
        return cls(len(tries), sum(each.right for each in tries), sum(map(points_lost, tries)))


@dataclass(frozen=True)
class Progress:
    """Progress holds the reviews of the user's latest hands, and what follows from them.

    Only hands with partners count, since the rating's scale and the drills are for that game.
    """

    reviewed: list[ReviewedHand]
    """These are the reviews of the user's latest hands, newest first."""
    fresh_hands: Hands
    """This has what the user's moves cost in each hand whose deal was new to them, oldest first.

    Only the first move tried at each turn is included.
    """
    pending: list[OwnHand]
    """These hands have no review yet. The newest is first."""

    @classmethod
    def of(cls, log: Log) -> "Progress":
        latest = list(islice((h for h in latest_hands(log) if h.match.form.has_partners), LATEST))
        if take_over_from_1_1():
            _restate_rewound(log, latest)
        found = recall({hand.key: ReviewedHand for hand in latest})
        done = [hand for hand in latest if hand.key in found]
        return cls(
            [found[hand.key] for hand in done],
            [found[hand.key].tries for hand in reversed(_fair_tests(log, done))],
            [hand for hand in latest if hand.key not in found],
        )

    @property
    def hands(self) -> Hands:
        """These are the fresh hands in which the user made at least one move with no help."""
        return rated(self.fresh_hands)

    @property
    def rating(self) -> Rating | None:
        rating = rating_of(self.fresh_hands)
        return rating if rating and rating.hands >= ENOUGH else None

    def _tries(self) -> list[FirstTry]:
        return [each for tries in self.hands for each in tries if each.shortfall is not None]

    def techniques(self) -> dict[str, Mastery]:
        """Return how well the user has done with each technique that has come up in play."""
        tries = self._tries()
        by_name = {name: [each for each in tries if each.technique == name] for name in FAMILIES}
        return {name: Mastery.of(some) for name, some in by_name.items() if some}

    def families(self) -> dict[Family | None, Mastery]:
        """Return how the user has fared with each group of techniques, costliest first.

        The key None, which comes last, is for decisions that no technique explains.
        """
        groups: dict[Family | None, list[FirstTry]] = {}
        for each in self._tries():
            groups.setdefault(FAMILIES.get(each.technique or ""), []).append(each)
        found = {family: Mastery.of(tries) for family, tries in groups.items()}
        return dict(sorted(found.items(), key=lambda f: (f[0] is None, -f[1].points_lost)))

    def weakness(self) -> tuple[Family, str] | None:
        """Return the group of techniques in which the user loses most, and its costliest one."""
        family, techniques = next(iter(self.families()), None), self.techniques()
        if family is None or len(self.hands) < ENOUGH:
            return None
        names = [name for name in techniques if FAMILIES[name] is family]
        return family, max(names, key=lambda name: techniques[name].points_lost)

    def harder_than(self, level: Level) -> Level | None:
        """Return the next harder computer level if the user is clearly rated above the given one.

        Otherwise return None.
        """
        rating, harder = self.rating, [each for each in Level if PLACES[each] > PLACES[level]]
        return (
            harder[0] if harder and rating and rating.mean - rating.margin > PLACES[level] else None
        )


def accuracy_by_match(log: Log, matches: Iterable[Summary | DamagedMatch]) -> dict[int, float]:
    """Return the user's accuracy in each match, over its hands that have been reviewed."""
    reviewed = recall_all(HANDS, ReviewedHand)
    ids = {hand.match for hand in reviewed.values()}
    sound = (match for match in matches if match.id in ids and isinstance(match, Summary))
    hands = [hand for match in sound for hand in match.own_hands() if hand.key in reviewed]
    scores: defaultdict[int, list[float]] = defaultdict(list)
    for hand in _fair_tests(log, hands):
        scores[hand.match.id] += reviewed[hand.key].accuracy
    return {match_id: fmean(some) for match_id, some in scores.items() if some}


def _restate_rewound(log: Log, hands: list[OwnHand]) -> None:
    """Redo the reviews that release 1.1.0 saved for matches in which moves were taken back.

    That release judged the moves that finally stood, rather than the first ones tried.
    """
    for hand in (each for each in hands if each.match.rewinds):
        with suppress(DamagedMatch):
            restate_review(log.timeline(hand.match.id), hand.number)


def _fair_tests(log: Log, hands: list[OwnHand]) -> list[OwnHand]:
    """Return the hands that are a fair test of the user's skill.

    Imported hands are left out, and so are deals that the user had seen before.
    """
    own = [hand for hand in hands if hand.match.start.origin != "imported"]
    seen = seen_deals(log, {hand.match.id: hand.match for hand in own}.values())
    return [hand for hand in own if (hand.match.id, hand.number) not in seen]
