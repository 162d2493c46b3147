"""One match in progress: load, decide, append, let the computers move."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from spades_cli.bots.players import move_of, player
from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.match import Command, Match, Step, step
from spades_cli.game.moves import LOOK, Move
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import USER
from spades_cli.game.table import View
from spades_cli.game.words import counted
from spades_cli.records.presets import preset_name
from spades_cli.records.record import Record
from spades_cli.store.log import Log, Overtaken
from spades_cli.store.settings import Settings

UNITS = ("move", "trick", "hand")


def new_match(
    rules: RuleSet, settings: Settings, seed: int | None = None, preset: str | None = None
) -> ev.MatchStarted:
    level, partner = settings["level"], settings["partner"]
    if partner == "auto":
        partner = "hard" if level == "easy" else "expert"
    return ev.MatchStarted(
        rules,
        # 53 bits, so that any program that reads the log's JSON gets the seed exactly.
        secrets.randbits(53) if seed is None else seed,
        preset=preset or preset_name(rules),
        level=level,
        partner=partner,
        origin="dealt" if seed is None else "chosen",
    )


def events_from(record: Record, start: ev.MatchStarted, origin: str) -> list[ev.Event]:
    """A new match that begins with the record's deals and moves."""
    known = record.end.number
    start = replace(
        start, standing=record.standing, title=record.title, origin=origin, known_deals=known
    )
    return [start, *(event for each in record.steps for event in each.events)]


class Session:
    def __init__(self, log: Log, match_id: int) -> None:
        self.log, self.id = log, match_id
        self.timeline = log.timeline(match_id)

    @classmethod
    def begin(cls, log: Log, events: Sequence[ev.Event]) -> "Session":
        return cls(log, *log.start([events]))

    @property
    def match(self) -> Match:
        return self.timeline.match

    @property
    def view(self) -> View:
        return self.match.view(USER)

    @property
    def users_turn(self) -> bool:
        match = self.match
        return match.in_play and match.table.turn == USER and not self._blind_no_more()

    def _blind_no_more(self) -> bool:
        """Blind nil is not offered on cards that the user has been shown, on whatever line."""
        return self.view.face_down and self.match.number in self.timeline.shown

    def next_command(self) -> Command:
        """What happens next when it is not the user's turn."""
        match, start = self.match, self.timeline.start
        if not match.in_play:
            return self.timeline.deals.get(match.number + 1) or match.next_deal(start.seed)
        if match.table.turn == USER:
            return LOOK
        return self.computer_move()

    def computer_move(self) -> Move:
        """For the seat to move. The user's seat is played as their partner would play it."""
        start = self.timeline.start
        level = start.partner if self.match.table.turn.team == USER.team else start.level
        return move_of(player(level), self.match, start.seed)

    def commit(self, command: Command, aid: str | None = None) -> Step:
        """Make the move, unless the rules refuse it. It is in the log before anyone sees it."""
        taken = step(self.match, command)
        self._append([*([ev.Aided(aid)] if aid else []), *taken.events])
        return taken

    def note_hint(self) -> None:
        if (self.match.number, self.view) not in self.timeline.helped:
            self._append([ev.Aided("hint")])

    def reveal(self) -> None:
        """Record that hidden cards are being shown, which makes the match an aided one."""
        if not self.match.over and self.timeline.revealed != len(self.timeline.deals):
            self._append([ev.Aided("reveal")])

    def _append(self, events: list[ev.Event]) -> None:
        try:
            self.log.append(self.timeline, events)
        except Overtaken:
            self.timeline = self.log.timeline(self.id)
            raise

    def rewind(self, count: int = 1, unit: str = "move") -> None:
        """To before the user's last `count` moves, or the start of the tricks or hands they are in.

        Only the user's moves count: the computers would just make theirs again.
        """
        starts: dict[object, int] = {}
        mine: dict[int, None] = {}
        for index, (taken, _, _) in enumerate(self.timeline.live):
            table, hand = taken.before.table, taken.before.number
            if taken.move is None or (unit == "trick" and table.bidding):
                continue
            key = {"move": index, "trick": (hand, len(table.tricks)), "hand": hand}[unit]
            starts.setdefault(key, index)
            if taken.seat == USER:
                mine[starts[key]] = None
        if not 1 <= count <= len(mine):
            made = f"only {counted(len(mine), unit)}" if mine else f"no {unit}"
            raise SpadesError(f"You have {made} to take back.")
        self._append([ev.Rewound(self.timeline.live[list(mine)[-count] - 1].seq)])

    def rewind_to(self, move_number: int) -> None:
        """To just after this move; the match's bids and cards are numbered from 1."""
        live = self.timeline.live
        points = [*live[:1], *(node for node in live if node.step.move is not None)]
        if not 0 <= move_number < len(points) - 1:
            made = counted(max(0, len(points) - 1), "move")
            raise SpadesError(f"Cannot go back to move {move_number}: the match has {made}.")
        self._append([ev.Rewound(points[move_number].seq)])


def parse_rewind(words: Sequence[str]) -> tuple[int, str]:
    """`[N] [move|trick|hand]`, in either order and singular or plural."""
    counts = [int(word) for word in words if word.isdecimal() and len(word) < 10 and int(word)]
    units = [unit for word in words if (unit := word.lower().removesuffix("s")) in UNITS]
    if len(counts) > 1 or len(units) > 1 or len(counts) + len(units) < len(words):
        raise SpadesError("Say how far, like `rewind 2`, `rewind trick` or `rewind 2 hands`.")
    return counts[0] if counts else 1, units[0] if units else "move"
