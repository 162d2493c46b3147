"""A link, with its QR code."""

from collections.abc import Mapping
from io import StringIO

from rich.columns import Columns
from rich.text import Text

from spades_cli.frontends.render.streams import one_line


def qr_code(link: str) -> Text:
    """Its colours are set, since on a light terminal it would be a negative."""
    import segno  # which only a host needs

    segno.make(link, micro=False, boost_error=False).terminal(out := StringIO(), 2, compact=True)
    rows = (Text(row, "#ffffff on #000000") for row in out.getvalue().splitlines())
    return Text("\n", no_wrap=True).join(rows)


def invitation_shown(link: str) -> Text:
    return Text.assemble(qr_code(link), "\n", one_line(link))


def qr_codes(links: Mapping[str, str]) -> Columns:
    """Side by side, each under its label."""
    return Columns(
        [Text.assemble(f"{label}:\n", qr_code(link)) for label, link in links.items()],
        padding=(0, 4),
    )
