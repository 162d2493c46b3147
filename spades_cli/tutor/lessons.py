"""The course: short lessons, each a real position with a question that the engine marks."""

import tomllib
from collections.abc import Callable
from typing import NamedTuple

from spades_cli import engine
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Bid, BlindNil, Play
from spades_cli.game.cards import SPADES, show
from spades_cli.game.legality import refuse
from spades_cli.game.match import Match, Step, step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import TEAMS, Seat
from spades_cli.home import bundled
from spades_cli.records.notation import number_spelled, parse_seat, squeezed
from spades_cli.records.saved import read_saved
from spades_cli.records.typed import read_action
from spades_cli.techniques.bidding import count_tricks, fit_for_nil
from spades_cli.tutor.commentary import commentary
from spades_cli.tutor.notes import ending_note, line_text, trick_notes

LEARNER = Seat.S
"""The lessons are written for this seat."""


class Mark(NamedTuple):
    right: bool
    reason: str
    after: Match | None = None
    """The position that a right move leads to."""


class Lesson(NamedTuple):
    name: str
    title: str
    text: str
    question: str
    goal: str
    nudge: str
    """Said after the engine's reason, when the answer is wrong."""
    last: Step
    choices: tuple[str, ...]

    @property
    def match(self) -> Match:
        return self.last.after

    def mark(self, typed: str) -> Mark:
        """Raises if the answer cannot be read, which is not a wrong answer."""
        if self.goal in _QUESTIONS:
            mark = _QUESTIONS[self.goal](self.last, typed)
        else:
            mark = _move(self.goal, self.match, read_action(self.match.mover, typed))
        return mark if mark.right else Mark(False, f"{mark.reason} {self.nudge}".strip())


def course() -> list[Lesson]:
    lessons = []
    for path in sorted((bundled("rules") / "lessons").glob("*.toml")):
        data = tomllib.loads(path.read_text("utf-8"))
        words = (
            " ".join(data[key].split()) for key in ("title", "text", "question", "goal", "nudge")
        )
        last = read_saved(data["position"]).steps[-1]
        name = path.stem.partition("-")[2]
        lessons.append(Lesson._make([name, *words, last, tuple(data.get("choices", ()))]))
    return lessons


def _winner(last: Step, typed: str) -> Mark:
    table, seat = (
        last.after.table,
        LEARNER if squeezed(typed) in ("me", "you") else parse_seat(typed),
    )
    trick = table.tricks[-1]
    winner, card = table.winning(trick), dict(trick)[seat]
    if seat == winner.seat:
        return Mark(True, trick_notes(last.before.table, table, LEARNER)[0].text)
    if card[1] not in (SPADES, trick[0].card[1]):
        return Mark(False, f"{show(card)} is not of the suit that was led, so it cannot win.")
    return Mark(False, f"Another card in the trick beats {show(card)}.")


def _score(last: Step, typed: str) -> Mark:
    table, answer = last.after.table, number_spelled(typed.strip().removeprefix("+"))
    if answer is None:
        raise SpadesError("Answer with a number of points.")
    scored = commentary(last).scored
    assert scored
    lines = [line for line in scored.lines if line.team == LEARNER.team]
    if answer == sum(line.points for line in lines):
        return Mark(
            True, " ".join(f"{line_text(table, line, LEARNER)}, {line.points:+}." for line in lines)
        )
    return Mark(
        False, f"Not {answer}. " + " ".join(f"{line_text(table, line, LEARNER)}." for line in lines)
    )


def _ending(last: Step, typed: str) -> Mark:
    end = last.after
    answers = {squeezed(name): team for team in TEAMS for name in (team.name, team.label)}
    answers |= {"us": LEARNER.team, "them": LEARNER.team.other}
    if squeezed(typed) not in (*answers, "nobody"):
        raise SpadesError("Answer us, them or nobody.")
    note = ending_note(end.table, end.standing.score)
    if answers.get(squeezed(typed)) == end.winner:
        return Mark(True, note.text if note else "Neither team has reached the target.")
    return Mark(False, "The score is {} to {}.".format(*end.standing.score))


_QUESTIONS: dict[str, Callable[[Step, str], Mark]] = {
    "winner": _winner,
    "score": _score,
    "ending": _ending,
}


def _move(goal: str, match: Match, action: Action) -> Mark:
    view = match.mover
    if refusal := refuse(view, action):
        return Mark(goal == "refused" and refusal.rule == Rule.SPADES_BROKEN, refusal.reason)
    taken = step(match, action)
    said = " ".join(note.text for note in commentary(taken, LEARNER).notes)
    if isinstance(action, Play):
        wins = view.table.would_lead_trick(action.card)
        right = {"legal": True, "refused": False, "win": wins, "lose": not wins}[goal]
        return Mark(right, f"{said} That is legal." if goal == "refused" else said, taken.after)
    if isinstance(action, Bid):
        wanted = 0 if fit_for_nil(view) else round(count_tricks(view))
        off = f"That is too {'many' if action.tricks > wanted else 'few'}."
        wrong = off if wanted else "This hand can lose every trick."
        return Mark(
            action.tricks == wanted, said if action.tricks == wanted else wrong, taken.after
        )
    if not isinstance(action, BlindNil):
        said = "An ordinary hand is most unlikely to save this match."
    return Mark(action == engine.instinct(view)[0].action, said, taken.after)
