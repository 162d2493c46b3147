"""Where to listen. The address comes from this machine's interfaces, with no traffic."""

import os
import re
import socket
from ipaddress import ip_address, ip_network

import ifaddr

from spades_cli.errors import SpadesError

LOOPBACK, USUAL_PORT = "127.0.0.1", 7777
_AT_HOME = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "bridge")


def home_address() -> str:
    """On a home network, or else the loopback. Never one that the internet can reach."""
    found = [
        (place, each.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL)
        and "virtual" not in adapter.nice_name.lower()
        for each in adapter.ips
        if isinstance(each.ip, str)
        for place, network in enumerate(_AT_HOME)
        if ip_address(each.ip) in network
    ]
    return min(found)[1] if found else LOOPBACK


def listen(bind: str, port: int | None) -> socket.socket:
    """With no port, the usual one if it is free."""
    try:
        address = ip_address(LOOPBACK if bind == "localhost" else bind)
    except ValueError:
        raise SpadesError(f"--bind takes an IP address, like 192.168.1.5, not {bind!r}.") from None
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    try:
        return socket.create_server(
            (str(address), USUAL_PORT if port is None else port), family=family
        )
    except OSError as error:
        if port is None:
            return listen(bind, 0)
        raise SpadesError(
            f"Cannot listen on {bind}, port {port}: {os.strerror(error.errno or 0)}. "
            "Is this table open already? Otherwise choose with --bind or --port."
        ) from error


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = home_address() if ip_address(host).is_unspecified else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def checked_url(typed: str) -> str:
    if re.fullmatch(r"https?://[\w\[][\w.:~%/\[\]-]{0,200}", url := typed.strip().rstrip("/")):
        return url
    raise SpadesError(f"--url takes an address like https://spades.example.org, not {typed!r}.")
