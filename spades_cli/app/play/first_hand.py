"""This module has what a page tells a newcomer in their first hand, at each new kind of turn."""

from spades_cli.explain.names import Names
from spades_cli.game.rule_ids import Rule
from spades_cli.game.table import View
from spades_cli.present.notes import topic_links
from spades_cli.present.panels import Panel, panel, paragraph

_BID = (
    "A bid is how many of the {tricks} tricks you expect to win, with high cards and spades. {must}"
)
_NIL = "Nil is a promise to win none."
_CARD = (
    "Tap a bright card. Follow the suit that is led if you can. Its highest card wins, unless a "
    "spade is played."
)


def first_hand_guide(view: View, names: Names, is_newcomer: bool) -> list[Panel]:
    """Return a few words on a newcomer's first bid or first card, and nothing at any other turn.

    If the hand has no bids, anyone is told why.
    """
    table, said = view.table, []
    if view.face_down or table.passing or table.tricks:
        return []
    if is_newcomer and (table.bidding or table.bids_itself):
        said.append(
            "Everyone plays for themselves."
            if view.partner is None
            else f"{names.called(view.partner)}, opposite, is your partner."
        )
    if table.bids_itself:
        said.append("The first hand has no bids, and each trick scores 10.")
    if is_newcomer and table.bidding:
        must = "Together you must win your two bids." if view.side.is_team else "Win at least that."
        said += [_BID.format(tricks=table.form.tricks, must=must), *[_NIL] * bool(table.rules.nil)]
    elif is_newcomer:
        said.append(_CARD)
    rule = (
        Rule.BIDS_ITSELF
        if table.bids_itself
        else Rule.BIDDING
        if table.bidding
        else Rule.TRICK_WINNER
    )
    return [panel(paragraph(" ".join(said), topic_links([rule])))] if said else []
