"""This module has the command `spades analyse`."""

import re
from typing import Annotated

import typer

from spades_cli.cli.options import AsJson, Changes, Plain, Rules, rules_asked
from spades_cli.errors import SpadesError
from spades_cli.game.english import counted, listed
from spades_cli.game.seating import Level
from spades_cli.game.seats import Side

LONGEST = 1000  # characters in an argument


def _text(metavar: str, meaning: str) -> object:
    return typer.Option(metavar=metavar, help=meaning, show_default=False)


def analyse(
    cards: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[HAND]",
            help="Your cards, like AK73.K4.Q952.J86: all of them, unless you give --taken.",
        ),
    ] = None,
    dealer: Annotated[
        str | None, _text("SEAT", "Default: the one that makes it your turn.")
    ] = None,
    bids: Annotated[str, _text("BIDS", 'In bidding order, like "3 nil".')] = "",
    plays: Annotated[str, _text("CARDS", 'In order of play, like "AC 9C".')] = "",
    taken: Annotated[
        str, _text("TRICKS", 'To start mid-hand: the tricks won, in bidding order, like "2 1 3 0".')
    ] = "",
    out: Annotated[str, _text("CARDS", "With --taken: the cards that the others still hold.")] = "",
    void: Annotated[str, _text("VOIDS", 'With --taken: who is out of what, like "W:H N:C".')] = "",
    passed: Annotated[str, _text("CARDS", "What you passed to your partner.")] = "",
    received: Annotated[str, _text("CARDS", "What your partner passed to you.")] = "",
    score: Annotated[str, _text("US:THEM", "Like 440:452. Alone: yours, then clockwise.")] = "",
    bags: Annotated[str, _text("US:THEM", "Like 3:8.")] = "",
    rules: Rules = None,
    changes: Changes = None,
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="The opponents, if not people.")
    ] = None,
    partner: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Your partner, if not a person.")
    ] = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Get the coach's advice on any hand. You are South.

    With no hand, this opens a table at which you enter one as it is played.
    """
    import json
    import sys

    from spades_cli.app.analysis.screen import AnalysisScreen
    from spades_cli.app.navigation import confined
    from spades_cli.cli.json_output import hint_json
    from spades_cli.cli.run_screen import run, terminal_context
    from spades_cli.coach.advice import hint
    from spades_cli.frontends.terminal.printer import Printer
    from spades_cli.present.coaching import advice_panel
    from spades_cli.present.position import Position
    from spades_cli.records.notation import parse_seat
    from spades_cli.records.typed_ending import TypedEnding, ending_position
    from spades_cli.records.typed_hand import name_small_cards, read_hand
    from spades_cli.records.typed_move import read_cards
    from spades_cli.records.typed_position import (
        ASKER,
        HandSetup,
        TypedMoves,
        position,
        read_bids,
        sides_from_asker,
    )
    from spades_cli.store.settings import load_settings

    settings, hand = load_settings(), " ".join(cards or ())
    if max(map(len, (hand, bids, plays, taken, out, void, passed, received))) > LONGEST:
        raise SpadesError(f"An argument is over {LONGEST:,} characters long.")
    if not hand and (as_json or bids or plays or taken or passed or received):
        raise typer.BadParameter("Give your cards too.", param_hint="HAND")
    if bool(taken) != bool(out) or (void and not taken):
        raise typer.BadParameter("To start in the middle of a hand, give both --taken and --out.")
    if taken and (passed or received):
        raise typer.BadParameter("With --taken, just give the cards that you still hold.")
    ruled = rules_asked(rules, changes)._replace(usual=settings["rules"]).load()
    form, sides = ruled.form, sides_from_asker(ruled)
    if partner and not form.has_partners:
        raise SpadesError("These rules have no partners, so leave out --partner.")
    figures = {"score": _by_side(score, sides, "--score"), "bags": _by_side(bags, sides, "--bags")}
    own = {ASKER: None, form.partner_of(ASKER): partner}
    levels = form.by_seat((own.get(seat, level) for seat in form.seats), None)
    setup = HandSetup.at_score(ruled, figures, levels)
    dealt_by = None if dealer is None else parse_seat(dealer, form)
    if not hand:
        run(AnalysisScreen(confined(terminal_context(settings, plain)), setup, dealt_by), plain)
        return
    told = TypedMoves(read_hand(hand), read_bids(bids), *map(read_cards, (passed, received, plays)))
    others = read_hand(out) if out else ()
    held, guess = name_small_cards(ruled, told.cards, told.plays + told.received + others)
    others, guess_at_others = name_small_cards(ruled, others, held + told.plays)
    guess = f"{guess} {guess_at_others}".strip()
    try:
        if taken:
            table = setup.dealt_by(form.right_of(ASKER) if dealt_by is None else dealt_by)
            view = ending_position(
                table, TypedEnding(held, others, told.bids, taken, void, told.plays)
            )
        elif 0 < len(held) < form.tricks:
            raise SpadesError(
                f"South has {counted(len(held), 'card')}, not {form.tricks}. To start in the "
                "middle of a hand, add --taken and --out."
            )
        else:
            view = position(setup, told._replace(cards=held), dealt_by)
    except SpadesError as error:
        if guess and not taken:
            raise SpadesError(f"{error} {guess} Name any that you played or passed.") from error
        raise
    advice = hint(view)
    if guess:
        print(guess, file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print(json.dumps(hint_json(view, advice)))
        return
    title = f"Trick {sum(view.table.taken) + 1}" if taken else f"{view.table.dealer.label} dealt"
    printer, shown = Printer(plain), Position(title, view, setup.standing, ASKER)
    printer.position(shown.title, shown.scene(settings["sort"]).described)
    printer.panels([advice_panel(view, advice)])


def _by_side(typed: str, sides: list[Side], option: str) -> dict[str, int]:
    """Read a figure for each side, like "120:-30", and return them by the sides' names."""
    figures = r"\s*(?:[-:,/ ]|to)\s*".join([r"(-?\d{1,9})"] * len(sides))
    if found := re.fullmatch(figures, typed.replace("−", "-").strip()):
        return {side.name: int(n) for side, n in zip(sides, found.groups(), strict=True)}
    if not typed:
        return {}
    order = "ours and then theirs"
    if not sides[0].is_team:
        order = listed(["yours", *(f"{side.label}'s" for side in sides[1:])])
    like = ":".join(("120", "-30", "85", "40")[: len(sides)])
    raise typer.BadParameter(f"Write {order}, like {like}.", param_hint=option)
