"""This module finds the hands whose cards the user could have known before playing them."""

import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial
from math import inf

from spades_cli.store.history import Summary, summary_of
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.sqlite_helpers import MILESTONES
from spades_cli.store.stored_events import MALFORMED

FourHands = frozenset[frozenset[str]]
"""This type is a deal as four sets of cards, so deals compare equal whoever holds which set."""


def seen_deals(log: Log, matches: Iterable[Summary]) -> set[tuple[int, int]]:
    """Return (match id, hand number) for each hand whose cards the user could have known.

    That is true of any deal that was typed in or read from a file. It is true of a shuffled deal if
    another match dealt the same cards before this hand was finished.
    """
    seed_of, with_seed, with_given_deals = {}, defaultdict(list), []
    for match_id, seed, known_deals in log.query(
        f"""SELECT match, json_extract(data, '$.seed'), json_extract(data, '$.known_deals')
            FROM events INDEXED BY milestones WHERE {MILESTONES} AND seq = 1 AND json_valid(data)"""
    ):
        seed_of[match_id] = seed
        with_seed[seed].append(match_id)
        if known_deals:
            with_given_deals.append(match_id)

    deals_of, seen = cache(partial(_deals, log)), set[tuple[int, int]]()
    for match in matches:
        seen.update((match.id, number) for number in range(1, match.start.known_deals + 1))
        # The cards of a secret seed cannot be in a file, unless they have been shown here first.
        suspects = with_given_deals if match.start.origin == "chosen" else []
        others = [each for each in with_seed[seed_of[match.id]] + suspects if each != match.id]
        for number, deal in enumerate(deals_of(match.id) if others else (), 1):
            is_finished = number <= len(match.finished)
            ended = match.finished[number - 1].row if is_finished else match.rows[1]
            if any(deals_of(other).get(deal, inf) < ended for other in others):
                seen.add((match.id, number))
    return seen


def seen_in_match(log: Log, match_id: int) -> set[int]:
    """Return the numbers of the match's hands whose cards the user could have known in advance."""
    match = summary_of(log, match_id)
    if isinstance(match, DamagedMatch):
        raise match
    return {number for _, number in seen_deals(log, [match])}


def _deals(log: Log, match_id: int) -> dict[FourHands, int]:
    """Return a match's deals in order, each with the database row id where it first appears."""
    sql = "SELECT rowid, data FROM events WHERE match = ? AND type = 'hand_dealt' ORDER BY seq"
    deals: dict[FourHands, int] = {}
    for row, data in log.query(sql, match_id):
        with suppress(*MALFORMED):  # a damaged match hides no other
            hands = json.loads(data)["hands"].values()
            deals.setdefault(frozenset(frozenset(hand.split()) for hand in hands), row)
    return deals
