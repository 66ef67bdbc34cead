"""A saved character joins a campaign."""

from collections import Counter

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.rules.careers.character_json import read_character
from offtime.rules.core.party import MOST_TRAVELLERS, join


@step("career.arrive", dice="careers")
def arrive(table: Table, saved: str) -> None:
    who = read_character(saved.encode())
    if not who.alive:
        table.refuse("career.arrive.dead", who=who)
    if len(table.now.party) >= MOST_TRAVELLERS:
        table.refuse("career.arrive.full", most=MOST_TRAVELLERS)
    if who.ship and who.ship not in table.rules.careers.muster.ships.values():
        table.refuse("career.arrive.ship", who=who, ships=list(table.rules.careers.muster.ships.values()))
    t4_names, skills = table.rules.careers.skills.t4_names, Counter[str]()
    for name, halves in who.skills.items():
        written = " ".join(name.replace("’", "'").split())
        skills[t4_names.get(written.lower(), written)] += halves
    who.skills = dict(skills)
    who.id = table.new_id("c")
    for item in who.kit:
        item.id = table.new_id("i")
        # It may come from a campaign with another price list.
        item.what = item.what if item.what in table.rules.gear.wares else ""
    join(table, table.add(who))
