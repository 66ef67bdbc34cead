"""The campaign as linked notes: one for each week, person, world, faction, thread and storyline."""

from collections import defaultdict
from collections.abc import Iterable

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.file_names import Stems, safe_words
from offtime.campaign.export.markdown_note import note_in_markdown
from offtime.campaign.export.markdown_text import document, escaped, listed, paragraphs, summary
from offtime.campaign.export.sheet import (
    character_sheet,
    person_line,
    ship_sheet,
    span,
    thread_line,
    where_things_stand,
    world_sheet,
)
from offtime.campaign.export.story import Chapter, Story, Tale, read_story
from offtime.model.calendar import date
from offtime.model.entity import Entity
from offtime.model.world import World


def as_notes(campaign: Campaign, *, dice: bool = False) -> dict[str, str]:
    """Each note's Markdown, by its path inside the vault."""
    return {
        f"{path}.md": document(blocks) for path, blocks in _Vault(read_story(campaign), dice).notes.items()
    }


class _Vault:
    def __init__(self, story: Story, dice: bool) -> None:
        self.notes: dict[str, list[str]] = {}
        self._story = story
        self._stems = Stems()
        self._paths: dict[str, str] = {}
        self._titles: dict[str, str] = {}
        """By path, in full. A file's name is cut short."""
        self._home = self._stems.new(story.name)
        self._weeks = [f"Journal/{self._stems.new(_week_name(chapter))}" for chapter in story.chapters]
        self._add_entities()
        self._tales = [self._add_tale(it, dice) for it in story.tales]
        named_in: dict[str, list[str]] = defaultdict(list)
        for index, chapter in enumerate(story.chapters):
            self._add_week(index, chapter, dice)
            keys = [mention.key for entry in chapter.entries for mention in entry.mentions]
            for key in dict.fromkeys([f"{World.KIND}:{chapter.hex}", *keys]):
                named_in[key].append(self._weeks[index])
        for key, path in self._paths.items():
            self.notes[path] += self._section("In the journal", named_in[key])
        self._add_home()

    def _add_entities(self) -> None:
        story = self._story
        for who in story.travellers:
            self._add("Travellers", who, who.name, listed(character_sheet(who, story.now.balances[who.id])))
        if story.ship:
            self._add(
                "Travellers", story.ship, story.ship.name, listed(ship_sheet(story.ship, story.now.balances))
            )
        for world in story.named_worlds:
            self._add("Worlds", world, world.name, listed(world_sheet(story, world)))
        for person in story.cast:
            seen = (
                f"- {date(it.day)}, {self._world(it.hex)}: {escaped(it.what)}"
                for it in story.appearances[person.id]
            )
            self._add(
                "Cast",
                person,
                person.name,
                escaped(person_line(story, person)),
                note_in_markdown(person.notes),
                "\n".join(seen),
            )
        summaries = {it.goal.id: summary(it) for it in story.goals}
        for thread in story.threads:
            keys = [*(it.key for it in story.people_in([thread])), f"world:{thread.hex}"]
            about = [escaped(thread_line(thread)), *summaries.get(thread.id, [])[1:]]
            self._add("Threads", thread, thread.text, *about, self._links(keys))
        for power in story.powers:
            links = self._links([f"person:{power.faction.face}", f"world:{power.faction.hex}"])
            self._add("Factions", power.faction, power.name, listed(power.facts), links)

    def _links(self, keys: Iterable[str]) -> str:
        return " · ".join(self._link(self._paths[key]) for key in keys if key in self._paths)

    def _add_tale(self, tale: Tale, dice: bool) -> str:
        """Each of its threads links back to it."""
        path = f"Storylines/{self._stems.new(f'Storyline - {tale.root.text}')}"
        self._titles[path] = tale.root.text
        chain = (
            f"{'  ' * depth}- {self._link(self._paths[it.key])} · {escaped(thread_line(it))}"
            for it, depth in tale.storyline.branches
        )
        self.notes[path] = [
            f"# {escaped(tale.root.text)}",
            escaped(" · ".join(map(str, tale.tracks))),
            "\n".join(chain),
            *self._section("People", (self._paths[it.key] for it in tale.people if it.key in self._paths)),
            "## As it happened",
            *paragraphs(tale.as_a_chapter, self._linked, dice=dice),
        ]
        for thread in tale.storyline.threads:
            self.notes[self._paths[thread.key]] += self._section("Storyline", [path])
        return path

    def _add(self, folder: str, entity: Entity, name: str, *blocks: str) -> None:
        path = self._paths[entity.key] = f"{folder}/{self._stems.new(name)}"
        self._titles[path] = name
        self.notes[path] = [f"# {escaped(name)}", *blocks]

    def _add_week(self, index: int, chapter: Chapter, dice: bool) -> None:
        threads = dict.fromkeys(
            self._paths[key]
            for entry in chapter.entries
            for key, name in entry.mentions
            if not name and key in self._paths
        )
        around = [*self._weeks[max(0, index - 1) : index], self._home, *self._weeks[index + 1 : index + 2]]
        self.notes[self._weeks[index]] = [
            f"# {escaped(chapter.title)}",
            f"{date(chapter.day)} · {self._world(chapter.hex)}",
            *paragraphs(chapter, self._linked, dice=dice, labels=True),
            *self._section("Threads", threads),
            " · ".join(map(self._link, around)),
        ]

    def _add_home(self) -> None:
        story = self._story
        blocks = [f"# {escaped(story.name)}", escaped(span(story))]
        blocks += self._section("Travellers", self._inside("Travellers"))
        blocks += ["## Goals"] * bool(story.goals)
        for gist in story.goals:
            blocks += [f"### {self._link(self._paths[gist.goal.key])}", *summary(gist)]
        blocks += self._section("Storylines", self._tales) + self._section(
            "Factions", self._inside("Factions")
        )
        blocks += self._section(
            "Open threads", [self._paths[it.key] for it in story.threads if it.status == "open"]
        )
        blocks += ["## The journey", " → ".join(map(self._world, story.journey))]
        blocks += self._section("Journal", self._weeks) + self._section("Cast", self._inside("Cast"))
        self.notes[self._home] = [*blocks, "## Where things stand", *map(escaped, where_things_stand(story))]

    def _inside(self, folder: str) -> list[str]:
        return [path for path in self._paths.values() if path.startswith(f"{folder}/")]

    def _world(self, hex: str) -> str:
        return self._linked(self._story.place(hex), f"{World.KIND}:{hex}")

    def _linked(self, text: str, key: str) -> str:
        return self._link(self._paths[key], text) if key in self._paths else escaped(text)

    def _link(self, path: str, words: str = "") -> str:
        # Nothing can be escaped inside a link, so its words are made as safe as its path.
        return f"[[{path}|{safe_words(words or self._titles.get(path, '')) or path.rpartition('/')[2]}]]"

    def _section(self, heading: str, paths: Iterable[str]) -> list[str]:
        links = " · ".join(map(self._link, paths))
        return [f"## {heading}", links] if links else []


def _week_name(chapter: Chapter) -> str:
    return f"Week {chapter.number}" if chapter.number else chapter.title
