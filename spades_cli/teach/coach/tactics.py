"""What a card does in its position, said as a player would. Every clause can be checked."""

from spades_cli.bots.easy import is_master
from spades_cli.bots.manners import touching
from spades_cli.game.cards import SPADES, SUIT_NAMES, Card, show
from spades_cli.game.moves import legal_cards
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.game.words import counted
from spades_cli.teach.coach.prospects import Matter, Prospects
from spades_cli.teach.notes import whose

WORTH_KEEPING = 0.4  # chance that a card takes a later trick
FORLORN = 0.15  # chance that a card holds this trick
_FORLORN = "will probably be beaten"


def wins_surely(view: View, card: Card) -> bool:
    """Whether no player still to come can hold a card that beats this one."""
    table, deck = view.table, view.table.rules.deck
    voids = table.voids()
    later = [view.seat.clockwise(n) for n in range(1, 4 - len(table.trick))]
    led = table.led or deck.suit[card]
    threats = {deck.suit[other] for other in view.unseen if deck.beats(other, card)} & {led, SPADES}
    return table.would_lead_trick(card) and all(threats <= voids[seat] for seat in later)


class Tactics:
    """Why `card` and not `other`. Each stands for its run of touching cards."""

    def __init__(
        self, prospects: Prospects, card: Card, other: Card | None, you: Seat | None
    ) -> None:
        self.prospects, self.card, self.other, self.you = prospects, card, other, you
        self.view = view = prospects.view
        self.table, self.deck, self.partner = view.table, view.table.rules.deck, view.seat.partner
        self.suit = self.deck.suit[card]
        self.suits = SUIT_NAMES[self.suit] + "s"
        self.instead = prospects.said(other) if other else ""
        self.on_nil = view.table.nil_alive(view.seat)
        self.need = view.table.need(view.seat.team)

    def clause(self) -> str:
        if not self.table.trick:
            facts = self._lead()
        else:
            facts = self._win() if self.table.would_lead_trick(self.card) else self._lose()
        return ", and ".join(filter(None, facts))

    def _lead(self) -> list[str]:
        table, partner = self.table, self.partner
        out = self.deck.of_suit(self.view.unseen, self.suit)
        lower = sum(self.deck.beats(self.card, each) for each in out)
        partner_out = not out or self.suit in table.voids()[partner]
        if table.nil_alive(partner) and partner_out and self._other_is_higher() is None:
            return [f"partner, on nil, is out of {self.suits} and can throw a dangerous card"]
        if is_master(self.view, self.card):
            covers = table.nil_alive(partner) and f"it covers {whose(partner, self.you)} nil"
            return [
                f"no {SUIT_NAMES[self.suit]} out against it is higher",
                covers or f"it {self._fate()}",
            ]
        for seat in partner.team.other.seats:
            may_follow = self.suit not in table.voids()[seat]
            if table.nil_alive(seat) and may_follow and lower <= len(out) / 3:
                room = f"{counted(lower, 'lower ' + SUIT_NAMES[self.suit])} out"
                return [f"with {room}, it is hard for {whose(seat, self.you)} nil to duck"]
        if partner_out and self.need > 0 and self.suit != SPADES and self._partner_may_trump():
            return [f"partner is out of {self.suits} and may trump it", self._keeps()]
        higher = f"with {counted(len(out) - lower, 'higher ' + SUIT_NAMES[self.suit])} out"
        if table.nil_alive(partner) and not partner_out and lower >= len(out) * 2 / 3:
            return [f"{higher}, {whose(partner, self.you)} nil can probably go under it"]
        kind = "a low lead" if lower < len(out) / 2 else "a high lead"
        return [self._empties() or f"it is {kind}, {higher}", self._keeps()]

    def _win(self) -> list[str]:
        table, other = self.table, self.other
        ahead = table.winning(table.trick)
        if ahead.seat == self.partner and table.nil_alive(ahead.seat):
            return [f"it beats {self._top()} to cover the nil", self._keeps()]
        if other and wins_surely(self.view, self.card) and wins_surely(self.view, other):
            return [f"it wins the trick as surely as {self.instead}", self._keeps_or_sheds()]
        action = "trumps" if table.is_trumping(self.card) else "beats"
        wanted = 0 < self.need <= table.tricks_left and not self.on_nil
        needed = f", with {counted(self.need, 'trick')} still needed" * wanted
        keeps, fate = self._keeps(), self._fate()
        if table.nil_alive(self.partner) and len(table.trick) == 1:
            keeps = keeps or f"gives {whose(self.partner, self.you)} nil more room to duck"
        if fate == _FORLORN:
            return [f"it {action} {self._top()}, though it {fate}", keeps]
        return [f"it {action} {self._top()} and {fate}{'' if keeps else needed}", keeps]

    def _lose(self) -> list[str]:
        table, other = self.table, self.other
        ahead = table.winning(table.trick).seat
        if self.on_nil:
            return [f"it loses to {self._top()}, as a nil must", self._sheds()]
        if table.nil_alive(ahead) and ahead != self.partner:
            return [f"it leaves {self._top()} on top, against that player's nil"]
        if other and table.would_lead_trick(other):
            made = self.need <= 0 < table.contract(self.partner.team)
            return [f"it ducks {self._top()}{', with the contract made' * made}", self._keeps()]
        hopeless = not any(map(table.would_lead_trick, legal_cards(self.view)))
        opening = f"nothing playable beats {self._top()}" if hopeless else f"it ducks {self._top()}"
        emptied, rest = self.suit != table.led and self._empties(), self._keeps_or_sheds()
        return [opening, emptied or (f"this {rest}" if rest and hopeless else rest)]

    def _top(self) -> str:
        seat, card = self.table.winning(self.table.trick)
        return f"{whose(seat, self.you)} {show(card)}"

    def _fate(self) -> str:
        if wins_surely(self.view, self.card):
            return "wins the trick"
        chance = self.prospects.takes_trick(self.card, self.card)
        if chance is None:
            return "may hold the trick"
        if chance < FORLORN:
            return _FORLORN
        return f"wins the trick {chance:.0%} of the time"

    def _other_is_higher(self) -> bool | None:
        """None if it is of another suit."""
        same_suit = self.other and self.deck.suit[self.other] == self.suit
        return self.deck.beats(self.other, self.card) if self.other and same_suit else None

    def _keeps(self) -> str:
        """What the card that is not played is good for, if anything."""
        other, partner = self.other, self.partner
        if other is None or self.on_nil:
            return ""
        for_the_nil = [Matter("nil", partner.team, partner)]
        if self._other_is_higher() and self.prospects.decisive(self.card, other)[:1] == for_the_nil:
            return f"keeps {self.instead} to cover {whose(partner, self.you)} nil"
        later = self.prospects.takes_trick(other, self.card) or 0
        if self.need > 0 and later >= WORTH_KEEPING and len(touching(self.view, other)) == 1:
            return f"keeps {self.instead}, which wins a later trick {later:.0%} of the time"
        return f"keeps {self.instead}" if self._other_is_higher() else ""

    def _sheds(self) -> str:
        lower = self._other_is_higher() is False
        return f"gets rid of a higher card than {self.instead}" if lower else ""

    def _keeps_or_sheds(self) -> str:
        return self._sheds() or self._keeps() or (self.instead and f"keeps {self.instead}")

    def _partner_may_trump(self) -> bool:
        spades_out = self.deck.of_suit(self.view.unseen, SPADES)
        return bool(spades_out) and SPADES not in self.table.voids()[self.partner]

    def _empties(self) -> str:
        """Being out of a suit is of use only while it can still be led."""
        view, deck = self.view, self.deck
        last = self.suit != SPADES and len(deck.of_suit(view.cards, self.suit)) == 1
        if not last or len(deck.of_suit(view.unseen, self.suit)) <= (0 if self.table.trick else 3):
            return ""
        if self.on_nil:
            return f"it is the hand's last {SUIT_NAMES[self.suit]}, which frees discards later"
        if self.need > 0 and deck.of_suit(view.cards, SPADES):
            return f"it is the hand's last {SUIT_NAMES[self.suit]}, so the next can be trumped"
        return ""
