"""Opening a table: its address, its links, and what is refused."""

import socket

from tests.support import begin, refused, spades

HERE = ("--bind", "127.0.0.1", "--port", 0)


def test_each_person_gets_a_line_and_a_code_under_the_tunnels_address():
    out = spades("host", "west", "N,e", *HERE, "--url", "https://spades.example/friday/").out
    links = dict(line.split() for line in out.splitlines() if " https://" in line)
    assert list(links) == ["North", "East", "South", "West"]
    keys = {link.removeprefix("https://spades.example/friday/") for link in links.values()}
    assert [len(key) for key in keys] == [24] * 4
    assert out.count("█ ▄▄▄▄▄ █") >= 3 * 4  # a code has three such corners


def test_what_cannot_be_hosted_leaves_no_match_behind(log):
    begin(log)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused(spades("host", "--bind", "127.0.0.1", "--port", port), f"port {port}", "in use")
    refused(spades("host", "--bind", "kitchen-table"), "an IP address")
    refused(spades("host", *HERE, "--url", "spades.example"), "--url takes")
    refused(spades("host", *HERE, "--name", " "), "Give a name")
    refused(spades("host", *HERE, "--match", 1), "was not hosted")
    for arguments in (("S",), ("Q",), ("N", "--match", 1)):
        assert spades("host", *HERE, *arguments).code == 2
    assert log.ids() == [1]


def test_a_damaged_file_of_links_costs_only_the_links(home):
    spades("host", *HERE)
    (home / "links" / "1.json").write_bytes(b"\xff{")
    assert "North http://127.0.0.1:" in spades("host", *HERE, "--match", 1).out
