from itertools import product

import pytest

from offtime.engine.turn import autoplay
from offtime.model.calendar import YEAR
from offtime.model.fight import Habits
from offtime.model.person import Person
from offtime.model.thread import Papers
from offtime.rules.core.kit import one_off
from offtime.rules.core.party import party
from offtime.rules.core.record import offences
from offtime.rules.core.threads import open_thread
from offtime.rules.law.stops import add_to_record, check
from tests.playing import FIRST_DAY, Game, traveller
from tests.rules.combat.fighting import armed, the_fight

STRICT = "A888887-C"
NEUTRAL, HOSTILE, INTERESTED = [3, 4], [2, 2], [4, 4]


def caught_with_a_rifle(**details):
    game = armed(
        traveller(**details),
        kit=["rifle", "rifle_load", "dagger"],
        uwp=STRICT,
        entities=[Habits(carries_banned=True)],
    )
    return game.run("law.stop", dice=NEUTRAL)


def officer(game):
    return game.table.all(Person)[0]


@pytest.mark.parametrize(("law", "stops"), [("0", 0), ("2", 0), ("7", 15), ("A", 30), ("D", 36)])
def test_how_often_in_36_the_law_bites(law, stops):
    game = Game(uwp=f"A88888{law}-C")
    game.dice = [face for faces in product(range(1, 7), repeat=2) for face in faces]
    table = game.table
    for _ in range(36):
        check.rule(table)
    assert [call.step for call in table.queued].count("law.stop") == stops


def test_an_uninhabited_world_has_no_police():
    game = Game(uwp="X88800F-0").run("law.check")
    assert (game.question, game.table.all(Person)) == (None, [])


def test_a_rifle_left_at_the_port_is_safe_and_the_player_is_asked_once():
    game = armed(kit=["rifle"], uwp=STRICT).run("law.check", dice=[1, 1, *NEUTRAL])
    assert "forbids a rifle" in game.question.help
    assert game.answer().question is None
    assert game.run("law.check", dice=[6, 6]).question is None
    assert [item.what for item in game.who.kit] == ["rifle"]


def test_a_banned_weapon_means_confiscation_jail_a_fine_and_a_record():
    game = caught_with_a_rifle()
    assert game.question.help.startswith("It would mean a fine of Cr320, confiscation, 1D days in jail and a")
    game.answer("submit", dice=[4])
    assert [item.what for item in game.who.kit] == ["dagger"]
    assert (game.cash, game.table.now.day - FIRST_DAY) == (10_000 - 320, 4)
    assert "now had a police record." in game.journal


def test_admin_gets_a_traveller_off_but_annoys_the_officer():
    game = caught_with_a_rifle(skills={"Administration": 2})
    assert (game.question.default, "72%" in game.question.options[0].hint) == ("admin", True)
    game.answer(dice=[3, 3])
    assert (game.cash, len(game.who.kit), officer(game).attitudes) == (10_000, 3, {"c1": -1})


def test_a_bribe_is_paid_only_if_taken_and_may_be_reported():
    taken = caught_with_a_rifle(skills={"Bribery": 2}).answer("bribery", dice=[3, 4])
    assert (taken.cash, len(taken.who.kit)) == (10_000 - 192, 3)
    reported = caught_with_a_rifle(skills={"Bribery": 2}).answer("bribery", dice=[3, 3, 1, 2])
    assert reported.cash == 10_000 - 320 - 640
    assert "added a charge of attempted bribery" in reported.journal


@pytest.mark.parametrize(("reaction", "found"), [(NEUTRAL, True), (INTERESTED, False)])
def test_contraband_is_found_only_by_a_search(reaction, found):
    game = Game(uwp=STRICT)
    with game.arranging() as table:
        party(table)[0].kit.append(one_off(table, "case of stimulants", "gear", 500, contraband=True))
    assert bool(game.run("law.stop", dice=reaction).question) == found


def test_bad_papers_are_a_charge_that_forgery_can_answer():
    game = Game(uwp=STRICT)
    with game.arranging() as table:
        open_thread(table, Papers(text="No visa.", character="c1", hex="1910"))
    assert "irregular papers" in game.run("law.stop", dice=NEUTRAL).question.prompt
    assert game.answer("forgery", dice=[2, 3]).cash == 10_000


def test_a_hostile_officer_invents_a_charge_that_leaves_no_record():
    game = Game(uwp=STRICT).run("law.stop", dice=HOSTILE).answer("submit")
    assert (game.cash, offences(game.table, game.who)) == (10_000 - 80, 0)


def test_a_record_follows_a_traveller_until_it_is_spent():
    game = Game(uwp=STRICT)
    with game.arranging() as table:
        add_to_record(table, party(table)[0], "smuggling")
        table.now.hex = "2111"
    game.run("law.stop", dice=[5, 5])
    assert any(("police record", -1) in roll.dms for entry in game.entries for roll in entry.rolls)
    assert offences(game.table, game.who) == 1
    assert offences(game.run("clock.run", days=3 * YEAR, policy=autoplay).table, game.who) == 0


def test_the_officer_whom_judson_shot_remembers_it():
    game = caught_with_a_rifle().answer("resist").answer("rounds")
    game.answer("stand", dice=[6, 6, 1, 1, 1, *[1] * 4, 6, 6]).answer("run", dice=[1] * 4 + [6] * 4)
    assert officer(game).attitudes == {"c1": -3}
    assert any("Judson had wounded" in memory.why for memory in officer(game).memories)
    assert offences(game.table, game.who) == 1


def test_killing_an_officer_and_being_taken_means_months_in_jail():
    game = caught_with_a_rifle().answer("resist").answer("rounds")
    with game.arranging() as table:
        the_fight(table).side("foes")[0].body = {"Str": 1, "Dex": 1, "End": 1}
    game.answer("stand", dice=[6, 6, 1, 1, 1, *[1] * 4, 6, 6]).answer("yield", dice=[1] * 7)
    assert not officer(game).alive
    assert game.table.now.day - FIRST_DAY == 1 + 4 + 60
