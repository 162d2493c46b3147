"""Part of `make playbook`: the drills' positions. One that the engine still confirms is kept."""

from itertools import chain, islice

from spades_cli.explain.technique_pages import PUZZLES, positions
from spades_cli.records.formats.hand_code import read_code, write_code
from spades_cli.records.formats.saved_hand import read_saved
from spades_cli.records.record import Record
from spades_cli.techniques.playbook import by_the_playbook
from tests.benchmarks.occasions import is_clear, occasions
from tests.benchmarks.renewal import list_of_codes, renew

SEED, EACH = 2029, 12
TRIED, FEWEST = 300, 1
"""A few techniques are seldom clear, so the search gives up after this long, with this many."""


def _as_dealt(view):
    """South's cards or, if those are face down, the score."""
    played = (card for seat, card in view.table.plays if seat == view.seat)
    return frozenset((*view.cards, *played)) or view.table.standing


def renewed(name, old):
    old = old or []
    fresh = (
        write_code(Record(steps[0].before.rules, steps[0].before.standing, steps=steps))
        for steps in occasions(name, SEED)
    )

    deals = {_as_dealt(last.after.mover) for last in positions(name)}  # The course has these.

    def suits(code):
        view = read_saved(read_code(code)).end.mover
        is_new = _as_dealt(view) not in deals
        deals.add(_as_dealt(view))
        return is_new and by_the_playbook(view).technique == name and is_clear(view)

    codes = list(islice(filter(suits, chain(old, islice(fresh, TRIED))), EACH))
    codes += islice(filter(suits, fresh), max(0, FEWEST - len(codes)))
    print(
        f"{name:22} has {len(codes)} puzzles, of which {len(set(codes) & set(old))} are kept",
        flush=True,
    )
    return codes


if __name__ == "__main__":
    heading = "# Written by `make playbook`. Each is a hand's code, and stops at South's turn."
    renew(PUZZLES, heading, renewed, list_of_codes)
