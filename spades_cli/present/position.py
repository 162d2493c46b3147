"""This module turns a moment of a hand into the data from which the card table is drawn.

It is the only place that decides which details of the table the user is shown.
"""

from collections.abc import Mapping
from typing import NamedTuple

from spades_cli.explain.names import Names, action_text, cards_in_words, side_label
from spades_cli.explain.status_text import (
    bag_count,
    needs,
    progress,
    readers_first,
    sets_running,
    spades_state,
    trick_text,
)
from spades_cli.game.actions import BlindBid, Play
from spades_cli.game.cards import SPADES, SUIT_SYMBOLS, Card, Cards
from spades_cli.game.english import counted
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat, Side
from spades_cli.game.table import Phase, Table, Trick, View
from spades_cli.present.cards import SUIT_ORDER, arranged, card_face, hand_text
from spades_cli.present.panels import literal, literal_names
from spades_cli.present.scene import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    CardFace,
    PlayedCard,
    Player,
    Scene,
    Score,
)

_PLACES = {4: (BOTTOM, LEFT, TOP, RIGHT), 3: (BOTTOM, LEFT, RIGHT)}
"""For each number of players, these are their places round the felt, clockwise."""


class Friend(NamedTuple):
    """This describes one human player in a match hosted for friends, who may be the host."""

    name: str
    connected: bool
    stand_in: bool
    """This is true while a computer is playing in this person's place."""


class Position(NamedTuple):
    """A position is one moment of a hand as one player sees it, with what the user is asked."""

    title: str
    view: View
    """This is what the player at the bottom of the screen can see: their cards and the table."""
    standing: Standing
    you: Seat | None
    """This is the user's own seat, or None if they did not play in the match."""
    open_hands: tuple[Cards, ...] = ()
    """These are everyone's cards, indexed by seat, or are empty unless all may be shown."""
    over: bool = False
    prompt: str = ""
    playable: Cards = ()
    bids: tuple[str, ...] = ()
    """These are the bids, other than blind ones, that the user may make now, like "4" or "nil"."""
    answers: tuple[str, ...] = ()
    """These are the answers on offer that are not cards or ordinary bids, like "yes" or "claim"."""
    friends: Mapping[Seat, Friend] = {}
    people: Mapping[Seat, str] = {}
    """These are the names of the players who have given one."""
    enter: str = ""
    """If the user is only to read and go on, this ends the sentence "Press Enter..."."""
    terms: str = ""
    untaught: frozenset[Rule] = frozenset()
    """These are the rules that a lesson has not yet taught, which the display must not mention."""
    asks_winner: bool = False
    """This is true if a lesson asks who won the last trick, so the display must not reveal that."""
    asks_count: bool = False
    """This is true if a puzzle tests the user's card counting, so the display must not help."""

    @classmethod
    def of(cls, match: Match, seat: Seat, title: str, whole: bool = False) -> "Position":
        """Return the current position of a match, as the player in `seat` sees it.

        If `whole` is true, all the hands are face up.
        """
        view = match.view(seat)._replace(cards=match.hands[seat]) if whole else match.view(seat)
        return cls(title, view, match.standing, seat, match.hands if whole else (), match.over)

    @property
    def table(self) -> Table:
        return self.view.table

    @property
    def names(self) -> Names:
        return Names(self.you, literal_names(self.people))

    @property
    def hands(self) -> dict[Seat, Cards]:
        """These are the cards that may be shown face up, by seat: one hand, or all."""
        if not self.open_hands:
            return {self.view.seat: self.view.cards}
        return {seat: self.open_hands[seat] for seat in self.table.form.seats}

    @property
    def shows_count(self) -> bool:
        """This is true if the user may be shown the unplayed cards and the known voids."""
        return self.table.playing and not (self.asks_winner or self.asks_count)

    def asking(self, prompt: str) -> "Position":
        """Return a copy of the position that shows this prompt and offers the legal moves."""
        table, asked = self.table, self._replace(prompt=prompt)
        if table.passing:
            return asked._replace(playable=self.view.cards)
        legal = legal_actions(self.view)
        if table.playing:
            return asked._replace(playable=tuple(a.card for a in legal if isinstance(a, Play)))
        typed = (str(a.tricks) if isinstance(a, BlindBid) else action_text(table, a) for a in legal)
        if self.view.face_down:
            return asked._replace(answers=tuple(typed))
        return asked._replace(bids=tuple(typed))

    def scene(self, sort: str) -> Scene:
        """Return the data for drawing the card table, with each hand ordered as `sort` says."""
        table, us = self.table, self.view.side
        last = table.tricks[-1] if table.tricks else ()
        in_play = table.phase is not Phase.DEALING and not self.over
        sides = readers_first(self.standing, self.view.seat)
        scores = [self._score(side) for side in sides if self._tells(Rule.CONTRACT_MADE)]
        seats = table.form.clockwise_from(self.view.seat)
        places = zip(seats, _PLACES[len(seats)], strict=True)
        players = [self._player(seat, place, sort) for seat, place in places]
        tells_needs = in_play and self._tells(Rule.BIDDING)
        tells_spades = table.playing and self._tells(Rule.SPADES_BROKEN)
        scene = Scene(
            players,
            scores,
            trick=self._trick(table.trick or last),
            last_trick=[] if self.asks_winner else self._trick(last),
            caption=f"{last[0].seat.name} led" if self.asks_winner else "",
            needs=" · ".join(needs(table, self.you)) if tells_needs else "",
            spades=spades_state(table) if tells_spades else "",
            to_pass=table.pass_size(us) if table.passing and self.playable else 0,
            terms=self.terms,
            described={},
        )
        scene.described = {label: text for label, text in self._lines(scene, sort).items() if text}
        return scene

    def _tells(self, rule: Rule) -> bool:
        """Return whether the display may mention this rule, which a lesson can hold back."""
        return not self.asks_winner and rule not in self.untaught

    def _score(self, side: Side) -> Score:
        table, standing = self.table, self.standing
        bags = standing.bags[side] if table.finished else bag_count(table, side)
        return Score(
            side_label(side, Names(self.you, self.people)),
            standing.score[side],
            bags if self._tells(Rule.BAGS) else None,
            table.rules.bag_limit,
            sets_running(table, standing, side),
        )

    def _status(self, seat: Seat) -> str:
        dealt = self.table.phase is not Phase.DEALING
        return progress(self.table, seat) if dealt and self._tells(Rule.BIDDING) else ""

    def _player(self, seat: Seat, place: int, sort: str) -> Player:
        table, friend, status = self.table, self.friends.get(seat), self._status(seat)
        cards = arranged(table.rules.deck, self.hands.get(seat, ()), sort)
        hidden = table.in_play and (seat not in self.hands or self._lies_face_down(seat))
        held = table.tricks_left - any(play.seat == seat for play in table.trick)
        return Player(
            seat.label,
            Names(self.you, self.people).subject(seat),
            place,
            is_partner=self.you is not None and seat == table.form.partner_of(self.you),
            level=table.levels[seat] or "",
            absence=_absence(friend) if friend else "",
            status=status,
            short_status=status.replace(" nil," if "blind nil," in status else " took", ""),
            remark=self._remark(seat),
            to_move=table.in_play and seat == table.turn and not (self.over or self.asks_winner),
            cards=[self._face(card) for card in cards],
            face_down=held if hidden else 0,
        )

    def _lies_face_down(self, seat: Seat) -> bool:
        return seat == self.view.seat and self.view.face_down

    def _remark(self, seat: Seat) -> str:
        table = self.table
        if table.bidding:
            return "dealer" if seat == table.dealer else ""
        if not self.shows_count or seat in self.hands:
            return ""
        out_of = [SUIT_SYMBOLS[suit] for suit in SUIT_ORDER if suit in table.voids()[seat]]
        return " ".join(["no", *out_of]) if out_of else ""

    def _face(self, card: Card) -> CardFace:
        return card_face(self.table.rules, card, card in self.playable)

    def _trick(self, trick: Trick) -> list[PlayedCard]:
        decided = len(trick) == len(self.table.form.seats) and not self.asks_winner
        winner = self.table.winning(trick).seat if decided else None
        order = self.table.form.clockwise_from(self.view.seat)
        return [PlayedCard(self._face(c), order.index(seat), seat == winner) for seat, c in trick]

    def _lines(self, scene: Scene, sort: str) -> dict[str, str]:
        table, you, names = self.table, self.you, self.names
        if self.asks_winner:
            return {"The trick": trick_text(table, table.tricks[-1], names, mark=False)}
        statuses = (
            f"{names.subject(s)} {self._status(s)}" for s in table.bid_order if self._status(s)
        )
        friends = (_friend_text(s, friend) for s, friend in self.friends.items() if s != you)
        lines = {
            "Score": "; ".join(map(_score_text, scene.scores)),
            "Taken" if table.bids_itself else "Bids": "; ".join(statuses),
            "Tricks": scene.needs.replace(" ·", ";") if table.in_play else "",
            "Spades": scene.spades,
            "People": "; ".join(friends),
            "Last trick": trick_text(table, table.tricks[-1], names) if table.tricks else "",
            "This trick": trick_text(table, table.trick, names),
        }
        for seat, cards in self.hands.items() if table.in_play else ():
            held = hand_text(View(table, seat, cards), sort, self.playable) or "no cards"
            label = "Your hand" if seat == you else seat.label
            lines[label] = "face down" if self._lies_face_down(seat) else held
        return lines | {"Playable": self._playable_text(sort) if self.playable else ""}

    def _playable_text(self, sort: str) -> str:
        deck, held = self.table.rules.deck, self.view.cards
        barred = set(held) - set(self.playable)
        if len(held) > 1 and not barred:
            return "any card"
        if not self.table.trick and barred and barred == set(deck.of_suit(held, SPADES)):
            return "any card but a spade"
        return cards_in_words(arranged(deck, self.playable, sort))


def _absence(friend: Friend) -> str:
    return "computer" if friend.stand_in else "" if friend.connected else "away"


def _friend_text(seat: Seat, friend: Friend) -> str:
    state = {"computer": "has a stand-in", "away": "is away", "": "is here"}[_absence(friend)]
    who = f"{literal(friend.name)} ({seat.label})" if friend.name else seat.label
    return f"{who} {state}"


def _score_text(score: Score) -> str:
    bags = "" if score.bags is None else f", {counted(score.bags, 'bag')}"
    return f"{score.side} {score.points}{bags}" + (f", {score.sets} running" if score.sets else "")
