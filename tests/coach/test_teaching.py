"""The coach says the idea: in hints, in verdicts, at the table and in a replay."""

import re

import pytest

from spades_cli.coach.advice import advised, hint, judge
from spades_cli.coach.findings import Reason, Verdict
from spades_cli.coach.remarks import Remarker
from spades_cli.explain.advice_text import cost_text, reason_text, remark_text, verdict_text
from spades_cli.explain.topics import terms
from spades_cli.game.actions import Bid
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level, Seating
from spades_cli.paths import bundled
from spades_cli.techniques.playbook import FAMILIES
from tests.benchmarks.teaching import a_reason
from tests.coach.checker import faults
from tests.players.test_blunders import to_bid
from tests.support import SOUTH, act, begin, ending, play_on, spades
from tests.techniques.test_moves import THREE

MEDIUMS = Seating.alone(Level.MEDIUM, Level.MEDIUM)


def test_trumping_partners_winner_is_called_that():
    view = ending("3C KS 4H", "4D AD 6D", bids=(4, 3, 4, 2), taken=(3, 3, 2, 2)).mover
    verdict = judge(view, act("KS"))
    assert verdict.technique == "leave-partners-trick"
    assert verdict_text(view, verdict).startswith(
        "K♠ trumps partner's winner. Partner's A♦ is already winning. Throw "
    )


def test_a_bids_reason_gives_the_bid_and_then_counts_tricks_by_suit():
    view = to_bid(THREE, [3])
    text = reason_text(view, hint(view).reason)
    assert re.match(r"Bid [34]\. The hand counts 3 tricks: .*1 for A♥.* 1 for A♦", text)
    assert "divide by 3" not in text


@pytest.mark.parametrize(
    ("bid", "suit_tricks", "difference"),
    [
        (3, (0.5, 1, 0, 1), None),
        (1, (0.5, 1, 0, 1), None),
        (3, (1.5, 1, 0, 1), "spades bring about 1½, not ½"),
        (1, (0, 1, 0, 1), "spades bring about 0, not ½"),
    ],
)
def test_a_trick_that_is_counted_for_trumping_is_one_of_the_spades(bid, suit_tricks, difference):
    view = to_bid("6S 3S AH 8H 5H 4H 2H 7D AC 8C 7C 6C 2C", [3])
    text = reason_text(view, Reason(Bid(view.seat, bid), suit_tricks=suit_tricks))
    assert "counts 2½ tricks: 1 for A♥, ½ for trumping diamonds and 1 for A♣" in text
    assert re.findall(r"in play your (.*)\.", text) == ([difference] if difference else [])


def test_where_the_score_decides_a_bid_the_reason_says_so():
    view = to_bid(THREE, [2, 3, 3], Standing((440, 452)))
    assert "If your side makes 7 you reach 510. If they make 5 they reach 502." in (
        reason_text(view, hint(view).reason)
    )


@pytest.mark.parametrize("number", range(12))
def test_a_reason_is_true_and_has_no_word_of_the_engines(number):
    view, reason, text = a_reason(-1 - number)
    assert faults(view, reason.action, text) == []
    assert not re.search("playout|sampling|layout|network|exception|is as good", text)
    assert len(re.findall("of the time|on average", text)) <= 2


def test_the_courses_teach_each_term_that_the_coach_uses():
    def text_of(*folders):
        return " ".join(
            p.read_text("utf-8") for f in folders for p in (bundled("rules") / f).iterdir()
        )

    taught, used = text_of("lessons", "strategy").lower(), text_of("techniques").lower()
    words = [term for term in terms() if re.search(rf"\b{term}", used)]
    assert "boss" in words
    assert [term for term in words if term not in " ".join(taught.split())] == []


@pytest.mark.hasty_coach
def test_auto_agrees_with_hint(log):
    session = play_on(begin(log, 3), 2)
    for _ in range(3):
        view, made = session.match.mover, session.match.table.moves_made
        spades("play", typed="auto")
        session = type(session)(log, session.id)
        moves = [step.move for step in session.timeline.record(SOUTH).steps if step.move]
        assert moves[made] == advised(view) == hint(view).reason.action


def test_a_slip_is_named_each_time_and_a_technique_praised_once():
    remarker = Remarker()
    view = ending("3C KS 4H", "4D AD 6D", bids=(4, 3, 4, 2), taken=(3, 3, 2, 2)).mover
    slip = judge(view, act("KS"))
    assert [remarker.is_worth_a_remark(1, slip) for _ in range(2)] == [True, True]
    assert remark_text(view, slip).startswith("For next time: K♠ trumps partner's winner. ")
    view = ending("AS 3S 4H", "KD 4D 6D", bids=(4, 3, 4, 2), taken=(3, 3, 2, 2)).mover
    good = judge(view, act("3S"))
    assert [remarker.is_worth_a_remark(hand, good) for hand in (1, 2)] == [True, False]
    assert remark_text(view, good).startswith("Good. ")


def test_a_costly_error_gets_a_remark_even_if_it_is_no_listed_slip():
    """West is on nil, and every diamond that is out beats the two. The king rescues West."""
    view = ending("KD 2D 2C", out="4D 5D 6D", bids=(2, 5, 2, 0), taken=(3, 4, 3, 0), seed=1).mover
    verdict = judge(view, act("KD"))
    assert (verdict.slip, Remarker().is_worth_a_remark(1, verdict)) == (None, True)
    assert re.match(r"For next time: K♦ cost about \d+ points\. .*2♦", remark_text(view, verdict))


@pytest.mark.parametrize(
    ("loss", "said"),
    [(1.2, "1 point"), (7.6, "8 points"), (11.7, "11 points"), (29.9, "29 points")],
)
def test_a_cost_is_never_rounded_up_into_the_next_grade(loss, said):
    assert cost_text(Verdict(act("KD"), Reason(act("2D")), loss=loss)) == said


@pytest.mark.remarks
def test_an_overbid_is_named_at_the_table_in_teaching_mode_and_is_no_aid():
    spades("play", "--level", "easy", "--partner", "easy")
    assert "For next time: 12 is an overbid" in spades("play", typed="12").flat
    assert not spades("history", "--json").json["matches"][0]["aided"]
    assert "overbid" not in spades("play", "--no-teach", typed="undo\n12").flat


def named(*options):
    hands = spades("replay", "--json", *options).json["hands"]
    return [{move["seat"] for move in hand["moves"] if move["technique"]} for hand in hands]


def test_other_seats_techniques_wait_for_the_end_of_the_deal(log):
    play_on(begin(log, seating=MEDIUMS), 20)
    assert named() == [set("NESW"), {"S"}]
    last_hand = spades("replay", "--hand", 2).out
    assert "You: " in last_hand
    assert not re.search("(North|East|West): ", last_hand)
    assert named("--reveal") == [set("NESW")] * 2


@pytest.mark.hasty_coach
def test_every_move_of_mediums_has_a_name_unless_it_was_forced(log):
    play_on(begin(log, seating=MEDIUMS), 14)
    moves = spades("replay", "--json").json["hands"][0]["moves"]
    theirs = [move for move in moves if move["seat"] != "S" and not move["forced"]]
    assert {move["technique"] for move in theirs} <= set(FAMILIES)
    review = spades("review", "--json").json["decisions"]
    assert {each["technique"] for each in review} & set(FAMILIES)


def test_a_move_with_a_small_loss_is_not_praised_with_the_better_moves_technique():
    view = ending("AS 3S 4H", "KD 4D 6D", bids=(4, 3, 4, 2), taken=(3, 3, 2, 2)).mover
    assert not Remarker().is_worth_a_remark(1, judge(view, act("3S"))._replace(loss=2))
