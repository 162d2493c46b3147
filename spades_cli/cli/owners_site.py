"""This module serves the whole program to its owner, for `spades web` and `play --browser`."""

import socket
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from spades_cli.app.background_reviews import reviewing_meanwhile
from spades_cli.app.driver import Driver
from spades_cli.app.home import HomeScreen
from spades_cli.app.keywords import Keyword
from spades_cli.app.navigation import owners_context
from spades_cli.app.screen import Context, Screen
from spades_cli.cli.friends_servers import FriendsServers
from spades_cli.cli.serving import stay_open, until_interrupted
from spades_cli.errors import SpadesError
from spades_cli.frontends.terminal.printer import Printer
from spades_cli.frontends.terminal.qr_code import screens_of_codes
from spades_cli.frontends.web import address
from spades_cli.frontends.web.server import serving
from spades_cli.store import owners_link
from spades_cli.store.invite_links import Links, is_same_key, new_key, take_lock
from spades_cli.store.log import Log
from spades_cli.store.owners_link import OwnersLink
from spades_cli.store.settings import Settings

USUAL_PORT = 7770


class Reach(NamedTuple):
    """These are the options of `spades web`, which say who can reach the program."""

    phone: bool = False
    new_link: bool = False
    bind: str | None = None
    port: int | None = None
    url: str | None = None


class AtMatch(NamedTuple):
    """This is a match at which the program is to open, with the way to make its screen."""

    id: int
    screen: Callable[[Context], Screen]


def serve_the_program(
    settings: Settings, reach: Reach, plain: bool, match: AtMatch | None = None
) -> None:
    """Print the owner's link and open it, and then serve it until the program is interrupted."""
    printer, url = Printer(plain), reach.url and address.checked_url(reach.url)
    lock, link = take_lock(owners_link.NAME), OwnersLink.load()
    if not lock:
        _open_the_running_one(link, reach, match, printer)
        return
    with lock, until_interrupted(lambda: ["Everything is saved."]), ExitStack() as running:
        log, listeners = Log(), _listen(reach, link, running)
        link.key = new_key() if reach.new_link else link.key
        link.port, link.address = listeners[0].getsockname()[1], address.address_of(listeners[0])
        link.save()
        outward = url or address.address_of(listeners[-1])
        friends = running.enter_context(FriendsServers(listeners))
        if reach.phone or reach.bind or url:  # New tables are then reached as the owner's link is.
            friends.usual = Links(bind=reach.bind, port=link.port, url=url)
        context = owners_context(settings, at_terminal=False, log=log)
        openers = {**context.openers, Keyword.HOST: friends.tables.sit_down}
        context = context._replace(openers=openers, shared_pads=lambda: friends.pads)
        new_driver = _driver_maker(context, link, match)

        def doorman(key: str) -> Callable[[], Driver] | None:
            return new_driver if is_same_key(key, link.key) else friends.driver_for_key(key)

        running.enter_context(reviewing_meanwhile(settings))
        site = running.enter_context(serving(doorman, *listeners))
        printer.lines("Spades is open at this private link:", link.url)
        if outward != link.address:
            codes = screens_of_codes({"Phone": f"{outward}/{link.key}"}, printer.console)
            printer.console.print(*codes, crop=False)
        elif reach.phone:
            printer.lines("No home network was found, so only this machine can open the link.")
        webbrowser.open(link.url)
        stay_open(lambda: site.failure or friends.failure, "Ctrl-C closes it.")


def _open_the_running_one(
    link: OwnersLink, reach: Reach, match: AtMatch | None, printer: Printer
) -> None:
    if reach != Reach():
        raise SpadesError(
            "Spades is being served already, from another terminal. Close that first."
        )
    printer.lines("Spades is open already, at this private link:", link.url)
    webbrowser.open(f"{link.url}#match={match.id}" if match else link.url)


def _listen(reach: Reach, link: OwnersLink, running: ExitStack) -> list[socket.socket]:
    """Return the socket for this machine's own browser and, after it, any for a phone."""
    own = address.listen(reach.bind or address.LOOPBACK, reach.port, link.port or USUAL_PORT)
    listeners = [running.enter_context(own)]
    if reach.phone and not reach.bind and (home := address.home_address()) != address.LOOPBACK:
        listeners.append(running.enter_context(address.listen(home, own.getsockname()[1])))
    return listeners


def _driver_maker(
    context: Context, link: OwnersLink, match: AtMatch | None
) -> Callable[[], Driver]:
    """Return the function that opens the owner's screens: at the match, or where they last were."""
    wanted = [match] if match else []

    def new_driver() -> Driver:
        home = HomeScreen(context)
        place, link.place = link.place, []  # If going there fails, it is not tried twice.
        if wanted:
            screen = wanted.pop().screen(context)
            screen.beneath = home
            return Driver(screen, link.keep_place)
        (driver := Driver(home, link.keep_place)).go_to(place)
        return driver

    return new_driver
