"""What the terminal shows of the story: its outlook in a few lines, and every open storyline."""

from offtime.campaign.journal import Journal
from offtime.campaign.listings import Listings
from offtime.campaign.outlook import Matter, matter, outlook
from offtime.campaign.powers import powers
from offtime.campaign.storylines import Gist, gist_of, is_a_goal, is_aside, open_storylines, people_in
from offtime.cli.terminal.screen import ACCENT, QUIET, Screen
from offtime.cli.terminal.sheets import show_row, show_sheet
from offtime.engine.table import Table
from offtime.model.calendar import date
from offtime.rulebook.prose import capital

MOST_OF_EACH = 2
DEEPEST = 6
Rows = list[tuple[str, str]]


def story_in_brief(table: Table) -> Rows:
    """A deadline is given by its date, so that the lines change only when the story does."""
    if not table.now.party:
        return []
    now = outlook(table)
    rows = [] if now.goal else [("Goal", table.say("outlook.no_goal"))]
    rows += [(capital(it.thread.kind), _in_a_line(it)) for it in now.aims[:MOST_OF_EACH]]
    rows += [("Threat" if now.payment.is_short else "Payment", now.payment.text)] if now.payment else []
    rows += [("Threat", _in_a_line(it)) for it in now.threats[:MOST_OF_EACH]]
    steps = [f"{' or '.join(it.label for it in now.calls)} (key c)."] * bool(now.calls)
    steps += [now.heading_note] * bool(now.heading)
    if more := len(now.aims[MOST_OF_EACH:] + now.threats[MOST_OF_EACH:]):
        steps.append(f"{more} more (key t).")
    return rows + [("Next", " ".join(steps))] * bool(steps)


def show_rows(screen: Screen, rows: Rows) -> None:
    for heading, words in rows:
        show_row(screen, heading, words)


def show_threads(screen: Screen, table: Table, listings: Listings, journal: Journal) -> None:
    lines = open_storylines(table, listings)
    aside = [it for it in lines if all(is_aside(table, each) for each in it.open)]
    screen.show()
    screen.rule("Unfinished business" if len(lines) > len(aside) else "No unfinished business", ACCENT)
    for line in (it for it in lines if it not in aside):
        for thread, depth in line.branches:
            indent = 2 + 2 * min(depth, DEEPEST)
            if thread.status == "open":
                show_row(screen, capital(thread.kind), _in_a_line(matter(table, thread)), indent)
            else:
                screen.show(f"{thread.text} ({thread.ending or thread.status})", QUIET, indent=indent)
            if is_a_goal(thread):
                _show_gist(screen, gist_of(table, thread, journal), indent + 2)
        if people := people_in(table, line.open):
            show_row(screen, "With", ", ".join(it.name for it in people), 4)
    if aside:
        screen.rule("Hearsay, and the wider world")
        threads = (each for it in aside for each in it.open)
        show_rows(screen, [(capital(it.kind), _in_a_line(matter(table, it))) for it in threads])


def _show_gist(screen: Screen, gist: Gist, indent: int) -> None:
    """A goal that has ended is spared its list of discoveries."""
    for heading, words in gist.facts.items():
        if not words[1:]:
            show_row(screen, heading, words[0], indent)
        elif gist.goal.status == "open":
            screen.show(f"{heading}:", QUIET, indent=indent)
            for n, it in enumerate(words, 1):
                screen.show(f"{n}. {it}", indent=indent + 2)


def _in_a_line(it: Matter) -> str:
    due = "" if it.thread.due is None else f"Until {date(it.thread.due)}."
    holds = f"{capital(it.deadline)}." * it.thread.holds_departure
    parts = [it.thread.text.rstrip("."), *map(str, it.tracks), f"{it.lead} {holds or due}".strip()]
    return " · ".join(filter(None, parts))


def show_powers(screen: Screen, table: Table) -> None:
    near = [it for it in powers(table) if it.faction.near]
    for it in near:
        show_sheet(screen, it.name, it.facts)
    if not near:
        screen.show("No faction is near.", QUIET)
