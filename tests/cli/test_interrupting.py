"""Ctrl+C, which a terminal sends to a program and to all that it has started."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.serving import environment

pytestmark = pytest.mark.skipif(os.name == "nt", reason="signals a process group")
ROOT = Path(__file__).parents[2]
SLOW_TO_STOP = """
import sys, time
try:
    print(flush=True)
    for _ in range(600):
        time.sleep(0.1)
except KeyboardInterrupt:
    time.sleep(0.5)
    sys.exit(7)
"""


def interrupted(command, user, *, lines=1, pause=0):
    """The exit code and standard error, after Ctrl+C once it has printed so many lines."""

    def in_the_foreground():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        command, cwd=ROOT, env=environment(user), preexec_fn=in_the_foreground, **pipes
    ) as it:
        for _ in range(lines):
            assert it.stdout.readline()
        time.sleep(pause)
        os.killpg(it.pid, signal.SIGINT)
        errors = it.communicate()[1].decode()
    return it.returncode, errors.strip()


@pytest.mark.parametrize(
    ("script", "code"),
    [
        (f"with interruptible(): subprocess.call([sys.executable, '-c', {SLOW_TO_STOP!r}])", 130),
        (f"sys.platform = 'win32'; hand_over([sys.executable, '-c', {SLOW_TO_STOP!r}])", 7),
    ],
    ids=["setting up", "running on Windows"],
)
def test_the_run_script(tmp_path, script, code):
    command = [sys.executable, "-c", f"from tools.environment import *\n{script}"]
    assert interrupted(command, tmp_path) == (code, "")


def test_workers_that_are_waiting_for_a_slow_reader(tmp_path):
    script = "import offtime.cli.characters as it; it.BATCH = 20; import offtime.__main__ as go; go.main()"
    command = [sys.executable, "-c", script, "character", "--count", "9999", "--json", "--workers", "2"]
    assert interrupted(command, tmp_path, lines=200, pause=1) == (1, "Aborted!")
