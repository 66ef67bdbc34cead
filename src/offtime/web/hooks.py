"""What pages and panels are built from. The package's docstring shows how."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Literal, cast
from urllib.parse import quote, urlencode
from weakref import ref

from flask import current_app, flash, g, request, url_for

from offtime.campaign.campaign import Campaign
from offtime.campaign.outlook import Outlook, outlook
from offtime.engine.table import Table
from offtime.rulebook.book import Rulebook
from offtime.rulebook.schema import Sourced
from offtime.rules import game
from offtime.web import pages, panels
from offtime.web.addressing import check_made_for
from offtime.web.library import Library

CAMPAIGN_URL = "/c/<campaign>"
LAST_ROW = 2**62


@dataclass(frozen=True)
class Nav:
    """An entry in the campaign's menu. Play is 0, Journal 10 and Ledger 60. From 70, it is under More."""

    label: str
    endpoint: str
    order: int = 50
    when: Callable[[Table], object] | None = None

    @property
    def is_main(self) -> bool:
        return self.order < 70


@dataclass(frozen=True)
class Panel:
    """On the left the party is 10; on the right the flowchart is 10. The centre is above the question."""

    title: str
    template: str
    variables: Callable[[Table], Mapping[str, Any] | None]
    place: Literal["left", "centre", "right"] = "left"
    order: int = 50


@cache
def declared(name: str) -> list[Any]:
    """Every value of this name in a module of `pages/` or `panels/`."""
    modules = [
        import_module(f"{package.__name__}.{module.name}")
        for package in (pages, panels)
        for module in iter_modules(package.__path__)
    ]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def _known() -> dict[str, Any]:
    """What `g` holds. Its proxy is slow, and a screen asks hundreds of times."""
    return cast(dict[str, Any], g._get_current_object().__dict__)


def link_root() -> tuple[str, str | None, str | None]:
    """All that an address takes from the request: the app's root, and the campaign's slug and id."""
    known = _known()
    if "root" not in known:
        known["root"] = request.script_root
    return known["root"], known.get("slug"), known.get("campaign_id")


def rules_shown() -> ref[Rulebook] | None:
    """Weakly, since each change of packs makes another."""
    return ref(table.rules) if (table := _known().get("table")) else None


def library() -> Library:
    return cast(Library, current_app.config["LIBRARY"])


def campaign() -> Campaign:
    """The campaign in the address, open until the view returns."""
    if (found := _known().get("campaign")) is None:
        found = g.files.enter_context(Campaign.open(library().path(g.slug), library().spare))
        check_made_for(found.id)
        g.campaign, g.campaign_id = found, found.id
        g.files.push(lambda failed, *_: None if failed else tell_news(found))
    return cast(Campaign, found)


def tell_news(it: Campaign) -> None:
    for news in it.news():
        flash(news)


def keeps_drafts() -> bool:
    """Whether the page that sent this form still holds what was typed. Without its script, it does not."""
    return "Offtime-Drafts" in request.headers


def look() -> Table:
    """One Table for the whole request. Change nothing that it finds, and take it only after any change."""
    if (table := _known().get("table")) is None:
        table = g.table = campaign().peek_ahead()
    return cast(Table, table)


def standing() -> Outlook:
    """Where the story stands, worked out once for the whole request."""
    if "outlook" not in g:
        g.outlook = outlook(look())
    return cast(Outlook, g.outlook)


@lru_cache(maxsize=8)
def sourced(rules: Rulebook) -> dict[str, Sourced]:
    """Finding them walks the whole rulebook, which never changes: other packs make another."""
    return rules.sourced()


def menu() -> list[Nav]:
    entries = sorted(declared("NAV"), key=lambda nav: nav.order)
    return [nav for nav in entries if nav.when is None or nav.when(look())]


def panels_at(place: str) -> list[tuple[Panel, Mapping[str, Any]]]:
    here = sorted((panel for panel in declared("PANEL") if panel.place == place), key=lambda it: it.order)
    return [(panel, variables) for panel in here if (variables := panel.variables(look())) is not None]


def address(endpoint: str, **values: Hashable) -> str:
    """`url_for`, for templates. A screen has dozens, and they were on the last screen too."""
    return _address(link_root(), endpoint, **values)


@lru_cache(maxsize=1024, typed=True)
def _address(root: Hashable, endpoint: str, /, **values: Any) -> str:
    return url_for(endpoint, **values)


def page_url(route: str, **values: Any) -> str:
    """The address of the campaign's page with this route, such as `/tables`. Empty if there is none."""
    endpoint = current_app.config["ENDPOINTS"].get(CAMPAIGN_URL + route)
    return address(endpoint, **values) if endpoint else ""


def entity_url(key: str) -> str:
    return _entity_url(link_root(), key)


@lru_cache(maxsize=4096)
def _entity_url(root: Hashable, key: str) -> str:
    kind, _, id = key.partition(":")
    return page_url(f"/{kind}/<id>", id=id) or (page_url(f"/{kind}") if id == kind else "")


def this_page(**changes: object) -> str:
    """This screen's address with these changes at the end of its query, and no note open for writing."""
    if request.method != "GET" or request.blueprint == "front":
        return address("play.screen") + _query(changes)
    kept = {name: it for name, it in request.args.items() if name not in ("write", "edit", *changes)}
    return request.script_root + quote(request.path) + _query({**kept, **changes})


def _query(values: Mapping[str, object]) -> str:
    query = urlencode({name: value for name, value in values.items() if value not in (None, "")})
    return f"?{query}" if query else ""


def row_id(text: str) -> int:
    """For `request.args.get(type=...)`: a number that SQLite can hold."""
    return max(0, min(int(text), LAST_ROW))


def asides() -> dict[str, list[game.Aside]]:
    """What the player may start now, by the id of its menu."""
    if "asides" not in g:
        g.asides = {menu: [] for menu in look().rules.data("text.engine")["menu"]}
        for aside in game.asides(look()):
            g.asides[game.steps()[aside.step].aside].append(aside)
    return {menu: offered for menu, offered in g.asides.items() if offered}
