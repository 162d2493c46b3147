"""These are the keys of the full-screen table. Most of them just type one of the words."""

from textual.binding import Binding, BindingType

from spades_cli.app.words import Word

_STEPPING = {
    "right": (Word.NEXT, "move"),
    "left": (Word.BACK, "move"),
    "down": (Word.NEXT, "trick"),
    "up": (Word.BACK, "trick"),
    "pagedown": (Word.NEXT, "hand"),
    "pageup": (Word.BACK, "hand"),
    "home": (Word.START, ""),
    "end": (Word.END, ""),
}

# A key may stand here twice. The first binding that applies to the activity has it.
BINDINGS: list[BindingType] = [
    *(
        Binding(word.value.key, f"say('{word.name}')", word.spellings[0])
        for word in Word
        if word.value.key
    ),
    *(
        Binding(key, f"say('{word.name}', '{rest}')", show=False)
        for key, (word, rest) in _STEPPING.items()
    ),
    Binding("left", "pick(-1)", show=False),
    Binding("right", "pick(1)", show=False),
    Binding("up", "recall(-1)", show=False),
    Binding("down", "recall(1)", show=False),
    Binding("shift+up", "scroll_notes(-3)", show=False),
    Binding("shift+down", "scroll_notes(3)", show=False),
    Binding("escape", "clear", show=False),
]


def keys_explained(stepping: bool) -> dict[str, str]:
    if stepping:
        arrows = {"← → ↑ ↓": "step by move or trick; PgUp and PgDn by hand"}
    else:
        arrows = {"← →, then Enter": "pick a card or bid, and play it; or click it"}
    return arrows | {
        "Ctrl-P, Ctrl-N" if stepping else "↑ ↓": "bring back what you typed before",
        "Esc": "clear what you typed, close a hint, or leave a scratch line",
        "Shift ↑ ↓": "scroll the notes; click a note to read its rule",
    }
