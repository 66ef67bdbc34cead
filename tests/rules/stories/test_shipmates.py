"""The crew's ties, secrets and loyalty; scenes in jump; experience and reputation."""

import pytest

from offtime.engine.entities import to_json
from offtime.engine.turn import autoplay
from offtime.model.person import Affairs, Person
from offtime.model.ship import Ship
from offtime.model.story import Cast, Story
from offtime.model.thread import Training
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core.cast import attitude, remember
from offtime.rules.core.circle import faces
from offtime.rules.core.party import party
from offtime.rules.ship.crew import hired_hands
from offtime.rules.stories.conditions import quality
from tests.playing import Game, traveller
from tests.sailing import aboard, at_box_16, refit

FIRE = to_json(Story(plot="hull_fire", occasion="jump", cast=Cast(words={"vessel": "Otter"})))


def crewed(**options):
    return aboard(**options).run("crew.get_acquainted")


def loyalties(game):
    return [attitude(game.table, person) for _, person in hired_hands(game.table)]


def sour(game, post, change=-3):
    with game.arranging() as table:
        (person,) = (person for hand, person in hired_hands(table) if hand.post == post)
        remember(table, person, change, "the food had been bad")
    return person


def test_every_hand_has_a_want_and_a_tie_to_a_shipmate_and_no_secret_is_told():
    game = crewed()
    crew = hired_hands(game.table)
    assert len(crew) > 2
    for hand, person in crew:
        assert person.want in game.journal
        assert hand.tied_to in {it.id for _, it in crew} - {person.id}
        assert hand.tie in game.journal
        assert hand.secret not in ("", *game.journal.split())


def test_a_hand_with_a_grudge_does_not_turn_up_as_a_stranger_ashore():
    game = crewed()
    assert sour(game, "engineer").id not in faces(game.table)


def test_a_hand_from_an_older_campaign_is_not_left_behind_as_a_face_ashore():
    game = crewed()
    with game.arranging() as table:
        for _, person in hired_hands(table):
            person.aboard = False
    engineer = sour(game, "engineer")
    assert engineer.id in faces(game.table)
    assert engineer.id not in faces(game.run("ship.crew_arrives").table)


def test_loyalty_falls_when_wages_come_from_an_overdraft():
    game = refit(crewed(), balance=-1).run("crew.pay_day")
    assert set(loyalties(game)) == {-1}


def test_steady_pay_buys_only_so_much():
    game = crewed()
    for _ in range(30):
        game.run("crew.pay_day")
    assert set(loyalties(game)) == {1}


def test_a_disloyal_hand_acts_in_port_and_can_be_lost():
    game = crewed()
    person = sour(game, "engineer")
    while not game.question:
        game.run("crew.in_port")
    game.answer(game.options[0], dice=[6] * 4)
    assert person.id not in [it.who for it in game.table.get(Ship).crew]
    assert person.id in faces(game.table)


def test_a_willing_hand_lends_a_skill_and_a_sore_one_does_not():
    def hint(game):
        return game.run("story.begin", story=FIRE).question.options[0].hint

    game = crewed()
    with game.arranging() as table:
        next(hand for hand, _ in hired_hands(table) if hand.post == "engineer").level = 6
    name = sour(game, "engineer", 1).name.split()[0]
    assert f"{name}’s Engineering" in hint(game)
    sour(game, "engineer")
    assert f"{name}’s" not in hint(game)


def test_most_jumps_bring_a_scene_with_a_choice_and_none_comes_twice():
    for game, berth in ((crewed(), "owner"), (Game(), "passenger")):
        openings = []
        for _ in range(15):
            game.run("crew.jump_scene", to="1909", berth=berth, vessel="Otter")
            if game.question:
                openings.append(game.table.get(Story, game.progress.agenda[0].args["thread_id"]).plot)
            while game.question:
                game.answer(autoplay(game.question, None).option)
        assert len(set(openings)) == len(openings) >= 10


def test_a_death_in_the_low_berths_has_consequences():
    game = crewed().run("crew.sleeper_died")
    assert game.question.step == "story.choose"
    assert len(game.table.all(Person)) > len(hired_hands(game.table))


def test_a_failure_at_a_hard_task_teaches_and_experience_buys_half_a_level():
    game = (
        Game(traveller(skills={"Vac Suit": 3})).run("story.begin", story=FIRE).answer("fight", dice=[6, 6, 5])
    )
    assert (game.table.get(Affairs, "c1").experience, [*game.table.get(Affairs, "c1").practised]) == (
        2,
        ["Vac Suit"],
    )
    with game.arranging() as table:
        table.get(Affairs, "c1").experience = 16
    game.run("growth.improve", who_id="c1").answer("Vac Suit")
    assert (game.who.level("Vac Suit"), game.table.get(Affairs, "c1").experience) == (2, 1)


def test_a_week_in_jump_is_a_free_lesson():
    game = (
        Game(traveller(skills={"Pilot": 1}))
        .run("growth.in_jump", awake=["c1"])
        .answer("begin", skill="Pilot")
    )
    for _ in range(3):
        game.run("growth.in_jump", awake=["c1"])
    assert (game.who.level("Pilot"), game.cash, game.table.all(Training)[0].status) == (1, 10_000, "done")


def test_a_finished_goal_makes_a_name():
    game = Game().run("goal.choose", who_id="c1").answer("own", purpose="Go home")
    game.run("job.settle").answer("done")
    assert (quality(game.table, "fact.reputation"), game.table.get(Affairs, "c1").experience) == (2, 5)


def test_hiring_offers_a_few_applicants_and_only_the_one_taken_joins_the_cast():
    game = crewed().run("ship.hiring").answer("dismiss:1").answer("done")
    before = len(game.table.all(Person))
    *applicants, _ = at_box_16(game).answer("crew").question.options
    assert len({it.hint.partition("Wants")[2] for it in applicants}) == len(applicants) in (2, 3)
    hand, person = hired_hands(game.answer("take1").table)[-1]
    assert (hand.post, person.name) == ("engineer", applicants[1].label)
    assert person.want in applicants[1].hint
    assert len(game.table.all(Person)) == before + 1


def confiding(want):
    """In jump to Cinder, where the one hand who has yet to speak of it has this want."""
    only = "[story.shipmates]\nscene_percent = 100\nweights.'jump.want' = 10000"
    game = crewed(packs={"only": only})
    with game.arranging() as table:
        (_, person), *others = hired_hands(table)
        person.want = want
        for hand, _ in others:
            hand.hope = "told"
    return game.run("crew.jump_scene", to="2010", berth="owner", vessel="Otter")


def hope(game):
    return game.table.get(Story, hired_hands(game.table)[0][0].hope)


@pytest.mark.parametrize(
    ("want", "plot"),
    [
        ("to open a bar", "hand_want"),
        ("to win back a former spouse", "want_of_someone"),
        ("to prove a dead friend innocent", "want_of_the_truth"),
        ("to die in bed", "want_of_any_kind"),
    ],
)
def test_a_want_is_told_in_a_scene_that_fits_it_and_waits_at_the_next_port(want, plot):
    story = hope(confiding(want).answer(policy=autoplay))
    assert (story.plot, story.status, story.hex, want in story.text) == (plot, "open", "2010", True)


def test_the_story_of_a_want_ends_when_the_hand_is_paid_off():
    game = confiding("to open a bar").answer(policy=autoplay)
    id = hope(game).id
    assert game.run("ship.hiring").answer("dismiss:0").table.get(Story, id).status == "dropped"


def test_a_hand_who_joins_the_party_is_not_mustered_out_afresh():
    game = crewed()
    with game.arranging() as table:
        hand, person = hired_hands(table)[0]
        sheet = sheet_of(table, person)
        sheet.cash, sheet.ship = 85_000, "scout"
        cast = Cast(
            keys={"hand": person.key, "to": "world:2010"}, words={"post": hand.post, "vessel": "Otter"}
        )
    people = len(game.table.all(Person))
    game.run("story.begin", story=to_json(Story(plot="hand_partner", occasion="jump.crew", cast=cast)))
    who = party(game.answer("yes").table)[-1]
    assert (who.name, who.ship, game.table.ledger.balance(who)) == (person.name, "", 6000)
    assert (person.want in who.notes, len(game.table.all(Person))) == (True, people)
    assert f"{person.name} stepped out" not in game.journal


def test_a_hand_who_is_persuaded_to_face_a_family_does_so_at_the_next_port():
    game = crewed()
    hand, person = hired_hands(game.table)[0]
    cast = Cast(keys={"hand": person.key, "to": "world:2010"}, words={"post": hand.post, "vessel": "Otter"})
    game.run("story.begin", story=to_json(Story(plot="hand_banned", occasion="jump.crew", cast=cast)))
    game.answer("face", dice=[1] * 4, policy=autoplay)
    assert "child of five" not in game.journal
    with game.arranging() as table:
        table.now.hex = "2010"
    assert f"{person.name} went to face the family" in game.run("job.on_arrival").journal
