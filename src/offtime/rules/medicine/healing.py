"""Healing by elapsed time, and the treatment that boxes 5, 9 and 15 give access to (rulings A16 to A18)."""

from collections.abc import Iterator
from dataclasses import replace

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.fight import Fight
from offtime.model.injury import Injury
from offtime.rules.core.clock import stops_the_clock
from offtime.rules.core.forms import asked_to_stop, cancel
from offtime.rules.core.kit import from_price_list, give, holding
from offtime.rules.core.party import glance_at_party, party, present, who_field, who_from
from offtime.rules.core.purse import can_pay, spend
from offtime.rules.core.tasks import best_task
from offtime.rules.core.ways import offer_ways, way
from offtime.rules.core.wounds import injury_of, make_whole, scores_in_words
from offtime.rules.medicine.drugs import drug_options, seek
from offtime.rules.medicine.hospital import admit, has_hospital, ships_doctor

KIT = "medical_kit"


@stops_the_clock
def _days_due(table: Table) -> Iterator[int]:
    return (injury_of(table, who).heals_on or 0 for who in glance_at_party(table) if who.wounds)


@step("healing.recover")
def recover(table: Table) -> None:
    """Wounds that the player wrote in by hand have no date, and mend with the next day."""
    for who in [table.get(Character, it.id) for it in glance_at_party(table) if it.wounds]:
        injury = injury_of(table, who)
        if injury.heals_on is not None and injury.heals_on <= table.now.day:
            if injury.serious or asked_to_stop(table):
                table.log("healing.discharged" if injury.serious else "healing.mended", who=who)
            make_whole(table, who)


@step("healing.box")
def box(table: Table) -> None:
    """Each wound stops play at most once on each world."""
    stop = asked_to_stop(table)
    for who in _patients(table):
        injury = injury_of(table, who)
        if not injury.serious and (medic := _medic(table)):
            _dress(table, medic, who)
        elif injury.advised != table.now.hex:
            injury.advised = table.now.hex
            if _treatments(table, who):
                stop = True
            elif injury.serious:
                table.log("healing.no_hospital", who=who, world=table.world)
    if stop:
        table.then(visit)


@step("healing.visit")
def visit(table: Table) -> None:
    patients = _patients(table)
    treatments = [option for who in patients for option in _treatments(table, who)]
    urgent = next((it.id for it in treatments if not it.id.startswith("clinic")), "")
    options = [*treatments, table.option("healing.visit.leave"), *_goods(table)]
    lines = [_chart(table, who) for who in patients] or [table.say("healing.visit.well")]
    answer = table.ask(
        "healing.visit",
        options,
        default=urgent or "leave",
        pace="notable" if urgent else "routine",
        care=table.say(f"healing.care.{_care(table)}", world=table.world),
        charts="\n".join(lines),
    )
    choice, _, id = answer.option.partition(":")
    if choice == "leave":
        return
    if choice == "drug":
        table.then(seek, drug_id=id, who_id=who_from(table, answer.values).id)
    elif choice == "kit":
        who, ware = who_from(table, answer.values), table.rules.gear.wares[KIT]
        spend(table, who, ware.cr, kind="purchase", memo=ware.name)
        give(who, from_price_list(table, KIT))
        table.log("healing.bought_kit", kind="shop", who=who, cost=ware.cr)
    else:
        _treat(table, choice, table.get(Character, id))
        if not asked_to_stop(table) and len(treatments) <= sum(it.id.endswith(f":{id}") for it in treatments):
            return
    table.then(visit)


def _treat(table: Table, choice: str, who: Character) -> None:
    if choice != "clinic":
        admit(table, who, aboard=choice == "sick_bay")
        return
    fee = table.rules.action.healing.care.clinic_fee
    spend(table, who, fee, kind="medical", memo=table.say("healing.memo.clinic"))
    table.log("healing.clinic", who=who, fee=fee)
    make_whole(table, who)


def _patients(table: Table) -> list[Character]:
    return [who for who in party(table) if who.wounds and who.away_until <= table.now.day]


def _care(table: Table) -> str:
    if has_hospital(table):
        return "hospital"
    return "clinic" if table.world.population >= table.rules.action.healing.care.clinic_population else "none"


def _treatments(table: Table, who: Character) -> list[Option]:
    care = table.rules.action.healing.care
    if injury_of(table, who).serious:
        ways = ["sick_bay"] * bool(ships_doctor(table, who)) + ["hospital"] * has_hospital(table)
    else:
        ways = ["clinic"] * (_care(table) != "none" and can_pay(table, who, care.clinic_fee))
    return [
        table.option(
            f"healing.visit.{way}",
            id=f"{way}:{who.id}",
            who=who,
            fee=care.clinic_fee,
            daily=care.hospital_day,
            days=care.stay,
        )
        for way in ways
    ]


def _goods(table: Table) -> list[Option]:
    if _care(table) == "none":
        return []
    ware, group = table.rules.gear.wares[KIT], table.say("healing.visit.goods")
    kit = table.option("healing.visit.kit", group=group, fields=who_field(table), cost=ware.cr)
    return [kit] * (ware.tl <= table.world.tech) + drug_options(table, group)


def _chart(table: Table, who: Character) -> str:
    injury = injury_of(table, who)
    key = "healing.visit.serious" if injury.serious else "healing.visit.minor"
    return table.say(key, who=who, scores=scores_in_words(who), day=injury.heals_on or 0)


def _medic(table: Table) -> Character | None:
    """Someone with the skill to treat a minor wound, if there is a kit to hand."""
    here, skills = present(table), table.rules.action.healing.medic_skills
    medics = (who for who in here if any(who.level(skill) for skill in skills))
    return next(medics, None) if any(holding(who, KIT) for who in here) else None


def _dress(table: Table, medic: Character, who: Character) -> None:
    table.log("healing.dressed_own" if medic is who else "healing.dressed", medic=medic, who=who)
    make_whole(table, who)


def _unaided(table: Table) -> list[Character]:
    if table.all(Fight):
        return []
    return [who for who in _patients(table) if not ((it := table.find(Injury, who.id)) and it.aided)]


@step("healing.aid", aside="dice", when=_unaided)
def emergency_aid(table: Table) -> None:
    """Always possible (ruling A16), but only once for each wounding. A serious wound stays serious."""
    rules = table.rules.action.healing
    aid = best_task(table, rules.medic_skills, rules.care.aid_difficulty)
    equipped = _medic(table)
    sure = {who.id: equipped and not injury_of(table, who).serious for who in _unaided(table)}
    ways = [
        replace(way(table, "healing.aid.treat", who=who, medic=equipped), id=who.id)
        if sure[who.id]
        else replace(way(table, "healing.aid.attempt", aid, who=who, dice=rules.care.aid_points), id=who.id)
        for who in _unaided(table)
    ]
    taken = offer_ways(table, "healing.aid", ways, also=[cancel(table)], scene=False)
    if taken.id == "cancel":
        return
    who = table.get(Character, taken.id)
    injury = injury_of(table, who)
    injury.aided = True
    if equipped and sure[who.id]:
        _dress(table, equipped, who)
    elif taken.won:
        points = table.roll(table.name("healing.aid.points"), rules.care.aid_points)
        for _ in range(min(points, sum(who.wounds.values()) - injury.serious)):
            who.wounds[max(who.wounds, key=who.wounds.__getitem__)] -= 1
        hurt = any(who.wounds.values())
        table.log("healing.aid.helped" if hurt else "healing.aid.cured", who=who)
        if not hurt:
            make_whole(table, who)
    else:
        table.log("healing.aid.failed", who=who)
