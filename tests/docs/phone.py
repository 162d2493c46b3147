"""Writes docs/phone.png, the README's picture of the page. It needs Chromium."""

import os
import tempfile
from dataclasses import replace

from spades_cli.app.play.session import new_match
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import Level, Person, Seating
from spades_cli.game.seats import Seat
from spades_cli.store.log import Log
from spades_cli.store.settings import save_setting
from tests.docs.reference import DOCS
from tests.web.browser import Screen, chromium, play_until
from tests.web.table import Tables

SEATS = Seating((Person("Guest"), Level.MEDIUM, Person("Host"), Level.MEDIUM), Seat.S)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Tables() as tables, chromium() as browser:
        os.environ["SPADES_HOME"] = home
        save_setting("pace", "instant")
        Log().start([[replace(new_match(STANDARD, SEATS), seed=12, hosted=True)]])
        links = tables.open("--match", 1, "--port", 0).links.values()
        guest, _ = screens = [Screen(browser, link, device_scale_factor=1.5) for link in links]
        play_until(
            screens,
            lambda: guest.awaited and guest.cards("#last") and len(guest.cards("#trick")) == 3,
        )
        guest.page.wait_for_timeout(500)
        guest.page.screenshot(path=DOCS / "phone.png")
