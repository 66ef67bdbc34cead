"""Finding drugs, over the counter or at the back door."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.dice import chance
from offtime.model.injury import DrugLaws
from offtime.model.item import Item
from offtime.model.money import share
from offtime.model.now import Week
from offtime.model.records import DM
from offtime.rulebook.schemas.action import Drug
from offtime.rules.core.cast import someone
from offtime.rules.core.circle import with_grudges
from offtime.rules.core.holding import hold_for
from offtime.rules.core.kit import give
from offtime.rules.core.party import still_with_us, who_field
from offtime.rules.core.purse import can_pay, spend
from offtime.rules.core.tasks import Attempt, percent, skill_throw
from offtime.rules.core.ways import Price, offer_ways, way
from offtime.rules.law.stops import check


def find_chance(table: Table, drug: Drug) -> float:
    return chance(drug.find - _tech_dm(table, drug).value)


def drug_options(table: Table, group: str) -> list[Option]:
    """Those made here that have not been asked after this week."""
    laws, asked = table.find(DrugLaws, table.now.hex), table.get(Week).done
    options = []
    for id, drug in table.rules.action.healing.drugs.doses.items():
        if drug.tl > table.world.tech or f"drug:{id}" in asked:
            continue
        legal = {True: "legal", False: "banned", None: "unknown"}[laws.legal.get(id) if laws else None]
        law = table.say(f"healing.drug.{legal}", odds=percent(chance(table.world.law)))
        options.append(
            table.option(
                "healing.visit.drug",
                id=f"drug:{id}",
                group=group,
                fields=who_field(table),
                drug=drug,
                cost=drug.cr,
                odds=percent(find_chance(table, drug)),
                law=law,
                effect=table.say(f"healing.effect.{id}"),
            )
        )
    return options


@step("healing.seek")
def seek(table: Table, drug_id: str, who_id: str) -> None:
    if not (who := still_with_us(table, who_id)) or not (drug := _still_listed(table, drug_id)):
        return
    table.get(Week).done.append(f"drug:{drug_id}")
    laws = table.find(DrugLaws, table.now.hex) or table.add(DrugLaws(id=table.now.hex))
    if drug_id not in laws.legal:
        laws.legal[drug_id] = bool(table.throw(table.name("healing.drug.legality"), table.world.law))
    if not laws.legal[drug_id]:
        table.log("healing.drug.forbidden", who=who, drug=drug, world=table.world)
        hold_for(table, back_door, drug_id=drug_id, who_id=who_id)
    elif table.throw(table.name("healing.drug.find"), drug.find, [_tech_dm(table, drug)]):
        table.log("healing.drug.found", who=who, drug=drug)
        table.then(buy, drug_id=drug_id, who_id=who_id, banned=False)
    else:
        table.log("healing.drug.none", who=who, drug=drug)


@step("law.back_door", dice="tasks")
def back_door(table: Table, drug_id: str, who_id: str) -> None:
    """The article's example: Judson wants Slow Drug, and the law says no. A failure may bring the police."""
    if not (who := still_with_us(table, who_id)) or not (drug := _still_listed(table, drug_id)):
        return
    rules = table.rules.action.healing.black_market
    tech = [_tech_dm(table, drug)]
    find = Attempt(
        who=who, using="", title=table.say("healing.drug.find"), target=drug.find, under=False, dms=(*tech,)
    )

    def price(id: str, cost: int) -> Price:
        return Price(cost, who, "bribe", table.say(f"healing.memo.{id}"), only_if_won=id == "bribery")

    ways = [
        way(table, "healing.back_door.streetwise", skill_throw(table, "streetwise", who, tech, drug.find)),
        way(
            table,
            "healing.back_door.bribery",
            skill_throw(table, "bribery", who),
            price("bribery", rules.bribe),
        ),
        way(table, "healing.back_door.fixer", find, price("fixer", rules.fixer)),
    ]
    taken = offer_ways(
        table,
        "healing.back_door",
        [*(it for it in ways if it.chance), way(table, "healing.back_door.drop", appeal=0.001)],
        who=who,
        drug=drug,
        price=share(drug.cr, rules.price_percent),
        risk=percent(1 - chance(table.world.law)),
    )
    if taken.id == "drop":
        return
    cost = {"bribery": rules.bribe, "fixer": rules.fixer}.get(taken.id, 0)
    if taken.won:
        seller = someone(
            table,
            rules.sellers[taken.id],
            table.say("healing.back_door.what", drug=drug),
            but=with_grudges(table),
        )
        table.log(f"healing.back_door.{taken.id}_worked", who=who, seller=seller, role=seller.role, cost=cost)
        table.then(buy, drug_id=drug_id, who_id=who_id, banned=True)
    else:
        table.log(f"healing.back_door.{taken.id}_failed", who=who, cost=cost)
        table.then(check, offence="drugs", who_id=who_id)


@step("healing.buy")
def buy(table: Table, drug_id: str, who_id: str, banned: bool) -> None:
    if not (who := still_with_us(table, who_id)) or not (drug := _still_listed(table, drug_id)):
        return
    rules = table.rules.action.healing.black_market
    price = share(drug.cr, rules.price_percent) if banned else drug.cr
    if not can_pay(table, who, price):
        table.log("healing.buy.too_dear", who=who, price=price)
        return
    doses = table.field("healing.buy.doses", "number", 1, least=1, most=rules.most_doses)
    options = [table.option("healing.buy.buy", fields=[doses]), table.option("healing.buy.leave")]
    answer = table.ask("healing.buy", options, drug=drug, price=price)
    if answer.option == "leave":
        return
    count, name = answer.number("doses"), table.say("healing.drug.dose", drug=drug)
    spend(table, who, count * price, kind="purchase", memo=name)
    item = Item(
        id=table.new_id("i"),
        name=name,
        kind="medical",
        what=drug_id,
        value=drug.cr,
        quantity=count,
        contraband=banned,
    )
    give(who, item)
    table.log("healing.buy.bought", kind="shop", who=who, count=count, drug=drug, cost=count * price)


def _still_listed(table: Table, drug_id: str) -> Drug | None:
    if not (drug := table.rules.action.healing.drugs.doses.get(drug_id)):
        table.log("lost.drug")
    return drug


def _tech_dm(table: Table, drug: Drug) -> DM:
    return DM(table.say("healing.drug.tech"), table.world.tech - drug.tl)
