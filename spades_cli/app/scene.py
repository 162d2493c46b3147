"""A scene is what a front end draws: a position, as one seat may see it."""

from collections.abc import Mapping
from typing import NamedTuple

from spades_cli.explain.names import action_text
from spades_cli.explain.status_text import bag_count
from spades_cli.game.actions import BlindBid, Play
from spades_cli.game.cards import Card, Cards, show
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, Seat, Team
from spades_cli.game.table import Table, Trick, View


class MenuItem(NamedTuple):
    """A menu item is one line of a replay's move list."""

    label: str
    words: str
    """Choosing the item types these words."""
    current: bool = False


class Friend(NamedTuple):
    """A friend is a person at a hosted table."""

    name: str
    connected: bool
    stand_in: bool
    """This is true while a computer is playing for them."""


class Scene(NamedTuple):
    """A scene is a position from one seat, with the question that is asked and its answers."""

    heading: str
    view: View
    """This is the view of the seat at the bottom of the screen."""
    standing: Standing
    you: Seat | None
    """This is the reader's own seat, if they have one."""
    open_hands: tuple[Cards, ...] = ()
    """These are all four hands, by seat, where they may be shown."""
    prompt: str = ""
    playable: Cards = ()
    buttons: tuple[str, ...] = ()
    """These are the answers other than cards, each as it is typed."""
    menu: tuple[MenuItem, ...] = ()
    quiz: bool = False
    """A quiz shows only the trick, and not who won it."""
    untaught: frozenset[Rule] = frozenset()
    """In a lesson these rules are yet to come, so whatever speaks of them is left out."""
    chosen: Cards = ()
    """These cards have been picked for a pass."""
    counting: bool = False
    """This is true while the user is asked what is out, so nothing may tell them."""
    verb: str = ""
    """This is typed before each button's words, where a bare number would mean a jump."""
    company: Mapping[Seat, Friend] = {}

    @classmethod
    def of(cls, match: Match, seat: Seat, heading: str, whole: bool = False) -> "Scene":
        view = match.view(seat)._replace(cards=match.hands[seat]) if whole else match.view(seat)
        return cls(heading, view, match.standing, seat, match.hands if whole else ())

    @property
    def table(self) -> Table:
        return self.view.table

    @property
    def hands(self) -> dict[Seat, Cards]:
        """These are the hands that may be shown."""
        return dict(zip(SEATS, self.open_hands, strict=False)) or {self.view.seat: self.view.cards}

    @property
    def trick(self) -> Trick:
        """This is the trick being played or, between tricks, the one just finished."""
        return self.table.trick or (self.table.tricks[-1] if self.table.tricks else ())

    @property
    def teams(self) -> tuple[Team, Team]:
        """These are the two teams, with the seat's own first."""
        return self.view.seat.team, self.view.seat.team.other

    @property
    def keeps_count(self) -> bool:
        """This is true if the cards still out, and the voids, may be shown."""
        return not (self.quiz or self.counting)

    def bags(self, team: Team) -> int:
        return self.standing.bags[team] if self.table.finished else bag_count(self.table, team)

    def asking(self, prompt: str) -> "Scene":
        """Return the scene with this prompt, and with the seat's legal actions on offer."""
        if self.table.passing:
            return self._replace(prompt=prompt, playable=self.view.cards)
        legal = legal_actions(self.view)
        answers = (
            str(each.tricks) if isinstance(each, BlindBid) else action_text(self.table, each)
            for each in legal
            if not isinstance(each, Play)
        )
        playable = tuple(each.card for each in legal if isinstance(each, Play))
        return self._replace(prompt=prompt, playable=playable, buttons=tuple(answers))

    def choosing(self, card: Card) -> "Scene":
        """Return the scene with the card put into the pass, or taken out of it.

        A full pass is offered as a button.
        """
        size = self.table.pass_size(self.view.seat.team)
        others = tuple(each for each in self.chosen if each != card)
        chosen = others if card in self.chosen else (*others, card)[-size:]
        words = f"pass {' '.join(map(show, chosen))}"
        return self._replace(chosen=chosen, buttons=(words,) if len(chosen) == size else ())
