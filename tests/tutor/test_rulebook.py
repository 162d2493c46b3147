import pytest

from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import STANDARD
from spades_cli.records.presets import load_rules
from spades_cli.tutor.rulebook import find_topic, page, source
from tests.support import PRESETS, spades
from tests.tutor.test_replays import rules_in


@pytest.mark.parametrize("rule", Rule)
def test_each_page_has_an_example_and_a_hand_that_shows_its_rule(rule):
    assert rule in rules_in(page(rule, STANDARD).hand)
    assert all(page(rule, load_rules(preset)).example for preset in PRESETS)
    assert {find_topic(name) for name in (rule, *source(rule)["also"])} == {rule}


@pytest.mark.parametrize(
    ("topic", "rule"),
    [("bags", "bags"), ("sandbags", "bags"), ("follow suit", "follow-suit"), ("Trumps", "trump")],
)
def test_topics_by_their_usual_names(topic, rule):
    assert f"[{rule}]" in spades("explain", *topic.split()).out


def test_numbers_come_from_the_rule_set_in_force():
    out = spades("explain", "bag-penalty", "--rules", "quick", "--set", "bag_penalty=35").flat
    assert "reaches 5, it loses 35 points" in out
    assert "-35 Reached 5 bags +17 in all" in out  # 50 for the contract, 2 bags, the penalty


def test_example_bids_are_legal_under_the_rules_in_force():
    assert "South bid nil" in spades("explain", "bidding", "--rules", "suicide").flat
    assert "contract is 20" in spades("explain", "board", "--set", "minimum_team_bid=20").flat


def test_every_page(snapshot):
    assert spades("explain", "--all").out == snapshot


def test_how_the_presets_differ(snapshot):
    assert "".join(spades("explain", "--rules", name).out for name in PRESETS) == snapshot
