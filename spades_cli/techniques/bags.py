"""These techniques avoid tricks that the side does not want."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Plan, Situation, highest, lowest


def lose_the_lead(now: Situation) -> Card | None:
    """Lead a card that should lose, when the side wants no more tricks.

    It is a low card, if possible from a short suit whose top unplayed card is in another hand.
    """
    if now.plan is not Plan.DUCK:
        return None
    losers = [card for card in now.legal if not now.is_boss(card)]
    return lowest(now.in_shortest_suits(now.in_bossless_suits(now.side_cards)) or losers)


def shed_high_cards(now: Situation) -> Card | None:
    """Get rid of a high card on a trick that is already decided, so that it wins no bag later."""
    partner_wins = now.partner_is_winning and (now.is_last or now.is_boss(now.winning_card))
    if now.plan is Plan.DUCK:
        must_win = not now.losers and (now.is_last or (now.sure_tricks and not now.side_cards))
        return highest(now.legal) if partner_wins or must_win else None
    if not now.table.bags_cost:
        return None
    they_win = not now.winners and not now.partner_is_winning and now.place > 2
    if they_win and now.their_need <= 1 and now.tricks_to_find <= 0 and not now.must_set:
        return highest(now.losers)
    decided = not now.winners or (partner_wins and now.is_last)
    if decided and now.spare >= 3:
        return highest([card for card in now.losers if card in now.side_cards])
    return None
