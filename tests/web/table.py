"""A real `spades host` or `spades web`, on the loopback address, and the ways to sit at it."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import ExitStack, suppress
from http.client import HTTPException
from itertools import count
from queue import Queue
from threading import Thread
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

from tests.app.user import text_of
from tests.support import COMMAND, EASY_FLAGS

PATIENCE = 60  # seconds
SERVE_ONLY = ("host", "--bind", "127.0.0.1", "--serve-only")
JSON = {"Content-Type": "application/json"}


class Host:
    def __init__(self, *arguments, command=SERVE_ONLY, first=""):
        """`first` is typed at once, if the command prints no link without it."""
        self.process = subprocess.Popen(
            [*COMMAND, *command, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"BROWSER": "true"},  # which opens nothing
            # A test run in the background would hand down its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        if first:
            self.type(first)
        self.said = self.read_until("Ctrl-C", "is yours", "Stop sharing")
        self.links = dict(re.findall(r"^([NESW])\w+ (http\S+)$", self.said, re.MULTILINE))
        self.link = re.search(r"http\S+", self.said)[0]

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


def post(url, body, headers=JSON):
    """Return the status and the text of the answer."""
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return fetch(Request(url, data, headers))


def fetch(request):
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return answer.status, answer.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


class Guest:
    """A page, less the browser. `heard` has every frame that it has been sent, as JSON."""

    def __init__(self, link):
        self.link, self.name, self.sent = link, uuid4().hex, count(1)
        self.heard, self.state, self.messages = [], None, []
        self.arrivals, self.is_open = Queue(), True
        Thread(target=self._poll, daemon=True).start()
        self.until(lambda state: True)

    def _poll(self):
        after, status = 0, 200
        with suppress(OSError, HTTPException):
            while status == 200 and self.is_open:
                status, text = post(f"{self.link}/frames", {"page": self.name, "after": after})
                answer = json.loads(text) if status == 200 else {"last": 0, "frames": []}
                after = answer["last"]
                for frame in answer["frames"]:
                    self.receive(frame)
        self.arrivals.put(status)

    def receive(self, frame):
        self.heard.append(json.dumps(frame, ensure_ascii=False))
        self.arrivals.put(frame)

    def close(self):
        self.is_open = False

    def refusal(self):
        """Wait for the status with which the server turns the page away."""
        while isinstance(arrival := self.arrivals.get(timeout=PATIENCE), dict):
            pass
        return arrival

    def until(self, wanted):
        while not (self.state and wanted(self.state)):
            frame = self.arrivals.get(timeout=PATIENCE)
            self.state = digest(frame)
            self.messages += [each for each in frame["messages"] if each["place"] != "note"]
        return self.state

    def send(self, **message):
        """Send it as the page does, but wait out the limit on messages, which no finger meets."""
        body = {"page": self.name, "number": next(self.sent), **message}
        while (status := post(f"{self.link}/messages", body)[0]) == 429:
            time.sleep(0.05)
        assert status == 204

    def do(self, words):
        """Send anything, and wait for the frame that answers it."""
        self.state["answered"] = None
        self.send(words=words, stamp=self.state["stamp"])
        return self.until(lambda state: state["answered"] == words)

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
    players = frame["scene"]["players"] if frame["scene"] else [{"cards": []}]
    buttons = [each["words"] for each in frame["buttons"]]
    return frame | {
        "prompt": text_of(frame["prompt"]),
        "position": frame["stamp"].partition("/")[0],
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

    def has_ended(state):
        return state["buttons"] == ["next hand"]

    while not done(state := first.until(lambda s: done(s) or mover(s) or has_ended(s))):
        if has_ended(state):
            for guest in guests:
                guest.until(has_ended)
                guest.do("next hand")
            continue
        guest, stamp = mover(state), state["position"]
        guest.until(lambda s, stamp=stamp: s["position"] == stamp)
        guest.say(guest.usual_move())
        first.until(lambda s, stamp=stamp: s["position"] != stamp)
    for guest in guests:
        guest.until(lambda s: s["position"] == state["position"] or done(s))
    return state


class Tables(ExitStack):
    def open(self, *arguments, **options):
        self.callback((host := Host(*arguments, **options)).kill)
        return host

    def new(self, *arguments):
        return self.open("--port", 0, *EASY_FLAGS, *arguments)

    def web(self, *arguments):
        return self.open(*arguments, command=("web",))

    def join(self, link):
        self.callback((guest := Guest(link)).close)
        return guest
