"""Setting up a party with a ship."""

from offtime.engine.turn import attentive, autoplay
from offtime.model.market import Bargain, Traffic
from offtime.model.ship import Lot, Ship
from offtime.rules.ship.market import destinations, market
from tests.playing import Game

BOOK = {"ship.lean_trade": False}
"""The switches under which a market is bottomless, and its prices are the published ones."""


def aboard(*party, design="free-trader", **options):
    """With Cr400,000, under lean trade or the book."""
    return refit(Game(*party, **options).run("ship.start_with", design=design), balance=400_000)


def ship_of(game):
    return game.table.find(Ship)


def funds(game):
    return game.table.ledger.balance("ship")


def booked(game, kind, account="ship"):
    return [it.amount for it in game.ledger if (it.kind, it.account) == (kind, account)]


def refit(game, *, days=0, balance=None, **figures):
    """Change the ship, its balance or the date."""
    with game.arranging() as table:
        for name, value in figures.items():
            setattr(table.get(Ship), name, value)
        table.now.day += days
        if balance is not None:
            table.ledger.credit("ship", balance - table.ledger.balance("ship"), kind="test", memo="")
    return game


def goods(id="liquor", quantity=10, value=80_000, **details):
    details = {"origin": "1909", "day": 1105 * 365, **details}
    return Lot(
        id=f"l-{id}",
        name=id,
        kind="goods",
        goods=id,
        quantity=quantity,
        tons=quantity,
        value=value,
        **details,
    )


def at_box_16(game, lots=(), passengers=None, bargain=None):
    """With the same traffic for every world in range. `bargain` is goods, quantity and percentage."""
    with game.arranging() as table:
        here = market(table)
        here.done += ["bargain", "charter offered"]
        for world in destinations(table, table.get(Ship)):
            here.traffic[world.hex] = Traffic(lots=list(lots), passengers=passengers or {})
        if bargain:
            id, quantity, percent = bargain
            here.bargain = Bargain(goods=id, quantity=quantity, percent=percent, whole=quantity)
    return game.run("ship.port")


def until(question_id):
    """Autoplay, as far as one question."""
    return lambda question, turn: (attentive if question.id == question_id else autoplay)(question, turn)


def rolls(game, name):
    return [roll for entry in game.entries for roll in entry.rolls if roll.name.startswith(name)]
