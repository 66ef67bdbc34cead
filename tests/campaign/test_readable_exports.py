"""The book and the Markdown read as a story, and a goal is summed up alike wherever it is shown."""

import re
from dataclasses import replace

import pytest

from offtime.campaign.acts import Act
from offtime.campaign.campaign import Campaign
from offtime.campaign.export.book import as_book
from offtime.campaign.export.markdown import as_markdown
from offtime.campaign.export.paragraphs import Wordings, set_in_paragraphs, short_title
from offtime.campaign.export.vault import as_notes
from offtime.engine.entities import to_json
from offtime.engine.steps import Call
from offtime.model.character import Character
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.records import Entry, Mention
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.rules.core.threads import open_threads
from offtime.rules.stories.goals import goals
from tests.campaigns import arrange, offtime, played_campaign
from tests.playing import new_campaign

PACK = """
[stories.hunt]
kind = "goal"
aim = "Find the wrecker"
cast.foe = { role = "financier", new = true }

[stories.hunt.tracks.progress]
name = "The trail"
size = 3
full = "end"
learnt.1 = { says = ["{foe} had the log.", "{foe} hid the log."], tell = "Only an offer." }
learnt.2.says = "The log was forged."

[stories.hunt.scenes.ask]
wait = { call = "Ask around", says = "Somebody knew." }
does = { says = "It took a bribe.", loss = "100", count.progress = 1, next = "ask" }

[stories.hunt.scenes.end]
does = { says = "The court believed it.", ending = "solved", end = "done" }
"""


def line(kind, text, *keys, marks=()):
    return Entry(1, "0101", kind, text, (), tuple(Mention(key, "") for key in keys), marks)


@pytest.fixture
def set_out(campaign):
    wordings = Wordings(campaign.look().rules)
    return lambda *lines: set_in_paragraphs(wordings, lines)


def test_a_wound_and_bare_marks_join_the_scene_before(set_out):
    scene, note = set_out(
        line("label", "Event 44: Meet someone."),
        line("job", "The rope broke.", marks=("Edge −1",)),
        line("note", "Ouch."),
        line("wound", "Ada was slightly hurt.", marks=("Job: failed",)),
        line("quiet", "", marks=("Edge +3", "1 day lost")),
    )
    assert (scene.text, note.text) == ("The rope broke. Ada was slightly hurt.", "Ouch.")
    assert scene.changes == ("Edge −1", "Job: failed", "Edge +3", "1 day lost")
    assert scene.labels == ("Event 44: Meet someone.",)


def test_a_label_heads_a_note_that_was_written_on_it(set_out):
    (note,) = set_out(line("label", "Robbed (45)."), line("note", "They took the boots."))
    assert note.asked == "Robbed (45)."


def test_each_offer_has_its_own_paragraph(set_out):
    paragraphs = set_out(
        line("interview", "Kim Orr had work. He was a clerk, thin.", "person:p1"),
        line("patron", "Jo Vane had the book.", "person:p2"),
        line("patron", "Ada declined."),
        line("patron", "Lu Ash had been poisoned.", "person:p3"),
        line("interview", "Kim had work to offer.", "person:p1"),
    )
    assert [it.text[:6] for it in paragraphs] == ["Kim Or", "Lu Ash", "Kim ha"]


def test_news_is_set_apart_unless_a_traveller_is_in_it(set_out):
    told = [line("power", "The Ring struck."), line("news", "Ada hid him.", "character:c1")]
    assert [it.kind == "news" for it in set_out(*told)] == [True, False]


def test_a_concern_is_short_and_is_marked_only_when_the_matter_changes(set_out):
    ours = line("goal", "A lead.", "thread:t1", marks=("Concerns: Find Kenji, who vanished",))
    paragraphs = set_out(ours, ours, line("news", "War."), ours, line("event", "Rain."), ours)
    assert [n for n, it in enumerate(paragraphs) if it.changes == ("Concerns: Find Kenji…",)] == [0, 5]
    assert short_title("Take the long-lost heiress of Tasi to the court of Vesper").endswith("of Tasi…")
    assert len(short_title("x" * 99)) < 50


def test_the_appendices_keep_to_what_matters_and_the_vault_keeps_all(campaign):
    now, usual = campaign.look().now, {"pronoun": "she", "role": "clerk", "home": "1910"}
    people = [
        Person(id="x1", name="Once Met", meetings=1, **usual),
        Person(id="x2", name="Twice Met", meetings=2, **usual),
        Person(id="x3", name="Ilse Noted", **usual),
        Person(id="x4", name="Never Named", meetings=2, **usual),
    ]
    met = Entry(
        now.day, now.hex, "event", "Once, Twice.", (), tuple(Mention(it.key, it.name) for it in people)
    )
    repaid = Thread(id="x5", kind="favour", text="A favour long repaid", status="done")
    arrange(campaign, *people, repaid, records=[met])
    campaign.note("I liked Ilse Noted.")
    back, vault = as_markdown(campaign).partition("## Cast")[2], str(as_notes(campaign))
    names = [*(it.name for it in people), repaid.text]
    assert [it for it in names if it in back] == ["Twice Met", "Ilse Noted"]
    assert all(it in vault for it in [*names, "Event "])
    book = as_book(campaign)
    assert {*re.findall('href="#(.*?)"', book)} <= {*re.findall('id="(.*?)"', book)}


def test_a_traveller_who_never_set_out_is_kept_for_the_back(tmp_path):
    with Campaign.open(played_campaign(tmp_path / "two.offtime", weeks=0, party=2)) as campaign:
        now = campaign.look().now
        gone, kept = (campaign.look().get(Character, it).name for it in now.party)
        arrange(campaign, replace(now, party=now.party[1:]))
        front, _, back = as_markdown(campaign).partition("## Where things stand")
    assert (gone in front, kept in front) == (False, True)
    assert f"{gone} came of age" in back.partition("## Earlier lives")[2]


def test_a_goal_is_summed_up_with_only_what_has_been_told(tmp_path):
    path = played_campaign(tmp_path / "hunt.offtime", 0, goal="none")

    def follow(campaign):
        campaign.perform(Act(call=Call("story.take_up", {"thread_id": goal.id})))
        while campaign.question.id.startswith("story."):
            campaign.answer(None, campaign.question.options[0].id)

    def summaries(campaign):
        whole = as_markdown(campaign), as_notes(campaign)["Test.md"], as_book(campaign)
        return [re.search("(## |<h2>)Goals(.*?)(\n## |</section>)", it, re.S)[2] for it in whole]

    with Campaign.open(path) as campaign:
        campaign.configure(replace(campaign.settings, stops=[1], teller="player", packs={"hunt.toml": PACK}))
        arrange(campaign, replace(campaign.look().get(Week), number=1))
        campaign.perform(Act(call=Call("story.begin", {"story": to_json(Story(plot="hunt"))})))
        (goal,) = open_threads(campaign.look(), Story, lambda it: it.plot == "hunt")
        foe = campaign.look().get(Person, goal.cast.id_of("foe", Person)).name
        assert not re.search(f"{foe}|Learnt", str(summaries(campaign)))
        follow(campaign)
        (fact,) = campaign.look().get(Story, goal.id).learnt
        assert any(fact in it.entry.text for it in campaign.journal.lines())
        shown = summaries(campaign)
    shown.append(" ".join(offtime("terminal", path, typed="t\nq\n").output.split()))
    for text in shown:
        assert re.search(f"In the way.*{foe}.*Learnt so far.*{fact}.*Cost so far.*Cr100", text, re.S)
        assert not re.search("forged|Only an offer", text)
    with Campaign.open(path) as campaign:
        follow(campaign)
        follow(campaign)
        for text in summaries(campaign):
            assert re.search(f"{fact}.*forged.*Cr300.*Ending.*The court believed it", text, re.S)


def test_the_cast_has_the_lead_who_has_yet_to_be_met(tmp_path):
    with Campaign.open(new_campaign(tmp_path / "a.offtime")) as campaign:
        campaign.perform(Act(call=Call("goal.first", {"kind": "mystery"})))
        while not (id := goals(campaign.look())[-1].cast.id_of("contact", Person)):
            campaign.answer(None, campaign.question.default)
        lead = campaign.look().get(Person, id)
        assert lead.meetings < 2
        assert f"**{lead.name}.**" in as_markdown(campaign).partition("## Cast")[2]
