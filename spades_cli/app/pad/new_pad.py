"""This module has the screen that asks for the players and the rules of a new score pad."""

from collections.abc import Callable, Sequence

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.setup import Setup
from spades_cli.app.play.setup_fields import options_panel, preset_field
from spades_cli.app.screen import Context, Handler, Navigation, Screen
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game.pad import Pad
from spades_cli.game.seats import SEATS
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Field, Form, literal, panel, prose
from spades_cli.records.person_name import checked_players, plain_name, split_names
from spades_cli.records.rule_options import playable_rule_set

_ORDER = "Go clockwise, from whoever bids first."
_PARTNERS = "The first and third are partners."
_EXAMPLE = ("Ann", "Bo", "Cy", "Di")


class NewPadScreen(Screen):
    """This screen takes the names and the rules, and then calls `start` with a blank pad."""

    takes_names = True

    def __init__(
        self,
        context: Context,
        setup: Setup,
        players: Sequence[str],
        start: Callable[[Pad, str], Navigation],
    ) -> None:
        """Offer these players and rules. `start` is also given the name of the rules."""
        super().__init__(context)
        self.setup, self.start = setup, start
        self._names = [*players, *[""] * (len(SEATS) - len(players))]
        """These are the names in the form's four places, of which three players use three."""

    @property
    def players(self) -> list[str]:
        return self._names[: len(self.setup.form.seats)]

    def frame(self) -> Frame:
        rules, clash = panel(Form([preset_field(self.setup)])), self.setup.clash()
        order = f"{_ORDER} {_PARTNERS}" if self.setup.form.has_partners else _ORDER
        if self.context.at_terminal:
            how = "Change a rule like `setup rules kitchen` or `setup target 300`."
            again = f" Or press Enter for {literal(', '.join(self.players))}."
            like = " ".join(_EXAMPLE[: len(self.players)])
            asked = f"Who is playing? Like `{like}`." + again * all(self.players)
            return Frame("New score pad", [panel(order, how), rules], prose(clash or asked))
        places = [*("First to bid", "On their left", "Third")[: len(self.players) - 1], "Dealer"]
        fields = [
            Field(place, f"player {number}", name, takes_text=True)
            for number, (place, name) in enumerate(zip(places, self.players, strict=True), 1)
        ]
        standings = panel(Button("Standings", "standings", icon="chart"))
        panels = [panel(order, Form(fields)), rules, options_panel(self.setup), standings]
        start = Button("start the pad", "setup start", is_main=True)
        return Frame("New score pad", panels, prose(clash), [start])

    def bookmark(self) -> list[str]:
        names = (f"player {number} {name}" for number, name in enumerate(self.players, 1))
        return ["pad new", *(f"setup {change}" for change in self.setup.changes()), *names]

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.PLAYER: self._name, Keyword.SETUP: self._change}

    def answer(self, text: str) -> Navigation:
        if text:
            self._names[: len(self.players)] = checked_players(split_names(text), self.setup.form)
        return self._change("start")

    def _name(self, typed: str) -> None:
        number, _, name = typed.partition(" ")
        if number not in map(str, range(1, len(self.players) + 1)):
            raise SpadesError("Give a place and a name, like `player 2 Bo`.")
        self._names[int(number) - 1] = name and plain_name(name)
        if self.context.at_terminal:
            self.reply(f"The players: {literal(', '.join(each or '?' for each in self.players))}.")

    def _change(self, text: str) -> Navigation:
        word, _, rest = text.partition(" ")
        if word == "start":
            if not all(self.players):
                raise SpadesError("Give every player's name first.")
            rules = playable_rule_set(self.setup.options)
            return self.start(
                Pad.new(rules, checked_players(self.players, rules.form)),
                self.setup.preset_of(rules),
            )
        if word == "save":
            self.reply(self.setup.save(rest))
        elif word:
            self.setup.change_by_words(text)
        return None
