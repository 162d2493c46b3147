"""The driver stands between a front end and the activity that is running."""

from spades_cli.app import messages as said
from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Message, Place, Reader, reply
from spades_cli.app.words import Word, read_word
from spades_cli.errors import SpadesError
from spades_cli.explain.status_text import trick_text
from spades_cli.explain.topics import GLANCE, find_topic, page_on
from spades_cli.game.english import suggestion
from spades_cli.game.match import IllegalMove
from spades_cli.game.table import Phase, View
from spades_cli.records.notation import tidy
from spades_cli.records.typed_move import Unreadable
from spades_cli.store.database import StorageError
from spades_cli.store.log import Damaged

LONGEST_INPUT = 200


class Driver:
    """A driver takes a front end's typed text to the current activity, and returns messages.

    It answers the words that work everywhere, such as `help` and `score`. It turns a refusal into a
    reply, and moves on to the next activity when the current one hands over.
    """

    def __init__(self, activity: Activity, full_screen: bool) -> None:
        self.activity, activity.full_screen = activity, full_screen

    @property
    def reader(self) -> Reader:
        return Reader(self.activity.scene().you, self.activity.settings)

    def work(self) -> list[Message]:
        return self.activity.work()

    def words(self) -> dict[Word, Handler]:
        words = self.activity.words() | {
            Word.HAND: lambda _: [reply(said.OwnCards(self._seen()))],
            Word.TRICKS: self._tricks,
            Word.LAST: self._last,
            Word.CARDS: self._cards,
            Word.SCORE: lambda _: [self.activity.score_sheet()],
            Word.RULES: self._rules,
            Word.EXPLAIN: self._explain,
            Word.SETTINGS: self._settings,
            Word.HELP: self._help,
            Word.QUIT: self._quit,
        }
        return {word: each for word, each in words.items() if word not in self.activity.barred}

    def answer(self, typed: str) -> list[Message]:
        if len(typed) > LONGEST_INPUT:
            return [reply(f"That is over {LONGEST_INPUT} characters long.")]
        try:
            with self.activity.locked():
                messages = self._answer(tidy(typed))
        except (StorageError, Damaged):
            raise
        except IllegalMove as error:
            return [reply(error.refusal)]
        except SpadesError as error:
            return [reply(str(error))]
        if successor := self.activity.successor:
            self.activity.successor, successor.full_screen = None, self.activity.full_screen
            self.activity = successor
            messages += successor.opening()
        return messages

    def _answer(self, text: str) -> list[Message]:
        words = self.words()
        if called := read_word(text, words):
            return words[called[0]](called[1])
        try:
            return self.activity.answer(text)
        except Unreadable as error:
            if read_word(text, Word):
                raise SpadesError(f"`{text}` is not for here. `help` lists what is.") from error
            known = [spelling for word in words for spelling in word.spellings if spelling[2:]]
            meant = " To leave, type `quit`." if text == "q" else suggestion(text.split()[0], known)
            raise SpadesError(
                f"{error}{meant or ' Type `help` to see what you can type.'}"
            ) from error

    def _seen(self) -> View:
        """Return the reader's view, or refuse if what is still out would give away their cards."""
        view = self.activity.scene().view
        if view.table.phase is Phase.DEALING:
            raise SpadesError("The hand has not begun, so there is nothing to see yet.")
        if view.face_down:
            raise SpadesError("Your cards are face down, so there is nothing to see yet.")
        if view.table.finished:
            raise SpadesError("Every card of this hand has been played. `tricks` shows them.")
        return view

    def _cards(self, _: str) -> list[Message]:
        if self.activity.scene().counting:
            raise SpadesError("That is for you to work out. `tricks` shows the play so far.")
        return [Message(Place.ASIDE, said.CardsOut(self._seen()), "Still out")]

    def _tricks(self, _: str) -> list[Message]:
        table = self.activity.scene().table
        if not table.plays or self.activity.scene().quiz:
            return [reply("There is no trick to look back at yet.")]
        return [Message(Place.PAGE, said.TricksSoFar(table), "Tricks so far")]

    def _last(self, _: str) -> list[Message]:
        scene = self.activity.scene()
        tricks = scene.table.tricks
        last = (
            trick_text(scene.table, tricks[-1], scene.you, not scene.quiz) if tricks else "none yet"
        )
        return [reply(f"Last trick: {last}.")]

    def _rules(self, _: str) -> list[Message]:
        rules = self.activity.scene().table.rules
        return [
            Message(Place.PAGE, said.HouseRules(rules), "The rules of this table"),
            *self._explain(GLANCE),
        ]

    def _explain(self, topic: str) -> list[Message]:
        rules = self.activity.scene().table.rules
        if not topic:
            return [Message(Place.PAGE, said.Topics(rules), "Topics, for `explain`")]
        page = page_on(find_topic(topic), rules)
        return [Message(Place.PAGE, page, page.title)]

    def _settings(self, _: str) -> list[Message]:
        return [Message(Place.PAGE, said.SettingsMenu(self.activity.settings), "Settings")]

    def _help(self, topic: str) -> list[Message]:
        if topic and not read_word(topic, self.words()):
            return self._explain(topic)
        rows = {word.usage: word.value.meaning for word in self.words()}
        return [Message(Place.PAGE, said.Help(rows), "Help")]

    def _quit(self, _: str) -> list[Message]:
        self.activity.done = True
        return []
