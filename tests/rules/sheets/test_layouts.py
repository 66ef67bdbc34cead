"""Random travellers, written out in the layouts of books, forums, spreadsheets and generators."""

import csv
import io
import json
import textwrap
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offtime.model.errors import Refused
from offtime.rulebook.book import rulebook
from tests.fuzzing import quickly
from tests.sheets import MARINE, has, read, reading

STATS = ("Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing")
NAMES = [*rulebook().names.she, *rulebook().names.he, "Zoë", "Jack", "Kit", "Abe", "Jean-Luc", "Ed"]
FAMILIES = [*rulebook().names.family, "O’Neil", "de la Cruz", "McAdam", "Pike", "Hunter", "Bow", "Faded"]
SERVICES = {
    "army": (["Army"], {"Major": "Maj.", "Lieutenant Colonel": "Lt Colonel", "Sergeant": "Sgt"}),
    "marines": (["Marine", "Marines"], {"Force Commander": "Force Cmdr", "Captain": "Capt."}),
    "navy": (["Navy", "Imperial Navy"], {"Lieutenant Commander": "Lt Cmdr", "Admiral": "Adm."}),
    "merchants": (["Merchant", "Merchants"], {"4th Officer": "4th Officer", "Captain": "Cpt"}),
    "scouts": (["Scout", "Scouts"], {"": ""}),
}
SKILLS = {
    "Pistol": ["Auto Pistol", "Revolver", "Handgun", "Gun Combat (Slug Pistol)", "BodyPistol"],
    "Rifle": ["Rifle", "Laser Carbine", "Combat Rifleman"],
    "Long Blade": ["Cutlass", "Blade Combat (Sword)", "Large Blade"],
    "Jack of all Trades": ["Jack-o-T", "Jack-of-all-Trades", "JoT", "Jack of All Trades"],
    "Vac Suit": ["Vacc Suit", "Vacc", "VaccSuit"],
    "Grav Craft": ["Air/Raft", "Grav Vehicle", "Flyer (grav)"],
    "Ship's Boat": ["Ship's Boat", "Ship’s Boat", "Pilot (small craft)"],
    "Forward Observer": ["Fwd Obsvr", "Forward Observer"],
    "Environment Combat": ["Zero-G", "Zero-G Combat"],
    "Heavy Weapons": ["Heavy Weapons", "Hvy Wpns"],
    "Pilot": ["Pilot", "Pilot (spacecraft)"],
    "Medical": ["Medical", "Medic"],
    "Computer": ["Computer", "Electronics (computers)"],
    "Streetwise": ["Streetwise"],
}
KIT = {
    "high_passage": ["High Passage", "High Psg"],
    "middle_passage": ["Middle Passage", "Mid Psg"],
    "automatic_pistol": ["Auto Pistol", "automatic pistol", "Autopistol"],
    "submachinegun": ["SMG", "Submachine Gun"],
    "cloth": ["Cloth", "cloth armor"],
    "dagger": ["Dagger"],
    "medical_kit": ["med kit", "Medikit"],
    "vacc_suit": ["Vacc Suit"],
}


def invented(random):
    """What is true of somebody, and the words for it."""
    pick = random.choice
    career = pick([*SERVICES])
    rank, short = pick([*SERVICES[career][1].items()])
    scores, terms = [random.randint(1, 15) for _ in STATS], random.randint(1, 7)
    truth = {
        "name": f"{pick(NAMES)} {pick(FAMILIES)}",
        "title": pick(["", "", "Sir", "Baroness"]),
        "upp": "".join(f"{it:X}" for it in scores),
        "age": 18 + 4 * terms + pick([0, 0, 1]),
        "careers": [(career, rank, terms)],
        "cash": pick([0, 500, 12_000, 125_555, 1_250_000]),
        "pension": pick([0, 0, 4000, 12_000]),
        "skills": {it: random.randint(0, 4) for it in random.sample([*SKILLS], random.randint(1, 9))},
        "kit": {it: pick([1, 1, 2, 3]) for it in random.sample([*KIT], random.randint(1, 5))},
        "tas": pick([True, False]),
        "ship": pick(["", "", "scout", "free_trader"]),
    }
    money = pick(["Cr{:,}", "Cr{}", "Cr {:,}", "{:,} Cr", "{} credits"]).format
    level = pick(["{}-{}", "{}-{}", "{} {}", "{} - {}", "{}–{}", "{}: {}"]).format
    many = pick(["{0} x{1}", "{0} (x{1})", "{1} {0}", "{1}x {0}", "{0} ×{1}"]).format
    kit = [many(pick(KIT[it]), n) if n > 1 else pick(KIT[it]) for it, n in truth["kit"].items()]
    kit += [pick(["TAS", "Travellers' Aid Society"])] * truth["tas"]
    kit += {"": [], "scout": [pick(["Scout Ship", "Type S Scout"])], "free_trader": ["Free Trader"]}[
        truth["ship"]
    ]
    pension = pick(["{:,}/yr Retirement Pay", "Pension Cr{:,}", "Cr{} a year pension"]).format(
        truth["pension"]
    )
    kit += [pension] * bool(truth["pension"])
    random.shuffle(kit)
    return truth, SimpleNamespace(
        name=f"{truth['title']} {truth['name']}".strip(),
        upp=truth["upp"],
        scores=scores,
        age=truth["age"],
        career=pick(SERVICES[career][0]),
        rank=pick([rank, short]),
        terms=terms,
        cash=money(truth["cash"]),
        skills=[level(pick(SKILLS[it]), n) for it, n in truth["skills"].items()],
        kit=kit,
    )


def fields(it):
    lists = {"Skills": ", ".join(it.skills), "Equipment": ", ".join(it.kit)}
    head = {"Name": it.name, "UPP": it.upp, "Age": it.age, "Service": it.career, "Rank": it.rank}
    return {**head, "Terms": it.terms, "Cash": it.cash, **lists}


def classic(it, random):
    head = f"{it.career} {it.rank} {it.name}   {it.upp}   Age {it.age}   {it.terms} terms   {it.cash}"
    return random.choice(["\n", " / ", "\n\n"]).join([head, ", ".join(it.skills), ", ".join(it.kit)])


def wrapped(it, random):
    head = f"{it.name}, {it.career} {it.rank}\n{it.upp} Age {it.age} {it.terms} terms {it.cash}"
    lists = (f"Skills: {', '.join(it.skills)}.", f"Possessions: {', '.join(it.kit)}.")
    return "\n".join([head, *(textwrap.fill(it, random.randint(30, 70)) for it in lists)])


def generator(it, random):
    head = f"{it.career} {it.rank} {it.name}    {it.upp}    Age {it.age}\n{it.terms} terms       {it.cash}"
    history = "Rolled attributes: 456789\nTerm 1 age 22\nLearned Bribery-1\nRetired after 9 terms."
    lists = f"Skills: {', '.join(it.skills)}\n\nBenefits: {', '.join(it.kit)}"
    return f"{head}\n\n{lists}\n\nService History:\n{history}"


def cepheus(it, random):
    head = f"{it.rank} {it.name}\t{it.upp}\tAge {it.age}\n{it.career} ({it.terms} terms)\t{it.cash}"
    return "\n".join([head, ", ".join(it.skills), ", ".join(it.kit)])


def mongoose(it, random):
    between = random.choice([" ", ", ", "\n"])
    scores = (f"{stat[:3].upper()} {n} ({n // 3 - 2:+})" for stat, n in zip(STATS, it.scores, strict=True))
    return (
        f"{it.name}\nAge {it.age}, {it.career} {it.rank}, {it.terms} terms\n{between.join(scores)}\n"
        f"SKILLS {', '.join(it.skills)}\nEQUIPMENT {', '.join(it.kit)}, {it.cash}"
    )


def labelled(it, random):
    form = random.choice(
        ["{}: {}", "**{}:** {}", "- **{}**: {}", "{:<12}{}", "{}\t{}", "[b]{}[/b]: {}", "{} = {}"]
    )
    lines = [form.format(*pair) for pair in fields(it).items()]
    random.shuffle(lines)
    return random.choice(["\n", "\r\n", "\n\n"]).join(lines)


def run_together(it, random):
    return random.choice([" ", "; ", " | "]).join(
        f"{label}: {value}" for label, value in fields(it).items() if value != ""
    )


def markdown(it, random):
    rows = [[stat[:3] for stat in STATS], ["---"] * 6, it.scores]
    return "\n".join(
        [
            f"# {it.rank} {it.name}",
            f"*{it.career}, {it.terms} terms; age {it.age}*\n",
            *(f"| {' | '.join(map(str, row))} |" for row in rows),
            "\n## Skills\n",
            *(f"- {skill}" for skill in it.skills),
            "\n## Gear\n",
            *(f"* {thing}" for thing in [*it.kit, it.cash]),
        ]
    )


def spreadsheet(it, random):
    rows, text = [*fields(it).items()], io.StringIO()
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=random.choice(",;\t"), quoting=quoting)
    writer.writerows(random.choice([rows, zip(*rows, strict=True)]))
    return text.getvalue()


def other_json(it, random):
    return json.dumps({key.lower(): value for key, value in fields(it).items()} | {"skills": it.skills})


LAYOUTS = [
    classic,
    wrapped,
    generator,
    cepheus,
    mongoose,
    labelled,
    run_together,
    markdown,
    spreadsheet,
    other_json,
]


@pytest.mark.parametrize("layout", LAYOUTS)
@quickly(30)
@given(seed=st.integers(0, 2**32))
def test_a_sheet_reads_back_as_it_was_written(layout, seed):
    random = Random(seed)
    truth, words = invented(random)
    text = layout(words, random)
    who = read(text)
    assert has(who, **truth), text
    assert not who.notes or layout is generator, text


PIECES = [
    *MARINE.split(" "),
    *'()[]|,;:"\n\t-/×½†',
    "Str",
    "Name:",
    "Kit:",
    "Ship:",
    "Rank:",
    "Career:",
    "terms",
    "0",
    "²",
]


@quickly(200)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30), st.sampled_from(["", " "]))
def test_any_text_is_read_or_refused_and_every_choice_can_be_taken(pieces, between):
    try:
        read_as = reading(between.join(pieces))
    except Refused:
        return
    for nth in range(3):
        who = read_as.character({place: nth % len(it.ways) for place, it in read_as.doubts.items()})
        assert who.name.strip() and all(1 <= it <= 15 for it in who.scores.values())
        assert all(it.name and it.quantity > 0 for it in who.kit)
