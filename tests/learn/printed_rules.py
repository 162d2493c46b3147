"""The rule that is printed with each question of the strategy course, followed word for word.

Each gives the moves that a learner could choose by that sentence alone, with none of the playbook's
code. The course uses a position only if all of those are the playbook's move, or its equals.
"""

from itertools import chain, pairwise

from spades_cli.game.actions import Bid, BlindNil, Look, Pass, Play
from spades_cli.game.form import PARTNERSHIP
from spades_cli.techniques.equal_cards import equals
from spades_cli.techniques.playbook import by_the_playbook
from tests.coach.facts import Facts

SIDE_SUITS = "HDC"


def _rank(card):
    return "23456789TJQKA".index(card[0]) + 2


def _least(items, measure):
    items = list(items)
    return [each for each in items if measure(each) == min(map(measure, items))]


def _lowest(cards):
    return _least(cards, lambda card: _rank(card) + 13 * (card[1] == "S"))


def _highest(cards):
    return _least(cards, lambda card: -_rank(card) - 13 * (card[1] == "S"))


def _losers(f):
    return [card for card in f.legal if card not in f.winners()]


def _side_suits(f):
    """Each holding that may be played from, highest card first."""
    return [f.mine(suit) for suit in SIDE_SUITS if f.mine(suit) and f.mine(suit)[0] in f.legal]


def _side_cards(f):
    return [card for suit in _side_suits(f) for card in suit]


def _bossless(f):
    return [suit for suit in _side_suits(f) if not f.is_boss(suit[0])]


def _bosses(f, cards):
    return list(filter(f.is_boss, cards))


def _quiet_lead(f):
    suits = _least((s for s in _bossless(f) if all(card[0] != "K" for card in s)), len)
    return [suit[0] if len(suit) == 2 else suit[-1] for suit in suits]


def _sequences(f):
    pairs = ("AK", "KQ", "QJ")
    tops = ([a for a, b in pairwise(s) if a[0] + b[0] in pairs] for s in _side_suits(f))
    return [top[0] for top in tops if top]


def _in_partners_voids(f):
    return [suit for suit in _side_suits(f) if f.is_out_of(PARTNERSHIP.opposite(f.me), suit[0][1])]


def _under_the_nil(f):
    nil = next(
        seat for seat in (PARTNERSHIP.left_of(f.me), PARTNERSHIP.right_of(f.me)) if f.live_nil(seat)
    )
    live = (suit for suit in _side_suits(f) if not f.is_out_of(nil, suit[0][1]))
    return [suit[-1] for suit in _least(live, lambda suit: _rank(suit[0]))]


def _low(f):
    return _lowest(f.legal)


def _cheapest_winner(f):
    return f.winners()[:1]


def _highest_loser(f):
    return _highest(_losers(f))


CARDS = {
    "play-low": _low,
    "leave-partners-trick": _low,
    "second-hand-low": _low,
    "save-your-cover": _low,
    "save-your-trump": lambda f: _lowest(_side_cards(f)),
    "win-cheaply": lambda f: (f.winners() if len(f.trick) == 3 else _bosses(f, f.winners()))[:1],
    "third-hand-high": lambda f: _highest(f.winners()),
    "trump-low": _cheapest_winner,
    "make-your-bid": _cheapest_winner,
    "go-for-the-set": _cheapest_winner,
    "play-to-the-score": _cheapest_winner,
    "duck-when-safe": _highest_loser,
    "highest-loser": lambda f: _highest_loser(f) if f.trick else [],
    "stay-under-the-nil": _highest_loser,
    "shed-high-cards": lambda f: _highest(f.legal),
    "keep-low-cards": lambda f: _highest(card for card in f.legal if not f.is_boss(card)),
    "keep-the-winners": lambda f: _lowest(c for c in _side_cards(f) if not f.is_boss(c)),
    "nil-discard": lambda f: (
        _highest(card for card in _losers(f) if card[1] == "S")
        or [suit[0] for suit in _least(_side_suits(f), len)]
    ),
    "play-over-partner": lambda f: (
        f.winners()[:1] if PARTNERSHIP.opposite(f.me) in f.trick else f.winners()[-1:]
    ),
    "top-of-a-sequence": _sequences,
    "cash-a-boss": lambda f: [
        c for c in _bosses(f, _side_cards(f)) if len(f.mine(c[1]) + f.theirs(c[1])) < 13
    ],
    "lead-a-singleton": lambda f: [suit[0] for suit in _side_suits(f) if len(suit) == 1],
    "draw-trumps": lambda f: f.boss_spades() or f.mine("S")[-1:],
    "draw-the-last-trumps": Facts.boss_spades,
    "lead-low": _quiet_lead,
    "lose-the-lead": lambda f: [suit[-1] for suit in _least(_bossless(f), len)],
    "lead-partners-void": lambda f: [
        s[-1] for s in _in_partners_voids(f) if not f.is_out_of(PARTNERSHIP.right_of(f.me), s[0][1])
    ],
    "lead-to-cover": lambda f: [s[0] for s in _in_partners_voids(f)] or _bosses(f, f.legal),
    "lead-under-the-nil": _under_the_nil,
}


def _counted(f):
    return divmod(max(0, f.count() - 4), 3)


def _by_the_table(f):
    (tricks, over), to_come = _counted(f), len(f.table.to_bid) - 1
    total = sum(bid or 0 for bid in f.table.bids) + tricks + 2 * to_come
    fewer, more = total >= 13 or (total == 12 and not over), total <= 10 and not to_come and over
    return [Bid(f.me, tricks - fewer + bool(more))]


def _to_the_score(f):
    def wins(bid):
        return f.goes_out(f.reach(f.me, bid)) and f.reach(f.me, bid) > f.reach(
            PARTNERSHIP.left_of(f.me)
        )

    return [Bid(f.me, bid) for bid in range(max(1, _counted(f)[0]), 14) if wins(bid)][:1]


def _blind(f):
    """The others who have yet to bid are taken to bid 3."""
    usual = tuple(3 if bid is None and s != f.me else bid for s, bid in enumerate(f.table.bids))
    f.table = f.table._replace(bids=usual)
    theirs, ours = f.reach(PARTNERSHIP.left_of(f.me)), f.reach(f.me)
    is_needed = f.goes_out(theirs) and ours + f.rules.nil <= theirs < ours + f.rules.blind_nil
    return [BlindNil(f.me) if is_needed else Look(f.me)]


def _passed(f):
    side = [f.mine(suit) for suit in SIDE_SUITS if f.mine(suit)]
    honours = [suit[0] for suit in _least((s for s in side if _rank(s[0]) >= 11), len)]
    cards = [card for card in f.mine("S")[:1] if _rank(card) > 7] or honours
    return [Pass(f.me, (c,)) for c in (cards if f.on_nil(f.me) else _lowest(chain(*side)))]


OTHERS = {
    "count-your-tricks": lambda f: [Bid(f.me, _counted(f)[0])],
    "read-the-table": _by_the_table,
    "nil-checklist": lambda f: [Bid(f.me, 0)] * (len(f.mine("S")) <= 3 and f.nil_risk() <= 3),
    "bid-to-the-score": _to_the_score,
    "when-to-go-blind": _blind,
    "pass-your-danger": _passed,
}


def by_the_printed_rule(name, view):
    facts = Facts(view)
    if name in OTHERS:
        return OTHERS[name](facts)
    return [Play(view.seat, card) for card in CARDS[name](facts)]


def gives_the_answer(view):
    """Whether the rule of the playbook's technique leads a learner to the playbook's move."""
    tip = by_the_playbook(view)
    moves = by_the_printed_rule(tip.technique, view)
    return bool(moves) and all(
        each == tip.action or each in equals(view, tip.action) for each in moves
    )
