"""Scenes aboard, chance events and the doings of powers make sense to someone who has only the journal."""

import re

import pytest

from offtime.rulebook.book import rulebook

BOOK = rulebook()
OCCASIONS = re.compile(
    r"jump|crew|low_berth|power|meet|persons|aliens|mistaken|message\.|news|information|sequel"
    r"|trouble\.(disorder|planetary)"
)
PLOTS = {id: plot for id, plot in BOOK.stories.by_id.items() if any(map(OCCASIONS.match, plot.on))}
SCENES = {f"{id}.{name}": it for id, plot in PLOTS.items() for name, it in plot.scenes.items()}
WAYS = {f"{id}.{name}": it for id, scene in SCENES.items() for name, it in scene.ways.items()}


def test_every_choice_has_a_question_of_its_own_that_does_not_say_you():
    assert len(SCENES) > 500
    assert [id for id, it in SCENES.items() if it.ways and not it.ask] == []
    assert [ask for it in SCENES.values() for ask in it.ask if re.search(r"\b[Yy]our?\b", ask)] == []


@pytest.mark.parametrize("result", ["won", "lost"])
def test_no_task_ends_without_a_word(result):
    outcomes = {id: way.outcomes[result] for id, way in WAYS.items() if way.by}
    assert [id for id, it in outcomes.items() if not (it.says or it.tell or it.any or it.cases)] == []


def test_a_death_is_never_left_to_the_telling():
    deaths = [
        (id, it) for id, way in WAYS.items() for it in way.outcomes.values() if "dies" in it.fate.values()
    ]
    assert [id for id, it in deaths if not it.says] == []


def test_a_choice_whose_label_is_not_retold_does_not_leave_its_deed_to_the_telling():
    plain = {id: way.won for id, way in WAYS.items() if not (way.by or way.retold)}
    assert [id for id, it in plain.items() if it.tell and not it.says] == []


def test_a_factions_first_line_says_what_it_is_and_who_opposes_it():
    aims = BOOK.plots.on("power")
    assert len(aims) > 30
    for id, plot in aims.items():
        for line in plot.scenes[plot.first].text:
            assert all(it in line for it in ("{faction}", "{sort.a}", "{face}", "{rival}")), id
