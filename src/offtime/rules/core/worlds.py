"""What a world's profile means in play."""

from offtime.engine.table import Table
from offtime.model.deck import LIGHT
from offtime.model.world import DIGIT_PLACES, Landfall, World
from offtime.rulebook.prose import capital, fill, name_of
from offtime.sectors.profile import roll_pbg, roll_uwp


def trade_codes(table: Table, world: World) -> list[str]:
    """From the UWP, whatever the file's remarks say. An unknown digit gives no code (ruling A55)."""
    true = table.rules.worlds.words_for(world)
    return [code for code in table.rules.worlds.trade.codes if code.lower() in true]


def conditions(table: Table, world: World) -> set[str]:
    """The words that are true of it, from the rulebook's `worlds/conditions.toml` and its trade codes."""
    return set(table.rules.worlds.words_for(world))


def survey(table: Table, world: World) -> None:
    """Roll the digits that the sector file left unknown, and keep them (ruling A55)."""
    rules = table.rules.worlds
    if not world.surveyed:
        world.uwp = roll_uwp(
            world, rules, lambda name, dice, dms: table.roll(table.name(f"world.label.{name}"), dice, dms)
        )
        table.log("world.surveyed", kind="travel", world=world, uwp=world.uwp)
    world.pbg = roll_pbg(world, rules, lambda name, dice, dms: table.roll(name, dice, dms, secret=True))


def first_sight(table: Table, world: World) -> str:
    """A sentence or two on what a traveller finds on stepping off the ship. On a return, one new one."""
    true, sights = conditions(table, world), table.rules.worlds.sights
    parts: tuple[str, ...] = ("place", "people")
    if returning := table.find(Landfall, world.hex):
        parts = (table.pick("sight", parts),)
    table.add(returning or Landfall(id=world.hex))
    sentences = []
    for part in parts:
        lines = [(it, true.issuperset(sight.when)) for sight in getattr(sights, part) for it in sight.say]
        cards = {str(n): line for n, (line, fits) in enumerate(lines) if fits}
        light = {n for n, line in cards.items() if line.startswith(LIGHT)}
        if cards and (drawn := table.draw(f"sights.{part}", [*cards], light=light, again=not returning)):
            sentences.append(fill(cards[drawn].removeprefix(LIGHT), {"world": world}))
    return " ".join(sentences) or table.say("world.familiar")


def describe(table: Table, world: World) -> dict[str, str]:
    """The UWP in plain words, by label. Trade, bases, system and zone are left out when there are none."""
    rules, unknown = table.rules.worlds, table.say("world.unknown")
    meanings = rules.meanings
    ports = {
        str(port): table.say("world.starport", port=port, meaning=it)
        for port, it in meanings.starport.items()
    }
    lines = {"starport": ports.get(world.starport, unknown)}
    for name in DIGIT_PLACES:
        value = world.digit(name)
        lines[name] = unknown if value is None else _meaning(table, world, name, value)
    bases = [meanings.bases.get(base) or table.say("world.other_base", letter=base) for base in world.bases]
    lines["trade"] = ", ".join(rules.trade.codes[code].name for code in trade_codes(table, world))
    lines["bases"] = name_of(bases)
    lines["system"] = _system(table, world)
    if world.zone:
        lines["zone"] = meanings.zones.get(world.zone) or table.say("world.other_zone", letter=world.zone)
    return {_label(table, name): capital(words) for name, words in lines.items() if words}


def _label(table: Table, name: str) -> str:
    return table.say(f"world.label.{name}")


def _meaning(table: Table, world: World, name: str, value: int) -> str:
    meanings = table.rules.worlds.meanings
    match name:
        case "size":
            return table.say("world.size" if value else "world.belt", km=value * meanings.km_per_size)
        case "hydrographics":
            key = "world.all_water" if value >= 10 else "world.water" if value else "world.no_water"
            return table.say(key, percent=value * 10)
        case "population":
            return table.say(
                "world.people" if value else "world.nobody", number=_in_words(table, world.inhabitants)
            )
    listed: list[str] = getattr(meanings, name)
    meaning = listed[min(value, len(listed) - 1)]
    return table.say("world.level", level=value, meaning=meaning) if name in ("law", "tech") else meaning


def _in_words(table: Table, number: int) -> str:
    words = f"{number:,}"
    for power, word in enumerate(table.rules.text("world.millions"), start=2):
        if number >= 1000**power:
            words = f"{number / 1000**power:,.1f}".removesuffix(".0") + f" {word}"
    return words


def _system(table: Table, world: World) -> str:
    if world.gas_giant is None:
        return ""
    giants = table.say("world.gas_giants" if world.gas_giants else "world.no_gas_giant", n=world.gas_giants)
    return name_of([giants, table.say("world.belts", n=world.belts)] if world.belts else [giants])
