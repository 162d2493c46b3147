"""This module draws the cards of the seat at the bottom."""

from textual.geometry import Size
from textual.reactive import reactive

from spades_cli.app.scene import Scene
from spades_cli.frontends.render.cards import arranged
from spades_cli.frontends.table.canvas import Canvas, Painted
from spades_cli.frontends.table.cards import State, draw_back, draw_card
from spades_cli.frontends.table.look import style
from spades_cli.game.table import TRICKS


class Hand(Painted):
    """This widget marks each legal card and raises the picked one, so colour is never needed."""

    picked: reactive[str | None] = reactive(None)
    watch_picked = Painted.repaint

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Return the height needed, which is a row less when buttons take the marks' row."""
        assert self.look and self.scene
        return self.look.card_size[1] + (1 if self.scene.buttons else 2)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        cards = arranged(scene.table.rules.deck, scene.view.cards, canvas.look.sort)
        count = TRICKS if scene.view.face_down else len(cards)
        width, height = canvas.look.card_size
        if count * (width + 1) > canvas.width + 1:  # with partner's pass in the hand
            width, height = min((canvas.width + 1) // count - 1, 5), min(height, 3)
            canvas.look = canvas.look._replace(card_size=(width, height))
        left = (canvas.width - count * (width + 1) + 1) // 2
        mark = style(canvas.look.palette.accent)
        for place in range(count):
            x = left + place * (width + 1)
            if scene.view.face_down:
                draw_back(canvas, x, 1)
            elif (card := cards[place]) in (self.picked, *scene.chosen):
                draw_card(
                    canvas, x, 0, card, State.LIT if card == self.picked else State.PLAIN, card
                )
                sign = ("▲" if card == self.picked else "") + ("✓" if card in scene.chosen else "")
                canvas.put(x, height, sign.center(width), mark, card)
            elif card in scene.playable:
                draw_card(canvas, x, 1, card, State.PLAIN, card)
                canvas.put(x, height + 1, "•".center(width), mark, card)
            else:
                draw_card(canvas, x, 1, card, State.DIM if scene.playable else State.PLAIN, card)
