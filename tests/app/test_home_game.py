"""Passing, blind contracts, claims and resigning, as a person meets them in the line mode."""

import json
import tomllib
from dataclasses import replace
from itertools import count

import pytest

from spades_cli.app.play.session import Session, events_from, new_match
from spades_cli.coach.advice import hint, judge
from spades_cli.game.actions import Bid, Claim, Pass
from spades_cli.game.cards import show
from spades_cli.game.claims import claim_costs_nothing, refuse_claim
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level, Seating
from spades_cli.game.seats import Seat, Side
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.records.hand_files import bundled_hands, read_file
from spades_cli.records.presets import load_rules
from spades_cli.records.record import Record
from tests.cli.test_hidden import mentioned
from tests.records.test_pbn import PTN
from tests.support import (
    EASY_FLAGS,
    EASY_SEATS,
    SOUTH,
    begin,
    play_on,
    refused,
    spades,
    wait_for_turn,
)


def before(log, name, kind):
    """A match that stands just before the first such command of a bundled hand."""
    record = read_file(bundled_hands()[name]).deals[1]
    place = [type(step.command) for step in record.steps].index(kind)
    so_far = replace(record, steps=record.steps[:place])
    return Session.begin(log, events_from(so_far, new_match(record.rules, EASY_SEATS), "chosen"))


@pytest.mark.parametrize("typed", ["AS QD", "q♦, a♠", "pass the ace of spades and qd"])
def test_cards_to_pass_as_people_type_them(log, typed):
    record = Record.new(RuleSet(nil_pass=2))
    record.add(step.command for step in read_file(bundled_hands()["exchange"]).deals[1].steps[:5])
    Session.begin(log, events_from(record, new_match(record.rules, EASY_SEATS), "chosen"))
    out = spades("play", typed=f"{typed}\ncards").flat
    assert "You passed A♠ Q♦ to North. [Passing cards] North passed" in out
    assert "North has A♠ and Q♦." in out


def test_a_bad_pass_appends_nothing_and_a_good_one_can_be_rewound(log):
    session = before(log, "exchange", Pass)
    out = spades("play", typed="AS 9S\nKS\nzz\n4").flat
    assert "1 card, not 2" in out and "do not hold K♠" in out
    assert log.timeline(1).seq == session.timeline.seq
    spades("play", typed="9S\nundo")
    assert log.timeline(1).match == session.match


def test_the_coach_passes_the_ace_of_spades_and_faults_keeping_it(log):
    view = before(log, "exchange", Pass).match.mover
    assert hint(view).reason[:2] == (Pass(SOUTH, ("AS",)), "pass-your-danger")
    assert judge(view, Pass(SOUTH, ("2D",))).grade == "blunder"


def their_exchange(log):
    """East is on nil, and both passes are made."""
    session = Session.begin(log, [replace(new_match(RuleSet(nil_pass=3), EASY_SEATS), seed=5)])
    session.commit(session.next_command())
    while (table := session.match.table).bidding:
        session.commit(Bid(table.turn, 0 if table.turn == Seat.E else 3))
    return wait_for_turn(session)


@pytest.mark.parametrize(
    "command",
    ["log", "log --json", "replay", "replay --json", "replay --step", "play", "play --no-teach"],
)
def test_the_other_sides_passes_stay_hidden_until_the_hand_is_over(log, command):
    session = their_exchange(log)
    played = {play.card for play in session.match.table.plays}
    passed = set(session.match.passes[Seat.E] + session.match.passes[Seat.W]) - played
    assert mentioned(passed, spades(*command.split(), typed="5\n6\nwhy east pass")) == []
    shown = " ".join(map(show, session.match.passes[Seat.E]))
    play_on(Session(log, 1), 13)
    assert f"East passed {shown} to West" in spades("replay").flat


@pytest.mark.parametrize("command", ["log", "replay --line 1", "replay --line 1 --json"])
def test_what_partner_passed_on_an_abandoned_line_is_hidden_again(log, command):
    session = before(log, "exchange", Pass)
    session.commit(Pass(SOUTH, ("AS",)))
    (received,) = wait_for_turn(session).match.passes[Seat.N]
    play_on(session, 12).rewind(SOUTH, 1, "hand")
    assert mentioned([received], spades(*command.split())) == []


def test_a_blind_contract_is_left_to_the_person_and_offered_only_once(log):
    seating = Seating.alone(Level.HARD, Level.HARD)
    begin(log, 1, load_rules("kitchen"), Standing((340, 490), played=5), seating)
    out = spades("play", typed="hand\n5\nblind 8").flat
    assert "Your hand: face down" in out and "from 6 to 13" in out
    assert log.timeline(1).match.table.bids[::2] == (None, 8)
    out = spades("play", typed="rewind hand").flat
    assert "A blind contract" not in out and "may not bid blind" in out
    assert not log.timeline(1).match.table.blind


@pytest.mark.hasty_coach
def test_a_claim_is_played_out_ungraded_and_unaided_and_can_be_rewound(log):
    session = before(log, "claim", Claim)
    out = spades("play", typed="claim").flat
    assert "The rest are yours. (claim)" in out and "Score for hand 1" in out
    assert log.timeline(1).hand_ends()[0].table.taken[SOUTH] == session.match.table.taken[SOUTH] + 4
    assert not log.timeline(1).helped
    assert max(each["index"] for each in spades("review", "--json").json["decisions"]) < 40
    assert tomllib.loads(spades("export").out)["hands"][0]["claim"] == 10
    spades("play", typed="undo")
    assert log.timeline(1).match == session.match


def test_a_setting_claims_but_not_straight_after_a_rewind(log):
    session = before(log, "claim", Claim)
    spades("config", "auto_claim", "on")
    assert "You claimed the last 4 tricks" in spades("play", typed="undo").flat
    assert log.timeline(1).match == session.match


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_claim_that_may_not_score_best_is_asked_about_first(log, answer):
    for seed in count():
        session = play_on(begin(log, seed), 12)
        if not (refuse_claim(session.match.mover) or claim_costs_nothing(session.match.mover)):
            break
    out = spades("play", typed=f"claim\nmaybe\n{answer}").flat
    assert "Claim anyway? (no, yes)" in out and "Answer `yes` or `no`" in out
    claims = [n for n in log.timeline(session.id).steps.live if isinstance(n.item.command, Claim)]
    assert len(claims) == (answer == "yes")


def test_a_false_claim_is_refused_and_appends_nothing(log):
    session = play_on(begin(log, 4), 1)
    while session.match.table.trick:
        play_on(session, 1)
    assert "not surely yours" in spades("play", typed="claim").flat
    assert log.timeline(1).seq == session.timeline.seq


def test_resigning_asks_first_counts_as_a_loss_and_can_be_rewound(log):
    session = play_on(begin(log, 4), 3)
    spades("play", typed="resign\nqs\nno")
    assert log.timeline(1).seq == session.timeline.seq
    assert "You lost" in spades("play", typed="resign\nyes").flat
    assert (log.timeline(1).match.winner, spades("stats", "--json").json["unaided"]["matches"]) == (
        Side.EW,
        1,
    )
    assert spades("rewind").code == 0
    assert log.timeline(1).match == session.match


def test_rules_are_chosen_and_saved_without_a_file(log):
    words = (
        "rules kitchen",
        "opponents easy",
        "target 300",
        "Boston wins no",
        "save Gran's",
        "start",
    )
    spades("play", *EASY_FLAGS, typed="".join(f"setup {each}\n" for each in words))
    start = log.timeline(2).start
    assert (start.rules, start.preset) == (
        load_rules("kitchen", ["target=300", "boston_wins=false"]),
        "gran's",
    )
    assert load_rules("gran's") == start.rules


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("blind_bid 6\nsetup bidding mirror\nsetup start", "cannot go with blind_bid"),
        ("nil pass 5", "must be from 0 to 4"),
        ("save kitchen", "already a preset"),
        ("save jokers", "taken by the program"),
        ("save ../x", "letters, digits and hyphens"),
        ("save mine\nsetup save mine", "Save again to replace it"),
        ("taget 3", "Did you mean target?"),
        ("target lots", "must be a whole number"),
    ],
)
def test_a_bad_choice_starts_nothing(log, typed, words):
    assert words in spades("play", *EASY_FLAGS, typed=f"setup {typed}").flat
    assert log.ids() == [1]


def test_a_users_own_kitchen_wins_but_not_their_own_jokers(home):
    (home / "presets").mkdir(parents=True)
    for name in ("kitchen", "jokers"):
        (home / "presets" / f"{name}.toml").write_text("target = 77")
    assert (load_rules("kitchen"), load_rules("jokers").target) == (RuleSet(target=77), 500)
    assert "Blind, so doubled" in spades("replay", "blind-six").out


@pytest.mark.parametrize("name", ["exchange", "blind-six", "bids-itself", "claim", "resigned"])
def test_export_then_import_gives_the_same_back(name):
    spades("import", bundled_hands()[name])
    assert spades("export").out == spades("export", name).out
    assert spades("replay", "--json").json == spades("replay", name, "--json").json


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("exchange", 'N = "3H"', 'N = "4H"', "North passes: You do not hold 4♥"),
        ("exchange", "passes =", "# passes =", "First pass 1 card"),
        ("blind-six", "{ S = 6 }", "{ S = 6, N = 7 }", "names a blind contract"),
        ("blind-six", "{ S = 6 }", "{ E = 6 }", "trails by 100"),
        ("bids-itself", "bids = []", "bids = [3]", "bids itself"),
        ("claim", "claim = 10", "claim = 2", "not surely yours"),
    ],
)
def test_a_faulty_file_is_refused_by_name(tmp_path, name, old, new, words):
    text = bundled_hands()[name].read_text("utf-8")
    (path := tmp_path / "hand.toml").write_text(text.replace(old, new), "utf-8")
    refused(spades("import", path), words)


def test_the_protocol_asks_for_a_pass_and_a_blind_contract(log):
    passing = write_position(before(log, "exchange", Pass).match.mover)
    offer = write_position(begin(log, 1, RuleSet(blind_bid=6), Standing((0, 100))).match.mover)
    assert [json.loads(passing)[key] for key in ("ask", "count")] == ["pass", 1]
    assert [json.loads(offer)[key] for key in ("ask", "hand")] == ["blind-bid", []]
    replies = spades("bot", "--level", "medium", typed=f"{passing}\n{offer}\n").out
    assert replies == '{"move": ["AS"]}\n{"move": 6}\n'


def test_a_run_of_sets_is_always_in_sight(log):
    begin(log, 1, RuleSet(sets_to_lose=2), Standing((20, 50), sets=(1, 0)))
    assert "Us 20, 0 bags, set 1 of 2 running; Them 50, 0 bags Bids" in spades("play").flat


def test_an_exported_hand_that_has_bids_is_not_taken_for_a_first_hand(tmp_path):
    (path := tmp_path / "hand.ptn").write_text(PTN)
    assert "bid" in spades("replay", path, "--set", "first_hand_bids_itself=true").out
