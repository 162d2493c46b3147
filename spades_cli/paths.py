"""These functions say where the program keeps its files.

They go in the system's usual folders, unless `SPADES_HOME` names one folder for them all.
"""

import os
from pathlib import Path

from platformdirs import PlatformDirs

PACKAGE = Path(__file__).parent
_SYSTEM_FOLDERS = PlatformDirs("spades", appauthor=False)


def _home(usual: Path) -> Path:
    """Return the folder that `SPADES_HOME` names, or else the usual one."""
    return Path(os.environ.get("SPADES_HOME") or usual).expanduser()


def log_path() -> Path:
    """Return the path of the database that holds the user's matches."""
    return _home(_SYSTEM_FOLDERS.user_data_path) / "spades.db"


def links_path() -> Path:
    """Return the folder that keeps the links by which players join hosted matches."""
    return _home(_SYSTEM_FOLDERS.user_data_path) / "links"


def settings_path() -> Path:
    return _home(_SYSTEM_FOLDERS.user_config_path) / "settings.toml"


def presets_path() -> Path:
    """Return the folder of the rule sets that the user has saved."""
    return _home(_SYSTEM_FOLDERS.user_config_path) / "presets"


def cache_path() -> Path:
    """Return the path of the database that caches the coach's analysis of past hands."""
    return _home(_SYSTEM_FOLDERS.user_cache_path) / "reviews.db"


def bundled(folder: str) -> Path:
    """Return the path of `rules` or `replays`, the folders that come with the program.

    They are inside the package once it is installed, and beside it in a checkout.
    """
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def with_journal_files(database: Path) -> list[Path]:
    """Return the database's real path, and the paths of the journal files that go with it.

    SQLite keeps those beside the real file, wherever a link to it may be.
    """
    real = os.path.realpath(database)
    return [Path(real + ending) for ending in ("", "-wal", "-shm", "-journal")]


def is_program_file(path: Path) -> bool:
    """Return whether the path is, or links to, one of the program's own data or code files.

    A file that does not exist yet counts if it would be one of them.
    """
    folders = presets_path(), links_path(), PACKAGE, bundled("rules"), bundled("replays")
    files = [settings_path(), *with_journal_files(log_path()), *with_journal_files(cache_path())]
    files += [file for folder in folders for file in folder.rglob("*")]
    parents = Path(os.path.realpath(path)).parents
    return any(_same_file(path, file) for file in files) or any(
        _same_file(parent, folder) for parent in parents for folder in folders
    )


def _same_file(one: Path, other: Path) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return one.samefile(other)
    # At least one has yet to be made, perhaps on a disk that ignores case.
    return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


def without_folders(text: str) -> str:
    """Return a message in which the program's own files go by their names alone.

    A page may be open on another machine, which has no need to know this one's folders.
    """
    files = log_path(), settings_path(), cache_path(), PACKAGE, bundled("rules")
    for folder in sorted({str(file.parent) for file in files}, key=len, reverse=True):
        text = text.replace(folder + os.sep, "")
    return text
