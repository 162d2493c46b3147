"""This module lays out the move-by-move account of a hand as short lines of text.

Ordinary card plays are joined into one line, so that the unusual moves stand out.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import move_with_verb
from spades_cli.explain.page_files import title
from spades_cli.explain.rule_notes import Note
from spades_cli.game.actions import Play
from spades_cli.game.cards import SUIT_NAMES, show
from spades_cli.game.rule_ids import Rule

Phrase = tuple[str, str | None]
"""A phrase is a piece of text, with the id of the rule or technique that it links to, or None."""
_VERBS = {
    Rule.LEAD: "led ",
    Rule.FOLLOW_SUIT: "followed suit with ",
    Rule.DISCARD: "discarded ",
    Rule.TRUMP: "trumped with ",
}


class NoteLine(NamedTuple):
    """This is one line of the move-by-move account of a hand. Its parts may link to help pages."""

    phrases: list[Phrase]
    routine: bool = True
    """This is false for a line that should stand out."""
    topics: tuple[str, ...] = ()
    """These are the ids of rules or techniques whose titles are shown after the line's text."""
    moves: tuple[int, ...] = ()
    """These are the numbers of the moves that the line describes, in a replay that numbers them."""
    coaching: bool = False
    """This is true if the line names the techniques that players used, rather than their moves."""


def line_of(note: Note, moves: tuple[int, ...] = ()) -> NoteLine:
    """Turn the explanation of one event, such as a bid or a won trick, into a line to display.

    For an ordinary event, the text itself links to the rule's page. An unusual event is made to
    stand out, and the titles of its rules are shown after it.
    """
    if note.routine:
        return NoteLine([(note.text, note.rules[0])], moves=moves)
    return NoteLine([(note.text, None)], False, note.rules, moves)


def folded(
    steps: Iterable[Commentary], teach: bool = True, narrow: bool = False
) -> Iterator[NoteLine]:
    """Yield an account of these moves and deals, joining ordinary card plays into single lines.

    Without `teach`, the lines give the moves with no explanation. With `narrow`, a trick in which
    everyone followed suit is summed up without its cards, and a blank line follows each trick.
    """
    run: list[Commentary] = []
    with_ideas: list[Commentary] = []  # These wait for the end of the trick, or of the bidding.
    for step in steps:
        if not step.note:
            continue
        if step.technique and teach:
            with_ideas.append(step)
        if isinstance(step.move, Play) and (step.note.routine or not teach):
            run.append(step)
        else:
            if run:
                yield _cards(run, teach)
            run = []
            yield _own_line(step, step.note, teach)
        if step.trick:
            yield from _trick_end(step, run, teach, narrow)
            run = []
        if step.move and (step.table.between_tricks or step.table.passing):
            yield from _ideas(with_ideas)
            with_ideas = []
            if narrow and not step.table.passing:
                yield NoteLine([])  # This makes each trick a paragraph.
    if run:
        yield _cards(run, teach)
    yield from _ideas(with_ideas)


def _ideas(steps: list[Commentary]) -> Iterator[NoteLine]:
    """Yield one line that names the rule of thumb that each of these moves followed."""
    named: list[Phrase] = []
    for step in steps:
        assert step.technique and step.move
        who, technique = step.names.subject(step.move.seat), step.technique
        named += [(f"{who}: {title(technique)}.", technique), (" ", None)]
    if named:
        yield NoteLine(named[:-1], coaching=True)


def _numbers(steps: list[Commentary]) -> tuple[int, ...]:
    return tuple(step.number for step in steps if step.number)


def _own_line(step: Commentary, note: Note, teach: bool) -> NoteLine:
    """Return the line of text for a deal, a bid or an unusual play, which is shown by itself."""
    if Rule.DEAL in note.rules:
        heading = f"Hand {step.hand}."
        return line_of(note._replace(text=f"{heading} {note.text}")) if teach else _bare(heading)
    if teach or step.move is None:
        return line_of(note, _numbers([step]))
    return _bare(f"{step.names.subject(step.move.seat)} {move_with_verb(step.table, step.move)}.")


def _bare(text: str) -> NoteLine:
    return NoteLine([(text, None)])


def _trick_end(
    last: Commentary, run: list[Commentary], teach: bool, narrow: bool
) -> Iterator[NoteLine]:
    """Yield the lines for the end of a trick: any cards not yet described, and who won it.

    With `teach`, further lines give any nil, contract or bag that the trick settled.
    """
    won, *decided = last.trick
    players = len(last.table.form.seats)
    winner = f"{last.names.within(last.table.turn)} won", Rule.TRICK_WINNER
    if teach and narrow and _all_followed_suit(run, players):
        suit = SUIT_NAMES[last.table.rules.deck.suit[last.table.tricks[-1][0].card]]
        yield _sentence(run, [[winner, (" ", None), (f"a {suit} trick", Rule.FOLLOW_SUIT)]])
    elif len(run) == players or not teach:
        yield _sentence(run, [*_clauses(run, teach), [winner]])
    else:
        if run:
            yield _cards(run, teach)
        yield line_of(won)
    if teach:
        yield from map(line_of, decided)


def _all_followed_suit(run: list[Commentary], players: int) -> bool:
    """Return whether these card plays make up a whole trick in which everyone followed suit."""
    followed = [step.note.rules[0] for step in run[1:] if step.note]
    return followed == [Rule.FOLLOW_SUIT] * (players - 1)


def _cards(run: list[Commentary], teach: bool) -> NoteLine:
    """Return one line of text that describes several ordinary card plays in a row."""
    return _sentence(run, list(_clauses(run, teach)))


def _clauses(run: list[Commentary], teach: bool) -> Iterator[list[Phrase]]:
    """Yield a clause for each group of like plays in a row, such as players following suit.

    An example is "West followed suit with 4♥, North 9♥".
    """
    plays = [(s.move, s.note.rules[0]) for s in run if isinstance(s.move, Play) and s.note]
    for rule, stretch in groupby(plays, lambda each: each[1] if teach else None):
        (who, card), *others = (
            (run[0].names.within(play.seat), show(play.card)) for play, _ in stretch
        )
        first = f"{who} {_VERBS[rule] if rule else ''}{card}"
        yield [(", ".join([first, *map(" ".join, others)]), rule)]


def _sentence(run: list[Commentary], clauses: list[list[Phrase]]) -> NoteLine:
    """Return the clauses as one sentence, with semicolons between them."""
    phrases = list(clauses[0])
    for clause in clauses[1:]:
        phrases += [("; ", None), *clause]
    (first, rule), *rest = phrases
    return NoteLine([(first[0].upper() + first[1:], rule), *rest, (".", None)], moves=_numbers(run))
