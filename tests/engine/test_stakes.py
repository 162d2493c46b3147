"""These tests check what the engine plays for, against the game's own scoring."""

import random
from itertools import pairwise

import pytest

from spades_cli import engine
from spades_cli.engine.margins import PER_SIDE, margins_at
from spades_cli.engine.objective import MATCH_POINTS, nearness_to_end
from spades_cli.engine.stakes import Stakes, outcome
from spades_cli.engine.training.curriculum import random_rules, random_standing
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.game.scoring import Standing, match_result, net_points, score_hand
from spades_cli.game.seating import PEOPLE
from spades_cli.game.seats import Seat, Side
from spades_cli.game.table import Table
from spades_cli.records.presets import load_rules
from tests.support import ALONE


def with_bids(bids, rules=STANDARD, standing=None):
    form = rules.form
    table = Table.dealt(rules, standing or Standing.opening(rules), form.seats[-1])
    for bid in bids:
        table = table.after_bid(bid)
    return table


def some_outcome(rng, table):
    form = table.form
    pull = [rng.random() ** 6 for _ in form.seats]  # so that a side sometimes takes every trick
    takers = rng.choices(form.seats, pull, k=form.tricks)
    bids = form.by_seat((rng.randrange(7) for _ in form.seats), None)
    return outcome(table._replace(bids=bids), [takers.count(seat) for seat in form.seats])


@pytest.mark.parametrize("preset", ["standard", *ALONE])
def test_standings_as_arrays_agree_with_the_rules_core(preset):
    rng, endings = random.Random(0), set()
    for _ in range(150):
        rules = random_rules(rng, load_rules(preset))
        stakes = Stakes(rules, before := random_standing(rng, rules), PEOPLE)
        outcomes = [some_outcome(rng, with_bids((), rules, before)) for _ in range(12)]
        after = stakes.after(outcomes)
        for n, each in enumerate(outcomes):
            standing = score_hand(rules, before, each)[1]
            winner, rule = match_result(rules, standing, each) or (None, None)
            endings.add(rule)
            assert list(after.winners()[:, n]) == [side == winner for side in before.sides]
            assert after.net_points(stakes.before)[:, n] == pytest.approx(
                [net_points(rules, before, standing, side) for side in before.sides]
            )
    assert len(endings) >= 5


@pytest.mark.parametrize(
    ("rules", "standing", "nearness"),
    [
        (STANDARD, Standing((-50, 140)), 0),
        (STANDARD, Standing((-75, 0)), 0.5),
        (STANDARD, Standing((-100, 0)), 1),
        (RuleSet(target=10_000), Standing((9600, 0)), 0),
        (RuleSet(hand_limit=8), Standing(played=4), 0.5),
        (RuleSet(hand_limit=8), Standing(played=5), 1),
        (RuleSet(sets_to_lose=2), Standing(), 0),
        (RuleSet(sets_to_lose=2), Standing(sets=(0, 1)), 1),
    ],
)
def test_each_way_to_end_a_match_brings_the_chance_to_win_into_play(rules, standing, nearness):
    assert nearness_to_end(rules, standing) == nearness


def test_worth_moves_from_points_to_the_chance_to_win_with_no_jump():
    made = outcome(with_bids([3, 3, 4, 3]), [3, 4, 4, 2])  # 70 to 60
    was_set = outcome(with_bids([3, 3, 4, 3]), [3, 4, 3, 3])  # -70 to 61, and a bag

    def gap(score):
        stakes = Stakes(STANDARD, Standing((score, score)), PEOPLE)
        good, bad = stakes.worth(stakes.after([made, was_set]))[0]
        return good - bad

    gaps = [gap(score) for score in range(100, 341, 2)]
    assert gaps[0] == 10 - (-70 - 61 + 10)
    assert max(abs(b - a) for a, b in pairwise(gaps)) < 2
    table = with_bids([])
    good, bad = (
        engine.win_chance(table, after, Side.NS)
        for after in (Standing((410, 400)), Standing((270, 401), (0, 1)))
    )
    assert gaps[-1] == pytest.approx(MATCH_POINTS * (good - bad), abs=0.5)


def test_with_no_partners_a_set_is_shared_and_a_bag_is_not():
    margins = margins_at(with_bids([3, 4, 2, 3], load_rules("solo")))
    contracts = margins.scaled[Seat.S, ::PER_SIDE] * margins.unit[Seat.S]
    assert contracts == pytest.approx([40, 60 / 3, 60 / 3, 80 / 3])
    own_bag, their_bag = margins.scaled[Seat.S, [3, PER_SIDE + 3]]
    assert own_bag < their_bag < 0


@pytest.mark.parametrize("preset", ALONE)
def test_with_no_partners_the_chances_to_win_add_up_and_favour_the_leader(preset):
    table = with_bids([], rules := load_rules(preset))
    standing = table.standing._replace(score=(0, 30, 200, 110))
    chances = {side: engine.win_chance(table, standing, side) for side in rules.form.sides}
    assert sum(chances.values()) == pytest.approx(1)
    assert chances[Side.S] > chances[Side.W] > chances[Side.E]
    assert engine.win_chance(table, table.standing, Side.S) == pytest.approx(1 / len(chances))
