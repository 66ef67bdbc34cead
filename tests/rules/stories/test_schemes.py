"""Schemes, what they can take, and who is the subject of a scene."""

import pytest

from offtime.engine.entities import to_json
from offtime.model.character import Character
from offtime.model.ship import Lot, Ship
from offtime.model.story import Cast, Story
from offtime.rulebook.book import rulebook
from offtime.rules.core import kit
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.strangers import stranger
from offtime.rules.stories.conditions import Truths
from offtime.rules.stories.subjects import about_open_business
from tests.playing import Game
from tests.rules.stories.jobbing import after, begun, playing

PACK = """
story.pace.open_business_percent = 100

[stories.test_seizure]
on = "landfall"
quiet = true
text = "The bailiffs came."
does = { lose = "kit", next = "hold" }
scenes.hold.does.lose = "cargo"
"""


@pytest.mark.parametrize("role", ["pedlar", "guide", "hunter", "game warden", "tourist"])
def test_an_enemy_of_any_power_has_five_schemes_to_draw_on(role):
    with Game().arranging() as table:
        holds = Truths(table, Story(cast=Cast(keys={"foe": stranger(table, role).key}))).holds
        assert sum(it.fits(holds) for it in rulebook().plots.on("scheme").values()) >= 5


@pytest.mark.parametrize("uwp", ["X000000-0", "E676126-7"])
def test_a_scheme_waits_while_nobody_could_reach_the_party(uwp):
    game = Game(uwp=uwp)
    with game.arranging() as table:
        cast = Cast(keys={"foe": stranger(table, "clerk").key}, words={"grudge": "there had been words"})
    game.run("story.begin", story=to_json(Story(plot="scheme_planted", occasion="scheme", cast=cast)))
    (scheme,) = after(game.answer("done"), 140).table.all(Story)
    assert (scheme.scene, scheme.counts["clock"]) == ("out_of_reach", 1)


def test_the_dearest_carried_thing_and_the_dearest_own_cargo_are_lost():
    lots = [("mail", "freight", 9000), ("tin", "goods", 500), ("spices", "goods", 800)]
    cargo = [Lot(id=name, name=name, tons=1, kind=kind, value=value) for name, kind, value in lots]
    ship = Ship(name="Long Odds", tons=200, jump=1, fuel_tons=30, hold_tons=80, staterooms=4, cargo=cargo)
    game = Game(packs={"own": PACK}, entities=[ship])
    with game.arranging() as table:
        table.get(Character, "c1").kit = [
            kit.from_price_list(table, it) for it in ("rope", "air_raft", "rifle")
        ]
    begun("test_seizure", game)
    assert [it.what for it in game.who.kit] == ["rope", "air_raft"]
    assert [it.name for it in game.table.get(Ship).cargo] == ["mail", "tin"]


@pytest.mark.parametrize("relative", [True, False])
def test_only_a_relative_is_family(relative):
    with Game(packs={"own": PACK}).arranging() as table:
        person = stranger(table, "clerk")
        person.relative, person.tie, person.tied_to = relative, "cousin" if relative else "comrade", "c1"
        appear(table, person, "was met")
        remember(table, person, 2, "they were close")
        person.at = "1909"
        table.now.day += 30
        assert about_open_business(table, "message")
        (story,) = table.all(Story)
        assert ("family" in story.cues) == relative


def test_a_job_that_cannot_wait_allows_only_its_own_days():
    game = begun("enemy_job_child", patron="person:p1")
    assert playing(game).cast.sums["days"] == 1
