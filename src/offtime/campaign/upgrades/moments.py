"""Format 1's moments and kinds of twist, as format 2's stories. A pack may hold any part of one."""

from offtime.campaign.upgrades.upgrade import Json

RISKS: dict[str, Json] = {
    "hurt": {"wound": "1D"},
    "wound": {"wound": "2D"},
    "law": {"law": "{offence}"},
    "cost": {"loss": "1Dx100"},
    "days": {"days": "1D"},
}


def plot_id(group: str, id: str) -> str:
    return f"{group.replace('.', '_')}_{id}"


def with_stories(pack: Json) -> Json:
    for file, groups in pack.get("story", {}).pop("moments", {}).items():
        for name, moments in groups.items():
            for id, moment in moments.items():
                group = f"{file}.{name}"
                if group != "meet.newcomer":
                    plot = moment if "remove" in moment else as_story(group, moment)
                    pack.setdefault("stories", {})[plot_id(group, id)] = plot
    for kind in pack.get("jobs", {}).get("twists", {}).get("kinds", {}).values():
        for choice in kind.get("choices", {}).values():
            choice |= {"fight": "tough"} if choice.pop("fight", False) else {}
            choice |= {key: _ending(choice[key]) for key in ("won", "lost") if key in choice}
    return pack


def as_story(group: str, moment: Json) -> Json:
    plot: Json = {
        "on": group,
        **{key: moment[key] for key in ("replace", "needs", "unless", "text") if key in moment},
    }
    trouble = {"trouble": moment["trouble"]} if "trouble" in moment else {}
    family = group in ("message.family", "message.death")
    if not moment.keys() & {"offer", "taken", "failed", "cost", "skill"}:
        does = {**trouble, **_outcome(moment.get("left", {}), "says", family)}
        return {**plot, **({"does": does} if does else {})}
    renamed = {"offer": "label", "cost": "price", "skill": "by", "difficulty": "difficulty"}
    take = {new: moment[old] for old, new in renamed.items() if old in moment}
    take |= {"difficulty": take.get("difficulty", "average")} if "by" in take else {}
    take |= {"appeal": 0} if moment.get("rash") else {}
    for old, new in (("taken", "won"), ("failed", "lost")):
        take |= {new: _outcome(moment[old], "tell", family)} if old in moment else {}
    risky = moment.get("failed", {}).keys() & {"wound", "loss"}
    leave: Json = {"label": "Let it be", "appeal": 4 if risky else 1, "retold": False}
    leave |= {"won": _outcome(moment["left"], "says", family)} if "left" in moment else {}
    ways = {"take": {**take, "retold": "says" not in moment.get("taken", {})}, "leave": leave}
    return {**plot, **({"does": trouble} if trouble else {}), "ways": ways}


def _outcome(old: Json, words: str, family: bool) -> Json:
    new: Json = {key: old[key] for key in ("why", "gain", "loss", "wound", "more_days", "then") if key in old}
    new = {words: old["says"].replace("{other_want}", "{other.want}"), **new} if "says" in old else new
    if "feeling" in old:
        new["feel"] = {"other" if old.get("of_other") else "person": old["feeling"]}
    if "curio" in old:
        new["give"] = {"name": old["curio"], "keepsake": True} if family else old["curio"]
    if old.get("favour"):
        new["favour"] = "person"
    if old.get("fate"):
        new["fate"] = {"person": old["fate"]}
    if later := old.get("later"):
        new["begin"] = {new: later[old] for old, new in (("text", "aim"), ("weeks", "weeks")) if old in later}
        new["begin"] |= {"on": f"sequel.{later['sequel']}"} if "sequel" in later else {}
        new["begin"] |= {"at": "person", "kind": "invitation"} if later.get("at_theirs") else {}
    return new


def _ending(old: Json) -> Json:
    new = {**{key: old[key] for key in ("pay",) if key in old}, **RISKS.get(old.get("risk", ""), {})}
    if feel := {role: old[role] for role in ("patron", "mark") if role in old}:
        new["feel"] = feel
    new |= {"tell": old["line"]} if "line" in old else {}
    new |= {"begin": "note_of_hand"} if old.get("note") else {}
    return new | ({"end": "failed"} if old.get("failed") else {})
