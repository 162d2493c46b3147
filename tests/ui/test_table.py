"""The full-screen table, through Textual's pilot."""

import asyncio
import functools

import pytest

from spades_cli.activities.learning import Learning
from spades_cli.activities.playing import Playing
from spades_cli.activities.replaying import Replaying
from spades_cli.activities.source import Source, open_source
from spades_cli.game.moves import legal_moves
from spades_cli.game.ruleset import rule_set
from spades_cli.game.seats import USER
from spades_cli.store.settings import load_settings
from tests.support import EASY, begin, play_on
from tests.tui_support import seated


def piloted(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def playing(session, **settings):
    return Playing(session, EASY | settings, "Resumed")


@piloted
async def test_a_hand_by_keys(log, snapshot):
    session = begin(log, 4)
    async with seated(playing(session)) as you:
        await you.press("right", "right", "right")
        assert you.screen() == snapshot(name="bidding")
        await you.press("enter", "right")
        assert you.screen() == snapshot(name="first trick")
        while not you.now.page:
            await you.press("right", "enter")
        assert you.screen() == snapshot(name="score")
    assert log.timeline(1).hand_ends()[0].table.bids[USER] == 2


@piloted
async def test_a_hand_by_mouse_in_a_large_window(log, snapshot):
    session = begin(log, 4)
    async with seated(playing(session), (120, 40)) as you:
        await you.click("3")
        await you.click("QS")
        assert you.screen() == snapshot
        assert "Clubs were led" in you.screen()
        while not you.now.page:
            await you.click(legal_moves(session.view)[0])
    assert len(log.timeline(1).hand_ends()) == 1


@piloted
async def test_typing_ahead_is_kept_but_plays_nothing(log):
    session = begin(log, 4)
    async with seated(playing(session, pace="fast")) as you:
        you.app.host.hold(True)
        you.app.host.hold = lambda held: None
        await you.pilot.press("3", "enter", "9", "c", "enter", "enter")
        type(you.app.host).hold(you.app.host, False)
        await you.settle()
        assert (len(session.view.cards), you.now.typed) == (13, "9c")
        await you.press("enter")
        assert "9C" not in session.view.cards


@piloted
async def test_forced_cards_are_played_if_wished(log):
    session = play_on(begin(log, 4), 12)
    async with seated(playing(session, play_forced="on")) as you:
        if not you.now.page:
            await you.press("right", "enter")
        assert you.now.page.title == "Score for hand 1"


@piloted
async def test_blind_nil_is_offered_over_face_down_cards(log, snapshot):
    session = begin(log, 4, rule_set({"blind_nil_behind": 0}))
    async with seated(playing(session)) as you:
        assert you.screen() == snapshot
        await you.click("blind nil")
    assert USER in session.match.table.blind


@piloted
async def test_resizing_help_and_a_new_match(log):
    async with seated(playing(begin(log))) as you:
        await you.pilot.resize_terminal(60, 20)
        await you.settle()
        assert "needs 80×24" in you.screen()
        await you.pilot.resize_terminal(100, 30)
        await you.press("?")
        assert "Keys and words" in you.screen()
        await you.say("new")
        assert "Started new match 2" in you.screen()


@piloted
async def test_settings_change_the_table_at_once_and_are_saved(log):
    async with seated(playing(begin(log, 4))) as you:
        await you.press("f2", "right", "down", "left")
        assert "QS" in you.screen()
        assert "♥" not in you.screen()
        await you.press("alt+h", "i")  # Esc and a letter in quick succession
        assert (you.now.preferences, you.now.typed) == (None, "hi")
    assert (load_settings()["felt"], load_settings()["cards"]) == ("blue", "letters")


@piloted
async def test_without_colour_cards_have_outlines(log, monkeypatch, snapshot):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(playing(play_on(begin(log, 4), 1))) as you:
        await you.press("right")
        assert you.screen() == snapshot


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["small", "large"])
@piloted
async def test_replay(size, snapshot):
    async with seated(Replaying(open_source("jokers"), dict(EASY)), size) as you:
        await you.press("down", "down", "down", "right", "left")
        assert you.screen() == snapshot
        await you.click("11")
        assert "Move 11 of 56" in you.screen()


@piloted
async def test_replay_lists_abandoned_lines(log):
    session = play_on(begin(log, rules=rule_set({"target": 1})), 1)
    session.rewind()
    session.commit(13)
    async with seated(Replaying(Source.of_match(play_on(session)), dict(EASY))) as you:
        await you.click("line 1")
        assert "live line" in you.screen()


@piloted
async def test_a_lesson(log, snapshot):
    async with seated(Learning(log, dict(EASY))) as you:
        await you.click("east")
        assert you.screen() == snapshot
        await you.say("north")
        await you.press("enter")
        assert "Lesson 2 of 12" in you.screen()
