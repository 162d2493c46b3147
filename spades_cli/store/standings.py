"""This module adds up the results of players and partnerships, on pads and at hosted tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from spades_cli.game.form import Form
from spades_cli.game.scoring import ScoreLine
from spades_cli.game.seats import SEATS, Side
from spades_cli.records.person_name import is_a_seats_name, name_key
from spades_cli.store.codec import line_of
from spades_cli.store.history import Summary, summaries_of
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.pads import PadSummary, pad_summaries
from spades_cli.store.stats import COUNTED_AS
from spades_cli.store.stored_events import PadEntered

COUNTS = ("matches", "won", "hands", "contracts", "contracts_made", "nils", "nils_made", "bags")


_TEAM_TABLES = {1: "players", 2: "partnerships"}


class Standings(NamedTuple):
    """These are the results of everyone who has a name, alone and with each partner, best first.

    Each row has `names`, and a number for each of `COUNTS`. Contracts and bags are the side's, and
    a nil is the player's own.
    """

    players: list[dict[str, Any]]
    partnerships: list[dict[str, Any]]
    solo: list[dict[str, Any]]
    three: list[dict[str, Any]]
    """Results with no partners are kept apart, and are not in `players`."""
    damaged: list[DamagedMatch]

    @property
    def tables(self) -> dict[str, list[dict[str, Any]]]:
        """These are the four lists of rows by their names, less any that are empty."""
        return {name: rows for name, rows in self._asdict().items() if rows and name != "damaged"}


class _Spell(NamedTuple):
    """A spell is a run of hands in one match, with the same people in the same seats."""

    form: Form
    names: Sequence[str]
    """These are indexed by seat. A computer, or a person who gave none, has an empty name."""
    hands: list[Sequence[ScoreLine]]
    winner: Side | None
    """This is the match's winner, if the match ended in this spell."""


def standings_of(log: Log) -> Standings:
    found = sorted([*pad_summaries(log), *summaries_of(log, log.hosted())], key=lambda m: m.id)
    copies = _copies([each for each in found if isinstance(each, PadSummary)])
    totals: dict[tuple[str, tuple[str, ...]], Counter[str]] = {}
    spellings: dict[str, str] = {}
    for match in found:
        if isinstance(match, DamagedMatch) or match.id in copies:
            continue
        for spell in _spells(match):
            keys = ["" if is_a_seats_name(name) else name_key(name) for name in spell.names]
            spellings = dict(zip(keys, spell.names, strict=True)) | spellings
            for who, counts in _counts(spell, keys):
                table = _TEAM_TABLES[len(who)] if spell.form.has_partners else spell.form.name
                totals.setdefault((table, who), Counter()).update(counts)
    standings = Standings([], [], [], [], [m for m in found if isinstance(m, DamagedMatch)])
    best_first = sorted(totals, key=lambda key: (-totals[key]["won"], totals[key]["matches"], key))
    for table, who in best_first:
        figures = {name: totals[table, who][name] for name in COUNTS}
        getattr(standings, table).append({"names": [spellings[key] for key in who], **figures})
    return standings


def _copies(pads: list[PadSummary]) -> set[int]:
    """Return the ids of the pads to leave out, because another holds more of the same match.

    An imported pad is the same match as any that has ever had all of the hands that it came with.
    """
    by_players: dict[tuple[str, ...], list[PadSummary]] = {}
    for each in pads:
        by_players.setdefault(tuple(map(name_key, each.pad.players)), []).append(each)
    copies = set[int]()
    for alike in by_players.values():
        if not (imports := [each for each in alike if each.imported_entries]):
            continue
        ever_had = {each.id: _finished_hands(each.entries) for each in alike}
        for imported in imports:
            if came_with := _finished_hands(imported.entries[: imported.imported_entries]):
                same = [each for each in alike if came_with <= ever_had[each.id]]
                fullest = max(same, key=lambda each: (len(each.pad.scored), len(each.entries)))
                copies.update(each.id for each in same if each is not fullest)
    return copies


def _finished_hands(entries: Iterable[PadEntered]) -> set[object]:
    return {(each.hand, each.bids, each.took) for each in entries if each.took}


def _spells(match: PadSummary | Summary) -> Iterable[_Spell]:
    if isinstance(match, PadSummary):
        pad = match.pad
        spells = [_Spell(pad.form, pad.players, [hand.lines for hand in pad.scored], pad.winner)]
        return spells if pad.scored else []
    spells = []
    for number, hand in enumerate(match.hands, 1):
        names = [match.name_in(seat, number) for seat in SEATS]
        spells.append(_Spell(match.form, names, [list(map(line_of, hand.lines))], None))
    if match.winner is not None:
        names = [match.name_in(seat, len(match.hands) + 1) for seat in SEATS]
        spells.append(_Spell(match.form, names, [], match.winner))
    return spells


def _counts(spell: _Spell, keys: list[str]) -> Iterator[tuple[tuple[str, ...], Counter[str]]]:
    """Yield each named player and partnership in a spell, with what it adds to their totals."""
    lines = Counter(line for hand in spell.hands for line in hand)
    for side in spell.form.sides:
        shared = Counter(
            matches=int(spell.winner is not None),
            won=int(spell.winner == side),
            hands=len(spell.hands),
        )
        own = {seat: Counter[str]() for seat in side.seats}
        for line, times in lines.items():
            if line.side != side:
                continue
            for name in COUNTED_AS.get(line.rule, ()):
                (shared if line.seat is None else own[line.seat])[name] += times
            shared["bags"] += times * line.bags
        yield from (((keys[seat],), shared + own[seat]) for seat in side.seats if keys[seat])
        if side.is_team and all(pair := sorted(keys[seat] for seat in side.seats)):
            yield tuple(pair), sum(own.values(), shared)
