"""A hosted table, through its requests and the host's own commands."""

import json
import re
import signal
import socket
import stat
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from spades_cli.explain.names import cards_in_words
from spades_cli.game.cards import show
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.seating import Level
from spades_cli.game.seats import Seat
from tests.support import eventually, refused, spades
from tests.web.table import EASY_FLAGS, fetch, play_until, post, text_of


def sit(tables, *arguments):
    host = tables.new("--seed", 4, *arguments)
    guests = [tables.join(link) for link in host.links.values()]
    guests[0].turn()
    return host, *guests


def cards_left(count):
    return lambda state: 0 < len(state["hand"]) <= count and state["your_turn"]


def without_the_list_of_top_trumps(state):
    """Which is a rule, and is told at each deal."""

    def kept(blocks):
        return [each for each in blocks if not re.match(r"Hand 1\..*[Tt]op trumps", text_of(each))]

    messages = [each | {"blocks": kept(each["blocks"])} for each in state["messages"]]
    shown = state | {"notes": kept(state["notes"]), "messages": messages}
    return json.dumps(shown, ensure_ascii=False)


@pytest.mark.parametrize("preset", ["standard", "jokers", "suicide", "kitchen", "exchange"])
def test_no_byte_sent_to_a_seat_names_a_card_that_it_may_not_know(tables, log, preset):
    _, *guests = sit(tables, "N", "E", "W", "--rules", preset, "--set", "blind_nil_behind=0")
    if preset == "exchange":
        guests[0].say("blind nil")
    play_until(guests, cards_left(9))
    for guest in guests:
        for words in ("hint", "auto", "why AS", "review", "tricks", "last", "score", "seats"):
            guest.ask(words)
    steps, rules = log.timeline(1).steps.live, log.timeline(1).start.rules
    for seat, guest in zip(Seat, guests, strict=True):
        for sent in guest.heard:
            seq = int(json.loads(sent)["stamp"].split(".")[1])
            views = [node.item.after.view(seat) for node in steps if node.seq <= seq]
            known = {c for v in views for c in (*v.cards, *(play.card for play in v.table.plays))}
            sent = without_the_list_of_top_trumps(json.loads(sent))
            for card in set(rules.deck.cards) - known:
                for spelling in (rf"\b{card}\b", show(card), cards_in_words((card,))[4:]):
                    assert not re.search(spelling, sent), (seat, card)
            assert "seed was" not in sent


def test_a_tap_sent_twice_or_on_a_stale_screen_plays_nothing_more(tables, log):
    _, north, south = sit(tables)
    play_until([north, south], cards_left(13))
    north.say("3")
    state = play_until([north, south], lambda s: s["your_turn"] and not s["buttons"])
    first, second, *_ = (each["code"] for each in state["hand"] if each["playable"])
    north.say(first)
    play_until([north, south], cards_left(12))
    for words in (first, second, north.usual_move(), "claim"):
        assert "moved on" in north.ask(words, stamp=state["stamp"])
    assert len(log.timeline(1).match.hands[Seat.N]) == 12
    assert "not your turn" in south.ask(north.usual_move())


def test_a_rewind_or_a_resignation_needs_the_others_consent(tables, log):
    _, north, south = sit(tables)
    north.say("5")
    south.turn()
    north.until(lambda state: state["stamp"] == south.state["stamp"])
    north.say("undo")
    assert "wants to take back 1 move" in south.until(lambda s: "yes" in s["buttons"])["prompt"]
    assert "question to settle" in south.ask("3")
    south.say("no")
    north.told("said no")
    assert log.timeline(1).match.table.bids[Seat.N] == 5
    for words in ("undo", "resign"):
        north.say(words)
        south.until(lambda state: "yes" in state["buttons"])
        south.say("yes")
        north.until(lambda state: state["stamp"] == south.state["stamp"])
        assert log.timeline(1).match.table.bids[Seat.N] is None
    assert log.timeline(1).match.winner == PARTNERSHIP.side_of(Seat.E)
    assert "The match is over" in north.ask("undo")


def test_a_rematch_can_go_on_without_someone_who_has_left(tables, log):
    _, north, south = sit(tables, "--set", "hand_limit=1")
    play_until([north, south], lambda state: state["over"])
    north.close()
    assert "Waiting for North" in south.say("rematch")["prompt"]
    south.say("computer north")
    assert south.turn()["stamp"].startswith("2.")
    assert log.timeline(2).seating.people == (Seat.S,)


def test_the_coach_is_off_unless_allowed_and_then_everyone_is_told(tables):
    spades("config", "warn", "on")
    host, north, south = sit(tables)
    assert all("coach is off" in north.ask(words) for words in ("hint", "auto", "review"))
    north.say("1")
    south.turn()
    assert "Are you sure" not in text_of(south.say("12")["messages"])
    host.kill()
    north, south = map(tables.join, tables.open("--match", 1, "--hints").links.values())
    assert (
        south.state["scene"]["terms"] == "Hints are allowed. The host chose the seed or the deal."
    )
    north.turn()
    assert "Figures" in north.ask("hint")
    south.told("North took a hint.")


def test_the_host_hands_over_an_absent_seat_gives_it_back_and_replaces_its_link(tables, log):
    host, north, south = sit(tables)
    assert "what a seat is called" in north.ask("name east")
    north.send(words="name   Ann\x1b[2J\u202e ")
    south.told("Ann[2J sits North."), north.told("sits North")
    assert all("not for here" in north.ask(w) for w in ("link south", "computer south", "new link"))
    north.close()
    south.until(lambda state: state["seats"][2]["absence"] == "away")
    assert "away, awaited" in south.ask("seats")
    south.say("computer north")
    south.turn()
    assert log.timeline(1).seating.occupants[Seat.N] == Level.EASY
    south.say("give back north")
    assert host.links["N"] in south.ask("link north")
    north = tables.join(host.links["N"])
    south.say("new link north")
    new = re.search(r"http\S+", south.ask("yes"))[0]
    assert (north.refusal(), fetch(host.links["N"])[0]) == (404, 404)
    assert "What shall we call you?" in text_of(tables.join(new).state["panels"])
    host.kill()
    links = tables.open("--match", 1).links
    assert links["N"] == new
    tables.join(links["S"]).say("computer north")
    assert log.timeline(1).seating.occupants[Seat.N] == Level.EASY


def test_the_hosts_own_commands_neither_move_the_match_nor_show_its_cards(tables, log, home):
    host, north, south = sit(tables)
    play_until([north, south], cards_left(12))
    timeline = log.timeline(1)
    for command in (("play", "--match", 1), ("rewind",), ("rewind", "--match", 1, "--to", 1)):
        refused(spades(*command, typed="auto"), "spades host --match 1")
    out = "".join(
        "".join(spades(*command)[1:])
        for command in (("log",), ("log", "--json"), ("replay",), ("replay", "--json"), ("export",))
    )
    secrets = [link.rpartition("/")[2] for link in host.links.values()]
    secrets += [each for card in timeline.match.hands[Seat.N] for each in (card, show(card))]
    assert [each for each in secrets if re.search(rf"\b{each}(?!\w)", out)] == []
    assert stat.S_IMODE((home / "links").stat().st_mode) == 0o700
    assert "Started new match 2" in spades("play", *EASY_FLAGS).out
    assert log.timeline(1).seq == timeline.seq
    spades("log", 1, "--reveal")
    assert "South has looked at the hidden" in north.told("looked at the hidden")["scene"]["terms"]
    north.say(north.usual_move())


@pytest.mark.hasty_coach
def test_a_hosted_match_is_reviewed_like_any_other_and_counted_apart(tables, log):
    host, north, south = sit(tables, "--set", "hand_limit=1")
    play_until([north, south], lambda state: state["over"])
    host.kill()  # Its own coach, which is not hasty, would go on storing other verdicts.
    spades("stats", "--review")
    stats, review = spades("stats", "--json").json, spades("review", "--json").json
    assert [stats[key]["hands"] for key in ("unaided", "aided", "hosted")] == [0, 0, 1]
    named = [each for each in review["decisions"] if each["technique"]]
    assert sum(each["chances"] for each in stats["techniques"].values()) == len(named)
    assert (stats["pending"], bool(review["decisions"]), bool(stats["accuracy"])) == (0, True, True)
    assert ("Hosted" in spades("stats").out, "(hosted)" in spades("history").out) == (True, True)
    spades("replay", "--step", typed="5\nplay\n")
    assert log.timeline(2).seating.people == (Seat.S,)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"page": "x", "number": 1, "words": "x" * 9000}, 413),
        ({"page": "x", "number": 1, "words": "a.pbn", "file": "AAAA" * 9000}, 413),
        ([1], 400),
        (b'{"page": "\xff", "number": 1}', 400),
        ({"page": "unknown", "number": 1, "words": "resign"}, 410),
    ],
    ids=["large", "a file", "a list", "not UTF-8", "from no page"],
)
def test_a_message_that_is_too_large_or_malformed_is_refused(tables, body, status):
    host = tables.new()
    assert post(f"{host.links['N']}/messages", body)[0] == status
    assert tables.join(host.links["N"]).state["seats"][0]["seat"] == "North"


def test_a_message_sent_again_counts_once_and_a_flood_is_refused(tables, log):
    _, north, _ = sit(tables)
    url, sent = f"{north.link}/messages", {"page": north.name, "number": 1}
    assert [post(url, sent | {"words": f"name {name}"})[0] for name in ("Al", "Bo")] == [204, 204]
    north.told("Al sits North")
    eventually(lambda: 429 in [post(url, sent)[0] for _ in range(40)])
    assert log.timeline(1).people.names == {Seat.N: "Al"}


def test_stalled_connections_hold_nobody_up_and_a_seat_has_only_so_many(tables):
    host = tables.new("--seed", 4)
    address = urlsplit(host.links["N"])
    half = tables.enter_context(socket.create_connection((address.hostname, address.port)))
    head = f"POST {address.path}/messages HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n"
    half.sendall(f"{head}Content-Type: application/json\r\n\r\n{{".encode())
    pages = [tables.join(host.links["N"]) for _ in range(4)]
    time.sleep(0.2)  # so that each is waiting for a frame
    north, south = map(tables.join, host.links.values())
    assert pages[0].refusal() == 409
    play_until([north, south], cards_left(10))


def test_the_host_plays_in_the_terminal_and_hears_the_guest_unasked(tables, log):
    host = tables.open(
        "--seed", 4, "--port", 0, *EASY_FLAGS, command=("host", "--bind", "127.0.0.1")
    )
    host.read_until("Waiting for North.")
    north = tables.join(host.links["N"])
    north.send(words="name Ann")
    north.told("Ann sits North")
    north.say("4")
    assert "Ann bid 4" in host.read_until("Your bid")
    host.type("3")
    north.told("South bid 3")
    host.process.send_signal(signal.SIGINT)
    host.read_until("spades host --match 1")
    assert (host.process.wait(), north.refusal()) == (130, 503)


def test_a_page_that_is_between_two_requests_is_told_that_the_table_has_closed(tables):
    host = tables.new()
    url, poll = f"{host.links['N']}/frames", {"page": "x", "after": 0}
    assert post(url, poll)[0] == 200
    host.process.send_signal(signal.SIGINT)
    time.sleep(0.3)  # in which a server that waited for nobody would have gone
    eventually(lambda: post(url, poll)[0] == 503)


def test_a_table_has_one_host_at_a_time(tables, log):
    host, north, south = sit(tables, "--set", "hand_limit=1")
    north.say("resign")
    south.until(lambda state: "yes" in state["buttons"])
    south.say("yes"), south.say("rematch")
    north.until(lambda state: "rematch" in state["prompt"])
    north.say("yes")
    for match in (1, 2):
        refused(spades("host", "--match", match, "--port", 0), "Match 2 is being hosted already")
    host.kill()
    assert spades("host", "--match", 1, "--port", 0).code == 0


def test_a_crowd_of_silent_connections_keeps_no_page_out_and_prints_nothing(tables):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, usual[1]))  # as on a Mac
        host, _, south = sit(tables)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(2048, usual[0]), usual[1]))
        address = urlsplit(host.links["N"])
        with ExitStack() as crowd:
            for _ in range(1050):
                crowd.enter_context(socket.create_connection((address.hostname, address.port)))
            crowd.enter_context(socket.create_connection((address.hostname, address.port))).sendall(
                b"\x16\x03\x01 is no request\r\n\r\n"
            )
            assert fetch(host.links["N"])[0] == 200
            tables.join(host.links["N"]).say("3")
            assert south.turn()["prompt"].startswith("Your bid")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)
    host.process.terminate()
    assert host.process.stdout.read().splitlines()[1:] == [
        "Ctrl-C closes the table.",
        "Match 1 is saved.",
        "Go on: `spades host --match 1`",
    ]
