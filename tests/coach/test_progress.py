"""The rating, the statistics that go with it, and the reviews behind them."""

import random
from itertools import islice

import pytest

from spades_cli.app.play.session import Session
from spades_cli.coach import advice, shortlist
from spades_cli.coach import progress as progress_module
from spades_cli.coach.advice import judge, opinion_on
from spades_cli.coach.findings import FirstTry, ReviewedHand
from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import A_DEMERIT, NO_DEMERITS, rating_of
from spades_cli.game.legality import legal_actions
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


def with_hints(hands, is_stuck):
    """The same play, but with help at some moves. None loses more than 36, the worst move."""
    helped = FirstTry(bidding=False, worst_loss=36)
    return [[helped if is_stuck(each) else each for each in tries] for tries in hands]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("least", [4, 16, 36])
def test_asking_for_a_hint_at_every_error_does_not_raise_a_rating(seed, least):
    rng, losses = random.Random(seed), [0] * 37 + [4, 16, 36]
    own = [
        [lose("count-your-tricks", 1), *(lose("play-low", rng.choice(losses)) for _ in range(9))]
        for _ in range(2000)
    ]
    unaided, aided = rating_of(own), rating_of(with_hints(own, lambda t: t.shortfall >= least))
    assert aided.mean <= unaided.mean + (aided.margin if least == 36 else 0)
    assert aided.margin > unaided.margin


def test_help_counts_as_the_worst_move_and_then_nothing_counts_until_a_hand_with_none():
    clean = [lose("count-your-tricks", 0), lose("play-low", 0)]
    blunder = [lose("count-your-tricks", 0), lose("play-low", 100)]
    (helped,) = with_hints([blunder], lambda tried: not tried.bidding)
    rating = rating_of([clean, helped, helped, blunder, clean])
    assert (rating.hands, rating.mean) == (3, NO_DEMERITS - A_DEMERIT * 6 // 3)
    assert rating_of([helped] * 20) is None


def test_editing_a_technique_changes_nothing_that_a_rating_is_made_of(log, monkeypatch):
    view = play_on(begin(log, 2), 4).match.mover
    made, costs = legal_actions(view)[0], []
    for taught in legal_actions(view)[0], legal_actions(view)[-1]:
        for module in (advice, shortlist):
            monkeypatch.setattr(module, "playbook_moves", lambda view, taught=taught: [taught])
        advice._slot_for.cache_clear()
        verdict = judge(view, made)
        costs.append((verdict.shortfall, verdict.par))
    advice._slot_for.cache_clear()
    assert costs[0] == pytest.approx(costs[1], abs=1)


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
    worst_loss = opinion_on(session.match.mover).shortlist.worst_loss
    (session := type(session)(log, 1)).commit(act(12))
    play_on(session, 13)
    spades("stats", "--review")
    (hand,) = Progress.of(log).reviewed
    assert hand.tries[0].shortfall is None
    assert hand.tries[0].worst_loss == worst_loss > 0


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
    assert ("┤" in out.out, "(b is bidding, p is play)" in out.out) == (True, True)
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
