"""This module lets the user say under what rules, score and players their hand is played."""

from spades_cli.errors import SpadesError
from spades_cli.game.english import listed
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seating import PEOPLE, Level
from spades_cli.game.seats import Seat, Side
from spades_cli.present.panels import Field, Form, Panel
from spades_cli.records.notation import number_spelled
from spades_cli.records.presets import load_rules, preset_name
from spades_cli.records.typed_position import ASKER, HandSetup, sides_from_asker
from spades_cli.store.settings import checked_setting, values_of

_PLAYERS = ("people", *Level)


def _figures(rules: RuleSet) -> dict[str, tuple[str, Side]]:
    """Return the figures that can be set, by names such as "our score" or "west bags"."""
    us, *others = sides = sides_from_asker(rules)
    owners = ["our", "their"] if us.is_team else ["my", *(side.label.lower() for side in others)]
    return {
        f"{owner} {figure}": (figure, side)
        for figure in ("score", "bags")
        for owner, side in zip(owners, sides, strict=True)
    }


def _players(rules: RuleSet) -> dict[str, list[Seat]]:
    """Return the seats of the user's opponents and of any partner, by those two words."""
    partner = rules.form.partner_of(ASKER)
    opponents = [seat for seat in rules.form.seats if seat not in (ASKER, partner)]
    return {"opponents": opponents} | ({} if partner is None else {"partner": [partner]})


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
        settable, players = _figures(rules), _players(rules)
        figures = {
            figure: {side.name: getattr(standing, figure)[side] for side in standing.sides}
            for figure in ("score", "bags")
        }
        earlier = {k: v for k, v in self.changes.items() if k != key}
        if key == "rules":
            rules = load_rules(checked_setting(key, value))
            if rules.form.sides != standing.sides:  # What was said of the old sides no longer fits.
                figures, levels, earlier = {}, PEOPLE, {}
        elif key in players and value in _PLAYERS:
            level = None if value == "people" else Level(value)
            levels = tuple(level if s in players[key] else each for s, each in enumerate(levels))
        elif key in settable and (number := number_spelled(value)) is not None:
            figure, side = settable[key]
            figures[figure][side.name] = number
        else:
            raise SpadesError(
                f"Give {listed(settable, 'or')} as a number; the rules as a preset; or the "
                f"{listed(players, 'or')} as a level."
            )
        result = Circumstances(HandSetup.at_score(rules, figures, levels))
        result.preset = value if key == "rules" else self.preset
        # The rules come first, since they say what else can be set.
        result.changes = {key: value} | earlier if key == "rules" else earlier | {key: value}
        return result

    def panel(self) -> Panel:
        rules, standing, levels = self.setup
        fields = [Field("Rules", "with rules", self.preset, choices=values_of("rules"))]
        for key, (figure, side) in _figures(rules).items():
            value = str(getattr(standing, figure)[side])
            fields.append(Field(key.capitalize(), f"with {key}", value, takes_text=True))
        for key, seats in _players(rules).items():
            player = levels[seats[0]] or "people"
            names = {"people": "A person"} if key == "partner" else {}
            fields.append(
                Field(key.capitalize(), f"with {key}", player, choices=_PLAYERS, names=names)
            )
        return Panel([Form(fields)], "Rules, score and players", folded=True)
