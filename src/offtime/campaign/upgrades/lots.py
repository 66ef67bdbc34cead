"""From format 2, a lot of trade goods carries its own terms, so that it outlasts its row in the rulebook."""

from offtime.campaign.upgrades.upgrade import Json

_TERMS: dict[str, Json] = {
    "textiles": {"cr": 3000, "sell": {"Ag": -6, "Na": 1, "Ri": 3}},
    "polymers": {"cr": 7000, "sell": {"In": -2, "Ri": 3}},
    "liquor": {"cr": 10000, "sell": {"Ag": -3, "In": 1, "Ri": 2}},
    "wood": {"cr": 1000, "sell": {"Ag": -6, "In": 1, "Ri": 2}},
    "crystals": {"cr": 20000, "sell": {"Na": -3, "In": 3, "Ri": 3}},
    "radioactives": {"cr": 1000000, "sell": {"In": 6, "Ni": -3, "Ri": -4}},
    "steel": {"cr": 500, "sell": {"In": -2, "Ri": -1, "Po": 3}},
    "copper": {"cr": 2000, "sell": {"In": -3, "Ri": -1}},
    "aluminium": {"cr": 1000, "sell": {"In": -3, "Ni": 4, "Ri": -1}},
    "tin": {"cr": 9000, "sell": {"In": -3, "Ri": -1}},
    "silver": {"cr": 70000, "sell": {"In": 5, "Ri": -1}},
    "special_alloys": {"cr": 200000, "sell": {"In": -3, "Ni": 4, "Ri": -1}},
    "petrochemicals": {"cr": 10000, "sell": {"Na": -4, "In": 3, "Ni": -5}},
    "grain": {"cr": 300, "sell": {"Ag": -2}},
    "meat": {"cr": 1500, "sell": {"Ag": -2, "In": 2, "Po": 1}},
    "spices": {"cr": 6000, "sell": {"Ag": -2, "Ri": 2, "Po": 3}},
    "fruit": {"cr": 1000, "sell": {"Ag": -2, "In": 3, "Po": 2}},
    "pharmaceuticals": {"cr": 100000, "sell": {"Na": -3, "In": 5, "Ri": 4}},
    "gems": {"cr": 1000000, "sell": {"In": 4, "Ni": -2, "Ri": 8}},
    "firearms": {"cr": 30000, "sell": {"In": -2, "Ri": -1, "Po": 3}},
    "ammunition": {"cr": 30000, "sell": {"In": -2, "Ri": -1, "Po": 3}},
    "blades": {"cr": 10000, "sell": {"In": -2, "Ri": -1, "Po": 3}},
    "tools": {"cr": 10000, "sell": {"In": -2, "Ri": -1, "Po": 3}},
    "body_armour": {"cr": 50000, "sell": {"In": -2, "Ri": 1, "Po": 4}},
    "aircraft": {"cr": 1000000, "sell": {"Ni": 2, "Po": 1}, "by_item": True},
    "air_rafts": {"cr": 600000, "sell": {"Ni": 2, "Po": 1}, "by_item": True},
    "computers": {"cr": 10000000, "sell": {"Ag": -3, "Ni": 2, "Po": 1}, "by_item": True},
    "all_terrain_vehicles": {"cr": 30000, "sell": {"Ag": 1, "Ni": 2, "Po": 1}, "by_item": True},
    "armoured_vehicles": {"cr": 70000, "sell": {"Ag": 2, "Na": -2, "Ri": 1}, "by_item": True},
    "farm_machinery": {"cr": 150000, "sell": {"Ag": 5, "Na": -8, "Po": 1}, "by_item": True},
    "electronics_parts": {"cr": 100000, "sell": {"Ni": 2, "Po": 1}},
    "mechanical_parts": {"cr": 70000, "sell": {"Ag": 2, "Ni": 3}},
    "cybernetic_parts": {"cr": 250000, "sell": {"Ag": 1, "Na": 2, "Ni": 4}},
    "computer_parts": {"cr": 150000, "sell": {"Ag": 1, "Na": 2, "Ni": 3}},
    "machine_tools": {"cr": 750000, "sell": {"Ag": 1, "Na": 2, "Ni": 3}},
    "vacc_suits": {"cr": 400000, "sell": {"Na": -1, "Ni": 2, "Po": 1}},
}
"""Format 1's own goods."""


def lots_with_terms(owner: Json) -> Json:
    """For a ship, or what is kept ashore. All that is known of a pack's goods is what was paid for them."""
    for lot in owner.get("cargo", []):
        if lot.get("kind") == "goods":
            quantity = lot.get("quantity") or 1
            paid = {"cr": max(1, lot.get("value", 0) // quantity), "by_item": lot["tons"] != quantity}
            lot |= _TERMS.get(lot.get("goods"), paid)
    return owner
