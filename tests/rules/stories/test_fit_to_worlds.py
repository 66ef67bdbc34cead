"""Plots keep off the worlds that they would be untrue of, and still leave every world enough."""

import pytest

from offtime.model.story import Cast, Story
from offtime.rulebook.book import rulebook
from offtime.rulebook.schemas.sparks import read_term
from offtime.rules.stories.conditions import Truths
from tests.playing import Game, traveller

OUTPOST, PRIMITIVE = "E676126-7", "E888765-2"
POOLS = ("patron", "landfall", "power.move", "job.sequel")
EVENTS = {"meet", "persons", "aliens", "mistaken", "message", "news", "information", "trouble", "sequel"}


def fitting(uwp):
    """By occasion, going only by the conditions on this world."""
    book, game = rulebook(), Game(traveller())
    with game.arranging() as table:
        table.world.uwp = uwp
        holds = Truths(table, Story(cast=Cast())).holds
        words = {*book.worlds.words, "tech", "population", "law"}

        def of_the_world(condition):
            terms = map(read_term, condition.split("|"))
            return all(it.word in words or len(it.word) == 2 for it in terms)

        def met(condition):
            return any(map(holds, condition.split("|")))

        return {
            occasion: {
                id
                for id, plot in book.plots.on(occasion).items()
                if all(map(met, filter(of_the_world, plot.needs)))
                and not any(map(met, filter(of_the_world, plot.unless)))
            }
            for occasion in book.story.occasions
            if occasion in POOLS or occasion.partition(".")[0] in EVENTS
        }


@pytest.mark.parametrize("uwp", [OUTPOST, PRIMITIVE])
def test_a_third_of_each_pool_fits(uwp):
    sizes = {it: (len(ids), len(rulebook().plots.on(it))) for it, ids in fitting(uwp).items()}
    assert {it: size for it, size in sizes.items() if 3 * size[0] < size[1]} == {}


def test_machines_and_crowds_keep_to_their_worlds():
    outpost, primitive = fitting(OUTPOST), fitting(PRIMITIVE)
    assert "job_night_watch" in outpost["patron"] - primitive["patron"]
    assert "move_festival" in primitive["power.move"] - outpost["power.move"]
