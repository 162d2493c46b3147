"""This module makes the fields of the forms on which a new match's or pad's rules are chosen."""

from spades_cli.app.play.setup import Setup, usual_values
from spades_cli.explain.rulebook import differences, option
from spades_cli.game.cards import show
from spades_cli.game.ruleset import NEED_PARTNERS, OPTIONS
from spades_cli.present.panels import Field, Form, Panel
from spades_cli.records.rule_options import rule_set

SAVE = Field(
    "save",
    "setup save",
    meaning="Give a name, to keep these rules for another day.",
    takes_text=True,
    title="Save as a preset",
)
_STANDARD = "The game as it is played online: aces high, nil, blind nil and bags, to 500."


def setup_field(
    setup: Setup, key: str, label: str, meaning: str = "", takes_text: bool = False
) -> Field:
    return Field(label, f"setup {key}", setup.shown(key), meaning, usual_values(key), takes_text)


def preset_field(setup: Setup) -> Field:
    """Return the field for the named set of rules, with what is special about the chosen ones."""
    if setup.clash():
        return setup_field(setup, "rules", "Rules")
    meanings = dict.fromkeys(each.meaning for each in differences(rule_set(setup.options)))
    return setup_field(setup, "rules", "Rules", " ".join(meanings) or _STANDARD)


def options_panel(setup: Setup) -> Panel:
    """Return every rule option as a page shows them, folded away."""
    fields = [*option_fields(setup, at_terminal=False), SAVE]
    return Panel([Form(fields)], "Change the rules", folded=True)


def option_fields(setup: Setup, at_terminal: bool) -> list[Field]:
    """Return a field for each rule option, less those that must stay as they are in this form."""
    fixed = () if setup.form.has_partners else NEED_PARTNERS
    keys = (key for key in OPTIONS if key not in fixed or setup.options[key] != OPTIONS[key])
    return [_option_field(setup, key, at_terminal) for key in keys]


def _option_field(setup: Setup, key: str, at_terminal: bool) -> Field:
    about, standard = option(key), OPTIONS[key]
    is_open_ended = isinstance(standard, int | tuple) and not isinstance(standard, bool)
    takes_text = at_terminal or is_open_ended
    field = setup_field(setup, key, key.replace("_", " "), about.meaning, takes_text)
    field.remark = "" if setup.options[key] == standard else "not standard"
    field.title, field.names = about.title, {"true": "Yes", "false": "No", **about.names}
    if isinstance(standard, tuple):
        held = (each for each in (*field.choices, field.value) if each != "none")
        field.names = {each: " ".join(map(show, each.upper().split())) for each in held}
    return field
