"""The score pad, through its commands and its screen."""

import csv
import io
import random
import sqlite3
import tomllib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades_cli.app.pad.screen import PadScreen
from spades_cli.app.pad.session import PadSession
from spades_cli.app.play.session import Session, new_match
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match, step
from spades_cli.game.pad import Pad
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level, Person, Seating
from spades_cli.game.seats import Seat
from spades_cli.present.pad import notes_panels
from spades_cli.records.formats.saved_pad import read_pad, write_pad
from spades_cli.records.presets import load_rules
from spades_cli.store.log import Log
from tests.app.user import User, context, text_of
from tests.strategies import FORMS, rule_sets
from tests.support import play_on, refused, spades

NAMES = ("Ann", "Bo", "Cy", "Di")
HAND = ("bids 3 4 2 nil", "took 4 5 3 1")  # 52 to -58, and two bags each
BEHIND = (-100, 100)


def keeper(log, rules=STANDARD, start=Standing(), names=NAMES, on_page=False):
    session = PadSession.begin(log, Pad(rules, names, start), "custom")
    return User(PadScreen(context(log)._replace(at_terminal=not on_page), session))


def pad(*arguments, lines=()):
    return spades("pad", *arguments, typed="".join(f"{line}\n" for line in lines))


def listed():
    return spades("history", "--json").json["matches"]


def panels_of(user):
    return text_of(user.frame.panels)


# Each row: one side's bids and tricks, its bags before, the rules, its score and its bags after.
WORKED = [
    ("4 3", "4 3", 0, "", 70, 0),
    ("4 3", "5 4", 0, "", 72, 2),
    ("4 3", "3 2", 0, "", -70, 0),
    ("nil 4", "0 4", 0, "", 140, 0),
    ("nil 4", "1 3", 0, "", -139, 1),
    ("nil 4", "3 4", 0, "", -57, 3),
    ("nil nil", "0 2", 0, "", 2, 2),
    ("nil 4", "2 3", 9, "", -238, 1),
    ("blind-nil 5", "0 6", 0, "", 251, 1),
    ("blind-nil 5", "1 5", 0, "", -149, 1),
    ("2 3", "3 4", 7, "", 52, 9),
    ("2 3", "3 5", 7, "", -47, 0),
    ("2 3", "3 6", 7, "", -46, 1),
    ("1 1", "7 6", 9, "", -169, 0),
    ("2 2", "3 3", 8, "", -58, 0),
    ("7 7", "7 6", 0, "", -140, 0),
    ("nil 4", "1 3", 0, "failed_nil_tricks=help", -60, 0),
    ("nil 4", "1 3", 0, "failed_nil_tricks=ignored", -140, 0),
    ("4 3", "3 2", 0, "set_score=zero", 0, 0),
    ("4 3", "3 2", 0, "set_score=minus-short", -20, 0),
    ("2 3", "3 6", 7, "bags_carry_over=false", -46, 0),
    ("2 2", "3 3", 4, "quick", -8, 1),
    ("0 4", "1 3", 0, "nil=0", 40, 0),
    ("6 4", "6 5", 0, "ten_for_200=true", 201, 1),
    ("blind7 -", "5 3", 0, "blind_bid=6", 141, 1),
    ("blind7 -", "4 2", 0, "blind_bid=6", -70, 0),
    ("blind10 -", "6 4", 0, "blind_bid=6 ten_for_200=true", 400, 0),
    ("", "5 3", 0, "first_hand_bids_itself=true", 80, 0),
    ("2 3", "3 4", 0, "bag_points=0", 50, 2),
    ("2 3", "3 4", 0, "bag_points=-10 bag_limit=0", 30, 2),
    ("blind6 -", "3 2", 0, "blind_bid=6 blind_set_double=true", -120, 0),
    ("2 3 renege", "4 3", 0, "", -50, 0),
    ("2 3 renege", "5 4", 0, "", 51, 1),
    ("2 3 renege", "6 6", 0, "renege=set", -50, 0),
    ("2 3 renege", "4 3", 0, "set_score=minus-short", -10, 0),
    ("nil 3 renege", "1 6", 0, "", -69, 1),
]


@pytest.mark.parametrize(("bids", "tricks", "bags", "options", "points", "bags_after"), WORKED)
def test_every_worked_score(log, bids, tricks, bags, options, points, bags_after):
    changes = [each for each in options.split() if "=" in each]
    rules = load_rules("standard" if changes or not options else options, changes)
    before = (-62, 100) if bids else (0, 0)
    you = keeper(log, rules, Standing(before, (bags, 0)))
    if bids:
        ann, cy, *renege = bids.split()
        you.say(f"bids {ann} 1 {cy} 1", *(f"{word} cy" for word in renege))
    ann, cy = map(int, tricks.split())
    you.say(f"took {ann} {13 - ann - cy} {cy} 0")
    (match,) = listed()
    assert match["hands"] == 1
    assert (match["score"]["NS"] - before[0], match["bags"]["NS"]) == (points, bags_after)


@pytest.mark.parametrize(
    ("preset", "bids", "tricks", "bags", "points", "bags_after"),
    [
        ("solo", "4 3 3 3", "6 3 2 2", 9, -58, 1),
        ("solo", "nil 3 3 3", "2 4 4 3", 0, -98, 2),
        ("three", "15 1 1", "14 2 1", 0, -150, 0),
    ],
)
def test_every_worked_score_with_no_partner(log, preset, bids, tricks, bags, points, bags_after):
    rules = load_rules(preset)
    blank = Pad.new(rules, NAMES[: rules.players])
    blank = replace(blank, start=blank.start._replace(bags=(bags, 0, 0, 0)))
    User(PadScreen(context(log), PadSession.begin(log, blank, preset))).say(bids, tricks)
    (match,), first = listed(), rules.form.seats[0].name
    assert (match["score"][first], match["bags"][first]) == (points, bags_after)


def typed_for(end, rng):
    """A finished hand's bids and tricks, typed in one of the ways that the pad takes."""
    table = end.table
    bids = {
        seat: "-" if bid is None else f"blind {bid}" if seat in table.blind else str(bid)
        for seat in table.form.seats
        for bid in [table.bids[seat]]
    }
    lines = [] if table.bids_itself else [f"bids {' '.join(bids.values())}"]
    if lines and "-" not in bids.values() and rng.random() < 0.5:
        lines = [bids[seat] for seat in table.bid_order]
    took = [table.taken_by(side) for side in table.form.sides]
    if any(map(table.on_nil, Seat)) or rng.random() < 0.5:
        took = [table.taken[seat] for seat in table.form.seats]
    return [*lines, f"took {' '.join(map(str, took))}"]


@settings(max_examples=90)
@given(rule_sets(FORMS), st.integers(0, 10**6))
def test_a_pad_scores_any_played_match_as_the_match_did(rules, seed):
    rng, match, log = random.Random(seed), Match.new(rules), Log(Path(":memory:"))
    blank = replace(
        Pad.new(rules, NAMES[: len(rules.form.seats)]), first_dealer=match.next_deal(seed).dealer
    )
    you = User(PadScreen(context(log), session := PadSession.begin(log, blank, "custom")))
    while not match.over and match.number < 6:
        match = step(match, match.next_deal(seed)).after
        while match.in_play:
            legal = legal_actions(match.mover)
            match = step(match, rng.choice(legal[:5] if match.table.bidding else legal)).after
        you.say(*typed_for(match, rng))
        assert (session.pad.standing, session.pad.winner) == (match.standing, match.winner)
    assert log.pad_timeline(session.id).pad == session.pad
    assert read_pad(tomllib.loads(write_pad(session.pad))) == session.pad


@pytest.mark.parametrize(
    ("rules", "lines", "cause"),
    [
        ("standard", ["bids 3 4 2 3", "took 4 5 3 2"], "add up to 14"),
        ("standard", ["bids 3 4 2 3", "took 4 5 3"], "3 figures"),
        ("standard", ["bids 3 4 2 3", "took 15 -2"], "fewer than no"),
        ("standard", ["bids 3 4 2 3", "took blind 7 6"], "Only a bid"),
        ("standard", ["bids 3 4 2 nil", "took 7 6"], "Bo and Di have a nil"),
        ("standard", ["took 4 5 3 1"], "no bids yet"),
        ("standard", ["bids 3 4 14 2"], "Cy: A hand has 13 tricks"),
        ("standard", ["bids 3 4 2 3 1"], "5 figures"),
        ("standard", ["bids 5 4 nil"], "not clear whose"),
        ("standard", ["bids nil 4"], "a bid for each partner"),
        ("standard", ["bids - 4 - 3"], "Ann and Cy have no bid"),
        ("standard", ["bids 3 4 2 x"], "'x' is not a number"),
        ("standard", ["bids blind nil 4 2 3"], "trails by 100"),
        ("standard", ["bids blind 7 4 3"], "no blind contract"),
        ("jokers", ["bids 1 4 2 3"], "at least 4"),
        ("jokers", ["bids 3 7"], "at least 4"),
        ("jokers", ["bids nil 4 5 3"], "no nil"),
        ("kitchen", ["bids 4 4 4 4"], "bids itself"),
        ("suicide", ["bids 4 4 4 nil"], "must bid nil"),
        ("suicide", ["bids 5 5"], "a bid for each partner"),
        ("mirror", ["bids 3 3 3 3"], "show 12 spades"),
        ("whiz", ["bids 7 7 nil 1"], "show 15 spades"),
        ("standard", ["bids 3 4 2 3", "renege Zed"], "Which player"),
        ("standard", ["adjust Bo"], "points to add"),
        ("standard", ["adjust Bo 999999999"], "at most"),
        ("standard", ["fix 1"], "No hand has been scored"),
        ("standard", [*HAND, "fix 2"], "The last is hand 1"),
        ("standard", ["undo"], "no entry"),
    ],
)
def test_a_bad_entry_gets_one_message_and_appends_nothing(log, rules, lines, cause):
    you = keeper(log, load_rules(rules))
    you.say(*lines[:-1])
    written = log.last_row()
    assert cause in you.say(lines[-1])
    assert (len(you.said), log.last_row()) == (1, written)


@pytest.mark.parametrize(
    ("bids", "took"),
    [
        ("BIDS 3, 4, 2, Nil", "took 4/5/3/1"),
        ("3 4 2 0", "4 5 3 1"),
        ("bid three four two nil", "tricks 7 5 1"),
        ("bids 5 4 – nil", "took - 5 7 1."),
    ],
)
def test_the_ways_that_people_type_a_hand_give_the_same_score(log, bids, took):
    keeper(log).say(bids, took)
    assert listed()[0]["score"] == {"NS": 52, "EW": -58}


def test_figures_are_asked_for_in_turn_and_the_last_tricks_fill_themselves_in(log):
    you = keeper(log, on_page=True)
    assert "Di deals" in panels_of(you)
    you.say("3", "4", "9", "undo", "2", "nil", "4", "5")
    assert "with 4 tricks left" in you.say("5")
    you.say("3")
    assert listed()[0]["score"] == {"NS": 52, "EW": -58}
    assert ("Ann deals" in panels_of(you), you.prompt) == (True, "What did Bo bid?")
    you.say("by side", "6", "7", "7")
    assert listed()[0]["score"] == {"NS": 122, "EW": 2}


def test_a_penalty_keeps_the_figures_that_were_half_entered(log):
    user = keeper(log)
    user.say(*HAND, "4", "3")
    assert "Bo reneged in hand 2" in user.say("renege Bo")
    user.say("2", "1", "4", "adjust Cy 10", "4", "4")
    assert user.screen.pad.hand(2)[:3] == ((1, 4, 3, 2), frozenset(), (4, 4, 4, 1))


def test_a_page_offers_blind_nil_to_a_player_who_trails(log):
    user = keeper(log, start=Standing(BEHIND), on_page=True)
    (field,) = (f for p in user.frame.panels for b in p.blocks for f in getattr(b, "fields", ()))
    user.say(f"{field.words} {field.choices[0]}", "3", "3", "3")
    assert user.screen.pad.hand(1).blind == {Seat.N}


def test_a_figure_tapped_twice_counts_once(log):
    you = keeper(log, on_page=True)
    for _ in range(2):
        you.driver.handle("3", you.frame.stamp)
    assert you.look().prompt == "What did Bo bid?"


def test_a_blind_contract_is_offered_only_to_a_side_that_trails(log):
    you = keeper(log, load_rules("kitchen"), Standing(BEHIND), on_page=True)
    assert "Ann and Cy may bid a blind contract of 6 or more" in panels_of(you)
    you.say("blind 7")
    assert (you.prompt, "Or blind" in panels_of(you)) == ("What did Bo bid?", False)
    you.say("3", "2", "5", "3", "3")
    assert listed()[0]["score"] == {"NS": 41, "EW": 150}


def test_any_hand_can_be_corrected_and_the_old_entry_is_kept(log):
    you = keeper(log)
    you.say(*HAND, "bids 3 blind nil 3 4", "took 4 0 4 5", "bids 3 3 3 3")
    you.say("fix 1", "bids 3 4 2 1", "keep")
    # The blind nil stands, though by the corrected score it would not have been on offer.
    assert listed()[0]["score"] == {"NS": 52 + 62, "EW": 51 + 241}
    assert "The old entry was: Bids: Ann 3, Bo 4, Cy 2, Di nil" in you.say("hand 1")
    assert you.prompt.startswith("What did Ann take?")
    you.say("fix 2", "took 3 0 4 6")
    assert listed()[0]["score"] == {"NS": 52 + 61, "EW": 51 + 242}
    assert read_pad(tomllib.loads(spades("export").out)) == you.screen.pad
    you.say("undo", "undo")
    assert listed()[0]["score"] == {"NS": 52 + 62, "EW": -58 + 241}


def test_a_correction_can_end_the_match_earlier_and_loses_no_hand(log):
    you = keeper(log, start=Standing((450, 0)))
    you.say("bids 2 3 2 3", "took 6 7", "bids 4 3 4 3", "took 5 8", "fix 1", "bids 5 6", "keep")
    assert "Ann and Cy reached 500 and win the match, 501 to 61" in panels_of(you)
    assert "1 later hand" in panels_of(you)
    assert "match is over" in you.say("bids 3 3 3 3")
    you.say("undo")
    assert (listed()[0]["hands"], listed()[0]["winner"]) == (2, None)


def test_a_renege_or_an_adjustment_can_follow_its_hand_and_be_struck_out(log):
    you = keeper(log)
    assert "Ann reneged in hand 1" in you.say(*HAND, "renege ann")
    you.say("adjust D −50", "adjust bo +10")
    assert listed()[0]["score"] == {"NS": -50, "EW": -98}
    you.say("fix 1", "pardon")
    assert listed()[0]["score"] == {"NS": 52, "EW": -58}


@pytest.mark.parametrize(
    ("rules", "start", "said"),
    [
        ({}, Standing(bags=(8, 6)), ["Ann and Cy have 8 bags: 2 more will cost 100."]),
        ({"bag_limit": 0}, Standing(bags=(8, 6)), []),
        ({}, Standing((0, 99)), []),
        ({}, Standing((0, 100)), ["Ann and Cy may bid blind nil."]),
        (
            {},
            Standing((437, 360)),
            [
                "Ann and Cy need 63 to reach 500: a contract of 7.",
                "Bo and Di need 140 to reach 500.",
            ],
        ),
        ({}, Standing((-60, -150)), ["Bo and Di are 50 above -200, where the match is lost."]),
        (
            {"hand_limit": 3},
            Standing((50, 20), played=2),
            ["This is the last hand. Bo and Di must gain 31 on the leaders to win."],
        ),
    ],
)
def test_what_the_pad_warns_of(log, rules, start, said):
    notes = notes_panels(keeper(log, replace(STANDARD, **rules), start).screen.pad)
    sentences = [block.prose for each in notes for block in each.blocks]
    assert [text_of([s for s in each if not s.words]).strip(" ,") for each in sentences] == said


def test_each_score_line_opens_its_rules_page(log):
    you = keeper(log)
    you.say(*HAND)
    links = {words for words in map(str, you.frame.panels) if "explain nil-failed" in words}
    assert links
    assert "A nil busted" in you.say("explain nil-failed")


def test_a_name_is_only_ever_text(log):
    you = keeper(log, names=("`undo`", "K♥", "[red]", "Di"), on_page=True)
    you.say("bids 14 1 1 1")
    shown = [*you.said[0].blocks[0].prose, *you.frame.prompt]
    assert {(s.roles, s.words) for s in shown if "undo" in s.text} == {((), "")}


def test_a_pad_resumes_rewinds_replays_and_is_archived_like_any_match():
    assert "Hand 2 · Ann deals" in pad(*NAMES, "--rules", "quick", lines=HAND).out
    assert "Hand 3 · Bo deals" in pad(lines=["bids 6 7", "took 6 7"]).out
    assert (listed()[0]["preset"], listed()[0]["players"]["E"]) == ("quick", "Bo")
    assert "Took back 2 entries" in spades("rewind", "hand").out
    assert "Hand 2" not in spades("replay").out
    assert "Ann and Cy: +60, now 112" in spades("replay", "--line", 1).out
    assert "Entry 2 of 2" in spades("replay", "--step", typed="next\n").out
    assert "pad_entered" in spades("log").out
    assert "Checked 1 match" in spades("log", "--check").out
    assert "Hand 2 · Ann deals" in spades("play", "--match", 1).out
    refused(spades("review", 1), "score pad")
    refused(spades("export", "--code"), "score pad")
    spades("archive", 1)
    assert (listed(), "Who is playing" in pad().out) == ([], True)


def test_a_pad_never_counts_in_the_users_own_results(careless):
    before = spades("stats", "--json").json
    pad(*NAMES, "--set", "target=50", lines=HAND)
    assert spades("stats", "--json").json == before
    assert "Resumed match 1" in spades("play").out


def test_names_are_asked_for_and_offered_again():
    out = pad("--set", "target=50", lines=["Ann Bo", "Mary Ann, Bo, Cy, DI", *HAND]).out
    assert "That is 2 names" in out
    assert "Mary Ann and Cy reached 50 and win" in out
    assert "to 50" in pad(lines=[""]).out
    assert [match["players"]["W"] for match in listed()] == ["DI", "DI"]
    refused(pad("Ann", "ann ", "Cy", "Di"), "same name")


def test_two_keepers_do_not_write_over_each_other(log):
    you = keeper(log)
    pad(lines=HAND)
    assert "another terminal" in you.send("bids 1 1 1 1")
    assert "Hand 2" in panels_of(you)


def test_a_damaged_pad_is_named_and_hides_no_other(log):
    for _ in range(2):
        pad(*NAMES, lines=HAND)
    with closing(sqlite3.connect(log.path)) as db:
        db.executescript(
            """DROP TRIGGER events_update;
               UPDATE events SET data = replace(data, '4,5', '5,4') WHERE match = 2;"""
        )
    standings = pad("--standings", "--json").json
    assert "Match 2 is damaged" in standings["damaged"][0]
    assert (standings["players"][0]["hands"], len(listed())) == (1, 1)


FILE = """format = 1
players = { N = "A", E = "B", S = "C", W = "D" }
score = { NS = 337, EW = 120 }
bags = { NS = 8, EW = 0 }
[[hands]]
dealer = "W"
bids = [3, 4, 2, "nil"]
took = { N = 4, E = 5, S = 3, W = 1 }
"""


def test_a_pad_is_imported_and_exported(tmp_path):
    (file := tmp_path / "pad.toml").write_text(FILE)
    assert "Imported match 1" in spades("import", file).out
    assert (listed()[0]["score"], listed()[0]["bags"]) == (
        {"NS": 289, "EW": 62},
        {"NS": 0, "EW": 2},
    )
    pad(lines=["bids 7 3 - blind nil", "renege b", "took 9 4 0", "adjust a 5", "bids 3 3 3 3"])
    spades("export", "-o", file, "--force")
    spades("import", file)
    assert spades("export", 2).out == spades("export", 1).out
    assert spades("replay", file, "--json").json == spades("replay", 1, "--json").json
    assert read_pad(tomllib.loads(spades("export", "--hand", 2).out)).standing.score == (366, 232)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("W = 1", "W = 2", "hand 1: Those tricks add up to 14"),
        ("[3, 4, 2,", '["blind nil", 4, 2,', "hand 1: North: Blind nil is only"),
        (', "nil"]', "]", "3 bids, not 4"),
        ("N = 4,", "NS = 7,", "NS, and one of its players"),
        ('E = "B"', 'E = "a"', "same name"),
        ("took = {", 'deal = "x"\ntook = {', "Unknown key 'deal'"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, log, old, new, cause):
    (file := tmp_path / "pad.toml").write_text(FILE.replace(old, new))
    refused(spades("import", file), cause)
    assert not log.count()


def totals(kind):
    return {" & ".join(row.pop("names")): row for row in pad("--standings", "--json").json[kind]}


def test_standings_join_a_name_in_any_case_or_spacing_and_count_a_copy_once(tmp_path):
    pad("Mary Ann", "Bo", "Cy", "Di", "--set", "target=50", lines=HAND)
    pad(
        "cy", "DI", "maryann", "Ed", "--set", "target=50", lines=["bids 7 nil 7 6", "took 0 0 0 13"]
    )
    spades("export", 1, "-o", tmp_path / "copy.toml")
    spades("import", tmp_path / "copy.toml")
    players, partnerships = totals("players"), totals("partnerships")
    assert players["Di"] == {
        **{"matches": 2, "won": 1, "hands": 2, "contracts": 2, "contracts_made": 2},
        **{"nils": 2, "nils_made": 1, "bags": 9},
    }
    assert (players["Bo"]["nils"], partnerships["Bo & Di"]["nils"]) == (0, 1)
    assert list(partnerships) == ["Di & Ed", "Cy & Mary Ann", "Bo & Di"]
    assert partnerships["Cy & Mary Ann"]["contracts_made"] == 1
    pad("--match", 1, lines=["fix 1", "keep", "took 5 4 3 1"])
    assert (totals("players")["Bo"]["hands"], totals("players")["Bo"]["bags"]) == (1, 1)


def test_standings_cover_hosted_matches_under_each_persons_corrected_name(log):
    seating = Seating((Person("Annn"), Level.EASY, Person("Bo"), Level.EASY), Seat.S)
    start = replace(new_match(replace(STANDARD, hand_limit=2), seating, 4), hosted=True)
    session = Session.begin(log, [start])
    session.hosting = True
    play_on(session, 28)
    for name in ("Ann", "", "Cy"):  # A correction, and then the seat goes to someone else.
        session.rename(Seat.N, name)
    play_on(session)
    played = {name: (row["hands"], row["matches"]) for name, row in totals("players").items()}
    assert played == {"Ann": (1, 0), "Bo": (2, 1), "Cy": (1, 1)}


def test_names_stay_text_in_a_spreadsheet():
    pad("=1+1", "007", "May 5", 'Zoë "Z"', lines=HAND)
    out = pad("--standings", "--csv").out
    rows = list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff"))))
    assert {row["player"] for row in rows[:4]} == {"'=1+1", "'007", "'May 5", 'Zoë "Z"'}
    assert out.startswith("\ufeff")
