"""Goals, schemes and factions. Their content is tested plot by plot."""

import re

import pytest

from offtime.engine.entities import to_json
from offtime.engine.turn import autoplay
from offtime.model.character import Character
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.place import Place
from offtime.model.story import Cast, Story
from offtime.model.thread import Thread, Trouble
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rulebook.schemas.plots import Outcome, Role, Scene
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.circle import at_large, faces, keep_in_mind
from offtime.rules.core.fates import falls, jailed
from offtime.rules.core.names import roll_ship_name
from offtime.rules.core.party import affairs_of, leave, party
from offtime.rules.core.strangers import known_as, stranger
from offtime.rules.core.threads import open_threads
from offtime.rules.core.travel import ports_of_call
from offtime.rules.stories.casting import FOUND, can_find, cast_roles
from offtime.rules.stories.conditions import Truths
from offtime.rules.stories.family import new_relative
from offtime.rules.stories.goals import goals
from offtime.rules.stories.outcomes import apply
from offtime.rules.stories.schemes import nurse_grudges
from offtime.rules.stories.talents import enlist
from tests.playing import Game, traveller
from tests.rules.stories.jobbing import played_out, playing


def with_own_goal(game=None):
    game = (game or Game()).run("goal.choose", who_id="c1")
    return played_out(game.answer("own", purpose="Find the Halcyon.", shape="other"))


def stories(game, kind):
    return game.table.all(Story, where=lambda it: it.kind == kind and it.listed)


def test_a_goal_in_the_players_words_has_a_foe_a_clock_and_a_first_lead():
    (goal,) = goals(with_own_goal().table)
    assert goal.text == "Find the Halcyon"
    assert goal.cast.id_of("foe", Person)
    assert "clock" in goal.ticks
    assert goal.call.startswith("Seek out ")


@pytest.mark.parametrize(
    ("shape", "role"), [("other", "foe"), ("revenge", "foe"), ("find", "missing"), ("mystery", "foe")]
)
def test_a_goal_in_the_players_words_is_about_the_person_whom_they_name(shape, role):
    game = Game().run("goal.choose", who_id="c1")
    typed = {"name": "Major Teague", "role": "a marine officer", "pronoun": "he"}
    (goal,) = goals(played_out(game.answer("own", purpose="Find Teague", shape=shape, **typed)).table)
    person = game.table.get(Person, goal.cast.id_of(role, Person))
    assert (person.name, person.role, person.pronoun) == ("Major Teague", "marine officer", "he")
    assert (person.at == game.table.now.hex) == (shape == "other")
    assert Truths(game.table, goal).holds("open.revenge") == (shape == "revenge")


def test_a_party_that_declines_a_goal_is_not_asked_again():
    game = Game().run("goal.choose", who_id="c1").answer("none").auto_weeks(12)
    assert not stories(game, "goal")


def test_a_goal_that_is_ignored_is_lost():
    game = with_own_goal(Game(traveller(upp="FFFFFF"), cash=500_000))
    for _ in range(30):
        played_out(game.run("clock.run", days=21))
    assert (stories(game, "goal")[0].status, stories(game, "goal")[0].ending) == ("failed", "lost")


def test_a_muted_goal_stands_still():
    game = with_own_goal()
    game.run("job.settle", thread_id=goals(game.table)[0].id).answer("mute")
    played_out(game.run("clock.run", days=300))
    assert not goals(game.table)[0].counts.get("clock")


@pytest.mark.parametrize(("feeling", "schemes"), [(-1, 0), (-2, 1)])
def test_only_a_serious_grudge_starts_a_scheme_and_it_names_its_cause(feeling, schemes):
    game = Game()
    with game.arranging() as table:
        inspector = stranger(table, "chief inspector")
        appear(table, inspector, "made an arrest")
        remember(table, inspector, feeling, "Judson had made a fool of the force")
        for _ in range(60):
            nurse_grudges(table)
    begun = game.table.all(Story, where=lambda it: it.kind == "scheme")
    assert [it.cast.words["grudge"] for it in begun][:1] == ["Judson had made a fool of the force"] * schemes


def test_factions_are_found_near_the_party_each_with_a_face_a_rival_and_an_aim():
    game = Game()
    for _ in range(4):
        played_out(game.run("story.week"))
    factions = game.table.all(Faction)
    assert 3 <= len(factions) <= 6
    assert all(game.table.get(Person, it.face) and it.rival not in ("", it.id) for it in factions)
    assert any(it.aim for it in factions)


def test_a_world_keeps_its_places_and_has_a_situation():
    game = played_out(Game(uwp="A200855-C").run("story.landfall"))
    places = [it.name for it in game.table.all(Place)]
    assert places
    assert open_threads(game.table, Trouble)
    assert [it.name for it in played_out(game.run("story.landfall")).table.all(Place)] == places


def test_someone_who_is_being_sought_does_not_turn_up_by_chance():
    game = Game().run("goal.choose", who_id="c1")
    (goal,) = goals(played_out(game.answer("own", purpose="Find Ana", shape="find", name="Ana Voss")).table)
    sought = goal.cast.id_of("missing", Person)
    assert sought in faces(game.table)
    assert sought not in at_large(game.table)


def test_every_way_of_meeting_a_scheme_can_buy_it_off_or_leave_it_and_offers_its_own_first():
    for plot in rulebook().plots.on("counter").values():
        assert [*plot.scenes[plot.first].ways][-2:] == ["buy_off", "leave"]


def test_a_story_that_names_no_kind_of_world_goes_where_there_are_towns():
    game = Game()
    with game.arranging() as table:
        *others, kept = ports_of_call(table)
        for world in others:
            table.get(World, world.hex).uwp = "E788155-2"
        story = Story(cast=Cast(keys={"who": game.who.key}))
        cast_roles(table, story, {f"site{n}": Role.model_validate({"is": "near"}) for n in range(5)})
    assert others
    assert {story.cast.keys[f"site{n}"] for n in range(5)} == {kept.key}


def moved(game, **counts):
    """As a rumour or a job would move the goal, while it waits for its lead."""
    with game.arranging() as table:
        (goal,) = goals(table)
        goal.counts.update(counts)
    return game.run("story.tracks", thread_id=goal.id)


def test_each_pip_tells_its_piece_once_whatever_moved_it():
    game = with_own_goal()
    words, lines = goals(game.table)[0].cast.words, len(game.entries)
    moved(game, progress=2)
    assert len(game.entries) == lines + 2
    moved(moved(game, progress=1), progress=2)
    assert len(game.entries) == lines + 2
    assert words["first"] in game.journal
    assert words["second"] not in game.journal


def test_the_foe_is_met_half_way():
    game = played_out(moved(with_own_goal(), progress=3).run("clock.run", days=7))
    assert not moved(game, progress=4).question
    game.run("clock.run", days=7)
    assert game.question.step == "story.choose"
    assert playing(game).occasion == "halfway.undertaking"


def test_a_second_full_clock_is_a_last_stand_and_a_third_loses_the_goal():
    game = played_out(moved(with_own_goal(), clock=4))
    assert any("the goal is at stake" in mark for it in game.entries for mark in it.changes)
    assert not any("clock" in it.text.split() for it in game.entries)
    assert moved(game, clock=4).options[:1] == ["throw"]
    played_out(game.answer("throw", dice=[1, 1, 1, 1]))
    assert stories(game, "goal")[0].status == "open"
    assert stories(played_out(moved(game, clock=4)), "goal")[0].ending == "lost"
    assert "a second order" in game.journal


def test_a_goal_ends_with_what_it_took_and_what_it_cost():
    game = with_own_goal()
    with game.arranging() as table:
        (goal,) = goals(table)
        friend = stranger(table, "pilot", name="Ida Roe", pronoun="she")
        remember(table, friend, 1, "they had shared a watch")
        goal.cast.keys["friend"], goal.opened = friend.key, goal.opened - 140
        table.ledger.credit(game.who, 1000, kind="windfall", memo="")
        apply(table, goal, [Outcome(loss="300", feel={"friend": -2, "foe": -2})], Scene())
        apply(table, goal, [Outcome(loss="200", days="8", toll="{hero.first}’s left ear")], Scene())
        goal.counts.update(blows=1, stood=1)
    played_out(moved(game, clock=4))
    cost = f"Cr500, eight days of delay, the friendship of Ida Roe and {game.who.name.split()[0]}’s left ear."
    assert f"four months, and had cost {cost}" in game.journal
    with game.arranging() as table:
        apply(table, Story(parent=goal.id, listed=False), [Outcome(loss="100")], Scene())
        assert table.get(Story, goal.id).costs["credits"] == 500


def test_a_clock_that_moves_twice_in_a_line_is_shown_once_and_warns_of_the_last_step():
    game = with_own_goal()
    with game.arranging() as table:
        (goal,) = goals(table)
        goal.counts.update(clock=1, blows=1)
        apply(table, goal, [Outcome(says=["So."], count={"clock": 1}), Outcome(count={"clock": 1})], Scene())
        marks = table.records[-1].changes
    assert [it.rpartition(": ")[2] for it in marks] == ["3 of 4", "One more may lose the goal"]


def test_a_faction_that_is_left_behind_keeps_its_aim_off_the_open_threads():
    game = Game()
    for _ in range(4):
        played_out(game.run("story.week"))
    aims = {it.id for it in open_threads(game.table, Story) if it.kind == "power"}
    here = game.table.now.hex
    for hex, still_open in (("0101", set()), (here, aims)):
        with game.arranging() as table:
            for faction in table.all(Faction, where=lambda it: it.aim in aims):
                faction.hex = hex
            for faction in table.all(Faction, where=lambda it: it.aim not in aims):
                faction.hex = "0101"
        played_out(game.run("story.week"))
        assert aims
        assert aims & {it.id for it in open_threads(game.table)} == still_open


def test_a_foe_who_is_named_with_a_rank_goes_by_their_surname():
    game = Game().run("goal.choose", who_id="c1")
    played_out(game.answer("own", purpose="Hunt him", shape="revenge", name="Captain Dorian Vesk"))
    assert re.search(r"(?<!Dorian )Vesk", game.journal)
    assert not re.search("Dorian(?! Vesk)", game.journal)
    assert known_as(game.table, "Dorian") == known_as(game.table, "vesk") is not None


def test_the_role_that_is_typed_for_someone_known_is_theirs():
    game = Game()
    with game.arranging() as table:
        stranger(table, "hunter", name="Kenji Marrow", pronoun="he")
    game.run("goal.choose", who_id="c1")
    game.answer("own", purpose="Find him", shape="find", name="Kenji", role="a surveyor")
    assert known_as(game.table, "Kenji").role == "surveyor"


@pytest.mark.parametrize(("age", "terms"), [(20, 1), (27, 2), (60, 3)])
def test_one_of_the_cast_has_served_no_longer_than_their_age_allows(age, terms):
    with Game().arranging() as table:
        person = stranger(table, "scout")
        person.age = age
        assert [it.terms for it in sheet_of(table, person).careers] == [terms]


def test_days_lost_in_a_scene_let_deadlines_run_but_no_other_story_in():
    game = with_own_goal()
    with game.arranging() as table:
        (goal,) = goals(table)
        day = table.now.day
        goal.ticks["clock"] = day + 2
        table.add(Thread(id="t90", kind="rumour", due=day + 3))
    played_out(game.run("clock.run", days=5, busy=True))
    assert game.table.get(Thread, "t90").reminded == day + 3
    assert not goals(game.table)[0].counts.get("clock")
    played_out(game.run("week.open"))
    assert goals(game.table)[0].counts["clock"] == 1


@pytest.mark.parametrize(
    ("purpose", "shape"),
    [
        ("Hunt down Major Thale", "revenge"),
        ("Find the man who abandoned us", "revenge"),
        ("Find out why the ward died", "mystery"),
        ("Find my brother", "find"),
        ("Open a bar", "other"),
    ],
)
def test_a_goal_takes_its_shape_from_its_words(purpose, shape):
    game = played_out(Game().run("goal.choose", who_id="c1").answer("own", purpose=purpose))
    assert shape in goals(game.table)[0].cues


def test_a_cost_does_not_change_the_sum_that_a_gain_tells_of():
    game = Game(cash=1000)
    with game.arranging() as table:
        apply(
            table, Story(), [Outcome(says=["They paid {sum.cr}."], gain="500"), Outcome(loss="300")], Scene()
        )
        assert table.records[-1].text == "They paid Cr500."


def test_someone_who_leaves_goes_to_the_world_that_was_named():
    with Game().arranging() as table:
        person = stranger(table, "pilot")
        for hex in ("1909", "1911", "2010"):
            story = Story(
                cast=Cast(keys={"person": person.key, "far": f"world:{hex}"}), named=[f"world:{hex}"]
            )
            apply(table, story, [Outcome(fate={"person": "leaves"})], Scene())
            assert person.at == hex


def test_a_finale_names_its_goal():
    game = with_own_goal()
    with game.arranging() as table:
        goals(table)[0].counts["progress told"] = 8
        goals(table)[0].opened -= 140
    goal = goals(played_out(moved(game, progress=8)).table)[0]
    with game.arranging() as table:
        table.now.hex = goal.hex
    game.run("story.take_up", thread_id=goal.id)
    assert "Concerns: Find the Halcyon" in game.entries[-1].changes


def test_a_relative_is_the_leads_own():
    with Game(traveller(), traveller("c2", "Hana Delacroix")).arranging() as table:
        first, second = party(table)
        brother = new_relative(table, second)
        for who, expected in ((first, False), (second, True)):
            story = Story(cast=Cast(keys={"who": who.key}))
            assert can_find(table, story, {"kinsman": Role.model_validate({"is": "relative"})}) == expected
        story.cast.keys["patron"] = brother.key
        assert Truths(table, story).holds("kin.patron")
        assert not Truths(table, story).holds("ruined.patron")
        falls(table, brother)
        assert Truths(table, story).holds("ruined.patron")


def test_a_goals_ship_is_never_met_as_another():
    with Game().arranging() as table:
        story = Story(cast=Cast(keys={"hero": "character:c1"}))
        cast_roles(table, story, {"vessel": Role.model_validate({"is": "ship_name"})})
        names = table.rules.names
        draws = 4 * len(names.ship_first) * len(names.ship_second)
        assert story.cast.words["vessel"] not in {roll_ship_name(table) for _ in range(draws)}


def test_marks_with_no_words_go_with_the_line_before():
    story = to_json(Story(plot="trouble_disorder_bread", occasion="event"))
    (line,) = Game().run("story.begin", story=story, policy=autoplay).entries
    assert line.changes


def test_a_lead_on_this_world_is_ready_within_a_week():
    for seed in range(6):
        game = with_own_goal(Game(seed=seed))
        assert goals(game.table)[0].wakes - game.table.now.day < 7


def test_what_a_goal_goes_back_to_is_named_in_the_players_words():
    game = Game().run("goal.choose", who_id="c1")
    (goal,) = goals(
        played_out(game.answer("own", purpose="Find Renn", shape="revenge", affair="Harrow Gap")).table
    )
    assert goal.cast.words["affair"] == "Harrow Gap"


def test_someone_in_prison_turns_up_nowhere_and_a_faction_finds_another_face():
    game = Game()
    played_out(game.run("story.week"))
    with game.arranging() as table:
        faction = table.all(Faction)[0]
        face = table.get(Person, faction.face)
        jailed(table, face)
    assert face.id not in faces(game.table)
    assert played_out(game.run("story.week")).table.get(Faction, faction.id).face != face.id


def test_a_traveller_who_leaves_takes_their_unmet_family_along():
    game = Game(traveller(), traveller("c2", "Mara Voss"))
    with game.arranging() as table:
        sister = stranger(table, "clerk")
        sister.tie, sister.tied_to, sister.relative = "sister", "c2", True
        keep_in_mind(table, sister)
        assert FOUND["relative"](table, Story(cast=Cast(keys={"who": "character:c1"}))) == []
        assert FOUND["relative"](table, Story(cast=Cast(keys={"who": "character:c2"}))) == [sister]
        leave(table, table.get(Character, "c2"))
    assert sister.id not in faces(game.table)


def test_a_recruit_brings_little_money_and_no_made_up_past():
    game = Game()
    with game.arranging() as table:
        person = stranger(table, "merchant")
        sheet_of(table, person).cash = 120_000
        who = enlist(table, person)
    game.run("crew.get_acquainted")
    assert game.table.ledger.balance(who.id) == 2000
    assert "together on" in affairs_of(game.table, who).tie


def test_the_edge_and_the_days_of_one_outcome_are_marked_as_totals():
    game = with_own_goal()
    with game.arranging() as table:
        parts = [Outcome(says=["So."], edge=2, days="1"), Outcome(edge=-1, days="2")]
        apply(table, goals(table)[0], parts, Scene())
        assert table.records[-1].changes == ("Edge +1", "3 days lost")


def test_a_loss_that_no_one_purse_holds_is_shared():
    game = Game(traveller(), traveller(id="c2", name="Ida Roe"))
    with game.arranging() as table:
        table.now.balances.update(c1=600, c2=500)
        apply(table, Story(listed=False), [Outcome(loss="1000")], Scene())
        assert sum(table.now.balances.values()) == 100


def test_a_lead_that_is_reached_in_time_cannot_go_cold_while_it_is_played():
    game = with_own_goal()
    (goal,) = goals(game.table)
    with game.arranging() as table:
        table.now.day = goal.due - 1
    game.run("story.take_up", thread_id=goal.id)
    assert (goal.due is not None, goals(game.table)[0].due) == (True, None)
