"""This module formats what the user takes away: a file of hands, a hand's code, a seat's link."""

from spades_cli.game.pad import Pad
from spades_cli.present.panels import Copyable, Download, Panel, Place, QrCode, panel
from spades_cli.records.formats.hand_code import write_code
from spades_cli.records.formats.saved_hand import write_saved
from spades_cli.records.formats.saved_pad import write_pad
from spades_cli.records.record import Record


def download_panel(hands: Record | Pad) -> Panel:
    about = "Anyone who has this program can import the file, and go through the hands."
    text = write_pad(hands) if isinstance(hands, Pad) else write_saved(hands)
    file = Download("spades-match.toml", text)
    return panel(about, file, title="The hands", place=Place.PAGE)


def code_panel(record: Record) -> Panel:
    about = "This line holds the whole hand. Anyone who has this program can import it."
    return panel(about, Copyable(write_code(record)), title="Share this hand", place=Place.PAGE)


def link_panel(link: str, whose: str) -> Panel:
    import segno  # which only a host needs

    code = QrCode(link, segno.make(link, micro=False).svg_data_uri(light="white", scale=6))
    is_local = link.startswith("http://127.")
    warning = [
        "Only this machine can open this link, since the table is not on a home network."
    ] * is_local
    return panel(*warning, code, title=f"Link for {whose}", place=Place.PAGE)
