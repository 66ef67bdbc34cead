"""A year under arms: survival against glory, decorations, and the court martial."""

from functools import partial
from typing import Any

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.career import OFFICER
from offtime.model.life import Life
from offtime.model.records import DM, Roll
from offtime.rulebook.schemas.careers.corps import Assignment, Military
from offtime.rules.careers.learning import learn
from offtime.rules.careers.ranks import FIRST_OFFICER, set_grade, station_of, throw_for_promotion
from offtime.rules.careers.service import post_to, survives
from offtime.rules.careers.throws import attempt, odds, offer_points, percent, throw

UNCONVICTED = ("", "acquitted", "dismissed")
GLORY_IN_REACH = 8
"""Autoplay plays safe only where the decoration throw is this easy, so that a trial is unlikely."""


def resolve(table: Table, life: Life, corps: Military, name: str) -> None:
    """Survival, decoration, promotion and skills, in that order."""
    year, station = life.year, station_of(table, life)
    assignment = station.branch.assignments[name]
    year.combat = name in corps.combat
    post_to(table, life, name)
    dms = station.survival_dms(life)
    if caution := _caution(table, life, assignment, dms):
        dms.append(_traded(caution))
    if survives(table, life, assignment, dms, purple_heart=name in corps.purple_heart):
        if assignment.decoration is not None:
            _throw_for_decoration(table, life, corps, assignment.decoration, caution)
        if year.verdict in UNCONVICTED:
            seek_promotion(table, life, assignment)
    learn(table, life, target=assignment.skill)


def seek_promotion(table: Table, life: Life, assignment: Assignment) -> None:
    if not (assignment.enlisted_only and life.service.officer):
        throw_for_promotion(table, life, assignment.promotion)


def decorate(table: Table, life: Life, corps: Military, roll: Roll) -> None:
    """The highest medal that the throw earned, if any."""
    margin = roll.margin
    for name, medal in reversed(table.careers.life.decorations.medals.items()):
        if margin >= medal.margin:
            life.year.medal = name
            life.brownie_points += medal.brownie_points
            life.term.medal_dm += medal.promotion_dm * corps.medals_promote
            table.log("career.decorated", who=life.who, medal=medal.won)
            return


def _traded(dm: int, caution: int = 0) -> DM:
    return DM("played safe" if (caution or dm) > 0 else "took risks", dm)


def _decoration_dms(table: Table, life: Life, caution: int) -> list[DM]:
    dms = station_of(table, life).decoration_dms(life)
    return [*dms, _traded(-caution, caution)] if caution else dms


def _risks_trial(table: Table, caution: int) -> bool:
    """Ruling B39."""
    return caution > 0 or table.switch("careers.literal_court_martial")


def _caution(table: Table, life: Life, assignment: Assignment, dms: list[DM]) -> int:
    """The DM taken on survival, beside its other `dms`, which comes off the decoration throw."""
    survival, decoration = assignment.survival, assignment.decoration
    if survival is None or decoration is None:
        return 0
    most, danger = table.careers.life.decorations.most_traded, survival - 2
    for dm in dms:
        danger -= dm.value
    if danger < 0:
        sensible = max(danger, -most)
    else:
        sensible = 1 if most > 0 and danger > life.brownie_points and decoration <= GLORY_IN_REACH else 0
    if table.in_bulk:
        return sensible
    among = range(min(most, max(danger, 0)), -most - 1, -1)
    option = partial(_caution_option, table, life, survival, decoration, dms)
    slots = {"who": life.who, "assignment": life.year.assignment, "points": life.brownie_points}
    return table.choose("career.caution", among, option, default=sensible, pace="notable", **slots)


def _caution_option(
    table: Table, life: Life, survival: int, decoration: int, dms: list[DM], caution: int
) -> Option:
    for_medal = _decoration_dms(table, life, caution)
    trial = 100 - percent(decoration - table.careers.life.court.missed_by + 1, for_medal)
    key = "career.caution." + ("safe" if caution > 0 else "bold" if caution else "steady")
    facts = {
        table.say("career.caution.survival"): odds(table, survival, [*dms, _traded(caution)]),
        table.say("career.caution.decoration"): odds(table, decoration, for_medal),
        table.say("career.caution.trial"): f"{trial * _risks_trial(table, caution)}%",
    }
    return Option(id=str(caution), label=table.say(key, dm=caution), facts=facts)


def _throw_for_decoration(table: Table, life: Life, corps: Military, target: int, caution: int) -> None:
    roll = throw(table, life, "Decoration", target, _decoration_dms(table, life, caution), "wanted")
    disgrace = -table.careers.life.court.missed_by
    if roll.margin <= disgrace and _risks_trial(table, caution):
        offer_points(table, life, roll, disgrace - roll.margin + 1, "vital", to="avoid_trial")
        if roll.margin <= disgrace:
            _court_martial(table, life)
    decorate(table, life, corps, roll)


def _court_martial(table: Table, life: Life) -> None:
    rules, who, service = table.careers, life.who, life.service
    court = rules.life.court
    table.log("career.court.charged", who=who)
    if service.officer and attempt(table, life, "Acquittal", court.acquittal, "vital"):
        life.year.verdict = "acquitted"
        table.log("career.court.acquitted", who=who)
        return
    sentence = table.look_up(court.sentence, rules.dms(court.dms, life))
    life.year.verdict = verdict = sentence.verdict
    life.posting.reprimand += sentence.promotion_dm
    lowest = FIRST_OFFICER if service.grade >= OFFICER else 1
    set_grade(table, life, max(lowest, service.grade - sentence.grades))
    months, years = table.roll("Months in jail", sentence.months), table.roll("Years in jail", sentence.years)
    who.age += years
    service.bounty = sentence.bounty
    if verdict in ("dishonoured", "condemned"):
        service.ended = "dishonoured" if verdict == "dishonoured" else "condemned"
    guards = table.roll("Guards killed", sentence.guards)
    slots: dict[str, Any] = {
        "rank": service.rank,
        "months": months,
        "years": years,
        "guards": guards,
        "bounty": sentence.bounty,
    }
    table.log(f"career.court.{'broke_out' if guards else verdict}", who=who, **slots)
