"""This module describes the current state of a hand in words: its bids, tricks and score."""

from spades_cli.explain.names import Names, action_text, bid_text, name
from spades_cli.game.cards import show
from spades_cli.game.english import cards_listed, counted, listed
from spades_cli.game.legality import legal_bids
from spades_cli.game.match import Match
from spades_cli.game.scoring import Standing, new_bags
from spades_cli.game.seats import TEAMS, Seat, Team
from spades_cli.game.table import Table, Trick, View


def bag_count(table: Table, team: Team) -> int:
    """Return the team's bags, with those of this hand so far and before any penalty."""
    return table.standing.bags[team] + new_bags(table.rules, table.bid_results_of(team))


def progress(table: Table, seat: Seat) -> str:
    """Return a seat's bid and its tricks so far, such as "2 of 4" or "nil, took 1"."""
    bid, taken = table.bids[seat], table.taken[seat]
    if bid is None:
        if seat in table.to_bid:
            return "to bid"
        return f"took {taken}" if table.gone else "no bid"
    said = ("blind " if seat in table.blind else "") + bid_text(table, bid)
    if table.on_nil(seat) or seat in table.blind:
        return f"{said}, took {taken}" if taken else said
    return f"bid {said}" if table.bidding or table.passing else f"{taken} of {said}"


def needs(table: Table, you: Seat | None) -> list[str]:
    """Return phrases for what each side needs and the tricks left, or for the total bid so far."""
    if table.bidding:
        return [f"{sum(bid or 0 for bid in table.bids)} of the 13 tricks bid so far"]
    if you is None:
        sides = {team: team.name for team in TEAMS}
    else:
        sides = {you.team: "We", you.team.other: "they"}
    parts = [f"{who} {_contract_state(table, team)}" for team, who in sides.items()]
    return [*parts, f"{counted(table.tricks_left, 'trick')} left"]


def _contract_state(table: Table, team: Team) -> str:
    if not table.contract(team):
        return f"have {sum(table.taken[team::2])}" if table.bids_itself else "bid none"
    need = table.need(team)
    if need > table.tricks_left:
        return "are set"
    return f"need {need}" if need > 0 else "made it"


def spades_state(table: Table) -> str:
    """Return "broken" or "not broken", or "may be led" if the rules never bar spades."""
    if table.rules.spade_leads == "any-time":
        return "may be led"
    return "broken" if table.broken else "not broken"


def trick_text(table: Table, trick: Trick, names: Names, mark: bool = True) -> str:
    """Return who played each card of a trick. With `mark`, a whole trick's winner is marked."""
    winner = table.winning(trick) if mark and len(trick) == 4 else None
    return ", ".join(
        f"{names.subject(play.seat)} {action_text(table, play)}{' (won)' if play == winner else ''}"
        for play in trick
    )


def question(view: View, names: Names = Names()) -> str:
    """Return the question that is put to the seat whose turn it is."""
    table = view.table
    if table.offering:
        return "A blind contract, for double? Name your team's whole bid, unseen."
    if table.passing:
        cards = counted(table.pass_size(view.seat.team), "card")
        partner = names.called(view.seat.partner)
        if view.received:
            return f"{partner} passed you {cards_listed(view.received)}. Pass {cards} back."
        return f"Pass {cards} to {partner}."
    if view.face_down:
        return f"Blind nil, for {table.rules.blind_nil}? Or look at your cards."
    if not table.bidding:
        return "Your card." if table.trick else "Your lead."
    bids = legal_bids(view)
    nil = ["nil"] if table.rules.nil and 0 in bids else []
    numbers = [str(bid) for bid in bids[len(nil) :]]
    span = [f"{numbers[0]} to {numbers[-1]}"] if len(numbers) > 2 else numbers
    return f"Your bid: {listed([*span, *nil], 'or')}."


def position_lines(view: View) -> list[str]:
    """Return labelled lines, such as "Bids:" and "Your hand:", for an example on a help page."""
    table = view.table
    you = view.seat
    ours, theirs = (table.standing.score[team] for team in (you.team, you.team.other))
    bidders = [seat for seat in table.bid_order if table.bids[seat] is not None]
    rows = {
        "Score": f"us {ours}, them {theirs}" if ours or theirs else "",
        "Bids": "; ".join(f"{name(seat, you)} {progress(table, seat)}" for seat in bidders),
        "Tricks": "" if table.bidding else "; ".join(needs(table, you)),
        "Your hand": " ".join(map(show, view.cards)) or "face down",
        "Received": " ".join(map(show, view.received)),
        "This trick": trick_text(table, table.trick, Names(you)),
    }
    return [f"{label + ':':<12}{text}" for label, text in rows.items() if text]


def sets_running(table: Table, standing: Standing, team: Team) -> str:
    """Return how many hands in a row the team has been set, out of the number that loses the match.

    An example is "set 1 of 2". It is "" if the team was not just set, or the rules have no such
    limit.
    """
    sets, limit = standing.sets[team], table.rules.sets_to_lose
    return f"set {sets} of {limit}" if sets and limit else ""


def claim_drawback(view: View) -> str:
    """Return a reason not to claim all the remaining tricks, such as "they would bring bags"."""
    table = view.table
    us = view.seat.team
    if table.nil_alive(view.seat):
        return "that would bust your nil"
    if any(map(table.nil_alive, us.other.seats)):
        return "their nil would come home"
    if table.need(us) < table.tricks_left:
        return "they would bring bags"
    return "it may not score best"


def hand_heading(match: Match) -> str:
    """Return the heading of the current hand, such as "Hand 3 · to 500"."""
    limit = f" of {match.rules.hand_limit}" if match.rules.hand_limit else ""
    number = match.table.standing.played + 1 if limit else match.number or 1
    return f"Hand {number}{limit} · to {match.rules.target}"
