"""This module lets the user say under what rules, score and players their hand is played."""

from contextlib import suppress

from spades_cli.errors import SpadesError
from spades_cli.game.english import listed
from spades_cli.game.seating import Level, has_engine
from spades_cli.game.seats import TEAMS, Seat, Side
from spades_cli.present.panels import Field, Form, Panel
from spades_cli.records.notation import number_spelled
from spades_cli.records.presets import load_rules, preset_name
from spades_cli.records.typed_position import HandSetup
from spades_cli.store.settings import checked_setting, values_of

_FIGURES = {
    f"{whose} {figure}": (figure, side)
    for figure in ("score", "bags")
    for whose, side in (("our", Side.NS), ("their", Side.EW))
}
_PLAYERS = ("people", *Level)


def _coached_presets() -> list[str]:
    """Return the names of the presets in whose form of the game the coach can advise."""
    names = []
    for name in values_of("rules"):
        with suppress(SpadesError):  # A faulty one could not be chosen anyway.
            names += [name] if has_engine(load_rules(name).form) else []
    return names


class Circumstances:
    """These are the rules, the score and the players of a hand, as the user has set them."""

    def __init__(self, setup: HandSetup) -> None:
        self.setup, self.preset = setup, preset_name(setup.rules)
        self.changes: dict[str, str] = {}
        """This maps each thing that the user has changed to what they typed, oldest first."""

    def changed(self, text: str) -> "Circumstances":
        """Return a copy with one change made, which is given like `our score 120`."""
        rules, standing, levels = self.setup
        key, _, value = text.rpartition(" ")
        figures = {
            figure: {side.name: getattr(standing, figure)[side] for side in TEAMS}
            for figure in ("score", "bags")
        }
        if key == "rules":
            rules = load_rules(checked_setting(key, value))
        elif key in ("opponents", "partner") and value in _PLAYERS:
            seats = Side.EW.seats if key == "opponents" else [Seat.N]
            level = None if value == "people" else Level(value)
            levels = tuple(level if seat in seats else each for seat, each in enumerate(levels))
        elif key in _FIGURES and (number := number_spelled(value)) is not None:
            figure, side = _FIGURES[key]
            figures[figure][side.name] = number
        else:
            raise SpadesError(
                f"Give {listed(_FIGURES, 'or')} as a number; the rules as a preset; or the "
                "opponents or partner as a level."
            )
        result = Circumstances(HandSetup.at_score(rules, figures, levels))
        result.preset = value if key == "rules" else self.preset
        result.changes = {k: v for k, v in self.changes.items() if k != key} | {key: value}
        return result

    def panel(self) -> Panel:
        _, standing, levels = self.setup
        fields = [Field("Rules", "with rules", self.preset, choices=_coached_presets())]
        for key, (figure, side) in _FIGURES.items():
            value = str(getattr(standing, figure)[side])
            fields.append(Field(key.capitalize(), f"with {key}", value, takes_text=True))
        for key, seat in (
            ("opponents", Seat.W),
            ("partner", Seat.N),
        ):
            player = levels[seat] or "people"
            names = {"people": "A person"} if key == "partner" else {}
            fields.append(
                Field(key.capitalize(), f"with {key}", player, choices=_PLAYERS, names=names)
            )
        return Panel([Form(fields)], "Rules, score and players", folded=True)
