"""The factions as the player knows them."""

from typing import NamedTuple

from offtime.campaign.storylines import Pips, tracks_of
from offtime.engine.table import Table
from offtime.model.faction import Faction
from offtime.model.hexes import distance
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rulebook.prose import capital


class Power(NamedTuple):
    faction: Faction
    seat: World
    face: Person | None
    rival: Faction | None
    aim: Thread | None
    """Its latest, which may have ended."""
    clock: Pips | None
    standing: str
    """The party's, in words."""

    @property
    def name(self) -> str:
        return capital(self.faction.name)

    @property
    def facts(self) -> dict[str, str]:
        """In plain words, by heading."""
        aim, face = self.aim, self.face
        ended = f" ({aim.ending or aim.status})" if aim and aim.status != "open" else ""
        dead = ", now dead" if face and not face.alive else ""
        facts = {
            "What": capital(f"{self.faction.about or self.faction.kind}, seated on {self.seat.name}"),
            "Face": f"{face.name}, {face.seen_as or face.role}{dead}" if face else "",
            "Aim": aim.text + ended if aim else "",
            "Clock": f"{self.clock.filled} of {self.clock.size}" if self.clock else "",
            "Rival": capital(self.rival.name) if self.rival else "",
            "Standing": self.standing,
        }
        return {heading: words for heading, words in facts.items() if words}


def power(table: Table, faction: Faction) -> Power:
    aim = table.find(Thread, faction.aim) if faction.aim else None
    tracks = tracks_of(table, aim) if aim and aim.status == "open" else []
    mood = ("hostile", "cold", "none", "warm", "allied")[sum(faction.standing >= it for it in (-2, 0, 1, 3))]
    return Power(
        faction,
        table.get(World, faction.hex),
        table.find(Person, faction.face) if faction.face else None,
        table.find(Faction, faction.rival) if faction.rival else None,
        aim,
        tracks[-1]._replace(name=table.say("outlook.track.power")) if tracks else None,
        table.say(f"outlook.standing.{mood}", standing=faction.standing),
    )


def powers(table: Table, hex: str = "") -> list[Power]:
    """All of them, nearest to the party first; or those that can reach this hex, nearest to it first."""
    reach = table.rules.story.factions.parsecs
    found = table.all(Faction, where=lambda it: not hex or distance(it.hex, hex) <= reach)
    return [power(table, it) for it in sorted(found, key=lambda it: distance(it.hex, hex or table.now.hex))]
