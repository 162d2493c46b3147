"""Whatever is typed gets an answer: every word, in every screen, at every kind of position."""

import io
import re
from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import msgspec
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from spades_cli.app.analysis.screen import AnalysisScreen
from spades_cli.app.drill import DrillScreen
from spades_cli.app.keywords import Keyword, read_keyword
from spades_cli.app.lesson import LessonScreen
from spades_cli.app.navigation import confined
from spades_cli.app.play.room import Room
from spades_cli.app.play.screen import PlayScreen
from spades_cli.app.play.session import Session
from spades_cli.app.replay.screen import ReplayScreen
from spades_cli.app.replay.source import Source
from spades_cli.app.replay.what_if import WhatIfScreen
from spades_cli.app.shared_table import seat_at, seat_on_a_page
from spades_cli.frontends.line_mode import Lines
from spades_cli.frontends.terminal.painter import Painter
from spades_cli.frontends.terminal.printer import Printer
from spades_cli.game.events import SeatTaken
from spades_cli.game.form import PARTNERSHIP, indexed_by_side
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Level, Person, Seating
from spades_cli.present.panels import Place
from spades_cli.records.notation import spelled
from spades_cli.records.typed_position import HandSetup
from spades_cli.store.invite_links import Links
from spades_cli.store.log import Log
from tests.app.user import User, context, text_of
from tests.strategies import rule_sets
from tests.support import ALONE, SOUTH, begin, play_on

pytestmark = pytest.mark.hasty_coach
TYPED = sorted(
    {each for word in Keyword for each in (*word.spellings[:1], *word.usage.split(", "))}
    | {
        "",
        "q",
        "settings pace >",
        "replay 1",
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
        table, own = step.before.table, PARTNERSHIP.side_of(step.seat) == PARTNERSHIP.side_of(SOUTH)
        if table.playing and not table.plays and rules.first_trick != "free" and step.seat != SOUTH:
            typed.append(step.seat.label)
        if table.offering or (step.move and (own or not table.passing)):
            typed.append(str(spelled(step.command)))
    return typed


@cache
def played(rules, seed, moves, behind):
    """The events of a match in which the user, in one seat or another, has made this many moves."""
    form = rules.form
    seat = form.seats[seed % len(form.seats)]
    score = indexed_by_side({side: behind * (seat not in side.seats) for side in form.sides})
    standing = Standing.opening(rules)._replace(score=score)
    log, seating = Log(Path(":memory:")), Seating.alone(Level.EASY, Level.EASY, seat, form)
    play_on(begin(log, seed, rules, standing, seating), moves)
    return [row.event() for row in log.rows(1)]


ELSEWHERE = {
    "home",
    "history",
    "stats",
    "settings",
    "setup",
    "courses",
    "themes",
    "details 1",
    "import",
    "pad new",
    "standings",
}
ON_A_PAD = ["pad Ann Bo Cy Di", "bids 4 4 4 4", "took 4 3 3 3"]
AFTER = {
    "pad": ON_A_PAD,
    "correction": [*ON_A_PAD, "fix 1"],
    "pad's replay": [*ON_A_PAD, "replay"],
    "daily": ["daily"],
}
KINDS = ["play", "host", "guest", "replay", "review", "what-if", "lesson", "drill", "analysis"]


def sitting(kind, reach, rules, seed, moves, behind):
    """The screen, and what to type there to reach the position."""
    log = reach.log()
    if kind == "lesson":
        return LessonScreen(reach), [f"lesson {1 + (seed + moves) % 12}"]
    if kind == "drill":
        return DrillScreen(reach, ("bidding", "counting cards", "trumping")[moves % 3], 2), []
    if kind == "analysis":
        screen = AnalysisScreen(confined(reach), HandSetup(rules, Standing((0, behind)), PEOPLE))
        screen.entries, screen.batches, screen.hand = deepcopy(
            analysed(rules, seed, moves, behind), {id(rules): rules}
        )
        return screen, []
    whole = rules.form.tricks + 4
    start, *events = played(rules, seed, whole if kind in ("review", "what-if") else moves, behind)
    seat = start.seating.owner
    friend = rules.form.clockwise(seat, 2)
    if kind in ("host", "guest"):
        # The other person sits opposite, where a computer stands in.
        people = start.seating.giving(friend, Person("Host"))
        people = people._replace(owner=seat if kind == "host" else friend)
        start = replace(start, seating=people, hosted=True)
        session = Session.begin(log, [start, SeatTaken(friend, Level.EASY), *events])
        links = Links([session.id], dict.fromkeys("NESW", "k" * 24), hints=bool(moves % 2))
        room = Room(session, reach.settings, links, "http://127.0.0.1:7777")
        return seat_at(reach, room, room.owner) if kind == "host" else seat_on_a_page(
            room, seat
        ), []
    session = Session.begin(log, [start, *events])
    if kind in AFTER:
        return PlayScreen(reach, Room(session, reach.settings)), AFTER[kind]
    if kind == "play" or kind in ELSEWHERE:
        return PlayScreen(reach, Room(session, reach.settings)), [kind] if kind in ELSEWHERE else []
    source, place = Source.of_match(session, seat), [str(moves * 4), "end"][seed % 2]
    if kind == "what-if":
        steps = source.record.hand(1)
        own = [n for n, step in enumerate(steps) if step.move and step.seat == seat]
        place = own[min(moves, len(own) - 1)]
        screen = WhatIfScreen(
            reach, source, place, steps[place].move if seed % 2 else None, "retry"
        )
        screen.beneath = ReplayScreen(reach, source)
        return screen, []
    return ReplayScreen(reach, source, review=kind == "review"), [place]


@cache
def analysed(rules, seed, moves, behind):
    standing = Standing((0, behind))
    screen = AnalysisScreen(context(), HandSetup(rules, standing, PEOPLE))
    for entry in entries(rules, standing, seed)[: moves * 5]:
        screen.answer(entry)
    return screen.entries, screen.batches, screen.hand


@pytest.mark.parametrize(
    ("kind", "moves", "on_page", "form"),
    [
        *product(KINDS, MOVES, [False], ["partnership"]),
        *product(KINDS, [13], [True], ["partnership"]),
        *product(["play", "analysis"], [0, 14], [True], ["partnership"]),
        *product([*sorted(ELSEWHERE), *AFTER], [14], [False, True], ["partnership"]),
        *product(["play", "host", "guest", "replay", "what-if"], [0, 18], [True], ALONE),
        *product(["play", "replay", "what-if"], [1, 18], [False], ALONE),
    ],
)
def test_every_word_is_answered_and_one_that_is_refused_changes_nothing(kind, moves, on_page, form):
    log, printer = Log(Path(":memory:")), Printer()
    printer.console.file = io.StringIO()

    class Sitting(RuleBasedStateMachine):
        @initialize(
            rules=rule_sets([form]),
            seed=st.integers(0, 99),
            behind=st.sampled_from([0, 100]),
            front_end=st.just("page") if on_page else st.sampled_from(["lines", "table"]),
        )
        def try_every_word_first(self, rules, seed, behind, front_end):
            self.lines = Lines(printer)
            for word in ["help", *TYPED]:
                if word == "help" or self.first != self.state()[:2]:
                    reach = context(log, front_end == "lines", warn=("on", "off")[seed % 2])
                    reach = reach._replace(at_terminal=not on_page)
                    screen, lead_up = sitting(kind, reach, rules, seed, moves, behind)
                    self.user = User(screen).wait()
                    self.user.say(*lead_up)
                    self.first = self.state()[:2]
                self.type_on([word])

        def state(self):
            frame = self.user.frame
            shown = frame.title, frame.scene, frame.prompt, frame.done, frame.scene or frame.panels
            return self.user.screen, shown, log.db.conn.total_changes

        @rule(words=st.lists(st.sampled_from(TYPED), max_size=6))
        def type_on(self, words):
            user = self.user
            for word in words:
                before, is_offered = self.state(), read_keyword(word, user.driver.keywords())
                user.say(word)
                after = self.state()
                replies = [each for each in user.said if each.place is Place.REPLY]
                refusal = text_of(replies)
                is_penalty = re.search("reneged in|An adjustment in", refusal)
                names_a_rule = "topic" in str(replies) and not is_penalty
                if re.search("is not for here|is not a (bid|card)", refusal) or names_a_rule:
                    # Text that the settings have no use for closes them, and goes to the table.
                    assert after == before or before[0].beneath is after[0], word
                    assert not (is_offered and "not for here" in refusal), word
                is_idle = word in ("", "finish", "settings", "setup", "new", "settings pace >")
                is_idle = is_idle or word in ("pad", "pad new", "daily", "by player", "cancel")
                assert user.said or after != before or is_idle, word
                self.paint(msgspec.structs.replace(user.frame, messages=user.said))

        def paint(self, frame):
            if self.user.screen.context.line_mode:
                self.lines.paint(frame)
            else:
                msgspec.json.encode(frame)
                list(Painter(30, True).blocks(b for p in frame.messages for b in p.blocks))

    examples = 1 if on_page else {"play": 6, "replay": 3}.get(kind, 1) if form not in ALONE else 1
    # A failure names its word, and shrinking it would take minutes.
    limits = settings(max_examples=examples, stateful_step_count=4, phases=[Phase.generate])
    run_state_machine_as_test(Sitting, settings=limits)
