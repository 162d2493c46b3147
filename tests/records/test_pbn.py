import pytest

from spades_cli.errors import SpadesError
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat
from spades_cli.records.pbn import read_pbn
from spades_cli.records.presets import load_rules

DEAL = "N:J.KJ732.K8764.A2 KT42.AT5.932.975 A763.Q84..KQT864 Q985.96.AQJT5.J3"
PBN = f"""% PBN 2.1
[Event "Club \\"night\\""]
[Board "1"]
[Dealer "E"]
[Deal "{DEAL}"]
{{ a comment

[Deal "not a deal"] }}
[Auction "E"] ; bridge bids
1C =1= Pass
[Note "1: short"]
[Note "2: again"]

[Event "#"]
[Board "?"]
[Dealer "S"]
[Deal "{DEAL}"]
"""
# North wins the first trick and leads the second, but the columns stay E, S, W, N.
PTN = f"""% PTN
[GameCode "Spades"]
[Dealer "N"]
[Deal "{DEAL}"]
[Auction "E"]
2 4 Nil 3
[Play "E"]
C5 C4 C3 CA
D2 S3 D5 D4
- CK - -
"""
JOKERS = "N:J.KJ73.K8764.A.HL KT42.AT5.932.975 A763.Q84..KQT864 Q985.96.AQJT5.J3"


def read(text, rules=STANDARD, encoding="utf-8"):
    return read_pbn(text.encode(encoding), rules)


def test_bridge_deals_are_just_their_cards():
    first, second = read(PBN)
    assert (first.title, second.title) == ('Club "night", board 1', 'Club "night"')
    assert (first.end.table.dealer, second.end.table.dealer) == (Seat.E, Seat.S)
    assert (first.end.table.moves_made, first.end.hands[Seat.N][0]) == (0, "JS")


def test_a_trickster_hand_has_its_play_in_columns_by_seat():
    (record,) = read(PTN)
    table = record.end.table
    assert table.bids == (3, 2, 4, 0)
    assert " ".join(play.card for play in table.plays) == "5C 4C 3C AC 4D 2D 3S 5D KC"


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        str.lower,
        lambda text: text.replace('"E"', '"East"').replace(" ", "  "),
        lambda text: text.replace("C5 C4 C3 CA", "♣5, ♣4, ♣3, ♣A"),
        lambda text: text.replace("\n", "\n\n"),
    ],
)
def test_as_people_save_it(change):
    assert read(change(PTN)) == read(PTN)


def test_a_latin_1_name_does_not_spoil_the_cards():
    assert read('[West "José"]\n' + PTN, encoding="latin-1") == read(PTN)


def test_jokers_need_their_rules_and_jh_is_the_big_one():
    text = PTN.replace(DEAL, JOKERS).split("[Play")[0] + '[Play "E"]\nC5 C4 C3 CA\n- - - H3'
    with pytest.raises(SpadesError, match="--rules jokers"):
        read(text.replace("Nil", "2"))
    more = text.replace("Nil", "2").replace("- - - H3", "HA H4 H6 H3\nC7 C6 CJ JH")
    assert read(more, load_rules("jokers"))[0].end.table.plays[-1] == (Seat.N, "BJ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PTN.replace("Nil", "Blind"), "'Blind' in the auction"),
        (PTN.replace("D2 S3", "H5 S3"), r"deal 1: trick 2: East plays 5♥.*\[follow-suit\]"),
        ('[Deal "N:J.KJ732.K8764.A2 - - -"]', "incomplete"),
        ('[Deal "N:A.K.Q.J9 K.Q.J.AT Q.J.A.KQ J.A.KT9."]', "not a 52-card"),
        (PBN + '\n[Deal "N:AK', "line 19"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(SpadesError, match=message):
        read(text)
