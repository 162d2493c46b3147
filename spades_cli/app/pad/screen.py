"""This module has the screen on which someone keeps the score of a match with real cards."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from spades_cli.app.keywords import Keyword
from spades_cli.app.menu import MORE
from spades_cli.app.pad import keypad, penalties
from spades_cli.app.pad.draft import Draft
from spades_cli.app.pad.new_pad import NewPadScreen
from spades_cli.app.pad.reading import PadReadingScreen
from spades_cli.app.pad.session import PadSession
from spades_cli.app.pad.sharing import is_followed, watching
from spades_cli.app.play.session import parse_rewind
from spades_cli.app.play.setup import Setup
from spades_cli.app.screen import Context, Handler, Navigation, Push, Switch
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain.pad_text import entry_note
from spades_cli.game.english import counted
from spades_cli.game.events import Entry
from spades_cli.game.pad import Pad, PadHand
from spades_cli.present.frame import Frame
from spades_cli.present.pad import entries_panel, names_on, notes_panels, score_panel, step_panels
from spades_cli.present.panels import Block, Panel, Place, panel, prose
from spades_cli.present.sharing import download_panel, link_panel
from spades_cli.records.typed_figures import bids_in, read_bids, read_tricks, tricks_in
from spades_cli.store.log import DamagedMatch, WriteConflict
from spades_cli.store.pad_timeline import PadStep

_PENALTIES = ("renege", "adjust")


def last_pad(context: Context) -> PadSession | None:
    """Return the pad that was last written on, or None if there is none that can be read."""
    with suppress(DamagedMatch):
        if match_id := context.log().latest_pad():
            return PadSession(context.log(), match_id)
    return None


def pad_to_go_on_with(context: Context) -> "PadScreen | NewPadScreen":
    """Return the screen for the last pad or, if that is finished, the one that asks for names."""
    last = last_pad(context)
    return PadScreen(context, last) if last and not last.pad.over else new_pad(context, last)


def new_pad(context: Context, last: PadSession | None) -> NewPadScreen:
    """Return the screen that starts a pad, filled in with the players and rules of the last."""

    def start(pad: Pad, preset: str) -> Navigation:
        session = PadSession.begin(context.log(), pad, preset)
        if last and context.shared_pads and is_followed(last.id):
            context.shared_pads().pass_on(last.id, session.id)
        return Switch(PadScreen(context, session))

    if not last:
        return NewPadScreen(context, Setup.from_settings(context.settings), (), start)
    setup = Setup.of_rules(context.settings, last.pad.rules, last.timeline.start.preset)
    return NewPadScreen(context, setup, list(last.pad.names.values()), start)


class PadScreen(PadReadingScreen):
    """This screen takes each hand's bids and tricks, all at once or a figure at a time."""

    def __init__(self, context: Context, session: PadSession) -> None:
        super().__init__(context)
        self.session = session
        self._questions = 0
        self._by_side = False
        self._ask_afresh()
        if context.shared_pads and is_followed(session.id) and not self.pad.over:
            try:
                context.shared_pads().link(session.id)
            except SpadesError as error:
                self.reply(f"The others cannot follow at the moment. {error}")

    @property
    def pad(self) -> Pad:
        return self.session.pad

    def entries(self) -> list[PadStep]:
        return self.session.timeline.line()

    @property
    def number(self) -> int:
        """This is the number of the hand that is being entered."""
        return self.fixing or self.pad.number

    def _ask_afresh(self, fixing: int | None = None) -> None:
        """Drop anything half entered, and ask for what the next hand lacks, or a hand to fix."""
        self.fixing = fixing
        """This is the number of the scored hand that is being entered again, if there is one."""
        table, hand = self.pad.table_before(self.number), self.pad.hand(self.number)
        of_bids = bool(fixing or not hand.bids) and not table.bids_itself
        self._ask(Draft(table, hand, of_bids, self._by_side))

    def _ask(self, draft: Draft) -> None:
        self.draft = draft
        self._questions += 1

    # What is shown

    @property
    def _is_asking(self) -> bool:
        return bool(self.fixing) or not self.pad.over

    @property
    def stamp(self) -> str:
        return f"{self.session.id}.{self._questions}"

    def frame(self) -> Frame:
        if self.session.catch_up():
            self._ask_afresh()
        pad, draft, context = self.pad, self.draft, self.context
        frame = Frame(f"Score pad · to {pad.rules.target}", [score_panel(pad)])
        if not self._is_asking:
            frame.panels += [*notes_panels(pad), *self.past_hands()]
            frame.prompt = prose("The match is over.")
            frame.buttons = [Button("rematch", "rematch"), Button("standings", "standings")]
            return frame
        heading = "Correcting hand" if self.fixing else "Hand"
        entries = [entries_panel(pad, self.number, draft.written, heading)]
        entries += keypad.blind_keys(draft) if context.on_page else []
        asked = keypad.question(draft, names_on(pad), context.at_terminal)
        if self.fixing:
            frame.panels = [*entries, self._ways_to_fix()]
        else:
            frame.panels += [*entries, *notes_panels(pad), *self.past_hands()]
        frame.prompt = prose(asked)
        if context.on_page:
            frame.buttons = keypad.number_keys(draft)
            frame.tools = [keypad.grouping_tool(draft)] if pad.form.has_partners else []
        return frame

    def _ways_to_fix(self) -> Panel:
        hand, keep = self.draft.hand, "bids" if self.draft.of_bids else "tricks"
        buttons = [Button(f"Keep the {keep}", "keep")]
        if hand.reneges or hand.adjustments:
            buttons.append(Button("Strike out its reneges and adjustments", "pardon"))
        return panel(*buttons, Button("Leave the hand as it was", "cancel"))

    def offers_for(self, number: int) -> list[Block]:
        return [Button("Correct this hand", f"fix {number}", is_main=True)]

    def menu(self) -> list[Button]:
        return [Button("Standings", "standings", section=MORE)]

    def bookmark(self) -> list[str]:
        fix = [f"fix {self.fixing}"] if self.fixing else []
        return [f"pad {self.session.id}", *(["by side"] if self._by_side else []), *fix]

    def attended(self, wake: Callable[[], None]) -> AbstractContextManager[object]:
        return watching(self.session.log.path, wake)

    def farewell(self) -> list[str | Button]:
        match_id = self.session.id
        if self.context.on_page:  # whose home screen offers to go on
            return []
        if self.pad.over:
            return [f"Match {match_id} is over.", Button("See the standings", "standings")]
        words = "pad" if self.session.log.latest_pad() == match_id else f"pad {match_id}"
        but = ", but for the figures that you had begun" if self.draft.given else ""
        return [f"The pad is saved, as match {match_id}{but}.", Button("Go on", words)]

    # Words

    def keywords(self) -> dict[Keyword, Handler]:
        own: dict[Keyword, Handler] = {
            Keyword.BIDS: self._bids,
            Keyword.TOOK: self._took,
            Keyword.FIGURE: self.answer,
            Keyword.BY: self._group,
            Keyword.RENEGE: self._renege,
            Keyword.ADJUST: self._adjust,
            Keyword.UNDO_ENTRY: self._undo,
            Keyword.FIX: self._fix,
        }
        if not self.pad.form.has_partners:
            del own[Keyword.BY]
        if self.fixing:
            own[Keyword.KEEP_FIGURES] = lambda _: self._settle(self.draft.hand, self.draft.of_bids)
            own[Keyword.PARDON] = self._pardon
            own[Keyword.CANCEL] = lambda _: self._ask_afresh()
        if self.context.shared_pads:
            own[Keyword.SHARE] = self._share
        if self.context.on_page:
            own[Keyword.DOWNLOAD] = lambda _: self.say(download_panel(self.pad))
        own[Keyword.NEXT_PAD] = lambda _: Push(new_pad(self.context, self.session))
        return own | super().keywords()

    def answer(self, text: str) -> None:
        draft = self.draft
        if not (figures := bids_in(draft.table, text) if draft.of_bids else tricks_in(text)):
            return
        self._refuse_if_over()
        if len(figures) > 1:
            self._bids(text) if draft.of_bids else self._took(text)
        elif (draft := draft.answered(figures[0], self.session.called)).to_come:
            self._ask(draft)
        else:
            self._settle(draft.written, draft.of_bids)

    def _refuse_if_over(self) -> None:
        if not self._is_asking:
            raise SpadesError("The match is over. `rematch` starts another, and `fix` mends one.")

    def _bids(self, typed: str) -> None:
        self._refuse_if_over()
        self._settle(read_bids(self.draft.table, self.draft.hand, typed), are_bids=True)

    def _took(self, typed: str) -> None:
        self._refuse_if_over()
        self._settle(read_tricks(self.draft.table, self.draft.hand, typed), are_bids=False)

    def _settle(self, hand: PadHand, are_bids: bool) -> None:
        """Write a hand's whole bids, or its tricks. A correction is written only with both."""
        if self.fixing and are_bids:
            self.session.check(self.fixing, hand._replace(took=()))
            self._ask(self.draft._replace(hand=hand, of_bids=False, given=()))
        else:
            self._enter("fix" if self.fixing else "bids" if are_bids else "took", self.number, hand)

    def _enter(self, entry: Entry, number: int, hand: PadHand) -> None:
        if hand == self.pad.hand(number):
            self._ask_afresh()
            self.reply("That is what the pad says already.")
            return
        try:
            step = self.session.enter(entry, number, hand)
        except WriteConflict as error:
            self._ask_afresh()
            raise SpadesError(f"{error} Nothing was done here; this is the pad now.") from error
        half_entered = self.draft.given if entry in _PENALTIES and not self.fixing else ()
        self._ask_afresh()
        if half_entered and self._is_asking:
            self._ask(self.draft._replace(given=half_entered))
        said, *scored = step_panels(step)
        if entry not in ("bids", "took"):
            self.reply(*said.blocks)
        for each in scored if self.context.line_mode else ():
            self.say(Panel(each.blocks, each.title, Place.RESULT))

    def _group(self, how: str) -> None:
        if how not in ("side", "player"):
            raise SpadesError("Choose `by side` or `by player`.")
        self._by_side = how == "side"
        self._ask(self.draft._replace(by_side=self._by_side))
        if self.context.at_terminal:
            self.reply(f"You will be asked for a figure for each {how}.")

    @property
    def _hand_to_penalise(self) -> int:
        """This is the hand being fixed, or else the latest in which anything has happened."""
        pad = self.pad
        if self.fixing and self.draft.written != pad.hand(self.fixing):
            raise SpadesError("Finish the correction first: give the tricks, or `keep` them.")
        is_under_way = not pad.over and self.draft.written != PadHand()
        return self.fixing or (pad.number if is_under_way else len(pad.scored) or 1)

    def _renege(self, name: str) -> None:
        hand = self.pad.hand(number := self._hand_to_penalise)
        if name or self.context.at_terminal:
            reneges = (*hand.reneges, penalties.player_named(self.pad, name))
            self._enter("renege", number, hand._replace(reneges=reneges))
        else:
            self.say(penalties.renege_panel(self.pad, number))

    def _adjust(self, typed: str) -> None:
        hand = self.pad.hand(number := self._hand_to_penalise)
        if typed or self.context.at_terminal:
            seat, points = penalties.read_adjustment(self.pad, typed)
            self._enter("adjust", number, hand.adjusted(self.pad.form.side_of(seat), points))
        else:
            self.say(penalties.adjustment_panel(self.pad))

    def _pardon(self, _: str) -> None:
        hand = self.pad.hand(self.number)
        self._enter("fix", self.number, hand._replace(reneges=(), adjustments=()))

    def _fix(self, typed: str) -> None:
        last = self.scored_hand(typed)
        if typed or last == 1 or self.context.at_terminal:
            if last == self.fixing:
                self.reply(f"You are correcting hand {last}, from the start again.")
            self._ask_afresh(fixing=last)
        else:
            buttons = (Button(f"Hand {number}", f"fix {number}") for number in range(last, 0, -1))
            self.say(panel(*buttons, title="Correct a hand", place=Place.PAGE))

    def _undo(self, how_far: str) -> None:
        if self.draft.given and not how_far:
            self._ask(self.draft._replace(given=self.draft.given[:-1]))
            return
        if self.fixing:
            self._ask_afresh()
            return
        try:
            first, *others = self.session.rewind(*parse_rewind(how_far.split()))
        finally:
            self._ask_afresh()
        what = entry_note(first.before, first.event, names_on(self.pad)).text
        if first.event.entry == "fix":
            what = f"Hand {first.event.number} reads as it did before."
        self.reply(f"Took back {counted(1 + len(others), 'entry')}. {'' if others else what}")

    def _share(self, how: str) -> None:
        assert self.context.shared_pads
        shared, match_id = self.context.shared_pads(), self.session.id
        if how == "off":
            shared.stop(match_id)
            self.reply("Nobody can follow this pad now.")
        elif how:
            raise SpadesError("Choose `share` or `share off`.")
        else:
            page = link_panel(shared.link(match_id), "following the score")
            page.blocks += [*panel("It only reads.", Button("Stop sharing", "share off")).blocks]
            self.say(page)
