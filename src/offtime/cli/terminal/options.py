"""A question's options as a numbered list. A number means the same option however the list is cut."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from offtime.cli.terminal.screen import ACCENT, QUIET, Screen, plain
from offtime.engine.questions import Option, Question, Row

LONGEST_UNFOLDED = 40
UNDER_A_LABEL = 7
Numbered = list[tuple[int, Option]]


def show_options(screen: Screen, question: Question) -> None:
    """A long list is folded to its headings."""
    numbered = list(enumerate(question.options, 1))
    groups = Counter(option.group for option in question.options if option.group)
    if len(numbered) <= LONGEST_UNFOLDED or len(groups) < 2:
        _show(screen, numbered, question.default)
        return
    _show(
        screen, [(n, it) for n, it in numbered if not it.group or it.id == question.default], question.default
    )
    screen.row([f"{group} ({count})" for group, count in groups.items()], "bold", indent=2)
    screen.show("Type a heading or part of a name to list those, or * for everything.", QUIET, indent=2)


def show_matching(screen: Screen, question: Question, typed: str) -> bool:
    wanted = "" if typed == "*" else typed.casefold()
    numbered = enumerate(question.options, 1)
    found = [(n, it) for n, it in numbered if wanted in f"{it.group}\n{it.label}".casefold()]
    _show(screen, found, question.default)
    return bool(found)


def show_rows(screen: Screen, rows: Sequence[Row]) -> None:
    """A question mark stands by each that will be asked about."""
    table = Table(box=None, header_style=QUIET, padding=(0, 1))
    for heading in ("", rows[0].given, rows[0].became):
        table.add_column(plain(heading), overflow="fold", max_width=34 if heading == rows[0].given else None)
    for row in rows[1:]:
        became = Text.assemble(plain(row.became), plain(f"\n{row.note}" * bool(row.note), QUIET))
        table.add_row(plain("?" if row.field else "!" if row.note else "", ACCENT), plain(row.given), became)
    screen.show(table)


def _show(screen: Screen, numbered: Numbered, default: str) -> None:
    for (group, headings), run in groupby(numbered, lambda pair: (pair[1].group, [*pair[1].facts])):
        if group:
            screen.show(group, "bold", indent=2)
        options = list(run)
        without_hints = [(number, replace(option, hint="")) for number, option in options]
        if not headings or screen.fits(_table(without_hints, headings, default)):
            screen.show(_table(options, headings, default))
            continue
        # Too wide for columns, which would break sums in the middle.
        for number, option in options:
            screen.show(_table([(number, option)], [], default))
            facts = [f"{heading}: {fact}" for heading, fact in option.facts.items() if fact.strip("—")]
            screen.row(facts, indent=UNDER_A_LABEL)


def _table(numbered: Numbered, headings: list[str], default: str) -> Table:
    table = Table(box=None, show_header=bool(headings), header_style=QUIET, padding=(0, 1))
    table.add_column(justify="right", min_width=4, no_wrap=True)
    table.add_column(overflow="fold")
    for heading in headings:
        width = max(cell_len(it) for it in (heading, *(option.facts[heading] for _, option in numbered)))
        table.add_column(plain(heading), justify="right", width=width, no_wrap=True)
    for number, option in numbered:
        label = plain(option.label, "bold" if option.id == default else "")
        if option.hint:
            label = Text.assemble(label, "  ", plain(option.hint, QUIET))
        mark = plain(f"{'▸ ' if option.id == default else ''}{number}", ACCENT)
        table.add_row(mark, label, *(plain(option.facts[heading]) for heading in headings))
    return table
