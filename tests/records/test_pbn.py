"""These tests read bridge deals in PBN, and Trickster Cards' exports in PTN."""

import pytest

from spades_cli.errors import SpadesError
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat
from spades_cli.records.formats.pbn import read_games
from spades_cli.records.formats.pbn_deals import read_pbn_deals
from spades_cli.records.presets import RequestedRules, load_rules
from spades_cli.records.rule_options import rule_set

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


def read(text, *asked):
    return list(read_pbn_deals(text, RequestedRules(*asked)).deals.values())


def remarks(text, *asked):
    return " ".join(read_pbn_deals(text, RequestedRules(*asked)).remarks)


def games(*tags):
    """Return a file with one game for each piece of text, which comes before that game's deal."""
    return "\n".join(f'{each}\n[Deal "{DEAL}"]\n' for each in tags)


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
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("[Deal ", "[ Deal\n  "),
        lambda text: text.replace("[Dealer", '[Time "9:00"\n[Site "The "Crown" {inn"]\n[Dealer'),
        lambda text: text + '[ScoreTable "Names;Score"]\n"Table [2] {;" 420',
        str.lower,
        lambda text: text.replace('"E"', '"East"').replace(" ", "  "),
        lambda text: text.replace("C5 C4 C3 CA", "♣5, ♣4, ♣3, ♣A"),
        lambda text: text.replace("\n", "\n\n"),
    ],
)
def test_as_people_save_it(change):
    assert read(change(PTN)) == read(PTN)


def test_a_blank_line_ends_a_game():
    assert [each.end.table.dealer for each in read(games("", '[Dealer "E"]'))] == [Seat.N, Seat.E]


def test_a_value_after_two_hashes_stands_until_it_is_replaced():
    text = games('[Event "##Spring"]', '[Board "2"]', '[Event "Final"]', '[Board "4"]')
    assert [each.title for each in read(text)] == ["Spring", "Spring, board 2", "Final", "board 4"]


@pytest.mark.parametrize(
    ("lost", "remark"),
    [
        ('[Board "2"]\n[Deal "?"]', "Board 2 at line 4 is left out: its deal is unknown"),
        ('[Deal "N:J.KJ732.K8764.A2 - - -"]', "line 4 is left out: its deal is incomplete"),
        (f'[Dael "{DEAL}"]', "line 4 is left out: it has no [Deal]"),
        (f'Deal "{DEAL}"]', "line 4 is left out: it has no [Deal]"),
        (f'{{ open\n[Deal "{DEAL}"] {{ a remark }}', "comment at line 4 has a deal in it"),
    ],
)
def test_no_deal_is_dropped_in_silence(lost, remark):
    text = f"""{games('[Board "1"]')}\n{lost}"""
    assert (len(read(text)), remark in remarks(text)) == (1, True)


def stating(options, deal=DEAL):
    """Return a Trickster export that states these rule options, and has bids but no play."""
    hand = PTN.replace(DEAL, deal).replace("Nil", "2").split("[Play")[0]
    return f'[GameOptionsJson "{options}"]\n{hand}'


@pytest.mark.parametrize("quote", ['"', '\\"'], ids=["older", "escaped"])
def test_a_trickster_export_states_its_rules(quote):
    options = '{"gameOverScore":300,"leadSpades":2,"tenBagsPenalty":false,"noWatching":true}'
    text = stating(options.replace('"', quote))
    stated = {"target": 300, "spade_leads": "any-time", "bag_limit": 0}
    assert (read(text)[0].rules, remarks(text)) == (rule_set(stated), "")
    assert read(text, None, ["target=400"])[0].rules == rule_set(stated | {"target": 400})
    assert read(text, "standard")[0].rules == STANDARD


def test_its_removed_cards_are_those_missing_from_the_deal():
    options = '{"variation":3,"minBid":4,"tenForTwoHundred":true,"nilOrZero":1}'
    assert read(stating(options, JOKERS))[0].rules == load_rules("jokers")


def test_an_option_that_is_not_understood_is_named():
    assert "applied: bostonWins=true and variation=7" in remarks(
        stating('{"bostonWins":true,"variation":7}')
    )


def test_a_blind_nil_needs_no_score_to_allow_it():
    assert read(PTN.replace("Nil", "Blind Nil"))[0].end.table.blind == {Seat.W}


def test_jokers_need_their_rules_and_jh_is_the_big_one():
    text = PTN.replace(DEAL, JOKERS).split("[Play")[0] + '[Play "E"]\nC5 C4 C3 CA\n- - - H3'
    with pytest.raises(SpadesError, match="--rules jokers"):
        read(text.replace("Nil", "2"))
    more = text.replace("Nil", "2").replace("- - - H3", "HA H4 H6 H3\nC7 C6 CJ JH")
    assert read(more, "jokers")[0].end.table.plays[-1] == (Seat.N, "BJ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PTN.replace("Nil", "Blind"), "'Blind' in the auction"),
        (PTN.replace("D2 S3", "H5 S3"), r"deal 1: trick 2: East plays 5♥: Diamonds were led"),
        ('[Deal "N:J.KJ732.K8764.A2 - - -"]', "incomplete"),
        ('[Deal "N:A.K.Q.J9 K.Q.J.AT Q.J.A.KQ J.A.KT9."]', "not a 52-card"),
        (PBN + '\n[Deal "N:AK', "line 19"),
        (games("", "{ open"), "line 4: The comment"),
        (stating("[" * 5000), "GameOptionsJson"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(SpadesError, match=message):
        read(text)


def test_a_deal_that_lost_its_bracket_is_named_by_its_line():
    assert "line 3 is left out" in remarks(f'[Deal "{DEAL}"]\n\nDeal "{DEAL}"]\n')


def test_a_deal_behind_a_semicolon_is_reported():
    games, commented = read_games(f'[Deal "{DEAL}"]\n\n; [Deal "{DEAL}"]\n')
    assert (len(games), commented) == (1, [3])


@pytest.mark.parametrize("auction", ["", '[Auction ""]\n', '[Auction "E"]\n'])
def test_a_first_hand_that_bids_itself_has_no_auction_or_an_empty_one(auction):
    options = '[GameOptionsJson "{\\"firstHandBidsItself\\":true}"]\n[Dealer'
    later = PTN.replace("[Dealer", options)
    (first,) = read(later.replace('[Auction "E"]\n2 4 Nil 3\n', auction))
    assert (first.table.bids_itself, len(first.table.plays)) == (True, 9)
    assert read(later)[0].table.bids == read(PTN)[0].table.bids
