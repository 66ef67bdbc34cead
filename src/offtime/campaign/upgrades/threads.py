"""Format 1's threads, with their bags of facts, as typed ones; and the steps that carried such facts."""

import json
from collections.abc import Callable

from offtime.campaign.upgrades.moments import plot_id
from offtime.campaign.upgrades.upgrade import Json

Mapped = Callable[[Json], list[Json]]
_FORMS = {
    "favour": "favour",
    "record": "record",
    "warrant": "warrant",
    "papers": "papers",
    "hospital": "stay",
    "lift": "lift",
    "property": "deed",
    "repair": "repair",
    "stolen goods": "theft",
    "application": "application",
    "training": "training",
    "trouble": "trouble",
}
_DEBTS = {"arrears": "arrears", "overdrawn": "overdraft", "skipped": "skipped"}
_FIELDS = ("pursuer", "offences", "lands", "place", "price", "rent", "item", "skill", "until", "name")
_KINDS_OF = {"who": "character", "person": "person", "other": "person", "far": "world"}


def typed_thread(old: Json) -> Json:
    facts, pursue = old.pop("facts", {}), old.pop("pursue", "")
    when_due, kind = old.pop("when_due", ""), old["kind"]
    old.pop("holds_departure", None)
    if "was_due" in facts and old.get("due") is None and kind != "job":
        # Its date was erased when it came up.
        old["due"] = old["reminded"] = facts["was_due"]
    old |= {key: facts[key] for key in _FIELDS if key in facts}
    form = _FORMS.get(kind) or next((form for fact, form in _DEBTS.items() if fact in facts), "")
    if form:
        more = {key: facts[key] for key in ("left", "reaction", "living") if key in facts}
        more |= {"items": json.loads(facts["items"])} if "items" in facts else {}
        more |= {"pleaded": True} if "pleaded" in facts else {}
        return {**old, **more, "form": form, **({"needs_hands": bool(pursue)} if kind == "trouble" else {})}
    if "mission" in facts:
        story = _job_under_way(facts, old)
    elif "frame" in facts:
        story = _rumour(facts, old, bool(pursue))
    elif "sequel" in facts:
        story = _promise(facts, old, bool(when_due))
    elif "owed" in facts:
        story = _note_of_hand(facts, old)
    elif kind == "project":
        cast = {
            "keys": dict.fromkeys(("who", "hero"), f"character:{old['character']}"),
            "words": {"purpose": old["text"].rstrip(".")},
        }
        story = {"plot": "own_goal", "scene": "start", "cast": cast, "call": old["text"], "kind": "goal"}
    else:
        return old
    return {**old, "form": "story", "waiting": old.get("status", "open") == "open", **story}


def _job(facts: Json) -> Json:
    keys = {role: f"person:{facts[role]}" for role in ("patron", "mark")} | {"world": f"world:{facts['hex']}"}
    keys |= {"who": f"character:{facts['lead']}"} if "lead" in facts else {}
    cast = {
        "keys": keys,
        "words": {"thing": facts["thing"]},
        "sums": {"days": facts["days"], "fee": facts["fee"]},
        "picks": {"twist": str(facts["twist"] + 1)},
    }
    return {"plot": facts["mission"], "occasion": "patron", "cast": cast, "named": [*keys.values()][:3]}


def _job_under_way(facts: Json, old: Json) -> Json:
    job, tried = _job(facts), facts["tried"].split()
    job["cast"]["sums"]["fee"] = old.get("fee", 0)
    # Only the truth's coming out, or the day's, took away a job's deadline.
    at_the_twist = "told" in facts and old.get("due") is None and "was_due" not in facts
    scene = f"twist {facts['twist'] + 1}" if at_the_twist else str(facts["scene"] + 1)
    counts = {"edge": facts["edge"], "tries": len(tried)}
    return {**job, "scene": scene, "counts": counts, "tried": [] if at_the_twist else tried}


def _rumour(facts: Json, old: Json, unfollowed: bool) -> Json:
    keys = {"who": f"character:{facts['who']}", "world": f"world:{facts['hex']}"}
    keys |= {
        role: f"{kind}:{facts[role]}"
        for role, kind in (("near", "world"), ("person", "person"))
        if role in facts
    }
    cast = {
        "keys": keys,
        "words": {"goods": facts["goods_name"], "ship": facts["ship"]},
        "picks": {"truth": facts["truth"], "kind": facts["kind"]},
    }
    story = {
        "plot": f"rumour.{facts['frame']}",
        "occasion": "rumour",
        "cast": cast,
        "parent": facts.get("job", ""),
    }
    story |= {"tip": [facts["payoff"], facts["hex"], str(facts["goods"])]} if facts["truth"] == "true" else {}
    if unfollowed:
        return {**story, "scene": "follow", "call": old["text"], "cues": ["edited"] * ("edited" in facts)}
    return {**story, "scene": "stale", "waiting": False}


def _promise(facts: Json, old: Json, comes_by_itself: bool) -> Json:
    keys = {"who": f"character:{old['character']}", "person": f"person:{old['person']}"}
    story = {"occasion": f"sequel.{facts['sequel']}", "cast": {"keys": keys}, "named": [keys["person"]]}
    return {**story, **_woken_by_its_date(old)} if comes_by_itself else {**story, "call": old["text"]}


def _note_of_hand(facts: Json, old: Json) -> Json:
    cast = {"keys": {"patron": f"person:{old['person']}"}, "sums": {"fee": facts["owed"]}}
    return {"plot": "note_of_hand", "scene": "due", "cast": cast, **_woken_by_its_date(old)}


def _woken_by_its_date(old: Json) -> Json:
    return {"wakes": None if "reminded" in old else old.get("due"), "reminded": old.get("due")}


def _call(step: str, **args: object) -> list[Json]:
    return [{"step": step, "args": args}]


def _begin(story: Json) -> list[Json]:
    return _call("story.begin", story=json.dumps({**story, "form": "story"}))


def _offer(call: Json) -> list[Json]:
    facts = call["args"]["facts"]
    tried = ["haggle"] * ("haggled" in facts) + ["size_up"] * ("sized_up" in facts)
    offer = {"scene": "the offer", "situation": "told", "fee": facts["fee"], "text": facts.get("errand", "")}
    return _begin({**_job(facts), **offer, "tried": tried})


def _moment(call: Json) -> list[Json]:
    args = call["args"]
    cue = dict(args["cue"])
    story = {"occasion": args["group"], "cues": args["words"], "parent": cue.pop("thread", "")}
    keys = {role: f"{_KINDS_OF[role]}:{id}" for role, id in cue.items() if role in _KINDS_OF}
    keys |= {"world": keys["far"]} if args["group"] == "news.world" else {}
    story["cast"] = {"keys": keys, "words": {role: it for role, it in cue.items() if role == "name"}}
    if "id" in args:
        story |= {"plot": plot_id(args["group"], args["id"]), "scene": "start", "situation": args["text"]}
    return _begin(story)


def _to(step: str, **more: object) -> Mapped:
    return lambda call: _call(step, thread_id=call["args"]["thread_id"], **more)


def _reopened(scene: str) -> Mapped:
    """Format 1 closed a rumour before playing what came of it."""
    return lambda call: _begin({"occasion": "rumour", "parent": call["args"]["thread_id"], "scene": scene})


def fight_goes_on(fight: Json) -> Json:
    """What follows a fight is a step's name, too."""
    args = fight.get("then_args", {})
    if fight.get("then") == "job.after_fight":
        fight |= {
            "then": "story.after_fight",
            "then_args": {"thread_id": args["thread_id"], "way": args["choice"]},
        }
    elif fight.get("then") == "job.go_on":
        fight["then"] = "story.after_fight"
    elif fight.get("then") == "rumour.robbed":
        fight["then"] = ""
    return fight


CALLS: dict[str, Mapped] = {
    "patron.offer": _offer,
    "moment.roll": _moment,
    "moment.scene": _moment,
    **dict.fromkeys(("job.scene", "job.twist", "job.go_on", "rumour.follow"), _to("story.scene")),
    **dict.fromkeys(("happening.sequel", "job.note_due"), _to("story.due", alarm="wakes")),
    "options.project": _to("story.take_up"),
    "job.overdue": _to("story.due"),
    "job.after_fight": lambda call: _call(
        "story.after_fight", way=call["args"].pop("choice"), **call["args"]
    ),
    "rumour.fetch": _reopened("find"),
    "rumour.bargain": _reopened("bargain"),
    "rumour.robbed": lambda call: [],
}
