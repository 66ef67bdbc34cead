"""`offtime roll`. It imports only the dice, so that it answers at once."""

import json
from random import Random

import click

from offtime.model.dice import read_dice, read_faces
from offtime.model.text import one_line


@click.command("roll")
@click.argument("words", metavar="EXPR", nargs=-1, required=True)
@click.option("--dice", "typed", metavar="FACES", help="Use these faces, in order, such as 3,4.")
@click.option("--seed", type=int, help="The same seed gives the same dice.")
@click.option("--json", "as_json", is_flag=True, help="Print `dice` and `result` as JSON.")
def command(words: tuple[str, ...], typed: str | None, seed: int | None, as_json: bool) -> None:
    """Roll dice: 2D, 2d6+1, 3D-1D, D66, 1Dx50, 2D6:3+ or 1D6-3:4+."""
    dice = read_dice(" ".join(words))
    if typed is None:
        # Only `random()` is promised to be the same in every Python.
        random = Random(seed).random
        faces, result = dice.roll(lambda sides: [int(random() * most) + 1 for most in sides])
    else:
        faces = read_faces(typed, dice.notation)
        result = dice.given(faces)
    if as_json:
        click.echo(json.dumps({"dice": faces, "result": result}))
    else:
        click.echo(one_line(f"{dice.notation}: {' '.join(f'[{face}]' for face in faces)} = {result}"))
