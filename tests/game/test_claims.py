"""These tests compare claims with a solver that tries every lead, layout and reply."""

from collections import Counter, defaultdict
from itertools import combinations, product

import pytest

from spades_cli.game.actions import Claim
from spades_cli.game.claims import card_after_claim, claim_costs_nothing, refuse_claim
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_cards
from spades_cli.game.match import step
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.table import Phase, View
from spades_cli.records.presets import load_rules
from tests.support import ending, random_hand, reshuffled


def could_hold(view, seat, hand):
    """Return whether the seat could have these cards left, given its plays and our pass."""
    plays = view.table.plays
    table = view.table._replace(tricks=(), turn=plays[0].seat, phase=Phase.PLAYING, broken=False)
    cards = [*hand, *(card for player, card in plays if player == seat)]
    for player, card in plays:
        if player == seat:
            if card not in legal_cards(View(table, seat, table.rules.deck.sorted(cards))):
                return False
            cards.remove(card)
        table = table.after_card(card)
    return seat == view.partner or set(view.passed).isdisjoint(hand)


def layouts(view):
    """Return every way in which the unseen cards could lie among the other three seats."""
    hands = (
        [set(h) for h in combinations(view.unseen, len(view.cards)) if could_hold(view, seat, h)]
        for seat in PARTNERSHIP.clockwise_from(view.seat)[1:]
    )
    left, across, right = hands
    rests = ((a, b, set(view.unseen) - a - b) for a, b in product(left, across) if not a & b)
    return [deal for deal in rests if deal[2] in right]


def takes_all(table, cards, deals):
    """Return whether the leader can take every trick, whichever of the deals is the real one.

    The leader may choose afresh after each trick, from what it has seen.
    """
    me, *others = PARTNERSHIP.clockwise_from(table.turn)

    def works(lead):
        led = table.after_card(lead)
        later = defaultdict(list)
        for deal in deals:
            legal = (legal_cards(View(led, s, tuple(h))) for s, h in zip(others, deal, strict=True))
            for replies in product(*legal):
                if any(table.rules.deck.beats(card, lead) for card in replies):
                    return False
                later[replies].append([hand - set(replies) for hand in deal])
        rest = tuple(card for card in cards if card != lead)
        return all(
            takes_all(led.after_card(a).after_card(b).after_card(c), rest, group)
            for (a, b, c), group in later.items()
        )

    return not cards or any(map(works, legal_cards(View(table, me, cards))))


def endings(rules, seeds):
    """Yield matches where the leader has two or three cards, at least one the best of its suit."""
    for seed in seeds:
        match = random_hand(rules, seed, 40)
        while match.table.tricks_left > 1:
            view, deck = match.mover, rules.deck
            rivals = [deck.of_suit(view.unseen, deck.suit[card])[:1] for card in view.cards]
            bosses = [not r or deck.beats(c, r[0]) for c, r in zip(view.cards, rivals, strict=True)]
            if match.table.between_tricks and len(view.cards) <= 3 and any(bosses):
                yield match
            match = step(match, card_after_claim(view)).after


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [STANDARD, load_rules("jokers"), RuleSet(nil_pass=4, first_trick="low-clubs")],
    ids=["standard", "jokers", "passing and low clubs"],
)
def test_a_claim_stands_just_when_the_solver_takes_every_trick(rules):
    verdicts = Counter()
    for match in endings(rules, range(50)):
        view, seat = match.mover, match.table.turn
        stands = refuse_claim(view) is None
        assert stands == takes_all(view.table, view.cards, layouts(view)), view
        assert refuse_claim(reshuffled(match, seat, 1).mover) == refuse_claim(view)
        verdicts[stands] += 1
        if stands:
            match = step(match, Claim(seat)).after
            while match.in_play:
                match = step(match, card_after_claim(match.mover)).after
            assert match.table.taken[seat] == view.table.taken[seat] + len(view.cards)
    assert min(verdicts[True], verdicts[False]) >= 5


@pytest.mark.parametrize("seed", range(12))
def test_before_spades_are_broken_the_side_cards_must_come_first(seed):
    view = ending("AS KS AH", bids=(3, 3, 4, 2), taken=(2, 3, 3, 2), seed=seed).mover
    view = view._replace(table=view.table._replace(broken=False))
    assert (refuse_claim(view) is None) == takes_all(view.table, view.cards, layouts(view))


def test_a_claim_is_for_the_leader():
    view = ending("AS KS", "2H", bids=(3, 3, 4, 2), taken=(3, 3, 3, 2)).mover
    assert "about to lead" in refuse_claim(view).reason


@pytest.mark.parametrize(
    ("bids", "taken", "bags", "offered"),
    [
        ((3, 3, 5, 2), (2, 3, 3, 2), 9, True),  # we need them all
        ((2, 3, 3, 2), (2, 3, 3, 2), 7, False),  # the tenth bag
        ((2, 3, 3, 2), (2, 3, 3, 2), 0, True),  # bags, but top spades cannot lose
        ((5, 3, 0, 2), (5, 3, 0, 2), 0, False),  # our nil
        ((3, 0, 5, 2), (2, 0, 3, 5), 0, False),  # theirs
    ],
)
def test_it_is_offered_only_when_it_costs_nothing(bids, taken, bags, offered):
    view = ending("AS KS QS", bids=(3, 3, 3, 3), taken=(2, 3, 3, 2)).mover
    table = view.table._replace(bids=bids, taken=taken, standing=Standing(bags=(bags, 0)))
    assert claim_costs_nothing(view._replace(table=table)) == offered


def test_it_is_not_offered_when_a_low_card_could_duck_a_bag():
    for match in endings(STANDARD, range(200)):
        view, deck = match.mover, STANDARD.deck
        can_lose = any(deck.beats(theirs, mine) for theirs in view.unseen for mine in view.cards)
        if can_lose and not refuse_claim(view):
            safe = view.table._replace(bids=(1, 1, 1, 1), taken=(2, 2, 3, 3))
            assert not claim_costs_nothing(view._replace(table=safe))
            return
    pytest.fail("no such ending came up")
