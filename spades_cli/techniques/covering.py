"""Protecting partner's nil."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Situation, highest, lowest, most


def lead_to_cover(now: Situation) -> Card | None:
    """Strong spades; else partner's void, or the card nearest the top of its suit."""
    if not now.covering:
        return None
    if now.clincher and now.is_boss(now.clincher):
        return now.clincher
    spades = [card for card in now.legal if now.is_spade(card)]
    in_void = [card for card in now.side if now.suit[card] in now.voids[now.partner]]
    if spades and now.spades * 2 >= now.trumps and (now.sure >= 2 or not in_void):
        return highest(spades)
    tops = most(now.side or now.legal, lambda card: -now.nil_may_beat(now.partner, card))
    tops = [c for c in tops if now.nil_may_beat(now.partner, now.held[now.suit[c]][0])] or tops
    return highest(in_void) or highest(most(tops, now.length))


def play_over_partner(now: Situation) -> Card | None:
    """Beat partner's card or, playing first, leave room under yours."""
    if now.covering and now.ahead == now.partner:
        return lowest(now.winners)
    if now.covering and now.place == 2 and now.nil_may_beat(now.partner, now.top):
        return lowest(now.winners) if now.is_void else highest(now.winners)
    return None


def save_your_cover(now: Situation) -> Card | None:
    """With nothing to cover, unless the trick is needed."""
    wanted = now.winners and (now.is_setting or now.is_pressed)
    return lowest(now.legal) if now.covering and not (wanted or play_over_partner(now)) else None
