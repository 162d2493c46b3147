"""A real `spades host`, on the loopback address, and the ways to sit at it."""

import json
import re
import signal
import subprocess
from contextlib import ExitStack

from websockets.sync.client import connect

from tests.app.user import text_of
from tests.support import COMMAND, EASY_FLAGS

PATIENCE = 60  # seconds


class Host:
    def __init__(self, *arguments, command=("host", "--bind", "127.0.0.1", "--serve-only")):
        self.process = subprocess.Popen(
            [*COMMAND, *command, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            # A test run in the background would hand down its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.said = self.read_until("Ctrl-C", "is yours")
        self.links = dict(re.findall(r"^([NESW])\w+ (http\S+)$", self.said, re.MULTILINE))

    def read_until(self, *ends):
        said = ""
        while not any(end in said for end in ends):
            letter = self.process.stdout.read(1)
            assert letter, said
            said += letter
        return said

    def type(self, words):
        print(words, file=self.process.stdin, flush=True)

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Guest:
    """A page, less the browser. `heard` is every byte that it has been sent."""

    def __init__(self, socket):
        self.socket, self.heard, self.state, self.messages = socket, [], None, []
        self.until(lambda state: True)

    def until(self, wanted):
        while not (self.state and wanted(self.state)):
            self.heard.append(self.socket.recv(PATIENCE))
            if frame := json.loads(self.heard[-1]):
                self.state = digest(frame)
                self.messages += [each for each in frame["messages"] if each["place"] != "note"]
        return self.state

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def say(self, words):
        """A move, or anything else that changes the table."""
        stamp, prompt = self.state["stamp"], self.state["prompt"]
        self.send(words=words, stamp=stamp)
        return self.until(lambda state: (state["stamp"], state["prompt"]) != (stamp, prompt))

    def ask(self, words, **message):
        """Gives the text of the answer."""
        self.messages.clear()
        self.send(**{"words": words, "stamp": self.state["stamp"]} | message)
        self.until(lambda _: self.messages)
        return text_of(self.messages)

    def turn(self):
        return self.until(lambda state: state["your_turn"] or state["over"])

    def told(self, words):
        return self.until(lambda state: words in text_of(state["notes"]))

    def usual_move(self):
        state = self.state
        cards = [each["code"] for each in state["hand"] if each["playable"]]
        if to_pass := state["scene"]["to_pass"]:
            return " ".join(cards[:to_pass])
        return next(
            w
            for w in (*cards, "look", "no", "3", *state["buttons"])
            if w in cards + state["buttons"]
        )


def digest(frame):
    """The frame, with what tests ask most often put plainly."""
    players, buttons = frame["scene"]["players"], [each["words"] for each in frame["buttons"]]
    return frame | {
        "prompt": text_of(frame["prompt"]),
        "buttons": buttons,
        "seats": players,
        "hand": players[0]["cards"],
        "over": "rematch" in buttons,
    }


def play_until(guests, done):
    """Each makes a simple move at their turn. The first one's screen says when to stop."""
    first = guests[0]

    def mover(state):
        seats = [each["seat"] for each in state["seats"] if each["to_move"] and not each["level"]]
        return next((g for g in guests if [g.state["seats"][0]["seat"]] == seats), None)

    while not done(state := first.until(lambda s: done(s) or mover(s))):
        guest, stamp = mover(state), state["stamp"]
        guest.until(lambda s, stamp=stamp: s["stamp"] == stamp)
        guest.say(guest.usual_move())
        first.until(lambda s, stamp=stamp: s["stamp"] != stamp)
    for guest in guests:
        guest.until(lambda s: s["stamp"] == state["stamp"] or done(s))
    return state


class Tables(ExitStack):
    def open(self, *arguments, **options):
        self.callback((host := Host(*arguments, **options)).kill)
        return host

    def new(self, *arguments):
        return self.open("--port", 0, *EASY_FLAGS, *arguments)

    def socket(self, link, **options):
        return self.enter_context(
            connect(f"ws{link[4:]}/socket", proxy=None, close_timeout=0.1, **options)
        )

    def join(self, link):
        return Guest(self.socket(link, max_queue=None))
