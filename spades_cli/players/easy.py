"""The easy player: rules of thumb, and no memory beyond which cards are gone."""

from spades_cli.game.actions import Action, Bid, Look, Play
from spades_cli.game.cards import Card
from spades_cli.game.legality import legal_bids, legal_cards
from spades_cli.game.table import View
from spades_cli.techniques.bidding import count_tricks, fit_for_nil
from spades_cli.techniques.holdings import cheapest_first, is_boss


def easy(view: View, seed: int = 0) -> Action:
    if view.face_down:
        return Look(view.seat)
    if view.table.bidding:
        return Bid(view.seat, _bid(view))
    return Play(view.seat, _follow(view) if view.table.trick else _lead(view))


def _bid(view: View) -> int:
    table, legal, tricks = view.table, legal_bids(view), count_tricks(view)
    partner_bid = table.bids[view.seat.partner]
    # Under whiz and suicide, the only other bid may be worse than a doubtful nil.
    forced_high = min((bid for bid in legal if bid), default=0) > tricks + 2
    if table.rules.nil and 0 in legal and partner_bid != 0 and (fit_for_nil(view) or forced_high):
        return 0
    return min(legal, key=lambda bid: (bid == 0, abs(bid - tricks)))


def _wants_tricks(view: View) -> bool:
    return 0 < view.table.need(view.seat.team) <= view.table.tricks_left


def _lead(view: View) -> Card:
    table, cards = view.table, cheapest_first(view, legal_cards(view))
    if table.nil_alive(view.seat):
        return cards[0]
    bosses = [card for card in cards if is_boss(view, card)]
    if table.nil_alive(view.seat.partner):
        return bosses[0] if bosses else cards[-1]
    attacking = any(map(table.nil_alive, view.seat.team.other.seats))
    return bosses[0] if bosses and _wants_tricks(view) and not attacking else cards[0]


def _follow(view: View) -> Card:
    table, seat = view.table, view.seat
    cards = cheapest_first(view, legal_cards(view))
    winners = [card for card in cards if table.would_lead_trick(card)]
    losers = [card for card in cards if card not in winners]
    ahead, last = table.winning(table.trick), len(table.trick) == 3
    duck = losers[-1] if losers else cards[-1 if last else 0]
    if table.nil_alive(seat):
        return duck
    if table.nil_alive(seat.partner) and (ahead.seat == seat.partner or len(table.trick) == 1):
        trumps = [card for card in winners if table.is_trumping(card)]
        return cards[0] if not winners else winners[0 if last or trumps else -1]
    if table.nil_alive(ahead.seat) or not _wants_tricks(view):
        return duck
    if not winners or (ahead.seat == seat.partner and (last or is_boss(view, ahead.card))):
        return cards[0]
    if last or table.is_trumping(winners[0]):
        return winners[0]
    bosses = [card for card in winners if is_boss(view, card)]
    return bosses[0] if bosses else winners[-1] if len(table.trick) == 2 else cards[0]
