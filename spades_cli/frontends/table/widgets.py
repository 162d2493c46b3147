"""These widgets stand around the felt."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import reactive
from textual.widgets import Button, OptionList, Static

from spades_cli.app.messages import Message, Reader, RunningNotes
from spades_cli.app.scene import MenuItem, Scene
from spades_cli.explain.names import team_name
from spades_cli.frontends.render.content import rendered
from spades_cli.frontends.render.notes import running_notes
from spades_cli.frontends.render.streams import LETTERS, one_line
from spades_cli.frontends.render.text import link
from spades_cli.game.english import counted
from spades_cli.game.rule_ids import Rule

LONGEST_METER = 10
STEPS_KEPT = 120  # in the notes: about two hands


@dataclass
class Lettered:
    """This renderable writes its suits as the card style asks, and drops backticks."""

    body: RenderableType
    reader: Reader

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        letters = LETTERS if self.reader.settings["cards"] == "letters" else {}
        changes = str.maketrans(letters | {"`": ""})
        for text, style, control in console.render(self.body, options):
            yield Segment(text.translate(changes), style, control)


class Prose(Static):
    """This widget shows text in which the name of a rule is a link to its page."""

    auto_links = reactive(False)  # which would paint the cards in a link all one colour

    def write(self, body: RenderableType, reader: Reader) -> None:
        self.update(Lettered(body, reader))


def titled(messages: Sequence[Message], reader: Reader) -> RenderableType:
    parts: list[RenderableType] = []
    for message in messages:
        if message.title:
            parts.append(Text(("\n" if parts else "") + one_line(message.title), "bold yellow"))
        parts.append(rendered(message.content, reader))
    return Group(*parts)


class ScoreBar(Horizontal):
    """This widget shows the heading, and each team's score and bags."""

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        yield Prose(id="scores")

    def show(self, scene: Scene) -> None:
        heading = Text.assemble(("♠ ", "yellow"), one_line(scene.heading))
        self.query_one("#heading", Static).update(heading)
        scores = Text()
        for team in () if Rule.CONTRACT_MADE in scene.untaught else scene.teams:
            scores.append(f"   {team_name(team, scene.you)} ", "dim")
            scores.append(f"{scene.standing.score[team]} ", "bold")
            if Rule.BAGS not in scene.untaught:
                scores.append(_meter(scene.bags(team), scene.table.rules.bag_limit))
        self.query_one(Prose).update(scores)


def _meter(bags: int, limit: int) -> Text:
    if 0 < limit <= LONGEST_METER and bags <= limit:
        meter = Text.assemble(("●" * bags, "yellow"), (f"{'○' * (limit - bags)} bags", "dim"))
    else:
        meter = Text(f"({bags} of {limit} bags)" if limit else f"({counted(bags, 'bag')})", "dim")
    meter.stylize(link(Rule.BAGS))
    return meter


class Notes(VerticalScroll, can_focus=False):
    """This widget shows the running notes, unless something is to be read in their place."""

    def __init__(self) -> None:
        super().__init__()
        self.running = RunningNotes(STEPS_KEPT)
        self.asides: list[Message] = []

    def compose(self) -> ComposeResult:
        yield Prose()

    def show(self, reader: Reader) -> None:
        if self.asides:
            self.query_one(Prose).write(titled(self.asides, reader), reader)
            self.scroll_home(animate=False)
        else:
            self.query_one(Prose).write(Group(*running_notes(self.running, reader)), reader)
            self.scroll_end(animate=False)

    def watch_virtual_size(self) -> None:
        """Scroll to the end again, since new lines have no height until laid out."""
        if not self.asides:
            self.scroll_end(animate=False)


class MoveList(OptionList, can_focus=False):
    """This widget shows a replay's moves, with the current one in the middle."""

    items: Sequence[MenuItem] = ()

    def show(self, items: Sequence[MenuItem], reader: Reader) -> None:
        letters = str.maketrans(LETTERS if reader.settings["cards"] == "letters" else {})
        items = [item._replace(label=item.label.translate(letters)) for item in items]
        if [item.label for item in items] != [item.label for item in self.items]:
            self.set_options(Text(item.label, no_wrap=True) for item in items)
        self.items, self.display = items, bool(items)
        self.highlighted = next((n for n, item in enumerate(items) if item.current), None)
        self.call_after_refresh(self._centre)

    def on_resize(self) -> None:
        self.call_after_refresh(self._centre)

    def _centre(self) -> None:
        self.scroll_to(y=(self.highlighted or 0) - self.size.height // 2, animate=False)


class Answer(Button, can_focus=False):
    """This button types its own name."""


class Answers(Horizontal):
    """This row of buttons has the bids, and other answers that are not cards."""

    words: reactive[tuple[str, ...]] = reactive((), recompose=True)
    picked: reactive[str | None] = reactive(None)

    def compose(self) -> ComposeResult:
        for words in self.words:
            yield self._marked(Answer(name=words, compact=True))

    def watch_words(self) -> None:
        self.display = bool(self.words)

    def watch_picked(self) -> None:
        for answer in self.query(Answer):
            self._marked(answer)

    def _marked(self, answer: Answer) -> Answer:
        picked = answer.name == self.picked
        answer.label = f"›{answer.name}" if picked else str(answer.name)
        answer.styles.width = len(str(answer.name)) + 3
        return answer.set_class(picked, "-picked")
