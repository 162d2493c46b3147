"""`make bench`: each time as a ratio to a baseline taken in the same run. POSIX only."""

import compileall
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pexpect

from spades_cli.game.events import Aided, Rewound
from spades_cli.game.ruleset import rule_set
from spades_cli.session import Session
from spades_cli.store.log import Log
from tests.support import COMMAND, begin, play_on

ROUNDS = 15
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


def timed(**jobs):
    """Median seconds. The jobs take turns, so that a busy spell slows them all alike."""
    seconds = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            began = time.perf_counter()
            own = job()
            seconds[name].append(own if isinstance(own, float) else time.perf_counter() - began)
    return {name: median(each) for name, each in seconds.items()}


def report(name, figure, limit, unit="x"):
    verdict = "ok" if figure <= limit else "MISSED"
    print(f"{name:<52}{figure:7.2f} {unit:<3} limit {limit:<4} {verdict}")
    if figure > limit:
        missed.append(name)


def make_logs():
    """Logs of whole matches to 500, each ending with one that is nearly over."""
    log = Log(ROOT / "10" / "spades.db")
    for seed in range(9):
        play_on(begin(log, seed))
    log.db.close()
    for size in (1_000, 10_000):
        shutil.copytree(ROOT / "10", ROOT / str(size))
        log = Log(ROOT / str(size) / "spades.db")
        for match in range(10, size):
            log.db.execute(
                "INSERT INTO events SELECT ?, seq, type, version, at, data, checksum "
                "FROM events WHERE match = ? ORDER BY seq",
                [match, match % 9 + 1],
            )
        log.db.close()
    for size in (10, 1_000, 10_000):
        play_on(begin(Log(ROOT / str(size) / "spades.db"), 3), 86)


def table(*arguments):
    command = [*COMMAND[1:], "play", *arguments]
    return pexpect.spawn(
        COMMAND[0], command, env=environment("10"), dimensions=(24, 80), timeout=20
    )


def table_drawn():
    began, child = time.perf_counter(), table()
    child.expect("Your (card|lead|bid)|Blind nil|The seed")
    seconds = time.perf_counter() - began
    child.close(force=True)
    return seconds


def start_up():
    times = timed(
        baseline=running(BASELINE),
        history=spades("history"),
        explain=spades("explain", "trump"),
        replay=spades("replay", "1"),
        play=spades("play"),
        table=table_drawn,
    )
    baseline = times.pop("baseline")
    print(f"Importing typer, rich and sqlite-utils takes {baseline:.3f} s")
    for name, seconds in times.items():
        report(f"start-up: {name}", seconds / baseline, 2.5 if name == "table" else 1.3)


def appending(home):
    session = Session(log := Log(ROOT / home / "spades.db"), log.latest())

    def append():
        for _ in range(50):
            log.append(session.timeline, [Aided("hint")])

    return append


def large_log():
    for name in ("play", "history"):
        times = timed(small=spades(name), large=spades(name, home="10000"))
        report(f"{name}: 10,000 matches against ten", times["large"] / times["small"], 1.2)
    times = timed(small=spades("stats", home="1000"), large=spades("stats", home="10000"))
    report("stats: 10,000 matches", times["large"], 2, "s")
    report("stats: 10,000 matches against 1,000", times["large"] / times["small"], 10)
    times = timed(small=appending("10"), large=appending("10000"))
    report("append: 10,000 matches against ten", times["large"] / times["small"], 1.2)


def rewinds():
    log, sessions = Log(ROOT / "rewinds.db"), {}
    for count in (100, 1000):
        sessions[count] = session = begin(log, rules=rule_set({"target": 9000}))
        for _ in range(count):
            play_on(session, 1)
            point = session.timeline.live[-1].seq
            log.append(play_on(session, 1).timeline, [Rewound(point)])
            if len(session.timeline.live) > 40:
                session.rewind(1, "hand")
    times = timed(**{str(n): lambda s=s: log.timeline(s.id) for n, s in sessions.items()})
    few, many = (times[str(n)] / session.timeline.seq for n, session in sessions.items())
    report("time an event: 1,000 rewinds against 100", many / few, 1.3)


def thinking():
    """Keys typed while three experts play at full speed."""
    spades("config", "pace", "instant")()
    child, waits = table("--seed", "1", "--level", "expert"), []
    child.delaybeforesend = None
    child.expect("Your bid")
    for _ in range(12):
        child.send("auto\r")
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
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    report(
        "memory at the table, experts thinking",
        peak / (1e6 if sys.platform == "darwin" else 1e3),
        200,
        "MB",
    )


if __name__ == "__main__":
    compileall.compile_dir("spades_cli", quiet=1)
    try:
        make_logs()
        for part in (start_up, large_log, rewinds, thinking):
            part()
    finally:
        shutil.rmtree(ROOT)
    sys.exit(bool(missed))
