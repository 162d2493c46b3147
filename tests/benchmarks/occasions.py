"""Finding positions that call for a technique."""

import random
from dataclasses import replace
from itertools import count

from spades_cli import engine
from spades_cli.coach.advice import hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.game.actions import Play
from spades_cli.game.dealing import Deal, keyed_random, shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.techniques.equal_cards import has_choice, lowest_equal, natural
from spades_cli.techniques.playbook import BIDS, FACE_DOWN, FAMILIES, PASSES, by_the_playbook
from spades_cli.techniques.technique import Family, id_of

CLEAR_LEAD = 5  # points by which a puzzle's answer beats another choice
NIL_FAMILIES = Family.NIL, Family.COVERING, Family.ATTACKING


def occasions(name, seed, fewest_cards=0):
    """Hands played by the network, each up to a choice of South's that the technique answers.

    A rare technique is found sooner by watching every seat, and then turning the table.
    """
    family, rng = FAMILIES[name], random.Random(keyed_random(name, seed))
    only_bids = name in map(id_of, (*BIDS, *FACE_DOWN, *PASSES))
    rules = RuleSet(nil_pass=1) if name in map(id_of, PASSES) else STANDARD
    watched = Side.NS.seats if family is Family.SCORE else SEATS  # who are behind, as a rule
    for number in count():
        standing = Standing()
        if family is Family.SCORE:
            standing = Standing((rng.randrange(300, 490), rng.randrange(400, 490)))
        deal = shuffled(STANDARD, keyed_random(name, seed), number)
        steps, found = [step(Match.new(rules, standing), deal)], []
        while (match := steps[-1].after).in_play:
            view = match.mover
            no_nil = family in NIL_FAMILIES and 0 not in view.table.bids
            if view.table.playing and (only_bids or no_nil or len(view.cards) < fewest_cards):
                break
            if (
                view.seat in watched
                and has_choice(view)
                and by_the_playbook(view).technique == name
            ):
                found.append(len(steps))
            steps.append(step(match, natural(view, engine.ranked_priors(view)[0].action)))
        if found:
            yield _with_south_to_move(steps[: rng.choice(found)])


def _with_south_to_move(steps):
    """The same hand, with every player moved round the table by as many seats."""
    turns = Seat.S - steps[-1].after.table.turn

    def moved(seat):
        return SEATS[(seat + turns) % len(SEATS)]

    deal, *actions = (each.command for each in steps)
    hands = tuple(deal.hands[seat] for seat in sorted(SEATS, key=moved))
    turned = [step(steps[0].before, Deal(moved(deal.dealer), hands))]
    for each in actions:
        seat = moved(each.seat)
        action = Play(seat, each.card) if isinstance(each, Play) else replace(each, seat=seat)
        turned.append(step(turned[-1].after, action))
    return turned


def is_clear(view):
    """Whether the playbook, the network and the search agree, and a wrong answer is costly."""
    tip, (first, *others) = by_the_playbook(view), engine.ranked_priors(view)
    if first.action != lowest_equal(view, tip.action):
        return False
    if view.face_down:
        return judge(view, others[0].action).loss >= CLEAR_LEAD
    reason = hint(view).reason
    if reason.technique != tip.technique or not reason.comparison or reason.equals[1:]:
        return False
    wrong = judge(view, reason.comparison.worse.action)
    clearly_worse = wrong.loss >= CLEAR_LEAD and wrong.technique == tip.technique
    return clearly_worse and judge(view, tip.action).grade == Grade.GOOD
