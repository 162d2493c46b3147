"""A move as it is typed at the prompt, where the position helps to read it."""

import re
from contextlib import suppress

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Bid, BlindBid, Decline, Look, Pass, Play
from spades_cli.game.cards import RANKS, SUIT_NAMES, SUITS, Cards
from spades_cli.game.english import cards_listed
from spades_cli.game.legality import legal_cards
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.notation import (
    RANK_SPELLINGS,
    SUIT_SPELLINGS,
    bid_spelled,
    card_spelled,
    parse_card,
    parse_dotted,
    parse_seat,
    squeezed,
    tidy,
)

_SUIT = "|".join(sorted(SUIT_SPELLINGS, key=len, reverse=True))
_JOKER = r"\b(?:[bl]j|(?:big|little|high|low|small) ?joker)\b"


class Unreadable(SpadesError):
    """The text is no kind of move."""


def read_action(view: View, typed: str) -> Action:
    """The action that is meant. Whether it is legal is for the rules to say."""
    table, seat = view.table, view.seat
    text = tidy(typed).removeprefix("play ").removeprefix("bid ").removeprefix("the ").rstrip(".!")
    if table.passing or text.startswith("pass "):
        return Pass(seat, read_cards(text.removeprefix("pass ")))
    if card := card_spelled(text):
        return Play(seat, card)
    if table.playing and (card := _only_fit(view, squeezed(text))):
        return Play(seat, card)
    if view.face_down and text in ("no", "n", "look", "pass"):
        return Decline(seat) if table.offering else Look(seat)
    if table.offering and text in ("yes", "y", "blind"):
        raise SpadesError(f"How many tricks? Answer like `blind {table.rules.blind_bids[0]}`.")
    if bid := bid_spelled(text, seat):
        return BlindBid(seat, bid.tricks) if table.offering and isinstance(bid, Bid) else bid
    raise Unreadable(f"{typed.strip()[:40]!r} is not a {'bid' if table.bidding else 'card'}.")


def read_cards(typed: str) -> Cards:
    """Each named in full."""
    text = tidy(typed)
    cards, words = [], [w for w in re.split(r"[\s,;&+]+", text) if w not in ("", "and", "the")]
    while words:
        # A card may take up to three words, as in "ace of spades".
        length = next((n for n in (3, 2, 1) if card_spelled(" ".join(words[:n]))), 0)
        if not length:
            raise Unreadable(f"{words[0][:40]!r} is not a card. Name each in full, like `AS KH`.")
        cards.append(parse_card(" ".join(words[:length])))
        del words[:length]
    return tuple(cards)


def read_hand(typed: str) -> Cards:
    """Card by card, or suit by suit: AK73.K4.Q952.J86, ♠AK73 ♥K4, AK73s K4h or S: A K 7 3."""
    with suppress(Unreadable):
        return read_cards(typed)
    text = re.sub("[–—]|void|none", "-", tidy(typed)).replace("10", "t")
    jokers = tuple(map(parse_card, re.findall(_JOKER, text)))
    text = re.sub(_JOKER, "", text)
    by_place = (
        re.split("[./|]", text) if re.search("[./|]", text) else re.findall(r"[^\s,;]+", text)
    )
    if len(by_place) >= len(SUITS) and not re.search(_SUIT, "".join(by_place[:4])):
        return parse_dotted(".".join(by_place).upper().replace(" ", "")) + jokers
    text = re.sub(r"\b(of|and|the)\b", "", text)
    text = re.sub("[a-z]{3,}", lambda word: RANK_SPELLINGS.get(word[0].rstrip("s"), word[0]), text)
    ranks = [re.sub(r"\W", "", each).upper() for each in re.split(_SUIT, text)]
    suits = [SUIT_SPELLINGS[each] for each in re.findall(_SUIT, text)]
    if (ranks[0] and ranks[-1]) or set("".join(ranks)) - set(RANKS):
        raise Unreadable(
            f"{typed.strip()[:60]!r} is not a hand. Write one like AK73.K4.Q952.J86, or AS KS 7S."
        )
    holdings = zip(suits, ranks[:-1] if ranks[0] else ranks[1:], strict=True)
    return tuple(rank + suit for suit, held in holdings for rank in held) + jokers


def _only_fit(view: View, word: str) -> str | None:
    """The one legal card that a bare rank or suit can mean, or else a held one, to be refused."""
    rank, suit, deck = RANK_SPELLINGS.get(word), SUIT_SPELLINGS.get(word), view.table.rules.deck
    if not (rank or suit or word == "joker"):
        return None
    held = [
        card
        for card in view.cards
        if card[0] == rank or deck.suit[card] == suit or (word == "joker" and card[1] == "J")
    ]
    legal = [card for card in held if card in legal_cards(view)]
    if len(legal) > 1:
        raise SpadesError(f"Which one: {cards_listed(legal, 'or')}?")
    if not held:
        raise SpadesError(
            f"You hold no {SUIT_NAMES[suit] if suit else word.upper()}. "
            f"Play {cards_listed(legal_cards(view), 'or')}."
        )
    return (legal or held)[0]


def read_seat(typed: str, own: Seat) -> Seat:
    familiar = {"me": own, "you": own, "i": own, "partner": own.partner}
    name = tidy(typed).removeprefix("my ").removeprefix("your ")
    return familiar[name] if name in familiar else parse_seat(typed)
