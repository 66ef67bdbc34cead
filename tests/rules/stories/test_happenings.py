import pytest

from offtime.engine.turn import autoplay
from offtime.model.calendar import WEEK
from offtime.model.character import Character
from offtime.model.deck import Deck
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.model.thread import Papers, Thread, Trouble
from offtime.rulebook.book import rulebook
from offtime.rules.core import fates
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.favours import owe_favour
from offtime.rules.core.reactions import reaction_dms
from offtime.rules.core.strangers import stranger
from offtime.rules.core.threads import open_thread, open_threads
from offtime.rules.core.troubles import RELIEF
from offtime.rules.stories.family import recently_dead_relative
from offtime.rules.week.options.contacts import anyone_to_visit
from tests.playing import Game
from tests.plotting import play_plot
from tests.rules.stories.jobbing import begun, own_game, playing

EVENTS = {
    11: "meet",
    12: "new_traveller",
    16: "message",
    26: "meet",
    32: "relative_dies",
    41: "news",
    43: "information",
    44: "meet",
    46: "mistaken_identity",
    51: "aliens",
    52: "disorder",
    53: "planetary",
    65: "contact",
}
EMPTY_ROCK = "X200000-0"


def knowing(feeling=0, *, home="", role="clerk", **options):
    game = own_game(**options)
    with game.arranging() as table:
        person = stranger(table, role, home=home)
        appear(table, person, "asked for papers", in_person=not home)
        if feeling:
            remember(table, person, feeling, "Judson had been there")
        table.now.day += 4 * WEEK
    return game


def group(game):
    return playing(game).occasion


@pytest.mark.parametrize("uwp", ["A788855-C", EMPTY_ROCK])
@pytest.mark.parametrize("number", EVENTS)
def test_each_event_opens_as_a_scene_that_can_be_edited_and_plays_out(number, uwp):
    assert rulebook().events.chart[number].does == f"happening.{EVENTS[number]}"
    game = own_game(uwp=uwp, seed=number).run("event.roll", dice=divmod(number, 10))
    assert game.question.scene
    assert game.progress.lines == []
    assert game.options[-2:] == ["edit", "again"]
    game.answer("edit", words="It was a cat.")
    assert game.entries[-1].kind == "override"
    assert game.answer("again").answer(policy=autoplay).question is None


@pytest.mark.parametrize(
    ("feeling", "dice", "expected"),
    [
        (0, [2, 3], "hostile"),
        (0, [3, 4], "cool"),
        (0, [4, 4], "warm"),
        (2, [2, 2], "friend"),
        (2, [1, 1], "chill"),
        (-2, [4, 5], "foe"),
        (-2, [5, 5], "thaw"),
    ],
)
def test_history_and_the_reaction_decide_the_kind_of_meeting(feeling, dice, expected):
    assert group(knowing(feeling).run("happening.meet").answer("p1", dice=dice)) == f"meet.{expected}"


def test_a_new_traveller_is_declined_by_default_and_becomes_a_contact():
    game = own_game().run("happening.new_traveller", policy=autoplay)
    assert game.table.now.party == ["c1"]
    assert game.table.get(Person, "p1").attitudes == {"c1": 1}


def test_a_new_traveller_who_is_accepted_joins_as_offered_and_leaves_the_cast():
    game = own_game().run("happening.new_traveller")
    offered = game.table.get(Person, "p1")
    who = game.answer("accept").table.get(Character, "c2")
    assert game.table.now.party == ["c1", "c2"]
    assert (who.name, who.upp, who.skills) == (offered.name, offered.sheet.upp, offered.sheet.skills)
    assert game.table.ledger.balance(who) == offered.sheet.cash
    with game.arranging() as table:
        table.now.day += 400
    assert "p1" not in game.run("happening.meet").options


def test_a_message_comes_from_someone_elsewhere_who_stays_there():
    game = knowing(-2, home="1909").run("happening.message").answer("p1")
    assert group(game) == "message.foe"
    assert "Judson had been there" in game.journal
    assert game.table.get(Person, "p1").at == "1909"


def test_news_tells_of_a_promotion_that_really_happened():
    game = knowing(home="1909")
    with game.arranging() as table:
        fates.rises(table, table.get(Person, "p1"))
    while game.run("happening.news").question.scene:
        pass
    assert "a bureaucrat" in game.answer("p1").entries[-1].text


def test_information_can_move_a_deadline():
    game = knowing()
    with game.arranging() as table:
        due = open_thread(table, Story(kind="job", text="Find the cat", due=table.now.day + 5)).due
    begun("information_thread_slack", game, parent="t1").answer()
    assert game.table.get(Thread, "t1").due == due + 14


def test_each_relative_dies_once_and_leaves_one_will():
    game = own_game().run("lives.begin", character="c1")
    assert recently_dead_relative(game.table, game.who) is None
    for _ in range(12):
        game.run("happening.relative_dies", policy=autoplay)
    dead = game.table.all(Person, "dead")
    close = [person.tie for person in dead if person.tie != "cousin"]
    assert len(dead) == 12
    assert len(close) == len(set(close))
    with game.arranging() as table:
        heirs = [recently_dead_relative(table, game.who) for _ in range(13)]
    assert len({person.id for person in heirs[:12]}) == 12
    assert heirs[12] is None


def test_disorder_sours_reactions_and_raises_prices_here_until_its_day():
    game = begun("trouble_disorder_bread").answer(dice=[2])
    assert reaction_dms(game.table) == [("The bread riots", -1)]
    assert game.run("happening.trouble_costs").cash == 10_000 - 40
    with game.arranging() as table:
        table.now.hex = "1909"
    assert (reaction_dms(game.table), game.run("happening.trouble_costs").cash) == ([], 10_000 - 40)
    with game.arranging() as table:
        table.now.hex, table.now.day = "1910", table.now.day + 3 * WEEK
    assert reaction_dms(game.run("thread.come_due").table) == []


@pytest.mark.parametrize(
    ("plot", "needed"), [("landfall_fair", False), ("move_progress", False), ("landfall_pox", True)]
)
def test_a_hand_can_be_lent_only_where_people_need_help(plot, needed):
    assert [it.needs_hands for it in open_threads(play_plot(plot).table, Trouble)] == [needed]


@pytest.mark.parametrize("word", [*rulebook().story.occasions[RELIEF].cues, ""])
def test_lending_a_hand_fits_that_trouble_and_not_another_on_the_same_world(word):
    """A trouble from an upgraded campaign has no word."""
    for seed in range(4):
        both = [Trouble(id=f"t9{n}", name="it", hex="1910", word=it) for n, it in enumerate((word, "war"))]
        game = Game(entities=both, seed=seed).run("happening.relief", thread_id="t90")
        (played,) = game.table.get(Deck, RELIEF).used
        needs = rulebook().plots[played].needs
        assert not needs or word in needs[0].split("|")


def test_a_contact_owes_a_favour_that_is_good_once():
    game = begun("meet_favour_crate").answer().run("contact.call_in").answer("money", dice=[3, 4])
    assert game.cash == 10_700
    assert open_threads(game.table) == []


def test_a_favour_can_put_papers_right_or_end_a_grudge():
    game = knowing(-3)
    with game.arranging() as table:
        for _ in range(2):
            owe_favour(table, stranger(table, "judge"), game.who)
        open_thread(table, Papers(text="Papers"))
        threat = Story(text="To collect", occasion="sequel.threat", cast=Cast(keys={"person": "person:p1"}))
        open_thread(table, threat)
    game.run("contact.call_in", thread_id="t1").answer()
    game.run("contact.call_in", thread_id="t2").answer("peace")
    assert open_threads(game.table) == []
    assert game.table.get(Person, "p1").attitudes == {"c1": 0}


@pytest.mark.parametrize(("dice", "cash", "feeling"), [([4, 4], 9_600, 0), ([3, 4], 10_000, -2)])
def test_a_visit_can_make_amends(dice, cash, feeling):
    assert not anyone_to_visit(knowing().table)
    game = knowing(-2)
    assert anyone_to_visit(game.table)
    game.run("contact.visit").answer("amends", dice=dice)
    assert (game.cash, game.table.get(Person, "p1").attitudes["c1"]) == (cash, feeling)
    assert not anyone_to_visit(game.table)


def test_random_persons_are_counted_react_and_leave_their_leader_in_the_cast():
    game = own_game().run("event.roll", dice=[2, 2, 2, 3, 4, 4, 4])
    assert "four police officers" in game.journal
    assert group(game) == "persons.warm"
    assert [person.role for person in game.table.all(Person)] == ["police officer"]


def thugs_attacking():
    return own_game().run("encounter.persons", dice=[1, 5, 2, 2, 1, 1])


def test_an_attack_can_be_bought_off_outrun_or_talked_down():
    assert thugs_attacking().answer("pay").cash == 10_000 - 4 * 25
    assert thugs_attacking().answer("run", dice=[3, 4]).question is None
    assert thugs_attacking().answer("talk", dice=[2, 2]).question is None


def test_an_attack_that_is_not_avoided_is_a_fight(monkeypatch):
    fights = []
    monkeypatch.setattr(
        "offtime.rules.stories.occasions.encounters.start_fight",
        lambda table, *foes, **how: fights.append((*foes, how["lethal"])),
    )
    thugs_attacking().answer("run", dice=[4, 4])
    assert fights == [("thug", 2, False)]


def test_an_empty_rock_has_nobody_but_the_odd_visitor():
    games = [own_game(uwp=EMPTY_ROCK, seed=seed).run("encounter.persons", dice=[1, 6]) for seed in range(20)]
    met = [person for game in games for person in game.table.all(Person)]
    assert 0 < len(met) < 14
    assert {person.role for person in met} <= {"crewmember", "scout", "prospector", "smuggler"}
    assert "1910" not in {person.home for person in met}
