"""This module has the command `spades web`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Plain


def web(
    phone: Annotated[
        bool, typer.Option("--phone", help="Serve the home network too, with a code to scan.")
    ] = False,
    new_link: Annotated[
        bool, typer.Option("--new-link", help="Replace the link. The old one stops working.")
    ] = False,
    bind: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Default: this machine only.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="0 for any. Default: the last, or 7770."),
    ] = None,
    url: Annotated[
        str | None, typer.Option(metavar="BASE", help="Of a tunnel or proxy, for the link.")
    ] = None,
    plain: Plain = False,
) -> None:
    """Open the whole program in your browser.

    The link is private: whoever has it can see and change all your matches.
    """
    from spades_cli.cli.owners_site import Reach, serve_the_program
    from spades_cli.store.settings import load_settings

    serve_the_program(load_settings(), Reach(phone, new_link, bind, port, url), plain)
