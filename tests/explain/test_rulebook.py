import re

import pytest

from spades_cli.explain.page_files import title
from spades_cli.explain.rulebook import in_force, rule_page, source
from spades_cli.explain.technique_pages import example
from spades_cli.explain.topics import GUIDES, find_topics, page_on, terms
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import STANDARD
from spades_cli.records.presets import load_rules
from spades_cli.techniques.playbook import FAMILIES, IN_THE_COURSE, tips
from tests.explain.test_replays import rules_in
from tests.support import ALONE, PRESETS, spades


@pytest.mark.parametrize("rule", Rule)
def test_each_page_has_an_example_and_a_hand_that_shows_its_rule(rule):
    assert rule in rules_in(source(rule)["hand"])
    assert all(rule_page(rule, load_rules(preset)).example for preset in (*PRESETS, *ALONE))
    names = rule, title(rule), *source(rule)["also"]
    assert {page_on(find_topics(name)[0], STANDARD).topic for name in names} == {rule}


@pytest.mark.parametrize("name", FAMILIES)
def test_each_technique_has_a_page_with_its_record_and_an_example(name):
    assert find_topics(title(name)) == find_topics(name.replace("-", " ")) == [name]
    out = spades("explain", name).flat
    assert re.search(r"For example .*Your hand:", out)
    assert bool(re.search(r"agrees with this in \d+% of", out)) == (name in IN_THE_COURSE)
    assert name in IN_THE_COURSE or name in {tip.technique for tip in tips(example(name))}


def test_the_list_has_rules_techniques_and_terms():
    out = spades("explain", "--list").flat
    assert [name for name in (*Rule, *FAMILIES, *GUIDES) if f"explain {name} " not in out] == []
    assert "boss, Boston" in out


@pytest.mark.parametrize(
    "term", ["book", "sandbag", "cut", "boss", "void", "set", "what is a boss?"]
)
def test_a_term_is_defined(term):
    assert terms()[find_topics(term)[0]] in spades("explain", term).flat


def test_the_strategy_fits_one_screen():
    assert len(spades("explain", "strategy").out.strip().splitlines()) <= 22


def test_the_glance_has_the_scores_of_the_rules_in_force():
    assert "Every 10 bags -100" in spades("explain", "rules").flat
    assert "Nil" not in spades("explain", "rules", "--set", "nil=0").flat


def test_the_guides(snapshot):
    assert "".join(spades("explain", name).out for name in GUIDES) == snapshot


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


@pytest.mark.parametrize("preset", ALONE)
def test_no_page_speaks_of_a_partner_where_there_is_none(preset):
    changes = ["blind_bid=6", "minimum_team_bid=1", "ten_for_200=true", "floor=-200"]
    changes += ["boston_wins=true", "hand_limit=3", "first_hand_bids_itself=true"]
    rules = load_rules(preset, changes)
    topics = [rule for rule in Rule if in_force(rule, rules) and rule is not Rule.NO_PARTNERS]
    for page in (page_on(topic, rules) for topic in (*topics, "at-a-glance")):
        text = f"{page.text} {page.rows}".replace("between two teams", "")
        assert not re.search(r"partner|\bteam|\bwe\b", text, re.IGNORECASE), page.topic


def test_every_page_for_three(snapshot):
    assert spades("explain", "--all", "--rules", "three").out == snapshot


def test_how_the_presets_differ(snapshot):
    assert (
        "".join(spades("explain", "--rules", name).out for name in (*PRESETS, *ALONE)) == snapshot
    )
