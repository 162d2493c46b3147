"""These techniques depend on remembering which cards have been played, mostly late in a hand."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import LAST_TRICKS, Situation, lowest


def lead_partners_void(now: Situation) -> Card | None:
    """Lead low in a suit that partner is out of, so that partner can trump it.

    This does not apply if partner has no spade, or if the last player is out of the suit too.
    """
    only_partners = now.partners_voids - now.voids[now.right]
    if now.spades_out and SPADES not in now.partners_voids:
        return lowest(
            [card for card in now.in_live_suits(now.side_cards) if now.suit[card] in only_partners]
        )
    return None


def draw_the_last_trumps(now: Situation) -> Card | None:
    """Lead a winning spade to pull the others' last spades, so they cannot trump a later winner.

    It applies when the player holds the top unplayed card of another suit, and has enough
    unbeatable spades to draw all the other spades, or all but one.
    """
    if (
        0 < now.spades_out <= now.sure_tricks + 1
        and now.sure_tricks
        and any(map(now.is_boss, now.side_cards))
    ):
        return lowest([card for card in now.legal if now.is_spade(card) and now.is_boss(card)])
    return None


def keep_the_winners(now: Situation) -> Card | None:
    """In the last tricks, discard a card that cannot win, and keep the top cards that may.

    When the others have more spades than the player, a suit that nobody else holds is discarded
    first, since it would only be trumped.
    """
    if not (now.is_void and now.tricks_left <= LAST_TRICKS):
        return None
    dead = [card for card in now.side_cards if not now.count_out(card)]
    if dead and now.spades_out > now.spades_held:
        return lowest(dead)
    bosses = sum(map(now.is_boss, now.side_cards))
    return now.cheapest() if 0 < bosses < len(now.side_cards) else None
