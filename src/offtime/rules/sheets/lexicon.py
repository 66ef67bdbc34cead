"""Every name that a sheet may use, gathered from the rulebook and looked up however it is written."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from offtime.rulebook.book import Rulebook
from offtime.rulebook.prose import plural

OTHER = "other"
COLUMNS = ("amount", "detail")
"""Headings that mean something only in a table."""
NEAR = 0.8
SHORTEST_GUESS = 5
MOST_SLIPS = 2


class Lexicon:
    """An alias for something that a house rule has removed is left out."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules, self.titles = rules, rules.sheets.titles
        spellings, layout, kit = rules.sheets.spellings, rules.sheets.layout, rules.sheets.kit
        self.key, index, keys = lru_cache(4096)(spellings.key), spellings.index, spellings.key_set
        self.columns = index(layout.headings)
        self.headings = {key: heading for key, heading in self.columns.items() if heading not in COLUMNS}
        self.bare_headings = keys(layout.bare_headings)
        self.stats = index({stat: [stat, *names] for stat, names in layout.characteristics.items()})
        self.pronouns = index({word: [word, *names] for word, names in layout.pronouns.items()})
        self.fillers, self.nothing = keys(layout.fillers), keys(layout.nothing)
        self.not_names = keys(layout.not_names)
        self.rounds, self.loads = keys(kit.rounds), keys(kit.loads)
        self.tas, self.noted = keys(kit.tas), keys(kit.noted)
        self.members = keys(layout.members)
        services, designs = rules.careers.services, rules.ship.designs
        self.forces = index({force: [force] for it in services.values() for force in it.forces})
        self.careers = {
            **{self.key(name): name.lower() for name in layout.careers.get(OTHER, [])},
            **index(
                {id: [id, it.title, *it.forces, *layout.careers.get(id, [])] for id, it in services.items()}
            ),
        }
        self.ships = index({id: [id, it.type, *kit.ships.get(id, [])] for id, it in designs.items()})
        self.skills = self._skills()
        self.wares = self._wares()
        self.stand_ins = index({id: names for id, names in kit.stand_ins.items() if id in rules.gear.wares})

    def is_thing(self, name: str) -> bool:
        """Whether it is a possession or a benefit."""
        key = self.key(name)
        return any(key in known for known in (self.wares, self.stand_ins, self.ships, self.tas, self.noted))

    def nearest(self, name: str, among: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
        """What a slip of the pen may have meant."""
        key = self.key(name)
        alike = [it for it in among if it[:1] == key[:1] and abs(len(it) - len(key)) <= MOST_SLIPS]
        near = get_close_matches(key, alike, 1, NEAR) if len(key) >= SHORTEST_GUESS else []
        return among[near[0]] if near else ()

    def _skills(self) -> dict[str, tuple[str, ...]]:
        """By any name, the T4 skills that it may be. A T4 skill's own name is always itself."""
        t4, names = self.rules.careers.skills, self.rules.sheets.skills
        aliases = {name: [skill] for skill, its in names.aliases.items() for name in its}
        itself = {skill: [skill] for skill in t4.stats}
        return self._choices([t4.choices, names.cascades, aliases, itself], t4.stats)

    def _wares(self) -> dict[str, tuple[str, ...]]:
        wares, names = self.rules.gear.wares, self.rules.sheets.kit
        aliases = {name: [id] for id, its in names.aliases.items() for name in its}
        short = {it.name.partition(" of ")[2]: [id] for id, it in wares.items() if " of " in it.name}
        own = {name: [id] for id, it in wares.items() for name in (id, it.name, plural(it.name))}
        return self._choices([short, names.cascades, aliases, own], wares)

    def _choices(
        self, layers: list[Mapping[str, Iterable[str]]], known: Mapping[str, object]
    ) -> dict[str, tuple[str, ...]]:
        return {
            self.key(name): among
            for layer in layers
            for name, members in layer.items()
            if (among := tuple(it for it in members if it in known))
        }


@lru_cache(maxsize=8)
def lexicon(rules: Rulebook) -> Lexicon:
    return Lexicon(rules)
