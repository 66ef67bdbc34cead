"""The stock stories leave a player who tells the story nothing to write round."""

import pytest

from offtime.rulebook.book import rulebook

BOOK = rulebook()


def plots_under(prefix):
    occasions = [it for it in BOOK.story.occasions if it.startswith(prefix)]
    return {id: plot for it in occasions for id, plot in BOOK.plots.on(it).items()}


def test_a_scene_about_open_business_that_has_no_choice_has_its_own_question():
    firsts = {id: plot.scenes[plot.first] for id, plot in plots_under("about.").items()}
    assert [id for id, it in firsts.items() if it.text and not (it.ways or it.ask or it.does.ask)] == []


@pytest.mark.parametrize("occasion", ["rumour", "news", "message"])
def test_word_of_a_person_of_the_players_making_holds_wherever_they_are(occasion):
    plots = plots_under(f"about.invented.{occasion}")
    assert plots
    assert [id for id, plot in plots.items() if "present.person" in plot.terms] == []


def test_every_occasion_leaves_a_light_campaign_something_to_draw():
    pools = {it: BOOK.plots.on(it).values() for it in BOOK.story.occasions}
    grim = [it for it, pool in pools.items() if pool and all("tone.light" in plot.unless for plot in pool)]
    # A light goal takes an ordinary lead in place of one whom its affair has touched.
    assert {*grim} <= {"lead.affair"}
