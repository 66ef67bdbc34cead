"""Playing a plot to its end with random answers. `python -m tests.plotting ID...` prints how each read."""

import sys
from random import Random

from offtime.engine.entities import to_json
from offtime.engine.turn import autoplay
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.ship import Hand, Ship
from offtime.model.story import Cast, Story
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.places import add_place
from offtime.rules.core.strangers import stranger
from offtime.rules.core.threads import live_threads
from offtime.rules.stories.casting import can_find
from tests.playing import Game, traveller

MOST_MOVES = 400
OVERRULING = {"edit", "again", "settle", "later", "decline", "die"}


def kind_of(role):
    """What a role of this name is, in the stories that cast it themselves."""
    book = rulebook()
    casts = [it.cast for plot in book.stories.by_id.values() for it in (plot, *plot.scenes.values())]
    kinds = [it.roles[role] for it in book.story.occasions.values() if role in it.roles]
    kinds += [cast[role].kind for cast in casts if role in cast and cast[role].kind]
    usual = {"mark": "person", "fee": "sum", "world": "world", "near": "world", "who": "traveller"}
    return usual.get(role) or max(kinds, key=kinds.count, default="words")


def fill(table, cast, role, kind):
    if kind == "person":
        cast.keys[role] = stranger(table, "").key
    elif kind == "sum":
        cast.sums[role] = 3000
    elif kind == "words":
        cast.words[role] = f"<{role}>"
    elif kind == "place":
        cast.keys[role] = add_place(table).key
    else:
        faction = "faction:fa2" if "rival" in role else "faction:fa1"
        cast.keys[role] = {"traveller": "character:c1", "world": "world:1909", "faction": faction}[kind]


def set_the_stage(table):
    for feeling in (2, 2, -2):
        person = stranger(table, "")
        appear(table, person, "was met")
        remember(table, person, feeling, "there had been a matter between them")
    for n, name in ((1, "the Harrow Line"), (2, "the Cinder Ring")):
        face = stranger(table, "merchant").id
        table.add(Faction(id=f"fa{n}", name=name, kind="line", hex="1909", face=face, rival=f"fa{3 - n}"))
    crew = [Hand(post=post, who=stranger(table, post).id) for post in ("pilot", "engineer", "steward")]
    table.add(Ship(name="Long Odds", tons=200, jump=2, fuel_tons=50, hold_tons=80, staterooms=9, crew=crew))


def play_plot(id, seed=1, **settings):
    """The game, once the story and its episodes have ended. Its own `needs` are not asked for."""
    book, random = rulebook(), Random(seed)
    plot = book.plots[id]
    skills = dict.fromkeys(random.sample(sorted(book.careers.skills.choices), 40), 4)
    game = Game(traveller(upp="999999", skills=skills), cash=50_000, seed=seed, **settings)
    occasion = book.story.occasion(plot.on[0]) if plot.on else None
    story, source = Story(plot=id, occasion=plot.on[0] if plot.on else id), Cast()
    # A plan that simply worked has nothing more to say.
    story.cues += ["costly"] * (story.occasion == "plan")
    with game.arranging() as table:
        set_the_stage(table)
        for role, kind in (occasion.roles if occasion else {}).items():
            fill(table, story.cast, role, kind)
        for name, role in plot.cast.items():
            if role.borrowed:
                fill(table, source, role.borrowed, kind_of(role.borrowed))
            elif not can_find(table, story, {name: role}):
                fill(table, story.cast, name, role.kind)
        kin = {it.keys.get("person") for it in (story.cast, source)}
        for person in table.all(Person, where=lambda it: it.key in kin):
            person.tie, person.tied_to = "cousin", "c1"
        episodes = ("about.", "lead", "halfway", "counter", "job.", "pressure", "blow", "after")
        if story.occasion.startswith(episodes):
            story.parent = table.add(Story(id="t0", text="<the matter>", status="done", cast=source)).id
    game.run("story.begin", story=to_json(story), source=to_json(source))
    for _ in range(MOST_MOVES):
        if not _move(game, id, random):
            return game
    raise AssertionError(f"{id} never ends")


def _move(game, id, random):
    if question := game.question:
        options = [it.id for it in question.options if it.id not in OVERRULING]
        ours = question.step.startswith(("story.", "job."))
        game.answer(random.choice(options) if ours else autoplay(question, None).option)
        return True
    waiting = live_threads(game.table, Story, lambda it: it.plot == id)
    if not waiting or not game.table.now.party:
        return False
    if waiting[0].is_ready(game.table.now.day):
        with game.arranging() as table:
            table.now.hex = table.get(World, waiting[0].hex or table.now.hex).hex
        game.run("story.take_up", thread_id=waiting[0].id)
    else:
        game.run("clock.run", days=14)
    return True


if __name__ == "__main__":
    for n, plot_id in enumerate(sys.argv[1:], 1):
        print(f"\n== {plot_id}")
        for entry in play_plot(plot_id, n).entries:
            print(entry.text, f"  [{' · '.join(entry.changes)}]" * bool(entry.changes))
