"""Solo and three-handed Spades on the page, and at a hosted table."""

import pytest

from tests.web.browser import LAPTOP, NARROW, PHONE, SIDEWAYS, Screen, play_until
from tests.web.table import play_until as play_over_http
from tests.web.table import text_of


def test_three_friends_each_see_only_their_own_seventeen_cards(tables, log):
    links = tables.open("--port", 0, "--rules", "three", "E", "W").links
    guests = [tables.join(links[seat]) for seat in "SEW"]
    assert set(links) == set("ESW")
    guests[0].until(lambda state: state["hand"])
    for guest in guests:
        seats = guest.until(lambda state: state["hand"])["seats"]
        assert [len(each["cards"]) for each in seats] == [17, 0, 0]
        assert "play for yourself" in text_of(guest.state["panels"])
    end = play_over_http(guests, lambda state: state["buttons"] == ["next hand"])
    assert [score["side"] for score in end["scene"]["scores"]] == ["You", "West", "East"]
    assert len(log.timeline(1).hand_ends()) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "device"), [("three", PHONE), ("three", SIDEWAYS), ("solo", NARROW), ("three", LAPTOP)]
)
def test_a_hand_is_played_and_replayed(browser, tables, form, device):
    link = tables.web("--bind", "127.0.0.1", "--port", 0).link
    you = Screen(browser, link, device, reduced_motion="reduce")
    you.say("setup", f"setup rules {form}", "setup start")
    for _ in ("the bid", "the first card"):
        play_until([you], lambda: you.awaited)
        you.check()
        you.move()
    assert you(".plate").count() == you("#scores p").count() == (3 if form == "three" else 4)
    if device is PHONE:
        play_until([you], you('[data-words="next hand"]').count)
        you.shows("Score for hand 1")
        you.check()
        you.choose("home")
        you.say("history", "details 1", "replay 1", "next trick", "next trick")
        you.check()
