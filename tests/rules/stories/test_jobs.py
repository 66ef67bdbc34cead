import re
from random import Random

import pytest

from offtime.engine.turn import autoplay
from offtime.model.career import Service
from offtime.model.hexes import distance
from offtime.model.market import Market
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rules.core.record import offences
from offtime.rules.core.travel import destination
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.jobs.patrons import roll_patron
from tests.playing import Game, traveller
from tests.rules.stories.jobbing import (
    BY_THE_BOOK,
    MADE,
    MADE_HARD,
    MISSED,
    MISSED_HARD,
    after,
    offered,
    own_game,
    playing,
    thread,
    twists_of,
    until,
)

JOBS = rulebook().jobs


def patrons_for(dice, who):
    """What these dice give on each of the two lists."""
    found = set()
    for seed in range(8):
        game = own_game(who, seed=seed)
        game.dice = list(dice)
        found.add(roll_patron(game.table, who))
    return found


def person(game, which):
    return game.table.get(Person, thread(game, "job").cast.id_of(which, Person))


def to_the_twist(kind):
    game = offered(twist=kind).answer("begin")
    return game.answer("way3", dice=MADE).answer("way3", dice=MADE_HARD)


def test_the_second_die_is_the_row():
    assert patrons_for([5, 1], traveller()) == {"smuggler", "starport warden"}


def test_the_searcher_s_dms_move_the_dice_but_not_off_the_list():
    noble_soldier = traveller(upp="77777B", careers=[Service(career="army")], skills={"Streetwise": 2})
    assert patrons_for([1, 4], noble_soldier) == {"naval officer", "barbarian"}
    assert patrons_for([6, 6], noble_soldier) == {"rumour", "pilot"}


def test_a_rumour_cell_gives_a_rumour_and_no_patron():
    games = [own_game(seed=seed).run("patron.meet", dice=[6, 6]) for seed in range(8)]
    talk = [game for game in games if "rumour" in [it.kind for it in game.entries]]
    assert talk
    assert not any(game.table.all(Person) for game in talk)


def test_the_reaction_sets_the_fee_and_a_bad_one_ends_the_interview():
    def fee(dice):
        game = own_game().run("patron.interview", role="merchant", dice=dice)
        job = playing(game)
        parsecs = distance("1910", job.cast.id_of("world", World))
        return (job.fee - JOBS.terms.cr_a_parsec * parsecs) / game.table.rules.plots[job.plot].fee

    assert (fee([6, 6]), fee([3, 4])) == pytest.approx((1.3, 1), abs=0.03)
    assert own_game().run("patron.interview", role="merchant", dice=[1, 3]).question is None


@pytest.mark.parametrize(("die", "jobs"), [(3, "story.choose"), (4, None)])
def test_the_die_for_indecision_accepts_on_one_to_three(die, jobs):
    question = offered().answer("die", dice=[die]).question
    assert (question and question.id) == jobs


@pytest.mark.parametrize(("dice", "fee"), [(MADE_HARD, 5000), (MISSED_HARD, 3600)])
def test_haggling_moves_the_fee_once(dice, fee):
    game = offered().answer("haggle", dice=dice)
    assert "haggle" not in game.options
    assert thread(game.answer("accept"), "job").fee == fee


@pytest.mark.parametrize(("kind", "words"), [("conscience", "hiding something"), ("plain", "seemed honest")])
def test_sizing_up_tells_whether_the_patron_is_straight(kind, words):
    assert words in offered(twist=kind).answer("size_up", dice=MADE_HARD).journal


def test_good_groundwork_is_an_edge_and_the_job_pays():
    game = offered().answer("begin")
    assert game.question.options[2].hint.startswith("58%: average End")
    game.answer("way3", dice=MADE)
    assert game.question.options[2].hint.startswith("57%: difficult Str · The odds count your edge +2")
    game.answer("way3", dice=MADE_HARD)
    assert (thread(game, "job").status, game.cash) == ("done", 14_000)
    assert "love poems" in game.journal
    assert person(game, "patron").attitudes == {"c1": 1}


def test_two_misses_fail_the_job_and_each_has_its_price():
    game = offered().answer("begin").answer("way1", dice=[*MISSED, 3])
    game.answer("way1", dice=[*MISSED_HARD, 2])
    assert game.who.wounds
    assert "way1" not in game.options
    game.answer("way2", dice=[*MISSED_HARD, 2, 2])
    assert (thread(game, "job").status, game.cash) == ("failed", 10_000 - 300 - 400)
    assert offences(game.table, game.who) == 1
    assert "love poems" not in game.journal


@pytest.mark.parametrize(("choice", "pay", "patron", "mark"), [("keep", 4000, 1, -3), ("turn", 1000, -2, 3)])
def test_a_lying_patron_leaves_a_choice_that_both_sides_remember(choice, pay, patron, mark):
    game = to_the_twist("conscience").answer(choice)
    assert game.cash == 10_000 + pay
    assert [person(game, it).attitudes["c1"] for it in ("patron", "mark")] == [patron, mark]
    assert thread(game, "job").status == "done"
    assert thread(game, "job").ending.startswith("sided against") == (choice == "turn")


def test_a_note_of_hand_comes_due_and_is_paid_in_full_or_not_at_all():
    ends = set()
    game = own_game()
    for _ in range(len(rulebook().plots["note_of_hand"].scenes["due"].does.any)):
        before = game.cash
        offered(twist="broke", game=game).answer("begin").answer("way3", dice=MADE)
        game.answer("way3", dice=MADE_HARD).answer("note")
        assert (game.cash, thread(game, "debt").parent) == (before, thread(game, "job").id)
        after(game, 24 * 7, policy=autoplay)
        ends.add((thread(game, "debt").status, game.cash - before))
    assert ends == {("done", 4000), ("failed", 0)}


def test_a_keepsake_is_a_curio():
    assert [item.kind for item in to_the_twist("keepsake").who.kit] == ["curio"]


def test_a_party_shares_the_fee():
    game = offered(game=own_game(traveller(), traveller("c2", "Mira Voss"))).answer("accept")
    game.run("job.settle").answer("done")
    assert game.table.now.balances == {"c1": 12_000, "c2": 12_000}


def test_a_serious_wound_stops_both_the_job_and_ordinary_work():
    game = offered(game=own_game(traveller(upp="222777"))).answer("begin")
    game.answer("way3", dice=[*MISSED, 2, 2], policy=autoplay)
    assert (thread(game, "job").status, thread(game, "job").tried) == ("open", [])
    assert "would have to wait" in game.journal
    assert "work" not in game.run("options.choose").options


def test_a_deadline_bites():
    game = offered().answer("accept")
    after(game, thread(game, "job").due - game.table.now.day - 1)
    assert thread(game, "job").status == "open"
    assert thread(after(game, 1), "job").status == "failed"
    assert person(game, "patron").attitudes == {"c1": -1}


@pytest.mark.parametrize(("late", "status"), [(-1, "done"), (0, "failed")])
def test_an_errand_is_paid_on_arrival_unless_its_deadline_passed_in_jump(late, status):
    game = offered("test_escort", hex="1909").answer("accept")
    after(game, thread(game, "job").due + late - game.table.now.day, away="jump")
    game.run("travel.arrive", hex="1909", policy=autoplay)
    assert (thread(game, "job").status, game.cash) == (status, 14_000 if late else 10_000)


@pytest.mark.parametrize("step", ["job.charter", "job.carry_message"])
def test_events_63_and_64_are_jobs_with_a_destination_in_reach(step):
    job = thread(own_game().run(step).answer("accept"), "job")
    assert distance(job.hex, "1910") == 1
    assert job.fee > 0
    assert job.due - job.opened >= 42


def test_with_a_ship_event_63_charters_it():
    game = (
        own_game()
        .run("ship.start_with", design="free-trader", policy=autoplay)
        .run("job.charter", policy=autoplay)
    )
    assert distance(game.table.get(Market).charter_to, "1910") == 1
    assert "Cr145,800" in game.journal


def test_nobody_is_sent_to_a_red_zone_or_an_empty_rock():
    worlds = [("1909", "A566643-8", "R"), ("2010", "E200000-0", ""), ("1911", "X674431-5", "")]
    game = own_game(entities=[World(id=hex, name=hex, uwp=uwp, zone=zone) for hex, uwp, zone in worlds])
    assert destination(game.table).hex == "2111"


def test_an_airless_empty_world_has_only_missions_that_need_nobody():
    with Game(uwp="E200000-0", tone="light").arranging() as table:
        here = {id for id, it in JOBS.by_id.items() if not it.away}
        ids = {draw_plot(table, Story(occasion="patron"), among=here) for _ in range(60)}
    assert ids >= {"salvage", "claim", "expedition", "dig", "beacon", "sleeper", "drop", "machine"}
    assert [id for id in ids if {"inhabited", "towns"} & {*JOBS.by_id[id].needs}] == []


def test_one_kind_of_patron_does_not_repeat_a_mission_within_a_year():
    game, ids = own_game(), []
    for _ in range(16):
        game.run("patron.interview", role="avenger", keen=True, policy=until("patron.offer"))
        ids.append(playing(game).plot)
    assert len(set(ids)) == 16


def test_the_player_can_reveal_the_truth_and_settle_the_job_themselves():
    game = offered().answer("begin").answer("settle").answer("reveal")
    assert "love poems" in game.journal
    assert thread(game.answer("failed"), "job").status == "failed"
    assert game.cash == 10_000


def test_an_edited_errand_is_the_thread_s_text_and_stays_text():
    game = offered().answer("edit", words="Find {mark} at <b>").answer("begin")
    assert thread(game, "job").text == "Find {mark} at <b>"
    assert "Find {mark} at <b>" in game.question.help


@pytest.mark.parametrize("id", JOBS.by_id)
def test_every_twist_stays_hidden_until_the_job_is_done_and_is_then_told(id):
    hex, able = "1909" if JOBS.by_id[id].away else "1910", traveller(upp="FFFFFF")
    for name, twist in twists_of(id).items():
        game = offered(id, name, Game(able, switches=BY_THE_BOOK), hex)
        tell = max(twist.truth.replace("}", "{").split("{")[::2], key=len).lower()
        shown = repr(game.question) + game.answer("accept").journal + thread(game, "job").text
        with game.arranging() as table:
            table.now.hex = hex
        game.run("story.take_up", thread_id=thread(game, "job").id)
        while game.question and not playing(game).scene.startswith("twist"):
            shown += repr(game.question) + game.journal
            game.answer(dice=MADE_HARD)
        assert tell not in shown.lower()
        assert tell in game.journal.lower()
        if game.question:
            game.answer(policy=autoplay)
        assert thread(game, "job").status in ("done", "failed")


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_answers_leaves_whole_sentences_and_a_true_ledger(seed):
    random = Random(seed)

    def whim(question, turn):
        mine = question.step.partition(".")[0] in ("patron", "job", "story", "rumour", "options")
        return question.read(random.choice(question.options).id) if mine else autoplay(question, turn)

    game = own_game(traveller(pronoun="they"), traveller("c2", "Mira Voss", pronoun="she"), seed=seed)
    for step in ["patron.meet", "rumour.hear", "options.choose", "job.charter", "options.choose"] * 4:
        game.run(step, policy=whim)
    assert not re.search(r"[{}]|\b[Tt]hey was\b", game.journal)
    assert sum(game.table.now.balances.values()) == 20_000 + sum(line.amount for line in game.ledger)


@pytest.mark.parametrize(("cash", "auto"), [(500, "begin"), (120_000, "decline")])
def test_autoplay_turns_to_crime_only_for_need(cash, auto):
    id = next(id for id, it in JOBS.by_id.items() if it.shady and not it.away)
    assert offered(id, game=own_game(cash=cash)).question.auto == auto
