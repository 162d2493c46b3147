"""What to work on, in a sentence or two."""

from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import ENOUGH
from spades_cli.explain.technique_pages import chapter, technique
from spades_cli.game.english import counted
from spades_cli.game.seating import Level


def pending_text(progress: Progress) -> str:
    if not (waiting := len(progress.pending)):
        return ""
    return f"{counted(waiting, 'hand')} pending: `spades stats --review` catches up."


def rating_text(progress: Progress) -> str:
    if rating := progress.rating:
        return f"Rating {rating.mean} ± {rating.margin}, from {counted(rating.hands, 'hand')}."
    return f"A rating takes {ENOUGH} hands that you had not seen before, played without hints."


def work_on_text(progress: Progress, in_full: bool) -> str:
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
    if not progress.rating and progress.pending:
        return "`spades stats` goes through your hands, and says what to work on."
    harder = opponents and progress.harder_than(opponents)
    step_up = (
        f"You have outgrown {opponents}: try `spades play --level {harder}`." if harder else ""
    )
    return " ".join(filter(None, [rating_text(progress), work_on_text(progress, False), step_up]))
