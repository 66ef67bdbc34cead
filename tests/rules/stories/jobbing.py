"""Setting up stories, jobs and rumours for tests, by name and never by what a seed draws."""

from offtime.engine.entities import to_json
from offtime.engine.turn import autoplay
from offtime.model.story import Cast, Story, Tip
from offtime.model.thread import Thread
from offtime.rulebook.book import rulebook
from offtime.rules.core.strangers import stranger
from offtime.rules.stories.playing import start
from tests.playing import EMPTY_JUMPS, Game

MADE, MISSED = [1, 1], [6, 6]
"""An average task. A difficult one has a third die."""
MADE_HARD, MISSED_HARD = [1, 1, 1], [6, 6, 6]
BY_THE_BOOK = {"action.real_risk": False}
"""The switches under which tasks have T4's own odds."""

_TWISTS = ", ".join(
    f'{{ id = "{it}", kind = "{it}", truth = "It held love poems.", gift = "{gift}" }}'
    for it, gift in {"plain": "", "keepsake": "brass key", "conscience": "", "offer": "", "broke": ""}.items()
)
OWN = f"""
story.pace.open_business_percent = 0
{"".join(EMPTY_JUMPS.values())}

[jobs.missions.errands.missions.test_escort]
title = "The escort"
patrons = ["escort"]
away = true
fee = 1000
mark = "clerk"
things = ["urn"]
pitch = "{{patron.first}} wanted company."
errand = "See {{patron}} to {{world}}"
arrival = "{{mark.first}} was at the gate."
twists = [{{ id = "plain", kind = "plain", truth = "It held love poems." }}]

[jobs.missions.underworld.missions.test_book]
title = "The book"
patrons = ["crook"]
needs = ["towns"]
fee = 4000
mark = "bookkeeper"
things = ["book"]
pitch = "{{patron.first}} wanted a {{thing}} back from {{mark}}."
errand = "Get the {{thing}} back from {{mark}}"
failure = "By morning the room was empty."
twists = [{_TWISTS}]

[[jobs.missions.underworld.missions.test_book.scenes]]
text = "{{mark.first}} had moved."
ways = [
  {{ label = "Ask", by = ["Streetwise"], risk = "cost", won = "Somebody knew.", lost = "Nobody knew." }},
  {{ label = "Read", by = ["Administration"], risk = "days", won = "It was on file.", lost = "It was not." }},
  {{ label = "Watch", by = ["End"], risk = "wound", won = "It paid off.", lost = "A roof gave way." }},
]

[[jobs.missions.underworld.missions.test_book.scenes]]
text = "The {{thing}} was upstairs."
ways = [
  {{ label = "Climb", by = ["Athletics"], risk = "hurt", won = "The pipe held.", lost = "The pipe gave." }},
  {{ label = "Bluff", by = ["Fast Talk"], risk = "law", won = "It worked.", lost = "The police came." }},
  {{ label = "Push in", by = ["Str"], risk = "", won = "The door gave.", lost = "The door held." }},
]
"""
"""Two missions, nothing in jump, and no event given over to open business."""


def own_game(*party, **options):
    return Game(*party, **{"packs": {"own": OWN}, "switches": BY_THE_BOOK, **options})


def offered(mission="test_book", twist="plain", game=None, hex="1910", fee=4000):
    """A game at the offer of this mission, with the twist that has this id."""
    game = game or own_game()
    with game.arranging() as table:
        keys = {"patron": stranger(table, "merchant").key, "world": f"world:{hex}"}
    job = Story(plot=mission, occasion="patron", cast=Cast(keys=keys, picks={"twist": twist}))
    game.run("story.begin", story=to_json(job))
    with game.arranging() as table:
        job = table.get(Story, playing(game).id)
        job.fee = fee
    return game.run("job.consider", thread_id=job.id)


def begun(plot, game=None, *, parent="", dice=(), **roles):
    """A game in the first scene of this plot. Roles are keys, and its {person} is p1."""
    game = game or own_game()
    with game.arranging() as table:
        keys = {"person": stranger(table, "engineer", pronoun="she").key, "far": "world:1909", **roles}
        occasion = next(iter(table.rules.plots[plot].on), plot)
    story = Story(plot=plot, occasion=occasion, parent=parent, cast=Cast(keys=keys))
    return game.run("story.begin", story=to_json(story), dice=dice)


def heard(frame, truth="true", game=None, *, job=None, **roles):
    """A game in which this rumour has been heard, as t1 unless there are other threads."""
    game = game or own_game()
    cast = Cast(keys={"world": "world:1910", **roles}, picks={"truth": truth, "kind": "minor fact"})
    cast.words = {"goods": "tin", "ship": "Amber Otter"}
    rumour = Story(plot=f"rumour.{frame}", occasion="rumour", cast=cast, parent=job.id if job else "")
    with game.arranging() as table:
        assert start(table, rumour, job and job.cast)
        payoff = table.rules.rumours.stock.frames[frame].payoff
        rumour.tip = Tip(payoff, "1910", "tin") if truth == "true" else None
        rumour.text, rumour.due = "Something was said.", table.now.day + 21
    return game


def playing(game):
    """The story whose question is being asked."""
    return game.table.get(Story, game.progress.agenda[0].args["thread_id"])


def thread(game, kind):
    return [it for it in game.table.all(Thread) if it.kind == kind][-1]


def after(game, days, **how):
    return game.run("clock.run", days=days, **how)


def until(id):
    """A policy that autoplays up to this question."""
    return lambda question, turn: None if question.id == id else autoplay(question, turn)


def twists_of(mission):
    return {it.id or str(n): it for n, it in enumerate(rulebook().jobs.by_id[mission].twists, 1)}


def played_out(game):
    while game.question:
        game.answer(game.question.default)
    return game
