"""Goods that travel with a party of passengers, and what waits for any cargo on arrival."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.rules.ship.complications import check_lots, complication
from offtime.rules.ship.hold import account, ashore, cargo, described, trader


def freight_charge(table: Table) -> int:
    """For taking the party's goods along on any passage."""
    return sum(lot.tons for lot in ashore(table).cargo) * table.rules.ship.trade.carriage.a_ton


@step("cargo.embark", dice="ship")
def embark(table: Table, to: str) -> None:
    """The party has booked passage: ship any goods as freight, and settle event 62."""
    lots = ashore(table).cargo
    if lots:
        who, words = trader(table), [described(table, lot) for lot in lots]
        cost = freight_charge(table)
        table.ledger.debit(
            account(table), cost, kind="freight", memo=table.say("trade.memo.shipped", lot=words)
        )
        table.log("trade.shipped", who=who, lots=words, cost=cost)
    check_lots(table, [*lots])


@step("cargo.land", dice="ship")
def land(table: Table) -> None:
    """Only now is a problem at the destination rolled (ruling A46)."""
    for lot in cargo(table):
        if lot.trouble_ahead:
            lot.trouble_ahead = False
            table.then(complication, lot_id=lot.id)
    if ashore(table).baggage_trouble:
        ashore(table).baggage_trouble = False
        table.then(complication, lot_id="")
