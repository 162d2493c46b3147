from dataclasses import replace

import pytest

from spades_cli.app.play.session import Session, events_from, new_match
from spades_cli.coach.advice import hint, judge
from spades_cli.coach.review import Review
from spades_cli.explain.advice_text import reason_text, verdict_text
from spades_cli.game.dealing import Deal
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_actions
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing, new_bags
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table, View
from spades_cli.records.presets import load_rules
from spades_cli.records.record import Record
from spades_cli.techniques.equal_cards import has_choice
from tests.app.user import User, playing
from tests.engine.referee import possible_deals, worth_after
from tests.support import (
    EASY_SEATS,
    PRESETS,
    SOUTH,
    act,
    begin,
    ending,
    play_on,
    random_hand,
    spades,
)

COVER = ending("AH QH 2H", "8H TH 9H", bids=(0, 4, 5, 3), taken=(0, 4, 3, 3))


def said(view, finding):
    return reason_text(view, finding.reason)


def test_leaving_a_nil_uncovered_is_a_mistake_and_the_reason_says_so():
    verdict = judge(COVER.mover, act("2H"))
    assert verdict.is_mistake
    assert verdict.best.card in ("QH", "AH")
    assert verdict.technique == "play-over-partner"
    assert verdict.reason.comparison.decisive.seat == Seat.N
    text = verdict_text(COVER.mover, verdict)
    assert text.startswith("2♥ leaves partner's nil uncovered. Partner's 10♥ is winning")
    assert text.endswith("With 2♥, partner's nil takes this trick.")


def test_touching_cards_are_as_good_as_each_other():
    view = ending("KH QH 2D", "AH 3H 5H", bids=(3, 3, 3, 3), taken=(2, 3, 3, 2)).mover
    assert "as good as each other" in said(view, hint(view))
    assert judge(view, act("KH")).grade == "good"


@pytest.mark.parametrize("moves", range(52, 56))
@pytest.mark.parametrize("seed", range(8))
def test_a_hint_in_the_last_trick_gives_a_result_that_can_happen(seed, moves):
    match, end = (random_hand(STANDARD, seed, made) for made in (moves, 56))
    (choice,) = hint(match.mover).choices
    view, side = match.mover, PARTNERSHIP.side_of(match.table.turn)
    (card,) = view.cards
    results = [worth_after(view.table, hands, card) for hands in possible_deals(view)]
    assert min(results) - 1e-6 <= choice.points <= max(results) + 1e-6
    if moves == 55:
        assert choice.bags == new_bags(STANDARD, end.table.bid_results[side::2])


def test_near_the_end_it_is_the_match_that_counts():
    match = ending(
        "KH 2H 2C", "5H 3H 9H", bids=(3, 0, 4, 4), taken=(3, 0, 3, 4), standing=Standing((470, 350))
    )
    text = said(match.mover, judge(match.mover, act("2H")))
    assert text.endswith("Making your bid can win the match.")


def twins(log, rules, moves):
    """Two matches that South cannot tell apart, at a real choice: East and West swap two cards."""
    for seed in range(100):
        session = play_on(begin(log, seed, rules), moves)
        match, suit = session.match, rules.deck.suit
        east, west = match.hands[Seat.E], match.hands[Seat.W]
        pairs = [(e, w) for e in east for w in west if suit[e] == suit[w]]
        if pairs and has_choice(match.mover):
            deal, *made = (step.command for step in session.timeline.record(SOUTH).steps)
            swap = dict([pairs[0], pairs[0][::-1]])
            hands = tuple(tuple(swap.get(c, c) for c in deal.hands[seat]) for seat in SEATS)
            (other := Record.new(rules)).add([Deal(deal.dealer, hands), *made])
            start = replace(new_match(rules, EASY_SEATS), seed=seed + 1)
            return session, Session.begin(log, events_from(other, start, "chosen"))
    raise AssertionError("no such pair")


@pytest.mark.hasty_coach
@pytest.mark.fresh_coach
@pytest.mark.parametrize(
    ("preset", "moves"), list(zip(PRESETS, [0, 11, 6, 10, 8, 9, 0, 7, 3, 5], strict=True))
)
def test_hints_and_grades_do_not_change_when_the_hidden_cards_do(log, preset, moves):
    sessions, hints, verdicts = twins(log, load_rules(preset), moves), [], []
    assert sessions[0].match.hands != sessions[1].match.hands
    for session in sessions:
        user = User(playing(session))
        said = [user.send(word) for word in ("hint", "figures", "read", "plan", "show")]
        hints.append((*said, user.frame.scene))
        session.commit(legal_actions(session.match.mover)[0])
        record = session.timeline.record(SOUTH, reveal=True)
        (verdict,) = Review(replace(record, steps=record.steps[-1:]), SOUTH).run()
        verdicts.append(verdict)
    assert (hints[0], verdicts[0]) == (hints[1], verdicts[1])
    assert hints[0][0].startswith("Hint")


def test_a_verdict_comes_back_from_the_cache_as_it_went_in(careless):
    review = Review(careless.timeline.record(SOUTH), SOUTH)
    assert review.decisions == []
    list(review.run())
    assert Review(review.record, SOUTH).decisions == review.decisions != []


@pytest.mark.fresh_coach
def test_a_review_finds_the_blunder_and_feeds_the_statistics(careless, home):
    review = spades("review", "--json").json
    assert (review["decisions"][0]["move"], review["decisions"][0]["grade"]) == (9, "blunder")
    moves = spades("replay", "--json").json["hands"][0]["moves"]
    assert all(moves[each["index"]]["move"] == each["move"] for each in review["decisions"])
    assert spades("review", "--json").json == review
    assert "Hindsight" not in spades("review").out
    assert "Hindsight: the hand ended" in spades("review", "--all").out
    assert list(spades("stats", "--json").json["accuracy"]) == ["1"]
    (home / "reviews.db").unlink()
    assert spades("review", "--json").json == review


def test_a_review_leads_with_the_result_and_one_lesson_and_lists_good_moves_only_on_request(
    careless,
):
    out = spades("review").out
    assert out.startswith("You were behind after hand 1, -120 to 51.")
    assert (
        out.index("to learn: Count your tricks") < out.index("Accuracy") < out.index("Every error")
    )
    assert (out.count("to learn"), ": good." in out, "Rating" in out) == (1, False, False)
    assert ": good." in spades("review", "--all").out


@pytest.mark.parametrize(
    ("score", "opening", "grade"),
    [
        ((0, 110), "Look", "blunder"),
        ((312, 471), "Bid blind", "good"),
        ((0, 490), "a close call between looking and blind nil", "good"),
    ],
)
def test_a_blind_nil_is_faulted_only_when_looking_is_clearly_better(score, opening, grade):
    table = Table.dealt(STANDARD, Standing(score), Seat.S).after_bid(2).after_bid(4).after_bid(2)
    view = View(table, SOUTH, ())
    assert opening in said(view, hint(view))
    assert judge(view, act("blind nil")).grade == grade


def test_why_waits_for_the_hand_to_end_and_then_explains_anyone(log):
    session = play_on(begin(log), 3)
    assert "wait until the hand is over" in spades("play", typed="why west").out
    play_on(session, 11)
    assert "West's bid" in spades("play", typed="why west").out


def test_the_warning_asks_once_before_a_blunder(log):
    begin(log, 2)
    spades("config", "warn", "on")
    assert "Are you sure?" in spades("play", typed="12").out
    assert log.timeline(1).match.table.bids[SOUTH] is None
    assert '"kind":"warning","seat":"S","move":null' in spades("log", 1).out
    spades("play", typed="12\nno\n11\n12\nyes")
    assert log.timeline(1).match.table.bids[SOUTH] == 12
