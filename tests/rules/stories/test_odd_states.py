"""Stories when their traveller has gone, when they are muted or overruled, and while they keep a secret."""

import pytest

from offtime.campaign.outlook import outlook
from offtime.engine.entities import to_json
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.story import Story
from offtime.model.thread import Repair, Trouble
from offtime.rules.core.cast import appear, offer, remember
from offtime.rules.core.favours import owe_favour
from offtime.rules.core.party import party
from offtime.rules.core.strangers import stranger
from offtime.rules.core.threads import live_threads, open_thread, open_threads
from offtime.rules.overrides.acts import can_act_on, people_here
from offtime.rules.stories.goals import goals
from offtime.rules.stories.schemes import nurse_grudges
from tests.playing import FIRST_DAY, Game, traveller
from tests.rules.stories.jobbing import OWN, after, heard, offered, played_out, playing

PACK = """
[stories.hunt]
kind = "goal"
aim = "Find the wrecker"
cast.lair = { is = "near" }
cast.foe = { role = "financier", at = "lair", new = true }
tracks.clock = { name = "{foe.first} covers up", size = 9, weeks = "4", full = "end" }

[stories.hunt.scenes.ask]
wait = { call = "Ask about", within = "3" }
text = "There was a clerk."
ways.ask = { label = "Ask", won = { count.clock = 1, begin = { on = "letter", weeks = "2" }, next = "rest" } }
ways.dig = { label = "Dig", won = { days = "3", next = "found" } }
ways.pay = { label = "Pay", price = "20Dx10", won.next = "found" }

[stories.hunt.scenes.found]
text = "It was in the last box."
does.next = "rest"

[stories.hunt.scenes.rest]
wait = { weeks = "9" }
does.next = "end"

[stories.hunt.scenes.end]
does.says = "It was over."

[stories.letter]
quiet = true
text = "A letter came."
"""


def hunting(*travellers, character=""):
    game = Game(*travellers, packs={"own": OWN + PACK})
    game.run("story.begin", story=to_json(Story(plot="hunt", character=character)))
    return game


def hunt(game):
    return game.table.get(Story, "t1")


def take_up(game):
    return game.run("story.take_up", thread_id="t1")


def foe(game):
    return game.table.get(Person, hunt(game).cast.id_of("foe", Person))


def an_enemy(table):
    person = stranger(table, "chief inspector")
    appear(table, person, "made an arrest")
    remember(table, person, -3, "Judson had made a fool of the force", party(table)[0])
    for _ in range(60):
        nurse_grudges(table)


def schemes(game):
    return game.table.all(Story, where=lambda it: it.kind == "scheme" and it.listed)


# A traveller who has gone


def two():
    return traveller(), traveller("c2", "Mara Venn", pronoun="she")


def test_a_goal_cannot_be_played_on_once_its_traveller_has_retired():
    game = hunting(*two(), character="c1").run("party.retire").answer("apply", who="c1")
    assert take_up(game).question is None
    assert (hunt(game).status, game.entries[-1].text[:16]) == ("dropped", "With Judson gone")


def test_a_scheme_ends_with_the_traveller_whom_it_was_aimed_at():
    game = Game(*two())
    with game.arranging() as table:
        an_enemy(table)
        (scheme,) = live_threads(table, Story, lambda it: it.kind == "scheme")
    played_out(game.run("story.scene", thread_id=scheme.id))
    played_out(game.run("party.retire").answer("apply", who="c1").run("story.week"))
    assert [it.status for it in schemes(game)] == ["dropped"]


# Muting


def test_a_muted_storys_time_stands_still():
    game = hunting()
    due, tick = hunt(game).due, hunt(game).ticks["clock"]
    after(game.run("story.mute"), 100).run("story.mute")
    assert (hunt(after(game, 1)).status, hunt(game).due, hunt(game).ticks) == (
        "open",
        due + 100,
        {"clock": tick + 100},
    )


def test_taking_a_muted_story_up_lets_it_run_again():
    game = take_up(hunting().run("story.mute")).answer("dig")
    assert "It was over." in played_out(after(game, 70)).journal


def test_muting_holds_back_a_sequel_that_was_on_its_way():
    game = take_up(hunting()).answer("ask").run("story.mute")
    assert "A letter came." not in after(game, 30).journal
    assert "A letter came." in after(game.run("story.mute"), 14).journal


def test_a_muted_scheme_does_not_keep_every_other_enemy_quiet():
    game = Game()
    with game.arranging() as table:
        open_thread(table, Story(kind="scheme", text="An old feud", muted=True))
        an_enemy(table)
    assert len(live_threads(game.table, Story, lambda it: it.kind == "scheme")) == 2


# Overruling


def test_backing_out_of_settling_returns_to_the_scene():
    game = offered().answer("begin")
    options = game.options
    assert game.answer("settle").answer("back").options == options


def test_a_price_stands_when_the_question_is_put_again():
    game = take_up(hunting())
    price = game.question.options[2].hint
    assert price.startswith("Costs Cr")
    assert game.answer("edit").answer("settle").answer("back").question.options[2].hint == price


def test_muting_from_a_scene_leaves_it():
    game = offered().answer("begin")
    job = playing(game).id
    assert game.answer("settle").answer("mute").question is None
    assert game.run("story.take_up", thread_id=job).question.id == "story.choose"


@pytest.mark.parametrize(
    "game",
    [offered, lambda: offered().answer("begin"), lambda: Game().run("happening.new_traveller")],
    ids=["offer", "scene", "newcomer"],
)
def test_an_edit_that_changes_nothing_writes_nothing(game):
    game = game()
    journal, question = game.journal, game.question.id
    assert (game.answer("edit").journal, game.question.id) == (journal, question)


def test_an_edit_that_changes_nothing_leaves_a_rumour_as_hearsay():
    frame = next(iter(Game().table.rules.rumours.stock.frames))
    game = heard(frame).run("rumour.consider", thread_id="t1").answer("edit")
    assert (game.question.id, open_threads(game.table)) == ("rumour.consider", [])


def test_two_goals_of_the_players_own_may_have_one_shape():
    game = Game()
    for purpose in ("Find my sister", "Find my dog"):
        played_out(game.run("goal.choose", who_id="c1").answer("own", purpose=purpose, shape="find"))
    assert [it.text for it in goals(game.table)] == ["Find my sister", "Find my dog"]


# What is shown


def test_a_scene_that_comes_after_lost_days_names_its_thread():
    game = take_up(hunting()).answer("dig")
    found = next(it for it in game.entries if it.text == "It was in the last box.")
    assert (found.day, found.changes[0]) == (FIRST_DAY + 3, "Concerns: Find the wrecker")


def test_neither_a_hint_nor_a_mark_names_a_hidden_foe():
    game = take_up(hunting())
    assert game.question.options[0].hint == "The other side +1"
    assert game.answer("ask").entries[-1].changes[0] == "The other side: 1 of 9"


def test_someone_in_hiding_is_not_announced_or_offered_on_their_world():
    game = hunting()
    with game.arranging() as table:
        person = table.get(Person, foe(game).id)
        remember(table, person, -3, "Judson had been asking questions")
        table.now.hex = person.at
    assert not can_act_on(game.table, foe(game))
    assert foe(game).name not in game.run("lives.on_arrival").journal


def test_someone_whom_a_lead_names_can_be_acted_on_before_they_are_met():
    game = Game()
    with game.arranging() as table:
        witness = stranger(table, "clerk")
        stranger(table, "spy")
        open_thread(table, Story(text="Find the wrecker", named=[witness.key]))
    assert [it.id for it in people_here(game.table)] == [witness.id]


def met_today():
    game = Game()
    with game.arranging() as table:
        person = stranger(table, "merchant")
        appear(table, person, "was met")
    return game, person


@pytest.mark.parametrize(("away", "people"), [("", 1), ("jump", 0), ("jail", 0)])
def test_nobody_ashore_can_be_acted_on_from_out_of_reach(away, people):
    game, _ = met_today()
    with game.arranging() as table:
        table.now.away = away
    assert len([*people_here(game.table)]) == people


def test_the_acts_have_no_stray_heading():
    game, person = met_today()
    assert not game.run("person.act", person_id=person.id).question.help


def test_someone_met_today_was_not_seen_0_days_ago():
    game, person = met_today()
    assert offer(game.table, person).hint.startswith("Seen today: was met.")


def test_a_favours_money_is_shown_in_credits():
    game, person = met_today()
    with game.arranging() as table:
        owe_favour(table, person, game.who, "")
    assert game.run("contact.call_in").question.options[0].hint == "Cr200 to Cr1,200"


def test_a_heading_comes_once_among_the_threads():
    game = Game()
    with game.arranging() as table:
        open_thread(table, Repair(text="A broken radio", item="radio"))
        open_thread(table, Story(kind="rumour", text="Talk", waiting=True, call="Ask"))
        open_thread(table, Trouble(text="A strike", name="the strike", needs_hands=True))
    groups = [it.group for it in game.run("call.make").question.options if it.group]
    assert groups == ["Unfinished business", "Unfinished business", "Rumours to follow up"]


@pytest.mark.parametrize(
    ("figure", "has_ship", "threat"),
    [
        ({"prices": 2}, False, False),
        ({"ships": -1}, False, True),
        ({"wages": -20}, True, False),
        ({"ships": -1}, True, True),
        ({"living": 40}, True, True),
    ],
)
def test_a_trouble_is_a_threat_only_if_it_harms_this_party(figure, has_ship, threat):
    game = Game(
        entities=[Ship(name="Long Odds", tons=200, jump=1, fuel_tons=30, hold_tons=80, staterooms=9)]
        * has_ship
    )
    with game.arranging() as table:
        open_thread(table, Trouble(text="Trouble", name="trouble", hex="1910", **figure))
    assert bool(outlook(game.table).threats) == threat


def test_a_factions_move_that_is_no_thread_does_not_stop_the_weeks():
    pack = '[stories.gesture]\non = "power"\nweight = 100\ndoes.says = "A gesture was made."'
    game = Game(packs={"own": pack})
    for _ in range(4):
        played_out(game.run("story.week"))
    assert "A gesture was made." in game.journal
    assert len(game.table.all(Faction)) >= 3
