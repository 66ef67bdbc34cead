import pytest

from offtime.engine.steps import step
from offtime.model.calendar import YEAR
from offtime.model.career import Service
from offtime.model.errors import Refused
from offtime.model.item import Item
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.rules.core.cast import appear, remember, someone
from offtime.rules.core.reactions import react
from offtime.rules.core.strangers import stranger
from offtime.rules.core.threads import open_thread
from offtime.rules.stories.lives import dues
from tests.playing import FIRST_DAY, Game, traveller


@step("test.minor_charge")
def minor_charge(table):
    react(table, someone(table, "police officer", "heard a minor charge"))


def after(game, days, **script):
    with game.arranging() as table:
        table.now.day += days
    return game.run("thread.come_due").run("lives.go_on", **script)


def test_the_officer_shot_in_the_first_year_comes_back_as_chief_inspector_with_a_long_memory():
    game = Game(traveller(age=18))
    with game.arranging() as table:
        officer = stranger(table, "police officer", pronoun="he")
        appear(table, officer, "stopped a cargo of drugs")
        remember(table, officer, -3, "Judson had shot him in getting away")
    years = 0
    while game.table.get(Person, "p1").role != "chief inspector":
        after(game, YEAR)
        years += 1
        assert years < 12
    offered = game.run("test.minor_charge").question.options[0]
    assert offered.label == f"{officer.name}, chief inspector"
    assert "years ago: stopped a cargo of drugs. Was a police officer then." in offered.hint
    assert offered.hint.endswith("Bears a grudge: Judson had shot him in getting away.")
    promoted, recalled = game.answer("p1", dice=[4, 4]).entries[-2:]
    assert "a chief inspector" in promoted.text
    assert "Judson had shot him in getting away" in recalled.text
    assert (recalled.rolls[0].dms, recalled.rolls[0].total) == ((("Grudge", -3),), 5)


def test_over_the_years_people_rise_move_and_die_but_not_with_business_open():
    game = Game(traveller(birthday=FIRST_DAY + 99 * YEAR))
    with game.arranging() as table:
        for _ in range(20):
            stranger(table, "trader").age = 70
        open_thread(table, Story(kind="job", text="Find the cat", person="p1"))
    for _ in range(15):
        after(game, YEAR)
    patron, *others = game.table.all(Person)
    assert (patron.alive, patron.at, patron.age) == (True, "1910", 85)
    assert any(not it.alive for it in others)
    assert any(it.at != it.home for it in others)
    assert any(it.role == "shipping magnate" for it in others)


def test_a_career_leaves_relatives_comrades_and_a_rival():
    game = Game(traveller(careers=[Service(career="marines", terms=4)])).run("lives.begin", character="c1")
    *relatives, comrade, other_comrade, rival = game.table.all(Person)
    assert 2 <= len(relatives) <= 4
    assert [it.attitudes["c1"] for it in (comrade, other_comrade, rival)] == [2, 2, -2]
    assert rival.role.startswith("marine")
    assert {f"person:{it.id}" for it in game.table.all(Person)} <= {
        it.key for entry in game.entries for it in entry.mentions
    }


def test_a_pension_comes_yearly_and_a_passage_every_two_months():
    game = Game(traveller(tas=True, careers=[Service(career="army", terms=5, pension=4000)])).run(
        "lives.go_on"
    )
    assert [due.day - FIRST_DAY for due in dues(game.table)] == [60, 300, 365]
    assert after(game, 59).who.kit == []
    assert (after(game, 305).cash, game.who.kit[0].what, game.who.kit[0].quantity) == (
        10_000,
        "high_passage",
        6,
    )
    assert after(game, 1).cash == 14_000


def test_ageing_is_thrown_at_34_and_not_at_35():
    game = after(Game(traveller(age=33)), 300, dice=[3, 4, 3, 4, 4, 4])
    assert (game.who.age, game.who.upp) == (34, "677777")
    assert (after(game, YEAR, dice=[1] * 6).who.age, game.who.upp) == (35, "677777")


def test_an_anagathic_cancels_the_ageing_throws_of_its_month():
    dose = Item(id="a", name="dose of anagathic", what="anagathic")
    game = after(Game(traveller(age=33, kit=[dose])), 280).run("healing.take_drug").answer("a")
    assert (after(game, 20, dice=[1] * 6).who.age, game.who.upp) == (34, "777777")


def test_nobody_shares_a_first_name_with_anyone_met_lately():
    with Game().arranging() as table:
        names = [stranger(table, "clerk").name.split()[0] for _ in range(30)]
    assert len(set(names)) == 30


def test_on_arrival_the_journal_says_who_and_what_is_waiting():
    game = Game()
    with game.arranging() as table:
        foe = stranger(table, "clerk", home="1909")
        remember(table, foe, -2, "Judson had lied")
        open_thread(table, Story(kind="job", text="Find the cat", hex="1909", waiting=True, call="Look"))
    assert game.run("lives.on_arrival").entries == []
    game.run("travel.arrive", hex="1909")
    assert "Find the cat" in game.journal
    assert foe.name in game.journal


def test_a_job_lapses_with_a_line_and_a_rumour_without():
    game = Game()
    with game.arranging() as table:
        for kind in ("job", "rumour"):
            open_thread(table, Story(kind=kind, text=f"The {kind}.", due=FIRST_DAY + 7))
    assert len(after(game, 6).table.all(Thread, "open")) == 2
    assert after(game, 1).table.all(Thread, "open") == []
    assert [entry.text.rpartition("“")[2] for entry in game.entries] == ["The job”."]


def test_the_players_own_thread_reminds_them_and_stays_open_until_they_close_it():
    game = Game().run("edit.thread")
    for bad in ({"hex": "0101"}, {"due": "001-1105"}):
        with pytest.raises(Refused):
            game.answer("save", text="Buy {rope}", **bad)
    game.answer("save", text="Buy {rope}", due="009-1105")
    with game.arranging() as table:
        table.now.day += 7
    assert game.run("thread.come_due").question.scene
    game.run("edit.thread", id="t1").answer("done")
    assert game.table.get(Thread, "t1").status == "done"
    assert [entry.kind for entry in game.entries] == ["override", "thread", "override"]
    assert game.journal.count("Buy {rope}") == 3


def test_a_person_can_be_added_changed_wronged_and_killed():
    game = Game().run("edit.person").answer("cancel")
    assert game.table.all(Person) == []
    game.run("edit.person").answer("save", name="Ida Quill", role="judge", tags="stern, ,fair")
    (person,) = game.table.all(Person)
    assert (person.name, person.role, person.tags) == ("Ida Quill", "judge", ["stern", "fair"])
    with pytest.raises(Refused, match="already has someone"):
        game.run("edit.person", id="new").answer("save", name="Ida Quill")
    game.run("edit.person", id=person.id).answer("feeling", change=-2, why="Judson had yawned")
    game.run("edit.person", id=person.id).answer("sheet")
    game.run("edit.person", id=person.id).answer("dies")
    person = game.table.get(Person, person.id)
    assert (person.attitudes, person.alive, len(person.sheet.upp)) == ({"c1": -2}, False, 6)
    assert {entry.kind for entry in game.entries} == {"override"}
