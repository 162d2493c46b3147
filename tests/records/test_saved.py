"""These tests read saved hands as people really save and type them."""

import random

import pytest

from spades_cli.errors import SpadesError
from spades_cli.records.files import SIZE_LIMIT
from spades_cli.records.hand_files import read_file
from tests.records.test_pbn import PBN, PTN
from tests.support import refused, spades

DEAL = "N:J.KJ732.K8764.A2 KT42.AT5.932.975 A763.Q84..KQT864 Q985.96.AQJT5.J3"
CLEAN = f"""format = 1
title = "A try"
score = {{ NS = 337, EW = 120 }}
[rules]
floor = false
[[hands]]
dealer = "W"
deal = "{DEAL}"
bids = [2, 3, "nil", 4]
tricks = ["AC 9C TC JC", "6D 9D 6S JD"]
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "hand").write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(read_file(tmp_path / "hand").deals.values())

    return read


def test_a_clean_file(read):
    (record,) = read(CLEAN)
    assert (record.title, record.standing.score, record.rules.floor) == ("A try", (337, 120), False)
    assert (record.end.table.bids, record.end.table.taken) == ((2, 3, 0, 4), (1, 0, 1, 0))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("format", "\ufeffformat"),
        ("\n", "\r\n"),
        (DEAL, DEAL.lower()),
        (DEAL, DEAL.replace("T", "10")),
        (DEAL, DEAL.replace("N:", " North: ").replace(" ", "   ")),
        (DEAL, DEAL.replace(" ", ", ")),
        (DEAL, DEAL.replace(".", " . ")),
        (DEAL, DEAL.replace("KJ732", "K,J,7,3,2")),
        (DEAL, DEAL.replace("Q84..", "Q84.-.")),
        (
            DEAL,
            "N:♠J ♥KJ732 ♦K8764 ♣A2 ♠KT42 ♥AT5 ♦932 ♣975 ♠A763 ♥Q84 ♣KQT864 ♠Q985 ♥96 ♦AQJT5 ♣J3",
        ),
        (DEAL, "W:Q985.96.AQJT5.J3 J.KJ732.K8764.A2 KT42.AT5.932.975 A763.Q84..KQT864"),
        ('"W"', '"west"'),
        ('"nil"', "0"),
        ('"nil"', '" NIL "'),
        ("AC 9C TC JC", "a♣, 9♣️,  10c,jc"),
        ('"AC 9C TC JC"', '["AC", "9C", "TC", "JC"]'),
        ("NS =", "ns ="),
        ("floor = false", 'preset = "Casual"\nBags-Carry-Over = true'),
    ],
)
def test_the_same_result_as_the_clean_file(read, clean, typed):
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("N:J.", "N:Q.", "hand 1: Q♠ is dealt twice, to North and West"),
        ("N:J.", "N:.", "hand 1: North has 12 cards"),
        ("AC 9C", "AC 9D", r"hand 1: trick 1: East plays 9♦: Clubs were led"),
        ("TC JC", "TC", "trick 2: The trick before this one has fewer"),
        ("AC 9C", "AX 9C", "trick 1: 'AX' is not a card"),
        ("[2,", "[14,", r"North bids 14: .* from 0 to 13"),
        ("[2,", '["blind nil",', r"North bids blind nil: .* trails by 100"),
        ("dealer", "deeler", "hand 1: Unknown key 'deeler'. Did you mean dealer"),
        ("floor = false", "floor = 3", "rules: The rule option floor"),
        ("format = 1", "format = 2\nnovelty = 1", "newer release"),
        ("score =", "bags =", "bags: NS and EW must be whole numbers from 0 to 9"),
        ("bids = [", "bids = ", "not valid TOML"),
        ("format = 1", "format =\xa01", r"The line is 'format =\\xa01'"),
    ],
)
def test_a_fault_is_named(read, clean, typed, message):
    with pytest.raises(SpadesError, match=message):
        read(CLEAN.replace(clean, typed))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize(("sample", "title"), [(CLEAN, "A try"), (PBN, r"Club \"night\"")])
def test_every_format_in_every_usual_encoding(read, sample, title, encoding):
    records = read(sample.replace(title, "Soirée d'août").encode(encoding))
    assert records[-1].title == "Soirée d'août"


@pytest.mark.parametrize(
    "deep",
    [
        "[" * 5000 + "]" * 5000,
        "{" + "a." * 5000 + "a = 1}",
        ("{" + "a." * 90 + "a = ") * 90 + "1" + "}" * 90,
    ],
    ids=["lists", "keys", "both"],
)
def test_deep_nesting_is_refused(read, deep):
    with pytest.raises(SpadesError, match="nested"):
        read(CLEAN.replace("false", deep))


def test_an_oversize_file_is_refused(read):
    with pytest.raises(SpadesError, match="size limit"):
        read(b" " * (SIZE_LIMIT + 1))


@pytest.mark.parametrize("sample", [CLEAN, PBN, PTN], ids=["saved", "pbn", "ptn"])
def test_fuzzed_files_end_in_a_result_or_a_refusal(read, sample):
    rng, endings = random.Random(0), set()
    scraps = [*'"[]{}=,.:#-\n\\', "", "10", "true", "[]", "{a=1}", "1.5", "-3", "♠", "\0", "nil"]
    for _ in range(600):
        text = sample
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text))
            text = text[:start] + rng.choice(scraps) + text[start + rng.choice([0, 1, 3, 9]) :]
        try:
            endings.add(bool(read(text)))
        except SpadesError:
            endings.add("refused")
    assert endings == {True, "refused"}


def test_an_illegal_move_in_a_file_leads_to_its_rule(tmp_path):
    (path := tmp_path / "hand.toml").write_text(CLEAN.replace("AC 9C", "AC 9D"))
    refused(spades("replay", path), "See the rule: `spades explain follow-suit`")
