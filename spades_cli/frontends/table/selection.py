"""The user picks a card or an answer before sending it, and may pick several cards for a pass."""

from spades_cli.button import Button
from spades_cli.present.frame import Frame
from spades_cli.present.scene import CardFace


class Selection:
    """A selection is the cards or the answer that the user has highlighted, but not yet sent."""

    def __init__(self) -> None:
        self.picked: str | None = None
        """Enter would send this card or answer."""
        self.to_pass: list[CardFace] = []
        self.follow(Frame(""))

    def follow(self, frame: Frame) -> None:
        """Move on to a new frame, and keep whatever was picked if it can still be sent."""
        self.frame = frame
        self.cards = frame.scene.players[0].cards if frame.scene else []
        self.playable = [card for card in self.cards if card.playable]
        self.pass_size = frame.scene.to_pass if frame.scene else 0
        self.to_pass = [card for card in self.to_pass if self.pass_size and card in self.cards]
        if len(self.choices) == 1 and (self.buttons or self.playable):
            self.picked = self.choices[0]
        elif frame.mistimed and frame.answered in self.choices:
            self.picked = frame.answered
        elif self.picked not in self.choices:
            self.picked = None

    @property
    def buttons(self) -> list[Button]:
        """These are the buttons to show.

        Once enough cards are picked for a pass, there is just one, which passes them.
        """
        if 0 < self.pass_size == len(self.to_pass):
            words = " ".join(["pass", *(card.label for card in self.to_pass)])
            return [Button(words, words)]
        return self.frame.buttons

    @property
    def choices(self) -> list[str]:
        """These are the cards and answers that the left and right arrows move through.

        While the others play, any card of the hand can be picked in advance.
        """
        if self.frame.moves:  # In a replay they step instead.
            return []
        cards = self.playable or ([] if self.buttons else self.cards)
        return [*(card.code for card in cards), *(button.words for button in self.buttons)]

    def step(self, by: int) -> None:
        if choices := self.choices:
            start = choices.index(self.picked) + by if self.picked in choices else min(by, 0)
            self.picked = choices[start % len(choices)]

    def next_queen(self) -> CardFace | None:
        """Pick the next queen that could be played, and return it, if there is one."""
        queens = [card for card in self.cards if card.code[0] == "Q" and card.code in self.choices]
        if self.pass_size or not queens:
            return None
        codes = [card.code for card in queens]
        queen = queens[(codes.index(self.picked) + 1) % len(codes) if self.picked in codes else 0]
        self.picked = queen.code
        return queen

    def toggle_in_pass(self, code: str) -> bool:
        """Add a card to those to be passed, or take it out again.

        Return False if no pass is being chosen, or if `code` is not a card that can be passed.
        """
        card = next((each for each in self.playable if each.code == code), None)
        if not (card and self.pass_size):
            return False
        others = [each for each in self.to_pass if each != card]
        self.to_pass = others if card in self.to_pass else [*others, card][-self.pass_size :]
        self.picked = self.buttons[0].words if self.buttons else code
        return True

    def clear(self) -> None:
        self.picked, self.to_pass = None, []
