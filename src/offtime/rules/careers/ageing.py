"""Ageing, and its crises."""

from offtime.engine.table import Table
from offtime.model.life import Life
from offtime.rules.careers.throws import throw


def grow_older(table: Table, life: Life) -> None:
    """Make every check that has come due, whether the years passed in service, at school or in jail."""
    ageing, who = table.rules.careers.life.ageing, life.who
    for age in range(min(ageing.ages), who.age + 1, ageing.every):
        if age > life.aged_to and who.alive:
            life.aged_to = age
            _check(table, life, age)


def _check(table: Table, life: Life, age: int) -> None:
    ageing, who = table.rules.careers.life.ageing, life.who
    throws = ageing.throws_at(age)
    losses = []
    for stat, (target, loss) in throws.items():
        if not throw(
            table, life, f"Keep {stat}", target, (), "vital" if who.scores[stat] <= loss else "wanted"
        ):
            who.scores[stat] -= loss
            losses.append(f"{stat} −{loss}")
    table.log_nth("career.aged" if losses else "career.aged_well", life.nth, who=who, age=age, losses=losses)
    for stat in throws:
        if who.scores[stat] <= 0:
            who.scores[stat] = 1
            if who.alive:
                who.alive = bool(throw(table, life, "Ageing crisis", ageing.crisis, (), "vital"))
                table.log("career.crisis" if who.alive else "career.died_of_age", who=who, stat=stat)
    if not who.alive:
        life.service.ended = "aged"
