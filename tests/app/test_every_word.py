"""Whatever is typed gets an answer: every word, in every activity, at every kind of position."""

import io
import json
import re
from copy import deepcopy
from dataclasses import replace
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
from spades_cli.app.messages import Place
from spades_cli.app.playing import EXITS, Playing
from spades_cli.app.replaying import Replaying
from spades_cli.app.reviewing import Reviewing
from spades_cli.app.room import Room
from spades_cli.app.session import Session
from spades_cli.app.sharing import Browsing, Sharing
from spades_cli.app.source import Source
from spades_cli.app.trying import Trying
from spades_cli.app.words import Word, read_word
from spades_cli.frontends.plain.output import show
from spades_cli.frontends.plain.position import position
from spades_cli.frontends.web.blocks import content_blocks
from spades_cli.frontends.web.picture import picture
from spades_cli.game.events import SeatTaken
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Level, Person, Seating
from spades_cli.game.seats import Seat
from spades_cli.learn.themes import THEMES
from spades_cli.records.notation import spelled
from spades_cli.records.typed_position import HandSetup
from spades_cli.store.links import Links
from spades_cli.store.log import Log
from tests.strategies import rule_sets
from tests.support import EASY, SOUTH, begin, play_on, wait_for_turn

pytestmark = pytest.mark.hasty_coach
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


@pytest.fixture(autouse=True)
def scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # where `save` writes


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


@cache
def played(rules, seed, moves, behind):
    """The events of a match in which the user, in one seat or another, has made this many moves."""
    seat = Seat(seed % 4)
    standing = Standing((0, behind) if seat.team == Seat.S.team else (behind, 0))
    log, seating = Log(Path(":memory:")), Seating.alone(Level.EASY, Level.EASY, seat)
    play_on(begin(log, seed, rules, standing, seating), moves)
    return [row.event() for row in log.rows(1)]


@cache
def entered(rules, seed, moves, behind):
    standing = Standing((0, behind))
    activity = Analysing(HandSetup(rules, standing, PEOPLE), None, dict(EASY))
    for entry in entries(rules, standing, seed)[: moves * 5]:
        activity.answer(entry)
    return activity


def sitting(kind, log, rules, seed, moves, behind):
    """The activity, and what to type there to reach the position."""
    if kind is Learning:
        return Learning(log, dict(EASY)), [f"lesson {1 + (seed + moves) % 12}"]
    if kind is Drilling:
        theme = ("bidding", "counting cards", "trumping")[moves % 3]
        return Drilling(log, dict(EASY), 2, THEMES[theme]), []
    if kind is Analysing:
        return deepcopy(entered(rules, seed, moves, behind), {id(rules): rules}), []
    start, *events = played(rules, seed, 17 if kind in (Reviewing, Trying) else moves, behind)
    seat = start.seating.owner
    if kind in (Sharing, Browsing):
        # The host sits opposite, where a computer stands in. A page is the guest's.
        people = start.seating.giving(seat.partner, Person("Host"))
        people = people._replace(owner=seat if kind is Sharing else seat.partner)
        start = replace(start, seating=people, hosted=True)
        session = Session.begin(log, [start, SeatTaken(seat.partner, Level.EASY), *events])
        links = Links([session.id], dict.fromkeys("NESW", "k" * 24), hints=bool(moves % 2))
        room = Room(session, dict(EASY), links, "http://127.0.0.1:7777")
        return Sharing(room, seat, room.settings) if kind is Sharing else Browsing(room, seat), []
    session = Session.begin(log, [start, *events])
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


def settled(driver, messages):
    """Add all that follows by itself. A shared table's computers move here, and not on a thread."""
    while (activity := driver.activity).busy:
        if activity.shared and activity.room.computers_turn:
            with activity.locked():
                wait_for_turn(activity.room.session)
        messages += driver.work()
    return messages


@pytest.mark.parametrize("moves", MOVES)
@pytest.mark.parametrize(
    "kind",
    [Playing, Sharing, Browsing, Replaying, Reviewing, Trying, Learning, Drilling, Analysing],
)
def test_every_word_is_answered_and_one_that_is_refused_changes_nothing(kind, moves):
    log, out = Log(Path(":memory:")), Console(file=io.StringIO())

    class Sitting(RuleBasedStateMachine):
        @initialize(
            rules=rule_sets(),
            seed=st.integers(0, 99),
            behind=st.sampled_from([0, 100]),
            full_screen=st.booleans(),
        )
        def try_every_word_first(self, rules, seed, behind, full_screen):
            self.drawn = None
            for word in ["help", *TYPED]:
                if word == "help" or self.first != self.state()[:2]:
                    activity, lead_up = sitting(kind, log, rules, seed, moves, behind)
                    self.driver = Driver(activity, full_screen)
                    settled(self.driver, activity.opening())
                    for each in lead_up:
                        settled(self.driver, self.driver.answer(each))
                    self.first = self.state()[:2]
                self.type_on([word])

        def state(self):
            activity = self.driver.activity
            return activity, activity.scene(), log.db.conn.total_changes

        @rule(words=st.lists(st.sampled_from(TYPED), max_size=6))
        def type_on(self, words):
            for word in words:
                before, is_offered = self.state(), read_word(word, self.driver.words())
                messages = settled(self.driver, self.driver.answer(word))
                activity, scene, _ = after = self.state()
                refusal = " ".join(str(m.content) for m in messages if m.place is Place.REPLY)
                if re.search("is not for here|is not a (bid|card)|Refusal", refusal):
                    assert after == before, word
                    assert not (is_offered and "not for here" in refusal), word
                assert messages or after != before or activity.done or word in ("", "finish"), word
                self.draw(activity, scene, messages)

        def draw(self, activity, scene, messages):
            reader = self.driver.reader._replace(full_screen=activity.full_screen)
            if isinstance(activity, Browsing):
                pages = [content_blocks(m.content, reader) for m in messages]
                json.dumps([picture(scene, "high-first"), pages])
            else:
                show(out, messages, reader)
                if scene != self.drawn:
                    out.print(position(scene, "high-first"))
            self.drawn = scene

    examples = {Playing: 6, Replaying: 3}.get(kind, 1)
    run_state_machine_as_test(
        Sitting, settings=settings(max_examples=examples, stateful_step_count=4)
    )
