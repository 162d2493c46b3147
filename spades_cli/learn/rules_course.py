"""This module builds the courses that teach the rules, and checks answers with the game's code."""

from collections.abc import Callable, Iterable
from typing import Any

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain.bid_advice import count_text
from spades_cli.explain.commentary import commentary
from spades_cli.explain.names import Names
from spades_cli.explain.page_files import unwrapped, written
from spades_cli.explain.rule_notes import ending_note, score_line_text, trick_notes
from spades_cli.explain.rulebook import Page
from spades_cli.explain.technique_text import saying
from spades_cli.game.actions import Action, Bid, BlindNil, Play
from spades_cli.game.cards import SPADES, Card, show
from spades_cli.game.english import counted
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_cards, refuse
from spades_cli.game.match import Step, step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import TEAMS, Side
from spades_cli.game.table import View
from spades_cli.learn.course import LEARNER, Course, Exercise, Feedback
from spades_cli.paths import bundled
from spades_cli.records.formats.saved_hand import read_saved
from spades_cli.records.notation import card_spelled, number_spelled, squeezed, tidy
from spades_cli.records.typed_move import read_action, read_seat
from spades_cli.techniques.equal_cards import touching
from spades_cli.techniques.playbook import by_the_playbook, tips
from spades_cli.techniques.trick_count import count_tricks, total_of

_SUMMARY = (
    Button("The rules at a glance", "explain rules"),
    Button("The rules in full", "explain all"),
)
_GRADUATION = (
    "Those are the rules.",
    Button("Play your first match, with every move explained", "match"),
    Button("Learn how to win", "learn strategy"),
)
_SIDES = {
    **{squeezed(name): side for side in TEAMS for name in (side.name, side.label)},
    **dict.fromkeys(("us", "we", "me", "ours", "myteam", "ourteam"), Side.NS),
    **dict.fromkeys(("them", "they", "theirs", "opponents", "theopponents"), Side.EW),
    **dict.fromkeys(("nobody", "noone", "neither", "none")),
}


def rules_course() -> Course:
    """Return the rules course, with one lesson for each file in `rules/lessons`."""
    titles, exercises = _lessons_in("lessons")
    return Course(
        "rules", "lesson", titles, exercises, _SUMMARY, _GRADUATION, "your first match", {}
    )


def solo_course() -> Course:
    """Return the short course on what changes with no partner, from `rules/solo`."""
    titles, exercises = _lessons_in("solo")
    summary = (Button("The rules with no partners", "explain no-partners"),)
    graduation = ("That is all that changes.", Button("Play solo", "match solo"))
    rules = {"rules": "solo"}
    return Course("solo", "lesson", titles, exercises, summary, graduation, "a solo match", rules)


def _lessons_in(folder: str) -> tuple[list[str], list[Exercise]]:
    """Return the title and the exercise of each lesson file in a folder under `rules`."""
    paths = sorted((bundled("rules") / folder).glob("*.toml"))
    pages = [written(folder, path.name) for path in paths]
    exercises = []
    for number, (path, page) in enumerate(zip(paths, pages, strict=True)):
        to_come = (rule for later in pages[number + 1 :] for rule in later.get("teaches", ()))
        exercises.append(_Lesson(page, to_come).exercise(path.stem.partition("-")[2], number))
    return [each.title for each in exercises], exercises


class _Lesson:
    """This builds the exercise that one lesson file describes, and checks the learner's answers."""

    def __init__(self, page: dict[str, Any], to_come: Iterable[str]) -> None:
        self.page = page
        self.untaught = frozenset(map(Rule, to_come))
        self.last = read_saved(page["position"]).steps[-1]

    def exercise(self, name: str, number: int) -> Exercise:
        page = self.page
        preface = None
        if opening := page.get("preface"):
            preface = Page(name, opening["title"], unwrapped(opening["text"]))
        return Exercise(
            name,
            number,
            page["title"],
            unwrapped(page["text"]),
            self.last.after,
            page["question"],
            self.mark,
            page["nudge"],
            page["goal"] if page["goal"] in _QUESTIONS else "move",
            tuple(page.get("choices", ())),
            self.untaught,
            preface,
        )

    def mark(self, typed: str) -> Feedback:
        """Say whether a typed answer is right and why, adding the lesson's hint if it is wrong."""
        if ask := _QUESTIONS.get(self.page["goal"]):
            mark = ask(self.last, tidy(typed).rstrip(".!"))
        else:
            mark = self._mark_move(read_action(self.last.after.mover, typed))
        return mark if mark.right else Feedback(False, f"{mark.reason} {self.page['nudge']}")

    def _mark_move(self, action: Action) -> Feedback:
        goal = self.page["goal"]
        view = self.last.after.mover
        if refusal := refuse(view, action):
            return Feedback(
                goal == "refused" and refusal.rule == Rule.SPADES_BROKEN, refusal.reason
            )
        taken = step(self.last.after, action)
        notes = commentary(taken, LEARNER).notes
        said = " ".join(note.text for note in notes if self.untaught.isdisjoint(note.rules))
        if goal == "refused":
            return Feedback(False, f"{said} That is legal.")
        if isinstance(action, Play):
            right = view.table.would_be_winning(action.card) == (goal == "win")
            neatest = _neatest(view, wins=goal == "win")
            if right and neatest not in touching(view, action.card) and "better" in self.page:
                said += " " + self.page["better"].format(card=show(neatest))
            return Feedback(right, said, taken.after)
        best = by_the_playbook(view).action
        if "technique" in self.page:
            (tip,) = tips(view, [self.page["technique"]])
            best, said = tip.action, saying(view, tip)
        elif isinstance(best, Bid) and best.tricks:
            best = Bid(view.seat, int(total_of(count_tricks(view))))
            said = f"{count_text(view)} {said}"
        if action == best:
            return Feedback(True, said, taken.after)
        if isinstance(best, BlindNil):
            return Feedback(False, "An ordinary hand is most unlikely to save this match.")
        assert isinstance(action, Bid) and isinstance(best, Bid)
        off = f"That is too {'many' if action.tricks > best.tricks else 'few'}."
        return Feedback(False, off if best.tricks else "This hand can lose every trick.")


def _neatest(view: View, wins: bool) -> Card:
    """Return the lowest card that wins the trick if `wins`, or else the highest that loses it."""
    cards = [card for card in legal_cards(view) if view.table.would_be_winning(card) == wins]
    return cards[-1] if wins else cards[0]


def _winner(last: Step, typed: str) -> Feedback:
    """Check the learner's answer to "who won the last trick?", which may name a seat or a card."""
    table = last.after.table
    trick = dict(table.tricks[-1])
    card = card_spelled(typed.removeprefix("the ")) or trick[read_seat(typed, LEARNER, PARTNERSHIP)]
    if card not in trick.values():
        raise SpadesError(f"{show(card)} is not in this trick.")
    if card == trick[table.turn]:
        return Feedback(True, trick_notes(last.before.table, table, Names(LEARNER))[0].text)
    if card[1] not in (SPADES, last.before.table.led):
        return Feedback(False, f"{show(card)} is not of the suit that was led, so it cannot win.")
    return Feedback(False, f"Another card in the trick beats {show(card)}.")


def _score(last: Step, typed: str) -> Feedback:
    """Check the learner's answer to how many points their side scored for the hand."""
    table = last.after.table
    scored = commentary(last).scored
    answer = number_spelled(typed.removeprefix("+").removesuffix("points"))
    if answer is None:
        raise SpadesError("Answer with a number of points.")
    assert scored
    contract, extra = (line for line in scored.lines if line.side == table.side_of(LEARNER))
    made = score_line_text(table, contract, Names(LEARNER))
    if answer != contract.points + extra.points:
        return Feedback(False, f"Not {answer}. {made}.")
    over = counted(extra.points, "extra trick")
    return Feedback(True, f"{made}, {contract.points:+}. {over}, {extra.points:+}.")


def _ending(last: Step, typed: str) -> Feedback:
    """Check the learner's answer to which side, if either, has won the match."""
    end = last.after
    side = squeezed(typed.removesuffix(" won").removesuffix(" win"))
    if side not in _SIDES:
        raise SpadesError("Answer us, them or nobody.")
    note = ending_note(end.table, end.standing, Names())
    if _SIDES[side] == end.winner:
        return Feedback(True, note.text if note else "Neither team has reached the target.")
    return Feedback(False, "The score is {} to {}.".format(*end.standing.score))


_QUESTIONS: dict[str, Callable[[Step, str], Feedback]] = {
    "winner": _winner,
    "score": _score,
    "ending": _ending,
}
