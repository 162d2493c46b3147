"""Hints and grades. Both come from a seat's view alone, and are the same on every run."""

import json

import numpy as np

from spades_cli.bots.blind import BLIND_NIL_MADE, PRUDENCE, blind_worth
from spades_cli.bots.hard import bid_points, ranked_bids, ranked_cards
from spades_cli.bots.manners import touching
from spades_cli.bots.protocol import request
from spades_cli.bots.search import SURE, TRIFLE, Analysis, analyse
from spades_cli.bots.stakes import near_end
from spades_cli.game.dealing import draw
from spades_cli.game.moves import BLIND_NIL, LOOK, Move, legal_moves
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.game.words import listed
from spades_cli.teach.coach.prospects import Matter, Prospects
from spades_cli.teach.coach.reasons import reason
from spades_cli.teach.coach.verdict import WIN_MATCH, Choice, Hint, Verdict, grade_of
from spades_cli.teach.notes import move_text, whose

FIRST_LOOK, SECOND_LOOK = 40, 216  # layouts
RECOUNTS = (192, 384)  # fresh layouts, on which a suspected error is measured
SHOWN, BIDS_TRIED = 3, 4
HABIT = 1  # points that the network's own card is expected to be better by


def _standing_for(view: View, move: Move) -> Move:
    return move if view.table.bidding else touching(view, str(move))[-1]


def has_choice(view: View) -> bool:
    return len({_standing_for(view, move) for move in legal_moves(view)}) > 1


def _prior(view: View, moves: list[Move]) -> dict[Move, float] | None:
    """A few hundred playouts are noisy, so the network's opinion steadies them."""
    if near_end(view.table.rules, view.table.standing):
        return None
    if view.table.bidding:
        return dict[Move, float](bid_points(view).items())
    return {move: HABIT * (move == moves[0]) for move in moves}


def _study(view: View, made: list[Move]) -> tuple[Analysis, np.random.Generator]:
    rng = np.random.default_rng(draw("coach", json.dumps(request(view))))
    moves: list[Move] = [
        *(ranked_bids(view)[:BIDS_TRIED] if view.table.bidding else ranked_cards(view))
    ]
    first = analyse(view, list(dict.fromkeys(moves + made)), FIRST_LOOK, rng)
    first = first._replace(prior=_prior(view, moves))
    kept = first.moves if first.exact else list(dict.fromkeys(first.finalists(SHOWN) + made))
    return first.only(kept).deepened(SECOND_LOOK, rng), rng


def _advice(prospects: Prospects, move: Move, you: Seat | None) -> str:
    """For `move`, against the best of those that are clearly worse, or else that seem so."""
    analysis = prospects.analysis
    others = [each for each in analysis.ranked() if each != move]
    worse = [each for each in others if analysis.surely_better(move, each)]
    worse += [each for each in others if grade_of(analysis.gain(move, each)[0]) != "good"]
    equals = [each for each in others if each not in worse]
    return reason(prospects, move, worse[0] if worse else None, equals, you)


def _choices(prospects: Prospects, moves: list[Move], you: Seat | None) -> list[Choice]:
    view, choices = prospects.view, []
    for move in moves:
        matters = [matter for matter in prospects.matters(move) if matter.kind != "bags"]
        odds = {_label(matter, view, you): prospects.figure(matter, move) for matter in matters}
        if near_end(view.table.rules, view.table.standing):
            odds[WIN_MATCH] = prospects.expected(prospects.chance, move)
        points = prospects.points_for(move)
        bags = prospects.figure(Matter("bags", view.seat.team), move)
        choices.append(Choice(prospects.as_played(move), points, odds, bags))
    return choices


def _label(matter: Matter, view: View, you: Seat | None) -> str:
    if matter.seat is not None:
        return f"{whose(matter.seat, you)} nil".capitalize()
    if you is None:
        return f"{matter.team.name} make"
    return "We make" if matter.team == view.seat.team else "They make"


def _no_choice(view: View) -> str:
    legal = [move_text(view.table, move) for move in legal_moves(view)]
    if legal[1:]:
        return f"{listed(legal)} are as good as each other: no card in play ranks between them."
    return f"{legal[0]} is the only legal move."


def hint(view: View, you: Seat | None = None) -> Hint:
    if view.face_down:
        return Hint([], _judge_blind(view).reason)
    analysis, _ = _study(view, [])
    prospects, ranked = Prospects(analysis), analysis.ranked()
    text = _advice(prospects, ranked[0], you) if has_choice(view) else _no_choice(view)
    return Hint(_choices(prospects, ranked[:SHOWN], you), text)


def judge(view: View, move: Move, you: Seat | None = None) -> Verdict:
    """What a legal move cost, given what the seat could know."""
    if move == BLIND_NIL:
        return _judge_blind(view)
    if not has_choice(view):
        return Verdict(move, move, 0, 0, _no_choice(view), [])
    made = _standing_for(view, move)
    analysis, rng = _study(view, [made])
    if analysis.is_dominated(made):
        # A card that can only lose is not excused by a guess at where the others lie.
        even = analysis._replace(weights=np.ones(len(analysis.weights)))
        analysis = max(analysis, even, key=lambda each: each.gain(each.ranked()[0], made)[0])
    best = analysis.ranked()[0]
    if analysis.gain(best, made)[0] > TRIFLE and not analysis.exact:
        # The best of several noisy figures flatters itself, so the pair is measured afresh.
        analysis = analyse(view, [best, made], RECOUNTS[0], rng)._replace(prior=analysis.prior)
        loss, error = analysis.gain(best, made)
        if grade_of(loss - SURE * error) != grade_of(loss + error):
            analysis = analysis.deepened(RECOUNTS[1], rng)
    prospects = Prospects(analysis, move)
    if not analysis.surely_better(best, made):
        shown = [made, *(each for each in analysis.ranked() if each != made)][:SHOWN]
        text = _advice(prospects, made, you)
        return Verdict(move, move, 0, 0, text, _choices(prospects, shown, you))
    choices = _choices(prospects, [best, made], you)
    loss, points = analysis.gain(best, made)[0], max(0, choices[0].points - choices[1].points)
    text = reason(prospects, best, made, [], you)
    return Verdict(move, choices[0].move, loss, points, text, choices)


def _judge_blind(view: View) -> Verdict:
    worth, table = blind_worth(view.table), view.table
    edge = worth[LOOK] - worth[BLIND_NIL]
    odds = f"a blind nil comes home about {BLIND_NIL_MADE:.0%} of the time"
    score, team = table.standing.score, view.seat.team
    at_score = f"at {score[team]} to {score[team.other]}"
    if edge < -PRUDENCE:
        text = f"Bid blind nil: {odds}, but {at_score} an ordinary hand offers less."
        return Verdict(BLIND_NIL, BLIND_NIL, 0, 0, text, [])
    if edge <= PRUDENCE:
        text = f"It is close: {odds}, and {at_score} an ordinary hand offers about as much."
        return Verdict(BLIND_NIL, BLIND_NIL, 0, 0, text, [])
    text = f"Look: {odds}, and {at_score} an ordinary hand offers more."
    return Verdict(BLIND_NIL, LOOK, edge, edge, text, [])
