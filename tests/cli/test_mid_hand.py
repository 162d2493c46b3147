"""`spades analyse` from the middle of a hand, with no record of the earlier tricks."""

import pytest

from spades_cli import engine
from spades_cli.coach.advice import guesses_at
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_actions
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Unrecorded
from spades_cli.records.presets import load_rules
from tests.support import PRESETS, random_hand, refused, spades

# East's ace has the trick. The king is then the top heart, and nobody has a spade to trump it.
HAND, OUT, TRICK = ".K3..A", ".AQJ9865.32.", "5H 6H AH"


def analysed(*more, hand=HAND, out=OUT, bids="4 1 4 2", taken="3 2 3 2", plays=TRICK):
    options = "--out", out, "--bids", bids, "--taken", taken, "--plays", plays
    return spades("analyse", hand, *options, *more)


@pytest.mark.parametrize(("bids", "best"), [("4 1 4 2", "3H"), ("3 1 3 2", "KH")])
def test_a_king_is_kept_if_its_trick_is_needed_and_otherwise_thrown(bids, best):
    assert analysed("--json", bids=bids).json["best"] == best


def test_the_bids_and_tricks_start_with_south_unless_a_dealer_is_named():
    assert "You 3 of 4; West 2 of 1; North 3 of 4; East 2 of 2" in analysed().flat
    assert "West 3 of 4; North 2 of 1; East 3 of 4; You 2 of 2" in analysed("--dealer", "S").flat
    assert analysed().flat.startswith("Trick 11")


@pytest.mark.parametrize("out", [".QJ98.32.", "♥AQJ9865 ♦32", "QH JH 9H 8H 3D 2D", ".QJ98.xx."])
def test_the_cards_out_as_people_write_them(out):
    assert analysed("--json", out=out).json == analysed("--json").json


@pytest.mark.parametrize("void", ["W:H", "west hearts", "w ♥", "W:HC"])
def test_a_player_who_is_out_of_a_suit_cannot_play_it(void):
    refused(analysed("--void", void), "West cannot play 5♥, being out of hearts")


def test_play_goes_on_past_the_first_trick():
    ran = analysed("--json", hand=".K32..", out=".AQJ98765.2.", plays=f"{TRICK} 2H QH")
    assert ran.json["best"] == "KH"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"taken": "3 2 3"}, "a number each"),
        ({"taken": "4 3 3 3"}, "add up to 13"),
        ({"taken": "3 2 3 1"}, "you hold 4 cards, not 3"),
        ({"out": ".QJ9.32."}, "hold 9 cards, not 8"),
        ({"out": ".KJ98.32."}, "K♥ is given twice"),
        ({"bids": "4 1 4"}, "East's bid is missing"),
        ({"plays": "5H 6H AH AC"}, "Hearts were led"),
        ({"plays": "5H 6H AH 3H"}, "It is East's turn"),
        ({"plays": "5H 5H"}, "5♥ is played twice"),
    ],
)
def test_what_does_not_add_up_is_refused_with_its_cause(change, said):
    refused(analysed(**change), said)


@pytest.mark.parametrize("void", ["hearts", "W", "W:X", "south hearts"])
def test_an_unreadable_void_is_refused(void):
    refused(analysed("--void", void), "Give --void")


def test_voids_that_no_deal_fits_are_refused():
    refused(analysed("--void", "W:D N:D E:D"), "must hold 6 cards, but only 4 of those")
    refused(analysed(plays="5H 2D AH"), "North must hold 2 cards, but only 1 of those")


def test_a_short_hand_alone_is_told_how_to_start_in_the_middle():
    refused(spades("analyse", HAND), "add --taken and --out")


def forgotten(view):
    """The same position, with the finished tricks summed up."""
    table = view.table
    cards = tuple(card for trick in table.tricks for _, card in trick)
    voids = frozenset((seat, suit) for seat in SEATS for suit in table.voids()[seat])
    short = table.skipping(
        Unrecorded(cards, table.taken, voids), PARTNERSHIP.clockwise(table.turn, -len(table.trick))
    )
    for _, card in table.trick:
        short = short.after_card(card)
    return view._replace(table=short, passed=(), received=())


@pytest.mark.hasty_coach
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("moves", [17, 31, 47])
def test_every_guess_fits_the_position_and_plays_out_the_tricks_that_are_left(preset, moves):
    real = random_hand(load_rules(preset), moves, moves).mover
    view = forgotten(real)
    assert (view.unseen, view.table.voids()) == (real.unseen, real.table.voids())
    assert legal_actions(view) == legal_actions(real)
    for guess in guesses_at(view):
        assert len(guess.tricks) == real.table.tricks_left
        suit_of, voids = real.table.rules.deck.suit, real.table.voids()
        assert not any(suit_of[card] in voids[seat] for card, seat in guess.holders.items())


def test_the_odds_are_close_to_those_with_the_whole_history():
    gaps = []
    for seed in range(36):
        real = random_hand(STANDARD, seed, 36 + seed % 12).mover
        move = engine.candidates(real)[:1]
        with_it, without = (
            engine.analyse(view, 100, move).outlook(move[0]) for view in (real, forgotten(real))
        )
        gaps.append(abs(with_it.points - without.points))
    assert sorted(gaps)[len(gaps) // 2] < 10
