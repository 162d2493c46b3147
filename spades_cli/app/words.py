"""This is the list of every word that can be typed. The parser, help and manual all read it."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple


class Entry(NamedTuple):
    """An entry describes one word: how it is typed, what it does, and its key."""

    spellings: str
    """These call the word up, and have commas between them. A bid or a card has none."""
    meaning: str
    example: str = ""
    """The help shows the word like this, if not by its first spelling."""
    takes_more: bool = False
    """This is true if other words may follow it."""
    key: str = ""
    """This key types the word at the full-screen table, and gives it a place in the footer."""


class Word(Enum):
    """A word is something that the user can type. In different activities two may be alike."""

    BID = Entry("", "bid", "4, nil")
    BLIND = Entry("", "bid blind nil or a blind contract, or decline", "blind, blind 7, look, no")
    PASS = Entry("", "pass cards, where the rules have it", "AS KH")
    CARD = Entry("", "play a card; a rank or suit will do if only one fits", "QS, 10h, 7")
    ANSWER = Entry("", "answer the question", "QS, 4, north")

    HINT = Entry("hint", "ask the coach", key="f3")
    AUTO = Entry("auto", "make the move that `hint` would advise")
    UNDO = Entry(
        "undo, rewind", "take back a move; or `rewind trick`, `rewind 2 hands`", "undo", True, "f4"
    )
    WHY = Entry(
        "why", "explain a card or a bid of the last finished hand", "why QS, why west", True
    )
    REVIEW = Entry("review", "go through the finished hands with the coach")
    CLAIM = Entry("claim", "take the rest of the tricks, if they are surely yours")
    RESIGN = Entry("resign, give up, concede", "give up the match")
    NEW = Entry("new", "start a match like this one, which stays resumable")
    SETUP = Entry("setup", "choose the players and rules of a new match", takes_more=True)

    SEATS = Entry("seats, who", "at a hosted table, see who is connected")
    LINK = Entry("link, links", "as host, show a seat's link again", "link north", True)
    NEW_LINK = Entry("new link, replace", "as host, replace it", "new link north", True)
    STAND_IN = Entry("computer", "as host, hand a seat to a computer", "computer north", True)
    GIVE_BACK = Entry("give back", "as host, return it to its person", "give back north", True)
    REMATCH = Entry("rematch, new", "play another match at this table")

    TELL = Entry("", "in `analyse`, enter what is asked for", "AK73.K4.Q952.J86, west, 3, QS")
    TAKE_BACK = Entry("undo", "take back the last entry", key="f4")
    SAVE = Entry("save", "write the hand to a file in this folder", "save, save friday", True)

    RETURN = Entry("return, back, resume", "leave this scratch line", key="escape")
    FINISH = Entry("finish, end", "let the computer play your cards to the end of the hand")
    KEEP = Entry("keep, save", "keep this line as a new match, and play on")

    RETRY = Entry(
        "retry, again, try again", "try this error, or the next, again from your own seat"
    )
    ERROR = Entry("error", "go to the next inaccuracy, mistake or blunder", key="tab")
    SUMMARY = Entry(
        "summary, review",
        "see the review's summary; `summary all` lists every move",
        takes_more=True,
    )
    RESUME = Entry("resume", "go back to the match")

    NEXT = Entry("next, n", "step on by a move, trick or hand", "next, next trick", True)
    BACK = Entry("back, b, prev", "step back likewise", "back, back hand", True)
    START = Entry("start", "go to the first deal")
    END = Entry("end", "go to the last move")
    JUMP = Entry("", "go to a move, a trick or a hand", "17, trick 5, hand 2")
    WHAT_IF = Entry(
        "try, what if", "try another card, bid or pass, in a scratch line", "QS, bid 4, try 4", True
    )
    WHY_THIS = Entry("why", "ask the coach about this move, or a named one", "", True, "f3")
    PLAY_ON = Entry("play", "play on from here, as a new match", key="f4")
    LINE = Entry("line, lines", "see an abandoned line; 0 is the live one", "line 1", True)

    NUDGE = Entry("hint", "get a nudge toward the answer")
    SKIP = Entry("skip, next", "go on to the next one", key="f3")
    PREVIOUS = Entry("back", "go to the one before")
    LESSONS = Entry(
        "lessons, lesson, chapters, chapter",
        "go to a lesson; `lessons` lists them",
        "lesson 5",
        True,
        "f4",
    )
    MATCH = Entry("match", "leave the course, and start a match")

    HAND = Entry("hand, my hand, my cards", "see your cards")
    TRICKS = Entry("tricks", "see every trick of this hand so far")
    LAST = Entry("last, last trick", "see the last trick")
    CARDS = Entry("cards", "see what is still out, and who is out of what", key="f5")
    SCORE = Entry("score, what is the score, what's the score", "see the score, hand by hand")
    RULES = Entry("rules", "see the rules of this table")
    EXPLAIN = Entry(
        "explain, what is, what are, what's, whats",
        "read a rule or a technique, or ask, like `what is trump`",
        "explain bags",
        True,
    )
    SETTINGS = Entry("settings, config", "change colours, cards, pace and more", key="f2")
    HELP = Entry("help, ?", "see what can be typed", takes_more=True, key="question_mark")
    QUIT = Entry("quit, exit", "leave; nothing is lost")

    @property
    def spellings(self) -> list[str]:
        return self.value.spellings.split(", ") if self.value.spellings else []

    @property
    def usage(self) -> str:
        return self.value.example or self.spellings[0]


def read_word(text: str, offered: Iterable[Word]) -> tuple[Word, str] | None:
    """Return the word that tidied text calls up and what follows it, or None."""
    for word in offered:
        for spelling in word.spellings:
            if text == spelling or (word.value.takes_more and text.startswith(f"{spelling} ")):
                return word, text.removeprefix(spelling).strip()
    return None
