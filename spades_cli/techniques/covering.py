"""These techniques protect partner's nil."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Situation, all_greatest, highest, lowest


def lead_to_cover(now: Situation) -> Card | None:
    """When partner has bid nil, lead a card that lets partner avoid winning the trick.

    The first choice is an unbeatable card of its suit that makes the side's contract certain. Then
    come a high spade from a strong holding, a suit that partner is out of, and the card that
    partner is least likely to have to beat.
    """
    if not now.covering or (partner := now.partner) is None:
        return None
    if now.clincher and now.is_boss(now.clincher):
        return now.clincher
    spades = [card for card in now.legal if now.is_spade(card)]
    in_void = [card for card in now.side_cards if now.suit[card] in now.partners_voids]
    if spades and now.spades_held * 2 >= now.spades_out and (now.sure_tricks >= 2 or not in_void):
        return highest(spades)
    tops = all_greatest(
        now.side_cards or now.legal, lambda card: -now.nil_cards_above(partner, card)
    )
    tops = [c for c in tops if now.nil_cards_above(partner, now.held[now.suit[c]][0])] or tops
    return highest(in_void) or highest(all_greatest(tops, now.length))


def play_over_partner(now: Situation) -> Card | None:
    """Protect partner's nil by beating partner's card when it is winning the trick.

    If partner has yet to play, play high so that partner can play lower.
    """
    if not now.covering or now.partner is None:
        return None
    if now.partner_is_winning:
        return lowest(now.winners)
    if now.place == 2 and now.nil_cards_above(now.partner, now.winning_card):
        return lowest(now.winners) if now.is_void else highest(now.winners)
    return None


def save_your_cover(now: Situation) -> Card | None:
    """Play low when partner's nil is safe on this trick, saving high cards to protect it later.

    This does not apply when the side needs the trick.
    """
    wanted = now.winners and (now.is_setting or now.is_pressed)
    return lowest(now.legal) if now.covering and not (wanted or play_over_partner(now)) else None
