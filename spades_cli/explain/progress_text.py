"""This module tells a player, in a sentence or two, how they are doing and what to work on."""

from spades_cli.button import Button
from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import ENOUGH
from spades_cli.explain.technique_pages import chapter, technique
from spades_cli.game.english import counted
from spades_cli.game.seating import Level


def pending_advice(progress: Progress) -> list[Button]:
    """Return a button that has the coach review the user's unreviewed hands, if there are any."""
    waiting = len(progress.pending)
    return [Button(f"Review {counted(waiting, 'pending hand')}", "stats review")] if waiting else []


def rating_text(progress: Progress) -> str:
    """Return a sentence that gives the player's rating, or says what it takes to get one."""
    if (rating := progress.rating) and rating.hands_wanted:
        more = counted(rating.hands_wanted, "more hand")
        return f"Provisional rating: about {round(rating.mean, -2)}. It needs about {more}."
    if rating:
        return f"Rating {rating.mean} ± {rating.margin}, from {counted(rating.hands, 'hand')}."
    return f"A rating takes {ENOUGH} hands that you had not seen before, played without hints."


def work_on_advice(progress: Progress, in_full: bool) -> list[str | Button]:
    """Return advice on the area of play, such as bidding, in which the user loses most points.

    With `in_full`, it also names the costliest technique in that area. The list is empty until
    enough hands have been reviewed.
    """
    if not (weakness := progress.weakness()):
        return []
    family, name = weakness
    cost = progress.families()[family].points_lost / len(progress.hands)
    said = f"Work on {chapter(family).title.lower()}, which costs you {cost:.1f} points a hand."
    page = [Button(f'Most goes on "{technique(name).title}"', f"explain {name}")] if in_full else []
    return [said, *page, Button("Practise it", f"drill {family}")]


def advice_after_a_match(progress: Progress, opponents: Level | None) -> list[str | Button]:
    """Return the advice shown after a match: the user's rating, and what to work on.

    It also suggests harder opponents if the user has outgrown these.
    """
    if not progress.rating and progress.pending:
        return [Button("See what to work on", "stats review")]
    advice = [rating_text(progress), *work_on_advice(progress, in_full=False)]
    if opponents and (harder := progress.harder_than(opponents)):
        advice.append(Button(f"You have outgrown {opponents}, so try {harder}", f"match {harder}"))
    return advice
