"""This module records what each technique of card play is meant to achieve, and how.

For example, drawing trumps wins tricks by stopping the opponents from trumping. A technique can
suggest the best card by coincidence, so the coach cites it only if the card is best for that
reason.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View


class Aim(StrEnum):
    """An aim is what a move is played for, such as making the contract or avoiding bags."""

    CONTRACT = auto()
    SET = auto()
    MORE_TRICKS = auto()
    """Tricks are wanted for their own sake, as they are where bags carry no penalty."""
    FEWER_BAGS = auto()
    THEIR_BAGS = auto()
    OWN_NIL = auto()
    PARTNERS_NIL = auto()
    THEIR_NIL = auto()


class Way(StrEnum):
    """A way is a kind of event, such as partner trumping, whose odds depend on the card played."""

    THIS_TRICK = auto()
    """The player's side wins the trick that is on the table."""
    PARTNERS_TRICK = auto()
    """Partner, whose card is winning so far, is left to take the trick on the table."""
    PARTNER_WINS = auto()
    """Partner, who has yet to play, takes the trick on the table."""
    RIVALS_TRICK = auto()
    """With no partners, the player whose contract or bags are the point takes this trick."""
    PLAYED_CARD = auto()
    """The card that is advised wins a trick, whether it is played now or kept."""
    KEPT_CARD = auto()
    """One of the player's cards, other than the advised one, wins a trick."""
    YOU_TRUMP = auto()
    PARTNER_TRUMPS = auto()
    THEY_TRUMP = auto()
    THEIR_CARD = auto()
    """An opponent wins a trick with an honour that the player might have caught."""
    SUIT = auto()
    """The player's side wins tricks with the cards of one suit."""
    BUST_NOW = auto()
    """The nil bidder wins the trick that is on the table."""
    BUST_IN_SUIT = auto()
    """The nil bidder wins a later trick in which a given suit is led."""
    BUST_BY_CARD = auto()
    """The nil bidder wins a later trick in which the advised player plays a given card."""
    FREE_THROW = auto()
    """The player leads a suit that the nil bidder is out of, so the bidder can discard any card."""
    SAFE_DROP = auto()
    """The nil bidder follows the player's lead with a high card, which loses."""
    KEEPS_LEAD = auto()
    """The player wins the current trick, and so can choose a lead to attack an opponent's nil."""
    COVER = auto()
    """One of the player's cards overtakes a nil bidder's in a later trick, which saves the nil."""


class Purpose(NamedTuple):
    """A purpose says what a technique is for, such as setting the opponents, and how it works.

    How it works is a set of events whose odds it changes, such as winning the current trick.
    """

    aims: set[Aim]
    ways: set[Way]


WINNING = {Aim.CONTRACT, Aim.SET, Aim.MORE_TRICKS}
"""These are the aims, such as making the contract, that call for taking more tricks."""
DUCKING = {Aim.FEWER_BAGS, Aim.THEIR_BAGS}
"""These are the aims, such as avoiding bags, that call for taking fewer tricks."""
_TAKING = {Way.THIS_TRICK, Way.PLAYED_CARD}
_SAVING = {Way.KEPT_CARD, Way.SUIT}
_BUST_LATER = {Way.BUST_IN_SUIT, Way.BUST_BY_CARD}
_SHEDDING = {Way.FREE_THROW, Way.SAFE_DROP}

PURPOSES = {
    "play-low": Purpose(WINNING, _SAVING),
    "second-hand-low": Purpose(WINNING, _SAVING | {Way.THEIR_CARD, Way.PARTNER_WINS}),
    "third-hand-high": Purpose(WINNING, _TAKING),
    "win-cheaply": Purpose(WINNING, _TAKING | {Way.KEPT_CARD}),
    "leave-partners-trick": Purpose(WINNING, {Way.PARTNERS_TRICK, Way.KEPT_CARD}),
    "trump-low": Purpose(WINNING, _TAKING | {Way.KEPT_CARD}),
    "save-your-trump": Purpose(WINNING, _SAVING | {Way.YOU_TRUMP}),
    "lead-low": Purpose(WINNING, {Way.KEPT_CARD, Way.THEIR_CARD}),
    "lead-a-singleton": Purpose(WINNING, {Way.YOU_TRUMP}),
    "top-of-a-sequence": Purpose(WINNING, _TAKING),
    "cash-a-boss": Purpose(WINNING, {Way.PLAYED_CARD}),
    "draw-trumps": Purpose(WINNING, {Way.THEY_TRUMP}),
    "draw-the-last-trumps": Purpose(WINNING, {Way.THEY_TRUMP, Way.KEPT_CARD}),
    "lead-partners-void": Purpose(WINNING, {Way.PARTNER_TRUMPS}),
    "keep-the-winners": Purpose(WINNING, {Way.KEPT_CARD}),
    "make-your-bid": Purpose({Aim.CONTRACT}, _TAKING),
    "go-for-the-set": Purpose({Aim.SET}, _TAKING),
    "play-to-the-score": Purpose({Aim.CONTRACT, Aim.SET}, _TAKING),
    "duck-when-safe": Purpose(DUCKING, _TAKING),
    "shed-high-cards": Purpose(DUCKING, {Way.PLAYED_CARD, Way.KEPT_CARD, Way.PARTNERS_TRICK}),
    "lose-the-lead": Purpose(DUCKING, {Way.THIS_TRICK}),
    "take-your-own": Purpose({Aim.CONTRACT}, _TAKING | _SAVING),
    "choose-whom-to-set": Purpose({Aim.SET}, _TAKING | {Way.RIVALS_TRICK}),
    "leave-it-to-others": Purpose(DUCKING, _TAKING | {Way.KEPT_CARD, Way.RIVALS_TRICK}),
    "get-off-lead": Purpose(DUCKING, {Way.THIS_TRICK}),
    "highest-loser": Purpose({Aim.OWN_NIL}, {Way.BUST_NOW} | _BUST_LATER),
    "nil-discard": Purpose({Aim.OWN_NIL}, _BUST_LATER),
    "play-over-partner": Purpose({Aim.PARTNERS_NIL}, {Way.BUST_NOW}),
    "save-your-cover": Purpose({Aim.PARTNERS_NIL}, {Way.COVER, Way.BUST_IN_SUIT}),
    "lead-to-cover": Purpose({Aim.PARTNERS_NIL}, {Way.BUST_NOW, Way.BUST_IN_SUIT} | _SHEDDING),
    "stay-under-the-nil": Purpose({Aim.THEIR_NIL}, {Way.BUST_NOW}),
    "keep-low-cards": Purpose({Aim.THEIR_NIL}, _BUST_LATER | {Way.COVER}),
    "lead-under-the-nil": Purpose({Aim.THEIR_NIL}, {Way.BUST_NOW} | _SHEDDING),
}
"""This maps the id of each technique of card play to what it is for and how it works."""


def aim_of(view: View, goal: Goal) -> Aim:
    """Return what a contract, nil or bag count means to the player, as an `Aim`.

    For example, the opponents' contract is something to set, and partner's nil is one to protect.
    """
    is_ours = goal.side == view.side
    if goal.seat == view.seat:
        return Aim.OWN_NIL
    if goal.seat is not None:
        return Aim.PARTNERS_NIL if is_ours else Aim.THEIR_NIL
    if goal.rule != Rule.BAGS:
        return Aim.CONTRACT if is_ours else Aim.SET
    if not view.table.bags_cost:
        return Aim.MORE_TRICKS
    return Aim.FEWER_BAGS if is_ours else Aim.THEIR_BAGS
