"""`spades config`."""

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
    from rich.text import Text

    from spades_cli.home import settings_path
    from spades_cli.store import settings
    from spades_cli.ui.moves import sheet
    from spades_cli.ui.text import console, styled

    if key is not None:
        key = settings.setting_named(key)
        print(
            settings.load_settings()[key]
            if value is None
            else f"{key} = {settings.save_setting(key, value)}"
        )
        return
    grid = sheet("Setting", "Value", "Meaning", "Values", words=4)
    for name, current in settings.load_settings().items():
        values = styled(", ".join(settings.values_of(name)), "dim")
        grid.add_row(name, styled(current, "bold"), Text(settings.SETTINGS[name].meaning), values)
    out = console(plain)
    out.print(grid)
    out.print(
        styled(f"Change one with `spades config KEY VALUE`. The file is {settings_path()}"),
        soft_wrap=True,
    )
