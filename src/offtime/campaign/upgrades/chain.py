"""Every upgrade in turn, on the JSON texts that a campaign file and a JSON export both hold."""

import json
from collections.abc import Sequence

from offtime.campaign.upgrades import format_1
from offtime.campaign.upgrades.format_2 import FORMAT_2
from offtime.campaign.upgrades.upgrade import Json, Upgrade

UPGRADES: dict[int, Upgrade] = {1: FORMAT_2}
"""By the format that each begins from."""
FORMAT_VERSION = max(UPGRADES) + 1


def tables_of(format: int) -> str:
    """The SQL that makes a file of this format."""
    return ";\n".join([format_1.TABLES, *(sql for n in range(1, format) for sql in UPGRADES[n].sql)])


class Chain:
    """From one format to today's. From today's, it changes nothing."""

    def __init__(self, format: int) -> None:
        self._upgrades = {n: UPGRADES[n] for n in range(format, FORMAT_VERSION)}
        self.sql: Sequence[str] = [sql for it in self._upgrades.values() for sql in it.sql]
        self.kinds = {kind for it in self._upgrades.values() for kind in it.entities}
        """Of entity that change."""

    def entity(self, key: str, text: str) -> str | None:
        kind = key.partition(":")[0]
        if kind not in self.kinds:
            return text
        fields = json.loads(text)
        for upgrade in self._upgrades.values():
            if kind in upgrade.entities and (fields := upgrade.entities[kind](fields)) is None:
                return None
        return _text(fields)

    def line_kind(self, kind: str, text: str) -> str:
        for upgrade in self._upgrades.values():
            kind = upgrade.line_kind(kind, text) if upgrade.line_kind else kind
        return kind

    def progress(self, text: str) -> str:
        progress = json.loads(text)
        for upgrade in self._upgrades.values():
            progress["agenda"] = [new for call in progress["agenda"] for new in _calls(upgrade, call)]
            progress = upgrade.progress(progress)
        return _text(progress)

    def act(self, text: str) -> str:
        act = json.loads(text)
        for upgrade in self._upgrades.values():
            if act.get("call"):
                agenda = upgrade.progress({"agenda": _calls(upgrade, act["call"])})["agenda"]
                act["call"] = next(iter(agenda), None)
        return _text(act)

    def settings(self, text: str) -> str:
        settings = json.loads(text)
        for upgrade in self._upgrades.values():
            settings = upgrade.settings(settings)
        if settings.get("packs"):
            settings["packs"] = self.packs(settings["packs"])
        for name, former in settings.get("former_packs", {}).items():
            former["text"] = self.packs({name: former["text"]})[name]
        return _text(settings)

    def packs(self, packs: dict[str, str]) -> dict[str, str]:
        # Every command imports this module, and few meet an old pack.
        from offtime.campaign.upgrades.packs import upgraded_packs

        for format, upgrade in self._upgrades.items():
            packs = upgraded_packs(packs, format, upgrade)
        return packs


def _calls(upgrade: Upgrade, call: Json) -> list[Json]:
    return upgrade.calls[call["step"]](call) if call["step"] in upgrade.calls else [call]


def _text(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
