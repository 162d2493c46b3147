"""One legality check that answers "what may I do?", "do this" and "why not?"."""

from typing import assert_never

from spades_cli.game.actions import Action, Bid, BlindNil, Look, Play
from spades_cli.game.bidding import BIDS, refuse_bid, refuse_blind_nil
from spades_cli.game.cards import SPADES, SUIT_NAMES, Card, Cards, show
from spades_cli.game.english import cards_listed
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.table import Phase, View


def legal_cards(view: View) -> Cards:
    table, deck = view.table, view.table.rules.deck
    if led := table.led:
        return deck.of_suit(view.cards, led) or view.cards
    if table.spades_barred:
        return tuple([card for card in view.cards if deck.suit[card] != SPADES]) or view.cards
    return view.cards


def legal_bids(view: View) -> tuple[int, ...]:
    return tuple(bid for bid in BIDS if not _refuse_at_bidding(view, Bid(view.seat, bid)))


def legal_actions(view: View) -> tuple[Action, ...]:
    """None, unless it is the seat's turn."""
    seat = view.seat
    if not view.to_move:
        return ()
    if view.face_down:
        return BlindNil(seat), Look(seat)
    if view.table.phase is Phase.BIDDING:
        return tuple(Bid(seat, bid) for bid in legal_bids(view))
    return tuple(Play(seat, card) for card in legal_cards(view))


def refuse(view: View, action: Action) -> Refusal | None:
    """Why the action may not be taken. `view` is its actor's."""
    table = view.table
    match table.phase:
        case Phase.DEALING | Phase.FINISHED:
            return Refusal(Rule.DEAL, "No hand is being played.")
        case _ if action.seat != table.turn:
            rule = Rule.BIDDING if table.bidding else Rule.LEAD
            return Refusal(rule, f"It is {table.turn.label}'s turn, not {action.seat.label}'s.")
        case Phase.BIDDING:
            return _refuse_at_bidding(view, action)
        case Phase.PLAYING if isinstance(action, Play):
            return _refuse_card(view, action.card)
        case Phase.PLAYING:
            playable = cards_listed(legal_cards(view), "or")
            return Refusal(Rule.BIDDING, f"The bidding is over. Play {playable}.")
        case _:
            assert_never(table.phase)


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
            return refuse_bid(table.rules, tricks, table.bids[view.seat.partner], spades)
    return Refusal(Rule.BIDDING, "Everyone bids before a card is played. Bid a number of tricks.")


def _refuse_card(view: View, card: Card) -> Refusal | None:
    legal = legal_cards(view)
    if card in legal:
        return None
    deck, led = view.table.rules.deck, view.table.led
    instead = cards_listed(legal, "or")
    if card not in view.cards:
        return Refusal(Rule.DEAL, f"You do not hold {show(card)}. Play {instead}.")
    promoted = f"{show(card)} counts as a spade. " if deck.suit[card] != card[1] else ""
    if led is None:
        reason = f"Spades are not broken yet and you hold other suits, so lead {instead}."
        return Refusal(Rule.SPADES_BROKEN, promoted + reason)
    return Refusal(
        Rule.FOLLOW_SUIT,
        f"{promoted}{SUIT_NAMES[led].title()}s were led and you hold {cards_listed(legal[::-1])}, "
        f"so you must play {'one' if legal[1:] else 'it'}.",
    )
