"""A position worked out again from its cards, with none of the playbook's or the coach's code."""

from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.scoring import BidResult, score_hand
from spades_cli.game.seats import SEATS

SUITS = {"spade": "S", "heart": "H", "diamond": "D", "club": "C"}


class Facts:
    def __init__(self, view, card=None):
        """`card` is the one that is being advised."""
        table = self.table = view.table
        self.rules, self.me, self.held, self.card = table.rules, view.seat, view.cards, card
        self.order, self.suit = table.rules.deck.cards, table.rules.deck.suit
        self.tricks = [trick for trick in (*table.tricks, table.trick) if trick]
        gone = [card for trick in self.tricks for _, card in trick]
        self.out = [card for card in self.order if card not in (*gone, *self.held)]
        self.trick, self.left = dict(table.trick), 13 - len(table.tricks)
        self.led = self.suit[table.trick[0].card] if table.trick else None
        self.top, self.to_pass = None, ()
        for each in self.trick.values():
            self.top = each if self.top is None or self.beats(each, self.top) else self.top
        self.legal = self.mine(self.led) or list(self.held)
        if not self.led and table.spades_barred:
            self.legal = [card for card in self.held if self.suit[card] != "S"] or self.legal
        forced = {"free": 0, "club-lead": 1, "low-clubs": 4}[self.rules.first_trick]
        if table.playing and len(gone) < forced:
            self.legal = self.mine("C")[-1:] or self.mine("H") + self.mine("D") or self.legal

    def beats(self, card, other):
        if self.suit[card] == self.suit[other]:
            return self.order.index(card) < self.order.index(other)
        return self.suit[card] == "S"

    def mine(self, suit):
        """Highest first."""
        return [card for card in self.order if card in self.held and self.suit[card] == suit]

    def theirs(self, suit):
        return [card for card in self.out if self.suit[card] == suit]

    def above(self, card):
        return [each for each in self.theirs(self.suit[card]) if self.beats(each, card)]

    def is_boss(self, card):
        return card in self.held and not self.above(card)

    def boss_spades(self):
        bosses = filter(self.is_boss, self.mine("S"))
        return [card for card in bosses if not self.top or self.beats(card, self.top)]

    def winners(self):
        """Lowest first."""
        legal = [card for card in self.order[::-1] if card in self.legal]
        return [card for card in legal if self.top and self.beats(card, self.top)]

    def seat(self, name):
        name = name.lower()
        return PARTNERSHIP.opposite(self.me) if name == "partner" else SEATS["nesw".index(name[0])]

    def is_out_of(self, seat, suit):
        """By failing to follow, or by leading an unbroken spade."""
        barred = self.rules.spade_leads == "after-break"
        first = self.tricks[0] if self.tricks and self.rules.first_trick == "low-clubs" else ()
        if suit != "S" and any(s == seat and self.suit[card] == "S" for s, card in first):
            return True
        for (leader, lead), *others in self.tricks:
            if barred and leader == seat and self.suit[lead] == "S" and suit != "S":
                return True
            for player, card in others:
                if player == seat and self.suit[lead] == suit != self.suit[card]:
                    return True
                barred &= not self.suit[card] == "S" != self.suit[lead]
        return False

    def on_nil(self, seat):
        return self.rules.nil > 0 and self.table.bids[seat] == 0

    def live_nil(self, seat):
        return self.on_nil(seat) and not self.table.taken[seat]

    def counts(self, seat):
        return not self.on_nil(seat) or self.rules.failed_nil_tricks == "help"

    def contract(self, seat):
        return sum(self.table.bids[each] or 0 for each in (seat, PARTNERSHIP.opposite(seat)))

    def need(self, seat):
        won = sum(
            self.table.taken[each]
            for each in (seat, PARTNERSHIP.opposite(seat))
            if self.counts(each)
        )
        return self.contract(seat) - won

    def spare(self):
        return (
            self.left - max(self.need(self.me), 0) - max(self.need(PARTNERSHIP.left_of(self.me)), 0)
        )

    def bags_to_go(self, seat):
        """How many more bags bring its side the penalty."""
        pair = seat, PARTNERSHIP.opposite(seat)
        as_bags = self.rules.failed_nil_tricks == "bags"
        of_a_nil = sum(self.table.taken[s] for s in pair if self.on_nil(s) and as_bags)
        bags = (
            self.table.standing.bags[PARTNERSHIP.side_of(seat)]
            + max(0, -self.need(seat))
            + of_a_nil
        )
        return self.rules.bag_limit - bags

    def played_under(self, seat, card):
        """The seat's card, if it followed this one in a trick and did not beat it."""
        for trick in self.tricks:
            cards, own = [each for _, each in trick], dict(trick).get(seat)
            if own and card in cards[: cards.index(own)] and self.beats(card, own):
                return own
        return None

    def reach(self, seat, own_bid=None):
        """Its side's score if the bids so far are just made."""
        bids, taken = list(self.table.bids), list(self.table.taken)
        if own_bid is not None:
            bids[self.me] = own_bid
        pair = sorted((seat, PARTNERSHIP.opposite(seat)), key=lambda each: bids[each] or 0)
        short = sum(bids[each] or 0 for each in pair) - (self.contract(seat) - self.need(seat))
        taken[pair[1]] += max(short, 0)
        bid_results = [BidResult(bids[s], taken[s], s in self.table.blind) for s in SEATS]
        lines, _ = score_hand(self.rules, self.table.standing, bid_results)
        points = sum(line.points for line in lines if line.side == PARTNERSHIP.side_of(seat))
        return self.table.standing.score[PARTNERSHIP.side_of(seat)] + points

    def points(self, card):
        """As the page on counting gives them."""
        suit = self.suit[card]
        place = [each for each in self.order if self.suit[each] == suit].index(card)
        guarded = len(self.mine(suit)) > place
        return max(0, 4 - place if suit == "S" else (3 - place) * guarded)

    def count(self):
        return sum(map(self.points, self.held)) + 2 * len(self.mine("S"))

    def tricks_for(self, card):
        """As the rules course counts a card of the hand."""
        suit = self.suit[card]
        place = [each for each in self.order if self.suit[each] == suit].index(card)
        if card not in self.held or place > 2 or len(self.mine(suit)) <= place:
            return 0
        return 1 if suit == "S" or not place else 0.5 * (len(self.mine(suit)) < 6)

    def likely_tricks(self):
        """As the rules course counts the hand."""
        spades = self.mine("S")
        spare = min(len(spades), 3) - sum(map(self.tricks_for, spades))
        short = sum(len(self.mine(suit)) <= 1 for suit in "HDC")
        return (
            sum(map(self.tricks_for, self.held)) + max(0, len(spades) - 3) + min(short, spare) / 2
        )

    def goes_out(self, score):
        return score >= self.rules.target or self.last_hand

    @property
    def last_hand(self):
        return 0 < self.rules.hand_limit <= self.table.standing.played + 1

    def last_set(self, seat):
        return (
            0 < self.rules.sets_to_lose <= self.table.standing.sets[PARTNERSHIP.side_of(seat)] + 1
        )

    def kept(self, suit):
        return [card for card in self.mine(suit) if card not in self.to_pass]

    def nil_risk(self):
        risk = 0
        for suit in "SHDC":
            run = [each for each in self.order if self.suit[each] == suit]
            ranks = [14 - run.index(card) for card in self.kept(suit)[::-1]]
            limits = [7] * 13 if suit == "S" else [5, 7, 10]
            risk += sum(max(0, rank - most) for rank, most in zip(ranks, limits, strict=False))
        return risk
