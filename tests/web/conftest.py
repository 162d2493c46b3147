import pytest

from spades_cli.store.settings import save_setting
from tests.web.table import Tables


@pytest.fixture
def tables(home):
    save_setting("pace", "instant")
    with Tables() as opened:
        yield opened
