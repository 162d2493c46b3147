"""This module words the link from a choice of card to a later event, and the facts behind it.

An example is "a spade lead draws their trumps". Every clause speaks to the player to move.
"""

from spades_cli.coach.findings import Fate, Happening, Mechanism
from spades_cli.coach.hand_reading import STRONG_BID
from spades_cli.coach.happenings import Happenings, Link
from spades_cli.explain.technique_text import holder
from spades_cli.game.cards import SPADES, SUIT_NAMES, Suit, show
from spades_cli.game.english import counted, listed
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.techniques.purposes import DUCKING, Aim, Way

FEW_OUT = 5  # cards of a suit, at which someone will soon be out of it
_USES = {Aim.OWN_NIL: "duck", Aim.PARTNERS_NIL: "cover", Aim.THEIR_NIL: "attack"}
_LINKS = {
    Link.KEEPS_A_CARD: "you keep {other} to {use} with",
    Link.SHEDS_A_CARD: "you are rid of {move}",
    Link.ROOM_UNDER_THE_LEAD: "partner can get rid of a high {suit} under it",
    Link.NO_ROOM_UNDER_THE_LEAD: "you give {nil} no chance to drop a high {suit} under {other}",
    Link.WEARS_DOWN: "each round of {suit}s leaves {nil} fewer low ones to duck with",
    Link.RUNS_OUT: "you run out of {suit}s sooner, and can then cover by trumping",
}


def link_text(events: Happenings, happening: Happening) -> str:
    """Return a clause that links the choice of card to an event, or "" if none is needed."""
    if events.goal.seat is None:
        return _to_tricks(events, happening)
    return _to_a_nil(events, happening, events.goal.seat)


def _to_tricks(events: Happenings, happening: Happening) -> str:
    (way, subject), suit_of = happening, events.deck.suit
    move, other = show(events.better), show(events.worse)
    played, spared = (SUIT_NAMES[suit_of[card]] for card in (events.better, events.worse))
    is_in_the_played_suit = suit_of.get(subject, subject) == suit_of[events.better]
    is_ducking = events.aim in DUCKING
    match way:
        case Way.THEY_TRUMP:
            return "a spade lead draws their trumps"
        case Way.YOU_TRUMP if is_ducking:
            return f"you keep {other} to follow suit with"
        case Way.YOU_TRUMP:
            return f"you run out of {played}s sooner"
        case Way.KEPT_CARD if is_in_the_played_suit:
            return f"a round of {played}s draws out higher ones"
        case Way.KEPT_CARD if events.is_lead:
            return f"you leave {spared}s for the others to lead"
        case Way.KEPT_CARD:
            return f"you keep {other} as a guard"
        case Way.THEIR_CARD:
            return f"you keep {other} to beat {show(subject)} with"
        case Way.SUIT if is_ducking and is_in_the_played_suit and played != spared:
            return f"you have one {played} fewer to win with later"
        case Way.SUIT if is_ducking and not events.out_above(events.worse):
            return f"you do not take a trick with {other} now"
        case Way.SUIT if is_ducking:
            return f"you keep {other} to duck with"
        case Way.SUIT if played == spared and events.deck.beats(events.better, events.worse):
            return f"{move} forces out a higher {played}"
        case Way.SUIT:
            return f"you keep {other} for later"
    return ""


def _to_a_nil(events: Happenings, happening: Happening, seat: Seat) -> str:
    (way, subject), view, is_ours = happening, events.view, events.aim != Aim.THEIR_NIL
    move, other, nil = show(events.better), show(events.worse), holder(view, seat)
    match way:
        case Way.BUST_NOW if events.is_lead and seat != view.seat:
            return f"{move} is {'easier' if is_ours else 'harder'} for {nil} to play under"
        case Way.KEEPS_LEAD:
            return "it can win the lead, and then you choose the suit that the nil must face"
        case Way.FREE_THROW:
            suit = events.deck.suit[events.better if is_ours else events.worse]
            often = "" if suit in view.table.voids()[seat] else "often "
            result = "and can" if is_ours else f"so leading {other} would let them"
            return f"{nil} is {often}out of {SUIT_NAMES[suit]}s, {result} throw a dangerous card"
        case Way.BUST_IN_SUIT if link := events.link_to_a_later_bust(subject):
            terms = {"suit": SUIT_NAMES[subject], "use": _USES[events.aim]}
            return _LINKS[link].format(move=move, other=other, nil=nil, **terms)
    return ""


def known_fact_text(events: Happenings, mechanism: Mechanism) -> str:
    """Return a clause such as "West is out of hearts" that supports the advice, or else ""."""
    (way, subject), view, suit_of = mechanism.happening, events.view, events.deck.suit
    partner, led = view.partner, view.table.led
    is_trumped = bool(mechanism.ending and mechanism.ending.fate == Fate.TRUMPED)
    if way in (Way.THIS_TRICK, Way.PLAYED_CARD) and events.aim in DUCKING:
        return _why_it_may_lose(events)
    if partner is not None and way == Way.PARTNER_WINS and not is_trumped:
        bid = view.table.bids[partner] or 0
        return f"partner bid {bid}, so should have high cards" if bid >= STRONG_BID else ""
    if partner is not None and way in (Way.PARTNER_TRUMPS, Way.PARTNER_WINS):
        return _shortness(view, (partner,), led or suit_of[events.better])
    if way == Way.THEY_TRUMP or is_trumped:
        suit = suit_of.get(subject, subject) or led or suit_of[events.worse]
        return _shortness(view, view.opponents, suit)
    return ""


def _why_it_may_lose(events: Happenings) -> str:
    """Return a clause on who may beat the advised card, though it takes the lead, or ""."""
    view, card, table = events.view, events.better, events.view.table
    if not table.would_be_winning(card):
        return ""
    to_play = view.others[: len(view.others) - len(table.trick)]
    suit, voids = table.led or events.deck.suit[card], table.voids()
    short = tuple(s for s in to_play if s != view.partner and suit in voids[s])
    if short and (fact := _shortness(view, short, suit)):
        return fact
    higher = len(events.out_above(card)) if events.is_lead else 0
    return f"{show(card)} has {counted(higher, SUIT_NAMES[suit])} out above it" if higher else ""


def _shortness(view: View, seats: tuple[Seat, ...], suit: Suit) -> str:
    """Return a clause on why these players may be able to trump a suit, or ""."""
    deck, voids, name = view.table.rules.deck, view.table.voids(), SUIT_NAMES[suit]
    if suit == SPADES or not deck.of_suit(view.unseen, SPADES):
        return ""
    if not (left := len(deck.of_suit(view.unseen, suit))):
        return f"nobody else has a {name}"
    if out := [holder(view, s) for s in seats if suit in voids[s] and SPADES not in voids[s]]:
        return f"{listed(out)} {'is' if len(out) == 1 else 'are'} out of {name}s"
    return f"the others hold only {counted(left, name)}" if left <= FEW_OUT else ""
