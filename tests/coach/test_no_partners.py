"""With no partners, the coach names the player whom a move is for or against."""

import re

import pytest

from spades_cli.coach.advice import hint
from spades_cli.coach.planning import plan_for
from spades_cli.explain.advice_text import reason_text
from spades_cli.explain.plan_text import plan_lines
from spades_cli.game.dealing import shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Side
from spades_cli.players.levels import PLAYERS, medium
from spades_cli.records.presets import load_rules
from spades_cli.records.typed_ending import TypedEnding, ending_position
from spades_cli.records.typed_hand import read_hand
from spades_cli.records.typed_position import ASKER, HandSetup
from spades_cli.techniques.equal_cards import has_choice
from tests.app.test_no_partners import TEAM_TALK
from tests.support import ALONE


def last_to_play(hand, out, trick, bids, taken, **score):
    """Return South's view of a solo hand. Bids and tricks are West's, North's, East's, South's."""
    setup = HandSetup.at_score(load_rules("solo"), {"score": score}, (None,) * 4)
    told = TypedEnding(read_hand(hand), read_hand(out), bids.split(), taken, "", read_hand(trick))
    return ending_position(setup.dealt_by(ASKER), told)


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_it_takes_a_bag_to_deny_the_leader_their_last_trick(level):
    view = last_to_play("KH 2H", "AD 4D 3D", "5H 3H QH", "3 3 6 1", "2 3 5 1", E=200)
    assert PLAYERS[level](view, 0).card == "KH"
    said = reason_text(view, hint(view).reason)
    assert "East" in said and "set" in said


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_it_leaves_the_bags_to_a_player_who_cannot_be_set(level):
    view = last_to_play("KH 2H", "AH JH 4H", "5H 3H QH", "3 3 4 1", "3 3 4 1")
    assert PLAYERS[level](view, 0).card == "2H"
    view = last_to_play("KH 2H", "AD 4D 3D", "5H 3H QH", "3 3 4 1", "3 3 4 1")
    assert PLAYERS[level](view, 0).card == "2H"


@pytest.mark.parametrize("preset", ALONE)
@pytest.mark.parametrize("leader", [0, 0.9])
def test_no_reason_speaks_of_a_team_and_what_it_says_a_player_needs_is_so(preset, leader):
    rules, checked = load_rules(preset), 0
    standing = Standing.opening(rules)._replace(score=(0, int(leader * rules.target), 40, 90))
    match = step(Match.new(rules, standing), shuffled(rules, 3, 1)).after
    while match.in_play:
        view, table = match.mover, match.table
        if table.moves_made % 5 == 0 and has_choice(view):
            plan = plan_lines(view, plan_for(view)) if table.playing else []
            said = " ".join([reason_text(view, hint(view).reason), *plan])
            assert not TEAM_TALK.search(said) and not re.search(r"[Tt]hey (need|are set)", said)
            for who, tricks in re.findall(
                r"([Yy]ou|North|East|South|West) needs? (\d+) more", said
            ):
                side = view.side if who.lower() == "you" else Side[who[0]]
                assert table.need(side) == int(tricks)
                checked += 1
        match = step(match, medium(view)).after
    assert checked >= 3
