"""Who can reach what: the owner's link, a guest's link, and another site."""

import json
import re
import stat
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from spades_cli.app.keywords import Keyword
from spades_cli.app.navigation import OPENERS
from spades_cli.app.play.session import new_match
from spades_cli.cli import owners_site
from spades_cli.frontends.web import address
from spades_cli.game.cards import show
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat
from spades_cli.paths import PACKAGE
from spades_cli.records.presets import save_preset
from spades_cli.store.settings import save_setting
from tests.app.user import text_of
from tests.support import EASY_SEATS, begin, play_on, refused, spades
from tests.web.table import JSON, Guest, fetch, play_until, post

HERE = ("--bind", "127.0.0.1", "--port", 0)
pytestmark = pytest.mark.hasty_coach


@pytest.fixture(autouse=True)
def easy_computers(home):
    for key in ("level", "partner"):
        save_setting(key, "easy")
    save_setting("auto_review", "off")


def invite(owner, *options):
    for words in ("setup", "setup north friend", *options, "setup start", "name Sam"):
        owner.do(words)
    return re.search(r"http\S+", owner.ask("link north"))[0]


def test_the_link_and_the_place_outlast_a_restart_until_the_link_is_replaced(tables, home):
    first = tables.web("--port", 0)
    owner = tables.join(first.link)
    assert (owner.state["is_home"], urlsplit(first.link).hostname) == (True, "127.0.0.1")
    owner.do("replay tenth-bag"), owner.do("17"), owner.do("hand")
    assert first.link in spades("web").out
    refused(spades("web", "--new-link"), "served already")
    first.kill()
    second = tables.web()
    assert (second.link, tables.join(second.link).state["prompt"]) == (first.link, "Move 17 of 56.")
    second.kill()
    third = tables.web("--new-link")
    assert (fetch(first.link)[0], fetch(third.link)[0]) == (404, 200)
    assert stat.S_IMODE((home / "links").stat().st_mode) == 0o700


def test_play_in_a_browser_opens_the_same_program_at_the_match(tables):
    (first := tables.web("--port", 0)).kill()
    second = tables.open("--seed", 4, command=("play", "--browser"))
    owner = tables.join(second.link)
    assert (second.link, owner.turn()["title"]) == (first.link, "Hand 1 · to 500")
    assert owner.do("return")["is_home"]


def serve_here(monkeypatch, visit, *arguments):
    """Run `spades web` in this process, as if 127.0.0.2 were this machine's on the home network."""
    monkeypatch.setattr(address, "home_address", lambda: "127.0.0.2")
    monkeypatch.setattr(address, "USUAL_PORT", 0)
    monkeypatch.setattr(owners_site.webbrowser, "open", visit)
    monkeypatch.setattr(owners_site, "stay_open", lambda *_: None)
    ran = spades("web", "--port", 0, *arguments)
    assert ran.code == 0
    return ran.out


@pytest.fixture(autouse=True)
def no_browser(monkeypatch):
    monkeypatch.setattr(owners_site.webbrowser, "open", lambda link: None)


@pytest.mark.skipif(not address._can_listen("127.0.0.2"), reason="needs a second loopback address")
def test_the_owners_link_works_on_the_home_network_only_if_they_ask(monkeypatch):
    def invite_a_friend(link):
        with pytest.raises(OSError):
            fetch(link.replace("127.0.0.1", "127.0.0.2"))
        seats_link = invite(Guest(link))
        friends_side = seats_link.rpartition("/")[0]
        assert urlsplit(seats_link).hostname == "127.0.0.2"
        assert Guest(seats_link).state["seats"][0]["seat"] == "North"
        owners_key = link.rpartition("/")[2]
        assert post(f"{friends_side}/{owners_key}/frames", {"page": "x", "after": 0})[0] == 404

    def visit_from_a_phone(link):
        assert fetch(link)[0] == fetch(link.replace("127.0.0.1", "127.0.0.2"))[0] == 200

    assert "█" not in serve_here(monkeypatch, invite_a_friend)
    out = serve_here(monkeypatch, visit_from_a_phone, "--phone")
    assert ("█ ▄▄▄▄▄ █" in out, "Phone http://127.0.0.2:" in out) == (True, True)


def test_a_table_opened_from_the_page_comes_back_after_a_restart(tables, log):
    first = tables.web(*HERE)
    owner = tables.join(first.link)
    north = tables.join(link := invite(owner, "setup hints on", "setup seed 4"))
    north.turn(), north.say("4"), north.do("settings felt red")
    owner.do("home")
    north.until(lambda state: state["seats"][2]["absence"] == "away")
    assert "Go on with your friends" in text_of(owner.state["panels"])
    owner.do("host 1"), owner.do("seats"), north.do("score")
    first.kill()
    tables.join(tables.web("--bind", "127.0.0.1").link)
    state = tables.join(link).state
    assert (state["felt"], state["seats"][0]["status"]) == ("red", "bid 4")
    assert "Hints are allowed" in state["scene"]["terms"]


def test_a_table_that_the_terminal_opened_keeps_its_address_on_the_page(tables):
    hosts = [tables.new(), tables.new("--url", "https://spades.example")]
    for host in hosts:
        host.kill()
    owner = tables.join(tables.web("--port", 0).link)
    for match, host in enumerate(hosts, 1):
        owner.do(f"host {match}")
        assert host.links["N"] in owner.ask("link north")
    assert fetch(hosts[0].links["N"])[0] == 200
    assert fetch(f"{hosts[0].link.rpartition('/')[0]}/{owner.link.rpartition('/')[2]}")[0] == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Content-Type": "text/plain"},  # which a form or a script elsewhere may send unasked
        JSON | {"Sec-Fetch-Site": "cross-site"},
        JSON | {"Sec-Fetch-Site": "same-site"},  # such as another port of this machine
    ],
)
def test_another_site_can_neither_read_nor_send_even_with_the_link(tables, log, headers):
    owner = tables.join(link := tables.web(*HERE).link)
    message = {"page": owner.name, "number": 9, "words": "match"}
    assert post(f"{link}/messages", message, headers)[0] == 403
    assert post(f"{link}/frames", {"page": "other", "after": 0}, headers)[0] == 403
    assert log.ids() == []


OWNERS_TOUR = [
    *("home", "courses", "learn rules", "lessons", "learn strategy", "explain", "explain all"),
    *("themes", "drill", "stats", "history all", "details 1", "download", "review 1", "code"),
    *("bid 5", "home", "import", "setup", "setup save mine", "settings", "home", "analyse"),
    *("middle", "home", "return", "return", "match 2", "rules", "hint", "replay 2", "end"),
]


def test_no_screen_names_a_path_or_reads_one_or_shows_a_hidden_card(tables, log, home, tmp_path):
    play_on(begin(log, rules=replace(STANDARD, hand_limit=1)))
    hidden = begin(log, 4).match.hands[Seat.E]
    spades("export", 1, "-o", path := tmp_path / "hand.toml")
    (home / "presets").mkdir()
    (home / "presets" / "broken.toml").write_text("target = ")
    owner = tables.join(tables.web(*HERE).link)
    for words in OWNERS_TOUR:
        before = len(owner.heard)
        owner.do(words)
        if words in ("match 2", "rules", "hint", "replay 2", "end"):
            named = "|".join(rf"\b{card}\b|{show(card)}" for card in hidden)
            assert not re.search(named, "".join(owner.heard[before + 1 :] or owner.heard[-1:]))
    owner.do("home")
    assert "presets/broken.toml: This is not valid" in owner.ask("setup rules broken")
    assert not re.search(f"{tmp_path}|{PACKAGE.parent}", "".join(owner.heard))
    for words in ("replay", "review", "import", "setup deal", "setup rules", "settings rules"):
        assert owner.do(f"{words} {path}")["is_home"], words
    assert log.ids() == [2, 1]


def test_a_guest_reaches_their_seat_its_finished_hands_and_the_rules_only(tables, log, home):
    log.start([[replace(new_match(STANDARD, EASY_SEATS), title="A private title")]])
    save_preset("private-preset", STANDARD)
    site = tables.web(*HERE)
    owner = tables.join(site.link)
    north = tables.join(link := invite(owner, "setup hints on", "setup seed 4"))
    play_until([north, owner], lambda state: state["title"].startswith("Hand 2"))
    north.until(lambda state: not state["busy"])
    settings = (home / "settings.toml").read_text()

    origin = link.rpartition("/")[0]
    for path in ("", "x", "%ff", "static/../server.py", "static/%2e%2e/server.py"):
        assert fetch(f"{origin}/{path}")[0] == 404
    elsewhere = {each for k in (*OPENERS, Keyword.HOST) for each in k.usage.split(", ")}
    elsewhere -= {"settings", "review"}
    others = ("setup start", "save", "keep", "play", "quit", "reveal", "link south", "archive")
    for screen in ("hand", "review", "bid 5"):
        depth = north.do(screen)["depth"]
        for words in (*sorted(elsewhere), *others, "settings rules x", "settings level easy"):
            assert north.do(words)["depth"] == depth, (screen, words)
        for words in ("code", "download", "summary all", "explain all", "tricks", "score"):
            north.do(words)
    heard = "".join(north.heard)
    private = ("private", site.link.rpartition("/")[2], str(home), "Match 1")
    assert [each for each in private if each in heard] == []
    assert (log.ids(), (home / "settings.toml").read_text()) == ([2, 1], settings)
    for frame in map(json.loads, north.heard):
        if frame["title"].startswith("Hand 2"):
            assert not any(each["cards"] for each in frame["scene"]["players"][1:])
