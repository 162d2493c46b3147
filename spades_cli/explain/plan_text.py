"""This module words the output of two commands, for the player whose turn it is.

`plan` says where the tricks should come from, and `read` says who probably holds which cards.
"""

from collections.abc import Iterator, Mapping, Sequence

from spades_cli.coach.findings import Reading
from spades_cli.coach.planning import HandPlan
from spades_cli.explain.bid_advice import in_halves
from spades_cli.explain.cause_text import how_often, reading_text
from spades_cli.explain.mechanism_text import NEARLY_NEVER
from spades_cli.explain.side_words import agreeing, does, its_bid, who
from spades_cli.explain.technique_text import capitalised, holder, owner
from spades_cli.game.cards import SPADES, SUIT_NAMES, SUITS, show
from spades_cli.game.english import counted, listed
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import View

LIKELY_WINNER, POSSIBLE_WINNER = 0.7, 0.3
WORTH_TRYING = 0.2
"""The coach advises playing to set the opponents if the chance of doing so is at least this."""


def read_lines(
    view: View, readings: Sequence[Reading], spades: Mapping[Seat, float]
) -> Iterator[str]:
    """Yield what is known or likely about each of the other hands."""
    table = view.table
    spades_out = len(table.rules.deck.of_suit(view.unseen, SPADES))
    for seat in spades:
        facts = [reading_text(view, each) for each in readings if each.holder == seat]
        if voids := table.voids()[seat]:
            suits = listed(f"{SUIT_NAMES[suit]}s" for suit in SUITS if suit in voids)
            facts.insert(0, f"{holder(view, seat)} has shown that they are out of {suits}")
        if facts:
            yield capitalised(". ".join(facts) + ".")
    if not readings:
        yield "No high card can be placed yet."
    if spades_out > 1:
        shares = (f"{in_halves(length)} with {holder(view, s)}" for s, length in spades.items())
        yield f"Of the {spades_out} spades out, expect about {listed(shares)}."


def plan_lines(view: View, plan: HandPlan) -> list[str]:
    """Return a plan: the nils, what is needed, where the tricks are, and whether to set or duck."""
    lines = list(_nils(view, plan))
    if not view.table.nil_alive(view.seat):
        lines += [_need(view, plan), _sure(plan), _hoped_for(view, plan), _set_or_duck(view, plan)]
    return [capitalised(line) for line in lines if line]


def _nils(view: View, plan: HandPlan) -> Iterator[str]:
    for seat in filter(view.table.nil_alive, SEATS):
        odds = how_often(plan.odds[Goal(Rule.NIL_MADE, view.table.side_of(seat), seat)])
        if seat == view.seat:
            what = "Get rid of your highest card that loses each trick"
        elif seat == view.partner:
            what = "Covering it comes first, so keep high cards to play over partner's"
        else:
            what = "Keep low cards, to lead at it and to play under it"
        yield f"{owner(view, seat)} nil comes home {odds}. {what}."


def _need(view: View, plan: HandPlan) -> str:
    table, us = view.table, view.side
    need, left = table.need(us), table.tricks_left
    if not table.contract(us):
        return ""
    if need <= 0:
        return f"{does(view, us, 'have')} made {its_bid(view, us)}."
    if need > left:
        return f"{who(view, us)} can no longer make {its_bid(view, us)}."
    odds = how_often(plan.odds[Goal(Rule.CONTRACT_MADE, us)])
    needs = f"{does(view, us, 'need')} {counted(need, 'more trick')}, with {left} left"
    return f"{needs}, and {agreeing(view, us, 'get')} there {odds}."


def _sure(plan: HandPlan) -> str:
    if not plan.sure:
        return "No trick of yours is certain."
    return f"Your spades are sure of {counted(plan.sure, 'trick')}."


def _hoped_for(view: View, plan: HandPlan) -> str:
    chances = plan.side_cards
    likely = [show(card) for card in chances if chances[card] >= LIKELY_WINNER]
    possible = [show(c) for c in chances if POSSIBLE_WINNER <= chances[c] < LIKELY_WINNER]
    sentences = [f"{listed(likely)} should win."] if likely else []
    sentences += [f"{listed(possible)} may win."] if possible else []
    if (more := plan.spade_tricks - plan.sure) >= POSSIBLE_WINNER:
        how = ", with the help of trumping" if plan.by_trumping >= 0.5 else ""
        extra = " more" if plan.sure else ""
        sentences.append(f"Your spades should bring about {in_halves(more)}{extra}{how}.")
    is_on_nil = view.partner is not None and view.table.nil_alive(view.partner)
    if plan.partners_tricks >= POSSIBLE_WINNER and not is_on_nil:
        sentences.append(f"Expect about {in_halves(plan.partners_tricks)} from partner.")
    return " ".join(sentences)


def _set_or_duck(view: View, plan: HandPlan) -> str:
    table, us = view.table, view.side
    left = table.tricks_left
    if not table.bags_cost:
        return "Bags cost nothing here, so an extra trick does no harm."
    duck = "duck, to avoid bags"
    if 0 < table.need(us) <= left:
        is_likely = plan.odds[Goal(Rule.CONTRACT_MADE, us)] >= LIKELY_WINNER
        duck = "once your bid is safe, duck" if is_likely else "think only of your own bid"
    rivals = table.standing.rivals(us)
    in_doubt = [side for side in rivals if 0 < table.need(side) <= left]
    if not in_doubt and len(rivals) > 1:
        return f"No other bid is still in doubt, so {duck}."
    if not in_doubt:
        state = "cannot be set" if table.need(view.rival) <= 0 else "are set already"
        return f"They {state}, so {duck}."
    rival = min(in_doubt, key=lambda side: plan.odds[Goal(Rule.CONTRACT_MADE, side)])
    sets = 1 - plan.odds[Goal(Rule.CONTRACT_MADE, rival)]
    theirs = (
        f"{does(view, rival, 'need')} {table.need(rival)} more, and {agreeing(view, rival, 'are')}"
    )
    if sets < NEARLY_NEVER:
        return f"{theirs} hardly ever set, so {duck}."
    if sets < WORTH_TRYING:
        return f"{theirs} set only {how_often(sets)}, so {duck}."
    theirs = f"{theirs} set {how_often(sets)}"
    if us.is_team:
        return f"{theirs}, so play for the set: a bag costs far less."
    # A set helps every other player too, while a bag costs its taker alone.
    return f"{theirs}. Take a trick from them if it would set them, and otherwise {duck}."
