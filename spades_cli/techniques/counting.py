"""Using the cards that have gone, above all in the last tricks."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import LAST_TRICKS, Situation, lowest


def lead_partners_void(now: Situation) -> Card | None:
    """Unless partner has no spade to trump it with, or the last player is void too."""
    only_partners = now.voids[now.partner] - now.voids[now.right]
    if now.trumps and SPADES not in now.voids[now.partner]:
        return lowest([card for card in now.live(now.side) if now.suit[card] in only_partners])
    return None


def draw_the_last_trumps(now: Situation) -> Card | None:
    """The boss spades can take out all the others, and then a side boss is a sure trick."""
    if 0 < now.trumps <= now.sure + 1 and now.sure and any(map(now.is_boss, now.side)):
        return lowest([card for card in now.legal if now.is_spade(card) and now.is_boss(card)])
    return None


def keep_the_winners(now: Situation) -> Card | None:
    """Near the end: a suit that nobody else holds would only be trumped, and a boss may win."""
    if not (now.is_void and now.tricks_left <= LAST_TRICKS):
        return None
    dead = [card for card in now.side if not now.still_out(card)]
    if dead and now.trumps > now.spades:
        return lowest(dead)
    has_both = len(set(map(now.is_boss, now.side))) == 2
    return now.cheapest() if has_both else None
