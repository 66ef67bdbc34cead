import pytest

from offtime.model.now import Week
from offtime.model.thread import Papers
from offtime.rulebook.book import rulebook
from offtime.rules.core.threads import open_thread
from offtime.rules.week.options.pursuits import weeks_to_next_level
from offtime.rules.week.options.work import post_on_offer, wage
from tests.playing import Game, traveller
from tests.rules.stories.jobbing import heard, offered, thread

POSTS = rulebook().jobs.work.posts


def test_a_week_s_wage_is_earned_only_once_a_week():
    game = Game().run("options.choose")
    assert (game.question.default, game.question.pace) == ("work", "routine")
    assert game.answer().cash > 10_000
    assert "work" not in game.run("options.choose").options


def test_the_wage_follows_skill_and_the_port():
    who = traveller(skills={"Mechanics": 5})
    assert wage(Game(who, uwp="C788855-C").table, who, POSTS["mechanic"]) == 650 + 200
    assert wage(Game(who, uwp="X788855-C").table, who, POSTS["mechanic"]) == 720


@pytest.mark.parametrize("uwp", ["X000000-0", "E200100-0", "A9C99FF-F"])
def test_there_is_work_for_anyone_anywhere(uwp):
    assert "work" in Game(traveller(upp="222222"), uwp=uwp).run("options.choose").options


def test_genteel_work_covers_a_baron_s_upkeep():
    baron = traveller(upp="77777C")
    table = Game(baron).table
    assert wage(table, baron, post_on_offer(table, baron)) > 10 * 12**2


def test_a_party_goes_to_work_in_one_click_or_chooses_one_by_one():
    def party():
        return Game(traveller(), traveller("c2", "Mira Voss")).run("options.choose")

    game = party().answer()
    assert game.question is None
    assert min(game.table.now.balances.values()) > 10_000
    assert party().answer("rest").question.prompt.startswith("Mira")


def test_papers_come_before_a_job_and_a_job_before_wages():
    game = offered().answer("accept")
    assert game.run("options.choose").question.default == thread(game, "job").id
    with game.arranging() as table:
        papers = open_thread(table, Papers(text="Papers"))
    assert game.run("options.choose").question.default == papers.id


def test_a_rumour_is_followed_once_the_wage_is_earned_and_only_where_it_was_heard():
    game = heard("corner").run("options.choose").answer("work")
    assert game.run("options.choose").question.default == "t1"
    with game.arranging() as table:
        table.now.hex = "1909"
    assert "t1" not in game.run("options.choose").options


@pytest.mark.parametrize(("halves", "weeks"), [(0, 8), (1, 4), (2, 16), (3, 8)])
def test_a_stored_half_level_halves_the_training(halves, weeks):
    who = traveller(skills={"Rifle": halves})
    assert weeks_to_next_level(Game(who).table, who, "Rifle") == weeks


def test_training_takes_one_lesson_a_week_and_raises_the_skill():
    game = Game(traveller(skills={"Rifle": 1})).run("options.choose").answer("train", skill="Rifle")
    assert "study" not in game.run("options.choose").options
    for _ in range(3):
        assert game.who.skills["Rifle"] == 1
        with game.arranging() as table:
            table.get(Week).done.clear()
        game.run("options.choose").answer("study")
    assert (game.who.skills["Rifle"], game.cash, thread(game, "training").status) == (2, 9600, "done")


def test_a_tale_of_work_is_told_only_once():
    with Game().arranging() as table:
        assert sorted(table.one_of("work", ["a", "b"], again=False) for _ in range(3)) == ["", "a", "b"]
