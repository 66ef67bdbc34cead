"""What a pack can add with no Python, what the check finds in it, and what comes of changing it in play."""

import tomllib
from dataclasses import replace

import pytest
import tomli_w

from offtime.campaign.pack_faults import faults_in
from offtime.engine.entities import to_json
from offtime.engine.turn import autoplay
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.rulebook.packs import laid_over
from offtime.rules.core.threads import live_threads
from offtime.rules.stories.drawing import draw_plot
from tests.rules.stories.jobbing import MADE, MISSED, OWN, after, heard, offered, own_game, playing, thread

PACK = (
    OWN
    + """
[stories.purse]
on = "event.44"
unless = ["played.purse"]
cast.owner = { role = "clerk", new = true }
text = "{who.first} found {owner}’s purse."
ways.again = { label = "Look again", won.gain = 5 }
ways.keep = { label = "Keep it", won = { gain = 300, feel.owner = -2, fact.thief = 1 } }
ways.return = { label = "Return it", by = "Edu", difficulty = "average", won.feel.owner = 2, lost.days = 2 }

[stories.found_out]
on = "event.44"
needs = ["fact.thief", "won.purse"]
does = { says = "The purse was traced.", loss = 400 }

[stories.courier]
on = "patron"
fee = 4000
aim = "Carry a case for {patron}"
pitch = "{patron.first} had a case for {buyer} on {port}."
cast.port = { is = "near", needs = ["inhabited"] }
cast.buyer = { role = "broker", at = "port", new = true }
cast.contents.one_of = { gems = "gems" }
tracks.heat = { name = "Heat", size = 9, weeks = "1", full = "caught", tick.says = "{patron} fretted." }

[stories.courier.scenes.customs]
text = "There was a queue at customs."
cast.officer = "customs officer"
ways.bluff = { label = "Lie", by = "Soc", difficulty = "average", won.next = "handover", lost.next = "held" }

[stories.courier.scenes.held]
wait = { days = "3", says = "{officer.first} kept the case for a while." }
does = { says = "{officer.first} gave it back.", next = "handover" }

[stories.courier.scenes.handover]
wait = { at = "buyer", within = "8" }
text = "{buyer.first} opened the case: {contents}."
ways.take = { label = "Take the fee", won = { pay = 100, begin = { on = "return_trip", weeks = "2" } } }

[stories.courier.scenes.caught]
does = { says = "The police came.", end = "failed" }

[stories.return_trip]
fee = 1000
aim = "Take {buyer}’s answer back"
pitch = "{buyer.first} had an answer to send."
cast.buyer = "@buyer"
does = { says = "It was delivered.", pay = 100 }

[rumours.stock.frames.test_cache]
payoff = "find"
text = "there was a cache"
true = "There was."
false = "There was not."
"""
)


def with_pack():
    return own_game(packs={"p": PACK})


def event_44(game):
    return game.run("event.roll", dice=[4, 4])


def at_customs():
    game = with_pack()
    job = Story(plot="courier", occasion="patron", cast=Cast(keys={"port": "world:1909"}))
    return game.run("story.begin", story=to_json(job)).answer("begin")


def handed_over():
    return at_customs().answer("bluff", dice=MADE).run("travel.arrive", hex="1909", policy=to_our_scene)


def to_our_scene(question, turn):
    return (
        None
        if "take" in [it.id for it in question.options] and "fee" in repr(question)
        else autoplay(question, turn)
    )


def test_the_pack_is_sound_and_its_job_can_be_drawn():
    assert faults_in({"p": PACK}) == []
    with with_pack().arranging() as table:
        assert draw_plot(table, Story(occasion="patron"), among={"courier"}) == "courier"


@pytest.mark.parametrize(
    ("way", "dice", "cash", "feeling", "days"),
    [
        ("keep", [], 10_300, -2, 0),
        ("way again", [], 10_005, None, 0),
        ("return", MADE, 10_000, 2, 0),
        ("return", MISSED, 10_000, None, 2),
    ],
)
def test_an_event_has_choices_and_consequences(way, dice, cash, feeling, days):
    game = event_44(with_pack())
    began = game.table.now.day
    game.answer(way, dice=dice)
    assert (game.cash, game.table.get(Person, "p1").attitudes.get("c1")) == (cash, feeling)
    assert game.table.now.day == began + days


@pytest.mark.parametrize(("way", "cash"), [("keep", 9900), ("return", 10_000)])
def test_a_story_can_need_an_earlier_one(way, cash):
    game = event_44(with_pack()).answer(way, dice=MADE)
    with game.arranging() as table:
        drawn = draw_plot(table, Story(occasion="event.44"), among={"purse", "found_out"})
    assert drawn == "found_out" * (way == "keep")
    assert (event_44(game) if drawn else game).cash == cash


@pytest.mark.parametrize("dice", [MADE, MISSED])
def test_a_job_branches_waits_crosses_worlds_and_leads_to_another(dice):
    game = at_customs().answer("bluff", dice=dice)
    if dice == MISSED:
        assert "gave it back" not in after(game, 2).journal
        assert "gave it back" in after(game, 1).journal
    job = thread(game, "job")
    assert (job.scene, job.hex, "gems" in game.journal) == ("handover", "1909", False)
    assert job.id not in game.run("options.choose").options
    game.run("travel.arrive", hex="1909", policy=to_our_scene).answer("take")
    assert (game.table.get(Story, job.id).status, "gems" in game.journal) == ("done", True)
    assert [it.amount for it in game.ledger if it.kind == "fee"] == [4000]
    assert after(game, 13).question is None
    sequel = playing(after(game, 1))
    assert (sequel.plot, sequel.parent, sequel.cast.keys["buyer"]) == (
        "return_trip",
        job.id,
        job.cast.keys["buyer"],
    )
    assert game.answer("begin").ledger[-1].amount == 1000


C = "stories.courier"
FAULTS = {
    f"{C}.scenes.attic": ("{ does.says = 'Dust.' }", "", "nothing leads to this scene"),
    f"{C}.scenes.caught.does": ("{ replace = true, next = 'caught' }", f"{C}.scenes.caught", "can never end"),
    f"{C}.scenes.held.text": ("'{nobody} came.'", "", "unknown slot {nobody}"),
    f"{C}.scenes.held.meet": ("'oficer'", "", "did you mean officer"),
    f"{C}.scenes.customs.ways.bluff.by": ("'Fast Tlk'", "", "did you mean Fast Talk"),
    f"{C}.scenes.customs.ways.bluff.difficulty": ("'hard'", "", "called hard"),
    f"{C}.scenes.customs.ways.bluff.won.feel.nobody": (
        "1",
        f"{C}.scenes.customs.ways.bluff.won",
        "no person",
    ),
    f"{C}.scenes.handover.ways.take.won.then": ("'law.chek'", "", "no step called law.chek"),
    "stories.purse.ways.keep.won.begin": ("'sequl'", "", "no story called sequl"),
    "stories.purse.ways.keep.won.next": ("'nowhere'", "", "no scene called nowhere"),
    "stories.purse.ways.return.by": ("'Edukation'", "", "no skill called Edukation"),
    "stories.purse.cast.friend": ("{ is = 'frend' }", "", "`is` cannot be frend"),
    "stories.purse.ways.return.won.cases": (
        "[{ needs = ['towns'] }, { next = 'x' }]",
        "stories.purse.ways.return.won.cases.1.next",
        "no scene called x",
    ),
    "stories.found_out.needs": ("['won.pursse']", "", "did you mean purse"),
    "stories.found_out.on": ("'event44'", "", "no occasion called event44"),
    "stories.return_trip.cast.seller": (
        "'@seller'",
        f"{C}.scenes.handover.ways.take.won.begin",
        "role seller",
    ),
    "story.occasions.lead.instead.pressur": ("['towns']", "", "did you mean pressure"),
    "story.occasions.fork.instead.lead": ("['towns']", "", "needs the role contact"),
    "story.occasions.halfway.instead.pressure": ("['law 8 or so']", "", "is not a condition"),
    "events.in_a_light_campaign.cake": ("{ title = 'Cake', scenes = ['{who} ate.'] }", "", "cannot have"),
}
"""By the key that is changed: its new value, the key that is blamed if that is another, and the cause."""


def changed(*changes):
    return tomli_w.dumps(laid_over(tomllib.loads(PACK), tomllib.loads("\n".join(changes))))


@pytest.mark.parametrize("key", FAULTS)
def test_the_check_finds_each_kind_of_fault_at_a_key_that_is_in_the_pack(key):
    """All are in one pack, which is checked once."""
    faults = faults_in({"p": changed(*(f"{at} = {it[0]}" for at, it in FAULTS.items()))})
    _, blamed, cause = FAULTS[key]
    assert [it for it in faults if it.startswith(f"p: {blamed or key}: ") and cause in it], faults
    assert len(faults) == len(FAULTS)


STAGES = {
    "an event": lambda: event_44(with_pack()),
    "a mission on offer": lambda: offered(game=with_pack()),
    "a mission in hand": lambda: offered(game=with_pack()).answer("accept"),
    "a mission's scene": lambda: offered(game=with_pack()).answer("begin"),
    "a rumour": lambda: heard("test_cache", game=with_pack()),
    "a rumour's scene": lambda: heard("test_cache", game=with_pack()).run("story.take_up", thread_id="t1"),
    "a scene": at_customs,
    "a wait": lambda: at_customs().answer("bluff", dice=MISSED),
    "a journey": lambda: at_customs().answer("bluff", dice=MADE),
    "the last scene": handed_over,
    "a sleeping sequel": lambda: handed_over().answer("take"),
}
REWRITTEN = {
    "removed": "",
    "renamed": PACK.replace("held", "kept")
    .replace("handover", "sale")
    .replace("bluff", "lie")
    .replace("heat", "x"),
    "recast": PACK.replace("officer", "guard").replace("buyer", "fence").replace("owner", "loser"),
    "of other kinds": changed(
        f"{C}.cast.contents = {{ replace = true, role = 'stowaway' }}",
        f"{C}.scenes.handover.text = '{{contents.first}} got out, and {{contents.they}} ran.'",
        f"{C}.scenes.customs.cast.bribe.dice = '2Dx10'",
        f"{C}.scenes.held.does.loss = 'bribe'",
        f"{C}.scenes.handover.wait.says = '{{bribe.cr}} had changed hands.'",
        "stories.purse = { on = 'meet.warm', text = '{person} lost it.', does.says = '{person} left.' }",
        "jobs.missions.underworld.missions.test_book = { scenes = [], arrival = 'It was there.' }",
        "rumours.stock.frames.test_cache = { payoff = 'person', needs = ['person'], true = '{person}' }",
    ),
}


@pytest.mark.parametrize("how", REWRITTEN)
@pytest.mark.parametrize("stage", STAGES)
def test_changing_the_pack_never_stops_play_and_leaves_nothing_hanging(stage, how):
    game = STAGES[stage]()
    ours = {it.id for it in live_threads(game.table, Story) if it.kind not in ("power", "trouble")}
    in_view = bool(game.question) or any(game.table.get(Story, it).listed for it in ours)
    assert ours
    game.settings = replace(game.settings, packs={"p": REWRITTEN[how]})
    if game.question:
        game.answer(policy=autoplay)
    for _ in range(6):
        for story in live_threads(game.table, Story, lambda it: it.id in ours):
            with game.arranging() as table:
                table.now.hex = story.hex or table.now.hex
            game.run("story.take_up", thread_id=story.id, policy=autoplay)
        after(game, 60 if _ else 14, policy=autoplay)
    assert live_threads(game.table, Story, lambda it: it.id in ours) == []
    if how == "removed":
        assert sum(it.kind == "lost" for it in game.entries) == in_view
