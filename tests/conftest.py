import pytest
from hypothesis import HealthCheck, settings

from spades_cli.coach.background import at_work, catch_up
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


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own files, or depends on their terminal."""
    monkeypatch.setenv("SPADES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def reviewers_lock(home):
    """Held, so that no test leaves a reviewer running behind it."""
    with at_work() as lock:
        yield lock


@pytest.fixture
def review_pending(reviewers_lock):
    """Does here and now what the background reviewer would."""

    def run():
        reviewers_lock.release()
        catch_up()
        reviewers_lock.acquire()

    return run


@pytest.fixture
def log(home):
    return Log()


@pytest.fixture
def careless(log):
    """A finished hand in which the user bid 9."""
    session = begin(log, 2)
    session.commit(act(9))
    return play_on(session, 13)
