"""Choosing among those who apply for a post."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.ship import Ship
from offtime.rules.ship.crew import applicant, salary, sign_on


@step("ship.applicants", dice="ship")
def see_applicants(table: Table, post: str, best: int) -> None:
    """The first has the `best` level that is to be had. Those who are passed over do not join the cast."""
    if not (ship := table.find(Ship)):
        return
    count = table.roll("Applicants", table.rules.ship.books.yard.applicants, secret=True)
    levels = [best, *(max(1, best - table.number("skill", 0, 1)) for _ in range(count - 1))]
    people = [(applicant(table, post), level) for level in levels]
    options = [
        table.option(
            "ship.applicants.take", id=f"take{n}", who=who, level=level, wage=salary(table, post, level)
        )
        for n, (who, level) in enumerate(people)
    ]
    answer = table.ask("ship.applicants", [*options, table.option("ship.applicants.none")], post=post)
    for option, (who, level) in zip(options, people, strict=True):
        if option.id == answer.option:
            sign_on(table, ship, who, post, level)
            table.log("ship.crew.hired", who=who, post=post, ship=ship)
        else:
            table.remove(who)
