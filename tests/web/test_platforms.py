"""The server under the conditions of other people's machines, each of them simulated."""

import asyncio
import logging
import mimetypes
import socket
import sys
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pytest

from spades_cli.app.shared_table import driver_for_key
from spades_cli.frontends.web import address, connection_limit, server, site
from tests.app.test_room import open_room
from tests.support import spades
from tests.web.table import Guest


@contextmanager
def served(log):
    doorman = partial(driver_for_key, open_room(log))
    with address.listen(address.LOOPBACK, 0) as listener, server.serving(doorman, listener):
        yield address.address_of(listener)


def media_type(url):
    with build_opener(ProxyHandler({})).open(url) as answer:
        return answer.headers.get_content_type()


def test_the_page_has_its_media_types_whatever_the_registry_says(log, monkeypatch):
    monkeypatch.setattr(mimetypes, "_db", mimetypes.MimeTypes())
    for suffix in {path.suffix for path in site.STATIC.iterdir()}:
        mimetypes.add_type("text/plain", suffix)
    with served(log) as origin:
        types = {p.suffix: media_type(f"{origin}/static/{p.name}") for p in site.STATIC.iterdir()}
        assert types == {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
        assert media_type(f"{origin}/{'N' * 24}") == "text/html"


def test_windows_gets_the_event_loop_that_survives_a_failed_accept(log, monkeypatch):
    import uvicorn.loops.asyncio

    monkeypatch.setattr(uvicorn.loops.asyncio, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "ProactorEventLoop", pytest.fail, raising=False)
    monkeypatch.setitem(sys.modules, "uvloop", None)
    with (
        served(log) as origin,
        socket.create_connection(("127.0.0.1", int(origin.split(":")[2]))) as s,
    ):
        s.settimeout(10)
        s.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert s.recv(12) == b"HTTP/1.1 404"


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost: half a requ"])
def test_a_connection_that_shows_no_link_is_dropped_in_time_and_a_seats_is_not(
    log, monkeypatch, sent
):
    monkeypatch.setattr(connection_limit, "LIFETIME", 0.5)
    with served(log) as origin:
        seat = Guest(f"{origin}/{'N' * 24}")
        with socket.create_connection(("127.0.0.1", int(origin.split(":")[2])), 30) as stranger:
            stranger.sendall(sent)
            assert stranger.recv(1) == b""
        assert "At the table" in seat.ask("seats")


def test_an_answer_is_sent_without_waiting_for_more():
    with (
        address.listen(address.LOOPBACK, 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_librarys_errors_stay_off_the_table(log, monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])  # as it is without pytest
    with served(log):
        for name in ("asyncio", "uvicorn.error"):
            logging.getLogger(name).error("socket.accept() out of system resource")
    assert capsys.readouterr().err == ""


def machine(monkeypatch, interfaces, outward=None, dead=()):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(address, "_outward_address", lambda: outward)
    monkeypatch.setattr(address, "_can_listen", lambda ip: ip not in dead)


WIFI = {"Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.5"}
CABLE = {"Realtek PCIe GbE Family Controller": "192.168.0.9"}


@pytest.mark.parametrize(
    ("interfaces", "state", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}, {}, "192.168.1.5"),
        ({"tun0": "10.8.0.2", "eth0": "172.20.1.9"}, {}, "172.20.1.9"),
        ({"eth0": "203.0.113.9", "eth1": ("fe80::1", 0, 2)}, {}, "127.0.0.1"),
        ({"lo": "10.255.255.254", "eth0": "172.20.1.9"}, {}, "172.20.1.9"),
        (CABLE | WIFI, {"dead": ["192.168.0.9"]}, "192.168.1.5"),
        (CABLE | WIFI, {"outward": "192.168.1.5"}, "192.168.1.5"),
        (CABLE, {"dead": ["192.168.0.9"]}, "127.0.0.1"),
        *(
            ({vpn: "10.5.0.2", "Wi-Fi": "172.20.10.2"}, {"outward": "10.5.0.2"}, "172.20.10.2")
            for vpn in ("TAP-Windows Adapter V9", "WireGuard Tunnel", "NordLynx", "utun3")
        ),
    ],
)
def test_the_address_is_on_the_home_network_and_never_public(
    monkeypatch, interfaces, state, chosen
):
    machine(monkeypatch, interfaces, **state)
    assert address.home_address() == chosen


def test_an_address_that_this_machine_does_not_have_cannot_be_listened_on():
    assert (address._can_listen("127.0.0.1"), address._can_listen("192.0.2.1")) == (True, False)


def test_the_other_addresses_are_named(monkeypatch):
    machine(monkeypatch, {"NordLynx": "10.5.0.2", "Hyper-V Virtual Ethernet": "192.168.1.5"})
    out = spades("host", "--port", 0).flat
    assert "No home network was found" in out
    assert "try --bind 192.168.1.5 (Hyper-V Virtual Ethernet) or --bind 10.5.0.2 (NordLynx)." in out


def test_a_tunnels_old_address_is_called_that_and_can_be_replaced_or_left():
    def links(*options):
        out = spades("host", "--bind", "127.0.0.1", "--port", 0, *options).out
        return out.split("North ")[1].split()[0].rpartition("/")[::2], "from last time" in out

    (base, key), warned = links("--url", "https://old.example")
    assert (base, warned) == ("https://old.example", False)
    assert links("--match", 1) == ((base, key), True)
    assert links("--match", 1, "--url", "https://new.example") == (
        ("https://new.example", key),
        False,
    )
    assert links("--match", 1, "--no-url")[0][0].startswith("http://127.0.0.1:")
    assert not links("--match", 1)[1]
