from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest

from spades_cli.game.match import step
from spades_cli.game.moves import BLIND_NIL, legal_moves
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing, new_bags
from spades_cli.game.seats import USER, Seat
from spades_cli.game.table import Table, View
from spades_cli.records.presets import load_rules
from spades_cli.records.record import Record
from spades_cli.store.practice import DRILL, Attempt, attempts
from spades_cli.teach.coach.advice import hint, judge
from spades_cli.teach.coach.drills import THEMES, fresh_reviews, generated, is_due, puzzles
from spades_cli.teach.coach.review import Review
from tests.bots.referee import possible_deals, worth_after
from tests.bots.test_blunders import to_bid
from tests.support import PRESETS, begin, ending, play_on, random_hand, reshuffled, spades

COVER = ending("AH QH 2H", "8H TH 9H", bids=(0, 4, 5, 3), taken=(0, 4, 3, 3))


def test_leaving_a_nil_uncovered_is_a_mistake_and_the_reason_says_so():
    verdict = judge(COVER.view(USER), "2H", USER)
    assert verdict.is_mistake
    assert verdict.best in ("QH", "AH")
    assert "to cover the nil" in verdict.reason
    assert "against 0% after 2♥" in verdict.reason


def test_touching_cards_are_as_good_as_each_other():
    view = ending("KH QH 2D", "AH 3H 5H", bids=(3, 3, 3, 3), taken=(2, 3, 3, 2)).view(USER)
    assert "as good as each other" in hint(view).reason
    assert judge(view, "KH").grade == "good"


@pytest.mark.parametrize("moves", range(52, 56))
@pytest.mark.parametrize("seed", range(8))
def test_a_hint_in_the_last_trick_gives_a_result_that_can_happen(seed, moves):
    match, end = (random_hand(STANDARD, seed, made) for made in (moves, 56))
    (choice,) = hint(match.mover).choices
    view, team = match.mover, match.table.turn.team
    (card,) = view.cards
    results = [worth_after(view.table, hands, card) for hands in possible_deals(view)]
    assert min(results) - 1e-6 <= choice.points <= max(results) + 1e-6
    if moves == 55:
        assert choice.bags == new_bags(STANDARD, end.table.promises[team::2])


def test_near_the_end_it_is_the_match_that_counts():
    match = ending(
        "KH 2H 2C", "5H 3H 9H", bids=(3, 0, 4, 4), taken=(3, 0, 3, 4), standing=Standing((470, 350))
    )
    assert "The chance to win the match is 100%" in judge(match.view(USER), "2H", USER).reason


@pytest.mark.parametrize(
    ("preset", "moves"), list(zip(PRESETS, [2, 45, 30, 41, 33, 36, 1, 38], strict=True))
)
def test_hints_and_grades_do_not_change_when_the_hidden_cards_do(preset, moves):
    match = random_hand(load_rules(preset), 7, moves)
    seat, move = match.table.turn, legal_moves(match.mover)[0]
    other = reshuffled(match, seat, 1)
    assert other.hands != match.hands
    assert hint(other.mover) == hint(match.mover)
    points = [round(choice.points) for choice in hint(match.mover).choices]
    assert points == sorted(points, reverse=True)
    reviews = [
        Review(Record(match.rules, steps=[step(each, move)]), seat) for each in (match, other)
    ]
    first, second = ([decision.verdict for decision in review.run()] for review in reviews)
    assert first == second


@pytest.fixture
def careless(log):
    """A finished hand in which the user bid 9."""
    session = begin(log, 2)
    session.commit(9)
    return play_on(session, 13)


def test_a_review_finds_the_blunder_and_feeds_drills_and_statistics(careless, home, log):
    review = spades("review", "--json").json
    assert (review["decisions"][0]["move"], review["decisions"][0]["grade"]) == (9, "blunder")
    moves = spades("replay", "--json").json["hands"][0]["moves"]
    assert all(moves[each["index"]]["move"] == each["move"] for each in review["decisions"])
    assert spades("review", "--json").json == review
    assert "Hindsight: the hand netted" in spades("review").out
    assert list(spades("stats", "--json").json["accuracy"]) == ["1"]

    (home / "reviews.db").unlink()
    best = review["decisions"][0]["best"]
    out = spades("drill", "--count", 1, typed=f"9\n{best}\n").out
    assert (
        out.index("Match 1, hand 1, bid")
        < out.index("Missed")
        < out.index("Once more")
        < out.index("Right")
    )
    assert [attempt.right for attempt in attempts(log, DRILL)] == [False, True]
    assert next(puzzles(log)).position != attempts(log, DRILL)[0].name
    assert spades("review", "--json").json == review


def test_a_hand_played_again_to_the_same_score_needs_a_review_of_its_own(careless, log):
    spades("review")
    standing = careless.match.standing
    careless.rewind(1, "trick")
    assert play_on(careless, 1).match.standing == standing
    assert spades("stats", "--json").json["accuracy"] == {}
    spades("review")
    assert list(spades("stats", "--json").json["accuracy"]) == ["1"]
    first, second = islice(puzzles(log), 2)
    assert first.position != second.position


def test_a_review_outlives_a_reload_of_its_match(careless, log):
    list(Review(careless.timeline.record(), USER, 1, log.timeline(careless.id)).run())
    assert fresh_reviews(log) == []


def test_the_hand_that_ends_a_match_is_remembered_as_reviewed(log):
    session = play_on(begin(log, standing=Standing((490, 0))))
    assert session.match.over
    for review in fresh_reviews(log):
        list(review.run())
    assert fresh_reviews(log) == []


@pytest.mark.parametrize(
    ("score", "opening", "grade"),
    [
        ((0, 110), "Look", "blunder"),
        ((312, 471), "Bid blind", "good"),
        ((0, 490), "It is close", "good"),
    ],
)
def test_a_blind_nil_is_faulted_only_when_looking_is_clearly_better(score, opening, grade):
    table = Table.dealt(STANDARD, Standing(score), Seat.S).after_bid(2).after_bid(4).after_bid(2)
    view = View(table, USER, ())
    assert hint(view).reason.startswith(opening)
    assert judge(view, BLIND_NIL).grade == grade


def test_a_deal_that_a_rewind_has_hidden_again_gives_no_puzzle(careless, log):
    spades("review")
    assert next(puzzles(log)).source.startswith("Match 1")
    careless.rewind(1, "hand")
    assert next(puzzles(log)).source == "Bidding"


def test_a_suits_tricks_are_credited_to_its_top_cards():
    view = to_bid("AS KS QS AH KH QH 2H AD 3D 2D 4C 3C 2C", [2, 2, 2])
    assert "A♠, K♠, Q♠, A♥" in hint(view).reason


def test_why_waits_for_the_hand_to_end_and_then_explains_anyone(log):
    session = play_on(begin(log), 3)
    assert "wait until the hand is over" in spades("play", typed="why west").out
    play_on(session, 11)
    assert "West's bid" in spades("play", typed="why west").out


def test_the_warning_asks_once_before_a_blunder(log):
    begin(log, 2)
    spades("config", "warn", "on")
    assert "Are you sure?" in spades("play", typed="12").out
    assert log.timeline(1).match.table.bids[USER] is None
    spades("play", typed="12\nno\n11\n12\nyes")
    assert log.timeline(1).match.table.bids[USER] == 12


@pytest.mark.parametrize("theme", THEMES)
def test_a_generated_puzzle_has_a_right_and_a_wrong_answer(theme):
    view = generated(theme, 0).view
    best, *_, worst = hint(view).choices
    assert (judge(view, best.move).grade, judge(view, worst.move).grade != "good") == ("good", True)


@pytest.mark.parametrize(
    ("results", "days", "due"),
    [
        ([False], 0, True),
        ([True], 9, False),
        ([False, True], 0, False),
        ([False, True], 1, True),
        ([False, True, True], 9, False),
    ],
)
def test_when_a_puzzle_comes_back(results, days, due):
    then = datetime(2030, 1, 1, tzinfo=UTC)
    tries = [Attempt(DRILL, then, "", "", right) for right in results]
    assert is_due(tries, then + timedelta(days)) == due
