"""The daily deal: its cards, its par, its one try, and the code that is shared."""

import re
from datetime import date, timedelta
from threading import Event

import pytest

from spades_cli.app.daily import day as day_module
from spades_cli.app.daily.comparison import OTHER_COMPUTERS
from spades_cli.app.daily.screen import screen_of_day
from spades_cli.game import daily
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_actions
from spades_cli.game.scoring import Standing
from spades_cli.players import levels
from spades_cli.records.formats.daily_code import read_daily_code
from spades_cli.records.notation import format_deal, spelled
from spades_cli.store import days
from tests.app.user import User, context, text_of
from tests.support import SOUTH, refused, spades

pytestmark = pytest.mark.hasty_coach
DAY = date(2027, 1, 1)
SEED = daily.seed_of(DAY)


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """Today is `DAY`, until this is called with a number of days after it."""

    def move_to(days_later):
        monkeypatch.setattr(days, "today", lambda: DAY + timedelta(days_later))

    move_to(0)
    return move_to


@pytest.fixture(autouse=True)
def quick_computers(request, monkeypatch):
    if not request.node.get_closest_marker("real_par"):
        monkeypatch.setitem(levels.PLAYERS, "hard", levels.easy)


def seated(log, day=DAY):
    return User(screen_of_day(context(log), day)).wait()


def play(you, moves=56, player=levels.easy):
    """Make this many of the user's moves, and return all that was said."""
    said = ""
    for _ in range(moves):
        said += you.say(str(spelled(levels.action_of(player, you.screen.session.match, SEED))))
    return said


def finished(log, player=levels.easy, day=DAY):
    """Play a whole day, and return the lines to paste."""
    you = seated(log, day)
    play(you, player=player)
    you.say("result")
    return "\n".join(you.driver.farewell()).strip()


def test_a_dates_cards_never_change():
    deals = [daily.deal_of(DAY, number) for number in range(1, 5)]
    assert [f"{deal.dealer.name} {format_deal(deal.hands, PARTNERSHIP)}" for deal in deals] == [
        "S N:JT865.JT7.43.A98 74.K98654.JT98.5 A2.A32.AKQ52.KT7 KQ93.Q.76.QJ6432",
        "W N:AQ83.Q97.QJ6.Q85 KT765.863.832.74 J2.KJT5.AT5.JT62 94.A42.K974.AK93",
        "N N:AK976.T9.A.AT854 52.K8732.86532.7 QT84.A64.J94.J62 J3.QJ5.KQT7.KQ93",
        "E N:A973.QT2.8765.76 J8542.J9.AK3.KJ9 Q.A75.QJT.AQT854 KT6.K8643.942.32",
    ]


def test_each_hand_starts_from_zero_and_is_set_beside_par(log):
    said = play(you := seated(log))
    ends = log.timeline(1).hand_ends()
    assert [end.table.standing for end in ends] == [Standing()] * 4
    assert [end.table.dealer for end in ends] == [
        daily.deal_of(DAY, n).dealer for n in (1, 2, 3, 4)
    ]
    for number, par in log.timeline(1).pars.items():
        own = ends[number - 1].standing.score
        gap = own[0] - own[1] - par.points[0] + par.points[1]
        assert f"Hand {number}: {f'{abs(gap)} ' if gap else 'level'}" in said
        assert f"You{own[0]} to {own[1]}Par{par.points[0]} to {par.points[1]}" in said
    assert (len(log.timeline(1).pars), you.answers) == (4, ["result"])
    assert "The day's hands are played" in you.say("3")


@pytest.mark.real_par
@pytest.mark.slow
def test_whoever_plays_as_the_expert_does_scores_par(log):
    said = play(seated(log), 14, levels.expert)
    assert "Hand 1: level with par" in said
    assert "the same moves throughout" in said


def test_the_first_parting_is_named(log):
    you = seated(log)
    par_bid = levels.medium(you.screen.view).tricks
    you.say(str(par_bid + 3))
    assert f"in the bidding: you bid {par_bid + 3}, and the expert bid" in play(you, 13)
    you.say("par 1")
    assert you.frame.title == "Hand 1 · As the expert played it"


def test_par_keeps_nobody_waiting_and_is_not_saved_before_its_hand_is_over(log, monkeypatch):
    go_on, played = Event(), day_module.played_for_par
    monkeypatch.setattr(day_module, "played_for_par", lambda *at: go_on.wait(60) and played(*at))
    you = seated(log)
    while you.screen.session.match.number == 1 or not you.screen.awaits_user:
        if you.screen.awaits_user:
            you.send(str(spelled(levels.easy(you.screen.view))))
        else:
            you.driver.work()
            you.look()
    assert "still playing" in you.send("par 1")
    go_on.set()
    you.screen.day.par(2).result()
    assert "Hand 1: " in text_of(you.wait().said)
    assert list(log.timeline(1).pars) == [1]
    assert "The last is hand 1" in you.say("par 2")


def test_only_the_first_try_counts_and_help_is_marked(log):
    play(you := seated(log), 14)
    assert "a scored hand stands" in you.say("undo")
    refused(spades("rewind", "--to", 3), "a scored hand stands")
    play(you, 1)
    you.say("undo")
    play(you, 28)
    you.say("hint")
    play(you, 14)
    you.say("")
    marks = re.findall(r"(?:par|\d)(\*?)", you.driver.farewell()[2])
    assert [hand.aided for hand in you.screen.day.result().hands] == [False, True, False, True]
    assert marks.count("*") == 2
    assert ("Share it" in spades("daily").out, log.count()) == (True, 1)
    stats = spades("stats", "--json").json["daily"]
    assert (stats["unaided"]["hands"], stats["aided"]["hands"]) == (2, 2)


def test_a_day_is_resumed_past_midnight_and_a_later_one_is_refused(log, calendar):
    play(seated(log), 20)
    refused(spades("daily", "2027-01-02"), "not out yet")
    refused(spades("daily", "2027-02-30"), "not a date")
    calendar(1)
    assert "daily 2027-01-01" in spades("daily").out
    assert "hand 2 of 4" in spades("daily", "2027/1/1").out
    assert "Started new match 3" in spades("play", "--level", "easy", "--partner", "easy").out
    play(seated(log), 36)
    assert spades("stats", "--json").json["daily"]["streak"] == 1


def test_the_streak_counts_days_begun_on_their_date(log, calendar):
    def streaks():
        record = spades("stats", "--json").json["daily"]
        return record["days"], record["streak"], record["best_streak"]

    for later in (0, 1):
        calendar(later)
        finished(log, day=days.today())
    calendar(2)
    assert streaks() == (2, 2, 2)
    calendar(3)
    finished(log, day=DAY + timedelta(2))
    assert streaks() == (3, 0, 2)
    assert "Your streak is 0 days, and your best is 2" in spades("stats").out


@pytest.fixture
def friend(tmp_path):
    from spades_cli.store.log import Log

    return Log(tmp_path / "friend.db")


def test_a_result_names_no_card_and_its_code_holds_every_move(friend):
    pasted = finished(friend, levels.medium)
    assert not re.search(r"[♠♥♦♣]|\b[2-9TJQKA][SHDC]\b", pasted)
    hands = friend.timeline(1).record(SOUTH).hands().values()
    for typed in (pasted, pasted.upper(), f"{pasted[:-30]}\n{pasted[-30:]} beat that"):
        read = read_daily_code(typed).hands
        assert [daily.moves_in(hand.steps) for hand in read] == list(map(daily.moves_in, hands))


def test_a_friends_result_is_shown_only_after_ones_own(log, friend):
    code = finished(friend, levels.medium).splitlines()[-1]
    refused(spades("daily", "--compare", code), "Finish it first")
    assert not log.count()
    play(seated(log), 55)
    refused(spades("daily", "--compare", code), "Finish it first")
    play(seated(log), 1)
    out = spades("daily", "--compare", code, typed="theirs 2\n").flat
    for number, ends in enumerate(
        zip(*(each.timeline(1).hand_ends() for each in (log, friend)), strict=True), 1
    ):
        assert (
            "{} {} to {} {} to {}".format(number, *(n for e in ends for n in e.standing.score))
            in out
        )
    assert "Hand 2 · As your friend played it" in out
    assert OTHER_COMPUTERS not in out
    for place in range(6, len(code), 7):
        typo = code[:place] + ("a" if code[place] != "a" else "b") + code[place + 1 :]
        refused(spades("daily", "--compare", typo), "mistyped")
    refused(spades("daily", "--compare", code[:-5]), "cut short")


def test_computers_that_played_differently_are_told_of(log, friend, monkeypatch):
    def fickle(view, seed=0):
        """Another release's `hard`, which differs only late in a hand."""
        return legal_actions(view)[-1] if view.table.tricks_left == 3 else levels.easy(view)

    with monkeypatch.context() as other_release:
        other_release.setitem(levels.PLAYERS, "hard", fickle)
        code = finished(friend, levels.medium)
    finished(log)
    assert OTHER_COMPUTERS in spades("daily", "--compare", code).flat


def test_a_day_is_a_match_in_the_log(log, tmp_path):
    finished(log)
    (match,) = spades("history", "--json").json["matches"]
    assert (match["day"], match["finished"], match["winner"]) == ("2027-01-01", True, None)
    spades("export", "-o", tmp_path / "day.toml")
    hands = spades("replay", "--json").json["hands"]
    assert spades("replay", tmp_path / "day.toml", "--json").json["hands"] == hands
    (coded,) = spades("replay", spades("export", "--code").out.strip(), "--json").json["hands"]
    assert coded == hands[3] | {"number": 1}
    review = spades("review", "--hand", 2).flat
    assert ("In 1 hand, you scored" in review, "Chance to win" in review) == (True, False)
