"""Ways to set up positions that many tests share."""

import io
import json
import random
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import NamedTuple
from unittest import mock

import pytest

from spades_cli.app.play.session import Session, new_match
from spades_cli.cli.app import main
from spades_cli.game.actions import Play
from spades_cli.game.dealing import Deal, shuffled
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import IllegalMove, Match, step
from spades_cli.game.pad import PadHand
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Level, Seating
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Phase, Table
from spades_cli.players.levels import easy
from spades_cli.records.notation import card_spelled, parse_bid, parse_cards
from spades_cli.records.record import Record
from spades_cli.store.settings import DEFAULTS

PRESETS = ("standard", "casual", "classic", "quick", "jokers", "mirror", "whiz", "suicide")
PRESETS += ("exchange", "kitchen")
ALONE = ("solo", "three")
SOUTH = Seat.S
EASY_SEATS = Seating.alone(Level.EASY, Level.EASY)


def act(move, seat=SOUTH):
    """The action that JSON spells so."""
    return Play(seat, move) if card_spelled(str(move)) else parse_bid(move, seat)


def random_hand(rules, seed, moves=56, standing=None, levels=PEOPLE):
    """A match after this many random legal bids and cards."""
    rng = random.Random(seed)
    match = step(Match.new(rules, standing, levels), shuffled(rules, seed, 1)).after
    last_card = len(rules.deck.cards) - (moves < 56)  # a hand with no bids has fewer moves
    while len(match.table.plays) < last_card and (match.table.moves_made < moves or moves >= 56):
        legal = legal_actions(match.mover)
        match = step(match, rng.choice(legal[:5] if match.table.bidding else legal)).after
    return match


def ending(hand, trick="", *, out="", bids, taken, rules=STANDARD, standing=Standing(), seed=0):
    """A match in which South, holding `hand`, is to play to `trick`.

    The earlier tricks and the other hands are made up, so that each seat has `taken` its number
    and the cards named `out` are yet to be played.
    """
    on_table, rng = parse_cards(trick), random.Random(seed)
    leader = PARTNERSHIP.clockwise(SOUTH, -len(on_table))
    for _ in range(3000):
        held = {seat: [] for seat in SEATS} | {SOUTH: list(parse_cards(hand))}
        for seat, card in zip(PARTNERSHIP.clockwise_from(leader), on_table, strict=False):
            held[seat].append(card)
        pool = [card for card in rules.deck.cards if all(card not in h for h in held.values())]
        pool = [card for card in pool if card not in parse_cards(out)]
        winners = [seat for seat in SEATS for _ in range(taken[seat] - (seat == leader))]
        rng.shuffle(winners)
        table = Table.dealt(rules, standing, rng.choice(SEATS))
        table = table._replace(bids=bids, phase=Phase.PLAYING)
        for winner in [*winners, leader]:
            table = table and _made_up_trick(table, winner, pool, rng)
        if not table:
            continue
        pool += parse_cards(out)
        rng.shuffle(pool)
        for seat, card in table.plays:
            held[seat].append(card)
        dealt = [held[seat] + [pool.pop() for _ in range(13 - len(held[seat]))] for seat in SEATS]
        record = Record(rules, standing)
        with suppress(IllegalMove):
            record.add([Deal(table.dealer, dealt)])
            record.add_bids(
                [
                    bids[seat]
                    for seat in PARTNERSHIP.clockwise_from(PARTNERSHIP.left_of(table.dealer))
                ]
            )
            record.add([*table.plays, *map(Play, PARTNERSHIP.clockwise_from(leader), on_table)])
            return record.end
    raise AssertionError("no play leads to this position")


def _made_up_trick(table, winner, pool, rng):
    """Everyone follows while the pool lasts, but for the first trump, which breaks spades."""
    deck = table.rules.deck
    for _ in range(20):
        led = rng.choice([card for card in pool if table.broken or deck.suit[card] != "S"] or pool)
        suit = list(deck.of_suit(pool, deck.suit[led]))
        cards = rng.sample(suit, min(4, len(suit)))
        spades = [card for card in deck.of_suit(pool, "S") if card not in cards]
        if len(cards) < 3 or (len(cards) == 3 and not spades):
            continue
        if len(cards) == 3 or (spades and not table.broken and rng.random() < 0.3):
            cards[3:] = [rng.choice(spades)]
            cards.insert(rng.randint(1, 3), cards.pop())
        after = reduce(Table.after_card, cards, table)
        if after.turn == winner:
            pool[:] = [card for card in pool if card not in cards]
            return after
    return None


EASY = DEFAULTS | {"level": "easy", "partner": "easy", "pace": "instant"}
EASY_FLAGS = ("--level", "easy", "--partner", "easy")
COMMAND = (sys.executable, "-m", "spades_cli")


def begin(log, seed=1, rules=STANDARD, standing=None, seating=None):
    """A session with easy players, at a person's first turn."""
    seating = seating or Seating.alone(Level.EASY, Level.EASY, form=rules.form)
    start = new_match(rules, seating)
    start = replace(start, seed=seed, standing=standing or start.standing)
    return wait_for_turn(Session.begin(log, [start]))


def wait_for_turn(session):
    while not session.match.over and session.awaited is None:
        session.commit(session.next_command())
    return session


def play_on(session, moves=1000):
    """Make this many people's moves as the easy player would, or finish the match."""
    while moves and not wait_for_turn(session).match.over:
        moves -= session.commit(easy(session.match.mover)).move is not None
    return wait_for_turn(session)


def written_down(end):
    """What someone with a score pad would write of a finished hand."""
    table = end.table
    return PadHand(() if table.bids_itself else table.bids, table.blind, table.taken)


def eventually(holds):
    """Wait for another thread or process to make it true."""
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def flat(self):
        """The output, however it was wrapped."""
        return " ".join(self.out.split())


def spades(*arguments, typed=""):
    """Run the real entry point in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    streams = {"stdin": io.StringIO(typed), "stdout": out, "stderr": err}
    patched = mock.patch.multiple(sys, argv=["spades", *map(str, arguments)], **streams)
    with patched, pytest.raises(SystemExit) as leaving:
        main()
    return Ran(leaving.value.code, *(each.buffer.getvalue().decode() for each in (out, err)))


def spades_process(*arguments, typed="", **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )
    return Ran(done.returncode, done.stdout, done.stderr)


def refused(ran, *words):
    """One plain message that has these words in it."""
    assert ran.code == 1, ran
    assert len(ran.err.strip().splitlines()) == 1, ran.err
    for word in words:
        assert word in ran.err


def reshuffled(match, seat, seed):
    """The same match, but with the cards that `seat` cannot see dealt afresh."""
    others = [each for each in SEATS if each != seat]
    pool = [card for each in others for card in match.hands[each]]
    random.Random(seed).shuffle(pool)
    hands = list(match.hands)
    for each in others:
        hands[each] = match.rules.deck.sorted(pool.pop() for _ in hands[each])
    return match._replace(hands=tuple(hands))
