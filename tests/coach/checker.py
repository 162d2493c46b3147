"""This module reads the coach's English, and checks each statement of fact against the cards.

A card, number or seat that no claim here accounts for is reported too, so a new sentence cannot
pass unread.

A claim is a regular expression with slots: <C> for a card, <N> a number, <P> a player, <S> a suit
and <B> a bid. It maps to a function that takes the position's `Facts`, as `f`, and the values in
the slots, and returns whether the claim is true.
"""

import re
from functools import cache

from spades_cli.game.actions import Bid
from spades_cli.game.form import PARTNERSHIP
from tests.coach.facts import SUITS, Facts

_SLOTS = {
    "C": r"((?:10|[2-9AKQJ])[♠♥♦♣]|[BL]J)",
    "N": r"(-?\d+|no)",
    "P": r"([Pp]artner|North|East|South|West)",
    "S": r"(spade|heart|diamond|club)s?",
    "B": r"(\d+|nil)",
}
_SYMBOLS = str.maketrans("♠♥♦♣", "SHDC")
_TOP = "<P>'s <C>"


def _value(slot, text, facts):
    """Return the card, number, seat or suit that the text in a slot stands for."""
    if slot == "C":
        return text.replace("10", "T").translate(_SYMBOLS)
    if slot in "NB":
        return 0 if text in ("no", "nil") else int(text)
    return facts.seat(text) if slot == "P" else SUITS[text]


def _lowest(f, card):
    return card in f.legal and card == f.mine(f.suit[card])[-1]


def _highest(f, card):
    return card in f.legal and card == f.mine(f.suit[card])[0]


def _loses(f, card):
    return card in f.legal and card not in f.winners()


def _may_win(f, card):
    return card in f.legal and (not f.top or card in f.winners())


def _to_play(f, seat):
    return seat not in f.trick


def _touching(f, *cards):
    return all(c in f.held for c in cards) and len({len(f.above(c)) for c in cards}) == 1


# Each is checked wherever it is found, so that they may overlap.
CARDS = {
    _TOP: lambda f, seat, card: f.trick.get(seat) == card == f.top,
    "(?:[Ll]ead|Cash|[Pp]lay|[Tt]hrow|[Ss]pend|low[,:]|lead:|rid of) <C>": (
        lambda f, card: card in f.legal
    ),
    "(?<!a trick )(?<!usually )with <C>": lambda f, card: card in f.legal,
    "Trump with <C>, and keep your lowest": lambda f, card: card in f.winners()[1:],
    "(?:Cash|[Ll]ead|with|keep) <C>(?:, a boss|\\. It is a boss)": Facts.is_boss,
    "<C> is a boss": Facts.is_boss,
    "keep <C> for a trick of your own": Facts.is_boss,
    "cash <C>": Facts.is_boss,
    "so that <C> cannot be trumped": Facts.is_boss,
    "(?<![Ii]f you )keep <C>": lambda f, card: card in f.held and card != f.card,
    "so <C> can only win if": lambda f, card: card in f.legal and f.suit[card] != "S",
    "Both are bosses": lambda f: sum(map(f.is_boss, f.mine(f.suit[f.card]))) >= 2,
    "the top of your <C> and <C>": lambda f, a, b: _touching(f, a, b) and f.beats(a, b),
    "for <C>'s sake": lambda f, card: card in f.held and bool(f.above(card)),
    "the top of your <N> <S>": lambda f, n, s: len(f.mine(s)) == n and f.mine(s)[0] == f.card,
    "<C>, your top <S>": lambda f, card, s: f.mine(s)[0] == card,
    "<C>, your only <S>": lambda f, card, s: f.mine(s) == [card],
    "from <N> <S> with no boss": (
        lambda f, n, s: len(f.mine(s)) == n and not any(map(f.is_boss, f.mine(s)))
    ),
    "Of two, lead the higher, <C>": lambda f, c: _highest(f, c) and len(f.mine(f.suit[c])) == 2,
    "your lowest, <C>": _lowest,
    "<C>, your lowest card in": _lowest,
    "as low as you can, with <C>": _lowest,
    "your highest, <C>": _highest,
    "(?:[Pp]lay|plays) low[,:] <C>": _lowest,
    "keep your lower <S>": lambda f, s: f.suit[f.card] == s and f.mine(s)[-1] != f.card,
    "Trump with <C>": lambda f, card: card in f.winners() and not f.mine(f.led),
    "not your lowest spade": lambda f: f.mine("S")[-1] != f.card,
    "with a small spade": lambda f: not all(map(f.is_boss, f.mine("S"))),
    "You have only spades": lambda f: len(f.mine("S")) == len(f.held),
    "<C>, your (?:lowest spade|cheapest card) that beats": lambda f, c: f.winners()[0] == c,
    "as cheaply as you can, with <C>": lambda f, card: f.winners()[0] == card,
    "<C>(?:, which)? (?:beats|is enough to beat) <P>": lambda f, card, _: card in f.winners(),
    "(?:Take (?:this one|this trick|it)|Cover it|Go up) with <C>": lambda f, c: c in f.winners(),
    "<C> stays under": _loses,
    "(?:beats your|Stay under it with) <C>": _loses,
    "<C> under (?:it|<P>)": lambda f, card, *_: _loses(f, card),
    "your highest card that loses": lambda f: all(
        card in f.winners() for card in f.mine(f.suit[f.card]) if f.beats(card, f.card)
    ),
    "<C> must take a trick": lambda f, card: card in f.boss_spades(),
    "[Ee]very card you may play beats|You cannot stay under": (
        lambda f: len(f.winners()) == len(f.legal)
    ),
    "cannot avoid this trick|so the nil is bust": (
        lambda f: len(f.winners()) == len(f.legal) and len(f.trick) == 3
    ),
    "You cannot (?:beat|cover)|cannot better it": lambda f: not f.winners(),
    "(?:may|may have to) beat <P>": lambda f, _: bool(f.above(f.top)),
    "<C>(?:, which)? has <N> <S> out above it": (
        lambda f, card, n, s: f.suit[card] == s and len(f.above(card)) == n
    ),
    "<C> has <N> <S> out below it": lambda f, c, n, s: len(f.theirs(s)) - len(f.above(c)) == n,
    "(?:[Ww]ith|With only|There are) <N> <S> out": lambda f, n, s: len(f.theirs(s)) == n,
    "most nearly gone: <C>, with <N> <S> out": lambda f, card, n, s: (
        f.suit[card] == s
        and n == min(len(f.theirs(f.suit[c])) for c in f.legal if f.suit[c] != "S")
    ),
    "they hold <N> <S>": lambda f, n, s: len(f.theirs(s)) == n,
    "[Yy]ou hold <N> <S>": lambda f, n, s: len(f.mine(s)) == n,
    "[Nn]obody else has a <S>": lambda f, s: not f.theirs(s),
    "[Nn]o <S> (?:that is out|in partner's hand) can beat it": (
        lambda f, s: f.suit[f.card] == s and f.is_boss(f.card)
    ),
    "your boss spades can draw them all": lambda f: len(f.boss_spades()) >= len(f.theirs("S")),
    "You are out of <S>": lambda f, s: f.led == s and not f.mine(s),
    "<P> is (?:on nil and )?out of <S>": Facts.is_out_of,
    "<P> may well be void too, and overtrump": (
        lambda f, seat: _to_play(f, seat) and not f.is_out_of(seat, "S") and f.theirs("S")
    ),
    "<P> must spend a better card": lambda f, seat: _to_play(f, seat),
    "<P>(?: is on|'s) nil": lambda f, seat: f.table.bidding or f.live_nil(seat),
    "On nil": lambda f: f.live_nil(f.me),
    "<P>'s nil (?:has yet to play|should get under)": _to_play,
    "<P>'s nil has already played": lambda f, seat: seat in f.trick,
    "<P>'s nil is already under": lambda f, seat: f.trick.get(seat) not in (None, f.top),
    "[Pp]artner plays last": lambda f: len(f.trick) == 1,
    "your side's last card": lambda f: len(f.trick) == 2,
    "You are last": lambda f: len(f.trick) == 3,
    "(?:Your side still needs|comes first, and needs) <N>": lambda f, n: f.need(f.me) == n,
    "[Tt]hey (?:still )?need <N>": lambda f, n: f.need(PARTNERSHIP.left_of(f.me)) == n,
    "[Ww]ith <N> tricks? left": lambda f, n: f.left == n,
    "<N> tricks? are spare": lambda f, n: f.spare() == n,
    "you need only <N>": lambda f, n: f.need(f.me) == n,
    "needs no more tricks": lambda f: f.need(f.me) <= 0,
    "is set already": lambda f: f.need(f.me) > f.left,
    "tricks do not help the contract": lambda f: not f.counts(f.me),
    "will bring the <N> tricks?": (
        lambda f, n: f.counts(f.me) and f.need(f.me) == n <= len(f.boss_spades())
    ),
    "<C> is the only legal move": lambda f, card: f.legal == [card],
    "<C>(?=.* are as good as each other)": lambda f, card: _touching(f, card, f.card),
    "on average, than <C>": lambda f, card: card in f.legal,
    "On nil and out of <S>": lambda f, s: f.led == s and not f.mine(s),
    "can overtrump you": lambda f: (
        not f.is_out_of(PARTNERSHIP.left_of(f.me), "S") and f.theirs("S")
    ),
    "[Ll]ose this trick with <C>": lambda f, card: card in f.legal,
}
CAUSES = {
    "With <C>, ": lambda f, card: card in f.legal and card != f.card,
    "(?:your side needs) <N> more tricks?, with <N> left": (
        lambda f, n, left: 0 < f.need(f.me) == n <= left == f.left
    ),
    "they need <N> more tricks?, with <N> left": (
        lambda f, n, left: 0 < f.need(PARTNERSHIP.left_of(f.me)) == n <= left == f.left
    ),
    "<N> more bags? would cost you <N> points": (
        lambda f, *n: n == (f.bags_to_go(f.me), f.rules.bag_penalty)
    ),
    "<N> more bags? would cost them <N> points": (
        lambda f, *n: n == (f.bags_to_go(PARTNERSHIP.left_of(f.me)), f.rules.bag_penalty)
    ),
    "give them <N> more bag": lambda f, n: n == f.bags_to_go(PARTNERSHIP.left_of(f.me)),
    r"[Pp]layed now, <C> wins <N>% of the time\. Kept back, it (?:wins only <N>%|hardly)": (
        lambda f, card, now, kept=0: _may_win(f, card) and card == f.card and now > kept
    ),
    r"keep <C>, it wins a trick later <N>% [a-z ]+\. Played now, <C> (?:wins only <N>%|hardly)": (
        lambda f, card, kept, same, now=0: (
            _may_win(f, card) and card == same != f.card and now < kept
        )
    ),
    r"<C> wins an unwanted trick <N>% of the time\. Kept back, it can lose one instead <N>%": (
        lambda f, card, now, loses: _may_win(f, card) and now > 100 - loses
    ),
    r"<C> loses <N>% of the time\. If you keep it, it wins an unwanted trick later <N>%": (
        lambda f, card, loses, kept: _may_win(f, card) and 100 - loses < kept
    ),
    r"a chance to lose <C>\. If you keep it, it wins an unwanted trick later <N>%": (
        lambda f, card, kept: card == f.card and kept > 0
    ),
    "<C> is enough to win <N>% of the time, and you still have <C>": (
        lambda f, card, _, other: card in f.winners() and f.beats(other, card) and other in f.held
    ),
    "(?:it falls under|usually with|can lose to) <C>": lambda f, card: (
        card in (*f.out, *f.trick.values())
    ),
    "(?:because it is|which can be) (?:over)?trumped|usually by trumping": (
        lambda f: f.theirs("S") or any(f.suit[card] == "S" for card in f.trick.values())
    ),
    "the usual <C>|a little better than <C>": (lambda f, card: card in f.legal and card != f.card),
    "[Yy]ou keep <C> (?:to|for|as)": lambda f, card: card in f.legal and card != f.card,
    "keep <C> to beat <C> with": lambda f, card, other: other in f.out and f.beats(card, other),
    "[Yy]ou are rid of <C>": lambda f, card: card == f.card,
    "[Aa] spade lead draws": lambda f: not f.trick and f.suit[f.card] == "S",
    "[Yy]ou run out of <S> sooner": lambda f, s: f.suit[f.card] == s,
    "round of <S> (?:draws|leaves <P>)": lambda f, s, *_: not f.trick and f.suit[f.card] == s,
    "can get rid of a high <S> under it": lambda f, s: not f.trick and f.suit[f.card] == s,
    "give <P> no chance to drop a high <S> under <C>": (
        lambda f, seat, s, card: f.live_nil(seat) and card in f.mine(s) and card != f.card
    ),
    "<C> is (?:harder|easier) for <P> to play under": (
        lambda f, card, seat: not f.trick and card == f.card and f.live_nil(seat)
    ),
    "<P> is often out of <S>": lambda f, seat, _: f.live_nil(seat),
    "leading <C> would let them": lambda f, card: not f.trick and card in f.legal,
    "[Yy]ou leave <S> for the others": lambda f, s: not f.trick and f.suit[f.card] != s,
    "[Tt]he others hold only <N> <S>": lambda f, n, s: len(f.theirs(s)) == n,
    "your side needs <N> more, and should": lambda f, n: 0 < f.need(f.me) == n <= f.left,
    "[Yy]our nil is as safe as with <C>": lambda f, card: f.live_nil(f.me) and card in f.legal,
    "no card above a jack": lambda f: not any(card[0] in "AKQ" for card in f.held),
    "With only <N> <S> out, partner may": lambda f, n, _: n == len(f.above(f.card)),
    "wins a later trick <N>% of the time, against <N>% if you play <C> now": (
        lambda f, better, worse, card: better > worse and card in f.legal
    ),
    "<P>, on nil, will not want": lambda f, seat: f.live_nil(seat) and _to_play(f, seat),
    "do not take a trick with <C> now": Facts.is_boss,
    "<C> forces out a higher <S>": lambda f, card, s: f.suit[card] == s and f.above(card),
    "toward partner, who takes the trick <N>% [^.]*?against <N>% with <C>": (
        lambda f, better, worse, card: not f.trick and better > worse and card in f.legal
    ),
    ", so [^.]*? <N>% of the time, against <N>% (?:if you|otherwise)": lambda f, a, b: a != b,
    "[Ii]f you keep <C>, it [a-zA-Z', ]+ <N>%": lambda f, card, _: card in f.legal,
    "[Yy]our <C> (?:wins|is forced|is there|gets under|has to)": lambda f, card: card in f.held,
    "they win a trick with <C>": lambda f, card: card in f.out,
    "(?:[Tt]hey trump|[Pp]artner trumps) a <S>": lambda f, s: s != "S" and f.theirs("S"),
    "[Yy]ou trump a <S>": lambda f, s: s != "S" and f.mine("S"),
    "[Pp]artner's card wins without help <N>%": lambda f, _: (
        f.trick.get(PARTNERSHIP.opposite(f.me)) == f.top
    ),
    "[Pp]artner can take this trick <N>%": lambda f, _: len(f.trick) == 1,
    "so <C> (?:is better kept|costs you no)": lambda f, card: card in f.legal,
    "[Ww]ith <C>, [^.]*?(?<!only) <N>% of the time, against <N>%(?! with| other)": (
        lambda f, card, worse, better: card in f.legal and worse > better
    ),
    "With <C>, [^.]*? only <N>% of the time, against <N>%": (
        lambda f, card, worse, better: card in f.legal and worse < better
    ),
    "[.:] [a-zA-Z' ]*(?:<C>[a-zA-Z' ]*)? <N>% of the time, against <N>% with <C>": (
        lambda f, *said: said[-1] in f.legal and said[-3] > said[-2]
    ),
    "side takes <N>.<N> tricks in <S>, against <N>.<N>": lambda f, *n: n[:2] != n[3:],
    "<P> (?:probably )?has <C>, since": (
        lambda f, seat, card: card in f.out and not f.is_out_of(seat, f.suit[card])
    ),
    "<P> and <P> are out of <S>": lambda f, a, b, s: f.is_out_of(a, s) and f.is_out_of(b, s),
    "<P> bid (?:only )?<B>": lambda f, seat, bid: f.table.bids[seat] == bid,
    "<P> did not beat <C>": lambda f, seat, card: f.played_under(seat, card),
    "<P>, on nil, dropped only <C> under <C>": (
        lambda f, seat, own, card: f.on_nil(seat) and f.played_under(seat, card) == own
    ),
    "If they make their bid, they win": lambda f: (
        f.goes_out(f.reach(PARTNERSHIP.left_of(f.me)))
        and f.reach(PARTNERSHIP.left_of(f.me)) > f.reach(f.me)
    ),
    "Making your bid can win": lambda f: f.goes_out(f.reach(f.me)),
}
SLIPS = {
    "<C> trumps partner's winner": lambda f, card: (
        f.trick.get(PARTNERSHIP.opposite(f.me)) == f.top
        and card in f.winners()
        and f.led != "S" == f.suit[card]
    ),
    "<C> overtakes partner's winner": (
        lambda f, card: f.trick.get(PARTNERSHIP.opposite(f.me)) == f.top and card in f.winners()
    ),
    "<C> throws an honour under <C>": (
        lambda f, card, top: card[0] in "AKQJ" and top == f.top and _loses(f, card)
    ),
    "<C> busts your own nil": (
        lambda f, card: f.live_nil(f.me) and len(f.trick) == 3 and card in f.winners()
    ),
    "<C> leaves partner's nil uncovered": (
        lambda f, card: f.trick.get(PARTNERSHIP.opposite(f.me)) == f.top and _loses(f, card)
    ),
    "<C> rescues their nil": lambda f, card: (
        card in f.winners() and any(f.live_nil(s) and c == f.top for s, c in f.trick.items())
    ),
    "<B> is an overbid": lambda f, bid: bid > _tricks(f),
    "<B> is an underbid": lambda f, bid: bid < _tricks(f),
    "fails the nil checklist": lambda f: not _passes(f),
}


def _allowance(f):
    return 4 + (sum(f.suit[card] == "S" for card in f.order) - 13) // 2


def _tricks(f):
    return max(0, f.count() - _allowance(f)) // 3


def _allowed(f):
    """Return the most risk that the nil checklist allows this hand."""
    partners = f.table.bids[PARTNERSHIP.opposite(f.me)]
    return (
        (6 if partners is None else min(partners + 3, 9)) - _tricks(f) + 5 * bool(f.rules.nil_pass)
    )


def _passes(f):
    """Return whether the hand passes the nil checklist."""
    spades_fit = len(f.kept("S")) <= 3 and f.order[0] not in f.kept("S")
    clubs = f.kept("C") if f.rules.first_trick == "low-clubs" else []
    if clubs and sum(f.beats(clubs[-1], card) for card in f.theirs("C")) >= 3:
        return False
    return spades_fit and f.nil_risk() <= _allowed(f) and not f.on_nil(PARTNERSHIP.opposite(f.me))


def _total(f):
    return sum(bid or 0 for bid in f.table.bids) + 2 * len(f.table.waiting[1:]) + _tricks(f)


BIDS = {
    "<N> (?:each )?for <C>": lambda f, n, card: card in f.held and f.points(card) == n,
    "(?:,| and) <C>(?=[^.]*\\. That is)": lambda f, card: card in f.held and f.points(card),
    "<N> for <N> spades?": lambda f, points, n: points == 2 * n == 2 * len(f.mine("S")),
    "That is <N> points?: take off <N> and divide by 3, for <N> tricks?": (
        lambda f, points, off, n: (
            points == f.count() and n == max(0, points - off) // 3 == _tricks(f)
        )
    ),
    "your count is 0": lambda f: not f.count(),
    "bids so far are (?:high|low), at <N>": lambda f, n: sum(bid or 0 for bid in f.table.bids) == n,
    "in play your <S> bring about [0-9½]+, not [0-9½]+": lambda f, s: f.mine(s),
    "close choice between <B> and <B>": lambda f, bid, other: bid == f.bid != other,
    "is worth <N> points": lambda f, n: f.rules.nil == n,
    "With a bid of <N>, your side would be set <N>% of the time, against <N>%": (
        lambda f, bid, worse, better: bid > f.bid and worse > better
    ),
    "makes that <N>% of the time, and a bid of <N>": lambda f, _, bid: bid < f.bid,
    "passes the checklist": _passes,
    "you keep <N> spades?": lambda f, n: (
        (len(f.to_pass), len(f.kept("S"))) == (f.rules.nil_pass, n)
    ),
    "<C>(?=[^.:]* you keep)": lambda f, card: card in f.held,
    "Being set now loses the match, so bid a safe <B>": lambda f, bid: (
        f.last_set(f.me) and bid == f.bid
    ),
    "(?:[Bb]id|A|between|and|,) blind <N>": lambda f, n: (
        f.table.offering and f.rules.blind_bid <= n <= 13
    ),
    "are all low enough": lambda f: not f.nil_risk(),
    "are <N> ranks? too high in all, where <N> are allowed": (
        lambda f, risk, allowed: (risk, allowed) == (f.nil_risk(), _allowed(f))
    ),
    "With 2 for <P>": lambda f, seat: f.table.bids[seat] is None and seat != f.me,
    "would total <N>": lambda f, n: _total(f) == n,
    "one fewer: <B>": lambda f, bid: bid == f.bid == _tricks(f) - 1,
    "round up: <B>": lambda f, bid: bid == f.bid == _tricks(f) + 1,
    "for <N> tricks?\\. Bid <B>\\.": lambda f, n, bid: n == bid,
    "(?:Bid|at least) <B>": lambda f, bid: f.bid == bid,
    "not the usual <B>": lambda f, bid: f.bid != bid,
    "\\b(?:[Bb]idding|bid of|or|than) <B>(?![0♠♥♦♣])": lambda f, bid: (
        f.table.bidding and bid != f.bid
    ),
    "13 tricks allow": lambda f: f.bid + f.table.bids[PARTNERSHIP.opposite(f.me)] == 13,
    "you win the match <N> to <N>": lambda f, ours, theirs: (
        (ours, theirs) == (f.reach(f.me, f.bid), f.reach(PARTNERSHIP.left_of(f.me), f.bid))
        and f.goes_out(ours)
        and ours > theirs
    ),
}
SCORES = {
    "If your side makes <N>": lambda f, n: f.contract(f.me) + (f.bid or 0) == n,
    "<N> from partner is enough to reach <N>": (
        lambda f, n, target: f.reach(f.me, f.bid) + 10 * n >= target == f.rules.target
    ),
    "That is enough": lambda f: f.goes_out(f.reach(f.me, f.bid)),
    "If they make <N>": lambda f, n: f.contract(PARTNERSHIP.left_of(f.me)) == n,
    "you reach <N>": lambda f, n: f.reach(f.me, f.bid) == n and f.goes_out(n),
    "they reach <N>": lambda f, n: f.reach(PARTNERSHIP.left_of(f.me), f.bid) == n and f.goes_out(n),
    "and win, so you must": lambda f: f.reach(PARTNERSHIP.left_of(f.me)) > f.reach(f.me, f.bid),
    "you must set them|Only a set will do": lambda f: (
        0 < f.need(PARTNERSHIP.left_of(f.me)) <= f.left
    ),
    "[Tt]his is the last hand": lambda f: f.last_hand,
    "[Yy]ou lose the match if set": lambda f: f.last_set(f.me),
    "[Tt]hey lose the match if set": lambda f: f.last_set(PARTNERSHIP.left_of(f.me)),
    "[Tt]he target is <N>": lambda f, n: f.rules.target == n,
}
# These are the engine's estimates. All that the cards can tell is that they point the right way.
ODDS = {
    "(?:its bid|are set|is bust|comes home|win the match) <N>% of the time, against <N>%": (
        lambda f, better, worse: 100 >= better > worse >= 0
    ),
    "(?:nil comes home|nil would come home only|is made) <N>% of the time(?!, against)": (
        lambda f, odds: 0 <= odds <= 100
    ),
    "[Yy]our side takes <N>.<N> bags on average, against <N>.<N>": lambda f, *n: n[:2] < n[2:],
    "[Tt]hey take <N>.<N> bags on average, against <N>.<N>": lambda f, *n: n[:2] > n[2:],
    "scores <N> more points": lambda f, n: n > 0,
}
PASSES = {"(?<!has )<C>": lambda f, card: card in f.held}
CLAIMS = CARDS | CAUSES | SLIPS | BIDS | SCORES | ODDS


@cache
def _compiled(claim):
    """Return the letters of a claim's slots, and the claim as a compiled pattern."""
    pattern = re.sub("<([A-Z])>", lambda slot: _SLOTS[slot[1]], claim)
    return re.findall("<([A-Z])>", claim), re.compile(pattern)


def _halves(text):
    return int(text.replace("nothing", "0").removesuffix("½") or 0) + text.endswith("½") / 2


def _without_the_count_of_tricks(f, text):
    """Check a bid's sentence on what each suit is worth. Return the rest, and any faults."""
    count = re.search(r"The hand counts (\S+) tricks?: ([^.]*)\.", text)
    danger = re.search(r"Your main danger is in (\w+)s(?:, with ([^.]*))?\.", text)
    is_true = True
    if count:
        parts = [each.split(" for ") for each in re.split(", | and ", count[2])]
        is_true = (
            sum(_halves(tricks) for tricks, _ in parts) == _halves(count[1]) == f.likely_tricks()
        )
        for tricks, what in parts:
            if what.startswith("holding"):
                is_true &= int(what.split()[1]) == len(f.mine("S")) == _halves(tricks) + 3
            elif what.startswith("trumping"):
                is_true &= len(f.mine(SUITS[what.split()[1][:-1]])) <= 1
            else:
                is_true &= sum(map(f.tricks_for, _cards_in(what, f))) == _halves(tricks)
    elif danger:
        is_true = _cards_in(danger[2] or "", f) == f.mine(SUITS[danger[1]])
    sentence = (count or danger or [""])[0]
    return text.replace(sentence, ""), [] if is_true else [f"false: {sentence}"]


def _cards_in(text, f):
    return [_value("C", each, f) for each in re.findall(_SLOTS["C"], text)]


def faults(view, action, text):
    """Return the statements in the text that are false or unread. `action` is the advised move."""
    facts = Facts(view, getattr(action, "card", None))
    read = set()
    text, found = _without_the_count_of_tricks(facts, text)
    if passed := re.search("once you pass (.*) you keep", text):
        facts.to_pass = _cards_in(passed[1], facts)
    claims = CLAIMS | (PASSES if view.table.passing else {})
    facts.bid = action.tricks if isinstance(action, Bid) else None
    for claim, holds in claims.items():
        slots, pattern = _compiled(claim)
        for match in pattern.finditer(text):
            values = [
                _value(*pair, facts) for pair in zip(slots, match.groups(), strict=True) if pair[1]
            ]
            read.update(range(*match.span()))
            if not holds(facts, *values):
                found.append(f"false: {match[0]}")
    for match in re.finditer(r"\d+|[♠♥♦♣]|\b[BL]J\b|North|East|South|West", text):
        if match.start() not in read:
            found.append(f"unread: {text[max(0, match.start() - 20) : match.end()]}")
    return found
