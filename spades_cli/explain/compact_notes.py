"""Running notes, in which routine cards share a line so that what matters stands out."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import deed_text, name
from spades_cli.explain.notes import Note
from spades_cli.explain.topics import title
from spades_cli.game.actions import Play
from spades_cli.game.cards import SUIT_SYMBOLS, show
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat

Phrase = tuple[str, str | None]
"""Some words, and the rule or technique that they speak of."""
_VERBS = {
    Rule.LEAD: "led ",
    Rule.FOLLOW_SUIT: "followed suit with ",
    Rule.DISCARD: "discarded ",
    Rule.TRUMP: "trumped with ",
}


class Line(NamedTuple):
    phrases: list[Phrase]
    routine: bool = True
    topics: tuple[str, ...] = ()
    """Those to be named after it."""
    moves: tuple[int, ...] = ()
    """The numbers of the moves that it tells, where they are counted."""
    coaching: bool = False


def line_of(note: Note, moves: tuple[int, ...] = ()) -> Line:
    if note.routine:
        return Line([(note.text, note.rules[0])], moves=moves)
    return Line([(note.text, None)], False, note.rules, moves)


def folded(
    steps: Iterable[Commentary], you: Seat | None, teach: bool = True, narrow: bool = False
) -> Iterator[Line]:
    """Without `teach`, just the moves. A `narrow` line gives up the cards of a routine trick."""
    run: list[Commentary] = []
    with_ideas: list[Commentary] = []  # which wait for the end of the trick, or of the bidding
    for step in steps:
        if not step.note:
            continue
        with_ideas += [step] if step.idea and teach else []
        folds = isinstance(step.move, Play) and (step.note.routine or not teach)
        if run and not folds:
            yield _cards(run, you, teach)
        run = [*run, step] if folds else []
        if not folds:
            yield _alone(step, step.note, you, teach)
        if step.trick:
            yield from _trick_end(step, run, you, teach, narrow)
            run = []
        if step.move and (step.table.between_tricks or step.table.passing):
            yield from _ideas(with_ideas, you)
            with_ideas = []
            yield from (
                [Line([])] if narrow and not step.table.passing else []
            )  # so that each trick is a paragraph
    if run:
        yield _cards(run, you, teach)
    yield from _ideas(with_ideas, you)


def _ideas(steps: list[Commentary], you: Seat | None) -> Iterator[Line]:
    """A line for each remark, and one for all the techniques that are only named."""
    named: list[Phrase] = []
    for step in steps:
        assert step.idea and step.move
        technique, remark = step.idea
        if remark:
            yield Line([(remark, None)], topics=(technique,) if technique else (), coaching=True)
        elif technique:
            named += [(f"{name(step.move.seat, you)}: {title(technique)}.", technique), (" ", None)]
    if named:
        yield Line(named[:-1], coaching=True)


def _numbers(steps: list[Commentary]) -> tuple[int, ...]:
    return tuple(step.number for step in steps if step.number)


def _alone(step: Commentary, note: Note, you: Seat | None, teach: bool) -> Line:
    if Rule.DEAL in note.rules:
        heading = f"Hand {step.hand}."
        return line_of(note._replace(text=f"{heading} {note.text}")) if teach else _bare(heading)
    if teach or step.move is None:
        return line_of(note, _numbers([step]))
    return _bare(f"{name(step.move.seat, you)} {deed_text(step.table, step.move)}.")


def _who(seat: Seat, you: Seat | None) -> str:
    return "you" if seat == you else seat.label


def _bare(text: str) -> Line:
    return Line([(text, None)])


def _trick_end(
    last: Commentary, run: list[Commentary], you: Seat | None, teach: bool, narrow: bool
) -> Iterator[Line]:
    won, *decided = last.trick
    winner = f"{_who(last.table.turn, you)} won", Rule.TRICK_WINNER
    if len(run) == 4:
        yield _sentence(run, [*_clauses(run, you, teach, narrow and teach), [winner]])
    elif not teach:
        yield _sentence(run, [*_clauses(run, you, teach), [winner]])
    else:
        yield from [_cards(run, you, teach)] if run else []
        yield line_of(won)
    if teach:
        yield from map(line_of, decided)


def _cards(run: list[Commentary], you: Seat | None, teach: bool) -> Line:
    return _sentence(run, list(_clauses(run, you, teach)))


def _clauses(
    run: list[Commentary], you: Seat | None, teach: bool, brief: bool = False
) -> Iterator[list[Phrase]]:
    """One for each stretch of cards that have the same rule."""
    plays = [(s.move, s.note.rules[0]) for s in run if isinstance(s.move, Play) and s.note]
    if brief and {rule for _, rule in plays[1:]} == {Rule.FOLLOW_SUIT}:
        suit = SUIT_SYMBOLS[run[0].table.rules.deck.suit[plays[0][0].card]]
        yield [(f"{suit} led", Rule.LEAD), (", ", None), ("followed", Rule.FOLLOW_SUIT)]
        return
    for rule, stretch in groupby(plays, lambda each: each[1] if teach else None):
        (who, card), *others = ((_who(play.seat, you), show(play.card)) for play, _ in stretch)
        first = f"{who} {_VERBS[rule] if rule else ''}{card}"
        yield [(", ".join([first, *map(" ".join, others)]), rule)]


def _sentence(run: list[Commentary], clauses: list[list[Phrase]]) -> Line:
    (first, rule), *rest, _ = (phrase for clause in clauses for phrase in (*clause, ("; ", None)))
    return Line([(first[0].upper() + first[1:], rule), *rest, (".", None)], moves=_numbers(run))
