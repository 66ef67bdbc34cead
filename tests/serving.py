"""`offtime` as a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import offtime

OFFTIME = [sys.executable, "-m", "offtime"]


def environment(user, **more):
    """For a user whose home is this folder, with campaigns in its `campaigns`."""
    homes = {"HOME": user, "XDG_STATE_HOME": user / "state", "OFFTIME_HOME": user / "campaigns"}
    added = {**homes, "PYTHONPATH": Path(offtime.__file__).parents[1], **more}
    return {**os.environ, **{name: str(value) for name, value in added.items()}}


@contextmanager
def playing(user, *words, **more):
    """Yields the address that `offtime play` prints."""
    command = [*OFFTIME, "play", *map(str, words)]
    with subprocess.Popen(command, env=environment(user, **more), stdout=subprocess.PIPE, text=True) as app:
        try:
            yield app.stdout.readline().split()[-1]
        finally:
            app.terminate()
