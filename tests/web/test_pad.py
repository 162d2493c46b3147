"""The score pad and the daily deal on the page, and the link that only reads."""

import re

import pytest

from tests.support import spades
from tests.web.browser import LAPTOP, PHONE, SIDEWAYS, Screen, play_until
from tests.web.table import fetch, post, text_of

LOOPBACK = ("--bind", "127.0.0.1", "--port", 0)


def shared(tables):
    owner = tables.join((host := tables.web(*LOOPBACK)).link)
    owner.do("pad Ann Bo Cy Di")
    return host, owner, re.search(r"http://[\d.:]+/[a-z2-7]+", owner.ask("share"))[0]


def shows(guest, words):
    return guest.until(lambda state: words in text_of(state["panels"]))


def test_each_follower_sees_every_entry_and_can_only_read(tables, log):
    _, owner, link = shared(tables)
    followers = [tables.join(link) for _ in range(6)]
    owner.do("bids 3 4 2 nil"), owner.do("took 4 5 3 1")
    for follower in followers:
        shows(follower, "Di's nil failed")
    first, second, *_ = followers
    written = log.last_row()
    for words in ("bids 1 1 1 1", "3", "undo", "fix 1", "share off", "home", "history", "settings"):
        assert re.search("not for here|means nothing", first.ask(words))
    assert "A nil busted" in first.ask("explain nil-failed")
    assert "fix" not in str(first.do("hand 1"))
    assert (second.do("")["messages"], log.last_row()) == ([], written)
    file = {"page": first.name, "number": 99, "words": "a.toml", "file": "AAAA" * 9000}
    assert post(f"{link}/messages", file)[0] == 413


def test_the_link_outlasts_a_restart_and_a_rematch_until_it_is_stopped(tables):
    host, owner, link = shared(tables)
    host.kill()
    owner = tables.join(tables.web("--bind", "127.0.0.1").link)
    follower = tables.join(link)
    owner.do("new"), owner.do("player 4 Ed"), owner.do("setup start")
    shows(follower, "Bo and Ed")
    owner.do("share off")
    assert fetch(link)[0] == 404


def test_a_pad_in_the_terminal_can_be_followed(tables):
    keeper = tables.open("Ann", "Bo", "Cy", "Di", *LOOPBACK, command=("pad",), first="share")
    follower = tables.join(keeper.link)
    keeper.type("adjust ann 50")
    shows(follower, "Ann and Cy50")
    keeper.type("quit")
    assert (keeper.process.wait(), follower.refusal()) == (0, 503)


EVENING = [  # the bids in the order of bidding, the first three players' tricks, and the score
    ("3 4 2 nil", "4 5 3", (52, -58)),
    ("4 3 3 3", "3 4 3", (112, 12)),
    ("4 3 2 3", "3 3 4", (173, 72)),
    ("2 5 3 3", "5 2 3", (253, 122)),
    ("nil 3 5 4", "0 3 6", (404, 192)),
    ("3 4 4 2", "3 3 3", (464, 262)),
    ("2 4 3 3", "3 4 3", (515, 332)),
]


@pytest.mark.slow
def test_a_whole_evening_on_a_phone_with_a_correction_and_a_restart(browser, tables):
    def enter(hand):
        bids, tricks, score = hand
        for figure in f"{bids} {tricks}".split():
            you.press(f'#answers [data-words="{figure}"]')
        you.shows(f"now {score[0]},"), you.shows(f"now {score[1]},")

    you = Screen(browser, (host := tables.web(*LOOPBACK)).link, PHONE, reduced_motion="reduce")
    you.say("pad")
    for place, name in zip(
        ("First", "On their", "Third", "Dealer"), ("Ann", "Bo", "Cy", "Di"), strict=True
    ):
        you.write(place, name)
    you.check()
    you.say("setup start")
    enter(EVENING[0])
    you.shows("Bo and Di may bid blind nil")
    you.check()
    enter(("4 3 3 3", "2 4 3", (-8, 13)))  # Ann's tricks are written wrongly.
    you.say("hand 2", "fix 2", "keep")
    for figure in EVENING[1][1].split():
        you.press(f'#answers [data-words="{figure}"]')
    you.shows("Hand 2 was corrected", "#reply")
    enter(EVENING[2])

    host.kill()
    you.shows("Reconnecting", "#status")
    tables.web("--bind", "127.0.0.1")
    you.page.wait_for_selector("body:not(.offline)")
    for hand in EVENING[3:-1]:
        enter(hand)
    you.shows("Ann and Cy need 36 to reach 500: a contract of 4")
    enter(EVENING[-1])
    you.shows("Ann and Cy reached 500 and win the match, 515 to 332")
    you.check()
    you.say("standings")
    you.shows("Ann and Cy1/17/71/1")
    you.check()


@pytest.mark.slow
@pytest.mark.parametrize("device", [SIDEWAYS, LAPTOP], ids=["sideways", "laptop"])
def test_a_hand_is_entered_by_keyboard(browser, tables, device):
    spades("pad", "Ann", "Bo", "Cy", "Di")
    you = Screen(browser, tables.web(*LOOPBACK).link, device, by_keys=True)
    you.say("pad", "by side", "6", "5", "7")
    you.shows("Ann and Cy: +61")
    you.check()


@pytest.mark.slow
def test_the_daily_deal_shows_par_after_a_hand(browser, tables):
    you = Screen(browser, tables.web(*LOOPBACK).link, PHONE, reduced_motion="reduce")
    you.say("daily")
    play_until([you], you('[data-words="next hand"]').count)
    you.shows("Replay the expert's hand")
    you.check()
    you.say("par 1")
    you.shows("As the expert played it", "#heading")
