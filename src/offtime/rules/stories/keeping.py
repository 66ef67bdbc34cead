"""An answer that a story remembers, so that later scenes can quote the player's own words."""

from offtime.engine.questions import LONGEST_TEXT
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.naming import without_brackets
from offtime.model.story import Story
from offtime.rulebook.schemas.plots import Keep
from offtime.rules.stories.slots import narrate, thread_of, worded


def ask_and_keep(table: Table, story: Story, keep: Keep, question: str, telling: str) -> None:
    table.then(
        keep_the_answer,
        thread_id=story.id,
        question=worded(table, story, question),
        hint=worded(table, story, keep.hint),
        telling=telling,
        heading=keep.heading,
        role=keep.role,
    )


@step("story.keep", about=Story)
def keep_the_answer(
    table: Table, thread_id: str, question: str, hint: str, telling: str, heading: str, role: str
) -> None:
    """Words that stand in for a telling are written now. Any others wait for a scene to quote them."""
    story = table.get(Story, thread_id)
    stock = worded(table, story, telling)[:LONGEST_TEXT]
    own = table.field("story.keep.words", "lines", required=False)
    options = [table.option("story.keep.own", fields=[own])]
    if stock:
        options.append(
            table.option("story.tell.stock", fields=[table.field("story.tell.words", "lines", stock)])
        )
    answer = table.ask("story.keep", options, default=options[-1].id, question=question, hint=hint)
    if not (words := " ".join(without_brackets(answer.text("words")).split())):
        return
    words += "." * words[-1].isalnum()
    keeper = thread if isinstance(thread := thread_of(table, story), Story) else story
    keeper.kept[heading] = words
    if role and words != stock:
        story.cast.words[role], keeper.counts[role] = words, 1
    if stock:
        narrate(table, story, telling if words == stock else "{words}", words=words)
