"""What a card does in its position. Every fact can be checked."""

from spades_cli.coach.findings import Fact, Point
from spades_cli.engine import Outlook
from spades_cli.game.cards import SPADES, Card
from spades_cli.game.legality import legal_cards
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.techniques.holdings import is_boss, touching, wins_surely

WORTH_KEEPING = 0.4  # chance that a card takes a later trick
FORLORN = 0.15  # chance that a card holds this trick


class Tactics:
    """Why `card` and not `other`. Each stands for its run of touching cards."""

    def __init__(
        self, view: View, card: Card, other: Card | None, outlook: Outlook, decisive: Goal | None
    ) -> None:
        self.view, self.card, self.other = view, card, other
        self.wins_a_trick, self.decisive = outlook.wins_a_trick, decisive
        self.table, self.deck, self.partner = view.table, view.table.rules.deck, view.seat.partner
        self.suit = self.deck.suit[card]
        self.on_nil = view.table.nil_alive(view.seat)
        self.need = view.table.need(view.seat.team)

    def facts(self) -> list[Fact]:
        if not self.table.trick:
            found = self._lead()
        else:
            found = self._win() if self.table.would_lead_trick(self.card) else self._lose()
        return [fact for fact in found if fact]

    def _lead(self) -> list[Fact | None]:
        table, partner, suit = self.table, self.partner, self.suit
        out = self.deck.of_suit(self.view.unseen, suit)
        lower = sum(self.deck.beats(self.card, each) for each in out)
        partner_out, covering = not out or suit in table.voids()[partner], table.nil_alive(partner)
        if covering and partner_out and self._other_is_higher() is None:
            return [Fact(Point.PARTNER_CAN_THROW, suit=suit)]
        if is_boss(self.view, self.card):
            effect = Fact(Point.COVERS, seat=partner) if covering else self._fate()
            return [Fact(Point.BOSS, suit=suit), effect]
        for seat in partner.team.other.seats:
            if table.nil_alive(seat) and suit not in table.voids()[seat] and lower <= len(out) / 3:
                return [Fact(Point.HARD_TO_DUCK, (), seat, suit, lower)]
        if partner_out and self.need > 0 and suit != SPADES and self._partner_may_trump():
            return [Fact(Point.PARTNER_MAY_TRUMP, suit=suit), self._keeps()]
        if covering and not partner_out and lower >= len(out) * 2 / 3:
            return [Fact(Point.EASY_TO_DUCK, (), partner, suit, len(out) - lower)]
        height = Point.LOW_LEAD if lower < len(out) / 2 else Point.HIGH_LEAD
        return [self._empties() or Fact(height, suit=suit, figure=len(out) - lower), self._keeps()]

    def _win(self) -> list[Fact | None]:
        table, other = self.table, self.other
        covers = Fact(Point.COVERS, seat=self.partner) if table.nil_alive(self.partner) else None
        if covers and table.winning(table.trick).seat == self.partner:
            return [self._of_top(Point.BEATS), covers, self._keeps()]
        if other and wins_surely(self.view, self.card) and wins_surely(self.view, other):
            return [Fact(Point.WINS_AS_SURELY, (other,)), self._keeps_or_sheds()]
        wanted = 0 < self.need <= table.tricks_left and not self.on_nil
        needed = Fact(Point.TRICKS_NEEDED, figure=self.need) if wanted else None
        beats = self._of_top(Point.TRUMPS if table.is_trumping(self.card) else Point.BEATS)
        room = covers if len(table.trick) == 1 else None
        return [beats, self._fate(), self._keeps() or room or needed]

    def _lose(self) -> list[Fact | None]:
        table, other = self.table, self.other
        ahead = table.winning(table.trick).seat
        if self.on_nil:
            return [self._of_top(Point.LOSES_ON_NIL), self._sheds()]
        if table.nil_alive(ahead) and ahead != self.partner:
            return [self._of_top(Point.LEAVES_NIL_ON_TOP)]
        if other and table.would_lead_trick(other):
            made = self.need <= 0 < table.contract(self.partner.team)
            safe = Fact(Point.CONTRACT_IS_MADE) if made else None
            return [self._of_top(Point.DUCKS), self._keeps(), safe]
        could_win = any(map(table.would_lead_trick, legal_cards(self.view)))
        emptied = self._empties() if self.suit != table.led else None
        opening = self._of_top(Point.DUCKS if could_win else Point.CANNOT_WIN)
        return [opening, emptied or self._keeps_or_sheds()]

    def _of_top(self, point: Point) -> Fact:
        seat, card = self.table.winning(self.table.trick)
        return Fact(point, (card,), seat)

    def _fate(self) -> Fact:
        if wins_surely(self.view, self.card):
            return Fact(Point.WINS)
        if (chance := self.wins_a_trick.get(self.card)) is None:
            return Fact(Point.MAY_WIN)
        return Fact(
            Point.WILL_BE_BEATEN if chance < FORLORN else Point.WINS_SO_OFTEN, figure=chance
        )

    def _other_is_higher(self) -> bool | None:
        """None if it is of another suit."""
        same_suit = self.other and self.deck.suit[self.other] == self.suit
        return self.deck.beats(self.other, self.card) if self.other and same_suit else None

    def _keeps(self) -> Fact | None:
        """What the card that is not played is good for, if anything."""
        other = self.other
        if other is None or self.on_nil:
            return None
        if self._other_is_higher() and self.decisive and self.decisive.seat == self.partner:
            return Fact(Point.KEEPS_COVER, (other,), self.partner)
        later = self.wins_a_trick.get(other, 0)
        if self.need > 0 and later >= WORTH_KEEPING and len(touching(self.view, other)) == 1:
            return Fact(Point.KEEPS_WINNER, (other,), figure=later)
        return Fact(Point.KEEPS, (other,)) if self._other_is_higher() else None

    def _sheds(self) -> Fact | None:
        lower = self._other_is_higher() is False
        return Fact(Point.SHEDS, (self.other,)) if self.other and lower else None

    def _keeps_or_sheds(self) -> Fact | None:
        if self.other is None:
            return None
        return self._sheds() or self._keeps() or Fact(Point.KEEPS, (self.other,))

    def _partner_may_trump(self) -> bool:
        spades_out = self.deck.of_suit(self.view.unseen, SPADES)
        return bool(spades_out) and SPADES not in self.table.voids()[self.partner]

    def _empties(self) -> Fact | None:
        """Being out of a suit is of use only while it can still be led."""
        view, deck = self.view, self.deck
        last = self.suit != SPADES and len(deck.of_suit(view.cards, self.suit)) == 1
        if not last or len(deck.of_suit(view.unseen, self.suit)) <= (0 if self.table.trick else 3):
            return None
        if self.on_nil:
            return Fact(Point.FREES_DISCARDS, suit=self.suit)
        may_trump = self.need > 0 and deck.of_suit(view.cards, SPADES)
        return Fact(Point.FREES_TRUMPING, suit=self.suit) if may_trump else None
