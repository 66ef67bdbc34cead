"""The only way that the date moves."""

from offtime.engine.table import Table


def pass_days(table: Table, days: int) -> None:
    """Wounds heal and threads come due as soon as the calling step ends."""
    table.now.day += days
    for step in table.rules.week.as_days_pass:
        table.then_named(step)
