"""`make bench`: each time as a ratio to a baseline taken in the same run. POSIX only."""

import compileall
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import pexpect

from spades_cli.app.pad.session import import_pad
from spades_cli.app.play.session import Session
from spades_cli.coach.progress import Progress
from spades_cli.game.events import Aided, Rewound
from spades_cli.game.pad import Pad
from spades_cli.players.levels import action_of, easy
from spades_cli.records.notation import spelled
from spades_cli.records.rule_options import rule_set
from spades_cli.store import coach_cache
from spades_cli.store.history import latest_hands
from spades_cli.store.log import Log
from spades_cli.store.settings import save_setting
from tests.app.user import User, playing
from tests.benchmarks import page_speed
from tests.support import COMMAND, SOUTH, begin, play_on, written_down
from tests.web.table import Guest, Tables, play_until

ROUNDS, MOST_ROUNDS = 15, 120
THOUGHT = 1.5  # seconds for which a person thinks about a move
FRESH = 25  # matches that are not copies, since only a fresh deal counts toward the rating
ROOT = Path(tempfile.mkdtemp())
# `import rich` loads almost nothing, so this floor is a hard one to stay near.
BASELINE = (sys.executable, "-c", "import typer, rich, sqlite_utils")
missed = []


def environment(home):
    return os.environ | {"SPADES_HOME": str(ROOT / home), "TERM": "xterm-256color"}


def running(command, home="10"):
    quiet = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
    return lambda: subprocess.run(command, env=environment(home), check=True, **quiet)


def spades(*arguments, home="10"):
    return running((*COMMAND, *arguments), home)


def seconds(job):
    began = time.perf_counter()
    own = job()
    return own if isinstance(own, float) else time.perf_counter() - began


def ratio(job, baseline):
    """Of two runs, back to back and in either order, so that a busy spell slows both."""
    taken = {each: seconds(each) for each in random.sample([job, baseline], 2)}
    return taken[job] / taken[baseline]


def measure(name, sample, limit, unit="x", rounds=ROUNDS):
    """The median, sampled until its 95% interval (by the sign test) is clear of the limit."""
    samples = []
    for _ in range(MOST_ROUNDS // ROUNDS):
        samples = sorted([*samples, *(sample() for _ in range(rounds))])
        outside = int((len(samples) - 1.96 * len(samples) ** 0.5) / 2)
        low, high = samples[outside], samples[-1 - outside]
        if not low <= limit < high:
            break
    report(name, median(samples), limit, unit, high, f"({low:.2f} to {high:.2f})")


def report(name, figure, limit, unit, at_most=0, interval=""):
    holds = max(figure, at_most) <= limit
    print(
        f"{name:<46}{figure:6.2f} {unit:<3}{interval:<15} limit {limit:<4}",
        "ok" if holds else "MISSED",
    )
    if not holds:
        missed.append(name)


def make_logs():
    """Logs of whole matches to 500, each ending with one that is nearly over."""
    log = Log(ROOT / "10" / "spades.db")
    spades("config", "felt", "green")()  # most people have a settings file
    # The first is the one that is replayed, so its length must not depend on how the players do.
    play_on(begin(log, 0, rule_set({"hand_limit": 8})))
    for seed in range(1, 9):
        play_on(begin(log, seed))
    log.db.close()
    for size in (1_000, 10_000):
        shutil.copytree(ROOT / "10", ROOT / str(size))
        log = Log(ROOT / str(size) / "spades.db")
        for match in range(10, size - FRESH):
            log.db["matches"].insert(log.db["matches"].get(match % 9 + 1) | {"match": match})
            log.db.execute(
                "INSERT INTO events SELECT ?, seq, type, version, at, data, checksum "
                "FROM events WHERE match = ? ORDER BY seq",
                [match, match % 9 + 1],
            )
        for seed in range(100, 100 + FRESH):
            play_on(begin(log, seed))
        log.db.close()
    for size in (10, 1_000, 10_000):
        play_on(begin(Log(ROOT / str(size) / "spades.db"), 3), 86)
    for size in (1_000, 10_000):
        fill_cache(str(size))


def fill_cache(home):
    """As a long-time user's would be: full, with one real review standing for every hand."""
    os.environ["SPADES_HOME"] = str(ROOT / home)
    hands = list(islice(latest_hands(log := Log()), coach_cache.ROOM // 12))
    spades("review", str(hands[0].match.id), "--hand", str(hands[0].number), home=home)()
    (review,) = Progress.of(log).reviewed
    for hand in hands:
        coach_cache.remember(hand.key, review._replace(match=hand.match.id, hand=hand.number))


def table(*arguments, home="10"):
    command = [*COMMAND[1:], *arguments]
    return pexpect.spawn(
        COMMAND[0], command, env=environment(home), dimensions=(24, 80), timeout=20
    )


def table_drawn(command="play", home="10"):
    began, child = time.perf_counter(), table(command, home=home)
    child.expect("Your (card|lead|bid)|Blind nil|The seed|Pass ")
    seconds = time.perf_counter() - began
    child.close(force=True)
    return seconds


def start_up():
    baseline = running(BASELINE)
    took = median(seconds(baseline) for _ in range(ROUNDS))
    print(f"Importing typer, rich and sqlite-utils takes {took:.3f} s")
    for words in (("history",), ("explain", "trump"), ("replay", "1"), ("play",)):
        measure(f"start-up: {words[0]}", partial(ratio, spades(*words), baseline), 1.6)
    measure("start-up: table", partial(ratio, table_drawn, baseline), 2.5)


def appending(home):
    session = Session(log := Log(ROOT / home / "spades.db"), log.latest())
    return lambda: log.append(session.timeline, [Aided("hint", SOUTH)])


def large_log():
    for name in ("play", "history"):
        sample = partial(ratio, spades(name, home="10000"), spades(name))
        measure(f"{name}: 10,000 matches against ten", sample, 1.2)
    large, small = spades("stats", home="10000"), spades("stats", home="1000")
    measure("stats: 10,000 matches", partial(seconds, large), 2, "s")
    measure("stats: 10,000 matches against 1,000", partial(ratio, large, small), 10)
    measure("drill: the first puzzle, with 10,000", partial(table_drawn, "drill", "10000"), 2, "s")
    sample = partial(ratio, appending("10000"), appending("10"))
    measure("append: 10,000 matches against ten", sample, 1.2, rounds=500)


def rewinds():
    log, sessions = Log(ROOT / "rewinds.db"), {}
    for count in (100, 1000):
        sessions[count] = session = begin(log, rules=rule_set({"target": 9000}))
        for _ in range(count):
            play_on(session, 1)
            point = session.timeline.steps.live[-1].seq
            log.append(play_on(session, 1).timeline, [Rewound(point)])
            if len(session.timeline.steps.live) > 40:
                session.rewind(SOUTH, 1, "hand")
    few, many = (partial(log.timeline, session.id) for session in sessions.values())
    events = sessions[1000].timeline.seq / sessions[100].timeline.seq
    measure("time an event: 1,000 rewinds against 100", lambda: ratio(many, few) / events, 1.3)


def thinking():
    """Keys typed while three experts play at full speed. After the first hand, the coach is
    reviewing on another thread too."""
    spades("config", "pace", "instant")()
    child, waits = table("play", "--seed", "1", "--level", "expert"), []
    child.delaybeforesend = None
    child.expect("Your bid")
    for _ in range(26):
        child.send("\x15auto\r")
        for _ in range(8):
            time.sleep(0.1)
            child.send("\x7f")
            child.expect([pexpect.TIMEOUT], timeout=0.03)
            began = time.perf_counter()
            child.send(letter := chr(0x100 + len(waits)))  # a new one, so no old frame can match
            child.expect_exact(letter.encode())
            waits.append(time.perf_counter() - began)
        child.send("\x7f")
    child.close(force=True)
    report(
        "a key is answered, 95% of the time within",
        1000 * sorted(waits)[len(waits) * 95 // 100],
        50,
        "ms",
    )


def pondering():
    """A hint after the user has thought, and the review once a hand at their pace has ended."""
    spades("config", "pace", "instant")()
    hints, reviews = [], []
    for seed in (1, 2):
        child = table("play", "--seed", str(seed), "--partner", "hard", "--set", "hand_limit=1")
        child.delaybeforesend = None
        child.expect("Your bid")
        for _ in range(12):
            while child.expect([pexpect.TIMEOUT, ".+"], timeout=THOUGHT):
                pass  # The user starts to think when the screen has stopped changing.
            began = time.perf_counter()
            child.send("\x1bOR")  # F3
            child.expect("Hint")
            hints.append(time.perf_counter() - began)
            child.send("auto\r")
        child.close(force=True)
        reviews.append(review_after_a_hand(seed))
    report("a hint is on the screen, at worst within", 1000 * max(hints), 50, "ms")
    report("a review is complete after the last card, in", max(reviews), 1, "s")


def review_after_a_hand(seed):
    """The user plays as `easy` does, and so makes errors that need a closer look."""
    os.environ["SPADES_HOME"] = str(ROOT / f"pondering {seed}")
    user = User(playing(session := begin(Log(), seed, rule_set({"hand_limit": 1}))))
    while not session.match.over:
        time.sleep(THOUGHT)
        user.say(str(spelled(action_of(easy, session.match, seed))))
    return seconds(lambda: list(session.review(session.timeline.record(SOUTH), SOUTH).run()))


def hosting():
    """Two people against two experts at full speed. A further page at each seat times every move,
    from the tap or from the moment that a computer had made up its mind."""
    os.environ["SPADES_HOME"], tapped, arrivals = str(ROOT / "hosted"), {}, ([], [])
    save_setting("pace", "instant")

    class Watcher(Guest):
        def __init__(self, link, times):
            self.times = times
            super().__init__(link)

        def receive(self, frame):
            self.times.append((int(frame["stamp"].split(".")[1].partition("/")[0]), time.time()))
            super().receive(frame)

    class Timed(Guest):
        def send(self, **message):
            time.sleep(0.1)
            if message["words"] != "next hand":
                tapped[int(message["stamp"].split(".")[1]) + 1] = time.time()
            super().send(**message)

    with Tables() as tables:
        links = tables.open("--port", 0, "--seed", 1, "--level", "expert").links.values()
        for link, times in zip(links, arrivals, strict=True):
            Watcher(link, times)
        people = list(map(Timed, links))
        play_until(people, lambda state: state["over"] or state["title"].startswith("Hand 5"))
        time.sleep(1)
    waits = sorted(
        next(at for seq, at in times if seq >= row.seq)
        - tapped.get(row.seq, datetime.fromisoformat(row.at).timestamp())
        for row in Log().rows(1)[4:-4]
        if row.type in ("bid_made", "card_played")
        for times in arrivals
    )
    slow = 1000 * waits[len(waits) * 95 // 100]
    report("a move reaches a page, 95% of the time within", slow, 100, "ms")


def page():
    """In Chromium. This comes after `memory`, which is not to count the browser's."""
    os.environ["SPADES_HOME"] = str(ROOT / "10000")
    report("the home screen is drawn, at worst within", max(page_speed.start_ups()), 1, "s")
    os.environ["SPADES_HOME"] = str(ROOT / "page")
    waits = sorted(page_speed.taps())
    report("a tap is drawn, 95% of the time within", waits[len(waits) * 95 // 100], 100, "ms")


def standings():
    """With 1,000 pads of whole matches, among 20 players."""
    log, rng = Log(ROOT / "pads" / "spades.db"), random.Random(1)
    played = Log(ROOT / "10" / "spades.db")
    matches = [tuple(map(written_down, played.timeline(n).hand_ends())) for n in range(2, 10)]
    for number in range(1000):
        names = tuple(f"Player {each}" for each in rng.sample(range(20), 4))
        import_pad(log, replace(Pad.new(rule_set({}), names), hands=matches[number % len(matches)]))
    job = spades("pad", "--standings", home="pads")
    measure("standings, with 1,000 pads", partial(seconds, job), 1, "s", rounds=7)


def memory():
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    report(
        "most memory taken by any command",
        peak / (1e6 if sys.platform == "darwin" else 1e3),
        200,
        "MB",
    )


if __name__ == "__main__":
    compileall.compile_dir("spades_cli", quiet=1)
    try:
        make_logs()
        # A child starts with this process's peak memory, which `pondering` and `hosting` raise.
        every = start_up, large_log, standings, rewinds, thinking, pondering, hosting, memory, page
        parts = {part.__name__: part for part in every}
        for name in sys.argv[1:] or parts:
            parts[name]()
    finally:
        shutil.rmtree(ROOT, ignore_errors=True)
    sys.exit(bool(missed))
