"""This package is the `spades` program, for playing and learning Spades."""

import gc
import os

__version__ = "1.2.0.dev0"

# Start-up makes many objects and no garbage, and the rest of the program makes few cycles.
gc.set_threshold(200_000)

# Our matrices are small: extra threads only cost start-up time, and could change a sum's last bit.
_LIMITS = {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"}
_ONE_THREAD = _LIMITS - os.environ.keys()
os.environ.update(dict.fromkeys(_ONE_THREAD, "1"))


def users_environment() -> dict[str, str]:
    """Return the environment variables to give to an outside program, such as a bot.

    They leave out the thread limits that this package sets for its own numerical libraries.
    """
    return {name: value for name, value in os.environ.items() if name not in _ONE_THREAD}
