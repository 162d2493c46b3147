"""These functions list a player's legal moves, and say why any other move is not allowed."""

from functools import lru_cache
from itertools import combinations
from typing import assert_never

from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Decline, Look, Pass, Play
from spades_cli.game.bidding import refuse_bid_at, refuse_blind_bid, refuse_blind_nil
from spades_cli.game.cards import CLUBS, SPADES, SUIT_NAMES, Card, Cards, show
from spades_cli.game.english import cards_listed, counted
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.seats import Seat
from spades_cli.game.table import Phase, Table, View


def legal_cards(view: View) -> Cards:
    """Return the cards that the seat may play, supposing that it is its turn to play one."""
    table = view.table
    deck = table.rules.deck
    if (rule := first_trick_rule(table)) is Rule.NO_SPADES:
        if following := deck.of_suit(view.cards, table.led or ""):
            return following
    elif rule:
        if clubs := deck.of_suit(view.cards, CLUBS):
            return (clubs[-1],)
    elif led := table.led:
        return deck.of_suit(view.cards, led) or view.cards
    elif not table.spades_barred:
        return view.cards
    # Here a spade may be played only by a player who holds nothing else.
    return tuple([card for card in view.cards if deck.suit[card] != SPADES]) or view.cards


def first_trick_rule(table: Table) -> Rule | None:
    """Return the rule of the first trick that applies to the next card, or None.

    The lowest club may have to be led, or everyone to play their lowest, or spades may be barred.
    """
    if table.tricks_left < table.form.tricks or table.rules.first_trick == "free":
        return None
    if table.rules.first_trick == "no-spades":
        return Rule.NO_SPADES
    if not table.trick:
        return Rule.CLUB_LEAD
    return Rule.LOW_CLUBS if table.rules.first_trick == "low-clubs" else None


def legal_bids(view: View) -> tuple[int, ...]:
    """Return the numbers that the seat may bid. There are none while its cards are face down."""
    if view.face_down:
        return ()
    table = view.table
    return _bids_open_to(table, view.seat, len(table.rules.deck.of_suit(view.cards, SPADES)))


@lru_cache(maxsize=8)  # Each technique of bidding asks.
def _bids_open_to(table: Table, seat: Seat, spades: int) -> tuple[int, ...]:
    return tuple([n for n in table.form.bids if not refuse_bid_at(table, seat, n, spades)])


def legal_actions(view: View) -> tuple[Action, ...]:
    """Return every action that the seat may take now. There are none unless it is its turn."""
    seat = view.seat
    if not view.to_move:
        return ()
    if view.table.offering:
        blind = (
            n for n in view.table.rules.blind_bids if not refuse_blind_bid(view.table, seat, n)
        )
        return Decline(seat), *(BlindBid(seat, tricks) for tricks in blind)
    if view.table.passing:
        size = view.table.pass_size(view.side)
        return tuple(Pass(seat, cards) for cards in combinations(view.cards, size))
    if view.face_down:
        return BlindNil(seat), Look(seat)
    if view.table.phase is Phase.BIDDING:
        return tuple(Bid(seat, bid) for bid in legal_bids(view))
    return tuple(Play(seat, card) for card in legal_cards(view))


def refuse(view: View, action: Action) -> Refusal | None:
    """Return why the action may not be taken, or None if it may.

    `view` must be the view of the seat that takes the action.
    """
    table = view.table
    match table.phase:
        case Phase.DEALING | Phase.FINISHED:
            return Refusal(Rule.DEAL, "No hand is being played.")
        case _ if table.bids_itself and not isinstance(action, Play | Pass):
            reason = "The first hand bids itself, so it has no bids. Each trick scores 10."
            return Refusal(Rule.BIDS_ITSELF, reason)
        case _ if isinstance(action, BlindBid) and action.seat not in table.waiting:
            return refuse_blind_bid(table, action.seat, action.tricks)
        case _ if isinstance(action, Pass) and not (table.passing and action.seat in table.waiting):
            when = "only just after the bidding, by a side that bid nil"
            passes = table.rules.nil_pass or table.rules.blind_nil_pass
            reason = f"Cards are passed {when}." if passes else "These rules have no passing."
            return Refusal(Rule.PASSING, reason)
        case _ if action.seat != table.turn:
            reason = f"It is {table.turn.label}'s turn, not {action.seat.label}'s."
            return Refusal(_rule_of_turns(table), reason)
        case Phase.PASSING:
            return _refuse_pass(view, action)
        case _ if isinstance(action, BlindBid):
            return refuse_blind_bid(table, action.seat, action.tricks)
        case Phase.OFFERING:
            reason = (
                f"First answer the offer: `blind {table.rules.blind_bids[0]}` or more, or `no`."
            )
            return None if isinstance(action, Decline) else Refusal(Rule.BLIND_BID, reason)
        case Phase.BIDDING:
            return _refuse_at_bidding(view, action)
        case Phase.PLAYING if isinstance(action, Play):
            return _refuse_card(view, action.card)
        case Phase.PLAYING:
            playable = cards_listed(legal_cards(view), "or")
            return Refusal(Rule.BIDDING, f"The bidding is over. Play {playable}.")
        case _:
            assert_never(table.phase)


def _rule_of_turns(table: Table) -> Rule:
    """Return the rule that says whose turn it is in this phase of the hand."""
    if table.bidding:
        return Rule.BIDDING
    if table.passing:
        return Rule.PASSING
    return Rule.LEAD


def _refuse_at_bidding(view: View, action: Action) -> Refusal | None:
    table = view.table
    match action:
        case BlindNil() | Look() if view.face_down:
            return None
        case BlindNil() | Look():
            seen = Refusal(Rule.BLIND_NIL, "You have seen your cards, so bid on them.")
            return refuse_blind_nil(table, view.seat) or seen
        case _ if view.face_down:
            reason = "Your cards are face down: bid blind nil, or look first."
            return Refusal(Rule.BLIND_NIL, reason)
        case Bid(tricks=tricks):
            spades = len(table.rules.deck.of_suit(view.cards, SPADES))
            return refuse_bid_at(table, view.seat, tricks, spades)
    return Refusal(Rule.BIDDING, "Everyone bids before a card is played. Bid a number of tricks.")


def _refuse_pass(view: View, action: Action) -> Refusal | None:
    size = view.table.pass_size(view.side)
    if not isinstance(action, Pass):
        reason = f"First pass {counted(size, 'card')} to your partner."
    elif missing := [card for card in action.cards if card not in view.cards]:
        reason = f"You do not hold {cards_listed(dict.fromkeys(missing), 'or')}."
    elif twice := [card for card in action.cards if action.cards.count(card) > 1]:
        reason = f"You named {show(twice[0])} twice."
    elif len(action.cards) != size:
        reason = f"You must pass {counted(size, 'card')}, not {len(action.cards)}."
    else:
        return None
    return Refusal(Rule.PASSING, reason)


def _refuse_card(view: View, card: Card) -> Refusal | None:
    legal = legal_cards(view)
    if card in legal:
        return None
    deck = view.table.rules.deck
    led = view.table.led
    instead = cards_listed(legal, "or")
    if card not in view.cards:
        return Refusal(Rule.DEAL, f"You do not hold {show(card)}. Play {instead}.")
    promoted = f"{show(card)} counts as a spade. " if deck.suit[card] != card[1] else ""
    rule = first_trick_rule(view.table)
    if rule is Rule.NO_SPADES and deck.suit[legal[0]] != led:
        return Refusal(
            rule, f"{promoted}No spade may be played to the first trick. Play {instead}."
        )
    if rule in (Rule.CLUB_LEAD, Rule.LOW_CLUBS):
        if rule is Rule.CLUB_LEAD:
            return Refusal(rule, f"The lowest club leads the first trick, so lead {instead}.")
        if deck.suit[legal[0]] == CLUBS:
            return Refusal(rule, f"On the first trick you must play your lowest club, {instead}.")
        return Refusal(rule, f"{promoted}The first trick may not be trumped. Play {instead}.")
    if led is None:
        reason = f"Spades are not broken yet and you hold other suits, so lead {instead}."
        return Refusal(Rule.SPADES_BROKEN, promoted + reason)
    return Refusal(
        Rule.FOLLOW_SUIT,
        f"{promoted}{SUIT_NAMES[led].title()}s were led and you hold {cards_listed(legal[::-1])}, "
        f"so you must play {'one' if len(legal) > 1 else 'it'}.",
    )
