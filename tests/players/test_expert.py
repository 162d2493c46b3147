import pytest

from spades_cli import engine
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import PEOPLE, Level
from spades_cli.players.levels import expert
from spades_cli.techniques.equal_cards import lowest_equal
from tests.support import random_hand


def departures(levels):
    """Return in how many of eight positions the expert overrules the network's first choice."""
    views = (random_hand(STANDARD, seed, 24).mover for seed in range(8))
    views = (view._replace(table=view.table._replace(levels=levels)) for view in views)
    return sum(lowest_equal(v, expert(v)) != engine.ranked_priors(v)[0].action for v in views)


@pytest.mark.slow
def test_if_strangers_were_unreadable_it_would_trust_its_search_only_among_known_players(
    monkeypatch,
):
    monkeypatch.setattr("spades_cli.engine.analysis.STRANGERS_ERROR", 100)
    assert departures(PEOPLE) == 0 < departures((Level.MEDIUM,) * 4)
