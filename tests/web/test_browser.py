"""The page, in a real browser."""

import pytest
from playwright.sync_api import expect

from spades_cli.game.seats import Seat
from spades_cli.records.hand_files import read_file
from spades_cli.store.settings import save_setting
from tests.web.browser import CHROMIUM, LAPTOP, Screen, chromium, play_until
from tests.web.table import EASY_FLAGS

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


def pair(browser, host, name="Ann"):
    return Screen(browser, host.links["N"], name=name), Screen(browser, host.links["S"], LAPTOP)


def in_mid_trick(screen):
    return lambda: screen.awaited and 0 < len(screen.cards("#trick")) < 4


def test_two_people_play_a_match_review_it_save_it_and_play_again(browser, tables, log, tmp_path):
    host, name = tables.new("--seed", 4, "--set", "hand_limit=1"), '<img src=x>"\\'
    ann, south = screens = pair(browser, host, name)
    expect(south("#seats .side2 b")).to_have_text(name)
    assert ann.page.evaluate("document.documentElement.scrollHeight") <= 640
    assert (
        min(
            min(each.bounding_box()[s] for s in ("width", "height"))
            for each in ann("#hand > *").all()
        )
        >= 44
    )
    play_until(screens, lambda: all(each("#sheet").is_visible() for each in screens))
    match = log.timeline(1).match
    for screen in screens:
        expect(screen("#sheet")).to_contain_text(f"Us: 0 to {match.standing.score[0]}")
        screen.page.keyboard.press("Escape")

    ann.page.wait_for_timeout(360)
    ann.page.get_by_role("button", name="Review", exact=True).click()
    expect(ann("#sheet")).to_contain_text("Accuracy", timeout=120_000)
    ann.page.keyboard.press("Escape")
    ann.tap('[data-key="download"]')
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Save spades-match.toml").click()
    ann.page.keyboard.press("Escape")
    (saved,) = read_file(download.value.path()).deals.values()
    assert (saved.end.standing, saved.title) == (match.standing, f"{name} (North), Host (South)")

    ann.tap('[data-key="rematch"]')
    south.tap('[data-key="yes"]')
    expect(ann("#notes")).to_contain_text("Match 2")
    expect(ann("#hand > *")).to_have_count(13)
    assert log.timeline(2).people.occupants[Seat.N].name == name
    origin = host.links["N"].rpartition("/")[0]
    assert [url for each in screens for url in each.fetched if not url.startswith(origin)] == []
    assert ann.faults == south.faults == []


def test_a_reload_in_mid_trick_and_a_restart_of_the_host_lose_nothing(browser, tables):
    ann, _ = screens = pair(browser, host := tables.new("--seed", 4))
    play_until(screens, in_mid_trick(ann))
    position = ann.cards(), ann.cards("#trick"), ann("#needs").inner_text()
    ann.page.reload()
    expect(ann("#prompt")).to_have_text("Your card.")
    assert (ann.cards(), ann.cards("#trick"), ann("#needs").inner_text()) == position

    host.kill()
    expect(ann("#terms")).to_have_text("Reconnecting…")
    assert tables.open("--match", 1).links == host.links
    expect(ann("#terms")).to_have_text("The host chose the seed or the deal.")
    assert (ann.cards(), ann.cards("#trick"), ann("#needs").inner_text()) == position
    ann.move()
    assert len(ann.cards()) == len(position[0]) - 1


def test_a_blind_nil_and_its_exchange(browser, tables, log):
    host = tables.new("--seed", 4, "--rules", "exchange", "--set", "blind_nil_behind=0")
    ann, south = pair(browser, host)
    expect(ann("#hand .back")).to_have_count(13)
    ann.tap('[data-key="blind nil"]')
    south.tap('[data-key="look"]')
    south.tap('[data-key="4"]')
    passed = []
    for screen, held in ((ann, 13), (south, 15)):
        expect(screen("#hand .playable")).to_have_count(held)
        cards = screen("#hand > *").all()[-2:]
        for card in cards:
            card.click()
        passed.append({card.get_attribute("data-key") for card in cards})
        screen.tap('[data-key^="pass"]')
    expect(ann("#hand > *")).to_have_count(13)
    passes = log.timeline(1).match.passes
    assert [set(passes[Seat.N]), set(passes[Seat.S])] == passed


def test_alone_by_keyboard_with_a_refusal_and_its_rule(browser, tables, log, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    host = tables.open("--seed", 4, *EASY_FLAGS, command=("play", "--browser"))
    assert host.links["S"].startswith("http://127.0.0.1:")
    you = Screen(browser, host.links["S"], LAPTOP)
    expect(you.page).to_have_title("● Your turn · Spades")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        you.page.keyboard.press(key)
    expect(you("#prompt")).to_have_text("Your card.")
    assert log.timeline(1).match.table.bids[Seat.S] == 2
    expect(you.page.get_by_role("log")).to_contain_text("North led")

    you.page.wait_for_timeout(360)
    you.page.get_by_role("button", name="queen of spades, not playable").click()
    you.page.get_by_role("alert").get_by_role("link", name="Follow suit").click()
    expect(you.page.get_by_role("dialog")).to_contain_text("For example")
    you.page.keyboard.press("Escape")
    you("#hand .playable").first.dblclick()
    expect(you("#hand > *")).to_have_count(12)
    you.choose("Take back my move")
    expect(you("#hand > *")).to_have_count(13)
    assert you.faults == []


def alone(browser, tables, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    host = tables.open("--seed", 4, *EASY_FLAGS, command=("play", "--browser"))
    you = Screen(browser, host.links["S"])
    expect(you.page).to_have_title("● Your turn · Spades")
    return you


def double_tap(screen, x, y, gap):
    screen.page.touchscreen.tap(x, y)
    screen.page.wait_for_timeout(gap)
    screen.page.touchscreen.tap(x, y)
    screen.page.wait_for_timeout(700)


@pytest.mark.parametrize("gap", [40, 250])
def test_a_double_tap_on_a_dialog_does_nothing_to_what_is_beneath(
    browser, tables, log, monkeypatch, gap
):
    you = alone(browser, tables, monkeypatch)
    you.move()
    expect(you("#prompt")).to_have_text("Your card.")
    seq = log.timeline(1).seq
    you.choose("Rules of this table")
    close = you.page.get_by_role("button", name="Close")
    expect(you("#sheet")).to_contain_text("at a glance")
    you.page.wait_for_timeout(700)
    button, card = close.bounding_box(), you("#hand > *").last.bounding_box()
    x, y = card["x"] + card["width"] / 2, button["y"] + button["height"] / 2
    assert card["y"] < y < card["y"] + card["height"], "no card lies beneath the button"
    double_tap(you, x, y, gap)
    assert (you("#sheet").is_visible(), log.timeline(1).seq) == (False, seq)
    assert you("#reply").inner_text() == ""  # as it would not be after a tap on a barred card

    menu = you("#open-menu").bounding_box()
    double_tap(you, menu["x"] + 10, menu["y"] + menu["height"] - 2, gap)
    expect(you("#sheet-title")).to_have_text("Menu")


def test_a_warning_has_a_yes_which_a_double_tap_does_not_press(browser, tables, log, monkeypatch):
    save_setting("warn", "on")
    you = alone(browser, tables, monkeypatch)
    you('[data-key="13"]').dblclick()
    expect(you("#prompt")).to_have_text("Bid 13 anyway?")
    assert log.timeline(1).match.table.bids[Seat.S] is None
    you.tap('[data-key="yes"]')
    assert log.timeline(1).match.table.bids[Seat.S] == 13


def test_resigning_during_a_computers_turn(browser, tables, log, monkeypatch):
    save_setting("pace", "slow")
    you = alone(browser, tables, monkeypatch)
    you.move()
    you.choose("Resign")
    expect(you("#prompt")).to_contain_text("Resign?")
    you.page.wait_for_timeout(1500)
    you.tap('[data-key="yes"]')
    expect(you("#prompt")).to_contain_text("You lost.")


def test_a_tap_meant_for_one_button_never_presses_its_replacement(browser, tables, log):
    ann, south = pair(browser, tables.new("--seed", 4, "--set", "blind_nil_behind=0"))

    def middle(key):
        ann(f'[data-key="{key}"]').click(trial=True)  # which waits until it can be pressed
        box = ann(f'[data-key="{key}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    double_tap(ann, *middle("look"), gap=400)
    south.choose("Resign")
    yes = middle("yes")
    south.tap('[data-key="no"]')
    expect(ann('[data-key="3"]')).to_be_visible()
    ann.page.touchscreen.tap(*yes)
    ann.page.wait_for_timeout(300)
    assert log.timeline(1).match.table.bids[Seat.N] is None


def from_home(screen, item):
    screen.choose("Home")
    screen.page.wait_for_timeout(650)  # or the next tap might be taken for half of a double one
    screen.page.get_by_role("button", name=item).click()
    expect(screen("#heading")).not_to_have_text("Home")
    screen.page.wait_for_timeout(650)


def test_a_hand_is_typed_in_for_advice(browser, tables, monkeypatch):
    you = alone(browser, tables, monkeypatch)
    expect(you("#typed")).to_be_hidden()
    from_home(you, "Get advice on a hand")
    for text, prompt in (("AK73.K4.Q952.J86", "Who dealt?"), ("west", "North's bid.")):
        you.page.keyboard.type(text)
        you.page.keyboard.press("Enter")
        expect(you("#prompt")).to_have_text(prompt)
    you.page.keyboard.type("3")
    you.page.keyboard.press("Escape")
    expect(you("#typed")).to_have_value("")
    expect(you("#hand > *")).to_have_count(13)
    assert you.faults == []


def test_enter_goes_on_in_a_lesson_and_back_from_the_settings(browser, tables, monkeypatch):
    you = alone(browser, tables, monkeypatch)
    you.choose("Settings")
    expect(you("#form")).to_be_visible()
    you.page.keyboard.press("Enter")
    expect(you("#form")).to_be_hidden()
    you.page.wait_for_timeout(650)
    from_home(you, "Learn the rules")
    you.page.keyboard.press("Enter")
    you.tap('[data-key="north"]')
    expect(you("#prompt")).to_contain_text("Press Enter")
    you.page.keyboard.press("Enter")
    expect(you("#heading")).to_contain_text("Lesson 2")


def test_the_history_and_a_long_title_fit_a_phone(browser, tables, monkeypatch):
    you = alone(browser, tables, monkeypatch)
    from_home(you, "Your matches")
    assert you("#notes").evaluate("notes => notes.scrollWidth <= notes.clientWidth")
    (link := you.page.get_by_role("link", name="bids-itself")).scroll_into_view_if_needed()
    you("#notes").evaluate("notes => notes.scrollTop += 20")
    scroll = you("#notes").evaluate("notes => notes.scrollTop")
    link.click()
    expect(you("#heading")).to_contain_text("Hand 1")
    title, menu = you("#heading").bounding_box(), you("#open-menu").bounding_box()
    assert title["x"] + title["width"] <= menu["x"] <= 360 - menu["width"]
    you.page.keyboard.press("Escape")
    expect(you("#notes")).to_have_js_property("scrollTop", scroll)


def test_the_computers_wait_under_the_menu_and_a_page_from_it(browser, tables, log, monkeypatch):
    save_setting("pace", "slow")
    you = alone(browser, tables, monkeypatch)
    you.move()
    you("#open-menu").click()
    you.page.wait_for_timeout(200)
    seq = log.timeline(1).seq
    you.page.wait_for_timeout(1500)
    you.page.get_by_role("button", name="Rules of this table").click()
    you.page.wait_for_timeout(2000)
    assert log.timeline(1).seq == seq
    you.page.keyboard.press("Escape")
    expect(you("#prompt")).to_have_text("Your card.")
