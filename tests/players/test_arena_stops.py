"""However the arena ends, it leaves no process behind."""

import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from tests.cli.test_terminal import hear_ctrl_c
from tests.support import COMMAND, spades_process

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell"),
]
# It never replies, and is a grandchild, as a program behind a wrapper script is.
HANGS = "exec:sh -c 'echo started >&2; sleep 600; true'"


@pytest.mark.parametrize(
    ("send", "number", "code"),
    [
        (os.killpg, signal.SIGINT, 130),
        (os.kill, signal.SIGTERM, 143),
        (os.killpg, signal.SIGTERM, 143),
        (os.kill, 9, -9),
        (os.kill, 0, 1),  # no signal: the bot runs out of time
    ],
)
def test_every_process_ends(send, number, code):
    limit = "600" if number else "1"
    command = [*COMMAND, "arena", "expert", HANGS, "--matches", "40", "--timeout", limit]
    options = {"stderr": subprocess.PIPE, "start_new_session": True, "preexec_fn": hear_ctrl_c}
    with subprocess.Popen(command, text=True, **options) as arena:
        assert arena.stderr.readline() == "started\n"
        time.sleep(0.1)
        send(arena.pid, number)
        # Every worker and bot holds this pipe, so it ends only when all of them have.
        _, errors = arena.communicate(timeout=30)
    assert (arena.returncode, "Traceback" in errors) == (code, False)


@pytest.mark.parametrize("own", [{}, {"OMP_NUM_THREADS": "3"}])
def test_an_outside_bot_gets_the_users_own_thread_settings(own):
    program = "import os; exit({k: v for k, v in os.environ.items() if '_NUM_T' in k})"
    env = {name: value for name, value in os.environ.items() if "_NUM_T" not in name} | own
    bot = f"exec:{shlex.join([sys.executable, '-c', program])}"
    assert spades_process("arena", "easy", bot, "--jobs", 1, env=env).err.startswith(f"{own}\n")
