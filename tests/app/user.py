"""Driving screens in tests, with no front end and no thread."""

import msgspec

from spades_cli.app.driver import Driver
from spades_cli.app.navigation import owners_context
from spades_cli.app.play.room import Room
from spades_cli.app.play.screen import PlayScreen
from spades_cli.present.panels import plain
from tests.support import EASY, wait_for_turn


def context(log=None, line_mode=False, **settings):
    return owners_context(EASY | settings, line_mode, log=log)


def playing(session, seat=None, line_mode=False, **settings):
    reach = context(session.log, line_mode, **settings)
    return PlayScreen(reach, Room(session, reach.settings), seat)


def text_of(data):
    """All that can be read in part of a frame, whether that is as it was made or as JSON."""
    if hasattr(data, "__struct_fields__") or hasattr(data, "__dataclass_fields__"):
        return text_of(msgspec.to_builtins(data))
    if isinstance(data, dict):
        said = (data.get(key, "") for key in ("title", "label", "text", "link", "detail"))
        return "".join(said) + text_of(list(data.values()))
    return "".join(map(text_of, data)) if isinstance(data, list | tuple) else ""


class User:
    """Someone at a screen. `frame` is the last, and `said` has the messages since they typed."""

    def __init__(self, screen):
        self.driver, self.said = Driver(screen), []
        self.look()

    @property
    def screen(self):
        return self.driver.screen

    @property
    def prompt(self):
        return plain(self.frame.prompt)

    @property
    def answers(self):
        return [button.words for button in self.frame.buttons]

    def look(self):
        self.frame = self.driver.frame()
        self.said += self.frame.messages
        return self

    def wait(self):
        """Let all that follows by itself happen. A hosted table's computers move here too."""
        while self.screen.busy and not self.driver.done:
            if self.screen.wait is None:
                with self.screen.locked():
                    wait_for_turn(self.screen.room.session)
            else:
                self.driver.work()
            self.said += self.screen.take_messages()
        return self.look()

    def send(self, words):
        """Send words in answer to the last frame, and return the text of what comes at once."""
        self.said = []
        self.driver.handle(words, self.frame.stamp)
        return text_of(self.look().said)

    def say(self, *lines):
        """Send each line and wait, and return the text of all that the last one led to."""
        for line in lines:
            self.send(line)
            self.wait()
        return text_of(self.said)
