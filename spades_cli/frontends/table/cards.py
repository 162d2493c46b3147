"""This module draws playing cards on a canvas."""

from enum import Enum

from spades_cli.frontends.table.canvas import Canvas
from spades_cli.frontends.table.faces import FACES
from spades_cli.frontends.table.look import BACK, DIM_FACE, FACE, GOLD, style
from spades_cli.present.scene import CardFace

CROWN = "#b8860b"


class State(Enum):
    """A card's state sets its colour or, in a terminal without colour, its kind of outline."""

    PLAIN = FACE, "╭╮╰╯─│"
    LIT = GOLD, "╔╗╚╝═║"
    """A lit card has been picked, or is winning the trick."""
    DIM = DIM_FACE, "....  "
    """A dim card may not be played now."""


def card_rows(label: str, width: int, height: int) -> list[str]:
    is_joker = label.endswith("J")
    rank, pip = (label, "★") if is_joker else (label[:-1], label[-1])
    if height == 1:
        return [label.center(width)]
    if height == 3:
        return [label.ljust(width), pip.center(width), rank.rjust(width)]
    face = FACES[height]["joker" if is_joker else rank]
    inside = (row.replace("*", pip).center(width) for row in face)
    return [rank.ljust(width), *inside, rank.rjust(width)]


def _outlined(label: str, width: int, height: int, state: State) -> list[str]:
    inside, border = width - 2, state.value[1]
    if inside < 3:  # no room for sides
        return [border[4] * width, label.center(width), border[4] * width][height == 1 :][:height]
    if height == 1:
        return [f"[{label:^{inside}}]"]
    labels = [label if row == height // 2 - 1 else "" for row in range(height - 2)]
    return [
        border[0] + border[4] * inside + border[1],
        *(f"{border[5]}{each:^{inside}}{border[5]}" for each in labels),
        border[2] + border[4] * inside + border[3],
    ]


def draw_card(
    canvas: Canvas, x: int, y: int, card: CardFace, state: State, click: str | None = None
) -> None:
    look, dim = canvas.look, state is State.DIM
    if look.colourless:
        rows = _outlined(card.label, *look.card_size, state)
    else:
        rows = card_rows(card.label, *look.card_size)
    ink, court = look.ink(card.label[-1], dim), not set(card.label).isdisjoint("KQJ")
    for row, text in enumerate(rows):
        crowned = court and row == 1 and len(rows) > 3 and not dim
        canvas.put(
            x, y + row, text, style(CROWN if crowned else ink, state.value[0], not dim), click
        )


def draw_back(canvas: Canvas, x: int, y: int) -> None:
    width, height = canvas.look.card_size
    for row, text in enumerate(_outlined("╳" * (width - 2), width, height, State.PLAIN)):
        canvas.put(x, y + row, text, style("#9db7e8", BACK))
