"""Puzzles that ask what the play so far has shown."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.cards import SPADES, SUIT_NAMES, SUITS, Suit, show
from spades_cli.game.english import cards_listed, listed
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat, clockwise_from
from spades_cli.game.table import View
from spades_cli.records.notation import RANK_SPELLINGS, card_spelled, squeezed
from spades_cli.records.typed_move import read_seat
from spades_cli.techniques.playbook import by_the_playbook

NOBODY = "Nobody"
TRICKS_SEEN = range(4, 9)
_NUMBERS = "none one two three four five six seven eight nine ten eleven twelve thirteen"


class Question(NamedTuple):
    view: View
    suit: Suit
    text: str
    choices: tuple[str, ...]
    answer: str
    because: str

    def read(self, typed: str) -> str:
        """The choice that is meant."""
        word, numbers = squeezed(typed), _NUMBERS.split()
        meant = [NOBODY] if word in ("nobody", "none", "noone") else []
        meant += [word, str(numbers.index(word)) if word in numbers else ""]
        if (
            card := RANK_SPELLINGS[word] + self.suit
            if word in RANK_SPELLINGS
            else card_spelled(typed)
        ):
            meant.append(show(card))
        with suppress(SpadesError):
            meant.append(read_seat(typed, self.view.seat).label)
        if found := [each for each in meant if each in self.choices]:
            return found[0]
        raise SpadesError(f"Answer {listed(self.choices, 'or')}.")


def spades_out(view: View, _: Suit) -> Question | None:
    deck = view.table.rules.deck
    out, held = deck.of_suit(view.unseen, SPADES), len(deck.of_suit(view.cards, SPADES))
    if not out or (played := 13 - held - len(out)) < 3:
        return None
    because = f"Of 13 spades, {played} have been played and you hold {held}. That leaves"
    text, choices = "How many spades do the other three hold?", tuple(map(str, range(14 - held)))
    return Question(view, SPADES, text, choices, str(len(out)), f"{because} {cards_listed(out)}.")


def who_is_out(view: View, suit: Suit) -> Question | None:
    table, others, name = view.table, clockwise_from(view.seat)[1:], SUIT_NAMES[suit]
    tricks = [
        (n, t) for n, t in enumerate((*table.tricks, table.trick), 1) if t and t[0].card[1] == suit
    ]
    signs = [(n, p) for n, trick in tricks for p in trick if p.seat in others and p.card[1] != suit]
    void = [seat for seat in others if suit in table.voids()[seat]]
    if len(tricks) < 2 or void[1:] or (void and not signs):
        return None
    if not table.rules.deck.of_suit(view.unseen, suit):
        return None
    answer, because = NOBODY, f"The other three have followed every time that {name}s were led."
    for number, (seat, card) in signs[:1]:
        answer, because = (
            seat.label,
            f"{seat.label} played {show(card)} on a {name} in trick {number}.",
        )
    choices = (*(seat.label for seat in others), NOBODY)
    return Question(
        view, suit, f"Who else has shown that they are out of {name}s?", choices, answer, because
    )


def boss_card(view: View, suit: Suit) -> Question | None:
    deck, name = view.table.rules.deck, SUIT_NAMES[suit]
    whole, left = (
        deck.of_suit(deck.cards, suit),
        deck.of_suit(deck.sorted(view.cards + view.unseen), suit),
    )
    if len(left) < 3 or len(gone := whole[: whole.index(left[0])]) < 2:
        return None
    text, boss = f"Which {name} is the boss, the highest not yet played?", show(left[0])
    because = f"{cards_listed(gone)} have been played, so {boss} is the highest left."
    return Question(view, suit, text, tuple(map(show, whole[:-2])), boss, because)


class Counting(NamedTuple):
    ask: Callable[[View, Suit], Question | None]
    title: str
    brief: str


QUESTIONS = {
    "spades-out": Counting(
        spades_out,
        "Count the spades",
        "Take your own from 13 at the deal, and count down as the others fall.",
    ),
    "who-is-out": Counting(
        who_is_out,
        "Note the voids",
        "Whoever fails to follow a suit is out of it for good, and may trump it.",
    ),
    "boss-card": Counting(
        boss_card,
        "Know the boss",
        "Watch the honours as they fall, since each makes the next card a winner.",
    ),
}


def questions(idea: str, seed: int) -> Iterator[Question]:
    """Each at a turn of South's, in a hand played by the playbook."""
    rng = random.Random(f"{idea} {seed}")
    while True:
        match, seen = Match.new(STANDARD), rng.choice(TRICKS_SEEN)
        match = step(match, match.next_deal(rng.getrandbits(53))).after
        while len(match.table.tricks) < seen or match.table.turn != Seat.S:
            match = step(match, by_the_playbook(match.mover).action).after
        if question := QUESTIONS[idea].ask(match.mover, rng.choice(SUITS)):
            yield question
