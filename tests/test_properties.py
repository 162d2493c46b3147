"""Random matches under random rules, with random rewinds."""

import random
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades_cli.app.play.session import UNITS
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import commentary
from spades_cli.game.actions import Claim, Decline, Look, Pass, Resign
from spades_cli.game.claims import card_after_claim, refuse_claim
from spades_cli.game.events import HandScored
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_actions, refuse
from spades_cli.game.match import step
from spades_cli.players.levels import PLAYERS, easy
from spades_cli.records.formats.bot_protocol import read_position, write_position
from spades_cli.records.formats.hand_code import read_code, write_code
from spades_cli.records.formats.saved_hand import read_saved, write_saved
from spades_cli.store.history import summaries
from spades_cli.store.log import Log
from tests.strategies import FORMS, rule_sets
from tests.support import SOUTH, begin, random_hand, reshuffled

seeds = st.integers(0, 10**6)


def random_match(rules, seed):
    rng, session = random.Random(seed), begin(Log(Path(":memory:")), seed, rules)
    for _ in range(250):
        match = session.match
        if rng.random() < (0.5 if match.over else 0.01):
            with suppress(SpadesError):
                session.rewind(SOUTH, rng.randint(1, 2), rng.choice(UNITS))
        elif match.in_play and rng.random() < 0.002:
            session.commit(Resign(rng.choice(rules.form.seats)))
        elif match.in_play and not refuse_claim(match.mover):
            session.commit(Claim(seat := match.table.turn))
            end = session.match
            while end.in_play:  # The others try whatever they like to stop it.
                is_claimer = end.table.turn == seat
                move = (
                    card_after_claim(end.mover)
                    if is_claimer
                    else rng.choice(legal_actions(end.mover))
                )
                end = step(end, move).after
            assert end.table.taken[seat] == match.table.taken[seat] + match.table.tricks_left
        elif match.in_play:
            legal = legal_actions(match.mover)
            session.commit(rng.choice(legal[:5] if match.table.bidding else legal))
        elif not match.over:
            session.commit(session.next_command())
    return session


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=30)
@given(data=st.data(), seed=seeds)
def test_matches_keep_their_cards_their_sums_and_their_log(form, data, seed):
    rules = data.draw(rule_sets([form]))
    session = random_match(rules, seed)
    record = session.timeline.record(SOUTH)
    for before, _, events, after in record.steps:
        cards = [*(c for hand in after.hands for c in hand), *(p.card for p in after.table.plays)]
        assert sorted(cards) == sorted(rules.deck.cards)
        assert not after.in_play or legal_actions(after.mover)
        for scored in (event for event in events if isinstance(event, HandScored)):
            for side in rules.form.sides:
                gain = after.standing.score[side] - before.standing.score[side]
                assert gain == sum(line.points for line in scored.lines if line.side == side)
        if after.in_play and not after.table.claimed:
            assert read_position(write_position(after.mover)) == after.mover
    assert session.log.timeline(session.id).record(SOUTH) == record
    (summary,) = summaries(session.log)
    assert (summary.standing, summary.winner is not None) == (record.end.standing, record.end.over)
    again = read_saved(tomllib.loads(write_saved(record)))
    assert again.rules == rules
    for steps in record.hands().values():
        hand = replace(record, standing=steps[0].after.table.standing, steps=steps)
        ends = read_saved(read_code(write_code(hand))).end, hand.end
        assert (
            len({(end.standing, end.hands, end.table.bids, end.table.plays) for end in ends}) == 1
        )
    assert [
        (s.events, s.after.hands) for s in again.steps if not isinstance(s.command, Look | Decline)
    ] == [
        (s.events, s.after.hands) for s in record.steps if not isinstance(s.command, Look | Decline)
    ]


@settings(max_examples=250)
@given(rule_sets(FORMS), seeds, st.integers(0, 8) | st.integers(0, 55))
def test_no_view_or_live_note_depends_on_a_hidden_card(rules, seed, moves):
    match = random_hand(rules, seed, moves)
    move = easy(match.mover)
    taken = step(match, move)
    before, after = reshuffled(match, SOUTH, seed), reshuffled(taken.after, SOUTH, seed + 1)
    assert commentary(taken._replace(before=before, after=after), SOUTH) == commentary(taken, SOUTH)
    if isinstance(move, Pass) and PARTNERSHIP.side_of(move.seat) != PARTNERSHIP.side_of(SOUTH):
        other = step(match, legal_actions(match.mover)[0])
        assert commentary(other, SOUTH) == commentary(taken, SOUTH)
        assert other.after.view(SOUTH)[2:] == taken.after.view(SOUTH)[2:]
    for seat in rules.form.seats:
        assert reshuffled(match, seat, seed).view(seat) == match.view(seat)


@pytest.mark.parametrize(
    "level", ["easy", "medium", "hard", pytest.param("expert", marks=pytest.mark.slow)]
)
@settings(max_examples=40)
@given(data=st.data(), seed=seeds, moves=st.integers(0, 8) | st.integers(0, 55))
def test_every_level_plays_every_rule_set_legally_and_reproducibly(level, data, seed, moves):
    rules = data.draw(rule_sets(FORMS if level in ("easy", "medium") else FORMS[:1]))
    view = random_hand(rules, seed, moves).mover
    move = PLAYERS[level](view, seed)
    assert refuse(view, move) is None
    assert PLAYERS[level](view, seed) == move
