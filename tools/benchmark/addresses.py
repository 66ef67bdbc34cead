"""The addresses to time for each of the app's routes."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from tools.benchmark.campaigns import subjects

NEEDS_A_PACK = "/settings/packs/0"
_IN_A_CAMPAIGN = "/c/<campaign>"
_EXAMPLES = {
    "/cast": ["/cast", "/cast?view=foes", "/cast?q=clerk"],
    "/character/<id>/download.<any(json, txt):form>": ["/character/<id>/download.json"],
    "/journal": ["/journal", "/journal?q=upkeep", "/journal?q=no+such+words", "/journal?date=001-1150"],
    "/ledger": ["/ledger", "/ledger?whole=1"],
    "/map": ["/map", "/map?to=<world>"],
    "/names": ["/names?q=ma"],
    "/odds/<topic>": ["/odds/skills", "/odds/navy"],
    "/oracles/table/<id>": ["/oracles/table/action?roll"],
    "/prep": ["/prep?spoilers&seed=1"],
    "/sector.<any(tab, svg):format>": ["/sector.svg"],
    "/settings/packs/<int:number>": [NEEDS_A_PACK],
    "/tables/<path>": ["/tables/events.chart"],
}
"""For the routes that need more than a campaign and the id of the kind that they are named for."""


def pages_of(routes: Iterable[str]) -> Iterator[str]:
    for route in routes:
        within = route.removeprefix(_IN_A_CAMPAIGN)
        for page in _EXAMPLES.get(within, [within]):
            if set(re.findall("<(.*?)>", page)) - {"id", "slug", "world"}:
                sys.exit(f"The benchmark needs an example of {route}, in {Path(__file__).name}.")
            yield route.removesuffix(within) + page


def label(page: str) -> str:
    return f"`{page.replace(_IN_A_CAMPAIGN, '…')}`"


def addresses(page: str, campaign: Path) -> list[str]:
    """Several for a page about someone or something, and none if the campaign has no such thing."""
    page = re.sub("<campaign>|<slug>", campaign.stem, page)
    if not (blank := re.search(r"<world>|(\w+)/<id>", page)):
        return [page]
    return [re.sub("<world>|<id>", id, page) for id in subjects(campaign, blank[1] or "world")]
