"""The screen: where each part goes, and what it shows now."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from rich.align import Align
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.progress_bar import ProgressBar
from rich.segment import Segment
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from spades_cli.game.moves import Move
from spades_cli.tui.canvas import Canvas, Painted
from spades_cli.tui.felt import Felt
from spades_cli.tui.look import Look
from spades_cli.tui.preferences import Preferences
from spades_cli.tui.strips import paint_entry, paint_hand, paint_list, paint_scores, paint_sheet
from spades_cli.ui.scene import Message, Scene
from spades_cli.ui.streams import one_line
from spades_cli.ui.text import styled

SMALLEST, ROOMY = (80, 24), (108, 34)
NOTES_KEPT = 40


@dataclass
class Showing:
    """All that is on the screen."""

    scene: Scene
    look: Look
    notes: deque[RenderableType] = field(default_factory=lambda: deque(maxlen=NOTES_KEPT))
    aside: Message | None = None
    page: Message | None = None
    reply: RenderableType | None = None
    progress: tuple[int, int] | None = None
    preferences: Preferences | None = None
    gathered: bool = False
    chosen: Move | None = None
    typed: str = ""
    keys: str = ""
    shortcuts: tuple[str, ...] = ()


@dataclass
class Lettered:
    """A renderable with its suits written as the card style asks. Here bold marks a command."""

    body: RenderableType
    look: Look

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for text, style, control in console.render(self.body, options):
            yield Segment(text.translate(self.look.letters).replace("`", ""), style, control)


class Layout(Vertical):
    DEFAULT_CSS = """
    Layout { layers: table over; align: center middle; }
    Layout * { scrollbar-size-vertical: 1; }
    #scores, #entry { height: 1; }
    #middle { height: 1fr; }
    #felt { width: 5fr; }
    #side { width: 3fr; max-width: 48; }
    #sheet { height: 2; }
    #list { height: 1fr; min-height: 3; }
    #notes { height: 1fr; padding-left: 1; scrollbar-gutter: stable; }
    Layout.listing #notes { height: auto; min-height: 5; max-height: 75%; border-top: solid gray; }
    #hand { height: 5; }
    Layout.roomy #hand { height: 7; }
    #status { height: 2; padding: 0 1; }
    #page { layer: over; height: auto; max-height: 100%; padding: 0 1; }
    #cramped { layer: over; width: 100%; height: 100%;
               content-align: center middle; text-align: center; }
    """

    def __init__(self, showing: Showing) -> None:
        super().__init__()
        self.showing = showing

    def _painted(self, name: str, ground: str, paint: Callable[[Canvas], Canvas]) -> Painted:
        def painter(width: int, height: int) -> Canvas:
            look = self.showing.look
            return paint(Canvas(width, height, look, getattr(look.palette, ground)))

        return Painted(painter, name)

    def compose(self) -> ComposeResult:
        now = self.showing
        yield self._painted("scores", "panel", lambda canvas: paint_scores(canvas, now.scene))
        with Horizontal(id="middle"):
            yield self._painted(
                "felt", "room", lambda c: Felt(c, now.scene, now.gathered, now.chosen).paint()
            )
            with Vertical(id="side"):
                yield self._painted("sheet", "panel", lambda canvas: paint_sheet(canvas, now.scene))
                yield self._painted(
                    "list",
                    "room",
                    lambda c: paint_list(
                        c, now.preferences.items if now.preferences else now.scene.menu
                    ),
                )
                yield VerticalScroll(Static(id="told"), id="notes", can_focus=False)
        yield self._painted(
            "hand", "room", lambda canvas: paint_hand(canvas, now.scene, now.chosen)
        )
        yield Static(id="status")
        yield self._painted(
            "entry", "panel", lambda c: paint_entry(c, now.typed, now.keys, now.shortcuts)
        )
        yield VerticalScroll(Static(id="text"), id="page", can_focus=False)
        yield Static(id="cramped")

    def on_mount(self) -> None:
        self.restyle()

    def on_resize(self) -> None:
        self.redraw()

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    def part(self, name: str) -> Static:
        return self.query_one(f"#{name}", Static)

    def scroller(self, name: str) -> VerticalScroll:
        return self.query_one(f"#{name}", VerticalScroll)

    def restyle(self) -> None:
        palette, page = self.showing.look.palette, self.scroller("page")
        self.styles.background, self.styles.color = palette.room, palette.text
        self.part("cramped").styles.background = page.styles.background = palette.panel
        page.styles.border = "round", palette.accent
        for scroller in self.query(VerticalScroll):
            scroller.styles.scrollbar_color, scroller.styles.scrollbar_background = (
                palette.quiet,
                palette.panel,
            )
        self.redraw()

    def repaint(self, *names: str) -> None:
        for name in names:
            self.query_one(f"#{name}", Painted).repaint()

    def redraw(self) -> None:
        now, (width, height) = self.showing, self.app.size
        self.set_class(width >= ROOMY[0] and height >= ROOMY[1], "roomy")
        self.part("cramped").display = self.cramped
        self.part("cramped").update(
            f"The table needs {SMALLEST[0]}×{SMALLEST[1]}.\n"
            f"This window is {width}×{height}: please enlarge it."
        )
        self.repaint("scores", "felt", "sheet", "list", "hand", "entry")
        self._redraw_side()
        self.redraw_status()
        page = self.scroller("page")
        page.display = now.page is not None and not self.cramped
        if now.page:
            page.border_title, page.border_subtitle = (
                Text(one_line(now.page.title), "bold"),
                "Enter goes on",
            )
            widest = self.app.console.measure(
                now.page.body, options=self.app.console.options.update_width(width)
            ).maximum
            page.styles.width = max(40, min(widest + 5, SMALLEST[0]))
            self.part("text").update(Lettered(now.page.body, now.look))

    def redraw_status(self) -> None:
        now = self.showing
        status = now.reply or styled(
            now.preferences.prompt if now.preferences else now.scene.prompt, "bold"
        )
        if now.progress:
            done, total = now.progress
            status = Group(
                Text(f"The coach is thinking: {done} of {total} decisions", justify="center"),
                ProgressBar(total, done),
            )
        self.part("status").update(Lettered(Align.center(status), now.look))

    def _redraw_side(self) -> None:
        now, notes = self.showing, self.scroller("notes")
        listing = bool(now.preferences or now.scene.menu)
        self.set_class(listing, "listing")
        self.query_one("#list").display = listing
        self.query_one("#sheet").display = bool(now.scene.sheet) and not (listing or now.aside)
        notes.display = not now.preferences
        if now.aside:
            title = (
                [Text(one_line(now.aside.title), f"bold {now.look.palette.accent}")]
                if now.aside.title
                else []
            )
            self.part("told").update(Lettered(Group(*title, now.aside.body), now.look))
            notes.scroll_home(animate=False)
        else:
            self.part("told").update(Lettered(Group(*now.notes), now.look))
            notes.scroll_end(animate=False)
