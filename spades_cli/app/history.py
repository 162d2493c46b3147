"""This module has the list of the user's matches, and the screen for one match in that list."""

from spades_cli.app.keywords import Keyword
from spades_cli.app.replay.source import Source, source_in_log
from spades_cli.app.screen import Context, Handler, Screen
from spades_cli.button import Button
from spades_cli.explain.names import Names
from spades_cli.present.frame import Frame
from spades_cli.present.history import Listing, history_buttons, history_panel
from spades_cli.present.pad import sheet_panels
from spades_cli.present.panels import Block, Panel, panel, paragraph, prose, verbatim
from spades_cli.present.scores import score_sheet_panel
from spades_cli.present.sharing import download_panel
from spades_cli.store.history import Summary, summary_of
from spades_cli.store.log import PAD, DamagedMatch
from spades_cli.store.pads import PadSummary, pad_summaries


class HistoryScreen(Screen):
    """This screen lists the user's recent matches, or all their matches if `every` is true."""

    def __init__(self, context: Context, every: bool) -> None:
        super().__init__(context)
        self.every = every
        self._listed_at: object = None
        self.refresh()

    def refresh(self) -> None:
        log, every = self.context.log(), self.every
        if self._listed_at == (now := (log.last_row(), log.archived())):
            return  # Listing thousands of matches again would take a second or two.
        self._listed_at = now
        self.matches = (
            history_buttons(log, every) if self.context.on_page else [history_panel(log, every)]
        )

    def frame(self) -> Frame:
        how = " Type, say, `replay 1` or `match 1`." if self.context.line_mode else ""
        prompt = "" if self.context.on_page else f"Choose a match.{how}"
        return Frame("My matches", self.matches, prose(prompt))

    def bookmark(self) -> list[str]:
        return ["history all" if self.every else "history"]


class DetailsScreen(Screen):
    """This screen shows the score sheet of one saved match, and all that can be done with it."""

    def __init__(self, context: Context, match_id: int) -> None:
        super().__init__(context)
        self.log, self.id = context.log(), match_id
        self.refresh()

    def refresh(self) -> None:
        self.is_archived = self.id in self.log.archived()
        archive = Button(
            "Bring it back to the list" if self.is_archived else "Archive it", "archive"
        )
        try:
            is_pad = self.log.origin(self.id) == PAD
            self.panels = [*(self._pad() if is_pad else self._match()), panel(archive)]
        except DamagedMatch as damage:
            self.panels = [panel(paragraph(verbatim(str(damage))), archive)]

    def _heading(self, match: Summary | PadSummary, blocks: list[Block]) -> Panel:
        listing = Listing.of(match)
        facts = paragraph(verbatim(listing.facts(self.is_archived)), role="quiet")
        return panel(facts, *blocks, title=listing.result)

    def _pad(self) -> list[Panel]:
        (match,) = pad_summaries(self.log, [self.id])
        if isinstance(match, DamagedMatch):
            raise match
        buttons: list[Block] = [
            Button("Open the pad", f"pad {self.id}", icon="pad", is_main=not match.pad.over),
            Button("Replay", f"replay {self.id}", icon="list"),
        ]
        if self.context.on_page:
            buttons.append(Button("Save the hands", "download", icon="save"))
        return [self._heading(match, buttons), *sheet_panels(match.pad, self.context.on_page)]

    def _match(self) -> list[Panel]:
        ends, match = self.log.timeline(self.id).hand_ends(), summary_of(self.log, self.id)
        assert isinstance(match, Summary)
        buttons: list[Block] = []
        if match.start.hosted:
            buttons.append(Button("Open its table", f"host {self.id}", icon="people"))
        elif match.start.day and match.is_finished:
            buttons.append(Button("See the result", f"match {self.id}", icon="chart"))
        elif not match.is_finished:
            buttons.append(Button("Go on", f"match {self.id}", icon="play", is_main=True))
        if ends:
            buttons.append(Button("Review with the coach", f"review {self.id}", icon="bulb"))
        buttons.append(Button("Replay", f"replay {self.id}", icon="list"))
        if ends and self.context.on_page:
            buttons.append(Button("Save the hands", "download", icon="save"))
        if match.winner is not None and not match.start.known_deals:
            seed = f"To deal it again, give a new match the seed {match.start.seed}."
            buttons.append(paragraph(seed, role="quiet"))
        has_sheet = ends and not match.start.day
        sheet = (
            [score_sheet_panel(ends, Names(match.owner), self.context.on_page)] if has_sheet else []
        )
        return [self._heading(match, buttons), *sheet]

    def frame(self) -> Frame:
        return Frame(f"Match {self.id}", self.panels)

    def bookmark(self) -> list[str]:
        return [f"details {self.id}"]

    def keywords(self) -> dict[Keyword, Handler]:
        own: dict[Keyword, Handler] = {Keyword.ARCHIVE: self._archive}
        return own | ({Keyword.DOWNLOAD: self._download} if self.context.on_page else {})

    def _archive(self, _: str) -> None:
        self.log.archive([self.id], not self.is_archived)
        self.refresh()
        self.reply("Archived. Its results still count." if self.is_archived else "It is back.")

    def _download(self, _: str) -> None:
        source = source_in_log(self.log, self.id)
        hands = source.finished_hands() if isinstance(source, Source) else source.pad
        self.say(download_panel(hands))
