import os
import platform
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tools.benchmark import bulk, commands, screens
from tools.benchmark.campaigns import Bench
from tools.benchmark.program import NOW, RELEASE, Program, checked_out
from tools.benchmark.report import timed


def static(bench: Bench) -> None:
    # Late and last: a process reports its parent's memory as its own, if that was more.
    from tools.site.benchmark import static_edition

    static_edition(bench)


def trade(bench: Bench) -> None:
    """The table in docs/ships-and-trade.md."""
    from tools.trade import every_kind

    every_kind(1000 * bench.seed + 1, click.get_current_context().params["sector"])


USUAL = (
    *(bulk.careers, bulk.autoplay, commands.commands, commands.files),
    *(screens.sizes, screens.answers, screens.library, screens.pages, static),
)
PARTS = {it.__name__: it for it in (bulk.memory, trade, *USUAL)}
FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--seed", "seeds", multiple=True, default=[1], help="May be repeated.")
@click.option("--released", type=FOLDER, help=f"A copy of {RELEASE}. By default, git makes one.")
@click.option("--alone", is_flag=True, help=f"Without {RELEASE}.")
@click.option("--keep", type=FOLDER, help="Keep the long campaigns here, and use any that it has.")
@click.option(
    "--sector", type=click.Path(exists=True, resolve_path=True, path_type=Path), help="For `trade`."
)
def main(
    parts: tuple[str], seeds: tuple[int], released: Path | None, alone: bool, keep: Path | None, **_: object
) -> None:
    """Prints tables for docs/speed.md. With no parts named, runs all but `memory` and `trade`."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with TemporaryDirectory() as scratch, chdir(scratch):
        programs = [NOW] if alone else [Program(RELEASE, released or checked_out(Path(scratch, "old"))), NOW]
        keep = keep or Path(scratch, "kept")
        keep.mkdir(parents=True, exist_ok=True)
        for program in programs:
            program.inside("load")
        for part in (it for name, it in PARTS.items() if name in parts or (not parts and it in USUAL)):
            for seed in seeds:
                print(f"\n### {part.__name__.capitalize()}, seed {seed}", flush=True)
                click.echo(f"({timed(part, Bench(programs, seed, keep)):.0f} s)", err=True)


if __name__ == "__main__":
    main()
