"""These puzzles ask what the play so far has shown about the other players' cards."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.cards import SPADES, SUIT_NAMES, SUITS, Suit, show
from spades_cli.game.english import cards_listed, listed
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.notation import RANK_SPELLINGS, card_spelled, squeezed
from spades_cli.records.typed_move import read_seat
from spades_cli.techniques.playbook import by_the_playbook

NOBODY = "Nobody"
TRICKS_SEEN = range(4, 9)
"""A card-counting question is asked once 4 to 8 tricks of the hand have been played."""
_NUMBERS = "none one two three four five six seven eight nine ten eleven twelve thirteen"


class Question(NamedTuple):
    """This is a multiple-choice question on what a player can deduce from the cards played."""

    view: View
    suit: Suit
    text: str
    choices: tuple[str, ...]
    answer: str
    because: str
    """This explanation of the right answer is shown to the user."""

    def read(self, typed: str) -> str:
        """Return the choice that the user means, or raise `SpadesError` if it is none of them."""
        word = squeezed(typed)
        numbers = _NUMBERS.split()
        meant = [NOBODY] if word in ("nobody", "none", "noone") else []
        meant.append(word)
        if word in numbers:
            meant.append(str(numbers.index(word)))
        card = RANK_SPELLINGS[word] + self.suit if word in RANK_SPELLINGS else card_spelled(typed)
        if card:
            meant.append(show(card))
        with suppress(SpadesError):
            meant.append(read_seat(typed, self.view.seat, PARTNERSHIP).label)
        if found := [each for each in meant if each in self.choices]:
            return found[0]
        raise SpadesError(f"Answer {listed(self.choices, 'or')}.")


def spades_out(view: View, _: Suit) -> Question | None:
    """Return a question on how many spades the others hold, or None if that is too easy here."""
    deck = view.table.rules.deck
    out = deck.of_suit(view.unseen, SPADES)
    held = len(deck.of_suit(view.cards, SPADES))
    played = 13 - held - len(out)
    if not out or played < 3:
        return None
    because = f"Of 13 spades, {played} have been played and you hold {held}. That leaves"
    text = "How many spades do the other three hold?"
    choices = tuple(map(str, range(14 - held)))
    return Question(view, SPADES, text, choices, str(len(out)), f"{because} {cards_listed(out)}.")


def who_is_out(view: View, suit: Suit) -> Question | None:
    """Return a question on which player has run out of the suit.

    Return None if that is too easy in this position, or has no single answer.
    """
    table = view.table
    others = view.others
    name = SUIT_NAMES[suit]
    rounds = [
        (number, trick)
        for number, trick in enumerate((*table.tricks, table.trick), 1)
        if trick and trick[0].card[1] == suit
    ]
    off_suit = [
        (number, play)
        for number, trick in rounds
        for play in trick
        if play.seat in others and play.card[1] != suit
    ]
    void = [seat for seat in others if suit in table.voids()[seat]]
    if len(rounds) < 2 or len(void) > 1 or (void and not off_suit):
        return None
    if not table.rules.deck.of_suit(view.unseen, suit):
        return None
    if off_suit:
        number, (seat, card) = off_suit[0]
        answer = seat.label
        because = f"{seat.label} played {show(card)} on a {name} in trick {number}."
    else:
        answer = NOBODY
        because = f"The other three have followed every time that {name}s were led."
    text = f"Who else has shown that they are out of {name}s?"
    choices = (*(seat.label for seat in others), NOBODY)
    return Question(view, suit, text, choices, answer, because)


def boss_card(view: View, suit: Suit) -> Question | None:
    """Return a question on the suit's highest unplayed card, or None if that is too easy here."""
    deck = view.table.rules.deck
    name = SUIT_NAMES[suit]
    whole = deck.of_suit(deck.cards, suit)
    left = deck.of_suit(deck.sorted(view.cards + view.unseen), suit)
    if len(left) < 3 or len(gone := whole[: whole.index(left[0])]) < 2:
        return None
    text = f"Which {name} is the boss, the highest not yet played?"
    boss = show(left[0])
    because = f"{cards_listed(gone)} have been played, so {boss} is the highest left."
    return Question(view, suit, text, tuple(map(show, whole[:-2])), boss, because)


class QuestionKind(NamedTuple):
    """This is one kind of card-counting question: the function that makes it, a title and a tip."""

    ask: Callable[[View, Suit], Question | None]
    title: str
    brief: str


QUESTIONS = {
    "spades-out": QuestionKind(
        spades_out,
        "Count the spades",
        "Take your own from 13 at the deal, and count down as the others fall.",
    ),
    "who-is-out": QuestionKind(
        who_is_out,
        "Note the voids",
        "Whoever fails to follow a suit is out of it for good, and may trump it.",
    ),
    "boss-card": QuestionKind(
        boss_card,
        "Know the boss",
        "Watch the honours as they fall, since each makes the next card a winner.",
    ),
}


def questions(idea: str, seed: int) -> Iterator[Question]:
    """Yield card-counting questions of one kind without end.

    Each comes at one of South's turns, part-way through a new hand that the computer plays for all
    four seats.
    """
    rng = random.Random(f"{idea} {seed}")
    while True:
        match = Match.new(STANDARD)
        seen = rng.choice(TRICKS_SEEN)
        match = step(match, match.next_deal(rng.getrandbits(53))).after
        while len(match.table.tricks) < seen or match.table.turn != Seat.S:
            match = step(match, by_the_playbook(match.mover).action).after
        if question := QUESTIONS[idea].ask(match.mover, rng.choice(SUITS)):
            yield question
