"""Format 1's moments and kinds of twist, as format 2's stories. A pack may hold any part of one."""

import json

from offtime.campaign.upgrades.published import had_key
from offtime.campaign.upgrades.upgrade import Json

RISKS: dict[str, Json] = {
    "hurt": {"wound": "1D"},
    "wound": {"wound": "2D"},
    "law": {"law": "{offence}"},
    "cost": {"loss": "1Dx100"},
    "days": {"days": "1D"},
    # In a twist, these came to nothing.
    **{risk: {} for risk in ("", "fight", "grudge")},
}


def plot_id(group: str, id: str) -> str:
    return f"{group.replace('.', '_')}_{id}"


def with_stories(pack: Json) -> Json:
    """A key that is not understood stays as it is, so that it is reported and not lost."""
    for file, groups in _tables(pack.get("story", {}).get("moments", {})):
        for name, moments in _tables(groups):
            for id, moment in _tables(moments):
                if (group := f"{file}.{name}") != "meet.newcomer":
                    story = moment if "remove" in moment else as_story(group, id, moment)
                    pack.setdefault("stories", {})[plot_id(group, id)] = story
                    del moments[id]
                elif "text" in moment:
                    offers = pack["story"].setdefault("lives", {}).setdefault("offers_to_join", {})
                    offers.setdefault("extend", []).append(moments.pop(id))
    for _, kind in _tables(pack.get("jobs", {}).get("twists", {}).get("kinds", {})):
        for _, choice in _tables(kind.get("choices", {})):
            if choice.get("fight") in (True, False):
                choice["fight"] = "tough" if choice["fight"] else {"remove": True}
            choice |= {key: _ending(choice[key]) for key in ("won", "lost") if key in choice}
    return pack


def _tables(table: Json) -> list[tuple[str, Json]]:
    return [(key, it) for key, it in table.items() if isinstance(it, dict)]


def as_story(group: str, id: str, moment: Json) -> Json:
    def had(key: str) -> bool:
        """What the moment that this is laid over already says."""
        return "replace" not in moment and had_key(1, f"story.moments.{group}.{id}.{key}")

    def outcome(key: str, words: str) -> Json:
        family = group in ("message.family", "message.death")
        return _outcome({"of_other": had(f"{key}.of_other"), **rest.pop(key, {})}, words, family)

    rest = {"on": group, **_with_new_slots(moment)}
    does = {"trouble": rest.pop("trouble")} if "trouble" in rest else {}
    if does and not had("trouble"):
        # It had no word, and a hand could be lent in any.
        does["trouble"] = {"word": "unrest" if group == "trouble.disorder" else "disaster", **does["trouble"]}
    if not (had("offer") or moment.keys() & {"offer", "taken", "failed", "cost", "skill"}):
        does |= outcome("left", "says")
        return {**rest, "does": does}
    renamed = {"offer": "label", "cost": "price", "skill": "by", "difficulty": "difficulty"}
    take = {new: rest.pop(old) for old, new in renamed.items() if old in rest}
    if "by" in take and not had("difficulty"):
        take.setdefault("difficulty", "average")
    take |= {"appeal": 0 if rest.pop("rash") else 10} if "rash" in rest else {}
    take |= {"won": outcome("taken", "tell"), "lost": outcome("failed", "tell")}
    leave: Json = {"won": outcome("left", "says")}
    if not had("offer"):
        risky = take["lost"].keys() & {"wound", "loss"}
        take["retold"] = "tell" not in take["won"]
        leave |= {"label": "Let it be", "appeal": 4 if risky else 1, "retold": False}
    take = {key: it for key, it in take.items() if it != {}}
    return {**rest, "does": does, "ways": {"take": take, "leave": leave}}


def _with_new_slots(moment: Json) -> Json:
    renamed: Json = json.loads(json.dumps(moment).replace("{other_want}", "{other.want}"))
    return renamed


def _outcome(old: Json, words: str, family: bool) -> Json:
    whose = "other" if old.pop("of_other") else "person"
    new: Json = {words: old.pop("says")} if "says" in old else {}
    if "feeling" in old:
        new["feel"] = {whose: feeling} if (feeling := old.pop("feeling")) else {"remove": True}
    if curio := old.pop("curio", ""):
        new["give"] = {"name": curio, "keepsake": True} if family else curio
    if "favour" in old:
        new["favour"] = "person" if old.pop("favour") else ""
    if fate := old.pop("fate", ""):
        new["fate"] = {"person": fate}
    if later := old.pop("later", {}):
        sequel = {"aim": later.pop("text")} if "text" in later else {}
        sequel |= {"on": f"sequel.{later.pop('sequel')}"} if "sequel" in later else {}
        sequel |= {"at": "person", "kind": "invitation"} if later.pop("at_theirs", False) else {}
        new["begin"] = {**sequel, **later}
    return {**old, **new}


def _ending(old: Json) -> Json:
    new = {**RISKS[old.pop("risk")]} if old.get("risk") in RISKS else {}
    if feel := {role: old.pop(role) for role in ("patron", "mark") if role in old}:
        new["feel"] = feel
    new |= {"tell": old.pop("line")} if "line" in old else {}
    new |= {"begin": "note_of_hand"} if old.pop("note", False) else {}
    new |= {"end": "failed" if old.pop("failed") else "done"} if "failed" in old else {}
    return {**old, **new}
