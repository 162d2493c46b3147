"""This module has the base class of every screen that shows a card table."""

from abc import abstractmethod
from collections import deque
from collections.abc import Sequence

from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Context, Handler, Screen
from spades_cli.button import Button
from spades_cli.coach.pondering import Ponderer
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import Names
from spades_cli.explain.status_text import scores_text, trick_text
from spades_cli.explain.topics import GLANCE, page_on
from spades_cli.game.match import Match
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.table import Phase, View
from spades_cli.present.cards import cards_out_panel, hand_text, tricks_panel
from spades_cli.present.frame import Frame
from spades_cli.present.notes import Note, running_notes
from spades_cli.present.pages import house_rules_panel, page_panel
from spades_cli.present.panels import Block, Panel, Place, prose
from spades_cli.present.position import Position
from spades_cli.present.scores import hand_score_panel, score_sheet_panel

NOTES_KEPT = 120  # which is about two hands
_LABELS = {"look": "look at my cards"}
_PAGE_LABELS = _LABELS | {
    "download": "save the hands",
    "new": "new match",
    "match": "start the match",
    "play": "play the hand",
    "return": "go back",
    "keep": "keep this line",
    "retry": "try again",
    "claim": "claim the rest",
}
"""A terminal's buttons show the words to type. A page, with nowhere to type, says what they do."""


class TableScreen(Screen):
    """This is the base class of screens that show a card table with a running commentary.

    It provides the commands that work at every table, such as `hand` and `score`. A subclass
    defines `position` to say what is on the table, and this class builds the display from that.
    """

    ponders = True
    """This is true if the coach should think in the background while the user chooses a move."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ponderer = Ponderer()
        self._notes: deque[tuple[int, Note]] = deque(maxlen=NOTES_KEPT)
        self._new_notes: list[Note] = []
        self._asides: list[Panel] = []
        """These are the messages now shown beside the table, such as a hint.

        They are cleared by the next such message, or by the next move.
        """
        self._results: tuple[object, list[Panel]] = (), []
        """A page keeps these results, such as a hand's score, in sight while these cards lie."""
        self._last_shown: tuple[str, View] | None = None

    @abstractmethod
    def position(self) -> Position: ...

    def hand_ends(self) -> Sequence[Match]:
        """Return the match as it stood after each finished hand, for the score sheet."""
        return ()

    @property
    def rules(self) -> RuleSet:
        return self.position().table.rules

    def frame(self) -> Frame:
        position, settings = self.position(), self.context.settings
        if self.ponders and (position.playable or position.bids):
            self._ponderer.think_about(position.view)
        on_page = self.context.on_page
        enter = f"Press Enter {position.enter}." if position.enter and not on_page else ""
        frame = Frame(position.title, prompt=prose(position.prompt or enter))
        frame.scene = position.scene(settings["sort"])
        labels = _PAGE_LABELS if on_page else _LABELS
        frame.buttons = [
            Button(
                labels.get(words, words), words, is_main=bool(position.enter) and words != "back"
            )
            for words in position.answers
        ]
        if self.context.line_mode:  # where the prompt gives the range of bids
            return frame
        frame.buttons += [Button(bid, bid) for bid in position.bids]
        frame.panels = [*self._asides, *self._results[1]]
        frame.notes = self._note_blocks([note for _, note in self._notes], narrow=True)
        if settings["tracker"] == "on" and position.shows_count:
            tracker = self.cards_out(position.view)
            frame.tracker = None if tracker in self._asides else tracker
        if position.playable and not position.table.trick and not self.is_paced:
            frame.scene.trick = []  # It is the user's lead, and the last trick would be in the way.
        return frame

    # Notes and messages

    def note(self, note: Note, seq: int = 0) -> None:
        """Add an entry to the running commentary beside the table.

        For an entry about a move, `seq` is that move's event number in the match's history, so that
        undoing the move can remove the entry.
        """
        self._notes.append((seq, note))
        self._new_notes.append(note)
        if isinstance(note, Commentary) and note.scored:
            self.say(hand_score_panel(note))

    def drop_notes_after(self, seq: int) -> None:
        """Remove the commentary on moves that were undone, which are those after event `seq`."""
        self._notes = deque((each for each in self._notes if each[0] <= seq), NOTES_KEPT)

    def say(self, message: Panel) -> None:
        self._say_new_notes()
        super().say(message)

    def take_messages(self) -> list[Panel]:
        position = self.position()
        # In line mode the notes wait for the rest of the trick, so that its cards share a line.
        if not (self.context.line_mode and self.busy and position.table.trick):
            self._say_new_notes()
        messages, shown = super().take_messages(), (position.title, position.view)
        if shown != self._last_shown or any(m.place in (Place.NOTE, Place.ASIDE) for m in messages):
            self._asides = [each for each in messages if each.place is Place.ASIDE]
        self._last_shown = shown
        if self.context.on_page:
            cards, results = self._results
            results = results if cards == position.table.plays else []
            new = [m for m in messages if m.place is Place.RESULT and m not in results]
            self._results = position.table.plays, results + new
        return messages

    def _say_new_notes(self) -> None:
        notes, self._new_notes = self._new_notes, []
        if notes:
            super().say(Panel(self._note_blocks(notes, narrow=False), place=Place.NOTE))

    def _note_blocks(self, notes: list[Note], narrow: bool) -> list[Block]:
        teach = self.context.settings["teach"] == "on"
        return list(running_notes(notes, teach, narrow))

    # The words that work at every table

    def keywords(self) -> dict[Keyword, Handler]:
        return {
            Keyword.HAND: self._hand,
            Keyword.TRICKS: self._tricks,
            Keyword.LAST: self._last_trick,
            Keyword.CARDS: self._cards,
            Keyword.SCORE: self._score,
            Keyword.RULES: self._rules,
        }

    def cards_out(self, view: View) -> Panel:
        return cards_out_panel(view, self.position().names, self.context.line_mode)

    def _view_in_play(self) -> View:
        """Return what the user can see of the hand in play, or raise an error if none is in play.

        It is also an error while the user's cards are face down for a blind bid, since a list of
        the other players' cards would give theirs away.
        """
        view = self.position().view
        if view.table.phase is Phase.DEALING:
            raise SpadesError("The hand has not begun, so there is nothing to see yet.")
        if view.face_down:
            raise SpadesError("Your cards are face down, so there is nothing to see yet.")
        if view.table.finished:
            raise SpadesError("Every card of this hand has been played. `tricks` shows them.")
        return view

    def _hand(self, _: str) -> None:
        self.reply(hand_text(self._view_in_play(), self.context.settings["sort"]))

    def _cards(self, _: str) -> None:
        if self.position().asks_count:
            raise SpadesError("That is for you to work out. `tricks` shows the play so far.")
        self.say(self.cards_out(self._view_in_play()))

    def _tricks(self, _: str) -> None:
        position = self.position()
        if not position.table.plays or position.asks_winner:
            raise SpadesError("There is no trick to look back at yet.")
        self.say(tricks_panel(position.table, position.names))

    def _last_trick(self, _: str) -> None:
        position = self.position()
        table, text = position.table, "none yet"
        if table.tricks:
            text = trick_text(
                table, table.tricks[-1], position.names, mark=not position.asks_winner
            )
        self.reply(f"Last trick: {text}.")

    def _score(self, _: str) -> None:
        position = self.position()
        if hand_ends := self.hand_ends():
            names = Names(position.you, position.people)
            self.say(score_sheet_panel(hand_ends, names, narrow=self.context.on_page))
        elif (view := position.view).side.is_team:
            score = position.standing.score
            self.reply(f"The score is {score[view.side]} to {score[view.rival]}.")
        else:
            self.reply(f"The scores are: {scores_text(position.standing, position.names)}.")

    def _rules(self, _: str) -> None:
        self.say(house_rules_panel(self.rules, "The rules of this table", self.context.at_terminal))
        self.say(page_panel(page_on(GLANCE, self.rules)))
