"""Ageing, and its crises."""

from offtime.engine.table import Table
from offtime.model.career import Aged
from offtime.model.life import Life
from offtime.rules.careers.placing import raise_score
from offtime.rules.careers.throws import throw


def grow_older(table: Table, life: Life) -> None:
    """Make every check that has come due, whether the years passed in service, at school or in jail."""
    ageing, who = table.careers.life.ageing, life.who
    if who.age < ageing.begins:
        return
    for age in range(ageing.begins, who.age + 1, ageing.every):
        if age > life.aged_to and who.alive:
            life.aged_to = age
            _check(table, life, age)


def _check(table: Table, life: Life, age: int) -> None:
    """A characteristic that would fall to 0 brings a crisis, and is left at 1."""
    ageing, who = table.careers.life.ageing, life.who
    lost = {
        stat: loss
        for stat, (target, loss) in ageing.throws_at(age).items()
        if not throw(
            table, life, f"Keep {stat}", target, (), "vital" if who.scores[stat] <= loss else "wanted"
        )
    }
    losses = [f"{stat} −{loss}" for stat, loss in lost.items()]
    # A term can end some years after the check fell due, and the journal must not run backwards.
    table.log("career.aged" if lost else "career.aged_well", who=who, age=who.age, losses=losses)
    record = Aged(age, [])
    life.year.aged += (record,)
    for stat, loss in lost.items():
        to_spare = who.scores[stat] - 1
        if to_spare:
            record.losses.append(raise_score(who, stat, -min(loss, to_spare)))
        if loss > to_spare and who.alive:
            record.crisis = True
            who.alive = bool(throw(table, life, "Ageing crisis", ageing.crisis, (), "vital"))
            table.log("career.crisis" if who.alive else "career.died_of_age", who=who, stat=stat)
    if not who.alive:
        life.service.ended = "aged"
