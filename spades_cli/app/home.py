"""This module has the home screen, which is the main menu."""

from dataclasses import replace

from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Context, Screen
from spades_cli.button import Button
from spades_cli.explain.names import Names
from spades_cli.explain.status_text import scores_text
from spades_cli.game.english import counted
from spades_cli.present.frame import Frame
from spades_cli.present.history import Listing
from spades_cli.present.panels import Block, panel, prose
from spades_cli.store import days
from spades_cli.store.history import Summary, summaries, summary_of
from spades_cli.store.log import DAILY, PAD, DamagedMatch
from spades_cli.store.pads import pad_summaries
from spades_cli.store.practice import LESSON, attempts

_NEW_MATCH = Button("New match", "setup", detail="Alone, or with friends", icon="add")
_EVERYTHING_ELSE = [
    Button("Learn", "courses", detail="Rules and strategy", icon="book"),
    Button("Puzzles", "themes", detail="Ten at a time", icon="puzzle"),
    Button("My matches", "history", detail="Replay and review", icon="list"),
    Button("My progress", "stats", detail="Rating and results", icon="chart"),
    Button("Analyse a hand", "analyse", detail="Ask the coach", icon="bulb"),
]
_PAD = Button("Score pad", "pad", detail="For real cards", icon="pad")
_SETTINGS = Button("Settings", "settings", detail="Felt, cards and pace", icon="sliders")


class HomeScreen(Screen):
    """The home screen offers everything that there is to do, with the likeliest first."""

    is_home = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.refresh()

    def refresh(self) -> None:
        log = self.context.log()
        matches = [self._own_match(), *self._hosted_match()]
        matches += self._latest_unfinished()
        latest = log.count() and log.latest()
        likeliest, *other = sorted(matches, key=lambda each: not each.words.endswith(f" {latest}"))
        self.tiles = [_NEW_MATCH, self._daily(), *_EVERYTHING_ELSE, _PAD, _SETTINGS]
        self.first: list[Block] = [replace(likeliest, is_main=True), *other]
        if not log.count() and not attempts(log, LESSON):
            self.first = [
                Button(
                    "New to Spades? Learn the rules",
                    "learn rules",
                    detail="It takes ten minutes",
                    icon="book",
                    is_main=True,
                ),
                Button("I know them: play a match", "match", detail=self._opponents, icon="play"),
            ]

    @property
    def _opponents(self) -> str:
        return f"Against {self.context.settings['level']} computers"

    def _own_match(self) -> Button:
        log = self.context.log()
        match = (match_id := log.resumable()) and summary_of(log, match_id)
        if isinstance(match, Summary):
            return Button("Go on with your match", "match", detail=_standing(match), icon="play")
        return Button("Play", "match", detail=self._opponents, icon="play")

    def _hosted_match(self) -> list[Button]:
        """Return a button for the latest hosted match, unless it is over or was left long ago."""
        if Keyword.HOST not in self.context.openers:
            return []
        recent = summaries(self.context.log(), only_recent=True)
        hosted = [each for each in recent if isinstance(each, Summary) and each.start.hosted]
        return [
            Button(
                "Go on with your friends", f"host {each.id}", detail=_standing(each), icon="people"
            )
            for each in hosted[-1:]
            if each.winner is None
        ]

    def _latest_unfinished(self) -> list[Button]:
        """Return a button for a score pad or a daily deal, if that was last left unfinished."""
        log = self.context.log()
        latest = log.count() and log.latest()
        if latest in log.archived() or (origin := log.origin(latest)) not in (PAD, DAILY):
            return []
        (match,) = pad_summaries(log, [latest]) if origin == PAD else [summary_of(log, latest)]
        if isinstance(match, DamagedMatch) or not (listing := Listing.of(match)).goes_on:
            return []
        what, icon = ("score pad", "pad") if origin == PAD else ("daily deal", "calendar")
        return [
            Button(f"Go on with the {what}", f"match {latest}", detail=listing.title, icon=icon)
        ]

    def _daily(self) -> Button:
        begun = days.days_begun(self.context.log())
        streak, todays = days.DailyRecord.of(begun).streak, begun.get(days.today())
        about = f"Streak: {counted(streak, 'day')}" if streak else "Four hands"
        about = "Done for today" if todays and todays.is_finished else about
        return Button("Daily deal", "daily", detail=about, icon="calendar")

    def frame(self) -> Frame:
        prompt = prose("" if self.context.on_page else "What would you like to do?")
        return Frame("Home", [panel(*self.first), panel(*self.tiles)], prompt, is_home=True)

    def bookmark(self) -> list[str]:
        return ["home"]


def _standing(match: Summary) -> str:
    scores = scores_text(match.standing, Names(match.owner))
    return f"{scores[0].upper()}{scores[1:]} · hand {len(match.hands) + 1}"
