"""These functions import deals from bridge files (PBN) and Trickster Cards exports (PTN).

Each deal becomes a separate `Record`.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, Cards
from spades_cli.game.dealing import Deal
from spades_cli.game.english import listed
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.pad import Pad
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, zero_standing_with_bids
from spades_cli.records.files import at
from spades_cli.records.formats import ptn
from spades_cli.records.formats.pbn import Game, read_games
from spades_cli.records.notation import parse_deal, parse_seat, tidy
from spades_cli.records.presets import RequestedRules
from spades_cli.records.record import Record
from spades_cli.records.rule_options import rule_set

ProgressWatcher = Callable[[Sequence[Game]], Iterable[Game]]
"""This is a function that wraps the loop over a file's games, to show a progress bar."""


class FileContents(NamedTuple):
    """This is the result of reading a file of hands: its deals, and remarks for the user."""

    deals: dict[int, Record]
    """This maps each deal's position in the file, counting from 1, to its cards and moves."""
    remarks: list[str]
    """These sentences say what was left out, or was not understood."""
    pad: Pad | None = None
    """If the file is a score pad, this is that pad, and there are no deals."""


def read_pbn_deals(text: str, asked: RequestedRules, watch: ProgressWatcher = iter) -> FileContents:
    """Return the deals in the text of a bridge file (PBN) or a Trickster Cards export (PTN).

    A Spades hand keeps its rules, bids and play. Of a bridge deal, only the cards and the dealer
    are kept.
    """
    games, commented = read_games(text)
    deals = {}
    unknown: list[str] = []
    number = 0
    remarks = [f"The comment at line {line} has a deal in it, left out." for line in commented]
    usual = cache(asked.load)
    for game in watch(games):
        if "deal" in game.tags:
            number += 1
        if reason := _why_left_out(game):
            board = f"Board {game.value('board')[:20]}" if game.value("board") else "The game"
            remarks.append(f"{board} at line {game.line} is left out: {reason}.")
            continue
        with at(f"deal {number}"):
            deal = _deal(game)
            rules = _stated_rules(game, deal, asked, unknown) or usual()
            deals[number] = _record(game, deal, rules)
    if not deals:
        raise SpadesError(" ".join(["There is no whole deal in it.", *remarks[:1]]))
    if unknown:
        remarks.append(
            f"Options not understood, and so not applied: {listed(dict.fromkeys(unknown))}. "
            "Add --rules or --set if they matter."
        )
    return FileContents(deals, remarks)


def _why_left_out(game: Game) -> str:
    """Return why this game has no deal that can be played, or "" if it has one."""
    if "deal" not in game.tags:
        return "it has no [Deal] tag"
    hands = game.value("deal").rpartition(":")[2].split()
    if not hands:
        return "its deal is unknown"
    return "its deal is incomplete, with a hand given as '-'" if "-" in hands else ""


def _deal(game: Game) -> Deal:
    first, hands = parse_deal(game.value("deal"), PARTNERSHIP)
    dealer = ptn.dealer_of(game) if ptn.is_spades(game) else None
    if dealer is None:
        dealer = parse_seat(game.value("dealer")) if game.value("dealer") else first
    deal = Deal(dealer, hands)
    if abs(len(_cards(deal)) - 52) > 4 or len(set(_cards(deal))) < 48:
        raise SpadesError("This is not a 52-card deal of four hands.")
    return deal


def _cards(deal: Deal) -> Cards:
    return sum(deal.hands, ())


def _stated_rules(
    game: Game, deal: Deal, asked: RequestedRules, unknown: list[str]
) -> RuleSet | None:
    """Return the rules that the file gives for this deal, if any, unless `--rules` overrides them.

    Otherwise return None. Any option that is not understood is added to `unknown`.
    """
    if asked.name or not ptn.is_spades(game):
        return None
    options, unread = ptn.stated_options(game, _cards(deal))
    unknown += unread
    if "blind nil" in map(tidy, ptn.bids_of(game)):
        # The export does not give the score that allowed the blind nil.
        options["blind_nil_behind"] = 0
    if options or game.value("gameoptionsjson"):
        return rule_set(options | asked.changed())
    return None


def _record(game: Game, deal: Deal, rules: RuleSet) -> Record:
    if set(_cards(deal)).intersection(JOKERS) - rules.deck.suit.keys():
        raise SpadesError("It has jokers, which these rules lack. Add --rules jokers.")
    board = f"board {game.value('board')}" if game.value("board") else ""
    standing = (
        zero_standing_with_bids(rules)
        if ptn.is_spades(game) and ptn.bids_of(game)
        else Standing.opening(rules)
    )
    record = Record(rules, standing, title=", ".join(filter(None, [game.value("event"), board])))
    record.add([deal])
    if ptn.is_spades(game):
        record.add_bids(ptn.bids_of(game))
        ptn.add_play(record, game)
    return record
