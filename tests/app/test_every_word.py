"""Nothing typed crashes: every word, in every activity, at every kind of position."""

import io
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from rich.console import Console

from spades_cli.app.analysing import Analysing
from spades_cli.app.drilling import Drilling
from spades_cli.app.driver import Driver
from spades_cli.app.learning import Learning
from spades_cli.app.playing import EXITS, Playing
from spades_cli.app.replaying import Replaying
from spades_cli.app.reviewing import Reviewing
from spades_cli.app.source import Source
from spades_cli.app.trying import Trying
from spades_cli.app.words import Word
from spades_cli.coach import advice
from spades_cli.coach.themes import THEMES
from spades_cli.frontends.plain.output import show
from spades_cli.frontends.plain.position import position
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Level, Seating
from spades_cli.game.seats import Seat
from spades_cli.records.notation import spelled
from spades_cli.records.question import Setting
from spades_cli.store.log import Log
from tests.strategies import rule_sets
from tests.support import EASY, SOUTH, begin, play_on

TYPED = sorted(
    {each for word in Word for each in (*word.spellings[:1], *word.usage.split(", "))}
    | {
        "",
        "q",
        "hearts",
        "yes",
        "setup start",
        "setup rules kitchen",
        "why my pass",
        "no",
        "13",
        "56",
        "²",
        "line 0",
        "lesson 12",
        "back trick",
        "rewind trick",
        "rewind 2 hands",
    }
)
# Before the user's bid, their first card, their last two, and after the hand.
MOVES = [0, 1, 12, 13, 14]
weighed_hastily = cache(advice.weighed)


@pytest.fixture(autouse=True)
def hasty_coach(monkeypatch, tmp_path, shared_searches):
    monkeypatch.chdir(tmp_path)  # where `save` writes
    for name, layouts in (("FIRST_LOOK", 2), ("SECOND_LOOK", 2), ("LOOKS", (13,))):
        monkeypatch.setattr(advice, name, layouts)
    monkeypatch.setattr(advice, "weighed", weighed_hastily)


def entries(rules, standing, seed):
    """What someone at a real table would type."""
    record = play_on(begin(Log(Path(":memory:")), seed, rules, standing), 17).timeline.record(SOUTH)
    deal, *later = record.hand(1)
    typed = [" ".join(deal.after.hands[SOUTH]), deal.after.table.dealer.label]
    for step in later:
        table, own = step.before.table, step.seat.team == SOUTH.team
        if table.playing and not table.plays and rules.first_trick != "free" and step.seat != SOUTH:
            typed.append(step.seat.label)
        if table.offering or (step.move and (own or not table.passing)):
            typed.append(str(spelled(step.command)))
    return typed


def sitting(kind, rules, seed, moves, behind):
    log, seat = Log(Path(":memory:")), Seat(seed % 4)
    if kind is Learning:
        return Learning(log, dict(EASY)), [f"lesson {1 + (seed + moves) % 12}"]
    if kind is Drilling:
        return Drilling(
            log, dict(EASY), 2, THEMES[("bidding", "counting cards", "trumping")[moves % 3]]
        ), []
    standing = Standing((0, behind) if seat.team == Seat.S.team else (behind, 0))
    if kind is Analysing:
        return Analysing(Setting(rules, standing, PEOPLE), None, dict(EASY)), entries(
            rules, standing, seed
        )[: moves * 5]
    session = begin(log, seed, rules, standing, Seating.alone(Level.EASY, Level.EASY, seat))
    play_on(session, 17 if kind in (Reviewing, Trying) else moves)
    if kind is Playing:
        return Playing(session, EASY | {"warn": ("on", "off")[seed % 2]}), []
    source, place = Source.of_match(session, seat), [str(moves * 4), "end"][seed % 2]
    if kind is Replaying:
        return Replaying(source, dict(EASY)), [place]
    if kind is Trying:
        past = Reviewing(source, dict(EASY), EXITS)
        own = [frame for frame in past.frames if frame.step.move and frame.step.seat == seat]
        frame = own[min(moves, len(own) - 1)]
        return Trying(past, frame.place, frame.step.move if seed % 2 else None), []
    return Reviewing(source, dict(EASY), EXITS), [place]


@pytest.mark.parametrize("moves", MOVES)
@pytest.mark.parametrize(
    "kind", [Playing, Replaying, Reviewing, Trying, Learning, Drilling, Analysing]
)
def test_nothing_typed_crashes(kind, moves):
    answered = Counter()

    class Sitting(RuleBasedStateMachine):
        @initialize(
            rules=rule_sets(),
            seed=st.integers(0, 99),
            behind=st.sampled_from([0, 100]),
            full_screen=st.booleans(),
        )
        def try_every_word_first(self, rules, seed, behind, full_screen):
            for word in ["help", *TYPED]:
                if word == "help" or self.moved_on():
                    activity, lead_up = sitting(kind, rules, seed, moves, behind)
                    self.driver = Driver(activity, full_screen)
                    self.settle(activity.opening())
                    self.type_on(lead_up)
                    self.first = activity, activity.scene()
                self.type_on([word])
                answered[word] += 1

        def moved_on(self):
            return self.first != (self.driver.activity, self.driver.activity.scene())

        @rule(words=st.lists(st.sampled_from(TYPED), max_size=6))
        def type_on(self, words):
            for word in words:
                self.settle(self.driver.answer(word))

        def settle(self, messages):
            while self.driver.activity.busy:
                messages += self.driver.work()
            out, activity = Console(file=io.StringIO()), self.driver.activity
            show(out, messages, self.driver.reader._replace(full_screen=activity.full_screen))
            out.print(position(activity.scene(), "high-first"))

    examples = {Playing: 6, Replaying: 3}.get(kind, 1)
    run_state_machine_as_test(
        Sitting, settings=settings(max_examples=examples, stateful_step_count=4)
    )
    assert answered.keys() == set(TYPED)
