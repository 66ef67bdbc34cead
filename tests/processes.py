"""Real processes in tests: to be killed, or run under a limit."""

import multiprocessing
import os
import signal
import sys
from contextlib import contextmanager

import pytest

from tests.campaigns import offtime

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="forks, to start each process warm")
NOBODY = 65534


@contextmanager
def child(work):
    """Runs `work(send)` in a process, which is killed at the end. Yields the pipe that it sends to."""
    context = multiprocessing.get_context("fork")
    pipe, theirs = context.Pipe(duplex=False)
    process = context.Process(target=work, args=[theirs.send])
    process.start()
    theirs.close()
    try:
        yield pipe
    finally:
        process.kill()
        process.join()


def drained(pipe):
    try:
        while True:
            yield pipe.recv()
    except EOFError:
        pipe.close()


def outcomes(limit, *commands):
    """The exit code and standard error of each command, in a process that `limit` has restricted."""

    def work(send):
        limit()
        for words in commands:
            result = offtime(*words)
            send((result.exit_code, result.stderr))

    with child(work) as pipe:
        found = list(drained(pipe))
    assert len(found) == len(commands)
    return found


def room_for(size, *, fatal=False):
    """A limit: writing past this size in any file fails, or if `fatal` kills the process there and then."""

    def limit():
        import resource

        # A module imported from here on would leave a cut-off .pyc, which breaks every later run.
        sys.dont_write_bytecode = True
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit
