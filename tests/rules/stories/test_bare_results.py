"""A player who tells the story is not shown the `tell`, so `says` must carry what the journal relies on."""

from offtime.rulebook.book import rulebook

PLOTS = rulebook().stories.by_id
SCENES = [(id, name, scene) for id, plot in PLOTS.items() for name, scene in plot.scenes.items()]
HARMS = ("wound", "law", "fight", "fate", "lose", "loss")


def unexplained(outcome):
    """Whether it may do harm with nothing said. Words that stand over a case, or in any of them, will do."""
    parts = [*outcome.every()]
    harms = any(getattr(it, key) for it in parts for key in HARMS)
    return harms and any(it.tell for it in parts) and not any(it.says for it in parts)


def test_no_harm_has_its_only_cause_in_the_telling():
    faults = {id for id, _, scene in SCENES if any(map(unexplained, scene.outcomes.values()))}
    assert faults == set()


def test_a_failure_that_moves_the_story_on_says_how():
    """Otherwise “It failed” is followed by a scene that takes the thing for done."""
    for id, name, scene in SCENES:
        for key, way in scene.ways.items():
            if way.lost.tell and way.lost.next not in ("", name, PLOTS[id].first):
                assert way.lost.says, (id, name, key)


def costs_more_than_money(outcome):
    lowered = outcome.soc < 0 or any(it < 0 for it in outcome.standing.values())
    ruins = any(role != "foe" and fate in ("falls", "jailed", "dies") for role, fate in outcome.fate.items())
    return bool(outcome.toll or lowered or ruins)


def test_every_way_to_win_an_offered_goal_costs_more_than_money_and_days():
    wins = {
        f"{id}.{name}.{key}": outcome
        for id, plot in PLOTS.items()
        if {"face", "last", "won"} <= {*plot.scenes}
        for name, scene in plot.scenes.items()
        for key, outcome in scene.outcomes.items()
        if outcome.end == "done" and name != "gone"
    }
    assert len(wins) > 50
    assert [key for key, it in wins.items() if not costs_more_than_money(it)] == []
