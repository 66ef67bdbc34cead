"""The hybrid system's calculator, for careers rolled on paper. It needs no campaign."""

from secrets import randbits

from flask import Blueprint, g, render_template, request

from offtime.engine.bulk import BulkTable
from offtime.engine.questions import Field
from offtime.model.career import levels_in_words
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.rules.careers.calculator import LIMITS, Worked, work_out
from offtime.rules.careers.hybrid import Promoted
from offtime.web.hooks import campaign

blueprint = Blueprint("skill_levels", __name__)
PROMOTIONS: dict[str, Promoted] = {"officer": "officer", "nco": "nco"}


@blueprint.get("/skill-levels")
def calculator() -> str:
    worked, refusal = None, ""
    if request.args:
        try:
            worked = _worked()
        except Refused as refused:
            refusal = str(refused)
    return render_template(
        "skill_levels.html", worked=worked, refusal=refusal, limits=LIMITS, in_words=levels_in_words
    )


def _worked() -> Worked:
    target = request.args.get("target", "")
    return work_out(
        BulkTable(randbits(64), campaign().settings if "slug" in g else Settings()),
        term=_number("term", "Term"),
        target=None if target in ("", "none") else _number("target", "Skill throw"),
        no_skill=target == "none",
        automatic=_number("automatic", "Automatic skills"),
        school=request.args.get("school", ""),
        promoted=PROMOTIONS.get(request.args.get("promoted", ""), ""),
        related_terms=_number("related_terms", "Related terms"),
        dice=request.args.get("dice", ""),
    )


def _number(name: str, label: str) -> int:
    return int(
        Field(id=name, label=label, kind="number", required=False).read(request.args.get(name, "")) or 0
    )
