"""Imported deals beside the user's own matches."""

import pytest

from spades_cli.app.play.session import events_from, new_match
from spades_cli.records.hand_files import read_file
from tests.records.test_pbn import DEAL
from tests.support import EASY_SEATS, begin, play_on, refused, spades


@pytest.fixture
def deals(tmp_path):
    (path := tmp_path / "deals.pbn").write_text(f'[Deal "{DEAL}"]\n\n' * 30)
    return path


def test_an_unknown_deal_is_named_and_the_rest_are_used(tmp_path, log):
    path = tmp_path / "deals.pbn"
    path.write_text(f'[Board "1"]\n[Deal "{DEAL}"]\n\n[Board "2"]\n[Deal "?"]\n')
    for command in (("import",), ("replay", "--hand", 1), ("play", "--deal")):
        assert "Board 2 at line 4 is left out" in spades(*command, path).flat
    refused(spades("replay", path, "--hand", 2), "Board 2", "unknown")
    assert log.ids() == [2, 1]


def test_imports_push_no_match_out_of_history_or_drill(log, deals):
    session = begin(log, 2)
    spades("play", typed="9")
    play_on(type(session)(log, 1), 13)
    spades("import", deals)
    listed = [line.split()[0] for line in spades("history").out.splitlines() if " to " in line]
    assert listed[:6] == ["1", "27", "28", "29", "30", "31"]
    assert "List 25 more" in spades("history").out
    spades("stats", "--review")
    assert "Match 1, hand 1, bid" in spades("drill").out


def test_a_bare_play_resumes_the_imported_deal_that_was_being_played(log, deals):
    begin(log)
    spades("import", deals)
    assert "Resumed match 1:" in spades("play").out
    assert "Go on: `spades play`" in spades("play", "--match", 7, typed="3").out
    spades("import", deals)
    assert "Resumed match 7:" in spades("play").out
    assert "\n    7  " in spades("history").out


def test_the_log_stays_open_to_others_while_an_import_is_prepared(log, deals):
    other = begin(type(log)())

    def matches():
        for record in read_file(deals).deals.values():
            yield events_from(record, new_match(record.rules, EASY_SEATS), "imported")
        play_on(other, 1)

    assert len(log.start(matches())) == 30
    assert log.timeline(other.id).match == other.match
