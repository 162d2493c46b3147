"""Changing settings beside the table, which serves as the preview."""

from spades_cli.store.settings import SETTINGS, Settings, save_setting, values_of
from spades_cli.ui.scene import MenuItem


class Preferences:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.key = settings, next(iter(SETTINGS))

    @property
    def items(self) -> list[MenuItem]:
        return [
            MenuItem(f"{key:<12}‹ {self.settings[key]} ›", f"setting {key}", key == self.key)
            for key in SETTINGS
        ]

    @property
    def prompt(self) -> str:
        return f"{self.key}: {SETTINGS[self.key].meaning}. Changes are saved at once; Enter closes."

    def move(self, by: int) -> None:
        keys = list(SETTINGS)
        self.key = keys[(keys.index(self.key) + by) % len(keys)]

    def change(self, by: int) -> None:
        values, now = values_of(self.key), self.settings[self.key]
        place = values.index(now) + by if now in values else 0
        self.settings[self.key] = save_setting(self.key, values[place % len(values)])
