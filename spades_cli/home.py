"""Where the program keeps its files."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

PACKAGE = Path(__file__).parent
_USUAL = PlatformDirs("spades", appauthor=False)


def _home(usual: Path) -> Path:
    return Path(os.environ.get("SPADES_HOME") or usual).expanduser()


def log_path() -> Path:
    return _home(_USUAL.user_data_path) / "spades.db"


def links_path() -> Path:
    return _home(_USUAL.user_data_path) / "links"


def settings_path() -> Path:
    return _home(_USUAL.user_config_path) / "settings.toml"


def presets_path() -> Path:
    return _home(_USUAL.user_config_path) / "presets"


def cache_path() -> Path:
    return _home(_USUAL.user_cache_path) / "reviews.db"


def bundled(folder: str) -> Path:
    """`rules` or `replays`: inside the package once installed, beside it in a checkout."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def with_companions(database: Path) -> list[Path]:
    """SQLite keeps these beside the real file, wherever a link to it may be."""
    real = os.path.realpath(database)
    return [Path(real + ending) for ending in ("", "-wal", "-shm", "-journal")]


def is_ours(path: Path) -> bool:
    """Whether this is one of the program's own files, or would be, by any path or link."""
    folders = presets_path(), links_path(), PACKAGE, bundled("rules"), bundled("replays")
    files = [settings_path(), *with_companions(log_path()), *with_companions(cache_path())]
    files += [file for folder in folders for file in folder.rglob("*")]
    parents = Path(os.path.realpath(path)).parents
    return any(_same(path, file) for file in files) or any(
        _same(parent, folder) for parent in parents for folder in folders
    )


def _same(one: Path, other: Path) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return one.samefile(other)
    # One is yet to be made, perhaps on a disk that ignores case.
    return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()
