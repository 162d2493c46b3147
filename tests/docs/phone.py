"""Writes the README's pictures of the page, at a phone's size. It needs Chromium."""

import os
import tempfile

from spades_cli.store.settings import save_setting
from tests.docs.reference import DOCS
from tests.web.browser import Screen, chromium, play_until
from tests.web.table import Tables


def photograph(screen, name):
    screen.page.wait_for_timeout(600)
    screen.page.screenshot(path=DOCS / f"phone-{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Tables() as tables, chromium() as browser:
        os.environ["SPADES_HOME"] = home
        save_setting("pace", "instant")
        link = tables.open("--seed", 7, "--partner", "hard", command=("play", "--browser")).link
        you = Screen(browser, link, device_scale_factor=1.5)
        while not you('#panels [data-words="show"]').count():
            play_until([you], lambda: you.awaited)
            you.move()
            play_until([you], lambda: you.awaited and len(you.trick()) in (2, 3))
            you.say("hint")
        photograph(you, "table")
        play_until([you], lambda: you('[data-words="next hand"]').count())
        you.choose("review")
        you.shows("One thing to learn", "#sheet")
        while not you(".mark").count():
            you.say("error")
        photograph(you, "review")
        you.choose("home")
        photograph(you, "home")
