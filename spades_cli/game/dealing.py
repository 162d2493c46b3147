"""These functions shuffle a deal from a seed, and check a deal that came from elsewhere."""

from hashlib import sha256
from typing import NamedTuple

from spades_cli.game.cards import SPADES, Cards, show
from spades_cli.game.english import counted
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import SEATS, Seat


class Deal(NamedTuple):
    """A deal says who dealt and which cards each seat got."""

    dealer: Seat
    hands: tuple[Cards, ...]
    """The hands are indexed by seat."""
    thrown_in: tuple[Seat, ...] = ()
    """Some rules deal again if a player has no spade. This names that player for each redeal."""
    from_zero: bool = False
    """This is true if the score goes back to 0-0 for this hand, as it does in the daily deal."""


def keyed_random(*keys: object) -> int:
    """Return a random-looking 64-bit number that depends only on the keys.

    Unlike the `random` module, it gives the same number in every version of Python.
    """
    return int.from_bytes(sha256("/".join(map(str, keys)).encode()).digest()[:8])


def shuffled(rules: RuleSet, seed: int, number: int | str, dealer: Seat | None = None) -> Deal:
    """Return the deal for hand `number` of the match with this seed.

    If no dealer is given, the seed chooses one.
    """
    deck, form, players = rules.deck, rules.form, len(rules.form.seats)
    cards = sorted(deck.cards, key=lambda card: keyed_random(seed, number, card))
    if dealer is None:
        dealer = form.seats[keyed_random(seed, number, "dealer") % players]
    return Deal(dealer, form.by_seat((deck.sorted(cards[n::players]) for n in range(players)), ()))


def shuffled_until_playable(rules: RuleSet, seed: int, number: int, dealer: Seat | None) -> Deal:
    """Return the deal for hand `number`, shuffling again after each misdeal if the rules say so."""
    deal = shuffled(rules, seed, number, dealer)
    thrown_in: list[Seat] = []
    while rules.misdeal == "no-spades":
        lacking = [s for s in rules.form.seats if not rules.deck.of_suit(deal.hands[s], SPADES)]
        if not lacking:
            break
        thrown_in.append(lacking[0])
        deal = shuffled(rules, seed, f"{number} again {len(thrown_in)}", deal.dealer)
    return deal._replace(thrown_in=tuple(thrown_in))


def refuse_deal(rules: RuleSet, deal: Deal) -> Refusal | None:
    """Return why this deal cannot be played under these rules, or None if it can."""
    if deal.thrown_in and rules.misdeal == "never":
        return Refusal(Rule.MISDEAL, "Under these rules no deal is thrown in.")
    deck, form = rules.deck, rules.form
    for seat in SEATS:
        if seat not in form.seats and (deal.hands[seat] or seat in (deal.dealer, *deal.thrown_in)):
            return refuse_empty_seat(seat)
    holder: dict[str, Seat] = {}
    for seat, hand in zip(SEATS, deal.hands, strict=True):
        for card in hand:
            if card not in deck.suit:
                reason = f"{seat.label} holds {show(card)}, which is not in this rule set's deck."
                return Refusal(Rule.DEAL, reason)
            if card in holder:
                reason = f"{show(card)} is dealt twice, to {holder[card].label} and {seat.label}."
                return Refusal(Rule.DEAL, reason)
            holder[card] = seat
    for seat in form.seats:
        if (size := len(deal.hands[seat])) != form.tricks:
            reason = f"{seat.label} has {counted(size, 'card')}, not {form.tricks}."
            return Refusal(Rule.DEAL, reason)
    return None


def refuse_empty_seat(seat: Seat) -> Refusal:
    return Refusal(Rule.DEAL, f"Nobody sits {seat.label} when three play.")
