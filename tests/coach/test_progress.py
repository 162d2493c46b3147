"""The rating, the statistics that go with it, and the reviews behind them."""

from itertools import islice

import pytest

from spades_cli.app.play.session import Session
from spades_cli.coach import progress as progress_module
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import FirstTry, ReviewedHand
from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import A_DEMERIT, NO_DEMERITS, rating_of
from spades_cli.game.scoring import Standing
from spades_cli.records.hand_files import bundled_hands
from spades_cli.records.rule_options import rule_set
from spades_cli.store import coach_cache
from spades_cli.store.history import latest_hands
from tests.support import act, begin, play_on, spades

pytestmark = pytest.mark.hasty_coach
LONG = rule_set({"target": 9000, "floor": False})


def lose(technique, points):
    return FirstTry(technique == "count-your-tricks", points, technique, points < 4)


def reviewed(log, hands):
    """A match whose hands, oldest first, the coach is taken to have judged so."""
    session = begin(log, 99, LONG)
    while len(session.timeline.hand_ends()) < len(hands):
        play_on(session, 1)
    for hand, tries in zip(islice(latest_hands(log), len(hands)), hands[::-1], strict=True):
        coach_cache.remember(hand.key, ReviewedHand(hand.match.id, hand.number, [], tries))


def test_every_loss_counts_however_small_and_a_hard_decision_counts_less():
    def rating(points, par=0):
        return rating_of(
            [[lose("count-your-tricks", 0), lose("play-low", points)._replace(par=par)]]
        ).mean

    assert rating(0, par=9) > rating(0) > rating(0.1) > rating(9, par=9) > rating(9) > rating(100)


def test_hints_neither_raise_a_rating_nor_narrow_its_margin():
    own = [[lose("count-your-tricks", 1), lose("play-low", 25 * (n % 2))] for n in range(20)]
    twice = [[*tries, lose("play-low", 25 * (n // 10))] for n, tries in enumerate(own)]
    hinted = [[*tries, FirstTry(bidding=False)] for tries in own]
    assert rating_of(hinted).mean == rating_of(twice).mean == NO_DEMERITS - 6 * A_DEMERIT
    assert rating_of(hinted).margin > rating_of(twice).margin > rating_of(twice * 4).margin
    assert rating_of([[FirstTry(bidding=True), lose("play-low", 0)]]) is None


def bids(log):
    return [tries[0].shortfall for tries in Progress.of(log).hands]


def test_it_is_the_first_try_that_counts_even_after_a_hint_and_a_better_one(log):
    begin(log, 2)
    spades("play", typed="12\nundo\nhint\n3\n")
    play_on(Session(log, 1), 13)
    spades("stats", "--review")
    (lost,) = bids(log)
    review = spades("review", 1, "--json").json
    assert (review["decisions"][0]["move"], review["decisions"][0]["aided"]) == (3, True)
    assert lost > 30
    assert review["rating"]["mean"] == rating_of(Progress.of(log).hands).mean


@pytest.mark.parametrize("second_thought", ["3", "yes", "11\n3"])
def test_a_move_that_draws_a_warning_is_the_first_try(log, second_thought):
    view = begin(log, 2).match.mover
    spades("config", "warn", "on")
    spades("play", typed=f"12\n{second_thought}")
    play_on(Session(log, 1), 13)
    spades("stats", "--review")
    assert bids(log) == [judge(view, act(12)).shortfall]
    assert bids(log)[0] > 30


@pytest.mark.parametrize("help_", [("play",), ("log", "--reveal")])
def test_a_move_after_a_hint_or_a_reveal_is_no_try(log, help_):
    session = begin(log, 2)
    spades(*help_, typed="hint")
    (session := type(session)(log, 1)).commit(act(12))
    play_on(session, 13)
    spades("stats", "--review")
    (hand,) = Progress.of(log).reviewed
    assert hand.tries[0] == FirstTry(bidding=True)


def test_stats_name_the_costliest_family_and_the_command_for_it(log):
    hand = [lose("count-your-tricks", 12), lose("trump-low", 0), lose(None, 20)]
    reviewed(log, [hand] * 5 + [[lose("count-your-tricks", 0), lose("trump-low", 6)]])
    stats, out = spades("stats", "--json").json, spades("stats")
    assert stats["techniques"] == {
        "count-your-tricks": {"chances": 6, "right": 1, "points_lost": 60},
        "trump-low": {"chances": 6, "right": 5, "points_lost": 6},
    }
    assert (stats["rating"]["hands"], stats["pending"]) == (6, 0)
    demerits = 5 * (12**0.5 + 20**0.5) + 6**0.5
    assert stats["rating"]["mean"] == round(NO_DEMERITS - A_DEMERIT * demerits / 6)
    assert "Bidding 6 17% 10.0 Trumping 6 83% 1.0 Other decisions 5 0% 16.7" in out.flat
    assert ("┤" in out.out, "bidding (b) and play (p)" in out.out) == (True, True)
    assert out.flat.endswith("`spades drill --theme bidding`")


def test_there_is_no_rating_until_there_is_enough_to_say(log):
    reviewed(log, [[lose("count-your-tricks", 1), lose("play-low", 1)]] * 4)
    assert spades("stats", "--json").json["rating"] is None
    assert "A rating takes 5 hands" in spades("stats").out


@pytest.mark.parametrize(("lost", "outgrown"), [(1, True), (40, False)])
def test_the_end_of_a_match_says_what_to_work_on_and_when_to_move_up(log, lost, outgrown):
    reviewed(log, [[lose("count-your-tricks", 0), lose("trump-low", lost)]] * 20)
    play_on(begin(log, standing=Standing((490, 0))), 13)
    out = spades("play", typed="auto").flat
    assert f"Work on trumping, which costs you {lost}.0 points a hand. Practise it: `drill" in out
    assert ("outgrown easy, so try medium: `match medium`" in out) == outgrown


def test_the_latest_hands_are_pending_newest_first_and_no_imported_one(log, monkeypatch):
    monkeypatch.setattr(progress_module, "LATEST", 3)
    older = play_on(begin(log, 1, LONG), 14)
    play_on(begin(log, 2, LONG), 28)
    play_on(older, 14)
    assert spades("import", bundled_hands()["set"]).code == 0
    pending = Progress.of(log).pending
    assert [(hand.match.id, hand.number) for hand in pending] == [(1, 2), (2, 2), (2, 1)]
    assert "Review 3 pending hands: `spades stats --review`" in spades("stats").out
