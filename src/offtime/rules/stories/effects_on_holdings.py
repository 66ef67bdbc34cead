"""What an outcome does to the party's money, things and rank."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.money import share
from offtime.model.ship import Ship
from offtime.model.story import GOAL, Story
from offtime.rulebook.prose import first_name, slots_in, with_article
from offtime.rulebook.schemas.plots import Gift, Outcome, Property
from offtime.rules.careers.placing import raise_score
from offtime.rules.core import kit
from offtime.rules.core.deeds import take_deed
from offtime.rules.core.party import affairs_of
from offtime.rules.core.purse import pay_party
from offtime.rules.stories.reckoning import count_cost, count_loss
from offtime.rules.stories.slots import lead, phrased, stock, thread_of, worded, world_of

SUM = "sum"
"""The slot for the money that an outcome has just moved."""
VESSEL = "vessel"
"""The role of the ship that a goal may win."""


def amount(table: Table, story: Story, written: str, name: str = "Credits", *, secret: bool = False) -> int:
    if written in story.cast.sums:
        return story.cast.sums[written]
    return table.roll(name, written, secret=secret)


def memo(table: Table, story: Story) -> str:
    thread = thread_of(table, story)
    key = "story.memo.person" if "person" in story.cast else "story.memo.world"
    return thread.text if thread else worded(table, story, stock(table, key))


def pay_the_fee(table: Table, story: Story, _: Outcome, percent: int) -> None:
    story.cast.sums[SUM] = pay = share(story.fee, percent)
    pay_party(table, pay, kind="fee", memo=story.text)
    table.mark("story.mark.paid" if percent >= 100 else "job.part_paid", sum=pay)


def gain_money(table: Table, story: Story, _: Outcome, written: str) -> None:
    story.cast.sums[SUM] = gain = amount(table, story, written)
    table.ledger.credit(lead(table, story), gain, kind="windfall", memo=memo(table, story))
    table.mark("story.mark.gain" if gain >= 0 else "story.mark.loss", sum=abs(gain))


def lose_money(table: Table, story: Story, outcome: Outcome, written: str) -> None:
    """Nobody can be relieved of more than they have."""
    wanted = amount(table, story, written)
    loss = 0
    # It may be a share of all the party's money, which no one purse holds.
    while (
        part := min(wanted - loss, table.ledger.balance(payer := payer_of(table, story, wanted - loss)))
    ) > 0:
        table.ledger.debit(payer, part, kind="expense", memo=memo(table, story))
        loss += part
    # A cost that comes with a gain must not take its place in the gain's words.
    if SUM not in story.cast.sums or any(SUM in slots_in(it) for it in (*outcome.says, *outcome.tell)):
        story.cast.sums[SUM] = loss or wanted
    note_payment(table, story, loss)
    if wanted and not loss:
        table.mark("story.mark.unpaid")


def note_payment(table: Table, story: Story, paid: int) -> None:
    if paid:
        table.mark("story.mark.loss", sum=paid)
        count_cost(table, story, "credits", paid)


def payer_of(table: Table, story: Story, cost: int) -> Character | str:
    """Whoever leads or, if they cannot, the fullest purse: purses may be pooled (ruling A5)."""
    who, balances = lead(table, story), table.now.balances
    if cost <= table.ledger.balance(who):
        return who
    fullest = max((it for it in balances if it in (*table.now.party, "ship")), key=balances.__getitem__)
    return table.get(Character, fullest) if fullest in table.now.party else fullest


def give(table: Table, story: Story, _: Outcome, gift: Gift) -> None:
    if gift.ware:
        item = kit.from_price_list(table, gift.ware)
    else:
        name = phrased(table, story, gift.name)
        worth = amount(table, story, gift.worth, "worth", secret=True)
        item = kit.one_off(
            table, name, "gear" if gift.keepsake else "curio", worth, contraband=gift.contraband
        )
    kit.give(lead(table, story), item)
    table.mark("story.mark.item", item=item.name)


def _hero(table: Table, story: Story) -> Character:
    """What a goal wins goes to its own traveller, whoever took the lead at the end."""
    return table.get(Character, story.character) if story.character else lead(table, story)


def give_a_ship(table: Table, story: Story, _: Outcome, design: str) -> None:
    who = _hero(table, story)
    who.ship, who.ship_years_paid = design, 0
    affairs_of(table, who).ship_name = story.cast.words.get(VESSEL, "") if story.kind == GOAL else ""
    table.mark("story.mark.item", item=table.rules.ship.designs[design].type)


def give_a_deed(table: Table, story: Story, _: Outcome, terms: Property) -> None:
    """Its name may end in the player's own words, which are kept with a full stop."""
    name, world = phrased(table, story, terms.name).rstrip("."), world_of(table, story, terms.at)
    worth = amount(table, story, terms.worth, "worth", secret=True)
    rent = amount(table, story, terms.rent, "rent", secret=True)
    take_deed(table, _hero(table, story), name, worth, rent, world).at_full_price = True


def change_soc(table: Table, story: Story, _: Outcome, change: int) -> None:
    who = _hero(table, story)
    raise_score(who, "Soc", max(change, 1 - who.scores["Soc"]))
    table.mark("story.mark.soc", who=who, soc=who.scores["Soc"])
    if change < 0:
        count_loss(table, story, "soc", first_name(who))


def lose_goods(table: Table, story: Story, _: Outcome, what: str) -> None:
    """The dearest thing that the lead can carry, or the dearest lot of the party's own cargo."""
    who, ship = lead(table, story), table.find(Ship)
    carried = [it for it in who.kit if it.kind not in ("vehicle", "ticket")]
    if what == "kit" and carried:
        item = kit.take(table, who, max(carried, key=lambda it: it.value))
        table.mark("story.mark.lost_item", item=item.name)
        count_loss(table, story, "item", with_article(item.name))
    if what == "cargo" and ship and (goods := [it for it in ship.cargo if it.kind == "goods"]):
        lot = max(goods, key=lambda it: it.value)
        ship.cargo.remove(lot)
        table.mark("story.mark.lost_cargo", name=lot.name)
