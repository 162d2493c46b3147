"""One legality check that answers "what may I do?", "do this" and "why not?"."""

from spades_cli.game.bidding import BIDS, refuse_bid, refuse_blind_nil
from spades_cli.game.cards import SPADES, SUIT_NAMES, Card, Cards, show
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.table import View
from spades_cli.game.words import cards_listed

BLIND_NIL = "blind nil"
LOOK = "look"

Move = int | str
"""A bid, a card, BLIND_NIL, or LOOK (which declines it)."""


def legal_cards(view: View) -> Cards:
    table, deck = view.table, view.table.rules.deck
    if led := table.led:
        return deck.of_suit(view.cards, led) or view.cards
    if table.spades_barred:
        return tuple([card for card in view.cards if deck.suit[card] != SPADES]) or view.cards
    return view.cards


def legal_bids(view: View) -> tuple[int, ...]:
    return tuple(bid for bid in BIDS if not refuse(view, bid))


def legal_moves(view: View) -> tuple[Move, ...]:
    if view.face_down:
        return BLIND_NIL, LOOK
    return legal_bids(view) if view.table.bidding else legal_cards(view)


def refuse(view: View, move: Move) -> Refusal | None:
    """Why the seat whose turn it is may not make this move."""
    if view.face_down:
        if move in (BLIND_NIL, LOOK):
            return None
        return Refusal(Rule.BLIND_NIL, "Your cards are face down: bid blind nil, or look first.")
    if view.table.bidding:
        return _refuse_at_bidding(view, move)
    if isinstance(move, int) or move in (BLIND_NIL, LOOK):
        playable = cards_listed(legal_cards(view), "or")
        return Refusal(Rule.BIDDING, f"The bidding is over. Play {playable}.")
    return _refuse_card(view, move)


def _refuse_at_bidding(view: View, move: Move) -> Refusal | None:
    table = view.table
    if isinstance(move, int):
        spades = len(table.rules.deck.of_suit(view.cards, SPADES))
        return refuse_bid(table.rules, move, table.bids[view.seat.partner], spades)
    if move in (BLIND_NIL, LOOK):
        seen = Refusal(Rule.BLIND_NIL, "You have seen your cards, so bid on them.")
        return refuse_blind_nil(table, view.seat) or seen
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


def show_move(move: Move, nil: bool = True) -> str:
    """A move as people say it; `nil` is whether a bid of zero is a nil under these rules."""
    if isinstance(move, int):
        return "nil" if nil and not move else str(move)
    return move if move in (BLIND_NIL, LOOK) else show(move)
