"""This module puts a technique, or a common error, into words that name the actual cards."""

import re
from collections.abc import Iterator

from spades_cli.explain.bidding_text import bid_said
from spades_cli.explain.names import action_text
from spades_cli.explain.side_words import does
from spades_cli.explain.technique_pages import technique
from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Pass, Play
from spades_cli.game.cards import SPADES, SUIT_NAMES, Card, show
from spades_cli.game.english import cards_listed, counted, some
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.techniques.leading import FEW_TRUMPS
from spades_cli.techniques.projected_score import set_loses
from spades_cli.techniques.score import fair_blind_bid
from spades_cli.techniques.situation import QUEEN, Plan, Situation
from spades_cli.techniques.slips import Slip
from spades_cli.techniques.technique import Tip

_SLIPS = {
    Slip.OVERBID: "{move} is an overbid",
    Slip.UNDERBID: "{move} is an underbid",
    Slip.RISKY_NIL: "this hand fails the nil checklist",
    Slip.BUSTED_OWN_NIL: "{move} busts your own nil",
    Slip.LEFT_NIL_UNCOVERED: "{move} leaves partner's nil uncovered",
    Slip.RESCUED_THEIR_NIL: "{move} rescues {their} nil",
    Slip.TRUMPED_PARTNER: "{move} trumps partner's winner",
    Slip.OVERTOOK_PARTNER: "{move} overtakes partner's winner",
    Slip.WASTED_HONOUR: "{move} throws an honour under {top}",
}


def capitalised(text: str) -> str:
    """Return the text with a capital letter at the start of each sentence."""
    return re.sub(r"(?:^|(?<=\. ))[a-z]", lambda letter: letter[0].upper(), text)


def owner(view: View, seat: Seat) -> str:
    """Return "your", "partner's" or a possessive such as "West's", for the player being advised."""
    return "your" if seat == view.seat else f"{holder(view, seat)}'s"


def holder(view: View, seat: Seat) -> str:
    """Return "partner" or a name such as "West", as the player being advised would call a seat."""
    return "partner" if seat == view.partner else seat.label


def slip_said(view: View, action: Action, slip: Slip) -> str:
    """Return a clause that names a common error, such as "5♠ trumps partner's winner"."""
    table = view.table
    top = show(table.winning(table.trick).card) if table.trick else ""
    their = "their" if view.side.is_team else "the"
    return _SLIPS[slip].format(move=action_text(table, action), top=top, their=their)


def saying(view: View, tip: Tip, says_what_to_keep: bool = True) -> str:
    """Return the advice to make a move that a technique suggests, and why, addressed to "you".

    For a card, the technique's page has several wordings, each with conditions such as "this card
    loses". The first whose conditions all hold is used.
    """
    match tip.action:
        case Play(card=card):
            now = Situation(view)
            holds = {"any", *_conditions(now, card)}
            says = technique(tip.technique).says
            sentence = next(says[key] for key in says if holds.issuperset(key.split()))
            keep = _keep(now, card) if says_what_to_keep else ""
            return capitalised(sentence.format(**_terms(now, card), keep=keep))
        case Bid(tricks=tricks):
            return bid_said(view, tip.technique, tricks)
        case Pass(cards=cards):
            role = "on-nil" if view.table.on_nil(view.seat) else "any"
            return technique(tip.technique).says[role].format(cards=cards_listed(cards))
        case BlindNil() | BlindBid():
            blind = action_text(view.table, tip.action)
            why = "an ordinary hand is even less likely to catch them"
            if tip.action == fair_blind_bid(view):
                helped = "for double" if view.table.offering else "with cards to pass"
                why = f"{helped}, it is a fair risk at any score"
            return f"Bid {blind}: {why}."
    if view.table.offering and set_loses(view.table, view.side):
        return "Look at your cards: being set now would lose the match."
    return "Look at your cards: this blind bid is only for a match that is otherwise lost."


def _conditions(now: Situation, card: Card) -> Iterator[str]:
    """Yield the names of the facts that are true of playing this card, such as "boss" or "lead".

    A technique's help page uses these names to choose which wording of its advice applies.
    """
    suit = now.suit[card]
    holds = {
        "lead": now.place == 1,
        "last": now.is_last,
        "loses": card in now.losers,
        "trumps": card in now.winners and now.is_void,
        "discards": now.is_void and suit != SPADES,
        "hopeless": not now.winners,
        "cannot-duck": not now.losers,
        "cheapest": [card] == now.winners[:1],
        "dead": not now.count_out(card),
        "under-all": 0 < now.count_above(card) == now.count_out(card),
        "no-nil": not now.covering and now.their_nil is None,
        "next-on-nil": now.table.nil_alive(now.left),
        "draws-all": now.spades_out <= now.sure_tricks,
        "roomy": now.spare >= 3,
        "partner-played": now.partner is not None and now.place > 2,
        "alone": now.partner is None,
        "nil-played": any(play.seat == now.their_nil for play in now.table.trick),
        "boss": now.is_boss(card),
        "high": 2 * now.count_above(card) < now.count_out(card),
        "small": now.rank[card] < 8,
        "spade": suit == SPADES,
        "lowest": card == now.held[suit][0],
        "singleton": now.length(card) == 1,
        "scarce": now.count_out(card) <= 3,
        "only-spades": now.spades_held == len(now.view.cards),
        "no-trumps": not now.spades_out,
        "few-trumps": 0 < now.spades_out <= FEW_TRUMPS,
        "nearly-gone": bool(now.led)
        and len(now.out[now.led]) <= 1
        and SPADES not in now.voids[now.left],
        "next-void": now.led in now.voids[now.left] and SPADES not in now.voids[now.left],
        "partner-ahead": now.partner_is_winning,
        "partner-void": suit in now.partners_voids,
        "nil-ahead": now.winning_seat is not None and now.winning_seat == now.their_nil,
        "ducking": now.plan is Plan.DUCK,
        "must-set": now.must_set,
    }
    return (name for name, true in holds.items() if true)


def _terms(now: Situation, card: Card) -> dict[str, str]:
    """Return the words that fill the placeholders in a technique's sentences."""
    suit, led = SUIT_NAMES[now.suit[card]], SUIT_NAMES.get(now.led, "")
    lower = [each for each in now.held[now.suit[card]] if now.rank[each] < now.rank[card]]
    return {
        "card": show(card),
        "suit": suit,
        "suits": f"{suit}s",
        "led": f"{led}s",
        "top": ""
        if now.winning_seat is None
        else f"{owner(now.view, now.winning_seat)} {show(now.winning_card)}",
        "next": now.left.label,
        "rival": now.rival.label,
        "nil": "" if now.their_nil is None else now.their_nil.label,
        "below": show(lower[-1]) if lower else "",
        "boss": next((show(each) for each in reversed(now.side_cards) if now.is_boss(each)), ""),
        "length": counted(now.length(card), suit),
        "out": some(now.count_out(card), suit),
        "led_out": some(len(now.out.get(now.led, ())), led),
        "higher": some(now.count_above(card), suit),
        "lower": some(now.count_out(card) - now.count_above(card), suit),
        "spades": counted(now.spades_held, "spade"),
        "trumps": counted(now.spades_out, "spade"),
        "need": counted(now.need, "trick"),
        "theirs": counted(now.their_need, "trick"),
        "spare": counted(now.spare, "trick"),
        "left": counted(now.tricks_left, "trick"),
        "ease": _ease(now),
    }


def _keep(now: Situation, card: Card) -> str:
    """Return a clause such as ", and keep K♥ for later", or "" if no good card is being saved."""
    best = now.legal[-1]
    if best not in now.held[now.suit[card]] and not now.is_spade(best):
        return ""
    better = now.suit[best] != now.suit[card] or now.count_above(best) < now.count_above(card)
    if not better or not (now.is_spade(best) or now.rank[best] >= QUEEN or now.is_boss(best)):
        return ""
    return f", and keep {show(best)} for {'a trick of your own' if now.is_boss(best) else 'later'}"


def _ease(now: Situation) -> str:
    """Return a clause on why the side wants no more tricks."""
    if now.need <= 0:
        return f"{does(now.view, now.side, 'need')} no more tricks"
    if not now.helps_contract:
        return "a nil's tricks do not help the contract"
    if now.need > now.tricks_left:
        return f"{does(now.view, now.side, 'are')} set already"
    if now.tricks_to_find <= 0:
        return f"your boss spades will bring the {counted(now.need, 'trick')} that you need"
    return f"{now.spare} tricks are spare and you need only {now.need}"
