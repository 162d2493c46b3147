from spades_cli.game.actions import Resign
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.seats import Side
from spades_cli.records.hand_files import bundled_hands
from spades_cli.records.rule_options import rule_set
from tests.support import SOUTH, act, begin, play_on, spades

SHORT = rule_set({"target": 150})


def test_figures_are_those_of_the_hands_that_were_played(log):
    unaided = [play_on(begin(log, seed, SHORT)) for seed in range(4)]
    rewound = play_on(begin(log, 9, SHORT), 3)
    rewound.rewind(SOUTH, 2)
    play_on(rewound)
    assert spades("import", bundled_hands()["set"]).code == 0
    assert len(log.timeline(6).hand_ends()) == 1
    stats = spades("stats", "--json").json
    for sessions, tally in ((unaided, stats["unaided"]), ([rewound], stats["aided"])):
        tables = [end.table for each in sessions for end in each.timeline.hand_ends()]
        wins = [each.match.winner == PARTNERSHIP.side_of(SOUTH) for each in sessions]
        assert (tally["matches"], tally["won"], tally["hands"]) == (
            len(wins),
            sum(wins),
            len(tables),
        )
        assert tally["by_level"] == {"easy": {"matches": len(wins), "won": sum(wins)}}
        assert tally["contracts_made"] == sum(
            t.need(PARTNERSHIP.side_of(SOUTH)) <= 0 for t in tables
        )
        assert tally["tricks_bid"] == sum(t.bids[SOUTH] for t in tables)
        assert tally["nils_made"] == sum(t.nil_alive(SOUTH) for t in tables)
        assert tally["best_streak"] == max(map(len, "".join(" w"[won] for won in wins).split(" ")))


def test_a_hint_or_an_auto_move_makes_a_match_aided(log):
    for seed, word in enumerate(("auto", "hint")):
        session = play_on(begin(log, seed), 14)
        spades("play", "--match", session.id, typed=word)
    stats = spades("stats", "--json").json
    assert (stats["unaided"]["hands"], stats["aided"]["hands"]) == (0, 2)


def test_a_rewind_takes_no_finished_match_or_hand_out_of_the_statistics(log):
    session = begin(log, 2, rule_set({"floor": -100}))
    session.commit(act(13))
    assert play_on(session).match.winner == Side.EW
    lost = spades("stats", "--json", "--review").json
    assert (lost["unaided"]["matches"], lost["unaided"]["won"], lost["pending"]) == (1, 0, 0)
    assert lost["techniques"]["count-your-tricks"]["points_lost"] > 30

    spades("rewind", "hand")
    assert spades("stats", "--json").json == lost
    again = play_on(type(session)(log, 1), 28)
    again.commit(Resign(PARTNERSHIP.left_of(SOUTH)))
    assert again.match.winner == PARTNERSHIP.side_of(SOUTH)
    after = spades("stats", "--json").json
    assert (after["unaided"], after["aided"]["matches"]) == (lost["unaided"], 0)
    assert after["aided"]["hands"] == 1  # the second, which is new


def test_nor_does_taking_back_a_resignation(log):
    session = begin(log)
    session.commit(Resign(SOUTH))
    session.rewind(SOUTH)
    assert spades("stats", "--json").json["unaided"]["streak"] == -1
