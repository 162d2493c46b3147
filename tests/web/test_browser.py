"""The table in Chromium: with friends, under clumsy fingers, and over a bad connection."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from spades_cli.game.seats import Seat
from spades_cli.records.hand_files import read_file
from spades_cli.store.settings import save_setting
from tests.records.test_pbn import DEAL
from tests.support import begin, play_on, spades
from tests.web.browser import LAPTOP, NARROW, PHONE, Screen, play_until
from tests.web.table import EASY_FLAGS

pytestmark = pytest.mark.slow


def pair(browser, host, name="Ann"):
    north = Screen(browser, host.links["N"], name=name)
    return north, Screen(browser, host.links["S"], LAPTOP, name="Sam")


def alone(browser, tables, device=PHONE, **options):
    host = tables.open("--seed", 4, *EASY_FLAGS, command=("play", "--browser"))
    you = Screen(browser, host.link, device, **options)
    expect(you.page).to_have_title("● Your turn · Spades")
    return you


def test_two_people_play_a_match_review_it_save_it_and_play_again(browser, tables, log):
    host, name = tables.new("--seed", 4, "--set", "hand_limit=1"), '<img src=x>"\\'
    ann, south = screens = pair(browser, host, name)
    expect(south("#plate2 b")).to_have_text(name)
    assert (
        min(
            min(each.bounding_box()[s] for s in ("width", "height"))
            for each in ann("#hand > *").all()
        )
        >= 44
    )
    play_until(screens, lambda: all(each('[data-words="rematch"]').count() for each in screens))
    match = log.timeline(1).match
    for screen in screens:
        screen.shows(f", now {match.standing.score[0]},")
        assert len(screen.trick()) == 4
    ann.check()

    ann.say("review")
    ann.shows("Accuracy", "#sheet")
    ann.close_sheet()
    ann.say("next", "next trick")
    place = ann("#prompt").inner_text()
    ann.page.reload()
    expect(ann("#prompt")).to_have_text(place)
    ann.page.go_back()
    ann.say("download")
    with ann.page.expect_download() as download:
        ann.press("a[download]")
    ann.close_sheet()
    (saved,) = read_file(download.value.path()).deals.values()
    assert (saved.end.standing, saved.title) == (match.standing, f"{name} (North), Sam (South)")

    ann.say("rematch")
    south.say("yes")
    expect(ann("#hand > *")).to_have_count(13)
    assert log.timeline(2).people.occupants[Seat.N].name == name
    origin = host.links["N"].rpartition("/")[0]
    assert [url for each in screens for url in each.fetched if not url.startswith(origin)] == []
    assert ann.faults == south.faults == []


def test_a_reload_a_restart_and_a_refused_link_lose_nothing(browser, tables):
    ann, _ = screens = pair(browser, host := tables.new("--seed", 4))
    play_until(screens, lambda: ann.awaited and 0 < len(ann.trick()) < 4)
    position = ann.cards(), ann.trick(), ann("#needs").inner_text()
    ann.page.reload()
    expect(ann("#prompt")).to_have_text("Your card.")
    assert (ann.cards(), ann.trick(), ann("#needs").inner_text()) == position

    host.kill()
    expect(ann("#status")).to_have_text("Reconnecting…")
    ann.move()
    ann.shows("That tap did not get through", "#status")
    other_table = tables.new("--port", host.link.split(":")[2].partition("/")[0])
    ann.shows("This link does not work at the moment", "#status")
    ann.page.reload()
    ann.shows("This link does not work at the moment", "#status")
    other_table.kill()
    assert tables.open("--match", 1).links == host.links
    expect(ann("#prompt")).to_have_text("Your card.")
    assert (ann.cards(), ann.trick(), ann("#needs").inner_text()) == position
    ann.move()
    # South's return may redraw the page before the answer to this tap does.
    expect(ann("#hand > [aria-label]")).to_have_count(len(position[0]) - 1)


def test_back_and_a_reload_go_through_the_pages_and_the_screens(browser, tables):
    you = alone(browser, tables)
    you.choose("explain")
    you.say("explain glossary")
    you.page.reload()
    you.shows("Glossary", "#sheet-title")
    for title in ("Rules and techniques", "Menu"):
        you.page.go_back()
        you.shows(title, "#sheet-title")
    you.say("settings")
    you.shows("Card tracker")
    you.page.wait_for_function("() => history.state.level === 2")
    you.page.go_back()
    you.shows("Your bid", "#prompt")
    you.page.go_back()
    you.shows("Go on with your match")


def test_a_blind_nil_and_its_exchange(browser, tables, log):
    host = tables.new("--seed", 4, "--rules", "exchange", "--set", "blind_nil_behind=0")
    ann, south = pair(browser, host)
    expect(ann("#hand .back")).to_have_count(13)
    ann.say("blind nil")
    south.say("look", "4")
    passed = []
    for screen, held in ((ann, 13), (south, 15)):
        expect(screen("#hand .playable")).to_have_count(held)
        screen.check()
        passed.append({card.get_attribute("data-key") for card in screen("#hand > *").all()[-2:]})
        screen.say(*passed[-1])
        screen.press('[data-words^="pass"]')
    expect(ann("#hand > *")).to_have_count(13)
    passes = log.timeline(1).match.passes
    assert [set(passes[Seat.N]), set(passes[Seat.S])] == passed


def test_alone_by_keyboard_with_a_refusal_and_its_rule(browser, tables, log):
    you = alone(browser, tables, LAPTOP)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        you.page.keyboard.press(key)
    expect(you("#prompt")).to_have_text("Your card.")
    assert log.timeline(1).match.table.bids[Seat.S] == 2
    expect(you.page.get_by_role("log")).to_contain_text("North led")
    for key in ("Tab", "Tab", "Enter"):
        you.page.keyboard.press(key)
    you.shows("Menu", "#sheet-title")
    you.page.keyboard.press("Escape")

    you.page.wait_for_timeout(360)
    you.page.get_by_role("button", name="queen of spades, not playable").click()
    you("#reply").get_by_role("link", name="Follow suit").click()
    expect(you.page.get_by_role("dialog")).to_contain_text("For example")
    you.page.keyboard.press("Escape")
    you("#hand .playable").first.dblclick()
    expect(you("#hand > *")).to_have_count(12)
    you.say("undo")
    expect(you("#hand > *")).to_have_count(13)
    assert you.faults == []


def test_at_320_pixels_the_bids_and_a_hint_cover_nothing(browser, tables):
    you = alone(browser, tables, NARROW)
    you.check()
    you.say("3")
    you.shows("Your card", "#prompt")
    you.say("hint")
    you.shows("Hint")
    you.check()


SPIES = """
  window.flights = [];
  window.notes = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    const path = frames.map((each) => each.transform);
    if (this.parentNode.id === 'trick') flights.push([this.className, path]);
    return animate.call(this, frames, timing);
  };
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
  null
"""


@pytest.mark.parametrize("is_calm", [False, True])
def test_cards_fly_and_a_turn_chimes_unless_the_user_would_rather_not(
    browser, tables, log, is_calm
):
    save_setting("pace", "fast"), save_setting("teach", "off")
    save_setting("sound", "off" if is_calm else "on")
    you = alone(browser, tables, reduced_motion="reduce" if is_calm else "no-preference")
    you.page.evaluate(SPIES)
    you.move(), you.move()
    expect(you("#hand .playable").first).to_be_visible()
    you.page.wait_for_function("() => document.querySelectorAll('#trick > *').length < 4")
    flights, notes = you.page.evaluate("[flights, notes]")
    if is_calm:
        assert (flights, notes) == ([], 0)
        return

    def offset(transform):
        return [float(each) for each in re.findall(r"(-?[\d.e-]+)px", transform)]

    ways = {
        0: (1, 1),
        1: (0, -1),
        2: (1, -1),
        3: (0, 1),
    }  # each side's axis, and which way along it
    arrivals = {int(look[-1]): offset(frames[0]) for look, frames in flights[:4]}
    assert [arrivals[side][axis] * way > 0 for side, (axis, way) in ways.items()] == [True] * 4
    table = log.timeline(1).match.table
    axis, way = ways[(table.winning(table.tricks[0]).seat - Seat.S) % 4]
    gathered = [offset(frames[1])[axis] * way > 0 for look, frames in flights if "leaving" in look]
    assert (gathered, notes > 0) == ([True] * 4, True)


def test_a_slow_answer_is_shown_to_be_on_its_way(browser, tables):
    you, held = alone(browser, tables), []
    you.page.route("**/messages", lambda route: held.append(route))
    you('[data-words="hint"]').tap()
    expect(you("#status")).to_have_text("Thinking…")
    held[0].continue_()
    you.shows("Hint")
    expect(you("#status")).to_be_hidden()


def double_tap(screen, x, y, gap):
    screen.page.touchscreen.tap(x, y)
    screen.page.wait_for_timeout(gap)
    screen.page.touchscreen.tap(x, y)
    screen.page.wait_for_timeout(700)


@pytest.mark.parametrize("gap", [40, 250])
def test_a_double_tap_on_a_dialog_does_nothing_to_what_is_beneath(browser, tables, log, gap):
    you = alone(browser, tables)
    you.move()
    expect(you("#prompt")).to_have_text("Your card.")
    seq = log.timeline(1).seq
    you.choose("rules")
    you.shows("at a glance", "#sheet")
    you("#sheet-done").scroll_into_view_if_needed()
    you.page.wait_for_timeout(700)
    button, card = you("#sheet-done").bounding_box(), you("#hand .card").last.bounding_box()
    x, y = card["x"] + card["width"] / 2, button["y"] + button["height"] / 2
    assert card["y"] < y < card["y"] + card["height"], "no card lies beneath the button"
    double_tap(you, x, y, gap)
    assert (you("#sheet").is_visible(), log.timeline(1).seq) == (False, seq)
    assert you("#reply").inner_text() == ""  # as it would not be after a tap on a barred card

    menu = you("#open-menu").bounding_box()
    double_tap(you, menu["x"] + 10, menu["y"] + menu["height"] - 2, gap)
    expect(you("#sheet")).to_be_visible()


def test_a_warning_has_a_yes_which_a_double_tap_does_not_press(browser, tables, log):
    save_setting("warn", "on")
    you = alone(browser, tables)
    you('[data-key="13"]').dblclick()
    expect(you("#prompt")).to_have_text("Bid 13 anyway?")
    assert log.timeline(1).match.table.bids[Seat.S] is None
    you.say("yes")
    assert log.timeline(1).match.table.bids[Seat.S] == 13


def test_resigning_during_a_computers_turn(browser, tables):
    save_setting("pace", "slow")
    you = alone(browser, tables)
    you.move()
    you.choose("resign")
    you.shows("Resign?", "#prompt")
    you.page.wait_for_timeout(1500)
    you.say("yes")
    you.shows("You lost.", "#prompt")


def test_a_tap_meant_for_one_button_never_presses_its_replacement(browser, tables, log):
    ann, south = pair(browser, tables.new("--seed", 4, "--set", "blind_nil_behind=0"))

    def middle(key):
        ann(f'[data-key="{key}"]').click(trial=True)  # which waits until it can be pressed
        box = ann(f'[data-key="{key}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    double_tap(ann, *middle("look"), gap=400)
    south.choose("resign")
    yes = middle("yes")
    south.say("no")
    expect(ann('[data-key="3"]')).to_be_visible()
    ann.page.touchscreen.tap(*yes)
    ann.page.wait_for_timeout(300)
    assert log.timeline(1).match.table.bids[Seat.N] is None


def test_a_list_is_as_it_was_left_and_a_long_title_fits(browser, tables):
    you = alone(browser, tables)
    you.press("#back")
    you.say("history")
    you.press("summary")
    you('[data-words="replay tenth-bag"]').evaluate(
        "each => each.scrollIntoView({block: 'center'})"
    )
    scroll = you("#panels").evaluate("panels => panels.scrollTop")
    you.say("replay tenth-bag")
    you.check()
    you.press("#back")
    expect(you("#panels")).to_have_js_property("scrollTop", scroll)
    assert scroll > 0


def test_a_link_that_names_a_match_opens_it_and_a_hands_code_can_be_copied(browser, tables, log):
    play_on(begin(log), 14)
    you = alone(browser, tables, permissions=["clipboard-read"])
    you.choose("home")
    you.say("analyse")
    link = you.page.url
    you.page.goto("about:blank"), you.page.goto(f"{link}#match=1")
    you.shows("Hand 2", "#heading")
    assert you.page.url == link
    you.choose("home")
    you.say("history", "details 1", "replay 1")
    you.choose("code")
    you.press("[data-copy]")
    copied = you.page.evaluate("navigator.clipboard.readText()")
    assert copied == spades("export", 1, "--code").out.strip()


def test_a_file_is_imported_or_refused_with_its_cause(browser, tables, log):
    you = alone(browser, tables)
    you.press("#back")
    you.say("history", "import")
    you.check()
    for contents, said in (
        (b"", "format"),
        (b" " * 3_000_000, "over the size limit"),
        (f'[Deal "{DEAL}"]'.encode(), "Imported as match 2"),
    ):
        file = {"name": "hands.txt", "mimeType": "text/plain", "buffer": contents}
        you("input[type=file]").set_input_files(file)
        you.shows(said, "#reply")


def test_the_computers_wait_under_the_menu_and_a_page_from_it(browser, tables, log):
    save_setting("pace", "slow")
    you = alone(browser, tables)
    you.move()
    you.press("#open-menu")
    you.page.wait_for_timeout(200)
    seq = log.timeline(1).seq
    you.page.wait_for_timeout(1500)
    you.say("rules")
    you.page.wait_for_timeout(2000)
    assert log.timeline(1).seq == seq
    you.close_sheet()
    expect(you("#prompt")).to_have_text("Your card.")


ATTEMPTS = """async (link) => {
  const body = JSON.stringify({ page: 'other', after: 0 });
  const headers = { 'Content-Type': 'application/json' };
  const tries = [
    fetch(link),
    fetch(`${link}/frames`, { method: 'POST', body, headers }),
    fetch(`${link}/frames`, { method: 'POST', body, mode: 'no-cors' }),
  ];
  const frame = Object.assign(document.createElement('iframe'), { src: link });
  document.body.append(frame);
  await new Promise((resolve) => { frame.onload = resolve; });
  return (await Promise.allSettled(tries)).map((each) => each.status);
}"""


def test_another_site_in_the_same_browser_gets_nothing(browser, tables):
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200), self.send_header("Content-Type", "text/html")
            self.end_headers()

    you = alone(browser, tables)
    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as other_site:
        Thread(target=other_site.serve_forever, daemon=True).start()
        (other := you.page.context.new_page()).goto(f"http://127.0.0.1:{other_site.server_port}")
        other_site.shutdown()
    assert other.evaluate(ATTEMPTS, you.page.url) == ["rejected"] * 3
    assert other.frames[1].url.startswith("chrome-error:")
