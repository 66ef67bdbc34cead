"""Authored content: picking what fits the world, and letting the player overrule it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from offtime.engine.questions import LONGEST_TEXT, Answer, Option
from offtime.engine.table import Table
from offtime.model.world import World
from offtime.rulebook.schemas.sparks import Spark

S = TypeVar("S", bound=Spark)


def fitting(
    table: Table, among: Mapping[str, Spark], *, world: World | None = None, also: Iterable[str] = ()
) -> list[str]:
    """The ids that fit a world, by default this one. `also` adds words of the caller's own."""
    holds = table.rules.worlds.words_for(world or table.world).union(also).__contains__
    return [id for id, spark in among.items() if not (spark.needs or spark.unless) or spark.fits(holds)]


def pick_spark_id(table: Table, deck: str, among: Mapping[str, Spark], *, world: World | None = None) -> str:
    """One that fits, by `Table.draw`. Write one that fits anywhere."""
    ids = fitting(table, among, world=world)
    if not ids:
        raise LookupError(f"nothing in {deck} fits {(world or table.world).name}")
    return table.draw(deck, ids, light={id for id in ids if among[id].tone == "light"})


def pick_spark(table: Table, deck: str, among: Mapping[str, S] | Sequence[S]) -> S:
    """As `pick_spark_id`, for a caller that need not save which it was."""
    by_id = among if isinstance(among, Mapping) else {str(n): spark for n, spark in enumerate(among)}
    return by_id[pick_spark_id(table, deck, by_id)]


def spark_options(table: Table, text: str) -> list[Option]:
    """Add these to a question about a spark, and pass its answer to `edited` and `rolled_again`."""
    words = table.field("spark.words", "lines", text[:LONGEST_TEXT])
    group = table.say("spark.group")
    return [table.option("spark.edit", group=group, fields=[words]), table.option("spark.again", group=group)]


def edited(table: Table, answer: Answer, text: str, **links: object) -> str:
    """The player's wording of `text`, in the journal if it differs; empty for any other answer. Ask again."""
    if answer.option != "edit":
        return ""
    if answer.text("words").split() == text[:LONGEST_TEXT].split():
        return text
    table.log("spark.edited", kind="override", words=answer.text("words"), **links)
    return answer.text("words")


def rolled_again(table: Table, answer: Answer) -> bool:
    """If so, the journal has said so, and the caller rolls the spark again."""
    if answer.option == "again":
        table.log("spark.struck_out", kind="override")
    return answer.option == "again"
