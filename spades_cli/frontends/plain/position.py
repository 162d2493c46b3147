"""This module puts a position into lines that read well aloud."""

from rich.text import Text

from spades_cli.app.scene import Friend, Scene
from spades_cli.explain.names import cards_in_words, name, team_name
from spades_cli.explain.status_text import needs, progress, sets_running, spades_state, trick_text
from spades_cli.frontends.render.cards import arranged, hand_text
from spades_cli.frontends.render.streams import one_line
from spades_cli.frontends.render.text import styled
from spades_cli.game.cards import SPADES
from spades_cli.game.english import counted
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat
from spades_cli.game.table import Phase, View


def position(scene: Scene, sort: str, before: Scene | None = None) -> Text:
    """Describe the scene, giving only the lines that have changed since `before`."""
    said = _rows(before, sort) if before else {}
    rows = {label: text for label, text in _rows(scene, sort).items() if said.get(label) != text}
    if before and before.heading == scene.heading:
        rows.pop("Last trick", None)  # the notes have told of it
    lines = [Text.assemble((f"{label + ':':<12}", "dim"), styled(t)) for label, t in rows.items()]
    if not before or before.heading != scene.heading:
        lines.insert(0, Text(one_line(scene.heading), "bold"))
    return Text("\n").join(lines)


def _rows(scene: Scene, sort: str) -> dict[str, str]:
    table, you = scene.table, scene.you
    if scene.quiz:
        return {"The trick": trick_text(table, scene.trick, you, mark=False)}
    rows = {
        label: text
        for label, (rule, text) in _standing(scene).items()
        if text and rule not in scene.untaught
    }
    if people := [_friend(seat, each) for seat, each in scene.company.items() if seat != you]:
        rows["People"] = "; ".join(people)
    if table.tricks:
        rows["Last trick"] = trick_text(table, table.tricks[-1], you)
    if table.trick:
        rows["This trick"] = trick_text(table, table.trick, you)
    for seat, cards in scene.hands.items() if table.in_play else ():
        held = hand_text(View(table, seat, cards), sort, scene.playable)
        rows["Your hand" if seat == you else seat.label] = held or "no cards"
    if scene.view.face_down:
        rows["Your hand"] = "face down"
    if scene.playable:
        rows["Playable"] = _playable(scene, sort)
    return rows


def _friend(seat: Seat, friend: Friend) -> str:
    state = "has a stand-in" if friend.stand_in else "is here" if friend.connected else "is away"
    return (
        f"{one_line(friend.name)} ({seat.label}) {state}"
        if friend.name
        else f"{seat.label} {state}"
    )


def _standing(scene: Scene) -> dict[str, tuple[Rule, str]]:
    """Return the rows on the score and the bids, each with the rule that explains it."""
    table, you, scores = scene.table, scene.you, []
    for team in scene.teams:
        bags = "" if Rule.BAGS in scene.untaught else f", {counted(scene.bags(team), 'bag')}"
        sets = (run := sets_running(table, scene.standing, team)) and f", {run} running"
        scores.append(f"{team_name(team, you)} {scene.standing.score[team]}{bags}{sets}")
    seats = (f"{name(s, you)} {progress(table, s)}" for s in table.bid_order)
    playing = table.phase is Phase.PLAYING
    return {
        "Score": (Rule.CONTRACT_MADE, "; ".join(scores)),
        "Taken" if table.bids_itself else "Bids": (Rule.BIDDING, "; ".join(seats)),
        "Tricks": (Rule.BIDDING, "; ".join(needs(table, you)) if table.in_play else ""),
        "Spades": (Rule.SPADES_BROKEN, spades_state(table) if playing else ""),
    }


def _playable(scene: Scene, sort: str) -> str:
    deck, held = scene.table.rules.deck, scene.view.cards
    barred = set(held) - set(scene.playable)
    if len(held) > 1 and not barred:
        return "any card"
    if not scene.table.trick and barred and barred == set(deck.of_suit(held, SPADES)):
        return "any card but a spade"
    return cards_in_words(arranged(deck, scene.playable, sort))
