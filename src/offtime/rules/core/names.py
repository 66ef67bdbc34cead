"""Names for people and ships."""

from zlib import crc32

from offtime.engine.table import Table
from offtime.model.character import Pronoun
from offtime.model.person import TakenName
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import first_name
from offtime.rulebook.schemas.names import Tradition
from offtime.rulebook.schemas.titles import published_titles

TRIES_FOR_A_NAME = 8


def roll_person(
    table: Table, pronoun: Pronoun | None = None, tradition: Tradition | None = None
) -> tuple[str, Pronoun]:
    names = tradition or table.rules.names
    pronouns: tuple[Pronoun, ...] = ("she", "he")
    pronoun = pronoun or table.pick("pronoun", pronouns)
    given = {"she": names.she, "he": names.he}.get(pronoun) or names.she + names.he
    return f"{table.pick('given name', given)} {table.pick('family name', names.family)}", pronoun


def roll_local(table: Table, pronoun: Pronoun | None = None, hex: str = "") -> tuple[str, Pronoun]:
    """For someone on a world, by default the party's. Each world has a tradition that prevails there."""
    names, traditions = table.rules.names, _traditions_in_play(table)
    if not traditions or not table.chance("a tradition", names.tradition_percent):
        return roll_person(table, pronoun)
    if table.chance("the local tradition", names.local_percent):
        return roll_person(
            table, pronoun, traditions[crc32((hex or table.now.hex).encode()) % len(traditions)]
        )
    return roll_person(table, pronoun, table.pick("tradition", traditions))


def _traditions_in_play(table: Table) -> list[Tradition]:
    """A pack that replaces a list of names has a setting of its own, where ours would be out of place."""
    names, ours = table.rules.names, rulebook().names
    lists = ((names.she, ours.she), (names.he, ours.he), (names.family, ours.family))
    replaced = names is not ours and not all({*mine}.issuperset(published) for mine, published in lists)
    return [it for id, it in names.traditions.items() if not replaced or it != ours.traditions.get(id)]


def pronoun_for(table: Table, name: str) -> Pronoun:
    """As a title or the rulebook's lists have it, or else "they"."""
    if (titled := published_titles().honour_at(name.split()[:-1])[1]) != "they":
        return titled
    given_name = first_name(name)
    for names in (table.rules.names, *table.rules.names.traditions.values()):
        if given_name in (*names.she, *names.he):
            return "she" if given_name in names.she else "he"
    return "they"


def roll_ship_name(table: Table) -> str:
    """Not one that has been kept, unless the lists have little else."""
    names = table.rules.names
    for _ in range(TRIES_FOR_A_NAME):
        name = f"{table.pick('ship name', names.ship_first)} {table.pick('ship name', names.ship_second)}"
        if not table.find(TakenName, name):
            break
    return name


def keep_ship_name(table: Table, name: str) -> None:
    """A ship that was lost with all hands must not be met in orbit."""
    if not table.find(TakenName, name):
        table.add(TakenName(id=name))
