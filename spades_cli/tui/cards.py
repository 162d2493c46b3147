"""Cards drawn as cards."""

from spades_cli.game.cards import JOKERS, Card, show
from spades_cli.tui.canvas import Canvas
from spades_cli.tui.look import BACK, DIM_FACE, FACE, GOLD, style

Size = tuple[int, int]


def _rows(card: Card, width: int, height: int) -> list[str]:
    label = show(card)
    rank, pip = (label, "★") if card in JOKERS else (label[:-1], label[-1])
    if height == 1:
        return [label.center(width)]
    rows = [""] * height
    rows[0], rows[-1] = (
        (label, rank.rjust(width)) if height == 3 else (f" {rank}", f"{rank} ".rjust(width))
    )
    rows[height // 2] = pip.center(width)
    if height > 3:
        rows[1], rows[-2] = f" {pip}", f"{pip} ".rjust(width)
    return [row.ljust(width) for row in rows]


def _outlined(label: str, width: int, height: int, border: str) -> list[str]:
    inside = width - 2
    if height == 1:
        return [f"[{label:^{inside}}]"]
    sides = [
        f"{border[5]}{label if row == height // 2 - 1 else '':^{inside}}{border[5]}"
        for row in range(height - 2)
    ]
    return [
        border[0] + border[4] * inside + border[1],
        *sides,
        border[2] + border[4] * inside + border[3],
    ]


def draw_card(
    canvas: Canvas,
    x: int,
    y: int,
    card: Card,
    size: Size,
    state: str = "",
    click: str | None = None,
) -> None:
    """`state` is empty, "dim" for an illegal card, or "lit" for a chosen or winning one."""
    look = canvas.look
    if look.colourless:
        rows = _outlined(show(card), *size, {"": "╭╮╰╯─│", "lit": "╔╗╚╝═║", "dim": "....  "}[state])
    else:
        rows = _rows(card, *size)
    ink = look.ink(show(card)[-1], dim=state == "dim")
    pen = style(ink, {"": FACE, "dim": DIM_FACE, "lit": GOLD}[state], bold=state != "dim")
    for row, text in enumerate(rows):
        canvas.put(x, y + row, text, pen, click)


def draw_back(canvas: Canvas, x: int, y: int, size: Size) -> None:
    width, height = size
    rows = _outlined("╳" * (width - 2), width, height, "╭╮╰╯─│")
    for row, text in enumerate(rows):
        canvas.put(x, y + row, text, style("#9db7e8", BACK))
