"""A reason: what the move does in its position, then the odds that make it the better one."""

from spades_cli.bots.stakes import near_end
from spades_cli.game.moves import Move
from spades_cli.game.seats import Seat
from spades_cli.game.words import listed
from spades_cli.teach.coach.counting import bid_clause
from spades_cli.teach.coach.prospects import Matter, Prospects
from spades_cli.teach.coach.tactics import Tactics
from spades_cli.teach.notes import whose


def reason(
    prospects: Prospects, move: Move, over: Move | None, equals: list[Move], you: Seat | None
) -> str:
    """`over` is a worse move, if there is one; `equals` are as good as `move`."""
    if isinstance(move, int):
        sentences = [f"Bid {prospects.said(move)}: {bid_clause(prospects, move)}."]
    else:
        clause = Tactics(prospects, move, over if isinstance(over, str) else None, you).clause()
        sentences = [f"Play {prospects.said(move)}: {clause}."]
    if over is not None:
        sentences.append(_evidence(prospects, move, over, you))
        if not prospects.analysis.surely_better(move, over):
            sentences.append("That gap is within the sampling error.")
    if equals:
        names = "Bidding " * isinstance(move, int) + listed(map(prospects.said, equals))
        hedge = "" if prospects.analysis.exact else ", as far as the playouts can tell"
        sentences.append(f"{names} {'are' if equals[1:] else 'is'} as good{hedge}.")
    return " ".join(sentences)


def _evidence(prospects: Prospects, move: Move, over: Move, you: Seat | None) -> str:
    view, table, other = prospects.view, prospects.view.table, prospects.said(over)
    instead = f"for a bid of {other}" if isinstance(over, int) else f"after {other}"
    if near_end(table.rules, table.standing):
        ours, theirs = (prospects.expected(prospects.chance, each) for each in (move, over))
        if round(100 * ours) > round(100 * theirs):
            return f"The chance to win the match is {ours:.0%}, against {theirs:.0%} {instead}."
    gain = prospects.points_for(move) - prospects.points_for(over)
    better = f"{gain:.0f} points better" if gain >= 1.5 else "a little better"
    if isinstance(over, int) and table.after_bid(over).on_nil(view.seat):
        made = prospects.figure(Matter("nil", view.seat.team, view.seat), over)
        return f"That is {better} than nil, which would come home {made:.0%} of the time."
    if isinstance(move, int) and table.after_bid(move).on_nil(view.seat):
        return f"That is {better} than a bid of {other}."
    for matter in prospects.decisive(move, over)[:1]:
        ours, theirs = (prospects.figure(matter, each) for each in (move, over))
        wanted_high = (matter.team == view.seat.team) != (matter.kind == "bags")
        said = [f"{x:.1f}" if matter.kind == "bags" else f"{x:.0%}" for x in (ours, theirs)]
        # A higher bid can gain on the contract while making it less often.
        if said[0] != said[1] and (ours > theirs) == wanted_high:
            return f"{_claim(matter, said[0], you)}, against {said[1]} {instead}."
    if isinstance(move, int) and move:
        made = prospects.figure(Matter("contract", view.seat.team), move)
        return f"The contract is made {made:.0%} of the time: {better} than a bid of {other}."
    return f"That is {better} than {other}."


def _claim(matter: Matter, figure: str, you: Seat | None) -> str:
    if matter.seat is not None:
        return f"{whose(matter.seat, you).capitalize()} nil survives {figure} of the time"
    team = matter.team.label if you is None else "We" if matter.team == you.team else "They"
    if matter.kind == "bags":
        return f"{team} take {figure} bags on average"
    return f"{team} make {'our' if team == 'We' else 'their'} contract {figure} of the time"
