"""What is kept between runs: the SQLite log, what is folded from it, and settings."""

import sys

# sqlite-utils imports these wherever they are installed, for column types that we never use.
# That would be a third of a quick command's time. A None in sys.modules makes an import fail.
_unwanted = {"numpy", "pandas"} - sys.modules.keys()
sys.modules.update(dict.fromkeys(_unwanted))  # type: ignore[arg-type]
try:
    import sqlite_utils  # noqa: F401
finally:
    for _name in _unwanted:
        del sys.modules[_name]
