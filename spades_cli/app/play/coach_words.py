"""This module answers what a player asks of the coach during a match, such as `hint` or `why`."""

from collections.abc import Callable

from spades_cli.app.follow_up import Advice
from spades_cli.app.keywords import Keyword
from spades_cli.app.play.room import Room
from spades_cli.app.play.why import named_move, why_panel
from spades_cli.app.screen import Handler, Navigation, Screen
from spades_cli.coach.advice import advised, hint
from spades_cli.coach.verdict_cache import judged
from spades_cli.errors import SpadesError
from spades_cli.game.match import Step
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.present.coaching import hint_panel
from spades_cli.present.panels import Panel
from spades_cli.present.read_and_plan import plan_panel, read_panel


class CoachWords:
    """This carries out one player's requests to the coach, and shows them the answers."""

    def __init__(self, screen: Screen, room: Room, seat: Seat) -> None:
        self.screen, self.room, self.seat = screen, room, seat
        self._advice: tuple[Advice, tuple[int, int]] | None = None

    def on_this_turn(self) -> dict[Keyword, Handler]:
        """Return the commands that help the player with the move that they have to make."""
        return {
            Keyword.HINT: self._hint,
            Keyword.AUTO: self._auto,
            Keyword.READ: lambda _: self._aid(read_panel),
            Keyword.PLAN: lambda _: self._aid(plan_panel),
        }

    def on_the_last_advice(self) -> dict[Keyword, Handler]:
        """Return the commands that say more about a hint, or about a verdict on a move."""
        screen, seat = self.screen, self.seat
        return {
            Keyword.SHOW: lambda _: self._follow_up(lambda each: each.show(screen.context, seat)),
            Keyword.FIGURES: lambda _: self._follow_up(lambda each: screen.say(each.figures(seat))),
        }

    def on_finished_hands(self) -> dict[Keyword, Handler]:
        return {Keyword.WHY: self._why, Keyword.REVIEW: self.review}

    def keywords(self) -> list[Keyword]:
        return [*self.on_this_turn(), *self.on_the_last_advice(), *self.on_finished_hands()]

    def _hint(self, _: str) -> None:
        self._aid(lambda view: hint_panel(view, hint(view)))
        self._advice = None

    def _auto(self, _: str) -> None:
        self.room.session.commit(advised(self.room.view_to_move(self.seat)), auto=True)

    def _aid(self, ask_the_coach: Callable[[View], Panel]) -> None:
        """Show the coach's help with the user's turn, and record that the user took a hint.

        Nothing is recorded if the request for help raises an error.
        """
        said = ask_the_coach(self.room.view_to_move(self.seat))
        self.room.session.note_hint(self.seat)
        self.screen.say(said)

    def keep(self, advice: Advice) -> None:
        """Remember the coach's advice, so that the commands `show` and `figures` can expand on it.

        The advice is used until the user's next card or hint.
        """
        self._advice = advice, self._own_moves

    @property
    def _own_moves(self) -> tuple[int, int]:
        """This is the hand's number and how many cards the user holds, to tell when advice is old.

        The pair changes whenever the user plays a card, takes one back, or is dealt a new hand.
        """
        match = self.room.session.match
        return match.number, len(match.view(self.seat).cards)

    def _follow_up(self, ask: Callable[[Advice], Navigation]) -> Navigation:
        """Carry out `show` or `figures`, the commands that expand on the coach's latest advice.

        If no advice is still current, they expand on the hint for the user's present turn.
        """
        session = self.room.session
        if self._advice and self._advice[1] == self._own_moves:
            advice = self._advice[0]
        elif session.match.over:
            how = "in the `review`" if self.screen.context.on_page else "like `why QS`"
            raise SpadesError(f"Ask about a move first, {how}.")
        else:
            choices, reason = hint(view := self.room.view_to_move(self.seat))
            advice = Advice(view, reason, choices)
        try:
            return ask(advice)
        finally:  # Even to learn that little is at stake is a help.
            if not advice.real and session.awaited == self.seat:
                session.note_hint(self.seat)

    def _last_finished_hand(self) -> list[Step]:
        hands = self.room.session.timeline.record(self.seat).hands().values()
        if not (finished := [hand for hand in hands if not hand[-1].after.in_play]):
            raise SpadesError(
                "That has to wait until the hand is over. For your own move, try `hint`."
            )
        return finished[-1]

    def _why(self, named: str) -> None:
        step = named_move(self._last_finished_hand(), named, self.seat)
        self.screen.say(why_panel(step, self.seat))
        self.keep(Advice.on(step, judged(step).verdict, cards_are_open=True))

    def review(self, _: str = "") -> Navigation:
        """Open the coach's review of the finished hands."""
        self._last_finished_hand()
        context = self.screen.context
        assert context.open_review, "Every context in which a match is played has one."
        return context.open_review(context, str(self.room.session.id))
