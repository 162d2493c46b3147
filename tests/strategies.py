"""Hypothesis strategies."""

from hypothesis import reject
from hypothesis import strategies as st

from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, PACK
from spades_cli.records.rule_options import CHOICES, rule_set

FORMS = ("partnership", "solo", "three")


@st.composite
def rule_sets(draw, forms=("partnership",)):
    """Any rule set that loads, in one of these forms of the game."""
    form = draw(st.sampled_from(forms))
    jokers = draw(st.lists(st.sampled_from(JOKERS), unique=True))
    others = draw(
        st.lists(st.sampled_from(PACK), unique=True, min_size=len(jokers) + 1, max_size=6)
    )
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
        "bag_points": st.sampled_from([1, 0, -10]),
        "blind_set_double": st.booleans(),
        "uneven_bids": st.booleans(),
        "hand_limit": st.integers(0, 3),
        **{key: st.sampled_from(values) for key, values in CHOICES.items()},
    }
    out = (52 + len(jokers)) % (3 if form == "three" else 4)
    deck = {"top_trumps": jokers + others[len(jokers) + 1 :], "removed": others[:out]}
    if form != "partnership":
        deck |= {"partners": False, "players": 3 if form == "three" else 4}
        options["bidding"] = st.sampled_from(["free", "free", "mirror", "whiz"])
        options["minimum_team_bid"] = st.just(0) | st.integers(0, 13)
        for key in ("nil_pass", "blind_nil_pass", "bid_order", "sets_to_lose"):
            del options[key]
    try:
        return rule_set(draw(st.fixed_dictionaries({}, optional=options)) | deck)
    except SpadesError:
        reject()
