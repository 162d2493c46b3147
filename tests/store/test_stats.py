from spades_cli.records.options import rule_set
from tests.support import SOUTH, begin, play_on, spades

SHORT = rule_set({"target": 150})


def test_figures_are_those_of_the_hands_as_finally_played(log):
    unaided = [play_on(begin(log, seed, SHORT)) for seed in range(4)]
    rewound = play_on(begin(log, 9, SHORT))
    rewound.rewind(SOUTH, 2, "hand")
    play_on(rewound)
    spades("import", "replays/set.toml")
    stats = spades("stats", "--json").json
    for sessions, tally in ((unaided, stats["unaided"]), ([rewound], stats["aided"])):
        tables = [end.table for each in sessions for end in each.timeline.hand_ends()]
        wins = [each.match.winner == SOUTH.team for each in sessions]
        assert (tally["matches"], tally["won"], tally["hands"]) == (
            len(wins),
            sum(wins),
            len(tables),
        )
        assert tally["by_level"] == {"easy": {"matches": len(wins), "won": sum(wins)}}
        assert tally["contracts_made"] == sum(t.need(SOUTH.team) <= 0 for t in tables)
        assert tally["tricks_bid"] == sum(t.bids[SOUTH] for t in tables)
        assert tally["nils_made"] == sum(t.nil_alive(SOUTH) for t in tables)
        assert tally["best_streak"] == max(map(len, "".join(" w"[won] for won in wins).split(" ")))


def test_a_hint_or_an_auto_move_makes_a_match_aided(log):
    for word in ("auto", "hint"):
        session = play_on(begin(log), 14)
        spades("play", "--match", session.id, typed=word)
    stats = spades("stats", "--json").json
    assert (stats["unaided"]["hands"], stats["aided"]["hands"]) == (0, 2)
