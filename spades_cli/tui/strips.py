"""The parts around the felt: the scores above it, the user's hand below, and lists beside it."""

from collections.abc import Sequence

from spades_cli.game.moves import Move
from spades_cli.game.seats import TEAMS, USER
from spades_cli.game.table import TRICKS
from spades_cli.tui.canvas import Canvas
from spades_cli.tui.cards import draw_back, draw_card
from spades_cli.tui.look import GOLD, INK, style
from spades_cli.ui.position import arranged, bags_now, team_name
from spades_cli.ui.scene import MenuItem, Scene
from spades_cli.ui.streams import one_line

LONGEST_METER = 10


def paint_scores(canvas: Canvas, scene: Scene) -> Canvas:
    palette, limit = canvas.look.palette, scene.table.rules.bag_limit
    parts = []
    for team in TEAMS:
        bags = bags_now(scene, team)
        parts += [
            (f"   {team_name(team, scene.you)} ", style(palette.quiet)),
            (f"{scene.standing.score[team]} ", style(palette.text, bold=True)),
        ]
        if bags <= limit <= LONGEST_METER and limit:
            parts += [
                ("●" * bags, style(palette.accent)),
                ("○" * (limit - bags), style(palette.quiet)),
            ]
        else:
            parts.append((f"● {bags}{f'/{limit}' * bool(limit)} bags", style(palette.accent)))
    x = canvas.width - 1 - sum(len(text) for text, _ in parts)
    heading = one_line(scene.heading)
    start = canvas.put(1, 0, "♠ ", style(palette.accent, bold=True))
    canvas.put(
        start,
        0,
        heading if len(heading) <= x - start else heading[: x - start - 1] + "…",
        style(palette.text, bold=True),
    )
    for text, pen in parts:
        x = canvas.put(x, 0, text, pen)
    return canvas


def paint_hand(canvas: Canvas, scene: Scene, chosen: Move | None) -> Canvas:
    """A legal card has a mark under it and the chosen one is raised, so colour is never needed."""
    look = canvas.look
    size = width, height = look.card_size(roomy=canvas.height > 5)
    cards = arranged(scene.table.rules.deck, scene.hands.get(USER, ()), look.sort)
    count = TRICKS if scene.face_down and scene.hands else len(cards)
    left, top = (canvas.width - count * (width + 1) + 1) // 2, (canvas.height - height) // 2
    choosing = bool(set(cards) & set(scene.options))
    for place in range(count):
        x = left + place * (width + 1)
        if scene.face_down:
            draw_back(canvas, x, top, size)
            continue
        card = cards[place]
        state = "lit" if card == chosen else "dim" if choosing and card not in scene.options else ""
        draw_card(canvas, x, top - (card == chosen), card, size, state, click=card)
        if card == chosen:
            canvas.centre(
                x + width // 2,
                top + height - 1,
                "▲".center(width),
                style(look.palette.accent),
                card,
            )
        elif card in scene.options:
            canvas.centre(x + width // 2, top + height, "•", style(look.palette.accent), card)
    return canvas


def paint_list(canvas: Canvas, items: Sequence[MenuItem]) -> Canvas:
    """Scrolled to keep the current item in the middle."""
    current = next((n for n, item in enumerate(items) if item.current), 0)
    first = max(0, min(current - canvas.height // 2, len(items) - canvas.height))
    for y, item in enumerate(items[first : first + canvas.height]):
        pen = style(INK, GOLD, bold=True) if item.current else style(canvas.look.palette.text)
        canvas.put(
            0,
            y,
            f"{'›' if item.current else ' '}{one_line(item.label)}".ljust(canvas.width),
            pen,
            item.words,
        )
    return canvas


def paint_sheet(canvas: Canvas, scene: Scene) -> Canvas:
    """The running score after each hand, or as many of the last as fit."""
    palette, columns = canvas.look.palette, scene.sheet[-((canvas.width - 6) // 5) :]
    for team in TEAMS:
        x = canvas.put(1, team, f"{team_name(team, scene.you):<4}", style(palette.quiet), "score")
        canvas.put(
            x, team, "".join(f"{score[team]:>5}" for score in columns), style(palette.text), "score"
        )
    return canvas


def paint_entry(canvas: Canvas, typed: str, keys: str, shortcuts: Sequence[str]) -> Canvas:
    """What has been typed, and the words that can be clicked."""
    palette = canvas.look.palette
    x = canvas.width - len(keys) - sum(len(word) + 3 for word in shortcuts) - 1
    room = x - 5
    cursor = canvas.put(
        canvas.put(1, 0, "› ", style(palette.accent, bold=True)),
        0,
        one_line(typed)[-room:],
        style(palette.text, bold=True),
    )
    canvas.put(cursor, 0, "▏", style(palette.accent))
    x = canvas.put(x, 0, keys, style(palette.quiet))
    for word in shortcuts:
        x = canvas.put(x + 1, 0, f" {word} ", style(palette.text, palette.room), word)
    return canvas
