"""The full-screen table, through Textual's pilot."""

import asyncio
from contextlib import ExitStack
from dataclasses import replace

import pytest
from textual import events

from spades_cli.app.drill import DrillScreen
from spades_cli.app.home import HomeScreen
from spades_cli.app.lesson import LessonScreen
from spades_cli.app.play.computers import computers_playing
from spades_cli.app.play.room import Room
from spades_cli.app.play.session import Session, new_match
from spades_cli.app.replay.screen import ReplayScreen
from spades_cli.app.replay.source import Source
from spades_cli.app.shared_table import seat_at, seat_on_a_page
from spades_cli.cli.find_match import open_source
from spades_cli.coach.advice import hint
from spades_cli.frontends.table.cards import card_rows
from spades_cli.frontends.table.felt import Felt
from spades_cli.frontends.table.hand import Hand
from spades_cli.game.cards import show
from spades_cli.game.legality import legal_cards
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import Level, Seating
from spades_cli.game.seats import Seat
from spades_cli.records.rule_options import rule_set
from spades_cli.store.invite_links import Links
from spades_cli.store.practice import DRILL, attempts
from spades_cli.store.settings import load_settings
from tests.app.test_seats import FRIENDS
from tests.app.user import User, context, playing
from tests.frontends.sitter import piloted, seated
from tests.support import EASY, SOUTH, act, begin, play_on


@piloted
async def test_a_hand_by_keys(log, snapshot):
    session = begin(log, 4)
    async with seated(playing(session)) as you:
        await you.press("right", "right", "right")
        assert you.screen() == snapshot(name="bidding")
        await you.press("enter", "right")
        assert you.screen() == snapshot(name="first trick")
        while not you.covered:
            await you.press("right", "enter")
        assert you.screen() == snapshot(name="score")
        assert all(show(play.card) in you.screen() for play in session.match.table.tricks[-1])
    assert log.timeline(1).hand_ends()[0].table.bids[SOUTH] == 2


@piloted
async def test_a_hand_by_mouse_in_a_large_window(log, snapshot):
    session = begin(log, 4)
    async with seated(playing(session), (120, 40)) as you:
        await you.click(" 3 ")
        await you.click_card("QS")
        assert you.screen() == snapshot
        await you.click("Follow suit")
        assert "For example" in you.screen()
        await you.press("escape")
        while not you.covered:
            await you.click_card(legal_cards(session.match.mover)[0])
        await you.click("Making")
        assert "For example" in you.screen()
    assert len(log.timeline(1).hand_ends()) == 1


@pytest.mark.parametrize("size", [(7, 5), (9, 7)])
def test_large_cards_have_true_pips_and_a_face_for_each_court(size):
    pips = ["".join(card_rows(rank + "♥", *size)).count("♥") for rank in (*"A23456789", "10")]
    assert pips == list(range(1, 11))
    assert len({tuple(card_rows(rank + "♥", *size)[1:-1]) for rank in "KQJ3A"}) == 5


@piloted
async def test_the_table_is_drawn_from_any_seat(log, snapshot):
    session = begin(log, 4, seating=Seating.alone(Level.EASY, Level.EASY, Seat.W))
    async with seated(playing(play_on(session, 3), tracker="on")) as you:
        assert you.screen() == snapshot


@piloted
async def test_typing_ahead_is_kept_but_plays_nothing(log):
    session = begin(log, 4)
    async with seated(playing(session)) as you:
        you.driver.hold(True)
        await you.pilot.press("3", "enter", "8", "h", "enter", "enter")
        you.driver.hold(False)
        await you.settle()
        assert (len(session.match.hands[SOUTH]), you.typed) == (13, "8h")
        await you.press("enter")
        assert "8H" not in session.match.hands[SOUTH]


@piloted
async def test_new_typing_replaces_what_was_typed_ahead(log):
    async with seated(playing(begin(log, 4))) as you:
        you.driver.hold(True)
        await you.pilot.press("3", "enter", "8", "h", "enter")
        you.driver.hold(False)
        await you.settle()
        await you.press("h", "i")
        assert you.typed == "hi"


@piloted
async def test_a_burst_of_keys_is_taken_in_order(log):
    session = begin(log, 4)
    async with seated(playing(session)) as you:
        for keys in ("right right right enter", "l x backspace a s t enter h i"):
            for key in keys.split():
                you.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await you.settle()
            await you.settle()
        assert (session.match.table.bids[SOUTH], you.typed) == (2, "hi")
        assert "Last trick" in you.screen()


@piloted
async def test_the_entry_line_has_a_cursor_and_a_history(log):
    async with seated(playing(begin(log, 4))) as you:
        await you.press("l", "s", "t", "left", "left", "a", "enter")
        assert "Last trick: none yet" in you.screen()
        await you.say("hand")
        await you.press("up", "up")
        assert you.typed == "last"
        await you.press("down", "down")
        assert you.typed == ""


@piloted
async def test_a_bare_q_only_picks_the_queen(log):
    session = begin(log, 4)
    while "QS" not in legal_cards(play_on(session, 1).match.mover):
        pass
    async with seated(playing(session)) as you:
        await you.say("q")
        assert "QS" in session.match.hands[SOUTH]
        assert "Enter plays Q♠. To leave, type quit." in you.screen()
        await you.press("enter")
        assert "QS" not in session.match.hands[SOUTH]


@piloted
async def test_the_footer_types_its_words(log):
    session = play_on(begin(log, 4), 1)
    async with seated(playing(session)) as you:
        await you.click("f5 cards")
        assert "Still out" in you.screen()
        await you.press("f4")
        assert "Your bid" in you.screen()


@piloted
async def test_forced_cards_are_played_if_wished(log):
    session = play_on(begin(log, 4), 12)
    async with seated(playing(session, play_forced="on")) as you:
        if not you.covered:
            await you.press("right", "enter")
        assert "Score for hand 1" in you.screen()


@piloted
async def test_blind_nil_is_offered_over_face_down_cards(log, snapshot):
    session = begin(log, 4, rule_set({"blind_nil_behind": 0}))
    async with seated(playing(session, tracker="on")) as you:
        assert you.screen() == snapshot
        await you.click(" blind nil ")
    assert SOUTH in session.match.table.blind


@piloted
async def test_resizing_help_and_a_new_match(log):
    async with seated(playing(session := begin(log))) as you:
        await you.pilot.resize_terminal(60, 20)
        await you.say("3")
        assert ("needs 80×24" in you.screen(), session.match.table.bids[SOUTH]) == (True, None)
        await you.pilot.resize_terminal(100, 30)
        await you.press("escape", "?")
        assert "Keys and words" in you.screen()
        await you.say("new")
        await you.press("enter")
        assert "Started new match 2" in you.screen()


@piloted
async def test_settings_change_the_table_at_once_and_are_saved(log):
    async with seated(playing(begin(log, 4))) as you:
        await you.press("f2")
        await you.press("right", "down", "left")
        assert "QS" in you.screen()
        assert "♥" not in you.screen()
        await you.press("alt+h", "i")  # Esc and a letter in quick succession
        assert (you.covered, you.typed, you.app.theme) == (False, "hi", "blue")
    assert (load_settings()["felt"], load_settings()["cards"]) == ("blue", "letters")


@piloted
async def test_without_colour_cards_have_outlines(log, monkeypatch, snapshot):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(playing(play_on(begin(log, 4), 1))) as you:
        await you.press("right")
        assert you.screen() == snapshot


@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=["small", "large"])
@piloted
async def test_replay(size, snapshot):
    async with seated(ReplayScreen(context(), open_source("jokers")), size) as you:
        await you.press("down", "down", "down", "right", "left")
        assert you.screen() == snapshot
        await you.click("11 South")
        assert "Move 11 of 56" in you.screen()


@piloted
async def test_replay_lists_abandoned_lines(log):
    session = play_on(begin(log, rules=rule_set({"target": 1})), 1)
    session.rewind(SOUTH)
    session.commit(act(13))
    async with seated(ReplayScreen(context(), Source.of_match(play_on(session), SOUTH))) as you:
        await you.click("abandoned line 1")
        assert "live line" in you.screen()


@piloted
async def test_a_review_leads_to_the_blunder_and_back_to_the_match(log):
    session = begin(log, 2)
    session.commit(act(9))
    async with seated(playing(play_on(session, 13))) as you:
        await you.say("review")
        assert "Review of South" in you.screen()
        assert "Hand 1, bid, 9: blunder" in you.screen()
        await you.press("tab")
        assert ("You   bid 9 ??" in you.screen(), "9: blunder" in you.screen()) == (True, True)
        await you.say("resume")
        assert "Your bid" in you.screen() or "Blind nil," in you.screen()


@pytest.mark.hasty_coach
@piloted
async def test_reviewing_another_seat_shows_none_of_its_hidden_cards(log):
    source = Source.of_match(session := play_on(begin(log, 2), 25), SOUTH)
    async with seated(ReplayScreen(context(log), source, review=True, seat=Seat.W)) as you:
        await you.press("enter")
        assert you.table.frame.scene.players[0].seat == "West"
        await you.press("end")
        shown = {card.code for each in you.table.frame.scene.players for card in each.cards}
        assert shown == set(session.match.hands[SOUTH])


@piloted
async def test_a_drill(log):
    async with seated(drill := DrillScreen(context(log), "trumping", 1)) as you:
        best, *_, worst = hint(drill.puzzle.view).choices
        assert "Find the best move" in you.screen()
        await you.click_card(worst.action.card)
        assert "Missed" in you.screen()
        await you.press("enter")
        assert "Once more" in you.screen()
        await you.click_card(best.action.card)
        assert "Right" in you.screen()
    assert [attempt.right for attempt in attempts(log, DRILL)] == [False, True]


@piloted
async def test_a_lesson(log, snapshot):
    async with seated(LessonScreen(context(log))) as you:
        assert "in two teams" in you.screen()
        await you.press("enter")
        await you.click(" east ")
        assert you.screen() == snapshot
        await you.say("north")
        await you.press("enter")
        assert "Lesson 2 of 12" in you.screen()


@pytest.mark.hasty_coach
@piloted
async def test_a_click_on_another_card_opens_a_scratch_line_and_escape_returns(log):
    async with seated(replay := ReplayScreen(context(), open_source("first-hand"))) as you:
        await you.say("trick 2")
        step = replay.stop.step
        other = next(card for card in legal_cards(step.before.mover) if card != step.move.card)
        holder = you.table.query_one(Hand if step.seat == SOUTH else Felt)
        await you.pilot.click(
            holder, next(at for at, c in holder.canvas.targets.items() if c == other)
        )
        await you.settle()
        assert ("Scratch line" in you.screen(), "What if" in you.screen()) == (True, True)
        await you.press("h", "escape")
        assert ("Scratch line" in you.screen(), you.typed) == (True, "")
        await you.press("escape")
        assert "Move 9 of 56" in you.screen()
        await you.click("Bids")
        await you.click(" 12 ")
        assert "bid 12?" in you.screen()
    assert log.ids() == []


@piloted
async def test_the_host_at_a_shared_table_sees_a_friend_come_and_move(log):
    start = replace(new_match(STANDARD, FRIENDS), seed=4, hosted=True)
    links = Links([1], {"N": "n" * 24, "S": "s" * 24})
    room = Room(Session.begin(log, [start]), dict(EASY), links, "http://127.0.0.1:7777")
    with computers_playing(room), ExitStack() as guests:
        async with seated(seat_at(context(), room, room.owner)) as you:
            assert ("N Ann" in you.screen(), "away" in you.screen()) == (True, True)
            assert "hint" not in you.screen()
            await you.say("link")
            assert room.link(Seat.N) in you.screen()
            await you.press("escape")
            guests.enter_context(room.attended(Seat.N, lambda: None))
            User(seat_on_a_page(room, Seat.N)).send("4")
            async with asyncio.timeout(60):
                while "Your bid" not in you.screen():
                    await you.settle()
            assert ("Ann bid 4" in you.screen(), "away" in you.screen()) == (True, False)


@piloted
async def test_a_double_click_that_closes_a_page_plays_no_card_beneath_it(log):
    session = play_on(begin(log), 1)
    async with seated(playing(session)) as you:
        hand, card = you.table.query_one(Hand), legal_cards(session.match.mover)[0]
        x, y = hand.region.offset + next(at for at, c in hand.canvas.targets.items() if c == card)
        await you.say("help")
        seq = session.timeline.seq

        async def click():
            for kind in (events.MouseDown, events.MouseUp):
                you.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            await you.settle()

        you.app.CLICK_CHAIN_TIME_THRESHOLD = 60  # so that a slow machine still makes a double one
        await click(), await click()
        assert (you.covered, session.timeline.seq) == (False, seq)
        you.app.CLICK_CHAIN_TIME_THRESHOLD = 0
        await click()
        assert card not in session.match.hands[SOUTH]


@piloted
async def test_the_notes_drop_a_move_that_is_taken_back(log):
    async with seated(playing(begin(log))) as you:
        await you.say("2")
        assert "You bid 2" in you.screen()
        await you.say("undo")
        assert ("You bid 2" in you.screen(), "Took back 1 move" in you.screen()) == (False, True)


@piloted
async def test_a_double_click_that_opens_a_screen_changes_nothing_on_it(log):
    async with seated(HomeScreen(context(log))) as you:
        y = next(y for y, line in enumerate(you.screen().splitlines()) if "Settings" in line)
        settings = load_settings()
        you.app.CLICK_CHAIN_TIME_THRESHOLD = 60  # so that a slow machine still makes a double one
        for kind in (events.MouseDown, events.MouseUp) * 2:
            you.app.post_message(kind(None, 3, y, 0, 0, 1, False, False, False, 3, y))
            await you.settle()
        assert (you.table.frame.title, you.sent, load_settings()) == ("Settings", 1, settings)


@pytest.mark.hasty_coach
@pytest.mark.parametrize(
    "lines",
    [
        ("analyse", "AK73.K4.Q952.J86", "east", "hint"),
        ("drill trumping", "cards"),
        ("replay first-hand", "trick 2", "cards"),
    ],
    ids=lambda lines: lines[0],
)
@piloted
async def test_escape_closes_a_panel_before_it_leaves_the_screen(log, lines):
    async with seated(HomeScreen(context(log))) as you:
        for line in lines:
            before = you.screen()
            await you.say(line)
        assert you.screen() != before
        await you.press("escape")
        assert you.screen() == before
        await you.press("escape")
        assert you.table.frame.title == "Home"


@piloted
async def test_a_list_keeps_its_place_while_one_of_its_rows_is_open(log):
    async with seated(HomeScreen(context(log))) as you:
        await you.say("history")
        await you.press("pagedown", "down", "down")
        sheet = you.table.sheet
        place = sheet.chosen, sheet.scroll_offset.y
        await you.press("enter")
        assert all(place) and you.table.frame.moves
        await you.press("escape")
        await you.settle()
        assert (sheet.chosen, sheet.scroll_offset.y) == place


@piloted
async def test_a_lesson_over_a_match_fits_its_footer_and_leaves_the_prompt_in_sight(log):
    async with seated(playing(begin(log, 4))) as you:
        await you.say("learn")
        await you.press("enter")
        assert "play   f3 skip" in you.screen()
        await you.press("escape")
        *_, farewell, prompt, _, _ = map(str.strip, you.screen().splitlines())
        assert (farewell, prompt[:8]) == ("0 of 12 lessons done.", "Your bid")
