"""Play and learn Spades in a terminal."""

import os

# Our matrices are small: extra threads only cost start-up time, and could change a sum's last bit.
for _variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(_variable, "1")
