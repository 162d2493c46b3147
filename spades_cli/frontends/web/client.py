"""Whatever an open page sends is answered with everything that it should now show."""

import msgspec

from spades_cli.app.driver import Driver
from spades_cli.app.hosting import terms
from spades_cli.app.messages import Content, Message, Place, Reader, RunningNotes, reply
from spades_cli.app.room import NOT_SAVED, Room
from spades_cli.app.sharing import Browsing
from spades_cli.app.words import Word, read_word
from spades_cli.errors import SpadesError
from spades_cli.frontends.render.notes import running_notes
from spades_cli.frontends.web.blocks import Json, content_blocks, spans
from spades_cli.frontends.web.picture import picture
from spades_cli.game.seats import Seat
from spades_cli.records.notation import tidy
from spades_cli.store.database import StorageError
from spades_cli.store.log import Damaged

STEPS_KEPT = 70  # in the notes: a hand
_AT_ANY_TIME = (
    *(Word.TRICKS, Word.CARDS, Word.SCORE, Word.RULES, Word.EXPLAIN, Word.REVIEW, Word.SEATS),
    *(Word.LINK, Word.NEW_LINK, Word.STAND_IN, Word.GIVE_BACK, Word.RESIGN),
)


class Sent(msgspec.Struct, forbid_unknown_fields=True):
    """This is one message from a page: some words, or its person's name."""

    words: str = ""
    stamp: str = ""
    """This is the stamp of the position that the page was showing."""
    name: str | None = None


class Client:
    """A client is one open page's seat in the room, with the notes that it has been sent."""

    def __init__(self, room: Room, seat: Seat) -> None:
        self.room, self.seat = room, seat
        with room.locked():
            self.activity = Browsing(room, seat)
            self.notes = RunningNotes(STEPS_KEPT)
            self.notes.add(self.activity.opening())
        self.driver = Driver(self.activity, full_screen=True)
        self.reader = Reader(seat, self.activity.settings, full_screen=True)

    def update(self, sent: Sent | None) -> Json:
        try:
            messages = self._answer(sent) if sent else []
            if self.activity.has_work:
                messages += self.driver.work()
        except (StorageError, Damaged):  # whose words name the host's files
            messages = [reply(NOT_SAVED)]
        except SpadesError as error:
            messages = [reply(str(error))]
        with self.room.locked():
            messages += self.activity.news()
            state = picture(self.activity.scene(), self.activity.settings["sort"]) | self._table()
        fresh = [each.content for each in messages if each.place is Place.NOTE]
        self.notes.add(messages)
        return state | {
            "notes": [spans(line) for line in running_notes(self.notes, self.reader) if line],
            "aloud": self._aloud(fresh),
            "messages": [self._message(m) for m in messages if m.place is not Place.NOTE],
        }

    def _answer(self, sent: Sent) -> list[Message]:
        if sent.name is not None:
            self.room.give_name(self.seat, sent.name)
            return []
        with self.room.locked():
            if sent.stamp != self.room.stamp and not read_word(tidy(sent.words), _AT_ANY_TIME):
                return [reply("The table had moved on, so nothing was done.")]
            return [*self.activity.news(), *self.driver.answer(sent.words)]

    def _table(self) -> Json:
        room, seat, session = self.room, self.seat, self.room.session
        asked = seat in room.undecided() if room.proposal else session.awaited == seat
        return {
            "stamp": room.stamp,
            "yourTurn": asked,
            "over": session.match.over,
            "needsName": room.lacks_name(seat),
            "terms": terms(room),
            "progress": self.activity.progress,
            "more": self.activity.has_work,
            "menu": self._menu(),
        }

    def _menu(self) -> list[tuple[str, str]]:
        """Return the menu's labels, each with the words that it types."""
        room, over = self.room, self.room.session.match.over
        items = {"Score sheet": "score", "Tricks so far": "tricks", "Cards still out": "cards"}
        items |= {"Rules of this table": "rules", "Learn the game": "explain"}
        if self.activity.may_be_helped and not over:
            items |= {"Hint": "hint", "Play for me": "auto", "Review finished hands": "review"}
        if not over:
            items |= {"Take back my move": "undo", "Claim the rest": "claim", "Resign": "resign"}
        for seat, friend in room.company().items() if self.seat == room.owner else ():
            if seat != room.owner:
                who, word = seat.label, "give back" if friend.stand_in else "computer"
                label = f"Give {who} back" if friend.stand_in else f"Hand {who} to a computer"
                items |= {label: f"{word} {who}", f"Show {who}'s link": f"link {who}"}
                items[f"Replace {who}'s link"] = f"new link {who}"
        return list(items.items())

    def _aloud(self, fresh: list[Content]) -> str:
        """Return the new notes in full, for a screen reader, which must hear every card."""
        wide = self.reader._replace(full_screen=False)
        return " ".join(line.plain for line in running_notes(fresh, wide))

    def _message(self, message: Message) -> Json:
        body = content_blocks(message.content, self.reader)
        return {"place": message.place.name.lower(), "title": message.title, "blocks": body}
