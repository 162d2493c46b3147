"""Part of `make playbook`: the hands that end the course's chapters, and the drills' challenges.

A challenge that the coach still meets is kept.
"""

import random
from itertools import chain, count, islice

from spades_cli.coach.advice import advised, hint
from spades_cli.game.dealing import keyed_random, shuffled
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.learn.course import LEARNER
from spades_cli.learn.whole_hands import (
    CHALLENGES,
    SEATING,
    WHOLE_HANDS,
    challenge_codes,
    hand_from,
)
from spades_cli.players.levels import PLAYERS, easy, hard, medium
from spades_cli.records.formats.hand_code import write_code
from spades_cli.records.record import Record
from spades_cli.techniques.equal_cards import has_choice
from spades_cli.techniques.playbook import FAMILIES, technique_behind
from spades_cli.techniques.technique import COURSE_FAMILIES, Family
from tests.benchmarks.renewal import list_of_codes
from tests.benchmarks.tables import pool

SEED, EACH, AUDITIONS = 2032, 10, 8
STARTS_AT_THE_BID = Family.BIDDING, Family.SCORE


def played(match, south, until=lambda match: False):
    """The steps from here to the end of the hand."""
    steps = []
    while match.in_play and not until(match):
        player = PLAYERS.get(SEATING.levels[match.table.turn], south)
        steps.append(step(match, player(match.mover)))
        match = steps[-1].after
    return steps


def starts(name, at_the_bid=False):
    """Fresh hands, each up to South's bid or to the first lead."""
    rng = random.Random(keyed_random(SEED, name))

    def is_the_start(match):
        return match.table.turn == LEARNER if at_the_bid else match.table.playing

    for number in count():
        score = (
            (rng.randrange(430, 490), rng.randrange(430, 490)) if name == Family.SCORE else (0, 0)
        )
        new = Match.new(STANDARD, Standing(score), SEATING.levels)
        deal = step(new, shuffled(STANDARD, keyed_random(SEED, name), number))
        yield [deal, *played(deal.after, hard, is_the_start)]


def reseated(code):
    """The steps of a hand that was stocked before, with the levels in their seats."""
    record = hand_from(code)
    match, steps = Match.new(STANDARD, record.steps[0].before.standing, SEATING.levels), []
    for each in record.steps:
        steps.append(step(match, each.command))
        match = steps[-1].after
    return steps


def code_of(steps):
    return write_code(Record(STANDARD, steps[0].before.standing, steps=steps))


def challenges(name, old):
    """Hands in which the coach's advice meets the challenge, and `easy` and `medium` both fail."""

    def is_met(steps, south):
        return CHALLENGES[name].is_met(played(steps[-1].after, south)[-1].after.table)

    def suits(steps):
        nils = list(filter(steps[-1].after.table.on_nil, range(4)))
        wanted = {"bust-the-nil": ([1], [3]), "bring-the-nil-home": ([2],), "cover-the-nil": ([0],)}
        if nils not in wanted.get(name, ([],)) or is_met(steps, easy) or is_met(steps, medium):
            return False
        return is_met(steps, hard) and is_met(steps, advised)

    earlier = list(map(reseated, old))
    deals = [steps[0].command for steps in earlier]
    fresh = (steps for steps in starts(name) if steps[0].command not in deals)
    codes = list(map(code_of, islice(filter(suits, chain(earlier, fresh)), EACH)))
    print(f"{name} is stocked, and {len(set(codes) & set(old))} hands are kept", flush=True)
    return list_of_codes(name, codes)


def chapter(family):
    """Of a few hands that call for a chapter's techniques and go well, the one that names most."""

    def uses(steps, south, technique_of):
        """How often South uses the chapter's techniques, or 0 if the hand then goes badly."""
        rest = played(steps[-1].after, south)
        own = [each for each in rest if each.seat == LEARNER and has_choice(each.before.mover)]
        end, us = rest[-1].after, PARTNERSHIP.side_of(LEARNER)
        has_won = end.winner == us if family is Family.SCORE else end.net(us) > 0
        return has_won and sum(FAMILIES.get(technique_of(each)) is family for each in own)

    def calls_for_it(steps):
        used = uses(steps, hard, lambda each: technique_behind(each.before.mover, each.move))
        return used >= (1 if family is Family.BIDDING else 2)

    def times_named(steps):
        return uses(steps, advised, lambda each: hint(each.before.mover).reason.technique)

    hands = islice(filter(calls_for_it, starts(family, family in STARTS_AT_THE_BID)), AUDITIONS)
    times, best = max((times_named(steps), code_of(steps)) for steps in hands)
    print(f"{family}: its techniques are named {times} times", flush=True)
    return f'{family} = "{best}"'


if __name__ == "__main__":
    with pool() as workers:
        stock, chapters = (
            workers.map(challenges, CHALLENGES, map(challenge_codes, CHALLENGES)),
            workers.map(chapter, COURSE_FAMILIES),
        )
        parts = ["[challenges]", *stock, "\n[chapters]", *chapters]
    heading = "# Written by `make playbook`. Each is a hand's code, up to where South takes over.\n"
    WHOLE_HANDS.write_text("\n".join([heading, *parts]) + "\n", "utf-8")
