"""This module has the home screen, which is the main menu."""

from dataclasses import replace

from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Context, Screen
from spades_cli.button import Button
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Block, panel, prose
from spades_cli.store.history import Summary, summaries, summary_of
from spades_cli.store.practice import LESSON, attempts

_EVERYTHING_ELSE = [
    Button("New match", "setup", detail="Alone, or with friends", icon="add"),
    Button("Learn", "courses", detail="Rules and strategy", icon="book"),
    Button("Puzzles", "themes", detail="Ten at a time", icon="puzzle"),
    Button("My matches", "history", detail="Replay and review", icon="list"),
    Button("My progress", "stats", detail="Rating and results", icon="chart"),
    Button("Analyse a hand", "analyse", detail="Ask the coach", icon="bulb"),
    Button("Settings", "settings", detail="Felt, cards and pace", icon="sliders"),
]


class HomeScreen(Screen):
    """The home screen offers everything that there is to do, with the likeliest first."""

    is_home = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.refresh()

    def refresh(self) -> None:
        log = self.context.log()
        matches = [self._own_match(), *self._hosted_match()]
        if log.count() and matches[-1].words == f"host {log.latest()}":
            matches.reverse()
        likeliest, *other = matches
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

    def frame(self) -> Frame:
        prompt = prose("" if self.context.on_page else "What would you like to do?")
        return Frame("Home", [panel(*self.first), panel(*_EVERYTHING_ELSE)], prompt, is_home=True)

    def bookmark(self) -> list[str]:
        return ["home"]


def _standing(match: Summary) -> str:
    us, score = match.owner.team, match.standing.score
    return f"Us {score[us]}, them {score[us.other]} · hand {len(match.hands) + 1}"
