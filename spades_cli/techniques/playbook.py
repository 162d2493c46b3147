"""The playbook lists the techniques, or rules of thumb, in the order in which they are tried.

There is one list for each kind of decision, such as bidding or leading. The first technique in the
list that applies gives the move.
"""

from collections.abc import Callable, Collection, Iterator

from spades_cli.game.actions import Action, Decline, Look, Play
from spades_cli.game.cards import Card
from spades_cli.game.table import View
from spades_cli.techniques import (
    alone,
    attacking,
    bags,
    bidding,
    counting,
    covering,
    following,
    leading,
    nil,
    plan,
    score,
    trumping,
)
from spades_cli.techniques.equal_cards import equals
from spades_cli.techniques.situation import Situation
from spades_cli.techniques.technique import COURSE_FAMILIES, Family, Tip, family_of, id_of

BidTechnique = Callable[[View], Action | None]
CardTechnique = Callable[[Situation], Card | None]

FACE_DOWN: tuple[BidTechnique, ...] = (score.when_to_go_blind,)
BIDS: tuple[BidTechnique, ...] = (
    nil.nil_checklist,
    alone.bid_just_enough,
    alone.nil_alone,
    score.bid_to_the_score,
    bidding.read_the_table,
    alone.count_alone,
    alone.count_for_three,
    bidding.count_your_tricks,
)
PASSES: tuple[BidTechnique, ...] = (nil.pass_your_danger,)
LEADS: tuple[CardTechnique, ...] = (
    nil.highest_loser,
    covering.lead_to_cover,
    attacking.lead_under_the_nil,
    alone.take_your_own,
    alone.get_off_lead,
    bags.lose_the_lead,
    counting.draw_the_last_trumps,
    leading.lead_a_singleton,
    leading.top_of_a_sequence,
    leading.draw_trumps,
    leading.cash_a_boss,
    counting.lead_partners_void,
    leading.lead_low,
)
FOLLOWS: tuple[CardTechnique, ...] = (
    nil.nil_discard,
    nil.highest_loser,
    covering.play_over_partner,
    score.play_to_the_score,
    covering.save_your_cover,
    attacking.stay_under_the_nil,
    attacking.keep_low_cards,
    alone.choose_whom_to_set,
    alone.leave_it_to_others,
    alone.take_your_own,
    bags.shed_high_cards,
    plan.duck_when_safe,
    following.leave_partners_trick,
    plan.make_your_bid,
    plan.go_for_the_set,
    trumping.save_your_trump,
    trumping.trump_low,
    following.second_hand_low,
    following.win_cheaply,
    following.third_hand_high,
    counting.keep_the_winners,
    following.play_low,
)
_ALL: tuple[Callable[..., object], ...] = (*BIDS, *FACE_DOWN, *PASSES, *LEADS, *FOLLOWS)
FAMILIES: dict[str, Family] = {id_of(t): family_of(t) for t in _ALL}
"""This maps the id of every technique to the group that it belongs to, such as bidding."""
IN_THE_COURSE = {name: family for name, family in FAMILIES.items() if family in COURSE_FAMILIES}
"""These are the techniques that the strategy course and the drills teach."""

BASICS = (
    "count-your-tricks",
    "count-for-three",
    "lead-low",
    "play-low",
    "win-cheaply",
    "trump-low",
    "leave-partners-trick",
    "duck-when-safe",
    "highest-loser",
    "pass-your-danger",
)
"""These are the ids of the few techniques that a beginner knows."""


def tips(view: View, known: Collection[str] = FAMILIES) -> Iterator[Tip]:
    """Yield the move that each applicable technique suggests, in order of priority.

    Only the techniques whose ids are in `known` are tried. Each kind of decision has a fallback
    technique that always applies, so there is always a first suggestion. The later ones are
    alternatives, which only the engine's search can show to be better.
    """
    if not view.table.playing:
        for bid_by in _techniques_before_play(view):
            if id_of(bid_by) in known and (action := bid_by(view)):
                yield Tip(id_of(bid_by), action)
        return
    now = Situation(view)
    for play_by in FOLLOWS if view.table.trick else LEADS:
        if id_of(play_by) in known and (card := play_by(now)):
            yield Tip(id_of(play_by), Play(view.seat, card))


def _techniques_before_play(view: View) -> tuple[BidTechnique, ...]:
    if view.table.passing:
        return PASSES
    return FACE_DOWN if view.face_down else BIDS


def by_the_playbook(view: View) -> Tip:
    """Return the move that the first applicable technique recommends, with that technique's id."""
    return next(tips(view))


def as_a_beginner(view: View) -> Action:
    """Return the move of a player who knows only the basic techniques and never bids blind."""
    if view.face_down:
        return Decline(view.seat) if view.table.offering else Look(view.seat)
    return next(tips(view, BASICS)).action


def technique_behind(view: View, action: Action) -> str | None:
    """Return the id of the technique that recommends this move or an equivalent one, or None.

    Only the first technique that applies in the position is considered.
    """
    tip = by_the_playbook(view)
    return tip.technique if tip.action == action or tip.action in equals(view, action) else None
