"""Bringing a character in, and editing one, with a look at how the words were read."""

import json
from dataclasses import replace

import pytest

from offtime.model.career import Service
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.injury import Injury
from offtime.model.item import Item
from offtime.model.settings import Settings
from offtime.model.thread import Thread
from offtime.rules.careers.character_json import saved_json
from offtime.rules.careers.generate import roll_character
from tests.playing import Game, traveller
from tests.sheets import MARINE, has, read


def pasted(text=MARINE):
    return Game().run("party.recruit").answer("pasted", text=text)


def newcomer(game):
    return game.table.get(Character, "c2")


def picking(game, **labels):
    """Answers to the doubts, each given as the start of its entry and the label to pick."""
    return {
        field.id: next(id for id, it in field.choices.items() if it == label)
        for start, label in labels.items()
        for field in game.question.fields
        if field.label.startswith(start)
    }


def test_nothing_is_saved_until_the_reading_is_accepted_and_every_doubt_comes_at_once():
    game = pasted()
    assert game.table.now.party == ["c1"]
    assert ("Auto Pistol-2", "Pistol-2", "", "") in game.question.rows
    assert [it.label for it in game.question.fields] == [
        "Pronouns",
        "Vehicle-1",
        "Basket Weaving-1",
        "lucky coin",
    ]
    game.answer("accept", pronoun="she", **picking(game, Vehicle="Watercraft-1", lucky="Leave out"))
    assert game.question is None
    skills = {"Pistol": 2, "Long Blade": 1, "Vac Suit": 1, "Watercraft": 1, "Basket Weaving": 1}
    assert has(newcomer(game), skills=skills, kit={"automatic_pistol": 1, "high_passage": 2}, pronoun="she")
    assert game.table.ledger.balance("c2") == 20_000


def test_a_reading_can_be_corrected_and_keeps_the_doubts_that_were_settled():
    game = pasted()
    game.answer("correct", **picking(game, Vehicle="Watercraft-1")).answer("apply", rank="Major", age=34)
    assert has(newcomer(game), careers=[("marines", "Major", 3)], age=34)
    assert newcomer(game).level("Watercraft") == 1


def test_thinking_better_of_it_goes_back_to_the_question():
    game = pasted().answer("cancel")
    assert (game.question.id, game.table.now.party) == ("party.recruit", ["c1"])


def test_a_missing_name_and_a_bad_upp_are_asked_for_with_the_other_doubts():
    game = pasted("UPP: 7A869\nGun Combat-1")
    assert [it.id for it in game.question.fields][:3] == ["name", "pronoun", "upp"]
    with pytest.raises(Refused, match="is not a UPP"):
        game.answer("accept", upp="7A869")
    assert has(
        newcomer(game.answer("accept", name="Jo Marsh", upp="7 10 8 6 9 5")), name="Jo Marsh", upp="7A8695"
    )


def test_the_form_has_the_same_reader():
    sheet = {"name": "Sir Reginald Hault", "upp": "7a8695", "cash": "Cr1,500", "career": "marine"}
    lists = {"skills": "Admin-2 Vacc 1\nTactics-(1), Navigation-1", "kit": "a Rifle, 2 daggers; Mid Psg"}
    who = newcomer(Game().run("party.recruit").answer("typed", **sheet, **lists).answer("accept"))
    assert has(who, name="Reginald Hault", title="Sir", upp="7A8695", careers=[("marines", "", 3)])
    assert has(who, skills={"Administration": 2, "Vac Suit": 1, "Tactics": 1.5, "Astrogation": 1})
    assert has(who, kit={"rifle": 1, "dagger": 2, "middle_passage": 1})


def test_a_stat_block_in_the_skills_box_is_sent_to_the_right_one():
    with pytest.raises(Refused, match="paste a character"):
        Game().run("party.recruit").answer("typed", name="Ana", skills=MARINE)


@pytest.mark.parametrize("name", ["Sir Reginald Hault", "Army Major Reginald Hault"])
def test_a_title_already_in_a_name_is_never_the_first_name_in_the_journal(name):
    journal = Game(traveller(name=name)).auto_weeks(12).journal.replace(name, "")
    assert "Reginald " in journal
    assert not [word for word in ("Sir ", "Army ", "Major ") if f"\n{word}" in journal]


def test_everything_on_a_sheet_can_be_edited():
    game = Game(traveller(careers=[Service(career="army", rank="Major", terms=5, pension=4000)]))
    changes = {"career": "Navy", "rank": "Ensign", "terms": 6, "pension": 6000, "further": "Scouts, 2 terms"}
    others = {"title": "Sir", "homeworld": "Efate", "ship": "yacht", "kit": "SMG", "notes": "Hates\nboats"}
    game.run("edit.character").answer("apply", **changes, **others, schooling="College (honours)")
    assert has(game.who, careers=[("navy", "Ensign", 6), ("scouts", "", 2)], pension=6000, cash=0)
    assert has(
        game.who, title="Sir", homeworld="Efate", ship="yacht", kit={"submachinegun": 1}, notes="Hates\nboats"
    )
    assert [(it.school, it.outcome) for it in game.who.schooling] == [("College", "honours")]
    assert "Navy: Ensign, 6 terms" in game.journal and "a pension of Cr6,000" in game.journal
    assert "boats" not in game.journal


def test_a_pasted_force_branch_and_grade_can_be_edited():
    game = Game(replace(read("Jo Marsh 777777 Imperial Navy (Gunnery) Lieutenant O3 4 terms"), id="c1"))
    shown = {it.id: it.default for it in game.run("edit.character").question.options[0].fields}
    assert [shown[it] for it in ("career", "branch", "rank")] == [
        "Imperial Navy",
        "Gunnery",
        "Lieutenant (O3)",
    ]
    game.answer("apply", career="Subsector Navy", branch="Flight", rank="Commander (O5)")
    assert game.who.careers == [
        Service(career="navy", force="Subsector Navy", branch="Flight", rank="Commander", grade=15, terms=4)
    ]


def test_an_edit_changes_only_what_was_edited():
    who = replace(roll_character(3, Settings(), ("navy", "army"), terms=2, living=True), id="c1", cash=0)
    who.name, who.skills["Navigation"], who.skills["Rifel"] = "Capt. Ana Voss", 2, 1
    who.kit.append(Item(id="k", name="ring, engraved", kind="curio", value=900))
    game = Game(who).run("edit.character")
    shown = {it.id: it.default for it in game.question.options[0].fields}
    game.answer("apply", skills=f"{shown['skills']},Steward-5", kit=f"tent\n{shown['kit']}")
    assert game.who.kit[-1].what == "tent"
    assert replace(game.who, kit=game.who.kit[:-1]) == replace(who, skills=who.skills | {"Steward": 10})


def test_an_item_keeps_its_value_when_its_number_is_edited():
    game = Game(traveller(kit=[Item(id="k", name="ring", value=900), Item(id="t", name="tent")]))
    game.run("edit.character").answer("apply", kit="3 × ring")
    assert game.who.kit == [Item(id="k", name="ring", value=900, quantity=3)]


def test_a_skill_added_beneath_one_that_they_have_is_remarked_on():
    game = Game(traveller(skills={"Rifle": 4})).run("edit.character")
    assert "only the best level" in game.answer("apply", skills="Rifle-2, Carbine-1").question.rows[1].note


def test_an_edit_with_a_doubt_asks_before_it_saves():
    game = Game().run("edit.character").answer("apply", skills="Gun Combat-1")
    assert not game.who.skills
    assert game.answer("accept", **picking(game, Gun="Shotgun-1")).who.skills == {"Shotgun": 2}


def test_saving_keeps_wounds_and_debts_and_says_that_the_ship_stays():
    home = Game(traveller(wounds={"Str": 6, "End": 6}), entities=[Injury(id="c1", serious=True)])
    home.run("ship.start_with", design="free trader")
    saved = saved_json(home.table, replace(home.who, cash=-1440))
    assert "stays behind" in saved["left_behind"]
    game = Game().run("party.look_over", sheet=json.dumps(saved))
    assert any("stays behind" in row.given for row in game.question.rows)
    table = game.answer("accept").run("healing.recover").table
    assert (newcomer(game).wounds, table.get(Injury, "c2").serious) == ({"Str": 6, "End": 6}, True)
    assert (table.ledger.balance("c2"), [it.kind for it in table.all(Thread)]) == (-1440, ["debt"])
    assert "Cr1,440 in debt" in game.journal
