"""The playouts behind a ranking, retold in the game's terms: contracts, nils and bags."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from spades_cli.bots.manners import natural_card, touching
from spades_cli.bots.playouts import outcomes
from spades_cli.bots.search import Analysis
from spades_cli.bots.simulator import Array
from spades_cli.bots.stakes import bag_share, net_points, win_chance
from spades_cli.game.cards import Card
from spades_cli.game.moves import Move
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Promise, score_hand
from spades_cli.game.seats import SEATS, TEAMS, Seat, Team
from spades_cli.game.table import View
from spades_cli.teach.notes import move_text

# The layouts allow for stranger play than is usual, so raw odds lie too near to even.
SHARPNESS = 1.25  # the power to which odds are raised


class Matter(NamedTuple):
    """One thing that a hand's score turns on."""

    kind: str
    """contract, nil or bags."""
    team: Team
    seat: Seat | None = None


class Prospects:
    """Every array is [move, layout], and points are the mover's team's less the other's."""

    def __init__(self, analysis: Analysis, made: Move | None = None) -> None:
        self.made = made
        self.analysis, self.view = analysis, analysis.view
        hands, index = outcomes(self.view.table, analysis.playouts.bids, analysis.playouts.taken)
        figures: defaultdict[Matter, Array] = defaultdict(lambda: np.zeros(len(hands)))
        points: defaultdict[Matter, Array] = defaultdict(lambda: np.zeros(len(hands)))
        totals = np.zeros((2, len(hands)))
        for number, promises in enumerate(hands):
            totals[:, number], parts = _account(self.view, promises)
            for matter, figure, worth in parts:
                figures[matter][number] += figure
                points[matter][number] += worth
        self.net, self.chance = totals[:, index]
        self.figures = {matter: values[index] for matter, values in figures.items()}
        """Whether the contract or nil was made; how many bags were taken."""
        self.points = {matter: values[index] for matter, values in points.items()}

    def as_played(self, move: Move) -> Move:
        """Of a run of touching cards, the one that was played, or else that a person would play."""
        if isinstance(move, int):
            return move
        return (
            self.made if self.made in touching(self.view, move) else natural_card(self.view, move)
        )

    def said(self, move: Move) -> str:
        return move_text(self.view.table, self.as_played(move))

    def expected(self, values: Array, move: Move) -> float:
        return float(self.analysis.mean(values[self.analysis.moves.index(move)]))

    def points_for(self, move: Move) -> float:
        """Expected net points, in step with the ranking."""
        analysis = self.analysis
        if analysis.prior is None:
            return self.expected(self.net, move)
        return (
            self.expected(self.net, analysis.moves[0]) + analysis.gain(move, analysis.moves[0])[0]
        )

    def matters(self, move: Move) -> list[Matter]:
        """Those that surely exist after this move: a nil that is yet to be bid is not one."""
        table, us = self.view.table, self.view.seat.team
        if isinstance(move, int):
            table = table.after_bid(move)
        return [
            *(Matter("contract", team) for team in (us, us.other) if table.contract(team)),
            *(Matter("nil", seat.team, seat) for seat in SEATS if table.nil_alive(seat)),
            *(Matter("bags", team) for team in (us, us.other)),
        ]

    def figure(self, matter: Matter, move: Move) -> float:
        """The chance that a contract or nil is made, or the bags to expect."""
        mean = self.expected(self.figures[matter], move)
        if matter.kind == "bags":
            return mean
        made, missed = (max(share, 0) ** SHARPNESS for share in (mean, 1 - mean))
        return float(made / (made + missed))

    def decisive(self, move: Move, over: Move) -> list[Matter]:
        """The matters on which `move` gains on `over`, the largest gain first."""
        shared = [matter for matter in self.matters(move) if matter in self.matters(over)]
        gain = {
            m: self.expected(self.points[m], move) - self.expected(self.points[m], over)
            for m in shared
        }
        return sorted(
            (matter for matter in shared if gain[matter] > 0), key=lambda matter: -gain[matter]
        )

    def takes_trick(self, card: Card, move: Move) -> float | None:
        """How often this card of the mover's wins a trick; exact solving does not keep count."""
        if self.analysis.exact:
            return None
        return self.expected(self.analysis.playouts.winners[self.view.cards.index(card)], move)


def _account(
    view: View, promises: list[Promise]
) -> tuple[tuple[float, float], list[tuple[Matter, float, float]]]:
    rules, before, us = view.table.rules, view.table.standing, view.seat.team
    lines, after = score_hand(rules, before, promises)
    sign = {us: 1, us.other: -1}
    parts = [
        (Matter("bags", t), 0.0, -sign[t] * bag_share(rules) * (after.bags[t] - before.bags[t]))
        for t in TEAMS
    ]
    for team, rule, points, seat in lines:
        if rule in (Rule.BAGS, Rule.BAG_PENALTY):
            matter, figure = Matter("bags", team), points * (rule == Rule.BAGS)
        else:
            matter = Matter("contract" if seat is None else "nil", team, seat)
            figure = rule not in (Rule.CONTRACT_SET, Rule.NIL_FAILED)
        parts.append((matter, figure, sign[team] * points))
    chance = win_chance(rules, after)
    return (
        sign[Team.NS] * net_points(rules, before, after),
        chance if us == Team.NS else 1 - chance,
    ), parts
