"""What it takes for long or pasted writing to arrive whole from a terminal."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module


def edit_lines() -> None:
    """Without a line editor, a terminal drops the end of a long line: past 1,024 bytes on macOS."""
    if sys.stdin.isatty():
        # Windows has none, and needs none.
        with suppress(ImportError):
            import_module("readline")


def complete_names(names: Callable[[str], list[str]]) -> None:
    """Tab finishes a name, from those that `names` gives for its beginning."""
    if not (editor := sys.modules.get("readline")) or not sys.stdin.isatty():
        return
    offers: list[str] = []

    def complete(word: str, nth: int) -> str | None:
        if not nth:
            before = editor.get_line_buffer()[: editor.get_endidx()]
            # A tab that indents, or is part of pasted text, stays a tab.
            offers[:] = [f"{word}\t"] if is_pasting() or not word else endings(before, word, names)
        return offers[nth] if nth < len(offers) else None

    editor.set_completer(complete)
    editor.set_completer_delims(' \t\n[(*_"“')
    editor.parse_and_bind("bind ^I rl_complete" if "libedit" in (editor.__doc__ or "") else "tab: complete")


def endings(before: str, word: str, names: Callable[[str], list[str]]) -> list[str]:
    """What could stand for the `word` that ends the text `before` the cursor."""
    bracket = re.search(r"\[\[([^\[\]]+)$", before)
    for begun in [bracket[1]] if bracket else [" ".join(before.split()[-2:]), word]:
        kept, close = len(begun) - len(word), "]]" if bracket else ""
        forms = (form for it in names(begun) for form in (it, it.removeprefix("the ")))
        found = [it[kept:] + close for it in forms if it.casefold().startswith(begun.casefold())]
        if found:
            return [*dict.fromkeys(found)]
    return []


@contextmanager
def starting_with(text: str) -> Iterator[bool]:
    """The next line that is read begins as this text, if there is a line editor that can do that."""
    editor = sys.modules.get("readline")
    if not editor or not sys.stdin.isatty() or "libedit" in (editor.__doc__ or ""):
        yield False
        return
    editor.set_startup_hook(lambda: editor.insert_text(text))
    try:
        yield True
    finally:
        editor.set_startup_hook(None)


def is_pasting() -> bool:
    """More is already waiting, so an empty line is a break between paragraphs and not the Enter key."""
    if not sys.stdin.isatty():
        return False
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], 0)[0])
