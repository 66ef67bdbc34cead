"""Keeps `.venv` in step with the project, for `./run` and `./check`. Standard library only."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no window to draw, and opens a page in a quarter of the time."""


def prepare(*, checks: bool) -> None:
    """Install the project, and with `checks` its test tools, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Offtime needs Python 3.11 or later.")
    # The path counts because an environment stops working when its folder moves.
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([*inputs, bytes(ROOT), sys.version.encode()])).hexdigest()
    stamps = [VENV / "ready-to-run", *([VENV / "ready-to-check"] if checks else [])]
    if all(stamp.exists() and stamp.read_text("ascii") == wanted for stamp in stamps):
        return
    print("Setting up Offtime in .venv. This takes a minute, once.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = [BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = ["-c", "constraints.txt", "-e", ".[check]" if checks else "."]
    if subprocess.call([*install, *project], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("Set-up failed: pip could not install Offtime's packages. The first run needs a network.")
    # pip compiles the packages that it copies, but not a project that it only points to.
    subprocess.call([BIN / "python", "-m", "compileall", "-q", "src"], cwd=ROOT, stdout=sys.stderr)
    # Like compileall, this is asked for, so a general ban on writing bytecode does not apply.
    parse = "import sys, offtime.rulebook.files as it; sys.dont_write_bytecode = False; it.parse_all()"
    subprocess.call([BIN / "python", "-c", parse], cwd=ROOT, stdout=sys.stderr)
    for stamp in stamps:
        stamp.write_text(wanted, "ascii")


@contextmanager
def interruptible():
    """Ctrl+C ends the script without a traceback."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)


def hand_over(command) -> None:
    """The rest is up to this command: what Ctrl+C does, and the exit code."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    # On Windows, exec would hand the console back before the program ends.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
