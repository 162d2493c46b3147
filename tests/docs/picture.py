"""Draws the README's picture with the real program."""

import asyncio
from pathlib import Path

from spades_cli.game.legality import legal_actions
from spades_cli.players.levels import easy
from spades_cli.records.notation import spelled
from spades_cli.store.log import Log
from tests.app.user import playing
from tests.frontends.sitter import seated
from tests.support import SOUTH, begin, play_on

PICTURE = Path(__file__).parents[2] / "docs" / "table.svg"


def worth_a_picture(view):
    table = view.table
    trumped = any(table.is_trumping(play.card) for play in table.trick)
    return len(table.trick) == 3 and trumped and 1 < len(legal_actions(view)) < len(view.cards) > 7


async def draw():
    log = Log(Path(":memory:"))
    for seed in range(1000):
        scout = play_on(begin(log, seed), 45)
        if any(worth_a_picture(play_on(scout, 1).match.mover) for _ in range(3)):
            break
    scout.rewind(SOUTH, 2)
    async with seated(playing(scout), (110, 34)) as you:
        for _ in range(2):
            await you.say(str(spelled(easy(scout.match.mover))))
        await you.press("left")
        PICTURE.write_text(you.picture(), "utf-8")


if __name__ == "__main__":
    asyncio.run(draw())
