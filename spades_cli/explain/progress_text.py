"""This module tells a player, in a sentence or two, how they are doing and what to work on."""

from spades_cli.button import Button
from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import ENOUGH
from spades_cli.explain.technique_pages import chapter, technique
from spades_cli.game.english import counted
from spades_cli.game.seating import Level


def pending_advice(progress: Progress) -> list[Button]:
    """Return an offer to review the hands that await it, if any do."""
    waiting = len(progress.pending)
    return [Button(f"Review {counted(waiting, 'pending hand')}", "stats review")] if waiting else []


def rating_text(progress: Progress) -> str:
    """Return a sentence that gives the player's rating, or says what it takes to get one."""
    if rating := progress.rating:
        return f"Rating {rating.mean} ± {rating.margin}, from {counted(rating.hands, 'hand')}."
    return f"A rating takes {ENOUGH} hands that you had not seen before, played without hints."


def work_on_advice(progress: Progress, in_full: bool) -> list[str | Button]:
    """Return advice on the family of techniques that costs the player most, if any does.

    With `in_full`, it also names the costliest technique in that family.
    """
    if not (weakness := progress.weakness()):
        return []
    family, name = weakness
    cost = progress.families()[family].points_lost / len(progress.hands)
    said = f"Work on {chapter(family).title.lower()}, which costs you {cost:.1f} points a hand."
    page = [Button(f'Most goes on "{technique(name).title}"', f"explain {name}")] if in_full else []
    return [said, *page, Button("Practise it", f"drill {family}")]


def advice_after_a_match(progress: Progress, opponents: Level | None) -> list[str | Button]:
    """Return the words that follow a match: the rating, what to work on, and any level to try."""
    if not progress.rating and progress.pending:
        return [Button("See what to work on", "stats review")]
    advice = [rating_text(progress), *work_on_advice(progress, in_full=False)]
    if opponents and (harder := progress.harder_than(opponents)):
        advice.append(Button(f"You have outgrown {opponents}, so try {harder}", f"match {harder}"))
    return advice
