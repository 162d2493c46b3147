from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest

from spades_cli.app.drill import DrillScreen
from spades_cli.coach.advice import advised, judge
from spades_cli.errors import SpadesError
from spades_cli.game.legality import legal_actions
from spades_cli.game.seats import Seat
from spades_cli.learn.counting_puzzles import QUESTIONS, questions
from spades_cli.learn.drill_themes import IDEAS, theme_named
from spades_cli.learn.puzzles import Puzzle, disguises, identity, stock
from spades_cli.learn.scheduler import is_due, puzzles
from spades_cli.learn.whole_hands import CHALLENGES, SEATING
from spades_cli.players.levels import easy, hard
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.records.notation import spelled
from spades_cli.store.practice import DRILL, Attempt, attempts, record_attempt
from spades_cli.techniques.playbook import IN_THE_COURSE, by_the_playbook
from spades_cli.techniques.technique import COURSE_FAMILIES, Family
from tests.app.user import User, context, text_of
from tests.benchmarks.whole_hands import played
from tests.coach.test_progress import lose, reviewed
from tests.support import SOUTH, refused, spades


def test_an_own_mistake_is_set_and_comes_back_until_it_is_solved(careless, log):
    best = spades("review", "--json").json["decisions"][0]["best"]
    out = spades("drill", "--count", 1, typed=f"9\n{best}\n").out
    said = "Match 1, hand 1, bid", "Missed: Count your", "Once more", "Right: Count your"
    assert sorted(said, key=out.index) == list(said)
    assert [attempt.right for attempt in attempts(log, DRILL)] == [False, True]
    assert next(puzzles(log)).name != attempts(log, DRILL)[0].name


def test_a_deal_that_a_rewind_has_hidden_again_gives_no_puzzle(careless, log):
    spades("review")
    mistake = next(puzzles(log))
    assert mistake.hand.match == 1
    record_attempt(log, DRILL, mistake.name, "9", False)
    assert next(puzzles(log)).missed_before
    careless.rewind(SOUTH, 1, "hand")
    assert not any(each.hand or each.missed_before for each in islice(puzzles(log), 10))


def test_practice_from_the_first_release_still_counts(careless, log):
    """The first release stored positions without the players' levels."""
    spades("review")
    view = next(puzzles(log)).view
    name = write_position(view._replace(table=view.table._replace(levels=(None,) * 4)))
    record_attempt(log, DRILL, name, "9", False)
    first, *others = islice(puzzles(log), 10)
    assert (first.name, first.missed_before) == (name, True)
    assert view.cards not in [each.view.cards for each in others]


def test_the_drill_goes_first_and_most_often_to_what_costs_most(log):
    reviewed(log, [[lose("trump-low", 9), lose("win-cheaply", 3), lose("lead-low", 0)]] * 5)
    ideas = [each.idea for each in islice(puzzles(log), 10)]
    families = Counter(IDEAS[idea] for idea in ideas)
    assert ideas[0] == "trump-low"
    assert families[Family.TRUMPING] > families[Family.FOLLOWING] > families[Family.LEADING]
    assert sum(idea in QUESTIONS for idea in ideas) == 2


@pytest.mark.parametrize(
    ("results", "days"),
    [("-", 0), ("-+", 1), ("-++", 3), ("-+++", 7), ("-++++", 21), ("-+++-+", 1)],
)
def test_a_miss_comes_back_at_growing_intervals(results, days):
    then = datetime(2030, 1, 1, tzinfo=UTC)
    tries = [Attempt(DRILL, then, "", "", each == "+") for each in results]
    assert is_due(tries, then + timedelta(days))
    assert not (days and is_due(tries, then + timedelta(days, -1)))


@pytest.mark.parametrize("results", ["+", "-+++++"])
def test_a_puzzle_that_is_known_stays_away(results):
    then = datetime(2030, 1, 1, tzinfo=UTC)
    tries = [Attempt(DRILL, then, "", "", each == "+") for each in results]
    assert not is_due(tries, then + timedelta(999))


def test_every_listed_theme_and_the_five_released_ones_can_be_drilled(log):
    rows = spades("drill", "--list").out.split("\nAlso: ")[0].splitlines()
    names = [row.split()[0] for row in rows if row]
    assert set(names) == {*IDEAS, *COURSE_FAMILIES}
    released = "bidding", "covering a nil", "setting a nil", "ducking bags", "trumping"
    for name in (*names, *released, "Bidding-at-the-end", "Following suit", "Know the boss"):
        assert next(puzzles(log, ideas := theme_named(name))).idea in ideas
    refused(spades("drill", "--theme", "trumpng"), "Did you mean trumping", "--list")


@pytest.mark.parametrize("name", IN_THE_COURSE)
def test_a_techniques_puzzles_differ_and_swapping_suits_keeps_the_answer(name):
    found = list(stock(name, 0))
    assert len({identity(each.name) for each in found}) == len(found) > 1
    view = disguises(found[-1])[-1].view
    assert judge(view, by_the_playbook(view).action).grade == "good"


def test_a_theme_goes_on_when_its_stock_is_used_up(log):
    names = {each.name for each in stock("trump-low", 0)}
    *first, extra = islice(puzzles(log, ["trump-low"]), len(names) + 1)
    assert {each.name for each in first} == names
    assert (extra.idea, extra.name in names) == ("trump-low", False)


def test_a_month_of_daily_drills_meets_no_deal_twice_even_with_one_weakness(log):
    reviewed(log, [[lose("trump-low", 30)]] * 5)
    met = []
    for _ in range(31):
        for puzzle in list(islice(puzzles(log), 10)):
            record_attempt(log, DRILL, puzzle.name, "", True)
            view = puzzle.view
            ranks = "".join(sorted(card[0] for card in view.cards))  # which no swap of suits hides
            met.append((ranks, view.table.bids, view.table.standing, len(view.table.plays)))
    assert len(set(met)) == len(met) == 310


def test_a_sitting_of_ten_ends_with_a_whole_hand(log):
    assert [bool(each.whole_hand) for each in islice(puzzles(log), 10)] == [False] * 9 + [True]


def play_out(user, player):
    """Play the open hand to its end, and return all that was said."""
    said, screen = "", user.driver.screen
    while screen.session.match.in_play:
        said += user.say(str(spelled(player(screen.view))))
    return said


@pytest.mark.hasty_coach
@pytest.mark.parametrize("name", CHALLENGES)
def test_a_whole_hand_is_missed_by_a_beginner_and_solved_by_good_play(log, name):
    user = User(DrillScreen(context(log), name, count=1))
    assert CHALLENGES[name].brief in text_of(user.said)
    assert "has not begun" in user.say("2c")
    user.say("")
    assert f"Missed: {CHALLENGES[name].title}" in play_out(user, easy)
    user.say("")
    user.say("play")
    assert f"Right: {CHALLENGES[name].title}" in play_out(user, hard)
    assert [attempt.right for attempt in attempts(log, DRILL)] == [False, True]
    assert log.resumable() is None


@pytest.mark.hasty_coach
def test_a_whole_hand_that_took_a_hint_comes_back(log):
    user = User(DrillScreen(context(log), "make-the-contract", count=1))
    user.say("")
    assert "take back the bids" in user.say("undo")
    user.say("hint")
    assert "keeps its place" in user.say("return")
    user.say("")
    assert "with help, so this hand will come back" in play_out(user, hard)
    assert next(puzzles(log)).whole_hand


@pytest.mark.slow
@pytest.mark.parametrize("name", CHALLENGES)
def test_the_coachs_advice_meets_a_challenge(name):
    """If this fails, `make playbook` finds new hands."""
    hand = next(stock(name, 0)).whole_hand.end
    match = hand._replace(table=hand.table._replace(levels=SEATING.levels))
    assert CHALLENGES[name].is_met(played(match, advised)[-1].after.table)


def test_counting_questions_have_the_answers_that_the_cards_give():
    for idea in QUESTIONS:
        for asked in islice(questions(idea, 1), 30):
            view, suit = asked.view, asked.suit
            played = [card for _, card in view.table.plays]
            if idea == "spades-out":
                answer = str(13 - sum(card[1] == "S" for card in (*played, *view.cards)))
            elif idea == "boss-card":
                answer = asked.read(next(r for r in "AKQJT98765432" if r + suit not in played))
            else:
                tricks = [
                    t for t in (*view.table.tricks, view.table.trick) if t and t[0][1][1] == suit
                ]
                void = {s for trick in tricks for s, card in trick if card[1] != suit} - {Seat.S}
                (answer,) = [seat.label for seat in void] or ["Nobody"]
            assert asked.answer == answer in asked.choices


def test_a_counting_puzzle_hides_the_count_and_comes_back_if_missed(log):
    asked = next(puzzles(log, ["spades-out"])).question
    out = spades("drill", "--theme", "spades-out", "--count", 1, typed="cards\nQS\nnone\n").out
    assert ("for you to work out" in out, "Answer 0, 1" in out) == (True, True)
    assert "Missed: Count the spades" in out
    assert next(puzzles(log)).question == asked


@pytest.mark.parametrize("name", ["", "spades-out", "spades-out X {}", "{", "boss-card H {}"])
def test_a_damaged_name_is_no_puzzle(name):
    with pytest.raises(SpadesError):
        Puzzle.named(name)


def test_a_harmless_move_that_misses_the_idea_is_neither_right_nor_missed(log):
    puzzle, harmless = next(
        (puzzle, action)
        for puzzle in stock("leave-partners-trick", 0)
        for action in legal_actions(puzzle.view)
        if puzzle.misses_the_idea(action) and judge(puzzle.view, action).grade == "good"
    )
    user = User(screen := DrillScreen(context(log)))
    screen._set(puzzle, is_repeat=False)
    assert "Try again" in user.look().say(harmless.card)
    assert attempts(log, DRILL) == []
    assert "Right" in user.say(by_the_playbook(puzzle.view).action.card)
