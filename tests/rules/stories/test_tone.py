"""A serious campaign tells no jokes, and does not run out of things to say."""

import re

import pytest

from offtime.engine.entities import to_json
from offtime.engine.turn import autoplay
from offtime.model.calendar import YEAR
from offtime.model.character import Character
from offtime.model.deck import LIGHT
from offtime.model.person import Person
from offtime.model.records import Entry
from offtime.model.story import Story
from offtime.rulebook.book import SECTIONS, rulebook
from offtime.rulebook.files import published
from offtime.rulebook.packs import leaves
from offtime.rulebook.prose import SLOT
from offtime.rulebook.schemas.rumours import PAYOFFS
from offtime.rules.core.fates import live_on
from offtime.rules.core.worlds import first_sight
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.family import new_relative
from offtime.rules.stories.goals import goals, kinds_of_goal
from offtime.rules.stories.rumours import _frame_for
from tests.playing import Game

BOOK = rulebook()
OPEN_ENDED = ("meet", "persons", "aliens", "mistaken", "message", "news", "information", "trouble", "sequel")


def inside(data, path=""):
    yield path, data
    if isinstance(data, dict | list):
        for key, it in data.items() if isinstance(data, dict) else enumerate(data):
            yield from inside(it, f"{path}.{key}")


def is_light(it):
    return it.startswith(LIGHT) if isinstance(it, str) else isinstance(it, dict) and it.get("tone") == "light"


DATA = {part: published(part) for part in (*SECTIONS, "text")}


def jokes():
    """The runs of words that are found in comic entries and nowhere else."""

    def runs(data):
        texts = (it.removeprefix(LIGHT) for _, it in leaves(data) if isinstance(it, str))
        return [run for it in texts for run in SLOT.sub("\n", it).split("\n") if len(run) > 30]

    comic = runs([it for _, it in inside(DATA) if is_light(it)])
    others = runs(DATA)
    for run in comic:
        if run in others:
            others.remove(run)
    plain = "\n".join(others)
    return {run for run in comic if run not in plain}


@pytest.mark.parametrize(("tone", "comic"), [("serious", False), ("light", True)])
def test_only_a_campaign_that_allows_jokes_tells_them(tone, comic):
    game = Game(tone=tone, cash=50_000)
    game.auto_weeks(30)
    journal = "\n".join(it.text for it in game.records if isinstance(it, Entry))
    told = [it for it in jokes() if it in journal]
    assert bool(told) == comic, told
    assert LIGHT.strip() not in journal


def comic_scenes(tone, more=""):
    """Of the first 40, on an occasion that has 60 comic stories and 60 serious ones."""
    pack = "".join(
        f'stories.{it}_{n} = {{ on = "turn", tone = "{it}", quiet = true, text = "It was {it}." }}\n'
        for it in ("light", "serious")
        for n in range(60)
    )
    game = Game(tone=tone, packs={"turns": pack + more})
    for _ in range(40):
        game.run("story.begin", story=to_json(Story(occasion="turn")))
    assert len(game.entries) == 40
    return game.journal.count("light")


def test_the_tone_sets_the_share_of_comic_scenes():
    assert comic_scenes("serious") == 0
    assert 5 < comic_scenes("mixed") <= 10
    assert 10 < comic_scenes("light", "story.pace.comic_weight = 1") < 28 <= comic_scenes("light")


def test_every_list_has_something_in_earnest():
    lists = {path: it for path, it in inside(DATA) if isinstance(it, list) and it}
    # The sights that fit a world make one deck between them.
    assert [path for path, it in lists.items() if all(map(is_light, it)) and ".sights." not in path] == []
    assert [
        path for path, it in inside(DATA) if isinstance(it, str) and is_light(it) and not path[-1].isdigit()
    ] == []


@pytest.mark.parametrize("uwp", ["X000000-0", "E200100-5", "B9A6779-C", "A788855-C"])
def test_any_world_has_a_serious_sight(uwp):
    table = Game(uwp=uwp, tone="serious").table
    sights = {
        it for part in ("place", "people") for sight in getattr(BOOK.worlds.sights, part) for it in sight.say
    }
    told = first_sight(table, table.world)
    assert len([it for it in sights if it in told]) == 2


def test_every_open_ended_event_has_serious_stories_and_one_for_any_world():
    occasions = [it for it in DATA["story"]["occasions"] if "." in it and it.startswith(OPEN_ENDED)]
    assert len(occasions) > 30
    for occasion in occasions:
        serious = [it for it in BOOK.plots.on(occasion).values() if it.tone == "serious"]
        assert len(serious) >= 6, occasion
        assert any(not it.terms for it in serious), occasion


@pytest.mark.parametrize("occasion", ["patron", "escort", "message"])
def test_there_is_serious_work(occasion):
    assert len([it for it in BOOK.plots.on(occasion).values() if it.tone == "serious"]) >= 4


def test_every_payoff_has_serious_rumours():
    serious = [it.payoff for it in BOOK.rumours.stock.frames.values() if it.tone == "serious"]
    assert len(serious) >= 150
    assert min(map(serious.count, PAYOFFS)) >= 6


def test_a_stock_joke_is_told_once():
    with Game(tone="light").arranging() as table:
        told = [table.one_of("work", ["plain", "[light] joke"]) for _ in range(8)]
    assert told.count("joke") == 1


@pytest.mark.parametrize(
    ("occasion", "id"), [("goal", "revenge_wrecker"), ("blow", "blow_shot"), ("lead", "lead_wake")]
)
@pytest.mark.parametrize("tone", ["light", "mixed", "serious"])
def test_a_light_campaign_is_spared_the_grimmest(tone, occasion, id):
    drawn = draw_plot(Game(tone=tone).table, Story(occasion=occasion), among=[id])
    assert drawn == ("" if tone == "light" else id)


def test_a_light_campaign_can_still_ask_for_any_kind_of_goal():
    for kind in kinds_of_goal(Game().table):
        game = Game(tone="light").run("goal.first", kind=kind)
        (goal,) = goals(game.table)
        assert f"goal.{kind.replace('-', '_')}" in BOOK.plots[goal.plot].on


@pytest.mark.parametrize(("tone", "deaths"), [("light", 0), ("mixed", 1)])
def test_a_light_campaign_has_word_from_the_family_in_place_of_a_death(tone, deaths):
    game = Game(tone=tone).run("lives.begin", character="c1").run("event.roll", dice=[3, 2], policy=autoplay)
    assert len(game.table.all(Person, "dead")) == deaths
    assert ("Word from the family" in game.journal, "A death in the" in game.journal) == (not deaths, deaths)
    assert any(it.relative and it.meetings for it in game.table.all(Person))


@pytest.mark.parametrize(("tone", "lives"), [("light", True), ("mixed", False)])
def test_the_years_take_no_relative_from_a_light_campaign(tone, lives):
    with Game(tone=tone).arranging() as table:
        relative = new_relative(table, table.get(Character, "c1"))
        for _ in range(80):
            table.now.day += YEAR
            live_on(table)
        assert relative.alive == lives


def test_a_rumour_that_tells_of_a_persons_death_is_marked_as_grim():
    death = re.compile(
        r"\b(had died in|a death|the dead|its dead out|dead men|casualty|survivor|inquest|graves)\b"
    )
    frames = BOOK.rumours.stock.frames
    grim = {id: it for id, it in frames.items() if it.tone != "light" and death.search(it.text + it.true)}
    assert len(grim) >= 10
    assert [id for id, it in grim.items() if "tone.light" not in it.unless] == []


@pytest.mark.parametrize(("tone", "grim"), [("light", set()), ("serious", {False, True})])
def test_a_light_campaign_hears_no_grim_rumour_of_this_world_or_the_next(tone, grim):
    frames, kind = BOOK.rumours.stock.frames, next(iter(BOOK.rumours.worth.kinds.values()))
    with Game(tone=tone).arranging() as table:
        heard = [frames[_frame_for(table, kind, table.world, ["person", "job"])] for _ in frames]
    assert {it.far for it in heard if "tone.light" in it.unless} == grim


def test_only_a_light_campaign_has_comedy_in_a_goal_or_a_scheme():
    def is_of_one(plot):
        kinds = {it.kind for on in plot.on if (it := BOOK.story.occasion(on))}
        return kinds & {"goal", "scheme"} or {"about.goal", "about.scheme"} & {*plot.terms}

    plots = BOOK.stories.by_id
    comic = {id: it for id, it in plots.items() if it.tone == "light" and is_of_one(it)}
    assert "turn_umpire" in comic
    assert [id for id, it in comic.items() if "tone.light" not in it.needs] == []
