"""What the player did to make a turn. It is kept so that the turn can be played again with other dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from offtime.engine.questions import Answer
from offtime.engine.steps import Call, Overrule, Progress
from offtime.engine.turn import Turn
from offtime.model.dice import read_dice, read_faces
from offtime.rules import game
from offtime.rules.game import Mode


@dataclass(frozen=True, kw_only=True)
class Act:
    answer: Answer | None = None
    call: Call | None = None
    """A step of the player's choosing."""
    instead: bool = False
    """The call takes the place of the step that is asking."""
    mode: Mode = "attentive"
    overrules: dict[str, Overrule] = field(default_factory=dict)
    stops: list[int] = field(default_factory=list)
    own_dice: list[str] = field(default_factory=list)
    """With `stops`: the settings at the time. Under others, a replay might stop short of the same dice."""

    def play(self, turn: Turn) -> None:
        turn.progress.overrules.update(self.overrules)
        game.steps()
        if self.answer:
            turn.answer(self.answer)
        if self.call:
            turn.interrupt(replace(self.call, answers=[]), instead=self.instead)
        game.play(turn, self.mode)

    def overruling(self, outcome: Progress, roll: str, faces: Sequence[int], mark: str) -> Self:
        """The same act, with other faces for one of the rolls in its `outcome`."""
        rolls = {shown.id: shown for shown in outcome.rolls}
        if faces:
            faces = read_faces(" ".join(map(str, faces)), rolls[roll].dice)
            read_dice(rolls[roll].dice)._replace(counting=None).given(faces)
        last = self.overrules.get(roll) or outcome.overrules.get(roll)
        # Whatever was overruled after this roll may not come up again.
        later = [*rolls][[*rolls].index(roll) :]
        kept = {id: it for id, it in self.overrules.items() if id not in later}
        return replace(
            self, overrules={**kept, roll: Overrule(mark, [*faces], last.times + 1 if last else 1)}
        )
