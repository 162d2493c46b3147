"""This module tells a player, in a sentence or two, how they are doing and what to work on."""

from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import ENOUGH
from spades_cli.explain.technique_pages import chapter, technique
from spades_cli.game.english import counted
from spades_cli.game.seating import Level


def pending_text(progress: Progress) -> str:
    """Return a sentence on how many hands await a review, or "" if none does."""
    if not (waiting := len(progress.pending)):
        return ""
    return f"{counted(waiting, 'hand')} pending: `spades stats --review` catches up."


def rating_text(progress: Progress) -> str:
    """Return a sentence that gives the player's rating, or says what it takes to get one."""
    if rating := progress.rating:
        return f"Rating {rating.mean} ± {rating.margin}, from {counted(rating.hands, 'hand')}."
    return f"A rating takes {ENOUGH} hands that you had not seen before, played without hints."


def work_on_text(progress: Progress, in_full: bool) -> str:
    """Return advice on the family of techniques that costs the player most, or "" if none does.

    With `in_full`, it also names the costliest technique in that family.
    """
    if not (weakness := progress.weakness()):
        return ""
    family, name = weakness
    cost = progress.families()[family].points_lost / len(progress.hands)
    said = f"Work on {chapter(family).title.lower()}, which costs you {cost:.1f} points a hand"
    if not in_full:
        return f"{said}: `spades drill --theme {family}`."
    return (
        f'{said}.\nMost goes on "{technique(name).title}": `spades explain {name}`.\n'
        f"Practise with `spades drill --theme {family}`."
    )


def after_a_match(progress: Progress, opponents: Level | None) -> str:
    """Return the words that follow a match: the rating, what to work on, and any level to try."""
    if not progress.rating and progress.pending:
        return "`spades stats` goes through your hands, and says what to work on."
    sentences = [rating_text(progress), work_on_text(progress, in_full=False)]
    if opponents and (harder := progress.harder_than(opponents)):
        sentences.append(f"You have outgrown {opponents}: try `spades play --level {harder}`.")
    return " ".join(filter(None, sentences))
