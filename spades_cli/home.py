"""Where the user's own files live."""

import os
from pathlib import Path
from typing import Literal


def home(kind: Literal["data", "config", "cache"]) -> Path:
    if chosen := os.environ.get("SPADES_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import PlatformDirs

    folder: Path = getattr(PlatformDirs("spades", appauthor=False), f"user_{kind}_path")
    return folder
