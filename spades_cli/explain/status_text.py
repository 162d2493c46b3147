"""This module describes the current state of a hand in words: its bids, tricks and score."""

from spades_cli.explain.names import Names, action_text, bid_text, name, side_label
from spades_cli.game.cards import show
from spades_cli.game.english import cards_listed, counted, listed
from spades_cli.game.legality import legal_bids
from spades_cli.game.match import Match
from spades_cli.game.scoring import Standing, new_bags
from spades_cli.game.seats import Seat, Side
from spades_cli.game.table import Table, Trick, View


def bag_count(table: Table, side: Side) -> int:
    """Return the side's bags, with those of this hand so far and before any penalty."""
    return table.standing.bags[side] + new_bags(table.rules, table.bid_results_of(side))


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
        bid = sum(bid or 0 for bid in table.bids)
        return [f"{bid} of the {table.form.tricks} tricks bid so far"]
    left, sides = f"{counted(table.tricks_left, 'trick')} left", table.form.sides
    if table.form.has_partners:
        us = None if you is None else table.side_of(you)
        called = (
            {side: side.name for side in sides}
            if us is None
            else {us: "We", table.standing.chief_rival(us): "they"}
        )
        return [*(f"{who} {_contract_state(table, side)}" for side, who in called.items()), left]
    # Each player's own figures are shown at their seat, so here the others are summed up.
    others = [side for side in sides if you not in side.seats]
    wanted = sum(need for side in others if 0 < (need := table.need(side)) <= table.tricks_left)
    own = [f"You {_contract_state(table, side)}" for side in sides if side not in others]
    theirs = f"others need {wanted}" if own else f"{wanted} still needed"
    return [*own, left] if table.bids_itself else [*own, theirs, left]


def _contract_state(table: Table, side: Side) -> str:
    if not table.contract(side):
        return f"have {table.taken_by(side)}" if table.bids_itself else "bid none"
    need = table.need(side)
    if need > table.tricks_left:
        return "are set"
    return f"need {need}" if need > 0 else "made it"


def scores_text(standing: Standing, names: Names) -> str:
    """Return every side's score, the reader's first, like "us 120, them 50"."""
    labels = ((side, side_label(side, names)) for side in readers_first(standing, names.you))
    return ", ".join(
        f"{label.lower() if label in ('Us', 'Them', 'You') else label} {standing.score[side]}"
        for side, label in labels
    )


def readers_first(standing: Standing, you: Seat | None) -> tuple[Side, ...]:
    """Return the sides in clockwise order, starting with the reader's if they have one."""
    first = next((side for side in standing.sides if you in side.seats), standing.sides[0])
    return first, *standing.rivals(first)


def spades_state(table: Table) -> str:
    """Return "broken" or "not broken", or "may be led" if the rules never bar spades."""
    if table.rules.spade_leads == "any-time":
        return "may be led"
    return "broken" if table.broken else "not broken"


def trick_text(table: Table, trick: Trick, names: Names, mark: bool = True) -> str:
    """Return who played each card of a trick. With `mark`, a whole trick's winner is marked."""
    winner = table.winning(trick) if mark and len(trick) == len(table.form.seats) else None
    return ", ".join(
        f"{names.subject(play.seat)} {action_text(table, play)}{' (won)' if play == winner else ''}"
        for play in trick
    )


def question(view: View, names: Names = Names()) -> str:
    """Return the question that is put to the seat whose turn it is."""
    table = view.table
    if table.offering:
        whole = "your team's whole bid" if view.side.is_team else "your bid"
        stake = "double, won or lost" if table.rules.blind_set_double else "double"
        return f"A blind contract, for {stake}? Name {whole}, unseen."
    if table.passing:
        cards = counted(table.pass_size(view.side), "card")
        partner = names.called(table.form.opposite(view.seat))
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
    bidders = [seat for seat in table.bid_order if table.bids[seat] is not None]
    rows = {
        "Score": scores_text(table.standing, Names(you)) if any(table.standing.score) else "",
        "Bids": "; ".join(f"{name(seat, you)} {progress(table, seat)}" for seat in bidders),
        "Tricks": "" if table.bidding else "; ".join(needs(table, you)),
        "Your hand": " ".join(map(show, view.cards)) or "face down",
        "Received": " ".join(map(show, view.received)),
        "This trick": trick_text(table, table.trick, Names(you)),
    }
    return [f"{label + ':':<12}{text}" for label, text in rows.items() if text]


def sets_running(table: Table, standing: Standing, side: Side) -> str:
    """Return how many hands in a row the side has been set, out of the number that loses the match.

    An example is "set 1 of 2". It is "" if the side was not just set, or the rules have no such
    limit.
    """
    sets, limit = standing.sets[side], table.rules.sets_to_lose
    return f"set {sets} of {limit}" if sets and limit else ""


def claim_drawback(view: View) -> str:
    """Return a reason not to claim all the remaining tricks, such as "they would bring bags"."""
    table = view.table
    us = view.side
    if table.nil_alive(view.seat):
        return "that would bust your nil"
    if nils := list(filter(table.nil_alive, view.opponents)):
        return f"{'their' if us.is_team else Names().whose(nils[0])} nil would come home"
    if table.need(us) < table.tricks_left:
        return "they would bring bags"
    return "it may not score best"


def hand_heading(match: Match) -> str:
    """Return the heading of the current hand, such as "Hand 3 · to 500"."""
    limit = f" of {match.rules.hand_limit}" if match.rules.hand_limit else ""
    number = match.table.standing.played + 1 if limit else match.number or 1
    return f"Hand {number}{limit} · to {match.rules.target}"
