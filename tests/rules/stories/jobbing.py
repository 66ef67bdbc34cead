"""Setting up jobs and rumours for tests."""

from offtime.rules.stories.jobs.missions import draw_up

from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.core.cast import stranger
from offtime.rules.core.threads import open_thread
from tests.playing import Game

MADE, MISSED = [1, 1], [6, 6]
"""An average task. A difficult one has a third die."""
MADE_HARD, MISSED_HARD = [1, 1, 1], [6, 6, 6]


def offered(mission="ledger", kind="plain", game=None, hex="1910"):
    """A game at the offer of this mission, for Cr4,000, with its twist of this kind."""
    game = game or Game()
    with game.arranging() as table:
        facts = draw_up(table, mission, stranger(table, "merchant"), table.get(World, hex))
        twists = [twist.kind for twist in table.rules.jobs.by_id[mission].twists]
        facts.update(twist=twists.index(kind), fee=4000)
    return game.run("patron.offer", facts=facts, again="patron.meet")


def heard(frame, truth="true", game=None, hex="1910", **facts):
    """A game with this rumour open, as thread t1 unless there are others."""
    game = game or Game()
    with game.arranging() as table:
        payoff = table.rules.rumours.stock.frames[frame].payoff
        facts = {"goods": "tin", "goods_name": "tin", "ship": "Amber Otter", "who": "c1", **facts}
        facts.update(frame=frame, payoff=payoff, truth=truth, hex=hex, kind="minor fact")
        details = {"hex": "1910", "due": table.now.day + 21, "pursue": "rumour.follow", "facts": facts}
        open_thread(table, "rumour", "Something was said.", **details)
    return game


def thread(game, kind):
    return [it for it in game.table.all(Thread) if it.kind == kind][-1]
