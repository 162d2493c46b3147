"""`spades analyse`."""

import pytest

from spades_cli.game.cards import PACK
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import PEOPLE, Level
from spades_cli.game.seats import Seat
from spades_cli.records.notation import spelled
from spades_cli.records.typed_hand import read_hand
from tests.records.test_partial_hand import played
from tests.support import SOUTH, begin, refused, spades

HAND = "AK73.K4.Q952.J86"
CARDS = ("AS", "KS", "7S", "3S", "KH", "4H", "QD", "9D", "5D", "2D", "JC", "8C", "6C")


@pytest.mark.parametrize(
    "typed",
    [
        HAND,
        " ".join(CARDS),
        ",".join(CARDS).lower(),
        "".join(CARDS),
        "AK73 K4 Q952 J86",
        *(f"{seat}{HAND}" for seat in ("S:", "s: ", "South: ", "N:", "W:")),
        "S: AK73 K4 Q952 J86",
        "S: A K 7 3, K 4, Q 9 5 2, J 8 6",
        "South: ♠AK73 ♥K4 ♦Q952 ♣J86",
        "S: ♠AK73 ♥K4 ♦Q952 ♣J86",
        f"S:{HAND} - - -",
        f"W:- - - {HAND}",
        f"N:QJT9.AQJ.AKJ.AKQ 8654.T98.T87.T97 {HAND} 2.76532.643.5432",
        "A K 7 3, K 4, Q 9 5 2, J 8 6",
        "A K 7 3 - K 4 - Q 9 5 2 - J 8 6",
        "A K 7 3  -  K 4  -  Q 9 5 2  -  J 8 6",
        *(gap.join(("A K 7 3", "K 4", "Q 9 5 2", "J 8 6")) for gap in ("  ", "\t", "\r\n")),
        "S:A K 7 3  K 4  Q 9 5 2  J 8 6",
        "AK73  K4 Q952 J86",
        "♠  A  K  7  3\n♥  K  4\n♦  Q  9  5  2\n♣  J  8  6\n",
        "AK73 K4 Q952 J86.",
        f"South {HAND}",
        f'"{HAND}"',
        f"[{', '.join(CARDS)}]",
        "AK73–K4–Q952–J86",
        "A-K-7-3 K-4 Q-9-5-2 J-8-6",
        "A,K,7,3; K,4; Q,9,5,2; J,8,6",
        "AK73, K4, Q952, J86,",
        "A K 7 3 ♠ K 4 ♥ Q 9 5 2 ♦ J 8 6 ♣",
        "A K 7 3♠, K 4♥, Q 9 5 2♦, J 8 6♣",
        "♠AK73.♥K4.♦Q952.♣J86",
        "♠ 3 7 K A ♥ 4 K ♦ 2 9 5 Q ♣ 6 8 J",
        "A K 7 3 / K 4 / Q 9 5 2 / J 8 6",
        "♠AK73 ♥K4 ♦Q952 ♣J86",
        "♣️ J 8 6 ♦️ Q 9 5 2 ♥️ K 4 ♠️ A K 7 3",
        "S: AK73, H: K4, D: Q952, C: J86",
        "AK73s K4h Q952d J86c",
        "spades A K 7 3 hearts K 4 diamonds Q 9 5 2 clubs J 8 6",
        "ace, king, 7 and 3 of spades; king and 4 of hearts; Q952 of diamonds; J86 of clubs",
    ],
)
def test_a_hand_as_people_type_it(typed):
    assert STANDARD.deck.sorted(read_hand(typed)) == CARDS


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("A10..2.", "AS TS 2D"),
        ("A10 - 2 void", "AS TS 2D"),
        ("♠A10 ♥- ♦2", "AS TS 2D"),
        ("A10--2-", "AS TS 2D"),
        ("A10 - void - 2 - none", "AS TS 2D"),
        ("A10 of spades, no hearts, 2 of diamonds", "AS TS 2D"),
        ("spades A10, no hearts, diamonds 2", "AS TS 2D"),
        ("S: A K 7 3", "AS KS 7S 3S"),
        ("S: AK Q J 9", "AS KS QS JS 9S"),
        ("S: AKQJ1098765432", " ".join(PACK[:13])),
        ("A.K.Q.J.HL", "AS KH QD JC BJ LJ"),
        ("big joker ♠AK LJ", "AS KS BJ LJ"),
        ("E:- AKQJT98765432.AKQJ.. -", " ".join(PACK[:17])),
    ],
)
def test_tens_voids_and_jokers(typed, cards):
    assert read_hand(typed) == tuple(cards.split())


def test_small_cards_may_be_xs_and_it_says_what_it_took_them_for():
    ran = spades("analyse", "AKxx.Kx.Qxxx.Jxx", "--json")
    assert ran.json == spades("analyse", "AK32.K2.Q432.J32", "--json").json
    assert ran.err == "The x's are taken for 3♠, 2♠, 2♥, 4♦, 3♦, 2♦, 3♣ and 2♣.\n"
    assert "taken for 4♠, 3♠, 3♥, " in spades("analyse", "AKxx Kx Qxxx Jxx", "--rules=jokers").out
    assert "taken for 4♠ and 2♠." in spades("analyse", typed="3S\n♠AKxx").out


def test_an_x_is_no_card_that_another_player_has_shown():
    moves = "--dealer", "W", "--bids", "3 2 4 3", "--plays", "2C 4C"
    assert "taken for 5♣ and 3♣." in spades("analyse", "AK73.K4.Q952.Jxx", *moves).out


def test_advice_on_a_bid_and_on_a_card():
    advice = spades("analyse", HAND, "--json").json
    assert advice["best"] in (3, 4) and advice["choices"][0]["move"] == advice["best"]
    assert set(advice) == {"best", "technique", "reason", "choices"}
    moves = "--bids", "3 2 4 3", "--plays", "AC 9C"
    assert spades("analyse", *CARDS, *moves, "--json").json["best"] in ("6C", "8C")
    assert "West dealt" in spades("analyse", HAND, *moves).out


def test_the_score_and_the_players_are_taken_into_account():
    def first(*options):
        return spades("analyse", HAND, "--bids", "3 nil", "--json", *options).json["choices"][0]

    assert "Win match" not in first()["odds"]
    late = "--score", "440:452", "--bags", "3:8"
    assert first(*late)["odds"]["Win match"] < first(*late, "--level", "easy")["odds"]["Win match"]


@pytest.mark.parametrize(
    ("options", "best"),
    [
        # A nil passes a top spade, and its partner gives back a low side card.
        (["--rules", "exchange", "--bids", "3 4 nil 3", "--dealer", "W"], {"AS", "KS"}),
        (
            ["--rules", "exchange", "--bids", "nil 4 4 3", "--dealer", "W", "--received", "AH"],
            {"2D", "4H", "5D", "6C"},
        ),
        # Four by the count. In 4,000 layouts, 5 scores 2.5 less than 4, and 3 scores 10 less.
        (["--set", "blind_bid=6", "--score", "200:50", "--bids", "blind 7"], {4, 5}),
        # Second to play, on the two.
        (
            ["--set=first_trick=club-lead", "--bids", "3 3 3 3", "--dealer=N", "--plays=2C"],
            {"6C", "8C"},
        ),
    ],
)
def test_home_rules(options, best):
    assert spades("analyse", HAND, *options, "--json").json["best"] in best


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([HAND[:-1]], "12 cards"),
        (["AK73.K4.Q952.J88"], "8♣ is given twice"),
        (["my best cards"], "is not a hand"),
        (["A K 7 3"], "is not a hand"),
        (["S:AK73.T4.Q952.J8"], "12 cards"),
        (["H:AK73.T4.Q952.J86"], "looks like more than the hearts"),
        (["♠AK73 T4 ♦Q952 ♣J86"], "looks like more than the spades"),
        (["♠A K 7 3, 10 4, Q 9 5 2, J 8 6"], "looks like more than the spades"),
        (["S:AK73T4Q952J86"], "looks like more than the spades"),
        (["S: A,K,7,3,T,4,Q,9,5,2,J,8,6"], "looks like more than the spades"),
        (["Axxxxxxxxx.A.A.A"], "more x's than small spades"),
        (["AK73.K4.Q952.Jxx", "--dealer=E", "--bids", "3 3 3 3", "--plays", "5C"], "Name any that"),
        ([HAND, "--bids", "3 2 4 3", "--plays", "AC 9C 6C"], "Say who dealt"),
        ([HAND, "--bids", "3", "--dealer", "W"], "It is East's turn"),
        ([HAND, "--bids", "3 lots"], "'lots' is not a bid"),
        ([HAND, "--bids", "3 14"], "from 0 to 13"),
        ([HAND, "--dealer", "W", "--plays", "AC"], "Everyone bids before"),
        ([HAND, "--dealer", "W", "--bids", "3 2 4 3", "--plays", "AC AC"], "played already"),
        ([HAND, "--score", "510:20"], "the match is over"),
        ([HAND, "--bags", "10:0"], "from 0 to 9"),
    ],
)
def test_a_fault_is_named(arguments, words):
    refused(spades("analyse", *arguments), words)


def test_a_whole_hand_is_entered_hinted_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record = played(STANDARD, 5)
    cards, moves = record.steps[0].after.hands[SOUTH], [s.move for s in record.steps if s.move]
    moves = [str(spelled(move)) for move in moves]
    typed = [" ".join(cards[:5]), cards[0], " ".join(cards[5:]), record.table.dealer.label]
    typed += [*moves[:50], "hint", "undo", *moves[49:], "hint", "save Friday", "save friday"]
    out = spades("analyse", "--score=-20:130", "--bags", "3:1", typed="\n".join(typed)).out
    assert "8 more cards" in out and "is given twice" in out and "Score for hand 1" in out
    assert out.count("Your last move") + out.count("\nHint\n") == 2
    assert sorted(path.name for path in tmp_path.glob("*.toml")) == ["friday-2.toml", "friday.toml"]
    (saved,) = spades("replay", "friday.toml", "--json").json["hands"]
    assert [str(each["move"]) for each in saved["moves"]] == moves
    assert spades("history", "--json").json["matches"] == []


def test_a_refused_entry_changes_nothing_and_leaving_loses_nothing():
    typed = [HAND, "west", "3", "2", "4", "3", "AS", "AC", "9", "KH", "6"]
    out = spades("analyse", typed="\n".join(typed)).flat
    assert "A♠ is South's, not North's" in out and "you must play" in out
    (hand,) = spades("replay", out.split()[-1].strip("`"), "--json").json["hands"]
    assert [each["move"] for each in hand["moves"]] == [3, 2, 4, 3, "AC", "9C", "6C"]


def test_undo_goes_back_to_the_first_card():
    typed = [" ".join(PACK[:6]), " ".join(PACK[6:13]), "N", *["undo"] * 4]
    out = spades("analyse", typed="\n".join(typed)).out
    assert (out.count("Who dealt?"), out.count("7 more cards")) == (2, 2)
    assert "nothing to take back" in out


def test_moves_that_were_imported_are_taken_for_peoples(log):
    assert begin(log).match.table.levels[Seat.E] == Level.EASY
    spades("import", spades("export", "nil-made", "--code").out.strip())
    imported = log.timeline(2)
    assert {node.item.before.table.levels for node in imported.steps.live} == {PEOPLE}
    assert imported.match.table.levels == imported.start.seating.levels  # who would play on
