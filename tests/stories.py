"""A campaign with a storyline of its own, for the tests of what shows one."""

from dataclasses import replace

from offtime.campaign.acts import Act
from offtime.campaign.campaign import Campaign
from offtime.engine.entities import to_json
from offtime.engine.steps import Call
from offtime.model.now import Week
from offtime.model.story import Story
from offtime.rules.core.threads import open_threads
from tests.campaigns import arrange, played_campaign

TRUTH = "the harbourmaster had scuttled her for the insurance"
PACK = f"""
[stories.wreck]
kind = "goal"
aim = "Learn who sank the Petrel"
about = "culprit"
cast.site = {{ is = "near" }}
cast.culprit = {{ role = "financier", at = "site", new = true }}
cast.witness = {{ role = "port clerk", new = true }}
cast.truth.one_of = {{ fraud = "{TRUTH}" }}
tracks.progress = {{ name = "The trail", size = 4, full = "end" }}
tracks.clock = {{ name = "{{culprit.first}} covers up", size = 3, weeks = "40", full = "end" }}

[stories.wreck.scenes.ask]
wait = {{ call = "Question {{witness}}", at = "witness", says = "{{witness}} had seen the Petrel go down." }}
text = "{{witness.first}} would talk only in the airlock."
ask = "Why does {{witness.first}} trust {{who.first}}?"
ways.listen.label = "Listen"

[stories.wreck.scenes.ask.ways.listen.won]
says = "It was a start."
tell = "It took until the air ran thin."
count.progress = 1
begin = "underwriters"
next = "follow"

[stories.wreck.scenes.follow]
wait = {{ call = "Search the wreck", at = "site", within = "20" }}
does.next = "end"

[stories.wreck.scenes.end]
does = {{ says = "{{culprit}} was behind it: {{truth}}.", ending = "solved", end = "done" }}

[stories.underwriters]
kind = "scheme"
aim = "The underwriters want the matter closed"
wait = {{ weeks = "30", says = "A letter came from the underwriters." }}
does.says = "They gave up."
"""


def with_a_goal(path):
    """At box 1, with a goal whose culprit and truth are hidden, and whose first lead is on this world."""
    path.parent.mkdir(parents=True, exist_ok=True)
    played_campaign(path, 0, goal="none")
    with Campaign.open(path) as campaign:
        campaign.configure(replace(campaign.settings, stops=[1], packs={"wreck.toml": PACK}))
        arrange(campaign, replace(campaign.look().get(Week), number=1))
        campaign.perform(Act(call=Call("story.begin", {"story": to_json(Story(plot="wreck"))})))
        assert goal_of(campaign).waiting
    return path


def goal_of(campaign):
    return open_threads(campaign.look(), Story, lambda it: it.plot == "wreck")[0]


def follow_the_lead(path):
    """It yields progress, a scheme, and a lead on another world."""
    with Campaign.open(path) as campaign:
        campaign.aside(None, "call.make", {"thread_id": goal_of(campaign).id})
        campaign.answer(None, "listen")
    return path
