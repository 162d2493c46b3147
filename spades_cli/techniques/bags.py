"""Getting rid of tricks that the side does not want."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Plan, Situation, highest, lowest


def lose_the_lead(now: Situation) -> Card | None:
    if now.plan is not Plan.DUCK and not (now.stretched and now.could_duck):
        return None
    losers = [card for card in now.legal if not now.is_boss(card)]
    return lowest(now.shortest(now.bossless(now.side)) or losers)


def shed_high_cards(now: Situation) -> Card | None:
    """On a trick whose fate is settled, whoever takes it."""
    partners = now.ahead == now.partner and (now.place == 4 or now.is_boss(now.top))
    if now.plan is Plan.DUCK:
        ours = not now.losers and (now.place == 4 or (now.sure and not now.side))
        return highest(now.legal) if partners or ours else None
    if not now.table.bags_cost:
        return None
    lost = not now.winners or (partners and now.place == 4)
    settles = not now.winners and now.ahead != now.partner and now.place > 2 and now.theirs <= 1
    if settles and now.lack <= 0 and not now.must_set:
        return highest(now.losers)
    return highest([c for c in now.losers if c in now.side]) if now.spare >= 3 and lost else None
