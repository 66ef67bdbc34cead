"""Authored content: picking what fits the world, and letting the player overrule it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from offtime.engine.questions import LONGEST_TEXT, Answer, Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.spark import RecentSparks
from offtime.model.world import World
from offtime.rulebook.schemas.sparks import Spark
from offtime.rules.core.worlds import conditions

S = TypeVar("S", bound=Spark)
MOST_RECENT = 40


def fitting(
    table: Table, among: Mapping[str, Spark], *, world: World | None = None, also: Iterable[str] = ()
) -> list[str]:
    """The ids that fit a world, by default this one. `also` adds words of the caller's own."""
    words = {*conditions(table, world or table.world), *also}
    return [id for id, spark in among.items() if not (spark.needs or spark.unless) or spark.fits(words)]


def pick_spark_id(
    table: Table,
    name: str,
    among: Mapping[str, Spark],
    *,
    world: World | None = None,
    also: Iterable[str] = (),
) -> str:
    """One that fits and has not come up lately under this `name`. Write one that fits anywhere."""
    ids = fitting(table, among, world=world, also=also)
    if not ids:
        raise LookupError(f"nothing in {name} fits {(world or table.world).name}")
    return not_lately(table, name, ids)


def recent_sparks(table: Table, name: str) -> RecentSparks:
    return table.find(RecentSparks, name) or table.add(RecentSparks(id=name))


def not_lately(table: Table, name: str, ids: Sequence[str]) -> str:
    recent = recent_sparks(table, name)
    # The stalest quarter stays in the draw, or a long campaign would go round in a fixed order.
    resting = [id for id in reversed(recent.used) if id in ids][: len(ids) * 3 // 4]
    picked = table.pick(name, [id for id in ids if id not in resting])
    recent.used = [*(id for id in recent.used if id != picked), picked][-MOST_RECENT:]
    return picked


def pick_spark(
    table: Table,
    name: str,
    among: Mapping[str, S] | Sequence[S],
    *,
    world: World | None = None,
    also: Iterable[str] = (),
) -> S:
    """As `pick_spark_id`, for a caller that need not save which it was."""
    by_id = among if isinstance(among, Mapping) else {str(n): spark for n, spark in enumerate(among)}
    return by_id[pick_spark_id(table, name, by_id, world=world, also=also)]


def spark_options(table: Table, text: str) -> list[Option]:
    """Add these to a question about a spark, and pass its answer to `edited` and `rolled_again`."""
    words = table.field("spark.words", "lines", text[:LONGEST_TEXT])
    group = table.say("spark.group")
    return [table.option("spark.edit", group=group, fields=[words]), table.option("spark.again", group=group)]


def edited(table: Table, answer: Answer, **links: object) -> str:
    """The player's own wording, now in the journal; empty for any other answer. Ask again with it."""
    if answer.option != "edit":
        return ""
    table.log("spark.edited", kind="override", words=answer.text("words"), **links)
    return answer.text("words")


def rolled_again(table: Table, answer: Answer) -> bool:
    """If so, the journal has said so, and the caller queues the step that rolled the spark."""
    if answer.option == "again":
        table.log("spark.struck_out", kind="override")
    return answer.option == "again"


@step("spark.scene")
def spark_scene(
    table: Table, text: str, again: str, then: str = "", args: dict[str, Any] | None = None
) -> None:
    """A scene on a spark that is already in the journal.

    `again` names the step that rolled it. Leave its effects to the step `then`, which is given `args`,
    so that a spark that is rolled again has none.
    """
    options = [table.option("spark.scene.done"), *spark_options(table, text)]
    answer = table.ask("spark.scene", options, scene=True)
    if words := edited(table, answer):
        table.then(spark_scene, text=words, again=again, then=then, args=args)
    elif rolled_again(table, answer):
        table.then_named(again)
    elif then:
        table.then_named(then, **args or {})
