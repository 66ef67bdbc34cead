import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.history import History
from offtime.campaign.outlook import outlook
from offtime.campaign.storylines import people_in, storylines
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.thread import Papers, Thread, Trouble
from offtime.model.world import World
from tests.campaigns import offtime
from tests.playing import Game
from tests.stories import follow_the_lead, goal_of, with_a_goal


@pytest.fixture
def path(tmp_path):
    return with_a_goal(tmp_path / "wreck.offtime")


def test_a_goal_has_its_tracks_its_lead_and_a_call(path):
    with Campaign.open(path) as campaign:
        table, goal = campaign.look(), goal_of(campaign)
        now, witness = outlook(table), table.get(Person, goal.cast.id_of("witness", Person))
        assert [str(it) for it in now.goal.tracks] == ["The trail ○○○○", "The other side ○○○"]
        assert now.goal.lead == f"Next: Question {witness.name}, here on {table.world.name}."
        assert now.calls == [(goal.id, f"Question {witness.name}")]
        assert people_in(table, [goal]) == [witness]


def test_a_lead_followed_moves_the_track_the_heading_and_the_threats(path):
    with Campaign.open(follow_the_lead(path)) as campaign:
        table = campaign.look()
        now, site = outlook(table), table.get(World, goal_of(campaign).hex)
        assert (now.goal.tracks[0].filled, now.goal.deadline) == (1, "140 days left")
        assert now.goal.lead == f"Next: Search the wreck, on {site.name}, 1 parsec away."
        assert now.heading == site
        assert now.threats[0].thread.text == "The underwriters want the matter closed"
        assert not now.threats[0].lead
        assert (now.may_call, now.calls) == (False, [])


def test_the_outlook_loads_no_closed_thread(path, monkeypatch):
    asked, rows = [], History.rows
    monkeypatch.setattr(History, "rows", lambda *args: asked.append(args[1:]) or rows(*args))
    with Campaign.open(path) as campaign:
        outlook(campaign.look())
    assert {shelf for kind, shelf in asked if kind == "thread"} == {"open", "passing"}
    assert ("person", None) not in asked


def test_what_counts_as_a_threat():
    game = Game()
    today, here = game.table.now.day, game.table.now.hex
    with game.arranging() as table:
        for it in [
            Trouble(id="t1", text="riots", name="riots", hex=here, law=2),
            Trouble(id="t2", text="a fair", name="a fair", hex=here, reaction=1),
            Trouble(id="t3", text="far riots", name="riots", hex="1909", law=2),
            Papers(id="t4", text="papers"),
            Thread(id="t5", text="soon", due=today + 14),
            Thread(id="t6", text="later", due=today + 15),
            Story(id="t7", text="muted", kind="scheme", muted=True),
            Story(id="t8", text="an aim", kind="power", due=today + 1),
        ]:
            table.add(it)
    assert [it.thread.text for it in outlook(game.table).threats] == ["papers", "soon", "riots"]


def test_every_thread_is_in_one_storyline_after_its_cause():
    parents = {"t1": "", "t2": "t1", "t3": "t1", "t4": "t2", "t5": "gone", "t6": "t7", "t7": "t6", "t9": "t8"}
    threads = [Story(id="t8", kind="power"), *(Thread(id=id, parent=it) for id, it in parents.items())]
    found = storylines(Game(entities=threads).table)
    assert [" ".join(f"{it.id}/{depth}" for it, depth in line.branches) for line in found] == [
        "t1/0 t2/1 t4/2 t3/1",
        "t5/0",
        "t6/0 t7/1",
        "t8/0",
        "t9/0",
    ]


def test_the_terminal_says_where_the_story_stands_and_makes_the_call(path):
    shown = " ".join(offtime("terminal", path, typed="c\n").output.split())
    assert "Goal: Learn who sank the Petrel · The trail ○○○○ · The other side ○○○ · Next: Question" in shown
    assert "There is time for one personal call" in shown
    with Campaign.open(path) as campaign:
        campaign.undo()
    shown = " ".join(offtime("terminal", follow_the_lead(path), typed="c\n").output.split())
    assert "Threat: The underwriters want the matter closed" in shown
    assert "This week’s personal call has been made." in shown


def test_the_terminal_changes_the_teller_and_the_tone(path):
    offtime("terminal", path, typed="v\n1\n3\nv\n\n\n")
    with Campaign.open(path) as campaign:
        assert (campaign.settings.teller, campaign.settings.tone) == ("player", "light")
