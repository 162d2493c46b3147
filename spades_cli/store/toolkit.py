"""sqlite-utils. It is slow to load, so this is imported only where it is about to be used."""

import sys

__all__ = ["Database", "Migrations"]

# It imports these wherever they are installed, for column types that we never use.
# That would be a third of a quick command's time. A None in sys.modules makes an import fail.
_unwanted = {"numpy", "pandas"} - sys.modules.keys()
sys.modules.update(dict.fromkeys(_unwanted))  # type: ignore[arg-type]
try:
    from sqlite_utils import Database, Migrations
finally:
    for _name in _unwanted:
        del sys.modules[_name]
