"""The felt: four seats around the trick."""

from spades_cli.game.cards import SUIT_SYMBOLS, Cards, show
from spades_cli.game.moves import Move
from spades_cli.game.seats import SEATS, USER, Seat
from spades_cli.teach.notes import move_text, name
from spades_cli.tui.canvas import Canvas
from spades_cli.tui.cards import draw_card
from spades_cli.tui.look import FACE, GOLD, INK, style
from spades_cli.ui.position import SUIT_ORDER, arranged, needs, progress, spades_state
from spades_cli.ui.scene import Scene

ROOMY = 64, 23
PLATE = 13  # columns of West's and East's name plates


class Felt:
    def __init__(self, canvas: Canvas, scene: Scene, gathered: bool, chosen: Move | None) -> None:
        self.canvas, self.scene, self.table, self.chosen = canvas, scene, scene.table, chosen
        self.palette = canvas.look.palette
        self.trick = () if gathered and not scene.table.trick else scene.trick
        self.card = canvas.look.card_size(canvas.width >= ROOMY[0] and canvas.height >= ROOMY[1])
        self.x, self.y = canvas.width // 2, (canvas.height - 1) // 2
        self.rise = max(self.card[1] + 1, 4) // 2
        """From the middle of the felt to the middle of North's card."""
        self.gap = 1 if canvas.height < 19 else 2

    def paint(self) -> Canvas:
        self._rail()
        if not self.scene.hands:  # nothing is dealt yet
            return self.canvas
        for seat in SEATS:
            self._seat(seat)
        self._trick()
        if words := [
            option for option in self.scene.options if option not in self.scene.hands.get(USER, ())
        ]:
            self._buttons(words)
        self._footing(buttons=bool(words and self.trick))
        return self.canvas

    def _rail(self) -> None:
        canvas, palette, inner = self.canvas, self.palette, self.canvas.width - 2
        edges = ("╭─╮", "│", "╰─╯") if canvas.look.colourless else ("▗▄▖", " ", "▝▀▘")
        for y in range(1, canvas.height - 1):
            canvas.put(0, y, edges[1] * canvas.width, style(on=palette.rail))
            canvas.put(1, y, " " * inner, style(on=palette.felt))
        for y, edge in ((0, edges[0]), (canvas.height - 1, edges[2])):
            canvas.put(0, y, edge[0] + edge[1] * inner + edge[2], style(palette.rail))

    def _seat(self, seat: Seat) -> None:
        canvas, table, palette = self.canvas, self.table, self.palette
        to_move = seat == table.turn and not table.finished and len(self.trick) < 4
        plain = style(palette.bright, palette.shade)
        plate = style(INK, GOLD, bold=True) if to_move else plain + style(bold=True)
        deals = seat == table.dealer and table.bidding
        label = f" {'▸ ' * to_move}{name(seat, self.scene.you)}{' (D)' * deals} "
        status, shown = "" if self.scene.quiz else progress(table, seat), self.scene.hands.get(seat)
        reach = self.rise + self.card[1] // 2 + self.gap
        if seat.team == USER.team:
            y = self.y + reach if seat == USER else max(1, self.y - reach - 2)
            x = canvas.put(self.x - len(label + status) // 2 - 1, y, label, plate)
            x = canvas.put(x, y, f" {status} ", plain)
            if seat != USER and shown:
                self._open_hand(shown, self.x, y + 1, across=True)
            elif seat != USER:
                canvas.put(x + 1, y, self._voids(seat), style(palette.chalk))
                self._backs(seat, self.x, y + 1)
            return
        beside = min(self.x - 8, self.card[0] * 3 // 2 + 14)
        x, y = self.x + (beside if seat == Seat.E else -beside), self.y - (3 if shown else 1)
        canvas.centre(x, y, label.center(PLATE), plate)
        canvas.centre(x, y + 1, status.replace("blind nil,", "blind,").center(PLATE), plain)
        if shown:
            self._open_hand(shown, x, y + 2, across=False)
        else:
            self._backs(seat, x, y - 1)
            canvas.centre(x, y + 2, self._voids(seat), style(palette.chalk))

    def _voids(self, seat: Seat) -> str:
        out_of = [SUIT_SYMBOLS[suit] for suit in SUIT_ORDER if suit in self.table.voids()[seat]]
        return (
            " ".join(["no", *out_of])
            if out_of and not (self.table.finished or self.scene.quiz)
            else ""
        )

    def _backs(self, seat: Seat, x: int, y: int) -> None:
        held = self.table.tricks_left - any(play.seat == seat for play in self.table.trick)
        self.canvas.centre(x, y, "▮" * held, style(self.palette.chalk))

    def _open_hand(self, cards: Cards, x: int, y: int, across: bool) -> None:
        """On one line, or a suit to a line."""
        deck, palette, runs = self.table.rules.deck, self.palette, []
        for suit in SUIT_ORDER:
            held = deck.of_suit(arranged(deck, cards, self.canvas.look.sort), suit)
            ranks = [show(card) if card[1] != suit else show(card)[:-1] for card in held]
            text = " ".join(ranks) if len(" ".join(ranks)) <= PLATE - 3 else "".join(ranks)
            pen = style(palette.red if suit in "HD" else palette.bright, palette.shade, bold=True)
            runs.append((f" {SUIT_SYMBOLS[suit]} {text or '-'}", pen))
        left = x - sum(len(text) + 1 for text, _ in runs) // 2
        for row, (text, pen) in enumerate(runs):
            if across:
                left = self.canvas.put(left, y, f"{text} ", pen)
            else:
                self.canvas.centre(x, y + row, text.ljust(PLATE), pen)

    def _trick(self) -> None:
        (width, height), table = self.card, self.table
        winner = (
            table.winning(self.trick).seat if len(self.trick) == 4 and not self.scene.quiz else None
        )
        offsets = {
            Seat.N: (0, -self.rise),
            Seat.E: (width + 1, 0),
            Seat.S: (0, self.rise),
            Seat.W: (-width - 1, 0),
        }
        for seat, card in self.trick:
            x, y = self.x + offsets[seat][0], self.y + offsets[seat][1]
            draw_card(
                self.canvas,
                x - width // 2,
                y - height // 2,
                card,
                self.card,
                "lit" * (seat == winner),
            )
        if winner is not None:
            self.canvas.centre(
                self.x,
                self.y,
                ("▲ won", "won ▶", "▼ won", "◀ won")[winner],
                style(self.palette.accent, bold=True),
            )
        elif self.scene.quiz:
            self.canvas.centre(
                self.x, self.y, f"{self.trick[0].seat.name} led", style(self.palette.chalk)
            )

    def _buttons(self, options: list[Move]) -> None:
        labels = {
            option: move_text(self.table, option) if isinstance(option, int) else option
            for option in options
        }
        across = len(options) if self.trick else 5 if isinstance(options[0], int) else 1
        rows = [options[start : start + across] for start in range(0, len(options), across)]
        width = max(
            5 if self.canvas.width >= ROOMY[0] else 3,
            *(len(label) + 2 * isinstance(option, str) for option, label in labels.items()),
        )
        top = self.canvas.height - 2 if self.trick else self.y - len(rows) + 1
        for number, row in enumerate(rows):
            x = self.x - (len(row) * (width + 1)) // 2
            for option in row:
                lit = option == self.chosen
                self.canvas.put(
                    x, top + 2 * number, "›" * lit, style(self.palette.accent, bold=True)
                )
                pen = style(INK, GOLD if lit else FACE, bold=True)
                x = self.canvas.put(
                    x + 1, top + 2 * number, f"{labels[option]:^{width}}", pen, str(option)
                )

    def _footing(self, buttons: bool) -> None:
        canvas, table, chalk = self.canvas, self.table, style(self.palette.chalk)
        if buttons:
            return
        canvas.centre(
            self.x, canvas.height - 2, needs(table, self.scene.you), style(self.palette.bright)
        )
        if table.bidding:
            return
        canvas.put(2, canvas.height - 3, "♠" + spades_state(table).removeprefix("Spades"), chalk)
        if table.tricks and self.trick != table.tricks[-1]:
            last = table.tricks[-1]
            cards = " ".join(show(play.card) for play in last)
            text = f"Last: {cards} to {name(table.winning(last).seat, self.scene.you)}"
            canvas.put(canvas.width - 2 - len(text), canvas.height - 3, text, chalk)
