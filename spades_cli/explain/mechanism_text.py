"""This module words how one card does better than another, as in "kept back, it is trumped".

Every sentence speaks to the player whose move it is.
"""

from spades_cli.coach.findings import Comparison, Ending, Fate, Happening, Mechanism
from spades_cli.coach.happenings import Happenings
from spades_cli.explain.cause_text import figure_text, how_often, nil_owner
from spades_cli.explain.link_text import link_text
from spades_cli.explain.side_words import does
from spades_cli.game.actions import Action
from spades_cli.game.cards import SPADES, SUIT_NAMES, show
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.techniques.purposes import DUCKING, Aim, Way, aim_of

NEARLY_NEVER, SELDOM, NEARLY_ALWAYS = 0.015, 0.1, 0.985

_HAPPENINGS = {
    Way.THIS_TRICK: "{we_take} this trick",
    Way.RIVALS_TRICK: "{rival} takes this trick",
    Way.PARTNERS_TRICK: "partner's card takes this trick",
    Way.PARTNER_WINS: "partner takes this trick",
    Way.KEPT_CARD: "your {card} wins a later trick",
    Way.YOU_TRUMP: "you trump a {suit} later",
    Way.PARTNER_TRUMPS: "partner trumps a {suit}",
    Way.THEY_TRUMP: "{they_trump} a {suit}",
    Way.THEIR_CARD: "{they_win} a trick with {card}",
    Way.BUST_NOW: "{nil} nil takes this trick",
    Way.BUST_IN_SUIT: "{nil} nil is bust later in {suit}s",
    Way.BUST_BY_CARD: "your {card} gets under {nil} nil later",
    Way.FREE_THROW: "{nil} nil gets a free throw",
    Way.SAFE_DROP: "{nil} nil gets rid of a high card on this trick",
    Way.KEEPS_LEAD: "you win the lead",
    Way.COVER: "your {card} is there to cover partner later",
}
_FOR_ONE_AIM = {
    (Way.BUST_BY_CARD, Aim.OWN_NIL): "your {card} is forced to win a later trick",
    (Way.COVER, Aim.THEIR_NIL): "your {card} has to be played over {nil} nil later, and saves it",
}


def happening_text(view: View, goal: Goal, happening: Happening) -> str:
    """Return a clause for something that can happen in the play, such as "they trump a heart"."""
    way, subject = happening
    sentence = _FOR_ONE_AIM.get((way, aim_of(view, goal))) or _HAPPENINGS[way]
    is_card = subject in view.table.rules.deck.suit
    card, suit = (show(subject), "") if is_card else ("", SUIT_NAMES.get(subject, ""))
    return sentence.format(
        card=card,
        suit=suit,
        nil=nil_owner(view, goal),
        rival=goal.side.label,
        we_take=does(view, view.side, "take"),
        they_trump="they trump" if view.side.is_team else "someone trumps",
        they_win="they win" if view.side.is_team else "someone wins",
    )


class MechanismText:
    """This words one mechanism: the event that makes one card better than another."""

    def __init__(self, view: View, comparison: Comparison[Action], mechanism: Mechanism) -> None:
        assert comparison.decisive
        self.view, self.deck, self.mechanism = view, view.table.rules.deck, mechanism
        self.goal, self.aim = comparison.decisive, aim_of(view, comparison.decisive)
        self.comparison, (self.better, self.worse) = comparison, comparison.cards
        self.way, self.subject = mechanism.happening
        self.events = Happenings(view, self.better, self.worse, self.goal)
        self.is_lead = self.events.is_lead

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
        happening, after_better, after_worse, _ = self.mechanism
        link = link_text(self.events, happening)
        match self.way:
            case Way.PLAYED_CARD:
                return self._played_card(odds_only)
            case Way.KEPT_CARD if self.subject == self.worse:
                return self._kept_card()
            case Way.PARTNERS_TRICK:
                return self._partners_trick()
            case Way.PARTNER_WINS if self.is_lead or after_worse < NEARLY_NEVER:
                return self._partner_wins()
            case Way.FREE_THROW | Way.KEEPS_LEAD:
                figure = figure_text(self.view, self.comparison)
                return figure if odds_only else ". ".join(filter(None, (link, figure)))
            case Way.SUIT:
                tricks = f"{after_better:.1f} tricks in {SUIT_NAMES[self.subject]}s"
                we_take = does(self.view, self.view.side, "take")
                return f"{link}, so {we_take} {tricks}, against {after_worse:.1f}"
        return self._any_event("" if odds_only else link)

    def _partners_trick(self) -> str:
        _, after_better, after_worse, _ = self.mechanism
        anyway = f"partner's card wins without help {how_often(max(after_better, after_worse))}"
        if after_better > after_worse:
            return f"{anyway}, so {show(self.worse)} is better kept for another trick"
        spent = f"{show(self.better)} costs you no extra trick now, where later it would win one"
        return f"{anyway}, so {spent}"

    def _partner_wins(self) -> str:
        _, after_better, after_worse, _ = self.mechanism
        odds, other = f"{how_often(after_better)}{self._how_the_trick_goes()}", show(self.worse)
        if not self.is_lead:
            return f"partner can take this trick {odds}, so {other} is better kept for another"
        against = f"against {after_worse:.0%} with {other}"
        return f"that leads toward partner, who takes the trick {odds}, {against}"

    def _any_event(self, link: str) -> str:
        (_, after_better, after_worse, _), other = self.mechanism, show(self.worse)
        happens = happening_text(self.view, self.goal, self.mechanism.happening)
        if self.subject in (self.better, self.worse):
            does = happens.removeprefix(f"your {show(self.subject)} ")
            chance = max(after_better, after_worse)
            counts = ", and with a nil at stake even that counts" if chance < SELDOM else ""
            return f"if you keep {show(self.subject)}, it {does} {how_often(chance)}{counts}"
        if self.way == Way.BUST_NOW and after_worse >= NEARLY_ALWAYS:
            return f"with {other}, {happens}"
        odds = f"{happens} {how_often(after_better)}, against {after_worse:.0%}"
        if link:
            return f"{link}, so {odds} {'otherwise' if other in link else f'if you play {other}'}"
        if self.way == Way.KEPT_CARD:
            return f"{odds} if you play {other} now"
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
        is_one_suit = self.deck.suit[self.better] == self.deck.suit[self.worse]
        if not self.is_lead and is_one_suit and self.deck.beats(self.worse, self.better):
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
        return f"{later}. Played now, {other} {wins}{self._because()}"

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
