"""Claiming the rest of the tricks. It is judged from the claimer's view, so it tells nothing."""

from collections.abc import Iterable
from itertools import combinations, product

from spades_cli.game.actions import Play
from spades_cli.game.cards import SPADES, SUIT_NAMES, SUITS, Card, Cards, show
from spades_cli.game.knowledge import hand_sizes, holders, spades_held
from spades_cli.game.legality import legal_cards
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.scoring import match_result, net_points, score_hand
from spades_cli.game.seats import Seat, clockwise_from
from spades_cli.game.table import View


def refuse_claim(view: View) -> Refusal | None:
    table = view.table
    if not (view.to_move and table.between_tricks) or table.claimed:
        return Refusal(Rule.CLAIM, "You can claim only when you are about to lead.")
    threat = next(filter(None, (_threat(view, seat) for seat in hand_sizes(view))), None)
    return Refusal(Rule.CLAIM, f"The rest are not surely yours: {threat}.") if threat else None


def _threat(view: View, seat: Seat) -> str | None:
    """The best claim leads each suit from the top, spades first if it may. What beats that?"""
    deck, unseen = view.table.rules.deck, view.unseen
    for suit in SUITS:
        mine, out = deck.of_suit(view.cards, suit), deck.of_suit(unseen, suit)
        theirs = deck.of_suit(_fullest(view, seat, out), suit)
        if suit == SPADES:
            theirs = theirs[: spades_held(view).get(seat)]
        if theirs and any(deck.beats(theirs[0], card) for card in mine[: len(theirs)]):
            return f"{show(theirs[0])} is still out, and might win a trick"
        if suit == SPADES and len(theirs) > len(mine):
            return "one player might hold more spades than you"
        if suit != SPADES and view.table.spades_barred:
            short = _fullest(view, seat, [card for card in unseen if card not in out])
            if deck.of_suit(short, SPADES) and len(deck.of_suit(short, suit)) < len(mine):
                return f"a {SUIT_NAMES[suit]} might be trumped before you may lead spades"
    return None


def _fullest(view: View, seat: Seat, wanted: Iterable[Card]) -> Cards:
    """A hand that the seat may hold, with as many of these cards as can be, taken in order."""
    may_hold, sizes, hand = holders(view), hand_sizes(view), []
    groups = [set(group) for size in (1, 2) for group in combinations(sizes, size)]
    for card in dict.fromkeys([*wanted, *may_hold]):
        trial = may_hold | {card: may_hold[card] & {seat}}
        # Hall's theorem: the cards can be dealt unless too many are confined to some seats.
        if trial[card] and all(
            sum(seats <= group for seats in trial.values()) <= sum(map(sizes.__getitem__, group))
            for group in groups
        ):
            may_hold = trial
            hand.append(card)
    return tuple(hand)


def played_out(view: View) -> Play:
    """After a claim: the claimer leads from the top, and the others play low."""
    return Play(view.seat, legal_cards(view)[-1 if view.table.trick else 0])


def claim_costs_nothing(view: View) -> bool:
    """Whether taking all the rest, which is sure, does as well as any other share of them."""
    table, deck, left = view.table, view.table.rules.deck, view.table.tricks_left
    rules, us, seats = table.rules, view.seat.team, clockwise_from(view.seat)

    def outcome(*shares: int) -> tuple[int, float, bool]:
        """The match won or lost, the net points, and whether we are spared a bag penalty."""
        bid_results = table.bid_results
        for seat, share in zip(seats, shares, strict=True):
            bid_results[seat] = bid_results[seat]._replace(tricks=bid_results[seat].tricks + share)
        lines, after = score_hand(rules, table.standing, bid_results)
        spared = not any(line.team == us and line.rule is Rule.BAG_PENALTY for line in lines)
        if result := match_result(rules, after, bid_results):
            return 1 if result[0] == us else -1, 0, spared
        return 0, net_points(rules, table.standing, after, us), spared

    unseen, claimed = view.unseen, outcome(left, 0, 0, 0)
    beaten = [c for c in view.cards if any(deck.beats(other, c) for other in unseen)]
    least = len(set(deck.of_suit(view.cards, SPADES)).difference(beaten)) if beaten else left
    shares = (
        each for each in product(range(left - least + 1), repeat=3) if sum(each) <= left - least
    )
    at_nil = table.nil_alive(view.seat) or any(map(table.nil_alive, us.other.seats))
    return claimed[2] and not at_nil and all(outcome(left - sum(s), *s) <= claimed for s in shares)
