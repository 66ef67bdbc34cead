"""Setting up armed travellers and their fights."""

from offtime.engine.turn import attentive
from offtime.model.fight import Fight
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.kit import from_price_list, give
from offtime.rules.core.party import party
from tests.playing import Game, traveller

LAWLESS = "A888800-C"


def pair(**details):
    return traveller(**details), traveller("c2", "Mara Voss", pronoun="she")


def armed(*travellers, kit=(), uwp=LAWLESS, **options):
    game = Game(*travellers, uwp=uwp, **options)
    with game.arranging() as table:
        for who in party(table):
            for what in kit:
                give(who, from_price_list(table, what))
    return game


def begin(game, foes="thug", number=1, *, dice=(), policy=attentive, **details):
    """Every foe is 777."""
    with game.arranging() as table:
        start_fight(table, foes, number, **details)
        for foe in the_fight(table).fighters:
            foe.body, foe.before = dict.fromkeys(foe.body, 7), dict.fromkeys(foe.body, 7)
            foe.strength = foe.dexterity = foe.blows = 7
    (call,) = table.queued
    return game.run(call.step, dice=dice, policy=policy, **call.args)


def the_fight(table):
    (fight,) = table.all(Fight)
    return fight


def rolls(game, name):
    return [roll for entry in game.entries for roll in entry.rolls if roll.name == name]
