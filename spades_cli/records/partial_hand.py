"""A hand in which some cards are unknown.

Each move is checked against what is known. The unknown cards are then dealt in some way that fits,
so that the rules core can follow the hand. Those stand-ins are never shown or stored.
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
from spades_cli.game.seats import SEATS, Seat, Team
from spades_cli.game.table import TRICKS, Table, View
from spades_cli.records.move_recorder import MoveRecorder


def check_cards(rules: RuleSet, cards: Cards) -> None:
    for place, card in enumerate(cards):
        if card not in rules.deck.suit:
            raise SpadesError(f"{show(card)} is not in this rule set's deck.")
        if card in cards[:place]:
            raise SpadesError(f"{show(card)} is given twice.")


class PartialHand(MoveRecorder):
    """After an error it is not to be used again."""

    def __init__(
        self,
        table: Table,
        hands: Mapping[Seat, Cards],
        passes_told: Collection[Team] = (),
        thrown_in: tuple[Seat, ...] = (),
    ) -> None:
        check_cards(table.rules, sum(hands.values(), ()))
        for seat, cards in hands.items():
            if len(cards) != TRICKS:
                raise SpadesError(f"{seat.label} has {counted(len(cards), 'card')}, not 13.")
        self._table, self.thrown_in, self.deck = table, thrown_in, table.rules.deck
        self.dealt = {card: seat for seat, cards in hands.items() for card in cards}
        """To whom each card is known to have been."""
        self.passes_told = {*passes_told, *(seat.team for seat in hands)}
        self.passes: dict[Seat, Cards] = {}
        self.moves: list[Command] = []
        self.leader: Seat | None = None
        """Where the lowest club leads, and no known card says who has it."""

    @property
    def table(self) -> Table:
        table = self._table
        if not table.playing or table.plays or not first_trick_rule(table):
            return table
        leader = self.holder(self._lowest_club)
        leader = self.leader if leader is None else leader
        return table if leader is None else table._replace(turn=leader)

    @property
    def lacks_leader(self) -> bool:
        table = self._table
        opening = table.playing and not table.plays and first_trick_rule(table)
        return bool(opening) and self.leader is None and self._lowest_club not in self.dealt

    @property
    def known(self) -> tuple[Seat, ...]:
        """The seats whose thirteen cards are."""
        holders, untold = list(self.dealt.values()), self._untold_passers
        known = tuple(s for s in SEATS if holders.count(s) == TRICKS and s not in untold)
        return SEATS if len(known) == 3 else known

    def holder(self, card: Card) -> Seat | None:
        """After the passes so far."""
        dealt = self.dealt.get(card)
        moved = sum(card in each for each in self.passes.values()) % 2
        return dealt.partner if dealt is not None and moved else dealt

    def view(self, seat: Seat) -> View:
        """With the cards that the seat is known to hold."""
        table, played = self.table, {play.card for play in self._table.plays}
        held = (card for card in self.dealt if self.holder(card) == seat and card not in played)
        passes = (self.passes.get(each, ()) for each in (seat, seat.partner))
        return View(table, seat, () if table.offering else self.deck.sorted(held), *passes)

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            assert not isinstance(command, Deal)
            if not isinstance(command, Claim | Resign):
                self._check(command)
                self._follow(command)
            self.moves.append(command)
            while (table := self._table).passing and table.turn.team not in self.passes_told:
                self.moves.append(Pass(table.turn, ()))
                self._table = table.after_pass()
            self._whole_deal()

    def add_trick(self, cards: Cards) -> None:
        for place, card in enumerate(cards):
            if self.lacks_leader and (holder := self.holder(card)) is not None:
                self.leader = holder.clockwise(-place)
        if self.lacks_leader and cards:
            raise SpadesError('Nothing tells who led. Say so, like leader = "W".')
        super().add_trick(cards)

    def commands(self) -> list[Command]:
        """The deal and the moves, with stand-ins. An untold pass is one that was handed back."""
        dealt, commands = self._whole_deal(), list(self.moves)
        hands = tuple(self.deck.sorted(c for c in dealt if dealt[c] == seat) for seat in SEATS)
        for place, move in enumerate(commands):
            if isinstance(move, Pass) and not move.cards:
                first = next(seat for seat in self._table.passers if seat.team == move.seat.team)
                commands[place] = Pass(move.seat, hands[first][: self._table.pass_size(first.team)])
        return [Deal(self._table.dealer, hands, self.thrown_in), *commands]

    @property
    def _lowest_club(self) -> Card:
        return self.deck.of_suit(self.deck.cards, CLUBS)[-1]

    @property
    def _untold_passers(self) -> list[Seat]:
        return [move.seat for move in self.moves if isinstance(move, Pass) and not move.cards]

    def _check(self, action: Action) -> None:
        table, seat = self.table, action.seat
        named: Cards = (action.card,) if isinstance(action, Play) else ()
        named = action.cards if isinstance(action, Pass) else named
        check_cards(table.rules, named)
        for card in named if table.playing or table.passing else ():
            self._check_holder(seat, card)
        view = self.view(seat)
        if isinstance(action, BlindNil | BlindBid | Decline):
            view = view._replace(cards=())
        elif [*self.dealt.values()].count(seat) < TRICKS:  # give it what the move needs
            needed = self.deck.cards[: action.tricks] if isinstance(action, Bid) else ()
            cards = self.deck.sorted({*view.cards, *named, *needed})
            view = view._replace(cards=cards or self.deck.cards[-1:])
        blind = refuse_blind_nil(table, seat) if isinstance(action, BlindNil) else None
        if refusal := refuse(view, action) or blind:
            raise IllegalMove(refusal)

    def _check_holder(self, seat: Seat, card: Card) -> None:
        table, suit, holder = self.table, self.deck.suit[card], self.holder(card)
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

    def _follow(self, action: Action) -> None:
        table, seat = self.table, action.seat
        match action:
            case Play(card=card):
                self.dealt.setdefault(card, seat)
                table = table.after_card(card)
            case Pass(cards=cards):
                self.dealt = dict.fromkeys(cards, seat) | self.dealt
                self.passes[seat], table = self.deck.sorted(cards), table.after_pass()
            case Bid(tricks=tricks) | BlindBid(tricks=tricks):
                table = table.after_bid(tricks, isinstance(action, BlindBid))
            case BlindNil():
                table = table.after_bid(0, blind=True)
            case Decline():
                table = table.after_declining()
        self._table = table

    def _whole_deal(self) -> dict[Card, Seat]:
        """By matching the unknown cards with the free places in the hands."""
        table, deck, voids = self.table, self.deck, self._table.voids()
        dealt, places = dict(self.dealt), list[tuple[Seat, set[Card]]]()
        if self.leader is not None and table.rules.first_trick != "free":
            dealt.setdefault(self._lowest_club, self.leader)
        free = [card for card in deck.cards if card not in dealt]
        for seat in SEATS:
            held = [card for card in dealt if dealt[card] == seat]
            may = {card for card in free if deck.suit[card] not in voids[seat]}
            for lowest in (card for player, card in table.low_clubs if player == seat):
                may -= {card for card in deck.of_suit(may, CLUBS) if deck.beats(lowest, card)}
            spades, bid, room = set(deck.of_suit(may, SPADES)), table.bids[seat], TRICKS - len(held)
            style, kinds = table.rules.bidding, [(may, room)]
            if bid is not None and (style == "mirror" or (style == "whiz" and bid)):
                to_come = bid - len(deck.of_suit(held, SPADES))
                kinds = [(spades, to_come), (may - spades, room - to_come)]
            places += [(seat, cards) for cards, number in kinds for _ in range(number)]
        filled: dict[int, Card] = {}

        def placed(card: Card, tried: set[int]) -> bool:
            fits = [n for n, (_, cards) in enumerate(places) if card in cards and n not in tried]
            tried.update(fits)
            for n in sorted(fits, key=filled.__contains__):
                if n not in filled or placed(filled[n], tried):
                    filled[n] = card
                    return True
            return False

        if len(places) != len(free) or not all(placed(card, set()) for card in free):
            raise SpadesError("No deal fits this: the unknown cards would have nowhere to be.")
        return dealt | {card: places[n][0] for n, card in filled.items()}
