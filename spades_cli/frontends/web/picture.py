"""This module turns a scene into the page's data. A scene holds only one seat's view."""

from spades_cli.app.scene import Scene
from spades_cli.explain.names import cards_in_words, team_name
from spades_cli.explain.status_text import needs, progress, sets_running, spades_state
from spades_cli.frontends.render.cards import SUIT_ORDER, arranged
from spades_cli.frontends.web.blocks import Json
from spades_cli.game.cards import SPADES, SUIT_SYMBOLS, Card
from spades_cli.game.seats import Seat, clockwise_from
from spades_cli.game.table import Phase, Table, Trick


def picture(scene: Scene, sort: str) -> Json:
    table, view = scene.table, scene.view
    dealt = table.phase is not Phase.DEALING
    return {
        "heading": scene.heading,
        "scores": [
            {
                "team": team_name(team, scene.you),
                "score": scene.standing.score[team],
                "bags": scene.bags(team),
                "limit": table.rules.bag_limit,
                "sets": sets_running(table, scene.standing, team),
            }
            for team in scene.teams
        ],
        "seats": [_seat(scene, seat, dealt) for seat in clockwise_from(view.seat)],
        "needs": needs(table, scene.you) if dealt else [],
        "spades": f"♠ {spades_state(table)}" if table.playing else "",
        "trick": _trick(scene, scene.trick),
        "last": _trick(scene, table.tricks[-1] if table.tricks else ()),
        "hand": [
            _card(table, card) | {"playable": card in scene.playable}
            for card in arranged(table.rules.deck, view.cards, sort)
        ],
        "faceDown": view.face_down,
        "toPass": table.pass_size(view.seat.team) if table.passing and scene.playable else 0,
        "prompt": _prompt(scene),
        "buttons": [words for words in scene.buttons if words != "quit"],
    }


def _prompt(scene: Scene) -> str:
    """Return the prompt without its list of answers, which the buttons show."""
    if scene.table.offering and "13" in scene.buttons:
        return "Name your team's whole contract unseen, for double?"
    return scene.prompt.split(" Answer `")[0]


def _seat(scene: Scene, seat: Seat, dealt: bool) -> Json:
    table, friend = scene.table, scene.company.get(seat)
    voids = table.voids()[seat] if table.playing and seat != scene.you else ()
    return {
        "label": seat.label,
        "name": "You" if seat == scene.you else friend.name if friend else "",
        "level": table.levels[seat],
        "away": bool(friend and not friend.connected),
        "status": progress(table, seat) if dealt else "",
        "turn": table.in_play and table.turn == seat,
        "dealer": dealt and table.bidding and table.dealer == seat,
        "voids": " ".join(SUIT_SYMBOLS[suit] for suit in SUIT_ORDER if suit in voids),
    }


def _trick(scene: Scene, trick: Trick) -> list[Json]:
    table = scene.table
    winner = table.winning(trick).seat if len(trick) == 4 else None
    return [
        _card(table, card) | {"side": (seat - scene.view.seat) % 4, "won": seat == winner}
        for seat, card in trick
    ]


def _card(table: Table, card: Card) -> Json:
    promoted = table.rules.deck.suit[card] == SPADES and card in table.rules.top_trumps
    name = cards_in_words((card,)).removeprefix("the ")
    return {"card": card, "name": f"{name}, a top trump" if promoted else name, "top": promoted}
