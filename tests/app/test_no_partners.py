"""Solo and three-handed Spades, through the commands and the screens."""

import json
import re
from dataclasses import replace

import pytest

from spades_cli.app.home import HomeScreen
from spades_cli.app.play.screen import PlayScreen
from spades_cli.game.legality import legal_cards
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import Side
from spades_cli.learn.rules_course import solo_course
from spades_cli.paths import presets_path
from spades_cli.players.levels import medium
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.records.notation import spelled
from spades_cli.records.presets import load_rules
from tests.app.user import User, context, text_of
from tests.support import ALONE, begin, play_on, random_hand, refused, spades

KEYS = {"solo": ["N", "E", "S", "W"], "three": ["E", "S", "W"]}
HANDS = {"solo": "AK73.K4.Q952.J86", "three": "AK732.K43.Q9532.J863"}
TEAM_TALK = re.compile(
    r"\b(partner\w*|teams?|your side|we|us|North-South|East-West)\b", re.IGNORECASE
)
each_form = pytest.mark.parametrize("form", ALONE)


def finished(log, form):
    return play_on(begin(log, rules=load_rules(form, ["hand_limit=2"])))


@each_form
@pytest.mark.parametrize("on_page", [False, True])
def test_a_whole_match_is_told_in_its_own_terms(log, form, on_page):
    session = begin(log, rules=load_rules(form, ["target=100", "blind_nil_behind=10"]))
    user = User(PlayScreen.of(context(log)._replace(at_terminal=not on_page), session.id)).wait()
    heard = []
    while not (match := user.screen.session.match).over:
        is_asked = user.screen.session.awaited is not None and not user.screen.news.finished_hand
        heard += [user.say("17 18", "score"), text_of(user.frame.prompt)]
        heard.append(user.say(str(spelled(medium(match.mover))) if is_asked else ""))
        heard += [*user.wait().frame.scene.described.values(), text_of(user.frame.notes)]
    text = " ".join(heard).replace("no partners", "")
    assert "Score for hand 1" in text
    assert not TEAM_TALK.search(text)
    assert "review" in [button.words for button in user.frame.buttons]


@each_form
def test_json_has_a_key_for_each_seat(log, form):
    winner = finished(log, form).match.winner.name
    replay, (listed,) = spades("replay", "--json").json, spades("history", "--json").json["matches"]
    assert winner in KEYS[form] and replay["winner"] == listed["winner"] == winner
    assert list(replay["hands"][0]["score"]) == list(listed["bags"]) == KEYS[form]
    assert list(replay["hands"][0]["tricks"]) == KEYS[form]
    events = [json.loads(line) for line in spades("log", 1, "--json").out.splitlines()]
    assert "NS" not in str(events)
    assert spades("log", "--check").code == 0


@each_form
def test_a_match_is_exported_imported_and_rewound(log, tmp_path, form):
    finished(log, form)
    spades("export", 1, "-o", tmp_path / "match.toml")
    spades("import", tmp_path / "match.toml")
    spades("import", spades("export", 1, "--code").out.strip())
    first, copy, last_hand = (spades("replay", n, "--json").json["hands"] for n in (1, 2, 3))
    assert first == copy
    assert (last_hand[0]["deal"], last_hand[0]["score"]) == (first[-1]["deal"], first[-1]["score"])
    assert "Rewound" in spades("rewind", "hand", "--match", 1).out
    assert not log.timeline(1).match.over


def test_a_deal_for_three_lists_three_hands_clockwise(log):
    deal = "W:AKQJT98765432.AKQJ.. .T98765432.AKQJT987. ..65432.AKQJT9876543"
    spades("play", "--rules", "three", "--deal", deal)
    assert log.timeline(1).match.hands[2][:5] == ("6D", "5D", "4D", "3D", "2D")
    refused(spades("play", "--rules", "three", "--deal", f"N{deal[1:]}"), "E, S or W")


@each_form
def test_statistics_are_kept_apart(log, form):
    finished(log, form)
    stats = spades("stats", "--json").json
    assert (stats["unaided"]["hands"], stats["pending"]) == (0, 0)
    assert stats[form]["unaided"]["matches"] == 1
    assert re.search("Solo|Three-handed", spades("stats").out)


@each_form
def test_there_is_no_partner_to_choose(log, form):
    refused(spades("play", "--rules", form, "--partner", "easy"), "--partner")
    refused(spades("analyse", HANDS[form], "--rules", form, "--partner", "easy"), "--partner")
    refused(spades("analyse", HANDS[form], "--rules", form, "--passed", "AS"), "no partners")
    assert log.count() == 0


@each_form
@pytest.mark.hasty_coach
def test_the_coach_answers_every_word_in_the_forms_own_terms(log, form):
    words = ["hint", "figures", "read", "auto", "hint", "figures", "plan", "read", "auto", "why"]
    out = spades(
        "play", "--rules", form, "--level", "hard", "--seed", 1, typed="\n".join(words)
    ).flat
    for said in ("hard opponents", "The hand counts", "You make", "Own bags", "You need"):
        assert said in out
    assert not TEAM_TALK.search(out.replace("no partners", ""))


@each_form
@pytest.mark.hasty_coach
def test_a_match_is_reviewed_but_not_rated(log, form):
    won = finished(log, form).match.winner == Side.S
    out = spades("review", 1).flat
    assert re.search(rf"You {'won' if won else 'lost'}, -?\d+ to \w+'s -?\d+, in 2 hands", out)
    assert "Accuracy: bidding" in out and not TEAM_TALK.search(out)
    stats = spades("stats", "--json").json
    assert (stats["rating"], stats["techniques"]) == (None, {})


@pytest.mark.hasty_coach
@pytest.mark.parametrize(
    ("form", "bids", "score", "labels"),
    [
        ("solo", "3 2 4", "10:20:-30:40", ["You make", "West makes", "North makes", "East makes"]),
        ("three", "5 6", "10:20:-30", ["You make", "West makes", "East makes"]),
    ],
)
def test_a_typed_hand_is_analysed(form, bids, score, labels):
    asked = "analyse", HANDS[form], "--rules", form, "--bids", bids
    choices = spades(*asked, "--score", score, "--json").json["choices"]
    assert list(choices[0]["odds"]) == labels
    assert "You 10, 0 bags; West 20" in spades(*asked, "--score", score).flat
    wrong = spades(*asked, "--score", "10:20")
    assert wrong.code == 2 and "West's" in wrong.err


def test_the_middle_of_a_hand_for_three_is_analysed():
    """South needs one trick, and gets it by trumping now. The ace is out, to beat it later."""
    asked = "analyse", "3S 4D", "--rules", "three", "--bids", "6 5 5", "--taken", "5 5 5"
    advice = spades(*asked, "--out", "AS AD", "--plays", "AH 2H", "--json").json
    assert [each["move"] for each in advice["choices"]] == ["3S", "4D"]
    assert [each["odds"]["You make"] for each in advice["choices"]] == [1, 0]


@pytest.mark.hasty_coach
def test_a_page_analyses_a_hand_for_three(log):
    user = User(HomeScreen(context(log)._replace(at_terminal=False)))
    user.say("analyse", "with our score 50", "with rules three", "with west score 120")
    assert "0 of 17" in text_of(user.frame.prompt)
    again = User(HomeScreen(context(log)._replace(at_terminal=False)))
    again.say(*user.screen.bookmark())
    assert again.screen.setup.standing.scores == [0, 0, 120]
    assert "The hand counts" in user.say(HANDS["three"], "east", "hint")


def test_choosing_three_players_fits_the_deck_and_ends_the_partnerships(log):
    user = User(HomeScreen(context(log)))
    user.say("setup", "setup players 3", "setup start")
    assert log.timeline(1).start.rules == replace(load_rules("three"), floor=-200)


def test_a_users_own_preset_of_the_same_name_stays_theirs():
    presets_path().mkdir(parents=True)
    (presets_path() / "solo.toml").write_text("target = 77")
    assert load_rules("solo") == RuleSet(target=77)
    assert "Everyone plays for themselves" in spades("explain", "no-partners").flat
    assert "Your own score" in spades("explain", "--course", "solo").out
    assert "Everyone plays for themselves" in spades("replay", "solo").flat


def test_a_match_that_was_saved_with_endless_rules_still_opens(log):
    play_on(begin(log, rules=RuleSet(minimum_team_bid=26, set_score="zero")), 15)
    assert "Resumed match 1" in spades("play").out


@each_form
def test_the_arena_seats_the_first_player_in_each_seat_in_turn(form):
    report = spades("arena", "medium", "medium", "--rules", form, "--deals", 3, "--json").json
    assert (report["hands"], report["net"]["mean"]) == (3 * len(KEYS[form]), pytest.approx(0))
    assert report["points"]["mean"] == pytest.approx(0)
    assert spades("arena", "easy+medium", "easy", "--rules", form).code == 2


@each_form
def test_the_bot_protocol(form):
    view = random_hand(load_rules(form), 2, 20).mover
    request = write_position(view)
    assert list(json.loads(request)["scores"]) == KEYS[form]
    assert spades("bot", "--level", "medium", typed=request).json == {"move": medium(view).card}
    for level in (["--level", "hard"], []):
        assert spades("bot", *level, typed=request).json["move"] in legal_cards(view)


@each_form
def test_a_pad_and_its_standings(form):
    names = ["Ann", "Bo", "Cy", "Di"][: len(KEYS[form])]
    hand = {"solo": "bids 4 nil 3 2\ntook 6 2 3 2", "three": "bids 15 1 nil\ntook 14 3 0"}[form]
    out = spades("pad", *names, "--rules", form, typed=f"{hand}\n").flat
    assert {"solo": "Bo: -98, now -98, 2 bags", "three": "Ann: -150, now -150"}[form] in out
    assert not TEAM_TALK.search(out)
    standings = spades("pad", "--standings", "--json").json
    assert (len(standings[form]), standings["players"]) == (len(names), [])


def test_the_short_course_can_be_finished_and_refuses_wrong_answers(log):
    exercises = solo_course().exercises
    answers = ["31", *(str(spelled(medium(each.match.mover))) for each in exercises[1:])]
    for each, wrong in ((exercises[0], "30"), (exercises[1], "1"), (exercises[4], "4")):
        assert not each.mark(wrong).right
    out = spades("explain", "--course", "solo", typed="\n".join(answers)).flat
    assert out.count("Right.") == 5 and "spades play --rules solo" in out


def test_a_bridge_deal_can_be_imported_as_solo(log, tmp_path):
    deal = "N:J.KJ732.K8764.A2 KT42.AT5.932.975 A763.Q84..KQT864 Q985.96.AQJT5.J3"
    (file := tmp_path / "deal.pbn").write_text(f'[Deal "{deal}"]')
    spades("import", file, "--rules", "solo")
    assert log.timeline(1).match.standing.scores == [0, 0, 0, 0]
    refused(spades("import", file, "--rules", "three"))


def test_the_new_match_screen_survives_any_number_of_players_and_goes_back_to_teams(log):
    user = User(HomeScreen(context(log)))
    user.say("setup", "setup rules three")
    assert "must be 3 or 4" in user.say("setup players 0")
    user.say("setup partners yes", "setup start")
    assert log.timeline(1).start.rules == RuleSet(floor=False)
