"""The player's part in a fight: round by round, or settled in one go."""

from collections.abc import Mapping
from typing import Any

from offtime.engine.questions import Answer, Field, Option
from offtime.engine.steps import Step, step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.dice import chance
from offtime.model.fight import Fight, Fighter
from offtime.rules.combat import fight_words as words
from offtime.rules.combat.attacks import odds_of, range_between, usable
from offtime.rules.combat.disarming import drop_what_has_gone
from offtime.rules.combat.fight_end import finish
from offtime.rules.combat.rounds import MOVES, Blow, Order, escape_dm, play_round
from offtime.rules.core.tasks import percent
from offtime.rules.core.wounds import body_of, set_body

LOSING = ("poor", "hopeless")


@step("fight.choose", dice="fights")
def choose(table: Table, fight_id: str) -> None:
    fight = table.get(Fight, fight_id)
    if not _still_on(table, fight):
        return
    odds = odds_of(table, fight)
    options = [table.option("fight.choose.settle"), table.option("fight.choose.rounds")]
    if fight.surprise == "party":
        options.append(table.option("fight.choose.slip"))
    elif fight.may_escape:
        options.append(table.option("fight.choose.escape", odds=_escape_odds(table, fight)))
    options += _yield_option(table, fight)
    ids = [option.id for option in options]
    wary = odds != "good" if fight.lethal else odds == "hopeless"
    ways_out = ["slip", "escape", *["yield"] * (fight.lethal and odds in LOSING)]
    default = next((id for id in ways_out if id in ids and wary), "settle")
    slots = _question_slots(table, fight, odds)
    match table.ask("fight.choose", options, default=default, scene=True, **slots).option:
        case "settle":
            _settle(table, fight)
            return
        case "rounds":
            table.then(next_round, fight_id=fight.id)
            return
        case "escape":
            _try_to_escape(table, fight)
        case ending:
            fight.ending = ending
    go_on(table, fight, choose)


@step("fight.round", dice="fights")
def next_round(table: Table, fight_id: str) -> None:
    fight = table.get(Fight, fight_id)
    if not _still_on(table, fight):
        return
    options = [table.option(f"fight.round.{move}") for move in MOVES if move != "run"]
    run = "fight.round.outrun" if table.switch("action.one_escape") else "fight.round.run"
    options.append(table.option(run, id="run", odds=_escape_odds(table, fight)))
    options.append(table.option("fight.round.orders", fields=_order_fields(table, fight)))
    options += [table.option("fight.round.settle"), *_yield_option(table, fight)]
    slots = _question_slots(table, fight, odds_of(table, fight))
    answer = table.ask("fight.round", options, auto="settle", round=fight.round + 1, **slots)
    if answer.option == "settle":
        _settle(table, fight)
        return
    if answer.option == "yield":
        fight.ending = "yield"
    else:
        _play_orders(table, fight, answer)
    go_on(table, fight, next_round)


def _play_orders(table: Table, fight: Fight, answer: Answer) -> None:
    party = fight.standing("party")
    if answer.option == "orders":
        orders = {it.id: Order(*(answer.text(f"{part}_{it.id}") for part in Order._fields)) for it in party}
    else:
        orders = {it.id: Order(answer.option) for it in party}
    blows = fight_a_round(table, fight, orders, secret=False)
    # A long walk towards each other is not worth a click a round.
    while answer.option == "best" and not blows and not fight.ending:
        blows = fight_a_round(table, fight, orders, secret=False)
    said = words.round_told(table, fight, blows)
    if not fight.ending:
        said += [table.say("fight.blow.got_away", who=it.name) for it in party if it.gone]
        if not said:
            first = fight.standing("party")[0]
            range = words.range_name(table, range_between(table, first, fight.against(first)[0]))
            said = [table.say("fight.blow.lull", range=range)]
    words.tell(table, fight, said)


def _settle(table: Table, fight: Fight) -> None:
    """Travellers who are hurt and losing give up, or run from an animal that they might outrun."""
    blows: list[Blow] = []
    while not fight.ending:
        orders = {}
        if fight.lethal and any(it.hurt for it in fight.side("party")) and odds_of(table, fight) in LOSING:
            if _yield_option(table, fight):
                fight.ending = "yield"
                break
            if not any(it.down for it in fight.side("party")):
                orders = {it.id: Order("run") for it in fight.standing("party")}
        blows += fight_a_round(table, fight, orders, secret=True)
    finish(table, fight, words.account(table, fight, blows))


def fight_a_round(table: Table, fight: Fight, orders: Mapping[str, Order], *, secret: bool) -> list[Blow]:
    blows = play_round(table, fight, orders, secret=secret)
    for fighter in fight.side("party"):
        set_body(table.get(Character, fighter.id), fighter.body)
    return blows


def _still_on(table: Table, fight: Fight) -> bool:
    """Between questions the player may have wounded, healed or retired a traveller."""
    drop_what_has_gone(table, fight)
    for fighter in fight.side("party"):
        fighter.body = body_of(table.get(Character, fighter.id))
        fighter.gone |= fighter.id not in table.now.party
    if not fight.standing("party"):
        fight.ending = "overcome"
        finish(table, fight)
    return not fight.ending


def go_on(table: Table, fight: Fight, step: Step[...]) -> None:
    if fight.ending or not fight.standing("party"):
        fight.ending = fight.ending or "overcome"
        finish(table, fight)
    else:
        table.then(step, fight_id=fight.id)


def _try_to_escape(table: Table, fight: Fight) -> None:
    fight.may_escape = False
    dm = escape_dm(table, fight, fight.standing("party")[0])
    if table.throw(table.name("fight.throw.escape"), table.rules.action.combat.escape, [dm]):
        fight.ending = "escape"
    else:
        words.tell(table, fight, [table.say("fight.no_escape", **words.slots_of(table, fight))])


def _escape_odds(table: Table, fight: Fight) -> str:
    dm = escape_dm(table, fight, fight.standing("party")[0])
    return percent(chance(table.rules.action.combat.escape - dm.value))


def _yield_option(table: Table, fight: Fight) -> list[Option]:
    return [] if fight.side("foes")[0].animal else [table.option("fight.choose.yield")]


def _question_slots(table: Table, fight: Fight, odds: str) -> dict[str, Any]:
    verdict = table.say(f"fight.odds.{odds}")
    return {**words.slots_of(table, fight), "verdict": verdict, "positions": words.positions(table, fight)}


def _order_fields(table: Table, fight: Fight) -> list[Field]:
    best = {"best": table.say("fight.order.best")}
    moves = {move: table.say(f"fight.round.{move}") for move in MOVES}
    targets = best | {it.id: table.say("fight.line", text=it.name) for it in fight.standing("foes")}

    def select(part: str, fighter: Fighter, choices: dict[str, str]) -> Field:
        label = table.say(f"fight.order.{part}", who=fighter.name)
        return Field(id=f"{part}_{fighter.id}", label=label, kind="select", default="best", choices=choices)

    return [
        field
        for it in fight.standing("party")
        for field in (
            select("move", it, moves),
            select("target", it, targets),
            select("weapon", it, best | {arm.weapon: arm.name for arm in usable(table, it)}),
        )
    ]
