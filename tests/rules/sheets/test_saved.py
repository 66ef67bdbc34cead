"""Whatever we save, we can read back."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from offtime.campaign.export.markdown_text import escaped, listed
from offtime.campaign.export.sheet import character_sheet
from offtime.engine.bulk import BulkTable
from offtime.model.career import Service
from offtime.model.errors import Refused
from offtime.model.item import Item
from offtime.model.settings import Settings
from offtime.rules.careers.character_json import LARGEST_FILE
from offtime.rules.careers.generate import roll_character
from offtime.rules.careers.json_shape import character_json
from offtime.rules.careers.sheet import sheet_text
from offtime.rules.core.kit import from_price_list
from offtime.rules.sheets.read import text_of
from tests.playing import traveller
from tests.sheets import has, read, reading, summary

RELEASED = Path(__file__).parent / "released"
TABLE = BulkTable(0, Settings())
FORMS = {
    "json": lambda who: json.dumps(character_json(who), indent=1),
    "text": lambda who: sheet_text(TABLE, who),
    "markdown": lambda who: f"# {escaped(who.name)}\n\n{listed(character_sheet(who, who.cash))}\n",
}
in_every_form = pytest.mark.parametrize("form", FORMS)


def comes_back(who, form):
    back = read(FORMS[form](who))
    assert back.notes.startswith(who.notes)
    assert summary(replace(back, notes="")) == summary(replace(who, notes=""))
    return back


@in_every_form
def test_rolled_characters(form):
    for seed in range(16):
        comes_back(roll_character(seed, Settings(switches={"careers.death": seed > 10}), (), terms=0), form)


@in_every_form
def test_every_skill_and_every_ware(form):
    skills = {skill: n % 7 for n, skill in enumerate(TABLE.rules.careers.skill_stats)}
    kit = [from_price_list(TABLE, what, 1 + n % 3) for n, what in enumerate(TABLE.rules.gear.wares)]
    comes_back(traveller(skills=skills, kit=kit), form)


@in_every_form
@pytest.mark.parametrize(
    "name", ["Jack", "Scout", "R2-4", "Zoë *Tex* O’Neil, Jr.", "Abe [3] <b>", "Long " * 20 + "Name"]
)
def test_somebody_with_everything(form, name):
    who = traveller(
        name=name,
        title="Sir",
        cash=-1440,
        wounds={"Str": 2, "End": 6},
        skills={"Navigation": 2, "Basket Weaving": 3, "Rifel": 1},
        careers=[
            Service(career="belter", rank="Boss", terms=2),
            Service(career="navy", terms=5, pension=4000),
        ],
        kit=[
            replace(from_price_list(TABLE, "rifle", 2), condition="broken", contraband=True),
            Item(id="k", name="lucky coin", quantity=3),
        ],
        ship="subsidized_merchant",
        ship_years_paid=10,
        tas=True,
        notes="Age 99. Skills: Pilot-9, and Cr5 owed to Ana Voss 777777",
    )
    back = comes_back(who, form)
    assert (back.kit[0].condition, back.kit[0].contraband) == ("broken", True)


@pytest.mark.parametrize("file", ["traveller.json", "traveller.txt", "traveller.md"])
def test_what_the_first_release_saved(file):
    saved = json.loads((RELEASED / "traveller.json").read_text(encoding="utf-8"))
    who = read((RELEASED / file).read_text(encoding="utf-8"))
    assert has(who, name=saved["name"], upp=saved["upp"], age=saved["age"], cash=saved["cash"])
    assert has(who, careers=[(it["career"], it["rank"], it["terms"]) for it in saved["careers"]])
    assert has(who, kit={it["what"]: it["quantity"] for it in saved["kit"]})
    # Its sheets wrote half a level as 0.
    assert has(
        who, skills={name: it * (it >= 1 or file.endswith("json")) for name, it in saved["skills"].items()}
    )


def test_what_the_first_release_did_not_understand_is_understood_now():
    kit = [{"id": "i1", "name": name} for name in ("Auto Pistol", "Type S Scout ship", "lucky coin")]
    saved = {"id": "c1", "name": "Jo", "age": 30, "upp": "777777", "skills": {"Jack-o-T": 2}, "kit": kit}
    who = read(json.dumps(saved))
    assert has(
        who, skills={"Jack of all Trades": 2}, kit={"lucky coin": 1, "automatic_pistol": 1}, ship="scout"
    )


def test_a_key_that_we_do_not_know_is_kept_with_a_remark():
    text = json.dumps(character_json(traveller()) | {"eyes": "grey"})
    assert read(text).notes == "eyes: grey"
    assert len(reading(text).remarks) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_character_may_be_in_any_unicode(encoding):
    text = '{"name": "Zoë",\r\n "age": 30.0, "upp": "77a777", "skills": {"Pilot": 1.5}}\r\n'
    assert has(read(text_of(text.encode(encoding), "a")), name="Zoë", upp="77A777", skills={"Pilot": 1.5})


@pytest.mark.parametrize(
    "change",
    [
        {"upp": "077777"},
        {"upp": "77777G"},
        {"age": "thirty"},
        {"name": " "},
        {"name": "\x1b[2J"},
        {"skills": {"Pilot": 1.25}},
        {"skills": {"Pilot": float("nan")}},
        {"wounds": {"Soc": 1}},
        {"careers": [{"career": "army", "terms": -1}]},
        {"kit": [{"id": "i", "name": "rifle", "quantity": 0}]},
    ],
)
def test_an_impossible_character_is_refused(change):
    with pytest.raises(Refused):
        read(json.dumps({"name": "Jo", "age": 30, "upp": "777777", "skills": {}, **change}))


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"{}\n{}", b"\xe9\xe9\xe9", b"%PDF-1.4 777777", b"[" * 9000, b" " * (LARGEST_FILE + 1)],
    ids=len,
)
def test_a_file_that_is_no_character_is_refused(data):
    with pytest.raises(Refused):
        read(text_of(data, "a"))
