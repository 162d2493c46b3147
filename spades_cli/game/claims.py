"""A player may claim the remaining tricks if they would win them however the other cards lie.

A claim is judged only from what the claimer can see, so the answer gives away no hidden card.
"""

from collections.abc import Iterable
from itertools import combinations, product

from spades_cli.game.actions import Play
from spades_cli.game.cards import SPADES, SUIT_NAMES, SUITS, Card, Cards, show
from spades_cli.game.knowledge import hand_sizes, holders, spades_held
from spades_cli.game.legality import legal_cards
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.scoring import match_result, net_points, score_hand
from spades_cli.game.seats import Seat
from spades_cli.game.table import View


def refuse_claim(view: View) -> Refusal | None:
    """Return why this seat may not claim the remaining tricks, or None if it may."""
    table = view.table
    if not (view.to_move and table.between_tricks) or table.claimed:
        return Refusal(Rule.CLAIM, "You can claim only when you are about to lead.")
    for seat in view.others:
        if threat := _threat(view, seat):
            return Refusal(Rule.CLAIM, f"The rest are not surely yours: {threat}.")
    return None


def _threat(view: View, seat: Seat) -> str | None:
    """Return, in words, how `seat` might win a trick against the claim, or None if it cannot.

    The claimer is taken to play the best way: each suit from the top, and spades first if they may
    be led.
    """
    deck = view.table.rules.deck
    unseen = view.unseen
    for suit in SUITS:
        mine = deck.of_suit(view.cards, suit)
        out = deck.of_suit(unseen, suit)
        theirs = deck.of_suit(_hand_with_most(view, seat, out), suit)
        if suit == SPADES:
            theirs = theirs[: spades_held(view).get(seat)]
        if theirs and any(deck.beats(theirs[0], card) for card in mine[: len(theirs)]):
            return f"{show(theirs[0])} is still out, and might win a trick"
        if suit == SPADES and len(theirs) > len(mine):
            return "one player might hold more spades than you"
        if suit != SPADES and view.table.spades_barred:
            short = _hand_with_most(view, seat, [card for card in unseen if card not in out])
            if deck.of_suit(short, SPADES) and len(deck.of_suit(short, suit)) < len(mine):
                return f"a {SUIT_NAMES[suit]} might be trumped before you may lead spades"
    return None


def _hand_with_most(view: View, seat: Seat, wanted: Iterable[Card]) -> Cards:
    """Return a hand that the seat could hold, with as many of the wanted cards as possible.

    Where not all of them fit, the earlier ones are preferred.
    """
    may_hold = holders(view)
    sizes = hand_sizes(view)
    hand = []
    groups = [set(group) for size in (1, 2) for group in combinations(sizes, size)]
    for card in dict.fromkeys([*wanted, *may_hold]):
        trial = may_hold | {card: may_hold[card] & {seat}}
        # Hall's theorem: the cards can be dealt unless too many are confined to some seats.
        if trial[card] and all(
            sum(seats <= group for seats in trial.values()) <= sum(sizes[s] for s in group)
            for group in groups
        ):
            may_hold = trial
            hand.append(card)
    return tuple(hand)


def card_after_claim(view: View) -> Play:
    """Return the card to play automatically once the remaining tricks have been claimed.

    The claimer leads from the top, and the others play low.
    """
    legal = legal_cards(view)
    return Play(view.seat, legal[-1] if view.table.trick else legal[0])


def claim_costs_nothing(view: View) -> bool:
    """Return whether taking all the remaining tricks scores at least as well as losing some.

    The answer is no if they would bring a bag penalty, or if the claimer or an opponent bid nil and
    has taken no trick yet.
    """
    table = view.table
    rules = table.rules
    deck = rules.deck
    left = table.tricks_left
    us = view.side
    seats = table.form.clockwise_from(view.seat)

    def outcome(*shares: int) -> tuple[int, float, bool]:
        """Return how well the claimer's side does if the remaining tricks are split this way.

        `shares` gives each player's tricks, clockwise from the claimer. A greater result is better.
        It holds 1, -1 or 0 for a match won, lost or still going; then the points gained over the
        opponents; then whether the side avoids a bag penalty.
        """
        bid_results = table.bid_results
        for seat, share in zip(seats, shares, strict=True):
            bid_results[seat] = bid_results[seat]._replace(tricks=bid_results[seat].tricks + share)
        lines, after = score_hand(rules, table.standing, bid_results)
        spared = not any(line.side == us and line.rule is Rule.BAG_PENALTY for line in lines)
        if result := match_result(rules, after, bid_results):
            winner, _ = result
            return (1 if winner == us else -1), 0, spared
        return 0, net_points(rules, table.standing, after, us), spared

    claimed = outcome(left, *[0] * len(view.others))
    _, _, spared_penalty = claimed
    nil_at_stake = table.nil_alive(view.seat) or any(map(table.nil_alive, view.opponents))
    if nil_at_stake or not spared_penalty:
        return False
    # The claimer cannot give away a trick with a spade that nothing beats, or any trick at all if
    # no card of theirs can be beaten.
    unseen = view.unseen
    beaten = [c for c in view.cards if any(deck.beats(other, c) for other in unseen)]
    must_win = len(set(deck.of_suit(view.cards, SPADES)).difference(beaten)) if beaten else left
    may_lose = left - must_win
    return all(
        outcome(left - sum(lost), *lost) <= claimed
        for lost in product(range(may_lose + 1), repeat=len(view.others))
        if sum(lost) <= may_lose
    )
