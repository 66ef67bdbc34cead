"""What it takes for long or pasted writing to arrive whole from a terminal."""

import sys
from contextlib import suppress
from importlib import import_module


def edit_lines() -> None:
    """Without a line editor, a terminal drops the end of a long line: past 1,024 bytes on macOS."""
    if sys.stdin.isatty():
        # Windows has none, and needs none.
        with suppress(ImportError):
            import_module("readline")


def is_pasting() -> bool:
    """More is already waiting, so an empty line is a break between paragraphs and not the Enter key."""
    if not sys.stdin.isatty():
        return False
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], 0)[0])
