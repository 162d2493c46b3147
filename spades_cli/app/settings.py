"""This module has the screen on which the settings are changed."""

from collections.abc import Sequence

from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Handler, Navigation, Pop, Screen
from spades_cli.button import Button
from spades_cli.game.seating import Level
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Field, Form, Panel, panel, prose
from spades_cli.store.settings import SETTINGS, Settings, checked_setting, setting_named, values_of

_IN_ORDER = {"pace": ("slow", "normal", "fast", "instant"), "level": tuple(Level)}
"""A page lays these values out in their natural order. A terminal lists the default first."""
_NAMES = {"high-first": "Highest first", "low-first": "Lowest first", "four-colour": "Four colours"}


def chosen(typed: str, now: str, choices: Sequence[str]) -> str:
    """Return a setting's new value, given what the user typed.

    `>` means the choice after the current one, and `<` the choice before. Any other text is itself
    the value.
    """
    if not (step := {">": 1, "<": -1}.get(typed)):
        return typed
    return choices[(choices.index(now) + step) % len(choices) if now in choices else 0]


def settings_panel(settings: Settings, with_example: bool, on_page: bool = False) -> Panel:
    fields = [
        Field(
            key,
            f"settings {key}",
            value,
            SETTINGS[key].meaning,
            _IN_ORDER.get(key, values_of(key)) if on_page else values_of(key),
            title=SETTINGS[key].title,
            names=_NAMES,
        )
        for key, value in settings.items()
    ]
    example = [Button("Change one like this", "settings felt blue")] if with_example else []
    return panel(Form(fields), *example, title="Settings")


class SettingsScreen(Screen):
    """This screen lets the user change the settings.

    If it was opened from a card table, that table stays in sight as a preview of the changes.
    """

    passes_words_on = True

    def frame(self) -> Frame:
        context = self.context
        own = {key: context.settings[key] for key in context.own_settings}
        form = settings_panel(own, context.line_mode, context.on_page)
        prompt = "Changes are saved at once." + " Enter goes back." * context.at_terminal
        frame = Frame("Settings", [form], prose(prompt))
        if self.beneath:
            with self.beneath.locked():
                preview = self.beneath.frame()
            if preview.scene:
                frame.title, frame.scene = preview.title, preview.scene
            if preview.your_turn and self.beneath.is_shared:  # An answer typed here goes there.
                back = " Enter goes back." * context.at_terminal
                frame.prompt = prose("The table is waiting. ", preview.prompt, back)
                frame.your_turn = True
        return frame

    def bookmark(self) -> list[str]:
        return ["settings"]

    @property
    def stamp(self) -> str:
        """This identifies the question asked by the screen from which the settings were opened.

        A move typed here is passed on to that screen, and is refused if the question has changed.
        """
        return self.beneath.stamp if self.beneath else ""

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.SETTINGS: self.change}

    def change(self, text: str) -> None:
        """Change and save a setting, given its name and new value as text, like `felt blue`."""
        name, _, value = text.partition(" ")
        if not name:
            return
        key, settings = setting_named(name, self.context.own_settings), self.context.settings
        if value:
            value = checked_setting(key, chosen(value, settings[key], values_of(key)))
            self.context.save_setting(key, value)
            settings[key] = value

    def answer(self, text: str) -> Navigation:
        return Pop()
