"""Every template of the jobs and rumours, rendered, and every name in them that a rule must know."""

import re
from types import SimpleNamespace as Named

import pytest

from offtime.model.character import STATS
from offtime.model.deck import LIGHT
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import SLOT, fill, with_article

BOOK = rulebook()
JOBS, FRAMES = BOOK.jobs, BOOK.rumours.stock.frames
BROKEN = re.compile(
    r"[{}]|  | [,.]|\b[Aa] [aeioé]|\b[Aa]n [bcdfgjklmnpqrstvwy]|\b(a|the) (a|an|the)\b|\b[Tt]hey was\b"
)
OFFERED_BY = {*JOBS.patrons.circles}


def mission_texts(mission):
    yield from filter(None, (mission.pitch, mission.arrival, mission.failure))
    for scene in mission.scenes:
        yield scene.text
        yield from (text for way in scene.ways for text in (way.won, way.lost))
    for twist in mission.twists:
        yield from (twist.truth, *twist.lines.values())
        kind = JOBS.twists.kinds[twist.kind]
        ends = [end for it in kind.choices.values() for end in (it.won, it.lost)]
        yield from (text for end in ends for text in (*end.tell, *end.says))


def labels(mission):
    yield from (way.label for scene in mission.scenes for way in scene.ways)
    for twist in mission.twists:
        choices = JOBS.twists.kinds[twist.kind].choices
        yield from (twist.labels.get(id, it.label) for id, it in choices.items() if len(choices) > 1)


def people(pronoun, *names):
    return {name: Named(name="Ilse Orr", pronoun=pronoun) for name in names}


def assert_sentences(text):
    assert not BROKEN.search(text), text
    assert re.fullmatch(r"[A-Z“].*[.?”]", text), text


def test_there_is_enough_of_everything():
    missions = [it for it in JOBS.by_id.values() if it.scenes]
    assert len(missions) >= 36
    assert min(len(it.twists) for it in missions) >= 3
    assert len(FRAMES) >= 80
    assert len(JOBS.by_id) == sum(len(folio.missions) for folio in JOBS.missions.values())


@pytest.mark.parametrize("pronoun", ["she", "he", "they"])
def test_every_mission_renders(pronoun):
    for mission in JOBS.by_id.values():
        for thing in mission.things:
            slots = {**people(pronoun, "patron", "mark", "who"), "thing": thing, "world": "Cinder"}
            for template in mission_texts(mission):
                assert_sentences(fill(template, slots))
            for label in (mission.errand, *labels(mission)):
                # A label is also retold in the journal, after "decided to".
                assert not re.search(r"\byou", label), label
                assert_sentences(fill(label, slots) + ".")


@pytest.mark.parametrize("pronoun", ["she", "he", "they"])
def test_every_rumour_and_week_of_work_renders_with_only_the_slots_that_it_will_have(pronoun):
    for frame in FRAMES.values():
        slots = {**people(pronoun, "who"), "world": "Cinder", "goods": "tin", "ship": "Otter"}
        slots |= people(pronoun, "person") if "person" in frame.needs else {}
        slots |= {**people(pronoun, "patron", "mark"), "thing": "urn"} if "job" in frame.needs else {}
        slots |= {"near": "Harrow"} if "neighbour" in frame.needs else {}
        for template in (f"It was said that {frame.text}.", frame.true, frame.false):
            assert_sentences(fill(template, slots))
    for teller in BOOK.rumours.tellers.say:
        assert_sentences(
            fill(teller.text, {**people(pronoun, "who"), "rumour": "it was so", "liner": "Otter"})
        )
    for post in JOBS.work.posts.values():
        for week in post.weeks:
            assert_sentences(fill(week.removeprefix(LIGHT), people(pronoun, "who")))


def test_the_variants_of_a_line_use_known_forms_only():
    people_slots = ("who", "patron", "mark", "person", "friend")
    for file in ("options", "patron", "job", "rumour", "prep"):
        for template in re.findall(r"'([^']*)'", repr(BOOK.data(f"text.{file}"))):
            slots = {
                name: 2 if unit or form in ("cr", "signed") else "urn"
                for name, form, unit in SLOT.findall(template)
            }
            text = fill(template, slots | people("they", *people_slots))
            assert not BROKEN.search(text), text


def test_every_skill_ware_and_condition_exists():
    tasks = [way for it in JOBS.by_id.values() for scene in it.scenes for way in scene.ways]
    tasks += [it for kind in JOBS.twists.kinds.values() for it in kind.choices.values()]
    named = {
        name for it in (*tasks, *FRAMES.values(), JOBS.terms.haggle, JOBS.terms.size_up) for name in it.by
    }
    named |= {*JOBS.training.skills, *(skill for post in JOBS.work.posts.values() for skill in post.skills)}
    assert named - {*BOOK.careers.skill_stats, *STATS} == set()
    assert {it.ware for it in FRAMES.values() if it.payoff == "bargain"} <= set(BOOK.gear.wares)
    sparks = (*JOBS.by_id.values(), *FRAMES.values(), *JOBS.work.posts.values(), *BOOK.rumours.tellers.say)
    words = {word for it in sparks for need in (*it.needs, *it.unless) for word in need.split("|")}
    assert words - set(BOOK.worlds.words) == {"person", "job", "neighbour", "tone.light"}


def test_every_patron_has_missions_and_every_scene_a_way_that_needs_no_skill():
    roles = {role for chart in JOBS.patrons.lists.values() for row in chart.rows for role in row}
    assert not [role for role in roles if BROKEN.search(with_article(role))]
    assert roles - {role for circle in JOBS.patrons.circles.values() for role in circle} == {"rumour"}
    assert {circle for it in JOBS.by_id.values() if it.scenes for circle in it.patrons} == OFFERED_BY
    for mission in JOBS.by_id.values():
        for scene in mission.scenes:
            assert any(way.by[0] in STATS for way in scene.ways), scene.text
