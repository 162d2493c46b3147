import json
import os
import tomllib
from dataclasses import replace

import pytest

from spades_cli.records.hand_files import bundled_hands
from tests.records.test_pbn import DEAL, PBN, PTN
from tests.support import EASY_FLAGS, begin, play_on, refused, spades, spades_process


@pytest.mark.remarks
def test_the_line_mode(snapshot):
    typed = "14\nas\n3\n2c\nundoo\nauto\nlast\nundo\nexplain trumps\nquit\n"
    assert spades("play", "--seed", 4, *EASY_FLAGS, typed=typed).out == snapshot


def test_the_score_of_a_hand_and_the_end_of_a_match(snapshot):
    out = spades("play", "--seed", 4, "--set", "target=30", *EASY_FLAGS, typed="auto\n" * 99).out
    assert out[out.index("Score for hand 1") :] == snapshot


def test_a_refused_move_appends_nothing(log):
    session = play_on(begin(log), 1)
    spades("play", typed="9\nzz\n\nblind\n" + "x" * 5000 + "\n[/x]\n")
    assert log.timeline(1).seq == session.timeline.seq


def test_play_resumes_unless_told_to_start_and_says_which():
    assert "Started new match 1" in spades("play", *EASY_FLAGS).out
    assert "Resumed match 1" in spades("play").out
    assert "Match 1 stays resumable" in spades("play", "--rules", "quick", *EASY_FLAGS).flat
    spades("import", bundled_hands()["set"])
    assert "Resumed match 2" in spades("play").out
    assert "Resumed match 1" in spades("play", "--match", 1).out
    assert "Hand 2." in spades("play", "--match", 3).out


def test_new_keeps_the_rules_and_the_players(log):
    spades("play", "--rules", "jokers", "--set", "target=77", *EASY_FLAGS)
    spades("play", typed="new")
    first, second = (log.timeline(number).start for number in (1, 2))
    assert second == replace(first, seed=second.seed) != first


def test_without_a_seed_matches_differ(log):
    for _ in range(2):
        spades("play", "--new", *EASY_FLAGS)
    assert log.timeline(1).deals != log.timeline(2).deals


def test_no_teach_drops_the_notes():
    assert "contract" not in spades("play", "--no-teach", *EASY_FLAGS, typed="auto").out
    assert "contract" in spades("play", "--teach", *EASY_FLAGS, typed="auto").out


def test_rewind_by_move_number(log):
    play_on(begin(log), 5)
    assert spades("rewind", "--to", 6).code == 0
    assert log.timeline(1).match.table.moves_made == 6


def test_neither_an_import_nor_a_reveal_takes_the_place_of_the_match_in_play(log):
    for seed in (1, 2):
        play_on(begin(log, seed), 2)
    spades("import", bundled_hands()["set"])
    spades("log", 1, "--reveal")
    assert "--match 2" in spades("rewind", "--plain").out
    spades("log", 1, "--reveal")
    assert "Resumed match 2" in spades("play").out


def test_a_match_keeps_its_rules_whatever_happens_to_the_preset(home):
    (home / "presets").mkdir(parents=True)
    (home / "presets" / "gran.toml").write_text('preset = "jokers"\ntarget = 321\n')
    assert "gran rules" in spades("play", "--rules", "Gran", *EASY_FLAGS).out
    spades("config", "rules", "gran")
    (home / "presets" / "gran.toml").unlink()
    assert "to 321" in spades("play").out


@pytest.mark.parametrize("name", ["jokers", "blind-nil", "sudden-loss"])
def test_export_then_import_gives_the_same_back(tmp_path, name):
    assert spades("export", name, "-o", tmp_path / "out.toml").code == 0
    assert spades("import", tmp_path / "out.toml").code == 0
    assert spades("export").out == (tmp_path / "out.toml").read_text("utf-8")
    assert spades("replay", 1, "--json").json == spades("replay", name, "--json").json
    refused(spades("export", "set", "-o", tmp_path / "out.toml"), "--force")


def test_import_is_all_or_nothing_and_each_deal_is_a_match(tmp_path, log):
    (path := tmp_path / "deals.pbn").write_text(PBN + '\n[Deal "N:AK.Q.J.T A.. K.. Q.."]')
    refused(spades("import", path), "deal 3", "52-card")
    assert log.ids() == []
    path.write_text(PBN)
    assert "matches 1 to 2" in spades("import", path).out


@pytest.mark.hasty_coach
def test_a_ptn_file_can_be_replayed_and_reviewed_directly(tmp_path):
    (path := tmp_path / "hand.ptn").write_text(PTN)
    assert spades("replay", path, "--json").json["hands"][0]["tricks"] == {
        "N": 1,
        "E": 0,
        "S": 1,
        "W": 0,
    }
    assert [d["index"] for d in spades("review", path, "--json").json["decisions"]] == [
        1,
        5,
        10,
        12,
    ]


def test_two_friends_can_play_the_same_cards(tmp_path):
    (path := tmp_path / "deals.pbn").write_text(PBN)
    for deal in (DEAL, path):
        out = spades("play", "--deal", deal, *EASY_FLAGS).out
        assert "A♠ 7♠ 6♠ 3♠  Q♥ 8♥ 4♥  K♣ Q♣ 10♣ 8♣ 6♣ 4♣" in out
    assert "Us 0, 0 bags" in spades("play", "--deal", bundled_hands()["tenth-bag"], *EASY_FLAGS).out


def test_users_text_stays_inert_and_survives_export(tmp_path):
    title = "[/x] [bold]'\"; DROP TABLE events; \x1b[2J\x9b\n\\ 🂡 {0}"
    text = bundled_hands()["set"].read_text("utf-8")
    path = tmp_path / "[red]\x1b.toml" if os.name == "posix" else tmp_path / "[red].toml"
    path.write_text(
        text.replace('"One trick short"', json.dumps(title, ensure_ascii=False)), "utf-8"
    )
    spades("import", path)
    for command in ("history", "replay", "log", "export"):
        out = spades(command).out
        assert "[/x] [bold]" in out
        assert not {"\x1b", "\x9b"} & set(out)
    assert tomllib.loads(spades("export").out)["title"] == title
    path.write_text("format = 9")
    assert "\x1b" not in spades("replay", path).err


def test_a_terminal_without_suit_symbols_gets_letters():
    ran = spades_process("replay", "first-hand", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (ran.code, "AS" in ran.out, "?" in ran.out) == (0, True, False)


def test_settings_persist_and_a_bad_one_is_refused_by_name():
    assert spades("config", "Cards", "four color").out == "cards = four-colour\n"
    spades("config", "level", "easy")
    assert "easy opponents, hard partner" in spades("play").out
    refused(spades("config", "pace", "warp"), "pace", "'warp'")
    refused(spades("config", "flet"), "Did you mean felt")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("replay",), "no matches yet"),
        (("replay", "7"), "no match 7"),
        (("replay", "9" * 30), "no match"),
        (("replay", "tenth-bags"), "Did you mean tenth-bag"),
        (("replay", "set", "--hand", "2"), "no hand 2"),
        (("replay", "set", "--rules", "jokers"), "its own rules"),
        (("import", "."), "Cannot read"),
        (("play", "--rules", "joker"), "Did you mean jokers"),
        (("play", "--set", "target"), "KEY=VALUE"),
        (("play", "--set", "nil=lots"), "nil"),
        (("play", "--deal", "N:AK"), "--deal"),
        (("explain", "bgas"), "Did you mean bags"),
    ],
)
def test_refusals(arguments, words):
    refused(spades(*arguments), words)


@pytest.mark.parametrize(
    "arguments",
    [
        ("play", "--level", "god"),
        ("play", "--match", "1", "--new"),
        ("rewind", "sideways"),
        ("arena", "easy", "x"),
    ],
)
def test_bad_usage(arguments):
    assert spades(*arguments).code == 2


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("spades re", "replay"),
        ("spades explain ba", "bag-penalty"),
        ("spades play --rules j", "jokers"),
    ],
)
def test_shell_completion(monkeypatch, words, offered):
    monkeypatch.setenv("_SPADES_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", words)
    monkeypatch.setenv("COMP_CWORD", str(len(words.split()) - 1))
    assert offered in spades().out.split()


def test_quick_commands_import_nothing_heavy():
    ran = spades_process("replay", "set", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "spades_cli.game" in ran.err
    assert [
        name for name in ("textual", "numpy.", "engine.network", "sqlite_utils") if name in ran.err
    ] == []


def test_bare_spades_fits_the_screen_and_leads_with_what_to_do():
    code, out, _ = spades()
    assert (code, len(out.splitlines()) < 23, max(map(len, out.splitlines())) < 80) == (
        0,
        True,
        True,
    )
    assert out.splitlines()[2].split()[:2] == ["spades", "play"]


def test_help_is_a_command_too():
    assert spades("help").out == spades("--help").out
    assert spades("help", "play").out == spades("play", "--help").out
    assert spades("help", "follow", "suit").out == spades("explain", "follow-suit").out


def test_the_help_sets_the_everyday_commands_apart():
    everyday, more = spades("--help").out.split("Everyday commands:")[1].split("More commands:")
    assert {"play", "explain", "host"} <= {
        line.split()[0] for line in everyday.strip().splitlines()
    }
    assert {"log", "bot", "arena"} <= {line.split()[0] for line in more.strip().splitlines()}
