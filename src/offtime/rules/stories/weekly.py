"""What moves by itself at the start of each week: goals, grudges, powers, and what ended jobs lead to."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.story import Lately, Story
from offtime.rulebook.schemas.plots import Begin
from offtime.rules.core.threads import open_threads
from offtime.rules.stories.ending import end_ownerless, is_ownerless
from offtime.rules.stories.goals import keep_a_goal
from offtime.rules.stories.growth import take_stock
from offtime.rules.stories.playing import lead_to
from offtime.rules.stories.powers import keep_powers
from offtime.rules.stories.schemes import nurse_grudges
from offtime.rules.stories.subjects import CUES, FAMILY


@step("story.week")
def a_week_goes_by(table: Table) -> None:
    for story in open_threads(table, Story, lambda it: is_ownerless(table, it)):
        end_ownerless(table, story)
    keep_a_goal(table)
    keep_powers(table)
    _jobs_lead_on(table)
    nurse_grudges(table)
    take_stock(table)


def _jobs_lead_on(table: Table) -> None:
    pace, lately = table.rules.story.pace, table.find(Lately)
    while lately and lately.unsequelled:
        job = table.get(Story, lately.unsequelled.pop())
        # The sequels suppose an honest hiring, by someone who was a stranger.
        is_usual = job.occasion != "patron.enemy" and FAMILY not in job.cues
        if is_usual and table.chance("a sequel", pace.sequel_percent):
            lead_to(table, job, Begin(on="job.sequel", weeks=pace.sequel_after), cues=[CUES[job.status]])
