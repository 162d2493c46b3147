"""Nothing typed crashes: every word, in every activity, at every kind of position."""

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from spades_cli.activities.activity import Driver
from spades_cli.activities.drilling import Drilling
from spades_cli.activities.learning import Learning
from spades_cli.activities.playing import Playing
from spades_cli.activities.replaying import Replaying
from spades_cli.activities.reviewing import Reviewing
from spades_cli.activities.source import Source
from spades_cli.store.log import Log
from spades_cli.ui.output import show
from spades_cli.ui.position import position
from spades_cli.ui.text import console
from tests.strategies import rule_sets
from tests.support import EASY, begin, play_on

WORDS = """hint|why|why west|why qs|auto|undo|rewind trick|rewind 2 hands|last|score|review|new|
next|back|next trick|back hand|start|end|56|hand 1|play|line 0|line 1|error|summary|resume|skip|
lessons|lesson 12|match|help|explain|explain bags|blind|look|nil|13|q|qs|hearts|yes|no|²|"""


@pytest.mark.parametrize("kind", [Playing, Replaying, Reviewing, Learning, Drilling])
def test_nothing_typed_crashes(kind):
    met = Counter()

    class Sitting(RuleBasedStateMachine):
        @initialize(
            rules=rule_sets(),
            seed=st.integers(0, 99),
            moves=st.sampled_from([0, 1, 12, 13, 14]),
            pauses=st.booleans(),
        )
        def sit(self, rules, seed, moves, pauses):
            log = Log(Path(":memory:"))
            session = play_on(begin(log, seed, rules), 14 if kind is Reviewing else moves)
            if kind is Playing:
                activity = Playing(session, dict(EASY), "Resumed")
            elif kind in (Replaying, Reviewing):
                activity = kind(Source.of_match(session), dict(EASY))
            else:
                activity = kind(Log(Path(":memory:")), dict(EASY), *[2] * (kind is Drilling))
            self.driver = Driver(activity, pauses)
            self.settle(activity.opening())

        def settle(self, messages):
            while self.driver.activity.busy:
                messages += self.driver.work()
            show(out := console(), messages)
            out.print(position(self.driver.activity.scene(), "high-first"))
            met[type(self.driver.activity).__name__] += 1

        @rule(words=st.permutations(WORDS.replace("\n", "").split("|")))
        def type_words(self, words):
            for word in words[:12]:
                self.settle(self.driver.answer(word))

    run_state_machine_as_test(Sitting, settings=settings(max_examples=4, stateful_step_count=4))
    assert met[kind.__name__] > 12
