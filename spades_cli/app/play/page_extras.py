"""This module adds to a match's frame what only a page shows, such as help for a newcomer."""

from spades_cli.app.play import hosting
from spades_cli.app.play.first_hand import first_hand_guide
from spades_cli.app.play.news import News
from spades_cli.app.play.room import Room
from spades_cli.button import Button
from spades_cli.game.seats import Seat
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Panel, prose
from spades_cli.present.position import Position


class PageExtras:
    """This fits the frames of one player's match to a page."""

    def __init__(self, room: Room, seat: Seat, news: News) -> None:
        """Call this with the room locked, since it reads the log."""
        self.room, self.seat, self.news = room, seat, news
        has_played = seat == room.owner and any(room.session.log.hands_scored())
        self.is_newcomer = not (has_played or room.is_scratch)

    def add_to(self, frame: Frame, position: Position) -> None:
        room = self.room
        if room.lacks_name(self.seat):
            frame.panels = [hosting.welcome(room, self.seat)]
        elif not (frame.panels or "no" in position.answers):  # A question is not to be crowded.
            frame.panels = self._help(position)
        if position.over and not room.proposal:  # The prompt says who has won.
            frame.prompt = prose(frame.prompt, role="title")
        elif not (frame.prompt or all(each.done() for each in self.news.verdicts_due())):
            frame.prompt = prose("The coach is looking at your move…", role="quiet")
        if room.proposal and position.answers == ("no",):
            frame.buttons = [Button("call it off", "no")]

    def _help(self, position: Position) -> list[Panel]:
        room = self.room
        if room.policy(self.seat).is_host and (reminders := hosting.reminders(room)):
            return reminders
        if not (position.bids or position.playable):
            return []
        is_first_hand = self.is_newcomer and room.session.match.number == 1
        return first_hand_guide(position.view, position.names, is_first_hand)
