"""This module draws the cards of the seat at the bottom."""

from collections.abc import Sequence

from textual.geometry import Size

from spades_cli.frontends.table.canvas import Canvas, Painted
from spades_cli.frontends.table.cards import State, draw_back, draw_card
from spades_cli.frontends.table.look import style
from spades_cli.present.scene import CardFace, Scene


class Hand(Painted):
    """This widget marks each legal card and raises the picked one, so colour is never needed."""

    picked: str | None = None
    to_pass: Sequence[CardFace] = ()
    has_room = True
    """This is false when the answer buttons need the row that has the legal cards' marks."""

    def mark(self, picked: str | None, to_pass: Sequence[CardFace], has_room: bool) -> None:
        resized = has_room != self.has_room
        self.picked, self.to_pass, self.has_room = picked, to_pass, has_room
        self.repaint(layout=resized)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return (self.look.card_size[1] if self.look else 0) + (2 if self.has_room else 1)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        cards, backs = scene.players[0].cards, scene.players[0].face_down
        count, (width, height) = len(cards) or backs, canvas.look.card_size
        if count * (width + 1) > canvas.width + 1:  # with partner's pass in the hand
            width, height = min((canvas.width + 1) // count - 1, 5), min(height, 3)
            canvas.look = canvas.look._replace(card_size=(width, height))
        left = (canvas.width - count * (width + 1) + 1) // 2
        columns = range(left, left + count * (width + 1), width + 1)
        mark, any_playable = style(canvas.look.palette.accent), any(c.playable for c in cards)
        for x in columns[:backs]:
            draw_back(canvas, x, 1)
        for x, card in zip(columns, cards, strict=False):
            is_picked, is_passed = card.code == self.picked, card in self.to_pass
            if is_picked or is_passed:
                draw_card(canvas, x, 0, card, State.LIT if is_picked else State.PLAIN, card.code)
                sign = ("▲" if is_picked else "") + ("✓" if is_passed else "")
                canvas.put(x, height, sign.center(width), mark, card.code)
            elif card.playable:
                draw_card(canvas, x, 1, card, State.PLAIN, card.code)
                canvas.put(x, height + 1, "•".center(width), mark, card.code)
            else:
                draw_card(canvas, x, 1, card, State.DIM if any_playable else State.PLAIN, card.code)
