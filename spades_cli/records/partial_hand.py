"""A partial hand is one in which some of the cards are unknown.

Each move is checked against what is known. The unknown cards are then dealt in some way that fits,
so that the rules can follow the hand. Those placeholder cards are never shown or stored.
"""

from collections.abc import Collection, Iterable, Mapping

from spades_cli.errors import SpadesError
from spades_cli.game.actions import (
    Action,
    Bid,
    BlindBid,
    BlindNil,
    Claim,
    Decline,
    Pass,
    Play,
    Resign,
)
from spades_cli.game.bidding import refuse_blind_nil
from spades_cli.game.cards import CLUBS, SPADES, SUIT_NAMES, Card, Cards, show
from spades_cli.game.dealing import Deal
from spades_cli.game.english import counted
from spades_cli.game.legality import first_trick_rule, refuse
from spades_cli.game.match import Command, IllegalMove
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.game.table import Table, View
from spades_cli.records.move_recorder import MoveRecorder


def check_cards(rules: RuleSet, cards: Cards) -> None:
    """Raise an error if any of the cards is not in the deck, or is given twice."""
    for place, card in enumerate(cards):
        if card not in rules.deck.suit:
            raise SpadesError(f"{show(card)} is not in this rule set's deck.")
        if card in cards[:place]:
            raise SpadesError(f"{show(card)} is given twice.")


class PartialHand(MoveRecorder):
    """A partial hand follows the moves of a hand in which not every seat's cards are known.

    It learns where cards lie as they are played, and refuses a move that contradicts what is known.
    After it has raised an error it must not be used again.
    """

    def __init__(
        self,
        table: Table,
        hands: Mapping[Seat, Cards],
        passes_told: Collection[Side] = (),
        thrown_in: tuple[Seat, ...] = (),
    ) -> None:
        check_cards(table.rules, sum(hands.values(), ()))
        for seat, cards in hands.items():
            if len(cards) != table.form.tricks:
                size = counted(len(cards), "card")
                raise SpadesError(f"{seat.label} has {size}, not {table.form.tricks}.")
        self._table = table
        self.thrown_in = thrown_in
        self.deck, self.form = table.rules.deck, table.form
        self.dealt = {card: seat for seat, cards in hands.items() for card in cards}
        """This maps each known card to the seat that it was dealt to."""
        self.passes_told = {*passes_told, *map(table.side_of, hands)}
        """These sides must name any cards that they pass to each other after a nil bid.

        For any other side, the passes are filled in without saying which cards they were.
        """
        self.passes: dict[Seat, Cards] = {}
        self.moves: list[Command] = []
        self.leader: Seat | None = None
        """This seat leads first, if the lowest club must lead and its holder is not known."""

    @property
    def table(self) -> Table:
        """This is the public state of the hand so far: its bids, its cards played and the turn.

        If the lowest club must lead the first trick, the turn goes to its holder once that is
        known.
        """
        table = self._table
        if not table.playing or table.plays or not table.rules.lowest_club_leads:
            return table
        leader = self.holder(self._lowest_club)
        if leader is None:
            leader = self.leader
        return table if leader is None else table._replace(turn=leader)

    @property
    def lacks_leader(self) -> bool:
        """This is true when the lowest club is due to be led, but nothing says who holds it."""
        table = self._table
        if not table.playing or table.plays or not table.rules.lowest_club_leads:
            return False
        return self.leader is None and self._lowest_club not in self.dealt

    @property
    def known(self) -> tuple[Seat, ...]:
        """These are the seats whose whole hand is known."""
        holders = list(self.dealt.values())
        untold = self._untold_passers
        seats = self.form.seats
        known = tuple(s for s in seats if holders.count(s) == self.form.tricks and s not in untold)
        # All the other hands give away the last.
        return seats if len(known) == len(seats) - 1 else known

    def holder(self, card: Card) -> Seat | None:
        """Return the seat that has the card after the passes so far, or None if it is unknown."""
        dealt = self.dealt.get(card)
        # A card that was passed twice is back where it started.
        moved = sum(card in each for each in self.passes.values()) == 1
        return self.form.opposite(dealt) if dealt is not None and moved else dealt

    def view(self, seat: Seat) -> View:
        """Return what this seat can see, with only those cards that it is known to hold."""
        table = self.table
        played = {play.card for play in table.plays}
        held = (card for card in self.dealt if self.holder(card) == seat and card not in played)
        partner = self.form.partner_of(seat)
        passes = self.passes.get(seat, ()), () if partner is None else self.passes.get(partner, ())
        return View(table, seat, () if table.offering else self.deck.sorted(held), *passes)

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            assert not isinstance(command, Deal)
            if not isinstance(command, Claim | Resign):
                self._check(command)
                self._apply(command)
            self.moves.append(command)
            while (table := self._table).passing and table.side_of(
                table.turn
            ) not in self.passes_told:
                self.moves.append(Pass(table.turn, ()))
                self._table = table.after_pass()
            self._whole_deal()  # This raises an error as soon as no deal fits the moves.

    def add_trick(self, cards: Cards) -> None:
        """Add a trick. If the first leader is unknown, work that out from a known card in it."""
        for place, card in enumerate(cards):
            if self.lacks_leader and (holder := self.holder(card)) is not None:
                self.leader = self.form.clockwise(holder, -place)
        if self.lacks_leader and cards:
            raise SpadesError('Nothing tells who led. Say so, like leader = "W".')
        super().add_trick(cards)

    def commands(self) -> list[Command]:
        """Return the deal and the moves so far, with placeholders for the unknown cards.

        Partners whose passes were not given are made to hand the same cards over and back.
        """
        dealt = self._whole_deal()
        commands = list(self.moves)
        hands = tuple(self.deck.sorted(c for c in dealt if dealt[c] == seat) for seat in SEATS)
        for place, move in enumerate(commands):
            if isinstance(move, Pass) and not move.cards:
                side = self.form.side_of(move.seat)
                first = next(seat for seat in self._table.passers if seat in side.seats)
                commands[place] = Pass(move.seat, hands[first][: self._table.pass_size(side)])
        return [Deal(self._table.dealer, hands, self.thrown_in), *commands]

    @property
    def _lowest_club(self) -> Card:
        return self.deck.of_suit(self.deck.cards, CLUBS)[-1]

    @property
    def _untold_passers(self) -> list[Seat]:
        """These seats have passed cards, but which cards is not known."""
        return [move.seat for move in self.moves if isinstance(move, Pass) and not move.cards]

    def _check(self, action: Action) -> None:
        """Raise an error if the action is illegal, or contradicts what is known."""
        table = self.table
        seat = action.seat
        named: Cards = ()
        if isinstance(action, Play):
            named = (action.card,)
        elif isinstance(action, Pass):
            named = action.cards
        check_cards(table.rules, named)
        if table.playing or table.passing:
            for card in named:
                self._check_holder(seat, card)
        view = self.view(seat)
        if isinstance(action, BlindNil | BlindBid | Decline):
            view = view._replace(cards=())
        elif list(self.dealt.values()).count(seat) < self.form.tricks:
            # Lend the seat what its move needs: the cards named, or the spades for a mirror bid.
            # It needs at least one card, or its hand would seem to be face down.
            needed = self.deck.cards[: action.tricks] if isinstance(action, Bid) else ()
            cards = self.deck.sorted({*view.cards, *named, *needed})
            view = view._replace(cards=cards or self.deck.cards[-1:])
        blind = refuse_blind_nil(table, seat) if isinstance(action, BlindNil) else None
        if refusal := refuse(view, action) or blind:
            raise IllegalMove(refusal)

    def _check_holder(self, seat: Seat, card: Card) -> None:
        """Raise an error if the seat cannot be playing or passing this card now."""
        table = self.table
        suit = self.deck.suit[card]
        holder = self.holder(card)
        for number, trick in enumerate((*table.tricks, table.trick), 1):
            if card in (play.card for play in trick):
                raise SpadesError(f"{show(card)} was played already, in trick {number}.")
            then = table._replace(tricks=table.tricks[:number], trick=())
            if holder is None and suit in then.voids()[seat]:
                raise SpadesError(
                    f"{seat.label} cannot have {show(card)}: "
                    f"trick {number} showed that they are out of {SUIT_NAMES[suit]}s."
                )
        if holder is not None and holder != seat:
            raise SpadesError(f"{show(card)} is {holder.label}'s, not {seat.label}'s.")
        if (
            first_trick_rule(table) is Rule.CLUB_LEAD
            and table.playing
            and card != self._lowest_club
        ):
            raise SpadesError(f"The first trick must be led with {show(self._lowest_club)}.")

    def _apply(self, action: Action) -> None:
        """Apply an already checked move, and note who held any card that it plays or passes."""
        table = self.table
        seat = action.seat
        match action:
            case Play(card=card):
                self.dealt.setdefault(card, seat)
                table = table.after_card(card)
            case Pass(cards=cards):
                self.dealt = dict.fromkeys(cards, seat) | self.dealt
                self.passes[seat] = self.deck.sorted(cards)
                table = table.after_pass()
            case Bid(tricks=tricks) | BlindBid(tricks=tricks):
                table = table.after_bid(tricks, isinstance(action, BlindBid))
            case BlindNil():
                table = table.after_bid(0, blind=True)
            case Decline():
                table = table.after_declining()
        self._table = table

    def _whole_deal(self) -> dict[Card, Seat]:
        """Return a seat for every card, in a way that fits all that is known, or raise an error.

        This is bipartite matching, by augmenting paths, of the unknown cards to the free places in
        the hands.
        """
        table = self.table
        deck = self.deck
        voids = table.voids()
        dealt = dict(self.dealt)
        # Each free place in a hand is listed with its seat and the cards that could fill it.
        places: list[tuple[Seat, set[Card]]] = []
        if self.leader is not None and table.rules.lowest_club_leads:
            dealt.setdefault(self._lowest_club, self.leader)
        free = [card for card in deck.cards if card not in dealt]
        for seat in self.form.seats:
            held = [card for card in dealt if dealt[card] == seat]
            may = {card for card in free if deck.suit[card] not in voids[seat]}
            for lowest in (card for player, card in table.low_clubs if player == seat):
                may -= {card for card in deck.of_suit(may, CLUBS) if deck.beats(lowest, card)}
            room = self.form.tricks - len(held)
            kinds = [(may, room)]
            bid = table.bids[seat]
            style = table.rules.bidding
            if bid is not None and (style == "mirror" or (style == "whiz" and bid)):
                # The bid says just how many of the places hold spades.
                spades = set(deck.of_suit(may, SPADES))
                to_come = bid - len(deck.of_suit(held, SPADES))
                kinds = [(spades, to_come), (may - spades, room - to_come)]
            places += [(seat, cards) for cards, number in kinds for _ in range(number)]
        filled: dict[int, Card] = {}

        def find_place(card: Card, tried: set[int]) -> bool:
            """Put the card in a place, moving others if need be. Return whether that worked."""
            fits = [n for n, (_, cards) in enumerate(places) if card in cards and n not in tried]
            tried.update(fits)
            for n in sorted(fits, key=filled.__contains__):
                if n not in filled or find_place(filled[n], tried):
                    filled[n] = card
                    return True
            return False

        if len(places) != len(free) or not all(find_place(card, set()) for card in free):
            raise SpadesError("No deal fits this: the unknown cards would have nowhere to be.")
        return dealt | {card: places[n][0] for n, card in filled.items()}
