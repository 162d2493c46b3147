"""This module runs one match in progress: it makes, saves and undoes everyone's moves."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game import daily
from spades_cli.game import events as ev
from spades_cli.game.actions import Action, Claim, Decline, Look, Resign
from spades_cli.game.claims import card_after_claim
from spades_cli.game.english import counted
from spades_cli.game.match import Command, Match, Step, step
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level, Occupant, Person, Seating
from spades_cli.game.seats import Seat
from spades_cli.players.levels import PLAYERS, action_of
from spades_cli.records.notation import spelled
from spades_cli.records.presets import preset_name
from spades_cli.records.record import Record
from spades_cli.store.log import Log, WriteConflict
from spades_cli.store.settings import Settings

if TYPE_CHECKING:
    from spades_cli.coach.review import Review

UNITS = ("move", "trick", "hand")


def seating_from(settings: Settings, rules: RuleSet, seat: Seat = Seat.S) -> Seating:
    level, partner = Level(settings["level"]), settings["partner"]
    if partner == "auto":
        partner = Level.HARD if level == Level.EASY else Level.EXPERT
    return Seating.alone(level, Level(partner), seat, rules.form)


def new_match(
    rules: RuleSet, seating: Seating, seed: int | None = None, preset: str | None = None
) -> ev.MatchStarted:
    return ev.MatchStarted(
        rules,
        seating,
        # 53 bits, so that any program that reads the log's JSON gets the seed exactly.
        secrets.randbits(53) if seed is None else seed,
        Standing.opening(rules),
        preset=preset or preset_name(rules),
        origin="dealt" if seed is None else "chosen",
    )


def events_from(record: Record, start: ev.MatchStarted, origin: ev.Origin) -> list[ev.Event]:
    """Return the events to save for a new match that starts with a past match's deals and moves."""
    known = record.end.number
    record.refuse_unknown_cards("imported" if origin == "imported" else "played on", known)
    start = replace(
        start, standing=record.standing, title=record.title, origin=origin, known_deals=known
    )
    return [start, *(event for each in record.steps for event in each.events)]


def import_records(log: Log, records: Iterable[Record], settings: Settings) -> list[int]:
    """Save each record as an imported match, all or none, and return the matches' ids."""
    return log.start(
        events_from(each, new_match(each.rules, seating_from(settings, each.rules)), "imported")
        for each in records
    )


class Session:
    """A session is one match in progress, which it saves to the database move by move.

    `commit` makes any player's move, and `next_command` returns the deal or computer move that is
    due. Each move is saved before it is added to `timeline`, the match's history in memory.
    """

    def __init__(self, log: Log, match_id: int) -> None:
        self.log, self.id = log, match_id
        self.hosting = False
        """This is true if this object is the one that runs a match hosted for friends.

        Any other `Session` that opens such a match is not allowed to make moves in it.
        """
        self.timeline = log.timeline(match_id)
        self.start = self.timeline.start

    @classmethod
    def begin(cls, log: Log, events: Sequence[ev.Event]) -> "Session":
        return cls(log, *log.start([events]))

    @property
    def match(self) -> Match:
        return self.timeline.match

    @property
    def awaited(self) -> Seat | None:
        """This is the seat of the human player whose move the match is waiting for, or None.

        It is None when the match is over, and when the program acts next, as for a deal or a
        computer player's move. `next_command` returns that action.
        """
        match, seat = self.match, self.match.table.turn
        if not (match.in_play and self.timeline.seating.is_person(seat)) or match.table.claimed:
            return None
        return None if match.face_down(seat) and self._has_seen(seat) else seat

    @property
    def is_played_out(self) -> bool:
        """This is true once no move or deal is left: the match is won, or a daily deal is done."""
        is_day_done = self.start.day and len(self.timeline.first_scored) == daily.HANDS
        return self.match.over or bool(is_day_done)

    def _has_seen(self, seat: Seat) -> bool:
        """Return whether a player has seen their cards in this hand, and so may not bid blind.

        A look that was later undone still counts. For a partnership's blind contract, so does a
        look by a human partner.
        """
        match, seating = self.match, self.timeline.seating
        seats = match.table.side_of(seat).seats if match.table.offering else [seat]
        people = filter(seating.is_person, seats)
        return any(match.number in self.timeline.shown[each] for each in people)

    def next_command(self) -> Command:
        match, seating = self.match, self.timeline.seating
        seat = match.table.turn
        if not match.in_play and self.start.day:
            return daily.deal_of(self.start.day, match.number + 1)
        if not match.in_play:
            return self.timeline.deals.get(match.number + 1) or match.next_deal(self.start.seed)
        if match.table.claimed:
            return card_after_claim(match.mover)
        if match.table.offering and any(map(seating.is_person, match.mover.side.seats)):
            return Decline(seat)  # a computer leaves the choice to a person
        occupant = seating.occupants[seat]
        if isinstance(occupant, Level):
            return action_of(PLAYERS[occupant], match, self.start.seed)
        return Look(seat)

    def commit(self, command: Command, auto: bool = False) -> Step:
        """Make a move or a deal and save it, or raise an error if the rules do not allow it.

        It is saved to the database before any player sees it.
        """
        taken = step(self.match, command)
        self._append([ev.Aided("auto", taken.seat), *taken.events] if auto else taken.events)
        return taken

    def resign(self, seat: Seat) -> None:
        if not self.match.in_play:  # The rules let a player resign only during a hand.
            self.commit(self.next_command())
        self.commit(Resign(seat))

    def review(self, record: Record, seat: Seat, hand: int | None = None) -> "Review":
        """Return the coach's review of one player's moves in this match, as `record` lists them."""
        from spades_cli.coach.review import Review  # A printed replay loads neither of these.
        from spades_cli.store.seen_deals import seen_in_match

        seen = seen_in_match(self.log, self.id) if seat == self.timeline.owner else ()
        return Review(record, seat, hand, self.timeline, seen)

    def note_hint(self, seat: Seat) -> None:
        self._note(ev.Aided("hint", seat))

    def note_warning(self, action: Action) -> None:
        self._note(ev.Aided("warning", action.seat, str(spelled(action))))

    def note_par(self, par: ev.ParSet) -> None:
        self._append([par])

    def _note(self, aid: ev.Aided) -> None:
        if (self.match.number, self.match.view(aid.seat)) not in self.timeline.helped:
            self._append([aid])

    def reveal(self, seat: Seat) -> None:
        """Record that the user is shown hidden cards, so the match counts as played with help."""
        if not self.match.over and self.timeline.revealed.get(seat) != len(self.timeline.deals):
            self._write([ev.Aided("reveal", seat)])

    def seat(self, seat: Seat, occupant: Occupant) -> None:
        self._append([ev.SeatTaken(seat, occupant)])

    def rename(self, seat: Seat, name: str) -> None:
        """Change the name of a seat's person. Any computer that plays for them keeps the seat."""
        playing = self.timeline.seating.occupant(seat)
        stand_in = [] if isinstance(playing, Person) else [ev.SeatTaken(seat, playing)]
        self._append([ev.SeatTaken(seat, Person(name)), *stand_in])

    def catch_up(self) -> None:
        """Reload the match from the database if another copy of the program has added to it."""
        if self.log.last_seq(self.id) != self.timeline.seq:
            self.timeline = self.log.timeline(self.id)

    def refuse_if_hosted(self) -> None:
        if self.start.hosted and not self.hosting:
            raise SpadesError(
                f"Match {self.id} is shared with other people, and goes on only at its own table.",
                Button("Open it", f"host {self.id}"),
            )

    def _append(self, events: Sequence[ev.Event]) -> None:
        self.refuse_if_hosted()
        self._write(events)

    def _write(self, events: Sequence[ev.Event]) -> None:
        try:
            self.log.append(self.timeline, events)
        except WriteConflict:
            self.catch_up()
            raise

    def rewind(self, seat: Seat, count: int = 1, unit: str = "move") -> None:
        self._go_back(self.point_before(seat, count, unit))

    def _go_back(self, seq: int) -> None:
        if self.start.day and any(
            seq < scored for scored, _ in self.timeline.first_scored.values()
        ):
            raise SpadesError("In a daily deal only the first try counts, so a scored hand stands.")
        self._append([ev.Rewound(seq)])

    def point_before(self, seat: Seat, count: int, unit: str) -> int:
        """Return the number of the event to go back to, to undo a player's last `count` moves.

        With a `unit` of "trick" or "hand", whole tricks or hands are counted instead. Only the
        player's own moves count, since the computers would just make theirs again. A claim or a
        resignation counts as a move, but the cards played automatically after a claim do not.
        """
        live = self.timeline.steps.live
        starts: dict[object, int] = {}
        own: dict[int, None] = {}
        for index, taken in enumerate(node.item for node in live):
            table, hand = taken.before.table, taken.before.number
            ending = isinstance(taken.command, Claim | Resign)
            if not (ending or (taken.move and not table.claimed)):
                continue
            if unit == "trick" and not table.playing:
                continue
            key = {"move": index, "trick": (hand, len(table.tricks)), "hand": hand}[unit]
            starts.setdefault(key, index)
            if taken.seat == seat:
                own[starts[key]] = None
        if not 1 <= count <= len(own):
            made = f"only {counted(len(own), unit)}" if own else f"no {unit}"
            raise SpadesError(f"You have {made} to take back.")
        return live[list(own)[-count] - 1].seq

    def rewind_to(self, move_number: int) -> None:
        """Undo everything after the move with this number, counting the match's moves from 1."""
        live = self.timeline.steps.live
        points = [*live[:1], *(node for node in live if node.item.move)]
        if not 0 <= move_number < len(points) - 1:
            made = counted(max(0, len(points) - 1), "move")
            raise SpadesError(f"Cannot go back to move {move_number}: the match has {made}.")
        self._go_back(points[move_number].seq)


def parse_rewind(words: Sequence[str]) -> tuple[int, str]:
    """Return how far to undo, as a number and a unit, from typed words like `2 hands`.

    The two may come in either order. The number defaults to 1, and the unit to "move".
    """
    counts = [int(word) for word in words if word.isdecimal() and len(word) < 10 and int(word)]
    units = [unit for word in words if (unit := word.lower().removesuffix("s")) in UNITS]
    if len(counts) > 1 or len(units) > 1 or len(counts) + len(units) < len(words):
        raise SpadesError("Say how far, like `rewind 2`, `rewind trick` or `rewind 2 hands`.")
    return counts[0] if counts else 1, units[0] if units else "move"
