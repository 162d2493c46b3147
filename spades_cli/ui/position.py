"""A position in words. The line mode prints these; the full-screen table borrows them."""

from itertools import groupby

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from spades_cli.game.cards import Cards, Deck, show
from spades_cli.game.moves import BLIND_NIL, Move
from spades_cli.game.seats import TEAMS, USER, Seat, Team, clockwise_from
from spades_cli.game.table import Table, Trick
from spades_cli.game.words import counted
from spades_cli.teach.notes import bag_count, move_text, name
from spades_cli.ui.scene import Scene
from spades_cli.ui.streams import one_line
from spades_cli.ui.text import styled

SUIT_ORDER = "SHCD"  # so that the colours alternate


def arranged(deck: Deck, cards: Cards, sort: str) -> Cards:
    step = -1 if sort == "low-first" else 1
    return tuple(card for suit in SUIT_ORDER for card in deck.of_suit(cards, suit)[::step])


def team_name(team: Team, you: Seat | None) -> str:
    return team.name if you is None else "Us" if team == you.team else "Them"


def bags_now(scene: Scene, team: Team) -> int:
    return scene.standing.bags[team] if scene.table.finished else bag_count(scene.table, team)


def progress(table: Table, seat: Seat) -> str:
    """A seat's bid, and its tricks so far."""
    bid, taken = table.bids[seat], table.taken[seat]
    if bid is None:
        return "to bid"
    said = move_text(table, BLIND_NIL if seat in table.blind else bid)
    if table.on_nil(seat):
        return f"{said}, took {taken}" if taken else said
    return f"bid {said}" if table.bidding else f"{taken} of {said}"


def needs(table: Table, you: Seat | None) -> str:
    if table.bidding:
        return f"{sum(bid or 0 for bid in table.bids)} of the 13 tricks bid so far"
    parts = []
    for team in TEAMS:
        who, need = (
            team.name if you is None else "We" if team == you.team else "they",
            table.need(team),
        )
        state = "are set" if need > table.tricks_left else f"need {need}" if need > 0 else "made it"
        parts.append(f"{who} {state if table.contract(team) else 'bid none'}")
    return " · ".join([*parts, f"{counted(table.tricks_left, 'trick')} left"])


def spades_state(table: Table) -> str:
    if table.rules.spade_leads == "any-time":
        return "Spades may be led"
    return "Spades broken" if table.broken else "Spades not broken"


def trick_text(table: Table, trick: Trick, you: Seat | None, mark: bool = True) -> str:
    winner = table.winning(trick) if mark and len(trick) == 4 else None
    return ", ".join(f"{name(p.seat, you)} {show(p.card)}{' (won)' * (p == winner)}" for p in trick)


def hand_text(deck: Deck, cards: Cards, sort: str, legal: tuple[Move, ...] = ()) -> str:
    """Legal cards are in brackets."""
    suits = groupby(arranged(deck, cards, sort), deck.suit.__getitem__)
    return "  ".join(
        " ".join(f"[{show(c)}]" if c in legal else show(c) for c in suit) for _, suit in suits
    )


def position(scene: Scene, sort: str) -> RenderableType:
    table, you = scene.table, scene.you
    scores = (
        f"{team_name(t, you)} {scene.standing.score[t]}, {counted(bags_now(scene, t), 'bag')}"
        for t in TEAMS
    )
    seats = (
        f"{name(seat, you)} {progress(table, seat)}" for seat in clockwise_from(table.dealer.left)
    )
    rows = {"Score": " · ".join(scores), "Bids": " · ".join(seats), "": needs(table, you)}
    if not table.bidding:
        rows[""] += f" · {spades_state(table).lower()}"
    if scene.quiz:
        rows = {"The trick": trick_text(table, scene.trick, you, mark=False)}
    elif table.tricks:
        rows["Last trick"] = trick_text(table, table.tricks[-1], you)
    if table.trick:
        rows["This trick"] = trick_text(table, table.trick, you)
    for seat, cards in scene.hands.items() if not table.finished else ():
        held = hand_text(table.rules.deck, cards, sort, scene.options)
        rows["Your hand" if seat == you else seat.label] = (
            "face down" if seat == USER and scene.face_down else held
        )
    lines = (Text.assemble((f"{label:<11}", "dim"), styled(text)) for label, text in rows.items())
    return Group(Rule(Text(one_line(scene.heading), "bold"), align="left", style="dim"), *lines)
