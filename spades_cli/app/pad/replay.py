"""This module steps through the entries of a score pad, or writes them all out."""

import re
from collections.abc import Iterator
from functools import partial

from spades_cli.app.keywords import Keyword
from spades_cli.app.pad.reading import PadReadingScreen
from spades_cli.app.pad.source import PadSource
from spades_cli.app.screen import Context, Handler
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game.english import listed
from spades_cli.game.pad import Pad
from spades_cli.present.frame import Frame
from spades_cli.present.pad import names_on, notes_panels, score_panel, sheet_panels, step_panels
from spades_cli.present.panels import GAP, Panel, panel, paragraph, prose, verbatim
from spades_cli.records.typed_move import Unreadable
from spades_cli.store.pad_timeline import PadStep

_STEPPING = [
    Button("Hand before", "back hand", "up", icon="rewind"),
    Button("Back", "back", "left", icon="back"),
    Button("Next", "next", "right", icon="next"),
    Button("Next hand", "next hand", "down", icon="skip"),
]


def pad_transcript(source: PadSource) -> Iterator[Panel]:
    """Yield each entry of a pad, with the score after it, and then the whole sheet."""
    pad, names = source.pad, names_on(source.pad)
    yield panel(
        paragraph(verbatim(f"{source.name}: a score pad for {listed(pad.names.values())}."))
    )
    for place, step in source.numbered():
        if (number := step.event.number) > len(step.before.hands):
            dealt = f"Hand {number}. {names.called(pad.dealer(number))} dealt."
            yield panel(GAP, paragraph(dealt, role="strong"))
        yield from step_panels(step, place)
    if not source.hand:
        yield from (*sheet_panels(pad, narrow=False), panel(GAP), score_panel(pad))
        yield from notes_panels(pad)


class PadReplayScreen(PadReadingScreen):
    """This screen shows a pad as it stood after each of its entries in turn."""

    def __init__(self, context: Context, source: PadSource) -> None:
        super().__init__(context)
        self.source, self.stops, self.cursor = source, source.numbered(), 0
        if not self.stops:
            raise SpadesError("Nothing has been written on that pad yet.")

    @property
    def pad(self) -> Pad:
        return self.stops[self.cursor][1].after

    def entries(self) -> list[PadStep]:
        return self.source.steps[: self.stops[self.cursor][0]]

    def frame(self) -> Frame:
        place, step = self.stops[self.cursor]
        sheet = [] if self.context.line_mode else sheet_panels(self.pad, self.context.on_page)
        return Frame(
            f"Hand {step.event.number} · {self.source.name}",
            [
                *step_panels(step),
                panel(GAP),
                score_panel(self.pad),
                *notes_panels(self.pad),
                *sheet,
            ],
            prose(f"Entry {place} of {len(self.source.steps)}."),
            tools=_STEPPING,
        )

    def menu(self) -> list[Button]:
        return _STEPPING

    def bookmark(self) -> list[str]:
        words = self.source.words
        return [f"replay {words}", str(self.stops[self.cursor][0])] if words else []

    def keywords(self) -> dict[Keyword, Handler]:
        stepping: dict[Keyword, Handler] = {
            Keyword.NEXT: partial(self._step, onward=True),
            Keyword.BACK: partial(self._step, onward=False),
            Keyword.START: lambda _: self._go(0),
            Keyword.END: lambda _: self._go(len(self.stops) - 1),
            Keyword.JUMP: self.answer,
        }
        reading = super().keywords()
        return stepping | {each: reading[each] for each in (Keyword.SCORE, Keyword.RULES)}

    def answer(self, text: str) -> None:
        if not text:
            return self._step("", onward=True)
        if not (wanted := re.fullmatch(r"(hand ?)?(\d{1,9})", text)):
            raise Unreadable(f"{text[:40]!r} is not an entry's number, or a hand's.")
        for cursor, (place, step) in enumerate(self.stops):
            if int(wanted[2]) == (step.event.number if wanted[1] else place):
                return self._go(cursor)
        raise SpadesError(f"There is no {'hand' if wanted[1] else 'entry'} {wanted[2]} here.")

    def _go(self, cursor: int) -> None:
        if cursor == self.cursor:
            raise SpadesError("You are there already.")
        self.cursor = cursor

    def _step(self, unit: str, onward: bool) -> None:
        if unit not in ("", "move", "entry", "hand"):
            raise SpadesError("Step by an entry or a hand, like `next hand`.")
        way = range(self.cursor + 1, len(self.stops)) if onward else range(self.cursor)[::-1]
        if not way:
            raise SpadesError("That is the end." if onward else "That is the start.")
        ends = (each for each in way if unit != "hand" or self.stops[each][1].event.entry == "took")
        self._go(next(ends, way[-1]))
