"""This module turns the commands that work on a screen into things to tap.

They become a menu, a row of tools, and links in place of the words that a terminal would have the
user type.
"""

from collections.abc import Collection
from dataclasses import replace

from spades_cli.app.keywords import Keyword, read_keyword
from spades_cli.button import Button
from spades_cli.present.panels import Block, Panel, Paragraph, Place, Prose, Span

COACH, THIS_HAND, MATCH, MORE = "The coach", "This hand", "The match", "More"
_SECTIONS = {
    COACH: "HINT NUDGE SHOW FIGURES READ PLAN AUTO REVIEW WHY_THIS ERROR RETRY SUMMARY FINISH",
    THIS_HAND: "UNDO TAKE_BACK CLAIM TRICKS CARDS CODE REVEAL UNDO_ENTRY RENEGE",
    MATCH: "SCORE RULES SEATS NAME NEW RESIGN KEEP PLAY_ON REWIND_HERE DOWNLOAD "
    "FIX ADJUST SHARE NEXT_PAD RESULT",
}
_SECTION_OF = {Keyword[name]: title for title, names in _SECTIONS.items() for name in names.split()}
_TOOLS = {
    Keyword.HINT: ("Hint", "bulb"),
    Keyword.NUDGE: ("Hint", "bulb"),
    Keyword.WHY_THIS: ("Why?", "bulb"),
    Keyword.ERROR: ("Error", "flag"),
    Keyword.UNDO: ("Undo", "undo"),
    Keyword.TAKE_BACK: ("Undo", "undo"),
    Keyword.UNDO_ENTRY: ("Undo", "undo"),
    Keyword.SKIP: ("Skip", "skip"),
    Keyword.FINISH: ("Finish", "skip"),
}
"""This gives the short label and the icon of each command that is kept in reach."""


def menu_of(keywords: Collection[Keyword]) -> list[Button]:
    """Return a button for each of the commands that has a label or a key."""
    listed = (each for each in keywords if each.value.label or each.value.key)
    return [
        Button(k.value.label, k.spellings[0], k.value.key, section=_SECTION_OF.get(k, MORE))
        for k in listed
    ]


def tools_of(keywords: Collection[Keyword], answers: list[Button]) -> list[Button]:
    """Return the commands to keep in reach, leaving out any that one of the `answers` gives."""
    given = {found[0] for each in answers if (found := read_keyword(each.words, keywords))}
    return [
        Button(label, keyword.spellings[0], icon=icon, section=_SECTION_OF.get(keyword, MORE))
        for keyword, (label, icon) in _TOOLS.items()
        if keyword in keywords and keyword not in given
    ]


class Offer:
    """An offer fits the suggestions in some text to the commands that work on the open screen."""

    def __init__(self, keywords: Collection[Keyword], on_page: bool) -> None:
        self.keywords, self.on_page = keywords, on_page

    def panel(self, said: Panel) -> Panel:
        # A rule's page only tells of a command such as `resign`. It must not carry it out.
        blocks = self.blocks(said.blocks, linked=said.place is not Place.PAGE)
        return Panel(blocks, said.title, said.place, said.folded)

    def blocks(self, blocks: list[Block], linked: bool = True) -> list[Block]:
        """Return the blocks, with each button marked if its command works here.

        A button whose command does not is kept for a terminal, which prints it as a shell command,
        and is left out for a page.
        """
        fitted: list[Block] = []
        for block in blocks:
            if isinstance(block, Paragraph):
                fitted.append(Paragraph(self.prose(block.prose, linked), block.indented))
            elif isinstance(block, Button) and read_keyword(block.words, self.keywords):
                fitted.append(replace(block, works_here=True))
            elif not (isinstance(block, Button) and self.on_page):
                fitted.append(block)
        return fitted

    def prose(self, spans: Prose, linked: bool = True) -> Prose:
        """Return the text, in which a page has each command to type as a link with its label."""
        return [self._span(each, linked) for each in spans] if self.on_page else spans

    def _span(self, span: Span, linked: bool) -> Span:
        if "typed" not in span.roles or not (found := read_keyword(span.text, self.keywords)):
            return span
        keyword, rest = found
        label = span.text if rest else keyword.value.label or span.text
        return Span(label, span.roles, span.text if linked else "")
