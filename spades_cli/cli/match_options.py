"""`play` and `host` share these options for starting a match."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from spades_cli.cli.options import rules_asked
from spades_cli.errors import SpadesError
from spades_cli.game.seating import Level, Person
from spades_cli.game.seats import Seat

if TYPE_CHECKING:
    from spades_cli.game.events import Event
    from spades_cli.store.settings import Settings

New = Annotated[bool, typer.Option("--new", help="Start a new match.")]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="Choose the deals. The match counts as aided.")
]
Opponents = Annotated[
    Level | None, typer.Option(case_sensitive=False, help="The opponents. Default: medium.")
]
Partner = Annotated[
    Level | None, typer.Option(case_sensitive=False, help="Default: expert, or hard against easy.")
]
FirstDeal = Annotated[
    str | None,
    typer.Option(metavar="DEAL_OR_FILE", help="The first deal: a PBN deal string, or a file."),
]
Teach = Annotated[
    bool | None, typer.Option("--teach/--no-teach", help="Explain every move. Default: on.")
]


class MatchOptions(NamedTuple):
    """These are the command-line options for starting a match, with None for any left out."""

    new: bool
    match: int | None
    seed: int | None
    rules: str | None
    changes: list[str] | None
    level: Level | None
    partner: Level | None
    deal: str | None
    teach: bool | None

    def starts_afresh(self) -> bool:
        chosen = self.seed, self.rules, self.changes, self.level, self.partner, self.deal
        new = self.new or any(option is not None for option in chosen)
        if new and self.match is not None:
            advice = "It resumes a match, so it cannot go with options that start one."
            raise typer.BadParameter(advice, param_hint="--match")
        return new

    def settings(self) -> "Settings":
        from spades_cli.store.settings import load_settings

        teach = None if self.teach is None else "on" if self.teach else "off"
        chosen = {"level": self.level, "partner": self.partner, "teach": teach}
        return load_settings() | {key: str(value) for key, value in chosen.items() if value}

    def first_events(
        self, settings: "Settings", host: Person | None = None, friends: Sequence[Seat] = ()
    ) -> tuple[list["Event"], list[str]]:
        """Return the first events to store for a new match, and any remarks to show the user.

        If there is a `host`, the match is for `friends` too: by default, one in the first seat.
        """
        from dataclasses import replace

        from spades_cli.app.play.session import events_from, new_match, seating_from
        from spades_cli.game.dealing import refuse_empty_seat
        from spades_cli.records.hand_files import first_deal

        asked = rules_asked(self.rules, self.changes)._replace(usual=settings["rules"])
        rules = asked.load()
        record, remarks = first_deal(self.deal, asked) if self.deal is not None else (None, [])
        preset = None if record and record.rules != rules else asked.preset()
        rules = record.rules if record else rules
        if self.partner and not rules.form.has_partners:
            raise SpadesError("These rules have no partners, so leave out --partner.")
        if empty := set(friends).difference(rules.form.seats):
            raise SpadesError(str(refuse_empty_seat(min(empty))))
        guests = dict.fromkeys(friends or rules.form.seats[:1], Person())
        people = guests | {Seat.S: host} if host else {}
        seating = seating_from(settings, rules)
        for seat, person in people.items():
            seating = seating.giving(seat, person)
        start = new_match(rules, seating, self.seed, preset)
        start = replace(start, hosted=bool(people))
        return events_from(record, start, "chosen") if record else [start], remarks
