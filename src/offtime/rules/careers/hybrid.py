"""The article's throw for skill levels. It needs no character, so the calculator uses it too."""

from collections.abc import Mapping, Sequence
from math import floor
from typing import Literal

from offtime.engine.table import Table
from offtime.model.career import SkillThrow
from offtime.model.records import DM
from offtime.rulebook.schemas.careers.shared import Hybrid

Promoted = Literal["", "officer", "nco"]


def effective_term(hybrid: Hybrid, term: int, related_terms: int) -> int:
    return term + related_terms // hybrid.related_divisor


def skill_dms(
    hybrid: Hybrid,
    *,
    term: int,
    target: int | None = None,
    no_skill: bool = False,
    automatic: int = 0,
    school: Sequence[int] = (),
    promoted: Promoted = "",
) -> list[DM]:
    """`target` is the 2D throw that gained a skill in the older rules, and `school` each skill's 1D throw."""
    dms = [_band(hybrid.terms, term)]
    if promoted:
        dms.append(hybrid.officer_promoted if promoted == "officer" else hybrid.nco_promoted)
    if school:
        formula = hybrid.school
        ease = formula.target_from * len(school) - sum(school)
        dms.append(DM(formula.reason, -(-ease // formula.divisor)))
    elif target is not None:
        dms.append(_band(hybrid.targets, target))
    elif no_skill and not automatic:
        dms.append(hybrid.no_skill)
    if automatic:
        dms.append(DM(hybrid.automatic.reason, hybrid.automatic.value * automatic))
    return [dm for dm in dms if dm.value]


def years_dms(
    hybrid: Hybrid, term: int, target: int | None, automatic: int, school: tuple[int, ...], promoted: Promoted
) -> list[DM]:
    """As `skill_dms`, for a year of a career. The same few cases come round, so they are remembered."""
    case, known = (term, target, automatic, school, promoted), hybrid.worked_out
    dms = known.get(case)
    if dms is None:
        dms = known[case] = skill_dms(
            hybrid,
            term=term,
            target=target,
            no_skill=True,
            automatic=automatic,
            school=school,
            promoted=promoted,
        )
    return [*dms]


def halves_for(hybrid: Hybrid, total: int) -> int:
    return floor(hybrid.levels[total] * 2)


def throw_for_levels(table: Table, dms: list[DM]) -> SkillThrow:
    """Never turned over for roll-under, nor helped by brownie points (rulings B30 and B34)."""
    hybrid = table.careers.hybrid
    roll = table.roll_on(hybrid.levels, dms)
    return SkillThrow(roll.faces, dms, halves_for(hybrid, roll.total))


def _band(bands: Mapping[int, DM], number: int) -> DM:
    if number in bands:
        return bands[number]
    return bands[max([start for start in bands if start < number] or [min(bands)])]
