"""The player's preferences for one campaign. They are not turns, so undo leaves them alone."""

from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["serious", "mixed", "light"]
Teller = Literal["player", "offtime"]


@dataclass(kw_only=True)
class FormerPack:
    text: str
    place: int = 0
    """How many packs applied before it."""
    faults: list[str] = field(default_factory=list)
    """Those that the campaign had with it, which are no bar to putting it back."""


@dataclass(kw_only=True)
class Settings:
    stops: list[int] = field(default_factory=list)
    """Boxes to stop at even when there is nothing to do."""
    own_dice: list[str] = field(default_factory=list)
    """The kinds of throw that the player rolls, from `engine.steps.THROW_KINDS`."""
    tone: Tone = "mixed"
    teller: Teller = "offtime"
    """Who says how a scene went."""
    hints: list[str] = field(default_factory=list)
    """The ids of the questions that still come with a hint for a new player."""
    switches: dict[str, bool] = field(default_factory=dict)
    """Switchable rulings that differ from the rulebook's default."""
    packs: dict[str, str] = field(default_factory=dict)
    """House-rule packs: the TOML of each, by name, in the order they apply."""
    former_packs: dict[str, FormerPack] = field(default_factory=dict)
    """The copy of each that was last removed or replaced, oldest first."""
