"""This module has the command `spades config`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Plain, starting


def _keys(incomplete: str) -> list[str]:
    from spades_cli.store.settings import SETTINGS

    return starting(SETTINGS, incomplete)


def _values(ctx: typer.Context, incomplete: str) -> list[str]:
    from spades_cli.store.settings import SETTINGS, values_of

    key = ctx.params.get("key")
    return starting(values_of(key), incomplete) if key in SETTINGS else []


def config(
    key: Annotated[
        str | None,
        typer.Argument(help="The setting. Default: show them all.", autocompletion=_keys),
    ] = None,
    value: Annotated[
        str | None, typer.Argument(help="Its new value.", autocompletion=_values)
    ] = None,
    plain: Plain = False,
) -> None:
    """Show and change settings."""
    from spades_cli.app.settings import settings_panel
    from spades_cli.frontends.terminal.printer import Printer
    from spades_cli.paths import settings_path
    from spades_cli.store.settings import load_settings, save_setting, setting_named

    if key is None:
        (printer := Printer(plain)).panels([settings_panel(load_settings(), with_example=True)])
        printer.lines(f"The file is {settings_path()}")
    elif value is None:
        print(load_settings()[setting_named(key)])
    else:
        print(f"{setting_named(key)} = {save_setting(setting_named(key), value)}")
