"""The felt has four seats around the trick, with the viewer's at the bottom."""

from rich.cells import set_cell_size
from textual.reactive import reactive

from spades_cli.app.scene import Scene
from spades_cli.explain.names import name, team_name
from spades_cli.explain.status_text import needs, progress, sets_running, spades_state
from spades_cli.frontends.render.cards import SUIT_ORDER, arranged, rank_in
from spades_cli.frontends.render.streams import one_line
from spades_cli.frontends.table.canvas import Canvas, Painted
from spades_cli.frontends.table.cards import State, draw_card
from spades_cli.frontends.table.look import GOLD, INK, style
from spades_cli.game.cards import SUIT_SYMBOLS, Cards, show
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat, clockwise_from
from spades_cli.game.table import Phase, Trick

PLATE = 13  # columns of the name plates at the sides
BOTTOM, LEFT, TOP, RIGHT = range(4)


class Felt(Painted):
    """This widget shows the seats and the trick."""

    gathered = reactive(False)
    """This is true once a finished trick has been cleared away."""
    watch_gathered = Painted.repaint

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        _Painter(
            canvas, scene, () if self.gathered and not scene.table.trick else scene.trick
        ).paint()


def _brief(status: str) -> str:
    """Shorten a seat's status to fit a name plate."""
    return (
        status.replace("blind nil,", "blind,") if "nil" in status else status.replace(" took", "")
    )


class _Painter:
    """A painter draws one scene's felt on a canvas."""

    def __init__(self, canvas: Canvas, scene: Scene, trick: Trick) -> None:
        self.canvas, self.scene, self.table, self.trick = canvas, scene, scene.table, trick
        self.palette, self.card = canvas.look.palette, canvas.look.card_size
        self.chalk = style(self.palette.chalk)
        self.side = {seat: side for side, seat in enumerate(clockwise_from(scene.view.seat))}
        self.x, self.y = (canvas.width - 1) // 2, (canvas.height - 1) // 2
        self.rise = max(self.card[1] + 1, 4) // 2
        """This is the distance from the middle of the felt to the middle of the top card."""

    def paint(self) -> None:
        self._rail()
        if self.table.phase is not Phase.DEALING:
            self._sets()
            for seat in self.side:
                self._seat(seat)
            self._trick()
            self._footing()

    def _rail(self) -> None:
        canvas, palette, inner = self.canvas, self.palette, self.canvas.width - 2
        edges = ("╭─╮", "│", "╰─╯") if canvas.look.colourless else ("▗▄▖", " ", "▝▀▘")
        for y in range(1, canvas.height - 1):
            canvas.put(0, y, edges[1] * canvas.width, style(on=palette.rail))
            canvas.put(1, y, " " * inner, style(on=palette.felt))
        for y, edge in ((0, edges[0]), (canvas.height - 1, edges[2])):
            canvas.put(0, y, edge[0] + edge[1] * inner + edge[2], style(palette.rail))

    def _sets(self) -> None:
        scene = self.scene
        runs = ((team, sets_running(self.table, scene.standing, team)) for team in scene.teams)
        lines = [f"{team_name(team, scene.you)} {run}" for team, run in runs if run]
        for y, line in enumerate(lines, 1):
            self.canvas.put(2, y, line, style(self.palette.accent))

    def _seat(self, seat: Seat) -> None:
        canvas, table, side = self.canvas, self.table, self.side[seat]
        to_move = seat == table.turn and table.in_play and len(self.trick) < 4
        plain = style(self.palette.bright, self.palette.shade)
        plate = style(INK, GOLD, bold=True) if to_move else plain + style(bold=True)
        label = f" {'▸ ' if to_move else ''}{self._name(seat)} "
        status = "" if Rule.BIDDING in self.scene.untaught else progress(table, seat)
        shown = self.scene.hands.get(seat)
        if side in (BOTTOM, TOP):
            reach = self.rise + self.card[1] // 2 + (1 if canvas.height < 19 else 2)
            y = self.y + reach if side == BOTTOM else max(1, self.y - reach - 2)
            x = canvas.put(self.x - len(label + status) // 2 - 1, y, label, plate)
            x = canvas.put(x, y, f" {status} " if status else "", plain)
            canvas.put(x + 1, y, self._remark(seat), self.chalk)
            if side == TOP:
                self._holding(seat, shown, self.x, y + 1, across=True)
            return
        beside = min(self.x - PLATE // 2 - 2, self.card[0] * 3 // 2 + 14)
        x, y = self.x + (beside if side == RIGHT else -beside), self.y - (3 if shown else 1)
        canvas.centre(x, y, label.center(PLATE), plate)
        canvas.centre(x, y + 1, _brief(status).center(PLATE), plain)
        self._holding(seat, shown, x, y + 2 if shown else y - 1, across=False)
        canvas.centre(x, y - 1 if shown else y + 2, self._remark(seat), self.chalk)

    def _name(self, seat: Seat) -> str:
        """Return a seat's name. A friend's follows the letter of the seat that the notes use."""
        friend = self.scene.company.get(seat)
        if not (friend and friend.name) or seat == self.scene.you:
            return name(seat, self.scene.you)
        return set_cell_size(f"{seat.name} {one_line(friend.name)}", PLATE - 4).rstrip()

    def _remark(self, seat: Seat) -> str:
        """Say who dealt during the bidding, and later which suits a hidden hand is out of."""
        table, friend = self.table, self.scene.company.get(seat)
        if friend and (friend.stand_in or not friend.connected):
            return "computer" if friend.stand_in else "away"
        if table.bidding:
            return "dealer" if seat == table.dealer else ""
        if table.finished or not self.scene.keeps_count or seat in self.scene.hands:
            return ""
        out_of = [SUIT_SYMBOLS[suit] for suit in SUIT_ORDER if suit in table.voids()[seat]]
        return " ".join(["no", *out_of]) if out_of else ""

    def _holding(self, seat: Seat, cards: Cards | None, x: int, y: int, across: bool) -> None:
        """Draw the backs of a seat's cards or, if they may be shown, the cards themselves."""
        deck, palette, runs = self.table.rules.deck, self.palette, []
        if not cards:
            held = self.table.tricks_left - any(play.seat == seat for play in self.table.trick)
            self.canvas.centre(x, y, "▮" * held, self.chalk)
            return
        for suit in SUIT_ORDER:
            in_suit = deck.of_suit(arranged(deck, cards, self.canvas.look.sort), suit)
            ranks = [rank_in(suit, card) for card in in_suit]
            gap = " " if len(" ".join(ranks)) <= PLATE - 3 else ""
            texts = [gap + rank if n else rank for n, rank in enumerate(ranks)]
            run = list(zip(texts, in_suit, strict=True)) or [("-", "")]
            pen = style(palette.red if suit in "HD" else palette.bright, palette.shade, bold=True)
            runs.append(([(f" {SUIT_SYMBOLS[suit]} ", ""), *run], pen))
        widths = [sum(len(text) for text, _ in run) for run, _ in runs]
        left = x - (sum(widths) + len(runs)) // 2
        for row, ((run, pen), width) in enumerate(zip(runs, widths, strict=True)):
            left, down = (left, y) if across else (x - max(width, PLATE) // 2, y + row)
            for text, card in (*run, (" " * (1 if across else PLATE - width), "")):
                left = self.canvas.put(left, down, text, pen, card)

    def _trick(self) -> None:
        (width, height), quiz = self.card, self.scene.quiz
        winner = self.table.winning(self.trick).seat if len(self.trick) == 4 and not quiz else None
        offsets = (0, self.rise), (-width - 1, 0), (0, -self.rise), (width + 1, 0)
        for seat, card in self.trick:
            across, down = offsets[self.side[seat]]
            x, y = self.x + across - width // 2, self.y + down - height // 2
            draw_card(self.canvas, x, y, card, State.LIT if seat == winner else State.PLAIN)
        if winner is not None:
            won = ("▼ won", "◀ won", "▲ won", "won ▶")[self.side[winner]]
            self.canvas.centre(self.x, self.y, won, style(self.palette.accent, bold=True))
        elif quiz:
            self.canvas.centre(self.x, self.y, f"{self.trick[0].seat.name} led", self.chalk)

    def _footing(self) -> None:
        canvas, table, you = self.canvas, self.table, self.scene.you
        foot, untaught = canvas.height - 2, self.scene.untaught
        if Rule.BIDDING not in untaught:
            canvas.centre(self.x, foot, " · ".join(needs(table, you)), style(self.palette.bright))
        if table.phase is Phase.PLAYING and Rule.SPADES_BROKEN not in untaught:
            canvas.put(2, foot - 1, f"♠ {spades_state(table)}", self.chalk)
        if table.tricks and self.trick != (last := table.tricks[-1]):
            cards = " ".join(show(play.card) for play in last)
            text = f"Last: {cards} to {name(table.winning(last).seat, you)}"
            canvas.put(canvas.width - 2 - len(text), foot - 1, text, self.chalk)
