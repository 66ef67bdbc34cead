"""Packs whose own ids crowd out the rulebook's, so that they are soon in play."""

import tomli_w

from offtime.rulebook.book import rulebook

_D66 = [f"{tens}{units}" for tens in "123456" for units in "123456"]


def _goods():
    row = {"cr": 900, "buy": {}, "sell": {"Zz": 3}, "quantity": "1D"}
    rows = {n: {**row, "id": f"silk{n}", "name": f"silk no. {n}"} for n in _D66}
    for n in _D66[::2]:
        rows[n]["item_tons"] = 2
    codes = {"Zz": {"name": "silken", "population": "1+"}}
    return tomli_w.dumps(
        {
            "ship": {"trade": {"goods": {"rows": {"replace": True, **rows}}}},
            "worlds": {"trade": {"codes": codes}},
        }
    )


def _arms():
    matrix = rulebook().action.weapons.matrix
    return f"""
        [gear.counters.guns.wares]
        zapper = {{ name = "zapper", kind = "weapon", cr = 5, skill = "Zapping" }}
        zap_cell = {{ name = "zap cell", kind = "ammunition", cr = 1, fits = "zapper" }}
        zap_sight = {{ name = "zap sight", cr = 1 }}
        fur = {{ name = "fur coat", kind = "armour", cr = 5 }}
        [action.weapons]
        columns.extend = ["fur"]
        {"".join(f"matrix.{id}.armour.extend = [0]{chr(10)}" for id in matrix)}
        matrix.zapper = {{ armour = [0, 0, 0, 0, 0, 0, 0, 0], ranges = [0, 0, 0, 0, 0], dice = 1, shots = 2 }}
        [action.combat]
        armour.fur = {{ column = "fur" }}
        fittings.zap_sight = {{ fits = ["zapper"] }}
        outfits = {{ blades = ["zapper"], guns = ["zapper"], armour = ["fur"] }}
        [action.animals]
        weapons.rows = {{ replace = true, "1+" = {{ zapper = 0 }} }}
        armour.rows = {{ replace = true, "1+" = ["fur", 0] }}
        [careers]
        skills.by_stat.Dex.extend = ["Zapping"]
        muster.weapons = {{ Gun = ["zapper"], Blade = ["zapper"] }}
        [text]
        fight.armour.fur = "fur"
        animal.weapon.zapper = "sparks"
        [week.wants]
        armour = ["fur"]
        tools = {{ Zapping = "zap_sight" }}
    """


def _careers():
    data = rulebook().data("careers")
    army, soldiers = data["services"]["army"], data["soldiers"]
    force = {"enlist": {"target": 2}, "muster": "rangers"}
    rangers = {**army, "title": "Rangers", "first_branches": ["Tracker"], "forces": {"Rangers": force}}
    medal = {"title": "Tin Star", "won": "a Tin Star", "margin": 0, "brownie_points": 1, "promotion_dm": 0}
    careers = {
        "services": {"rangers": rangers, "army": {"forces": {"Militia": {**force, "muster": "army"}}}},
        "soldiers": {"branches": {"Tracker": {**soldiers["branches"]["Infantry"], "open_to": ""}}},
        "schools": {"Ranger School": {**data["schools"]["Military Academy"], "careers": ["rangers"]}},
        "life": {"decorations": {"medals": {"Tin": medal}}},
        "muster": {kind: {"rangers": data["muster"][kind]["army"]} for kind in ("cash", "benefits")},
    }
    return tomli_w.dumps({"careers": careers})


PACKS = {
    "goods": _goods(),
    "arms": _arms(),
    "careers": _careers(),
    "drug": """
        action.healing.drugs.doses.zing = { name = "zing", tl = 0, find = 2, cr = 1, lasts = 9, wounds = 1 }
        text.healing.effect.zing = "a lift"
        text.healing.taken.zing = "{who.first} took some zing."
    """,
    "ship": """
        ship.books.crew.posts.cook = { salary = 500, skill = "Steward", stat = "Dex", untrained = true }
        ship.designs.free_trader.posts.extend = ["cook", "cook"]
        careers.muster.ships."Free Trader" = "barge"
        [ship.designs.barge]
        source = "house"
        type = "barge"
        tons = 100
        jump = 1
        thrust = 1
        power = 1
        fuel_tons = 20
        hold_tons = 50
        staterooms = 8
        low_berths = 0
        hardpoints = 0
        streamlined = true
        posts = ["pilot", "cook"]
        price = 1000
    """,
    "berth": """
        week.fares.berths.hammock = { cr = 10, ticket = "low_passage", baggage_kg = 5 }
        week.sailings.ships.rows = { replace = true, 2-12 = { name = "ark", jump = 2, berths = ["hammock"] } }
        text.passage.berth.hammock = "a hammock, {price}"
    """,
    "boxes": """
        week.boxes.1.exits = 17
        week.boxes.17 = { title = "Docks", does = ["shop.anyway", "animal.meet", "healing.visit"], exits = 2 }
        week.boxes.7.exits.rows.5 = 14
        week.boxes.12.remove = true
        week.passable.extend = [17]
    """,
    "animals": """
        [action.animals]
        terrains.tundra = { type = 0, size = 0, column = "other" }
        behaviour.dozer = { attack = "12", flee = "12", speed = "1", least_speed = 1 }
        category.rows = { replace = true, 2-12 = "lithovore" }
        categories.lithovore.weapon = 0
        categories.lithovore.armour = 0
        [action.animals.categories.lithovore.types]
        title = "Type of lithovore"
        source = "house"
        dice = "1D"
        rows.1-6 = ["dozer", "1"]
        [action.wildlife]
        habitats = { replace = true, tundra = { text = "on the tundra", names = ["frost"] } }
        nouns.lithovore = ["cruncher"]
    """,
    "words": """
        text.week.expense.cause = "a levy"
        text.chance.patron.none.extend = ["Nobody.", "Nobody at all.", "Not a soul."]
        week.expenses = { dice = "2D", rows = { replace = true, 2-12 = { cr = 1 } } }
        action.tasks.difficulties.trivial = "1D"
        switches.week.my_own = { title = "Mine", reason = "Because." }
    """,
}
