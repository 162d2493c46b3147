"""The computers wait a little before each move, so that a person can follow the play."""

from spades_cli.game.table import Phase, Table

PACES = {"slow": 1.2, "normal": 0.6, "fast": 0.25, "instant": 0.0}  # seconds a move
HASTE = 5  # how much faster a claim is played out
TRICK_PAUSE = 2  # in moves: how long a finished trick stays on the felt


def moves_to_wait(table: Table) -> float:
    if table.phase is Phase.DEALING:
        return 0
    finished_trick = table.tricks and not table.trick
    return (TRICK_PAUSE if finished_trick else 1) / (HASTE if table.claimed else 1)
