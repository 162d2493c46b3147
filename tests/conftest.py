import gc
import threading
from functools import cache
from math import inf

import pytest
from hypothesis import HealthCheck, settings

from spades_cli.app.play.news import News
from spades_cli.coach import advice
from spades_cli.coach.pondering import Ponderer, _moves_to_judge
from spades_cli.store import schema
from spades_cli.store.log import Log
from tests.support import act, begin, play_on

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
HASTE = {"FIRST_LOOK": 4, "DOUBT": inf, "CLOSER_LOOKS": (0,)}
# A search depends on its arguments alone, and many tests review the same few hands.
SHARED = {
    haste: {name: cache(getattr(advice, name)) for name in ("form_opinion", "closer_look")}
    for haste in ("full", "hasty")
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own files, or depends on their terminal."""
    monkeypatch.setenv("SPADES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "home").mkdir()
    yield tmp_path / "home"
    _moves_to_judge().join()
    # A review that was left has a move or two in hand, which must not reach another home.
    for thread in (each for each in threading.enumerate() if each.name.startswith("judging")):
        gc.collect()
        thread.join(5)


@pytest.fixture(autouse=True)
def coach(request, monkeypatch):
    """Obeys the markers `hasty_coach`, `fresh_coach`, `pondering` and `remarks`."""
    hasty = request.node.get_closest_marker("hasty_coach")
    advice._slot_for.cache_clear()
    if not request.node.get_closest_marker("pondering"):  # which would outlast the test
        monkeypatch.setattr(Ponderer, "think_about", lambda *_: None)
    if not request.node.get_closest_marker("remarks"):
        monkeypatch.setattr(News, "_start_judging", lambda *_: None)
    if hasty:
        for name, value in HASTE.items():
            monkeypatch.setattr(advice, name, value)
    if not request.node.get_closest_marker("fresh_coach"):
        for name, search in SHARED["hasty" if hasty else "full"].items():
            monkeypatch.setattr(advice, name, search)


@pytest.fixture(autouse=True)
def unflushed_log(monkeypatch):
    """Only a power cut could tell. The commands that tests run as processes do flush."""

    open_log = schema.open_log

    def unflushed(path):
        db = open_log(path)
        db.execute("PRAGMA synchronous = OFF")
        return db

    monkeypatch.setattr(schema, "open_log", unflushed)


@pytest.fixture(autouse=True)
def no_reviews_meanwhile(monkeypatch):
    """What is pending after a command must not depend on how long the command took."""
    monkeypatch.setattr("spades_cli.app.background_reviews.LOOK_EVERY", 3600)


@pytest.fixture(autouse=True)
def quick_par(request, monkeypatch):
    """The expert takes seconds over a hand, which only a test marked `real_par` waits for."""
    if not request.node.get_closest_marker("real_par"):
        monkeypatch.setattr("spades_cli.game.daily.PAR_LEVEL", "medium")


@pytest.fixture
def log(home):
    return Log()


@pytest.fixture
def careless(log):
    """A finished hand in which the user bid 9."""
    session = begin(log, 2)
    session.commit(act(9))
    return play_on(session, 13)
