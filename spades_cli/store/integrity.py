"""This module looks for damage in the log, the SQLite file that holds every match."""

from spades_cli.store.history import summaries
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.pads import pad_summaries
from spades_cli.store.practice import damaged_attempts


def faults(log: Log, ids: list[int]) -> tuple[dict[int, DamagedMatch], list[str]]:
    """Check these matches, and the database file that holds them, for damage.

    Return the error for each damaged match, by its id, and a sentence for each other fault.
    """
    wanted = set(ids)
    # Summaries read the index's copy of an event, which can be damaged by itself.
    listed = [*summaries(log), *pad_summaries(log)]
    damaged = {m.id: m for m in listed if isinstance(m, DamagedMatch) and m.id in wanted}
    for match_id in ids:
        try:
            log.rebuilt(match_id)
        except DamagedMatch as damage:
            damaged[match_id] = damage
    others = []
    if practice := damaged_attempts(log):
        others.append(f"Practice event {', '.join(map(str, practice))} is damaged, and not used.")
    ((verdict,), *_) = log.query("PRAGMA integrity_check")
    if verdict != "ok":
        others.append(f"SQLite finds a fault in {log.path} ({verdict}). Restore a backup.")
    return dict(sorted(damaged.items())), others
