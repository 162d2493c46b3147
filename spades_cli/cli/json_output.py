"""This module builds what the commands write with `--json`."""

from collections.abc import Collection
from typing import Any

import msgspec

from spades_cli.app.pad.source import PadSource
from spades_cli.app.replay.source import Source
from spades_cli.coach.findings import Choice, Hint
from spades_cli.coach.progress import Progress
from spades_cli.coach.review import Decision, Review
from spades_cli.explain.advice_text import odds_by_label, reason_text, verdict_text
from spades_cli.explain.commentary import annotated, commentary
from spades_cli.game.actions import Action
from spades_cli.game.match import Step
from spades_cli.game.pad import Pad, ScoredHand
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.formats.saved_pad import bid_written, tricks_written
from spades_cli.records.hand_files import bundled_titles
from spades_cli.records.notation import format_deal, spelled, standing_json
from spades_cli.store.codec import stored_line
from spades_cli.store.history import summaries
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.pads import pad_summaries

Json = dict[str, Any]


def replay_json(source: Source) -> Json:
    record, hands = source.record, source.record.hands()
    winner = record.end.winner
    return {
        "title": record.title,
        "rules": record.rules.options(),
        "hands": [_hand(source, hands[number]) for number in source.hands],
        "winner": None if winner is None else winner.name,
        "notice": source.notice,
    }


def _hand(source: Source, steps: list[Step]) -> Json:
    end, scored = steps[-1].after, commentary(steps[-1]).scored
    hidden, open_seats = end.number in source.record.hidden, source.open_seats(end.number)
    return {
        "number": end.number,
        "dealer": end.table.dealer.name,
        "deal": None if hidden else format_deal(steps[0].after.hands, end.table.form, open_seats),
        "rules": [rule for step in steps if not step.move for rule in commentary(step).rules],
        "moves": [_move(step, open_seats) for step in steps if step.move],
        "tricks": {seat.name: end.table.taken[seat] for seat in end.table.form.seats},
        "lines": msgspec.to_builtins([stored_line(line) for line in scored.lines])
        if scored
        else [],
        **standing_json(end.standing),
    }


def _move(step: Step, open_seats: Collection[Seat]) -> Json:
    said = annotated(step, None, open_seats)
    assert said.move
    first, *others = (note.text for note in said.notes)
    return {
        "seat": step.seat.name,
        "move": None if said.move != step.move else spelled(said.move),
        "rules": said.rules,
        "note": " ".join([first, "Forced.", *others] if said.forced else [first, *others]),
        "forced": said.forced,
        "technique": said.technique,
    }


def pad_json(source: PadSource) -> Json:
    """Return a score pad in the shape of any other replay. Its only moves are the bids."""
    pad = source.pad
    return {
        "title": pad.title,
        "rules": pad.rules.options(),
        "players": {seat.name: name for seat, name in pad.names.items()},
        "hands": [
            _pad_hand(pad, each) for each in pad.scored if source.hand in (None, each.number)
        ],
        "winner": None if pad.winner is None else pad.winner.name,
        "notice": "",
    }


def _pad_hand(pad: Pad, hand: ScoredHand) -> Json:
    table = hand.table
    bids = [
        {"seat": seat.name, "move": bid_written(pad, hand.written, seat), "rules": [Rule.BIDDING]}
        for seat in table.bid_order
        if table.bids[seat] is not None
    ]
    return {
        "number": hand.number,
        "dealer": table.dealer.name,
        "deal": None,
        "rules": [hand.result[1]] if hand.result else [],
        "moves": [bid | {"note": "", "forced": False, "technique": None} for bid in bids],
        "tricks": tricks_written(pad, hand.written),
        "lines": msgspec.to_builtins(list(map(stored_line, hand.lines))),
        **standing_json(hand.standing),
    }


def history_json(log: Log, every: bool) -> Json:
    archived = log.archived()
    listed = sorted([*summaries(log), *pad_summaries(log)], key=lambda match: match.id)
    found = [match for match in listed if every or match.id not in archived]
    sound = (match for match in found if not isinstance(match, DamagedMatch))
    return {
        "matches": [match.json() | {"archived": match.id in archived} for match in sound],
        "damaged": [str(match) for match in found if isinstance(match, DamagedMatch)],
        "bundled": [{"name": name, "title": title} for name, title in bundled_titles().items()],
    }


def hint_json(view: View, hint: Hint) -> Json:
    return {
        "best": spelled(hint.reason.action),
        "technique": hint.reason.technique,
        "reason": reason_text(view, hint.reason),
        "choices": [_choice(choice, view.seat) for choice in hint.choices],
    }


def review_json(review: Review, you: Seat | None) -> Json:
    return {
        "seat": review.seat.name,
        "decisions": [_decision(each, you) for each in review.decisions],
        "accuracy": review.accuracy(),
        "rating": (rating := review.rating()) and rating._asdict(),
        "chance_to_win": review.chances(),
        "result": review.result()._asdict(),
    }


def progress_json(progress: Progress) -> Json:
    techniques = {
        name: each._replace(points_lost=round(each.points_lost, 1))._asdict()
        for name, each in progress.techniques().items()
    }
    return {
        "rating": (rating := progress.rating) and rating._asdict(),
        "techniques": techniques,
        "pending": len(progress.pending),
    }


def _decision(decision: Decision, you: Seat | None) -> Json:
    turn, verdict, hindsight = decision.turn, decision.verdict, decision.hindsight
    return {
        "hand": turn.hand,
        "index": turn.place,
        "move": spelled(verdict.action),
        "best": spelled(verdict.best),
        "loss": round(verdict.loss, 1),
        "points_lost": round(verdict.points_lost, 1),
        "chance_lost": verdict.chance_lost,
        "aided": decision.aided,
        "grade": verdict.grade,
        "technique": verdict.technique,
        "reason": verdict_text(turn.step.before.mover, verdict),
        "choices": [_choice(choice, you) for choice in verdict.choices],
        "hindsight": hindsight and {"move": hindsight[0], "best": hindsight[1]},
    }


def _choice(choice: Choice[Action], you: Seat | None) -> Json:
    odds = odds_by_label(choice, you)
    return {
        "move": spelled(choice.action),
        "points": choice.points,
        "odds": odds,
        "bags": choice.bags,
    }
