from offtime.engine.steps import step
from offtime.engine.table import Table


@step("happening.meet")
def meet(table: Table) -> None:
    pass  # SEAM


@step("happening.new_traveller")
def new_traveller(table: Table) -> None:
    pass  # SEAM


@step("happening.message")
def message(table: Table) -> None:
    pass  # SEAM


@step("happening.relative_dies")
def relative_dies(table: Table) -> None:
    pass  # SEAM


@step("happening.news")
def news(table: Table) -> None:
    pass  # SEAM


@step("happening.information")
def information(table: Table) -> None:
    pass  # SEAM


@step("happening.mistaken_identity")
def mistaken_identity(table: Table) -> None:
    pass  # SEAM


@step("happening.aliens")
def aliens(table: Table) -> None:
    pass  # SEAM


@step("happening.disorder")
def disorder(table: Table) -> None:
    pass  # SEAM


@step("happening.planetary")
def planetary(table: Table) -> None:
    pass  # SEAM


@step("happening.contact")
def contact(table: Table) -> None:
    pass  # SEAM
