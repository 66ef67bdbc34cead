"""The tables that a player pastes in. They are kept together, as one house-rule pack in the campaign."""

import re
from itertools import count

import tomli_w

from offtime.campaign.house_rules import with_packs, without_pack
from offtime.model.errors import Refused, quoted
from offtime.model.settings import Settings
from offtime.model.text import one_line
from offtime.rulebook.book import rulebook
from offtime.rulebook.files import Data, published
from offtime.rulebook.packs import read_pack
from offtime.rulebook.pasted import as_list, read_list
from offtime.rulebook.schemas.tables import DiceOracle

PACK = "pasted-tables.toml"
LONGEST_TITLE = 60


def own_ids(settings: Settings) -> list[str]:
    there = rulebook(settings).tables.by_id
    return [id for id in _pack(settings).get("tables", {}) if id in there and id not in published("tables")]


def own_id(settings: Settings, title: str) -> str:
    """Of the player's table with this title. Empty if there is none."""
    tables, title = rulebook(settings).tables, one_line(title).casefold()
    return next((id for id in own_ids(settings) if tables.title(id).casefold() == title), "")


def new_id(settings: Settings, title: str) -> str:
    """One that no table has, so that a table called "Motive" does not take the place of the rulebook's."""
    stem = "_".join(re.findall(r"\w+", re.sub("['’]", "", title.casefold()))) or "table"
    ids = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
    # In a pack, these three keys are instructions.
    return next(
        id for id in ids if id not in (*rulebook(settings).tables.by_id, "replace", "extend", "remove")
    )


def for_editing(settings: Settings, id: str) -> str:
    tables = rulebook(settings).tables
    oracle = tables.by_id[id]
    rows = {key: row.text for key, row in oracle.keyed.items()}
    if isinstance(oracle, DiceOracle):
        return as_list({"dice": oracle.dice, "rows": rows})
    return as_list({"title": tables.title(id), "rows": [*rows.values()]})


def with_table(settings: Settings, id: str, title: str, text: str) -> Settings:
    """Adds the table, or replaces the player's own of that id."""
    title, tables, own = one_line(title), rulebook(settings).tables, own_ids(settings)
    if not 0 < len(title) <= LONGEST_TITLE:
        raise Refused(f"A table needs a name, of at most {LONGEST_TITLE} characters.")
    if own_id(settings, title) not in ("", id):
        raise Refused(f"You already have a table called {quoted(title)}. Edit that, or choose another name.")
    table: Data = {"title": title, **read_list(text, title)}
    if id in own:
        # The pack may have been edited by hand, and a list cannot show all that it can say.
        old = tables.by_id[id]
        table |= old.model_dump(include={"group", "makes", "source"}, exclude_defaults=True)
        fussy = {
            it.text: it.model_dump(exclude_defaults=True)
            for it in old.keyed.values()
            if it.model_fields_set != {"text"}
        }
        rows = table["rows"]
        for key in rows if isinstance(rows, dict) else range(len(rows)):
            rows[key] = fussy.get(rows[key], rows[key])
    pack = _pack(settings)
    return _storing(settings, {**pack, "tables": {**pack.get("tables", {}), id: table}})


def without_table(settings: Settings, id: str) -> Settings:
    if id not in own_ids(settings):
        raise Refused(f"This campaign has no pasted table called {quoted(id)}.")
    pack, tables = _pack(settings), rulebook(settings).tables
    for other, oracle in tables.by_id.items():
        if other != id and any(id in row.calls for row in oracle.keyed.values()):
            raise Refused(f"{quoted(tables.title(other))} calls this table. Change that one first.")
    del pack["tables"][id]
    return _storing(settings, pack) if any(pack.values()) else without_pack(settings, PACK)


def _pack(settings: Settings) -> Data:
    return read_pack(PACK, settings.packs.get(PACK, ""))


def _storing(settings: Settings, pack: Data) -> Settings:
    try:
        return with_packs(settings, [(PACK, tomli_w.dumps(pack).encode())])
    except Refused as refused:
        # Whoever pastes a list has never seen the pack or its keys.
        said = re.sub(rf"{PACK}: tables\.[\w-]+\.rows\.([-+0-9]+)(?:\.text)?", r"Row \1", str(refused))
        raise Refused(said.replace(f"{PACK}: tables.", "The table ")) from None
