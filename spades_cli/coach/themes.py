"""Puzzles made to order: on a technique, or on a broader theme."""

import random
from collections.abc import Iterator
from itertools import count

from spades_cli import engine
from spades_cli.coach.advice import hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.errors import SpadesError
from spades_cli.game.dealing import keyed_random, shuffled
from spades_cli.game.english import listed, suggestion
from spades_cli.game.match import Match, Step, step
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.notation import squeezed
from spades_cli.techniques.book import BIDS, FACE_DOWN, FAMILIES, PASSES, by_the_book
from spades_cli.techniques.holdings import has_choice, natural, standing_for
from spades_cli.techniques.technique import Family, id_of
from spades_cli.tutor.strategy import technique

CLEAR_LEAD = 5  # points by which a puzzle's answer beats another choice
_NIL_FAMILIES = Family.NIL, Family.COVERING, Family.ATTACKING


def _of(*families: Family) -> frozenset[str]:
    return frozenset(name for name, family in FAMILIES.items() if family in families)


THEMES = {
    "bidding": _of(Family.BIDDING) | {"nil-checklist"},
    "covering a nil": _of(Family.COVERING),
    "setting a nil": _of(Family.ATTACKING),
    "ducking bags": _of(Family.BAGS) | {"duck-when-safe"},
    "trumping": _of(Family.TRUMPING),
}
"""Each as the techniques that answer it."""


def theme_named(typed: str) -> str:
    titles = {technique(name).title: name for name in FAMILIES}
    known = {name: name for name in (*THEMES, *FAMILIES)}
    for name, theme in (known | titles).items():
        if squeezed(typed) == squeezed(name):
            return theme
    raise SpadesError(
        f"There is no theme {typed!r}.{suggestion(typed, known)} The themes are {listed(THEMES)}, "
        "and any technique in `spades explain --list`."
    )


def theme_title(theme: str) -> str:
    return theme.capitalize() if theme in THEMES else technique(theme).title


def occasions(theme: str, seed: int) -> Iterator[list[Step]]:
    """Hands played by the network, each up to a real choice of South's that the theme answers."""
    wanted, rng = THEMES.get(theme, {theme}), random.Random(keyed_random(theme, seed))
    families = {FAMILIES[each] for each in wanted}
    only_bids = wanted <= {id_of(each) for each in (*BIDS, *FACE_DOWN, *PASSES)}
    rules = RuleSet(nil_pass=1) if wanted == set(map(id_of, PASSES)) else STANDARD
    for number in count():
        standing = Standing()
        if Family.SCORE in families:
            standing = Standing((rng.randrange(300, 490), rng.randrange(400, 490)))
        deal = shuffled(STANDARD.deck, keyed_random(theme, seed), number)
        steps, found = [step(Match.new(rules, standing), deal)], []
        while (match := steps[-1].after).in_play:
            view = match.mover
            no_nil = families.issubset(_NIL_FAMILIES) and 0 not in view.table.bids
            if view.table.playing and (only_bids or no_nil):
                break
            if view.seat == Seat.S and has_choice(view) and by_the_book(view).technique in wanted:
                found.append(len(steps))
            steps.append(step(match, natural(view, engine.instinct(view)[0].action)))
        if found:
            yield steps[: rng.choice(found)]


def is_clear(view: View) -> bool:
    """Whether the book, the network and the search agree, and a wrong answer costs something."""
    tip, (first, *others) = by_the_book(view), engine.instinct(view)
    if first.action != standing_for(view, tip.action):
        return False
    if view.face_down:
        return judge(view, others[0].action).loss >= CLEAR_LEAD
    reason = hint(view).reason
    if reason.technique != tip.technique or not reason.comparison or reason.equals[1:]:
        return False
    wrong = judge(view, reason.comparison.worse.action)
    clearly_worse = wrong.loss >= CLEAR_LEAD and wrong.technique == tip.technique
    return clearly_worse and judge(view, tip.action).grade == Grade.GOOD


def generated(theme: str, seed: int) -> View:
    return next(filter(is_clear, (steps[-1].after.mover for steps in occasions(theme, seed))))
