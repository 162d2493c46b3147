"""Hypothesis strategies."""

from hypothesis import reject
from hypothesis import strategies as st

from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, PACK
from spades_cli.records.rule_options import CHOICES, rule_set


@st.composite
def rule_sets(draw):
    """Any rule set that loads."""
    jokers = draw(st.lists(st.sampled_from(JOKERS), unique=True))
    others = draw(st.lists(st.sampled_from(PACK), unique=True, min_size=len(jokers), max_size=6))
    options = {
        "target": st.integers(1, 200),
        "floor": st.just(False) | st.integers(-200, -1),
        "nil": st.sampled_from([0, 50, 100]),
        "blind_nil": st.sampled_from([0, 200]),
        "blind_nil_behind": st.sampled_from([0, 10, 100]),
        "bag_limit": st.integers(0, 10),
        "bag_penalty": st.integers(0, 100),
        "bags_carry_over": st.booleans(),
        "minimum_team_bid": st.just(0) | st.integers(0, 26),
        "ten_for_200": st.booleans(),
        "nil_pass": st.integers(0, 4),
        "blind_nil_pass": st.integers(0, 4),
        "blind_bid": st.sampled_from([0, 1, 6, 13]),
        "first_hand_bids_itself": st.booleans(),
        "boston_wins": st.booleans(),
        "sets_to_lose": st.integers(0, 3),
        "hand_limit": st.integers(0, 3),
        **{key: st.sampled_from(values) for key, values in CHOICES.items()},
    }
    deck = {"top_trumps": jokers + others[len(jokers) :], "removed": others[: len(jokers)]}
    try:
        return rule_set(draw(st.fixed_dictionaries({}, optional=options)) | deck)
    except SpadesError:
        reject()
