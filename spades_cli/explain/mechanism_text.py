"""This module words how one card does better than another, as in "kept back, it is trumped".

Every sentence speaks to the player whose move it is.
"""

from spades_cli.coach.findings import Comparison, Ending, Fate, Happening, Mechanism
from spades_cli.coach.hand_reading import STRONG_BID
from spades_cli.coach.happenings import Happenings, Link
from spades_cli.explain.cause_text import figure_text, how_often, nil_owner
from spades_cli.explain.technique_text import holder
from spades_cli.game.actions import Action
from spades_cli.game.cards import SPADES, SUIT_NAMES, Card, show
from spades_cli.game.english import counted, listed
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.techniques.purposes import DUCKING, Aim, Way, aim_of

NEARLY_NEVER, NEARLY_ALWAYS = 0.015, 0.985
FEW_OUT = 5  # cards of a suit, at which someone will soon be out of it

_HAPPENINGS = {
    Way.THIS_TRICK: "your side takes this trick",
    Way.PARTNERS_TRICK: "partner's card takes this trick",
    Way.PARTNER_WINS: "partner takes this trick",
    Way.KEPT_CARD: "your {card} wins a later trick",
    Way.YOU_TRUMP: "you trump a {suit} later",
    Way.PARTNER_TRUMPS: "partner trumps a {suit}",
    Way.THEY_TRUMP: "they trump a {suit}",
    Way.THEIR_CARD: "they win a trick with {card}",
    Way.BUST_NOW: "{nil} nil takes this trick",
    Way.BUST_IN_SUIT: "{nil} nil is bust later in {suit}s",
    Way.BUST_BY_CARD: "your {card} gets under {nil} nil later",
    Way.FREE_THROW: "{nil} nil gets a free throw",
    Way.KEEPS_LEAD: "you win the lead",
    Way.COVER: "your {card} is there to cover partner later",
}
_FOR_ONE_AIM = {
    (Way.BUST_BY_CARD, Aim.OWN_NIL): "your {card} is forced to win a later trick",
    (Way.COVER, Aim.THEIR_NIL): "your {card} has to be played over {nil} nil later, and saves it",
}
_LINKS = {
    Link.KEEPS_A_CARD: "you keep {other} to {use} with",
    Link.SHEDS_A_CARD: "you are rid of {move}",
    Link.ROOM_UNDER_THE_LEAD: "partner can get rid of a high {suit} under it",
    Link.NO_ROOM_UNDER_THE_LEAD: "{nil} cannot get rid of a high {suit} under your {other}",
    Link.WEARS_DOWN: "each round of {suit}s leaves {nil} fewer low ones to duck with",
    Link.RUNS_OUT: "you run out of {suit}s sooner, and can then cover by trumping",
}


def happening_text(view: View, goal: Goal, happening: Happening) -> str:
    """Return a clause for something that can happen in the play, such as "they trump a heart"."""
    way, subject = happening
    sentence = _FOR_ONE_AIM.get((way, aim_of(view, goal))) or _HAPPENINGS[way]
    is_card = subject in view.table.rules.deck.suit
    card, suit = (show(subject), "") if is_card else ("", SUIT_NAMES.get(subject, ""))
    return sentence.format(card=card, suit=suit, nil=nil_owner(view, goal))


class MechanismText:
    """This words one mechanism: the event that makes one card better than another."""

    def __init__(self, view: View, comparison: Comparison[Action], mechanism: Mechanism) -> None:
        assert comparison.decisive
        self.view, self.deck, self.mechanism = view, view.table.rules.deck, mechanism
        self.goal, self.aim = comparison.decisive, aim_of(view, comparison.decisive)
        self.comparison, (self.better, self.worse) = comparison, comparison.cards
        self.way, self.subject = mechanism.happening
        self.is_lead = not view.table.trick

    @property
    def is_obvious(self) -> bool:
        """This is true if one card plainly takes this trick and the other plainly does not."""
        _, after_better, after_worse, _ = self.mechanism
        is_certain = abs(after_better - after_worse) >= NEARLY_ALWAYS
        return self.way == Way.THIS_TRICK and is_certain and not self.is_lead

    def how(self, odds_only: bool = False) -> str:
        """Return why the better card is better, with the odds and with no final full stop.

        `odds_only` is for when a technique's sentence has given the idea already.
        """
        _, after_better, after_worse, _ = self.mechanism
        move, other, way = show(self.better), show(self.worse), self.way
        if way == Way.PLAYED_CARD:
            return self._played_card(odds_only)
        if way == Way.KEPT_CARD and self.subject == self.worse:
            return self._kept_card()
        if way == Way.PARTNERS_TRICK:
            anyway = f"partner's card wins without help {how_often(max(after_better, after_worse))}"
            if after_better > after_worse:
                return f"{anyway}, so {other} is better kept for another trick"
            return f"{anyway}, so {move} costs you no extra trick now, where later it would win one"
        if way == Way.PARTNER_WINS and after_worse < NEARLY_NEVER and not self.is_lead:
            wins = f"partner can take this trick {how_often(after_better)}"
            return f"{wins}{self._how_the_trick_goes()}, so {other} is better kept for another"
        if way == Way.PARTNER_WINS and self.is_lead:
            wins = f"that leads toward partner, who takes the trick {how_often(after_better)}"
            return f"{wins}{self._how_the_trick_goes()}, against {after_worse:.0%} with {other}"
        if way in (Way.FREE_THROW, Way.KEEPS_LEAD):
            figure = figure_text(self.view, self.comparison)
            return figure if odds_only else ". ".join(filter(None, (self._link(), figure)))
        if way == Way.SUIT:
            tricks = f"{after_better:.1f} tricks in {SUIT_NAMES[self.subject]}s"
            return f"{self._link()}, so your side takes {tricks}, against {after_worse:.1f}"
        happens = happening_text(self.view, self.goal, self.mechanism.happening)
        if self.subject in (self.better, self.worse):
            does = happens.removeprefix(f"your {show(self.subject)} ")
            odds = how_often(max(after_better, after_worse))
            return f"if you keep {show(self.subject)}, it {does} {odds}"
        if way == Way.BUST_NOW and after_worse >= NEARLY_ALWAYS:
            return f"with {other}, {happens}"
        odds = f"{happens} {how_often(after_better)}, against {after_worse:.0%}"
        if not odds_only and (link := self._link()):
            return f"{link}, so {odds} {'otherwise' if other in link else f'with {other}'}"
        if after_better < after_worse:
            return f"with {other}, {happens} {how_often(after_worse)}, against {after_better:.0%}"
        return f"{odds} with {other}{self._how_the_trick_goes()}"

    def drawback(self) -> str:
        """Return what goes wrong after the worse card, without naming the better one, or ""."""
        _, after_better, after_worse, _ = self.mechanism
        if self.way == Way.KEPT_CARD and self.subject == self.worse:
            return self._kept_card()
        if self.way == Way.SUIT or self.subject == self.better:
            return ""
        happens = happening_text(self.view, self.goal, self.mechanism.happening)
        only = "only " * (after_worse < after_better)
        odds = f"{only}{how_often(after_worse)}, against {after_better:.0%}"
        return f"with {show(self.worse)}, {happens} {odds}"

    def _played_card(self, odds_only: bool) -> str:
        _, now, kept, _ = self.mechanism
        move, other = show(self.better), show(self.worse)
        if self.aim in DUCKING:
            unwanted = f"it wins an unwanted trick later {how_often(kept)}"
            if odds_only and now < NEARLY_NEVER:
                return f"if you keep {move}, {unwanted}"
            if now < NEARLY_NEVER:
                return f"this is a chance to lose {move}. If you keep it, {unwanted}"
            return f"played now, {move} loses {how_often(1 - now)}. If you keep it, {unwanted}"
        if not self.is_lead and self._are_one_suit and not self._plays_higher:
            return f"{move} is enough to win {how_often(now)}, and you still have {other}"
        later = f"wins only {kept:.0%}" if kept >= NEARLY_NEVER else "hardly ever wins"
        return f"played now, {move} wins {how_often(now)}. Kept back, it {later}{self._because()}"

    def _kept_card(self) -> str:
        _, kept, now, _ = self.mechanism
        other = show(self.worse)
        if self.aim in DUCKING:
            wins = f"played now, {other} wins an unwanted trick {how_often(now)}"
            return f"{wins}. Kept back, it can lose one instead {how_often(1 - kept)}"
        later = f"if you keep {other}, it wins a trick later {how_often(kept)}"
        if not self.view.table.would_be_winning(self.worse):
            return later
        wins = f"wins only {now:.0%}" if now >= NEARLY_NEVER else "hardly ever wins"
        return f"{later}. Played now, it {wins}{self._because()}"

    @property
    def _are_one_suit(self) -> bool:
        return self.deck.suit[self.better] == self.deck.suit[self.worse]

    @property
    def _plays_higher(self) -> bool:
        return self._are_one_suit and self.deck.beats(self.better, self.worse)

    @property
    def _surely(self) -> str:
        """This is "often " unless the nil bidder has shown out of the suit that is in question."""
        assert self.goal.seat is not None
        card = self.better if self.aim == Aim.PARTNERS_NIL else self.worse
        return "" if self.deck.suit[card] in self.view.table.voids()[self.goal.seat] else "often "

    def _because(self) -> str:
        """Return a clause such as ", mostly because it is trumped" on why a card loses, or ""."""
        match self.mechanism.ending:
            case Ending(Fate.THROWN):
                return ", mostly because you have to throw it on another suit"
            case Ending(Fate.TRUMPED):
                over = "over" * (self.deck.suit[self.subject] == SPADES)
                return f", mostly because it is {over}trumped"
            case Ending(Fate.BEATEN, _, card):
                higher = f"a higher {SUIT_NAMES[self.deck.suit[self.subject]]}"
                return f", mostly because it falls under {show(card) if card else higher}"
        return ""

    def _how_the_trick_goes(self) -> str:
        """Return a clause on how partner, or else the opponents, usually take this trick, or ""."""
        ending = self.mechanism.ending
        if ending and self.way == Way.PARTNER_WINS:
            suit = SUIT_NAMES[self.view.table.led or self.deck.suit[self.better]]
            card = show(ending.card) if ending.card else f"a higher {suit}"
            return f", usually {'by trumping' if ending.fate == Fate.TRUMPED else f'with {card}'}"
        if not ending or not (ending.card or ending.fate == Fate.TRUMPED):
            return ""
        if self.way != Way.THIS_TRICK or not self.view.table.would_be_winning(self.worse):
            return ""
        if ending.card:
            return f", which can lose to {show(ending.card)}"
        return f", which can be {'over' * (self.deck.suit[self.worse] == SPADES)}trumped"

    def _link(self) -> str:
        """Return a clause that links the choice of card to the event, or "" if none is needed.

        An example is "a spade lead draws their trumps".
        """
        move, other, suit_of = show(self.better), show(self.worse), self.deck.suit
        played, spared = (SUIT_NAMES[suit_of[card]] for card in (self.better, self.worse))
        is_of_played = suit_of.get(self.subject, self.subject) == suit_of[self.better]
        match self.way:
            case Way.THEY_TRUMP:
                return "a spade lead draws their trumps"
            case Way.YOU_TRUMP if self.aim in DUCKING:
                return f"you keep {other} to follow suit with"
            case Way.YOU_TRUMP:
                return f"you run out of {played}s sooner"
            case Way.KEPT_CARD if is_of_played:
                return f"a round of {played}s draws out higher ones"
            case Way.KEPT_CARD if self.is_lead:
                return f"you leave {spared}s for the others to lead"
            case Way.KEPT_CARD:
                return f"you keep {other} as a guard"
            case Way.THEIR_CARD:
                return f"you keep {other} to beat {show(self.subject)} with"
            case Way.SUIT if self.aim not in DUCKING and self._plays_higher:
                return f"{move} forces out a higher {played}"
            case Way.SUIT if self.aim not in DUCKING:
                return f"you keep {other} for later"
            case Way.SUIT if is_of_played and not self._are_one_suit:
                return f"you are rid of {move}"
            case Way.SUIT:
                return f"you keep {other} to duck with"
            case Way.BUST_NOW if self.is_lead and self.aim != Aim.OWN_NIL:
                assert self.goal.seat is not None
                ease = "harder" if self.aim == Aim.THEIR_NIL else "easier"
                return f"{move} is {ease} for {holder(self.view, self.goal.seat)} to play under"
            case Way.KEEPS_LEAD:
                return "it can win the lead, and then you choose the suit that the nil must face"
            case Way.FREE_THROW if self.aim == Aim.PARTNERS_NIL:
                return f"partner is {self._surely}out of {played}s, and can throw a dangerous card"
            case Way.FREE_THROW:
                assert self.goal.seat is not None
                out = f"{holder(self.view, self.goal.seat)} is {self._surely}out of {spared}s"
                return f"{out}, so leading {other} would let them throw a dangerous card"
            case Way.BUST_IN_SUIT:
                return self._link_to_a_later_bust()
        return ""

    def _link_to_a_later_bust(self) -> str:
        assert self.goal.seat is not None
        events = Happenings(self.view, self.better, self.worse, self.goal)
        link = events.link_to_a_later_bust(self.subject)
        assert link
        return _LINKS[link].format(
            move=show(self.better),
            other=show(self.worse),
            suit=SUIT_NAMES[self.subject],
            nil=holder(self.view, self.goal.seat),
            use={Aim.OWN_NIL: "duck", Aim.PARTNERS_NIL: "cover", Aim.THEIR_NIL: "attack"}[self.aim],
        )

    def known_fact(self) -> str:
        """Return a clause such as "West is out of hearts" that supports the advice, or else ""."""
        view, table, ending = self.view, self.view.table, self.mechanism.ending
        me, suit = view.seat, self.deck.suit.get(self.subject, self.subject)
        is_trumped = bool(ending and ending.fate == Fate.TRUMPED)
        if self.way == Way.THIS_TRICK and self.aim in DUCKING and self.is_lead:
            return self._higher_cards(self.better)
        if self.way == Way.PARTNER_WINS and not is_trumped:
            bid = table.bids[me.partner] or 0
            return f"partner bid {bid}, so should have high cards" if bid >= STRONG_BID else ""
        if self.way == Way.PARTNER_TRUMPS or (self.way == Way.PARTNER_WINS and is_trumped):
            seats, suit = [me.partner], table.led or self.deck.suit[self.better]
        elif self.way == Way.THEY_TRUMP or is_trumped:
            seats, suit = list(me.team.other.seats), suit or table.led or self.deck.suit[self.worse]
        else:
            return ""
        voids, name = table.voids(), SUIT_NAMES[suit]
        if suit == SPADES or not self.deck.of_suit(view.unseen, SPADES):
            return ""
        if out := [holder(view, s) for s in seats if suit in voids[s] and SPADES not in voids[s]]:
            return f"{listed(out)} {'is' if len(out) == 1 else 'are'} out of {name}s"
        left = len(self.deck.of_suit(view.unseen, suit))
        if not left:
            return f"nobody else has a {name}"
        return f"the others hold only {counted(left, name)}" if left <= FEW_OUT else ""

    def _higher_cards(self, card: Card) -> str:
        out = self.deck.of_suit(self.view.unseen, self.deck.suit[card])
        higher = sum(self.deck.beats(each, card) for each in out)
        name = SUIT_NAMES[self.deck.suit[card]]
        return f"{show(card)} has {counted(higher, name)} out above it" if higher else ""
