"""This module draws the felt: the seats around the trick, with the user's at the bottom."""

from functools import partial

from rich.cells import set_cell_size

from spades_cli.frontends.table.canvas import Canvas, Painted
from spades_cli.frontends.table.cards import State, draw_card
from spades_cli.frontends.table.look import GOLD, INK, Look, style
from spades_cli.frontends.terminal.safe_text import one_line
from spades_cli.present.scene import BOTTOM, RIGHT, TOP, PlayedCard, Player, Scene

PLATE = 13  # columns of the name plates at the sides


class Felt(Painted):
    """This widget shows the seats and the trick."""

    gathered = False
    """This is true once a finished trick has been cleared away."""

    def show(self, scene: Scene, look: Look) -> None:
        if not self.scene or scene.trick != self.scene.trick:
            self.gathered = False
            if scene.trick_stays is not None and any(each.won for each in scene.trick):
                self.set_timer(scene.trick_stays or 0.01, partial(self._gather, scene.trick))
        super().show(scene, look)

    def _gather(self, trick: list[PlayedCard]) -> None:
        if self.scene and self.scene.trick == trick:
            self.gathered = True
            self.repaint()

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        _FeltPainter(canvas, scene, [] if self.gathered else scene.trick).paint()


def _short_name(player: Player) -> str:
    """Return a player's name, cut to fit the label at their seat.

    A person who gave a name is shown as "N Ann", since the commentary calls them North.
    """
    if player.name in ("You", player.seat):
        return player.name
    return set_cell_size(f"{player.seat[0]} {one_line(player.name)}", PLATE - 4).rstrip()


class _FeltPainter:
    """This draws the table's edge, the seats and the trick on a canvas."""

    def __init__(self, canvas: Canvas, scene: Scene, trick: list[PlayedCard]) -> None:
        self.canvas, self.scene, self.trick = canvas, scene, trick
        self.palette, self.card = canvas.look.palette, canvas.look.card_size
        self.chalk = style(self.palette.chalk)
        self.x, self.y = (canvas.width - 1) // 2, (canvas.height - 1) // 2
        self.rise = max(self.card[1] + 1, 4) // 2
        """This is how many rows above the felt's middle the top player's card is centred."""

    def paint(self) -> None:
        self._rail()
        runs_of_sets = (f"{each.side} {each.sets}" for each in self.scene.scores if each.sets)
        for y, line in enumerate(runs_of_sets, 1):
            self.canvas.put(2, y, line, style(self.palette.accent))
        for player in self.scene.players:
            self._seat(player)
        self._trick()
        self._footing()

    def _rail(self) -> None:
        canvas, palette, inner = self.canvas, self.palette, self.canvas.width - 2
        edges = ("╭─╮", "│", "╰─╯") if canvas.look.colourless else ("▗▄▖", " ", "▝▀▘")
        for y in range(1, canvas.height - 1):
            canvas.fill(0, y, canvas.width, style(on=palette.rail), edges[1])
            canvas.fill(1, y, inner, style(on=palette.felt))
        for y, edge in ((0, edges[0]), (canvas.height - 1, edges[2])):
            canvas.put(0, y, edge[0] + edge[1] * inner + edge[2], style(palette.rail))

    def _seat(self, player: Player) -> None:
        canvas, status, shown = self.canvas, player.status, bool(player.cards)
        to_move = player.to_move and not any(each.won for each in self.trick)
        plain = style(self.palette.bright, self.palette.shade)
        plate = style(INK, GOLD, bold=True) if to_move else plain + style(bold=True)
        label = f" {'▸ ' if to_move else ''}{_short_name(player)} "
        remark = player.absence or player.remark
        if player.place in (BOTTOM, TOP):
            reach = self.rise + self.card[1] // 2 + (1 if canvas.height < 19 else 2)
            y = self.y + reach if player.place == BOTTOM else max(1, self.y - reach - 2)
            x = canvas.put(self.x - len(label + status) // 2 - 1, y, label, plate)
            x = canvas.put(x, y, f" {status} " if status else "", plain)
            canvas.put(x + 1, y, remark, self.chalk)
            if player.place == TOP:
                self._holding(player, self.x, y + 1, across=True)
            return
        beside = min(self.x - PLATE // 2 - 2, self.card[0] * 3 // 2 + 14)
        x, y = self.x + (beside if player.place == RIGHT else -beside), self.y - (3 if shown else 1)
        canvas.centre(x, y, label.center(PLATE), plate)
        canvas.centre(x, y + 1, player.short_status.center(PLATE), plain)
        self._holding(player, x, y + 2 if shown else y - 1, across=False)
        canvas.centre(x, y - 1 if shown else y + 2, remark, self.chalk)

    def _holding(self, player: Player, x: int, y: int, across: bool) -> None:
        """Draw the backs of a seat's cards or, if they may be shown, the cards themselves."""
        palette, runs = self.palette, []
        if not player.cards:
            self.canvas.centre(x, y, "▮" * min(player.face_down, PLATE), self.chalk)
            return
        for suit in "♠♥♣♦":
            cards = [card for card in player.cards if card.suit == suit]
            ranks = [card.label.removesuffix(suit) for card in cards]
            gap = " " if len(" ".join(ranks)) <= PLATE - 3 else ""
            texts = [gap + rank if n else rank for n, rank in enumerate(ranks)]
            run = [(text, card.code) for text, card in zip(texts, cards, strict=True)] or [
                ("-", "")
            ]
            pen = style(palette.red if suit in "♥♦" else palette.bright, palette.shade, bold=True)
            runs.append(([(f" {suit} ", ""), *run], pen))
        widths = [sum(len(text) for text, _ in run) for run, _ in runs]
        left = x - (sum(widths) + len(runs)) // 2
        for row, ((run, pen), width) in enumerate(zip(runs, widths, strict=True)):
            left, down = (left, y) if across else (x - max(width, PLATE) // 2, y + row)
            for text, code in (*run, (" " * (1 if across else PLATE - width), "")):
                left = self.canvas.put(left, down, text, pen, code)

    def _trick(self) -> None:
        width, height = self.card
        offsets = (0, self.rise), (-width - 1, 0), (0, -self.rise), (width + 1, 0)
        for played in self.trick:
            place = self.scene.players[played.player].place
            across, down = offsets[place]
            x, y = self.x + across - width // 2, self.y + down - height // 2
            draw_card(self.canvas, x, y, played.card, State.LIT if played.won else State.PLAIN)
            if played.won:
                won = ("▼ won", "◀ won", "▲ won", "won ▶")[place]
                self.canvas.centre(self.x, self.y, won, style(self.palette.accent, bold=True))
        self.canvas.centre(self.x, self.y, self.scene.caption, self.chalk)

    def _footing(self) -> None:
        canvas, scene, foot = self.canvas, self.scene, self.canvas.height - 2
        canvas.centre(self.x, foot, scene.needs, style(self.palette.bright))
        if scene.spades:
            canvas.put(2, foot - 1, f"♠ {scene.spades}", self.chalk)
        if scene.last_trick and scene.last_trick != self.trick:
            cards = " ".join(played.card.label for played in scene.last_trick)
            (winner,) = (scene.players[each.player] for each in scene.last_trick if each.won)
            text = f"Last: {cards} to {'You' if winner.name == 'You' else winner.seat}"
            canvas.put(canvas.width - 2 - len(text), foot - 1, text, self.chalk)
