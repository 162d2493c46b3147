"""The home game at the full-screen table."""

from spades_cli.game.actions import Claim, Pass
from spades_cli.game.cards import show
from spades_cli.game.legality import legal_cards
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level
from spades_cli.game.seats import Seat, Side
from spades_cli.records.presets import load_rules
from tests.app.test_home_game import before
from tests.app.user import playing
from tests.frontends.sitter import piloted, seated
from tests.support import SOUTH, act, begin, wait_for_turn


def passing(log, size):
    session = begin(log, 4, RuleSet(nil_pass=size))
    session.commit(act(0))
    return wait_for_turn(session)


@piloted
async def test_passing_by_keys(log, snapshot):
    async with seated(playing(session := passing(log, 2))) as you:
        await you.press("right", "enter", "right", "enter", "escape")
        await you.press("right", "right", "enter", "right", "right", "enter")
        assert you.screen() == snapshot
        assert session.match.table.passing
        await you.press("enter")
    assert session.match.passes[SOUTH] == ("JS", "8H")


@piloted
async def test_passing_by_mouse(log):
    async with seated(playing(session := passing(log, 2))) as you:
        for card in ("QS", "2D", "2D", "KD"):
            await you.click_card(card)
        await you.click("pass Q♠ K♦")
        assert "You passed Q♠ K♦" in you.screen()
    assert session.match.passes[SOUTH] == ("QS", "KD")


@piloted
async def test_seventeen_cards_fit_the_smallest_table(log):
    session = begin(log, 4, RuleSet(nil_pass=4))
    session.rewind_to(0)
    for seat, bid in enumerate((0, 3, 3, 3)):
        session.commit(act(bid, Seat(seat)))
    async with seated(playing(wait_for_turn(session))) as you:
        cards = session.match.hands[SOUTH]
        assert sum(show(card) in you.screen().splitlines()[-7] for card in cards) == 17
        for card in cards[-4:]:
            await you.click_card(card)
        await you.press("enter")
    assert session.timeline.steps.live[6].item.move == Pass(SOUTH, cards[-4:])


@piloted
async def test_a_blind_contract_by_mouse(log, snapshot):
    session = begin(log, 4, load_rules("kitchen"), Standing((20, 130), sets=(1, 0), played=1))
    async with seated(playing(session)) as you:
        assert you.screen() == snapshot
        await you.click(" 7 ")
        assert "blind 7" in you.screen()


@piloted
async def test_claiming_and_resigning_by_mouse(log):
    async with seated(playing(session := before(log, "claim", Claim))) as you:
        await you.click(" claim")
        assert "Score for hand 1" in you.screen()
        await you.press("enter")
        await you.say("resign")
        await you.click(" yes")
    assert session.match.winner == Side.EW


@piloted
async def test_the_new_match_screen(log, snapshot):
    async with seated(playing(begin(log, 4))) as you:
        await you.say("new")
        await you.press("down", "right", "down", "down", *"kitchen")
        await you.press("down", "down", "left")
        assert you.screen() == snapshot
        await you.press("up", *"gran", "enter")
        assert "Saved as gran" in you.screen()
        await you.click("Start the match")
        assert "Hand 1 · to 400" in you.screen()
    start = log.timeline(2).start
    assert start.rules == load_rules("gran") == load_rules("kitchen", ["target=400"])
    assert start.opponent == Level.HARD


@piloted
async def test_options_that_clash_are_named_and_start_nothing(log):
    async with seated(playing(begin(log, 4, load_rules("whiz")))) as you:
        await you.say("setup nil 0")
        await you.say("new")
        await you.press("enter")
        assert "cannot go with nil = 0" in you.screen()
        await you.press("escape")
        assert (you.covered, log.ids()) == (False, [1])


@piloted
async def test_a_three_handed_hand_by_mouse(log, snapshot):
    session = begin(log, 3, load_rules("three", ["hand_limit=1"]))
    async with seated(playing(session)) as you:
        await you.click(" 5 ")
        assert you.screen() == snapshot
        while not session.match.over:
            await you.click_card(legal_cards(session.match.mover)[0])
        assert "Score for hand 1" in you.screen()
    assert (session.match.table.bids[SOUTH], len(session.match.table.tricks)) == (5, 17)
