"""Ordinary paid work: a week of it, fitted to the traveller and the world."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.money import share
from offtime.model.now import Week
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.jobs import Post, Work
from offtime.rules.core.forms import asked_to_stop
from offtime.rules.core.sparks import fitting
from offtime.rules.core.tips import true_tips
from offtime.rules.core.troubles import troubles_here


def has_worked(table: Table, who: Character) -> bool:
    return f"work:{who.id}" in table.get(Week).done


def _going_rate(work: Work, who: Character, post: Post) -> int:
    if post.soc:
        return work.per_soc_squared * who.scores["Soc"] ** 2
    return post.cr + work.per_level * max([0, *map(who.level, post.skills)])


def wage(table: Table, who: Character, post: Post) -> int:
    work = table.rules.jobs.work
    pay = share(_going_rate(work, who, post), work.starport_percent.get(table.world.starport, 100))
    if true_tips(table, "wages", table.now.hex):
        pay = share(pay, table.rules.rumours.worth.wages_percent)
    return round(share(pay, max(0, 100 + sum(it.wages for it in troubles_here(table)))), -1)


def post_on_offer(table: Table, who: Character) -> Post:
    """One of the few best-paid posts that they could fill here."""
    work = table.rules.jobs.work
    could_fill = {
        id: post
        for id, post in work.posts.items()
        if who.scores["Soc"] >= post.soc and not (post.skills and who.skills.keys().isdisjoint(post.skills))
    }
    posts = [could_fill[id] for id in fitting(table, could_fill)]
    posts.sort(key=lambda post: -_going_rate(work, who, post))
    return table.pick("post", posts[: work.choose_among])


def work_a_week(table: Table, who: Character, post: Post) -> None:
    table.get(Week).done.append(f"work:{who.id}")
    luck = table.look_up(table.rules.jobs.work.luck)
    pay = round(share(wage(table, who, post), luck.percent), -1)
    table.ledger.credit(who, pay, kind="wages", memo=table.say("options.work_memo", post=post))
    table.get(Week).books += pay
    lines = [table.one_of(f"work as {post.name}", post.weeks, again=False)]
    # With nothing new to tell of it, the post and the pay are enough.
    if lines[0] or asked_to_stop(table):
        lines += [table.one_of(f"luck of {luck.percent}", luck.lines)] if luck.lines else []
        lines += [table.say("options.boom")] if true_tips(table, "wages", table.now.hex) else []
    story = " ".join(fill(line, {"who": who}) for line in lines if line)
    line = table.one_of("options.worked", table.rules.text("options.worked"))
    table.write(
        "money", line if story else line.replace(" {story}", ""), who=who, post=post, pay=pay, story=story
    )
