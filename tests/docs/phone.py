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
        link = tables.open("--seed", 12, "--partner", "hard", command=("play", "--browser")).link
        you = Screen(browser, link, device_scale_factor=1.5)
        play_until(
            [you],
            lambda: (
                you.awaited
                and you.cards("#last")
                and len(you.trick()) == 3
                and you("#hand .playable").count() > 2
            ),
        )
        you.say("hint")
        photograph(you, "table")
        play_until([you], lambda: you('[data-words="next hand"]').count())
        you.choose("review")
        you.say("error", "error")
        photograph(you, "review")
        you.choose("home")
        photograph(you, "home")
