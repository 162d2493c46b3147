"""This module has the screen that puts hands from a file or a code into the user's log."""

from spades_cli.app.history import DetailsScreen
from spades_cli.app.keywords import Keyword
from spades_cli.app.pad.session import import_pad
from spades_cli.app.play.session import import_records
from spades_cli.app.screen import Context, Handler, Navigation, Push, Screen
from spades_cli.errors import SpadesError
from spades_cli.game.english import counted
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Field, Form, Upload, panel, paragraph, prose, verbatim
from spades_cli.records.files import text_of
from spades_cli.records.formats.hand_code import is_code, read_code
from spades_cli.records.formats.pbn_deals import FileContents
from spades_cli.records.formats.saved_hand import read_saved
from spades_cli.records.hand_files import read_hands
from spades_cli.records.presets import RequestedRules
from spades_cli.store.settings import checked_setting, values_of

AS_STATED = "stated"
MOST_REMARKS = 5


class ImportScreen(Screen):
    """This screen imports a pasted code, or the bytes of a file. It never opens a path."""

    takes_files = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.rules_chosen = AS_STATED

    def frame(self) -> Frame:
        if self.context.at_terminal:
            return Frame("Import hands", prompt=prose("Type `import` and a hand's code."))
        code = Field("A hand's code", "import", meaning="It begins spades1.", takes_text=True)
        rules = Field(
            "Rules for a PBN or PTN file",
            "with",
            self.rules_chosen,
            choices=(AS_STATED, *values_of("rules")),
            names={AS_STATED: "As the file says"},
        )
        about = "Take a file that this program saved, a Trickster Cards export, or bridge deals."
        file = panel(about, Upload("Choose a file"), Form([code]))
        return Frame("Import hands", [file, panel(Form([rules]))])

    def bookmark(self) -> list[str]:
        return ["import", f"with {self.rules_chosen}"]

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.IMPORT: self.take_code, Keyword.WITH: self._choose_rules}

    def _choose_rules(self, name: str) -> None:
        self.rules_chosen = name if name == AS_STATED else checked_setting("rules", name)

    def take_code(self, code: str) -> Navigation:
        if not is_code(code):
            raise SpadesError("Give a hand's code, which is one long line that begins spades1.")
        return self._import(FileContents({1: read_saved(read_code(code))}, []))

    def take_file(self, name: str, data: bytes) -> Navigation:
        asked = RequestedRules(None if self.rules_chosen == AS_STATED else self.rules_chosen)
        return self._import(read_hands(text_of(data), name, asked))

    def _import(self, found: FileContents) -> Navigation:
        context = self.context
        if found.pad:
            ids = [import_pad(context.log(), found.pad)]
        else:
            ids = import_records(context.log(), found.deals.values(), context.settings)
        remarks = [paragraph(verbatim(each)) for each in found.remarks[:MOST_REMARKS]]
        if more := found.remarks[MOST_REMARKS:]:
            remarks.append(paragraph(f"There are {counted(len(more), 'more such remark')}."))
        which = f"match {ids[0]}" if len(ids) == 1 else f"matches {ids[0]} to {ids[-1]}"
        (details := DetailsScreen(context, ids[0])).reply(f"Imported as {which}.", *remarks)
        return Push(details)
