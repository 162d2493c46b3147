"""This module lists every command that the user can type in the program, such as `hint`.

The input parser, the menus, the help and the manual are all built from this list.
"""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple


class KeywordInfo(NamedTuple):
    """This describes one typed command: its spellings, help text, shortcut and menu label."""

    spellings: str
    """These are the ways to type the command, separated by commas, as in "undo, rewind".

    The string is empty for an entry that only describes input in the help, such as a bid or a card.
    """
    meaning: str
    example: str = ""
    """This is how the help writes the command. If it is empty, the first spelling is used."""
    takes_more: bool = False
    """This is true if the command accepts more text after its name, as in `explain bags`."""
    key: str = ""
    """This is the command's shortcut key, if it has one, such as "f3".

    The full-screen terminal display lists these shortcuts in its footer.
    """
    label: str = ""
    """This is the command's label in the browser's menu, or is empty to leave it off the menu."""
    takes_names: bool = False
    """This is true if people's names follow the command, which must keep their capitals."""


class Keyword(Enum):
    """A keyword is a command that the user can type, like `hint`.

    Two keywords may share a spelling if they belong to different screens.
    """

    BID = KeywordInfo("", "bid", "4, nil")
    BLIND = KeywordInfo(
        "", "bid blind nil or a blind contract, or decline", "blind, blind 7, look, no"
    )
    PASS = KeywordInfo("", "pass cards, where the rules have it", "AS KH")
    CARD = KeywordInfo("", "play a card; a rank or suit will do if only one fits", "QS, 10h, 7")
    ANSWER = KeywordInfo("", "answer the question", "QS, 4, north")

    HINT = KeywordInfo("hint", "ask the coach", key="f3", label="Hint")
    SHOW = KeywordInfo(
        "show, show me",
        "see the coach's last reason played out, with the cards open",
        label="Show me",
    )
    FIGURES = KeywordInfo(
        "figures, odds, hindsight", "see the odds behind the coach's last word", label="Figures"
    )
    READ = KeywordInfo(
        "read", "see what the bids and cards say of the other hands", label="Read the hands"
    )
    PLAN = KeywordInfo("plan", "see where your side's tricks should come from", label="Plan")
    AUTO = KeywordInfo("auto", "make the move that `hint` would advise", label="Play for me")
    UNDO = KeywordInfo(
        "undo, rewind",
        "take back a move; or `rewind trick`, `rewind 2 hands`",
        takes_more=True,
        key="f4",
        label="Take back my move",
    )
    WHY = KeywordInfo(
        "why", "explain a card or a bid of the last finished hand", "why QS, why west", True
    )
    REVIEW = KeywordInfo(
        "review", "go through the finished hands with the coach", label="Review with the coach"
    )
    NEXT_HAND = KeywordInfo("next hand, next", "in a browser, go on from a hand's score")
    CLAIM = KeywordInfo(
        "claim", "take the rest of the tricks, if they are surely yours", label="Claim the rest"
    )
    RESIGN = KeywordInfo("resign, give up, concede", "give up the match", label="Resign")
    NEW = KeywordInfo(
        "new", "start a match like this one, which stays resumable", label="New match"
    )
    SETUP = KeywordInfo("setup", "choose the players and rules of a new match", takes_more=True)

    SEATS = KeywordInfo(
        "seats, who", "at a hosted table, see who is connected", label="Who is here"
    )
    NAME = KeywordInfo(
        "name", "give or correct your name there", "name Ann", True, "", "Change my name", True
    )
    LINK = KeywordInfo("link, links", "as host, show a seat's link again", "link north", True)
    NEW_LINK = KeywordInfo("new link, replace", "as host, replace it", "new link north", True)
    STAND_IN = KeywordInfo("computer", "as host, hand a seat to a computer", "computer north", True)
    GIVE_BACK = KeywordInfo(
        "give back", "as host, return it to its person", "give back north", True
    )
    REMATCH = KeywordInfo("rematch, new", "play another match at this table")
    DOWNLOAD = KeywordInfo(
        "download", "in a browser, save the finished hands as a file", label="Save the hands"
    )

    BIDS = KeywordInfo(
        "bids, bid", "on a pad, write the bids, in the order of the names", "bids 3 4 2 nil", True
    )
    TOOK = KeywordInfo(
        "took, take, tricks",
        "write the tricks, or one figure a side",
        "took 4 5 3 1, took 7 6",
        True,
    )
    FIGURE = KeywordInfo("", "give only the figure that is asked for", "4, nil, blind 7")
    BY = KeywordInfo(
        "by", "be asked for one figure a side, or a player", "by side, by player", True
    )
    RENEGE = KeywordInfo("renege", "penalise a renege", "renege Bo", True, label="Renege")
    ADJUST = KeywordInfo(
        "adjust",
        "add points to a side, or take some",
        "adjust Bo -50",
        True,
        label="Adjust a score",
    )
    UNDO_ENTRY = KeywordInfo(
        "undo, rewind", "take back an entry, or a hand", "undo, undo hand", True, "f4", "Take back"
    )
    FIX = KeywordInfo("fix, correct", "enter a hand again", "fix 3", True, label="Correct a hand")
    KEEP_FIGURES = KeywordInfo("keep", "while you do, keep its bids or its tricks")
    PARDON = KeywordInfo("pardon", "strike out its reneges and adjustments")
    CANCEL = KeywordInfo("cancel", "leave it as it was")
    SEE_HAND = KeywordInfo("hand", "see how a hand of the pad was scored", "hand 3", True)
    SHARE = KeywordInfo(
        "share, link",
        "get a link by which the others can follow, or stop it",
        "share, share off",
        takes_more=True,
        label="Let the others follow",
    )
    NEXT_PAD = KeywordInfo("new, rematch", "start another pad like this one", label="New pad")
    PLAYER = KeywordInfo("player", "name one of its players", "player 2 Bo", True, takes_names=True)

    RESULT = KeywordInfo(
        "result, score", "in a daily deal, see your hands beside par", label="Result"
    )
    PAR = KeywordInfo("par", "replay a hand as the expert played it", "par 2", True)
    COMPARE = KeywordInfo("compare", "set a friend's result beside yours", "compare CODE", True)
    THEIRS = KeywordInfo("theirs", "replay a hand as they played it", "theirs 2", True)

    TELL = KeywordInfo("", "in `analyse`, enter what is asked for", "AK73.K4.Q952.J86, west, 3, QS")
    TAKE_BACK = KeywordInfo("undo", "take back the last entry", key="f4", label="Take back")
    PICK = KeywordInfo("pick", "add one card to those being entered, or remove it", "pick QS", True)
    WITH = KeywordInfo("with", "set the hand's rules, score or players", "with our score 120", True)
    MIDDLE = KeywordInfo("middle", "in a browser, start in the middle of a hand", takes_more=True)
    SAVE = KeywordInfo("save", "write the hand to a file in this folder", "save, save friday", True)

    FINISH = KeywordInfo(
        "finish, end",
        "let the computer play your cards to the end of the hand",
        label="Finish the hand for me",
    )
    KEEP = KeywordInfo(
        "keep, save", "keep this line as a new match, and play on", label="Keep this line"
    )

    RETRY = KeywordInfo(
        "retry, again, try again",
        "try this error, or the next, again from your own seat",
        label="Try again",
    )
    ERROR = KeywordInfo(
        "error", "go to the next inaccuracy, mistake or blunder", key="tab", label="Next error"
    )
    SUMMARY = KeywordInfo(
        "summary, review",
        "see the review's summary; `summary all` lists every move",
        takes_more=True,
        label="Summary",
    )

    NEXT = KeywordInfo("next, n", "step on by a move, trick or hand", "next, next trick", True)
    BACK = KeywordInfo("back, b, prev", "step back likewise", "back, back hand", True)
    START = KeywordInfo("start", "go to the first deal")
    END = KeywordInfo("end", "go to the last move")
    JUMP = KeywordInfo("", "go to a move, a trick or a hand", "17, trick 5, hand 2")
    WHAT_IF = KeywordInfo(
        "try, what if", "try another card, bid or pass, in a scratch line", "QS, bid 4, try 4", True
    )
    WHY_THIS = KeywordInfo(
        "why", "ask the coach about this move, or a named one", "", True, "f3", "Why this move?"
    )
    PLAY_ON = KeywordInfo(
        "play", "play on from here, as a new match", key="f4", label="Play on from here"
    )
    LINE = KeywordInfo("line, lines", "see an abandoned line; 0 is the live one", "line 1", True)
    REVIEW_SEAT = KeywordInfo("seat", "review another player's moves", "seat north", True)
    CODE = KeywordInfo("code", "get this hand as a line to paste", label="Share this hand")
    REWIND_HERE = KeywordInfo(
        "rewind here", "take your match back to this move", label="Rewind the match to here"
    )
    REVEAL = KeywordInfo(
        "reveal", "show an unfinished hand's cards, as an aid", label="Reveal hidden cards (an aid)"
    )

    NUDGE = KeywordInfo("hint", "get a nudge toward the answer", label="Hint")
    SKIP = KeywordInfo("skip, next", "go on to the next one", key="f3", label="Skip this one")
    PUZZLE = KeywordInfo(
        "puzzle", "open a puzzle again, as a browser does after a restart", takes_more=True
    )
    PREVIOUS = KeywordInfo("back", "go to the one before", label="The one before")
    LESSONS = KeywordInfo(
        "lessons, lesson, chapters, chapter",
        "go to a lesson, or to one of its parts; `lessons` lists them",
        "lesson 5, chapter 2.3",
        takes_more=True,
        key="f4",
        label="All the lessons",
    )
    MATCH = KeywordInfo("match", "leave the course, and start a match")

    HAND = KeywordInfo("hand, my hand, my cards", "see your cards")
    TRICKS = KeywordInfo("tricks", "see every trick of this hand so far", label="Tricks so far")
    LAST = KeywordInfo("last, last trick", "see the last trick")
    CARDS = KeywordInfo(
        "cards", "see what is still out, and who is out of what", key="f5", label="Cards still out"
    )
    SCORE = KeywordInfo(
        "score, what is the score, what's the score",
        "see the score, hand by hand",
        label="Score sheet",
    )
    RULES = KeywordInfo("rules", "see the rules of this table", label="Rules of this table")
    EXPLAIN = KeywordInfo(
        "explain, what is, what are, what's, whats",
        "read a rule or a technique, or ask, like `what is trump`",
        "explain bags",
        takes_more=True,
        label="Rules and techniques",
    )
    SETTINGS = KeywordInfo(
        "settings, config", "change colours, cards, pace and more", "", True, "f2", "Settings"
    )
    HOME = KeywordInfo("home", "see everything else that there is to do", label="Home")
    RETURN = KeywordInfo(
        "return, back, resume", "go back to the screen before", key="escape", label="Go back"
    )
    HELP = KeywordInfo("help, ?", "see what can be typed", takes_more=True, key="?")
    QUIT = KeywordInfo("quit, exit", "leave; nothing is lost")

    OPEN_MATCH = KeywordInfo(
        "match", "go on with a match, or start one", "match, match 12, match hard", True
    )
    LEARN = KeywordInfo("learn", "take a course", "learn, learn rules, learn strategy", True)
    COURSES = KeywordInfo("courses", "see the courses, and how far you have got")
    DRILL = KeywordInfo("drill, puzzles", "solve puzzles", "drill, drill bags", True)
    THEMES = KeywordInfo("themes", "see what can be drilled")
    HISTORY = KeywordInfo("history", "list your matches", "history, history all", True)
    DETAILS = KeywordInfo("details", "see one of them, and what to do with it", "details 12", True)
    ARCHIVE = KeywordInfo("archive", "there, put the match away, or bring it back")
    IMPORT = KeywordInfo(
        "import", "add hands from a code or, in a browser, a file", takes_more=True
    )
    HOST = KeywordInfo("host", "in a browser, go on with a hosted match", "host 12", True)
    OPEN_REPLAY = KeywordInfo("replay", "step through a match", "replay 12, replay set", True)
    OPEN_REVIEW = KeywordInfo("review", "do that with the coach", "review 12", True)
    STATS = KeywordInfo("stats", "see your results and your rating", "stats, stats review", True)
    PAD = KeywordInfo(
        "pad", "keep the score for real cards", "pad, pad 12, pad new", True, takes_names=True
    )
    STANDINGS = KeywordInfo("standings", "see who wins most, on pads and at hosted tables")
    DAILY = KeywordInfo("daily", "play the day's four hands", "daily, daily 2027-01-01", True)
    ANALYSE = KeywordInfo("analyse, analyze", "get advice on a hand that is played elsewhere")

    @property
    def spellings(self) -> list[str]:
        return self.value.spellings.split(", ") if self.value.spellings else []

    @property
    def usage(self) -> str:
        return self.value.example or self.spellings[0]


def read_keyword(text: str, offered: Iterable[Keyword]) -> tuple[Keyword, str] | None:
    """Split typed text into the command that it begins with and the rest of the text.

    Return None if the text is not one of the commands on offer.
    """
    for keyword in offered:
        for spelling in keyword.spellings:
            if text == spelling or (keyword.value.takes_more and text.startswith(f"{spelling} ")):
                return keyword, text.removeprefix(spelling).strip()
    return None
