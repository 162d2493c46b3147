"""This module words the question that a score pad asks next, with the buttons that answer it."""

from spades_cli.app.pad.draft import Draft
from spades_cli.button import Button
from spades_cli.explain.names import Names, bid_text
from spades_cli.game.bidding import refuse_blind_nil
from spades_cli.game.english import listed
from spades_cli.present.panels import Field, Form, Panel, panel
from spades_cli.records.typed_figures import example


def question(draft: Draft, names: Names, at_terminal: bool) -> str:
    who = listed(map(names.called, draft.asked))
    asked = f"What did {who} {'bid' if draft.of_bids else 'take'}?"
    if not at_terminal or draft.given:
        return asked
    form = draft.table.form
    return (
        f"{asked} Or all, from {names.called(form.seats[0])} on: `{example(form, draft.of_bids)}`."
    )


def number_keys(draft: Draft) -> list[Button]:
    """Return a button for each number. They hold still, so that taps can follow quickly."""
    labels = (bid_text(draft.table, n) if draft.of_bids else str(n) for n in draft.table.form.bids)
    return [Button(label, label) for label in labels]


def blind_keys(draft: Draft) -> list[Panel]:
    """Return the blind bids that are open to whoever is asked, as a page offers them."""
    table, (seat, *partners) = draft.table, draft.asked
    choices = [] if partners or refuse_blind_nil(table, seat) else ["nil"]
    side = table.side_of(seat)
    if table.trails(side) and set(side.seats) <= set(draft.to_come):
        choices += map(str, table.rules.blind_bids)
    if not (draft.of_bids and choices):
        return []
    return [panel(Form([Field("Or blind", "blind", choices=choices)]))]


def grouping_tool(draft: Draft) -> Button:
    """Return the button that switches between a figure for each player and one for each side."""
    if draft.by_side:
        return Button("By player", "by player", icon="person")
    return Button("By side", "by side", icon="people")
