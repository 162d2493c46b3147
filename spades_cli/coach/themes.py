"""Puzzles made to order, on a theme."""

from collections.abc import Callable, Iterator
from itertools import count

from spades_cli.coach.advice import hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Play
from spades_cli.game.dealing import keyed_random, shuffled
from spades_cli.game.english import listed
from spades_cli.game.legality import legal_cards
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.players.hard import hard
from spades_cli.records.notation import squeezed
from spades_cli.techniques.holdings import has_choice

CLEAR_LEAD = 8  # points by which a generated puzzle's answer beats another choice


def _bidding(view: View) -> bool:
    return view.table.bidding and view.seat == view.table.dealer


def _may_win_or_lose(view: View) -> bool:
    return len({view.table.would_lead_trick(card) for card in legal_cards(view)}) == 2


def _covering(view: View) -> bool:
    return view.table.nil_alive(view.seat.partner) and _may_win_or_lose(view)


def _setting(view: View) -> bool:
    return any(map(view.table.nil_alive, view.seat.team.other.seats)) and _may_win_or_lose(view)


def _ducking(view: View) -> bool:
    table = view.table
    if table.need(view.seat.team) > 0 or 0 in table.bids or not _may_win_or_lose(view):
        return False
    return isinstance(play := hard(view), Play) and not table.would_lead_trick(play.card)


def _trumping(view: View) -> bool:
    table = view.table
    if table.need(view.seat.team) <= 0 or not any(map(table.is_trumping, legal_cards(view))):
        return False
    return isinstance(play := hard(view), Play) and table.is_trumping(play.card)


THEMES: dict[str, Callable[[View], bool]] = {
    "bidding": _bidding,
    "covering a nil": _covering,
    "setting a nil": _setting,
    "ducking bags": _ducking,
    "trumping": _trumping,
}


def _positions(theme: str, seed: int) -> Iterator[View]:
    """South's turns that fit the theme, in hands that four hard players play."""
    fits = THEMES[theme]
    for number in count():
        deal = shuffled(STANDARD.deck, keyed_random(theme, seed), number)
        match = step(Match.new(STANDARD), deal).after
        while match.in_play:
            view = match.mover
            no_nil = fits in (_covering, _setting) and 0 not in view.table.bids
            if not view.table.bidding and (fits is _bidding or no_nil):
                break
            if view.seat == Seat.S and has_choice(view) and fits(view):
                yield view
            match = step(match, hard(view)).after


def generated(theme: str, seed: int) -> View:
    def clear(view: View) -> bool:
        best, *_, worst = hint(view).choices
        lead = best.points - worst.points
        return lead >= CLEAR_LEAD and judge(view, worst.action).grade != Grade.GOOD

    return next(filter(clear, _positions(theme, seed)))


def theme_named(typed: str) -> str:
    for theme in THEMES:
        if squeezed(typed) == squeezed(theme):
            return theme
    raise SpadesError(f"There is no theme {typed!r}. The themes are {listed(THEMES)}.")
