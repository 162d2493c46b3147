import pytest

from spades_cli.store.settings import save_setting
from tests.web.browser import CHROMIUM, chromium
from tests.web.table import Tables


@pytest.fixture
def tables(home):
    save_setting("pace", "instant")
    with Tables() as opened:
        yield opened


@pytest.fixture(scope="module")
def _chromium():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with chromium() as opened:
        yield opened


@pytest.fixture
def browser(_chromium):
    yield _chromium
    for context in _chromium.contexts:
        context.close()
