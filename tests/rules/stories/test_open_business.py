"""Jobs, sequels and talk of open business suit whatever they follow, and say what the journal needs."""

import re

from offtime.rulebook.book import rulebook

BOOK = rulebook()
RUIN = {"falls", "jailed", "dies"}
FOLLOWING = {
    id: plot
    for id, plot in BOOK.stories.by_id.items()
    if any(it.startswith("about.") or it == "job.sequel" for it in plot.on)
}
JOBS = {id: plot for id, plot in BOOK.stories.by_id.items() if "patron" in plot.on}
RELIEF = {id: plot for id, plot in BOOK.plots.on("trouble.relief").items() if id.startswith("relief_")}


def parts(outcome):
    yield outcome
    for it in (*outcome.cases, *outcome.any):
        yield from parts(it)


def ways(plots):
    for id, plot in plots.items():
        for scene in plot.scenes.values():
            for name, way in scene.ways.items():
                yield f"{id}.{name}", way


def ruined_by(plot):
    """The borrowed roles that it may ruin, jail or kill, as the lender calls them."""
    outcomes = [it.does for it in plot.scenes.values()]
    outcomes += [it for _, way in ways({"": plot}) for it in (way.won, way.cost, way.lost) if it]
    fates = [it for outcome in outcomes for part in parts(outcome) for it in part.fate.items()]
    return {plot.must_borrow[role] for role, fate in fates if fate in RUIN and role in plot.must_borrow}


def test_no_side_episode_ruins_a_foe():
    assert [id for id, plot in FOLLOWING.items() if "foe" in ruined_by(plot)] == []


def test_nobody_who_may_be_scheming_is_ruined_in_passing():
    def is_safe(plot, role):
        return any(re.fullmatch(rf"feel\.{role} \d\+|(.*\|)?open\.scheme 0", it) for it in plot.needs)

    assert [
        id for id, plot in FOLLOWING.items() if not all(is_safe(plot, it) for it in ruined_by(plot))
    ] == []


def test_the_end_of_a_job_is_not_taken_for_the_end_of_the_goal_that_it_served():
    after = {
        id: plot
        for id, plot in FOLLOWING.items()
        if "foe" in plot.must_borrow and {"succeeded", "miscarried"} & {*plot.needs}
    }
    assert len(after) > 15
    assert [id for id, plot in after.items() if "about.job" not in plot.unless] == []


def test_a_job_that_only_waits_for_its_result_gets_no_more_advice():
    advice = [it for it in FOLLOWING.values() if {"ongoing", "about.job"} <= {*it.needs}]
    assert len(advice) > 10
    assert all("count.waiting" in it.unless for it in advice)


def test_a_trouble_that_is_named_is_the_one_whose_kind_was_tested():
    named = [it for it in FOLLOWING.values() if "name" in it.must_borrow]
    assert named
    assert all("trouble 1" in it.needs for it in named)


def test_a_troubles_name_stands_only_where_any_name_would_read():
    """It may be `the castaways` or `the yeast licence`, so it does not begin, and has no worst."""
    texts = [it for plot in RELIEF.values() for scene in plot.scenes.values() for it in scene.text]
    assert [it for it in texts if re.search(r"(?<!ecause of )(?<!blame for )\{name\}", it)] == []


def test_every_task_has_words_for_its_success():
    tasks = {id: way for id, way in ways(FOLLOWING | JOBS | RELIEF) if way.by}
    assert [id for id, way in tasks.items() if not any(it.says or it.tell for it in parts(way.won))] == []


def test_a_death_or_ruin_is_written_whoever_tells_the_story():
    def is_unsaid(outcome):
        found = [*parts(outcome)]
        return any(RUIN & {*it.fate.values()} for it in found) and not any(it.says for it in found)

    assert [
        id for id, way in ways(FOLLOWING | JOBS | RELIEF) if is_unsaid(way.won) or is_unsaid(way.lost)
    ] == []


def test_what_follows_a_victory_can_be_lent_a_foe_who_was_ruined_by_it():
    after = {id: it for id, it in FOLLOWING.items() if "foe" in it.must_borrow and "succeeded" in it.needs}
    assert len(after) > 5
    assert [id for id, plot in after.items() if "ruined.foe" not in plot.terms] == []
