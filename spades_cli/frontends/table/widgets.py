"""These are the small parts around the felt: the score bar, the buttons and the footer."""

from collections.abc import Sequence

from rich.cells import set_cell_size
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from spades_cli.button import Button
from spades_cli.frontends.table.sheet import Clicked
from spades_cli.frontends.terminal.painter import CHOSEN, sending
from spades_cli.frontends.terminal.safe_text import one_line
from spades_cli.present.frame import Frame
from spades_cli.present.scene import Score

LONGEST_METER = 10
LONGEST_NAME = 5  # columns
MOST_SPACED = 16  # buttons that fit in a row with gaps between them
BAR = 32  # columns of the progress bar
_BUTTON = Style(bgcolor="#4a525b", color="#f2f5f7")


class ClickableText(Static):
    """This widget shows text in which links and buttons can be clicked."""

    def show(self, text: Text) -> None:
        if text != self.content:  # An update lays out the whole window again.
            self.update(text)

    def on_click(self, event: events.Click) -> None:
        if words := event.style.meta.get("words") or event.style.meta.get("row"):
            self.post_message(Clicked(words))


class ScoreBar(Horizontal):
    """This widget shows the title, and each side's score and bags."""

    def compose(self) -> ComposeResult:
        yield ClickableText(id="heading")
        yield ClickableText(id="scores")

    def show(self, frame: Frame) -> None:
        heading = Text.assemble(("♠ ", "yellow"), one_line(frame.title))
        self.query_one("#heading", ClickableText).show(heading)
        scores = Text()
        every = frame.scene.scores if frame.scene else []
        is_crowded = len(every) > 2
        for score in every:
            side = set_cell_size(one_line(score.side), LONGEST_NAME).rstrip()
            scores.append(f"  {side} " if is_crowded else f"   {side} ", "dim")
            scores.append(f"{score.points} ", "bold")
            scores.append(_bag_count(score) if is_crowded else _bag_meter(score))
        self.query_one("#scores", ClickableText).show(scores)


def _bag_count(score: Score) -> Text:
    count = "" if score.bags is None else f"●{score.bags}"
    return Text(count, Style(color="yellow") + sending("words", "explain bags"))


def _bag_meter(score: Score) -> Text:
    bags, limit = score.bags, score.bag_limit
    if bags is None:
        return Text()
    if 0 < limit <= LONGEST_METER and bags <= limit:
        meter = Text.assemble(("●" * bags, "yellow"), (f"{'○' * (limit - bags)} bags", "dim"))
    else:
        meter = Text(f"({bags} of {limit} bags)" if limit else f"(bags: {bags})", "dim")
    meter.stylize(sending("words", "explain bags"))
    return meter


def answer_buttons(buttons: Sequence[Button], picked: str | None) -> Text:
    """Return a row of buttons. The picked one has a mark, so that colour is never needed."""
    row, gap = Text(justify="center"), " " if len(buttons) <= MOST_SPACED else ""
    for each in buttons:
        mark, style = ("›", CHOSEN) if each.words == picked else (" ", _BUTTON)
        row.append(f"{mark}{one_line(each.label)} ", style + sending("words", each.words))
        row.append(gap)
    return row


def footer(menu: Sequence[Button]) -> Text:
    """Return the footer's list of shortcut keys, each with the command that it sends.

    Keys whose use is obvious, such as the arrows, are left out.
    """
    keys, text = set[str](), Text()
    for each in menu:
        is_listed = each.key in ("tab", "escape", "?") or each.key[1:].isdecimal()
        if is_listed and each.key not in keys:
            keys.add(each.key)
            key = each.key.replace("escape", "esc")
            label = Text.assemble((key, "bold yellow"), f" {each.words}  ")
            label.stylize(sending("words", each.words))
            text.append(label)
    return text


def progress_bar(done: int, total: int) -> Text:
    filled = BAR * done // max(total, 1)
    return Text.assemble(("━" * filled, "yellow"), ("─" * (BAR - filled), "dim"))
