"""A storyline's page, the factions' pages, and what none of them may show."""

import json
import re
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from offtime.campaign.acts import Act
from offtime.campaign.campaign import Campaign
from offtime.campaign.export.book import as_book
from offtime.campaign.export.formats import FORMATS
from offtime.campaign.export.vault import as_notes
from offtime.engine.steps import Call
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.records import Entry, Mention
from offtime.model.story import Story
from offtime.model.thread import Thread, Trouble
from offtime.model.world import World
from offtime.rules.core.threads import open_threads
from tests.browsing import click
from tests.campaigns import arrange, offtime
from tests.stories import TRUTH, follow_the_lead, goal_of, with_a_goal

URL = "/c/wreck/"


@pytest.fixture
def path(home):
    return with_a_goal(home / "wreck.offtime")


@pytest.fixture
def goal(path):
    with Campaign.open(follow_the_lead(path)) as campaign:
        return goal_of(campaign)


def words_of(client, page):
    reply = client.get(URL + page)
    assert reply.status_code == 200, page
    return " ".join(re.sub("<[^>]*>", " ", reply.text.partition("<main")[2].partition("</main")[0]).split())


def everything_shown(client, path, *pages, asked_about=()):
    """Every page that a link leads to, every terminal view and every export, without JSON's `state`."""
    shown, ahead = {}, [URL, *(URL + it for it in pages)]
    while ahead:
        if (url := ahead.pop()) not in shown:
            shown[url] = client.get(url).text
            links = re.findall(f'href="({URL}[^"#?]*)"', shown[url])
            ahead += [
                it for it in links if not re.search("/(tables|oracles?|odds|export|settings/packs)", it)
            ]
    with Campaign.open(path) as campaign:
        for step, args in [("edit.person", {}), *(("oracle.about", {"about": it}) for it in asked_about)]:
            campaign.aside(None, step, args)
            asked = campaign.question
            campaign.answer(None, asked.default if args else "cancel")
            shown[step, *args.values()] = f"{asked}{campaign.progress}{campaign.journal.lines(last=3)}"
            campaign.undo()
            campaign.undo()
    shown["terminal"] = " ".join(offtime("terminal", path, typed="t\nf\np\nj\nq\n").output.split())
    with Campaign.open(path) as campaign:
        made = {name: it.make(campaign, True) for name, it in FORMATS.items()}
    vault = ZipFile(BytesIO(made.pop("vault")))
    shown["vault"] = "\n".join(f"{name}\n{vault.read(name).decode()}" for name in vault.namelist())
    whole = json.loads(made.pop("json"))
    assert TRUTH in json.dumps(whole.pop("state"))
    return (
        shown | {"json": json.dumps(whole, ensure_ascii=False)} | {n: it.decode() for n, it in made.items()}
    )


def test_a_hidden_truth_and_its_culprit_are_shown_nowhere_until_the_story_tells(client, path, goal):
    with Campaign.open(path) as campaign:
        culprit = campaign.look().get(Person, goal.cast.id_of("culprit", Person))
    secrets = (TRUTH, culprit.name, f"{culprit.name.split()[0]} covers up")
    shown = everything_shown(
        client,
        path,
        f"person/{culprit.id}",
        f"world/{culprit.home}",
        asked_about=[goal.key, f"world:{culprit.home}"],
    )
    assert {URL + "cast", URL + f"thread/{goal.id}", URL + "factions"} <= shown.keys()
    assert [(where, it) for where, text in shown.items() for it in secrets if it in text] == []

    with Campaign.open(path) as campaign:
        arrange(campaign, replace(campaign.look().now, hex=goal.hex))
        campaign.perform(Act(call=Call("story.take_up", {"thread_id": goal.id})))
    told = {
        where
        for where, text in everything_shown(client, path).items()
        if all(it in text for it in secrets[:2])
    }
    assert {URL + f"thread/{goal.id}", "terminal", "html", "markdown", "vault", "json"} <= told


def test_someone_named_but_not_yet_placed_has_no_known_home(client, path):
    with Campaign.open(path) as campaign:
        story = goal_of(campaign)
        culprit = campaign.look().get(Person, story.cast.id_of("culprit", Person))
        story.named.append(culprit.key)
        arrange(campaign, story)
    assert "Home Not known" in words_of(client, f"person/{culprit.id}")
    assert culprit.name in words_of(client, "cast")
    assert culprit.name not in words_of(client, f"world/{culprit.home}")


def test_a_storyline_has_its_causes_its_people_and_the_lines_of_all_that_it_led_to(client, path, goal):
    with Campaign.open(path) as campaign:
        campaign.note("Who wrote it?")
        witness = campaign.look().get(Person, goal.cast.id_of("witness", Person))
    page = words_of(client, f"thread/{goal.id}")
    assert re.search("What led to what Learn who sank the Petrel Goal .* The underwriters want", page)
    assert f"Who and where {witness.name}" in page
    assert re.search("It was a start.* A letter came from the underwriters.* Who wrote it", page)
    assert re.search("Storylines Learn who sank .* The underwriters want", words_of(client, "threads"))


def test_a_storyline_with_a_dormant_branch_is_listed(client, path, goal):
    with Campaign.open(path) as campaign:
        arrange(campaign, Story(id="t99", text="Left far behind", parent=goal.id, dormant=True))
    assert "Left far behind" in words_of(client, "threads")


def test_a_goal_opens_with_its_story_so_far(client, path, goal):
    with Campaign.open(path) as campaign:
        foe = campaign.look().get(Person, goal.cast.id_of("witness", Person))
        cast = replace(goal.cast, keys=goal.cast.keys | {"foe": foe.key})
        arrange(campaign, replace(goal, cast=cast, learnt=["It was <i>.", "So it was."], costs={"wounds": 2}))
    told = f"In the way {foe.name} .* Learnt so far It was &lt;i&gt;. So it was. Cost so far Two wounds"
    told += " .*What led"
    assert re.search(told, words_of(client, f"thread/{goal.id}"))


@pytest.mark.parametrize("is_after_an_oracle", [False, True])
def test_a_clue_that_the_player_has_told_stands_among_the_others(client, path, goal, is_after_an_oracle):
    with Campaign.open(path) as campaign:
        arrange(campaign, replace(goal, learnt=["It was so.", "So it was."], clues_asked={"Who lied?": 1}))
        about = (Mention(goal.key, goal.text),)
        entry = Entry(
            goal.opened, "1910", "goal", "That led to a discovery.", mentions=about, asked="Who lied?"
        )
        oracle = Entry(goal.opened, "1910", "event", "“Was it the mate?” Yes.", asked="Who lied?")
        campaign.history.add_records([entry, oracle] if is_after_an_oracle else [entry])
        campaign.note("The mate did.", campaign.journal.end())
        # Two goals of one shape ask the same questions.
        of_another = replace(entry, day=goal.opened + 7, mentions=(Mention("thread:t900", "Another goal"),))
        campaign.history.add_records([of_another])
        campaign.note("The cook did.", campaign.journal.end())
    assert "Learnt so far It was so. Who lied? The mate did. So it was." in words_of(
        client, f"thread/{goal.id}"
    )


def test_the_book_and_the_vault_tell_each_storyline_by_itself(path, goal):
    with Campaign.open(path) as campaign:
        campaign.note("Who wrote it?")
        book, notes = as_book(campaign), as_notes(campaign)
        first_line = campaign.journal.lines()[0].entry.text[:20]
    tale = book.partition(f'<section class="tale" id="{goal.key}">')[2].partition("</section>")[0]
    note = notes["Storylines/Storyline - Learn who sank the Petrel.md"]
    for text in (tale, note):
        assert re.search("The trail ●○○○.*It was a start.*A letter came.*Who wrote it", text, re.S)
        assert first_line not in text
    assert "\n  - [[Threads/The underwriters want the matter closed|" in note
    assert "[[Storylines/Storyline - Learn" in notes["Threads/The underwriters want the matter closed.md"]
    assert book.count("It was a start") == 2
    assert "Concerns: Learn" not in tale + note


def test_a_link_in_the_vault_has_the_whole_of_a_long_title(path):
    title = "Learn what the harbourmaster did with the log of the Petrel, and why"
    with Campaign.open(path) as campaign:
        arrange(campaign, Thread(id="t99", text=title))
        assert f"|{title}]]" in as_notes(campaign)["Test.md"]


@pytest.mark.thorough
def test_a_storyline_is_muted_and_steered_for_from_its_page(page, path, goal, axe):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{URL}thread/{goal.id}")
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    click(page, "as the destination")
    expect(page.locator("#panel-the-story")).to_contain_text("Bound for")
    for button, muted in (("Mute", [True, True]), ("Unmute", [False, False])):
        page.goto(f"{URL}thread/{goal.id}")
        click(page, button)
        with Campaign.open(path) as campaign:
            ours = open_threads(campaign.look(), Story, lambda it: goal.id in (it.id, it.parent))
        assert [it.muted for it in ours] == muted
    page.goto(URL + "map")
    expect(page.locator(".map-view .destination")).to_have_count(1)
    click(page, "Clear the destination")
    expect(page.locator("#panel-the-story")).not_to_contain_text("Bound for")


def test_a_faction_has_a_page_and_a_world_shows_its_powers_and_troubles(client, path):
    with Campaign.open(path) as campaign:
        here = campaign.look().get(World, campaign.look().now.hex)
        face = Person(id="x1", name="Ida Quill", pronoun="she", role="factor", home=here.hex)
        line = {"kind": "line", "about": "shipping line", "hex": here.hex}
        arrange(
            campaign,
            face,
            Faction(id="x2", name="the <b> Line", face="x1", rival="x3", standing=-3, aim="x4", **line),
            Faction(id="x3", name="the Cinder Ring", near=False, **line),
            Story(id="x4", kind="power", text="It wants the berths", plot="wreck", counts={"clock": 2}),
            Trouble(id="x5", text="The cargo ban", name="the cargo ban", hex=here.hex, parent="x4"),
        )
    page = words_of(client, "faction/x2")
    for fact in ("The &lt;b&gt; Line", "Ida Quill", "It wants the berths", "The Cinder Ring", "Hostile (−3)"):
        assert fact in page
    assert "Towards its aim: 2 of 3" in client.get(URL + "faction/x2").text
    assert "Left behind" in words_of(client, "factions").partition("The Cinder Ring")[0]
    world = words_of(client, f"world/{here.hex}")
    assert re.search("What is going on .*The cargo ban.* Powers within reach .*The Cinder Ring", world)
    assert "It wants the berths" not in words_of(client, "threads").partition("In the background")[0]
    assert "It wants the berths" not in client.get(URL).text
    assert client.get(URL + "faction/nobody").status_code == 404
