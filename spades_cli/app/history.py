"""This module has the list of the user's matches, and the screen for one match in that list."""

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.session import Session
from spades_cli.app.replay.source import Source
from spades_cli.app.screen import Context, Handler, Screen
from spades_cli.button import Button
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Block, Panel, panel, paragraph, prose, verbatim
from spades_cli.present.results import history_buttons, history_panel, match_facts, match_result
from spades_cli.present.scores import score_sheet_panel
from spades_cli.present.sharing import download_panel
from spades_cli.store.history import Summary, summary_of
from spades_cli.store.log import DamagedMatch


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
            self.panels = [*self._sound_match(Session(self.log, self.id)), panel(archive)]
        except DamagedMatch as damage:
            self.panels = [panel(paragraph(verbatim(str(damage))), archive)]

    def _sound_match(self, session: Session) -> list[Panel]:
        match, ends = summary_of(self.log, self.id), session.timeline.hand_ends()
        assert isinstance(match, Summary)
        buttons: list[Block] = []
        if match.start.hosted:
            buttons.append(Button("Open its table", f"host {self.id}", icon="people"))
        elif match.winner is None:
            buttons.append(Button("Go on", f"match {self.id}", icon="play", is_main=True))
        if ends:
            buttons.append(Button("Review with the coach", f"review {self.id}", icon="bulb"))
        buttons.append(Button("Replay", f"replay {self.id}", icon="list"))
        if ends and self.context.on_page:
            buttons.append(Button("Save the hands", "download", icon="save"))
        facts = paragraph(verbatim(match_facts(match, self.is_archived)), role="quiet")
        if match.winner is not None and match.start.origin != "imported":
            seed = f"To deal it again, give a new match the seed {match.start.seed}."
            buttons.append(paragraph(seed, role="quiet"))
        sheet = [score_sheet_panel(ends, match.owner, self.context.on_page)] if ends else []
        return [panel(facts, *buttons, title=match_result(match)), *sheet]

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
        self.say(download_panel(Source.named(self.context.log, str(self.id)).finished_hands()))
