from offtime.engine.steps import step
from offtime.engine.table import Table


@step("shop.buy_box")
def buy_box(table: Table) -> None:
    pass  # SEAM


@step("shop.sell_box")
def sell_box(table: Table) -> None:
    pass  # SEAM


@step("shop.market_box")
def market_box(table: Table) -> None:
    pass  # SEAM
