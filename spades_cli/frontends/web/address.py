"""This module chooses the address to serve on from this machine's own, and sends no traffic."""

import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr

from spades_cli.errors import SpadesError

LOOPBACK, USUAL_PORT = "127.0.0.1", 7777
_AT_HOME = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Parts of the names of adapters that lead to no home network. Windows gives a driver's description.
_NOT_AT_HOME = re.compile(
    r"^(?:lo\d*$|docker|br-|veth|virbr|vbox|vmnet|tun|utun|tap|wg|zt|ppp|ipsec|bridge)"
    r"|loopback|virtual|vpn|tunnel|wintun|wireguard|nordlynx|tailscale|zerotier",
    re.IGNORECASE,
)


class Candidate(NamedTuple):
    """A candidate is one of this machine's private IPv4 addresses."""

    address: str
    adapter: str

    @property
    def is_at_home(self) -> bool:
        return not _NOT_AT_HOME.search(self.adapter)


def candidates() -> list[Candidate]:
    """Return this machine's private addresses, with the likeliest to reach a friend first."""
    outward = _outward_address()
    found = [
        (place, Candidate(each.ip, adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        for place, network in enumerate(_AT_HOME)
        if ip_address(each.ip) in network
    ]
    # ifaddr lists adapters that are down too. The one that leads outward is surely up.
    found.sort(key=lambda pair: (not pair[1].is_at_home, pair[1].address != outward, pair))
    return [each for _, each in found if _can_listen(each.address)]


def _outward_address() -> str | None:
    """Return the address that the system would send from.

    It is found by connecting a UDP socket, which sends nothing.
    """
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # which is kept for examples, and so is nobody's
        return str(probe.getsockname()[0])
    return None


def _can_listen(address: str) -> bool:
    """Return whether the address can be used. Windows lists those of unplugged adapters too."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((address, 0))
        return True
    return False


def home_address() -> str:
    """Return an address on a home network, or else the loopback. The internet can reach neither."""
    return next((each.address for each in candidates() if each.is_at_home), LOOPBACK)


def _read_address(bind: str) -> IPv4Address | IPv6Address:
    try:
        return ip_address(LOOPBACK if bind == "localhost" else bind)
    except ValueError:
        raise SpadesError(f"--bind takes an IP address, like 192.168.1.5, not {bind!r}.") from None


def is_at(listener: socket.socket, bind: str, port: int) -> bool:
    """Return whether the socket takes the connections that are made to this address and port."""
    host, own_port, *_ = listener.getsockname()
    address = ip_address(host)
    return own_port == port and (address.is_unspecified or address == _read_address(bind))


def listen(bind: str, port: int | None, usual: int = USUAL_PORT) -> socket.socket:
    """Return a listening socket. With no port it takes the usual one, if that is free."""
    address = _read_address(bind)
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    try:
        listener = socket.create_server(
            (str(address), usual if port is None else port), family=family
        )
    except OSError as error:
        if port is None:
            return listen(bind, 0)
        raise SpadesError(
            f"Cannot listen on {bind}, port {port}: {os.strerror(error.errno or 0)}. "
            "Is this table open already? Otherwise choose with --bind or --port."
        ) from error
    # Or else each answer's body waits 40 ms behind its headers. Connections inherit the option.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = home_address() if ip_address(host).is_unspecified else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def checked_url(typed: str) -> str:
    if re.fullmatch(r"https?://[\w\[][\w.:~%/\[\]-]{0,200}", url := typed.strip().rstrip("/")):
        return url
    raise SpadesError(f"--url takes an address like https://spades.example.org, not {typed!r}.")
