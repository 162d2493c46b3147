"""This module reads a renege or an adjustment as it is typed, and offers them as things to tap."""

import re

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game.english import listed
from spades_cli.game.pad import Pad
from spades_cli.game.seats import Seat
from spades_cli.present.notes import topic_links
from spades_cli.present.pad import names_on, side_name
from spades_cli.present.panels import Field, Form, Panel, Place, panel, paragraph
from spades_cli.records.person_name import name_key

_USUAL_POINTS = ("-100", "-50", "-10", "+10", "+50", "+100")


def player_named(pad: Pad, typed: str) -> Seat:
    """Return the seat of the player with this name, or of the only one whose name starts so."""
    wanted, keys = name_key(typed), {seat: name_key(name) for seat, name in pad.names.items()}
    exact = [seat for seat in keys if keys[seat] == wanted]
    if len(found := exact or [seat for seat in keys if keys[seat].startswith(wanted)]) != 1:
        raise SpadesError(f"Which player: {listed(map(names_on(pad).called, keys), 'or')}?")
    return found[0]


def read_adjustment(pad: Pad, typed: str) -> tuple[Seat, int]:
    """Return the player and the points in text like "Bo -50"."""
    found = re.fullmatch(r"(.*?[^-+–−]) ?(?:([-+–−]) ?| )([0-9]{1,9})", typed)
    if not (found and int(found[3])):
        raise SpadesError("Give a name, and the points to add or take away, like Bo -50.")
    return player_named(pad, found[1]), int(found[3]) * (1 if found[2] in (None, "+") else -1)


def renege_panel(pad: Pad, number: int) -> Panel:
    buttons = (Button(name, f"renege {name}") for name in pad.names.values())
    asked = paragraph(f"Who reneged in hand {number}?", topic_links(["renege"]))
    return panel(asked, *buttons, title="A renege", place=Place.PAGE)


def adjustment_panel(pad: Pad) -> Panel:
    fields = [
        Field(
            side_name(pad, side),
            f"adjust {pad.players[side.seats[0]]}",
            "",
            "",
            _USUAL_POINTS,
            True,
        )
        for side in pad.form.sides
    ]
    asked = paragraph("Add points to a side, or take some away.", topic_links(["adjustment"]))
    return panel(asked, Form(fields), title="Adjust a score", place=Place.PAGE)
