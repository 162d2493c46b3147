"""This module has what a page tells a newcomer in their first hand, at each new kind of turn."""

from spades_cli.explain.names import Names
from spades_cli.game.rule_ids import Rule
from spades_cli.game.table import View
from spades_cli.present.notes import topic_links
from spades_cli.present.panels import Panel, panel, paragraph


def first_hand_guide(view: View, names: Names) -> list[Panel]:
    """Return a few words on the user's first bid or first card, and nothing at any other turn."""
    table = view.table
    partner = f"{names.called(view.seat.partner)}, opposite, is your partner."
    if view.face_down or table.passing or table.tricks:
        return []
    if table.bidding:
        text = (
            f"{partner} A bid is how many of the 13 tricks you expect to win, with high cards and "
            "spades. Together you must win your two bids."
        )
        nil = " Nil is a promise to win none." if table.rules.nil else ""
        return [panel(paragraph(text + nil, topic_links([Rule.BIDDING])))]
    text = (
        "Tap a bright card. Follow the suit that is led if you can. Its highest card wins, unless "
        "a spade is played."
    )
    said = f"{partner} {text}" if table.bids_itself else text
    return [panel(paragraph(said, topic_links([Rule.TRICK_WINNER])))]
