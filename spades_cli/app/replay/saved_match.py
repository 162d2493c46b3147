"""This module carries out the commands in a replay that act on the match, or take it elsewhere."""

from dataclasses import replace

from spades_cli.app.play.screen import PlayScreen
from spades_cli.app.replay.move_list import Stop
from spades_cli.app.replay.source import Source
from spades_cli.app.replay.what_if import played_on
from spades_cli.app.screen import Context, Navigation, Switch
from spades_cli.errors import SpadesError


def play_on(context: Context, source: Source, stop: Stop) -> Navigation:
    """Start a new match that begins with the moves up to this one."""
    if stop.step.after.over:
        raise SpadesError("The match is over here. Step back first.")
    if source.session and stop.hand in source.record.hidden:
        source.session.reveal(source.seat)  # Finishing the copy will show this deal's cards.
    so_far = replace(source.record, steps=source.record.steps[: stop.place + 1])
    return played_on(context, source, so_far, source.seat)


def rewind_to(context: Context, source: Source, stop: Stop) -> Navigation:
    """Take back every later move of the saved match, and go to its table."""
    assert source.session
    source.session.rewind_to(stop.number)
    return Switch(PlayScreen.of(context, source.session.id, "Rewound"))


def revealed(source: Source) -> Source:
    """Return the saved match with every card open, and record that the user has seen them."""
    assert source.session
    source.session.reveal(source.seat)
    return Source.of_match(source.session, source.seat, source.line, reveal=True)
